//! The shapes of Rush Hour, for its reader and for the writer, which must not print a board that looks like it.

use crate::sliding::{Board, Piece};

/// The side of the toy. A smaller board of straight pieces does not suggest Rush Hour.
const USUAL_SIDE: usize = 6;

pub(super) fn is_vehicle(piece: &Piece) -> bool {
    matches!(piece.size(), (1, 2..) | (2.., 1))
}

pub(super) fn is_lying(piece: &Piece) -> bool {
    piece.size().0 == 1
}

/// The exit is in the middle row, or the upper of two.
pub(super) fn is_in_exit_row(piece: &Piece, side: usize) -> bool {
    is_lying(piece) && piece.origin().row == (side - 1) / 2
}

/// Whether `board` lacks only the rule to be Rush Hour: it is a square of vehicles, and a car must reach the right edge.
pub(super) fn could_be_rush_hour(board: &Board) -> bool {
    let side = board.rows();
    // Michael Fogleman's database writes `x` for a wall.
    let are_vehicles = board
        .pieces()
        .iter()
        .all(|piece| is_vehicle(piece) || piece.name() == "x");
    let goal = board.goal();
    let is_car = |name: &&str| {
        board
            .pieces()
            .iter()
            .any(|piece| piece.name() == *name && is_vehicle(piece))
    };
    let is_facing_exit = |name: &&str| {
        board
            .pieces()
            .iter()
            .any(|piece| piece.name() == *name && is_in_exit_row(piece, side))
    };
    // An `A` that stands elsewhere is only the first letter, and leaves any car in the exit's row to be the main one.
    let usual = ["X", "x"]
        .into_iter()
        .find(is_car)
        .or(["A", "a"].into_iter().find(is_facing_exit));
    let leaves = |car: &Piece| {
        let is_main = usual.map_or(
            is_in_exit_row(car, side) || car.name() == "A" && is_lying(car),
            |name| name == car.name() && is_lying(car),
        );
        let stays_in_row = board
            .pieces()
            .iter()
            .any(|start| start.name() == car.name() && start.origin().row == car.origin().row);
        is_main && stays_in_row && car.origin().col + car.cells().len() == side
    };
    let shows_car_or_all = goal.len() == 1 || goal.len() == board.pieces().len();
    let is_large_square = side >= USUAL_SIDE && board.cols() == side;
    !board.is_lengthwise() && is_large_square && are_vehicles && shows_car_or_all && goal.iter().any(leaves)
}
