//! A breadth-first search that is specialised for the usual two blanks.
//!
//! How many moves a position has, and whether a successor is new, are unpredictable branches. So a whole layer passes
//! through three loops without those branches: list the moves, make them, and drop the duplicates. Each loop writes its
//! output unconditionally, and only advances its count if the output is wanted.
//!
//! A position is stored with its mirror image, so that a move updates both with one `xor` each. The smaller of the two
//! is the key for duplicate detection.
//!
//! In the piece metric, two consecutive moves of one piece could be one move. So a position records the piece that has
//! just moved, and does not move it again. That loses nothing: by whichever path the search first reaches a position,
//! all that this piece could reach from there has been generated from the previous position. It saves 40% of the
//! successors.

use super::movegen::Table;
use super::position::origin_of;
use super::seen::Seen;
use super::{Exit, Metric, Move, Position, Puzzle};
use crate::{SearchProblem, Solution};

/// The bit that is not a centre.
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
    /// The index of the position in its layer.
    parent: u32,
    /// The move's number in the table.
    number: u16,
}

/// The move that first led to a position.
#[derive(Clone, Copy)]
struct Arrival {
    /// The index of the previous arrival.
    parent: u32,
    /// The old and the new centre.
    centres: [u8; 2],
}

struct Kernel {
    table: &'static Table,
    traces: [Images; 64],
    /// 1 if the piece that has just moved is not moved again, and otherwise 0.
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
            return Some(kernel.path_to(first + goal, puzzle.start()));
        }
        let count = kernel.list(&layer);
        kernel.make(count, &layer, &mut next);
        // Every move can be undone, so a successor duplicates no position older than the previous layer.
        seen.reserve(count, before.iter().chain(&layer).map(key));
        kernel.drop_duplicates(&mut next, &mut seen);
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

    /// Drops the duplicates among `next`, and their arrivals.
    #[inline(never)]
    fn drop_duplicates(&mut self, next: &mut Vec<Images>, seen: &mut Seen) {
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

    fn path_to(&self, goal: usize, start: Position) -> Solution<Position, Move> {
        let path: Vec<[u8; 2]> = std::iter::successors(Some(goal), |&id| Some(self.arrivals[id].parent as usize))
            .take_while(|&id| id > 0)
            .map(|id| self.arrivals[id].centres)
            .collect();
        let mut positions: Vec<Position> = vec![start];
        let mut moves: Vec<Move> = Vec::new();
        for &[from, to] in path.iter().rev() {
            positions.push(positions[moves.len()].moved(from, to));
            moves.push(Move::between(origin_of(from), origin_of(to)));
        }
        Solution::new(positions, moves, path.len() as u64)
    }
}

#[cold]
fn lengthen(candidates: &mut Vec<Candidate>) {
    candidates.resize(2 * candidates.len() + 64 * BATCH, Candidate::default());
}
