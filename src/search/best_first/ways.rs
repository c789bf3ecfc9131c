//! The search behind [`all_cheapest`](super::all_cheapest).
//!
//! A* goes on until every priority is above the least cost, and notes each cheapest arrival at a state. A second pass
//! follows the arrivals back from the goals, and so finds the states of the cheapest solutions.

use super::unmerged::Unmerged;
use super::{Agenda, Links};
use crate::search::driver::{Budget, Driver, Stint, StintEnd};
use crate::search::store::{NONE, Room, holds_bytes};
use crate::{SearchProblem, Stats};
use std::hash::Hash;

/// How many states the second pass visits between two looks at the clock.
const MARK_CHUNK: usize = 2048;

/// A move to a state, in a list of such. One from [`NONE`] makes the state a start.
pub(super) struct Arrival {
    from: u32,
    earlier: u32,
}

impl Links for Vec<Arrival> {
    #[inline]
    fn first(&mut self, parent: u32) -> u32 {
        self.push(Arrival { from: parent, earlier: NONE });
        self.len() as u32 - 1
    }

    #[inline]
    fn another(&mut self, link: u32, parent: u32) -> u32 {
        // A start that is listed twice is one start.
        if parent == NONE {
            return link;
        }
        self.push(Arrival { from: parent, earlier: link });
        self.len() as u32 - 1
    }
}

pub(in crate::search) struct AllWays<S> {
    pub(super) agenda: Agenda<S>,
    arrivals: Vec<Arrival>,
    /// The cost of the first goal, or `u64::MAX`.
    pub(super) cost: u64,
    /// The states of the cheapest solutions. The goals come first.
    pub(super) marked: Vec<u32>,
    pub(super) goals: usize,
    /// For each state its place in `marked`, or [`NONE`]. Empty during the first pass.
    pub(super) places: Vec<u32>,
    visited: usize,
}

holds_bytes!(AllWays<S>: agenda, arrivals, marked, places);

impl<S> Default for AllWays<S> {
    fn default() -> Self {
        Self {
            agenda: Agenda::default(),
            arrivals: Vec::new(),
            cost: u64::MAX,
            marked: Vec::new(),
            goals: 0,
            places: Vec::new(),
            visited: 0,
        }
    }
}

impl<P: SearchProblem> Driver<P> for AllWays<P::State> {
    type Output = Option<Self>;

    fn restart(&mut self, problem: &P, memory: usize) {
        *self = Self::default();
        self.agenda.restart(&Unmerged::<P, true>(problem), memory);
    }

    fn advance(&mut self, problem: &P, mut budget: Budget, stats: &mut Stats) -> Stint<Self::Output> {
        let problem = &Unmerged::<P, true>(problem);
        while self.places.is_empty() {
            let mut room = Room::beside(self, budget.memory)?;
            room.reserve(&mut self.marked, 1)?;
            if self.agenda.next.is_none() {
                room.reserve(&mut self.arrivals, self.agenda.children.len())?;
                if let StintEnd::Busy = self.agenda.open_children(problem, &mut self.arrivals, &mut room, stats)? {
                    return Ok(StintEnd::Busy);
                }
            }
            let Some((bound, id)) = self.agenda.next.filter(|&(bound, _)| bound <= self.cost) else {
                if self.marked.is_empty() {
                    return Ok(StintEnd::Done(None));
                }
                room.reserve(&mut self.places, self.agenda.states.len())?;
                self.mark_goals();
                break;
            };
            stats.depth = stats.depth.max(bound);
            budget.allow_cost(stats.depth)?;
            let node = &self.agenda.states[id];
            if problem.is_goal(&node.state) {
                self.cost = self.cost.min(node.note.cost);
                self.marked.push(id);
            } else if budget.expansions == 0 {
                return Ok(StintEnd::Spent);
            } else {
                self.agenda.expand(problem, id, &mut budget, stats);
            }
            self.agenda.close((bound, id), true);
        }
        self.mark_some(budget.memory)
    }
}

impl<S: Clone + Eq + Hash> AllWays<S> {
    /// Where the cheapest moves to the state `id` come from.
    pub(super) fn parents(&self, id: u32) -> impl Iterator<Item = u32> {
        let first = self.arrivals.get(self.agenda.states[id].note.link as usize);
        std::iter::successors(first, |arrival| self.arrivals.get(arrival.earlier as usize)).map(|arrival| arrival.from)
    }

    fn mark_goals(&mut self) {
        self.places.resize(self.agenda.states.len(), NONE);
        self.marked.sort_unstable();
        self.marked.dedup();
        self.marked.retain(|&id| self.agenda.states[id].note.cost == self.cost);
        self.goals = self.marked.len();
        for (place, &id) in (0..).zip(&self.marked) {
            self.places[id as usize] = place;
        }
    }

    fn mark_some(&mut self, memory: usize) -> Stint<Option<Self>> {
        let mut parents: Vec<u32> = Vec::new();
        for _ in 0..MARK_CHUNK {
            let Some(&id) = self.marked.get(self.visited) else {
                return Ok(StintEnd::Done(Some(std::mem::take(self))));
            };
            parents.extend(self.parents(id).filter(|&parent| parent != NONE));
            Room::beside(self, memory)?.reserve(&mut self.marked, parents.len())?;
            for parent in parents.drain(..) {
                if self.places[parent as usize] == NONE {
                    self.places[parent as usize] = self.marked.len() as u32;
                    self.marked.push(parent);
                }
            }
            self.visited += 1;
        }
        Ok(StintEnd::Busy)
    }
}
