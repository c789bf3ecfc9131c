//! Checks the parts of a [`Board`]. That is the only way to make one.

use super::Board;
use crate::grid::Cell;
use crate::sliding::piece::in_reading_order;
use crate::sliding::{MAX_CELLS, Metric, Piece};
use crate::sort::sort_by_key;
use thiserror::Error;

/// Why the parts of a board are invalid. A goal by shape has the empty name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum BuildError {
    /// The board has no cell, or more than [`MAX_CELLS`](crate::blocks::MAX_CELLS).
    #[error("a board of {rows}x{cols}; expected from 1 to {MAX_CELLS} cells")]
    #[non_exhaustive]
    Size { rows: usize, cols: usize },
    /// A wall or a gate lies outside the board, or one cell is both.
    #[error("the wall or gate at {cell} lies outside the board, or is both")]
    #[non_exhaustive]
    Misplaced { cell: Cell },
    /// A piece, or a goal by shape, has no cell.
    #[error("{} has no cell", called(name))]
    #[non_exhaustive]
    Empty { name: String },
    /// A piece has `cell` outside the board.
    #[error("the piece {name:?} sticks out of the board at {cell}")]
    #[non_exhaustive]
    Outside { name: String, cell: Cell },
    /// `cell` of a piece does not touch the rest.
    #[error("{} has a second part at {cell}", called(name))]
    #[non_exhaustive]
    Split { name: String, cell: Cell },
    /// Two pieces cover `cell`.
    #[error("the pieces {first:?} and {second:?} both cover {cell}")]
    #[non_exhaustive]
    Overlap { first: String, second: String, cell: Cell },
    /// A piece stands on a wall, or on a gate although the goal does not name it.
    #[error("the piece {name:?} stands at {cell} on a wall, or on a gate that is shut to it")]
    #[non_exhaustive]
    Barred { name: String, cell: Cell },
    /// A goal has `cell` outside the board, on a wall, on a gate that is shut to it, or in another goal.
    #[error(
        "the goal {} does not fit at {cell}: an edge, a wall, a shut gate or another goal is in the way",
        if name.is_empty() { "by shape".to_owned() } else { format!("{name:?}") }
    )]
    #[non_exhaustive]
    GoalDoesNotFit { name: String, cell: Cell },
    /// A goal names `count` pieces, and not exactly one.
    #[error("the goal names {name:?}, which {count} pieces are called; expected one")]
    #[non_exhaustive]
    GoalName { name: String, count: usize },
    /// A piece has a second goal, at `cell`.
    #[error("the piece {name:?} has a second goal at {cell}")]
    #[non_exhaustive]
    SecondGoal { name: String, cell: Cell },
    /// No piece is left for the goal by shape that begins at `cell`.
    #[error("no piece is left that has the shape of the goal at {cell}")]
    #[non_exhaustive]
    NoSuchShape { cell: Cell },
    /// Nothing has a goal.
    #[error("the puzzle has no goal")]
    NoGoal,
}

fn called(name: &str) -> String {
    if name.is_empty() {
        "a goal by shape, or a piece with no name,".into()
    } else {
        format!("the piece {name:?}")
    }
}

impl BuildError {
    /// The cell at fault, if there is one.
    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Size { .. } | Self::Empty { .. } | Self::GoalName { .. } | Self::NoGoal => None,
            Self::Misplaced { cell }
            | Self::Outside { cell, .. }
            | Self::Split { cell, .. }
            | Self::Overlap { cell, .. }
            | Self::Barred { cell, .. }
            | Self::GoalDoesNotFit { cell, .. }
            | Self::SecondGoal { cell, .. }
            | Self::NoSuchShape { cell } => Some(cell),
        }
    }
}

/// The parts of a board, in any order and not yet checked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub rows: usize,
    pub cols: usize,
    pub walls: Vec<Cell>,
    pub gates: Vec<Cell>,
    pub pieces: Vec<Piece>,
    /// The index of a piece, and where its first cell must go.
    pub goals: Vec<(usize, Cell)>,
    pub shape_goals: Vec<Piece>,
}

impl Plan {
    /// The board, under the default rules.
    pub fn check(mut self) -> Result<Board, BuildError> {
        let Self { rows, cols, .. } = self;
        if !rows
            .checked_mul(cols)
            .is_some_and(|cells| (1..=MAX_CELLS).contains(&cells))
        {
            return Err(BuildError::Size { rows, cols });
        }
        self.walls = in_reading_order(self.walls);
        self.gates = in_reading_order(self.gates);
        let outside = self.walls.iter().chain(&self.gates).find(|&&cell| !self.holds(cell));
        if let Some(&cell) = outside.or_else(|| self.gates.iter().find(|gate| self.walls.contains(gate))) {
            return Err(BuildError::Misplaced { cell });
        }
        if let Some(piece) = self
            .pieces
            .iter()
            .chain(&self.shape_goals)
            .find(|piece| piece.cells().is_empty())
        {
            return Err(BuildError::Empty {
                name: piece.name().into(),
            });
        }
        self.check_pieces()?;
        let goals = self.check_goals()?;

        let Self {
            walls,
            gates,
            pieces,
            mut shape_goals,
            ..
        } = self;
        sort_by_key(&mut shape_goals, Piece::origin);
        let metric = Metric::default();
        Ok(Board {
            rows,
            cols,
            walls,
            gates,
            pieces,
            goals,
            shape_goals,
            metric,
            lengthwise: false,
        }
        .sorted())
    }

    fn holds(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    fn is_barred(&self, cell: Cell, is_named: bool) -> bool {
        self.walls.contains(&cell) || !is_named && self.gates.contains(&cell)
    }

    fn check_pieces(&self) -> Result<(), BuildError> {
        for (index, piece) in self.pieces.iter().enumerate() {
            let name = || piece.name().to_owned();
            let is_named = self.goals.iter().any(|&(named, _)| named == index);
            for &cell in piece.cells() {
                if !self.holds(cell) {
                    return Err(BuildError::Outside { name: name(), cell });
                }
                if self.is_barred(cell, is_named) {
                    return Err(BuildError::Barred { name: name(), cell });
                }
                if let Some(first) = self.pieces[..index].iter().find(|other| other.covers(cell)) {
                    return Err(BuildError::Overlap {
                        first: first.name().into(),
                        second: name(),
                        cell,
                    });
                }
            }
            if let Some(cell) = piece.stray_cell() {
                return Err(BuildError::Split { name: name(), cell });
            }
        }
        Ok(())
    }

    /// The goal of each piece.
    fn check_goals(&self) -> Result<Vec<Option<Cell>>, BuildError> {
        let mut taken: Vec<Cell> = Vec::new();
        let mut take = |placed: &Piece, is_named: bool| {
            let is_wrong =
                |cell: &&Cell| !self.holds(**cell) || self.is_barred(**cell, is_named) || taken.contains(cell);
            if let Some(&cell) = placed.cells().iter().find(is_wrong) {
                return Err(BuildError::GoalDoesNotFit {
                    name: placed.name().into(),
                    cell,
                });
            }
            taken.extend(placed.cells());
            Ok(())
        };

        let mut goals: Vec<Option<Cell>> = vec![None; self.pieces.len()];
        for &(index, cell) in &self.goals {
            let name = || self.pieces[index].name().to_owned();
            if goals[index].replace(cell).is_some() {
                return Err(BuildError::SecondGoal { name: name(), cell });
            }
            let placed = self.pieces[index].moved_to(cell);
            take(
                &placed.ok_or_else(|| BuildError::GoalDoesNotFit { name: name(), cell })?,
                true,
            )?;
        }
        let mut spare: Vec<&Piece> = self
            .pieces
            .iter()
            .zip(&goals)
            .filter(|pair| pair.1.is_none())
            .map(|pair| pair.0)
            .collect();
        for wanted in &self.shape_goals {
            take(wanted, false)?;
            let found = spare.iter().position(|piece| piece.outline() == wanted.outline());
            spare.swap_remove(found.ok_or(BuildError::NoSuchShape { cell: wanted.origin() })?);
        }
        Ok(goals)
    }
}
