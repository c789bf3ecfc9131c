//! A position in a few words.
//!
//! The top bit of the last word says whether the eight bits below it are a *tag*, which names the piece that moved
//! last. `Eq` and `Hash` ignore the tag.

use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable;

/// The bits that a tag takes of the last word, with its flag.
pub(super) const TAG_BITS: usize = 9;
const TAG_SHIFT: usize = 64 - TAG_BITS;

#[derive(Clone, Copy)]
pub(in crate::blocks::solver) struct Key<const WORDS: usize>(pub(super) [u64; WORDS]);

impl<const WORDS: usize> PartialEq for Key<WORDS> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let difference = self
            .xor(*other)
            .and(Self::identity_bits(self.0[WORDS - 1] | other.0[WORDS - 1]));
        difference.0.iter().fold(0, |all, word| all | word) == 0
    }
}

impl<const WORDS: usize> Eq for Key<WORDS> {}

impl<const WORDS: usize> Hash for Key<WORDS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for word in self.untagged().0 {
            hasher.write_u64(word);
        }
    }
}

/// Where a key has the sorted ranks of the pieces of an orbit.
#[derive(Clone, Copy, Default)]
pub(super) struct List {
    pub word: u8,
    pub shift: u8,
    pub width: u8,
    pub count: u8,
}

impl<const WORDS: usize> Key<WORDS> {
    pub(super) const ZERO: Self = Self([0; WORDS]);

    /// Adds a tag to this key, which has none yet.
    #[inline]
    pub(super) fn tagged(mut self, tag: u8) -> Self {
        self.0[WORDS - 1] |= (1 << 8 | u64::from(tag)) << TAG_SHIFT;
        self
    }

    /// The tag, if it has one.
    #[inline]
    pub(super) fn tag(self) -> Option<u8> {
        let top = self.0[WORDS - 1] >> TAG_SHIFT;
        (top >> 8 == 1).then_some(top as u8)
    }

    #[inline]
    pub(super) fn untagged(self) -> Self {
        self.and(Self::identity_bits(self.0[WORDS - 1]))
    }

    /// A mask of all bits but those of the tag, if this `last_word` has one.
    #[inline]
    fn identity_bits(last_word: u64) -> Self {
        let mut bits = Self([u64::MAX; WORDS]);
        // A signed shift spreads the flag over the bits of the tag.
        bits.0[WORDS - 1] = !((last_word & 1 << 63).cast_signed() >> 8).cast_unsigned();
        bits
    }

    /// As many of the low `bits` as it has room for.
    pub(super) fn of(bits: u128) -> Self {
        let mut key = Self::ZERO;
        key.0.copy_from_slice(&[bits as u64, (bits >> 64) as u64][..WORDS]);
        key
    }

    #[inline]
    pub(super) fn xor(mut self, other: Self) -> Self {
        for index in 0..WORDS {
            self.0[index] ^= other.0[index];
        }
        self
    }

    #[inline]
    pub(super) fn and(mut self, other: Self) -> Self {
        for index in 0..WORDS {
            self.0[index] &= other.0[index];
        }
        self
    }

    #[inline]
    pub(super) fn byte(self, number: usize) -> u8 {
        (self.0[number / 8 % WORDS] >> (number % 8 * 8)) as u8
    }

    /// The smaller of two keys, in a fixed order. It does not branch.
    #[inline]
    pub(super) fn least(mut self, other: Self) -> Self {
        let mut is_less = false;
        for index in 0..WORDS {
            is_less = (self.0[index] < other.0[index]) | (self.0[index] == other.0[index]) & is_less;
        }
        for index in 0..WORDS {
            self.0[index] = select_unpredictable(is_less, self.0[index], other.0[index]);
        }
        self
    }

    /// This key with `from` replaced by `to` in a list, which stays sorted.
    #[inline]
    pub(super) fn relisted(mut self, list: List, from: u8, to: u8) -> Self {
        let goal_cell = usize::from(list.word) % WORDS;
        let old = select_unpredictable(goal_cell == 0, self.0[0], self.0[WORDS - 1]);
        let mut flips: u64 = 0;
        let mask: u64 = (1 << list.width) - 1;
        let mut shift = list.shift;
        let mut carried = u64::from(to);
        for _ in 1..list.count {
            let here = old >> shift & mask;
            let kept = if here < from.into() {
                here
            } else {
                old >> (shift + list.width) & mask
            };
            flips ^= (here ^ kept.min(carried)) << shift;
            carried = carried.max(kept);
            shift += list.width;
        }
        flips ^= (old >> shift & mask ^ carried) << shift;
        // Indexing would force the key out of the registers.
        for index in 0..WORDS {
            self.0[index] ^= select_unpredictable(index == goal_cell, flips, 0);
        }
        self
    }
}
