//! A board of named pieces, and the rules in their plainest form.

use super::{IllegalMove, Metric, Move};
use crate::grid::{Cell, Direction};
use std::collections::{BTreeMap, VecDeque};

/// A piece as its owner knows it: a name, and the cells that it covers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub(crate) name: String,
    /// Connected, and in reading order.
    pub(crate) cells: Vec<Cell>,
}

/// The cells of a piece, as rows and columns from its first.
pub(crate) type Outline = Vec<(isize, isize)>;

impl Piece {
    /// The symbol that the piece was written with, or the name that it was given. Several pieces may share one.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The cells that it covers, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// A piece of so many rows and columns, with its top left cell at `origin`.
    pub(crate) fn rectangle(name: impl Into<String>, origin: Cell, (rows, cols): (usize, usize)) -> Self {
        let cells = (0..rows * cols).map(|at| Cell::new(origin.row + at / cols, origin.col + at % cols));
        Self { name: name.into(), cells: cells.collect() }
    }

    pub(crate) fn origin(&self) -> Cell {
        self.cells[0]
    }

    pub(crate) fn outline(&self) -> Outline {
        let Cell { row, col } = self.origin();
        self.cells.iter().map(|cell| (cell.row as isize - row as isize, cell.col as isize - col as isize)).collect()
    }

    /// The rows and columns that it spans.
    pub(crate) fn size(&self) -> (usize, usize) {
        let span = |of: fn(&Cell) -> usize| {
            let (least, most) = self.cells.iter().map(of).fold((usize::MAX, 0), |(a, b), at| (a.min(at), b.max(at)));
            most - least + 1
        };
        (span(|cell| cell.row), span(|cell| cell.col))
    }

    pub(crate) fn is_rectangle(&self) -> bool {
        let (rows, cols) = self.size();
        rows * cols == self.cells.len()
    }

    /// Whether `direction` is along its long axis. A piece as wide as it is high has two.
    pub(crate) fn is_lengthwise(&self, direction: Direction) -> bool {
        let (rows, cols) = self.size();
        if matches!(direction, Direction::Up | Direction::Down) { rows >= cols } else { cols >= rows }
    }

    /// The name, without the characters that would break a line of a terminal or an XML file.
    pub(super) fn label(&self) -> String {
        let unprintable = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
        self.name.replace(unprintable, "\u{fffd}")
    }
}

/// The position of a sliding-block puzzle as people see it: named pieces, walls, and the rules in force.
///
/// It prints as a drawing that lines up in a terminal, with wide characters too.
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
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// In reading order.
    pub(crate) walls: Vec<Cell>,
    /// In the reading order of their first cells.
    pub(crate) pieces: Vec<Piece>,
    /// For each piece, where its first cell must end up, if anywhere.
    pub(crate) goals: Vec<Option<Cell>>,
    pub(crate) metric: Metric,
    pub(crate) lengthwise: bool,
}

/// What stands on a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occupant {
    Blank,
    Wall,
    Piece(usize),
}

impl Board {
    /// A board with no goal, under the default rules. The pieces lie inside it, and nothing overlaps.
    pub(crate) fn new((rows, cols): (usize, usize), walls: Vec<Cell>, pieces: Vec<Piece>) -> Self {
        let goals = vec![None; pieces.len()];
        Self { rows, cols, walls, pieces, goals, metric: Metric::default(), lengthwise: false }.sorted()
    }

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

    /// The pieces, in the reading order of their first cells.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The pieces that must be placed, each where it must end up.
    pub fn goal(&self) -> Vec<Piece> {
        (0..self.pieces.len()).filter_map(|index| self.at_goal(index)).collect()
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    pub(crate) fn at_goal(&self, index: usize) -> Option<Piece> {
        self.placed(&self.pieces[index], self.goals[index]?)
    }

    /// `piece` with its first cell at `origin`, if it then lies inside the board and off the walls.
    pub(crate) fn placed(&self, piece: &Piece, origin: Cell) -> Option<Piece> {
        let first = piece.origin();
        let cells = piece.cells.iter().map(|cell| {
            let cell = Cell::new(cell.row + origin.row - first.row, (cell.col + origin.col).checked_sub(first.col)?);
            (cell.row < self.rows && cell.col < self.cols && self.walls.binary_search(&cell).is_err()).then_some(cell)
        });
        Some(Piece { cells: cells.collect::<Option<_>>()?, name: piece.name.clone() })
    }

    /// The place of `cell` in reading order.
    pub(crate) fn index_of(&self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    /// What stands on each cell, in reading order.
    pub(crate) fn occupants(&self) -> Vec<Occupant> {
        let mut occupants = vec![Occupant::Blank; self.rows * self.cols];
        for &wall in &self.walls {
            occupants[self.index_of(wall)] = Occupant::Wall;
        }
        for (index, piece) in self.pieces.iter().enumerate() {
            for &cell in &piece.cells {
                occupants[self.index_of(cell)] = Occupant::Piece(index);
            }
        }
        occupants
    }

    fn sorted(mut self) -> Self {
        let mut pairs: Vec<(Piece, Option<Cell>)> = self.pieces.into_iter().zip(self.goals).collect();
        pairs.sort_by_key(|(piece, _)| piece.origin());
        (self.pieces, self.goals) = pairs.into_iter().unzip();
        self
    }

    /// The board after one move.
    pub(crate) fn play(&self, mv: Move) -> Result<Self, IllegalMove> {
        let mut board = self.clone();
        board.slide(0, mv)?;
        Ok(board.sorted())
    }

    /// Makes move number `index` of a series. Returns the moved piece's index, which stays the same all through the
    /// series, the piece as it stood, and its way, with the fewest bends.
    pub(super) fn slide(&mut self, index: usize, attempt: Move) -> Result<(usize, Piece, Vec<Direction>), IllegalMove> {
        let illegal = |cause| IllegalMove { index, attempt, cause };
        let mover = self.pieces.iter().position(|piece| piece.origin() == attempt.origin());
        let mover = mover.ok_or(illegal("no piece has its first cell there"))?;
        let (landed, way) = self
            .reach(mover)
            .remove(&attempt.destination())
            .ok_or(illegal("the piece cannot get there in one move"))?;
        Ok((mover, std::mem::replace(&mut self.pieces[mover], landed), way))
    }

    /// Every place where one move can leave a piece, and the way there.
    fn reach(&self, mover: usize) -> BTreeMap<Cell, (Piece, Vec<Direction>)> {
        let (piece, occupants) = (&self.pieces[mover], self.occupants());
        let is_free =
            |&cell: &Cell| [Occupant::Blank, Occupant::Piece(mover)].contains(&occupants[self.index_of(cell)]);
        let longest_leg = if self.metric == Metric::Step { 1 } else { usize::MAX };

        let mut reached = BTreeMap::from([(piece.origin(), (piece.clone(), Vec::new()))]);
        let mut corners = VecDeque::from([piece.origin()]);
        while let Some(corner) = corners.pop_front() {
            for direction in Direction::ALL.into_iter().filter(|&way| !self.lengthwise || piece.is_lengthwise(way)) {
                let (mut at, mut way) = (corner, reached[&corner].1.clone());
                for _ in 0..longest_leg {
                    let landed = at.step(direction).and_then(|next| self.placed(piece, next));
                    let Some(landed) = landed.filter(|landed| landed.cells.iter().all(is_free)) else { break };
                    at = landed.origin();
                    way.push(direction);
                    reached.entry(at).or_insert_with(|| {
                        corners.extend((self.metric == Metric::Piece).then_some(at));
                        (landed, way.clone())
                    });
                }
            }
        }
        reached
    }

    /// The board with the pieces of each group moved to that group's places; `None` if they do not fit. A piece that
    /// stands on one of its group's places stays there.
    pub(crate) fn rearranged(&self, groups: impl IntoIterator<Item = (Vec<usize>, Vec<Cell>)>) -> Option<Self> {
        let mut board = self.clone();
        for (mut members, mut places) in groups {
            members.retain(|&member| {
                let own = places.iter().position(|&place| place == self.pieces[member].origin());
                own.map(|at| places.remove(at)).is_none()
            });
            if members.len() != places.len() {
                return None;
            }
            for (member, place) in members.into_iter().zip(places) {
                board.pieces[member] = self.placed(&self.pieces[member], place)?;
            }
        }
        let blanks = |board: &Self| board.occupants().iter().filter(|&&occupant| occupant == Occupant::Blank).count();
        (blanks(&board) == blanks(self)).then(|| board.sorted())
    }
}
