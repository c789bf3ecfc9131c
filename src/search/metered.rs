//! The problem as the drivers see it: its states are only measured while there is a memory limit.

use super::store::{UNMEASURED, is_on_heap};
use crate::SearchProblem;
use crate::problem::forward_hooks;
use std::ops::Deref;

/// Measuring a state takes about as long as hashing it, which a search with no memory limit should not pay for.
pub(super) struct Metered<P> {
    pub problem: P,
    pub measures_heap: bool,
}

impl<P> Metered<P> {
    pub fn new(problem: P) -> Self {
        Self {
            problem,
            measures_heap: false,
        }
    }
}

impl<P> Deref for Metered<P> {
    type Target = P;

    #[inline]
    fn deref(&self) -> &P {
        &self.problem
    }
}

impl<P: SearchProblem> SearchProblem for Metered<P> {
    forward_hooks!(P);

    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        if is_on_heap::<P::State>() && !self.measures_heap {
            UNMEASURED
        } else {
            self.problem.heap_bytes(state)
        }
    }
}
