//! Lists the successors that [`may_follow`](SearchProblem::may_follow) allows.
//!
//! A search must not hold moves, which need not be `Send`. So a state keeps the *ordinal* of its move among those of its
//! parent, and the move is listed again when the hook needs it. Only a problem that uses the hook should pay for that, so the
//! first expansions find out whether it ever refuses a move. Not to ask is always safe.

use crate::SearchProblem;

/// The hook is asked in so many first expansions, and then in one of so many, up to [`TRIAL`].
const SAMPLE: u32 = 64;
/// The trial is over before a search spreads over threads, so that they all prune alike.
const TRIAL: u32 = 1 << 15;

#[derive(Clone, Copy, Default)]
pub(super) struct MovePruning {
    expansions: u32,
    has_refused: bool,
}

impl MovePruning {
    /// Whether the hook is never asked again. Moves that cannot be told apart leave nothing to prune.
    #[inline]
    pub fn is_off<P: SearchProblem>(self) -> bool {
        size_of::<P::Move>() == 0 || self.expansions == TRIAL && !self.has_refused
    }

    /// Calls `emit` with each allowed successor of `state`, canonical, with the cost and the ordinal of its move. `came_by` is
    /// the parent and the ordinal of the move to `state`; going straight back is left out. Returns how many were allowed.
    ///
    /// A hot loop gets a copy of its own for the time when pruning `IS_OFF`, which is a fifth quicker.
    #[inline(always)]
    pub fn expand<P: SearchProblem, const IS_OFF: bool>(
        &mut self,
        problem: &P,
        came_by: (&P::State, u32),
        state: &P::State,
        mut emit: impl FnMut(P::State, u32, u32),
    ) -> usize {
        if const { IS_OFF || size_of::<P::Move>() == 0 } || self.is_off::<P>() {
            let mut generated: usize = 0;
            problem.successors(state, |mv, next| {
                generated += 1;
                let next = problem.canonical(next);
                if next != *came_by.0 {
                    emit(next, problem.cost(state, &mv), 0);
                }
            });
            return generated;
        }
        let earlier = if self.asks() { move_to(problem, came_by, state) } else { None };
        let (mut generated, mut wants_refused): (usize, bool) = (0, false);
        loop {
            let (mut ordinal, mut has_free, mut has_refused): (u32, bool, bool) = (0, false, false);
            problem.successors(state, |mv, next| {
                let cost = problem.cost(state, &mv);
                let is_refused = matches!(&earlier, Some(earlier) if !problem.may_follow(earlier, &mv));
                has_free |= cost == 0;
                has_refused |= is_refused;
                if is_refused == wants_refused {
                    generated += 1;
                    let next = problem.canonical(next);
                    if next != *came_by.0 {
                        emit(next, cost, ordinal);
                    }
                }
                ordinal += 1;
            });
            self.has_refused |= has_refused;
            // The solution that obeys the hook might go round a free cycle here, which IDA* cuts out.
            if wants_refused || !(has_free && has_refused) {
                return generated;
            }
            wants_refused = true;
        }
    }

    #[inline]
    fn asks(&mut self) -> bool {
        self.expansions += u32::from(!self.has_refused);
        self.has_refused || self.expansions < SAMPLE || self.expansions.is_multiple_of(SAMPLE)
    }
}

/// The move that led to `state`; `None` at a start, or if `canonical` has changed what the move led to.
#[inline(never)]
fn move_to<P: SearchProblem>(problem: &P, (parent, wanted): (&P::State, u32), state: &P::State) -> Option<P::Move> {
    let (mut ordinal, mut found): (u32, Option<P::Move>) = (0, None);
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

/// The ordinal of a start.
pub(super) const NO_MOVE: u32 = u32::MAX;
