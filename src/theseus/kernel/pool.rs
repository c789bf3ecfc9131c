//! The tiles along a front, and the marks of those that it has left behind.
//!
//! A tile in use takes five times the bytes of its marks. Its slot is used again once the front has passed, so a search
//! of any size works in a small part of its memory.

use super::marks::Marks;
use super::planes::Planes;
use super::tiling::{Sense, Slope, TilePosition, Tiling};
use super::ways::Ways;
use crate::error::Fallible;
use crate::grid::Direction;
use crate::prefetch::prefetch;
use crate::search::MemoryBudget;

/// In place of the tile below one that is not on the stack.
pub(super) const UNSTACKED: u32 = u32::MAX - 1;

/// The slots that a pool begins with, for each row and each column of tiles. Few fronts need more.
const SLOTS_PER_LINE: usize = 4;

/// An entry of the directory is this bit and a slot, or else the *home* of the tile's marks among those that are kept.
const IN_USE: u32 = 1 << 31;
/// The home of every tile that has not been visited.
const BLANK: u32 = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TileStage {
    Free,
    /// It only takes what its neighbours hand on.
    Bare,
    /// It knows its ways and its slope.
    Cut,
    /// It knows the slots of its neighbours too.
    Linked,
}

/// What a neighbour touches in a tile comes first, in so many cache lines.
const SHARED_LINES: usize = 3;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Tile<P> {
    pub marks: Marks,
    /// For the even and the odd layer, the positions that wait in it, and the next tile of its stack.
    pub waiting: [P; 2],
    pub below: [u32; 2],
    pub neighbours: [u32; 4],
    pub place: TilePosition,
    pub slope: Slope,
    pub stage: TileStage,
    is_needed: bool,
    pub ways: Ways<P>,
}

impl<P: Planes> Tile<P> {
    #[inline(always)]
    fn free() -> Self {
        Self {
            marks: Marks::default(),
            waiting: [P::of(0); 2],
            below: [UNSTACKED; 2],
            neighbours: [0; 4],
            place: TilePosition::default(),
            slope: Slope::default(),
            stage: TileStage::Free,
            is_needed: false,
            ways: Ways::none(),
        }
    }
}

pub(super) struct Pool<'a, P> {
    pub tiling: Tiling<'a>,
    pub sense: Sense,
    pub tiles: Vec<Tile<P>>,
    /// For each slot, the home that its tile had before.
    homes: Vec<u32>,
    free: Vec<u32>,
    /// An entry for each place, once the pool is open.
    directory: Vec<u32>,
    kept: Vec<Marks>,
}

impl<'a, P: Planes> Pool<'a, P> {
    pub fn new(tiling: Tiling<'a>, sense: Sense) -> Self {
        Self {
            tiling,
            sense,
            tiles: Vec::new(),
            homes: Vec::new(),
            free: Vec::new(),
            directory: Vec::new(),
            kept: Vec::new(),
        }
    }

    /// Returns the slot of the first tile.
    pub fn open(&mut self, place: TilePosition, budget: &mut MemoryBudget) -> Fallible<u32> {
        budget.take(self.tiling.place_count() * size_of::<u32>())?;
        self.directory = vec![BLANK; self.tiling.place_count()];
        budget.reserve(&mut self.kept, 1)?;
        self.kept.push(Marks::default());
        self.widen(SLOTS_PER_LINE * self.tiling.half_perimeter(), budget)?;
        Ok(self.slot_at(place))
    }

    /// A wide front does not fit the cache, so a visit asks early for its neighbours, and for the tile `after` it.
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
    pub fn prefetch_entry(&self, place: TilePosition) {
        prefetch(&self.directory, self.tiling.number_of(place), 1);
    }

    /// Whether the front has come near this place.
    #[inline]
    pub fn knows(&self, place: TilePosition) -> bool {
        self.directory
            .get(self.tiling.number_of(place))
            .is_some_and(|&entry| entry != BLANK)
    }

    #[inline(always)]
    pub fn marks_at(&self, place: TilePosition) -> &Marks {
        let entry = self.directory[self.tiling.number_of(place)];
        if entry & IN_USE == 0 {
            &self.kept[entry as usize]
        } else {
            &self.tiles[(entry ^ IN_USE) as usize].marks
        }
    }

    /// Gets a tile that is on a stack ready for its visit.
    #[inline(always)]
    pub fn link(&mut self, slot: u32, budget: &mut MemoryBudget) -> Fallible {
        if self.free.len() + self.tiles.capacity() - self.tiles.len() < Direction::ALL.len() {
            self.collect_garbage(budget)?;
        }
        let place = self.tiles[slot as usize].place;
        for direction in Direction::ALL {
            self.tiles[slot as usize].neighbours[direction as usize] = self.slot_at(place.beside(direction));
        }
        let tile = &mut self.tiles[slot as usize];
        if tile.stage == TileStage::Bare {
            tile.ways = self.tiling.ways_at(place, self.sense);
            tile.slope = self.tiling.slope_at(place, self.sense);
        }
        tile.stage = TileStage::Linked;
        Ok(())
    }

    /// Takes a tile into use, unless it is. There is room for it.
    #[inline(always)]
    fn slot_at(&mut self, place: TilePosition) -> u32 {
        let number = self.tiling.number_of(place);
        let entry = self.directory[number];
        if entry & IN_USE == 0 {
            let slot = self.free.pop().unwrap_or(self.tiles.len() as u32);
            if slot as usize == self.tiles.len() {
                self.tiles.push(Tile::free());
                self.homes.push(BLANK);
            }
            let tile = &mut self.tiles[slot as usize];
            tile.place = place;
            tile.stage = TileStage::Bare;
            self.homes[slot as usize] = entry;
            tile.marks = self.kept[entry as usize];
            self.directory[number] = slot | IN_USE;
            self.tiling.prefetch(place);
            for direction in Direction::ALL {
                self.prefetch_entry(place.beside(direction));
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
        for ((slot, tile), home) in (0..).zip(&mut self.tiles).zip(&mut self.homes) {
            if std::mem::take(&mut tile.is_needed) || tile.stage == TileStage::Free {
                continue;
            }
            if tile.stage == TileStage::Cut && *home == BLANK {
                budget.reserve(&mut self.kept, 1)?;
                *home = self.kept.len() as u32;
                self.kept.push(tile.marks);
            } else if tile.stage == TileStage::Cut {
                self.kept[*home as usize] = tile.marks;
            }
            self.directory[self.tiling.number_of(tile.place)] = *home;
            tile.stage = TileStage::Free;
            self.free.push(slot);
        }
        // With as many slots free as in use, the next collection is far off.
        self.widen((2 * (self.tiles.len() - self.free.len())).next_power_of_two(), budget)
    }

    /// Makes room for so many slots, or for all that the labyrinth can need.
    fn widen(&mut self, slots: usize, budget: &mut MemoryBudget) -> Fallible {
        let more = slots
            .min(self.directory.len() + Direction::ALL.len())
            .saturating_sub(self.tiles.len());
        budget.reserve(&mut self.tiles, more)?;
        let more = self.tiles.capacity() - self.homes.len();
        budget.reserve(&mut self.homes, more)?;
        let more = self.tiles.capacity() - self.free.len();
        budget.reserve(&mut self.free, more)
    }
}
