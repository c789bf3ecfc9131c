//! The moves of a position, as pairs of centres.
//!
//! Where a piece can go depends only on its centre and on the blanks. [`destinations`] works that out for any blanks.
//! For the usual two there are just 190 pairs, so the answers are kept in a table.

use super::position::{CELLS, DOWN, RIGHT, bits, centres_of, covered};
use super::{Metric, Position, Shape};
use std::sync::OnceLock;

/// Calls `emit` with the old and the new centre of each move.
#[inline]
pub(super) fn each_move(position: Position, metric: Metric, mut emit: impl FnMut(u8, u8)) {
    let blanks = position.blanks();
    let second = blanks & blanks.wrapping_sub(1);
    if second == 0 || second & (second - 1) != 0 {
        return each_move_by_flooding(position.centres(), blanks, metric, &mut emit);
    }
    let table = Table::of(metric);
    let (options, first) = table.options(position, u64::MAX);
    for option in bits(options) {
        let [from, to] = table.centres(first + u16::from(option));
        emit(from, to);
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

/// The moves that each pair of blanks allows.
pub(super) struct Table {
    movers: Box<[Movers]>,
    /// The old and the new centre of each move, by its number: 64 for each pair before its own, and its bit.
    moves: Box<[[u8; 2]]>,
}

/// The centres that have a move with one pair of blanks. None has more than two.
#[derive(Clone, Copy, Default)]
struct Movers {
    once: u64,
    twice: u64,
    /// Rotating `twice` by this takes it clear of `once`, so that one word has a bit for each move.
    rotation: u32,
}

impl Table {
    #[inline]
    pub fn of(metric: Metric) -> &'static Self {
        static TABLES: [OnceLock<Table>; 3] = [const { OnceLock::new() }; 3];
        TABLES[metric as usize].get_or_init(|| Self::new(metric))
    }

    /// One bit for each move of the pieces whose centres are `allowed`, and the number of the move that bit 0 stands for.
    /// There are two blanks.
    #[inline]
    pub fn options(&self, position: Position, allowed: u64) -> (u64, u16) {
        let centres = position.centres() & allowed;
        let blanks = position.blanks();
        let pair = pair_index(
            blanks.trailing_zeros(),
            (blanks & blanks.wrapping_sub(1)).trailing_zeros(),
        );
        let Movers { once, twice, rotation } = self.movers[pair];
        (
            centres & once | (centres & twice).rotate_left(rotation),
            64 * pair as u16,
        )
    }

    /// The old and the new centre of the move with this number.
    #[inline]
    pub fn centres(&self, number: u16) -> [u8; 2] {
        self.moves[usize::from(number)].map(|centre| centre % 64)
    }

    fn new(metric: Metric) -> Self {
        let mut table = Self {
            movers: vec![Movers::default(); PAIRS].into(),
            moves: vec![[0; 2]; 64 * PAIRS].into(),
        };
        let pairs = bits(CELLS).flat_map(|second| bits(CELLS % (1 << second)).map(move |first| (first, second)));
        for (first, second) in pairs {
            let pair = pair_index(first.into(), second.into());
            let blanks = 1 << first | 1 << second;
            let mut once: u64 = 0;
            let mut twice: u64 = 0;
            let mut moves: Vec<(bool, [u8; 2])> = Vec::new();
            each_move_by_flooding(clear_of(blanks), blanks, metric, &mut |from, to| {
                moves.push((once & 1 << from != 0, [from, to]));
                twice |= once & 1 << from;
                once |= 1 << from;
            });
            let rotation = (0..64)
                .find(|&by| twice.rotate_left(by) & once == 0)
                .expect("few pieces touch a blank");
            table.movers[pair] = Movers { once, twice, rotation };
            for (is_second, [from, to]) in moves {
                let bit = (u32::from(from) + if is_second { rotation } else { 0 }) % 64;
                table.moves[64 * pair + bit as usize] = [from, to];
            }
        }
        table
    }
}

/// The bits of cells are even and below 64.
#[inline]
fn pair_index(first: u32, second: u32) -> usize {
    (first / 2 * 32 + second / 2) as usize
}

/// The centres of all pieces that would cover none of `blanks`.
fn clear_of(blanks: u64) -> u64 {
    (0..64)
        .map(|bit| 1 << bit)
        .filter(|&centre| covered(centre) & blanks == 0)
        .sum()
}
