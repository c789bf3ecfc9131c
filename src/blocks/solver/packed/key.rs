//! A position in a few words.

use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::blocks::solver) struct Key<const WORDS: usize>(pub(super) [u64; WORDS]);

impl<const WORDS: usize> Hash for Key<WORDS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for index in 0..WORDS {
            hasher.write_u64(self.0[index]);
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

    /// The one that comes first in a fixed order. It does not branch.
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
        let word = &mut self.0[usize::from(list.word) % WORDS];
        let old = *word;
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
            *word ^= (here ^ kept.min(carried)) << shift;
            carried = carried.max(kept);
            shift += list.width;
        }
        *word ^= (old >> shift & mask ^ carried) << shift;
        self
    }
}
