//! Bidirectional Dijkstra (Nicholson, 1966): one search from the starts, and one from the goals over reversed moves.
//!
//! When a side is about to expand a state that the other has reached, the two paths make a solution. Once the least open g
//! of the two sides add up to the best solution, that is optimal. Each state of a cheaper one would have been expanded by
//! some side. So one of its moves would join the two sides, and whichever end was expanded later would have shown it.
//!
//! Looking for the other side only at an expansion, and not for each successor, saves most of those lookups.

use super::open_closed::OpenClosed;
use super::open_list::Priority;
use super::reversed::Reversed;
use crate::search::driver::require_backward_search;
use crate::search::prelude::*;
use crate::search::store::{Readiness, is_on_heap};

/// A larger batch overlaps more cache misses. But a later state of it may have a cheaper path through an earlier one, and
/// is then expanded again. That is rare while the batch is a small part of the open list.
const MAX_BATCH: usize = 32;
const OPEN_PER_BATCHED_STATE: u64 = 48;

impl<P: SearchProblem, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds a solution of the least cost, by searching from the starts and from the goals until the two meet.
    ///
    /// It ignores the heuristic. Use it where there is no good one and the number of states grows fast with the cost, as
    /// in a large network. Costs of 0 are allowed. [`bidirectional`](Self::bidirectional) is quicker if all moves cost
    /// the same.
    ///
    /// # Errors
    ///
    /// [`Unsupported`](SearchError::Unsupported) without [`goals`](SearchProblem::goals), and either
    /// [`predecessors`](SearchProblem::predecessors) or [`is_reversible`](SearchProblem::is_reversible). Also if a limit is
    /// reached, or a hook of the problem breaks its contract.
    ///
    /// ```
    /// use puzzle_search::{Search, from_weighted};
    ///
    /// // One-way roads, as (from, to, length).
    /// let roads = [(0, 1, 7), (0, 2, 2), (2, 1, 3), (1, 3, 1), (2, 3, 9), (3, 0, 1)];
    /// let exits = |&town: &u8| roads.iter().filter(move |road| road.0 == town).map(|road| (road.1, road.2));
    /// let entries = |&town: &u8| roads.iter().filter(move |road| road.1 == town).map(|road| (road.0, road.2));
    ///
    /// let trip = from_weighted(0, exits, |&town| town == 3).with_predecessors(entries).with_goals([3]);
    /// let found = Search::new(trip).bidirectional_dijkstra()?.unwrap();
    /// assert_eq!((found.states(), found.cost()), (&[0, 2, 1, 3][..], 6));
    /// # Ok::<(), puzzle_search::SearchError>(())
    /// ```
    #[doc(alias("dijkstra_bidirectional", "meet_in_the_middle"))]
    pub fn bidirectional_dijkstra(&mut self) -> Outcome<P> {
        self.solve::<BidirectionalDijkstra<P::State>>()
    }
}

/// A state that both sides have reached, with its id on each.
#[derive(Clone, Copy)]
struct Meeting {
    cost: u64,
    forward: u32,
    backward: u32,
}

pub(in crate::search) struct BidirectionalDijkstra<S> {
    forward: OpenClosed<S>,
    backward: OpenClosed<S>,
    /// The ids that have been closed but not yet expanded, and the side that they belong to.
    batch: Vec<u32>,
    is_forward: bool,
    best: Option<Meeting>,
}

holds_bytes!(BidirectionalDijkstra<S>: forward, backward, batch);
default_of!(BidirectionalDijkstra<S>: forward, backward, batch, is_forward, best);

impl<P: SearchProblem> Driver<P> for BidirectionalDijkstra<P::State> {
    type Output = Path<P::State>;

    fn check(problem: &P) -> Fallible {
        require_backward_search(problem)
    }

    fn restart(&mut self, problem: &P, memory: usize) {
        self.forward.restart(problem, memory / 2);
        self.backward.restart(&Reversed(problem), memory / 2);
        self.batch.clear();
        self.best = None;
    }

    fn advance(&mut self, problem: &P, mut limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        let reversed = &Reversed(problem);
        loop {
            if self.batch.is_empty() {
                let mut budget = MemoryBudget::beside(self, limits.memory)?;
                ready!(pick_next(problem, &mut self.forward, &mut budget, stats), stats);
                ready!(pick_next(reversed, &mut self.backward, &mut budget, stats), stats);
                stats.stored = (self.forward.states.len() + self.backward.states.len()) as u64;
                let Some(lower_bound) = self.lower_bound() else {
                    return self.finish(limits, stats);
                };
                stats.depth = stats.depth.max(lower_bound);
                let open = stats.stored.saturating_sub(stats.expanded);
                self.take_batch(problem, ((open / OPEN_PER_BATCHED_STATE) as usize).min(MAX_BATCH));
                if self.best.is_some_and(|best| best.cost <= lower_bound) {
                    return self.finish(limits, stats);
                }
            }
            limits.allow_cost(stats.depth)?;
            let count = self.batch.len().min(limits.expansions);
            if count == 0 {
                return Ok(Progress::Spent);
            }
            for id in self.batch.drain(..count) {
                if self.is_forward {
                    self.forward.expand(problem, id, &mut limits, stats);
                } else {
                    self.backward.expand(reversed, id, &mut limits, stats);
                }
            }
        }
    }
}

impl<S: State> BidirectionalDijkstra<S> {
    /// The least cost of a solution that has not been seen; `None` if one side has nothing left to expand.
    fn lower_bound(&self) -> Option<u64> {
        Some(self.forward.next?.0.value + self.backward.next?.0.value)
    }

    /// Closes between one and `len` states of the smaller side, and looks for them on the other. Growing the smaller
    /// side keeps the sum of the two small.
    fn take_batch(&mut self, problem: &impl Problem<S>, len: usize) {
        self.is_forward = self.forward.states.len() <= self.backward.states.len();
        let (side, other) = if self.is_forward {
            (&mut self.forward, &self.backward)
        } else {
            (&mut self.backward, &self.forward)
        };
        while let Some((_, id)) = side.next {
            self.batch.push(id);
            side.close_next(false);
            if self.batch.len() < len && !is_on_heap::<S>() {
                side.pick_least();
            }
        }
        for &id in &self.batch {
            let Some(other_id) = other.states.find(problem, &side.states[id].state) else {
                continue;
            };
            let cost = side.states[id].data.g() + other.states[other_id].data.g();
            let (forward, backward) = if self.is_forward {
                (id, other_id)
            } else {
                (other_id, id)
            };
            if self.best.is_none_or(|best| cost < best.cost) {
                self.best = Some(Meeting {
                    cost,
                    forward,
                    backward,
                });
            }
        }
    }

    fn finish(&self, limits: Limits, stats: &mut Stats) -> Advance<Path<S>> {
        let Some(best) = self.best else {
            return Ok(Progress::Done(None));
        };
        stats.depth = best.cost;
        limits.allow_cost(best.cost)?;
        let mut path = self.forward.states.path_to(best.forward, |data| data.link);
        let from_goal = self.backward.states.path_to(best.backward, |data| data.link);
        path.extend(from_goal.into_iter().rev().skip(1));
        Ok(Progress::Done(Some(path)))
    }
}

/// Gives `side` its next state, unless it has one or is exhausted.
#[inline]
fn pick_next<P: SearchProblem>(
    problem: &P,
    side: &mut OpenClosed<P::State>,
    budget: &mut MemoryBudget,
    stats: &mut Stats,
) -> Fallible<Readiness> {
    if side.next.is_some() {
        return Ok(Readiness::Ready);
    }
    let readiness = side.open_successors(problem, None, budget, stats, |candidate| {
        Some(Priority::of(candidate.g))
    })?;
    if readiness == Readiness::Ready {
        side.pick_least();
    }
    Ok(readiness)
}
