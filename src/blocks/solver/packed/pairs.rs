//! The moves on a board with two blanks, looked up.
//!
//! Where a piece can go depends only on its spot and on the blanks. There are few pairs of blanks, and with a pair no
//! piece has more than two moves.

use super::{Key, Packed, Placements};
use crate::blocks::cell_set::CellSet;
use crate::blocks::track::{Placement, destinations};
use std::hint::select_unpredictable;

/// The spot of no move, and of no piece.
pub(super) const NOWHERE: u8 = u8::MAX;
/// Two blanks have at most eight neighbours, with two moves each, so no list is this long.
const LIST_LEN: usize = 32;
/// The pieces of masks are listed this many at a time. Seldom can more of them move.
const BATCH: usize = 4;

/// What some pieces cover, and their bits of the mirror image.
#[derive(Clone, Copy)]
struct Digest<const WORDS: usize> {
    covers: u64,
    image: Key<WORDS>,
}

impl<const WORDS: usize> Digest<WORDS> {
    const EMPTY: Self = Self { covers: 0, image: Key::ZERO };

    #[inline]
    fn with(self, other: Self) -> Self {
        Self { covers: self.covers ^ other.covers, image: self.image.xor(other.image) }
    }
}

/// What a piece at a spot flips in a key, its digest, and its spot in the mirror.
#[derive(Clone, Copy)]
struct Trace<const WORDS: usize> {
    code: Key<WORDS>,
    digest: Digest<WORDS>,
    twin: u8,
}

/// The spots from which and to which moves lead, with room to write two at any place.
struct List {
    froms: [u8; LIST_LEN + 1],
    tos: [u8; LIST_LEN + 1],
}

#[derive(Clone)]
pub(super) struct PairTable<const WORDS: usize> {
    /// The cells that are no walls.
    cells: u64,
    traces: [Trace<WORDS>; 256],
    /// How many spots there are. The next number is a spot that has no moves.
    spots: usize,
    /// The spot that each bit of masks means, and after them the one that has no moves.
    spot_of_bit: [[u8; 65]; WORDS],
    /// For each byte of a key that has masks: its number, and the digest of each value.
    bytes: Vec<(usize, [Digest<WORDS>; 256])>,
    /// For each pair of blanks and each spot, the spots that its moves lead to.
    moves: Vec<[u8; 2]>,
    /// For each pair of blanks, the bits of masks whose pieces can move.
    movers: Vec<Key<WORDS>>,
}

impl<const WORDS: usize> PairTable<WORDS> {
    /// For a board of so many `cells` with two blanks; `None` if it is large, or has lists or several mirrors.
    pub fn new(packed: &Packed<WORDS>, cells: usize) -> Option<Self> {
        let Packed { placements: Placements::Small(placements), spots, mirrors, .. } = packed else { return None };
        if spots.len() >= NOWHERE.into() || mirrors.len() > 1 || spots.iter().any(|spot| spot.list.count > 0) {
            return None;
        }
        let traces = std::array::from_fn(|spot| {
            if spot >= spots.len() {
                return Trace { code: Key::ZERO, digest: Digest::EMPTY, twin: NOWHERE };
            }
            let twin = mirrors.first().map_or(spot, |mirror| mirror[spot].into());
            let digest = Digest { covers: placements[spot].covers.word(), image: spots[twin].code };
            Trace { code: spots[spot].code, digest, twin: twin as u8 }
        });
        let mut table = Self {
            cells: u64::MAX >> (64 - cells),
            traces,
            spots: spots.len(),
            spot_of_bit: packed
                .spot_of_bit
                .map(|word| std::array::from_fn(|bit| word.get(bit).map_or(spots.len() as u8, |&spot| spot as u8))),
            bytes: Vec::new(),
            moves: Vec::with_capacity(cells * cells / 2 * (spots.len() + 1)),
            movers: Vec::new(),
        };
        for byte in (0..8 * WORDS).filter(|&byte| packed.masks.byte(byte) != 0) {
            table.add_byte(packed, byte);
        }
        for blanks in (0..cells).flat_map(|second| (0..second).map(move |first| 1_u64 << first | 1 << second)) {
            table.add_pair(packed, placements, blanks);
        }
        Some(table)
    }

    fn add_byte(&mut self, packed: &Packed<WORDS>, byte: usize) {
        let mut digests = [Digest::EMPTY; 256];
        for bit in 0..8 {
            let mut lone = Digest::EMPTY;
            let bits = Key::of(1, 8 * byte + bit).and(packed.masks);
            packed.each_masked(bits, |spot| lone = self.traces[usize::from(spot)].digest);
            (0..1 << bit).for_each(|value| digests[1 << bit | value] = digests[value].with(lone));
        }
        self.bytes.push((byte, digests));
    }

    fn add_pair(&mut self, packed: &Packed<WORDS>, placements: &[Placement<1>], blanks: u64) {
        let (taken, first) = (CellSet::of_word(self.cells ^ blanks), self.moves.len());
        self.moves.resize(first + self.spots + 1, [NOWHERE; 2]);
        let mut movers = Key::ZERO;
        for (from, placement) in placements.iter().enumerate().filter(|(_, placement)| placement.can_move(&taken)) {
            let (base, others) = (usize::from(packed.spots[from].base), taken.without(&placement.covers));
            let mut onward = destinations(&placements[base..], (from - base) as u8, &others, packed.metric);
            self.moves[first + from] = [(); 2].map(|()| onward.pop().map_or(NOWHERE, |place| base as u8 + place));
            movers = movers.xor(packed.spots[from].code.and(packed.masks));
        }
        self.movers.push(movers);
    }

    /// Calls `emit` with the least image of each successor of `key`, and the spot that the moved piece has in it. The
    /// piece at `resting` stays put.
    #[inline]
    pub fn successors(
        &self,
        packed: &Packed<WORDS>,
        key: Key<WORDS>,
        resting: u8,
        mut emit: impl FnMut(Key<WORDS>, u8),
    ) {
        let mut list = List { froms: [0; LIST_LEN + 1], tos: [0; LIST_LEN + 1] };
        let (count, image) = self.list(packed, key, resting, &mut list);
        for (&from, &to) in list.froms.iter().zip(&list.tos).take(count) {
            let (left, entered) = (&self.traces[usize::from(from)], &self.traces[usize::from(to)]);
            let direct = key.xor(left.code).xor(entered.code);
            let least = direct.least(image.xor(left.digest.image).xor(entered.digest.image));
            emit(least, select_unpredictable(least == direct, to, entered.twin));
        }
    }

    /// Fills `list`. Returns how many moves there are, and the image of `key`.
    #[inline(never)]
    fn list(&self, packed: &Packed<WORDS>, key: Key<WORDS>, resting: u8, list: &mut List) -> (usize, Key<WORDS>) {
        let mut all = Digest::EMPTY;
        for (byte, digests) in &self.bytes {
            all = all.with(digests[usize::from(key.byte(*byte))]);
        }
        for slot in &packed.slots {
            all = all.with(self.traces[usize::from(slot.spot_in(key) as u8)].digest);
        }
        let blanks = self.cells ^ all.covers;
        let first = blanks.trailing_zeros() as usize;
        let second = (blanks & blanks.wrapping_sub(1)).trailing_zeros() as usize;
        let pair = second * (second - 1) / 2 + first;
        let moves = &self.moves[pair * (self.spots + 1)..];

        // How many pieces can move, and how far, is hard to predict; so next to nothing branches on it.
        let mut count: usize = 0;
        let mut add = |from: u8| {
            let (tos, at) = (moves[usize::from(from)], count % LIST_LEN);
            list.froms[at..at + 2].fill(from);
            list.tos[at..at + 2].copy_from_slice(&tos);
            count += usize::from(tos[0] != NOWHERE) + usize::from(tos[1] != NOWHERE);
        };
        for slot in &packed.slots {
            let from = slot.spot_in(key) as u8;
            add(select_unpredictable(from == resting, self.spots as u8, from));
        }
        let awake = key.xor(self.traces[usize::from(resting)].code);
        for (mut bits, spots) in awake.and(self.movers[pair]).0.into_iter().zip(&self.spot_of_bit) {
            loop {
                for _ in 0..BATCH {
                    add(spots[bits.trailing_zeros() as usize]);
                    bits &= bits.wrapping_sub(1);
                }
                if bits == 0 {
                    break;
                }
            }
        }
        (count, all.image)
    }
}
