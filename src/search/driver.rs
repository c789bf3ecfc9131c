//! What every search algorithm looks like to the code that runs it.
//!
//! A driver keeps all of its state in itself and works in short stints. Clocks, cancelling and reports happen between
//! the stints, in [`meter`](super::meter), so any search can stop and go on.

use super::Stats;
use super::meter::Alarm;
use crate::{SearchError, SearchProblem, StopReason};
use std::time::Duration;

/// What one stint may use.
#[derive(Clone, Copy)]
pub(super) struct Budget<'a> {
    pub expansions: usize,
    /// The bytes that the driver may hold in all.
    pub memory: usize,
    /// The greatest cost, or number of moves, that is worth a look.
    pub cost: u64,
    /// For threads, whose stints are too long to wait for their end.
    pub alarm: Alarm<'a>,
}

impl Budget<'_> {
    /// Stops a search that has proven that no solution costs less than `least`, if that is too much.
    #[inline]
    pub fn allow_cost(&self, least: u64) -> Result<(), SearchError> {
        if least <= self.cost { Ok(()) } else { Err(SearchError::Stopped(StopReason::CostLimit)) }
    }

    /// Books expansions, and the successors that they gave.
    #[inline]
    pub fn spend(&mut self, stats: &mut Stats, expanded: usize, generated: usize) {
        self.expansions -= expanded;
        stats.expanded += expanded as u64;
        stats.generated += generated as u64;
    }
}

/// How a stint ended.
pub(super) enum StintEnd<T> {
    /// The expansions of the budget are used up.
    Spent,
    /// A long chore, such as growing a table, was broken off to let the clock be read.
    Busy,
    Done(T),
}

pub(super) type Stint<T> = Result<StintEnd<T>, SearchError>;

/// The canonical states from a start to a goal, or `None` if there is no way.
pub(super) type Path<S> = Option<Vec<S>>;

/// The most expansions of a stint on one thread. It bounds the delay when expansions suddenly turn slow.
pub(super) const SHORT_STINT: usize = 512;

pub(super) trait Driver<P: SearchProblem>: Default {
    type Output;

    /// Whether it spreads over threads, and so needs longer stints.
    const IS_PARALLEL: bool = false;
    /// How long a stint should take. On one thread, that is how late a limit may be noticed.
    const STINT_TIME: Duration = Duration::from_micros(if Self::IS_PARALLEL { 20_000 } else { 100 });

    /// Refuses a problem that lacks a hook which the driver needs.
    fn check(_problem: &P) -> Result<(), SearchError> {
        Ok(())
    }

    /// Forgets the last search but may keep its buffers, and stands at the start of `problem`.
    fn restart(&mut self, problem: &P, memory: usize);

    /// Works for one stint. After a stop the driver is whole, and can go on with a larger budget.
    fn advance(&mut self, problem: &P, budget: Budget, stats: &mut Stats) -> Stint<Self::Output>;
}

pub(super) fn require(is_given: bool, needs: &'static str) -> Result<(), SearchError> {
    if is_given { Ok(()) } else { Err(SearchError::Unsupported { needs }) }
}

pub(super) fn require_reversible(problem: &impl SearchProblem) -> Result<(), SearchError> {
    require(problem.is_reversible(), "the hook `is_reversible`")
}

pub(super) fn require_goals(problem: &impl SearchProblem) -> Result<(), SearchError> {
    let mut has_goals = false;
    problem.goals(|_| has_goals = true);
    require(has_goals, "the hook `goals`")
}

/// Ends the stint as [`StintEnd::Busy`], unless a store is ready.
macro_rules! ready {
    ($readiness:expr) => {
        if $readiness? == $crate::search::store::Readiness::Growing {
            return Ok($crate::search::driver::StintEnd::Busy);
        }
    };
}
pub(super) use ready;
