//! Searches a subtree depth first, in batches of states of the same depth.
//!
//! With one state at a time, each expansion depends on the one before. Those of a batch are independent, so the
//! processor overlaps them and their cache misses, and no step is copied to a stack.
//!
//! Where each move costs 1, all goals of a round have the same depth, and the states of a depth come in the usual
//! order. So it finds the same goal as the plain search. If the problem turns out not to suit batches, it reports that,
//! and the plain search does the subtree again.

use crate::search::prelude::*;
use std::hint::select_unpredictable;

/// The most bytes for the states of all depths, and for the successors of one batch. More would not fit into the first
/// two cache levels.
const NODE_BYTES: usize = 48 << 10;
const CHILD_BYTES: usize = 16 << 10;
/// A batch has at most this many states, and at most this fraction (1/n) of those that would still fit.
const WIDTH: usize = 32;
const PART_OF_ROOM: usize = 24;
/// The first node is the parent of the root.
const ROOT: usize = 1;

pub(super) enum BatchEnd {
    Spent,
    /// The batch of these nodes is done.
    Passed(Range<usize>),
    Found(usize),
    Exhausted,
    Unsuited,
}

pub(super) struct Batched<S> {
    /// Each has the index of its parent. Those of one depth follow the batch that they came from.
    nodes: Nodes<S, u32>,
    /// For each depth, the nodes that no batch has taken. The last ones go first.
    levels: Vec<Range<usize>>,
    /// The rest of the batch, the successors of its expanded states, and the last goal among them.
    batch: Range<usize>,
    children: Nodes<S, u32>,
    goal: Option<usize>,
    root_cost: u64,
}

holds_bytes!(Batched<S>: nodes, levels, children);
default_of!(Batched<S>: nodes, levels, batch, children, goal, root_cost);

impl<S: Clone + Eq> Batched<S> {
    #[inline]
    pub fn is_running(&self) -> bool {
        !self.levels.is_empty()
    }

    /// Starts at `root`, which was reached from `parent` at this `cost`.
    pub fn begin(&mut self, problem: &impl Problem<S>, parent: &S, root: &S, cost: u64) {
        self.nodes.clear();
        // This allocation is optional. If it fails, the list grows as needed.
        _ = self.nodes.fit(NODE_BYTES / size_of::<Node<S, u32>>(), usize::MAX);
        self.nodes.push(problem, parent.clone(), 0);
        self.nodes.push(problem, root.clone(), 0);
        self.levels.push(ROOT..ROOT);
        self.batch = ROOT..ROOT + 1;
        self.root_cost = cost;
    }

    /// The states after the root, up to the node `id`.
    pub fn path_to(&self, mut id: usize) -> Vec<S> {
        let mut path: Vec<S> = Vec::new();
        while id != ROOT {
            path.push(self.nodes[id].state.clone());
            id = self.nodes[id].data as usize;
        }
        path.reverse();
        path
    }

    /// Processes one batch. Each f above the `bound` may lower `next_bound`.
    #[inline]
    pub fn advance(
        &mut self,
        problem: &impl Problem<S>,
        (bound, next_bound): (u64, &mut u64),
        limits: &mut Limits,
        stats: &mut Stats,
    ) -> BatchEnd {
        if self.batch.is_empty() && !self.take_batch(problem) {
            return BatchEnd::Exhausted;
        }
        let whole = self.levels[self.levels.len() - 1].end..self.batch.end;
        if !self.expand(problem, limits, stats) {
            return BatchEnd::Unsuited;
        }
        if !self.batch.is_empty() {
            return BatchEnd::Spent;
        }
        if let Some(goal) = self.goal.take() {
            self.levels.clear();
            self.children.clear();
            return BatchEnd::Found(goal);
        }
        self.retain_from(problem, bound, next_bound);
        if self.nodes.load() + self.children.load() > NODE_BYTES {
            return BatchEnd::Unsuited;
        }
        self.levels
            .push(self.nodes.len()..self.nodes.len() + self.children.len());
        self.nodes.append(problem, &mut self.children);
        BatchEnd::Passed(whole)
    }

    /// Returns `false` if no node is left.
    #[inline]
    fn take_batch(&mut self, problem: &impl Problem<S>) -> bool {
        while self.levels.pop_if(|level| Range::is_empty(level)).is_some() {}
        let Some(level) = self.levels.last_mut() else {
            return false;
        };
        self.nodes.truncate(problem, level.end);
        let room = NODE_BYTES.saturating_sub(self.nodes.load()) * self.nodes.len() / self.nodes.load();
        self.batch = level.end - (room / PART_OF_ROOM).clamp(1, WIDTH).min(level.len())..level.end;
        level.end = self.batch.start;
        true
    }

    /// Expands as much of the batch as the limits allow. Returns whether the problem still suits batches.
    #[inline(never)]
    fn expand(&mut self, problem: &impl Problem<S>, limits: &mut Limits, stats: &mut Stats) -> bool {
        let nodes = &self.nodes[..];
        let mut children = std::mem::take(&mut self.children);
        let first = self.batch.start;
        let mut id = self.batch.start;
        let end = self.batch.end.min(first.saturating_add(limits.expansions));
        let mut generated: usize = 0;
        let mut is_suited: bool = true;
        while id < end && is_suited {
            let Node { state, data: parent } = &nodes[id];
            let parent = &nodes[*parent as usize].state;
            if problem.is_goal(state) {
                self.goal = Some(id);
            } else if !problem.is_dead_end(state) {
                problem.successors(state, |mv, next| {
                    generated += 1;
                    let next = problem.canonical(next);
                    if next != *parent {
                        is_suited &= problem.cost(state, &mv) == 1;
                        children.push(problem, next, id as u32);
                    }
                });
            }
            is_suited &= children.load() <= CHILD_BYTES;
            id += 1;
        }
        self.children = children;
        self.batch.start = id;
        limits.spend(stats, id - first, generated);
        is_suited
    }

    /// Keeps the successors that are within the bound. The heuristic gets a loop of its own, because its table lookups
    /// cause the cache misses.
    #[inline(never)]
    fn retain_from(&mut self, problem: &impl Problem<S>, bound: u64, next_bound: &mut u64) {
        let cost = self.root_cost + self.levels.len() as u64;
        let mut least_over = *next_bound;
        self.children.retain_from(0, problem, |Node { state, .. }| {
            let sum = cost + u64::from(problem.heuristic(state));
            least_over = least_over.min(select_unpredictable(sum <= bound, u64::MAX, sum));
            sum <= bound
        });
        *next_bound = least_over;
    }
}
