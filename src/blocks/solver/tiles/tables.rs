//! Additive pattern databases: the tiles are parted into groups, and a table counts the moves of one group alone.
//!
//! On a small board a table also knows the *region* of the blank: the cells that it can reach without moving the group.

use super::digits::radix_for;
use super::frame::Frame;
use crate::blocks::solver::run::Run;
use crate::{PatternDatabase, Search, SearchError, SearchProblem};
use std::cmp::Ordering;

pub(super) const MAX_GROUP: usize = 5;
/// A larger table would spend more on missing the cache than it spares.
const MAX_ENTRIES: usize = 1 << 21;
/// An entry has a bit for each cell of a board this small, and the cost above them.
const REGION_CELLS: usize = 25;
/// An entry takes about as long to make as so many expansions of IDA*.
const EXPANSIONS_PER_ENTRY: u64 = 8;

/// The least cost of a group at some places, and the cells of the blank from which it costs two more.
#[derive(Clone, Copy)]
pub(super) struct Entry(u32);

impl Entry {
    #[inline]
    pub fn cost(self, blank: usize) -> u16 {
        ((self.0 >> REGION_CELLS) + 2 * ((self.0 & ((1 << REGION_CELLS) - 1)) >> (blank % 32) & 1)) as u16
    }

    fn new(least: u32, dearer: u32) -> Self {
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
                tables.entries.extend((0..pattern.len).map(|number| pattern.entry(&costs, number)));
            }
        }
        Ok(tables.finished())
    }

    pub(in crate::blocks::solver) fn bytes(&self) -> usize {
        size_of_val(self.entries.as_slice())
    }

    fn empty(frame: Frame, group_size: usize) -> Self {
        Self { frame, group_size, groups: Vec::new(), entries: vec![Entry(0)], work: 0 }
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

fn regions_for(cells: usize) -> usize {
    if cells <= REGION_CELLS { cells } else { 1 }
}

/// One group alone on the board. The other tiles move for free, so the blank is anywhere in its region.
struct Pattern<'a> {
    frame: &'a Frame,
    homes: &'a [u8],
    neighbours: Vec<Vec<u8>>,
    radix: usize,
    /// How many numbers the places of the group have.
    len: usize,
    /// Where regions are known: all cells, and those that have a neighbour on their left.
    all: u32,
    inner: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Places {
    cells: [u8; MAX_GROUP],
    number: u32,
    region: u32,
}

impl<'a> Pattern<'a> {
    fn new(frame: &'a Frame, homes: &'a [u8]) -> Self {
        let radix = radix_for(frame.cells());
        let known = if frame.cells() <= REGION_CELLS { frame.cells() } else { 0 };
        Self {
            frame,
            homes,
            neighbours: (0..frame.cells()).map(|cell| frame.neighbours(cell as u8).collect()).collect(),
            radix,
            len: radix.pow(homes.len() as u32),
            all: (1 << known) - 1,
            inner: (0..known).filter(|cell| !cell.is_multiple_of(frame.cols)).map(|cell| 1 << cell).sum(),
        }
    }

    fn taken(&self, cells: &[u8]) -> u32 {
        cells[..self.homes.len()].iter().fold(0, |taken, &cell| taken | 1 << (cell % 32)) & self.all
    }

    #[inline]
    fn beside(&self, cells: u32) -> u32 {
        let cols = self.frame.cols % 32;
        (cells << 1 & self.inner | (cells & self.inner) >> 1 | cells << cols | cells >> cols) & self.all
    }

    /// The region of the cell `seed`. Where regions are not known, it is 0.
    #[inline]
    fn region(&self, seed: u32, taken: u32) -> u32 {
        let grown = |region: u32| region | self.beside(region) & !taken;
        let mut region = seed & self.all;
        loop {
            // Several steps for each test, which is hard to predict.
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
            let region = self.region(free & free.wrapping_neg(), taken);
            left = Some(free & !region).filter(|&free| free != 0);
            Some(region)
        })
    }

    fn entry(&self, costs: &PatternDatabase, number: usize) -> Entry {
        let mut cells = [0; MAX_GROUP];
        let mut digits = number as u32;
        for cell in &mut cells {
            *cell = (digits % self.radix as u32) as u8;
            digits /= self.radix as u32;
        }
        if self.all != 0 && self.taken(&cells).count_ones() as usize != self.homes.len() {
            return Entry(0);
        }
        let mut least = u32::MAX;
        let mut cheapest: u32 = 0;
        for region in self.regions(&cells) {
            let cost =
                costs.get(self.dense_index(&Places { cells, number: number as u32, region })).unwrap_or(u32::MAX);
            cheapest = match cost.cmp(&least) {
                Ordering::Less => region,
                Ordering::Equal => cheapest | region,
                Ordering::Greater => cheapest,
            };
            least = least.min(cost);
        }
        Entry::new(least, self.all & !cheapest)
    }
}

impl SearchProblem for Pattern<'_> {
    type State = Places;
    type Move = ();

    fn start(&self) -> Places {
        let mut cells = [0; MAX_GROUP];
        cells[..self.homes.len()].copy_from_slice(self.homes);
        let number = self.homes.iter().rfold(0, |number, &home| number * self.radix as u32 + u32::from(home));
        Places {
            cells,
            number,
            region: self.region(1 << (self.frame.free_cell(&self.frame.homes) % 32), self.taken(&cells)),
        }
    }

    fn goals(&self, emit: impl FnMut(Places)) {
        let home = self.start();
        self.regions(&home.cells)
            .map(|region| Places { cells: home.cells, number: home.number, region })
            .filter(|places| self.is_goal(places))
            .for_each(emit);
    }

    fn is_goal(&self, places: &Places) -> bool {
        places.number == self.start().number && (self.frame.blank_home().is_none() || *places == self.start())
    }

    #[inline]
    fn successors(&self, places: &Places, mut emit: impl FnMut((), Places)) {
        let taken = self.taken(&places.cells);
        let mut weight: u32 = 1;
        for (tile, &from) in places.cells[..self.homes.len()].iter().enumerate() {
            let mut slide = |to: u8| {
                let mut next = *places;
                next.cells[tile] = to;
                next.number = places.number + weight * u32::from(to) - weight * u32::from(from);
                next.region = self.region(1 << (from % 32), taken ^ 1 << (from % 32) ^ 1 << (to % 32));
                emit((), next);
            };
            if self.all == 0 {
                self.neighbours[usize::from(from)]
                    .iter()
                    .copied()
                    .filter(|to| !places.cells[..self.homes.len()].contains(to))
                    .for_each(&mut slide);
            }
            let mut open = self.beside(1 << (from % 32)) & places.region;
            while open != 0 {
                slide(open.trailing_zeros() as u8);
                open &= open - 1;
            }
            weight *= self.radix as u32;
        }
    }

    fn dense_len(&self) -> Option<usize> {
        Some(self.len * regions_for(self.frame.cells()))
    }

    /// A region goes by its first cell, which is mostly one of the first few. So most of the table is never touched.
    #[inline]
    fn dense_index(&self, places: &Places) -> usize {
        (places.region.trailing_zeros() % 32) as usize * self.len + places.number as usize
    }

    fn is_reversible(&self) -> bool {
        true
    }
}
