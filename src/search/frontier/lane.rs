//! One thread's share of a layer: it expands every so many buckets, and sorts the successors by their buckets.

use super::bucket::{Bucket, Scratch, States};
use super::filter::Fingerprint;
use crate::SearchProblem;
use crate::prefetch::prefetch;
use crate::search::driver::Budget;
use crate::search::store::holds_bytes;
use std::hash::Hash;

/// How far beyond its end an outbox is brought into the cache.
const AHEAD_BYTES: usize = 64;

/// A move to a goal. Of all in a layer, that from the state with the least fingerprint counts, so that neither the
/// threads nor the limits choose the path.
pub(super) struct Finish<S> {
    pub rank: Fingerprint,
    pub from: S,
    pub goal: S,
}

pub(super) struct Lane<S> {
    /// The bucket that it expands, and how many of its states are done.
    pub source: usize,
    pub done: usize,
    pub outboxes: Vec<States<S>>,
    /// The bytes of the successors in them.
    pub load: usize,
    pub finish: Option<Finish<S>>,
    pub scratch: Scratch<S>,
}

holds_bytes!(Lane<S>: scratch; each outboxes);

impl<S> Default for Lane<S> {
    fn default() -> Self {
        Self { source: 0, done: 0, outboxes: Vec::new(), load: 0, finish: None, scratch: Scratch::default() }
    }
}

/// What the lanes share while they expand.
pub(super) struct Round<'a, S> {
    pub buckets: &'a [Bucket<S>],
    pub lanes: usize,
    /// The buckets from this one on need no expanding.
    pub end: usize,
    /// The load at which a lane is full.
    pub full: usize,
}

impl<S: Clone + Eq + Hash> Lane<S> {
    /// Whether it has a state left to expand in this layer.
    pub fn has_work(&mut self, round: &Round<S>) -> bool {
        while self.source < round.end && self.done == round.buckets[self.source].present.len() {
            self.source += round.lanes;
            self.done = 0;
        }
        self.source < round.end
    }

    pub fn can_expand(&mut self, round: &Round<S>) -> bool {
        self.has_work(round) && self.load < round.full
    }

    /// Returns how many states it has expanded, and how many successors they had.
    pub fn expand<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        round: &Round<S>,
        budget: Budget,
    ) -> (usize, usize) {
        let mut expanded: usize = 0;
        let mut generated: usize = 0;
        // Lanes lie side by side, so the loop works on a copy of its own, which shares no cache line.
        let mut lane = std::mem::take(self);
        while expanded < budget.expansions && lane.can_expand(round) && !budget.alarm.rings_after(expanded) {
            let bucket = &round.buckets[lane.source];
            let from = &bucket.states[bucket.present.start + lane.done].state;
            problem.successors(from, |_, next| {
                let next = problem.canonical(next);
                generated += 1;
                if problem.is_goal(&next) {
                    lane.note_finish(from, next);
                } else {
                    lane.load += size_of::<S>().max(1) + problem.heap_bytes(&next);
                    let outbox = &mut lane.outboxes[Fingerprint::of(&next).bucket(round.buckets.len())];
                    // The processor follows a few streams by itself, but not hundreds.
                    prefetch(outbox, outbox.len() + AHEAD_BYTES.div_ceil(size_of::<S>().max(1)), 1);
                    outbox.push(problem, next, ());
                }
            });
            lane.done += 1;
            expanded += 1;
        }
        *self = lane;
        (expanded, generated)
    }

    #[cold]
    fn note_finish(&mut self, from: &S, goal: S) {
        let rank = Fingerprint::of(from);
        if self.finish.as_ref().is_none_or(|finish| rank < finish.rank) {
            self.finish = Some(Finish { rank, from: from.clone(), goal });
        }
    }
}
