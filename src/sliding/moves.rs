//! Moves, and the ways to count them.

use crate::grid::Cell;
use crate::names::from_name;
use std::fmt;
use thiserror::Error;

/// What counts as one move. It prints and parses as `piece`, `slide` or `step`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Metric {
    /// One piece goes anywhere it can reach, round corners too. The record books count this way.
    #[default]
    Piece,
    /// One piece goes any distance in a straight line.
    Slide,
    /// One piece goes one cell.
    Step,
}

impl Metric {
    /// Every metric.
    pub const ALL: &[Self] = &[Self::Piece, Self::Slide, Self::Step];
}

from_name!(Metric: ["piece", "slide", "step"]);

/// A move of one piece, from one origin to another. The *origin* of a piece is its first cell in reading order.
///
/// [`Board::describe`](super::Board::describe) adds the name of the piece and the path that it takes.
///
/// ```
/// use puzzle_search::grid::Cell;
/// use puzzle_search::huarong::{Layout, Move};
///
/// let down = Move::new(Cell::new(3, 1), Cell::new(4, 1)).unwrap();
/// assert!(Layout::CLASSIC.puzzle().play(down).is_ok());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Fields", into = "Fields")
)]
pub struct Move {
    origin: [u8; 2],
    destination: [u8; 2],
}

impl Move {
    /// The move between two origins; `None` if they are the same, or too large for any board.
    pub fn new(origin: Cell, destination: Cell) -> Option<Self> {
        let pack = |cell: Cell| Some([cell.row.try_into().ok()?, cell.col.try_into().ok()?]);
        (origin != destination).then_some(Self::between(pack(origin)?, pack(destination)?))
    }

    /// From a row and column to another.
    #[inline]
    pub(crate) const fn between(origin: [u8; 2], destination: [u8; 2]) -> Self {
        Self { origin, destination }
    }

    /// The first cell of the piece before the move.
    pub fn origin(&self) -> Cell {
        Cell::new(self.origin[0].into(), self.origin[1].into())
    }

    /// The first cell of the piece after the move.
    pub fn destination(&self) -> Cell {
        Cell::new(self.destination[0].into(), self.destination[1].into())
    }

    /// The move that undoes this one. It is always legal right after it.
    #[must_use]
    pub const fn reversed(self) -> Self {
        Self::between(self.destination, self.origin)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "from {} to {}", self.origin(), self.destination())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Move")
            .field("origin", &self.origin())
            .field("destination", &self.destination())
            .finish()
    }
}

/// A move that the rules do not allow on its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[error("move {}, {attempt}, is illegal: {obstacle}", index + 1)]
pub struct IllegalMove {
    pub(super) index: usize,
    pub(super) attempt: Move,
    pub(super) obstacle: Obstacle,
}

impl IllegalMove {
    /// Its index among the moves that were given, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// What was wrong.
    ///
    /// ```
    /// use puzzle_search::grid::Cell;
    /// use puzzle_search::huarong::{Layout, Move};
    /// use puzzle_search::sliding::Obstacle;
    ///
    /// let cao_cao_down = Move::new(Cell::new(0, 1), Cell::new(1, 1)).unwrap();
    /// let error = Layout::CLASSIC.puzzle().play(cao_cao_down).unwrap_err();
    /// assert_eq!(error.obstacle(), Obstacle::Piece(Cell::new(2, 1)));
    /// ```
    pub fn obstacle(&self) -> Obstacle {
        self.obstacle
    }
}

/// What makes a move illegal. If several things do, it is one at the destination, or else the first on the path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// No piece has its first cell at the origin of the move.
    #[error("no piece has its first cell there")]
    NoPiece,
    /// Another piece, whose first cell is this.
    #[error("the piece at {0} is in the way")]
    Piece(Cell),
    /// The wall on this cell.
    #[error("the wall at {0} is in the way")]
    Wall(Cell),
    /// The gate on this cell, as the goal does not name the piece.
    #[error("the gate at {0} is shut to this piece")]
    Gate(Cell),
    /// The edge of the board.
    #[error("the piece would leave the board")]
    Edge,
    /// The rule that a piece moves only along its long axis.
    #[error("the piece moves only lengthwise")]
    Lengthwise,
    /// The path is free, but the [`Metric`] counts it as more than one move.
    #[error("the piece cannot get there in one move")]
    Metric,
    /// The piece was dropped where it stood.
    #[error("the piece stays where it is")]
    Stays,
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct Fields {
    origin: Cell,
    destination: Cell,
}

#[cfg(feature = "serde")]
impl From<Move> for Fields {
    fn from(mv: Move) -> Self {
        Self {
            origin: mv.origin(),
            destination: mv.destination(),
        }
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Fields> for Move {
    type Error = String;

    fn try_from(Fields { origin, destination }: Fields) -> Result<Self, String> {
        Self::new(origin, destination)
            .ok_or_else(|| format!("found a move from {origin} to {destination}; expected two cells of a board"))
    }
}
