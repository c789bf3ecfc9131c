//! A puzzle whose positions are packed into a few words, with mirror images merged as they are made.
//!
//! A *spot* is a place of a [group](groups). All spots are numbered through, and tables tell all about each.

mod build;
mod groups;
mod guide;
mod key;
mod pairs;
mod resting;

pub(super) use groups::Layout;
pub(super) use resting::Resting;

use super::run::Encoding;
use crate::SearchProblem;
use crate::blocks::cell_set::CellSet;
use crate::blocks::track::{Placement, destinations};
use crate::blocks::{Metric, Move};
use crate::grid::Cell;
use guide::Guide;
use key::{Key, List};
use pairs::PairTable;
use std::ops::Range;
use std::sync::Arc;

/// One word has a bit for each.
pub(super) const MAX_PIECES: usize = 64;

#[derive(Clone, Copy)]
struct Spot<const WORDS: usize> {
    /// What a piece here flips in a key, unless its group is a `list` of several.
    code: Key<WORDS>,
    list: List,
    /// The first spot of its group.
    base: u16,
    estimate: u16,
}

/// Where a key has the place of one piece of a list.
#[derive(Clone, Copy)]
struct Slot {
    word: u8,
    shift: u8,
    mask: u8,
    base: u16,
}

impl Slot {
    #[inline(always)]
    fn spot_in<const WORDS: usize>(self, key: Key<WORDS>) -> u16 {
        self.base + u16::from((key.0[usize::from(self.word) % WORDS] >> self.shift) as u8 & self.mask)
    }
}

#[derive(Clone)]
pub(super) struct Packed<const WORDS: usize> {
    placements: Placements,
    pairs: Option<Box<PairTable<WORDS>>>,
    spots: Vec<Spot<WORDS>>,
    origins: Vec<Cell>,
    slots: Vec<Slot>,
    /// The bits of all masks, and what each means.
    masks: Key<WORDS>,
    spot_of_bit: [[u16; 64]; WORDS],
    /// The bits of all groups; those that the goal cares about; and what it wants there.
    fields: Key<WORDS>,
    goal_fields: Key<WORDS>,
    goal: Key<WORDS>,
    /// The first is the real one.
    starts: Vec<Key<WORDS>>,
    /// For each mirror, the image of each spot.
    mirrors: Vec<Vec<u16>>,
    /// The spots of the first group with a goal.
    leader: Range<u16>,
    metric: Metric,
    is_cut_off: bool,
    guide: Option<Arc<Guide<WORDS>>>,
}

/// The placement at each spot, in sets of as many words as the cells that are no walls need.
#[derive(Clone)]
enum Placements {
    Small(Vec<Placement<1>>),
    Medium(Vec<Placement<2>>),
    Large(Vec<Placement<4>>),
}

macro_rules! with_placements {
    ($any:expr, $placements:ident => $work:expr) => {
        match $any {
            Placements::Small($placements) => $work,
            Placements::Medium($placements) => $work,
            Placements::Large($placements) => $work,
        }
    };
}
use with_placements;

impl<const WORDS: usize> Packed<WORDS> {
    /// Calls `visit` with the spot of each piece.
    #[inline(always)]
    fn each_piece(&self, key: Key<WORDS>, mut visit: impl FnMut(u16)) {
        self.slots.iter().for_each(|slot| visit(slot.spot_in(key)));
        self.each_masked(key.and(self.masks), visit);
    }

    /// Calls `visit` with the spot that each of these bits of masks means.
    #[inline(always)]
    fn each_masked(&self, bits: Key<WORDS>, mut visit: impl FnMut(u16)) {
        for (mut bits, spots) in bits.0.into_iter().zip(&self.spot_of_bit) {
            while bits != 0 {
                visit(spots[bits.trailing_zeros() as usize % 64]);
                bits &= bits - 1;
            }
        }
    }

    /// The spot of each piece. They stay where they were written, as a copy would have to wait for all those writes.
    #[inline(always)]
    fn unpack<'a>(&self, key: Key<WORDS>, spots: &'a mut [u16; MAX_PIECES]) -> &'a [u16] {
        let mut count: usize = 0;
        self.each_piece(key, |spot| {
            spots[count % MAX_PIECES] = spot;
            count += 1;
        });
        &spots[..count]
    }

    /// An empty list has all its pieces at its first place, from where each is moved to its own.
    #[inline]
    fn pack(&self, spots: impl IntoIterator<Item = u16>) -> Key<WORDS> {
        spots.into_iter().fold(Key::ZERO, |key, at| match self.spots[usize::from(at)] {
            Spot { code, list: List { count: 0, .. }, .. } => key.xor(code),
            Spot { list, base, .. } => key.relisted(list, 0, (at - base) as u8),
        })
    }

    #[inline(always)]
    fn moved(&self, key: Key<WORDS>, from: u16, to: u16) -> Key<WORDS> {
        match self.spots[usize::from(from)] {
            Spot { code, list: List { count: 0, .. }, .. } => key.xor(code).xor(self.spots[usize::from(to)].code),
            Spot { list, base, .. } => key.relisted(list, (from - base) as u8, (to - base) as u8),
        }
    }

    /// The image in each mirror. The rest is `key`.
    #[inline(always)]
    fn images(&self, pieces: &[u16], key: Key<WORDS>) -> [Key<WORDS>; 3] {
        let mut images = [key; 3];
        for (image, mirror) in images.iter_mut().zip(&self.mirrors) {
            *image = self.pack(pieces.iter().map(|&spot| mirror[usize::from(spot)]));
        }
        images
    }

    /// Calls `emit` with the two spots of each move, and the least image of where it leads.
    ///
    /// A copy of this in each driver would gain little, and cost every user a minute of compiling.
    #[inline(never)]
    fn each_move(&self, key: Key<WORDS>, emit: &mut dyn FnMut(u16, u16, Key<WORDS>)) {
        with_placements!(&self.placements, placements => self.each_move_among(placements, key, emit));
    }

    #[inline]
    fn each_move_among<const CELLS: usize>(
        &self,
        placements: &[Placement<CELLS>],
        key: Key<WORDS>,
        emit: &mut dyn FnMut(u16, u16, Key<WORDS>),
    ) {
        let mut spots = [0; MAX_PIECES];
        let pieces = self.unpack(key, &mut spots);
        let images = self.images(pieces, key);
        let placement = |spot: u16| &placements[usize::from(spot)];
        let taken = pieces.iter().fold(CellSet::EMPTY, |taken, &spot| taken.union(&placement(spot).covers));
        // Few pieces can move, and which is hard to predict; so they are found first, without a branch.
        let mut movable =
            pieces.iter().rfold(0_u64, |bits, &spot| bits << 1 | u64::from(placement(spot).can_move(&taken)));
        while movable != 0 {
            let from = pieces[movable.trailing_zeros() as usize];
            movable &= movable - 1;
            let base = self.spots[usize::from(from)].base;
            let others = taken.without(&placement(from).covers);
            let mut onward = destinations(&placements[usize::from(base)..], (from - base) as u8, &others, self.metric);
            while let Some(place) = onward.pop() {
                let to = base + u16::from(place);
                let mut next = self.moved(key, from, to);
                for (&image, mirror) in images.iter().zip(&self.mirrors) {
                    next = next.least(self.moved(image, mirror[usize::from(from)], mirror[usize::from(to)]));
                }
                emit(from, to, next);
            }
        }
    }

    #[inline(never)]
    fn least_image(&self, key: Key<WORDS>) -> Key<WORDS> {
        self.images(self.unpack(key, &mut [0; MAX_PIECES]), key).into_iter().fold(key, Key::least)
    }
}

impl<const WORDS: usize> SearchProblem for Packed<WORDS> {
    type State = Key<WORDS>;
    type Move = ();

    fn start(&self) -> Key<WORDS> {
        self.least_image(self.starts[0])
    }

    fn starts(&self, emit: impl FnMut(Key<WORDS>)) {
        self.starts.iter().map(|&start| self.least_image(start)).for_each(emit);
    }

    #[inline]
    fn is_goal(&self, key: &Key<WORDS>) -> bool {
        key.and(self.goal_fields) == self.goal
    }

    #[inline]
    fn successors(&self, &key: &Key<WORDS>, mut emit: impl FnMut((), Key<WORDS>)) {
        match &self.pairs {
            Some(pairs) => pairs.successors(self, key, pairs::NOWHERE, |next, _| emit((), next)),
            None => self.each_move(key, &mut |_, _, next| emit((), next)),
        }
    }

    #[inline(never)]
    fn heuristic(&self, &key: &Key<WORDS>) -> u32 {
        let mut alone: u32 = 0;
        self.each_piece(key, |spot| alone += u32::from(self.spots[usize::from(spot)].estimate));
        alone + self.guide.as_ref().map_or(0, |guide| guide.surplus(key))
    }

    fn is_reversible(&self) -> bool {
        true
    }

    /// Where each piece stands, together with where the first piece of the goal does.
    #[inline]
    fn facts(&self, &key: &Key<WORDS>, mut emit: impl FnMut(u64)) {
        let mut spots = [0; MAX_PIECES];
        let pieces = self.unpack(key, &mut spots);
        let leader = pieces.iter().find(|spot| self.leader.contains(spot)).map_or(0, |&spot| u64::from(spot));
        for &spot in pieces {
            emit(leader << 16 | u64::from(spot));
        }
    }

    fn is_unsolvable(&self) -> bool {
        self.is_cut_off
    }
}

impl<const WORDS: usize> Encoding for Packed<WORDS> {
    /// Follows the images from the real start.
    fn moves_of(&self, path: &[Key<WORDS>], _: &[()]) -> Vec<Move> {
        let step = |key: &mut Key<WORDS>, wanted: &Key<WORDS>| {
            let mut found: Option<(u16, u16)> = None;
            self.each_move(*key, &mut |from, to, next| found = found.or((next == *wanted).then_some((from, to))));
            let (from, to) = found?;
            *key = self.moved(*key, from, to);
            Move::new(self.origins[usize::from(from)], self.origins[usize::from(to)])
        };
        path[1..].iter().scan(self.starts[0], step).collect()
    }
}
