//! Decides which subtrees of IDA* are [swept](super::sweep).
//!
//! A sweep sees no cycles, so it is wasteful where they are common. So it is in a tree too narrow to fill a batch.
//! Now and then the last batches are reviewed, with one of their paths.

/// Sweeps begin after so many expansions, if the memory limit is ample.
const PROBATION: usize = 1 << 12;
const AMPLE_MEMORY: usize = 1 << 20;
/// No deeper subtree is swept, so that the search of a finite space still ends.
const MOST_DEPTH: u64 = 256;
const BATCHES_PER_REVIEW: usize = 128;
/// Batches that are smaller on average cost more than they spare.
const LEAST_WIDTH: usize = 3;
/// A good review takes 1 off the doubt. So sweeps end once more than about one in nine is bad.
const DOUBT_PER_BAD_REVIEW: u32 = 8;
const MOST_DOUBT: u32 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trust {
    /// For this many more expansions.
    Probation(usize),
    Given {
        /// Since the last review.
        batches: usize,
        states: usize,
        doubt: u32,
    },
    Lost,
}

impl Trust {
    pub const AT_FIRST: Self = Self::Probation(PROBATION);

    /// The least cost of a state whose subtree is swept in the round with this `bound`.
    #[inline]
    pub fn least_cost(self, bound: u64) -> u64 {
        if matches!(self, Self::Given { .. }) { bound.saturating_sub(MOST_DEPTH) } else { u64::MAX }
    }

    #[inline]
    pub fn count_expansion(&mut self, memory: usize) {
        match self {
            Self::Probation(0) if memory >= AMPLE_MEMORY => *self = Self::Given { batches: 0, states: 0, doubt: 0 },
            Self::Probation(0) => *self = Self::Lost,
            Self::Probation(left) => *left -= 1,
            Self::Given { .. } | Self::Lost => {}
        }
    }

    /// `has_cycle` looks at a path to the batch.
    #[inline]
    pub fn count_batch(&mut self, width: usize, has_cycle: impl FnOnce() -> bool) {
        let Self::Given { batches, states, doubt } = self else { return };
        *batches += 1;
        *states += width;
        if *batches == BATCHES_PER_REVIEW {
            let is_bad = *states < LEAST_WIDTH * *batches || has_cycle();
            let doubt = if is_bad { *doubt + DOUBT_PER_BAD_REVIEW } else { doubt.saturating_sub(1) };
            *self = if doubt > MOST_DOUBT { Self::Lost } else { Self::Given { batches: 0, states: 0, doubt } };
        }
    }
}
