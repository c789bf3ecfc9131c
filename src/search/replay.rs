//! Turns a path of canonical states into the moves and states of the caller's own frame.

use crate::error::Fallible;
use crate::{SearchError, SearchProblem, Solution};

/// [Follows](follow) a path that must end at a goal.
pub(super) fn replay<P: SearchProblem>(problem: &P, path: Vec<P::State>) -> Fallible<Solution<P::State, P::Move>> {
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
        let mut best: Option<(u32, P::Move, P::State)> = None;
        problem.successors(&path[step], |mv, next| {
            if problem.canonical(next.clone()) == path[step + 1] {
                let cost = problem.cost(&path[step], &mv);
                if best.as_ref().is_none_or(|&(least, ..)| cost < least) {
                    best = Some((cost, mv, next));
                }
            }
        });
        let (cost, mv, next) = best.ok_or(SearchError::ReplayFailed { step })?;
        total += u64::from(cost);
        moves.push(mv);
        path[step + 1] = next;
    }

    Ok(Solution::new(path, moves, total))
}
