//! Additive pattern databases (Korf and Felner, 2002): the tiles are partitioned into groups, and a table counts only
//! the moves of one group.
//!
//! On a small board a table also knows the *region* of the blank: the cells that it can reach without moving the group.

use super::grid::TileGrid;
use super::routes::Routes;
use crate::blocks::placements::{HeuristicTable, Placement};
use std::sync::Arc;

/// A larger group takes longer to build than most proofs do without it.
const MAX_GROUP: usize = 5;
/// A larger table would lose more to cache misses than it saves.
const MAX_ENTRIES: usize = 1 << 21;
/// An entry has a bit for each cell of a board this small, and the cost above them.
pub const REGION_CELLS: usize = 25;
/// Building an entry takes about as long as this many expansions of IDA*.
const EXPANSIONS_PER_ENTRY: u64 = 3;

/// The base in which the cells of a group are numbered, on a board of this many cells. A small board uses a power of
/// two.
pub fn radix_for(cells: usize) -> usize {
    match cells {
        ..=16 => 16,
        17..=25 => 32,
        _ => cells,
    }
}

/// How many regions a table distinguishes.
pub fn regions_for(cells: usize) -> usize {
    if cells <= REGION_CELLS { cells } else { 1 }
}

/// The least cost of a group on some cells, and the cells of the blank from which it costs two more.
#[derive(Clone, Copy, Default)]
pub struct GroupCost(u32);

impl GroupCost {
    pub fn new(least: u32, dearer: u32) -> Self {
        const MOST: u32 = u32::MAX >> REGION_CELLS;
        Self(least.min(MOST) << REGION_CELLS | dearer)
    }

    #[inline]
    pub fn with_blank(self, blank: usize) -> u16 {
        ((self.0 >> REGION_CELLS) + 2 * ((self.0 & ((1 << REGION_CELLS) - 1)) >> (blank % 32) & 1)) as u16
    }

    /// The cost of three groups together, on a board of at most 16 cells.
    #[inline]
    pub fn sum([first, second, third]: [Self; 3], blank: u8) -> u32 {
        let part = |cost: Self| u64::from(cost.0 & (u32::MAX << REGION_CELLS | 1 << blank));
        let sum = part(first) + part(second) + part(third);
        ((sum >> REGION_CELLS) + 2 * (sum >> blank & 3)) as u32
    }
}

/// The tiles from `first` on, and where their table lies.
#[derive(Clone, Copy, Default)]
pub struct Group {
    pub first: usize,
    pub offset: usize,
    pub len: usize,
}

/// A clone shares the large parts.
#[derive(Clone)]
pub struct TileTables {
    pub grid: TileGrid,
    pub group_size: usize,
    /// The group of each tile. Those with no goal cell share a last entry, which costs nothing.
    pub groups: Vec<Group>,
    pub costs: Arc<[GroupCost]>,
    pub routes: Routes,
    /// The expansions of IDA* on this grid, over all puzzles.
    pub work: u64,
    /// For each tile with a goal cell, its index in a [`Position`](crate::blocks::Position).
    pub pieces: Vec<u8>,
}

impl TileTables {
    /// Groups of one: the Manhattan distance.
    pub fn first(grid: TileGrid) -> Self {
        let mut tables = Self::blank(grid, 1);
        let costs = Arc::make_mut(&mut tables.costs);
        for (&goal_cell, group) in tables.grid.goal_cells.iter().zip(&tables.groups) {
            for cell in 0..group.len {
                costs[group.offset + cell] = GroupCost::new(tables.grid.distance(cell as u8, goal_cell), 0);
            }
        }
        tables
    }

    /// Tables for groups of this size, in which all costs are 0.
    pub fn blank(grid: TileGrid, group_size: usize) -> Self {
        let mut groups: Vec<Group> = Vec::new();
        let mut offset: usize = 0;
        for goal_cells in grid.goal_cells.chunks(group_size) {
            let len = radix_for(grid.cells()).pow(goal_cells.len() as u32);
            groups.resize(
                groups.len() + goal_cells.len(),
                Group {
                    first: groups.len(),
                    offset,
                    len,
                },
            );
            offset += len;
        }
        let tiles_without_goal = grid.cells() - 1 - groups.len();
        groups.resize(
            grid.cells() - 1,
            Group {
                first: 0,
                offset,
                len: 1,
            },
        );
        let costs = std::iter::repeat_n(GroupCost::default(), offset + tiles_without_goal.min(1)).collect();
        // A position lists the pieces with no goal cell first, and then the others by their goal cells.
        let piece = |goal_cell: &u8| {
            (tiles_without_goal + grid.goal_cells.iter().filter(|&other| other < goal_cell).count()) as u8
        };
        let pieces = grid.goal_cells.iter().map(piece).collect();
        Self {
            routes: Routes::onward(&grid),
            grid,
            group_size,
            groups,
            costs,
            work: 0,
            pieces,
        }
    }

    /// The larger sizes of group that fit into `memory`, each with the work after which building it pays off.
    pub fn upgrades(&self, memory: usize) -> Vec<(usize, u64)> {
        let cells = self.grid.cells();
        let goal_cells = self.grid.goal_cells.len();
        let mut upgrades: Vec<(usize, u64)> = Vec::new();
        for size in self.group_size + 1..=MAX_GROUP.min(goal_cells) {
            let entries = radix_for(cells).saturating_pow(size as u32);
            let bytes_per_entry = (size_of::<GroupCost>() * goal_cells.div_ceil(size)).max(regions_for(cells));
            if entries > MAX_ENTRIES || entries * bytes_per_entry > memory / 4 {
                break;
            }
            let arrangements = crate::rank::arrangements(cells, size).unwrap_or(entries);
            // Groups of two gain too little, where there is a choice.
            upgrades.retain(|&(smaller, _)| smaller > 2);
            upgrades.push((
                size,
                (arrangements * goal_cells.div_ceil(size)) as u64 * EXPANSIONS_PER_ENTRY,
            ));
        }
        upgrades
    }
}

impl HeuristicTable for TileTables {
    /// No cell is a wall, so the placements of each class run through the cells of the board. The pieces with no goal
    /// cell are one class, and each of the others is a class by itself.
    fn heuristic(&self, pieces: &[Placement]) -> u32 {
        let cells = self.grid.cells();
        let radix = radix_for(self.grid.cells());
        let merged = (pieces.len() - self.pieces.len()).saturating_sub(1);
        let cell = |piece: usize| usize::from(pieces[piece]) - piece.saturating_sub(merged) * cells;
        let mut blank = cells * (cells - 1) / 2;
        for piece in 0..pieces.len() {
            blank -= cell(piece);
        }
        let mut sum: u32 = 0;
        for (members, group) in self
            .pieces
            .chunks(self.group_size)
            .zip(self.groups.iter().step_by(self.group_size))
        {
            let number = members
                .iter()
                .rfold(0, |number, &piece| number * radix + cell(piece.into()));
            sum += u32::from(self.costs[group.offset + number].with_blank(blank));
        }
        sum
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.costs) + self.routes.bytes()
    }
}
