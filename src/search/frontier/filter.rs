//! A Bloom filter with all the bits of a state in one word. It has false positives, but no false negatives.

use crate::search::prelude::*;
use crate::search::shards::shard_of;

#[derive(Default)]
pub(super) struct Filter {
    words: Vec<u64>,
}

holds_bytes!(Filter: words);

impl Filter {
    /// The bits that each state needs, so that the successors of a state with this branching factor have well under one
    /// false positive among them.
    pub fn bits_for(branching: u64) -> usize {
        8 + 5 * (branching / 6).max(1).ilog2() as usize
    }

    /// An empty filter for this many `states`, with this many `bits` for each.
    pub fn new(states: usize, bits: usize, budget: &mut MemoryBudget) -> Fallible<Self> {
        let len = states.div_ceil(8).saturating_mul(bits).div_ceil(8);
        let mut words: Vec<u64> = Vec::new();
        budget.renew(&mut words, len)?;
        words.resize(len, 0);
        Ok(Self { words })
    }

    #[inline]
    pub fn add(&mut self, fingerprint: u64) {
        let (word, bits) = locate(self.words.len(), fingerprint);
        self.words[word] |= bits;
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }
}

/// Whether the filter of these `words` may have been given `fingerprint`.
pub(super) fn may_hold(words: &[u64], fingerprint: u64) -> bool {
    let (word, bits) = locate(words.len(), fingerprint);
    words.get(word).is_some_and(|word| word & bits == bits)
}

/// The index of the word for a fingerprint, and its bits in that word. The fingerprints of one bucket share a prefix,
/// so they are mixed again.
#[inline]
fn locate(words: usize, fingerprint: u64) -> (usize, u64) {
    let mixed = (fingerprint ^ fingerprint >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bit = |shift: u32| 1 << (mixed >> shift & 63);
    (shard_of(mixed, words), bit(2) | bit(8) | bit(14) | bit(20) | bit(26))
}
