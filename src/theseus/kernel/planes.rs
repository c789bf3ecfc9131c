//! Sets of positions among 8x8 cells, as bits: a *plane* of cells for each of the four rotations.
//!
//! A cell is bit `8 * column + row` of its plane, so a step down shifts by 1 and a step right by 8.

use crate::grid::Direction;

use std::ops::{BitAnd, BitOr, Not};

pub(super) const SIDE: usize = 8;
/// The bottom right cell.
pub(super) const LAST_BIT: usize = SIDE * SIDE - 1;

pub(super) const TOP: u64 = 0x0101_0101_0101_0101;
const BOTTOM: u64 = TOP << 7;

/// Four words that are worked on together. [`Plain`] runs anywhere; some processors have a [wider](super::wide)
/// register.
pub(super) trait Planes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    /// Runs `work`, which is inlined, in a function of its own that may use the instructions of this type.
    fn apart<R>(work: impl FnOnce() -> R) -> R;

    fn new(words: [u64; 4]) -> Self;

    fn words(self) -> [u64; 4];

    fn is_empty(self) -> bool;

    /// Each word, shifted to its higher bits by its own count, which is below 64.
    fn raised(self, counts: [u64; 4]) -> Self;

    /// Each word, shifted to its lower bits by its own count, which is below 64.
    fn lowered(self, counts: [u64; 4]) -> Self;

    /// After a press of the button.
    fn rotated(self) -> Self;

    /// With each even plane and the next one exchanged. It is quicker than [`rotated`](Self::rotated).
    fn swapped(self) -> Self;

    /// These cells in every rotation.
    #[inline(always)]
    fn of(cells: u64) -> Self {
        Self::new([cells; 4])
    }

    /// All cells after no turn, and after two.
    #[inline(always)]
    fn even() -> Self {
        Self::new([u64::MAX, 0, u64::MAX, 0])
    }

    /// The same cells, in every rotation.
    #[inline(always)]
    fn spread(self) -> Self {
        let pairs = self | self.rotated();
        pairs | pairs.rotated().rotated()
    }

    /// After a step, where those that leave over the top or the bottom wrap into the next column.
    #[inline(always)]
    fn shifted(self, direction: Direction) -> Self {
        match direction {
            Direction::Up => self.lowered([1; 4]),
            Direction::Down => self.raised([1; 4]),
            Direction::Left => self.lowered([8; 4]),
            Direction::Right => self.raised([8; 4]),
        }
    }

    /// After a step, without those that leave the tile.
    #[inline(always)]
    fn stepped(self, direction: Direction) -> Self {
        match direction {
            Direction::Up => self & Self::of(!TOP),
            Direction::Down => self & Self::of(!BOTTOM),
            Direction::Left | Direction::Right => self,
        }
        .shifted(direction)
    }

    /// Those that a step takes out of the tile, where they arrive in the next one.
    #[inline(always)]
    fn crossed(self, direction: Direction) -> Self {
        match direction {
            Direction::Up => (self & Self::of(TOP)).raised([7; 4]),
            Direction::Down => (self & Self::of(BOTTOM)).lowered([7; 4]),
            Direction::Left => self.raised([56; 4]),
            Direction::Right => self.lowered([56; 4]),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Plain([u64; 4]);

impl Planes for Plain {
    #[inline(never)]
    fn apart<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn new(words: [u64; 4]) -> Self {
        Self(words)
    }

    #[inline(always)]
    fn words(self) -> [u64; 4] {
        self.0
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    fn raised(self, counts: [u64; 4]) -> Self {
        Self([
            self.0[0] << counts[0],
            self.0[1] << counts[1],
            self.0[2] << counts[2],
            self.0[3] << counts[3],
        ])
    }

    #[inline(always)]
    fn lowered(self, counts: [u64; 4]) -> Self {
        Self([
            self.0[0] >> counts[0],
            self.0[1] >> counts[1],
            self.0[2] >> counts[2],
            self.0[3] >> counts[3],
        ])
    }

    #[inline(always)]
    fn rotated(self) -> Self {
        Self([self.0[3], self.0[0], self.0[1], self.0[2]])
    }

    #[inline(always)]
    fn swapped(self) -> Self {
        Self([self.0[1], self.0[0], self.0[3], self.0[2]])
    }
}

impl BitAnd for Plain {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self([
            self.0[0] & other.0[0],
            self.0[1] & other.0[1],
            self.0[2] & other.0[2],
            self.0[3] & other.0[3],
        ])
    }
}

impl BitOr for Plain {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self([
            self.0[0] | other.0[0],
            self.0[1] | other.0[1],
            self.0[2] | other.0[2],
            self.0[3] | other.0[3],
        ])
    }
}

impl Not for Plain {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self([!self.0[0], !self.0[1], !self.0[2], !self.0[3]])
    }
}
