//! What an audit finds.

use thiserror::Error;

/// How much an [`audit`](crate::audit) that found no fault has covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AuditReport {
    pub(super) states: usize,
    pub(super) complete: bool,
}

impl AuditReport {
    /// How many states near the starts were checked. Equivalent states are counted separately.
    pub fn states(&self) -> usize {
        self.states
    }

    /// Whether those are all the reachable states. If not, a fault may lie among the rest.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}

/// A broken contract, and the state that shows it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Error)]
#[error("{fault}, at the state {state:?}")]
pub struct AuditError<S> {
    pub(super) fault: Fault,
    pub(super) state: S,
}

impl<S> AuditError<S> {
    /// Which hook is wrong, and how.
    pub fn fault(&self) -> Fault {
        self.fault
    }

    /// The state at fault.
    pub fn state(&self) -> &S {
        &self.state
    }
}

/// The ways in which a hook of a [`SearchProblem`](crate::SearchProblem) can break its contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub enum Fault {
    /// The heuristic is not admissible: it is higher than the cost of a real path to a goal.
    #[error("`heuristic` gives {estimate}, but a goal can be reached for {cost}")]
    #[non_exhaustive]
    Overestimate {
        /// The value of the heuristic.
        estimate: u32,
        /// The cost of the path.
        cost: u64,
    },
    /// A dense index is not below `dense_len`.
    #[error("`dense_index` gives {index}, which is not below the `dense_len` of {len}")]
    #[non_exhaustive]
    DenseIndexOutOfRange {
        /// The index of the state.
        index: usize,
        /// The declared `dense_len`.
        len: usize,
    },
    /// Two canonical states have the same dense index.
    #[error("`dense_index` gives {index}, which another state has too")]
    #[non_exhaustive]
    DenseIndexCollision {
        /// The index that they share.
        index: usize,
    },
    /// Applying `canonical` to a canonical state changes it.
    #[error("`canonical` changes its own result")]
    CanonicalNotIdempotent,
    /// Of a state and its canonical state, only one is a goal.
    #[error("`canonical` changes whether the puzzle is solved")]
    CanonicalChangesGoal,
    /// The moves of a state and of its canonical state do not lead to equivalent states.
    #[error("`canonical` changes where the moves lead")]
    CanonicalChangesMoves,
    /// The moves of a state and of its canonical state differ in cost.
    #[error("`canonical` changes the cost of a move")]
    CanonicalChangesCosts,
    /// `is_unsolvable` returns `true`, but the state is a reachable goal.
    #[error("`is_unsolvable` holds, but a goal can be reached")]
    FalselyUnsolvable,
    /// The state does not equal itself, as when it holds a NaN.
    #[error("the state does not equal itself")]
    NotReflexive,
    /// `is_reversible` returns `true`, but the state has a move that no move of the same cost undoes.
    #[error("`is_reversible` holds, but a move has no inverse of the same cost")]
    NotReversible,
    /// The state is a goal, but `goals` does not list it.
    #[error("`goals` leaves out a goal")]
    GoalNotListed,
    /// `goals` lists the state, but it is not a goal.
    #[error("`goals` lists a state that is not a goal")]
    ListedGoalIsNone,
    /// `is_dead_end` returns `true` for the state, but a goal can be reached from it.
    #[error("`is_dead_end` holds, but a goal can be reached")]
    FalseDeadEnd,
    /// A move leads to the state, but `predecessors` does not list it at that cost.
    #[error("`predecessors` leaves out a move that leads here, or gives it another cost")]
    PredecessorNotListed,
    /// A listed predecessor of the state has no move to it at that cost.
    #[error("`predecessors` lists a state that has no move to here at that cost")]
    FalsePredecessor,
    /// Every cheapest solution from the state, which is a start, has two consecutive moves that `may_follow` forbids.
    #[error("`may_follow` forbids every cheapest solution")]
    ForbidsCheapest,
    /// A hook gives a different answer when it is called again, as a closure does that remembers what it has listed.
    #[error("`{hook}` gives a different answer when it is called again")]
    #[non_exhaustive]
    NotRepeatable {
        /// The name of the hook.
        hook: &'static str,
    },
}
