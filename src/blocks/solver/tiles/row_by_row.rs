//! Solves a tile puzzle of any size as people do: row by row, and the last two rows column by column. The solution is
//! long, but found at once. Its small searches do not count as expansions.

use crate::blocks::solver::engine::{Engine, Known};
use crate::blocks::solver::tile_tables::TileGrid;
use crate::error::Fallible;
use crate::search::Limits;
use crate::{SearchError, Stats};

/// How much more a step of a tile counts than one of the blank. A tile needs up to five moves for a step.
const TILE_WEIGHT: u32 = 6;
/// A search ends once its heuristic has fallen by this much. More would delay a timeout on a long board.
const LEG: u32 = 8 * TILE_WEIGHT;

pub(in crate::blocks::solver) struct RowByRow {
    grid: TileGrid,
    /// The cell of each tile, and the one that it must reach.
    cells: Vec<u8>,
    goal_cells: Vec<u8>,
    /// The groups of cells that are yet to be filled, the last first.
    targets: Vec<Vec<u8>>,
    is_locked: Vec<bool>,
    /// The path of the blank so far, and its path from its own goal cell to the last corner.
    path: Vec<u8>,
    ending: Vec<u8>,
}

impl RowByRow {
    /// `cells` has the cell of each tile, and the puzzle has a solution.
    pub fn new(grid: TileGrid, cells: Vec<u8>) -> Self {
        let mut goal_cells = grid.goal_cells.clone();
        let last = cells.len() - 1;
        while goal_cells.len() < cells.len() {
            goal_cells.push(grid.free_cell(&goal_cells));
        }
        // Tiles with no goal cell of their own can swap theirs, which changes the parity.
        if grid.parity(&goal_cells) != grid.parity(&cells) {
            if grid.goal_cells.len() < last {
                goal_cells.swap(last - 1, last);
            } else {
                goal_cells[last] = grid.free_cell(&goal_cells);
            }
        }
        // The method leaves the blank in the last corner. So the goal is moved there, and moved back at the end.
        let mut ending: Vec<u8> = vec![grid.free_cell(&goal_cells)];
        while let Some(&blank) = ending.last()
            && let Some(next) = grid.neighbours(blank).filter(|&next| next > blank).min()
        {
            slide(&mut goal_cells, next, blank);
            ending.push(next);
        }
        let path = vec![grid.free_cell(&cells)];
        let is_locked = vec![false; grid.cells()];
        Self {
            targets: targets(&grid),
            grid,
            cells,
            goal_cells,
            is_locked,
            path,
            ending,
        }
    }

    /// Brings the tiles of `target` nearer, and returns whether they have arrived. A state is their cells and the
    /// blank's.
    fn gather(&mut self, target: &[u8]) -> Option<bool> {
        let mut start = [self.path[self.path.len() - 1]; 4];
        for (cell, wanted) in start.iter_mut().zip(target) {
            *cell = self.cells[self.goal_cells.iter().position(|goal_cell| goal_cell == wanted)?];
        }
        let moves = |state: &[u8; 4]| {
            let (state, open) = (
                *state,
                self.grid
                    .neighbours(state[3])
                    .filter(|&next| !self.is_locked[usize::from(next)]),
            );
            let swapped = move |cell: u8, next: u8| {
                if cell == next || cell == state[3] {
                    cell ^ next ^ state[3]
                } else {
                    cell
                }
            };
            open.map(move |next| (state.map(|cell| swapped(cell, next)), 1))
        };
        // It is inadmissible on purpose: a short path is good enough, and much quicker to find than the shortest.
        let heuristic = |state: &[u8; 4]| {
            let mut sum: u32 = 0;
            let mut nearest: u32 = u32::MAX;
            for (&cell, &goal_cell) in state.iter().zip(target).filter(|(cell, goal_cell)| cell != goal_cell) {
                sum += TILE_WEIGHT * self.grid.distance(cell, goal_cell);
                nearest = nearest.min(self.grid.distance(cell, state[3]));
            }
            if sum == 0 { 0 } else { sum + nearest }
        };
        let enough = heuristic(&start).saturating_sub(LEG);
        let (path, _) = pathfinding::prelude::astar(&start, moves, heuristic, |state| heuristic(state) <= enough)?;
        for pair in path.windows(2) {
            slide(&mut self.cells, pair[1][3], pair[0][3]);
            self.path.push(pair[1][3]);
        }
        Some(path.last()?.starts_with(target))
    }
}

impl Engine for RowByRow {
    fn advance(&mut self, limits: Limits<'static>, _: &mut Stats) -> Fallible {
        while let Some(target) = self.targets.last().cloned() {
            let Some(is_home) = self.gather(&target) else { break };
            if is_home {
                for &cell in &target {
                    self.is_locked[usize::from(cell)] = true;
                }
                self.targets.pop();
            }
            if let Some(reason) = limits.interruption() {
                return Err(SearchError::Stopped(reason));
            }
        }
        Ok(())
    }

    fn report(&mut self, known: &mut Known) {
        if self.targets.is_empty() && self.ending.pop().is_some() {
            self.path.extend(self.ending.drain(..).rev());
            known.offer(self.grid.moves_along(&self.path));
        }
    }
}

fn slide(cells: &mut [u8], from: u8, to: u8) {
    cells
        .iter_mut()
        .filter(|cell| **cell == from)
        .for_each(|cell| *cell = to);
}

/// The cells that are filled together. The last of a line cannot be filled alone without disturbing its neighbour.
fn targets(&TileGrid { rows, cols, .. }: &TileGrid) -> Vec<Vec<u8>> {
    let at = |row: usize, col: usize| (row * cols + col) as u8;
    let mut targets: Vec<Vec<u8>> = vec![vec![
        at(rows - 2, cols - 2),
        at(rows - 1, cols - 2),
        at(rows - 2, cols - 1),
    ]];
    for col in (0..cols - 2).rev() {
        targets.push(vec![at(rows - 2, col), at(rows - 1, col)]);
    }
    for row in (0..rows - 2).rev() {
        targets.push(vec![at(row, cols - 2), at(row, cols - 1)]);
        for col in (0..cols - 2).rev() {
            targets.push(vec![at(row, col)]);
        }
    }
    targets
}
