//! Two pictures with no sure heading between them: a start and its goal, or two levels.

use super::notations::{Texts, with_goal};
use crate::blocks::{Level, LevelKind};
use crate::grid::Cell;
use crate::sliding::read::{Heading, Kind, ParseError, Parsed, PictureLine, Reading, Sheet, commonest_width};
use crate::sliding::{Board, Piece};
use crate::text::{Location, quoted};

/// Reads a board that needs no goal, or has one below an empty line.
pub(super) fn without_heading(sheet: &Sheet) -> Parsed<Reading<Level>> {
    let whole = with_goal(sheet, &sheet.board, None, Texts::One);
    let Some(middle) = middle(&sheet.board).filter(|_| whole.is_err()) else {
        return whole;
    };
    let (upper, lower) = sheet.board.split_at(middle);
    let pair = with_goal(sheet, upper, Some(lower), Texts::One);
    let location = lower[0].location();
    if pair
        .as_ref()
        .is_ok_and(|pair| is_two_layouts(pair.puzzle.puzzle().board()))
    {
        return Err(second_level(location));
    }
    let (Some(first), Some(second)) = (alone(sheet, upper), alone(sheet, lower)) else {
        return pair;
    };

    // Both could be levels. But nobody sets one that is solved already, so such a second picture is the goal.
    let is_goal = is_in_order(second.puzzle().board());
    if is_goal && (pair.is_ok() || first.kind() == LevelKind::RushHour) {
        pair
    } else {
        Err(second_level(location))
    }
}

/// Refuses a bare `Target` that may as well be the title of a second level, as the board above it has a title too.
pub(super) fn refuse_heading_as_title(
    sheet: &Sheet,
    heading: &Heading,
    below: &[PictureLine],
    reading: &Reading<Level>,
) -> Parsed<()> {
    let is_titled = reading.title.is_some() && sheet.board_heading.is_none();
    if heading.may_be_title() && is_titled && alone(sheet, &sheet.board).is_some() && alone(sheet, below).is_some() {
        let found = format!(
            "an ambiguous {}, which may head a goal or be a title",
            quoted(&heading.caption.text)
        );
        let expected = "the line `goal:` above a goal, or `title:` before a title";
        return Err(heading.caption.location.error(Kind::Ambiguous, found, expected));
    }
    Ok(())
}

/// The level that `lines` are by themselves, if they are one.
fn alone(sheet: &Sheet, lines: &[PictureLine]) -> Option<Level> {
    with_goal(sheet, lines, None, Texts::One)
        .ok()
        .map(|reading| reading.puzzle)
}

fn second_level(location: Location) -> ParseError {
    let expected = "one level, with the line `goal:` above its goal; `parse_all` reads a list";
    location.error(
        Kind::TrailingText,
        "a second picture, which may be a level of its own",
        expected,
    )
}

/// The index of the first line that begins a picture and has at least half of the rows above it.
fn middle(lines: &[PictureLine]) -> Option<usize> {
    let width = commonest_width(lines);
    let is_title = |line: &PictureLine| line.is_sentence() || line.start == lines[0].start && !line.fits(width);
    let rows_of = |line: &PictureLine| if is_title(line) { 0 } else { line.rows.len() };
    let rows: usize = lines.iter().map(rows_of).sum();
    let mut above = 0;
    for (index, line) in lines.iter().enumerate() {
        above += rows_of(line);
        let ends_picture = line.has_gap_below || line.rows.len() > 1;
        if ends_picture && 2 * above >= rows && above < rows {
            return Some(index + 1);
        }
    }
    None
}

/// Whether `board` is solved, or has its tiles in order after the blank.
pub(super) fn is_in_order(board: &Board) -> bool {
    let is_after_blank = |piece: &Piece| piece.name() == board.index_of(piece.origin()).to_string();
    board.is_solved() || board.pieces().iter().all(is_after_blank)
}

/// Whether the goal shows every piece of a board of Huarong Road, and Cao Cao not at the exit.
fn is_two_layouts(board: &Board) -> bool {
    let goal = board.goal();
    let is_inside = |piece: &Piece| piece.size() == (2, 2) && piece.is_rectangle() && piece.origin() != Cell::new(3, 1);
    let shows_all = goal.len() == board.pieces().len() && goal.len() > 1;
    board.rows() == 5 && board.cols() == 4 && shows_all && goal.iter().any(is_inside)
}
