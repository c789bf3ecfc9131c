//! 8x8 cells in all four rotations, as bits.
//!
//! A cell is bit `8 * column + row` of a `u64`, so a step down shifts by 1 and a step right by 8.

use super::Doors;
use crate::grid::Direction;
use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

pub(super) const SIDE: usize = 8;
/// The bottom right cell.
pub(super) const LAST_BIT: usize = SIDE * SIDE - 1;

/// A flood is tested for its end only after this many steps. Most are shorter, so the test is easy to predict.
const FLOOD_STEPS: usize = 3;

/// The bit of the cell one step on, and whether that lies in the next tile.
#[inline]
pub(super) fn bit_beside(bit: usize, direction: Direction) -> (usize, bool) {
    let (down, right) = direction.offset();
    let (row, col) = ((bit % SIDE).wrapping_add_signed(down), (bit / SIDE).wrapping_add_signed(right));
    (col % SIDE * SIDE + row % SIDE, row >= SIDE || col >= SIDE)
}

const TOP: u64 = 0x0101_0101_0101_0101;
const BOTTOM: u64 = TOP << 7;

/// A set of positions in one tile: a plane of cells for each rotation.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Planes([u64; 4]);

impl Planes {
    pub fn single(bit: usize, turns: u8) -> Self {
        Self(from_fn(|plane| u64::from(plane == usize::from(turns)) << bit))
    }

    #[inline]
    pub fn contains(&self, bit: usize, turns: u8) -> bool {
        self.0[usize::from(turns)] >> bit & 1 == 1
    }

    /// The cells that are in the set in any rotation.
    #[inline]
    fn cells(self) -> u64 {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.cells() == 0
    }

    /// After a press of the button.
    #[inline]
    fn rotated(self) -> Self {
        Self(from_fn(|plane| self.0[(plane + 3) % 4]))
    }

    /// After a step, where those that leave over the top or the bottom turn up in the next column.
    #[inline(always)]
    fn shifted(self, direction: Direction) -> Self {
        Self(self.0.map(|cells| match direction {
            Direction::Up => cells >> 1,
            Direction::Down => cells << 1,
            Direction::Left => cells >> 8,
            Direction::Right => cells << 8,
        }))
    }

    /// After a step, without those that leave the tile.
    #[inline]
    fn stepped(self, direction: Direction) -> Self {
        let staying = match direction {
            Direction::Up => !TOP,
            Direction::Down => !BOTTOM,
            Direction::Left | Direction::Right => u64::MAX,
        };
        (self & Self([staying; 4])).shifted(direction)
    }

    /// Those that a step takes out of the tile, where they arrive in the next one.
    #[inline]
    fn crossed(self, direction: Direction) -> Self {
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

/// The cells of 8x8 blocks that have a door on each side, before any rotation.
#[derive(Clone, Copy, Default)]
pub(super) struct Doorways([u64; 4]);

impl Doorways {
    #[inline]
    pub fn new(row_at: impl Fn(usize) -> [Doors; SIDE]) -> Self {
        let mut sides = [0u64; 4];
        for row in 0..SIDE {
            let blocks = u64::from_le_bytes(row_at(row).map(Doors::bits));
            for (side, cells) in sides.iter_mut().enumerate() {
                *cells |= (blocks >> side & TOP) << row;
            }
        }
        Self(sides)
    }

    /// The positions with a door on this side.
    #[inline]
    fn opening(self, side: Direction) -> Planes {
        Planes(from_fn(|turns| self.0[(side as usize + 4 - turns) % 4]))
    }
}

/// The ways out of each position of a tile.
#[derive(Clone, Copy, Default)]
pub(super) struct Ways {
    /// The positions from which Theseus can walk in each direction.
    walks: [Planes; 4],
    /// Those in which the button can open a way that is shut. Elsewhere a press can wait until after the next step.
    presses: Planes,
}

impl Ways {
    /// `around` are the neighbouring tiles, in the order of [`Direction::ALL`].
    #[inline]
    pub fn new(own: Doorways, around: [Doorways; 4], holds_start: bool) -> Self {
        let mut ways = Self::default();
        // The cells that have a way out in some rotation, and those that have two.
        let (mut rooms, mut passages) = (0u64, 0u64);
        for direction in Direction::ALL {
            let back = direction.opposite();
            let facing = own.opening(back).stepped(back) | around[direction as usize].opening(back).crossed(back);
            let walks = own.opening(direction) & facing;
            ways.walks[direction as usize] = walks;
            ways.presses = ways.presses | Planes([walks.cells(); 4]) & !walks;
            (rooms, passages) = (rooms | walks.cells(), passages | rooms & walks.cells());
        }
        // A quickest way has no business in a dead end, unless it begins there.
        if !holds_start {
            ways.presses = ways.presses & Planes([passages; 4]);
        }
        ways
    }

    #[inline]
    pub fn can_walk(&self, bit: usize, turns: u8, direction: Direction) -> bool {
        self.walks[direction as usize].contains(bit, turns)
    }

    /// Where a walk takes `from` within the tile.
    #[inline(always)]
    pub fn walk(&self, from: Planes, direction: Direction) -> Planes {
        (from & self.walks[direction as usize]).stepped(direction)
    }

    /// All that walks in two `directions` reach from `seeds`, keeping to the `allowed` positions of the tile.
    #[inline(always)]
    pub fn flood(&self, seeds: Planes, directions: [Direction; 2], allowed: Planes) -> Planes {
        let [first, second] = directions;
        let entries = [self.walk(!Planes::default(), first) & allowed, self.walk(!Planes::default(), second) & allowed];
        let mut reached = seeds & allowed;
        loop {
            let mut before = reached;
            for _ in 0..FLOOD_STEPS {
                before = reached;
                reached = reached | reached.shifted(first) & entries[0];
                reached = reached | reached.shifted(second) & entries[1];
            }
            if (reached & !before).is_empty() {
                return reached;
            }
        }
    }

    /// Where a walk takes `from` in the next tile.
    #[inline(always)]
    pub fn leave(&self, from: Planes, direction: Direction) -> Planes {
        (from & self.walks[direction as usize]).crossed(direction)
    }

    /// Where the button takes `from`.
    #[inline]
    pub fn press(&self, from: Planes) -> Planes {
        (from & self.presses).rotated()
    }
}

/// Two bits for each position: 0 until it is reached, then one more than the phase of its layer.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks([Planes; 2]);

impl Marks {
    #[inline]
    pub fn unreached(&self) -> Planes {
        !(self.0[0] | self.0[1])
    }

    #[inline]
    pub fn set(&mut self, reached: Planes, phase: usize) {
        for (bit, marks) in self.0.iter_mut().enumerate() {
            if (phase + 1) >> bit & 1 == 1 {
                *marks = *marks | reached;
            }
        }
    }

    /// The phase in which a position was reached.
    #[inline]
    pub fn phase_of(&self, bit: usize, turns: u8) -> Option<usize> {
        let [low, high] = [0, 1].map(|plane| usize::from(self.0[plane].contains(bit, turns)));
        (low + 2 * high).checked_sub(1)
    }
}
