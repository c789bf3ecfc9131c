//! Checks that a problem keeps the promises of its hooks.
//!
//! The graph work is done by `pathfinding`, so no verdict depends on our own drivers.

use crate::SearchProblem;
use pathfinding::prelude::{bfs_reach, dijkstra_all};
use rustc_hash::{FxHashMap, FxHashSet};
use thiserror::Error;

/// What an [`audit`] that found no fault has covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AuditReport {
    states: usize,
    complete: bool,
}

impl AuditReport {
    /// How many states were checked. Equivalent states count apart.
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
    fault: Fault,
    state: S,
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

/// The ways in which a hook of a [`SearchProblem`] can lie.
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
}

/// Checks the optional hooks of `problem` on the `max_states` states nearest to the starts.
///
/// A hook that lies gives wrong answers without a sign, so call this in your tests. Every fault comes with its proof:
/// an honest problem is never accused, however little of it is seen.
///
/// # Errors
///
/// The first [`Fault`] that is found, and its state.
///
/// ```
/// use puzzle_search::{Fault, SearchProblem, audit};
///
/// struct Countdown;
///
/// impl SearchProblem for Countdown {
///     type State = u32;
///     type Move = u32;
///
///     fn start(&self) -> u32 {
///         10
///     }
///     fn is_goal(&self, &left: &u32) -> bool {
///         left == 0
///     }
///     fn successors(&self, &left: &u32, mut emit: impl FnMut(u32, u32)) {
///         (1..=left.min(2)).for_each(|taken| emit(taken, left - taken));
///     }
///     fn heuristic(&self, &left: &u32) -> u32 {
///         left // forgets that a move can take two
///     }
/// }
///
/// let error = audit(&Countdown, 1000).unwrap_err();
/// assert!(matches!(error.fault(), Fault::Overestimate { .. }));
/// assert_eq!(error.to_string(), "`heuristic` gives 10, but a goal can be reached for 5, at the state 10");
/// ```
pub fn audit<P: SearchProblem>(problem: &P, max_states: usize) -> Result<AuditReport, AuditError<P::State>> {
    // `None` stands before all the starts.
    let onward = |from: &Option<P::State>| -> Vec<Option<P::State>> {
        let mut next = Vec::new();
        match from {
            None => problem.starts(|start| next.push(Some(start))),
            Some(state) => problem.successors(state, |_, state| next.push(Some(state))),
        }
        next
    };
    let mut reachable = bfs_reach(None, onward).flatten();
    let mut states: Vec<P::State> = Vec::new();
    for state in reachable.by_ref().take(max_states) {
        if state != state.clone() {
            return Err(AuditError { fault: Fault::NotReflexive, state });
        }
        states.push(state);
    }

    for state in &states {
        check_canonical(problem, state)
            .and_then(|()| check_reversible(problem, state))
            .map_err(|fault| AuditError { fault, state: state.clone() })?;
    }
    check_numbering(problem, &states)?;
    check_goals(problem, &states)?;
    if problem.is_unsolvable()
        && let Some(goal) = states.iter().find(|state| problem.is_goal(state))
    {
        return Err(AuditError { fault: Fault::FalselyUnsolvable, state: goal.clone() });
    }
    check_heuristic(problem, &states)?;
    Ok(AuditReport { states: states.len(), complete: reachable.next().is_none() })
}

/// Where each move leads, and its cost.
fn moves_from<P: SearchProblem>(problem: &P, state: &P::State) -> Vec<(P::State, u32)> {
    let mut moves = Vec::new();
    problem.successors(state, |mv, next| moves.push((next, problem.cost(state, &mv))));
    moves
}

fn check_canonical<P: SearchProblem>(problem: &P, state: &P::State) -> Result<(), Fault> {
    let canonical = problem.canonical(state.clone());
    if canonical == *state {
        return Ok(());
    }
    if problem.canonical(canonical.clone()) != canonical {
        return Err(Fault::CanonicalNotIdempotent);
    }
    if problem.is_goal(&canonical) != problem.is_goal(state) {
        return Err(Fault::CanonicalChangesGoal);
    }

    // For each canonical successor, the costs of the moves to it from the one state and from the other.
    let mut costs: FxHashMap<P::State, [Vec<u32>; 2]> = FxHashMap::default();
    for (side, from) in [state, &canonical].into_iter().enumerate() {
        for (next, cost) in moves_from(problem, from) {
            costs.entry(problem.canonical(next)).or_default()[side].push(cost);
        }
    }
    costs.values_mut().flatten().for_each(|side| side.sort_unstable());
    if costs.values().any(|[ours, theirs]| ours.len() != theirs.len()) {
        Err(Fault::CanonicalChangesMoves)
    } else if costs.values().any(|[ours, theirs]| ours != theirs) {
        Err(Fault::CanonicalChangesCosts)
    } else {
        Ok(())
    }
}

fn check_reversible<P: SearchProblem>(problem: &P, state: &P::State) -> Result<(), Fault> {
    let can_be_undone = |(next, cost): (P::State, u32)| moves_from(problem, &next).contains(&(state.clone(), cost));
    if !problem.is_reversible() || moves_from(problem, state).into_iter().all(can_be_undone) {
        Ok(())
    } else {
        Err(Fault::NotReversible)
    }
}

fn check_goals<P: SearchProblem>(problem: &P, states: &[P::State]) -> Result<(), AuditError<P::State>> {
    let mut listed: Vec<P::State> = Vec::new();
    problem.goals(|goal| listed.push(goal));
    if let Some(state) = listed.iter().find(|state| !problem.is_goal(state)) {
        return Err(AuditError { fault: Fault::ListedGoalIsNone, state: state.clone() });
    }
    let listed: FxHashSet<P::State> = listed.into_iter().collect();
    let missing = states.iter().find(|state| !listed.is_empty() && problem.is_goal(state) && !listed.contains(state));
    missing.map_or(Ok(()), |state| Err(AuditError { fault: Fault::GoalNotListed, state: state.clone() }))
}

fn check_numbering<P: SearchProblem>(problem: &P, states: &[P::State]) -> Result<(), AuditError<P::State>> {
    let Some(len) = problem.dense_len() else { return Ok(()) };
    let mut owners: FxHashMap<usize, P::State> = FxHashMap::default();
    for state in states.iter().map(|state| problem.canonical(state.clone())) {
        let index = problem.dense_index(&state);
        if index >= len {
            return Err(AuditError { fault: Fault::DenseIndexOutOfRange { index, len }, state });
        }
        if *owners.entry(index).or_insert_with(|| state.clone()) != state {
            return Err(AuditError { fault: Fault::DenseIndexCollision { index }, state });
        }
    }
    Ok(())
}

/// A way within the part that was seen may not be the cheapest, but an estimate above its cost is too high for sure.
fn check_heuristic<P: SearchProblem>(problem: &P, states: &[P::State]) -> Result<(), AuditError<P::State>> {
    let ids: FxHashMap<&P::State, usize> = states.iter().zip(0..).collect();
    // The moves backwards, and one more node from which every goal is free to reach.
    let finish = states.len();
    let mut backwards: Vec<Vec<(usize, u64)>> = vec![Vec::new(); finish + 1];
    for (id, state) in states.iter().enumerate() {
        if problem.is_goal(state) {
            backwards[finish].push((id, 0));
        }
        for (next, cost) in moves_from(problem, state) {
            if let Some(&next) = ids.get(&next) {
                backwards[next].push((id, cost.into()));
            }
        }
    }

    let ways = dijkstra_all(&finish, |&id| backwards[id].iter().copied());
    for (id, state) in states.iter().enumerate() {
        let Some(&(_, cost)) = ways.get(&id) else { continue };
        // The drivers ask about the canonical state, which the start need not lead to.
        for state in [state.clone(), problem.canonical(state.clone())] {
            let estimate = problem.heuristic(&state);
            if u64::from(estimate) > cost {
                return Err(AuditError { fault: Fault::Overestimate { estimate, cost }, state });
            }
        }
    }
    Ok(())
}
