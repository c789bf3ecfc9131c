//! Builds a distance table in two passes.
//!
//! The first goes forward from the start, and notes every move with the state that it leads *to*. The second is a
//! breadth-first search from all the goals along those notes, so moves need not be reversible.

use crate::search::Stats;
use crate::search::driver::{Budget, Driver, Progress, Stint};
use crate::search::store::{NONE, Node, Registry, Room, bytes_of};
use crate::{SearchError, SearchProblem};
use std::hash::Hash;
use std::num::NonZeroU128;

/// How many states the second pass settles between two looks at the clock.
const SETTLE_CHUNK: usize = 2048;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// Moves to the nearest goal, or [`NONE`].
    pub distance: u32,
    /// The head of the list of moves that lead here.
    last_arrival: u32,
}

struct Arrival {
    from: u32,
    earlier: u32,
}

/// What a finished table holds.
pub(crate) struct Distances<S> {
    pub(super) states: Registry<S, Entry>,
    /// The shortest solutions from each state that has any; `None` once they overflow.
    pub(super) counts: Vec<Option<NonZeroU128>>,
    /// The ids of the solvable states, nearest first, and where each distance ends among them.
    pub(super) ranked: Vec<u32>,
    pub(super) layer_ends: Vec<usize>,
}

impl<S> Default for Distances<S> {
    fn default() -> Self {
        Self { states: Registry::default(), counts: Vec::new(), ranked: Vec::new(), layer_ends: Vec::new() }
    }
}

pub(crate) struct Builder<S> {
    table: Distances<S>,
    arrivals: Vec<Arrival>,
    /// The successors of the last expanded state, until there is room to store them.
    children: Vec<S>,
    /// The first pass: the first state not yet expanded, and the end of its layer.
    next: u32,
    layer_end: u32,
    /// The second pass: how many of the ranked states are done.
    settled: usize,
}

impl<S> Default for Builder<S> {
    fn default() -> Self {
        let (table, arrivals, children) = (Distances::default(), Vec::new(), Vec::new());
        Self { table, arrivals, children, next: 0, layer_end: 0, settled: 0 }
    }
}

impl<P: SearchProblem> Driver<P> for Builder<P::State> {
    type Output = Distances<P::State>;

    fn restart(&mut self, problem: &P, memory: usize) {
        *self = Self::default();
        self.table.states.reset(problem.dense_len(), memory);
        self.children.push(problem.canonical(problem.start()));
    }

    fn advance(&mut self, problem: &P, mut budget: Budget, stats: &mut Stats) -> Stint<Self::Output> {
        loop {
            let mut room = Room::new(budget.memory, self.bytes())?;
            if !self.store_children(problem, &mut room)? {
                return Ok(Progress::Busy);
            }
            let stored = self.table.states.len();
            stats.stored = stored as u64;
            if self.next as usize == stored {
                return self.settle_some(&mut room);
            }
            if budget.expansions == 0 {
                return Ok(Progress::Spent);
            }
            if self.next == self.layer_end {
                self.layer_end = stored as u32;
                stats.depth += 1;
            }
            self.expand_next(problem, &mut room)?;
            budget.expansions -= 1;
            stats.expanded += 1;
            stats.generated += self.children.len() as u64;
        }
    }
}

impl<S: Eq + Hash> Builder<S> {
    /// Returns `false` if the store is still growing.
    fn store_children<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        room: &mut Room,
    ) -> Result<bool, SearchError> {
        let states = &mut self.table.states;
        room.reserve(&mut self.arrivals, self.children.len())?;
        if !states.prepare(self.children.len(), room)? {
            return Ok(false);
        }
        for state in self.children.drain(..) {
            let key = states.key_of(problem, &state)?;
            let id = states.intern(problem, key, Node { state, data: Entry { distance: NONE, last_arrival: NONE } });
            if let Some(from) = self.next.checked_sub(1) {
                let earlier = std::mem::replace(&mut states[id].data.last_arrival, self.arrivals.len() as u32);
                self.arrivals.push(Arrival { from, earlier });
            }
        }
        Ok(true)
    }

    /// Goals are expanded too: a player may move on from one.
    fn expand_next<P: SearchProblem<State = S>>(&mut self, problem: &P, room: &mut Room) -> Result<(), SearchError> {
        let Distances { states, counts, ranked, .. } = &mut self.table;
        room.reserve(counts, 1)?;
        room.reserve(ranked, 1)?;
        let node = &mut states[self.next];
        if problem.is_goal(&node.state) {
            node.data.distance = 0;
            ranked.push(self.next);
        }
        counts.push(Some(NonZeroU128::MIN));
        problem.successors(&node.state, |_, next| self.children.push(problem.canonical(next)));
        self.next += 1;
        Ok(())
    }

    /// Passes distances and counts back from the next ranked states to those that lead to them.
    fn settle_some(&mut self, room: &mut Room) -> Stint<Distances<S>> {
        let Distances { states, counts, ranked, layer_ends } = &mut self.table;
        room.reserve(ranked, states.len() - ranked.len())?;
        for _ in 0..SETTLE_CHUNK {
            let Some(&id) = ranked.get(self.settled) else { return Ok(Progress::Done(std::mem::take(self).table)) };
            let (Entry { distance, last_arrival }, count) = (states[id].data, counts[id as usize]);
            if distance as usize == layer_ends.len() {
                room.reserve(layer_ends, 1)?;
                layer_ends.push(ranked.len());
            }
            let mut arrival = last_arrival;
            while let Some(&Arrival { from, earlier }) = self.arrivals.get(arrival as usize) {
                let (known, sum) = (&mut states[from].data.distance, &mut counts[from as usize]);
                if *known == NONE {
                    (*known, *sum) = (distance + 1, count);
                    ranked.push(from);
                } else if *known == distance + 1 {
                    *sum = sum.zip(count).and_then(|(sum, count)| sum.checked_add(count.get()));
                }
                arrival = earlier;
            }
            self.settled += 1;
        }
        Ok(Progress::Busy)
    }

    fn bytes(&self) -> usize {
        let Distances { states, counts, ranked, layer_ends } = &self.table;
        let table = states.bytes() + bytes_of(counts) + bytes_of(ranked) + bytes_of(layer_ends);
        table + bytes_of(&self.arrivals) + bytes_of(&self.children)
    }
}
