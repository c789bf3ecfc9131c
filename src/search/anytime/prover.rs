//! Raises the lower bound: by A* while that has memory, and then by IDA*.

use crate::error::OUT_OF_MEMORY;
use crate::search::best_first::AStar;
use crate::search::driver::{Budget, Driver, Path, Stint, StintEnd};
use crate::search::ida_star::IdaStar;
use crate::{SearchProblem, Stats};
use std::hash::Hash;

enum Method<S> {
    BestFirst(AStar<S>),
    Deepening(IdaStar<S>),
}

pub(super) struct Prover<S> {
    method: Method<S>,
    stored: usize,
}

impl<S> Default for Prover<S> {
    fn default() -> Self {
        Self { method: Method::BestFirst(AStar::default()), stored: 0 }
    }
}

impl<S: Clone + Eq + Hash> Prover<S> {
    pub fn restart<P: SearchProblem<State = S>>(&mut self, problem: &P, memory: usize) {
        match &mut self.method {
            Method::BestFirst(astar) => astar.restart(problem, memory),
            Method::Deepening(ida_star) => ida_star.restart(problem, memory),
        }
    }

    pub fn is_deepening(&self) -> bool {
        matches!(self.method, Method::Deepening(_))
    }

    pub fn stored(&self) -> usize {
        self.stored
    }

    /// IDA* takes so little that it may draw on `all_memory`. If even that is too little, the search stops.
    pub fn advance<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        budget: Budget,
        all_memory: usize,
        stats: &mut Stats,
    ) -> Stint<Path<S>> {
        stats.stored = self.stored as u64;
        let end = match &mut self.method {
            Method::BestFirst(astar) => astar.advance(problem, budget, stats),
            Method::Deepening(ida_star) => {
                ida_star.advance(problem, Budget { memory: all_memory / 2, ..budget }, stats)
            }
        };
        self.stored = stats.stored as usize;
        if matches!(end, Err(OUT_OF_MEMORY)) && !self.is_deepening() {
            self.method = Method::Deepening(IdaStar::default());
            self.restart(problem, budget.memory);
            return Ok(StintEnd::Busy);
        }
        end
    }
}
