//! A* search (Hart, Nilsson and Raphael, 1968). It expands the state with the least f = g + h, and breaks ties in
//! favour of the greater g where that [can matter](super::layer_policy).

use super::layer_policy::LayerPolicy;
use super::node::NodeData;
use super::open_closed::{Candidate, OpenClosed, PlainStore};
use super::open_list::Priority;
use crate::search::prelude::*;
use crate::search::store::Readiness;
use crate::search::visit::Visit;

/// How many states are sorted into the open list again between two checks of the clock.
const REQUEUES_PER_QUANTUM: u64 = 256;

/// Finds a solution of the least cost, by A* search.
///
/// The result is optimal for every admissible heuristic, consistent or not: a state is reopened if a cheaper path to it
/// is found. With no heuristic this is Dijkstra's algorithm. Use [`Search`] for limits.
///
/// # Errors
///
/// If an allocation fails, or a hook of the problem breaks its contract.
///
/// ```
/// use puzzle_search::{astar, theseus::Labyrinth};
///
/// let labyrinth: Labyrinth = "2 3\n<><\n><>\n1 1\n2 1".parse()?;
/// assert_eq!(astar(&labyrinth)?.unwrap().cost(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("dijkstra", "a*", "uniform-cost", "ucs"))]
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

/// `C` is the store of its states.
pub(in crate::search) struct AStar<S, C = PlainStore<S>> {
    pub(super) lists: OpenClosed<S, C>,
    policy: LayerPolicy,
    requeues: u64,
}

holds_bytes!(AStar<S, C: Bytes>: lists);
default_of!(AStar<S, C: Default>: lists, policy, requeues);

impl<P: SearchProblem, C: Interner<P::State, NodeData>> Driver<P> for AStar<P::State, C> {
    type Output = Path<P::State>;

    const HOLDS_STATES: bool = C::HOLDS_STATES;

    fn restart(&mut self, problem: &P, memory: usize) {
        self.lists.restart(problem, memory);
        self.policy = LayerPolicy::default();
        self.requeues = 0;
    }

    fn advance(&mut self, problem: &P, mut limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        loop {
            if self.lists.next.is_none() {
                let mut budget = MemoryBudget::beside(self, limits.memory)?;
                ready!(
                    self.open_successors(problem, limits.incumbent, &mut budget, stats, |_| ()),
                    stats
                );
                self.lists.pick_least();
            }
            if let Some(end) = self.expand_next(problem, &mut limits, stats)? {
                return Ok(end);
            }
        }
    }
}

impl<S: State, C: Interner<S, NodeData>> AStar<S, C> {
    /// Opens the successors whose f is below the `incumbent`, and calls `on_open` with the id of each.
    #[inline]
    pub(super) fn open_successors(
        &mut self,
        problem: &impl Problem<S>,
        incumbent: u64,
        budget: &mut MemoryBudget,
        stats: &mut Stats,
        mut on_open: impl FnMut(u32),
    ) -> Fallible<Readiness> {
        self.policy.begin_batch();
        self.lists.defers_ties = self.policy.defers_ties();
        self.lists
            .open_successors(problem, None, budget, stats, |Candidate { id, state, g }| {
                let h = problem.heuristic(state);
                let f = g + u64::from(h);
                (f < incumbent).then(|| {
                    on_open(id);
                    Priority {
                        value: f,
                        tie_breaker: h,
                    }
                })
            })
    }

    /// Expands the next state. Returns how the quantum ends, if it does.
    #[inline]
    pub(super) fn expand_next(
        &mut self,
        problem: &impl Problem<S>,
        limits: &mut Limits,
        stats: &mut Stats,
    ) -> Fallible<Option<Progress<Path<S>>>> {
        let Some((Priority { value: f, tie_breaker }, id)) = self.lists.next else {
            return Ok(Some(Progress::Done(None)));
        };
        stats.depth = stats.depth.max(f);
        limits.allow_cost(stats.depth)?;
        let h = (f - self.lists.states.data(id).g()) as u32;
        let was_deferred = tie_breaker != h;
        if self.policy.sorts_by_g() && was_deferred {
            self.lists.requeue_next(Priority {
                value: f,
                tie_breaker: h,
            });
            return Ok(self.count_requeue(stats));
        }
        if let Some(end) = self.lists.expand_unless_goal(problem, id, limits, stats)? {
            return self.lists.with_path(problem, end, id).map(Some);
        }
        self.lists.close_next(self.policy.count_expansion(f, h));
        Ok(None)
    }

    /// Ends the quantum after each run of requeues, and only then records their [overhead](Stats::overhead).
    #[inline]
    fn count_requeue(&mut self, stats: &mut Stats) -> Option<Progress<Path<S>>> {
        self.requeues += 1;
        self.requeues.is_multiple_of(REQUEUES_PER_QUANTUM).then(|| {
            stats.overhead += REQUEUES_PER_QUANTUM;
            Progress::Busy
        })
    }
}

/// For [`anytime`](Search::anytime) and [`explored`](Search::explored): a search within a chosen set of states, and
/// access to those that are stored.
impl<S: State> AStar<S> {
    /// Restarts as a search that only enters goals and the states that it has been told to [admit](Self::admit).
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
        let states = &mut self.lists.states;
        let readiness = states.prepare_for(problem, batch, budget)?;
        if readiness == Readiness::Ready {
            states.intern(problem, batch, NodeData::UNREACHED, |_, ()| true, |_, ()| true)?;
        }
        Ok(readiness)
    }

    /// Calls `emit` with each stored state, and then with each successor that is still in the batch.
    pub fn each_visit<'s>(&'s self, mut emit: impl FnMut(&'s S, Visit<'s, S>)) {
        let nodes = self.lists.states.nodes();
        let visit = |g: u64, parent: u32, is_open: bool| Visit {
            g,
            parent: nodes.get(parent as usize).map(|parent| &parent.state),
            is_open,
        };
        for Node { state, data } in nodes.iter() {
            emit(state, visit(data.g(), data.link, data.is_open()));
        }
        for Node { state, data: edge } in self.lists.successors.iter() {
            emit(state, visit(edge.g, edge.parent, true));
        }
    }

    /// How many states are stored.
    pub fn stored(&self) -> usize {
        self.lists.states.len()
    }

    /// Ids number the states in the order of their generation.
    pub fn state(&self, id: usize) -> &S {
        &self.lists.states[id as u32].state
    }

    /// The cost of the cheapest known path to a state, and the id of its parent on that path.
    pub fn g_and_parent(&self, id: usize) -> (u64, Option<usize>) {
        let data = self.lists.states[id as u32].data;
        (data.g(), (data.link != NONE).then_some(data.link as usize))
    }

    /// The states from a start to the state `id`.
    pub fn path_to(&self, id: u32) -> Vec<S> {
        self.lists.states.path_to(id, |data| data.link)
    }
}
