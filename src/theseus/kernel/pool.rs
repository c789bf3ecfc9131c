//! The tiles along a front, and an archive of what it has visited in those that it has left behind.
//!
//! A tile in use takes five times the bytes of its archived form. Its slot is reused once the front has passed, so a
//! search of any size works in a small part of its memory.

use super::passages::Passages;
use super::planes::Planes;
use super::tiling::{Sense, Slope, TilePosition, Tiling};
use super::visited::Visited;
use crate::error::Fallible;
use crate::grid::Direction;
use crate::prefetch::prefetch;
use crate::search::MemoryBudget;

/// The link of a tile that is not on the stack.
pub(super) const UNSTACKED: u32 = u32::MAX - 1;

/// The slots that a pool begins with, for each row and each column of tiles. Few fronts need more.
const SLOTS_PER_LINE: usize = 4;

/// An entry of the directory is this bit and a slot, or else the index of the tile in the archive.
const IN_USE: u32 = 1 << 31;
/// The archive index of every tile that has not been visited.
const BLANK: u32 = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TileStage {
    Free,
    /// It only receives positions from its neighbours.
    Bare,
    /// It knows its passages and its slope.
    Cut,
    /// It knows the slots of its neighbours too.
    Linked,
}

/// The fields that a neighbour touches come first in a tile, in this many cache lines.
const SHARED_LINES: usize = 3;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Tile<P> {
    pub visited: Visited,
    /// For the even and the odd layer, the open positions, and the next tile of the stack.
    pub waiting: [P; 2],
    pub below: [u32; 2],
    pub neighbours: [u32; 4],
    pub at: TilePosition,
    pub slope: Slope,
    pub stage: TileStage,
    is_needed: bool,
    pub passages: Passages<P>,
}

impl<P: Planes> Tile<P> {
    #[inline(always)]
    fn free() -> Self {
        Self {
            visited: Visited::default(),
            waiting: [P::of(0); 2],
            below: [UNSTACKED; 2],
            neighbours: [0; 4],
            at: TilePosition::default(),
            slope: Slope::default(),
            stage: TileStage::Free,
            is_needed: false,
            passages: Passages::none(),
        }
    }
}

pub(super) struct Pool<'a, P> {
    pub tiling: Tiling<'a>,
    pub sense: Sense,
    pub tiles: Vec<Tile<P>>,
    /// For each slot, the archive index that its tile had before.
    archive_indices: Vec<u32>,
    free: Vec<u32>,
    /// An entry for each tile, once the pool is open.
    directory: Vec<u32>,
    kept: Vec<Visited>,
}

impl<'a, P: Planes> Pool<'a, P> {
    pub fn new(tiling: Tiling<'a>, sense: Sense) -> Self {
        Self {
            tiling,
            sense,
            tiles: Vec::new(),
            archive_indices: Vec::new(),
            free: Vec::new(),
            directory: Vec::new(),
            kept: Vec::new(),
        }
    }

    /// Returns the slot of the first tile.
    pub fn open(&mut self, at: TilePosition, budget: &mut MemoryBudget) -> Fallible<u32> {
        budget.take(self.tiling.tile_count() * size_of::<u32>())?;
        self.directory = vec![BLANK; self.tiling.tile_count()];
        budget.reserve(&mut self.kept, 1)?;
        self.kept.push(Visited::default());
        self.widen(SLOTS_PER_LINE * self.tiling.half_perimeter(), budget)?;
        Ok(self.slot_at(at))
    }

    /// A wide front does not fit into the cache, so a visit prefetches its neighbours, and the tile `after` it.
    #[inline(always)]
    pub fn prefetch(&self, slot: u32, after: u32) {
        prefetch(
            &self.tiles,
            after as usize,
            size_of::<Tile<P>>() / align_of::<Tile<P>>(),
        );
        for neighbour in self.tiles[slot as usize].neighbours {
            prefetch(&self.tiles, neighbour as usize, SHARED_LINES);
        }
    }

    #[inline(always)]
    pub fn prefetch_entry(&self, at: TilePosition) {
        prefetch(&self.directory, self.tiling.number_of(at), 1);
    }

    /// Whether the front has come near this tile.
    #[inline]
    pub fn knows(&self, at: TilePosition) -> bool {
        self.directory
            .get(self.tiling.number_of(at))
            .is_some_and(|&entry| entry != BLANK)
    }

    #[inline(always)]
    pub fn visited_at(&self, at: TilePosition) -> &Visited {
        let entry = self.directory[self.tiling.number_of(at)];
        if entry & IN_USE == 0 {
            &self.kept[entry as usize]
        } else {
            &self.tiles[(entry ^ IN_USE) as usize].visited
        }
    }

    /// Gets a tile that is on a stack ready for its visit.
    #[inline(always)]
    pub fn link(&mut self, slot: u32, budget: &mut MemoryBudget) -> Fallible {
        if self.free.len() + self.tiles.capacity() - self.tiles.len() < Direction::ALL.len() {
            self.collect_garbage(budget)?;
        }
        let at = self.tiles[slot as usize].at;
        for direction in Direction::ALL {
            self.tiles[slot as usize].neighbours[direction as usize] = self.slot_at(at.beside(direction));
        }
        let tile = &mut self.tiles[slot as usize];
        if tile.stage == TileStage::Bare {
            tile.passages = self.tiling.passages_at(at, self.sense);
            tile.slope = self.tiling.slope_at(at, self.sense);
        }
        tile.stage = TileStage::Linked;
        Ok(())
    }

    /// The slot of a tile, which is loaded if it is not in use. There must be room for it.
    #[inline(always)]
    fn slot_at(&mut self, at: TilePosition) -> u32 {
        let number = self.tiling.number_of(at);
        let entry = self.directory[number];
        if entry & IN_USE == 0 {
            let slot = self.free.pop().unwrap_or(self.tiles.len() as u32);
            if slot as usize == self.tiles.len() {
                self.tiles.push(Tile::free());
                self.archive_indices.push(BLANK);
            }
            let tile = &mut self.tiles[slot as usize];
            tile.at = at;
            tile.stage = TileStage::Bare;
            self.archive_indices[slot as usize] = entry;
            tile.visited = self.kept[entry as usize];
            self.directory[number] = slot | IN_USE;
            self.tiling.prefetch(at);
            for direction in Direction::ALL {
                self.prefetch_entry(at.beside(direction));
            }
            if let Some(&spare) = self.free.last() {
                prefetch(&self.tiles, spare as usize, SHARED_LINES);
            }
        }
        self.directory[number] ^ IN_USE
    }

    /// Frees the slots of all tiles but those on a stack, and their neighbours.
    #[cold]
    fn collect_garbage(&mut self, budget: &mut MemoryBudget) -> Fallible {
        for slot in 0..self.tiles.len() {
            let tile = &mut self.tiles[slot];
            let is_stacked = tile.below != [UNSTACKED; 2];
            tile.is_needed |= is_stacked;
            if tile.stage == TileStage::Linked && is_stacked {
                for neighbour in tile.neighbours {
                    self.tiles[neighbour as usize].is_needed = true;
                }
            } else if tile.stage == TileStage::Linked {
                tile.stage = TileStage::Cut;
            }
        }
        for ((slot, tile), archive_index) in (0..).zip(&mut self.tiles).zip(&mut self.archive_indices) {
            if std::mem::take(&mut tile.is_needed) || tile.stage == TileStage::Free {
                continue;
            }
            if tile.stage == TileStage::Cut && *archive_index == BLANK {
                budget.reserve(&mut self.kept, 1)?;
                *archive_index = self.kept.len() as u32;
                self.kept.push(tile.visited);
            } else if tile.stage == TileStage::Cut {
                self.kept[*archive_index as usize] = tile.visited;
            }
            self.directory[self.tiling.number_of(tile.at)] = *archive_index;
            tile.stage = TileStage::Free;
            self.free.push(slot);
        }
        // With as many slots free as in use, the next collection is far off.
        self.widen((2 * (self.tiles.len() - self.free.len())).next_power_of_two(), budget)
    }

    /// Makes room for this many slots, or for all that the labyrinth can need.
    fn widen(&mut self, slots: usize, budget: &mut MemoryBudget) -> Fallible {
        let more = slots
            .min(self.directory.len() + Direction::ALL.len())
            .saturating_sub(self.tiles.len());
        budget.reserve(&mut self.tiles, more)?;
        let more = self.tiles.capacity() - self.archive_indices.len();
        budget.reserve(&mut self.archive_indices, more)?;
        let more = self.tiles.capacity() - self.free.len();
        budget.reserve(&mut self.free, more)
    }
}
