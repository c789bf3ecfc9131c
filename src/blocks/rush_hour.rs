//! The boards of Michael Fogleman's Rush Hour database.

use super::{ParseError, ParseErrorKind};
use crate::grid::Cell;
use crate::sliding::Board;
use crate::sliding::read::{Picture, Source, Symbol};

const SIDE: usize = 6;

/// The 36 symbols of a line, which the database puts between a count of moves and a count of states.
pub(super) fn line_of(source: &Source) -> Option<Picture> {
    let symbols = Picture::lone_line(&source.lines, SIDE * SIDE)?;
    let is_count = |symbol: &&&Symbol| symbol.text.bytes().all(|byte| byte.is_ascii_digit());
    let first = symbols.iter().take_while(is_count).count();
    let end = symbols.len() - symbols[first..].iter().rev().take_while(is_count).count();
    let symbols: Vec<_> = symbols[first..end].iter().map(|&symbol| symbol.clone()).collect();
    (symbols.len() == SIDE * SIDE).then_some(Picture { rows: SIDE, cols: SIDE, symbols })
}

/// Whether `picture` is nearly such a line, or a list of them.
pub(super) fn is_like_a_line(picture: &Picture) -> bool {
    picture.cols > (SIDE - 1) * SIDE
}

/// Whether a goal shows that its board, a line of 36 symbols, is not meant as one long row.
pub(super) fn is_its_goal(goal: &Source) -> bool {
    // No vehicle is that long.
    let has_blanks = |line: Picture| line.symbols.iter().filter(|symbol| symbol.text == "o").count() > SIDE;
    line_of(goal).is_none_or(has_blanks)
}

/// A board of six by six, on one line or on six.
pub(super) fn picture_of(source: &Source) -> Result<Picture, ParseError> {
    line_of(source).map_or_else(|| Picture::sized(&source.lines, (SIDE, SIDE), source.end), Ok)
}

/// `picture` with the usual symbols for blanks and walls. In capitals, `O` is a blank only if nothing else is.
pub(super) fn translated(mut picture: Picture) -> Picture {
    let has_blanks = picture.symbols.iter().any(|symbol| symbol.is_blank() || symbol.text == "o");
    for symbol in &mut picture.symbols {
        match (symbol.text.as_str(), has_blanks) {
            ("o", _) | ("O", false) => symbol.text = ".".into(),
            ("x", _) | ("X", false) => symbol.text = "#".into(),
            _ => {}
        }
    }
    picture
}

/// Checks that every piece is a car or a lorry, and sends `A` to the right edge.
pub(super) fn set_goal(board: &mut Board, picture: &Picture) -> Result<(), ParseError> {
    if let Some(piece) = board.pieces.iter().find(|piece| !matches!(piece.size(), (1, 2..) | (2.., 1))) {
        let expected = "a vehicle of two or more cells in a line (a board that is not Rush Hour needs a goal)";
        return Err(picture.fault(piece, ParseErrorKind::BadShape, "in a shape that cannot drive", expected));
    }
    let named = |name: &str| board.pieces.iter().position(|piece| piece.name == name);
    let Some(index) = named("A").or_else(|| named("a")) else {
        let expected = "a goal, or a Rush Hour board whose car `A` leaves on the right";
        return Err(ParseError::new(picture.symbols[0].place, ParseErrorKind::BadGoal, "no piece `A`", expected));
    };
    let car = &board.pieces[index];
    let goal = Cell::new(car.origin().row, SIDE - car.cells.len());
    if car.size().0 > 1 || board.placed(car, goal).is_none() {
        let fault = "upright, or with a wall in its exit";
        return Err(picture.fault(car, ParseErrorKind::BadGoal, fault, "a car that can leave on the right"));
    }
    board.goals[index] = Some(goal);
    Ok(())
}
