//! The open and the closed list of a best-first search.
//!
//! In a long search, several states of the same priority are expanded before their successors are looked up, so that the
//! cache misses overlap. Any of them could have come first, so the result is still optimal.
//!
//! Invariant: each open state has an entry in the open list, or is `next`. Other entries are stale, and are skipped.

use super::open_list::OpenList;
use crate::search::explored::Visit;
use crate::search::prelude::*;
use crate::search::store::{Growth, InEdges, Readiness, is_on_heap};

/// A larger batch overlaps more misses, and wastes more work at the last priority.
const BATCH_BYTES: usize = 4 << 10;

/// Whether it pays to drop repeats before they are looked up: the search is long, and five successors in six were such.
#[inline]
fn has_many_repeats(generated: u64, stored: usize) -> bool {
    stored >= 1 << 10 && generated >= 6 * stored as u64
}

/// The cheapest known way to a state. It is packed, so that a small state beside it needs no padding.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(super) struct Way {
    pub cost: u64,
    /// The id of its parent; or, where all the cheapest ways are kept, their list among the [`InEdges`].
    pub link: u32,
    /// Whether the state waits to be expanded at this cost.
    pub is_open: bool,
    pub was_expanded: bool,
}

pub(super) const UNREACHED: Way = Way {
    cost: u64::MAX,
    link: NONE,
    is_open: false,
    was_expanded: false,
};
/// No way is cheaper, so a dead end is never looked at again.
const DEAD_END: Way = Way { cost: 0, ..UNREACHED };

/// How a successor that waits to be looked up was reached. It is packed as a [`Way`] is.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(super) struct Offer {
    cost: u64,
    parent: u32,
}

/// The states that a best-first search knows, and the order in which they are due.
pub(super) struct OpenClosed<S> {
    pub states: Store<S, Way, Ids>,
    open: OpenList,
    pub children: Nodes<S, Offer>,
    /// The priority and the id of the next state to expand, which has left the open list. A quantum may end here.
    pub next: Option<(u64, u32)>,
    /// Whether the search keeps to the states that are stored already, and to goals.
    pub is_confined: bool,
}

holds_bytes!(OpenClosed<S>: states, open, children);
default_of!(OpenClosed<S>: states, open, children, next, is_confined);

impl<S: State> OpenClosed<S> {
    pub fn restart(&mut self, problem: &impl Problem<S>, memory: usize) {
        self.states.reset(Numbering::of(problem, memory));
        self.states.set_growth(Growth::within(memory));
        self.open.reset();
        self.children.clear();
        self.children.push_starts(problem, Offer { cost: 0, parent: NONE });
        self.next = None;
    }

    /// Opens each child that is new, or now cheaper to reach. `priority` gets its state, its new cost, and whether it has
    /// been expanded before. Where that gives `None`, the child is passed over, and a new one is not even stored.
    #[inline]
    pub fn open_children(
        &mut self,
        problem: &impl Problem<S>,
        mut all_ways: Option<&mut InEdges>,
        budget: &mut MemoryBudget,
        stats: &mut Stats,
        mut priority: impl FnMut(&S, u64, bool) -> Option<u64>,
    ) -> Fallible<Readiness> {
        self.open.reserve(self.children.len(), budget)?;
        if self.states.prepare(problem, self.children.len(), budget)? == Readiness::Growing {
            return Ok(Readiness::Growing);
        }
        if has_many_repeats(stats.generated, self.states.len()) && !is_on_heap::<S>() {
            let drops_ties = all_ways.is_none();
            self.states.drop_duplicates(problem, &mut self.children, |way, offer| {
                (offer.cost > way.cost) | (offer.cost == way.cost) & drops_ties
            });
        }
        self.states.intern(
            problem,
            &mut self.children,
            UNREACHED,
            |id, is_new, node, Offer { cost, parent }| {
                let way = &mut node.data;
                if cost >= way.cost {
                    // A start that is listed twice is one start.
                    if let Some(all_ways) = all_ways.as_mut().filter(|_| cost == way.cost && parent != NONE) {
                        way.link = all_ways.add(way.link, parent);
                    }
                    return true;
                }
                if self.is_confined && is_new && !problem.is_goal(&node.state) {
                    return false;
                }
                if way.cost == UNREACHED.cost && problem.is_dead_end(&node.state) {
                    *way = DEAD_END;
                    return true;
                }
                let Some(priority) = priority(&node.state, cost, way.was_expanded) else {
                    return false;
                };
                let link = all_ways.as_mut().map_or(parent, |all_ways| all_ways.add(NONE, parent));
                *way = Way {
                    cost,
                    link,
                    is_open: true,
                    ..*way
                };
                self.open.push(priority, id);
                true
            },
        )?;
        stats.stored = self.states.len() as u64;
        Ok(Readiness::Ready)
    }

    /// Makes the open state of the least priority the next.
    #[inline]
    pub fn pick_least(&mut self) {
        self.next = self.pop_open(OpenList::pop);
    }

    /// Lists the successors of the state `parent` as children.
    #[inline]
    pub fn expand(&mut self, problem: &impl Problem<S>, parent: u32, limits: &mut Limits, stats: &mut Stats) {
        let before = self.children.len();
        let node = &self.states[parent];
        problem.successors(&node.state, |mv, next| {
            let cost = node.data.cost + u64::from(problem.cost(&node.state, &mv));
            self.children
                .push(problem, problem.canonical(next), Offer { cost, parent });
        });
        limits.spend(stats, 1, self.children.len() - before);
    }

    /// Is done with the state `id`. If a batch is wanted and has room, another of the same `priority` is next.
    #[inline]
    pub fn close(&mut self, (priority, id): (u64, u32), wants_batch: bool) {
        let way = &mut self.states[id].data;
        way.is_open = false;
        way.was_expanded = true;
        let goes_on = wants_batch && !is_on_heap::<S>() && self.children.load() < BATCH_BYTES;
        self.next = if goes_on {
            self.pop_open(|open| open.pop_at(priority))
        } else {
            None
        };
    }

    /// The states from a start to the state `id`, where each link is a parent.
    pub fn path_to(&self, id: u32) -> Vec<S> {
        self.states.path_to(id, |way| way.link)
    }

    /// Calls `emit` with each stored state, and then with each that waits to be looked up. Each link must be a parent.
    pub fn each_visit<'s>(&'s self, mut emit: impl FnMut(&'s S, Visit<'s, S>)) {
        let visit = |cost: u64, parent: u32, is_open: bool| Visit {
            cost,
            parent: self.states.nodes().get(parent as usize).map(|parent| &parent.state),
            is_open,
        };
        for Node { state, data: way } in self.states.nodes().iter() {
            emit(state, visit(way.cost, way.link, way.is_open));
        }
        for Node { state, data: offer } in self.children.iter() {
            emit(state, visit(offer.cost, offer.parent, true));
        }
    }

    /// The first entry that `pop` gives and that is not stale.
    #[inline]
    fn pop_open(&mut self, pop: impl Fn(&mut OpenList) -> Option<(u64, u32)>) -> Option<(u64, u32)> {
        while let Some((priority, id)) = pop(&mut self.open) {
            if self.states[id].data.is_open {
                return Some((priority, id));
            }
        }
        None
    }
}
