//! The plain notation: a picture of the board, and one of the goal.

use super::candidate::Pictures;
use crate::blocks::{BuildError, ParseError};
use crate::sliding::alphabet::loose;
use crate::sliding::read::{Goal, Kind, Parsed, Picture, Role, Settings, Size};
use crate::sliding::{Board, Piece, Plan};
use crate::sort::sort_by_key;

pub(super) fn read(pictures: &Pictures) -> Parsed<Board> {
    let Pictures {
        board, sheet, settings, ..
    } = *pictures;
    if settings.has("car") {
        return Err(settings.fault("car", "a square board of Rush Hour"));
    }
    if pictures.goal.is_none() && !matches!(sheet.goal, Goal::Denied(_)) {
        board.plan()?;
        let found = format!("a board of {} with no goal below it", board.size());
        let expected = "a line `goal:` and a second picture; only numbered tiles, and a square of vehicles that drive \
                        as in Rush Hour, need none";
        return Err(board.below().error(Kind::BadGoal, found, expected));
    }
    if !sheet.knows_blanks() {
        board.refuse_doubtful_blanks()?;
    }
    let plan = board.plan()?;
    let Some(goal) = pictures.goal.clone() else {
        return checked(settings, plan, board, board);
    };
    let read = with_goal(settings, plan, board, &goal?)?;
    if pictures.is_flat() && !sheet.is_strict() && is_list(board, &read) {
        return Err(unknown_size(board));
    }
    Ok(read)
}

/// Whether one row or column is more likely a list of the cells of several. Its length must have factors, and it must
/// have `0` for a blank, or pieces that would have to pass each other.
fn is_list(picture: &Picture, board: &Board) -> bool {
    let mut goal = board.goal();
    sort_by_key(&mut goal, Piece::origin);
    let rank = |placed: &Piece| board.pieces().iter().position(|piece| piece.name() == placed.name());
    let keeps_order = goal.iter().map(rank).is_sorted();
    let has_zero = picture.symbols.iter().any(|symbol| symbol.text == "0");
    squarest(picture.symbols.len()).rows > 1 && (has_zero || !keeps_order)
}

/// The rectangle of this many cells that is nearest to a square.
fn squarest(cells: usize) -> Size {
    let rows = (1..=cells.isqrt())
        .rfind(|&rows| cells.is_multiple_of(rows))
        .unwrap_or(1);
    Size {
        rows,
        cols: cells / rows,
    }
}

pub(super) fn unknown_size(list: &Picture) -> ParseError {
    let cells = list.symbols.len();
    let found = format!("an ambiguous list of {cells} cells, which may be one row or several");
    let expected = format!(
        "a line such as `size: {}` with the rows and the columns",
        squarest(cells)
    );
    list.location().error(Kind::Ambiguous, found, expected)
}

/// The board of `plan`, whose picture is `board`, with the goal of another picture.
pub(super) fn with_goal(settings: &Settings, mut plan: Plan, board: &Picture, goal: &Picture) -> Parsed<Board> {
    plan.gates.extend(settings.gates()?);
    refuse_other_ground(&plan, goal).map_err(ParseError::in_goal)?;
    let by_shape = settings.symbols("any")?.unwrap_or_default();
    if !by_shape.iter().all(|name| goal.has_name(name)) {
        return Err(settings.fault("any", "letters of the goal's picture, with spaces between them"));
    }
    add_goals(&mut plan, goal, &by_shape).map_err(ParseError::in_goal)?;
    checked(settings, plan, board, goal)
}

/// Refuses a goal of another size than `plan`, or with walls and gates that it lacks.
fn refuse_other_ground(plan: &Plan, goal: &Picture) -> Parsed<()> {
    let size = Size {
        rows: plan.rows,
        cols: plan.cols,
    };
    if goal.size() != size {
        let expected = format!("{size}, as on the board; a note takes `//` before it");
        return Err(goal
            .location()
            .error(Kind::BadGoal, format!("{} cells", goal.size()), expected));
    }
    for (cell, symbol) in goal.cells() {
        let noun = match symbol.role {
            Role::Wall if !plan.walls.contains(&cell) => "wall",
            Role::Gate if !plan.gates.contains(&cell) => "gate",
            _ => continue,
        };
        return Err(symbol.location.error(
            Kind::BadGoal,
            format!("a {noun}"),
            format!("{noun}s only where the board has them"),
        ));
    }
    Ok(())
}

/// Gives `plan` the goals that the picture shows. Its letters `by_shape` name no piece.
fn add_goals(plan: &mut Plan, goal: &Picture, by_shape: &[String]) -> Parsed<()> {
    for placed in goal.group_by_symbol(true, &Ok)? {
        if placed.cells().iter().any(|cell| plan.walls.contains(cell)) {
            return Err(goal.fault(&placed, Kind::BadGoal, "on a wall", "cells that are free of walls"));
        }
        if by_shape.iter().any(|name| name == placed.name()) {
            plan.shape_goals.push(Piece::new("", placed.cells().iter().copied()));
        } else {
            plan.goals
                .push((namesake(&plan.pieces, &placed, goal)?, placed.origin()));
        }
    }
    Ok(())
}

/// The index of the piece that `placed` shows.
fn namesake(pieces: &[Piece], placed: &Piece, goal: &Picture) -> Parsed<usize> {
    let name = placed.name();
    let has_exact_name = pieces.iter().any(|piece| piece.name() == name);
    // Beside names that are spelled exactly, a letter in the other case is more likely meant as a goal by shape.
    let has_case = name.contains(|c: char| c.is_lowercase() || c.is_uppercase());
    let spells_others_exactly = pieces.iter().any(|piece| goal.has_name(piece.name()));
    let has_one_spelling = placed.cells().iter().all(|&cell| goal.at(cell).text == name);
    let is_exact = has_exact_name || has_case && spells_others_exactly && has_one_spelling;

    let is_named = |piece: &Piece| {
        if is_exact {
            piece.name() == name
        } else {
            loose(piece.name()) == loose(name)
        }
    };
    let named: Vec<usize> = (0..pieces.len()).filter(|&index| is_named(&pieces[index])).collect();
    let fault = |fault: &str, expected: &str| Err(goal.fault(placed, Kind::BadGoal, fault, expected));
    match named[..] {
        [index] if pieces[index].outline() == placed.outline() => Ok(index),
        [_] => fault("in another shape", "its shape on the board"),
        _ => fault(
            "named",
            "the name of exactly one piece of the board, or a letter that `any:` lists",
        ),
    }
}

/// Checks `plan`, and locates a fault in the picture that it comes from.
pub(super) fn checked(settings: &Settings, mut plan: Plan, board: &Picture, goal: &Picture) -> Parsed<Board> {
    plan.gates.extend(settings.gates()?);
    if plan.shape_goals.is_empty() && settings.has("any") {
        return Err(settings.fault("any", "a picture of the goal that has these letters"));
    }
    let located = |error: BuildError, picture: &Picture| {
        let symbol = error.cell().and_then(|cell| picture.get(cell));
        let location = symbol.map_or(picture.location(), |symbol| symbol.location);
        location.error(
            Kind::BadGoal,
            format!("that {error}"),
            "a board whose parts fit together",
        )
    };
    plan.check().map_err(|error| match error {
        BuildError::Misplaced { .. } if settings.has("gates") => {
            settings.fault("gates", "cells of the board that are no walls")
        }
        BuildError::Misplaced { .. } | BuildError::Barred { .. } => located(error, board),
        _ => located(error, goal).in_goal(),
    })
}
