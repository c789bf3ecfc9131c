//! A* search (Hart, Nilsson and Raphael, 1968). It expands the state with the least f = g + h, and breaks ties in
//! favour of the greater g where that [can matter](super::layer_policy).

use super::layer_policy::LayerPolicy;
use super::open_closed::{NodeData, OpenClosed};
use super::open_list::Priority;
use crate::search::prelude::*;
use crate::search::store::Readiness;
use crate::search::visit::Visit;

/// How many states are sorted into the open list again between two checks of the clock.
const REQUEUES_PER_QUANTUM: u64 = 256;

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

pub(in crate::search) struct AStar<S> {
    lists: OpenClosed<S>,
    policy: LayerPolicy,
}

holds_bytes!(AStar<S>: lists);
default_of!(AStar<S>: lists, policy);

impl<P: SearchProblem> Driver<P> for AStar<P::State> {
    type Output = Path<P::State>;

    fn restart(&mut self, problem: &P, memory: usize) {
        self.lists.restart(problem, memory);
        self.policy = LayerPolicy::default();
    }

    fn advance(&mut self, problem: &P, mut limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        let lists = &mut self.lists;
        loop {
            let sorts_by_g = self.policy.sorts_by_g();
            if lists.next.is_none() {
                let mut budget = MemoryBudget::beside(lists, limits.memory)?;
                let priority = |state: &P::State, g: u64, _| {
                    let h = problem.heuristic(state);
                    let f = g + u64::from(h);
                    let tie_breaker = if sorts_by_g { h } else { 0 };
                    (f < limits.incumbent).then_some(Priority { value: f, tie_breaker })
                };
                ready!(
                    lists.open_successors(problem, None, &mut budget, stats, priority),
                    stats
                );
                lists.pick_least();
                self.policy.begin_batch();
            }
            let Some((Priority { value: f, tie_breaker }, id)) = lists.next else {
                return Ok(Progress::Done(None));
            };
            stats.depth = stats.depth.max(f);
            limits.allow_cost(stats.depth)?;
            let g = lists.states[id].data.g;
            if sorts_by_g && tie_breaker == 0 && g < f {
                // The state was opened while the layers were thin.
                lists.requeue_next(Priority {
                    value: f,
                    tie_breaker: (f - g) as u32,
                });
                stats.overhead += 1;
                if stats.overhead.is_multiple_of(REQUEUES_PER_QUANTUM) {
                    return Ok(Progress::Busy);
                }
                continue;
            }
            if problem.is_goal(&lists.states[id].state) {
                return Ok(Progress::Done(Some(lists.path_to(id))));
            }
            if limits.expansions == 0 {
                return Ok(Progress::Spent);
            }
            lists.expand(problem, id, &mut limits, stats);
            lists.close_next(self.policy.count_expansion(f, g));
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
                .intern(problem, batch, NodeData::UNREACHED, |_, _, _, ()| true)?;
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
    pub fn g_and_parent(&self, id: usize) -> (u64, Option<usize>) {
        let NodeData { g, link, .. } = self.lists.states[id as u32].data;
        (g, (link != NONE).then_some(link as usize))
    }

    pub fn path_to(&self, id: u32) -> Vec<S> {
        self.lists.path_to(id)
    }
}
