//! The moves on a board with two blanks, looked up.
//!
//! Where a piece can go depends only on its spot and on the blanks. There are few pairs of blanks, and with a pair no
//! piece has more than two moves.

use super::{Key, Packed, Placements};
use crate::blocks::cell_set::CellSet;
use crate::blocks::track::destinations;

/// The spot of no move.
const NOWHERE: u8 = u8::MAX;
/// Two blanks have at most eight neighbours, with two moves each.
pub(super) const MAX_MOVES: usize = 16;

/// What a piece at a spot covers, and what it flips in a key and in its mirror image.
#[derive(Clone, Copy)]
struct Trace<const WORDS: usize> {
    covers: u64,
    codes: [Key<WORDS>; 2],
}

#[derive(Clone)]
pub(super) struct PairTable<const WORDS: usize> {
    /// The cells that are no walls.
    cells: u64,
    traces: [Trace<WORDS>; 256],
    spots: usize,
    /// For each pair of blanks and each spot, the spots that its moves lead to.
    moves: Vec<[u8; 2]>,
}

impl<const WORDS: usize> PairTable<WORDS> {
    /// For a board of so many `cells` with two blanks; `None` if it is large, or has lists or several mirrors.
    pub fn new(packed: &Packed<WORDS>, cells: usize) -> Option<Self> {
        let Packed { placements: Placements::Small(placements), spots, mirrors, .. } = packed else { return None };
        if spots.len() >= NOWHERE.into() || mirrors.len() > 1 || spots.iter().any(|spot| spot.list.count > 0) {
            return None;
        }
        let traces = std::array::from_fn(|spot| {
            let spot = spot.min(spots.len() - 1);
            let image = mirrors.first().map_or(spot, |mirror| mirror[spot].into());
            Trace { covers: placements[spot].covers.word(), codes: [spots[spot].code, spots[image].code] }
        });
        let all = u64::MAX >> (64 - cells);
        let mut moves: Vec<[u8; 2]> = Vec::with_capacity(cells * cells / 2 * spots.len());
        for blanks in (0..cells).flat_map(|second| (0..second).map(move |first| 1_u64 << first | 1 << second)) {
            let taken = CellSet::of_word(all ^ blanks);
            moves.extend((0..=u8::MAX).zip(placements.iter().zip(spots)).map(|(from, (placement, spot))| {
                if !placement.can_move(&taken) {
                    return [NOWHERE; 2];
                }
                let base = spot.base as u8;
                let mut onward = destinations(
                    &placements[usize::from(base)..],
                    from - base,
                    &taken.without(&placement.covers),
                    packed.metric,
                );
                [(); 2].map(|()| onward.pop().map_or(NOWHERE, |place| base + place))
            }));
        }
        Some(Self { cells: all, traces, spots: spots.len(), moves })
    }

    /// Fills `found` with the least image of each successor of `key`, and returns their number.
    #[inline(never)]
    pub fn successors(&self, packed: &Packed<WORDS>, key: Key<WORDS>, found: &mut [Key<WORDS>; MAX_MOVES]) -> usize {
        let trace = |spot: u8| &self.traces[usize::from(spot)];
        let mut pieces = [0_u8; super::MAX_PIECES];
        let mut piece_count: usize = 0;
        let mut blanks = self.cells;
        let mut image = Key::ZERO;
        packed.each_piece(key, |spot| {
            pieces[piece_count % super::MAX_PIECES] = spot as u8;
            piece_count += 1;
            blanks ^= trace(spot as u8).covers;
            image = image.xor(trace(spot as u8).codes[1]);
        });
        let first = blanks.trailing_zeros() as usize;
        let second = (blanks & blanks.wrapping_sub(1)).trailing_zeros() as usize;
        let moves = &self.moves[(second * (second - 1) / 2 + first) * self.spots..];

        // Few pieces can move, and which is hard to predict; so the moves are listed first, without a branch.
        let mut listed = [[0_u8; 2]; 2 * MAX_MOVES];
        let mut count: usize = 0;
        for &from in &pieces[..piece_count] {
            for to in moves[usize::from(from)] {
                listed[count % (2 * MAX_MOVES)] = [from, to];
                count += usize::from(to != NOWHERE);
            }
        }
        for (next, &[from, to]) in found.iter_mut().zip(&listed[..count]) {
            let flipped = |key: Key<WORDS>, side: usize| key.xor(trace(from).codes[side]).xor(trace(to).codes[side]);
            *next = flipped(key, 0).least(flipped(image, 1));
        }
        count
    }
}
