//! Tile puzzles: pieces of one cell, and one blank.

use super::Text;
use super::pictures::{self, unknown_size};
use crate::grid::Cell;
use crate::sliding::Board;
use crate::sliding::read::{Kind, Parsed, Picture, Role, Symbol};

pub(super) fn read(text: &Text) -> Option<Parsed<Board>> {
    let (mut board, mut goal) = (text.board.clone(), text.goal.clone().transpose().ok()?);
    // A goal that shows it beside a usual blank takes it for a piece.
    let is_piece = |blank: &String| goal.iter().any(|goal| goal.has_blank() && goal.has_name(blank));
    if let Some(blank) = unusual_blank(&board).filter(|blank| !text.source.knows_blanks() && !is_piece(blank)) {
        [&mut board]
            .into_iter()
            .chain(&mut goal)
            .for_each(|picture| picture.recast(&blank, Role::Blank));
    }
    let (cells, names) = (board.symbols.len(), board.names().count());
    let Some(mut goal) = goal else {
        let is_numbered = 2 * board.cells_where(&Symbol::is_number).len() > cells && names + 2 >= cells;
        return (is_numbered && !text.settings.has("car")).then(|| in_order(text, board));
    };

    let rank = |wanted: &Symbol| board.names().position(|tile| tile.text == wanted.text);
    if names + 1 != cells || !board.has_blank() || !board.names().map(rank).eq((0..names).map(Some)) {
        return None;
    } else if text.is_flat() && names > 2 && goal.symbols.len() == cells {
        // A board of one row prints like a list, with `.` for its blank. Its tiles cannot pass each other.
        let is_dotted = board.symbols.iter().any(|symbol| symbol.text == ".") && goal.size() == board.size();
        match board.squared().zip(goal.squared()) {
            _ if is_dotted && goal.names().map(rank).is_sorted() => {}
            Some(squares) if !is_dotted => (board, goal) = squares,
            None if is_dotted && !board.names().all(Symbol::is_number) => {}
            _ => return Some(Err(unknown_size(&board))),
        }
    }
    Some(
        board
            .plan()
            .and_then(|plan| pictures::with_goal(text, plan, &board, &goal)),
    )
}

/// Among numbers with no usual blank, the blank is the one letter, or else the last of 1, 2, 3 and so on.
fn unusual_blank(board: &Picture) -> Option<String> {
    let count = board.symbols.len();
    let is_in_range = |symbol: &Symbol| symbol.text.parse().is_ok_and(|tile: usize| tile <= count);
    match board.cells_where(&|symbol| !symbol.is_number())[..] {
        _ if board.names().count() < count || count < 4 => None,
        [letter] => Some(board.at(letter).text.clone()),
        _ => Some(count.to_string()).filter(|last| board.has_name(last) && board.names().all(is_in_range)),
    }
}

/// The puzzle whose goal is 1, 2, 3 and so on in reading order, with the blank last.
fn in_order(text: &Text, mut board: Picture) -> Parsed<Board> {
    if text.is_flat() {
        board = board
            .squared()
            .filter(|square| square.rows > 1)
            .ok_or_else(|| unknown_size(&board))?;
    }
    board.refuse_too_large()?;
    let last = board.symbols.len() - 1;
    let tile_of = |name: &str| name.parse().ok().filter(|tile: &usize| (1..=last).contains(tile));
    for (at, symbol) in board.symbols.iter().enumerate() {
        let is_same = |other: &Symbol| other.text == symbol.text || other.is_blank() && symbol.is_blank();
        let repeat = if board.symbols[..at].iter().any(is_same) {
            " a second time"
        } else {
            ""
        };
        if !repeat.is_empty() || !symbol.is_blank() && (!symbol.is_name() || tile_of(&symbol.text).is_none()) {
            let missing = (1..=last)
                .map(|tile| tile.to_string())
                .find(|tile| !board.has_name(tile));
            let missing = missing.as_deref().unwrap_or("the blank");
            let expected = format!("the tiles 1 to {last} and a blank, or else a goal; {missing} is missing");
            return Err(symbol.place.error(Kind::BadTile, symbol.quoted() + repeat, expected));
        }
    }
    let mut plan = board.plan()?;
    let homes = plan
        .pieces
        .iter()
        .filter_map(|piece| Some(Cell::nth(tile_of(piece.name())? - 1, board.cols)));
    plan.goals = homes.enumerate().collect();
    pictures::checked(text, plan, &board, &board)
}
