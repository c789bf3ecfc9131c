//! A set of cells, in as many words as the board needs.

use std::array::from_fn;

#[derive(Clone, Copy)]
pub(super) struct CellSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> CellSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const FULL: Self = Self([u64::MAX; WORDS]);

    #[inline]
    pub fn insert(&mut self, cell: u8) {
        self.insert_if(cell, true);
    }

    /// Does not branch on `wanted`.
    #[inline]
    pub fn insert_if(&mut self, cell: u8, wanted: bool) {
        self.0[usize::from(cell) / 64 % WORDS] |= u64::from(wanted) << (cell % 64);
    }

    /// Takes out the first cell.
    #[inline]
    pub fn pop(&mut self) -> Option<u8> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let cell = index as u32 * 64 + word.trailing_zeros();
        *word &= *word - 1;
        Some(cell as u8)
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline]
    pub fn without(&self, other: &Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |common, (ours, theirs)| common | ours & theirs) != 0
    }
}

impl CellSet<1> {
    pub fn of_word(word: u64) -> Self {
        Self([word])
    }

    pub fn word(self) -> u64 {
        self.0[0]
    }
}

impl<const WORDS: usize> FromIterator<usize> for CellSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell as u8));
        set
    }
}
