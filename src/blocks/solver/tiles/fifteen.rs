//! A special case for the 15-puzzle with its three largest tables, where a proof spends nearly all its time.
//!
//! A view of a position is one word: four bits for the cell of each tile, and the highest four for the blank's. So the
//! number of a group's cells can be read off, and a move is one `xor`.

use crate::SearchProblem;
use crate::blocks::Move;
use crate::blocks::solver::optimal::Encoding;
use crate::blocks::solver::tile_tables::{BlankStep, Fork, GroupCost, Routes, TileGrid, TileTables};
use crate::prefetch::prefetch;
use std::sync::Arc;

const CELLS: usize = 16;
const GROUP_BITS: usize = 20;
const GROUP_ENTRIES: usize = 1 << GROUP_BITS;
const BLANK_SHIFT: u32 = 60;
/// 1 in each digit.
const ONES: u64 = u64::MAX / 15;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct View(u64);

impl View {
    /// `cells` has the cell of each tile, and then the blank's.
    fn of(cells: impl DoubleEndedIterator<Item = u8>) -> Self {
        Self(cells.rfold(0, |word, cell| word << 4 | u64::from(cell)))
    }

    #[inline]
    fn blank(self) -> u8 {
        (self.0 >> BLANK_SHIFT) as u8
    }

    /// After the tile at `from` has slid into the blank.
    #[inline]
    fn slid(self, from: u8) -> Self {
        // Only the digit of that tile is 0 here, so it is the lowest to borrow.
        let others = self.0 ^ (ONES * u64::from(from));
        let borrows = (others.wrapping_sub(ONES) & !others) >> 3 & ONES;
        let tile = borrows & borrows.wrapping_neg();
        Self(self.0 ^ ((tile | 1 << BLANK_SHIFT) * u64::from(from ^ self.blank())))
    }

    #[inline]
    fn numbers(self) -> [usize; 3] {
        [0, 1, 2].map(|group| group * GROUP_ENTRIES + (self.0 >> (group * GROUP_BITS)) as usize % GROUP_ENTRIES)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::blocks::solver) struct Views {
    /// As it is, and reflected if the goal has a diagonal of symmetry.
    views: [View; 2],
    fork: Fork,
}

pub(in crate::blocks::solver) struct Fifteen {
    grid: TileGrid,
    costs: Arc<[GroupCost; 3 * GROUP_ENTRIES]>,
    routes: Routes,
    images: [u8; CELLS],
    start: Views,
    goal: View,
}

impl Fifteen {
    /// `None` unless these are such tables. `cells` has the cell of each tile.
    pub fn new(tables: &TileTables, cells: &[u8]) -> Option<Self> {
        let TileTables {
            grid, routes, costs, ..
        } = tables.clone();
        let costs = costs.try_into().ok().filter(|_| grid.cells() == CELLS)?;
        let images: [u8; CELLS] = grid
            .reflection()
            .unwrap_or_else(|| (0..CELLS as u8).collect())
            .try_into()
            .ok()?;
        let image = |cell: u8| images[usize::from(cell)];
        let blank = grid.free_cell(cells);
        let reflected = grid
            .goal_cells
            .iter()
            .map(|&goal_cell| cells[grid.tile_with_goal_cell(image(goal_cell))]);
        let views = [
            View::of(cells.iter().copied().chain([blank])),
            View::of(reflected.chain([blank]).map(image)),
        ];
        let goal = View::of(grid.goal_cells.iter().copied().chain(grid.blank_goal_cell()));
        Some(Self {
            start: Views {
                views,
                fork: routes.first(blank),
            },
            grid,
            costs,
            routes,
            images,
            goal,
        })
    }
}

impl SearchProblem for Fifteen {
    type State = Views;
    type Move = ();

    fn start(&self) -> Views {
        self.start
    }

    #[inline]
    fn is_goal(&self, position: &Views) -> bool {
        position.views[0] == self.goal
    }

    #[inline]
    fn successors(
        &self,
        &Views {
            views: [direct, reflected],
            fork,
        }: &Views,
        mut emit: impl FnMut((), Views),
    ) {
        for &BlankStep { cell, next: fork } in self.routes.steps(fork) {
            let views = [
                direct.slid(cell),
                reflected.slid(self.images[usize::from(cell) % CELLS]),
            ];
            // A batched search calls the heuristic only after a whole batch, so the entries can be prefetched.
            for view in views {
                view.numbers()
                    .into_iter()
                    .for_each(|number| prefetch(&*self.costs, number, 1));
            }
            emit((), Views { views, fork });
        }
    }

    #[inline]
    fn heuristic(&self, position: &Views) -> u32 {
        let heuristic = |view: View| GroupCost::sum(view.numbers().map(|number| self.costs[number]), view.blank());
        heuristic(position.views[0]).max(heuristic(position.views[1]))
    }
}

impl Encoding for Fifteen {
    fn moves_of(&self, path: &[Views]) -> Vec<Move> {
        self.grid.moves_along(
            &path
                .iter()
                .map(|position| position.views[0].blank())
                .collect::<Vec<u8>>(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::super::problem::Tiles;
    use super::*;
    use crate::blocks::solver::tiles::TableBuilder;

    fn successors<P: SearchProblem>(problem: &P, state: &P::State) -> Vec<P::State> {
        let mut found = Vec::new();
        problem.successors(state, |_, next| found.push(next));
        found
    }

    #[test]
    fn moves_and_heuristics_are_those_of_the_general_form() {
        let mut rng = fastrand::Rng::with_seed(1);
        // With a diagonal of symmetry, and without.
        for (rows, cols, blank) in [(4, 4, 6), (2, 8, 15)] {
            let grid = TileGrid {
                rows,
                cols,
                goal_cells: (0..16).filter(|&cell| cell != blank).collect(),
            };
            let tables = TableBuilder::new(&TileTables::first(grid.clone()), 5).built();
            for round in 0..200 {
                let mut cells = grid.goal_cells.clone();
                rng.shuffle(&mut cells[..round % 16]);
                let fast = Fifteen::new(&tables, &cells).unwrap();
                let plain = Tiles::<u64>::new(&tables, &cells);
                let mut pair = Some((fast.start(), plain.start()));
                for _ in 0..200 {
                    let Some((ours, theirs)) = pair else { break };
                    assert_eq!(fast.heuristic(&ours), plain.heuristic(&theirs));
                    assert_eq!(fast.is_goal(&ours), plain.is_goal(&theirs));
                    let next: Vec<_> = successors(&fast, &ours)
                        .into_iter()
                        .zip(successors(&plain, &theirs))
                        .collect();
                    pair = rng.choice(next);
                    assert!(pair.is_none_or(|(a, b)| fast.moves_of(&[ours, a]) == plain.moves_of(&[theirs, b])));
                }
            }
        }
    }
}
