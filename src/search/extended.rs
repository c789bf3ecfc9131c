//! A problem together with something that only one driver needs, for the length of one call.

use crate::SearchProblem;
use crate::problem::forward_hooks;
use std::ops::Deref;

/// A driver that is kept between calls cannot hold the closures of one call, so they travel with the problem.
pub(super) struct Extended<'a, P, X> {
    pub problem: &'a P,
    pub extension: X,
}

impl<P, X> Deref for Extended<'_, P, X> {
    type Target = P;

    #[inline]
    fn deref(&self) -> &P {
        self.problem
    }
}

impl<P: SearchProblem, X> SearchProblem for Extended<'_, P, X> {
    forward_hooks!(P);
    forward_hooks! {
        fn heap_bytes(state: &P::State) -> usize;
    }
}
