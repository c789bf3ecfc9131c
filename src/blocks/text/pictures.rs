//! The plain notation: a picture of the board, and one of the goal.

use super::{Text, in_goal};
use crate::blocks::{BuildError, ParseError};
use crate::sliding::alphabet::loose;
use crate::sliding::read::{Kind, Parsed, Picture, Role};
use crate::sliding::{Board, Piece, Plan};
use crate::sort::sort_by_key;

pub(super) fn read(
    text @ Text {
        board,
        settings,
        source,
        ..
    }: &Text,
) -> Parsed<Board> {
    if settings.has("car") {
        return Err(settings.fault("car", "a square board of Rush Hour"));
    } else if text.goal.is_none() && !source.denies_goal {
        let expected = "a line `goal:` and a second picture; only numbered tiles, and a square of vehicles that drive as in Rush Hour, need none";
        return board.plan().and(Err(source
            .end
            .error(Kind::BadGoal, "the end of the text", expected)
            .in_frame()));
    } else if !source.knows_blanks() {
        board.refuse_doubtful_blanks()?;
    }
    let plan = board.plan()?;
    let Some(goal) = text.goal.clone() else {
        return checked(text, plan, board, board);
    };
    let read = with_goal(text, plan, board, &goal?)?;
    let may_be_list = text.is_flat() && !source.dialect.is_strict;
    if may_be_list && is_list(board, &read) {
        Err(unknown_size(board))
    } else {
        Ok(read)
    }
}

/// Whether one row or column is likelier a list of the cells of several: its length has factors, and it has numbers with
/// `0` for a blank, or pieces that would have to pass each other.
fn is_list(Picture { symbols, .. }: &Picture, board: &Board) -> bool {
    let rank = |goal: &Piece| board.pieces().iter().position(|piece| piece.name() == goal.name());
    let mut goal = board.goal();
    sort_by_key(&mut goal, Piece::origin);
    (2..symbols.len()).any(|rows| symbols.len().is_multiple_of(rows))
        && (symbols.iter().any(|symbol| symbol.text == "0") || !goal.iter().map(rank).is_sorted())
}

pub(super) fn unknown_size(list: &Picture) -> ParseError {
    let found = format!(
        "an ambiguous list of {} cells, which may be one row or several",
        list.symbols.len()
    );
    list.place().error(
        Kind::Ambiguous,
        found,
        "a line such as `size: 2x3` with the rows and the columns",
    )
}

/// The board of `plan`, whose picture is `board`, with the goal of another picture.
pub(super) fn with_goal(text: &Text, mut plan: Plan, board: &Picture, goal: &Picture) -> Parsed<Board> {
    if goal.size() != board.size() {
        let expected = format!("{}x{}, as on the board", board.rows, board.cols);
        return Err(in_goal(goal.place().error(
            Kind::BadGoal,
            format!("{}x{} cells", goal.rows, goal.cols),
            expected,
        )));
    }
    plan.gates.extend(text.settings.gates()?);
    for (role, known, noun) in [(Role::Wall, &plan.walls, "wall"), (Role::Gate, &plan.gates, "gate")] {
        if let Some((_, symbol)) = goal
            .cells()
            .find(|(cell, symbol)| symbol.role == role && !known.contains(cell))
        {
            let expected = format!("{noun}s only where the board has them");
            return Err(in_goal(symbol.place.error(
                Kind::BadGoal,
                format!("a {noun}"),
                expected,
            )));
        }
    }
    let by_shape = text.settings.symbols("any")?.unwrap_or_default();
    if !by_shape.iter().all(|name| goal.has_name(name)) {
        return Err(text
            .settings
            .fault("any", "letters of the goal's picture, with spaces between them"));
    }
    for placed in goal.group_by_symbol(true, &Ok).map_err(in_goal)? {
        if placed.cells().iter().any(|cell| plan.walls.contains(cell)) {
            return Err(in_goal(goal.fault(
                &placed,
                Kind::BadGoal,
                "on a wall",
                "a place that is free of walls",
            )));
        } else if by_shape.iter().any(|name| name == placed.name()) {
            plan.shape_goals.push(Piece::new("", placed.cells().iter().copied()));
        } else {
            plan.goals
                .push((namesake(&plan.pieces, &placed, goal).map_err(in_goal)?, placed.origin()));
        }
    }
    checked(text, plan, board, goal)
}

/// The index of the piece that `placed` shows.
fn namesake(pieces: &[Piece], placed: &Piece, goal: &Picture) -> Parsed<usize> {
    let name = placed.name();
    // Among exact names, a letter in the other case is more likely meant as a goal by shape.
    let is_loose = pieces.iter().all(|piece| piece.name() != name)
        && (!name.contains(|c: char| c.is_lowercase() || c.is_uppercase())
            || pieces.iter().all(|piece| !goal.has_name(piece.name()))
            || placed.cells().iter().any(|&cell| goal.at(cell).text != name));
    let is_named = |piece: &Piece| {
        if is_loose {
            loose(piece.name()) == loose(name)
        } else {
            piece.name() == name
        }
    };
    let fault = |fault: &str, expected: &str| Err(goal.fault(placed, Kind::BadGoal, fault, expected));
    match (0..pieces.len())
        .filter(|&index| is_named(&pieces[index]))
        .collect::<Vec<usize>>()[..]
    {
        [index] if pieces[index].outline() == placed.outline() => Ok(index),
        [_] => fault("in another shape", "its shape on the board"),
        _ => fault(
            "named",
            "the name of exactly one piece of the board, or a letter that `any:` lists",
        ),
    }
}

/// Checks `plan`, and finds a fault in the picture that it comes from.
pub(super) fn checked(text: &Text, mut plan: Plan, board: &Picture, goal: &Picture) -> Parsed<Board> {
    plan.gates.extend(text.settings.gates()?);
    if plan.shape_goals.is_empty() && text.settings.has("any") {
        return Err(text
            .settings
            .fault("any", "a picture of the goal that has these letters"));
    }
    let located = |error: BuildError, picture: &Picture| {
        let place = error
            .cell()
            .and_then(|cell| picture.get(cell))
            .map_or(picture.place(), |symbol| symbol.place);
        place.error(
            Kind::BadGoal,
            format!("that {error}"),
            "a board whose parts fit together",
        )
    };
    plan.check().map_err(|error| match error {
        BuildError::Misplaced { .. } => text.settings.fault("gates", "cells of the board that are no walls"),
        BuildError::Barred { .. } => located(error, board),
        _ => in_goal(located(error, goal)),
    })
}
