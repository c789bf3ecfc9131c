//! Where Theseus stands, and what he can do.

use super::MAX_SIDE;
use crate::grid::{Cell, Direction};
use crate::names::from_name;
use std::fmt;

/// One minute of Theseus's time. It prints and parses as `rotate` or as its direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Move {
    /// Press the button, which turns every block a quarter clockwise.
    Rotate,
    /// Go to the neighbouring block, through its door and one's own.
    Walk(Direction),
}

impl Move {
    /// All five.
    pub const ALL: [Self; 5] = {
        let [up, right, down, left] = Direction::ALL;
        [
            Self::Rotate,
            Self::Walk(up),
            Self::Walk(right),
            Self::Walk(down),
            Self::Walk(left),
        ]
    };
}

from_name!(Move);

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rotate => f.pad("rotate"),
            Self::Walk(direction) => direction.fmt(f),
        }
    }
}

/// The cell that Theseus stands in, and how far the blocks have turned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Fields", into = "Fields")
)]
pub struct Position(u32);

// | row: 15 bits | column: 15 bits | turns: 2 bits |
const ROW_SHIFT: u32 = 17;
const COL_SHIFT: u32 = 2;
const COL_MASK: u32 = 0x7fff;
const TURNS_MASK: u32 = 0b11;
const _: () = assert!(MAX_SIDE < COL_MASK as usize);

impl Position {
    /// Theseus in `cell` after `turns` presses of the button; `None` if no labyrinth is that large.
    pub fn new(cell: Cell, turns: u8) -> Option<Self> {
        (cell.row < MAX_SIDE && cell.col < MAX_SIDE).then(|| Self::pack(cell, turns))
    }

    #[inline]
    pub(super) fn pack(cell: Cell, turns: u8) -> Self {
        Self((cell.row as u32) << ROW_SHIFT | (cell.col as u32) << COL_SHIFT | u32::from(turns) & TURNS_MASK)
    }

    /// Where Theseus stands.
    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new(
            (self.0 >> ROW_SHIFT) as usize,
            (self.0 >> COL_SHIFT & COL_MASK) as usize,
        )
    }

    /// The quarter turns that the blocks have made, from 0 to 3.
    #[inline]
    pub fn turns(self) -> u8 {
        (self.0 & TURNS_MASK) as u8
    }

    #[inline]
    pub(super) fn rotated(self, turns: u8) -> Self {
        Self(self.0 & !TURNS_MASK | (self.0 + u32::from(turns)) & TURNS_MASK)
    }

    /// One cell on, which must be inside the labyrinth.
    #[inline]
    pub(super) fn stepped(self, direction: Direction) -> Self {
        const STEPS: [i32; 4] = [-1 << ROW_SHIFT, 1 << COL_SHIFT, 1 << ROW_SHIFT, -1 << COL_SHIFT];
        Self(self.0.wrapping_add_signed(STEPS[direction as usize]))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Position")
            .field("cell", &self.cell())
            .field("turns", &self.turns())
            .finish()
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct Fields {
    cell: Cell,
    turns: u8,
}

#[cfg(feature = "serde")]
impl From<Position> for Fields {
    fn from(position: Position) -> Self {
        Self {
            cell: position.cell(),
            turns: position.turns(),
        }
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Fields> for Position {
    type Error = String;

    fn try_from(Fields { cell, turns }: Fields) -> Result<Self, String> {
        Self::new(cell, turns).filter(|_| turns < 4).ok_or_else(|| {
            format!("found {cell} after {turns} turns; expected sides of up to {MAX_SIDE}, and up to 3 turns")
        })
    }
}
