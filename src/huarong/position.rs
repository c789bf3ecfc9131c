//! A position in one `u64`.
//!
//! Each piece is one bit, at its centre on a grid of half cells. The bit is `9 * x + y`, and whether `x` and `y` are
//! even tells the shape:
//!
//! ```text
//!      x 0 1 2 3 4 5 6
//!    y 0 s l s l s l s      s  a soldier, on the centre of a cell
//!      1 t C t C t C t      l  a general lying, between two cells of a row
//!      2 s l s l s l s      t  a general standing, between two cells of a column
//!      …                    C  Cao Cao, between four cells
//!      8 s l s l s l s
//! ```
//!
//! So interchangeable pieces are merged for free, and mirroring reverses the order of seven fields. A [`Position`]
//! differs from such a set of centres in one way: it has bits for the blanks instead of the soldiers, which fill the
//! remaining cells. Move generation starts from the blanks, so it need not compute them.

use super::{Shape, cells};
use crate::grid::Cell;
use std::fmt;

/// The shifts to the next half cell down and to the right.
pub(super) const DOWN: u32 = 1;
pub(super) const RIGHT: u32 = 9;

const FIELD: u64 = 0x1ff;
const EVEN_X: u64 = 1 | 1 << (2 * RIGHT) | 1 << (4 * RIGHT) | 1 << (6 * RIGHT);
const ODD_X: u64 = 1 << RIGHT | 1 << (3 * RIGHT) | 1 << (5 * RIGHT);
const EVEN_Y: u64 = 0b1_0101_0101;
const ODD_Y: u64 = 0b0_1010_1010;

/// The centres of the cells.
pub(super) const CELLS: u64 = centres_of(Shape::Soldier);

/// Every centre that a piece of this shape can have.
pub(super) const fn centres_of(shape: Shape) -> u64 {
    let (rows, cols) = shape.size();
    (if cols == 1 { EVEN_X } else { ODD_X }) * if rows == 1 { EVEN_Y } else { ODD_Y }
}

/// The centre of a piece whose first cell is `origin`.
pub(super) const fn centre(shape: Shape, origin: Cell) -> u64 {
    let (rows, cols) = shape.size();
    1 << (RIGHT as usize * (2 * origin.col + cols - 1) + 2 * origin.row + rows - 1)
}

/// The row and column of the first cell of the piece whose centre is this bit.
#[inline]
pub(super) const fn origin_of(bit: u8) -> [u8; 2] {
    [bit % RIGHT as u8 / 2, bit / RIGHT as u8 / 2]
}

/// The cells that the pieces at `centres` cover.
#[inline]
pub(super) const fn covered(centres: u64) -> u64 {
    let between_rows = centres & ((EVEN_X | ODD_X) * ODD_Y);
    let in_rows = centres | between_rows << DOWN | between_rows >> DOWN;
    let between_cols = in_rows & (ODD_X * EVEN_Y);
    (in_rows | between_cols << RIGHT | between_cols >> RIGHT) & CELLS
}

/// The numbers of the bits that are set, lowest first.
#[inline]
pub(super) fn bits(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(bit)
    })
}

/// Which shapes stand where. Pieces of one shape are interchangeable.
///
/// [`Puzzle::at`](super::Puzzle::at) turns it into a board with names. It prints in [`Shapes`](super::Notation::Shapes),
/// on one line.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position(pub(super) u64);

/// Swaps the two meanings of the bits of cells: from soldiers to blanks, or back.
#[inline]
const fn swap_soldiers_and_blanks(bits: u64) -> u64 {
    bits & !CELLS | CELLS & !covered(bits)
}

impl Position {
    /// The position with a piece at each of `centres`.
    pub(super) const fn of_centres(centres: u64) -> Self {
        Self(swap_soldiers_and_blanks(centres))
    }

    #[inline]
    pub(super) const fn centres(self) -> u64 {
        swap_soldiers_and_blanks(self.0)
    }

    #[inline]
    pub(super) const fn blanks(self) -> u64 {
        self.0 & CELLS
    }

    /// After the piece at one centre has gone to another.
    #[inline]
    pub(super) const fn moved(self, from: u8, to: u8) -> Self {
        Self(self.0 ^ Self::trace(from).0 ^ Self::trace(to).0)
    }

    /// The bits that flip when a piece arrives or leaves: its centre, and the blanks beneath it.
    #[inline]
    pub(super) const fn trace(centre: u8) -> Self {
        const TRACES: [u64; 64] = {
            let mut traces = [0; 64];
            let mut bit = 0;
            while bit < 64 {
                traces[bit] = 1 << bit | covered(1 << bit);
                bit += 1;
            }
            traces
        };
        Self(TRACES[centre as usize])
    }

    /// Whether `cell` is the first of a piece of this shape.
    pub(super) fn has_origin(self, shape: Shape, cell: Cell) -> bool {
        shape.fits(cell) && self.centres() & centre(shape, cell) != 0
    }

    /// The first cells of the pieces of one shape, in reading order.
    pub(super) fn origins(self, shape: Shape) -> Vec<Cell> {
        cells().filter(|&cell| self.has_origin(shape, cell)).collect()
    }

    /// This position with left and right swapped.
    #[inline]
    pub(super) const fn mirrored(self) -> Self {
        const fn swap(bits: u64, low: u64, distance: u32) -> u64 {
            let differing = (bits ^ bits >> distance) & low;
            bits ^ differing ^ differing << distance
        }
        // The fields 0123456 become 4563012, then 6543210.
        let halves = swap(self.0, (1 << (3 * RIGHT)) - 1, 4 * RIGHT);
        Self(swap(halves, FIELD | FIELD << (4 * RIGHT), 2 * RIGHT))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
