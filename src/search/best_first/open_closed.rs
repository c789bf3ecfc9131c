//! The open and the closed list of a best-first search.
//!
//! In a long search, several states of the same priority are expanded before their successors are looked up, so that the
//! cache misses overlap. Any of them could have come first, so the result is still optimal.
//!
//! Invariant: each open state has an entry in the open list, or is `next`. Other entries are stale, and are skipped.

use super::node::{Edge, NodeData, generate};
use super::open_list::{OpenList, Priority};
use crate::search::prelude::*;
use crate::search::store::{InEdges, Readiness, is_on_heap};
use std::borrow::Borrow;

/// A larger batch overlaps more cache misses, and wastes more work in the last layer.
const BATCH_BYTES: usize = 4 << 10;

/// The store of a search that holds its states as they are.
pub(in crate::search) type PlainStore<S> = Store<S, NodeData, Ids>;

/// A state that is about to be opened, because it is new or has been reached by a cheaper path.
pub(super) struct Candidate<'a, S> {
    pub id: u32,
    pub state: &'a S,
    pub g: u64,
}

/// The states that a best-first search knows, and the order in which it will expand them.
pub(super) struct OpenClosed<S, C = PlainStore<S>> {
    pub states: C,
    open: OpenList,
    /// The successors that have yet to be looked up.
    pub successors: Nodes<S, Edge>,
    /// The priority and the id of the next state to expand, which is not in the open list. A quantum may end here.
    pub next: Option<(Priority, u32)>,
    /// The priority of the last expanded state. No entry of the open list is less, until successors are opened.
    last_priority: u64,
    /// Whether entries go into the open list with a tie-breaker of 0, which is quicker. The driver may
    /// [requeue](Self::requeue_next) those that reach the front.
    pub defers_ties: bool,
    /// Whether the search keeps to the states that are stored already, and to goals.
    pub is_confined: bool,
}

holds_bytes!(OpenClosed<S, C: Bytes>: states, open, successors);
default_of!(OpenClosed<S, C: Default>: states, open, successors, next, last_priority, defers_ties, is_confined);

impl<S: State, C: Interner<S, NodeData>> OpenClosed<S, C> {
    pub fn restart(&mut self, problem: &impl Problem<S>, memory: usize) {
        self.states.restart(problem, memory);
        self.open.reset();
        self.successors.clear();
        self.successors.push_starts(problem, Edge::START);
        self.next = None;
        self.last_priority = 0;
    }

    /// Opens each successor that is new, or now cheaper to reach. One for which `priority` gives `None` is skipped, and is
    /// not even stored. With `all_parents`, it records every edge that reaches a state at its least g.
    #[inline]
    pub fn open_successors(
        &mut self,
        problem: &impl Problem<S>,
        mut all_parents: Option<&mut InEdges>,
        budget: &mut MemoryBudget,
        stats: &mut Stats,
        mut priority: impl FnMut(Candidate<S>) -> Option<Priority>,
    ) -> Fallible<Readiness> {
        // The extra entry is for `requeue_next`.
        self.open.reserve(self.successors.len() + 1, budget)?;
        if self.states.prepare_for(problem, &self.successors, budget)? == Readiness::Growing {
            return Ok(Readiness::Growing);
        }
        let ignores_equal_g = all_parents.is_none();
        self.states.intern(
            problem,
            &mut self.successors,
            NodeData::UNREACHED,
            |data, edge| edge.g + u64::from(ignores_equal_g) > data.g(),
            |Interned {
                 id,
                 is_new,
                 state,
                 data,
             },
             Edge { g, parent }| {
                if let Some(parents) = all_parents.as_mut().filter(|_| g == data.g()) {
                    // A start that is listed twice is one start.
                    if parent != NONE {
                        data.link = parents.add(data.link, parent);
                    }
                    return true;
                }
                if self.is_confined && is_new && !problem.is_goal(state) {
                    return false;
                }
                if !data.is_reached() && problem.is_dead_end(state) {
                    *data = NodeData::DEAD_END;
                    return true;
                }
                let Some(priority) = priority(Candidate { id, state, g }) else {
                    return false;
                };
                let link = all_parents.as_mut().map_or(parent, |parents| parents.add(NONE, parent));
                *data = NodeData::open(g, link);

                // A successor that would leave the open list at once need not enter it.
                let is_first = priority.value <= self.last_priority && self.next.is_none_or(|next| priority <= next.0);
                let entry = if is_first {
                    self.next.replace((priority, id))
                } else {
                    Some((priority, id))
                };
                if let Some((priority, id)) = entry {
                    let deferred = Priority::of(priority.value);
                    self.open.push(if self.defers_ties { deferred } else { priority }, id);
                }
                true
            },
        )?;
        stats.stored = self.states.len() as u64;
        Ok(Readiness::Ready)
    }

    /// Makes the open state of the least priority the next, unless a successor is the next already.
    #[inline]
    pub fn pick_least(&mut self) {
        if self.next.is_none() {
            self.next = self.pop_open(OpenList::pop);
        }
    }

    /// Puts the next state back into the open list, under another priority.
    #[inline(never)]
    pub fn requeue_next(&mut self, priority: Priority) {
        if let Some((_, id)) = self.next.take() {
            self.open.push(priority, id);
        }
    }

    /// Expands the state `id`. Returns how the quantum ends instead, if the state is a goal or no expansion is left.
    #[inline]
    pub fn expand_unless_goal(
        &mut self,
        problem: &impl Problem<S>,
        id: u32,
        limits: &mut Limits,
        stats: &mut Stats,
    ) -> Fallible<Option<Progress<()>>> {
        let parent = self.states.state(problem, id)?;
        if problem.is_goal(parent.borrow()) {
            return Ok(Some(Progress::Done(())));
        }
        if limits.expansions == 0 {
            return Ok(Some(Progress::Spent));
        }
        let from = Edge {
            g: self.states.data(id).g(),
            parent: id,
        };
        let generated = generate(problem, parent.borrow(), from, &mut self.successors);
        limits.spend(stats, 1, generated);
        Ok(None)
    }

    /// Closes the next state. If a batch is wanted and has room, another state of the same priority becomes the next.
    #[inline]
    pub fn close_next(&mut self, wants_batch: bool) {
        let Some((priority, id)) = self.next.take() else { return };
        self.last_priority = priority.value;
        self.states.data_mut(id).close();
        if wants_batch && !is_on_heap::<S>() && self.successors.load() < BATCH_BYTES {
            self.next = self.pop_open(|open| open.pop_at(priority.value));
        }
    }

    /// Turns the result of [`expand_unless_goal`](Self::expand_unless_goal) into that of a search for one path.
    pub fn with_path(&self, problem: &impl Problem<S>, end: Progress<()>, id: u32) -> Advance<Path<S>> {
        end.try_map(|()| self.states.trace_path(problem, id, |data| data.link).map(Some))
    }

    /// The first entry that `pop` gives and that is not stale.
    #[inline]
    fn pop_open(&mut self, pop: impl Fn(&mut OpenList) -> Option<(Priority, u32)>) -> Option<(Priority, u32)> {
        while let Some((priority, id)) = pop(&mut self.open) {
            if self.states.data(id).is_open() {
                return Some((priority, id));
            }
        }
        None
    }
}

impl<S: State> OpenClosed<S> {
    /// Expands the state `id`, for a search that does not stop at goals.
    #[inline]
    pub fn expand(&mut self, problem: &impl Problem<S>, id: u32, limits: &mut Limits, stats: &mut Stats) {
        let Node { state, data } = &self.states[id];
        let generated = generate(
            problem,
            state,
            Edge {
                g: data.g(),
                parent: id,
            },
            &mut self.successors,
        );
        limits.spend(stats, 1, generated);
    }
}

/// The end of a search whose open list is empty. That is no proof if it `has_pruned` a path for exceeding `max_cost`.
pub(super) fn exhausted<S>(has_pruned: bool) -> Advance<Path<S>> {
    if has_pruned {
        Err(SearchError::Stopped(StopReason::CostLimit))
    } else {
        Ok(Progress::Done(None))
    }
}
