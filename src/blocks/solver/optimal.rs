//! The engine of an optimal search.

use super::engine::{Engine, Known};
use super::work::KEY_EFFORT;
use crate::blocks::{Move, Position};
use crate::error::Fallible;
use crate::search::{Limits, PathSearch};
use crate::{SearchError, SearchProblem, Solution, Stats, StopReason};

/// With this, the default search gives up on 16x16 tiles after about four minutes. More would let it run longer.
const BYTES_PER_EFFORT: u64 = 48;

/// A puzzle in the form that some method searches.
pub(super) trait Encoding: SearchProblem<State: Send + Sync> + Send + Sync + 'static {
    /// The effort of generating one successor. A large state takes longer to copy, hash and compare.
    fn successor_effort(&self) -> u64 {
        KEY_EFFORT.max(size_of::<Self::State>() as u64 / BYTES_PER_EFFORT)
    }

    /// The moves on the real board along a `path` of canonical states.
    fn moves_of(&self, path: &[Self::State]) -> Vec<Move>;
}

struct OptimalSearch<P: Encoding> {
    search: PathSearch<P>,
    /// The driver prunes all that cannot beat a solution of this length.
    incumbent: u64,
    is_done: bool,
    found: Option<Vec<Move>>,
}

pub(super) fn optimal_engine<P: Encoding>(search: PathSearch<P>) -> Box<dyn Engine> {
    Box::new(OptimalSearch {
        search,
        incumbent: u64::MAX,
        is_done: false,
        found: None,
    })
}

impl<P: Encoding> Engine for OptimalSearch<P> {
    fn advance(&mut self, limits: Limits<'static>, stats: &mut Stats) -> Fallible {
        let incumbent = self.incumbent;
        match self.search.advance(Limits { incumbent, ..limits }, stats) {
            Ok(Some(path)) => self.found = Some(self.search.problem().moves_of(&path)),
            Ok(None) | Err(SearchError::Stopped(StopReason::CostLimit)) => {}
            Err(error) => return Err(error),
        }
        self.is_done = true;
        Ok(())
    }

    fn report(&mut self, known: &mut Known) {
        if let Some(moves) = self.found.take() {
            known.offer(moves);
        }
        known.raise(self.search.stats().depth());
        if self.is_done {
            known.settle();
        }
    }

    fn successor_effort(&self) -> u64 {
        self.search.problem().successor_effort()
    }

    fn set_incumbent(&mut self, best: &Solution<Position, Move>) {
        self.incumbent = best.cost();
    }
}
