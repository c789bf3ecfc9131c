//! A bit set of cells, in as many words as the board needs.

#[derive(Clone, Copy)]
pub(super) struct CellSet<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> CellSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const FULL: Self = Self([u64::MAX; WORDS]);

    #[inline]
    pub fn insert(&mut self, cell: u8) {
        self.insert_if(cell, true);
    }

    /// Does not branch on `wanted`. It loops over every word, since indexing would force the set out of the registers.
    #[inline]
    pub fn insert_if(&mut self, cell: u8, wanted: bool) {
        let goal_cell = usize::from(cell) / 64 % WORDS;
        for index in 0..WORDS {
            self.0[index] |= u64::from(wanted & (index == goal_cell)) << (cell % 64);
        }
    }

    #[inline]
    pub fn contains(&self, cell: u8) -> bool {
        self.0[usize::from(cell) / 64 % WORDS] >> (cell % 64) & 1 == 1
    }

    /// Takes out the first cell.
    #[inline]
    pub fn pop(&mut self) -> Option<u8> {
        for index in 0..WORDS {
            let word = self.0[index];
            if word != 0 {
                self.0[index] &= word - 1;
                return Some((index as u32 * 64 + word.trailing_zeros()) as u8);
            }
        }
        None
    }

    #[inline]
    pub fn union(mut self, other: &Self) -> Self {
        for index in 0..WORDS {
            self.0[index] |= other.0[index];
        }
        self
    }

    /// Does not branch on `wanted`.
    #[inline]
    pub fn union_if(mut self, other: &Self, wanted: bool) -> Self {
        for index in 0..WORDS {
            self.0[index] |= std::hint::select_unpredictable(wanted, other.0[index], 0);
        }
        self
    }

    #[inline]
    pub fn without(mut self, other: &Self) -> Self {
        for index in 0..WORDS {
            self.0[index] &= !other.0[index];
        }
        self
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        let mut common: u64 = 0;
        for index in 0..WORDS {
            common |= self.0[index] & other.0[index];
        }
        common != 0
    }

    /// Its first words.
    pub fn narrowed<const FEWER: usize>(self) -> CellSet<FEWER> {
        let mut narrow = CellSet::EMPTY;
        narrow.0.copy_from_slice(&self.0[..FEWER]);
        narrow
    }
}
