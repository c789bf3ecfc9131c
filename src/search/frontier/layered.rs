//! How frontier search generates the next layer.

use crate::SearchProblem;
use crate::search::extended::Extended;
use crate::search::metered::Metered;

/// A problem that may skip successors which frontier search does not need. No other driver calls this, so it need not keep
/// the contract of [`successors`](SearchProblem::successors).
pub(crate) trait LayeredProblem: SearchProblem {
    /// Calls `emit` with the successors of `state`. It may skip those whose heuristic is `bound` or more, and those that
    /// the parent of `state` has too. So two equal states may give different lists.
    #[inline]
    fn next_layer(&self, state: &Self::State, _bound: u64, mut emit: impl FnMut(Self::State)) {
        self.successors(state, |_, next| emit(next));
    }
}

/// A user's problem skips nothing.
impl<P: SearchProblem> LayeredProblem for Extended<'_, P, ()> {}

impl<P: LayeredProblem> LayeredProblem for Metered<P> {
    #[inline]
    fn next_layer(&self, state: &P::State, bound: u64, emit: impl FnMut(P::State)) {
        self.problem.next_layer(state, bound, emit);
    }
}
