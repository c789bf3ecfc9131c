//! Decides which subtrees of IDA* are searched [in batches](super::batched).
//!
//! A batched search does not detect cycles, so it is wasteful where they are common. It is also wasteful in a tree too
//! narrow to fill a batch. So at intervals the policy reviews the width of the last batches, and checks one of their
//! paths for a cycle.

/// Batches begin after this many expansions, so that a short search allocates none. They also need a memory limit that
/// leaves room for them.
const WARM_UP: usize = super::move_pruning::TRIAL as usize;
const AMPLE_MEMORY: usize = 1 << 20;
/// No deeper subtree is batched, so that the search of a finite space still ends.
const MOST_DEPTH: u64 = 256;
/// A review costs about as much as a batch.
const BATCHES_PER_REVIEW: usize = 128;
/// Batches that are smaller on average cost more than they save.
const LEAST_WIDTH: usize = 3;
/// A good review takes 1 off the penalty. So batches end once more than about one review in nine is bad.
const PENALTY_PER_BAD_REVIEW: u32 = 8;
const MOST_PENALTY: u32 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BatchPolicy {
    /// For this many more expansions.
    WarmingUp(usize),
    On {
        /// Since the last review.
        batches: usize,
        states: usize,
        penalty: u32,
    },
    Off,
}

impl BatchPolicy {
    pub const AT_FIRST: Self = Self::WarmingUp(WARM_UP);

    /// The least cost of a state whose subtree is batched in the round with this `bound`.
    #[inline]
    pub fn least_cost(self, bound: u64) -> u64 {
        if matches!(self, Self::On { .. }) {
            bound.saturating_sub(MOST_DEPTH)
        } else {
            u64::MAX
        }
    }

    #[inline]
    pub fn count_expansion(&mut self, memory: usize) {
        match self {
            Self::WarmingUp(0) if memory >= AMPLE_MEMORY => {
                *self = Self::On {
                    batches: 0,
                    states: 0,
                    penalty: 0,
                }
            }
            Self::WarmingUp(0) => *self = Self::Off,
            Self::WarmingUp(left) => *left -= 1,
            Self::On { .. } | Self::Off => {}
        }
    }

    /// `has_cycle` checks a path to the batch.
    #[inline]
    pub fn count_batch(&mut self, width: usize, has_cycle: impl FnOnce() -> bool) {
        let Self::On {
            batches,
            states,
            penalty,
        } = self
        else {
            return;
        };
        *batches += 1;
        *states += width;
        if *batches == BATCHES_PER_REVIEW {
            let is_bad = *states < LEAST_WIDTH * *batches || has_cycle();
            let penalty = if is_bad {
                *penalty + PENALTY_PER_BAD_REVIEW
            } else {
                penalty.saturating_sub(1)
            };
            *self = if penalty > MOST_PENALTY {
                Self::Off
            } else {
                Self::On {
                    batches: 0,
                    states: 0,
                    penalty,
                }
            };
        }
    }
}
