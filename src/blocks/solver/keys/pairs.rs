//! A move table for boards with two blanks.
//!
//! Where a piece can go depends only on its placement and on the blanks. There are few pairs of blanks, and with two
//! blanks no piece has more than two moves. Placements take one byte here.

use super::key::Key;
use super::layout::KeyLayout;
use crate::blocks::cell_set::CellSet;
use crate::blocks::footprint::destinations;
use crate::blocks::mirror::Mirror;
use crate::blocks::placements::{Placement, Placements};
use std::hint::select_unpredictable;

/// The placement that stands for no move, and for no piece.
pub(super) const NOWHERE: u8 = u8::MAX;
/// Two blanks have at most eight neighbours, with two moves each, so no list is this long.
const LIST_LEN: usize = 32;
/// The pieces of masks are listed this many at a time. It is rare that more of them can move.
const BATCH: usize = 4;

/// What some pieces cover, and their bits of the mirror image.
#[derive(Clone, Copy)]
struct Digest<const WORDS: usize> {
    covers: u64,
    image: Key<WORDS>,
}

impl<const WORDS: usize> Digest<WORDS> {
    const EMPTY: Self = Self {
        covers: 0,
        image: Key::ZERO,
    };

    #[inline]
    fn with(self, other: Self) -> Self {
        Self {
            covers: self.covers ^ other.covers,
            image: self.image.xor(other.image),
        }
    }
}

/// For a piece at one placement: the bits that it flips in a key, its digest, and its placement in the mirror.
#[derive(Clone, Copy)]
struct Trace<const WORDS: usize> {
    bits: Key<WORDS>,
    digest: Digest<WORDS>,
    twin: u8,
}

/// The placements from which and to which moves lead, with room to write two at any index.
struct MoveList {
    froms: [u8; LIST_LEN + 1],
    tos: [u8; LIST_LEN + 1],
}

#[derive(Clone)]
pub(super) struct PairTable<const WORDS: usize> {
    /// The cells that are not walls.
    cells: u64,
    traces: [Trace<WORDS>; 256],
    /// How many placements there are. The next number is a dummy placement that has no moves.
    placements: usize,
    /// The placement that each bit of the masks means, and after them the dummy.
    placement_of_bit: [[u8; 65]; WORDS],
    /// For each byte of a key and each of its values, what the pieces of its masks cover.
    covers_by_byte: Vec<[u64; 256]>,
    /// The same for their bits of the mirror image, if the board has one. As a separate table, it lets the covers fit
    /// into the first-level cache.
    image_by_byte: Vec<[Key<WORDS>; 256]>,
    has_mirror: bool,
    /// For each pair of blanks and each placement, the placements that its moves lead to.
    moves: Vec<[u8; 2]>,
    /// For each pair of blanks, the bits of masks whose pieces can move.
    movers: Vec<Key<WORDS>>,
}

impl<const WORDS: usize> PairTable<WORDS> {
    /// `None` if the `pieces` do not leave two blanks, or if the board is large, or has lists or several mirrors.
    pub fn new(
        placements: &Placements,
        layout: &KeyLayout<WORDS>,
        pieces: &[Placement],
        mirrors: &[Mirror],
    ) -> Option<Box<Self>> {
        let covers = |placement: Placement| {
            Some(
                placements.small_track(placement)?[usize::from(placements.number(placement))]
                    .covers
                    .0[0],
            )
        };
        let mut blanks = placements.cell_count();
        for &piece in pieces {
            blanks -= covers(piece)?.count_ones() as usize;
        }
        let has_lists = layout.codes.iter().any(|code| code.list.count > 0);
        if blanks != 2 || placements.count() >= NOWHERE.into() || mirrors.len() > 1 || has_lists {
            return None;
        }
        let mut table = Box::new(Self {
            cells: u64::MAX >> (64 - placements.cell_count()),
            traces: [Trace {
                bits: Key::ZERO,
                digest: Digest::EMPTY,
                twin: NOWHERE,
            }; 256],
            placements: placements.count(),
            placement_of_bit: [[placements.count() as u8; 65]; WORDS],
            covers_by_byte: Vec::new(),
            image_by_byte: Vec::new(),
            has_mirror: !mirrors.is_empty(),
            moves: Vec::with_capacity(placements.cell_count().pow(2) / 2 * (placements.count() + 1)),
            movers: Vec::new(),
        });
        let mut used: Vec<Placement> = Vec::new();
        for placement in 0..placements.count() {
            let twin = mirrors
                .first()
                .map_or(placement, |mirror| mirror.images[placement].into());
            let digest = Digest {
                covers: covers(placement as Placement)?,
                image: layout.codes[twin].bits,
            };
            table.traces[placement] = Trace {
                bits: layout.codes[placement].bits,
                digest,
                twin: twin as u8,
            };
            used.extend(layout.has(placement as Placement).then_some(placement as Placement));
        }
        for byte in 0..8 * WORDS {
            table.add_byte(layout, byte);
        }
        for second in 0..placements.cell_count() {
            for first in 0..second {
                table.add_pair(placements, layout, &used, 1 << first | 1 << second)?;
            }
        }
        Some(table)
    }

    fn add_byte(&mut self, layout: &KeyLayout<WORDS>, byte: usize) {
        let masks = layout.masks.byte(byte);
        let mut digests = [Digest::EMPTY; 256];
        for bit in 0..8 {
            let placement = layout.placement_of_bit[8 * byte + bit];
            self.placement_of_bit[byte / 8][byte % 8 * 8 + bit] = placement as u8;
            let lone = if masks >> bit & 1 == 0 {
                Digest::EMPTY
            } else {
                self.traces[usize::from(placement)].digest
            };
            for value in 0..1 << bit {
                digests[1 << bit | value] = digests[value].with(lone);
            }
        }
        self.covers_by_byte.push(digests.map(|digest| digest.covers));
        if self.has_mirror {
            self.image_by_byte.push(digests.map(|digest| digest.image));
        }
    }

    fn add_pair(
        &mut self,
        placements: &Placements,
        layout: &KeyLayout<WORDS>,
        used: &[Placement],
        blanks: u64,
    ) -> Option<()> {
        let taken = CellSet([self.cells ^ blanks]);
        let first = self.moves.len();
        self.moves.resize(first + self.placements + 1, [NOWHERE; 2]);
        let mut movers = Key::ZERO;
        for &from in used {
            let track = placements.small_track(from)?;
            let number = placements.number(from);
            let footprint = &track[usize::from(number)];
            if footprint.can_move(&taken) {
                let mut onward = destinations(track, number, &taken.without(&footprint.covers), placements.metric);
                for to in &mut self.moves[first + usize::from(from)] {
                    *to = onward.pop().map_or(NOWHERE, |to| from as u8 - number + to);
                }
                movers = movers.xor(layout.codes[usize::from(from)].bits.and(layout.masks));
            }
        }
        self.movers.push(movers);
        Some(())
    }

    /// Calls `emit` with the canonical key of each successor of `key`, and the placement of the moved piece in it. The
    /// piece at `skipped` is not moved.
    #[inline]
    pub fn successors(
        &self,
        layout: &KeyLayout<WORDS>,
        key: Key<WORDS>,
        skipped: u8,
        mut emit: impl FnMut(Key<WORDS>, u8),
    ) {
        let mut list = MoveList {
            froms: [0; LIST_LEN + 1],
            tos: [0; LIST_LEN + 1],
        };
        let (count, image) = self.list(layout, key, skipped, &mut list);
        for at in 0..count % LIST_LEN {
            let from = list.froms[at];
            let to = list.tos[at];
            let left = &self.traces[usize::from(from)];
            let entered = &self.traces[usize::from(to)];
            let direct = key.xor(left.bits).xor(entered.bits);
            let least = direct.least(image.xor(left.digest.image).xor(entered.digest.image));
            emit(least, select_unpredictable(least.0 == direct.0, to, entered.twin));
        }
    }

    /// Fills `list`. Returns how many moves there are, and the image of `key`.
    #[inline(never)]
    fn list(
        &self,
        layout: &KeyLayout<WORDS>,
        key: Key<WORDS>,
        skipped: u8,
        list: &mut MoveList,
    ) -> (usize, Key<WORDS>) {
        let mut all = Digest::EMPTY;
        // Loops of a known length unroll.
        for (byte, covers) in self.covers_by_byte[..8 * WORDS].iter().enumerate() {
            all.covers ^= covers[usize::from(key.byte(byte))];
        }
        if self.has_mirror {
            for (byte, images) in self.image_by_byte[..8 * WORDS].iter().enumerate() {
                all.image = all.image.xor(images[usize::from(key.byte(byte))]);
            }
        }
        layout.each_listed(key, |placement| {
            all = all.with(self.traces[usize::from(placement as u8)].digest);
        });
        let blanks = self.cells ^ all.covers;
        let first = blanks.trailing_zeros() as usize;
        let second = (blanks & blanks.wrapping_sub(1)).trailing_zeros() as usize;
        let pair = second * (second - 1) / 2 + first;
        let moves = &self.moves[pair * (self.placements + 1)..];

        // How many pieces can move, and how far, is hard to predict, so almost nothing branches on it.
        let mut count: usize = 0;
        let mut add = |from: u8| {
            let tos = moves[usize::from(from)];
            let at = count % LIST_LEN;
            list.froms[at..at + 2].fill(from);
            list.tos[at..at + 2].copy_from_slice(&tos);
            count += usize::from(tos[0] != NOWHERE) + usize::from(tos[1] != NOWHERE);
        };
        layout.each_listed(key, |from| {
            add(select_unpredictable(
                from as u8 == skipped,
                self.placements as u8,
                from as u8,
            ));
        });
        let movable = key.xor(self.traces[usize::from(skipped)].bits).and(self.movers[pair]);
        for word in 0..WORDS {
            let mut bits = movable.0[word];
            loop {
                for _ in 0..BATCH {
                    add(self.placement_of_bit[word][bits.trailing_zeros() as usize]);
                    bits &= bits.wrapping_sub(1);
                }
                if bits == 0 {
                    break;
                }
            }
        }
        (count, if self.has_mirror { all.image } else { key })
    }
}
