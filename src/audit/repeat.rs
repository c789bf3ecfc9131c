//! Checks that the hooks are deterministic. The drivers call them again when they replay a path, and rely on the same
//! answers.

use super::checks::moves_from;
use super::report::{AuditError, Fault};
use crate::SearchProblem;

/// Calls each hook on `state` twice, and returns the successors. These must be the first calls on that state: a closure
/// that filters by what it has seen would later give the same wrong answer each time.
pub(super) fn check_repeatable<P: SearchProblem>(problem: &P, state: &P::State) -> Result<Vec<P::State>, Fault> {
    fn twice<T: PartialEq>(hook: &'static str, ask: impl Fn() -> T) -> Result<T, Fault> {
        let first = ask();
        if first == ask() {
            Ok(first)
        } else {
            Err(Fault::NotRepeatable { hook })
        }
    }
    let [moves, again] = [moves_from(problem, state), moves_from(problem, state)];
    // A state with a NaN differs from itself, which is another fault.
    let differs = |first: &P::State, second: &P::State| first != second && *first == first.clone();
    let pairs = || moves.iter().zip(&again);
    if moves.len() != again.len() || pairs().any(|(first, second)| differs(&first.0, &second.0)) {
        return Err(Fault::NotRepeatable { hook: "successors" });
    }
    if pairs().any(|(first, second)| first.1 != second.1) {
        return Err(Fault::NotRepeatable { hook: "cost" });
    }
    twice("is_goal", || problem.is_goal(state))?;
    let canonical = twice("canonical", || problem.canonical(state.clone()))?;
    twice("heuristic", || problem.heuristic(&canonical))?;
    twice("guess", || problem.guess(&canonical))?;
    twice("is_dead_end", || problem.is_dead_end(&canonical))?;
    twice("dense_index", || {
        problem.dense_len().map(|_| problem.dense_index(&canonical))
    })?;
    twice("facts", || {
        listed(|list| problem.facts(&canonical, |fact| list.push(fact)))
    })?;
    if problem.has_predecessors() {
        twice("predecessors", || {
            listed(|list| problem.predecessors(state, |before, cost| list.push((before, cost))))
        })?;
    }
    twice("may_follow", || successions(problem, state))?;

    Ok(moves.into_iter().map(|(next, _)| next).collect())
}

/// Whether each move of `state` may follow its first move. No other state is expanded, as that would hide a closure
/// that filters by what it has seen.
fn successions<P: SearchProblem>(problem: &P, state: &P::State) -> Vec<bool> {
    let moves = listed(|list| problem.successors(state, |mv, _| list.push(mv)));
    moves.iter().map(|later| problem.may_follow(&moves[0], later)).collect()
}

/// The starts. It is an error if they or the goals differ when they are listed again.
pub(super) fn check_starts<P: SearchProblem>(problem: &P) -> Result<Vec<P::State>, AuditError<P::State>> {
    let starts = || listed(|list| problem.starts(|start| list.push(start)));
    let goals = || listed(|list| problem.goals(|goal| list.push(goal)));
    let first = starts();
    let is_comparable = first.iter().all(|start| *start == start.clone());
    let hook = if is_comparable && first != starts() {
        "starts"
    } else if goals() != goals() {
        "goals"
    } else {
        return Ok(first);
    };
    Err(AuditError {
        fault: Fault::NotRepeatable { hook },
        state: problem.start(),
    })
}

fn listed<T>(fill: impl FnOnce(&mut Vec<T>)) -> Vec<T> {
    let mut list = Vec::new();
    fill(&mut list);
    list
}
