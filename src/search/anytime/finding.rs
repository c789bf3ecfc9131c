//! The result of one quantum of one method.

use crate::search::prelude::*;

pub(super) enum Finding<S> {
    /// Its expansions are used up.
    Spent,
    /// It has more to do, and lets the clock be read.
    Busy,
    /// It has nothing more to try in this turn.
    Idle,
    /// The canonical states of a solution, which may not be the cheapest.
    Solution(Vec<S>),
    /// The optimal solution. With no path, it proves that nothing is cheaper than the incumbent.
    Proof(Path<S>),
}

impl<S> Finding<S> {
    /// Converts the progress of a driver. Only the caller knows what it means for that driver to be `done`.
    pub fn of(progress: Progress<Path<S>>, done: fn(Path<S>) -> Self) -> Self {
        match progress {
            Progress::Spent => Self::Spent,
            Progress::Busy => Self::Busy,
            Progress::Done(path) => done(path),
        }
    }
}
