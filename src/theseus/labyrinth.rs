//! A checked labyrinth and its rules.

use super::{Doors, MAX_SIDE, Move, Position};
use crate::SearchProblem;
use crate::grid::{Cell, Direction};
use thiserror::Error;

/// A grid of blocks, a start and a target. It parses from and prints as [contest text](super#text).
///
/// `{:#}` draws it for a terminal, with each door as an opening:
///
/// ```
/// let labyrinth: puzzle_search::theseus::Labyrinth = "1 3\n>D*\n1 1\n1 2".parse()?;
/// assert_eq!(format!("{labyrinth:#}"), "\
/// +---++   ++---+
/// | S    T  |###|
/// +---++---++---+
/// S: Theseus. T: the target.
/// ");
/// # Ok::<(), puzzle_search::theseus::ParseError>(())
/// ```
///
/// As a [`SearchProblem`] it has a dense index, and the Manhattan distance as its admissible heuristic. It is not
/// reversible: undoing a press of the button takes three presses. It lists its predecessors instead, for the searches
/// that go backwards.
#[doc(alias = "maze")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Labyrinth {
    // Both sides are within `1..=MAX_SIDE`, and both cells inside.
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) blocks: Vec<Doors>,
    pub(super) start: Cell,
    pub(super) target: Cell,
}

/// Why [`Labyrinth::new`] or an edit failed.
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
    /// The block to change is not in the labyrinth.
    #[error("the block at {0} is outside the labyrinth")]
    BlockOutside(Cell),
}

impl Labyrinth {
    /// A labyrinth from its rows of blocks, top to bottom.
    ///
    /// # Errors
    ///
    /// If the rows are not a rectangle within the limit, or a cell lies outside it.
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

    /// Puts a block with these `doors` into `cell`.
    ///
    /// # Errors
    ///
    /// If the cell is outside. The labyrinth is then unchanged.
    pub fn set_doors(&mut self, cell: Cell, doors: Doors) -> Result<(), BuildError> {
        self.doors(cell).ok_or(BuildError::BlockOutside(cell))?;
        self.blocks[cell.row * self.cols + cell.col] = doors;
        Ok(())
    }

    /// Makes Theseus start in `cell`.
    ///
    /// # Errors
    ///
    /// If the cell is outside. The labyrinth is then unchanged.
    pub fn set_start(&mut self, cell: Cell) -> Result<(), BuildError> {
        self.doors(cell).ok_or(BuildError::StartOutside(cell))?;
        self.start = cell;
        Ok(())
    }

    /// Hides the Minotaur in `cell`.
    ///
    /// # Errors
    ///
    /// If the cell is outside. The labyrinth is then unchanged.
    pub fn set_target(&mut self, cell: Cell) -> Result<(), BuildError> {
        self.doors(cell).ok_or(BuildError::TargetOutside(cell))?;
        self.target = cell;
        Ok(())
    }

    /// The labyrinth as it stands at `position`: with its blocks turned, and its start there. `None` if that is outside.
    ///
    /// ```
    /// use puzzle_search::SearchProblem;
    /// use puzzle_search::theseus::{Labyrinth, Move};
    ///
    /// let labyrinth: Labyrinth = "1 2\n|^\n1 1\n1 2".parse()?;
    /// let turned = labyrinth.play(labyrinth.start(), Move::Rotate)?;
    /// assert_eq!(labyrinth.at(turned).unwrap().to_string(), "1 2\n->\n1 1\n1 2\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn at(&self, position: Position) -> Option<Self> {
        self.doors(position.cell())?;
        Some(Self {
            blocks: self
                .blocks
                .iter()
                .map(|doors| doors.rotated(position.turns()))
                .collect(),
            start: position.cell(),
            ..*self
        })
    }

    /// One bit for each direction in which there are both doors. It does not branch on the doors.
    #[inline]
    fn open_directions(&self, position: Position) -> u8 {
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
        let mut directions = self.open_directions(position);
        while directions != 0 {
            let direction = Direction::ALL[directions.trailing_zeros() as usize % 4];
            emit(Move::Walk(direction), position.stepped(direction));
            directions &= directions - 1;
        }
        emit(Move::Rotate, position.rotated(1));
    }

    #[inline]
    fn heuristic(&self, position: &Position) -> u32 {
        let cell = position.cell();
        (cell.row.abs_diff(self.target.row) + cell.col.abs_diff(self.target.col)) as u32
    }

    fn has_predecessors(&self) -> bool {
        true
    }

    /// A walk can be undone by one move, and a press by three.
    #[inline]
    fn predecessors(&self, position: &Position, mut emit: impl FnMut(Position, u32)) {
        self.successors(position, |mv, next| match mv {
            Move::Walk(_) => emit(next, 1),
            Move::Rotate => emit(position.rotated(3), 1),
        });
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
