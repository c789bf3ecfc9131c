//! What a quantum of one method has come to.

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
    /// No solution is cheaper than this one, or if there is none, than the best so far.
    Proof(Path<S>),
}

impl<S> Finding<S> {
    /// The finding of a driver. Only its caller knows what it means for the driver to be `done`.
    pub fn of(progress: Progress<Path<S>>, done: fn(Path<S>) -> Self) -> Self {
        match progress {
            Progress::Spent => Self::Spent,
            Progress::Busy => Self::Busy,
            Progress::Done(path) => done(path),
        }
    }
}
