//! The engine of the suboptimal search, which looks for ever shorter solutions by [`Search::improve`].

use super::engine::{Engine, Known, drive};
use super::optimal::Encoding;
use super::position_problem::PositionProblem;
use crate::blocks::{Move, Position};
use crate::error::Fallible;
use crate::search::Limits;
use crate::{Bounded, Search, SearchError, Solution, Stats};

/// Each slice of the search replays its best solution, so it is not given a longer one than this, which would delay a
/// timeout.
const LONGEST_TAKEN: u64 = 1 << 11;

pub(super) struct SuboptimalSearch {
    search: Search<'static, PositionProblem>,
    /// The length of the best solution that the search has, or is about to be `offered`.
    shortest: u64,
    offered: Vec<Position>,
    found: Option<Bounded<Position, Move>>,
}

impl SuboptimalSearch {
    pub fn new(problem: PositionProblem) -> Self {
        Self {
            search: Search::new(problem),
            shortest: u64::MAX,
            offered: Vec::new(),
            found: None,
        }
    }
}

impl Engine for SuboptimalSearch {
    fn advance(&mut self, limits: Limits<'static>, stats: &mut Stats) -> Fallible {
        let offered = std::mem::take(&mut self.offered);
        let found = self.found.insert(drive(&mut self.search, limits, stats, |search| {
            search.improve(&offered)
        })?);
        self.shortest = found.solution().map_or(u64::MAX, Solution::cost);
        found
            .stop_reason()
            .map_or(Ok(()), |reason| Err(SearchError::Stopped(reason)))
    }

    fn report(&mut self, known: &mut Known) {
        let Some(found) = self.found.take() else { return };
        if let Some(solution) = found.solution() {
            known.offer(solution.moves().to_vec());
        }
        known.raise(found.lower_bound());
        if found.is_proven() {
            known.settle();
        }
    }

    fn successor_effort(&self) -> u64 {
        self.search.problem().successor_effort()
    }

    fn set_incumbent(&mut self, best: &Solution<Position, Move>) {
        if best.cost() < self.shortest.min(LONGEST_TAKEN) {
            self.shortest = best.cost();
            self.offered = best.states().to_vec();
        }
    }
}
