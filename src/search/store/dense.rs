//! Arrays indexed by a problem's own numbering of its states.

use super::Bytes;
use crate::error::Fallible;
use crate::{SearchError, SearchProblem};

/// Also keeps the numbers of an array of `u32` within 32 bits.
const MAX_BYTES: u64 = 4 << 30;

/// How a store recognises states by their numbers.
pub(crate) enum Numbering {
    /// It does not, and hashes them.
    None,
    /// One bit for each number below `len`. One of `1 << shift` shards sees only its own, and drops their low bits.
    Seen { words: Vec<u64>, len: usize, shift: u32 },
    /// For each number, its id plus one, or 0.
    Ids(Vec<u32>),
}

impl Numbering {
    /// For a store that only drops repeats. An array that would take over half of `memory` is not worth it.
    pub fn seen(dense_len: Option<usize>, shift: u32, memory: usize) -> Self {
        let seen = |len: usize| {
            Some(Self::Seen {
                words: zeros((len >> shift) / 64 + 1, memory / 2)?,
                len,
                shift,
            })
        };
        dense_len.and_then(seen).unwrap_or(Self::None)
    }

    /// For a store that also tells which node a state repeats.
    pub fn ids(dense_len: Option<usize>, memory: usize) -> Self {
        dense_len
            .and_then(|len| zeros(len, memory / 2))
            .map_or(Self::None, Self::Ids)
    }
}

impl Bytes for Numbering {
    #[inline]
    fn bytes(&self) -> usize {
        match self {
            Self::None => 0,
            Self::Seen { words, .. } => words.bytes(),
            Self::Ids(ids) => ids.bytes(),
        }
    }
}

/// `len` zeros, or `None` if they would take over 4 GiB, more than `memory`, or more than there is.
pub(crate) fn zeros<T: Clone + Default>(len: usize, memory: usize) -> Option<Vec<T>> {
    let bytes = len.checked_mul(size_of::<T>())?;
    if bytes > memory || bytes as u64 > MAX_BYTES {
        return None;
    }
    // `vec!` gets zeroed pages without touching them, but aborts if it is refused; so ask first.
    Vec::<T>::new().try_reserve_exact(len).ok()?;
    Some(vec![T::default(); len])
}

/// The number of `state`, checked against its range.
#[inline]
pub(crate) fn number<P: SearchProblem>(problem: &P, state: &P::State, len: usize) -> Fallible<usize> {
    let index = problem.dense_index(state);
    if index < len {
        Ok(index)
    } else {
        Err(SearchError::DenseIndexOutOfRange { index, len })
    }
}
