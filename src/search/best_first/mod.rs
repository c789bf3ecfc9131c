//! Searches that expand the most promising state first: [`astar`], [`reach`] and [`all_cheapest`].
//!
//! In a long search, several states of the same priority are expanded before their successors are looked up, so that the
//! cache misses overlap. Any of them could have come first, so the result is still optimal.

mod astar;
mod cheapest;
mod open_list;
mod reach;
mod unmerged;
mod ways;

pub(super) use astar::AStar;
pub use astar::astar;
pub use cheapest::{Cheapest, all_cheapest};
pub(super) use open_list::OpenList;
pub(super) use reach::Flood;
pub use reach::{Reach, reach};
pub(super) use ways::AllWays;

use super::Stats;
use super::driver::{Budget, Stint, StintEnd, ready};
use super::store::{Growth, NONE, Nodes, Numbering, Room, Store, holds_bytes};
use crate::SearchProblem;
use std::hash::Hash;

const BATCH_BYTES: usize = 4 << 10;

/// The cheapest known way to a state.
#[derive(Clone, Copy)]
struct Way {
    cost: u64,
    /// Where it comes from, as the search's [`Links`] have it.
    link: u32,
    /// Whether the state waits to be expanded at this cost. If not, its entries in the open list are stale.
    is_open: bool,
}

const UNREACHED: Way = Way { cost: u64::MAX, link: NONE, is_open: false };

/// How a successor that waits to be looked up was reached.
#[derive(Clone, Copy)]
struct Offer {
    cost: u64,
    parent: u32,
}

/// What a search remembers of the ways to a state.
trait Links {
    /// The link of a state that `parent` reaches more cheaply than any before.
    fn first(&mut self, parent: u32) -> u32;

    /// The link of a state that `parent` reaches as cheaply as `link` does.
    fn another(&mut self, link: u32, parent: u32) -> u32;
}

/// One parent, whose id is the link.
struct OneParent;

impl Links for OneParent {
    #[inline]
    fn first(&mut self, parent: u32) -> u32 {
        parent
    }

    #[inline]
    fn another(&mut self, link: u32, _: u32) -> u32 {
        link
    }
}

/// The states that a best-first search knows, and the order in which they are due.
struct Agenda<S> {
    states: Store<S, Way>,
    open: OpenList,
    children: Nodes<S, Offer>,
    /// The priority and the id of the next state to expand, which has left the open list. A stint may end here.
    next: Option<(u64, u32)>,
}

holds_bytes!(Agenda<S>: states, open, children);

impl<S> Default for Agenda<S> {
    fn default() -> Self {
        Self { states: Store::default(), open: OpenList::default(), children: Nodes::default(), next: None }
    }
}

impl<S: Clone + Eq + Hash> Agenda<S> {
    fn restart<P: SearchProblem<State = S>>(&mut self, problem: &P, memory: usize) {
        self.states.reset(Numbering::ids(problem.dense_len(), memory));
        self.states.set_growth(Growth::within(memory));
        self.open.reset();
        self.children.clear();
        self.children.push_starts(problem, Offer { cost: 0, parent: NONE });
        self.next = None;
    }

    /// Opens each child that is new, or now cheaper to reach, and finds the next state to expand.
    #[inline]
    fn open_children<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        links: &mut impl Links,
        room: &mut Room,
        stats: &mut Stats,
    ) -> Stint<()> {
        self.open.reserve(self.children.len(), room)?;
        ready!(self.states.prepare(self.children.len(), room));
        self.states.intern(problem, &mut self.children, UNREACHED, |id, node, Offer { cost, parent }| {
            if cost < node.note.cost {
                node.note = Way { cost, link: links.first(parent), is_open: true };
                self.open.push(cost + u64::from(problem.heuristic(&node.state)), id);
            } else if cost == node.note.cost {
                node.note.link = links.another(node.note.link, parent);
            }
        })?;
        stats.stored = self.states.len() as u64;
        self.next = self.pop_open(OpenList::pop);
        Ok(StintEnd::Done(()))
    }

    /// Lists the successors of the state `parent` as children.
    #[inline]
    fn expand<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        parent: u32,
        budget: &mut Budget,
        stats: &mut Stats,
    ) {
        let before = self.children.len();
        let node = &self.states[parent];
        problem.successors(&node.state, |mv, next| {
            let cost = node.note.cost + u64::from(problem.cost(&node.state, &mv));
            self.children.push(problem, problem.canonical(next), Offer { cost, parent });
        });
        budget.spend(stats, 1, self.children.len() - before);
    }

    /// Is done with the state `id`. If a batch is wanted and has room, another of the same `priority` is next.
    #[inline]
    fn close(&mut self, (priority, id): (u64, u32), wants_batch: bool) {
        self.states[id].note.is_open = false;
        let goes_on = wants_batch && self.children.load() < BATCH_BYTES;
        self.next = if goes_on { self.pop_open(|open| open.pop_at(priority)) } else { None };
    }

    /// The first entry that `pop` gives and that is not stale.
    #[inline]
    fn pop_open(&mut self, pop: impl Fn(&mut OpenList) -> Option<(u64, u32)>) -> Option<(u64, u32)> {
        std::iter::from_fn(|| pop(&mut self.open)).find(|&(_, id)| self.states[id].note.is_open)
    }
}
