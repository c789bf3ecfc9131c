//! The path that IDA* stands on, with a quick test of whether a state is on it.

use super::store::{NONE, Room, bytes_of, hash_of};
use crate::{SearchError, SearchProblem};
use std::hash::Hash;

/// Far more than the usual path is long, so that most states meet an empty bucket.
const BUCKETS: usize = 4096;

struct Step<S> {
    state: S,
    bucket: u32,
    /// The depth of the last earlier step in the same bucket.
    earlier: u32,
}

pub(super) struct Trail<S> {
    steps: Vec<Step<S>>,
    /// The depth of the last step in each bucket.
    latest: Vec<u32>,
    heap_bytes: usize,
    /// Whether the problem numbers its states, so that they need no hashing.
    is_dense: bool,
}

impl<S> Default for Trail<S> {
    fn default() -> Self {
        Self { steps: Vec::new(), latest: Vec::new(), heap_bytes: 0, is_dense: false }
    }
}

impl<S: Clone + Eq + Hash> Trail<S> {
    /// Empties the trail. A tight limit on `memory` gets fewer buckets.
    pub fn reset(&mut self, is_dense: bool, memory: usize) {
        self.steps.clear();
        self.latest.clear();
        self.latest.resize((memory / 64).min(BUCKETS).next_power_of_two(), NONE);
        (self.heap_bytes, self.is_dense) = (0, is_dense);
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.steps) + bytes_of(&self.latest) + self.heap_bytes
    }

    pub fn reserve_step(&mut self, room: &mut Room) -> Result<(), SearchError> {
        room.reserve(&mut self.steps, 1)
    }

    pub fn states(&self) -> Vec<S> {
        self.steps.iter().map(|step| step.state.clone()).collect()
    }

    #[inline]
    pub fn get(&self, depth: usize) -> Option<&S> {
        self.steps.get(depth).map(|step| &step.state)
    }

    /// Walks back until `len` steps are left.
    #[inline]
    pub fn back_to<P: SearchProblem<State = S>>(&mut self, problem: &P, len: usize) {
        while self.steps.len() > len
            && let Some(step) = self.steps.pop()
        {
            self.latest[step.bucket as usize] = step.earlier;
            self.heap_bytes -= problem.heap_bytes(&step.state);
        }
    }

    /// Steps on to `state`, unless that closes a cycle. Returns whether it did.
    #[inline]
    pub fn extend<P: SearchProblem<State = S>>(&mut self, problem: &P, state: S) -> bool {
        let hash = if self.is_dense { hash_of(&problem.dense_index(&state)) } else { hash_of(&state) };
        let bucket = hash & (self.latest.len() - 1) as u32;
        let latest = &mut self.latest[bucket as usize];
        let mut depth = *latest;
        while let Some(step) = self.steps.get(depth as usize) {
            if step.state == state {
                return false;
            }
            depth = step.earlier;
        }
        let earlier = std::mem::replace(latest, self.steps.len() as u32);
        self.heap_bytes += problem.heap_bytes(&state);
        self.steps.push(Step { state, bucket, earlier });
        true
    }
}
