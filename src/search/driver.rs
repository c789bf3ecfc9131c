//! What every search algorithm looks like to the code that runs it.
//!
//! A driver keeps all of its state in itself and works in short stints. Clocks, cancelling and reports happen between
//! the stints, in [`meter`](super::meter), so no driver knows of them, and any search can stop and go on.

use super::Stats;
use crate::{SearchError, SearchProblem};
use std::time::Duration;

/// What one stint may use.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub expansions: usize,
    /// The bytes that the driver may hold in all.
    pub memory: usize,
}

/// How a stint ended.
pub(super) enum Progress<T> {
    /// The expansions of the budget are used up.
    Spent,
    /// A long chore, such as growing a table, was broken off to let the clock be read.
    Busy,
    Done(T),
}

pub(super) type Stint<T> = Result<Progress<T>, SearchError>;

/// The canonical states from the start to a goal, or `None` if there is no way.
pub(super) type Path<S> = Option<Vec<S>>;

pub(super) trait Driver<P: SearchProblem>: Default {
    type Output;

    /// How long a stint should take, and so how late a limit may be noticed.
    const STINT_TIME: Duration = Duration::from_micros(100);
    /// Bounds the delay when expansions suddenly turn slow.
    const STINT_EXPANSIONS: usize = 512;

    /// Forgets the last search but keeps its buffers, and stands at the start of `problem`.
    fn restart(&mut self, problem: &P, memory: usize);

    /// Works for one stint. After a stop for memory the driver is whole, and can go on with a larger budget.
    fn advance(&mut self, problem: &P, budget: Budget, stats: &mut Stats) -> Stint<Self::Output>;
}
