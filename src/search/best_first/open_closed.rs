//! The open and the closed list of a best-first search.
//!
//! In a long search, several states of the same priority are expanded before their successors are looked up, so that the
//! cache misses overlap. Any of them could have come first, so the result is still optimal.
//!
//! Invariant: each open state has an entry in the open list, or is `next`. Other entries are stale, and are skipped.

use super::open_list::{OpenList, Priority};
use crate::search::prelude::*;
use crate::search::store::{Growth, InEdges, Readiness, is_on_heap};
use crate::search::visit::Visit;

/// A larger batch overlaps more cache misses, and wastes more work in the last layer.
const BATCH_BYTES: usize = 4 << 10;

/// Whether it pays to drop duplicates in a pass of their own: the search is long, and five successors in six were such.
#[inline]
fn has_many_duplicates(generated: u64, stored: usize) -> bool {
    stored >= 1 << 10 && generated >= 6 * stored as u64
}

/// What the search knows about a stored state. It is packed, so that a small state beside it needs no padding.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(super) struct NodeData {
    /// The cost of the cheapest known path to it.
    pub g: u64,
    /// The id of its parent; or, where all the cheapest paths are kept, the list of its parents among the [`InEdges`].
    pub link: u32,
    /// Whether the state waits to be expanded at this g.
    pub is_open: bool,
    pub was_expanded: bool,
}

impl NodeData {
    pub const UNREACHED: Self = Self {
        g: u64::MAX,
        link: NONE,
        is_open: false,
        was_expanded: false,
    };
    /// No path is cheaper, so a dead end is never looked at again.
    const DEAD_END: Self = Self {
        g: 0,
        ..Self::UNREACHED
    };
}

/// How a successor that waits to be looked up was reached. It is packed as [`NodeData`] is.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(super) struct Edge {
    pub g: u64,
    pub parent: u32,
}

impl Edge {
    pub const START: Self = Self { g: 0, parent: NONE };
}

/// Adds to `successors` those of `state`, which is the node `parent` and has this `g`. Returns their number.
#[inline]
pub(super) fn generate<P: SearchProblem>(
    problem: &P,
    state: &P::State,
    Edge { g, parent }: Edge,
    successors: &mut Nodes<P::State, Edge>,
) -> usize {
    let before = successors.len();
    problem.successors(state, |mv, next| {
        let g = g + u64::from(problem.cost(state, &mv));
        successors.push(problem, problem.canonical(next), Edge { g, parent });
    });
    successors.len() - before
}

/// The end of a search whose open list is empty. That is no proof if it `has_pruned` a path for exceeding `max_cost`.
pub(super) fn exhausted<S>(has_pruned: bool) -> Advance<Path<S>> {
    if has_pruned {
        Err(SearchError::Stopped(StopReason::CostLimit))
    } else {
        Ok(Progress::Done(None))
    }
}

/// The states that a best-first search knows, and the order in which it will expand them.
pub(super) struct OpenClosed<S> {
    pub states: Store<S, NodeData, Ids>,
    open: OpenList,
    /// Those that wait to be looked up.
    pub successors: Nodes<S, Edge>,
    /// The priority and the id of the next state to expand, which has left the open list. A quantum may end here.
    pub next: Option<(Priority, u32)>,
    /// Whether the search keeps to the states that are stored already, and to goals.
    pub is_confined: bool,
}

holds_bytes!(OpenClosed<S>: states, open, successors);
default_of!(OpenClosed<S>: states, open, successors, next, is_confined);

impl<S: State> OpenClosed<S> {
    pub fn restart(&mut self, problem: &impl Problem<S>, memory: usize) {
        self.states.reset(Numbering::of(problem, memory));
        self.states.set_growth(Growth::within(memory));
        self.open.reset();
        self.successors.clear();
        self.successors.push_starts(problem, Edge::START);
        self.next = None;
    }

    /// Opens each successor that is new, or now cheaper to reach. `priority` gets its state, its new g, and whether it has
    /// been expanded before. Where that gives `None` the successor is skipped, and a new one is not even stored.
    #[inline]
    pub fn open_successors(
        &mut self,
        problem: &impl Problem<S>,
        mut all_parents: Option<&mut InEdges>,
        budget: &mut MemoryBudget,
        stats: &mut Stats,
        mut priority: impl FnMut(&S, u64, bool) -> Option<Priority>,
    ) -> Fallible<Readiness> {
        // The extra entry is for `requeue_next`.
        self.open.reserve(self.successors.len() + 1, budget)?;
        if self.states.prepare(problem, self.successors.len(), budget)? == Readiness::Growing {
            return Ok(Readiness::Growing);
        }
        if has_many_duplicates(stats.generated, self.states.len()) && !is_on_heap::<S>() {
            let drops_ties = all_parents.is_none();
            self.states
                .drop_duplicates(problem, &mut self.successors, |data, edge| {
                    (edge.g > data.g) | (edge.g == data.g) & drops_ties
                });
        }
        self.states.intern(
            problem,
            &mut self.successors,
            NodeData::UNREACHED,
            |id, is_new, node, Edge { g, parent }| {
                let data = &mut node.data;
                if g >= data.g {
                    // A start that is listed twice is one start.
                    if let Some(parents) = all_parents.as_mut().filter(|_| g == data.g && parent != NONE) {
                        data.link = parents.add(data.link, parent);
                    }
                    return true;
                }
                if self.is_confined && is_new && !problem.is_goal(&node.state) {
                    return false;
                }
                if data.g == NodeData::UNREACHED.g && problem.is_dead_end(&node.state) {
                    *data = NodeData::DEAD_END;
                    return true;
                }
                let Some(priority) = priority(&node.state, g, data.was_expanded) else {
                    return false;
                };
                data.g = g;
                data.link = all_parents.as_mut().map_or(parent, |parents| parents.add(NONE, parent));
                data.is_open = true;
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

    /// Puts the next state back into the open list, under another priority.
    #[inline(never)]
    pub fn requeue_next(&mut self, priority: Priority) {
        if let Some((_, id)) = self.next.take() {
            self.open.push(priority, id);
        }
    }

    /// Generates the successors of the state `parent`.
    #[inline]
    pub fn expand(&mut self, problem: &impl Problem<S>, parent: u32, limits: &mut Limits, stats: &mut Stats) {
        let Node { state, data } = &self.states[parent];
        let generated = generate(problem, state, Edge { g: data.g, parent }, &mut self.successors);
        limits.spend(stats, 1, generated);
    }

    /// Closes the next state. If a batch is wanted and has room, another state of the same priority becomes the next.
    #[inline]
    pub fn close_next(&mut self, wants_batch: bool) {
        let Some((priority, id)) = self.next.take() else { return };
        let data = &mut self.states[id].data;
        data.is_open = false;
        data.was_expanded = true;
        if wants_batch && !is_on_heap::<S>() && self.successors.load() < BATCH_BYTES {
            self.next = self.pop_open(|open| open.pop_at(priority.value));
        }
    }

    /// The states from a start to the state `id`. Each link must be a parent.
    pub fn path_to(&self, id: u32) -> Vec<S> {
        self.states.path_to(id, |data| data.link)
    }

    /// Calls `emit` with each stored state, and then with each that waits to be looked up. Each link must be a parent.
    pub fn each_visit<'s>(&'s self, mut emit: impl FnMut(&'s S, Visit<'s, S>)) {
        let visit = |g: u64, parent: u32, is_open: bool| Visit {
            g,
            parent: self.states.nodes().get(parent as usize).map(|parent| &parent.state),
            is_open,
        };
        for Node { state, data } in self.states.nodes().iter() {
            emit(state, visit(data.g, data.link, data.is_open));
        }
        for Node { state, data: edge } in self.successors.iter() {
            emit(state, visit(edge.g, edge.parent, true));
        }
    }

    /// The first entry that `pop` gives and that is not stale.
    #[inline]
    fn pop_open(&mut self, pop: impl Fn(&mut OpenList) -> Option<(Priority, u32)>) -> Option<(Priority, u32)> {
        while let Some((priority, id)) = pop(&mut self.open) {
            if self.states[id].data.is_open {
                return Some((priority, id));
            }
        }
        None
    }
}
