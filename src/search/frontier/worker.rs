//! One thread's share of a layer: it expands every so many buckets, and sorts the successors by their buckets.

use super::bucket::{Bucket, Scratch};
use crate::search::prelude::*;
use crate::search::shards::{Outboxes, shard_of};
use crate::search::store::fingerprint_of;

/// A move to a goal. Of all in a layer, that from the state with the least fingerprint counts, so that neither the
/// threads nor the limits choose the path.
pub(super) struct Finish<S> {
    pub fingerprint: u64,
    pub from: S,
    pub goal: S,
}

/// Workers lie side by side, so each gets cache lines of its own.
#[repr(align(128))]
pub(super) struct Worker<S> {
    /// The bucket that it expands, and how many of its states are done.
    pub source: usize,
    pub done: usize,
    pub outboxes: Outboxes<S, ()>,
    pub finish: Option<Finish<S>>,
    pub scratch: Scratch<S>,
}

holds_bytes!(Worker<S>: scratch, outboxes);
default_of!(Worker<S>: source, done, outboxes, finish, scratch);

/// What the workers share while they expand.
pub(super) struct Round<'a, S> {
    pub buckets: &'a [Bucket<S>],
    pub workers: usize,
    /// The buckets from this one on need no expanding.
    pub end: usize,
    /// The load at which a worker is full.
    pub full: usize,
}

impl<S: State> Worker<S> {
    /// Whether it has a state left to expand in this layer.
    pub fn has_work(&mut self, round: &Round<S>) -> bool {
        while self.source < round.end && self.done == round.buckets[self.source].present.len() {
            self.source += round.workers;
            self.done = 0;
        }
        self.source < round.end
    }

    pub fn can_expand(&mut self, round: &Round<S>) -> bool {
        self.has_work(round) && self.outboxes.load < round.full
    }

    /// Expands states until the limits, the layer or the round end.
    pub fn expand(&mut self, problem: &impl Problem<S>, round: &Round<S>, mut limits: Limits, stats: &mut Stats) {
        let mut expanded: usize = 0;
        let mut generated: usize = 0;
        while expanded < limits.expansions && self.can_expand(round) && !limits.interrupts_after(expanded) {
            let bucket = &round.buckets[self.source];
            let from = &bucket.states[bucket.present.start + self.done].state;
            problem.successors(from, |_, next| {
                let next = problem.canonical(next);
                generated += 1;
                if problem.is_goal(&next) {
                    self.note_finish(from, next);
                } else {
                    let bucket = shard_of(fingerprint_of(&next), round.buckets.len());
                    self.outboxes.post_if(true, problem, bucket, next, ());
                }
            });
            self.done += 1;
            expanded += 1;
        }
        limits.spend(stats, expanded, generated);
    }

    #[cold]
    fn note_finish(&mut self, from: &S, goal: S) {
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
