//! Why a search ended without an answer.

use thiserror::Error;

/// A search that neither found a solution nor proved that there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub enum SearchError {
    /// A limit was reached. The [`Search`](crate::Search) can be resumed.
    #[error("the search stopped: {0}")]
    Stopped(StopReason),

    /// [`dense_index`](crate::SearchProblem::dense_index) returned a number that is not below
    /// [`dense_len`](crate::SearchProblem::dense_len).
    #[error("`dense_index` gave {index}, which is not below the `dense_len` of {len}")]
    #[non_exhaustive]
    DenseIndexOutOfRange {
        /// The number that a state was given.
        index: usize,
        /// The declared `dense_len`.
        len: usize,
    },

    /// The path that was found cannot be played from the real start: [`canonical`](crate::SearchProblem::canonical)
    /// merges states that are not equivalent, or the moves of a state change from call to call.
    ///
    /// A common cause is a closure that prunes successors by a table of the best states so far. Use
    /// [`astar_with_dominance`](crate::Search::astar_with_dominance) for that.
    #[error("the path found cannot be replayed beyond step {step}; `audit` can name the hook at fault")]
    #[non_exhaustive]
    ReplayFailed {
        /// How many moves could be played.
        step: usize,
    },

    /// `packed_bfs` or `packed_astar` met a state that does not survive being serialized and deserialized.
    #[error("a state cannot be packed: {cause}")]
    #[non_exhaustive]
    PackingFailed {
        /// What went wrong and its usual reason, in words.
        cause: &'static str,
    },

    /// The call cannot work on this problem or on this platform. No search was started.
    #[error("this search needs {needs}")]
    #[non_exhaustive]
    Unsupported {
        /// The hook, the feature or the argument that is missing, in words.
        needs: &'static str,
    },
}

/// The limit that stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub enum StopReason {
    /// [`max_states`](crate::Search::max_states).
    #[error("it reached its limit on expansions (`max_states`)")]
    StateLimit,

    /// [`max_memory`](crate::Search::max_memory), a failed allocation, or more states than 32-bit ids allow.
    #[error("it reached its limit on memory")]
    MemoryLimit,

    /// [`timeout`](crate::Search::timeout).
    #[error("it ran out of time")]
    Timeout,

    /// [`cancel_on`](crate::Search::cancel_on).
    #[error("it was cancelled")]
    Cancelled,

    /// [`max_cost`](crate::Search::max_cost). This proves that no solution costs that much or less.
    #[error("it reached its limit on cost")]
    CostLimit,
}

pub(crate) type Fallible<T = ()> = Result<T, SearchError>;

pub(crate) const OUT_OF_MEMORY: SearchError = SearchError::Stopped(StopReason::MemoryLimit);

/// Returns `Unsupported` with what the call `needs`, unless that is given.
pub(crate) fn require(is_given: bool, needs: &'static str) -> Fallible {
    if is_given {
        Ok(())
    } else {
        Err(SearchError::Unsupported { needs })
    }
}
