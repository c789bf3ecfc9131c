//! Breadth-first search.
//!
//! The tree lists the states in the order of discovery, so it is also the queue. A few states at a time are expanded
//! into a batch, and the batch then joins the tree: two tight loops run faster than one that does both.

use super::driver::{Budget, Driver, Path, Stint, StintEnd, ready};
use super::store::{NONE, Nodes, Numbering, Room, Store, holds_bytes};
use super::{Search, Stats};
use crate::{Outcome, SearchProblem};
use std::hash::Hash;
use std::ops::Range;

/// A batch of this size stays in the first-level cache.
pub(super) const BATCH_BYTES: usize = 8 << 10;

/// Finds a solution with the fewest moves, by breadth-first search.
///
/// It ignores costs and the heuristic, and stores every state that is nearer than the goal. [`Search`] adds limits.
///
/// # Errors
///
/// If the allocator refuses memory, or a hook of the problem breaks its contract.
///
/// ```
/// use puzzle_search::{bfs, theseus::Labyrinth};
///
/// let labyrinth: Labyrinth = "2 3\n<><\n><>\n1 1\n2 1".parse()?;
/// assert_eq!(bfs(&labyrinth)?.unwrap().steps(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn bfs<P: SearchProblem>(problem: &P) -> Outcome<P> {
    Search::new(problem).bfs()
}

impl<P: SearchProblem, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds a solution with the fewest moves, as [`bfs`](fn@bfs) does.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a hook of the problem breaks its contract.
    pub fn bfs(&mut self) -> Outcome<P> {
        self.solve::<Bfs<P::State>>()
    }
}

/// States, each with the id of its parent.
pub(super) type Tree<S> = Store<S, u32>;

pub(super) struct Bfs<S> {
    pub tree: Tree<S>,
    batch: Nodes<S, u32>,
    /// The states of the present layer that are not yet expanded.
    pub layer: Range<usize>,
}

holds_bytes!(Bfs<S>: tree, batch);

impl<S> Default for Bfs<S> {
    fn default() -> Self {
        Self { tree: Tree::default(), batch: Nodes::default(), layer: 0..0 }
    }
}

impl<P: SearchProblem> Driver<P> for Bfs<P::State> {
    type Output = Path<P::State>;

    fn restart(&mut self, problem: &P, memory: usize) {
        self.tree.reset(Numbering::seen(problem.dense_len(), 0, memory));
        self.batch.clear();
        self.batch.push_starts(problem, NONE);
        self.layer = 0..0;
    }

    fn advance(&mut self, problem: &P, budget: Budget, stats: &mut Stats) -> Stint<Self::Output> {
        self.advance_until(problem, budget, stats, |_| false)
    }
}

impl<S: Clone + Eq + Hash> Bfs<S> {
    /// One stint, which also ends before a layer for which `pause` holds.
    pub fn advance_until<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        mut budget: Budget,
        stats: &mut Stats,
        mut pause: impl FnMut(&Self) -> bool,
    ) -> Stint<Path<S>> {
        budget.allow_cost(stats.depth)?;
        loop {
            ready!(self.tree.prepare(self.batch.len(), &mut Room::beside(self, budget.memory)?));
            let unseen = self.tree.keep_unseen(problem, &mut self.batch)?;
            stats.stored = self.tree.len() as u64;
            if let Some(goal) = first_goal(problem, &self.tree, unseen) {
                return Ok(StintEnd::Done(Some(self.tree.path_to(goal, |parent| parent))));
            }
            if self.layer.start == self.tree.len() {
                return Ok(StintEnd::Done(None));
            }
            if self.layer.is_empty() {
                if pause(self) {
                    return Ok(StintEnd::Busy);
                }
                self.layer.end = self.tree.len();
                stats.depth += 1;
                budget.allow_cost(stats.depth)?;
            }
            if budget.expansions == 0 {
                return Ok(StintEnd::Spent);
            }
            if self.tree.misses_cache() {
                self.fill_batch::<true, P>(problem, &mut budget, stats);
            } else {
                self.fill_batch::<false, P>(problem, &mut budget, stats);
            }
        }
    }

    /// Expands the next states of the layer.
    ///
    /// Most moves can be undone, so many successors are just the state before. `SKIP_UNDO` drops those at once, which
    /// pays where a lookup would miss the cache.
    #[inline(never)]
    fn fill_batch<const SKIP_UNDO: bool, P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        budget: &mut Budget,
        stats: &mut Stats,
    ) {
        let nodes = &self.tree.nodes()[..];
        let full = BATCH_BYTES.min(self.tree.nodes().load());
        let first = self.layer.start;
        let mut batch = std::mem::take(&mut self.batch);
        let mut parent = first as u32;
        let mut undoing: usize = 0;
        for node in &nodes[first..self.layer.end.min(first + budget.expansions)] {
            let before = &nodes.get(node.note as usize).unwrap_or(node).state;
            problem.successors(&node.state, |_, next| {
                let next = problem.canonical(next);
                let is_undo = SKIP_UNDO && next == *before;
                undoing += usize::from(is_undo);
                batch.push_if(!is_undo, problem, next, parent);
            });
            parent += 1;
            if batch.load() >= full {
                break;
            }
        }
        self.layer.start = parent as usize;
        budget.spend(stats, self.layer.start - first, batch.len() + undoing);
        self.batch = batch;
    }
}

#[inline]
pub(super) fn first_goal<P: SearchProblem>(problem: &P, tree: &Tree<P::State>, ids: Range<usize>) -> Option<u32> {
    let first = ids.start;
    tree.nodes()[ids].iter().position(|node| problem.is_goal(&node.state)).map(|offset| (first + offset) as u32)
}
