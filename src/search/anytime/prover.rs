//! Raises the lower bound: by A* while that has memory, and then by IDA*.

use crate::error::OUT_OF_MEMORY;
use crate::search::best_first::AStar;
use crate::search::driver::{Advance, Driver, Path, Progress};
use crate::search::ida_star::IdaStar;
use crate::search::limits::Limits;
use crate::{SearchProblem, Stats};
use std::hash::Hash;

pub(super) struct Prover<S> {
    astar: AStar<S>,
    /// Takes over from `astar`.
    ida_star: Option<IdaStar<S>>,
    pub stored: u64,
}

impl<S> Default for Prover<S> {
    fn default() -> Self {
        Self { astar: AStar::default(), ida_star: None, stored: 0 }
    }
}

impl<S: Clone + Eq + Hash> Prover<S> {
    pub fn restart<P: SearchProblem<State = S>>(&mut self, problem: &P, memory: usize) {
        self.astar.restart(problem, memory);
    }

    pub fn is_deepening(&self) -> bool {
        self.ida_star.is_some()
    }

    /// If even IDA* does not fit into the memory, the search stops.
    pub fn advance<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        limits: Limits,
        stats: &mut Stats,
    ) -> Advance<Path<S>> {
        stats.stored = self.stored;
        let progress = match &mut self.ida_star {
            Some(ida_star) => ida_star.advance(problem, limits, stats),
            None => self.astar.advance(problem, limits, stats),
        };
        self.stored = stats.stored;
        if matches!(progress, Err(OUT_OF_MEMORY)) && !self.is_deepening() {
            self.astar = AStar::default();
            self.ida_star.insert(IdaStar::default()).restart(problem, limits.memory);
            return Ok(Progress::Busy);
        }
        progress
    }
}
