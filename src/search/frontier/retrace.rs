//! Walks back from a goal through the filters of the layers, depth first.
//!
//! A state of the layer before always passes its filter, and always leads on. One that passes falsely leads to a dead
//! end, at the latest when it is no start. So the filters decide the time, and never the path.

use super::filter::{Filter, Fingerprint};
use super::lane::Finish;
use crate::search::driver::{Budget, Path, Stint, StintEnd};
use crate::{SearchError, SearchProblem, Stats};
use rustc_hash::FxHashSet;
use std::hash::Hash;

pub(super) struct Retrace<S> {
    /// From the goal backwards.
    path: Vec<S>,
    /// For each state of the path, those that could take its place, the last one first.
    untried: Vec<Vec<S>>,
    /// States that are known not to lie in a layer. The search would otherwise try each of them in many ways.
    dead_ends: FxHashSet<(usize, S)>,
}

impl<S: Clone + Eq + Hash> Retrace<S> {
    pub fn new(finish: Finish<S>) -> Self {
        Self {
            path: vec![finish.goal, finish.from],
            untried: vec![Vec::new(), Vec::new()],
            dead_ends: FxHashSet::default(),
        }
    }

    /// `trace` has the filters of each layer up to that of the state before the goal.
    pub fn advance<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        trace: &[Vec<Filter>],
        mut budget: Budget,
        stats: &mut Stats,
    ) -> Stint<Path<S>> {
        loop {
            let depth = trace.len() + 1 - self.path.len();
            let tip = &self.path[self.path.len() - 1];
            let mut candidates: Vec<S> = Vec::new();
            if depth == 0 {
                let mut is_start = false;
                problem.starts(|start| is_start |= problem.canonical(start) == *tip);
                if is_start {
                    return Ok(StintEnd::Done(Some(self.path.drain(..).rev().collect())));
                }
            } else if budget.expansions == 0 {
                return Ok(StintEnd::Spent);
            } else {
                problem.successors(tip, |_, next| candidates.push(problem.canonical(next)));
                budget.spend(stats, 1, candidates.len());
                let filters = &trace[depth - 1];
                candidates.retain(|state| {
                    let fingerprint = Fingerprint::of(state);
                    filters[fingerprint.bucket(filters.len())].may_hold(fingerprint)
                });
                candidates.reverse();
            }
            self.untried.push(candidates);
            self.step_on(trace.len())?;
        }
    }

    /// Takes the next candidate, after leaving the states that have none.
    fn step_on(&mut self, steps: usize) -> Result<(), SearchError> {
        while let Some(candidates) = self.untried.last_mut() {
            let depth = steps + 1 - self.path.len();
            let Some(state) = candidates.pop() else {
                self.untried.pop();
                self.dead_ends.extend(self.path.pop().map(|state| (depth, state)));
                continue;
            };
            let step = (depth - 1, state);
            if !self.dead_ends.contains(&step) {
                self.path.push(step.1);
                return Ok(());
            }
        }
        Err(SearchError::ReplayFailed { step: 0 })
    }
}
