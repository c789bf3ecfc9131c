//! Makes the tables of a packed puzzle.

use super::groups::{Field, Group, Layout};
use super::key::{Key, List};
use super::{Packed, Slot, Spot};
use crate::blocks::cell_set::CellSet;
use crate::blocks::track::{Course, metric_of};
use crate::grid::Cell;
use crate::sliding::{Board, Piece};
use std::ops::Range;

impl<const WORDS: usize, const CELLS: usize> Packed<WORDS, CELLS> {
    /// The keys of `layout` fit into `WORDS`, and the cells that are no walls into `CELLS` words.
    pub fn new(board: &Board, layout: &Layout) -> Self {
        let mut packed = Self::of_groups(board, layout, |_| true);
        let flips = [(false, true), (true, false), (true, true)];
        packed.mirrors = flips.into_iter().filter_map(|flips| packed.mirror(board, &layout.groups, flips)).collect();
        packed
    }

    /// The puzzle with only the pieces of some groups. Its keys are those of the whole, without the other fields.
    pub(super) fn of_groups(board: &Board, layout: &Layout, is_kept: impl Fn(usize) -> bool) -> Self {
        let mut packed = Self {
            placements: Vec::new(),
            spots: Vec::new(),
            origins: Vec::new(),
            slots: Vec::new(),
            masks: Key::ZERO,
            spot_of_bit: [[0; 64]; WORDS],
            fields: Key::ZERO,
            goal_fields: Key::ZERO,
            goal: Key::ZERO,
            starts: Vec::new(),
            mirrors: Vec::new(),
            leader: 0..0,
            metric: metric_of(board),
            is_cut_off: layout.is_cut_off,
            guide: None,
        };
        let listed = layout.groups.iter().map(list_bits).fold(Key::<WORDS>::ZERO, Key::xor);
        let mut free_bits = (0..64 * WORDS).filter(|&bit| listed.and(Key::of(1, bit)) == Key::ZERO);
        let mut start: Vec<u16> = Vec::new();
        for (number, group) in layout.groups.iter().enumerate() {
            let bits: Vec<usize> =
                free_bits.by_ref().take(if group.field == Field::Mask { group.origins.len() } else { 0 }).collect();
            let base = packed.spots.len() as u16;
            packed.add_places(board, group, &bits);
            if is_kept(number) {
                packed.add_field(group, base, &bits);
                let places = group.members.iter().filter_map(|&member| group.place_of(board.pieces()[member].origin()));
                start.extend(places.map(|place| base + u16::from(place)));
            }
        }
        packed.starts = vec![packed.pack(start)];
        packed
    }

    fn add_places(&mut self, board: &Board, group: &Group, mask_bits: &[usize]) {
        let base = self.spots.len() as u16;
        let course = Course {
            piece: group.members[0],
            count: group.members.len(),
            origins: &group.origins,
            goals: &group.goals,
        };
        self.placements.extend(course.track(board, |cell| cell_number(board, cell)));
        self.origins.extend(&group.origins);
        let spot = |place: usize| match group.field {
            Field::Mask => Spot { code: Key::of(1, mask_bits[place]), list: List::default(), base },
            Field::List(bit) if group.members.len() == 1 => {
                Spot { code: Key::of(place as u64, bit), list: List::default(), base }
            }
            Field::List(bit) => {
                let list = List {
                    word: (bit / 64) as u8,
                    shift: (bit % 64) as u8,
                    width: group.width() as u8,
                    count: group.members.len() as u8,
                };
                Spot { code: Key::ZERO, list, base }
            }
        };
        self.spots.extend((0..group.origins.len()).map(spot));
    }

    fn add_field(&mut self, group: &Group, base: u16, mask_bits: &[usize]) {
        for (spot, &bit) in (base..).zip(mask_bits) {
            self.masks = self.masks.xor(Key::of(1, bit));
            self.fields = self.fields.xor(Key::of(1, bit));
            self.spot_of_bit[bit / 64][bit % 64] = spot;
        }
        self.fields = self.fields.xor(list_bits(group));
        if let Field::List(first) = group.field {
            let bits = (0..group.members.len()).map(|at| first + at * group.width());
            self.slots.extend(bits.map(|bit| Slot {
                word: (bit / 64) as u8,
                shift: (bit % 64) as u8,
                mask: ((1_u16 << group.width()) - 1) as u8,
                base,
            }));
        }
        for &place in &group.goals {
            let code = self.spots[usize::from(base) + usize::from(place)].code;
            self.goal = self.goal.xor(code);
            self.goal_fields = self.goal_fields.xor(if group.field == Field::Mask { code } else { list_bits(group) });
        }
        if !group.goals.is_empty() && self.leader.is_empty() {
            self.leader = base..base + group.origins.len() as u16;
        }
    }

    /// The image of each spot, if the mirror maps each group with its goals onto a group of as many pieces.
    fn mirror(&self, board: &Board, groups: &[Group], flips: (bool, bool)) -> Option<Vec<u16>> {
        let ranges: Vec<Range<usize>> = (groups.iter())
            .scan(0, |end, group| Some(std::mem::replace(end, *end + group.origins.len())..*end))
            .collect();
        let reflected = |piece: Piece| -> Option<CellSet<CELLS>> {
            let cells = piece.cells().iter().map(|&cell| board.reflected(cell, flips));
            cells.map(|cell| board.walls().binary_search(&cell).is_err().then(|| cell_number(board, cell))).collect()
        };
        let mut images: Vec<u16> = Vec::new();
        let mut is_taken: Vec<bool> = vec![false; groups.len()];
        for group in groups {
            let covers: Vec<CellSet<CELLS>> = group
                .origins
                .iter()
                .map(|&origin| reflected(board.placed(group.members[0], origin)?))
                .collect::<Option<_>>()?;
            let sizes = |group: &Group| [group.members.len(), group.origins.len(), group.goals.len()];
            let places_in = |other: usize| -> Option<Vec<usize>> {
                let place = |cells: &CellSet<CELLS>| {
                    self.placements[ranges[other].clone()].iter().position(|placement| placement.covers == *cells)
                };
                let places: Vec<usize> = covers.iter().map(place).collect::<Option<_>>()?;
                group
                    .goals
                    .iter()
                    .all(|&goal| groups[other].goals.contains(&(places[usize::from(goal)] as u8)))
                    .then_some(places)
            };
            let mut alike =
                (0..groups.len()).filter(|&other| !is_taken[other] && sizes(&groups[other]) == sizes(group));
            let (other, places) = alike.find_map(|other| Some((other, places_in(other)?)))?;
            is_taken[other] = true;
            images.extend(places.into_iter().map(|place| (ranges[other].start + place) as u16));
        }
        Some(images)
    }
}

/// Walls get no number, so that more boards fit into one word.
fn cell_number(board: &Board, cell: Cell) -> usize {
    board.index_of(cell) - board.walls().partition_point(|&wall| wall < cell)
}

fn list_bits<const WORDS: usize>(group: &Group) -> Key<WORDS> {
    let Field::List(bit) = group.field else { return Key::ZERO };
    Key::of(((1_u128 << (group.members.len() * group.width())) - 1) as u64, bit)
}
