//! Solves a tile puzzle of any size as people do: row by row, and the last two rows column by column. The way is long,
//! but found at once. Its small searches count as no expansions.

use crate::blocks::solver::engine::{Engine, Known};
use crate::blocks::solver::tile_tables::Frame;
use crate::error::Fallible;
use crate::search::Limits;
use crate::{SearchError, Stats};

/// How much more a step of a tile counts than one of the blank. A tile needs up to five moves for a step.
const TILE_WEIGHT: u32 = 6;
/// A search ends once its estimate has fallen by this much. More would keep the clock waiting on a long board.
const LEG: u32 = 8 * TILE_WEIGHT;

pub(in crate::blocks::solver) struct RowByRow {
    frame: Frame,
    /// The cell of each tile, and the one that it must reach.
    cells: Vec<u8>,
    homes: Vec<u8>,
    /// The groups of cells that are yet to be filled, the last first.
    targets: Vec<Vec<u8>>,
    is_locked: Vec<bool>,
    /// The cells of the blank so far, and those from its own home to the last corner.
    way: Vec<u8>,
    ending: Vec<u8>,
}

impl RowByRow {
    /// `cells` has the cell of each tile, and the puzzle has a solution.
    pub fn new(frame: Frame, cells: Vec<u8>) -> Self {
        let mut homes = frame.homes.clone();
        let last = cells.len() - 1;
        while homes.len() < cells.len() {
            homes.push(frame.free_cell(&homes));
        }
        // Tiles with no home of their own can take others, which changes the parity.
        if frame.parity(&homes) != frame.parity(&cells) {
            if frame.homes.len() < last {
                homes.swap(last - 1, last);
            } else {
                homes[last] = frame.free_cell(&homes);
            }
        }
        // The method leaves the blank in the last corner. So the goal is moved there, and moved back at the end.
        let mut ending: Vec<u8> = vec![frame.free_cell(&homes)];
        while let Some(&blank) = ending.last()
            && let Some(next) = frame.neighbours(blank).filter(|&next| next > blank).min()
        {
            slide(&mut homes, next, blank);
            ending.push(next);
        }
        let way = vec![frame.free_cell(&cells)];
        let is_locked = vec![false; frame.cells()];
        Self {
            targets: targets(&frame),
            frame,
            cells,
            homes,
            is_locked,
            way,
            ending,
        }
    }

    /// Brings the tiles of `target` nearer, and returns whether they are home. A state is their cells and the blank's.
    fn gather(&mut self, target: &[u8]) -> Option<bool> {
        let mut start = [self.way[self.way.len() - 1]; 4];
        for (cell, wanted) in start.iter_mut().zip(target) {
            *cell = self.cells[self.homes.iter().position(|home| home == wanted)?];
        }
        let moves = |state: &[u8; 4]| {
            let (state, open) = (
                *state,
                self.frame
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
        // It overestimates on purpose: a short way is good enough, and much sooner found than the shortest.
        let estimate = |state: &[u8; 4]| {
            let mut sum: u32 = 0;
            let mut nearest: u32 = u32::MAX;
            for (&cell, &home) in state.iter().zip(target).filter(|(cell, home)| cell != home) {
                sum += TILE_WEIGHT * self.frame.distance(cell, home);
                nearest = nearest.min(self.frame.distance(cell, state[3]));
            }
            if sum == 0 { 0 } else { sum + nearest }
        };
        let enough = estimate(&start).saturating_sub(LEG);
        let (path, _) = pathfinding::prelude::astar(&start, moves, estimate, |state| estimate(state) <= enough)?;
        for pair in path.windows(2) {
            slide(&mut self.cells, pair[1][3], pair[0][3]);
            self.way.push(pair[1][3]);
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

    fn tell(&mut self, known: &mut Known) {
        if self.targets.is_empty() && self.ending.pop().is_some() {
            self.way.extend(self.ending.drain(..).rev());
            known.offer(self.frame.moves_along(&self.way));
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
fn targets(&Frame { rows, cols, .. }: &Frame) -> Vec<Vec<u8>> {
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
