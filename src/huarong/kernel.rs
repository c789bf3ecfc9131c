//! Breadth-first search for the usual two blanks, in as few instructions as can be.
//!
//! How many moves a position has, and whether a successor is new, are branches that no processor can foresee. So a whole
//! layer passes through three loops that have neither: list the moves, make them, and sift out the repeats. Each writes
//! its output whether it is wanted or not, and only counts what is.
//!
//! A position travels with its mirror image, so that a move updates both with one `xor` each. The lesser of the two
//! stands for both in the set of those seen.
//!
//! In the piece metric, two moves in a row of one piece are worth one at most. So a position remembers the piece that has
//! just moved, and leaves it be. The search loses nothing by that: whichever way it first finds to a position, all that
//! this piece could reach from there is already found from the position before. That spares two successors in five.

use super::movegen::Table;
use super::position::origin_of;
use super::seen::Seen;
use super::{Exit, Metric, Move, Position, Puzzle};
use crate::{SearchProblem, Solution};

/// The bit that is no centre.
const NOBODY: u8 = 63;
/// Moves are listed this many at a time. Few positions have more.
const BATCH: usize = 4;

/// The bits of a position, and of its image. If the exit has no symmetry, both are the same.
type Images = [u64; 2];

#[inline]
fn key(images: &Images) -> u64 {
    images[0].min(images[1])
}

/// A move that is yet to be made.
#[derive(Clone, Copy, Default)]
struct Candidate {
    /// The place of the position in its layer.
    parent: u32,
    /// The move's number in the table.
    number: u16,
}

/// The move that first led to a position.
#[derive(Clone, Copy)]
struct Arrival {
    /// The index of the arrival before.
    parent: u32,
    /// The old and the new centre.
    centres: [u8; 2],
}

struct Kernel {
    table: &'static Table,
    traces: [Images; 64],
    /// 1 if the piece that has just moved stays put, or else 0.
    rests: u64,
    /// One for each position so far, the newest layer last.
    arrivals: Vec<Arrival>,
    candidates: Vec<Candidate>,
}

pub(super) fn solve(puzzle: &Puzzle) -> Option<Solution<Position, Move>> {
    let metric = puzzle.board().metric();
    let images_of = |position: Position| -> Images {
        [
            position.0,
            if puzzle.exit() == Exit::Middle {
                position.mirrored().0
            } else {
                position.0
            },
        ]
    };
    let mut kernel = Kernel {
        table: Table::of(metric),
        traces: std::array::from_fn(|centre| images_of(Position::trace(centre as u8))),
        rests: u64::from(metric == Metric::Piece),
        arrivals: vec![Arrival {
            parent: 0,
            centres: [NOBODY; 2],
        }],
        candidates: Vec::new(),
    };
    let mut seen = Seen::new();
    let [mut before, mut layer, mut next]: [Vec<Images>; 3] = [Vec::new(), vec![images_of(puzzle.start())], Vec::new()];
    while !layer.is_empty() {
        let first = kernel.arrivals.len() - layer.len();
        if let Some(goal) = layer.iter().position(|images| puzzle.is_goal(&Position(images[0]))) {
            return Some(kernel.way_to(first + goal, puzzle.start()));
        }
        let count = kernel.list(&layer);
        kernel.make(count, &layer, &mut next);
        // Every move can be undone, so a successor repeats no position older than the layer before.
        seen.reserve(count, before.iter().chain(&layer).map(key));
        kernel.sift(&mut next, &mut seen);
        (before, layer, next) = (layer, next, before);
    }
    None
}

impl Kernel {
    /// Lists the moves of the newest layer as candidates, and returns how many there are.
    #[inline(never)]
    fn list(&mut self, layer: &[Images]) -> usize {
        let table = self.table;
        let rests = self.rests;
        let arrivals = &self.arrivals[self.arrivals.len() - layer.len()..];
        let mut count: usize = 0;
        for (parent, (images, arrival)) in (0..).zip(layer.iter().zip(arrivals)) {
            let (mut options, first) = table.options(Position(images[0]), !(rests << arrival.centres[1]));
            loop {
                let Some(batch) = self.candidates.get_mut(count..count + BATCH) else {
                    lengthen(&mut self.candidates);
                    continue;
                };
                for candidate in batch {
                    *candidate = Candidate {
                        parent,
                        number: first | options.trailing_zeros() as u16,
                    };
                    count += usize::from(options != 0);
                    options &= options.wrapping_sub(1);
                }
                if options == 0 {
                    break;
                }
            }
        }
        count
    }

    /// Makes the first `count` candidates: each adds an arrival, and a position to the emptied `next`.
    #[inline(never)]
    fn make(&mut self, count: usize, layer: &[Images], next: &mut Vec<Images>) {
        let table = self.table;
        let traces = &self.traces;
        let candidates = &self.candidates[..count];
        let end = self.arrivals.len();
        let first = (end - layer.len()) as u32;
        self.arrivals.extend(candidates.iter().map(|it| Arrival {
            parent: first + it.parent,
            centres: table.centres(it.number),
        }));
        next.clear();
        next.extend(self.arrivals[end..].iter().map(|arrival| {
            let [from, to] = arrival.centres.map(|centre| traces[usize::from(centre % 64)]);
            let parent = layer[(arrival.parent - first) as usize];
            [0, 1].map(|side| parent[side] ^ from[side] ^ to[side])
        }));
    }

    /// Drops the positions of `next` that are not new, and their arrivals.
    #[inline(never)]
    fn sift(&mut self, next: &mut Vec<Images>, seen: &mut Seen) {
        let first = self.arrivals.len() - next.len();
        let positions = &mut next[..];
        let arrivals = &mut self.arrivals[first..];
        let mut kept: usize = 0;
        for at in 0..positions.len() {
            let images = positions[at];
            positions[kept] = images;
            arrivals[kept] = arrivals[at];
            kept += usize::from(seen.insert(key(&images)));
        }
        next.truncate(kept);
        self.arrivals.truncate(first + kept);
    }

    fn way_to(&self, goal: usize, start: Position) -> Solution<Position, Move> {
        let way: Vec<[u8; 2]> = std::iter::successors(Some(goal), |&id| Some(self.arrivals[id].parent as usize))
            .take_while(|&id| id > 0)
            .map(|id| self.arrivals[id].centres)
            .collect();
        let mut positions: Vec<Position> = vec![start];
        let mut moves: Vec<Move> = Vec::new();
        for &[from, to] in way.iter().rev() {
            positions.push(positions[moves.len()].moved(from, to));
            moves.push(Move::between(origin_of(from), origin_of(to)));
        }
        Solution::new(positions, moves, way.len() as u64)
    }
}

#[cold]
fn lengthen(candidates: &mut Vec<Candidate>) {
    candidates.resize(2 * candidates.len() + 64 * BATCH, Candidate::default());
}
