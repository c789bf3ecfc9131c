//! Tile puzzles: pieces of one cell, and one blank.

use super::Text;
use super::pictures::{self, unknown_size};
use crate::blocks::{ParseError, ParseErrorKind};
use crate::grid::Cell;
use crate::sliding::Board;
use crate::sliding::read::{Picture, Role, Symbol};
use crate::sort::sort_by_key;

pub(super) fn read(text: &Text) -> Option<Result<Board, ParseError>> {
    let mut board = text.board.clone();
    let blank = if text.source.knows_blanks() { None } else { unusual_blank(&board) };
    // A goal that shows it beside a usual blank takes it for a piece.
    let is_piece = |blank: &String| text.goal.iter().flatten().any(|goal| goal.has_blank() && goal.has_name(blank));
    let blank = blank.filter(|blank| !is_piece(blank));
    if let Some(blank) = &blank {
        board.recast(blank, Role::Blank);
    }
    let is_flat = board.rows.min(board.cols) == 1 && text.settings().get("size").is_none();
    let Some(goal) = &text.goal else {
        let numbers = board.symbols.iter().filter(|symbol| symbol.is_number()).count();
        let is_numbered = 2 * numbers > board.symbols.len() && board.names().count() + 2 >= board.symbols.len();
        return (is_numbered && text.settings().get("car").is_none()).then(|| in_order(text, board, is_flat));
    };

    let mut goal = goal.clone().ok()?;
    let mut names: Vec<&str> = board.names().map(|symbol| symbol.text.as_str()).collect();
    sort_by_key(&mut names, |&name| name);
    names.dedup();
    if names.len() + 1 != board.symbols.len() || !board.has_blank() {
        return None;
    }
    if let Some(blank) = &blank {
        goal.recast(blank, Role::Blank);
    }
    if is_flat && names.len() > 2 && goal.symbols.len() == board.symbols.len() {
        // A board of one row prints like a list, with `.` for its blank. Its tiles cannot pass each other.
        let is_dotted = board.symbols.iter().any(|symbol| symbol.text == ".") && goal.size() == board.size();
        let ranks = goal.names().map(|wanted| board.names().position(|tile| tile.text == wanted.text));
        let keeps_order = ranks.is_sorted();
        match (board.squared(), goal.squared()) {
            _ if is_dotted && keeps_order => {}
            (Some(square), Some(square_goal)) if !is_dotted => [board, goal] = [square, square_goal],
            _ if is_dotted && board.squared().is_none() && !board.names().all(Symbol::is_number) => {}
            _ => return Some(Err(unknown_size(&board))),
        }
    }
    Some(board.plan().and_then(|plan| pictures::with_goal(text, plan, &board, &goal)))
}

/// Among numbers with no usual blank, the blank is the one letter, or else the last of 1, 2, 3 and so on.
fn unusual_blank(board: &Picture) -> Option<String> {
    let count = board.symbols.len();
    if board.names().count() < count || count < 4 {
        return None;
    }
    let is_in_range = |symbol: &Symbol| symbol.text.parse().is_ok_and(|tile: usize| tile <= count);
    match board.names().filter(|symbol| !symbol.is_number()).collect::<Vec<&Symbol>>()[..] {
        [letter] => Some(letter.text.clone()),
        [] => Some(count.to_string()).filter(|last| board.has_name(last) && board.names().all(is_in_range)),
        _ => None,
    }
}

/// The puzzle whose goal is 1, 2, 3 and so on in reading order, with the blank last.
fn in_order(text: &Text, mut board: Picture, is_flat: bool) -> Result<Board, ParseError> {
    if is_flat {
        board = board.squared().filter(|square| square.rows > 1).ok_or_else(|| unknown_size(&board))?;
    }
    board.refuse_too_large()?;
    let last = board.symbols.len() - 1;
    let missing = (1..=last).find(|tile| !board.has_name(&tile.to_string()));
    let missing = missing.map_or_else(|| "the blank".to_owned(), |tile| tile.to_string());
    for (at, symbol) in board.symbols.iter().enumerate() {
        let is_same = |other: &Symbol| other.text == symbol.text || other.is_blank() && symbol.is_blank();
        let found = match symbol.text.parse::<usize>() {
            _ if board.symbols[..at].iter().any(is_same) => format!("{} a second time", symbol.quoted()),
            Ok(tile) if symbol.is_name() && (1..=last).contains(&tile) => continue,
            _ if symbol.is_blank() => continue,
            _ => symbol.quoted(),
        };
        let expected = format!("the tiles 1 to {last} and a blank, or else a goal; {missing} is missing");
        return Err(ParseError::new(symbol.place, ParseErrorKind::BadTile, found, expected));
    }
    let mut plan = board.plan()?;
    let home = |name: &str| Cell::nth(name.parse::<usize>().map_or(0, |tile| tile - 1), board.cols);
    plan.goals = plan.pieces.iter().map(|piece| home(piece.name())).enumerate().collect();
    pictures::checked(text, plan, &board, &board)
}
