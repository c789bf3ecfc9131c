//! A board of named pieces. Only [`Plan::check`] makes one, so every board is valid.

mod plan;
mod rules;

pub use plan::BuildError;
pub(crate) use plan::Plan;

use super::{Metric, Piece};
use crate::grid::Cell;
use crate::sort::sort_by_key;

/// The position of a sliding-block puzzle as people see it: named pieces, walls, gates, and the rules in force.
///
/// It prints as a drawing that lines up in a terminal, with wide characters too. With `{:#}` the drawing also shows
/// each cell of the goal by `*`.
///
/// ```
/// use puzzle_search::blocks::Puzzle;
///
/// let puzzle = Puzzle::parse("关关#/卒..", ".../.关关")?;
/// assert_eq!(puzzle.board().pieces()[0].name(), "关");
/// assert_eq!(
///     puzzle.board().to_string(),
///     "+----+----+----+\n\
///      | 关   关 | ## |\n\
///      +----+----+----+\n\
///      | 卒 | .    .  |\n\
///      +----+----+----+\n"
/// );
/// # Ok::<(), puzzle_search::blocks::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: usize,
    cols: usize,
    walls: Vec<Cell>,
    gates: Vec<Cell>,
    pieces: Vec<Piece>,
    /// For each piece, where its first cell must end up, if anywhere.
    goals: Vec<Option<Cell>>,
    shape_goals: Vec<Piece>,
    metric: Metric,
    lengthwise: bool,
}

/// What stands on a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occupant {
    Blank,
    Wall,
    /// A gate with no piece on it.
    Gate,
    Piece(usize),
}

impl Board {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The cells that no piece may enter, in reading order.
    pub fn walls(&self) -> &[Cell] {
        &self.walls
    }

    /// The cells that only a piece of the [`goal`](Self::goal) may enter, in reading order.
    pub fn gates(&self) -> &[Cell] {
        &self.gates
    }

    /// The pieces, in the reading order of their first cells.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The piece that covers `cell`.
    pub fn piece_at(&self, cell: Cell) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.covers(cell))
    }

    /// The pieces that the goal names, each where it must end up.
    pub fn goal(&self) -> Vec<Piece> {
        (0..self.pieces.len()).filter_map(|index| self.at_goal(index)).collect()
    }

    /// The goals by shape: cells that any piece of exactly that shape must cover. They are given as pieces with an
    /// empty name.
    pub fn goal_shapes(&self) -> &[Piece] {
        &self.shape_goals
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// Whether a piece moves only along its long axis, as in Rush Hour.
    pub fn is_lengthwise(&self) -> bool {
        self.lengthwise
    }

    pub(crate) fn with_metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    pub(crate) fn with_lengthwise(self, lengthwise: bool) -> Self {
        Self { lengthwise, ..self }
    }

    /// This board with a new name for each piece.
    pub(crate) fn renamed(mut self, names: impl IntoIterator<Item = String>) -> Self {
        for (piece, name) in self.pieces.iter_mut().zip(names) {
            *piece = Piece::new(name, piece.cells().iter().copied());
        }
        self
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.rows * self.cols
    }

    /// The cells that hold neither a wall nor a piece.
    pub(crate) fn blank_count(&self) -> usize {
        self.cell_count() - self.walls.len() - self.pieces.iter().map(|piece| piece.cells().len()).sum::<usize>()
    }

    /// Where the first cell of a piece must end up, if the goal names it.
    pub(crate) fn goal_of(&self, index: usize) -> Option<Cell> {
        self.goals[index]
    }

    pub(crate) fn at_goal(&self, index: usize) -> Option<Piece> {
        self.pieces[index].moved_to(self.goals[index]?)
    }

    /// Every cell that the goal wants covered.
    pub(crate) fn goal_cells(&self) -> Vec<Cell> {
        self.goal()
            .iter()
            .chain(&self.shape_goals)
            .flat_map(Piece::cells)
            .copied()
            .collect()
    }

    /// A piece with its first cell at `origin`, if it may stand there on an otherwise empty board.
    pub(crate) fn placed(&self, index: usize, origin: Cell) -> Option<Piece> {
        let piece = self.pieces[index].moved_to(origin)?;
        piece
            .cells()
            .iter()
            .all(|&cell| self.barrier(index, cell).is_none())
            .then_some(piece)
    }

    /// The image of `cell` with the rows, or the columns, or both in reverse order.
    pub(crate) fn reflected(&self, cell: Cell, (rows, cols): (bool, bool)) -> Cell {
        Cell::new(
            if rows { self.rows - 1 - cell.row } else { cell.row },
            if cols { self.cols - 1 - cell.col } else { cell.col },
        )
    }

    /// The index of `cell` in reading order.
    pub(crate) fn index_of(&self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    /// What stands on each cell, in reading order.
    pub(crate) fn occupants(&self) -> Vec<Occupant> {
        self.occupants_with(&self.pieces)
    }

    /// This board, with `pieces` in place of the board's own.
    pub(super) fn occupants_with(&self, pieces: &[Piece]) -> Vec<Occupant> {
        let mut occupants = vec![Occupant::Blank; self.cell_count()];
        let fixed = [(&self.walls[..], Occupant::Wall), (&self.gates[..], Occupant::Gate)];
        let pieces = pieces
            .iter()
            .enumerate()
            .map(|(index, piece)| (piece.cells(), Occupant::Piece(index)));
        for (cells, occupant) in fixed.into_iter().chain(pieces) {
            for &cell in cells {
                occupants[self.index_of(cell)] = occupant;
            }
        }
        occupants
    }

    /// The board with the pieces of each group moved to that group's origins; `None` if they do not fit. A piece that
    /// stands on one of its group's origins stays there.
    pub(crate) fn rearranged(&self, groups: impl IntoIterator<Item = (Vec<usize>, Vec<Cell>)>) -> Option<Self> {
        let mut board = self.clone();
        for (mut members, mut origins) in groups {
            members.retain(|&member| {
                let own = origins
                    .iter()
                    .position(|&origin| origin == self.pieces[member].origin());
                own.map(|at| origins.remove(at)).is_none()
            });
            if members.len() != origins.len() {
                return None;
            }
            for (member, origin) in members.into_iter().zip(origins) {
                board.pieces[member] = self.placed(member, origin)?;
            }
        }
        let is_free = |occupant: &&Occupant| matches!(occupant, Occupant::Blank | Occupant::Gate);
        (board.occupants().iter().filter(is_free).count() == self.blank_count()).then(|| board.sorted())
    }

    fn sorted(mut self) -> Self {
        let mut pairs: Vec<(Piece, Option<Cell>)> = self.pieces.into_iter().zip(self.goals).collect();
        sort_by_key(&mut pairs, |(piece, _)| piece.origin());
        (self.pieces, self.goals) = pairs.into_iter().unzip();
        self
    }
}
