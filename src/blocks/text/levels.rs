//! Text with several pictures and nothing between them: a start and its goal, or a list of levels.

use super::{DIALECT, Part, of_lines, read};
use crate::blocks::{ParseError, ParseErrorKind, Puzzle};
use crate::grid::Cell;
use crate::sliding::read::{Source, SourceLine, Symbol, each_level};
use crate::sliding::{Board, Piece};
use crate::text::Line;

/// Reads a list of puzzles: one on each line, or parted by empty lines or titles. Text that holds one puzzle gives one.
///
/// In a list, each goal takes a line `goal:` above it. Settings hold for the level that they stand with, or for all
/// levels if they are a paragraph of their own at the top.
///
/// # Errors
///
/// The first fault, with its line in the whole text. Just two tile puzzles, with neither in order, could be a start and
/// its goal; they need a numbered title each.
///
/// ```
/// let levels = puzzle_search::blocks::parse_all(
///     "04 FBBCCoFoGoooAAGooooDDooooEEooooooooo 37\n\
///      11 oGBBoKoGCCJKAAooJKFoHIooFoHIDDooooEE 1204",
/// )?;
/// assert_eq!(levels.len(), 2);
/// # Ok::<(), puzzle_search::blocks::ParseError>(())
/// ```
pub fn parse_all(text: &str) -> Result<Vec<Puzzle>, ParseError> {
    let as_one = match text.parse::<Puzzle>() {
        Ok(puzzle) => return Ok(vec![puzzle]),
        Err(error) => error,
    };
    let is_doubtful = as_one.kind() == ParseErrorKind::Ambiguous;
    match each_level(text, DIALECT, |level: &[Line]| of_lines(level.iter().copied(), DIALECT)) {
        Ok(levels) if is_doubtful && levels.len() <= 2 => Err(as_one),
        // A board that is told to get a goal may have a faulty one further down.
        Err(error)
            if error.kind() == ParseErrorKind::BadGoal
                && as_one.kind() != ParseErrorKind::TrailingText
                && as_one.line() >= error.line() =>
        {
            Err(as_one)
        }
        list => list,
    }
}

/// Reads a text with no line `goal:`. It is a board that needs no goal, or has one below an empty line.
pub(super) fn without_marker(source: &Source) -> Result<Board, ParseError> {
    let whole = read(source, (&source.lines, source.end), None);
    let Some(index) = unmarked_goal(&source.lines).filter(|_| whole.is_err()) else { return whole };
    let (upper, lower) = source.lines.split_at(index);
    let (upper, lower): (Part, Part) = ((upper, lower[0].place()), (lower, source.end));
    let pair = read(source, upper, Some(lower));

    let second_level = |kind: ParseErrorKind| {
        let found = if kind == ParseErrorKind::Ambiguous {
            "an ambiguous picture, which may be a goal or a second level"
        } else {
            "a second level"
        };
        Err(ParseError::new(
            upper.1,
            kind,
            found,
            "a line `goal:` above a goal; `parse_all` reads levels, best with a numbered title each",
        ))
    };
    let is_numbered = lower.0.len() > 1 && has_words_and_number(&lower.0[0]);
    match (read(source, upper, None), read(source, lower, None), &pair) {
        (Ok(_), Ok(_), Err(error)) if error.kind() != ParseErrorKind::Ambiguous => {
            second_level(ParseErrorKind::TrailingText)
        }
        (.., Ok(pair)) if is_numbered && pair.rows() < lower.0.iter().map(SourceLine::row_count).sum() => {
            second_level(ParseErrorKind::TrailingText)
        }
        // A level that is solved already is no level.
        (Ok(first), Ok(second), Ok(pair)) if ![&first, &second].into_iter().any(is_in_order) => {
            second_level(if first.is_lengthwise() || pair.is_solved() {
                ParseErrorKind::TrailingText
            } else {
                ParseErrorKind::Ambiguous
            })
        }
        (.., Ok(pair)) if is_like_two_huarong_levels(pair) => second_level(ParseErrorKind::Ambiguous),
        _ => pair,
    }
}

/// Where the goal begins if nothing marks it: after the first empty line, or line of several rows, that has about as
/// many rows above it as below.
fn unmarked_goal(lines: &[SourceLine]) -> Option<usize> {
    let count = |line: &SourceLine| if line.is_wordy() { 0 } else { line.row_count() };
    let rows: usize = lines.iter().map(count).sum();
    let mut above: usize = 0;
    let last_of_board = lines.windows(2).position(|pair| {
        above += count(&pair[0]);
        (pair[0].empty_line_follows || pair[0].row_count() > 1) && 2 * above >= rows
    })?;
    Some(last_of_board + 1)
}

/// `Level 2`, `第二关`.
fn has_words_and_number(title: &SourceLine) -> bool {
    title.symbols().any(|symbol| Symbol::is_number(symbol) || symbol.text == "第")
}

/// Whether `board` is solved, or has its tiles in order after the blank.
fn is_in_order(board: &Board) -> bool {
    let is_one_on = |piece: &Piece| piece.name() == board.index_of(piece.origin()).to_string();
    board.is_solved() || board.pieces().iter().all(is_one_on)
}

/// Whether the goal shows every piece of a board of Huarong Road, and Cao Cao not at the exit.
fn is_like_two_huarong_levels(board: &Board) -> bool {
    let goal = board.goal();
    let is_inside =
        |piece: &Piece| piece.size() == (2, 2) && piece.cells().len() == 4 && piece.origin() != Cell::new(3, 1);
    (board.rows(), board.cols()) == (5, 4)
        && goal.len() == board.pieces().len()
        && goal.len() > 1
        && goal.iter().any(is_inside)
}
