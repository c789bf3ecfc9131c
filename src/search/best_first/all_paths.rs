//! The search behind [`all_cheapest`](super::all_cheapest).
//!
//! A* continues until every f is above the optimal cost, and records each move that reaches a state at its least g. A
//! second pass follows those moves back from the goals, and so finds the canonical states of the cheapest solutions.

use super::open_closed::{Candidate, OpenClosed};
use super::open_list::Priority;
use crate::search::prelude::*;
use crate::search::store::InEdges;

/// How many states the second pass visits between two checks of the clock.
const TRACE_CHUNK: usize = 2048;

pub(in crate::search) struct AllPaths<S> {
    pub(super) lists: OpenClosed<S>,
    in_edges: InEdges,
    /// The cost of the first goal, or `u64::MAX`.
    pub(super) cost: u64,
    /// The states of the cheapest solutions. The goals come first.
    pub(super) optimal_ids: Vec<u32>,
    pub(super) goals: usize,
    /// For each state its index in `optimal_ids`, or [`NONE`]. Empty during the first pass.
    pub(super) indices: Vec<u32>,
    visited: usize,
}

holds_bytes!(AllPaths<S>: lists, in_edges, optimal_ids, indices);
default_of!(AllPaths<S>: lists, in_edges, cost = u64::MAX, optimal_ids, goals, indices, visited);

impl<P: SearchProblem> Driver<P> for AllPaths<P::State> {
    type Output = Option<Self>;

    fn restart(&mut self, problem: &P, memory: usize) {
        *self = Self::default();
        self.lists.restart(problem, memory);
    }

    fn advance(&mut self, problem: &P, mut limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        while self.indices.is_empty() {
            let mut budget = MemoryBudget::beside(self, limits.memory)?;
            budget.reserve(&mut self.optimal_ids, 1)?;
            if self.lists.next.is_none() {
                self.in_edges.reserve(self.lists.successors.len(), &mut budget)?;
                let priority = |Candidate { state, g, .. }: Candidate<P::State>| {
                    Some(Priority::of(g + u64::from(problem.heuristic(state))))
                };
                let all_parents = Some(&mut self.in_edges);
                ready!(
                    self.lists
                        .open_successors(problem, all_parents, &mut budget, stats, priority),
                    stats
                );
                self.lists.pick_least();
            }
            let Some((f, id)) = self.lists.next.filter(|&(f, _)| f.value <= self.cost) else {
                if self.optimal_ids.is_empty() {
                    return Ok(Progress::Done(None));
                }
                budget.reserve(&mut self.indices, self.lists.states.len())?;
                self.collect_goals();
                break;
            };
            stats.depth = stats.depth.max(f.value);
            limits.allow_cost(stats.depth)?;
            match self.lists.expand_unless_goal(problem, id, &mut limits, stats)? {
                Some(Progress::Done(())) => {
                    self.cost = self.cost.min(self.lists.states[id].data.g());
                    self.optimal_ids.push(id);
                }
                Some(_) => return Ok(Progress::Spent),
                None => {}
            }
            self.lists.close_next(true);
        }
        self.trace_back_some(limits.memory)
    }
}

impl<S: State> AllPaths<S> {
    /// The parents of the state `id` on its cheapest paths.
    pub(super) fn parents(&self, id: u32) -> impl Iterator<Item = u32> {
        // A start has the edge from `NONE`.
        let sources = self.in_edges.sources(self.lists.states[id].data.link);
        sources.filter(|&parent| parent != NONE)
    }

    fn collect_goals(&mut self) {
        self.indices.resize(self.lists.states.len(), NONE);
        self.optimal_ids.sort_unstable();
        self.optimal_ids.dedup();
        self.optimal_ids
            .retain(|&id| self.lists.states[id].data.g() == self.cost);
        self.goals = self.optimal_ids.len();
        for (index, &id) in (0..).zip(&self.optimal_ids) {
            self.indices[id as usize] = index;
        }
    }

    fn trace_back_some(&mut self, memory: usize) -> Advance<Option<Self>> {
        let mut parents: Vec<u32> = Vec::new();
        for _ in 0..TRACE_CHUNK {
            let Some(&id) = self.optimal_ids.get(self.visited) else {
                return Ok(Progress::Done(Some(std::mem::take(self))));
            };
            parents.extend(self.parents(id));
            MemoryBudget::beside(self, memory)?.reserve(&mut self.optimal_ids, parents.len())?;
            for parent in parents.drain(..) {
                if self.indices[parent as usize] == NONE {
                    self.indices[parent as usize] = self.optimal_ids.len() as u32;
                    self.optimal_ids.push(parent);
                }
            }
            self.visited += 1;
        }
        Ok(Progress::Busy)
    }
}
