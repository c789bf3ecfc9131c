//! Pattern databases: tables of exact costs in a simplified problem, which serve as admissible heuristics in the real
//! one.

mod build;
mod file;

pub(super) use build::Builder;

use super::prelude::*;
use std::fmt;

/// A pattern database: the least cost to a goal from each state of a problem with a dense index, in one byte each.
///
/// Build it for an *abstraction*: your puzzle with most of its detail left out, such as all but five tiles. Its costs
/// are then an admissible [`heuristic`](SearchProblem::heuristic) for the real puzzle. If each move costs something in
/// at most one of several abstractions, and 0 in the others, their tables may be added (*additive* pattern databases).
/// Otherwise take their maximum. The example `pancakes` shows all of this.
///
/// [`rank`](crate::rank) gives a dense index for the places of pieces. An index that two states share builds without an
/// error, but its table may overestimate or have holes. To detect that, call [`audit`](crate::audit) on the
/// abstraction, with a goal as its start if it is reversible. It reports
/// [`DenseIndexCollision`](crate::Fault::DenseIndexCollision) with the state, and also a false claim of
/// `is_reversible`.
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
#[doc(alias = "pdb")]
#[derive(Clone, PartialEq, Eq)]
pub struct PatternDatabase {
    /// The cost plus one, or 0 where no goal can be reached. Pages of zeros take no memory until they are written.
    entries: Vec<u8>,
}

impl PatternDatabase {
    /// Searches backwards from the goals of `abstraction`. [`Search::pattern_database`] does the same under limits.
    ///
    /// Besides the table, it only holds the open states.
    ///
    /// # Errors
    ///
    /// [`Unsupported`](SearchError::Unsupported) without [`dense_len`](SearchProblem::dense_len),
    /// [`goals`](SearchProblem::goals), and either [`predecessors`](SearchProblem::predecessors) or
    /// [`is_reversible`](SearchProblem::is_reversible). Also if `dense_len` is over 2³², an allocation fails, or an
    /// index is out of range.
    pub fn build<P: SearchProblem>(abstraction: &P) -> Result<Self, SearchError> {
        Search::new(abstraction).pattern_database()
    }

    /// The least cost to a goal from the canonical state with this index, capped at 254. It is `None` if no goal can be
    /// reached, or the index is out of range.
    #[inline]
    pub fn get(&self, dense_index: usize) -> Option<u32> {
        u32::from(*self.entries.get(dense_index)?).checked_sub(1)
    }

    /// How many indices it covers. After loading a file, compare that with the `dense_len` of your abstraction.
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
    /// Those of `PatternDatabase::build`, and if a limit is reached. [`max_cost`](Self::max_cost) stops it if any state
    /// costs more.
    pub fn pattern_database(&mut self) -> Result<PatternDatabase, SearchError> {
        self.run::<Builder<P::State>>()
    }
}
