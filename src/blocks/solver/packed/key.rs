//! A position in a few words.

use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::blocks::solver) struct Key<const WORDS: usize>(pub(super) [u64; WORDS]);

impl<const WORDS: usize> Hash for Key<WORDS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

/// Where the sorted places of a group stand in a key.
#[derive(Clone, Copy, Default)]
pub(super) struct List {
    pub word: u8,
    pub shift: u8,
    pub width: u8,
    pub count: u8,
}

impl<const WORDS: usize> Key<WORDS> {
    pub(super) const ZERO: Self = Self([0; WORDS]);

    /// `value`, moved up to begin at `bit`.
    pub(super) fn of(value: u64, bit: usize) -> Self {
        Self(std::array::from_fn(|word| if word == bit / 64 { value << (bit % 64) } else { 0 }))
    }

    #[inline]
    pub(super) fn xor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }

    #[inline]
    pub(super) fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline]
    pub(super) fn byte(self, number: usize) -> u8 {
        (self.0[number / 8 % WORDS] >> (number % 8 * 8)) as u8
    }

    /// The one that comes first in a fixed order. It does not branch.
    #[inline]
    pub(super) fn least(self, other: Self) -> Self {
        let is_less = self
            .0
            .iter()
            .zip(other.0)
            .fold(false, |is_less, (&ours, theirs)| (ours < theirs) | (ours == theirs) & is_less);
        Self(std::array::from_fn(|word| std::hint::select_unpredictable(is_less, self.0[word], other.0[word])))
    }

    /// The same with `from` replaced by `to` in a list, which stays sorted.
    #[inline]
    pub(super) fn relisted(mut self, list: List, from: u8, to: u8) -> Self {
        let word = &mut self.0[usize::from(list.word) % WORDS];
        let old = *word;
        let mask: u64 = (1 << list.width) - 1;
        let mut shift = list.shift;
        let mut carried = u64::from(to);
        for _ in 1..list.count {
            let here = old >> shift & mask;
            let kept = if here < from.into() { here } else { old >> (shift + list.width) & mask };
            *word ^= (here ^ kept.min(carried)) << shift;
            carried = carried.max(kept);
            shift += list.width;
        }
        *word ^= (old >> shift & mask ^ carried) << shift;
        self
    }
}
