//! Tries the notations on each reading of a board and its goal.

use super::candidate::Pictures;
use super::vehicles::could_be_rush_hour;
use super::{pictures, rush_hour, tiles};
use crate::blocks::{Level, LevelKind, MAX_CELLS, ParseError, Puzzle};
use crate::sliding::Board;
use crate::sliding::read::{Attempt, Extent, Goal, Kind, Parsed, Picture, PictureLine, Reading, Sheet, agree};

/// How many texts a puzzle comes in. A caller who passes the goal separately has chosen the plain notation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Texts {
    One,
    Two,
}

/// Tries each extent of the `board` with each of the `goal`. The settings and the notes are those of `sheet`.
pub(super) fn with_goal(
    sheet: &Sheet,
    board: &[PictureLine],
    goal: Option<&[PictureLine]>,
    texts: Texts,
) -> Parsed<Reading<Level>> {
    let mut attempts = Vec::new();
    for extent in Extent::all(board, sheet.settings.size()?, sheet.title.is_none()) {
        let picture = match extent.picture() {
            Ok(picture) => picture,
            Err(error) => {
                attempts.push(Attempt {
                    board: extent,
                    goal: None,
                    is_whole: false,
                    result: Err(error),
                });
                continue;
            }
        };
        let goal_extents = match goal {
            Some(lines) => goal_extents(lines, &picture).into_iter().map(Some).collect(),
            None => vec![None],
        };
        for goal_extent in goal_extents {
            let goal = goal_extent
                .as_ref()
                .map(|extent| extent.picture().map_err(ParseError::in_goal));
            let is_whole = goal
                .as_ref()
                .is_none_or(|goal| goal.as_ref().is_ok_and(|goal| goal.size() == picture.size()));
            let result = level_of(
                &Pictures {
                    board: &picture,
                    goal,
                    sheet,
                    settings: &sheet.settings,
                },
                texts,
            );
            attempts.push(Attempt {
                board: extent.clone(),
                goal: goal_extent,
                is_whole,
                result,
            });
        }
    }
    agree(sheet, attempts)
}

/// The size of the board distinguishes the cells of a goal from padding. If no extent has that size, the goal's own
/// size gives the better error. A board of one row may be a list, whose goal has several rows.
fn goal_extents<'s>(lines: &'s [PictureLine], board: &Picture) -> Vec<Extent<'s>> {
    let mut extents = Extent::all(lines, Some(board.size()), false);
    extents.retain(|extent| extent.picture().is_ok());
    if extents.is_empty() {
        extents = Extent::all(lines, None, false);
    }
    extents
}

fn level_of(pictures: &Pictures, texts: Texts) -> Parsed<Level> {
    let Pictures {
        board: picture,
        sheet,
        settings,
        ..
    } = *pictures;
    // A list of Rush Hour may have a few symbols too many, for which its own reader has the better error.
    if picture.symbols.len() > 2 * MAX_CELLS {
        picture.refuse_too_large()?;
    }
    if !sheet.knows_blanks() {
        picture.refuse_separating_dashes()?;
    }
    let has_assumed_goal = pictures.goal.is_none() && !matches!(sheet.goal, Goal::Denied(_));
    if has_assumed_goal {
        picture.refuse_shaded_goal()?;
    }

    let (board, kind) = in_its_notation(pictures, has_assumed_goal)?;
    let board = match settings.choice("rule", &["free", "lengthwise"])? {
        Some(rule) => board.with_lengthwise(rule == "lengthwise"),
        None if could_be_rush_hour(&board) && texts == Texts::One && !sheet.is_strict() => {
            let found = "an ambiguous board, which may be Rush Hour or have pieces that slide freely";
            let expected = "a line `rule: lengthwise` or `rule: free`";
            return Err(picture.location().error(Kind::Ambiguous, found, expected));
        }
        None => board,
    };
    Ok(Level::of_kind(
        Puzzle::of_board(settings.apply(board)?),
        kind,
        has_assumed_goal,
    ))
}

/// No text is legal in two notations: each leaves to the next what is not its own.
fn in_its_notation(pictures: &Pictures, has_assumed_goal: bool) -> Parsed<(Board, LevelKind)> {
    let read_as = |kind: LevelKind, board: Parsed<Board>| match board {
        Ok(board) => Ok((board, kind)),
        Err(error) => Err(error.with_hint(&format!("read as {kind}"))),
    };
    let is_typed_pair = pictures.goal.is_some() && !pictures.sheet.is_strict();
    if has_assumed_goal || is_typed_pair {
        if let Some(board) = tiles::read(pictures) {
            return read_as(LevelKind::Tiles, board);
        }
        if let Some(board) = rush_hour::read(pictures) {
            return read_as(LevelKind::RushHour, board);
        }
    }
    Ok((pictures::read(pictures)?, LevelKind::Blocks))
}
