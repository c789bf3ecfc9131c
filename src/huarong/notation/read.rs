//! Reads a picture in one given notation.

use super::{HEROES, Notation};
use crate::huarong::Shape;
use crate::sliding::Piece;
use crate::sliding::alphabet::{is_soldier, loose};
use crate::sliding::read::{Grouping, Kind, Parsed, Picture, Symbol};

type Pieces = Parsed<Vec<Piece>>;

/// The symbols of each shape, cell by cell, in the order of [`Shape::ALL`].
pub(super) type Stencils = [&'static str; 4];
pub(super) const ARROWS: Stencils = ["1111", "<>", "^v", "2"];
pub(super) const SHAPES: Stencils = ["1111", "22", "33", "4"];

pub(super) fn pieces(picture: &Picture, notation: Notation) -> Pieces {
    let check = |pieces| check(picture, pieces);
    match notation {
        Notation::Arrows => stencilled(picture, ARROWS).and_then(check),
        Notation::Shapes => stencilled(picture, SHAPES).and_then(check),
        Notation::Sevens => sevens(picture).and_then(check),
        Notation::ChineseNames => chinese_names(picture).and_then(check),
        _ => picture.group_by_symbol(false, &check),
    }
}

/// The checks that every notation ends with.
fn check(picture: &Picture, pieces: Vec<Piece>) -> Pieces {
    if let Some(piece) = pieces.iter().find(|piece| Shape::of(piece).is_none()) {
        let fault = format!("over {} cells", piece.cells().len());
        let expected = "a soldier of one cell, a general of two, or Cao Cao of 2x2";
        return Err(picture.fault(piece, Kind::BadShape, &fault, expected));
    }
    let cao_caos: Vec<&Piece> = pieces
        .iter()
        .filter(|piece| Shape::of(piece) == Some(Shape::CaoCao))
        .collect();
    match cao_caos[..] {
        [_] => Ok(pieces),
        [_, second, ..] => Err(picture.fault(second, Kind::CaoCaoCount, "as a second 2x2", "one Cao Cao")),
        [] => Err(picture.symbols[0]
            .location
            .error(Kind::CaoCaoCount, "no 2x2 piece", "one Cao Cao")),
    }
}

/// Takes the first cell that is not yet covered as the first of a piece, whose other cells must then follow.
fn stencilled(picture: &Picture, stencils: Stencils) -> Pieces {
    let mut pieces: Vec<Piece> = Vec::new();
    for (cell, symbol) in picture.cells().filter(|(_, symbol)| !symbol.is_blank()) {
        if pieces.iter().any(|piece| piece.cells().contains(&cell)) {
            continue;
        }
        let Some((shape, stencil)) = Shape::ALL
            .into_iter()
            .zip(stencils)
            .find(|(_, stencil)| stencil[..1] == symbol.text)
        else {
            let [cao_cao, lying, standing, soldier] = stencils;
            return Err(symbol.unknown(&format!(
                "the start of a piece ({cao_cao}, {lying}, {standing} or {soldier}), or a blank"
            )));
        };
        let cells = Piece::rectangle("", cell, shape.size()).cells().to_vec();
        let is_whole = cells.iter().zip(stencil.chars()).all(|(&part, wanted)| {
            picture
                .get(part)
                .is_some_and(|found| loose(&found.text) == wanted.to_string())
                && pieces.iter().all(|piece| !piece.cells().contains(&part))
        });
        if !is_whole {
            let what = [
                "Cao Cao, 2x2",
                "a general, side by side",
                "a general, one above the other",
                "",
            ];
            let found = format!("{} without the rest of its piece", symbol.quoted());
            return Err(symbol.location.error(
                Kind::BadShape,
                found,
                format!("{stencil} for {}", what[shape as usize]),
            ));
        }
        pieces.push(picture.piece(cells)?);
    }
    Ok(pieces)
}

/// The position that prints as `text`, if one does: [`stencilled`] on sets of cells, with no branch on what they hold.
#[cfg(feature = "serde")]
pub(super) fn printed_position(text: &str) -> Option<crate::huarong::Position> {
    use crate::huarong::position::{DOWN, RIGHT, centre, centres_of, covered};
    use crate::huarong::{COLS, Cell, Position, ROWS};
    let bytes: [u8; ROWS * (COLS + 1) - 1] = text.as_bytes().try_into().ok()?;
    let cell = |row: usize, col: usize| centre(Shape::Soldier, Cell::new(row, col));
    let mut cells_of = [0; 6];
    for row in 0..ROWS {
        for col in 0..COLS {
            cells_of[usize::from(bytes[row * (COLS + 1) + col].wrapping_sub(b'0').min(5))] |= cell(row, col);
        }
    }
    let [_, square, wide, high, soldiers, unknown] = cells_of;
    let cao_cao = (square & square.wrapping_neg()) << (RIGHT + DOWN) & centres_of(Shape::CaoCao);
    let mut lying: u64 = 0;
    let mut standing: u64 = 0;
    for col in 0..COLS - 1 {
        lying |= (wide & !covered(lying) & (0..ROWS).map(|row| cell(row, col)).sum::<u64>()) << RIGHT;
    }
    for row in 0..ROWS - 1 {
        standing |= (high & !covered(standing) & (0..COLS).map(|col| cell(row, col)).sum::<u64>()) << DOWN;
    }
    let is_separated = bytes[COLS..].iter().step_by(COLS + 1).all(|&byte| byte == b'/');
    let is_whole = [cao_cao, lying, standing].map(covered) == [square, wide, high] && cao_cao != 0 && unknown == 0;
    (is_separated && is_whole).then(|| Position::of_centres(cao_cao | lying | standing | soldiers))
}

fn sevens(picture: &Picture) -> Pieces {
    let is_digit = |symbol: &Symbol| matches!(symbol.text.parse::<u8>(), Ok(1..=7));
    if let Some(other) = picture
        .symbols
        .iter()
        .find(|symbol| !symbol.is_blank() && !is_digit(symbol))
    {
        return Err(other.unknown("a digit from 1 to 7, or a blank"));
    }
    let pieces = picture.group(Grouping {
        has_walls: false,
        key: str::to_owned,
        is_single: |symbol| symbol == "7",
    })?;
    check_sizes(picture, pieces, |name| (name != "7").then_some(name == "1"))
}

fn chinese_names(picture: &Picture) -> Pieces {
    let key = |symbol: &str| hero_of(symbol).map_or_else(|| symbol.to_owned(), |hero| HEROES[hero][0].to_owned());
    let pieces = picture.group(Grouping {
        has_walls: false,
        key,
        is_single: is_soldier,
    })?;
    check_sizes(picture, pieces, |name| {
        hero_of(&name.chars().take(1).collect::<String>()).map(|hero| hero == 0)
    })
}

/// Which of the [`HEROES`] has this character in his name.
pub(super) fn hero_of(character: &str) -> Option<usize> {
    HEROES.iter().position(|hero| hero.contains(&loose(character).as_str()))
}

/// `is_cao_cao` tells by a name whether the piece must be Cao Cao or a general, if it must be either.
fn check_sizes(picture: &Picture, pieces: Vec<Piece>, is_cao_cao: impl Fn(&str) -> Option<bool>) -> Pieces {
    for piece in &pieces {
        let expected = match (is_cao_cao(piece.name()), piece.cells().len()) {
            (None, _) | (Some(true), 4) | (Some(false), 2) => continue,
            (Some(true), _) => "Cao Cao over 2x2",
            (Some(false), _) => "a general over two cells",
        };
        let fault = format!("over {}", crate::text::counted(piece.cells().len(), "cell"));
        return Err(picture.fault(piece, Kind::BadShape, &fault, expected));
    }
    Ok(pieces)
}
