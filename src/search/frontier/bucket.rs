//! A shard: the states of three layers whose fingerprints share a prefix. They are few enough for duplicate detection
//! to stay in the cache.

use super::filter::Filter;
use crate::search::prelude::*;
use crate::search::shards::shard_of;
use crate::search::store::{HashIndex, Readiness, fingerprint_of, hash_all, hash_of};

/// How many successors are looked up at a time: enough for their cache misses to overlap.
const CHUNK: usize = 512;

pub(super) type States<S> = Nodes<S, ()>;

pub(super) struct Bucket<S> {
    /// The previous layer, the current one, and the part of the next that is known.
    pub states: States<S>,
    pub current: Range<usize>,
    /// The successors that each worker has sent, while they are merged.
    pub inboxes: Vec<States<S>>,
    /// The filter of the new layer, from when this bucket has advanced to that layer until all buckets have.
    pub filter: Option<Filter>,
}

holds_bytes!(Bucket<S>: states; each inboxes);
default_of!(Bucket<S>: states, current, inboxes, filter);

/// What a thread needs to merge a bucket.
pub(super) struct Scratch<S> {
    index: HashIndex,
    chunk: States<S>,
    hashes: Vec<u32>,
}

holds_bytes!(Scratch<S>: index, chunk, hashes);
default_of!(Scratch<S>: index, chunk, hashes);

impl<S: State> Bucket<S> {
    /// Adds to the next layer the successors that are in none of the three layers, are not dead ends, and have a
    /// heuristic below `h_bound`. After an error it can be called again.
    pub fn merge(
        &mut self,
        problem: &impl Problem<S>,
        h_bound: Option<u64>,
        scratch: &mut Scratch<S>,
        budget: &mut MemoryBudget,
    ) -> Fallible {
        let first = self.states.len();
        let ended = self.add_unseen(problem, scratch, budget);
        self.states.retain_from(first, problem, |node| {
            !problem.is_dead_end(&node.state)
                && h_bound.is_none_or(|h_bound| u64::from(problem.heuristic(&node.state)) < h_bound)
        });
        ended
    }

    fn add_unseen(
        &mut self,
        problem: &impl Problem<S>,
        scratch: &mut Scratch<S>,
        budget: &mut MemoryBudget,
    ) -> Fallible {
        let arrivals = self.inboxes.iter().fold(0, |sum, inbox| sum + inbox.len());
        scratch.index.reset();
        while arrivals > 0 && scratch.index.prepare(&self.states, arrivals, budget, hash_of)? == Readiness::Growing {}
        for inbox in &mut self.inboxes {
            while !inbox.is_empty() {
                let count = inbox.len().min(CHUNK);
                self.states.reserve(count, budget)?;
                inbox.move_last(problem, count, &mut scratch.chunk);
                hash_all(&scratch.chunk, &mut scratch.hashes, hash_of);
                scratch
                    .index
                    .insert_new(problem, &mut self.states, &mut scratch.chunk, &scratch.hashes);
            }
        }
        Ok(())
    }

    /// Makes the next layer the current one, and drops the oldest.
    pub fn advance_layer(
        &mut self,
        problem: &impl Problem<S>,
        filter_bits: usize,
        budget: &mut MemoryBudget,
    ) -> Fallible {
        if self.filter.is_none() {
            let next = &self.states[self.current.end..];
            let filter = self.filter.insert(Filter::new(next.len(), filter_bits, budget)?);
            for node in next {
                filter.add(fingerprint_of(&node.state));
            }
            self.states.drop_first(problem, self.current.start);
            self.current = self.current.len()..self.states.len();
            self.states.shrink_to(2 * self.states.len() + CHUNK);
        }
        Ok(())
    }
}

/// The states of `buckets` in `count` new ones; `None` if there is no memory for that. No bucket may hold states of the
/// next layer.
pub(super) fn regrouped<P: SearchProblem>(
    problem: &P,
    buckets: &[Bucket<P::State>],
    count: usize,
    budget: &mut MemoryBudget,
) -> Option<Vec<Bucket<P::State>>> {
    let bucket_of = |state: &P::State| shard_of(fingerprint_of(state), count);
    let mut sizes = vec![0; count];
    for node in buckets.iter().flat_map(|bucket| bucket.states.iter()) {
        sizes[bucket_of(&node.state)] += 1;
    }
    let mut regrouped: Vec<Bucket<P::State>> = Vec::new();
    regrouped.resize_with(count, Bucket::default);
    for (bucket, size) in regrouped.iter_mut().zip(sizes) {
        bucket.states.reserve(size, budget).ok()?;
    }

    let copy = |into: &mut [Bucket<P::State>], layer: fn(&Range<usize>) -> Range<usize>| {
        for node in buckets.iter().flat_map(|bucket| &bucket.states[layer(&bucket.current)]) {
            into[bucket_of(&node.state)]
                .states
                .push(problem, node.state.clone(), ());
        }
        // Each layer that is copied becomes the current one.
        for bucket in into {
            bucket.current = bucket.current.end..bucket.states.len();
        }
    };
    copy(&mut regrouped, |current| 0..current.start);
    copy(&mut regrouped, Range::clone);
    Some(regrouped)
}
