//! A checked labyrinth and its rules.

use super::{Doors, MAX_SIDE, Move, Position};
use crate::SearchProblem;
use crate::grid::{Cell, Direction};
use thiserror::Error;

/// A grid of blocks, a start and a target. It reads and prints as [contest text](super#text).
///
/// As a [`SearchProblem`] it has a dense numbering, and the Manhattan distance as its heuristic. It is not
/// reversible: undoing a press of the button takes three.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Labyrinth {
    // Both sides are within `1..=MAX_SIDE`, and both cells inside.
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) blocks: Vec<Doors>,
    pub(super) start: Cell,
    pub(super) target: Cell,
}

/// Why [`Labyrinth::new`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub enum BuildError {
    /// There are no blocks, or a side is longer than [`MAX_SIDE`].
    #[error("a labyrinth has 1 to {MAX_SIDE} rows, and as many columns")]
    BadSize,
    /// A row is not as long as the first.
    #[error("row {} does not have the {cols} blocks of the first row", row + 1)]
    #[non_exhaustive]
    RaggedRow {
        /// Which one, from 0.
        row: usize,
        /// The length of the first.
        cols: usize,
    },
    /// The start is not in the labyrinth.
    #[error("the start, {0}, is outside the labyrinth")]
    StartOutside(Cell),
    /// The target is not in the labyrinth.
    #[error("the target, {0}, is outside the labyrinth")]
    TargetOutside(Cell),
}

impl Labyrinth {
    /// A labyrinth from its rows of blocks, top to bottom.
    ///
    /// # Errors
    ///
    /// If the rows make no rectangle within the limit, or a cell lies outside it.
    ///
    /// ```
    /// use puzzle_search::grid::Cell;
    /// use puzzle_search::theseus::{Doors, Labyrinth};
    ///
    /// let labyrinth = Labyrinth::new([[Doors::ALL, Doors::VERTICAL]], Cell::new(0, 0), Cell::new(0, 1))?;
    /// assert_eq!(labyrinth.to_string(), "1 2\n+|\n1 1\n1 2\n");
    /// # Ok::<(), puzzle_search::theseus::BuildError>(())
    /// ```
    pub fn new(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Doors>>,
        start: Cell,
        target: Cell,
    ) -> Result<Self, BuildError> {
        let mut labyrinth = Self {
            rows: 0,
            cols: 0,
            blocks: Vec::new(),
            start,
            target,
        };
        for (row, blocks) in rows.into_iter().enumerate() {
            labyrinth.blocks.extend(blocks.into_iter().take(MAX_SIDE + 1));
            labyrinth.rows += 1;
            if row == 0 {
                labyrinth.cols = labyrinth.blocks.len();
            }
            if labyrinth.rows.max(labyrinth.cols) > MAX_SIDE {
                return Err(BuildError::BadSize);
            }
            if labyrinth.blocks.len() != labyrinth.rows * labyrinth.cols {
                return Err(BuildError::RaggedRow {
                    row,
                    cols: labyrinth.cols,
                });
            }
        }
        if labyrinth.blocks.is_empty() {
            return Err(BuildError::BadSize);
        }
        labyrinth.doors(start).ok_or(BuildError::StartOutside(start))?;
        labyrinth.doors(target).ok_or(BuildError::TargetOutside(target))?;
        Ok(labyrinth)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Where the Minotaur hides. Theseus's own cell is that of [`start`](SearchProblem::start).
    pub fn target(&self) -> Cell {
        self.target
    }

    /// The doors of `cell` before any rotation; `None` outside.
    #[inline]
    pub fn doors(&self, cell: Cell) -> Option<Doors> {
        (cell.row < self.rows && cell.col < self.cols).then(|| self.blocks[cell.row * self.cols + cell.col])
    }

    /// One bit for each direction in which there are both doors. It does not branch on the doors.
    #[inline]
    fn ways_from(&self, position: Position) -> u8 {
        let cell = position.cell();
        let Some(own) = self.doors(cell) else { return 0 };
        let index = cell.row * self.cols + cell.col;
        let beside = |is_there: bool, index: usize| if is_there { self.blocks[index] } else { Doors::NONE };
        let neighbours = [
            beside(cell.row > 0, index.wrapping_sub(self.cols)),
            beside(cell.col + 1 < self.cols, index + 1),
            beside(cell.row + 1 < self.rows, index + self.cols),
            beside(cell.col > 0, index.wrapping_sub(1)),
        ];
        // Half a turn more brings the door that faces us to the side on which the neighbour lies.
        let facing = |side: usize| neighbours[side].rotated(position.turns() + 2).bits() & 1 << side;
        own.rotated(position.turns()).bits() & (facing(0) | facing(1) | facing(2) | facing(3))
    }
}

impl SearchProblem for Labyrinth {
    type State = Position;
    type Move = Move;

    fn start(&self) -> Position {
        Position::pack(self.start, 0)
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        position.cell() == self.target
    }

    #[inline]
    fn successors(&self, &position: &Position, mut emit: impl FnMut(Move, Position)) {
        let mut ways = self.ways_from(position);
        while ways != 0 {
            let direction = Direction::ALL[ways.trailing_zeros() as usize % 4];
            emit(Move::Walk(direction), position.stepped(direction));
            ways &= ways - 1;
        }
        emit(Move::Rotate, position.rotated(1));
    }

    #[inline]
    fn heuristic(&self, position: &Position) -> u32 {
        let cell = position.cell();
        (cell.row.abs_diff(self.target.row) + cell.col.abs_diff(self.target.col)) as u32
    }

    fn goals(&self, emit: impl FnMut(Position)) {
        (0..4).map(|turns| Position::pack(self.target, turns)).for_each(emit);
    }

    fn dense_len(&self) -> Option<usize> {
        Some(self.blocks.len() * 4)
    }

    #[inline]
    fn dense_index(&self, position: &Position) -> usize {
        let cell = position.cell();
        (cell.row * self.cols + cell.col) * 4 + usize::from(position.turns())
    }
}
