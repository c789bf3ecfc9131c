//! Breadth-first search.
//!
//! The tree lists the states in the order of discovery, so it is also the queue. A few states at a time are expanded
//! into a batch, and the batch then joins the tree: two tight loops run faster than one that does both.

use super::driver::{Budget, Driver, Path, Progress, Stint};
use super::store::{Batch, NONE, Room, Tree, path_to};
use super::{Search, Stats};
use crate::{Outcome, SearchProblem};
use std::hash::Hash;

/// A batch of this size stays in the first-level cache.
const BATCH_BYTES: usize = 8 << 10;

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

pub(super) struct Bfs<S> {
    pub tree: Tree<S>,
    batch: Batch<S>,
    /// The first state not yet expanded, and the end of its layer.
    pub next: usize,
    layer_end: usize,
}

impl<S> Default for Bfs<S> {
    fn default() -> Self {
        Self { tree: Tree::default(), batch: Batch::default(), next: 0, layer_end: 0 }
    }
}

impl<P: SearchProblem> Driver<P> for Bfs<P::State> {
    type Output = Path<P::State>;

    fn restart(&mut self, problem: &P, memory: usize) {
        self.tree.reset(problem.dense_len(), 0, memory);
        self.batch.clear();
        self.batch.push(problem, problem.canonical(problem.start()), NONE);
        (self.next, self.layer_end) = (0, 0);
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
        loop {
            if !self.tree.prepare(self.batch.len(), &mut Room::new(budget.memory, self.bytes())?)? {
                return Ok(Progress::Busy);
            }
            let goal = self.tree.absorb(problem, &mut self.batch)?;
            stats.stored = self.tree.len() as u64;
            if goal.is_some() || self.next == self.tree.len() {
                return Ok(Progress::Done(goal.map(|id| self.path_to(id))));
            }
            if budget.expansions == 0 {
                return Ok(Progress::Spent);
            }
            if self.next == self.layer_end {
                if pause(self) {
                    return Ok(Progress::Busy);
                }
                self.layer_end = self.tree.len();
                stats.depth += 1;
            }
            let (expanded, generated) = if self.tree.misses_cache() {
                self.fill_batch::<true, P>(problem, budget)
            } else {
                self.fill_batch::<false, P>(problem, budget)
            };
            budget.expansions -= expanded;
            stats.expanded += expanded as u64;
            stats.generated += generated;
        }
    }

    /// Expands the next states of the layer. Returns how many, and how many successors they had.
    ///
    /// Most moves can be undone, so many successors are just the state before. `SKIP_UNDO` drops those at once, which
    /// pays where a lookup would miss the cache.
    #[inline(never)]
    fn fill_batch<const SKIP_UNDO: bool, P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        budget: Budget,
    ) -> (usize, u64) {
        let full = BATCH_BYTES.min(budget.memory / 16);
        let (nodes, first) = (self.tree.nodes(), self.next);
        let mut batch = std::mem::take(&mut self.batch);
        let (mut parent, mut skipped) = (first as u32, 0);
        for node in &nodes[first..self.layer_end.min(first + budget.expansions)] {
            let before = &nodes.get(node.data as usize).unwrap_or(node).state;
            problem.successors(&node.state, |_, next| {
                let next = problem.canonical(next);
                if SKIP_UNDO {
                    let is_undo = next == *before;
                    skipped += usize::from(is_undo);
                    batch.push_unless(is_undo, problem, next, parent);
                } else {
                    batch.push(problem, next, parent);
                }
            });
            parent += 1;
            if batch.load() >= full {
                break;
            }
        }
        (self.batch, self.next) = (batch, parent as usize);
        (self.next - first, (self.batch.len() + skipped) as u64)
    }

    pub fn path_to(&self, last: u32) -> Vec<S> {
        let nodes = self.tree.nodes();
        path_to(last, |id| (&nodes[id as usize].state, nodes[id as usize].data))
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes() + self.batch.bytes()
    }
}
