//! Arrays indexed by a problem's own [`dense_index`](SearchProblem::dense_index).
//!
//! Such an array is the quickest index, but it costs its whole length however few states a search generates. So a store
//! hashes the indices at first, and switches to the array once it holds enough states to pay for it.

use super::{Bytes, Growth, holds_bytes};
use crate::error::Fallible;
use crate::{SearchError, SearchProblem};

/// The largest array. It also keeps the indices of an array of `u32` within 32 bits.
const MAX_BYTES: u64 = 4 << 30;
/// Hashing one state costs about as much as clearing this much of an array.
const BYTES_PER_STATE: usize = 256;
/// An array of this size costs no more than the first hash tables would.
const NEGLIGIBLE_BYTES: usize = 8 << 10;

/// The range of dense indices that a store sees.
#[derive(Clone, Copy)]
pub(crate) struct Numbering {
    /// All indices are below this.
    pub len: usize,
    /// One of `1 << shift` shards sees only its own indices, so its array drops their low bits.
    pub shift: u32,
    /// A larger array is not worth its memory.
    pub most_bytes: usize,
}

impl Numbering {
    /// The numbering of `problem`, if it has one, for a store within this much `memory`.
    pub fn of(problem: &impl SearchProblem, memory: usize) -> Option<Self> {
        Some(Self {
            len: problem.dense_len()?,
            shift: 0,
            most_bytes: memory / 2,
        })
    }

    /// How many stored states pay for an array of this kind; `usize::MAX` if it is too large.
    pub(super) fn break_even<A: DenseArray>(self) -> usize {
        let bytes = A::bytes_for(self);
        if bytes > self.most_bytes || bytes as u64 > MAX_BYTES {
            usize::MAX
        } else {
            bytes.saturating_sub(NEGLIGIBLE_BYTES) / BYTES_PER_STATE
        }
    }
}

/// What a store can keep for each dense index.
pub(crate) trait DenseArray: Bytes + Sized {
    fn bytes_for(numbering: Numbering) -> usize;

    /// How the hash index of such a store grows, under this limit on `memory`.
    fn growth_within(_memory: usize) -> Growth {
        Growth::Usual
    }

    /// `None` if the allocation fails.
    fn empty(numbering: Numbering) -> Option<Self>;

    /// Records that the state with the dense index `number` is the node `id`.
    fn record(&mut self, number: usize, id: u32);
}

/// One bit for each dense index, for a store that only drops duplicates.
pub(crate) struct Seen {
    words: Vec<u64>,
    shift: u32,
}

holds_bytes!(Seen: words);

impl Seen {
    #[inline]
    pub(super) fn contains(&self, number: usize) -> bool {
        let number = number >> self.shift;
        self.words[number / 64] >> (number % 64) & 1 == 1
    }

    /// Returns whether `number` is new. It does not branch on that.
    #[inline]
    pub(super) fn insert(&mut self, number: usize) -> bool {
        let number = number >> self.shift;
        let word = &mut self.words[number / 64];
        let bit = 1 << (number % 64);
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }
}

impl DenseArray for Seen {
    fn bytes_for(numbering: Numbering) -> usize {
        ((numbering.len >> numbering.shift) / 64 + 1) * 8
    }

    fn empty(numbering: Numbering) -> Option<Self> {
        Some(Self {
            words: zeros(Self::bytes_for(numbering) / 8, usize::MAX)?,
            shift: numbering.shift,
        })
    }

    #[inline]
    fn record(&mut self, number: usize, _: u32) {
        self.insert(number);
    }
}

/// For each dense index the id of its node plus one, or 0. It is for a store that must also find the node of a
/// duplicate.
pub(crate) struct Ids {
    pub(super) entries: Vec<u32>,
}

holds_bytes!(Ids: entries);

impl DenseArray for Ids {
    fn bytes_for(numbering: Numbering) -> usize {
        numbering.len.saturating_mul(size_of::<u32>())
    }

    fn growth_within(memory: usize) -> Growth {
        Growth::within(memory)
    }

    fn empty(numbering: Numbering) -> Option<Self> {
        let entries = zeros(numbering.len, usize::MAX)?;
        Some(Self { entries })
    }

    #[inline]
    fn record(&mut self, number: usize, id: u32) {
        self.entries[number] = id + 1;
    }
}

/// `len` zeros, or `None` if they would take over 4 GiB, more than `memory`, or more than can be allocated.
pub(crate) fn zeros<T: Clone + Default>(len: usize, memory: usize) -> Option<Vec<T>> {
    let bytes = len.checked_mul(size_of::<T>())?;
    if bytes > memory || bytes as u64 > MAX_BYTES {
        return None;
    }
    // `vec!` gets zeroed pages without touching them, but aborts on failure, so try the allocation first.
    Vec::<T>::new().try_reserve_exact(len).ok()?;
    Some(vec![T::default(); len])
}

/// The dense index of `state`, checked against its range.
#[inline]
pub(crate) fn number<P: SearchProblem>(problem: &P, state: &P::State, len: usize) -> Fallible<usize> {
    let index = problem.dense_index(state);
    if index < len {
        Ok(index)
    } else {
        Err(SearchError::DenseIndexOutOfRange { index, len })
    }
}
