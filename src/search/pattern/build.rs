//! Fills a pattern database (Culberson and Schaeffer, 1998) by Dijkstra's algorithm from the goals, with one list of states for each cost.

use super::PatternDatabase;
use crate::error::require;
use crate::search::driver::{each_predecessor, require_backward_search};
use crate::search::prelude::*;
use crate::search::store::{number, zeros};
use std::hint::black_box;

/// An entry is one byte, and holds the cost plus one.
const MAX_COST: u8 = 254;
/// Enough successors for their cache misses to overlap.
const BATCH_BYTES: usize = 4 << 10;

pub(in crate::search) struct Builder<S> {
    /// Empty until there is room for it.
    entries: Vec<u8>,
    /// The open states, by cost. An entry is stale if its state has since been reached more cheaply.
    waiting: Vec<Nodes<S, ()>>,
    cost: u8,
    /// Whether any open entry has become stale. Until then none is checked, which saves a cache miss each.
    has_stale: bool,
    /// Successors with their costs. They are looked up together, so that the cache misses overlap.
    batch: Nodes<S, u8>,
    numbers: Vec<usize>,
}

holds_bytes!(Builder<S>: entries, batch, numbers; each waiting);
default_of!(Builder<S>: entries, waiting, cost, has_stale, batch, numbers);

impl<P: SearchProblem> Driver<P> for Builder<P::State> {
    type Output = PatternDatabase;

    fn check(problem: &P) -> Fallible {
        require(problem.dense_len().is_some(), "the hooks `dense_len` and `dense_index`")?;
        require_backward_search(problem)
    }

    fn restart(&mut self, problem: &P, _: usize) {
        *self = Self::default();
        problem.goals(|goal| self.batch.push(problem, problem.canonical(goal), 0));
    }

    fn advance(&mut self, problem: &P, mut limits: Limits, stats: &mut Stats) -> Advance<PatternDatabase> {
        if self.entries.is_empty() {
            self.entries = zeros(problem.dense_len().unwrap_or(0), limits.memory).ok_or(OUT_OF_MEMORY)?;
        }
        loop {
            self.insert_batch(problem, &mut MemoryBudget::beside(self, limits.memory)?, stats)?;
            while self.waiting[usize::from(self.cost)].is_empty() {
                self.waiting[usize::from(self.cost)] = Nodes::default();
                if usize::from(self.cost) + 1 == self.waiting.len() {
                    return Ok(Progress::Done(PatternDatabase {
                        entries: std::mem::take(self).entries,
                    }));
                }
                self.cost += 1;
            }
            if !self.fill_batch(problem, &mut limits, stats)? {
                return Ok(Progress::Spent);
            }
        }
    }
}

impl<S> Builder<S> {
    /// Returns `false` if the limits ran out before any state was taken.
    fn fill_batch(&mut self, problem: &impl Problem<S>, limits: &mut Limits, stats: &mut Stats) -> Fallible<bool> {
        let cost = self.cost;
        let waiting = &mut self.waiting[usize::from(cost)];
        let waited = waiting.len();
        while let Some(Node { state, .. }) = waiting.last().filter(|_| self.batch.load() < BATCH_BYTES) {
            if !self.has_stale || self.entries[problem.dense_index(state)] == cost + 1 {
                limits.allow_cost(cost.into())?;
                if limits.expansions == 0 {
                    break;
                }
                let before = self.batch.len();
                each_predecessor(problem, state, |earlier, step| {
                    let cost = step.saturating_add(cost.into()).min(MAX_COST.into());
                    self.batch.push(problem, problem.canonical(earlier), cost as u8);
                });
                limits.spend(stats, 1, self.batch.len() - before);
                stats.depth = cost.into();
            }
            waiting.pop(problem);
        }
        Ok(waiting.len() < waited)
    }

    fn insert_batch(&mut self, problem: &impl Problem<S>, budget: &mut MemoryBudget, stats: &mut Stats) -> Fallible {
        self.numbers.clear();
        let mut costs = self.cost..=self.cost;
        for node in self.batch.iter() {
            self.numbers.push(number(problem, &node.state, self.entries.len())?);
            costs = self.cost..=node.data.max(*costs.end());
        }
        black_box(self.numbers.iter().fold(0, |sum, &number| sum ^ self.entries[number]));
        self.waiting
            .resize_with(self.waiting.len().max(usize::from(*costs.end()) + 1), Nodes::default);
        for cost in costs {
            self.waiting[usize::from(cost)].reserve(self.batch.len(), budget)?;
        }
        for (Node { state, data: cost }, &number) in self.batch.drain().zip(&self.numbers) {
            let entry = &mut self.entries[number];
            let known = entry.wrapping_sub(1);
            stats.stored += u64::from(*entry == 0);
            self.has_stale |= (*entry != 0) & (cost < known);
            *entry = known.min(cost) + 1;
            self.waiting[usize::from(cost)].push_if(cost < known, problem, state, ());
        }
        Ok(())
    }
}
