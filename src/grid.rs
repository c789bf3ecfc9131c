//! Cells and directions, for every puzzle on a grid.

use crate::names::from_name;
use std::fmt;

/// A square of a grid, counted from 0 at the top left. Text formats and messages count from 1.
///
/// Cells sort in reading order.
///
/// ```
/// use puzzle_search::grid::{Cell, Direction};
///
/// let cell = Cell::new(0, 2);
/// assert_eq!(cell.to_string(), "row 1, column 3");
/// assert_eq!(cell.step(Direction::Left), Some(Cell { row: 0, col: 1 }));
/// assert_eq!(cell.step(Direction::Up), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub col: usize,
}

impl Cell {
    /// The cell in this row and column.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The cell with this index in reading order, in a grid of `cols` columns.
    pub(crate) const fn nth(index: usize, cols: usize) -> Self {
        Self::new(index / cols, index % cols)
    }

    /// The neighbour in `direction`, unless a coordinate would leave the range of `usize`.
    #[inline]
    pub fn step(self, direction: Direction) -> Option<Self> {
        let (down, right) = direction.offset();
        Some(Self {
            row: self.row.checked_add_signed(down)?,
            col: self.col.checked_add_signed(right)?,
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row as u128 + 1, self.col as u128 + 1)
    }
}

/// One of the four directions on a grid. It prints and parses as `up`, `right`, `down` or `left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Direction {
    /// To the row above.
    Up,
    /// To the next column.
    Right,
    /// To the row below.
    Down,
    /// To the column before.
    Left,
}

impl Direction {
    /// All four, clockwise from the top.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The opposite direction.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// A quarter turn to the right.
    #[inline]
    #[must_use]
    pub const fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// A quarter turn to the left.
    #[inline]
    #[must_use]
    pub const fn counterclockwise(self) -> Self {
        self.clockwise().opposite()
    }

    /// The change of the row and of the column.
    #[inline]
    pub(crate) const fn offset(self) -> (isize, isize) {
        match self {
            Self::Up => (-1, 0),
            Self::Right => (0, 1),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
        }
    }
}

from_name!(Direction: ["up", "right", "down", "left"]);
