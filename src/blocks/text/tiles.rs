//! Tile puzzles: pieces of one cell, and one blank.

use super::candidate::Pictures;
use super::pictures::{self, unknown_size};
use crate::grid::Cell;
use crate::sliding::Board;
use crate::sliding::read::{Kind, Parsed, Picture, Role, Symbol};

/// The tile puzzle of `pictures`, or its fault; `None` if they show none.
pub(super) fn read(pictures: &Pictures) -> Option<Parsed<Board>> {
    let mut board = pictures.board.clone();
    let mut goal = pictures.goal.clone().transpose().ok()?;
    if !pictures.sheet.knows_blanks()
        && let Some(blank) = unusual_blank(&board)
        // A goal that shows it beside a usual blank takes it for a piece.
        && !goal.as_ref().is_some_and(|goal| goal.has_blank() && goal.has_name(&blank))
    {
        for picture in std::iter::once(&mut board).chain(&mut goal) {
            picture.recast(&blank, Role::Blank);
        }
    }

    match goal {
        None if is_numbered(&board) && !pictures.settings.has("car") => Some(in_order(pictures, board)),
        Some(goal) if has_distinct_tiles(&board) => Some(towards(pictures, board, goal)),
        _ => None,
    }
}

/// Among numbers with no usual blank, the blank is the one letter, or else the last of 1, 2, 3 and so on.
fn unusual_blank(board: &Picture) -> Option<String> {
    let count = board.symbols.len();
    if board.names().count() < count || count < 4 {
        return None;
    }
    if let [letter] = board.cells_where(&|symbol| !symbol.is_number())[..] {
        return Some(board.at(letter).text.clone());
    }
    let is_in_range = |symbol: &Symbol| symbol.text.parse().is_ok_and(|tile: usize| tile <= count);
    Some(count.to_string()).filter(|last| board.has_name(last) && board.names().all(is_in_range))
}

/// Whether `board` is meant as numbered tiles, even if it has a typo.
fn is_numbered(board: &Picture) -> bool {
    let cells = board.symbols.len();
    2 * board.cells_where(&Symbol::is_number).len() > cells && board.names().count() + 2 >= cells
}

fn has_distinct_tiles(board: &Picture) -> bool {
    let tiles = board.names().count();
    tiles + 1 == board.symbols.len() && board.has_blank() && ranks(board, board).into_iter().eq((0..tiles).map(Some))
}

/// For each tile of `picture`, how many tiles stand before it on `board`.
fn ranks(picture: &Picture, board: &Picture) -> Vec<Option<usize>> {
    picture
        .names()
        .map(|wanted| board.names().position(|tile| tile.text == wanted.text))
        .collect()
}

/// The puzzle whose goal is a picture. Both may be lists of a square's cells.
fn towards(pictures: &Pictures, mut board: Picture, mut goal: Picture) -> Parsed<Board> {
    let cells = board.symbols.len();
    if pictures.is_flat() && cells > 3 && goal.symbols.len() == cells {
        // A board of one row prints like a list, with `.` for its blank. Its tiles cannot pass each other.
        let is_dotted = board.symbols.iter().any(|symbol| symbol.text == ".") && goal.size() == board.size();
        let is_one_row = is_dotted && ranks(&goal, &board).is_sorted();
        match board.squared().zip(goal.squared()) {
            _ if is_one_row => {}
            Some(squares) if !is_dotted => (board, goal) = squares,
            None if is_dotted && !board.names().all(Symbol::is_number) => {}
            _ => return Err(unknown_size(&board)),
        }
    }
    pictures::with_goal(pictures.settings, board.plan()?, &board, &goal)
}

/// The puzzle whose goal is 1, 2, 3 and so on in reading order, with the blank last.
fn in_order(pictures: &Pictures, mut board: Picture) -> Parsed<Board> {
    if board.symbols.len() < 3 {
        let found = "a number where a level should begin";
        return Err(board
            .location()
            .error(Kind::TrailingText, found, "a board, or `//` before a note"));
    }
    if pictures.is_flat() {
        board = board.squared().ok_or_else(|| unknown_size(&board))?;
    }
    board.refuse_too_large()?;
    let last = board.symbols.len() - 1;
    let number_of = |name: &str| name.parse().ok().filter(|tile: &usize| (1..=last).contains(tile));

    for (at, symbol) in board.symbols.iter().enumerate() {
        let is_same = |other: &Symbol| other.text == symbol.text || other.is_blank() && symbol.is_blank();
        let is_repeated = board.symbols[..at].iter().any(is_same);
        let is_known = symbol.is_blank() || symbol.is_name() && number_of(&symbol.text).is_some();
        if is_repeated || !is_known {
            let found = symbol.quoted() + if is_repeated { " a second time" } else { "" };
            let missing = (1..=last)
                .map(|tile| tile.to_string())
                .find(|tile| !board.has_name(tile));
            let missing = missing.as_deref().unwrap_or("the blank");
            let expected = format!("the tiles 1 to {last} and a blank, or else a goal; {missing} is missing");
            return Err(symbol.location.error(Kind::BadTile, found, expected));
        }
    }
    let mut plan = board.plan()?;
    let goal_cells = plan
        .pieces
        .iter()
        .filter_map(|piece| Some(Cell::nth(number_of(piece.name())? - 1, board.cols)));
    plan.goals = goal_cells.enumerate().collect();
    pictures::checked(pictures.settings, plan, &board, &board)
}
