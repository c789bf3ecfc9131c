//! The shapes of Rush Hour, for its reader and for the writer, which must not print a board that looks like it.

use crate::sliding::{Board, Piece};

/// The side of the toy. A smaller board of straight pieces is no sign of it.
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
    let leaves = |car: &Piece| {
        let is_main = is_in_exit_row(car, side) || is_lying(car) && ["X", "A", "x", "a"].contains(&car.name());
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
