//! Lets a sweep begin where A* has come. The best states of its first layers are all among those of A*, so that spares it
//! those layers.

use crate::search::best_first::AStar;
use crate::search::prelude::*;
use crate::sort::sort_by_key;
use std::cmp::Reverse;

/// The states at the head start and beyond it are so many times the beam's width. With fewer, a sweep would begin farther on,
/// but among states that A* has only stumbled on.
const WIDTHS: usize = 16;
/// How many states tell where that is, and how many are read between two looks at the clock.
const SAMPLE: usize = 1 << 8;
const CHUNK: usize = 1 << 11;
/// Reading so many counts as one expansion.
const READS_PER_EXPANSION: usize = 32;

pub(super) struct HeadStart {
    /// The sweep begins with the first state on each way that costs this much.
    cost: u64,
    unread: Range<usize>,
}

impl HeadStart {
    /// `None` if A* has too few states for this `width`, or too many at one cost.
    pub fn new<S: State>(astar: &AStar<S>, width: usize) -> Option<Self> {
        let stride = astar.stored() / SAMPLE + 1;
        let mut costs: Vec<u64> = (0..astar.stored())
            .step_by(stride)
            .map(|id| astar.g_and_parent(id).0)
            .collect();
        sort_by_key(&mut costs, |&cost| Reverse(cost));
        let rank = WIDTHS * width / stride;
        (*costs.get(2 * rank + 1)? < costs[rank]).then(|| Self {
            cost: costs[rank],
            unread: 0..astar.stored(),
        })
    }

    pub fn has_unread(&self) -> bool {
        !self.unread.is_empty()
    }

    /// The ids to [read](Self::read) next, in this order. Their work is booked in `stats`.
    pub fn next_ids(&self, stats: &mut Stats) -> Range<usize> {
        let count = self.unread.len().min(CHUNK);
        stats.overhead += (count / READS_PER_EXPANSION) as u64;
        self.unread.start..self.unread.start + count
    }

    /// The cost of the state `id`, if a sweep begins with it.
    pub fn read<S: State>(&mut self, astar: &AStar<S>, id: usize) -> Option<u64> {
        self.unread.start = id + 1;
        let (cost, parent) = astar.g_and_parent(id);
        (cost >= self.cost && astar.g_and_parent(parent?).0 < self.cost).then_some(cost)
    }
}
