//! 8x8 cells in all four rotations, as bits.
//!
//! A cell is bit `8 * column + row` of a `u64`, so a step down shifts by 1 and a step right by 8.

use super::Doors;
use crate::grid::Direction;
use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

pub(super) const SIDE: usize = 8;

const TOP: u64 = 0x0101_0101_0101_0101;
const BOTTOM: u64 = TOP << 7;

/// A set of positions in one tile: a plane of cells for each rotation.
#[derive(Clone, Copy, Default)]
pub(super) struct Planes([u64; 4]);

impl Planes {
    pub fn single(row: usize, col: usize, turns: u8) -> Self {
        Self(from_fn(|plane| u64::from(plane == usize::from(turns)) << (SIDE * col + row)))
    }

    #[inline]
    pub fn contains(&self, row: usize, col: usize, turns: u8) -> bool {
        self.0[usize::from(turns)] >> (SIDE * col + row) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    /// After a press of the button.
    #[inline]
    pub fn rotated(self) -> Self {
        Self(from_fn(|plane| self.0[(plane + 3) % 4]))
    }

    /// After a step, without those that leave the tile.
    #[inline]
    pub fn stepped(self, direction: Direction) -> Self {
        Self(self.0.map(|cells| match direction {
            Direction::Up => (cells & !TOP) >> 1,
            Direction::Down => (cells & !BOTTOM) << 1,
            Direction::Left => cells >> 8,
            Direction::Right => cells << 8,
        }))
    }

    /// Those that a step takes out of the tile, where they arrive in the next one.
    #[inline]
    pub fn crossed(self, direction: Direction) -> Self {
        Self(self.0.map(|cells| match direction {
            Direction::Up => (cells & TOP) << 7,
            Direction::Down => (cells & BOTTOM) >> 7,
            Direction::Left => cells << 56,
            Direction::Right => cells >> 56,
        }))
    }
}

impl BitAnd for Planes {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|plane| self.0[plane] & other.0[plane]))
    }
}

impl BitOr for Planes {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|plane| self.0[plane] | other.0[plane]))
    }
}

impl Not for Planes {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|cells| !cells))
    }
}

/// The doors of a tile, and what the search knows of it.
#[repr(align(32))]
pub(super) struct Tile {
    /// The cells with a door on each side, anticlockwise and round again, so that any four in a row are the cells
    /// that open to one side in the four rotations.
    doors: [u64; 8],
    /// Two bits for each position: 0 until it is reached, then one more than its layer modulo 3.
    marks: [Planes; 2],
    /// The positions that wait in each layer, modulo 3.
    pub waiting: [Planes; 3],
}

impl Tile {
    pub fn new(row_at: impl Fn(usize) -> [Doors; SIDE]) -> Self {
        let mut sides = [0u64; 4];
        for row in 0..SIDE {
            let blocks = u64::from_le_bytes(row_at(row).map(Doors::bits));
            for (side, cells) in sides.iter_mut().enumerate() {
                *cells |= (blocks >> side & TOP) << row;
            }
        }
        Self { doors: from_fn(|at| sides[3 - at % 4]), marks: Default::default(), waiting: Default::default() }
    }

    /// The positions with a door on this side.
    #[inline]
    pub fn opening(&self, side: Direction) -> Planes {
        Planes(from_fn(|turns| self.doors[3 - side as usize + turns]))
    }

    /// Where `from` gets by a walk within the tile.
    #[inline]
    pub fn walk(&self, from: Planes, direction: Direction) -> Planes {
        (from & self.opening(direction)).stepped(direction) & self.opening(direction.opposite())
    }

    #[inline]
    pub fn unreached(&self) -> Planes {
        !(self.marks[0] | self.marks[1])
    }

    #[inline]
    pub fn mark(&mut self, reached: Planes, layer: usize) {
        for (bit, marks) in self.marks.iter_mut().enumerate() {
            let set = u64::from((layer + 1) >> bit & 1 == 1).wrapping_neg();
            *marks = *marks | reached & Planes([set; 4]);
        }
    }

    /// The layer, modulo 3, in which a position was reached.
    #[inline]
    pub fn layer_of(&self, row: usize, col: usize, turns: u8) -> Option<usize> {
        let [low, high] = [0, 1].map(|bit| usize::from(self.marks[bit].contains(row, col, turns)));
        (low + 2 * high).checked_sub(1)
    }
}
