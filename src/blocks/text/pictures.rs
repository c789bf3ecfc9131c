//! The plain notation: a picture of the board, and one of the goal.

use super::{Text, in_goal};
use crate::blocks::{BuildError, ParseError, ParseErrorKind};
use crate::sliding::alphabet::loose;
use crate::sliding::read::{Picture, Role};
use crate::sliding::{Board, Piece, Plan};
use crate::sort::sort_by_key;

pub(super) fn read(text: &Text) -> Result<Board, ParseError> {
    if text.settings().get("car").is_some() {
        return Err(text.settings().fault("car", "a square board of Rush Hour"));
    }
    if text.goal.is_none() && !text.source.denies_goal {
        text.board.plan()?;
        let expected = "a line `goal:` and a second picture; only numbered tiles, and a square of vehicles that drive as in Rush Hour, need none";
        return Err(
            ParseError::new(text.source.end, ParseErrorKind::BadGoal, "the end of the text", expected).in_frame()
        );
    }
    if !text.source.knows_blanks() {
        text.board.refuse_doubtful_blanks()?;
    }
    let plan = text.board.plan()?;
    match text.goal.clone() {
        Some(goal) => {
            let board = with_goal(text, plan, &text.board, &goal?)?;
            refuse_flat_list(text, &board).map(|()| board)
        }
        None => checked(text, plan, &text.board, &text.board),
    }
}

/// Refuses one row or column that is likelier a list of the cells of several: its length has factors, and it has
/// numbers with `0` for a blank, or pieces that would have to pass each other.
fn refuse_flat_list(text: &Text, board: &Board) -> Result<(), ParseError> {
    let cells = text.board.symbols.len();
    let is_flat =
        board.rows().min(board.cols()) == 1 && !text.source.is_strict && text.settings().get("size").is_none();
    let has_zero = text.board.symbols.iter().any(|symbol| symbol.text == "0");
    let rank = |goal: &Piece| board.pieces().iter().position(|piece| piece.name() == goal.name());
    let mut goal = board.goal();
    sort_by_key(&mut goal, Piece::origin);
    let is_list = (2..cells).any(|rows| cells.is_multiple_of(rows)) && (has_zero || !goal.iter().map(rank).is_sorted());
    if is_flat && is_list { Err(unknown_size(&text.board)) } else { Ok(()) }
}

pub(super) fn unknown_size(list: &Picture) -> ParseError {
    let found = format!("an ambiguous list of {} cells, which may be one row or several", list.symbols.len());
    let expected = "a line such as `size: 2x3` with the rows and the columns";
    ParseError::new(list.place(), ParseErrorKind::Ambiguous, found, expected)
}

/// The board of `plan`, whose picture is `board`, with the goal of another picture.
pub(super) fn with_goal(text: &Text, mut plan: Plan, board: &Picture, goal: &Picture) -> Result<Board, ParseError> {
    let bad =
        |place, found: &str, expected: &str| in_goal(ParseError::new(place, ParseErrorKind::BadGoal, found, expected));
    if goal.size() != board.size() {
        let expected = format!("{}x{}, as on the board", board.rows, board.cols);
        return Err(bad(goal.place(), &format!("{}x{} cells", goal.rows, goal.cols), &expected));
    }
    plan.gates.extend(text.settings().gates()?);
    for (cell, symbol) in goal.cells() {
        match symbol.role {
            Role::Wall if !plan.walls.contains(&cell) => {
                return Err(bad(symbol.place, "a wall", "walls only where the board has them"));
            }
            Role::Gate if !plan.gates.contains(&cell) => {
                return Err(bad(symbol.place, "a gate", "gates only where the board has them"));
            }
            _ => {}
        }
    }

    let by_shape = text.settings().symbols("any")?.unwrap_or_default();
    if !by_shape.iter().all(|name| goal.has_name(name)) {
        return Err(text.settings().fault("any", "letters of the goal's picture, with spaces between them"));
    }
    for placed in goal.group_by_symbol(true, Ok).map_err(in_goal)? {
        if placed.cells().iter().any(|cell| plan.walls.contains(cell)) {
            return Err(in_goal(goal.fault(
                &placed,
                ParseErrorKind::BadGoal,
                "on a wall",
                "a place that is free of walls",
            )));
        }
        if by_shape.iter().any(|name| name == placed.name()) {
            plan.shape_goals.push(Piece::new("", placed.cells().iter().copied()));
        } else {
            plan.goals.push((namesake(&plan, &placed, goal).map_err(in_goal)?, placed.origin()));
        }
    }
    checked(text, plan, board, goal)
}

/// The index of the piece that `placed` shows.
fn namesake(plan: &Plan, placed: &Piece, goal: &Picture) -> Result<usize, ParseError> {
    let named = |key: fn(&str) -> String| -> Vec<usize> {
        (0..plan.pieces.len()).filter(|&index| key(plan.pieces[index].name()) == key(placed.name())).collect()
    };
    let exact = named(str::to_owned);
    let fault = |fault: &str, expected: &str| goal.fault(placed, ParseErrorKind::BadGoal, fault, expected);
    // Among exact names, a letter in the other case is more likely meant as a goal by shape.
    let is_all_loose = || goal.names().all(|symbol| plan.pieces.iter().all(|piece| piece.name() != symbol.text));
    let is_case_kept = || !placed.name().chars().any(|c| c.is_lowercase() || c.is_uppercase());
    let is_loose = exact.is_empty()
        && (is_case_kept() || is_all_loose() || placed.cells().iter().any(|&cell| goal[cell].text != placed.name()));
    let [index] = if is_loose { named(loose) } else { exact }[..] else {
        return Err(fault("named", "the name of exactly one piece of the board, or a letter that `any:` lists"));
    };
    if plan.pieces[index].outline() == placed.outline() {
        Ok(index)
    } else {
        Err(fault("in another shape", "its shape on the board"))
    }
}

/// Checks `plan`, and finds a fault in the picture that it comes from.
pub(super) fn checked(text: &Text, mut plan: Plan, board: &Picture, goal: &Picture) -> Result<Board, ParseError> {
    plan.gates.extend(text.settings().gates()?);
    if plan.shape_goals.is_empty() && text.settings().get("any").is_some() {
        return Err(text.settings().fault("any", "a picture of the goal that has these letters"));
    }
    plan.check().map_err(|error| match error {
        BuildError::Misplaced { .. } => text.settings().fault("gates", "cells of the board that are no walls"),
        BuildError::Barred { .. } => board.locate(&error, ParseErrorKind::BadGoal),
        _ => in_goal(goal.locate(&error, ParseErrorKind::BadGoal)),
    })
}
