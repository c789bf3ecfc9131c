//! Lets a run begin where A* has come. The best states of its first layers are all among those of A*, so that spares it
//! those layers.

use crate::search::best_first::AStar;
use crate::search::prelude::*;
use crate::sort::sort_by_key;
use std::cmp::Reverse;

/// The states at the head start and beyond it are so many times the beam's width. With fewer, a run would begin farther on,
/// but among states that A* has only stumbled on.
const WIDTHS: usize = 16;
/// How many states tell where that is, and how many are read between two looks at the clock.
const SAMPLE: usize = 1 << 8;
const CHUNK: usize = 1 << 11;

pub(super) struct HeadStart {
    /// The run begins with the first state on each way that costs this much.
    cost: u64,
    pub unread: Range<usize>,
}

impl HeadStart {
    /// `None` if A* has too few states for this `width`, or too many at one cost.
    pub fn new<S: State>(astar: &AStar<S>, width: usize) -> Option<Self> {
        let stride = astar.stored() / SAMPLE + 1;
        let mut costs: Vec<u64> = (0..astar.stored())
            .step_by(stride)
            .map(|id| astar.way_to(id).0)
            .collect();
        sort_by_key(&mut costs, |&cost| Reverse(cost));
        let rank = WIDTHS * width / stride;
        (*costs.get(2 * rank + 1)? < costs[rank]).then(|| Self {
            cost: costs[rank],
            unread: 0..astar.stored(),
        })
    }

    /// Calls `emit` with the id and the cost of some more of its states.
    pub fn read_some<S: State>(&mut self, astar: &AStar<S>, mut emit: impl FnMut(usize, u64)) {
        for id in self.unread.by_ref().take(CHUNK) {
            let (cost, parent) = astar.way_to(id);
            if cost >= self.cost && parent.is_some_and(|parent| astar.way_to(parent).0 < self.cost) {
                emit(id, cost);
            }
        }
    }
}
