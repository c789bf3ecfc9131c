//! A problem with its moves reversed, for a search that begins at the goals.

use crate::search::driver::each_predecessor;
use crate::search::prelude::*;

/// Its starts are the goals of the problem, and a move is its own cost. It has no goal and no dead end.
pub(super) struct Reversed<'a, P>(pub &'a P);

impl<P: SearchProblem> SearchProblem for Reversed<'_, P> {
    type State = P::State;
    type Move = u32;

    /// The drivers call `starts` instead.
    fn start(&self) -> P::State {
        self.0.start()
    }
    fn starts(&self, emit: impl FnMut(P::State)) {
        self.0.goals(emit);
    }
    fn is_goal(&self, _: &P::State) -> bool {
        false
    }
    #[inline]
    fn successors(&self, state: &P::State, mut emit: impl FnMut(u32, P::State)) {
        each_predecessor(self.0, state, |before, cost| emit(cost, before));
    }
    #[inline]
    fn cost(&self, _: &P::State, &cost: &u32) -> u32 {
        cost
    }
    #[inline]
    fn canonical(&self, state: P::State) -> P::State {
        self.0.canonical(state)
    }
    #[inline]
    fn dense_len(&self) -> Option<usize> {
        self.0.dense_len()
    }
    #[inline]
    fn dense_index(&self, state: &P::State) -> usize {
        self.0.dense_index(state)
    }
    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.0.heap_bytes(state)
    }
}
