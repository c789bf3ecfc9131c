//! An engine around a driver that proves its answer.

use super::engine::{Engine, Known, drive};
use crate::blocks::{Move, Position};
use crate::error::Fallible;
use crate::search::Limits;
use crate::{Outcome, Search, SearchError, SearchProblem, Solution, Stats, StopReason};

/// A puzzle in the form that some method searches.
pub(super) trait Encoding: SearchProblem<State: Send + Sync> + Send + Sync + 'static {
    /// Whether a state is a whole [`Position`], and not packed.
    const IS_WHOLE: bool = false;

    /// The moves on the real board for a solution.
    fn moves_of(&self, states: &[Self::State], moves: &[Self::Move]) -> Vec<Move>;
}

type ProofMethod<P> = fn(&mut Search<'static, P>) -> Outcome<P>;

struct Prover<P: Encoding> {
    search: Search<'static, P>,
    driver: ProofMethod<P>,
    /// The driver drops all that cannot beat a solution of this length.
    incumbent: u64,
    is_done: bool,
    found: Option<Vec<Move>>,
}

pub(super) fn prover<P: Encoding>(problem: P, driver: ProofMethod<P>) -> Box<dyn Engine> {
    Box::new(Prover {
        search: Search::new(problem),
        driver,
        incumbent: u64::MAX,
        is_done: false,
        found: None,
    })
}

impl<P: Encoding> Engine for Prover<P> {
    fn advance(&mut self, limits: Limits<'static>, stats: &mut Stats) -> Fallible {
        match drive(
            &mut self.search,
            Limits {
                incumbent: self.incumbent,
                ..limits
            },
            stats,
            self.driver,
        ) {
            Ok(Some(found)) => self.found = Some(self.search.problem().moves_of(found.states(), found.moves())),
            Ok(None) | Err(SearchError::Stopped(StopReason::CostLimit)) => {}
            Err(error) => return Err(error),
        }
        self.is_done = true;
        Ok(())
    }

    fn tell(&mut self, known: &mut Known) {
        if let Some(moves) = self.found.take() {
            known.offer(moves);
        }
        known.raise(self.search.stats().depth());
        if self.is_done {
            known.settle();
        }
    }

    fn has_whole_positions(&self) -> bool {
        P::IS_WHOLE
    }

    fn take(&mut self, best: &Solution<Position, Move>) {
        self.incumbent = best.cost();
    }
}
