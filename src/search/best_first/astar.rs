//! A* search (Hart, Nilsson and Raphael, 1968). A state's priority is its cost plus its estimate.

use super::open_closed::{OpenClosed, UNREACHED};
use crate::search::explored::Visit;
use crate::search::prelude::*;
use crate::search::store::Readiness;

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

impl<P: SearchProblem, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds a solution of the least cost, as [`astar`](fn@astar) does.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a hook of the problem breaks its contract.
    pub fn astar(&mut self) -> Outcome<P> {
        self.solve::<AStar<P::State>>()
    }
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
    /// A shorter search stays in the cache, and gains nothing by batches.
    const LONG_SEARCH: u64 = 512;

    /// Counts an expansion, and returns whether another may join its batch.
    #[inline]
    fn allows_more(&mut self, priority: u64) -> bool {
        if priority > self.priority {
            self.priority = priority;
            self.batches_until = 3 * self.expanded.saturating_sub(Self::LONG_SEARCH);
        }
        self.expanded += 1;
        self.expanded < self.batches_until
    }
}

pub(in crate::search) struct AStar<S> {
    lists: OpenClosed<S>,
    pace: Pace,
}

holds_bytes!(AStar<S>: lists);
default_of!(AStar<S>: lists, pace);

impl<P: SearchProblem> Driver<P> for AStar<P::State> {
    type Output = Path<P::State>;

    fn restart(&mut self, problem: &P, memory: usize) {
        self.lists.restart(problem, memory);
        self.pace = Pace::default();
    }

    fn advance(&mut self, problem: &P, mut limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        let lists = &mut self.lists;
        loop {
            if lists.next.is_none() {
                let mut budget = MemoryBudget::beside(lists, limits.memory)?;
                let priority = |state: &P::State, cost: u64, _| {
                    let sum = cost + u64::from(problem.heuristic(state));
                    (sum < limits.incumbent).then_some(sum)
                };
                ready!(lists.open_children(problem, None, &mut budget, stats, priority), stats);
                lists.pick_least();
            }
            let Some((bound, id)) = lists.next else {
                return Ok(Progress::Done(None));
            };
            stats.depth = stats.depth.max(bound);
            limits.allow_cost(stats.depth)?;
            if problem.is_goal(&lists.states[id].state) {
                return Ok(Progress::Done(Some(lists.path_to(id))));
            }
            if limits.expansions == 0 {
                return Ok(Progress::Spent);
            }
            lists.expand(problem, id, &mut limits, stats);
            lists.close((bound, id), self.pace.allows_more(bound));
        }
    }
}

/// For [`anytime`](Search::anytime) and [`explored`](Search::explored): a search within a chosen set of states, and
/// a look at those that are stored.
impl<S: State> AStar<S> {
    /// Restarts a search that will enter no states but goals, and those that it has been told to [admit](Self::admit).
    pub fn restart_confined(&mut self, problem: &impl Problem<S>, memory: usize) {
        self.restart(problem, memory);
        self.lists.is_confined = true;
    }

    /// Empties `batch` into the set, once there is room for it.
    pub fn admit(
        &mut self,
        problem: &impl Problem<S>,
        batch: &mut Nodes<S, ()>,
        budget: &mut MemoryBudget,
    ) -> Fallible<Readiness> {
        let readiness = self.lists.states.prepare(problem, batch.len(), budget)?;
        if readiness == Readiness::Ready {
            self.lists
                .states
                .intern(problem, batch, UNREACHED, |_, _, _, ()| true)?;
        }
        Ok(readiness)
    }

    pub fn each_visit<'s>(&'s self, emit: impl FnMut(&'s S, Visit<'s, S>)) {
        self.lists.each_visit(emit);
    }

    /// How many states are stored.
    pub fn stored(&self) -> usize {
        self.lists.states.len()
    }

    /// The stored states have their ids in the order of their arrival.
    pub fn state(&self, id: usize) -> &S {
        &self.lists.states[id as u32].state
    }

    /// The cost of the cheapest known way to a state, and the id of its parent there.
    pub fn way_to(&self, id: usize) -> (u64, Option<usize>) {
        let way = self.lists.states[id as u32].data;
        (way.cost, (way.link != NONE).then_some(way.link as usize))
    }

    pub fn path_to(&self, id: u32) -> Vec<S> {
        self.lists.path_to(id)
    }
}
