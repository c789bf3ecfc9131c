//! The search problem on plain [`Position`]s: for the suboptimal search, and for boards that two words cannot hold.

use super::optimal::Encoding;
use super::work::position_effort;
use crate::SearchProblem;
use crate::blocks::mirror::Mirror;
use crate::blocks::placements::HeuristicTable;
use crate::blocks::{MAX_CELLS, Move, Position, Puzzle};
use crate::search::{LayeredProblem, replay};
use std::sync::Arc;

pub(super) struct PositionProblem {
    pub puzzle: Puzzle,
    /// The mirrors that preserve the orbits, as a pattern database needs.
    pub mirrors: Vec<Mirror>,
    pub heuristic_table: Option<Arc<dyn HeuristicTable>>,
    /// Whether the admissible heuristic guides better than the puzzle's guess and novelty features, as it does on
    /// tiles.
    pub follows_heuristic: bool,
}

impl SearchProblem for PositionProblem {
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
        match &self.heuristic_table {
            Some(heuristic_table) => {
                heuristic_table.heuristic(self.puzzle.placements().unpack(position, &mut [0; MAX_CELLS]))
            }
            None => self.puzzle.heuristic(position),
        }
    }

    #[inline]
    fn guess(&self, position: &Position) -> u32 {
        if self.follows_heuristic {
            self.heuristic(position)
        } else {
            self.puzzle.guess(position)
        }
    }

    #[inline]
    fn facts(&self, position: &Position, emit: impl FnMut(u64)) {
        if !self.follows_heuristic {
            self.puzzle.facts(position, emit);
        }
    }

    #[inline]
    fn canonical(&self, position: Position) -> Position {
        self.puzzle.placements().canonical_image(&self.mirrors, position)
    }

    fn is_reversible(&self) -> bool {
        true
    }

    #[inline]
    fn heap_bytes(&self, position: &Position) -> usize {
        position.heap_bytes()
    }
}

impl LayeredProblem for PositionProblem {}

impl Encoding for PositionProblem {
    fn successor_effort(&self) -> u64 {
        position_effort(&self.puzzle)
    }

    fn moves_of(&self, path: &[Position]) -> Vec<Move> {
        let solution = replay(self, path.to_vec()).expect("mirror images have the same successors");
        solution.moves().to_vec()
    }
}
