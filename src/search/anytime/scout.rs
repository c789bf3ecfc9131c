//! Search by novelty: the state with the rarest [fact](SearchProblem::facts) comes first.
//!
//! Counts of facts that differ by less than a grain are taken as equal, and among equals the search is breadth-first. Each
//! run has a coarser grain than the last, so it takes longer and finds a shorter way.

use crate::error::OUT_OF_MEMORY;
use crate::search::driver::{Budget, Path, Stint, StintEnd, ready};
use crate::search::store::{NONE, Nodes, Room, Store, hash_of, holds_bytes};
use crate::{SearchProblem, Stats};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

/// Facts that share a counter only seem less rare than they are.
const COUNTERS: usize = 1 << 17;

#[derive(Clone, Copy)]
struct Step {
    depth: u32,
    parent: u32,
}

pub(super) struct Scout<S> {
    states: Store<S, Step>,
    /// The class of rarity, the depth, and the id.
    open: BinaryHeap<Reverse<(u32, u32, u32)>>,
    children: Nodes<S, Step>,
    /// Empty between runs.
    counts: Vec<u32>,
    runs: u32,
    grain: u32,
    coarsest: u32,
}

holds_bytes!(Scout<S>: states, open, children, counts);

impl<S> Default for Scout<S> {
    fn default() -> Self {
        Self {
            states: Store::default(),
            open: BinaryHeap::new(),
            children: Nodes::default(),
            counts: Vec::new(),
            runs: 0,
            grain: 1,
            coarsest: 1 << 30,
        }
    }
}

impl<S: Clone + Eq + Hash> Scout<S> {
    pub fn stored(&self) -> usize {
        self.states.len()
    }

    /// Is done at the end of each run, with its solution.
    pub fn advance<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        budget: Budget,
        stats: &mut Stats,
    ) -> Stint<Path<S>> {
        if self.counts.is_empty() {
            self.counts = vec![0; COUNTERS.min(budget.memory / 64).next_power_of_two()];
            self.children.push_starts(problem, Step { depth: 0, parent: NONE });
        }
        let mut end = self.run(problem, budget, stats);
        if matches!(end, Err(OUT_OF_MEMORY)) {
            self.coarsest = (self.grain / 2).max(1);
            end = Ok(StintEnd::Done(None));
        }
        if matches!(end, Ok(StintEnd::Done(_))) {
            let grain = self.coarsest.min(2 * self.grain);
            *self = Self { runs: self.runs + 1, grain, coarsest: self.coarsest, ..Self::default() };
        }
        end
    }

    fn run<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        mut budget: Budget,
        stats: &mut Stats,
    ) -> Stint<Path<S>> {
        loop {
            let mut room = Room::beside(self, budget.memory)?;
            room.reserve_heap(&mut self.open, self.children.len())?;
            ready!(self.states.prepare(self.children.len(), &mut room));
            for id in self.states.keep_unseen(problem, &mut self.children)?.map(|id| id as u32) {
                let node = &self.states[id];
                if problem.is_goal(&node.state) {
                    return Ok(StintEnd::Done(Some(self.states.path_to(id, |step| step.parent))));
                }
                let mask = self.counts.len() - 1;
                let mut rarest = u32::MAX;
                problem.facts(&node.state, |fact| {
                    let count = &mut self.counts[hash_of(&fact) as usize & mask];
                    rarest = rarest.min(*count);
                    *count = count.saturating_add(1);
                });
                let class = (rarest / self.grain).checked_ilog2().map_or(0, |log| log + 1);
                self.open.push(Reverse((class, node.note.depth, id)));
            }
            if budget.expansions == 0 {
                return Ok(StintEnd::Spent);
            }
            let Some(Reverse((_, depth, parent))) = self.open.pop() else { return Ok(StintEnd::Done(None)) };
            let step = Step { depth: depth + 1, parent };
            problem.successors(&self.states[parent].state, |_, next| {
                self.children.push(problem, problem.canonical(next), step);
            });
            // The first child to show a fact gets the credit, so another order makes another run.
            let shift = hash_of(&(self.runs, parent)) as usize % self.children.len().max(1);
            self.children.rotate_left(shift);
            budget.spend(stats, 1, self.children.len());
        }
    }
}
