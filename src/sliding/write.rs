//! Writes boards as text that reads back.

use super::board::Occupant;
use super::{Board, Piece};

/// The picture of `board`. `symbol` gets the index of a piece, and which of its cells this is.
pub(crate) fn picture(board: &Board, blank: &str, symbol: impl Fn(usize, usize) -> String) -> String {
    let mut written = vec![0; board.pieces.len()];
    let cells: Vec<String> = (board.occupants().into_iter())
        .map(|occupant| match occupant {
            Occupant::Blank => blank.to_owned(),
            Occupant::Wall => "#".to_owned(),
            Occupant::Piece(index) => {
                written[index] += 1;
                symbol(index, written[index] - 1)
            }
        })
        .collect();
    let gap = if cells.iter().all(|cell| cell.chars().count() == 1) { "" } else { " " };
    cells.chunks(board.cols).map(|row| row.join(gap) + "\n").collect()
}

/// What to write on cell `part` of `piece`. A name of two characters, such as `<>` or `曹操`, is spelled over the cells.
pub(crate) fn own_symbol(piece: &Piece, part: usize) -> String {
    match piece.name.chars().collect::<Vec<char>>()[..] {
        [first, second] if piece.cells.len() > 1 && !second.is_ascii_digit() => {
            if 2 * part < piece.cells.len() { first } else { second }.into()
        }
        _ => piece.name.clone(),
    }
}

/// A symbol that no other of `count` pieces has.
pub(crate) fn plain_symbol(index: usize, count: usize) -> String {
    if count <= 26 { char::from(b'A' + index as u8).into() } else { (index + 1).to_string() }
}

/// The line that gives the pieces their names back.
pub(crate) fn names_setting(board: &Board) -> String {
    let escape = |c: char| -> String {
        if c.is_control() || c == '"' || c == '\\' { c.escape_unicode().collect() } else { c.into() }
    };
    let names = board.pieces.iter().map(|piece| format!(" \"{}\"", piece.name.chars().map(escape).collect::<String>()));
    format!("names:{}\n", names.collect::<Vec<String>>().concat())
}

/// The line for a setting, unless it has its default.
pub(crate) fn setting<T: Default + PartialEq + std::fmt::Display>(key: &str, value: &T) -> String {
    if *value == T::default() { String::new() } else { format!("{key}: {value}\n") }
}
