//! One thread's share of a layer: it expands every nth bucket, and sorts the successors by their buckets.

use super::LayeredProblem;
use super::bucket::{Bucket, Scratch, States};
use crate::search::prelude::*;
use crate::search::shards::{Outboxes, shard_of};
use crate::search::store::{fingerprint_of, hash_all};

/// A batch of this size stays in the first-level cache.
const BATCH_BYTES: usize = 2 << 10;

/// A move to a goal. Of all such moves in a layer, the one from the state with the least fingerprint is chosen, so that
/// the path depends on neither the threads nor the limits.
pub(super) struct Finish<S> {
    pub fingerprint: u64,
    pub from: S,
    pub goal: S,
}

/// Aligned to cache lines, to avoid false sharing between workers.
#[repr(align(128))]
pub(super) struct Worker<S> {
    /// The bucket that it expands, and how many of its states are done.
    pub source: usize,
    pub done: usize,
    pub outboxes: Outboxes<S, ()>,
    pub finish: Option<Finish<S>>,
    pub scratch: Scratch<S>,
    /// Successors that have yet to be posted, and the bucket of each. Three tight loops, to generate, to hash and to
    /// post, run faster than one that does it all.
    batch: States<S>,
    homes: Vec<u32>,
}

holds_bytes!(Worker<S>: scratch, outboxes, batch, homes);
default_of!(Worker<S>: source, done, outboxes, finish, scratch, batch, homes);

/// What the workers share while they expand.
pub(super) struct Round<'a, S> {
    pub buckets: &'a [Bucket<S>],
    pub workers: usize,
    /// The buckets from this one on need no expanding.
    pub end: usize,
    /// The load at which a worker is full.
    pub full: usize,
    /// With an incumbent, a successor is only kept if its heuristic is below this.
    pub h_bound: Option<u64>,
}

impl<S: State> Worker<S> {
    /// Whether it has a state left to expand in this layer.
    pub fn has_work(&mut self, round: &Round<S>) -> bool {
        while self.source < round.end && self.done == round.buckets[self.source].current.len() {
            self.source += round.workers;
            self.done = 0;
        }
        self.source < round.end
    }

    pub fn can_expand(&mut self, round: &Round<S>) -> bool {
        self.has_work(round) && self.outboxes.load + self.batch.load() < round.full
    }

    /// Expands states until the limits, the layer or the round end.
    pub fn expand(
        &mut self,
        problem: &impl LayeredProblem<State = S>,
        round: &Round<S>,
        mut limits: Limits,
        stats: &mut Stats,
    ) {
        let mut expanded: usize = 0;
        let mut generated: usize = 0;
        while expanded < limits.expansions && self.can_expand(round) && !limits.interrupts_after(expanded) {
            let bucket = &round.buckets[self.source];
            let from = &bucket.states[bucket.current.start + self.done].state;
            problem.next_layer(from, round.h_bound.unwrap_or(u64::MAX), |next| {
                let next = problem.canonical(next);
                generated += 1;
                if problem.is_goal(&next) {
                    self.record_finish(from, next);
                } else {
                    self.batch.push(problem, next, ());
                }
            });
            self.done += 1;
            expanded += 1;
            if self.batch.load() >= BATCH_BYTES.min(round.full / 8) {
                self.post_batch(problem, round.buckets.len());
            }
        }
        self.post_batch(problem, round.buckets.len());
        limits.spend(stats, expanded, generated);
    }

    #[inline(never)]
    fn post_batch(&mut self, problem: &impl Problem<S>, buckets: usize) {
        hash_all(&self.batch, &mut self.homes, |state| {
            shard_of(fingerprint_of(state), buckets) as u32
        });
        self.outboxes.post_all(problem, &mut self.batch, &self.homes);
    }

    #[cold]
    fn record_finish(&mut self, from: &S, goal: S) {
        let fingerprint = fingerprint_of(from);
        if !matches!(&self.finish, Some(finish) if finish.fingerprint <= fingerprint) {
            self.finish = Some(Finish {
                fingerprint,
                from: from.clone(),
                goal,
            });
        }
    }
}
