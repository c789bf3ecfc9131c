//! Writes boards in the strict form: one line a row, `.` for a blank, and nothing to guess.

use super::alphabet::{is_chinese, is_number, is_soldier, is_usual_blank, is_usual_chinese, simplified};
use super::board::Occupant;
use super::vocabulary::bare_heading;
use super::{Board, Piece};
use crate::text::{fold, has_one_of, is_unprintable};

/// The line that tells a reader to take every symbol literally.
pub(crate) const FORMAT_LINE: &str = "format: 2\n";

/// The picture of `pieces` on `board`. `symbol` gets the index of a piece, and which of its cells this is.
pub(crate) fn picture(board: &Board, pieces: &[Piece], blank: &str, symbol: &dyn Fn(usize, usize) -> String) -> String {
    let mut written = vec![0; pieces.len()];
    let cells: Vec<String> = (board.occupants_with(pieces).into_iter())
        .map(|occupant| match occupant {
            Occupant::Blank => blank.to_owned(),
            Occupant::Wall => "#".to_owned(),
            Occupant::Gate => "=".to_owned(),
            Occupant::Piece(index) => {
                written[index] += 1;
                symbol(index, written[index] - 1)
            }
        })
        .collect();
    let gap = if cells.iter().all(|cell| cell.chars().count() == 1) {
        ""
    } else {
        " "
    };
    cells.chunks(board.cols()).map(|row| row.join(gap) + "\n").collect()
}

/// Whether the names can stand in a picture: each is one letter or a short number, and only soldiers share one.
pub(crate) fn names_are_symbols(board: &Board) -> bool {
    let pieces = board.pieces();
    pieces.iter().enumerate().all(|(index, piece)| {
        let name = piece.name();
        let is_letter = name.parse::<char>().is_ok_and(|c| c.is_alphanumeric() && fold(c) == c);
        let is_short_number = is_number(name) && name.len() <= 3 && !name.starts_with('0') && board.cols() > 1;
        let is_shared = pieces[..index]
            .iter()
            .any(|other| simplified(other.name()) == simplified(name));
        let is_distinct = if is_soldier(name) {
            piece.cells().len() == 1
        } else {
            !is_shared
        };
        (is_letter || is_short_number) && is_distinct && !is_usual_blank(name)
    })
}

/// Whether a picture in these symbols needs no [`FORMAT_LINE`]: no row of it could be a word, and no piece a blank.
pub(crate) fn is_self_evident(board: &Board, picture: &str) -> bool {
    let letters = || picture.chars().filter(|c| c.is_alphanumeric());
    let has_spaces = has_one_of(picture, " ");
    let is_one_script = letters().all(|c| c.is_ascii_digit() && has_spaces)
        || letters().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit()) && !has_spaces
        || letters().all(|c| c.is_ascii_lowercase())
        || letters().all(|c| is_chinese(c) && is_usual_chinese(c));
    let could_hide_blank = board.blank_count() == 0 && has_one_of(picture, "xXo");
    let could_be_heading = picture.lines().any(|row| bare_heading(row).is_some());
    is_one_script && !could_hide_blank && !could_be_heading
}

/// A symbol that no other of `count` pieces has.
pub(crate) fn plain_symbol(index: usize, count: usize) -> String {
    if count <= 26 {
        char::from(b'A' + index as u8).into()
    } else {
        (index + 1).to_string()
    }
}

/// The line that gives the pieces their names back.
pub(crate) fn names_setting(board: &Board) -> String {
    let mut line = String::from("names:");
    for piece in board.pieces() {
        line.push(' ');
        line += &in_quotes(piece.name());
    }
    line + "\n"
}

/// Any `text` on one line, so that it reads back exactly.
pub(crate) fn in_quotes(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        if is_unprintable(c) || c == '"' || c == '\\' {
            quoted.extend(c.escape_unicode());
        } else {
            quoted.push(c);
        }
    }
    quoted + "\""
}

/// The line for a setting, unless it has its default.
pub(crate) fn setting<T: Default + PartialEq + std::fmt::Display>(key: &str, value: &T) -> String {
    if *value == T::default() {
        String::new()
    } else {
        format!("{key}: {value}\n")
    }
}
