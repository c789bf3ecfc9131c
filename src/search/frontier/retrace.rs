//! Walks back from a goal through the filters of the layers, depth first.
//!
//! A state of the previous layer always passes its filter, and always leads back to a start. A false positive leads
//! nowhere, which shows at the latest when it is not a start. So the filters affect the time, but never the path.

use super::trace::Trace;
use super::worker::Finish;
use crate::search::driver::each_predecessor;
use crate::search::prelude::*;
use crate::search::store::fingerprint_of;

pub(super) struct Retrace<S> {
    /// From the goal backwards.
    path: Vec<S>,
    /// For each state of the path, the alternatives to it, in reverse order.
    untried: Vec<Vec<S>>,
    /// For each layer, the false positives so far. The search would otherwise try each of them along many paths.
    false_positives: Vec<Vec<S>>,
}

impl<S: State> Retrace<S> {
    pub fn new(Finish { from, goal, .. }: &Finish<S>) -> Self {
        Self {
            path: vec![goal.clone(), from.clone()],
            untried: vec![Vec::new(), Vec::new()],
            false_positives: Vec::new(),
        }
    }

    /// `trace` has the filters of each layer up to that of the state before the goal.
    pub fn advance(
        &mut self,
        problem: &impl Problem<S>,
        trace: &Trace,
        mut limits: Limits,
        stats: &mut Stats,
    ) -> Advance<Path<S>> {
        self.false_positives.resize_with(trace.len() + 1, Vec::new);
        loop {
            let depth = trace.len() + 1 - self.path.len();
            let tip = &self.path[self.path.len() - 1];
            let mut candidates: Vec<S> = Vec::new();
            if depth == 0 {
                let mut is_start = false;
                problem.starts(|start| is_start |= problem.canonical(start) == *tip);
                if is_start {
                    return Ok(Progress::Done(Some(self.path.drain(..).rev().collect())));
                }
            } else if limits.expansions == 0 {
                return Ok(Progress::Spent);
            } else {
                let mut generated = 0;
                each_predecessor(problem, tip, |next, _| {
                    let next = problem.canonical(next);
                    generated += 1;
                    if trace.may_hold(depth - 1, fingerprint_of(&next)) {
                        candidates.push(next);
                    }
                });
                limits.spend(stats, 1, generated);
                candidates.reverse();
            }
            self.untried.push(candidates);
            self.step_on(trace.len())?;
        }
    }

    /// Takes the next candidate, after backtracking from the states that have none.
    fn step_on(&mut self, steps: usize) -> Fallible {
        while let Some(candidates) = self.untried.last_mut() {
            let depth = steps + 1 - self.path.len();
            let Some(state) = candidates.pop() else {
                self.untried.pop();
                self.false_positives[depth].extend(self.path.pop());
                continue;
            };
            if !self.false_positives[depth - 1].contains(&state) {
                self.path.push(state);
                return Ok(());
            }
        }
        Err(SearchError::ReplayFailed { step: 0 })
    }
}
