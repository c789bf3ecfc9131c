//! The current path of IDA*, with a hash table for cycle detection.

use crate::search::prelude::*;
use crate::search::store::hash_of;

/// With this many buckets for each step, most lookups meet an empty one. A very long path gets only one for each step.
const BUCKETS_PER_STEP: usize = 32;
const AMPLE_BUCKETS: usize = 4096;

#[derive(Clone, Copy)]
struct PathEntry {
    hash: u32,
    /// The depth of the last earlier step in the same bucket.
    earlier: u32,
}

pub(super) struct PathStack<S> {
    steps: Nodes<S, PathEntry>,
    /// The depth of the last step in each bucket.
    latest: Vec<u32>,
}

holds_bytes!(PathStack<S>: steps, latest);
default_of!(PathStack<S>: steps, latest);

impl<S: State> PathStack<S> {
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Makes room for `extra` more steps.
    pub fn reserve(&mut self, extra: usize, budget: &mut MemoryBudget) -> Fallible {
        self.steps.reserve(extra, budget)?;
        let len = self.len() + extra;
        let buckets = len
            .saturating_mul(BUCKETS_PER_STEP)
            .min(AMPLE_BUCKETS)
            .max(len)
            .next_power_of_two();
        if buckets > self.latest.len() {
            let more = buckets - self.latest.len();
            budget.reserve(&mut self.latest, more)?;
            self.latest.clear();
            self.latest.resize(buckets, NONE);
            for (depth, step) in self.steps.iter_mut().enumerate() {
                step.data.earlier =
                    std::mem::replace(&mut self.latest[step.data.hash as usize & (buckets - 1)], depth as u32);
            }
        }
        Ok(())
    }

    pub fn states(&self) -> Vec<S> {
        self.steps.iter().map(|step| step.state.clone()).collect()
    }

    #[inline]
    pub fn get(&self, depth: usize) -> Option<&S> {
        self.steps.get(depth).map(|step| &step.state)
    }

    /// Whether any state would occur twice, if these were added.
    #[cold]
    pub fn has_cycle_with(&mut self, problem: &impl Problem<S>, more: Vec<S>) -> bool {
        let len = self.len();
        let mut has_cycle = false;
        for state in more {
            has_cycle |= !self.extend(problem, state, problem.dense_len().is_some());
        }
        self.back_to(problem, len);
        has_cycle
    }

    /// Backtracks until `len` steps are left.
    #[inline]
    pub fn back_to(&mut self, problem: &impl Problem<S>, len: usize) {
        let mask = self.latest.len().wrapping_sub(1);
        while self.steps.len() > len
            && let Some(step) = self.steps.pop(problem)
        {
            self.latest[step.data.hash as usize & mask] = step.data.earlier;
        }
    }

    /// Pushes `state`, unless that closes a cycle. Returns whether it did. Room must have been reserved at least once.
    #[inline]
    pub fn extend(&mut self, problem: &impl Problem<S>, state: S, is_numbered: bool) -> bool {
        let hash = if is_numbered {
            hash_of(&problem.dense_index(&state))
        } else {
            hash_of(&state)
        };
        let mask = self.latest.len() - 1;
        let latest = &mut self.latest[hash as usize & mask];
        let mut depth = *latest;
        while let Some(step) = self.steps.get(depth as usize) {
            if step.state == state {
                return false;
            }
            depth = step.data.earlier;
        }
        let earlier = std::mem::replace(latest, self.steps.len() as u32);
        self.steps.push(problem, state, PathEntry { hash, earlier });
        true
    }
}
