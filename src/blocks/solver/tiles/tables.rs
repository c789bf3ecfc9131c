//! Additive pattern databases: the tiles are parted into groups, and a table counts the moves of one group alone.
//!
//! On a small board a table also knows the *region* of the blank: the cells that it can reach without moving the group.

use super::digits::radix_for;
use super::frame::Frame;
use super::pattern::{Pattern, regions_for};
use super::routes::Routes;
use crate::blocks::solver::run::Run;
use crate::{Search, SearchError};

const MAX_GROUP: usize = 5;
/// A larger table would spend more on missing the cache than it spares.
const MAX_ENTRIES: usize = 1 << 21;
/// Comparing more routes than this spares less than it costs. Small tables get fewer, in proportion to their bytes.
const MAX_ROUTES: usize = 1 << 16;
/// An entry has a bit for each cell of a board this small, and the cost above them.
pub(super) const REGION_CELLS: usize = 25;
/// An entry takes about as long to make as so many expansions of IDA*.
const EXPANSIONS_PER_ENTRY: u64 = 3;

/// The least cost of a group at some places, and the cells of the blank from which it costs two more.
#[derive(Clone, Copy)]
pub(super) struct Entry(u32);

impl Entry {
    #[inline]
    pub fn cost(self, blank: usize) -> u16 {
        ((self.0 >> REGION_CELLS) + 2 * ((self.0 & ((1 << REGION_CELLS) - 1)) >> (blank % 32) & 1)) as u16
    }

    /// The cost of three groups together, on a board of at most 16 cells.
    #[inline]
    pub fn sum(entries: [Self; 3], blank: u8) -> u32 {
        let wanted: u32 = u32::MAX << REGION_CELLS | 1 << blank;
        let sum: u64 = entries.into_iter().map(|entry| u64::from(entry.0 & wanted)).sum();
        ((sum >> REGION_CELLS) + 2 * (sum >> blank & 3)) as u32
    }

    pub fn new(least: u32, dearer: u32) -> Self {
        const MOST: u32 = u32::MAX >> REGION_CELLS;
        Self(least.min(MOST) << REGION_CELLS | dearer)
    }
}

/// The tiles from `first` on, and where their table lies.
#[derive(Clone, Copy, Default)]
pub(super) struct Group {
    pub first: usize,
    pub offset: usize,
    pub len: usize,
}

#[derive(Clone)]
pub(in crate::blocks::solver) struct Tables {
    pub(super) frame: Frame,
    pub(super) group_size: usize,
    /// The group of each tile. That of a tile with no home has one entry, which costs nothing.
    pub(super) groups: Vec<Group>,
    pub(super) entries: Vec<Entry>,
    pub(super) routes: Routes,
    /// The expansions made with these tables, over all puzzles.
    pub(super) work: u64,
}

impl Tables {
    /// Groups of one: the Manhattan distance.
    pub(super) fn first(frame: Frame) -> Self {
        let mut tables = Self::empty(frame, 1);
        let radix = radix_for(tables.frame.cells());
        for home in tables.frame.homes.clone() {
            tables.begin_group(1);
            let distances = (0..radix).map(|cell| Entry::new(tables.frame.distance(cell as u8, home), 0));
            tables.entries.extend(distances);
        }
        tables.finished()
    }

    /// The next larger size of group that fits into `memory`, and the work after which it pays.
    pub(super) fn next_size(&self, memory: usize) -> Option<(usize, u64)> {
        let cells = self.frame.cells();
        let fits = |&size: &usize| {
            let entries = radix_for(cells)
                .checked_pow(size as u32)
                .filter(|&entries| entries <= MAX_ENTRIES && size <= MAX_GROUP);
            let bytes = |entries: usize| entries * size_of::<Entry>() * self.frame.homes.len().div_ceil(size);
            entries.is_some_and(|entries| bytes(entries) <= memory / 4 && entries * regions_for(cells) <= memory / 4)
        };
        let size =
            [self.group_size + 2, self.group_size + 1].into_iter().skip(usize::from(self.group_size > 1)).find(fits)?;
        let places: u64 = (0..size).map(|taken| (cells - taken) as u64).product();
        (self.frame.homes.len() > self.group_size)
            .then(|| (size, places * self.frame.homes.len().div_ceil(size) as u64 * EXPANSIONS_PER_ENTRY))
    }

    pub(super) fn build(frame: &Frame, size: usize, run: &mut Run) -> Result<Self, SearchError> {
        let mut tables = Self::empty(frame.clone(), size);
        let radix = radix_for(frame.cells());
        tables
            .entries
            .reserve_exact(1 + frame.homes.chunks(size).map(|homes| radix.pow(homes.len() as u32)).sum::<usize>());
        for homes in frame.homes.chunks(size) {
            let pattern = Pattern::new(frame, homes);
            let mut search = Search::new(&pattern).max_memory(run.memory() / 4 * 3);
            if let Some(costs) = run.aside(&mut search, u64::MAX, Search::pattern_database)? {
                tables.begin_group(homes.len());
                tables.entries.extend(pattern.entries(&costs));
            }
        }
        tables.routes = Routes::distinct(frame, MAX_ROUTES.min(tables.entries.len() / (3 * frame.cells())));
        Ok(tables.finished())
    }

    pub(in crate::blocks::solver) fn bytes(&self) -> usize {
        size_of_val(self.entries.as_slice()) + self.routes.bytes()
    }

    fn empty(frame: Frame, group_size: usize) -> Self {
        Self { routes: Routes::onward(&frame), frame, group_size, groups: Vec::new(), entries: vec![Entry(0)], work: 0 }
    }

    fn begin_group(&mut self, size: usize) {
        let group = Group {
            first: self.groups.len(),
            offset: self.entries.len(),
            len: radix_for(self.frame.cells()).pow(size as u32),
        };
        self.groups.extend(std::iter::repeat_n(group, size));
    }

    fn finished(mut self) -> Self {
        self.groups.resize(self.frame.cells() - 1, Group { first: 0, offset: 0, len: 1 });
        self
    }
}
