//! A* search.
//!
//! In a long search, several states of the same priority are expanded before their successors are looked up, so that the
//! cache misses overlap. Any of them could have come first, so the result is still optimal.

use super::driver::{Budget, Driver, Path, Progress, Stint};
use super::open_list::OpenList;
use super::store::{NONE, Node, Registry, Room, bytes_of, path_to};
use super::{Search, Stats};
use crate::{Outcome, SearchError, SearchProblem};
use std::hash::Hash;

const BATCH_BYTES: usize = 4 << 10;

/// Finds a solution of the least cost, by A* search.
///
/// The result is optimal for every heuristic that never overestimates: a state is expanded again if a cheaper way to
/// it turns up. [`Search`] adds limits.
///
/// # Errors
///
/// If the allocator refuses memory, or a hook of the problem breaks its contract.
///
/// ```
/// use puzzle_search::{astar, theseus::Labyrinth};
///
/// let labyrinth: Labyrinth = "2 3\n<><\n><>\n1 1\n2 1".parse()?;
/// assert_eq!(astar(&labyrinth)?.unwrap().cost(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn astar<P: SearchProblem>(problem: &P) -> Outcome<P> {
    Search::new(problem).astar()
}

/// The cheapest known way to a state.
#[derive(Clone, Copy)]
struct Way {
    cost: u64,
    parent: u32,
    /// Whether the state waits to be expanded at this cost. If not, its entries in the open list are stale.
    open: bool,
}

const UNREACHED: Way = Way { cost: u64::MAX, parent: NONE, open: false };

/// A successor that waits to be looked up.
struct Child<S> {
    state: S,
    cost: u64,
    parent: u32,
    key: u32,
}

/// Tells when to expand in batches. At the last priority, the newest state alone often leads straight to the goal, and a
/// batch is waste. Nobody knows which is the last, so each may spend only so much on batches as the earlier ones justify.
#[derive(Default)]
struct Pace {
    priority: u64,
    expanded: u64,
    batches_until: u64,
}

impl Pace {
    const LONG_SEARCH: u64 = 512;

    /// Counts an expansion, and returns whether another may join its batch.
    #[inline]
    fn allows_more(&mut self, priority: u64) -> bool {
        if priority > self.priority {
            (self.priority, self.batches_until) = (priority, 3 * self.expanded.saturating_sub(Self::LONG_SEARCH));
        }
        self.expanded += 1;
        self.expanded < self.batches_until
    }
}

pub(super) struct AStar<S> {
    states: Registry<S, Way>,
    open: OpenList,
    children: Vec<Child<S>>,
    child_heap_bytes: usize,
    /// The next entry to expand, which has left the open list. A stint may end here.
    next: Option<(u64, u32)>,
    pace: Pace,
}

impl<S> Default for AStar<S> {
    fn default() -> Self {
        Self {
            states: Registry::default(),
            open: OpenList::default(),
            children: Vec::new(),
            child_heap_bytes: 0,
            next: None,
            pace: Pace::default(),
        }
    }
}

impl<P: SearchProblem> Driver<P> for AStar<P::State> {
    type Output = Path<P::State>;

    fn restart(&mut self, problem: &P, memory: usize) {
        self.states.reset(problem.dense_len(), memory);
        self.open.reset();
        self.children.clear();
        self.children.push(Child { state: problem.canonical(problem.start()), cost: 0, parent: NONE, key: 0 });
        (self.child_heap_bytes, self.next, self.pace) = (0, None, Pace::default());
    }

    fn advance(&mut self, problem: &P, mut budget: Budget, stats: &mut Stats) -> Stint<Self::Output> {
        loop {
            if self.next.is_none() {
                if !self.relax_children(problem, &mut Room::new(budget.memory, self.bytes())?)? {
                    return Ok(Progress::Busy);
                }
                stats.stored = self.states.len() as u64;
                self.next = self.pop_open(OpenList::pop);
            }
            let Some((bound, id)) = self.next else { return Ok(Progress::Done(None)) };
            stats.depth = stats.depth.max(bound);
            if problem.is_goal(&self.states[id].state) {
                let path = path_to(id, |id| (&self.states[id].state, self.states[id].data.parent));
                return Ok(Progress::Done(Some(path)));
            }
            if budget.expansions == 0 {
                return Ok(Progress::Spent);
            }

            stats.generated += self.expand(problem, id) as u64;
            stats.expanded += 1;
            budget.expansions -= 1;
            let load = size_of_val(self.children.as_slice()) + self.child_heap_bytes;
            let goes_on = self.pace.allows_more(bound) && load < BATCH_BYTES;
            self.next = if goes_on { self.pop_open(|open| open.pop_at(bound)) } else { None };
        }
    }
}

impl<S: Eq + Hash> AStar<S> {
    /// Returns the number of successors.
    #[inline]
    fn expand<P: SearchProblem<State = S>>(&mut self, problem: &P, parent: u32) -> usize {
        let (before, node) = (self.children.len(), &mut self.states[parent]);
        node.data.open = false;
        problem.successors(&node.state, |mv, next| {
            let (cost, state) = (node.data.cost + u64::from(problem.cost(&node.state, &mv)), problem.canonical(next));
            self.child_heap_bytes += problem.heap_bytes(&state);
            self.children.push(Child { state, cost, parent, key: 0 });
        });
        self.children.len() - before
    }

    /// Opens each child that is new, or now cheaper to reach. Returns `false` if the store is still growing.
    fn relax_children<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        room: &mut Room,
    ) -> Result<bool, SearchError> {
        self.open.reserve(self.children.len(), room)?;
        if !self.states.prepare(self.children.len(), room)? {
            return Ok(false);
        }
        for child in &mut self.children {
            child.key = self.states.key_of(problem, &child.state)?;
        }
        self.states.warm(self.children.iter().map(|child| child.key));

        for Child { state, cost, parent, key } in self.children.drain(..) {
            let id = self.states.intern(problem, key, Node { state, data: UNREACHED });
            let node = &mut self.states[id];
            if cost < node.data.cost {
                node.data = Way { cost, parent, open: true };
                self.open.push(cost + u64::from(problem.heuristic(&node.state)), id);
            }
        }
        self.child_heap_bytes = 0;
        Ok(true)
    }

    /// The first entry that `pop` gives and that is not stale.
    #[inline]
    fn pop_open(&mut self, pop: impl Fn(&mut OpenList) -> Option<(u64, u32)>) -> Option<(u64, u32)> {
        std::iter::from_fn(|| pop(&mut self.open)).find(|&(_, id)| self.states[id].data.open)
    }

    fn bytes(&self) -> usize {
        self.states.bytes() + self.open.bytes() + bytes_of(&self.children) + self.child_heap_bytes
    }
}
