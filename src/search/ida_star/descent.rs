//! One round of IDA*: a depth-first search, on an explicit stack, of the paths whose cost plus estimate stays within a
//! bound. A long search hands whole subtrees to a [sweep](super::sweep).

use super::sweep::{Step, Sweep};
use super::trail::Trail;
use super::trust::Trust;
use crate::search::driver::{Budget, Path, Stint, StintEnd};
use crate::search::store::{Bytes, Node, Nodes, Room, holds_bytes};
use crate::{SearchError, SearchProblem, Stats};
use std::hash::Hash;

/// The stacks have room for this many expansions after each look at the memory.
const STEPS_AHEAD: usize = 16;

/// Where a state that waits for its visit leaves the trail, and what the way to it costs.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    pub cost: u64,
    pub depth: usize,
}

pub(super) struct Descent<S> {
    pub trail: Trail<S>,
    /// The cost of the trail, while its last state waits to be expanded.
    tip_cost: Option<u64>,
    pub branches: Nodes<S, Fork>,
    pub bound: u64,
    /// The least sum over the bound in this round, or `u64::MAX`.
    pub next_bound: u64,
    sweep: Sweep<S>,
    trust: Trust,
}

holds_bytes!(Descent<S>: trail, branches, sweep);

impl<S> Default for Descent<S> {
    fn default() -> Self {
        Self {
            trail: Trail::default(),
            tip_cost: None,
            branches: Nodes::default(),
            bound: 0,
            next_bound: u64::MAX,
            sweep: Sweep::default(),
            trust: Trust::AT_FIRST,
        }
    }
}

impl<S: Clone + Eq + Hash> Descent<S> {
    /// Begins a round at those starts that are within `bound`.
    pub fn begin<P: SearchProblem<State = S>>(&mut self, problem: &P, bound: u64) {
        self.bound = bound;
        self.next_bound = u64::MAX;
        problem.starts(|start| {
            let start = problem.canonical(start);
            match u64::from(problem.heuristic(&start)) {
                estimate if estimate > bound => self.next_bound = self.next_bound.min(estimate),
                _ => self.branches.push(problem, start, Fork { cost: 0, depth: 0 }),
            }
        });
    }

    /// Goes on with the round. It is done with a path, or with `None` once no branch is left.
    pub fn advance<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        budget: &mut Budget,
        stats: &mut Stats,
    ) -> Stint<Path<S>> {
        let is_numbered = problem.dense_len().is_some();
        loop {
            self.make_room(budget.memory)?;
            stats.stored = (self.trail.len() + self.branches.len()) as u64;
            for _ in 0..STEPS_AHEAD {
                if let Some(cost) = self.tip_cost.filter(|&cost| cost >= self.trust.least_cost(self.bound))
                    && let Some(end) = self.sweep_tip(problem, cost, budget, stats)
                {
                    return Ok(end);
                }
                if let Some(cost) = self.tip_cost {
                    if budget.expansions == 0 {
                        return Ok(StintEnd::Spent);
                    }
                    let generated = self.expand_tip(problem, cost);
                    budget.spend(stats, 1, generated);
                    self.trust.count_expansion(budget.memory);
                    self.tip_cost = None;
                    if generated > STEPS_AHEAD {
                        self.make_room(budget.memory)?;
                    }
                }
                let Some(Node { state, note: Fork { cost, depth } }) = self.branches.pop(problem) else {
                    return Ok(StintEnd::Done(None));
                };
                let is_goal = problem.is_goal(&state);
                self.trail.back_to(problem, depth);
                self.tip_cost = self.trail.extend(problem, state, is_numbered).then_some(cost);
                if is_goal {
                    return Ok(StintEnd::Done(Some(self.trail.states())));
                }
            }
        }
    }

    /// Sweeps the subtree below the trail's end. Returns `None` if the descent is to go on: without that subtree, or with
    /// it if the sweep has given up.
    #[inline(never)]
    fn sweep_tip<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        cost: u64,
        budget: &mut Budget,
        stats: &mut Stats,
    ) -> Option<StintEnd<Path<S>>> {
        let len = self.trail.len();
        if !self.sweep.is_running() {
            self.sweep.begin(problem, self.trail.get(len.saturating_sub(2))?, self.trail.get(len - 1)?, cost);
        }
        while self.trust != Trust::Lost {
            match self.sweep.advance(problem, (self.bound, &mut self.next_bound), budget, stats) {
                Step::Spent => return Some(StintEnd::Spent),
                Step::Passed(batch) => {
                    let has_cycle = || self.trail.has_cycle_with(problem, self.sweep.way_back(batch.start));
                    self.trust.count_batch(batch.len(), has_cycle);
                }
                Step::Found(id) => {
                    let mut path = self.trail.states();
                    path.extend(self.sweep.way_back(id).cloned());
                    path[len..].reverse();
                    self.tip_cost = None;
                    return Some(StintEnd::Done(Some(path)));
                }
                Step::Exhausted => {
                    self.tip_cost = None;
                    return None;
                }
                Step::Unsuited => break,
            }
        }
        self.stop_sweeping();
        None
    }

    fn stop_sweeping(&mut self) {
        (self.sweep, self.trust) = (Sweep::default(), Trust::Lost);
    }

    /// Stacks the successors of the trail's end that are within the bound. Returns how many there were in all.
    #[inline]
    fn expand_tip<P: SearchProblem<State = S>>(&mut self, problem: &P, cost: u64) -> usize {
        let depth = self.trail.len() - 1;
        let Some(state) = self.trail.get(depth) else { return 0 };
        let parent = self.trail.get(depth.saturating_sub(1));
        let mut generated: usize = 0;
        problem.successors(state, |mv, next| {
            generated += 1;
            let next = problem.canonical(next);
            if parent == Some(&next) {
                return;
            }
            let cost = cost + u64::from(problem.cost(state, &mv));
            let estimate = cost + u64::from(problem.heuristic(&next));
            // Whether a move is within the bound is hard to predict, so nothing branches on it.
            let is_within = estimate <= self.bound;
            self.next_bound = self.next_bound.min(std::hint::select_unpredictable(is_within, u64::MAX, estimate));
            self.branches.push_if(is_within, problem, next, Fork { cost, depth: depth + 1 });
        });
        generated
    }

    /// Grows the stacks ahead of need, so that an ordinary expansion does not double one past the limit.
    #[inline(never)]
    fn make_room(&mut self, memory: usize) -> Result<(), SearchError> {
        // A sweep is never the reason why a search does not fit.
        if self.sweep.bytes() > 0 && self.bytes() > memory / 3 {
            self.stop_sweeping();
        }
        let mut room = Room::beside(self, memory)?;
        self.trail.reserve(STEPS_AHEAD, &mut room)?;
        let spare = self.branches.len() / 4;
        self.branches.reserve(spare, &mut room)
    }
}
