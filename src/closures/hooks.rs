//! The hooks of a [`FromFn`](super::FromFn) that are optional or have several forms. A hook that is [`Unset`] has no
//! run-time cost.
//!
//! These types are public only because they appear in the type of a `FromFn`. No user can name them.

/// A hook that was not given.
#[derive(Clone, Copy, Debug)]
pub struct Unset;

/// A closure that lists states.
#[derive(Clone, Copy, Debug)]
pub struct Neighbours<F>(pub(super) F);

/// A closure that lists states with their costs.
#[derive(Clone, Copy, Debug)]
pub struct Weighted<F>(pub(super) F);

/// A state with its cost. It is a trait only so that the compiler's error can say what to change.
#[diagnostic::on_unimplemented(
    message = "each item must be `(state, cost)` with a `u32` cost, not `{Self}`",
    note = "convert an integer where the closure returns it, with `u32::try_from(cost).unwrap()`",
    note = "scale a float first: round costs up and the heuristic down, as the docs of `from_weighted` show",
    note = "costs add up in `u64`, so only a single move must fit"
)]
pub trait HasU32Cost {}

impl<S> HasU32Cost for (S, u32) {}

// The hooks iterate with `for`. A `for_each` is often not inlined, which slows a search on a grid.
pub trait MovesHook<S, M> {
    fn list(&self, state: &S, emit: impl FnMut(M, S));
}

impl<S, M, List: IntoIterator<Item = (M, S)>, F: Fn(&S) -> List> MovesHook<S, M> for F {
    #[inline]
    fn list(&self, state: &S, mut emit: impl FnMut(M, S)) {
        for (mv, next) in self(state) {
            emit(mv, next);
        }
    }
}

impl<S, List: IntoIterator<Item = S>, F: Fn(&S) -> List> MovesHook<S, ()> for Neighbours<F> {
    #[inline]
    fn list(&self, state: &S, mut emit: impl FnMut((), S)) {
        for next in self.0(state) {
            emit((), next);
        }
    }
}

impl<S, List: IntoIterator<Item = (S, u32)>, F: Fn(&S) -> List> MovesHook<S, u32> for Weighted<F> {
    #[inline]
    fn list(&self, state: &S, mut emit: impl FnMut(u32, S)) {
        for (next, cost) in self.0(state) {
            emit(cost, next);
        }
    }
}

pub trait GuessHook<S> {
    fn guess(&self, _state: &S) -> Option<u32> {
        None
    }
}

impl<S> GuessHook<S> for Unset {}

impl<S, F: Fn(&S) -> u32> GuessHook<S> for F {
    #[inline]
    fn guess(&self, state: &S) -> Option<u32> {
        Some(self(state))
    }
}

pub trait DeadEndHook<S> {
    fn is_dead_end(&self, _state: &S) -> bool {
        false
    }
}

impl<S> DeadEndHook<S> for Unset {}

impl<S, F: Fn(&S) -> bool> DeadEndHook<S> for F {
    #[inline]
    fn is_dead_end(&self, state: &S) -> bool {
        self(state)
    }
}

pub trait PredecessorHook<S> {
    const IS_GIVEN: bool = false;

    fn list(&self, _state: &S, _emit: impl FnMut(S, u32)) {}
}

impl<S> PredecessorHook<S> for Unset {}

impl<S, List: IntoIterator<Item = (S, u32)>, F: Fn(&S) -> List> PredecessorHook<S> for F {
    const IS_GIVEN: bool = true;

    #[inline]
    fn list(&self, state: &S, mut emit: impl FnMut(S, u32)) {
        for (before, cost) in self(state) {
            emit(before, cost);
        }
    }
}

pub trait MayFollowHook<M> {
    fn may_follow(&self, _earlier: &M, _later: &M) -> bool {
        true
    }
}

impl<M> MayFollowHook<M> for Unset {}

impl<M, F: Fn(&M, &M) -> bool> MayFollowHook<M> for F {
    #[inline]
    fn may_follow(&self, earlier: &M, later: &M) -> bool {
        self(earlier, later)
    }
}
