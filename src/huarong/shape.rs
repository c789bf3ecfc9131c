//! The four shapes of piece.

use super::{COLS, ROWS};
use crate::grid::Cell;
use crate::sliding::Piece;

/// The shape of a piece of Huarong Road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Shape {
    /// Two rows by two columns.
    CaoCao,
    /// A horizontal general: two cells of a row.
    Lying,
    /// A vertical general: two cells of a column.
    Standing,
    /// One cell.
    Soldier,
}

impl Shape {
    pub(super) const ALL: [Self; 4] = [Self::CaoCao, Self::Lying, Self::Standing, Self::Soldier];

    /// Its rows and columns.
    pub const fn size(self) -> (usize, usize) {
        [(2, 2), (1, 2), (2, 1), (1, 1)][self as usize]
    }

    /// The shape of `piece`, if it is one of the four.
    pub fn of(piece: &Piece) -> Option<Self> {
        let size = piece.is_rectangle().then(|| piece.size())?;
        Self::ALL.into_iter().find(|shape| shape.size() == size)
    }

    /// Whether it lies on the board with its first cell at `origin`.
    pub(super) fn fits(self, origin: Cell) -> bool {
        let (rows, cols) = self.size();
        origin.row <= ROWS - rows && origin.col <= COLS - cols
    }

    pub(super) fn is_general(self) -> bool {
        matches!(self, Self::Lying | Self::Standing)
    }
}
