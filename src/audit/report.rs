//! What an audit finds.

use thiserror::Error;

/// What an [`audit`](crate::audit) that found no fault has covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AuditReport {
    pub(super) states: usize,
    pub(super) complete: bool,
}

impl AuditReport {
    /// How many states near the starts were checked. Equivalent states count apart.
    pub fn states(&self) -> usize {
        self.states
    }

    /// Whether those are all the reachable states. If not, a fault may lie among the rest.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}

/// A broken promise, and the state that shows it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Error)]
#[error("{fault}, at the state {state:?}")]
pub struct AuditError<S> {
    pub(super) fault: Fault,
    pub(super) state: S,
}

impl<S> AuditError<S> {
    /// Which hook lies, and how.
    pub fn fault(&self) -> Fault {
        self.fault
    }

    /// The state at fault.
    pub fn state(&self) -> &S {
        &self.state
    }
}

/// The ways in which a hook of a [`SearchProblem`](crate::SearchProblem) can lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub enum Fault {
    /// The heuristic is higher than the cost of a real way to a goal.
    #[error("`heuristic` gives {estimate}, but a goal can be reached for {cost}")]
    #[non_exhaustive]
    Overestimate {
        /// What the heuristic gave.
        estimate: u32,
        /// The cost of the way.
        cost: u64,
    },
    /// A dense number is too high.
    #[error("`dense_index` gives {index}, which is not below the `dense_len` of {len}")]
    #[non_exhaustive]
    DenseIndexOutOfRange {
        /// The number that the state was given.
        index: usize,
        /// The count of numbers that the problem declared.
        len: usize,
    },
    /// Two canonical states have one dense number.
    #[error("`dense_index` gives {index}, which another state has too")]
    #[non_exhaustive]
    DenseIndexCollision {
        /// The number that both were given.
        index: usize,
    },
    /// The canonical state does not stand for itself.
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
    /// The problem calls itself unsolvable, and the state is a goal that can be reached.
    #[error("`is_unsolvable` holds, but a goal can be reached")]
    FalselyUnsolvable,
    /// The state does not equal itself, as when it holds a NaN.
    #[error("the state does not equal itself")]
    NotReflexive,
    /// The problem calls itself reversible, and the state has a move that no move of the same cost undoes.
    #[error("`is_reversible` holds, but a move has no way back at the same cost")]
    NotReversible,
    /// The state is a goal, and missing among those that are listed.
    #[error("`goals` leaves out a goal")]
    GoalNotListed,
    /// The state is listed as a goal, and is none.
    #[error("`goals` lists a state that is no goal")]
    ListedGoalIsNone,
    /// The state is called a dead end, and a goal can be reached from it.
    #[error("`is_dead_end` holds, but a goal can be reached")]
    FalseDeadEnd,
    /// A move leads to the state, and is not among its predecessors at that cost.
    #[error("`predecessors` leaves out a move that leads here, or gives it another cost")]
    PredecessorNotListed,
    /// A listed predecessor of the state has no move to it at that cost.
    #[error("`predecessors` lists a state that has no move to here at that cost")]
    FalsePredecessor,
    /// Every cheapest solution from the state, which is a start, has two moves in a row that the hook forbids.
    #[error("`may_follow` forbids every cheapest solution")]
    ForbidsCheapest,
    /// A hook gives another answer when it is asked again, as a closure does that remembers what it has listed.
    #[error("`{hook}` gives another answer when it is asked again")]
    #[non_exhaustive]
    NotRepeatable {
        /// The name of the hook.
        hook: &'static str,
    },
}
