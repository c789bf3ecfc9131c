//! The moves of a position, as pairs of centres.
//!
//! Where a piece can go depends only on its centre and on the blanks. [`destinations`] works that out for any blanks.
//! For the usual two there are just 190 pairs, so the answers are kept in a table.

use super::position::{CELLS, DOWN, RIGHT, bits, centres_of, covered};
use super::{Metric, Position, Shape};
use std::sync::LazyLock;

/// Calls `emit` with the old and the new centre of each move.
#[inline]
pub(super) fn each_move(position: Position, metric: Metric, mut emit: impl FnMut(u8, u8)) {
    let blanks = position.blanks();
    let second = blanks & blanks.wrapping_sub(1);
    if second == 0 || second & (second - 1) != 0 {
        return each_move_by_flooding(position.centres(), blanks, metric, &mut emit);
    }
    let (mut moves, destinations) = Table::of(metric).moves(position, u64::MAX);
    while moves != 0 {
        let option = moves.trailing_zeros() as u8;
        emit(option % 64, destinations[usize::from(option)] % 64);
        moves &= moves - 1;
    }
}

#[inline(always)]
fn each_move_by_flooding(centres: u64, blanks: u64, metric: Metric, emit: &mut impl FnMut(u8, u8)) {
    for shape in Shape::ALL {
        for from in bits(centres & centres_of(shape)) {
            bits(destinations(shape, 1 << from, blanks, metric)).for_each(|to| emit(from, to));
        }
    }
}

/// The centres that one move can take the piece at `centre` to.
fn destinations(shape: Shape, centre: u64, blanks: u64, metric: Metric) -> u64 {
    let (rows, cols) = shape.size();
    let mut fits = blanks | covered(centre);
    if rows == 2 {
        fits = fits << DOWN & fits >> DOWN;
    }
    if cols == 2 {
        fits = fits << RIGHT & fits >> RIGHT;
    }
    // A shift that runs over the end of a field lands on a centre of another shape, which this mask drops.
    fits &= centres_of(shape);

    let along = |axis: u32, from: u64| (from << (2 * axis) | from >> (2 * axis)) & fits;
    let step = |from: u64| along(DOWN, from) | along(RIGHT, from);
    let reached = match metric {
        Metric::Step => step(centre),
        Metric::Slide => flood(centre, |from| along(DOWN, from)) | flood(centre, |from| along(RIGHT, from)),
        Metric::Piece => flood(centre, step),
    };
    reached & !centre
}

fn flood(mut reached: u64, step: impl Fn(u64) -> u64) -> u64 {
    while step(reached) & !reached != 0 {
        reached |= step(reached);
    }
    reached
}

const PAIRS: usize = 32 * 32;

/// The moves that each pair of blanks allows. No piece has more than two.
pub(super) struct Table {
    /// The centres that have a move, and 64 bits higher those that have a second.
    movers: Box<[u128]>,
    /// Where each of those bits leads.
    destinations: Box<[[u8; 128]]>,
}

impl Table {
    #[inline]
    pub fn of(metric: Metric) -> &'static Self {
        &TABLES[metric as usize]
    }

    /// One bit for each move of the pieces whose centres are `allowed`, and where each leads. There are two blanks.
    #[inline]
    pub fn moves(&self, position: Position, allowed: u64) -> (u128, &[u8; 128]) {
        let centres = u128::from(position.centres() & allowed);
        let blanks = position.blanks();
        let pair = pair_index(blanks.trailing_zeros(), (blanks & blanks.wrapping_sub(1)).trailing_zeros());
        (self.movers[pair] & (centres << 64 | centres), &self.destinations[pair])
    }
}

static TABLES: [LazyLock<Table>; 3] = [
    LazyLock::new(|| table(Metric::Piece)),
    LazyLock::new(|| table(Metric::Slide)),
    LazyLock::new(|| table(Metric::Step)),
];

/// The bits of cells are even and below 64.
#[inline]
fn pair_index(first: u32, second: u32) -> usize {
    (first / 2 * 32 + second / 2) as usize
}

fn table(metric: Metric) -> Table {
    let mut table = Table { movers: vec![0; PAIRS].into(), destinations: vec![[0; 128]; PAIRS].into() };
    let pairs = bits(CELLS).flat_map(|second| bits(CELLS % (1 << second)).map(move |first| (first, second)));
    for (first, second) in pairs {
        let (pair, blanks) = (pair_index(first.into(), second.into()), 1 << first | 1 << second);
        for shape in Shape::ALL {
            for from in bits(centres_of(shape)).filter(|from| covered(1 << from) & blanks == 0) {
                let reached = bits(destinations(shape, 1 << from, blanks, metric));
                for (option, to) in [from, from + 64].into_iter().zip(reached) {
                    table.movers[pair] |= 1 << option;
                    table.destinations[pair][usize::from(option)] = to;
                }
            }
        }
    }
    table
}
