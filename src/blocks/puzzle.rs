//! A checked board, its goal and its rules.

use super::classes::classes_of;
use super::parity::has_wrong_parity;
use super::placements::Placements;
use super::{IllegalMove, Metric, Move, Position};
use crate::grid::Cell;
use crate::sliding::Board;
use crate::{SearchProblem, Solution, huarong};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

/// A sliding-block puzzle: a board with a goal and rules. It parses from and prints as [text](super#text).
///
/// As a [`SearchProblem`] it treats pieces of one shape that the goal does not name as interchangeable. It merges
/// mirror images where the walls, the pieces and the goal are symmetric. Its admissible heuristic adds up the moves
/// that each piece of the goal would need alone on the board, and one for each other piece that stands on the goal. Its
/// inadmissible [`guess`](SearchProblem::guess) is the distance of the goal's pieces in cells.
#[doc(alias("rush hour", "15-puzzle", "8-puzzle", "n-puzzle", "sliding puzzle"))]
#[derive(Clone)]
pub struct Puzzle {
    board: Board,
    // Both are derived from the board. The placements do not depend on where the pieces stand, and are built on the
    // first search.
    start: Position,
    placements: Arc<OnceLock<Arc<Placements>>>,
}

impl Puzzle {
    pub(super) fn of_board(board: Board) -> Self {
        Self::with_placements(board, Arc::default())
    }

    #[inline]
    pub(super) fn placements(&self) -> &Arc<Placements> {
        self.placements.get_or_init(|| Arc::new(Placements::of(&self.board)))
    }

    fn with_placements(board: Board, placements: Arc<OnceLock<Arc<Placements>>>) -> Self {
        let mut origins: Vec<u8> = Vec::new();
        for class in classes_of(&board) {
            for member in class.members {
                origins.push(board.index_of(board.pieces()[member].origin()) as u8);
            }
        }
        Self {
            board,
            start: Position::new(&origins),
            placements,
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
                self.placements()
                    .moved(&states[step], piece.expect("a legal move has a piece"), to),
            );
        }
        let cost = moves.len() as u64;
        Solution::new(states, moves, cost)
    }

    /// The same puzzle, with moves counted in another metric.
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

    /// The named pieces, the walls and the goal. The board also narrates moves and draws pictures.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether it is a tile puzzle that the parity of its permutation makes unsolvable, as half of them are.
    ///
    /// ```
    /// assert!("213/456/78.".parse::<puzzle_search::blocks::Puzzle>()?.has_wrong_parity());
    /// # Ok::<(), puzzle_search::blocks::ParseError>(())
    /// ```
    pub fn has_wrong_parity(&self) -> bool {
        has_wrong_parity(&self.board)
    }

    /// The puzzle after one move. Every piece keeps its name, and a [`Position`] means the same in both puzzles.
    ///
    /// # Errors
    ///
    /// If the rules do not allow the move here.
    pub fn play(&self, mv: Move) -> Result<Self, IllegalMove> {
        Ok(Self::with_placements(self.board.play(mv)?, self.placements.clone()))
    }

    /// The puzzle that starts at `position`; `None` if that does not fit this board.
    ///
    /// Interchangeable pieces that have not moved keep their names, and the others take the remaining ones. To follow
    /// each piece exactly, use [`play`](Self::play).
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
        Some(Self::with_placements(
            self.board.rearranged(groups)?,
            self.placements.clone(),
        ))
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
        self.placements().is_goal(position)
    }

    #[inline]
    fn successors(&self, position: &Position, mut emit: impl FnMut(Move, Position)) {
        let placements = self.placements();
        if placements.can_read(position) {
            placements.successors(position, &mut emit);
        }
    }

    #[inline]
    fn heuristic(&self, position: &Position) -> u32 {
        let placements = self.placements();
        placements
            .pieces_of(position)
            .map(|placement| placements.heuristic(placement))
            .sum()
    }

    #[inline]
    fn guess(&self, position: &Position) -> u32 {
        let placements = self.placements();
        if placements.can_read(position) {
            placements.cells_to_go(position)
        } else {
            0
        }
    }

    #[inline]
    fn canonical(&self, position: Position) -> Position {
        let placements = self.placements();
        if placements.can_read(&position) {
            placements.canonical_image(&placements.mirrors, position)
        } else {
            position
        }
    }

    fn is_reversible(&self) -> bool {
        true
    }

    /// The one goal, if the goal places every piece.
    fn goals(&self, mut emit: impl FnMut(Position)) {
        let placements = self.placements();
        if placements.goals.len() == self.board.pieces().len() {
            emit(Position::new(
                &placements
                    .goals
                    .iter()
                    .map(|goal| placements.index(goal.placement))
                    .collect::<Vec<u8>>(),
            ));
        }
    }

    /// One feature for each piece: where it stands, together with where the first piece of the goal stands.
    #[inline]
    fn facts(&self, position: &Position, mut emit: impl FnMut(u64)) {
        let placements = self.placements();
        let leader = u64::from(placements.leader(position).unwrap_or(0));
        placements
            .pieces_of(position)
            .for_each(|placement| emit(leader << 16 | u64::from(placement)));
    }

    fn is_unsolvable(&self) -> bool {
        self.has_wrong_parity() || self.placements().is_cut_off(&self.start)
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
