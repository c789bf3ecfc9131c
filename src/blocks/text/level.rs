//! From the sheet of one level to its puzzle.

use super::notations::{Texts, with_goal};
use super::pairs;
use crate::blocks::{Level, LevelKind};
use crate::sliding::Board;
use crate::sliding::read::{AssumedGoal, Dialect, Goal, Kind, Parsed, Reading, Sheet, refuse_described_goal};
use crate::sliding::vocabulary::BLOCKS_SETTINGS;

pub(super) const TYPED: Dialect = Dialect {
    has_walls: true,
    is_strict: false,
};

pub(super) fn read(sheet: &Sheet, texts: Texts) -> Parsed<Reading<Level>> {
    sheet.settings.allow_only(BLOCKS_SETTINGS)?;
    match &sheet.goal {
        Goal::Absent => pairs::without_heading(sheet),
        Goal::Denied(_) => with_goal(sheet, &sheet.board, None, texts),
        Goal::Given { heading, lines } if lines.is_empty() => {
            let found = "the heading of a goal, with no picture below it";
            Err(heading
                .caption
                .location
                .error(Kind::BadGoal, found, "a picture of the goal, or `goal: none`"))
        }
        Goal::Given { heading, lines } => {
            let reading = with_goal(sheet, &sheet.board, Some(lines), texts)?;
            pairs::refuse_heading_as_title(sheet, heading, lines, &reading)?;
            Ok(reading)
        }
    }
}

/// Refuses a level whose goal is assumed, where a title or a note may describe another.
pub(super) fn check_assumed_goal(sheet: &Sheet, reading: &Reading<Level>) -> Parsed<()> {
    let level = &reading.puzzle;
    let assumed = match level.kind() {
        _ if !level.has_assumed_goal() => return Ok(()),
        LevelKind::Tiles => AssumedGoal::Tiles(level.puzzle().board().pieces().len()),
        LevelKind::Huarong => AssumedGoal::Huarong,
        LevelKind::RushHour | LevelKind::Blocks => AssumedGoal::RushHour,
    };
    refuse_described_goal(sheet, reading, assumed)
}

/// What a [`Probe`](crate::sliding::read::Probe) tells of a `reading`.
pub(super) fn probed(reading: Parsed<Reading<Level>>) -> Option<(Board, bool)> {
    reading
        .ok()
        .map(|reading| (reading.puzzle.puzzle().board().clone(), reading.title.is_some()))
}
