//! The states of three layers whose fingerprints begin alike. They are few enough to be told apart in the cache.

use super::filter::{Filter, Fingerprint};
use crate::search::store::{HashIndex, Nodes, Readiness, Room, holds_bytes};
use crate::{SearchError, SearchProblem};
use std::hash::Hash;
use std::ops::Range;

/// How many successors are looked up at a time.
const CHUNK: usize = 512;

pub(super) type States<S> = Nodes<S, ()>;

pub(super) struct Bucket<S> {
    /// The layer before, the present one, and what is known of the next.
    pub states: States<S>,
    pub present: Range<usize>,
    /// The successors that each lane has sent, while they are merged.
    pub inboxes: Vec<States<S>>,
    /// That of the present layer, from when the bucket has turned to it until all have.
    pub filter: Option<Filter>,
}

holds_bytes!(Bucket<S>: states; each inboxes);

impl<S> Default for Bucket<S> {
    fn default() -> Self {
        Self { states: States::default(), present: 0..0, inboxes: Vec::new(), filter: None }
    }
}

/// What a thread needs to merge a bucket.
pub(super) struct Scratch<S> {
    index: HashIndex,
    chunk: States<S>,
    hashes: Vec<u32>,
}

holds_bytes!(Scratch<S>: index, chunk, hashes);

impl<S> Default for Scratch<S> {
    fn default() -> Self {
        Self { index: HashIndex::default(), chunk: States::default(), hashes: Vec::new() }
    }
}

impl<S: Clone + Eq + Hash> Bucket<S> {
    /// Adds the successors that are in none of the three layers to the next. After an error it can be called again.
    pub fn merge<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        scratch: &mut Scratch<S>,
        room: &mut Room,
    ) -> Result<(), SearchError> {
        let arrivals: usize = self.inboxes.iter().map(|inbox| inbox.len()).sum();
        scratch.index.reset();
        while arrivals > 0 && scratch.index.prepare(&self.states, arrivals, room)? == Readiness::Growing {}
        for inbox in &mut self.inboxes {
            while !inbox.is_empty() {
                let count = inbox.len().min(CHUNK);
                self.states.reserve(count, room)?;
                inbox.move_last(problem, count, &mut scratch.chunk);
                scratch.index.keep_unseen(problem, &mut self.states, &mut scratch.chunk, &mut scratch.hashes);
            }
        }
        Ok(())
    }

    /// Makes the next layer the present one, and forgets the oldest.
    pub fn turn<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        filter_bits: usize,
        room: &mut Room,
    ) -> Result<(), SearchError> {
        if self.filter.is_none() {
            self.filter =
                Some(Filter::new(self.states[self.present.end..].iter().map(|node| &node.state), filter_bits, room)?);
            self.states.remove(problem, 0..self.present.start);
            self.present = self.present.len()..self.states.len();
            self.states.shrink_to(2 * self.states.len() + CHUNK);
        }
        Ok(())
    }
}

/// The same states in `count` buckets. No bucket has any of the next layer.
pub(super) fn regrouped<P: SearchProblem>(
    problem: &P,
    buckets: Vec<Bucket<P::State>>,
    count: usize,
) -> Vec<Bucket<P::State>> {
    let mut layers: Vec<[States<P::State>; 2]> = std::iter::repeat_with(Default::default).take(count).collect();
    for mut bucket in buckets {
        for (at, node) in bucket.states.drain().enumerate() {
            layers[Fingerprint::of(&node.state).bucket(count)][usize::from(at >= bucket.present.start)].push(
                problem,
                node.state,
                (),
            );
        }
    }
    let joined = |[mut states, mut present]: [States<P::State>; 2]| {
        let before = states.len();
        states.append(&mut present);
        states.shrink_to(0);
        Bucket { present: before..states.len(), states, ..Bucket::default() }
    };
    layers.into_iter().map(joined).collect()
}
