//! Reads the doors of a tile into planes.

use super::planes::{Planes, SIDE, TOP};
use crate::grid::Direction;
use crate::theseus::Doors;

/// The side of a tile with the cells around it.
pub(super) const WINDOW: usize = SIDE + 2;

/// The blocks of a tile and of the cells around it, by rows.
pub(super) struct Window<'a>(pub [&'a [Doors; WINDOW]; WINDOW]);

impl Window<'_> {
    /// The door masks of eight blocks in a row, a byte for each.
    #[inline(always)]
    fn masks(&self, row: usize, col: usize) -> u64 {
        let mut masks = [0; SIDE];
        for (mask, doors) in masks.iter_mut().zip(&self.0[row][col..]) {
            *mask = doors.bits();
        }
        u64::from_le_bytes(masks)
    }

    /// A word for each of four rows.
    #[inline(always)]
    fn four_rows<P: Planes>(&self, top: usize, col: usize) -> P {
        P::new([
            self.masks(top, col),
            self.masks(top + 1, col),
            self.masks(top + 2, col),
            self.masks(top + 3, col),
        ])
    }

    /// In four rows, the doors that meet one of the next block in `direction` when they are turned to it.
    #[inline(always)]
    fn meeting<P: Planes>(&self, top: usize, direction: Direction) -> P {
        let (down, right) = direction.offset();
        let next: P = self.four_rows(top.wrapping_add_signed(down), 1_usize.wrapping_add_signed(right));
        self.four_rows::<P>(top, 1) & (next.raised([2; 4]) | next.lowered([2; 4]) & P::of(TOP * 0b11))
    }

    /// The positions from which Theseus can walk in `direction`.
    #[inline(always)]
    pub fn walks<P: Planes>(&self, direction: Direction) -> P {
        let side = direction as u64;
        let sides_by_turns = [side, (side + 3) % 4, (side + 2) % 4, (side + 1) % 4];
        // Each word has two rows. They visit each plane in turn, and leave there the doors of its rotation.
        let mut doors = self.meeting::<P>(1, direction) | self.meeting::<P>(5, direction).raised([4; 4]);
        let mut walks = P::of(0);
        for rows in [[0, 1, 2, 3], [3, 0, 1, 2], [2, 3, 0, 1], [1, 2, 3, 0]] {
            walks = walks | (doors.lowered(sides_by_turns) & P::of(TOP | TOP << 4)).raised(rows);
            doors = doors.rotated();
        }
        walks
    }
}
