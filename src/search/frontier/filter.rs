//! A Bloom filter with all the bits of a state in one word. It may claim a state that it was not given, but never
//! denies one that it was.

use crate::SearchError;
use crate::search::store::{Room, holds_bytes, wide_hash_of};
use std::hash::Hash;

/// A hash of its own, as the index within a bucket needs one that the choice of the bucket has not narrowed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    #[inline]
    pub fn of<S: Hash>(state: &S) -> Self {
        let hash = wide_hash_of(state);
        Self((hash ^ hash >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93))
    }

    /// Its bucket among `count`. Buckets follow the order of the fingerprints.
    #[inline]
    pub fn bucket(self, count: usize) -> usize {
        (((self.0 >> 32) * count as u64) >> 32) as usize
    }

    /// Its word among `count`, and its bits there.
    #[inline]
    fn place(self, count: usize) -> (usize, u64) {
        let mixed = (self.0 ^ self.0 >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        (
            Self(mixed).bucket(count),
            [2, 8, 14, 20, 26].into_iter().fold(0, |bits, shift| bits | 1 << (mixed >> shift & 63)),
        )
    }
}

#[derive(Default)]
pub(super) struct Filter {
    words: Vec<u64>,
}

holds_bytes!(Filter: words);

impl Filter {
    /// How many bits a state needs, so that a state with so many successors has well under one false hit among them.
    pub fn bits_for(branching: u64) -> usize {
        8 + 5 * (branching / 6).max(1).ilog2() as usize
    }

    pub fn new<'a, S: Hash + 'a>(
        states: impl ExactSizeIterator<Item = &'a S>,
        bits: usize,
        room: &mut Room,
    ) -> Result<Self, SearchError> {
        let len = states.len().div_ceil(8).saturating_mul(bits).div_ceil(8);
        let mut words: Vec<u64> = Vec::new();
        room.renew(&mut words, len)?;
        words.resize(len, 0);
        for state in states {
            let (word, bits) = Fingerprint::of(state).place(len);
            words[word] |= bits;
        }
        Ok(Self { words })
    }

    pub fn may_hold(&self, fingerprint: Fingerprint) -> bool {
        let (word, bits) = fingerprint.place(self.words.len());
        self.words.get(word).is_some_and(|word| word & bits == bits)
    }
}
