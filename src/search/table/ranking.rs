//! What a finished table holds: the states in the order of their distance, and a compact index of them.

use crate::prefetch::prefetch;
use crate::search::prelude::*;
use crate::search::store::hash_of;
use std::hash::Hash;

/// How many states are inserted at a time, so that their cache misses overlap.
const BATCH: usize = 64;

#[derive(Clone)]
pub(in crate::search) struct Ranking<S> {
    /// The nearest first, and those with no solution last.
    pub(super) states: Vec<S>,
    /// Where each distance ends among them.
    pub(super) layer_ends: Vec<u32>,
    /// An open-addressing table of indices in `states`, half full.
    slots: Vec<u32>,
    /// Whether states are found by their dense index, and so never hashed.
    is_numbered: bool,
}

impl<S: Eq + Hash> Ranking<S> {
    pub(super) fn new(problem: &impl Problem<S>, states: Vec<S>, layer_ends: Vec<u32>, is_numbered: bool) -> Self {
        let slots = vec![NONE; 2 * states.len() + 1];
        let mut ranking = Self {
            states,
            layer_ends,
            slots,
            is_numbered,
        };
        let mut firsts: Vec<usize> = Vec::new();
        for (number, batch) in ranking.states.chunks(BATCH).enumerate() {
            firsts.clear();
            for state in batch {
                firsts.push(ranking.first_slot(problem, state));
                prefetch(&ranking.slots, firsts[firsts.len() - 1], 1);
            }
            insert_indices(&mut ranking.slots, number * BATCH, &firsts);
        }
        ranking
    }

    #[inline]
    fn first_slot(&self, problem: &impl Problem<S>, state: &S) -> usize {
        let hash = if self.is_numbered {
            hash_of(&problem.dense_index(state))
        } else {
            hash_of(state)
        };
        ((u128::from(hash) * self.slots.len() as u128) >> 32) as usize
    }

    /// The index of a canonical state.
    #[inline]
    pub(super) fn find(&self, problem: &impl Problem<S>, state: &S) -> Option<usize> {
        let mut at = self.first_slot(problem, state);
        while *self.states.get(self.slots[at] as usize)? != *state {
            at = next_slot(&self.slots, at);
        }
        Some(self.slots[at] as usize)
    }

    pub(super) fn distance(&self, index: usize) -> Option<u32> {
        let distance = self.layer_ends.partition_point(|&end| end as usize <= index);
        (distance < self.layer_ends.len()).then_some(distance as u32)
    }

    /// The indices of the states at `distance`.
    pub(super) fn layer(&self, distance: u32) -> Range<usize> {
        let end_of = |layer: u32| {
            self.layer_ends
                .get(layer as usize)
                .or(self.layer_ends.last())
                .map_or(0, |&end| end as usize)
        };
        distance.checked_sub(1).map_or(0, end_of)..end_of(distance)
    }
}

/// Inserts the indices from `index` on, by linear probing from their first slots.
fn insert_indices(slots: &mut [u32], index: usize, firsts: &[usize]) {
    for (index, &first) in (index as u32..).zip(firsts) {
        let mut at = first;
        while slots[at] != NONE {
            at = next_slot(slots, at);
        }
        slots[at] = index;
    }
}

#[inline]
fn next_slot(slots: &[u32], at: usize) -> usize {
    if at + 1 == slots.len() { 0 } else { at + 1 }
}
