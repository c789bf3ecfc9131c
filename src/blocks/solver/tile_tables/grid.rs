//! The size and the goal of a tile puzzle, with cells as plain numbers.

use crate::blocks::Move;
use crate::blocks::parity::invariant;
use crate::grid::{Cell, Direction};
use crate::sliding::Board;

/// Smaller boards have so few positions that any method will do.
const LEAST_CELLS: usize = 8;

/// All that the tables depend on.
#[derive(Clone, PartialEq, Eq)]
pub struct TileGrid {
    pub rows: usize,
    pub cols: usize,
    /// The goal cell of each tile that has one. Tiles are numbered in this order, which keeps neighbours together.
    pub goal_cells: Vec<u8>,
}

impl TileGrid {
    /// The grid of `board`, if it is a rectangle of tiles with one blank.
    pub fn of(board: &Board) -> Option<Self> {
        let is_plain = board.gates().is_empty() && board.goal_shapes().is_empty() && board.rows().min(board.cols()) > 1;
        if !is_plain
            || board.cell_count() < LEAST_CELLS
            || board.pieces().len() + 1 != board.cell_count()
            || board.blank_count() != 1
        {
            return None;
        }
        let mut grid = Self {
            rows: board.rows(),
            cols: board.cols(),
            goal_cells: Vec::new(),
        };
        let goal_cells: Vec<u8> = (0..board.pieces().len())
            .filter_map(|piece| goal_cell_of(board, piece))
            .collect();
        let spare = grid.free_cell(&goal_cells);
        for goal_cell in goal_cells {
            let at = grid
                .goal_cells
                .partition_point(|&other| grid.rank(other, spare) < grid.rank(goal_cell, spare));
            grid.goal_cells.insert(at, goal_cell);
        }
        Some(grid)
    }

    /// The cell of each tile, first those with a goal cell, if this is the grid of `board`.
    pub fn tiles_on(&self, board: &Board) -> Option<Vec<u8>> {
        Self::of(board).filter(|grid| grid == self)?;
        let mut cells: Vec<u8> = vec![0; self.goal_cells.len()];
        for (index, piece) in board.pieces().iter().enumerate() {
            let cell = board.index_of(piece.origin()) as u8;
            match goal_cell_of(board, index) {
                Some(goal_cell) => cells[self.tile_with_goal_cell(goal_cell)] = cell,
                None => cells.push(cell),
            }
        }
        Some(cells)
    }

    /// The parity that no move changes, given the cell of each tile.
    pub fn parity(&self, cells: &[u8]) -> usize {
        invariant(&[cells, &[self.free_cell(cells)]].concat(), self.cols)
    }

    pub fn cells(&self) -> usize {
        self.rows * self.cols
    }

    pub fn cell(&self, number: u8) -> Cell {
        Cell::nth(number.into(), self.cols)
    }

    /// The last cell that is not `taken`.
    pub fn free_cell(&self, taken: &[u8]) -> u8 {
        (0..self.cells())
            .map(|cell| cell as u8)
            .rfind(|cell| !taken.contains(cell))
            .unwrap_or(0)
    }

    /// Where the blank must end, if every tile has a goal cell.
    pub fn blank_goal_cell(&self) -> Option<u8> {
        (self.goal_cells.len() + 1 == self.cells()).then(|| self.free_cell(&self.goal_cells))
    }

    /// The number of the tile with this goal cell.
    pub fn tile_with_goal_cell(&self, goal_cell: u8) -> usize {
        self.goal_cells
            .iter()
            .position(|&other| other == goal_cell)
            .unwrap_or(0)
    }

    pub fn neighbours(&self, number: u8) -> impl Iterator<Item = u8> {
        let beside = Direction::ALL
            .into_iter()
            .filter_map(move |direction| self.cell(number).step(direction));
        beside
            .filter(|cell| cell.row < self.rows && cell.col < self.cols)
            .map(|cell| (cell.row * self.cols + cell.col) as u8)
    }

    /// The moves that take the blank along `path`.
    pub fn moves_along(&self, path: &[u8]) -> Vec<Move> {
        path.windows(2)
            .filter_map(|pair| Move::new(self.cell(pair[1]), self.cell(pair[0])))
            .collect()
    }

    pub fn distance(&self, from: u8, to: u8) -> u32 {
        let [from, to] = [from, to].map(|number| self.cell(number));
        (from.row.abs_diff(to.row) + from.col.abs_diff(to.col)) as u32
    }

    /// The image of each cell in a diagonal through the goal cell of the blank, if the board is a square and has such a
    /// diagonal.
    pub fn reflection(&self) -> Option<Vec<u8>> {
        let blank = self.cell(self.blank_goal_cell().filter(|_| self.rows == self.cols)?);
        let last = self.rows - 1;
        let image = |Cell { row, col }: Cell| {
            if blank.row == blank.col {
                Cell::new(col, row)
            } else {
                Cell::new(last - col, last - row)
            }
        };
        let images = (0..self.cells()).map(|number| image(self.cell(number as u8)));
        (image(blank) == blank).then(|| images.map(|cell| (cell.row * self.cols + cell.col) as u8).collect())
    }

    /// The order of the goal cells: down and up in strips of two columns, from the corner nearest to `spare`.
    fn rank(&self, goal_cell: u8, spare: u8) -> usize {
        let [goal_cell, spare] = [goal_cell, spare].map(|number| self.cell(number));
        let turned = |at: usize, spare: usize, len: usize| if 2 * spare < len { at } else { len - 1 - at };
        let row = turned(goal_cell.row, spare.row, self.rows);
        let col = turned(goal_cell.col, spare.col, self.cols);
        let along = if (col / 2).is_multiple_of(2) {
            row
        } else {
            self.rows - 1 - row
        };
        (col / 2 * self.rows + along) * 2 + col % 2
    }
}

fn goal_cell_of(board: &Board, piece: usize) -> Option<u8> {
    Some(board.index_of(board.goal_of(piece)?) as u8)
}
