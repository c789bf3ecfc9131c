//! Breadth-first search.
//!
//! The tree stores the states in the order of their generation, so it is also the queue. A few states at a time are
//! expanded into a batch, and the batch is then inserted into the tree: two tight loops run faster than one that does
//! both.

use super::prelude::*;
use super::store::{Seen, is_on_heap};
use super::visit::Visit;
use std::borrow::Borrow;

/// A batch of this size stays in the first-level cache.
pub(super) const BATCH_BYTES: usize = 8 << 10;

/// Finds a solution with the fewest moves, by breadth-first search.
///
/// It ignores costs and the heuristic, and stores every state that is nearer than the goal. Use [`Search`] for limits.
///
/// # Errors
///
/// If an allocation fails, or a hook of the problem breaks its contract.
///
/// ```
/// use puzzle_search::{bfs, theseus::Labyrinth};
///
/// let labyrinth: Labyrinth = "2 3\n<><\n><>\n1 1\n2 1".parse()?;
/// assert_eq!(bfs(&labyrinth)?.unwrap().steps(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "breadth-first")]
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

/// A store of states, each with the id of its parent.
pub(super) trait SearchTree<S: Clone>: Storage<S, u32> {
    /// Empties `batch` into the prepared tree, and keeps the new states in their order. Returns the first goal among them.
    fn insert_batch(&mut self, problem: &impl Problem<S>, batch: &mut Nodes<S, u32>) -> Fallible<Option<u32>>;

    /// The parent of the state `id`, if comparing successors with it is quicker than looking them up. Most moves can be
    /// undone, so many successors are just that state.
    fn parent_to_skip(&self, _id: u32) -> Option<&S> {
        None
    }
}

/// The tree that stores its states unpacked.
pub(super) type Tree<S> = Store<S, u32, Seen>;

impl<S: State> SearchTree<S> for Tree<S> {
    #[inline]
    fn insert_batch(&mut self, problem: &impl Problem<S>, batch: &mut Nodes<S, u32>) -> Fallible<Option<u32>> {
        let new = self.insert_new(problem, batch)?;
        let offset = self.nodes()[new.clone()]
            .iter()
            .position(|node| problem.is_goal(&node.state));
        Ok(offset.map(|offset| (new.start + offset) as u32))
    }

    #[inline]
    fn parent_to_skip(&self, id: u32) -> Option<&S> {
        let parent = self.nodes().get(self[id].data as usize)?;
        (self.misses_cache() && !is_on_heap::<S>()).then_some(&parent.state)
    }
}

pub(super) struct Bfs<S, T = Tree<S>> {
    pub tree: T,
    batch: Nodes<S, u32>,
    /// The states of the current layer that are not yet expanded.
    pub layer: Range<usize>,
}

holds_bytes!(Bfs<S, T: Bytes>: tree, batch);
default_of!(Bfs<S, T: Default>: tree, batch, layer);

impl<P: SearchProblem, T: SearchTree<P::State>> Driver<P> for Bfs<P::State, T> {
    type Output = Path<P::State>;

    const HOLDS_STATES: bool = T::HOLDS_STATES;

    fn restart(&mut self, problem: &P, memory: usize) {
        self.tree.restart(problem, memory);
        self.batch.clear();
        self.batch.push_starts(problem, NONE);
        self.layer = 0..0;
    }

    fn advance(&mut self, problem: &P, limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        self.advance_until(problem, limits, stats, |_| false)
    }
}

impl<S: State, T: SearchTree<S>> Bfs<S, T> {
    /// Runs one quantum, which also ends before a layer for which `pause` holds.
    pub fn advance_until(
        &mut self,
        problem: &impl Problem<S>,
        mut limits: Limits,
        stats: &mut Stats,
        mut pause: impl FnMut(&Self) -> bool,
    ) -> Advance<Path<S>> {
        limits.allow_cost(stats.depth)?;
        loop {
            let mut budget = MemoryBudget::beside(self, limits.memory)?;
            ready!(self.tree.prepare_for(problem, &self.batch, &mut budget), stats);
            let goal = self.tree.insert_batch(problem, &mut self.batch)?;
            stats.stored = self.tree.len() as u64;
            if let Some(goal) = goal {
                return Ok(Progress::Done(Some(self.tree.trace_path(
                    problem,
                    goal,
                    |&parent| parent,
                )?)));
            }
            if self.layer.start == self.tree.len() {
                return Ok(Progress::Done(None));
            }
            if self.layer.is_empty() {
                if pause(self) {
                    return Ok(Progress::Busy);
                }
                self.layer.end = self.tree.len();
                stats.depth += 1;
                limits.allow_cost(stats.depth)?;
            }
            if limits.expansions == 0 {
                return Ok(Progress::Spent);
            }
            let before = limits.expansions;
            self.fill_batch(problem, &mut limits, stats)?;
            // Skipping a dead end is not an expansion, so a long run of them must end the quantum to let the clock be
            // read.
            if limits.expansions == before {
                return Ok(Progress::Busy);
            }
        }
    }

    /// Expands the next states of the layer.
    #[inline(never)]
    fn fill_batch(&mut self, problem: &impl Problem<S>, limits: &mut Limits, stats: &mut Stats) -> Fallible {
        let full = if is_on_heap::<S>() {
            0
        } else {
            BATCH_BYTES.min(self.tree.len() * size_of::<Node<S, u32>>())
        };
        let first = self.layer.start as u32;
        let end = self.layer.end.min(self.layer.start + limits.expansions) as u32;
        // With the batch in a local, the compiler keeps its length in a register.
        let mut batch = std::mem::take(&mut self.batch);
        let mut id = first;
        let mut skipped: usize = 0;
        let mut dead_ends: usize = 0;
        while id < end && (id == first || batch.load() < full) {
            let current = self.tree.state(problem, id)?;
            let parent = self.tree.parent_to_skip(id);
            if problem.is_dead_end(current.borrow()) {
                dead_ends += 1;
            } else {
                problem.successors(current.borrow(), |_, next| {
                    let next = problem.canonical(next);
                    let is_parent = parent == Some(&next);
                    skipped += usize::from(is_parent);
                    batch.push_if(!is_parent, problem, next, id);
                });
            }
            id += 1;
        }
        self.layer.start = id as usize;
        limits.spend(stats, (id - first) as usize - dead_ends, batch.len() + skipped);
        self.batch = batch;
        Ok(())
    }
}

impl<S: State> Bfs<S> {
    /// Calls `emit` with each stored state, and then with each successor that is still in the batch.
    pub fn each_visit<'s>(&'s self, mut emit: impl FnMut(&'s S, Visit<'s, S>)) {
        let mut depths: Vec<u64> = Vec::new();
        for (id, node) in self.tree.nodes().iter().chain(self.batch.iter()).enumerate() {
            let parent = node.data as usize;
            depths.push(depths.get(parent).map_or(0, |depth| depth + 1));
            let visit = Visit {
                g: depths[id],
                parent: self.tree.nodes().get(parent).map(|parent| &parent.state),
                is_open: id >= self.layer.start,
            };
            emit(&node.state, visit);
        }
    }
}
