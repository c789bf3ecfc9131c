//! Every state within a given cost, by Dijkstra's algorithm.

use super::open_closed::{Candidate, OpenClosed, PlainStore};
use super::open_list::Priority;
use super::unmerged::Unmerged;
use crate::Solution;
use crate::search::prelude::*;
use crate::search::replay::follow;
use std::fmt;

/// Finds every state that costs at most `max_cost` to reach. Goals and dead ends are ignored. [`Search::reach`] adds
/// limits.
///
/// The result keeps the problem, so pass it by value or as `&problem`.
///
/// # Errors
///
/// If an allocation fails.
///
/// ```
/// use puzzle_search::{from_fn, reach};
///
/// // A walk costs 1, and a jump of ten costs 3.
/// let line = from_fn(0, |&at: &i32| [(1, at + 1), (3, at + 10)], |_| false).with_cost(|_, &cost| cost);
/// let near = reach(&line, 4)?;
/// assert_eq!((near.len(), near.cost(&11), near.cost(&12)), (7, Some(4), None));
/// assert_eq!(near.path_to(&10).unwrap().moves(), [3]);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
#[doc(alias("dijkstra_all", "bfs_reach", "flood_fill", "reachable"))]
pub fn reach<P: SearchProblem>(problem: P, max_cost: u64) -> Result<Reach<P>, SearchError> {
    let found = Search::new(&problem).max_cost(max_cost).run::<Dijkstra<P::State>>()?;
    Ok(Reach::new(problem, found, max_cost))
}

impl<P: SearchProblem + Clone, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds every state within [`max_cost`](Self::max_cost), as [`reach`](fn@reach) does. The result gets a clone of
    /// the problem, or of the reference to it.
    ///
    /// # Errors
    ///
    /// If another limit is reached.
    pub fn reach(&mut self) -> Result<Reach<P>, SearchError> {
        let found = self.run::<Dijkstra<P::State>>()?;
        Ok(Reach::new(self.problem.clone(), found, self.limits.cost))
    }
}

/// The states within a given cost of the starts, and a cheapest path to each. [`reach`] makes it.
///
/// Equivalent states are counted separately, since they need not be equally far from the start.
pub struct Reach<P: SearchProblem> {
    problem: P,
    /// It includes the successors that cost too much.
    states: PlainStore<P::State>,
    order: Vec<u32>,
    max_cost: u64,
}

impl<P: SearchProblem> Reach<P> {
    fn new(problem: P, Dijkstra { lists, mut order }: Dijkstra<P::State>, max_cost: u64) -> Self {
        // The limit may have been lowered between two slices.
        order.truncate(order.partition_point(|&id| lists.states[id].data.g() <= max_cost));
        Self {
            problem,
            states: lists.states,
            order,
            max_cost,
        }
    }

    /// How many states there are.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether there are no states, which means that the problem has no start.
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// The least cost of `state`, if it is within reach.
    pub fn cost(&self, state: &P::State) -> Option<u64> {
        self.id_of(state).map(|id| self.states[id].data.g())
    }

    /// A cheapest path to `state`, if it is within reach.
    pub fn path_to(&self, state: &P::State) -> Option<Solution<P::State, P::Move>> {
        follow(
            &Unmerged(&self.problem),
            self.states.path_to(self.id_of(state)?, |data| data.link),
        )
        .ok()
    }

    /// Each state with its cost, cheapest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&P::State, u64)> {
        self.order
            .iter()
            .map(|&id| (&self.states[id].state, self.states[id].data.g()))
    }

    fn id_of(&self, state: &P::State) -> Option<u32> {
        self.states
            .find(&Unmerged(&self.problem), state)
            .filter(|&id| self.states[id].data.g() <= self.max_cost)
    }
}

impl<P: SearchProblem> fmt::Debug for Reach<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reach")
            .field("len", &self.len())
            .field("max_cost", &self.max_cost)
            .finish_non_exhaustive()
    }
}

pub(in crate::search) struct Dijkstra<S> {
    lists: OpenClosed<S>,
    /// The states that are expanded, cheapest first.
    order: Vec<u32>,
}

holds_bytes!(Dijkstra<S>: lists, order);
default_of!(Dijkstra<S>: lists, order);

impl<P: SearchProblem> Driver<P> for Dijkstra<P::State> {
    type Output = Self;

    fn restart(&mut self, problem: &P, memory: usize) {
        self.lists.restart(&Unmerged(problem), memory);
        self.order.clear();
    }

    fn advance(&mut self, problem: &P, mut limits: Limits, stats: &mut Stats) -> Advance<Self> {
        let problem = &Unmerged(problem);
        loop {
            if self.order.len() == self.order.capacity() {
                MemoryBudget::beside(self, limits.memory)?.reserve(&mut self.order, 1)?;
            }
            if self.lists.next.is_none() {
                let mut budget = MemoryBudget::beside(self, limits.memory)?;
                let priority = |candidate: Candidate<P::State>| Some(Priority::of(candidate.g));
                ready!(
                    self.lists.open_successors(problem, None, &mut budget, stats, priority),
                    stats
                );
                self.lists.pick_least();
            }
            let Some((g, id)) = self.lists.next.filter(|&(g, _)| g.value <= limits.cost) else {
                return Ok(Progress::Done(std::mem::take(self)));
            };
            stats.depth = g.value;
            if limits.expansions == 0 {
                return Ok(Progress::Spent);
            }
            self.lists.expand(problem, id, &mut limits, stats);
            self.order.push(id);
            self.lists.close_next(true);
        }
    }
}
