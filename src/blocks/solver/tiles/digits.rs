//! A number for each cell or tile, in as few bits as the board allows.

use std::hash::Hash;

pub(in crate::blocks::solver) trait Digits: Copy + Eq + Hash + Send + Sync + 'static {
    const ZERO: Self;

    fn get(&self, at: usize) -> usize;

    fn xor(&mut self, at: usize, bits: usize);

    /// The digits of a group as one number in this `radix`, the first one lowest. `len` is the radix to the power of
    /// their count.
    fn number(&self, first: usize, len: usize, radix: usize) -> usize;

    fn of(digits: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut all = Self::ZERO;
        digits.into_iter().for_each(|(at, digit)| all.xor(at, digit));
        all
    }
}

macro_rules! in_one_word {
    ($word:ty, $bits:literal) => {
        impl Digits for $word {
            const ZERO: Self = 0;

            #[inline]
            fn get(&self, at: usize) -> usize {
                self.number(at, 1 << $bits, 1 << $bits)
            }

            #[inline]
            fn xor(&mut self, at: usize, bits: usize) {
                *self ^= (bits as Self) << (at * $bits);
            }

            #[inline]
            fn number(&self, first: usize, len: usize, _: usize) -> usize {
                (self >> (first * $bits)) as usize & (len - 1)
            }
        }
    };
}

in_one_word!(u64, 4);
in_one_word!(u128, 5);

impl Digits for [u8; 256] {
    const ZERO: Self = [0; 256];

    #[inline]
    fn get(&self, at: usize) -> usize {
        self[at].into()
    }

    #[inline]
    fn xor(&mut self, at: usize, bits: usize) {
        self[at] ^= bits as u8;
    }

    #[inline]
    fn number(&self, first: usize, len: usize, radix: usize) -> usize {
        let weights = std::iter::successors(Some(1), |weight| Some(weight * radix)).take_while(|&weight| weight < len);
        weights
            .zip(&self[first..])
            .map(|(weight, &digit)| weight * usize::from(digit))
            .sum()
    }
}
