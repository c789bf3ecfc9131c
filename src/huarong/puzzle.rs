//! A checked layout and its rules.

use super::position::{RIGHT, centre, centres_of, origin_of};
use super::{COLS, IllegalMove, Metric, Move, Position, ROWS, Shape, movegen};
use crate::SearchProblem;
use crate::grid::Cell;
use crate::names::from_name;
use crate::sliding::{self, Board, Piece, Plan};
use crate::sort::sort_by_key;
use thiserror::Error;

/// Where Cao Cao must stand, in the bottom two rows. It prints and parses as `left`, `middle` or `right`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Exit {
    /// The first two columns.
    Left,
    /// The middle two, as on the wooden toy and in all published figures.
    #[default]
    Middle,
    /// The last two.
    Right,
}

impl Exit {
    /// Every exit.
    pub const ALL: &[Self] = &[Self::Left, Self::Middle, Self::Right];

    const fn origin(self) -> Cell {
        Cell::new(ROWS - 2, self as usize)
    }
}

from_name!(Exit: ["left", "middle", "right"]);

/// Why [`Puzzle::new`] failed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub enum BuildError {
    /// A piece sticks out of the board.
    #[error("the piece {name:?} at {origin} does not fit on a board of {ROWS} rows and {COLS} columns")]
    #[non_exhaustive]
    Outside {
        /// Its name.
        name: String,
        /// Its first cell.
        origin: Cell,
    },
    /// Two pieces cover one cell.
    #[error("the pieces {first:?} and {second:?} both cover {cell}")]
    #[non_exhaustive]
    Overlap {
        /// The name of the one that was listed first.
        first: String,
        /// The name of the other.
        second: String,
        /// The cell.
        cell: Cell,
    },
    /// The number of 2x2 pieces is not one.
    #[error("there are {0} pieces of Cao Cao's shape; expected one")]
    CaoCaoCount(usize),
}

/// A layout of named pieces, with its metric and its exit. It parses from and prints in the usual
/// [notations](super::Notation).
///
/// As a [`SearchProblem`] it treats pieces of one shape as interchangeable, and merges mirror images if the exit is in
/// the middle.
///
/// ```
/// use puzzle_search::huarong::{self, Exit, Metric, Puzzle};
///
/// let puzzle: Puzzle = "张曹曹马/张曹曹马/赵关关黄/赵卒卒黄/卒空空卒".parse()?;
/// let puzzle = puzzle.with_metric(Metric::Step).with_exit(Exit::Middle);
/// assert_eq!(huarong::solve(&puzzle).unwrap().steps(), 116);
/// assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
/// # Ok::<(), huarong::ParseError>(())
/// ```
#[doc(alias = "klotski")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    board: Board,
    exit: Exit,
    // Both are derived from the fields above.
    start: Position,
    goal: u64,
}

impl Puzzle {
    /// A layout from the name, the shape and the top left cell of each piece. A name may be any text.
    ///
    /// # Errors
    ///
    /// If a piece sticks out, two overlap, or there is not exactly one Cao Cao.
    ///
    /// ```
    /// use puzzle_search::grid::Cell;
    /// use puzzle_search::huarong::{self, Puzzle, Shape};
    ///
    /// let puzzle = Puzzle::new([("Cao Cao", Shape::CaoCao, Cell::new(0, 1)), ("Guan Yu", Shape::Lying, Cell::new(2, 0))])?;
    /// assert_eq!(huarong::solve(&puzzle).unwrap().steps(), 1);
    /// # Ok::<(), huarong::BuildError>(())
    /// ```
    pub fn new(pieces: impl IntoIterator<Item = (impl Into<String>, Shape, Cell)>) -> Result<Self, BuildError> {
        let pieces = pieces
            .into_iter()
            .map(|(name, shape, origin)| (Piece::rectangle(name, origin, shape.size()), shape));
        let mut placed: Vec<Piece> = Vec::new();
        // One piece more than there are cells must overlap.
        for (piece, shape) in pieces.take(ROWS * COLS + 1) {
            if !shape.fits(piece.origin()) {
                return Err(BuildError::Outside {
                    name: piece.name().into(),
                    origin: piece.origin(),
                });
            }
            placed.push(piece);
        }
        Self::checked(placed, Exit::default())
    }

    /// The pieces have the shapes of Huarong Road, and lie on the board.
    fn checked(pieces: Vec<Piece>, exit: Exit) -> Result<Self, BuildError> {
        let is_cao_cao = |&index: &usize| Shape::of(&pieces[index]) == Some(Shape::CaoCao);
        let cao_caos: Vec<usize> = (0..pieces.len()).filter(is_cao_cao).collect();
        let goals: Vec<(usize, Cell)> = cao_caos.iter().take(1).map(|&index| (index, exit.origin())).collect();
        match (Plan {
            rows: ROWS,
            cols: COLS,
            pieces,
            goals,
            ..Plan::default()
        })
        .check()
        {
            Err(sliding::BuildError::Overlap { first, second, cell }) => {
                Err(BuildError::Overlap { first, second, cell })
            }
            Ok(board) if cao_caos.len() == 1 => Ok(Self::of_board(board, exit)),
            _ => Err(BuildError::CaoCaoCount(cao_caos.len())),
        }
    }

    /// For pieces that are known to make a layout.
    pub(super) fn of_pieces(pieces: Vec<Piece>, exit: Exit) -> Self {
        Self::checked(pieces, exit).expect("a reader, a position or a puzzle gives legal pieces")
    }

    /// The goal of `board` is Cao Cao at `exit`.
    pub(super) fn of_board(board: Board, exit: Exit) -> Self {
        let centres = board
            .pieces()
            .iter()
            .filter_map(|piece| Some(centre(Shape::of(piece)?, piece.origin())));
        let start = Position::of_centres(centres.sum());
        Self {
            board,
            exit,
            start,
            goal: centre(Shape::CaoCao, exit.origin()),
        }
    }

    /// `position` with letters for names: `A` for Cao Cao, and the others in reading order.
    pub(super) fn lettered(position: Position) -> Self {
        let mut placements: Vec<(bool, Cell, Shape)> = Vec::new();
        for shape in Shape::ALL {
            placements.extend(
                position
                    .origins(shape)
                    .into_iter()
                    .map(|origin| (shape != Shape::CaoCao, origin, shape)),
            );
        }
        sort_by_key(&mut placements, |&(is_other, origin, _)| (is_other, origin));
        let pieces = ('A'..)
            .zip(placements)
            .map(|(letter, (_, origin, shape))| Piece::rectangle(letter, origin, shape.size()));
        Self::of_pieces(pieces.collect(), Exit::default())
    }

    /// The same layout, with moves counted in another metric.
    #[must_use]
    pub fn with_metric(self, metric: Metric) -> Self {
        Self {
            board: self.board.with_metric(metric),
            ..self
        }
    }

    /// The same layout with another exit.
    #[must_use]
    pub fn with_exit(self, exit: Exit) -> Self {
        if exit == self.exit {
            self
        } else {
            Self::of_pieces(self.board.pieces().to_vec(), exit).with_metric(self.board.metric())
        }
    }

    /// Where Cao Cao must go.
    #[inline]
    pub fn exit(&self) -> Exit {
        self.exit
    }

    /// The named pieces and the metric. The board also narrates moves and draws pictures.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The puzzle after one move. Every piece keeps its name.
    ///
    /// # Errors
    ///
    /// If the metric does not allow the move here.
    pub fn play(&self, mv: Move) -> Result<Self, IllegalMove> {
        Ok(Self::of_board(self.board.play(mv)?, self.exit))
    }

    /// The puzzle that starts at `position`; `None` if that has other pieces.
    ///
    /// A position does not distinguish pieces of one shape. Those that have not moved keep their names, and the others
    /// take the remaining ones. To follow each piece exactly, use [`play`](Self::play).
    ///
    /// ```
    /// use puzzle_search::huarong::{self, Layout};
    ///
    /// let puzzle = Layout::CLASSIC.puzzle();
    /// let solution = huarong::solve(&puzzle).unwrap();
    /// let halfway = puzzle.at(&solution.states()[40]).unwrap();
    /// println!("{}", halfway.board());
    /// assert_eq!(huarong::solve(&halfway).unwrap().steps(), 41);
    /// ```
    pub fn at(&self, position: &Position) -> Option<Self> {
        let pieces = self.board.pieces();
        let members = |shape| {
            (0..pieces.len())
                .filter(|&index| Shape::of(&pieces[index]) == Some(shape))
                .collect()
        };
        let board = self
            .board
            .rearranged(Shape::ALL.map(|shape| (members(shape), position.origins(shape))))?;
        Some(Self::of_board(board, self.exit))
    }
}

impl SearchProblem for Puzzle {
    type State = Position;
    type Move = Move;

    fn start(&self) -> Position {
        self.start
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        position.0 & self.goal != 0
    }

    #[inline]
    fn successors(&self, &position: &Position, mut emit: impl FnMut(Move, Position)) {
        movegen::each_move(position, self.board.metric(), |from, to| {
            emit(Move::between(origin_of(from), origin_of(to)), position.moved(from, to));
        });
    }

    /// The moves that Cao Cao would need on an empty board.
    fn heuristic(&self, position: &Position) -> u32 {
        let from = (position.0 & centres_of(Shape::CaoCao)).trailing_zeros();
        let to = self.goal.trailing_zeros();
        let rows = (from % RIGHT).abs_diff(to % RIGHT) / 2;
        let cols = (from / RIGHT).abs_diff(to / RIGHT) / 2;
        match self.board.metric() {
            Metric::Piece => (rows + cols).min(1),
            Metric::Slide => rows.min(1) + cols.min(1),
            Metric::Step => rows + cols,
        }
    }

    fn is_reversible(&self) -> bool {
        true
    }

    #[inline]
    fn canonical(&self, position: Position) -> Position {
        if self.exit == Exit::Middle {
            Position(position.0.min(position.mirrored().0))
        } else {
            position
        }
    }
}
