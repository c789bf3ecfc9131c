//! A checked board, its goal and its rules.

use super::classes::classes_of;
use super::parity::has_wrong_parity;
use super::places::Places;
use super::{IllegalMove, Metric, Move, Position};
use crate::grid::Cell;
use crate::sliding::Board;
use crate::{SearchProblem, Solution, huarong};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

/// A board with a goal and rules. It reads and prints as [text](super#text).
///
/// As a [`SearchProblem`] it merges pieces of one shape that the goal does not name, and mirror images where the walls,
/// the pieces and the goal allow. Its heuristic adds up the moves that each piece of the goal would need alone on the
/// board, and one for each other piece that stands on the goal. Its guess is the same distance in cells.
#[derive(Clone)]
pub struct Puzzle {
    board: Board,
    // Both follow from the board. The places do not depend on where the pieces stand, and wait for the first search.
    start: Position,
    places: Arc<OnceLock<Arc<Places>>>,
}

impl Puzzle {
    pub(super) fn of_board(board: Board) -> Self {
        Self::with_places(board, Arc::default())
    }

    #[inline]
    pub(super) fn places(&self) -> &Arc<Places> {
        self.places.get_or_init(|| Arc::new(Places::of(&self.board)))
    }

    fn with_places(board: Board, places: Arc<OnceLock<Arc<Places>>>) -> Self {
        let mut origins: Vec<u8> = Vec::new();
        for class in classes_of(&board) {
            for member in class.members {
                origins.push(board.index_of(board.pieces()[member].origin()) as u8);
            }
        }
        Self {
            board,
            start: Position::new(&origins),
            places,
        }
    }

    /// The solution by these moves, which are known to be legal and to end at a goal.
    pub(super) fn solution_by(&self, moves: Vec<Move>) -> Solution<Position, Move> {
        let mut states: Vec<Position> = Vec::with_capacity(moves.len() + 1);
        states.push(self.start());
        for (step, mv) in moves.iter().enumerate() {
            let [from, to] = [mv.origin(), mv.destination()].map(|cell| self.board.index_of(cell) as u8);
            let piece = states[step].origins().iter().position(|&origin| origin == from);
            states.push(
                self.places()
                    .moved(&states[step], piece.expect("a legal move has a piece"), to),
            );
        }
        let cost = moves.len() as u64;
        Solution::new(states, moves, cost)
    }

    /// The same puzzle, with moves counted another way.
    #[must_use]
    pub fn with_metric(self, metric: Metric) -> Self {
        Self::of_board(self.board.with_metric(metric))
    }

    /// The same puzzle, where a piece moves only along its long axis, as in Rush Hour. One that is as wide as it is high
    /// still moves both ways.
    ///
    /// ```
    /// use puzzle_search::blocks::{self, Puzzle};
    ///
    /// let puzzle = Puzzle::parse("AA/..", "../AA")?;
    /// assert!(blocks::solve(&puzzle)?.is_some());
    /// assert!(blocks::solve(&puzzle.lengthwise_only())?.is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn lengthwise_only(self) -> Self {
        Self::of_board(self.board.with_lengthwise(true))
    }

    /// The named pieces, the walls and the goal; also the way to words and pictures.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether it is among the half of all tile puzzles that parity keeps from their goal.
    ///
    /// ```
    /// assert!("213/456/78.".parse::<puzzle_search::blocks::Puzzle>()?.has_wrong_parity());
    /// # Ok::<(), puzzle_search::blocks::ParseError>(())
    /// ```
    pub fn has_wrong_parity(&self) -> bool {
        has_wrong_parity(&self.board)
    }

    /// The puzzle after one move. Every piece keeps its name, and the positions of both puzzles mean the same.
    ///
    /// # Errors
    ///
    /// If the rules do not allow the move here.
    pub fn play(&self, mv: Move) -> Result<Self, IllegalMove> {
        Ok(Self::with_places(self.board.play(mv)?, self.places.clone()))
    }

    /// The puzzle that starts at `position`; `None` if that does not fit this board.
    ///
    /// Look-alikes that have not moved keep their names, and the others take the remaining ones;
    /// [`play`](Self::play) follows each piece exactly.
    pub fn at(&self, position: &Position) -> Option<Self> {
        let mut groups: Vec<(Vec<usize>, Vec<Cell>)> = Vec::new();
        for class in classes_of(&self.board) {
            let origins = position.origins().get(class.range)?.iter();
            groups.push((
                class.members,
                origins
                    .map(|&index| Cell::nth(index.into(), self.board.cols()))
                    .collect(),
            ));
        }
        Some(Self::with_places(self.board.rearranged(groups)?, self.places.clone()))
            .filter(|puzzle| puzzle.start == *position)
    }
}

impl SearchProblem for Puzzle {
    type State = Position;
    type Move = Move;

    fn start(&self) -> Position {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        self.places().is_goal(position)
    }

    #[inline]
    fn successors(&self, position: &Position, mut emit: impl FnMut(Move, Position)) {
        let places = self.places();
        if places.can_read(position) {
            places.successors(position, &mut emit);
        }
    }

    #[inline]
    fn heuristic(&self, position: &Position) -> u32 {
        let places = self.places();
        places.pieces_of(position).map(|place| places.estimate(place)).sum()
    }

    #[inline]
    fn guess(&self, position: &Position) -> u32 {
        let places = self.places();
        if places.can_read(position) {
            places.cells_to_go(position)
        } else {
            0
        }
    }

    #[inline]
    fn canonical(&self, position: Position) -> Position {
        let places = self.places();
        if places.can_read(&position) {
            places.lightest(&places.mirrors, position)
        } else {
            position
        }
    }

    fn is_reversible(&self) -> bool {
        true
    }

    /// The one goal, if the goal places every piece.
    fn goals(&self, mut emit: impl FnMut(Position)) {
        let places = self.places();
        if places.goals.len() == self.board.pieces().len() {
            emit(Position::new(
                &places
                    .goals
                    .iter()
                    .map(|goal| places.index(goal.place))
                    .collect::<Vec<u8>>(),
            ));
        }
    }

    /// Where each piece stands, together with where the first piece of the goal does.
    #[inline]
    fn facts(&self, position: &Position, mut emit: impl FnMut(u64)) {
        let places = self.places();
        let leader = u64::from(places.leader(position).unwrap_or(0));
        places
            .pieces_of(position)
            .for_each(|place| emit(leader << 16 | u64::from(place)));
    }

    fn is_unsolvable(&self) -> bool {
        self.has_wrong_parity() || self.places().is_cut_off(&self.start)
    }

    #[inline]
    fn heap_bytes(&self, position: &Position) -> usize {
        position.heap_bytes()
    }
}

/// The same pieces, names, metric and exit.
impl From<huarong::Puzzle> for Puzzle {
    fn from(puzzle: huarong::Puzzle) -> Self {
        Self::of_board(puzzle.board().clone())
    }
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board
    }
}

impl Eq for Puzzle {}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.board.hash(hasher);
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzle")
            .field("board", &self.board)
            .finish_non_exhaustive()
    }
}
