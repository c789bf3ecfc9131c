//! The parity test, by which half of all tile puzzles have no solution.
//!
//! With one blank and pieces of one cell, a move swaps the blank with a piece, and takes it to a cell of the other
//! colour of a chessboard. So the parity of the permutation and the colour of the blank change together.

use crate::grid::Cell;
use crate::sliding::{Board, Piece};

/// Whether `board` has pieces of one cell and one blank, and no position that meets its goal has its parity.
pub(super) fn has_wrong_parity(board: &Board) -> bool {
    let pieces = board.pieces();
    if board.blank_count() != 1 || pieces.iter().any(|piece| piece.cells().len() > 1) {
        return false;
    }
    let unnamed = (0..pieces.len())
        .filter(|&index| board.goal_of(index).is_none())
        .count();
    // Swapping two interchangeable pieces gives the other parity.
    if unnamed > 1 {
        return false;
    }
    let start: Vec<Cell> = pieces.iter().map(Piece::origin).collect();
    let named: Vec<Cell> = board.goal().iter().map(Piece::origin).collect();
    let spare_places = match board.goal_shapes() {
        [wanted] => vec![wanted.origin()],
        _ => free_cells(board, &named),
    };
    spare_places.into_iter().all(|spare| {
        let end: Vec<Cell> = (0..pieces.len())
            .map(|index| board.goal_of(index).unwrap_or(spare))
            .collect();
        parity(board, &start) != parity(board, &end)
    })
}

fn free_cells(board: &Board, taken: &[Cell]) -> Vec<Cell> {
    let cells = (0..board.cell_count()).map(|at| Cell::nth(at, board.cols()));
    cells
        .filter(|cell| !taken.contains(cell) && !board.walls().contains(cell))
        .collect()
}

fn parity(board: &Board, pieces: &[Cell]) -> usize {
    let mut cells: Vec<u8> = pieces.iter().map(|&cell| board.index_of(cell) as u8).collect();
    cells.push(board.index_of(free_cells(board, pieces)[0]) as u8);
    invariant(&cells, board.cols())
}

/// The parity that no move changes, given the index of each piece's cell and then that of the blank's.
pub(super) fn invariant(cells: &[u8], cols: usize) -> usize {
    let blank = Cell::nth(cells[cells.len() - 1].into(), cols);
    let mut sum = blank.row + blank.col;
    for (at, cell) in cells.iter().enumerate() {
        sum += cells[..at].iter().filter(|&earlier| earlier > cell).count();
    }
    sum % 2
}
