//! A checked board, its goal and its rules.

use super::classes::{Mirror, classes_of, lightest};
use super::engine::Engine;
use super::parity::has_wrong_parity;
use super::{IllegalMove, Metric, Move, Position};
use crate::grid::Cell;
use crate::sliding::Board;
use crate::{SearchProblem, huarong};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A board with a goal and rules. It reads and prints as [text](super#text).
///
/// As a [`SearchProblem`] it merges pieces of one shape that the goal does not name, and mirror images where the walls,
/// the pieces and the goal allow. Its heuristic adds up the moves that each piece of the goal would need alone on the
/// board, and one for each other piece that stands on the goal.
#[derive(Clone)]
pub struct Puzzle {
    board: Board,
    // Both follow from the board. The tables do not depend on where the pieces stand, and wait for the first search.
    start: Position,
    tables: Arc<OnceLock<Tables>>,
}

struct Tables {
    engine: AnyEngine,
    mirrors: Vec<Mirror>,
    /// The class of each slot.
    classes: Vec<u8>,
    /// Each anchor of the goal, after the slots of which one must have it.
    goal: Vec<(Range<usize>, u8)>,
}

enum AnyEngine {
    Small(Engine<1>),
    Large(Engine<4>),
}

macro_rules! with_engine {
    ($puzzle:expr, $engine:ident => $call:expr) => {
        match &$puzzle.tables().engine {
            AnyEngine::Small($engine) => $call,
            AnyEngine::Large($engine) => $call,
        }
    };
}

impl Tables {
    fn new(board: &Board) -> Self {
        let classes = classes_of(board);
        let engine = match board.cell_count() {
            ..=64 => AnyEngine::Small(Engine::new(board, &classes)),
            _ => AnyEngine::Large(Engine::new(board, &classes)),
        };
        let goal = classes.iter().flat_map(|class| class.goals.iter().map(|&anchor| (class.slots.clone(), anchor)));
        let numbers = (0..=u8::MAX).zip(&classes).flat_map(|(number, class)| class.slots.clone().map(move |_| number));
        Self { engine, mirrors: Mirror::all(board, &classes), classes: numbers.collect(), goal: goal.collect() }
    }
}

impl Puzzle {
    pub(super) fn of_board(board: Board) -> Self {
        Self::with_tables(board, Arc::default())
    }

    #[inline]
    fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| Tables::new(&self.board))
    }

    fn with_tables(board: Board, tables: Arc<OnceLock<Tables>>) -> Self {
        let members = classes_of(&board).into_iter().flat_map(|class| class.members);
        let anchors: Vec<u8> = members.map(|index| board.index_of(board.pieces()[index].origin()) as u8).collect();
        Self { board, start: Position::new(&anchors), tables }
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

    /// The puzzle after one move. Every piece keeps its name, and the positions of both puzzles mean the same.
    ///
    /// # Errors
    ///
    /// If the rules do not allow the move here.
    pub fn play(&self, mv: Move) -> Result<Self, IllegalMove> {
        Ok(Self::with_tables(self.board.play(mv)?, self.tables.clone()))
    }

    /// The puzzle that starts at `position`; `None` if that does not fit this board.
    ///
    /// Look-alikes that have not moved keep their names, and the others take the remaining ones;
    /// [`play`](Self::play) follows each piece exactly.
    pub fn at(&self, position: &Position) -> Option<Self> {
        let cell_at = |&anchor: &u8| Cell::nth(anchor.into(), self.board.cols());
        let places = |slots| position.anchors().get(slots).into_iter().flatten().map(cell_at).collect();
        let groups = classes_of(&self.board).into_iter().map(|class| (class.members, places(class.slots)));
        Some(Self::with_tables(self.board.rearranged(groups)?, self.tables.clone()))
            .filter(|puzzle| puzzle.start == *position)
    }

    /// Whether `position` has a byte for each piece. One from another puzzle may not.
    #[inline]
    fn can_read(&self, position: &Position) -> bool {
        position.anchors().len() >= self.board.pieces().len()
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
        self.tables()
            .goal
            .iter()
            .all(|(slots, anchor)| position.anchors().get(slots.clone()).into_iter().flatten().any(|own| own == anchor))
    }

    #[inline]
    fn successors(&self, position: &Position, emit: impl FnMut(Move, Position)) {
        if self.can_read(position) {
            with_engine!(self, engine => engine.successors(position, emit));
        }
    }

    #[inline]
    fn heuristic(&self, position: &Position) -> u32 {
        if self.can_read(position) { with_engine!(self, engine => engine.estimate(position)) } else { 0 }
    }

    #[inline]
    fn canonical(&self, position: Position) -> Position {
        if self.can_read(&position) { lightest(&self.tables().mirrors, position) } else { position }
    }

    fn is_reversible(&self) -> bool {
        true
    }

    /// The one goal, if the goal places every piece.
    fn goals(&self, mut emit: impl FnMut(Position)) {
        if self.tables().goal.len() == self.board.pieces().len() {
            emit(Position::new(&self.tables().goal.iter().map(|&(_, anchor)| anchor).collect::<Vec<u8>>()));
        }
    }

    /// Where each piece stands, together with where the first piece of the goal does.
    fn facts(&self, position: &Position, mut emit: impl FnMut(u64)) {
        let leader = self.tables().goal.first().and_then(|(slots, _)| position.anchors().get(slots.start));
        for (&class, &anchor) in self.tables().classes.iter().zip(position.anchors()) {
            emit(u32::from_le_bytes([anchor, class, leader.copied().unwrap_or(0), 0]).into());
        }
    }

    fn is_unsolvable(&self) -> bool {
        with_engine!(self, engine => engine.is_cut_off(&self.start)) || has_wrong_parity(&self.board)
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
        f.debug_struct("Puzzle").field("board", &self.board).finish_non_exhaustive()
    }
}
