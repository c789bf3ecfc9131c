//! Searches the surroundings of the best solution for a cheaper one.
//!
//! A breadth-first search from all the states of the solution maps a graph around it, and Dijkstra's algorithm finds the
//! cheapest way through that. If it is no better, the graph doubles. Once the memory allows no larger one, the graphs
//! surround only a part of the solution each, and so reach farther from it.

use super::Best;
use crate::error::OUT_OF_MEMORY;
use crate::search::best_first::OpenList;
use crate::search::bfs::BATCH_BYTES;
use crate::search::driver::{Budget, Path, Stint, StintEnd, ready};
use crate::search::store::{NONE, Nodes, Room, Store, hash_of, holds_bytes, path_to};
use crate::{SearchProblem, Stats};
use std::hash::Hash;

const FIRST_SIZE: usize = 1 << 12;
/// How many states are settled between two looks at the clock.
const SETTLE_CHUNK: usize = 2048;

/// The moves between the states of a graph. Those of one state stand together.
#[derive(Default)]
struct Edges {
    /// For each expanded state, where its moves end.
    ends: Vec<u32>,
    heads: Vec<u32>,
    /// Only as far as the last that is not 1.
    costs: Vec<u32>,
}

holds_bytes!(Edges: ends, heads, costs);

/// Dijkstra's algorithm on the expanded states.
#[derive(Default)]
struct Routing {
    /// The cost and the parent of each; empty while the graph grows.
    ways: Vec<(u64, u32)>,
    open: OpenList,
}

holds_bytes!(Routing: ways, open);

pub(super) struct Shortener<S> {
    /// The first is the start. Empty between graphs.
    states: Store<S, ()>,
    edges: Edges,
    routing: Routing,
    /// Successors with the costs of their moves.
    batch: Nodes<S, u32>,
    /// The states of the solutions, which come first, and those of them whose surroundings are wanted.
    seeds: usize,
    focus: std::ops::Range<usize>,
    /// Another solution, whose best parts may serve.
    suggestion: Vec<S>,
    /// The cost of the solution that the graph surrounds.
    seeded_cost: u64,
    /// How many states to expand, and the most that the memory has allowed.
    size: usize,
    largest: usize,
    graphs: u32,
}

holds_bytes!(Shortener<S>: states, edges, routing, batch, suggestion);

impl<S> Default for Shortener<S> {
    fn default() -> Self {
        Self {
            states: Store::default(),
            edges: Edges::default(),
            routing: Routing::default(),
            batch: Nodes::default(),
            seeds: 0,
            focus: 0..0,
            suggestion: Vec::new(),
            seeded_cost: u64::MAX,
            size: FIRST_SIZE,
            largest: usize::MAX,
            graphs: 0,
        }
    }
}

impl<S: Clone + Eq + Hash> Shortener<S> {
    pub fn stored(&self) -> usize {
        self.states.len()
    }

    pub fn suggest(&mut self, solution: &[S]) {
        self.suggestion = solution.to_vec();
    }

    /// Is done at the end of each graph, with a cheaper solution if it found one.
    pub fn advance<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        best: &Best<S>,
        budget: Budget,
        stats: &mut Stats,
    ) -> Stint<Path<S>> {
        if best.cost < self.seeded_cost {
            self.size = FIRST_SIZE.max(self.size / 4).min(self.largest);
            self.seed(problem, best);
        }
        let end = if self.routing.ways.is_empty() {
            self.grow(problem, budget, stats)
        } else {
            self.route(problem, budget.memory)
        };
        match end {
            Err(OUT_OF_MEMORY) => {
                self.largest = self.edges.ends.len() / 4 * 3;
                self.size = self.largest;
                self.seed(problem, best);
                Ok(StintEnd::Done(None))
            }
            Ok(StintEnd::Done(None)) => {
                let has_more = self.edges.ends.len() < self.states.len() && self.size < self.largest;
                self.size = self.largest.min(self.size.saturating_mul(2));
                self.routing = Routing::default();
                if !has_more {
                    self.seed(problem, best);
                }
                end
            }
            _ => end,
        }
    }

    fn seed<P: SearchProblem<State = S>>(&mut self, problem: &P, best: &Best<S>) {
        let len = best.states.len();
        let mut focus = 0..usize::MAX;
        if self.size == self.largest {
            let chance = hash_of(&self.graphs) as usize;
            let span = (len >> (1 + chance % 4)) + 1;
            let middle = chance / 4 % len;
            focus = middle.saturating_sub(span / 2)..middle + span.div_ceil(2);
        }
        let suggestion = std::mem::take(&mut self.suggestion);
        *self = Self {
            focus,
            seeded_cost: best.cost,
            size: self.size,
            largest: self.largest,
            graphs: self.graphs + 1,
            ..Self::default()
        };
        best.states.iter().cloned().chain(suggestion).for_each(|state| self.batch.push(problem, state, 1));
    }

    fn grow<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        mut budget: Budget,
        stats: &mut Stats,
    ) -> Stint<Path<S>> {
        loop {
            let mut room = Room::beside(self, budget.memory)?;
            let Edges { ends, heads, costs } = &mut self.edges;
            room.reserve(ends, BATCH_BYTES.min(self.states.len()))?;
            room.reserve(heads, self.batch.len())?;
            if self.batch.iter().any(|node| node.note != 1) {
                let missing = heads.len() + self.batch.len() - costs.len();
                room.reserve(costs, missing)?;
            }
            ready!(self.states.prepare(self.batch.len(), &mut room));
            self.states.intern(problem, &mut self.batch, (), |id, _, cost| {
                if cost != 1 {
                    costs.resize(heads.len(), 1);
                    costs.push(cost);
                }
                heads.extend((self.seeds > 0).then_some(id));
            })?;
            if self.seeds == 0 {
                self.seeds = self.states.len();
            }

            let end = self.states.len().min(self.size.saturating_add(self.seeds));
            if ends.len() >= end {
                room.renew(&mut self.routing.ways, ends.len())?;
                self.routing.ways.resize(ends.len(), (u64::MAX, NONE));
                self.routing.ways[0].0 = 0;
                self.routing.open.reset();
                self.routing.open.push(0, 0);
                return Ok(StintEnd::Busy);
            }
            if budget.expansions == 0 {
                return Ok(StintEnd::Spent);
            }
            while self.edges.ends.len() < end && budget.expansions > 0 && self.batch.load() < BATCH_BYTES {
                let generated = self.expand_next(problem);
                budget.spend(stats, 1, generated);
            }
        }
    }

    fn expand_next<P: SearchProblem<State = S>>(&mut self, problem: &P) -> usize {
        let id = self.edges.ends.len();
        let state = &self.states[id as u32].state;
        let spreads = id >= self.seeds || self.focus.contains(&id);
        let mut generated: usize = 0;
        problem.successors(state, |mv, next| {
            generated += 1;
            let next = problem.canonical(next);
            if spreads || self.states.find(problem, &next).is_some() {
                self.batch.push(problem, next, problem.cost(state, &mv));
            }
        });
        self.edges.ends.push((self.edges.heads.len() + self.batch.len()) as u32);
        generated
    }

    fn route<P: SearchProblem<State = S>>(&mut self, problem: &P, memory: usize) -> Stint<Path<S>> {
        let mut room = Room::beside(self, memory)?;
        let Edges { ends, heads, costs } = &self.edges;
        let Routing { ways, open } = &mut self.routing;
        for _ in 0..SETTLE_CHUNK {
            let Some((cost, id)) = open.pop().filter(|&(cost, _)| cost < self.seeded_cost) else {
                return Ok(StintEnd::Done(None));
            };
            if cost > ways[id as usize].0 {
                continue;
            }
            if problem.is_goal(&self.states[id].state) {
                return Ok(StintEnd::Done(Some(path_to(id, |id| (&self.states[id].state, ways[id as usize].1)))));
            }
            let edges =
                id.checked_sub(1).map_or(0, |before| ends[before as usize] as usize)..ends[id as usize] as usize;
            open.reserve(edges.len(), &mut room)?;
            for edge in edges {
                let cost = cost + u64::from(costs.get(edge).copied().unwrap_or(1));
                if let Some(way) = ways.get_mut(heads[edge] as usize).filter(|way| cost < way.0) {
                    *way = (cost, id);
                    open.push(cost, heads[edge]);
                }
            }
        }
        Ok(StintEnd::Busy)
    }
}
