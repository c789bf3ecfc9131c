//! Search by novelty: the state with the rarest [fact](SearchProblem::facts) comes first.
//!
//! No [style](Style) suits every problem. A *diver* only dives; any other scout mostly sweeps, and sometimes aims. Counts
//! that differ by less than a *grain* are taken as equal. A coarser grain takes longer and finds a shorter way, so each
//! sweep that succeeds doubles it.

use crate::error::OUT_OF_MEMORY;
use crate::search::driver::{Budget, Path, Stint, StintEnd, ready};
use crate::search::store::{NONE, Nodes, Room, Store, hash_of, holds_bytes};
use crate::{SearchProblem, Stats};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

/// Facts that share a counter only seem less rare than they are.
const COUNTERS: usize = 1 << 17;

/// Once a run has succeeded, another may store so many times as many states as the largest since.
const PATIENCE: usize = 3;
/// How many moves of the estimate weigh as much as a count that is twice as high.
const MOVES_PER_DOUBLING: u32 = 4;

#[derive(Clone, Copy)]
enum Style {
    /// Of equally rare states, the newest. It gets far in a huge space, by a long way.
    Dive,
    /// Rarity is weighed against the heuristic.
    Aim,
    /// Of about equally rare states, the nearest to the start.
    Sweep,
}

#[derive(Clone, Copy)]
struct Step {
    depth: u32,
    parent: u32,
}

pub(super) struct Scout<S> {
    states: Store<S, Step>,
    /// Two ranks, and the id.
    open: BinaryHeap<Reverse<(u32, u32, u32)>>,
    children: Nodes<S, Step>,
    /// Empty between runs.
    counts: Vec<u32>,
    dives: bool,
    runs: u32,
    grain: u32,
    /// The most states of a run since the first success, or 0.
    record: usize,
}

holds_bytes!(Scout<S>: states, open, children, counts);

impl<S> Default for Scout<S> {
    fn default() -> Self {
        Self {
            states: Store::default(),
            open: BinaryHeap::new(),
            children: Nodes::default(),
            counts: Vec::new(),
            dives: false,
            runs: 0,
            grain: 1,
            record: 0,
        }
    }
}

impl<S> Scout<S> {
    pub fn diver() -> Self {
        Self { dives: true, ..Self::default() }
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
            end = Ok(StintEnd::Done(None));
        }
        if let Ok(StintEnd::Done(path)) = &end {
            let grain = match (self.style(), path) {
                (Style::Sweep, Some(_)) => self.grain.saturating_mul(2),
                (Style::Sweep, None) => self.grain.div_ceil(2),
                _ => self.grain,
            };
            let record = if self.record > 0 || path.is_some() { self.record.max(self.states.len()) } else { 0 };
            *self = Self { dives: self.dives, runs: self.runs + 1, grain, record, ..Self::default() };
        }
        end
    }

    fn style(&self) -> Style {
        match self.runs % 4 {
            _ if self.dives => Style::Dive,
            1 => Style::Aim,
            _ => Style::Sweep,
        }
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
                let rarity = rarest / self.grain;
                let doublings = rarity.checked_ilog2().map_or(0, |log| log + 1);
                self.open.push(Reverse(match self.style() {
                    Style::Dive => (rarity, !id, id),
                    Style::Aim => (
                        problem.heuristic(&node.state).saturating_add(MOVES_PER_DOUBLING * doublings),
                        node.note.depth,
                        id,
                    ),
                    Style::Sweep => (doublings, node.note.depth, id),
                }));
            }
            if self.record > 0 && self.states.len() / PATIENCE > self.record {
                return Ok(StintEnd::Done(None));
            }
            if budget.expansions == 0 {
                return Ok(StintEnd::Spent);
            }
            let Some(Reverse((.., parent))) = self.open.pop() else { return Ok(StintEnd::Done(None)) };
            let step = Step { depth: self.states[parent].note.depth + 1, parent };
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
