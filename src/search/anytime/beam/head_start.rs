//! Lets a sweep begin at the states that A* has reached. A* has already generated the best states of the sweep's first
//! layers, so the sweep can skip those layers.

use crate::search::best_first::AStar;
use crate::search::prelude::*;
use crate::sort::sort_by_key;
use std::cmp::Reverse;

/// The states at the head start and beyond it number this many times the beam's width. With fewer, a sweep would begin
/// deeper, but among states that A* has only reached by chance.
const WIDTHS: usize = 16;
/// How many states are sampled to choose that cost, and how many are read between two checks of the clock.
const SAMPLE: usize = 1 << 8;
const CHUNK: usize = 1 << 11;
/// Reading this many states counts as one expansion.
const READS_PER_EXPANSION: usize = 32;

pub(super) struct HeadStart {
    /// The sweep begins with the first state on each path whose g is at least this.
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

    /// The ids to [read](Self::read) next, in this order. Their work is recorded in `stats`.
    pub fn next_ids(&self, stats: &mut Stats) -> Range<usize> {
        let count = self.unread.len().min(CHUNK);
        stats.overhead += (count / READS_PER_EXPANSION) as u64;
        self.unread.start..self.unread.start + count
    }

    /// The g of the state `id`, if a sweep begins with it.
    pub fn read<S: State>(&mut self, astar: &AStar<S>, id: usize) -> Option<u64> {
        self.unread.start = id + 1;
        let (cost, parent) = astar.g_and_parent(id);
        (cost >= self.cost && astar.g_and_parent(parent?).0 < self.cost).then_some(cost)
    }
}
