//! Tables of the costs in a simplified problem, to serve as estimates in the real one.

mod build;
mod file;

pub(super) use build::Builder;

use super::prelude::*;
use std::fmt;

/// The least cost to a goal from each numbered state of a problem, in one byte each.
///
/// Build it for an *abstraction*: your puzzle with most of its detail left out, such as all but five tiles. Its costs are
/// then a [`heuristic`](SearchProblem::heuristic) for the real puzzle. If each move costs something in at most one of
/// several abstractions, and 0 in the others, their tables may be added; otherwise take the greatest. The example
/// `pancakes` shows all of it.
///
/// [`rank`](crate::rank) numbers the places of pieces with no gaps. A numbering that gives two states one number builds
/// without an error, and its table may be too high or have holes. To find that, call [`audit`](crate::audit) on the
/// abstraction, with a goal as its start if it is reversible: it reports
/// [`DenseIndexCollision`](crate::Fault::DenseIndexCollision) with the state, and also a false claim of `is_reversible`.
///
/// ```
/// use puzzle_search::{PatternDatabase, from_fn};
///
/// // A ring of 12 cells, with steps of 1 and of 5.
/// let steps = |&at: &usize| [1, 5, 7, 11].map(|step| (step, (at + step) % 12));
/// let ring = from_fn(0, steps, |&at| at == 0).with_dense(12, |&at| at).with_goals([0]).reversible();
/// let table = PatternDatabase::build(&ring)?;
/// assert_eq!([0, 5, 6, 12].map(|number| table.get(number)), [Some(0), Some(1), Some(2), None]);
///
/// let mut file = Vec::new();
/// table.write_to(&mut file)?;
/// assert_eq!(PatternDatabase::read_from(&file[..])?, table);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct PatternDatabase {
    /// The cost plus one, or 0 where there is no way. Pages of zeros take no memory until they are written.
    entries: Vec<u8>,
}

impl PatternDatabase {
    /// Searches backwards from the goals of `abstraction`. [`Search::pattern_database`] does the same under limits.
    ///
    /// Beside the table it holds only the states that wait to be expanded.
    ///
    /// # Errors
    ///
    /// [`Unsupported`](SearchError::Unsupported) without [`dense_len`](SearchProblem::dense_len),
    /// [`goals`](SearchProblem::goals), and [`predecessors`](SearchProblem::predecessors) or
    /// [`is_reversible`](SearchProblem::is_reversible). Also if there are over 2³²
    /// numbers, the allocator refuses memory, or a number leaves its range.
    pub fn build<P: SearchProblem>(abstraction: &P) -> Result<Self, SearchError> {
        Search::new(abstraction).pattern_database()
    }

    /// The least cost to a goal from the canonical state with this number, capped at 254; `None` if there is no way, or
    /// no such number.
    #[inline]
    pub fn get(&self, dense_index: usize) -> Option<u32> {
        u32::from(*self.entries.get(dense_index)?).checked_sub(1)
    }

    /// How many numbers it covers. Compare that with your abstraction's after loading a file.
    pub fn dense_len(&self) -> usize {
        self.entries.len()
    }
}

impl fmt::Debug for PatternDatabase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase")
            .field("dense_len", &self.dense_len())
            .finish_non_exhaustive()
    }
}

impl<P: SearchProblem, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Builds the table of this abstraction, as [`PatternDatabase::build`] does.
    ///
    /// # Errors
    ///
    /// As there, and if a limit is reached. [`max_cost`](Self::max_cost) stops it if any state costs more.
    pub fn pattern_database(&mut self) -> Result<PatternDatabase, SearchError> {
        self.run::<Builder<P::State>>()
    }
}
