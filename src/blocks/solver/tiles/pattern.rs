//! The abstraction behind one table of a tile puzzle.

use crate::blocks::solver::tile_tables::{GroupCost, REGION_CELLS, TileGrid, radix_for, regions_for};
use crate::{PatternDatabase, SearchProblem};
use std::cmp::Ordering;

/// Increments the number with these digits, the first one lowest.
fn count_on(digits: &mut [u8], radix: usize) {
    for digit in digits {
        *digit = if usize::from(*digit) + 1 == radix {
            0
        } else {
            *digit + 1
        };
        if *digit != 0 {
            break;
        }
    }
}

/// One group alone on the board. The other tiles move for free, so the blank is anywhere in its region.
pub(super) struct Pattern {
    grid: TileGrid,
    goal_cells: Vec<u8>,
    neighbours: Vec<Vec<u8>>,
    radix: usize,
    /// How many numbers the cells of the group have.
    len: usize,
    /// Where regions are known: all cells, and those that have a neighbour on their left.
    all: u32,
    inner: u32,
    /// On a tiny board, the region of each cell for each set of cells that the group can take.
    known_regions: Vec<[u16; 16]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GroupState {
    cells: [u8; 8],
    number: u32,
    region: u32,
}

impl Pattern {
    pub fn new(grid: &TileGrid, goal_cells: &[u8]) -> Self {
        let radix = radix_for(grid.cells());
        let known = if grid.cells() <= REGION_CELLS { grid.cells() } else { 0 };
        let mut pattern = Self {
            known_regions: Vec::new(),
            grid: grid.clone(),
            goal_cells: goal_cells.to_vec(),
            neighbours: (0..grid.cells())
                .map(|cell| grid.neighbours(cell as u8).collect())
                .collect(),
            radix,
            len: radix.pow(goal_cells.len() as u32),
            all: (1 << known) - 1,
            inner: (0..known)
                .filter(|cell| !cell.is_multiple_of(grid.cols))
                .map(|cell| 1 << cell)
                .sum(),
        };
        if grid.cells() <= 16 && goal_cells.len() > 3 {
            let mut known = vec![[0; 16]; 1 << grid.cells()];
            for (taken, regions) in (0_u32..)
                .zip(&mut known)
                .filter(|(taken, _)| taken.count_ones() as usize == goal_cells.len())
            {
                *regions = std::array::from_fn(|cell| pattern.region(cell as u8, taken) as u16);
            }
            pattern.known_regions = known;
        }
        pattern
    }

    fn taken(&self, cells: &[u8]) -> u32 {
        cells[..self.goal_cells.len()]
            .iter()
            .fold(0, |taken, &cell| taken | 1 << (cell % 32))
            & self.all
    }

    #[inline]
    fn beside(&self, cells: u32) -> u32 {
        let cols = self.grid.cols % 32;
        (cells << 1 & self.inner | (cells & self.inner) >> 1 | cells << cols | cells >> cols) & self.all
    }

    /// The region of the cell `seed`. Where regions are not known, it is 0.
    #[inline]
    fn region(&self, seed: u8, taken: u32) -> u32 {
        if let Some(regions) = self.known_regions.get(taken as usize) {
            return regions[usize::from(seed) % 16].into();
        }
        let grown = |region: u32| region | self.beside(region) & !taken;
        let mut region = 1 << (seed % 32) & self.all;
        loop {
            // Several steps between two tests, because the test is hard to predict.
            let before = grown(grown(grown(region)));
            region = grown(before);
            if region == before {
                return region;
            }
        }
    }

    /// Each region that the group at `cells` leaves.
    fn regions(&self, cells: &[u8]) -> impl Iterator<Item = u32> + use<'_> {
        let taken = self.taken(cells);
        let mut left = Some(self.all & !taken);
        std::iter::from_fn(move || {
            let free = left?;
            let region = self.region(free.trailing_zeros() as u8, taken);
            left = Some(free & !region).filter(|&free| free != 0);
            Some(region)
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.known_regions.as_slice())
    }

    /// Fills in the `entries` for the numbers from `first` on.
    pub fn fill(&self, costs: &PatternDatabase, first: usize, entries: &mut [GroupCost]) {
        let mut cells = [0; 8];
        for (tile, cell) in (0..).zip(&mut cells[..self.goal_cells.len()]) {
            *cell = (first / self.radix.pow(tile) % self.radix) as u8;
        }
        for (number, entry) in (first..).zip(entries) {
            *entry = self.entry(costs, cells, number);
            count_on(&mut cells, self.radix);
        }
    }

    fn entry(&self, costs: &PatternDatabase, cells: [u8; 8], number: usize) -> GroupCost {
        if self.all != 0 && self.taken(&cells).count_ones() as usize != self.goal_cells.len() {
            return GroupCost::new(0, 0);
        }
        let mut least = u32::MAX;
        let mut cheapest: u32 = 0;
        for region in self.regions(&cells) {
            let cost = costs
                .get(self.dense_index(&GroupState {
                    cells,
                    number: number as u32,
                    region,
                }))
                .unwrap_or(u32::MAX);
            cheapest = match cost.cmp(&least) {
                Ordering::Less => region,
                Ordering::Equal => cheapest | region,
                Ordering::Greater => cheapest,
            };
            least = least.min(cost);
        }
        GroupCost::new(least, self.all & !cheapest)
    }
}

impl SearchProblem for Pattern {
    type State = GroupState;
    type Move = ();

    fn start(&self) -> GroupState {
        let mut cells = [0; 8];
        cells[..self.goal_cells.len()].copy_from_slice(&self.goal_cells);
        let number = self.goal_cells.iter().rfold(0, |number, &goal_cell| {
            number * self.radix as u32 + u32::from(goal_cell)
        });
        GroupState {
            cells,
            number,
            region: self.region(self.grid.free_cell(&self.grid.goal_cells), self.taken(&cells)),
        }
    }

    fn goals(&self, emit: impl FnMut(GroupState)) {
        let goal_cell = self.start();
        self.regions(&goal_cell.cells)
            .map(|region| GroupState {
                cells: goal_cell.cells,
                number: goal_cell.number,
                region,
            })
            .filter(|state| self.is_goal(state))
            .for_each(emit);
    }

    fn is_goal(&self, state: &GroupState) -> bool {
        state.number == self.start().number && (self.grid.blank_goal_cell().is_none() || *state == self.start())
    }

    #[inline]
    fn successors(&self, state: &GroupState, mut emit: impl FnMut((), GroupState)) {
        let taken = self.taken(&state.cells);
        let mut weight: u32 = 1;
        for (tile, &from) in state.cells[..self.goal_cells.len()].iter().enumerate() {
            let slid = |to: u8, region: u32| {
                // The cells are changed as one word, which is quicker to copy just after it was written.
                let cells = (u64::from_le_bytes(state.cells) ^ u64::from(from ^ to) << (8 * tile)).to_le_bytes();
                GroupState {
                    cells,
                    number: state.number + weight * u32::from(to) - weight * u32::from(from),
                    region,
                }
            };
            if self.all == 0 {
                let open = self.neighbours[usize::from(from)]
                    .iter()
                    .filter(|to| !state.cells[..self.goal_cells.len()].contains(to));
                open.for_each(|&to| emit((), slid(to, 0)));
            }
            let mut open = self.beside(1 << (from % 32)) & state.region;
            while open != 0 {
                let to = open.trailing_zeros() as u8;
                emit((), slid(to, self.region(from, taken ^ 1 << (from % 32) ^ 1 << to)));
                open &= open - 1;
            }
            weight *= self.radix as u32;
        }
    }

    fn dense_len(&self) -> Option<usize> {
        Some(self.len * regions_for(self.grid.cells()))
    }

    /// A region is identified by its first cell, which is mostly one of the first few. So most of the table is never
    /// touched.
    #[inline]
    fn dense_index(&self, state: &GroupState) -> usize {
        (state.region.trailing_zeros() % 32) as usize * self.len + state.number as usize
    }

    fn is_reversible(&self) -> bool {
        true
    }
}
