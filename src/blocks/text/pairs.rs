//! Two pictures with no heading between them: a start and its goal, or two levels.

use super::{Found, read};
use crate::grid::Cell;
use crate::sliding::read::{Kind, ParseError, Parsed, Part, Source, SourceLine};
use crate::sliding::{Board, Piece};
use crate::text::{Line, Place};

/// Reads a board that needs no goal, or has one below an empty line. Also returns whether it has.
pub(super) fn without_heading<'a>(source: &Source<'a>) -> Parsed<(Found<'a>, bool)> {
    let whole = read(source, source.whole(), None);
    let Some(index) = middle(&source.lines).filter(|_| whole.is_err()) else {
        return Ok((whole?, false));
    };
    let place = source.lines[index].rows[0].place;
    let (upper, lower): (Part, Part) = ((&source.lines[..index], place), (&source.lines[index..], source.end));
    let pair = read(source, upper, Some(lower));
    let alone = |part: Part| read(source, part, None).ok().map(|((board, _), _)| board);
    let is_numbered = |title: &Line| title.place.line >= place.line && has_number(title.text);
    let kind = match (alone(upper).zip(alone(lower)), &pair) {
        (Some(_), Err(error)) if error.kind() != Kind::Ambiguous => Kind::TrailingText,
        (_, Ok(((pair, _), titles))) if titles.iter().any(is_numbered) || is_two_layouts(pair) => Kind::TrailingText,
        // A level that is solved already is no level.
        (Some((first, second)), Ok(((pair, _), _))) if !is_in_order(&first) && !is_in_order(&second) => {
            if first.is_lengthwise() || pair.is_solved() {
                Kind::TrailingText
            } else {
                Kind::Ambiguous
            }
        }
        _ => return Ok((pair?, true)),
    };
    Err(goal_or_level(place, kind))
}

pub(super) fn goal_or_level(place: Place, kind: Kind) -> ParseError {
    let doubt = "an ambiguous picture, which may be a goal or a second level";
    let expected = "a line `goal:` above a goal; `parse_all` reads levels, best with a numbered title each";
    place.error(
        kind,
        if kind == Kind::Ambiguous {
            doubt
        } else {
            "a second level"
        },
        expected,
    )
}

pub(super) fn has_number(title: &str) -> bool {
    title.contains(|c: char| c.is_numeric() || c == '第')
}

/// The line after the first empty one, or after the first of several rows, that has half of the rows above it.
fn middle(lines: &[SourceLine]) -> Option<usize> {
    let count = |line: &SourceLine| if line.is_prose() { 0 } else { line.rows.len() };
    let (rows, mut above): (usize, usize) = (lines.iter().map(count).sum(), 0);
    (1..lines.len()).find(|&index| {
        above += count(&lines[index - 1]);
        (lines[index - 1].empty_line_follows || lines[index - 1].rows.len() > 1) && 2 * above >= rows
    })
}

/// Whether `board` is solved, or has its tiles in order after the blank.
fn is_in_order(board: &Board) -> bool {
    board.is_solved()
        || board
            .pieces()
            .iter()
            .all(|piece| piece.name() == board.index_of(piece.origin()).to_string())
}

/// Whether the goal shows every piece of a board of Huarong Road, and Cao Cao not at the exit.
fn is_two_layouts(board: &Board) -> bool {
    let is_inside = |it: &Piece| it.size() == (2, 2) && it.is_rectangle() && it.origin() != Cell::new(3, 1);
    let (goal, is_of_its_size) = (board.goal(), (board.rows(), board.cols()) == (5, 4));
    is_of_its_size && goal.len() == board.pieces().len() && goal.len() > 1 && goal.iter().any(is_inside)
}
