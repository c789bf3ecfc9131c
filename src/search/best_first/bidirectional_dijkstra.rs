//! Bidirectional Dijkstra (Nicholson, 1966): one search from the starts, and one from the goals over reversed moves.
//!
//! Whenever a side opens a state that the other has reached, the two paths make a solution. Any solution not yet seen costs
//! at least the sum of the least open g of both sides. So once that sum reaches the best solution, the solution is optimal.

use super::open_closed::{Candidate, OpenClosed};
use super::open_list::Priority;
use super::reversed::Reversed;
use crate::search::driver::require_backward_search;
use crate::search::prelude::*;
use crate::search::store::Readiness;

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
    best: Option<Meeting>,
}

holds_bytes!(BidirectionalDijkstra<S>: forward, backward);
default_of!(BidirectionalDijkstra<S>: forward, backward, best);

impl<P: SearchProblem> Driver<P> for BidirectionalDijkstra<P::State> {
    type Output = Path<P::State>;

    fn check(problem: &P) -> Fallible {
        require_backward_search(problem)
    }

    fn restart(&mut self, problem: &P, memory: usize) {
        self.forward.restart(problem, memory / 2);
        self.backward.restart(&Reversed(problem), memory / 2);
        self.best = None;
    }

    fn advance(&mut self, problem: &P, mut limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        let reversed = &Reversed(problem);
        loop {
            let mut budget = MemoryBudget::beside(self, limits.memory)?;
            let mut meet = |cost: u64, forward: u32, backward: u32| {
                if self.best.is_none_or(|best| cost < best.cost) {
                    self.best = Some(Meeting {
                        cost,
                        forward,
                        backward,
                    });
                }
            };
            ready!(
                open(
                    problem,
                    &mut self.forward,
                    &self.backward,
                    &mut budget,
                    stats,
                    &mut meet
                ),
                stats
            );
            let meet_backward = |cost: u64, backward: u32, forward: u32| meet(cost, forward, backward);
            ready!(
                open(
                    reversed,
                    &mut self.backward,
                    &self.forward,
                    &mut budget,
                    stats,
                    meet_backward
                ),
                stats
            );

            let best_cost = self.best.map_or(u64::MAX, |best| best.cost);
            let next = self.forward.next.zip(self.backward.next);
            let Some((forward, backward)) =
                next.filter(|(forward, backward)| forward.0.value + backward.0.value < best_cost)
            else {
                return self.finish(limits, stats);
            };
            stats.depth = forward.0.value + backward.0.value;
            limits.allow_cost(stats.depth)?;
            if limits.expansions == 0 {
                return Ok(Progress::Spent);
            }
            // Growing the smaller side keeps the sum of the two small.
            if self.forward.states.len() <= self.backward.states.len() {
                self.forward.expand(problem, forward.1, &mut limits, stats);
                self.forward.close_next(false);
            } else {
                self.backward.expand(reversed, backward.1, &mut limits, stats);
                self.backward.close_next(false);
            }
        }
    }
}

impl<S: State> BidirectionalDijkstra<S> {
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

/// Gives `side` its next state, if it has none. For each state that it opens and that the `other` side has, it calls `meet`
/// with the total cost, the id on this side, and the id on the other.
#[inline]
fn open<P: SearchProblem>(
    problem: &P,
    side: &mut OpenClosed<P::State>,
    other: &OpenClosed<P::State>,
    budget: &mut MemoryBudget,
    stats: &mut Stats,
    mut meet: impl FnMut(u64, u32, u32),
) -> Fallible<Readiness> {
    if side.next.is_some() {
        return Ok(Readiness::Ready);
    }
    let readiness = side.open_successors(problem, None, budget, stats, |Candidate { id, state, g }| {
        if let Some(other_id) = other.states.find(problem, state) {
            meet(g + other.states[other_id].data.g(), id, other_id);
        }
        Some(Priority::of(g))
    })?;
    if readiness == Readiness::Ready {
        side.pick_least();
    }
    stats.stored = (side.states.len() + other.states.len()) as u64;
    Ok(readiness)
}
