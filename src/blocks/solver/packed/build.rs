//! Makes the tables of a packed puzzle.

use super::groups::{Field, Group, Layout};
use super::key::{Key, List};
use super::pairs::PairTable;
use super::{Packed, Placements, Slot, Spot, with_placements};
use crate::blocks::track::{Course, metric_of};
use crate::grid::Cell;
use crate::sliding::{Board, Piece};

impl<const WORDS: usize> Packed<WORDS> {
    /// The keys of `layout` fit into `WORDS`.
    pub fn new(board: &Board, layout: &Layout) -> Self {
        let mut packed = Self::of_groups(board, layout, |_| true);
        let flips = [(false, true), (true, false), (true, true)];
        packed.mirrors = flips.into_iter().filter_map(|flips| mirror(board, &layout.groups, flips)).collect();
        if board.blank_count() == 2 && !board.pieces().is_empty() {
            packed.pairs = PairTable::new(&packed, board.cell_count() - board.walls().len()).map(Box::new);
        }
        packed
    }

    /// The puzzle with only the pieces of some groups. Its keys are those of the whole, without the other fields.
    pub(super) fn of_groups(board: &Board, layout: &Layout, is_kept: impl Fn(usize) -> bool) -> Self {
        let mut packed = Self {
            placements: match board.cell_count() - board.walls().len() {
                ..=64 => Placements::Small(Vec::new()),
                65..=128 => Placements::Medium(Vec::new()),
                _ => Placements::Large(Vec::new()),
            },
            pairs: None,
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
        let estimates: Vec<u16> = with_placements!(&mut self.placements, placements => {
            placements.extend(course.track(board, |cell| cell_number(board, cell)));
            placements[usize::from(base)..].iter().map(|placement| placement.estimate).collect()
        });
        self.origins.extend(&group.origins);
        let spot = |place: usize| {
            let (code, list) = match group.field {
                Field::Mask => (Key::of(1, mask_bits[place]), List::default()),
                Field::List(bit) if group.members.len() == 1 => (Key::of(place as u64, bit), List::default()),
                Field::List(bit) => {
                    let [word, shift, width, count] =
                        [bit / 64, bit % 64, group.width(), group.members.len()].map(|value| value as u8);
                    (Key::ZERO, List { word, shift, width, count })
                }
            };
            Spot { code, list, base, estimate: estimates[place] }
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
}

/// The image of each spot, if the mirror maps each group with its goals onto a group of as many pieces.
fn mirror(board: &Board, groups: &[Group], flips: (bool, bool)) -> Option<Vec<u16>> {
    let mut images: Vec<u16> = Vec::new();
    let mut is_taken: Vec<bool> = vec![false; groups.len()];
    for group in groups {
        let piece = &board.pieces()[group.members[0]];
        let reflected = |&origin: &Cell| {
            Some(Piece::new("", piece.moved_to(origin)?.cells().iter().map(|&cell| board.reflected(cell, flips))))
        };
        let pieces: Vec<Piece> = group.origins.iter().map(reflected).collect::<Option<_>>()?;
        let places_in = |other: &Group| -> Option<Vec<u8>> {
            let sizes = |group: &Group| [group.members.len(), group.origins.len(), group.goals.len()];
            let is_alike =
                sizes(other) == sizes(group) && board.pieces()[other.members[0]].outline() == pieces[0].outline();
            let places: Vec<u8> = pieces
                .iter()
                .map(|image| other.place_of(image.origin()).filter(|_| is_alike))
                .collect::<Option<_>>()?;
            group.goals.iter().all(|&goal| other.goals.contains(&places[usize::from(goal)])).then_some(places)
        };
        let mut free = (0..groups.len()).filter(|&other| !is_taken[other]);
        let (other, places) = free.find_map(|other| Some((other, places_in(&groups[other])?)))?;
        is_taken[other] = true;
        let base: usize = groups[..other].iter().map(|group| group.origins.len()).sum();
        images.extend(places.into_iter().map(|place| base as u16 + u16::from(place)));
    }
    Some(images)
}

/// Walls get no number, so that more boards fit into one word.
fn cell_number(board: &Board, cell: Cell) -> usize {
    board.index_of(cell) - board.walls().partition_point(|&wall| wall < cell)
}

fn list_bits<const WORDS: usize>(group: &Group) -> Key<WORDS> {
    let Field::List(bit) = group.field else { return Key::ZERO };
    Key::of(((1_u128 << (group.members.len() * group.width())) - 1) as u64, bit)
}
