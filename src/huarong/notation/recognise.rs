//! Finds the notation of a picture, or refuses to guess.

use super::{HEROES, Notation, read};
use crate::sliding::Piece;
use crate::sliding::alphabet::loose;
use crate::sliding::read::{Kind, Parsed, Picture, Symbol};
use crate::text::has_one_of;

/// The pieces that all legal readings of `picture` give.
pub(super) fn pieces(picture: &Picture) -> Parsed<Vec<Piece>> {
    let notations = candidates(picture);
    let mut legal: Vec<Vec<Piece>> = Vec::new();
    let mut names: Vec<String> = Vec::new();
    for &notation in &notations {
        if let Ok(pieces) = read::pieces(picture, notation) {
            legal.push(pieces);
            names.push(notation.to_string());
        }
    }
    let Some(first) = legal.first() else {
        return read::pieces(picture, notations[0]);
    };
    let is_like_first = |pieces: &Vec<Piece>| pieces.iter().map(Piece::cells).eq(first.iter().map(Piece::cells));
    if legal.iter().all(is_like_first) {
        return Ok(legal.swap_remove(0));
    }
    let found = format!(
        "an ambiguous board: it is legal as {}, and the readings differ",
        names.join(" and as ")
    );
    let expected = format!("a line such as `notation: {}` above it", names[0]);
    Err(picture.location().error(Kind::Ambiguous, found, expected))
}

/// The notations that the symbols allow, the likeliest first. The last is some form of one symbol a piece.
fn candidates(picture: &Picture) -> Vec<Notation> {
    let names = || picture.symbols.iter().filter(|symbol| !symbol.is_blank());
    let by_symbol = if names().all(Symbol::is_number) {
        Notation::Numbers
    } else if names().any(|symbol| symbol.text.chars().any(|c| c >= '\u{3400}')) {
        Notation::Chinese
    } else {
        Notation::Letters
    };
    // The lines of a drawing leave no doubt.
    if picture.symbols[0].area.is_some() {
        return vec![by_symbol];
    }

    let has_only = |digits: &str| names().all(|symbol| symbol.text.len() == 1 && has_one_of(&symbol.text, digits));
    let is_given_name = |symbol: &Symbol| HEROES.iter().any(|[_, given]| *given == loose(&symbol.text));
    // Digits with `0` for a blank are not arrows unless there is an arrow.
    let has_zero = picture.symbols.iter().any(|symbol| symbol.text == "0");
    let mut notations = Vec::new();
    if names().any(Symbol::is_arrow) || has_only("12") && !has_zero {
        notations.push(Notation::Arrows);
    }
    if names().any(is_given_name) {
        notations.push(Notation::ChineseNames);
    }
    if has_only("1234") {
        notations.push(Notation::Shapes);
    }
    if has_only("1234567") {
        notations.push(Notation::Sevens);
    }
    notations.push(by_symbol);
    notations
}
