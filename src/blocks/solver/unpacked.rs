//! The search problem on plain [`Position`]s: for the finder, and for boards that two words cannot hold.

use super::prover::Encoding;
use super::work::position_effort;
use crate::SearchProblem;
use crate::blocks::mirror::Mirror;
use crate::blocks::places::Estimator;
use crate::blocks::{MAX_CELLS, Move, Position, Puzzle};
use crate::search::LayeredProblem;
use std::sync::Arc;

pub(super) struct Unpacked {
    pub puzzle: Puzzle,
    /// Those that keep to the orbits, as an estimator needs.
    pub mirrors: Vec<Mirror>,
    pub estimator: Option<Arc<dyn Estimator>>,
    /// Whether the estimate alone steers better than the puzzle's guess and facts, as it does among tiles.
    pub steers_by_estimate: bool,
}

impl SearchProblem for Unpacked {
    type State = Position;
    type Move = Move;

    fn start(&self) -> Position {
        self.puzzle.start()
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        self.puzzle.is_goal(position)
    }

    #[inline]
    fn successors(&self, position: &Position, emit: impl FnMut(Move, Position)) {
        self.puzzle.successors(position, emit);
    }

    #[inline(never)]
    fn heuristic(&self, position: &Position) -> u32 {
        match &self.estimator {
            Some(estimator) => estimator.estimate(self.puzzle.places().unpack(position, &mut [0; MAX_CELLS])),
            None => self.puzzle.heuristic(position),
        }
    }

    #[inline]
    fn guess(&self, position: &Position) -> u32 {
        if self.steers_by_estimate {
            self.heuristic(position)
        } else {
            self.puzzle.guess(position)
        }
    }

    #[inline]
    fn facts(&self, position: &Position, emit: impl FnMut(u64)) {
        if !self.steers_by_estimate {
            self.puzzle.facts(position, emit);
        }
    }

    #[inline]
    fn canonical(&self, position: Position) -> Position {
        self.puzzle.places().lightest(&self.mirrors, position)
    }

    fn is_reversible(&self) -> bool {
        true
    }

    #[inline]
    fn heap_bytes(&self, position: &Position) -> usize {
        position.heap_bytes()
    }
}

impl LayeredProblem for Unpacked {}

impl Encoding for Unpacked {
    fn successor_effort(&self) -> u64 {
        position_effort(&self.puzzle)
    }

    fn moves_of(&self, _: &[Position], moves: &[Move]) -> Vec<Move> {
        moves.to_vec()
    }
}
