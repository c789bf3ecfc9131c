//! A problem without its symmetry reduction, which preserves the distance to a goal but not the distance from the
//! start.

use crate::search::prelude::*;

/// It has no goal and no dead end. It has no dense index either, as that covers only canonical states.
pub(super) struct Unmerged<'a, P>(pub &'a P);

impl<P: SearchProblem> SearchProblem for Unmerged<'_, P> {
    type State = P::State;
    type Move = P::Move;

    fn start(&self) -> P::State {
        self.0.start()
    }
    fn starts(&self, emit: impl FnMut(P::State)) {
        self.0.starts(emit);
    }
    #[inline]
    fn is_goal(&self, _: &P::State) -> bool {
        false
    }
    #[inline]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Move, P::State)) {
        self.0.successors(state, emit);
    }
    #[inline]
    fn cost(&self, from: &P::State, mv: &P::Move) -> u32 {
        self.0.cost(from, mv)
    }
    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.0.heap_bytes(state)
    }
}
