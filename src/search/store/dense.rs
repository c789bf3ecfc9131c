//! Arrays indexed by a problem's own numbering of its states.

use crate::{SearchError, SearchProblem};

/// Also keeps the numbers of an array of `u32` within 32 bits.
const MAX_BYTES: u64 = 4 << 30;

/// `len` zeros, or `None` if they would take so much of `memory` that hashing serves better.
pub(super) fn zeros<T: Clone + Default>(len: usize, memory: usize) -> Option<Vec<T>> {
    let bytes = len.checked_mul(size_of::<T>())?;
    if bytes > memory / 2 || bytes as u64 > MAX_BYTES {
        return None;
    }
    // `vec!` gets zeroed pages without touching them, but aborts if it is refused; so ask first.
    Vec::<T>::new().try_reserve_exact(len).ok()?;
    Some(vec![T::default(); len])
}

/// The number of `state`, checked against its range.
#[inline]
pub(super) fn number<P: SearchProblem>(problem: &P, state: &P::State, len: usize) -> Result<usize, SearchError> {
    let index = problem.dense_index(state);
    if index < len { Ok(index) } else { Err(SearchError::DenseIndexOutOfRange { index, len }) }
}
