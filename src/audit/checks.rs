//! The checks of the hooks on a given set of states.

use super::report::{AuditError, Fault};
use crate::SearchProblem;
use pathfinding::prelude::{dijkstra, dijkstra_all};
use rustc_hash::{FxHashMap, FxHashSet};

/// Where each move leads, and its cost.
pub(super) fn moves_from<P: SearchProblem>(problem: &P, state: &P::State) -> Vec<(P::State, u32)> {
    let mut moves = Vec::new();
    problem.successors(state, |mv, next| moves.push((next, problem.cost(state, &mv))));
    moves
}

pub(super) fn check_canonical<P: SearchProblem>(problem: &P, state: &P::State) -> Result<(), Fault> {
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

pub(super) fn check_reversible<P: SearchProblem>(problem: &P, state: &P::State) -> Result<(), Fault> {
    let can_be_undone = |(next, cost): (P::State, u32)| moves_from(problem, &next).contains(&(state.clone(), cost));
    if !problem.is_reversible() || moves_from(problem, state).into_iter().all(can_be_undone) {
        Ok(())
    } else {
        Err(Fault::NotReversible)
    }
}

/// The drivers merge equivalent states, so any equivalent will do on either side.
pub(super) fn check_predecessors<P: SearchProblem>(problem: &P, state: &P::State) -> Result<(), AuditError<P::State>> {
    if !problem.has_predecessors() {
        return Ok(());
    }
    let predecessors = |of: &P::State| {
        let mut moves: Vec<(P::State, u32)> = Vec::new();
        problem.predecessors(of, |before, cost| moves.push((before, cost)));
        moves
    };
    let canonical = problem.canonical(state.clone());
    let lists_state = |moves: Vec<(P::State, u32)>, cost: u32| {
        moves
            .into_iter()
            .any(|(other, its_cost)| its_cost == cost && problem.canonical(other) == canonical)
    };
    for (next, cost) in moves_from(problem, state) {
        if !lists_state(predecessors(&next), cost) {
            return Err(AuditError {
                fault: Fault::PredecessorNotListed,
                state: next,
            });
        }
    }
    let are_real = predecessors(state)
        .into_iter()
        .all(|(before, cost)| lists_state(moves_from(problem, &before), cost));
    if are_real {
        Ok(())
    } else {
        Err(AuditError {
            fault: Fault::FalsePredecessor,
            state: state.clone(),
        })
    }
}

pub(super) fn check_goals<P: SearchProblem>(problem: &P, states: &[P::State]) -> Result<(), AuditError<P::State>> {
    let mut listed: Vec<P::State> = Vec::new();
    problem.goals(|goal| listed.push(goal));
    if let Some(state) = listed.iter().find(|state| !problem.is_goal(state)) {
        return Err(AuditError {
            fault: Fault::ListedGoalIsNone,
            state: state.clone(),
        });
    }
    let listed: FxHashSet<P::State> = listed.into_iter().collect();
    let missing = states
        .iter()
        .find(|state| !listed.is_empty() && problem.is_goal(state) && !listed.contains(state));
    missing.map_or(Ok(()), |state| {
        Err(AuditError {
            fault: Fault::GoalNotListed,
            state: state.clone(),
        })
    })
}

pub(super) fn check_numbering<P: SearchProblem>(problem: &P, states: &[P::State]) -> Result<(), AuditError<P::State>> {
    let Some(len) = problem.dense_len() else { return Ok(()) };
    let mut owners: FxHashMap<usize, P::State> = FxHashMap::default();
    for state in states.iter().map(|state| problem.canonical(state.clone())) {
        let index = problem.dense_index(&state);
        if index >= len {
            return Err(AuditError {
                fault: Fault::DenseIndexOutOfRange { index, len },
                state,
            });
        }
        if *owners.entry(index).or_insert_with(|| state.clone()) != state {
            return Err(AuditError {
                fault: Fault::DenseIndexCollision { index },
                state,
            });
        }
    }
    Ok(())
}

/// A path among the states that were seen may not be the cheapest, but a heuristic above its cost certainly
/// overestimates. A state from which a goal can be reached must not be called a dead end.
pub(super) fn check_paths<P: SearchProblem>(problem: &P, states: &[P::State]) -> Result<(), AuditError<P::State>> {
    let ids: FxHashMap<&P::State, usize> = states.iter().zip(0..).collect();
    // The reversed graph, with one more node that leads to every goal at no cost.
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

    let paths = dijkstra_all(&finish, |&id| backwards[id].iter().copied());
    for (id, state) in states.iter().enumerate() {
        let Some(&(_, cost)) = paths.get(&id) else { continue };
        // The drivers call the hooks on the canonical state, which may not be reachable from the start.
        for state in [state.clone(), problem.canonical(state.clone())] {
            let estimate = problem.heuristic(&state);
            if u64::from(estimate) > cost {
                return Err(AuditError {
                    fault: Fault::Overestimate { estimate, cost },
                    state,
                });
            }
            if problem.is_dead_end(&state) {
                return Err(AuditError {
                    fault: Fault::FalseDeadEnd,
                    state,
                });
            }
        }
    }
    Ok(())
}

/// A canonical state. Where `may_follow` applies, it also has its parent and the index of the move from there.
type Visit<S> = (S, Option<(S, usize)>);

/// The space is finite. The hook is applied as IDA* applies it.
pub(super) fn check_may_follow<P: SearchProblem>(problem: &P) -> Result<(), AuditError<P::State>> {
    let Some((path, least)) = cheapest(problem, false, |_| true) else {
        return Ok(());
    };
    let on_path: FxHashSet<&P::State> = path.iter().collect();
    let is_as_cheap = |found: Option<(Vec<P::State>, u64)>| found.is_some_and(|(_, cost)| cost == least);
    // Trying this first saves a problem without the hook the search over pairs of moves.
    if is_as_cheap(cheapest(problem, true, |state| on_path.contains(state)))
        || is_as_cheap(cheapest(problem, true, |_| true))
    {
        return Ok(());
    }
    Err(AuditError {
        fault: Fault::ForbidsCheapest,
        state: path[0].clone(),
    })
}

/// The cheapest solution through canonical states that are `allowed`.
fn cheapest<P: SearchProblem>(
    problem: &P,
    obeys_hook: bool,
    allowed: impl Fn(&P::State) -> bool,
) -> Option<(Vec<P::State>, u64)> {
    // `None` is a root that leads to all the starts.
    let onward = |from: &Option<Visit<P::State>>| {
        let mut visits: Vec<(Visit<P::State>, u64)> = Vec::new();
        let Some((state, came_by)) = from else {
            problem.starts(|start| visits.push(((problem.canonical(start), None), 0)));
            return visits;
        };
        let mut earlier_moves: Vec<P::Move> = Vec::new();
        if let Some((parent, _)) = came_by
            && moves_from(problem, state).iter().all(|&(_, cost)| cost > 0)
        {
            problem.successors(parent, |mv, _| earlier_moves.push(mv));
        }
        let earlier = came_by.as_ref().and_then(|&(_, ordinal)| earlier_moves.get(ordinal));
        let mut ordinal: usize = 0;
        problem.successors(state, |mv, next| {
            let canonical = problem.canonical(next.clone());
            if allowed(&canonical) && earlier.is_none_or(|earlier| problem.may_follow(earlier, &mv)) {
                let came_by = (obeys_hook && canonical == next).then(|| (state.clone(), ordinal));
                visits.push(((canonical, came_by), problem.cost(state, &mv).into()));
            }
            ordinal += 1;
        });
        visits
    };
    let onward = |from: &Option<Visit<P::State>>| onward(from).into_iter().map(|(visit, cost)| (Some(visit), cost));
    let (path, cost) = dijkstra(&None, onward, |at| {
        at.as_ref().is_some_and(|(state, _)| problem.is_goal(state))
    })?;
    Some((path.into_iter().flatten().map(|(state, _)| state).collect(), cost))
}
