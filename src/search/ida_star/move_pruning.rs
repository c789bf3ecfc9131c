//! Lists the successors that [`may_follow`](SearchProblem::may_follow) allows.
//!
//! Only a problem that uses the hook should pay for it, so a *trial* during the first expansions finds out whether it
//! ever prunes a move. Ignoring the hook is always safe.
//!
//! A stopped search must not hold moves, which need not be `Send`. So a state keeps the *ordinal* of its move, which is
//! its index among the moves of its parent, and the move is generated again when it is needed.

use crate::search::prelude::*;

/// The hook is called in this many first expansions, and then in one of every this many, up to [`TRIAL`].
const SAMPLE: u32 = 64;
/// The trial ends before a search begins to use batches or threads, so that all its parts prune alike.
pub(super) const TRIAL: u32 = 1 << 12;
/// The ordinal of a start.
pub(super) const NO_MOVE: u32 = u32::MAX;

/// The parent of a state, and the ordinal of the move from there.
type CameBy<'a, S> = (&'a S, u32);

#[derive(Clone, Copy, Default)]
pub(super) struct MovePruning {
    expansions: u32,
    has_refused: bool,
}

impl MovePruning {
    #[inline]
    pub fn is_on(self) -> bool {
        self.has_refused
    }

    /// Counts an expansion without pruning, and at intervals checks whether the hook would have pruned a move.
    #[inline]
    pub fn try_out<P: SearchProblem>(&mut self, problem: &P, came_by: CameBy<P::State>, state: &P::State) {
        // Moves of a zero-sized type are all equal, so there is nothing to prune.
        if const { size_of::<P::Move>() > 0 } && self.expansions < TRIAL {
            self.expansions += 1;
            if (self.expansions < SAMPLE || self.expansions.is_multiple_of(SAMPLE))
                && let Some(earlier) = move_to(problem, came_by, state)
            {
                problem.successors(state, |mv, _| self.has_refused |= !problem.may_follow(&earlier, &mv));
            }
        }
    }
}

/// The move that led to `state`; `None` at a start, or if `canonical` has changed what the move led to.
#[inline(never)]
pub(super) fn move_to<P: SearchProblem>(
    problem: &P,
    (parent, wanted): CameBy<P::State>,
    state: &P::State,
) -> Option<P::Move> {
    let mut ordinal: u32 = 0;
    let mut found: Option<P::Move> = None;
    if wanted != NO_MOVE {
        problem.successors(parent, |mv, next| {
            if ordinal == wanted && next == *state {
                found = Some(mv);
            }
            ordinal += 1;
        });
    }
    found
}

/// Calls `emit` with each move of `state` that may follow `earlier`, where it leads, its cost and its ordinal. Returns how
/// many there were.
#[inline]
pub(super) fn each_allowed<P: SearchProblem>(
    problem: &P,
    earlier: Option<P::Move>,
    state: &P::State,
    emit: impl FnMut(P::Move, P::State, u32, u32),
) -> usize {
    let mut listing = Listing {
        problem,
        earlier,
        state,
        emit,
        listed: 0,
        emitted: 0,
        has_free: false,
    };
    listing.list::<true>();
    // The solution that obeys the hook might follow a cycle of cost 0 here, which IDA* cuts out.
    if listing.has_free && listing.emitted < listing.listed {
        listing.listed = 0;
        listing.list::<false>();
    }
    listing.emitted as usize
}

/// The closure captures only one reference to this, so the compiler can keep it in registers even where it does not
/// inline `successors`.
struct Listing<'a, P: SearchProblem, F> {
    problem: &'a P,
    earlier: Option<P::Move>,
    state: &'a P::State,
    emit: F,
    listed: u32,
    emitted: u32,
    has_free: bool,
}

impl<P: SearchProblem, F: FnMut(P::Move, P::State, u32, u32)> Listing<'_, P, F> {
    /// Emits the moves that are `ALLOWED`, or the others.
    #[inline]
    fn list<const ALLOWED: bool>(&mut self) {
        let problem = self.problem;
        let state = self.state;
        problem.successors(state, move |mv, next| {
            let cost = self.problem.cost(self.state, &mv);
            self.has_free |= cost == 0;
            if self
                .earlier
                .as_ref()
                .is_none_or(|earlier| self.problem.may_follow(earlier, &mv))
                == ALLOWED
            {
                self.emitted += 1;
                (self.emit)(mv, next, cost, self.listed);
            }
            self.listed += 1;
        });
    }
}
