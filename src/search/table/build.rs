//! Builds a distance table in two passes.
//!
//! The first goes forward from the starts, and finds every state. The second is a breadth-first search from all the
//! goals, against the moves. If the problem is reversible, those are its own moves. If not, the first pass notes every
//! move with the state that it leads *to*.

use super::Ranking;
use crate::search::Stats;
use crate::search::driver::{Budget, Driver, Stint, StintEnd, ready};
use crate::search::store::{NONE, Nodes, Numbering, Room, Store, holds_bytes};
use crate::{SearchError, SearchProblem};
use std::hash::Hash;
use std::ops::Range;

/// How many states the second pass settles between two looks at the clock.
const SETTLE_CHUNK: usize = 256;

struct Arrival {
    from: u32,
    earlier: u32,
}

/// For each state, the list of the moves that lead to it.
#[derive(Default)]
struct Arrivals {
    last: Vec<u32>,
    links: Vec<Arrival>,
}

holds_bytes!(Arrivals: last, links);

pub(in crate::search) struct Builder<S> {
    /// The note is the place in `ranked`, or [`NONE`].
    states: Store<S, u32>,
    arrivals: Arrivals,
    /// The successors of the last expanded state, with its id, until there is room to store them.
    children: Nodes<S, u32>,
    /// The first pass: what is left to expand of its layer.
    layer: Range<u32>,
    /// The second pass: the ids of the solvable states, nearest first; where each distance ends; how many are done.
    ranked: Vec<u32>,
    layer_ends: Vec<u32>,
    settled: usize,
}

holds_bytes!(Builder<S>: states, arrivals, children, ranked, layer_ends);

impl<S> Default for Builder<S> {
    fn default() -> Self {
        Self {
            states: Store::default(),
            arrivals: Arrivals::default(),
            children: Nodes::default(),
            layer: 0..0,
            ranked: Vec::new(),
            layer_ends: Vec::new(),
            settled: 0,
        }
    }
}

impl<P: SearchProblem> Driver<P> for Builder<P::State> {
    type Output = Ranking<P::State>;

    fn restart(&mut self, problem: &P, memory: usize) {
        *self = Self::default();
        self.states.reset(Numbering::ids(problem.dense_len(), memory));
        self.children.push_starts(problem, NONE);
    }

    fn advance(&mut self, problem: &P, mut budget: Budget, stats: &mut Stats) -> Stint<Self::Output> {
        loop {
            let mut room = Room::beside(self, budget.memory)?;
            ready!(self.states.prepare(self.children.len(), &mut room));
            self.store_children(problem, &mut room)?;
            let stored = self.states.len() as u32;
            stats.stored = stored.into();
            if self.layer.start == stored {
                return self.settle_some(problem, &mut room);
            }
            if self.layer.is_empty() {
                budget.allow_cost(stats.depth)?;
                self.layer.end = stored;
                stats.depth += 1;
            }
            if budget.expansions == 0 {
                return Ok(StintEnd::Spent);
            }
            self.expand_next(problem, &mut room)?;
            budget.spend(stats, 1, self.children.len());
        }
    }
}

impl<S: Clone + Eq + Hash> Builder<S> {
    fn store_children<P: SearchProblem<State = S>>(&mut self, problem: &P, room: &mut Room) -> Result<(), SearchError> {
        if problem.is_reversible() {
            return self.states.intern(problem, &mut self.children, NONE, |_, _, _| ());
        }
        let Arrivals { last, links } = &mut self.arrivals;
        room.reserve(last, self.children.len())?;
        room.reserve(links, self.children.len())?;
        self.states.intern(problem, &mut self.children, NONE, |id, _, from| {
            last.extend((id as usize == last.len()).then_some(NONE));
            if from != NONE {
                let earlier = std::mem::replace(&mut last[id as usize], links.len() as u32);
                links.push(Arrival { from, earlier });
            }
        })
    }

    /// Goals are expanded too: a player may move on from one.
    fn expand_next<P: SearchProblem<State = S>>(&mut self, problem: &P, room: &mut Room) -> Result<(), SearchError> {
        room.reserve(&mut self.ranked, 1)?;
        let id = self.layer.start;
        if problem.is_goal(&self.states[id].state) {
            self.rank(id);
        }
        problem.successors(&self.states[id].state, |_, next| self.children.push(problem, problem.canonical(next), id));
        self.layer.start += 1;
        Ok(())
    }

    fn rank(&mut self, id: u32) {
        if self.states[id].note == NONE {
            self.states[id].note = self.ranked.len() as u32;
            self.ranked.push(id);
        }
    }

    /// Ranks the states that lead to the next ranked ones.
    fn settle_some<P: SearchProblem<State = S>>(&mut self, problem: &P, room: &mut Room) -> Stint<Ranking<S>> {
        let unranked = self.states.len() - self.ranked.len();
        room.reserve(&mut self.ranked, unranked)?;
        let mut sources: Vec<u32> = Vec::new();
        for _ in 0..SETTLE_CHUNK {
            let Some(&id) = self.ranked.get(self.settled) else {
                return Ok(StintEnd::Done(std::mem::take(self).finish(problem)));
            };
            if self.layer_ends.last().is_none_or(|&end| end as usize == self.settled) {
                room.reserve(&mut self.layer_ends, 1)?;
                self.layer_ends.push(self.ranked.len() as u32);
            }
            if let Some(&last) = self.arrivals.last.get(id as usize) {
                let link = |at: u32| self.arrivals.links.get(at as usize);
                sources.extend(
                    std::iter::successors(link(last), |arrival| link(arrival.earlier)).map(|arrival| arrival.from),
                );
            } else {
                problem.successors(&self.states[id].state, |_, next| {
                    sources.extend(self.states.find(problem, &problem.canonical(next)));
                });
            }
            for source in sources.drain(..) {
                self.rank(source);
            }
            self.settled += 1;
        }
        Ok(StintEnd::Busy)
    }

    fn finish<P: SearchProblem<State = S>>(mut self, problem: &P) -> Ranking<S> {
        (0..self.states.len() as u32).for_each(|id| self.rank(id));
        let mut nodes = self.states.into_nodes();
        drop((self.ranked, self.arrivals));
        for place in 0..nodes.len() {
            while nodes[place].note as usize != place {
                let home = nodes[place].note as usize;
                nodes.swap(place, home);
            }
        }
        let mut states: Vec<S> = nodes.into_iter().map(|node| node.state).collect();
        states.shrink_to_fit();
        Ranking::new(problem, states, self.layer_ends, problem.dense_len().is_some())
    }
}
