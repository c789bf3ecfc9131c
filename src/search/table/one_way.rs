//! Builds the distance table of a problem whose moves may be one-way, in two passes.
//!
//! The first goes forward from the starts, finds every state, and records its incoming edges. The second is a
//! breadth-first search from all the goals, backwards along those edges.

use super::ranking::Ranking;
use crate::prefetch::prefetch;
use crate::search::bfs::BATCH_BYTES;
use crate::search::prelude::*;
use crate::search::store::{InEdges, is_on_heap};

/// How many states the second pass expands between two checks of the clock.
const SETTLE_CHUNK: usize = 256;

pub(in crate::search) struct OneWayBuilder<S> {
    /// The node data is the index in `ranked`, or [`NONE`].
    states: Store<S, u32, Ids>,
    /// For each state, the list of the moves that lead to it.
    lists: Vec<u32>,
    in_edges: InEdges,
    /// Successors with the ids of their parents, until there is room to store them.
    children: Nodes<S, u32>,
    /// The first pass: what is left to expand of its layer.
    layer: Range<u32>,
    /// The second pass: the ids of the solvable states, nearest first; where each distance ends; how many are done.
    ranked: Vec<u32>,
    layer_ends: Vec<u32>,
    settled: usize,
}

holds_bytes!(OneWayBuilder<S>: states, lists, in_edges, children, ranked, layer_ends);
default_of!(OneWayBuilder<S>: states, lists, in_edges, children, layer, ranked, layer_ends, settled);

impl<P: SearchProblem> Driver<P> for OneWayBuilder<P::State> {
    type Output = Ranking<P::State>;

    fn restart(&mut self, problem: &P, memory: usize) {
        *self = Self::default();
        self.states.reset(Numbering::of(problem, memory));
        self.children.push_starts(problem, NONE);
    }

    fn advance(&mut self, problem: &P, mut limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        loop {
            let mut budget = MemoryBudget::beside(self, limits.memory)?;
            ready!(self.states.prepare(problem, self.children.len(), &mut budget), stats);
            self.store_children(problem, &mut budget)?;
            let stored = self.states.len() as u32;
            stats.stored = stored.into();
            if self.layer.start == stored {
                return self.settle_some(problem, &mut budget, stats);
            }
            if self.layer.is_empty() {
                limits.allow_cost(stats.depth)?;
                self.layer.end = stored;
                stats.depth += 1;
            }
            if limits.expansions == 0 {
                return Ok(Progress::Spent);
            }
            let full = BATCH_BYTES.min(self.states.nodes().load());
            while !self.layer.is_empty() && limits.expansions > 0 && self.children.load() < full {
                budget.reserve(&mut self.ranked, 1)?;
                self.expand_next(problem, &mut limits, stats);
            }
        }
    }
}

impl<S: State> OneWayBuilder<S> {
    fn store_children(&mut self, problem: &impl Problem<S>, budget: &mut MemoryBudget) -> Fallible {
        budget.reserve(&mut self.lists, self.children.len())?;
        self.in_edges.reserve(self.children.len(), budget)?;
        self.states.intern(
            problem,
            &mut self.children,
            NONE,
            |_, _| false,
            |Interned { id, is_new, .. }, from| {
                if is_new {
                    self.lists.push(NONE);
                }
                if from != NONE {
                    self.lists[id as usize] = self.in_edges.add(self.lists[id as usize], from);
                }
                true
            },
        )
    }

    /// Goals are expanded too: a player may move on from one.
    fn expand_next(&mut self, problem: &impl Problem<S>, limits: &mut Limits, stats: &mut Stats) {
        let id = self.layer.start;
        let before = self.children.len();
        self.layer.start += 1;
        if problem.is_dead_end(&self.states[id].state) {
            return;
        }
        if problem.is_goal(&self.states[id].state) {
            rank(&mut self.ranked, id, &mut self.states[id].data);
        }
        problem.successors(&self.states[id].state, |_, next| {
            self.children.push(problem, problem.canonical(next), id);
        });
        limits.spend(stats, 1, self.children.len() - before);
    }

    /// Ranks the predecessors of the next ranked states.
    fn settle_some(
        &mut self,
        problem: &impl Problem<S>,
        budget: &mut MemoryBudget,
        stats: &mut Stats,
    ) -> Advance<Ranking<S>> {
        let unranked = self.states.len() - self.ranked.len();
        budget.reserve(&mut self.ranked, unranked)?;
        if self.settled == self.ranked.len() {
            return Ok(Progress::Done(std::mem::take(self).finish(problem)));
        }
        if self.layer_ends.last().is_none_or(|&end| end as usize == self.settled) {
            budget.reserve(&mut self.layer_ends, 1)?;
            self.layer_ends.push(self.ranked.len() as u32);
        }
        let end = (self.settled + SETTLE_CHUNK).min(self.layer_ends[self.layer_ends.len() - 1] as usize);
        for &id in &self.ranked[self.settled..end] {
            prefetch(&self.lists, id as usize, 1);
        }
        for index in self.settled..end {
            for source in self.in_edges.sources(self.lists[self.ranked[index] as usize]) {
                rank(&mut self.ranked, source, &mut self.states[source].data);
            }
        }
        stats.overhead += (end - self.settled) as u64;
        self.settled = end;
        Ok(Progress::Busy)
    }

    fn finish(mut self, problem: &impl Problem<S>) -> Ranking<S> {
        for id in 0..self.states.len() as u32 {
            rank(&mut self.ranked, id, &mut self.states[id].data);
        }
        let mut nodes = self.states.into_nodes();
        drop((self.lists, self.in_edges));
        let mut states: Vec<S> = Vec::with_capacity(nodes.len());
        if is_on_heap::<S>() {
            for index in 0..nodes.len() {
                while nodes[index].data as usize != index {
                    let destination = nodes[index].data as usize;
                    nodes.swap(index, destination);
                }
            }
            for node in nodes {
                states.push(node.state);
            }
        } else {
            // Copies are cheap here, and unlike swaps they do not depend on each other.
            for &id in &self.ranked {
                states.push(nodes[id as usize].state.clone());
            }
            drop(nodes);
        }
        drop(self.ranked);
        Ranking::new(problem, states, self.layer_ends, problem.dense_len().is_some())
    }
}

/// Appends the state `id` to `ranked`, unless its `data` says that it is there already.
#[inline]
fn rank(ranked: &mut Vec<u32>, id: u32, data: &mut u32) {
    if *data == NONE {
        *data = ranked.len() as u32;
        ranked.push(id);
    }
}
