//! Turns a path of canonical states into the real moves and states, from the real start.

use crate::error::Fallible;
use crate::{SearchError, SearchProblem, Solution};

/// [Follows](follow) a path that must end at a goal.
pub(crate) fn replay<P: SearchProblem>(problem: &P, path: Vec<P::State>) -> Fallible<Solution<P::State, P::Move>> {
    let solution = follow(problem, path)?;
    if problem.is_goal(&solution.states()[solution.steps()]) {
        Ok(solution)
    } else {
        Err(SearchError::ReplayFailed { step: solution.steps() })
    }
}

/// Plays from the real start that `path` begins with, each time by the cheapest move to an equivalent of the next state of `path`.
pub(super) fn follow<P: SearchProblem>(problem: &P, mut path: Vec<P::State>) -> Fallible<Solution<P::State, P::Move>> {
    let steps = path.len() - 1;
    let mut moves = Vec::with_capacity(steps);
    let mut total: u64 = 0;
    let mut start: Option<P::State> = None;
    problem.starts(|candidate| {
        if start.is_none() && problem.canonical(candidate.clone()) == path[0] {
            start = Some(candidate);
        }
    });
    path[0] = start.ok_or(SearchError::ReplayFailed { step: 0 })?;

    for step in 0..steps {
        let (before, after) = path.split_at_mut(step + 1);
        let (cost, mv) = take_step(problem, &before[step], &mut after[0]).ok_or(SearchError::ReplayFailed { step })?;
        total += u64::from(cost);
        moves.push(mv);
    }

    Ok(Solution::new(path, moves, total))
}

/// Finds the cheapest move from `from` to an equivalent of the canonical state `target`, and replaces `target` with the
/// real state that the move leads to. Returns the move with its cost.
#[inline]
fn take_step<P: SearchProblem>(problem: &P, from: &P::State, target: &mut P::State) -> Option<(u32, P::Move)> {
    let mut best: Option<(u32, P::Move)> = None;
    // The index of the best move, if it leads to an equivalent of the target and not to the target itself.
    let mut to_equivalent: Option<usize> = None;
    let mut index: usize = 0;
    problem.successors(from, |mv, next| {
        let is_target = next == *target;
        if is_target || problem.canonical(next) == *target {
            let cost = problem.cost(from, &mv);
            if best.as_ref().is_none_or(|&(least, _)| cost < least) {
                best = Some((cost, mv));
                to_equivalent = (!is_target).then_some(index);
            }
        }
        index += 1;
    });
    // `canonical` has consumed that state. Generating it again is cheaper than cloning every successor beforehand.
    if let Some(index) = to_equivalent {
        *target = nth_successor(problem, from, index)?;
    }
    best
}

/// The successor of `state` with this `index` in the order of their generation.
pub(super) fn nth_successor<P: SearchProblem>(problem: &P, state: &P::State, index: usize) -> Option<P::State> {
    let mut found: Option<P::State> = None;
    let mut indices = 0..;
    problem.successors(state, |_, next| {
        if indices.next() == Some(index) {
            found = Some(next);
        }
    });
    found
}
