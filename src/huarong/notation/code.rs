//! The notation of nine hexadecimal digits.

use crate::grid::Cell;
use crate::huarong::position::{centre, covered};
use crate::huarong::{COLS, Position, Shape, cells};
use crate::sliding::read::{Kind, Parsed, Row, Symbol};

pub(super) const DIGITS: usize = 9;
/// What each pair of bits stands for.
const PAIRS: [Option<Shape>; 4] = [None, Some(Shape::Lying), Some(Shape::Standing), Some(Shape::Soldier)];

/// A hexadecimal digit, and where it stands.
pub(super) struct Digit<'a> {
    value: u32,
    pub symbol: &'a Symbol,
}

/// The digits of `row`, if it is one word that can be a code.
pub(super) fn digits(row: &Row) -> Option<Vec<Digit<'_>>> {
    let symbols: Vec<&Symbol> = row.written().collect();
    let has_prefix = symbols.len() > 2 && symbols[0].text == "0" && matches!(symbols[1].text.as_str(), "x" | "X");
    let is_one_word = symbols.windows(2).all(|pair| pair[0].touches(pair[1]));
    let mut digits = Vec::new();
    for &symbol in &symbols[if has_prefix { 2 } else { 0 }..] {
        digits.push(Digit {
            value: symbol.text.parse::<char>().ok()?.to_digit(16)?,
            symbol,
        });
    }
    (is_one_word && (1..=DIGITS).contains(&digits.len())).then_some(digits)
}

pub(super) fn decode(digits: &[Digit]) -> Parsed<Position> {
    let mut pairs = digits[1..]
        .iter()
        .flat_map(|&Digit { value, symbol }| [value >> 2, value & 3].map(|pair| (PAIRS[pair as usize], symbol)));
    let mut centres = location(
        0,
        Shape::CaoCao,
        Cell::nth(digits[0].value as usize, COLS),
        digits[0].symbol,
    )?;
    for cell in cells() {
        if covered(centres) & centre(Shape::Soldier, cell) == 0
            && let Some((Some(shape), symbol)) = pairs.next()
        {
            centres = location(centres, shape, cell, symbol)?;
        }
    }
    match pairs.find(|(shape, _)| shape.is_some()) {
        None => Ok(Position::of_centres(centres)),
        Some((_, symbol)) => {
            let expected = "only zeros in a code once the board is full";
            Err(symbol.location.error(Kind::TrailingText, symbol.quoted(), expected))
        }
    }
}

fn location(centres: u64, shape: Shape, cell: Cell, symbol: &Symbol) -> Parsed<u64> {
    if shape.fits(cell) && covered(centres) & covered(centre(shape, cell)) == 0 {
        return Ok(centres | centre(shape, cell));
    }
    let piece = if shape == Shape::CaoCao { "Cao Cao" } else { "a general" };
    let found = format!("{} in a code, which puts {piece} at {cell}", symbol.quoted());
    Err(symbol
        .location
        .error(Kind::BadShape, found, "a piece that has room there"))
}

pub(super) fn encode(position: Position) -> String {
    let mut code = 0u64;
    let mut shift = 4 * (DIGITS - 1);
    for (index, cell) in cells().enumerate() {
        let pair = PAIRS
            .iter()
            .position(|shape| shape.is_some_and(|shape| position.has_origin(shape, cell)));
        if position.has_origin(Shape::CaoCao, cell) {
            code |= (index as u64) << (4 * (DIGITS - 1));
        } else if pair.is_some() || position.blanks() & centre(Shape::Soldier, cell) != 0 {
            shift -= 2;
            code |= (pair.unwrap_or(0) as u64) << shift;
        }
    }
    format!("{code:0DIGITS$X}\n")
}
