//! Breadth-first search for the usual two blanks, in as few instructions as can be.
//!
//! A position travels with its mirror image, so that a move updates both with one `xor` each. The lesser of the two
//! stands for both in the set of those seen.
//!
//! In the piece metric, two moves in a row of one piece are worth one at most. So a position remembers the piece that has
//! just moved, and leaves it be. The search loses nothing by that: whichever way it first finds to a position, all that
//! this piece could reach from there is already found from the position before. That spares two successors in five.

use super::movegen::Table;
use super::position::origin_of;
use super::{Exit, Metric, Move, Position, Puzzle};
use crate::{SearchProblem, Solution};

/// The bit that is no centre.
const NOBODY: u8 = 63;
/// Two blanks have at most eight neighbours, with two moves each.
const MAX_MOVES: usize = 16;
/// The set of positions is at most an eighth full.
const SLOTS_PER_POSITION: usize = 8;
const LEAST_SLOTS: usize = 1 << 10;

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The bits of the position, and of its image. If the exit has no symmetry, both are the same.
    images: [u64; 2],
    parent: u32,
    /// The centres of the move that led here.
    from: u8,
    to: u8,
}

impl Visit {
    #[inline]
    fn key(&self) -> u64 {
        self.images[0].min(self.images[1])
    }
}

pub(super) fn solve(puzzle: &Puzzle) -> Option<Solution<Position, Move>> {
    let metric = puzzle.board().metric();
    let table = Table::of(metric);
    let images_of = |position: Position| {
        [position.0, if puzzle.exit() == Exit::Middle { position.mirrored().0 } else { position.0 }]
    };
    let traces: [[u64; 2]; 64] = std::array::from_fn(|centre| images_of(Position::trace(centre as u8)));
    let rests = u64::from(metric == Metric::Piece);

    // Beyond `len` there is room to write to, so that keeping a successor or not takes no branch.
    let mut visits = vec![Visit { images: images_of(puzzle.start()), parent: 0, from: NOBODY, to: NOBODY }];
    let mut len: usize = 1;
    let mut seen = Seen::default();
    let mut layer = 0..1;
    while !layer.is_empty() {
        for id in layer.clone() {
            let Visit { images, to: resting, .. } = visits[id];
            if puzzle.is_goal(&Position(images[0])) {
                return Some(way_to(&visits, id));
            }
            if len >= seen.full_at {
                seen.renew(&visits[..len]);
                visits.resize(visits.len().max(seen.full_at + MAX_MOVES), Visit::default());
            }
            let (mut moves, destinations) = table.moves(Position(images[0]), !(rests << resting));
            while moves != 0 {
                let option = moves.trailing_zeros() as u8 % 128;
                moves &= moves - 1;
                let from = option % 64;
                let to = destinations[usize::from(option)] % 64;
                let images =
                    [0, 1].map(|side| images[side] ^ traces[usize::from(from)][side] ^ traces[usize::from(to)][side]);
                let next = Visit { images, parent: id as u32, from, to };
                visits[len] = next;
                len += usize::from(seen.insert(next.key()));
            }
        }
        seen.first_needed = layer.start;
        layer = layer.end..len;
    }
    None
}

/// An open-addressing set of keys. None is 0, as each position has its blanks.
///
/// Every move can be undone, so a successor repeats no position older than the layer before. When the set is full it
/// forgets those, and so stays in the cache.
#[derive(Default)]
struct Seen {
    slots: Vec<u64>,
    first_needed: usize,
    /// The number of visits at which it is full.
    full_at: usize,
}

impl Seen {
    /// Returns whether `key` is new.
    #[inline]
    fn insert(&mut self, key: u64) -> bool {
        let mut at = ((u128::from(key.wrapping_mul(0x9E37_79B9_7F4A_7C15)) * self.slots.len() as u128) >> 64) as usize;
        loop {
            let Some(slot) = self.slots.get_mut(at) else {
                at = 0;
                continue;
            };
            // One test for an empty slot and for its own.
            if (*slot).min(*slot ^ key) == 0 {
                return std::mem::replace(slot, key) == 0;
            }
            at += 1;
        }
    }

    #[cold]
    fn renew(&mut self, visits: &[Visit]) {
        let needed = &visits[self.first_needed..];
        let len = (3 * SLOTS_PER_POSITION * needed.len()).next_power_of_two().max(self.slots.len()).max(LEAST_SLOTS);
        self.slots.clear();
        self.slots.resize(len, 0);
        self.full_at = self.first_needed + len / SLOTS_PER_POSITION;
        for visit in needed {
            self.insert(visit.key());
        }
    }
}

fn way_to(visits: &[Visit], goal: usize) -> Solution<Position, Move> {
    let mut way: Vec<Visit> = std::iter::successors(Some(goal), |&id| (id > 0).then(|| visits[id].parent as usize))
        .map(|id| visits[id])
        .collect();
    way.reverse();
    let moves: Vec<Move> =
        way[1..].iter().map(|visit| Move::between(origin_of(visit.from), origin_of(visit.to))).collect();
    let cost = moves.len() as u64;
    Solution::new(way.iter().map(|visit| Position(visit.images[0])).collect(), moves, cost)
}
