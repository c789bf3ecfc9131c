//! Checks that a problem keeps the contracts of its hooks.
//!
//! It searches with plain loops and with `pathfinding`, so that no verdict depends on our own drivers.

mod checks;
mod repeat;
mod report;

pub use report::{AuditError, AuditReport, Fault};

use crate::SearchProblem;
use checks::{
    check_canonical, check_goals, check_may_follow, check_numbering, check_paths, check_predecessors, check_reversible,
    moves_from,
};
use repeat::{check_repeatable, check_starts};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Checks the hooks of `problem`, such as that its heuristic is admissible.
///
/// It looks at the `max_states` states nearest to the starts. If there are more, it checks up to as many again along
/// the deep paths that a greedy search and A* take.
///
/// A wrong hook causes wrong answers with no warning, so call this in your tests. Every fault is proven: a correct
/// problem never fails, however little of it is seen. For that reason [`may_follow`](SearchProblem::may_follow) is only
/// checked if all states have been seen.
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
    let Sample { mut states, report } = nearest(problem, max_states)?;
    if !report.complete {
        let mut seen: FxHashSet<P::State> = states.iter().cloned().collect();
        let greedy = dive(problem, max_states / 2, |state, _| problem.guess(state).into());
        let astar = dive(problem, max_states / 2, |state, cost| {
            cost + u64::from(problem.heuristic(state))
        });
        states.extend(
            greedy
                .into_iter()
                .chain(astar)
                .filter(|state| seen.insert(state.clone())),
        );
    }

    for state in &states {
        check_canonical(problem, state)
            .and_then(|()| check_reversible(problem, state))
            .map_err(|fault| AuditError {
                fault,
                state: state.clone(),
            })?;
        check_predecessors(problem, state)?;
    }
    check_numbering(problem, &states)?;
    check_goals(problem, &states)?;
    if problem.is_unsolvable()
        && let Some(goal) = states.iter().find(|state| problem.is_goal(state))
    {
        return Err(AuditError {
            fault: Fault::FalselyUnsolvable,
            state: goal.clone(),
        });
    }
    check_paths(problem, &states)?;
    if report.complete {
        check_may_follow(problem)?;
    }
    Ok(report)
}

struct Sample<S> {
    states: Vec<S>,
    report: AuditReport,
}

/// The `count` states nearest to the starts. Each is checked for getting the same answers twice.
fn nearest<P: SearchProblem>(problem: &P, count: usize) -> Result<Sample<P::State>, AuditError<P::State>> {
    let mut seen: FxHashSet<P::State> = FxHashSet::default();
    let mut states = check_starts(problem)?;
    states.retain(|start| seen.insert(start.clone()));
    let mut checked = 0;
    while let Some(state) = states.get(checked).filter(|_| checked < count) {
        let successors = if *state == state.clone() {
            check_repeatable(problem, state)
        } else {
            Err(Fault::NotReflexive)
        };
        let successors = successors.map_err(|fault| AuditError {
            fault,
            state: state.clone(),
        })?;
        states.extend(successors.into_iter().filter(|next| seen.insert(next.clone())));
        checked += 1;
    }
    let report = AuditReport {
        states: checked,
        complete: checked == states.len(),
    };
    states.truncate(checked);
    Ok(Sample { states, report })
}

/// The first `count` states of a best-first search by `priority`, with ties going to the newest. It detects duplicates
/// by canonical state as the drivers do, but expands the real states, as the replay of a path does.
fn dive<P: SearchProblem>(problem: &P, count: usize, priority: impl Fn(&P::State, u64) -> u64) -> Vec<P::State> {
    let mut seen: FxHashSet<P::State> = FxHashSet::default();
    let mut met: Vec<(P::State, u64)> = Vec::new();
    let mut open: BinaryHeap<(Reverse<u64>, usize)> = BinaryHeap::new();
    let mut visited: Vec<P::State> = Vec::new();
    let mut arrivals: Vec<(P::State, u64)> = Vec::new();
    problem.starts(|start| arrivals.push((start, 0)));
    while visited.len() < count {
        for (state, cost) in arrivals.drain(..) {
            if seen.insert(problem.canonical(state.clone())) {
                open.push((Reverse(priority(&state, cost)), met.len()));
                met.push((state, cost));
            }
        }
        let Some((_, id)) = open.pop() else { break };
        let (state, cost) = &met[id];
        if !problem.is_dead_end(state) {
            arrivals.extend(
                moves_from(problem, state)
                    .into_iter()
                    .map(|(next, step)| (next, cost + u64::from(step))),
            );
        }
        visited.push(state.clone());
    }
    visited
}
