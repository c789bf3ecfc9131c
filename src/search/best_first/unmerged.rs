//! A problem without its symmetry, which keeps the distance to a goal but not that from the start.

use crate::search::prelude::*;

/// It keeps the heuristic and the dead ends only if it `AIMS` at a goal. The numbering goes too, as it covers only canonical states.
pub(super) struct Unmerged<'a, P, const AIMS: bool>(pub &'a P);

impl<P: SearchProblem, const AIMS: bool> SearchProblem for Unmerged<'_, P, AIMS> {
    type State = P::State;
    type Move = P::Move;

    fn start(&self) -> P::State {
        self.0.start()
    }
    fn starts(&self, emit: impl FnMut(P::State)) {
        self.0.starts(emit);
    }
    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        !AIMS || self.0.is_goal(state)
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
    fn heuristic(&self, state: &P::State) -> u32 {
        // The other drivers ask only about canonical states, so a heuristic may rely on that.
        if AIMS {
            self.0.heuristic(&self.0.canonical(state.clone()))
        } else {
            0
        }
    }
    #[inline]
    fn is_dead_end(&self, state: &P::State) -> bool {
        AIMS && self.0.is_dead_end(&self.0.canonical(state.clone()))
    }
    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.0.heap_bytes(state)
    }
}
