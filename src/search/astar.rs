//! A* search.

use super::driver::{Budget, Driver, Path, Progress, Stint};
use super::open_list::OpenList;
use super::store::{NONE, Registry, Room, bytes_of, path_to};
use super::{Search, Stats};
use crate::{Outcome, SearchError, SearchProblem};
use std::hash::Hash;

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

pub(super) struct AStar<S> {
    states: Registry<S, Way>,
    open: OpenList,
    /// The successors of `parent` and their costs from the start, until there is room to store them.
    children: Vec<(S, u64)>,
    parent: u32,
    /// The entry that had left the open list when the last stint ended. Putting it back could reorder ties.
    held: Option<(u64, u32)>,
}

impl<S> Default for AStar<S> {
    fn default() -> Self {
        Self { states: Registry::default(), open: OpenList::default(), children: Vec::new(), parent: NONE, held: None }
    }
}

impl<P: SearchProblem> Driver<P> for AStar<P::State> {
    type Output = Path<P::State>;

    fn restart(&mut self, problem: &P, memory: usize) {
        self.states.reset(problem.dense_len(), memory);
        self.open.reset();
        self.children.clear();
        self.children.push((problem.canonical(problem.start()), 0));
        (self.parent, self.held) = (NONE, None);
    }

    fn advance(&mut self, problem: &P, mut budget: Budget, stats: &mut Stats) -> Stint<Self::Output> {
        loop {
            let mut room = Room::new(budget.memory, self.bytes())?;
            self.open.reserve(self.children.len(), &mut room)?;
            if !self.states.prepare(self.children.len(), &mut room)? {
                return Ok(Progress::Busy);
            }
            self.relax_children(problem)?;
            stats.stored = self.states.len() as u64;

            let Some((bound, id)) = self.held.take().or_else(|| self.pop_open()) else {
                return Ok(Progress::Done(None));
            };
            stats.depth = stats.depth.max(bound);
            let node = &mut self.states[id];
            if problem.is_goal(&node.state) {
                let path = path_to(id, |id| (&self.states[id].state, self.states[id].data.parent));
                return Ok(Progress::Done(Some(path)));
            }
            if budget.expansions == 0 {
                self.held = Some((bound, id));
                return Ok(Progress::Spent);
            }

            node.data.open = false;
            self.parent = id;
            problem.successors(&node.state, |mv, next| {
                let cost = node.data.cost + u64::from(problem.cost(&node.state, &mv));
                self.children.push((problem.canonical(next), cost));
            });
            budget.expansions -= 1;
            stats.expanded += 1;
            stats.generated += self.children.len() as u64;
        }
    }
}

impl<S: Eq + Hash> AStar<S> {
    /// Opens each child that is new, or now cheaper to reach.
    fn relax_children<P: SearchProblem<State = S>>(&mut self, problem: &P) -> Result<(), SearchError> {
        for (state, cost) in self.children.drain(..) {
            let id = self.states.intern(problem, state, UNREACHED)?;
            let node = &mut self.states[id];
            if cost < node.data.cost {
                node.data = Way { cost, parent: self.parent, open: true };
                self.open.push(cost + u64::from(problem.heuristic(&node.state)), id);
            }
        }
        Ok(())
    }

    fn pop_open(&mut self) -> Option<(u64, u32)> {
        std::iter::from_fn(|| self.open.pop()).find(|&(_, id)| self.states[id].data.open)
    }

    fn bytes(&self) -> usize {
        self.states.bytes() + self.open.bytes() + bytes_of(&self.children)
    }
}
