//! Breadth-first search.
//!
//! The tree lists the states in the order of discovery, so it is also the queue. A few states at a time are expanded
//! into a batch, and the batch then joins the tree: two tight loops run faster than one that does both.

use super::prelude::*;
use super::store::{Seen, is_on_heap};
use super::visit::Visit;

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
pub(super) type Tree<S> = Store<S, u32, Seen>;

pub(super) struct Bfs<S> {
    pub tree: Tree<S>,
    batch: Nodes<S, u32>,
    /// The states of the present layer that are not yet expanded.
    pub layer: Range<usize>,
}

holds_bytes!(Bfs<S>: tree, batch);
default_of!(Bfs<S>: tree, batch, layer);

impl<P: SearchProblem> Driver<P> for Bfs<P::State> {
    type Output = Path<P::State>;

    fn restart(&mut self, problem: &P, memory: usize) {
        self.tree.reset(Numbering::of(problem, memory));
        self.batch.clear();
        self.batch.push_starts(problem, NONE);
        self.layer = 0..0;
    }

    fn advance(&mut self, problem: &P, limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        self.advance_until(problem, limits, stats, |_| false)
    }
}

impl<S: State> Bfs<S> {
    /// Calls `emit` with each stored state, and then with each that waits to be looked up.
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

    /// One quantum, which also ends before a layer for which `pause` holds.
    pub fn advance_until(
        &mut self,
        problem: &impl Problem<S>,
        mut limits: Limits,
        stats: &mut Stats,
        mut pause: impl FnMut(&Self) -> bool,
    ) -> Advance<Path<S>> {
        limits.allow_cost(stats.depth)?;
        loop {
            ready!(
                self.tree.prepare(
                    problem,
                    self.batch.len(),
                    &mut MemoryBudget::beside(self, limits.memory)?
                ),
                stats
            );
            let unseen = self.tree.insert_new(problem, &mut self.batch)?;
            stats.stored = self.tree.len() as u64;
            if let Some(goal) = first_goal(problem, &self.tree, unseen) {
                return Ok(Progress::Done(Some(self.tree.path_to(goal, |parent| parent))));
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
            self.fill_batch(problem, &mut limits, stats);
            // Dead ends cost no expansions, so a long row of them must not keep the clock waiting.
            if limits.expansions == before {
                return Ok(Progress::Busy);
            }
        }
    }

    /// Expands the next states of the layer.
    ///
    /// Most moves can be undone, so many successors are just the state before. Dropping those at once
    /// pays where a lookup would miss the cache.
    #[inline(never)]
    fn fill_batch(&mut self, problem: &impl Problem<S>, limits: &mut Limits, stats: &mut Stats) {
        let nodes = &self.tree.nodes()[..];
        let full = if is_on_heap::<S>() {
            0
        } else {
            BATCH_BYTES.min(self.tree.nodes().load())
        };
        let first = self.layer.start;
        let skips_undo = self.tree.misses_cache() && !is_on_heap::<S>();
        let mut batch = std::mem::take(&mut self.batch);
        let mut parent = first as u32;
        let mut undoing: usize = 0;
        let mut dead_ends: usize = 0;
        for node in &nodes[first..self.layer.end.min(first + limits.expansions)] {
            let before = &nodes.get(node.data as usize).unwrap_or(node).state;
            if problem.is_dead_end(&node.state) {
                dead_ends += 1;
            } else {
                problem.successors(&node.state, |_, next| {
                    let next = problem.canonical(next);
                    let is_undo = skips_undo && next == *before;
                    undoing += usize::from(is_undo);
                    batch.push_if(!is_undo, problem, next, parent);
                });
            }
            parent += 1;
            if batch.load() >= full {
                break;
            }
        }
        self.layer.start = parent as usize;
        limits.spend(stats, self.layer.start - first - dead_ends, batch.len() + undoing);
        self.batch = batch;
    }
}

#[inline]
pub(super) fn first_goal<P: SearchProblem>(problem: &P, tree: &Tree<P::State>, ids: Range<usize>) -> Option<u32> {
    let first = ids.start;
    let offset = tree.nodes()[ids].iter().position(|node| problem.is_goal(&node.state))?;
    Some((first + offset) as u32)
}
