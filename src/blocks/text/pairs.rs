//! Two pictures with no heading between them: a start and its goal, or two levels.

use super::{Found, Part, read};
use crate::blocks::{ParseError, ParseErrorKind};
use crate::grid::Cell;
use crate::sliding::read::{Source, SourceLine};
use crate::sliding::{Board, Piece};
use crate::text::Place;

/// Reads a board that needs no goal, or has one below an empty line. Also returns whether it has.
pub(super) fn without_heading<'a>(source: &Source<'a>) -> Result<(Found<'a>, bool), ParseError> {
    let whole = read(source, (&source.lines, source.end), None);
    let Some(index) = middle(&source.lines).filter(|_| whole.is_err()) else { return Ok((whole?, false)) };
    let (upper, lower) = source.lines.split_at(index);
    let (upper, lower): (Part, Part) = ((upper, lower[0].place()), (lower, source.end));
    let pair = read(source, upper, Some(lower));
    let alone = |part: Part| read(source, part, None).ok().map(|((board, _), _)| board);
    let is_numbered = |title: &crate::text::Line| {
        title.place.line >= upper.1.line && title.text.contains(|c: char| c.is_numeric() || c == '第')
    };

    let kind = match (alone(upper).zip(alone(lower)), &pair) {
        (Some(_), Err(error)) if error.kind() != ParseErrorKind::Ambiguous => ParseErrorKind::TrailingText,
        (_, Ok((_, titles))) if titles.iter().any(is_numbered) => ParseErrorKind::TrailingText,
        (_, Ok(((pair, _), _))) if is_like_two_huarong_levels(pair) => ParseErrorKind::TrailingText,
        // A level that is solved already is no level.
        (Some((first, second)), Ok(((pair, _), _))) if !is_in_order(&first) && !is_in_order(&second) => {
            if first.is_lengthwise() || pair.is_solved() {
                ParseErrorKind::TrailingText
            } else {
                ParseErrorKind::Ambiguous
            }
        }
        _ => return Ok((pair?, true)),
    };
    Err(goal_or_level(upper.1, kind))
}

pub(super) fn goal_or_level(place: Place, kind: ParseErrorKind) -> ParseError {
    let is_doubt = kind == ParseErrorKind::Ambiguous;
    let found = if is_doubt { "an ambiguous picture, which may be a goal or a second level" } else { "a second level" };
    let expected = "a line `goal:` above a goal; `parse_all` reads levels, best with a numbered title each";
    ParseError::new(place, kind, found, expected)
}

/// The line after the first empty one, or after the first of several rows, that has half of the rows above it.
fn middle(lines: &[SourceLine]) -> Option<usize> {
    let count = |line: &SourceLine| if line.is_prose() { 0 } else { line.row_count() };
    let rows: usize = lines.iter().map(count).sum();
    let mut above: usize = 0;
    let last_of_board = lines.windows(2).position(|pair| {
        above += count(&pair[0]);
        (pair[0].empty_line_follows || pair[0].row_count() > 1) && 2 * above >= rows
    })?;
    Some(last_of_board + 1)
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
