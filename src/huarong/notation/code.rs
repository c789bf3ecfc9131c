//! The notation of nine hexadecimal digits.

use crate::grid::Cell;
use crate::huarong::position::{centre, covered};
use crate::huarong::{COLS, Position, Shape, cells};
use crate::sliding::read::{Cut, Kind, Parsed, Row, SourceLine, Symbol};

const DIGITS: usize = 9;
/// What each pair of bits stands for.
const PAIRS: [Option<Shape>; 4] = [None, Some(Shape::Lying), Some(Shape::Standing), Some(Shape::Soldier)];

/// The digits of a code with their symbols, if `row` looks like one.
pub(super) fn digits<'a>(row: &'a Row) -> Option<Vec<(u32, &'a Symbol)>> {
    let symbols: Vec<&Symbol> = row.hard().collect();
    let has_prefix = symbols.len() > 2 && symbols[0].text == "0" && symbols[1].text.eq_ignore_ascii_case("x");
    let symbols = &symbols[if has_prefix { 2 } else { 0 }..];
    let digit = |symbol: &&'a Symbol| Some((symbol.text.parse::<char>().ok()?.to_digit(16)?, *symbol));
    symbols
        .iter()
        .map(digit)
        .collect::<Option<Vec<_>>>()
        .filter(|digits| (1..=DIGITS).contains(&digits.len()))
}

/// Almost any few digits decode to a board, so a short code must be one word with nothing above it.
pub(super) fn is_plausible(digits: &[(u32, &Symbol)], has_title: bool) -> bool {
    let is_one_word = digits.windows(2).all(|pair| pair[0].1.touches(pair[1].1));
    digits.len() > COLS || is_one_word && !has_title
}

/// Refuses a code of `least` digits or more among the titles: it is a level of its own.
pub(super) fn refuse_among(cut: &Cut, least: usize) -> Parsed<()> {
    let is_code = |line: &SourceLine| {
        let digits = digits(&line.rows[0]).filter(|_| line.rows.len() == 1);
        digits.is_some_and(|digits| digits.len() >= least && decode(&digits).is_ok())
    };
    cut.lines
        .first()
        .filter(|_| cut.titles.iter().any(is_code))
        .map_or(Ok(()), |second| {
            Err(second.rows[0]
                .place
                .error(Kind::TrailingText, "a second level below a code", "one board"))
        })
}

pub(super) fn decode(digits: &[(u32, &Symbol)]) -> Parsed<Position> {
    let mut pairs = digits[1..]
        .iter()
        .flat_map(|&(digit, symbol)| [digit >> 2, digit & 3].map(|pair| (PAIRS[pair as usize], symbol)));
    let mut centres = place(0, Shape::CaoCao, Cell::nth(digits[0].0 as usize, COLS), digits[0].1)?;
    for cell in cells() {
        if covered(centres) & centre(Shape::Soldier, cell) == 0
            && let Some((Some(shape), symbol)) = pairs.next()
        {
            centres = place(centres, shape, cell, symbol)?;
        }
    }
    match pairs.find(|(shape, _)| shape.is_some()) {
        None => Ok(Position::of_centres(centres)),
        Some((_, symbol)) => {
            let expected = "only zeros in a code once the board is full";
            Err(symbol.place.error(Kind::TrailingText, symbol.quoted(), expected))
        }
    }
}

fn place(centres: u64, shape: Shape, cell: Cell, symbol: &Symbol) -> Parsed<u64> {
    if shape.fits(cell) && covered(centres) & covered(centre(shape, cell)) == 0 {
        return Ok(centres | centre(shape, cell));
    }
    let piece = if shape == Shape::CaoCao { "Cao Cao" } else { "a general" };
    let found = format!("{} in a code, which puts {piece} at {cell}", symbol.quoted());
    Err(symbol.place.error(Kind::BadShape, found, "a piece that has room there"))
}

pub(super) fn encode(position: Position) -> String {
    let (mut code, mut shift) = (0u64, 4 * (DIGITS - 1));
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
