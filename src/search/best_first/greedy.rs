//! Greedy best-first search (Doran and Michie, 1966), with restarts.
//!
//! The *first dive* is the plain algorithm. It expands the state with the least guess, and among equals the first successor
//! of the latest expansion, so with no guess it is depth-first search. It gets three quarters of the expansions.
//!
//! A dive can go astray for a long time, or for ever in an infinite space. So the last quarter goes to *restarts*. Each
//! begins by expanding the oldest open states, which makes the search complete, and then dives from their successors.
//!
//! The restarts skip every state that has been expanded. The first dive skips only those that it has expanded itself, so
//! the restarts never divert it.

use super::open_closed::{Edge, exhausted, generate};
use super::open_list::{OpenList, Priority};
use crate::search::driver::WithSettings;
use crate::search::prelude::*;
use crate::search::store::{Growth, Readiness};

/// The first dive runs alone for this many expansions.
const FIRST_RESTART: u64 = 1 << 10;
/// The priorities of a goal and of a guess of 0. A state that is reopened for its cost comes after every guess.
const GOAL: u32 = 0;
const NO_GUESS: u32 = 1;
const REOPENED: u64 = 1 << 32;

impl<P: SearchProblem, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds any solution quickly, by greedy best-first search on the [`guess`](SearchProblem::guess). It may be far from
    /// the cheapest.
    ///
    /// With no guess and no heuristic it is a depth-first search that tries successors in the order given. A quarter of
    /// the work goes to restarts from shallow states, so it finds a solution if there is one, even in an infinite space.
    /// `Ok(None)` is still a proof. It stores every state that it has generated. Changing [`max_cost`](Self::max_cost)
    /// restarts the search.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a hook of the problem breaks its contract.
    ///
    /// ```
    /// use puzzle_search::{Search, from_neighbours};
    ///
    /// let steps = |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
    /// let plain = from_neighbours((0, 0), steps, |&at| at == (300, 400))
    ///     .with_guess(|&(x, y)| 2 * (x.abs_diff(300) + y.abs_diff(400)));
    /// assert!(Search::new(&plain).max_states(1000).first_solution()?.is_some());
    /// # Ok::<(), puzzle_search::SearchError>(())
    /// ```
    #[doc(alias("dfs", "depth_first_search", "greedy", "gbfs"))]
    pub fn first_solution(&mut self) -> Outcome<P> {
        self.solve_with::<Greedy<P::State>>(self.limits.cost)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dive {
    First,
    Restart,
}

/// How far the first dive has come with a state.
#[derive(Clone, Copy, PartialEq, Eq)]
enum InFirstDive {
    Unseen,
    Queued,
    Expanded,
}

#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct GreedyData {
    g: u64,
    parent: u32,
    priority: u32,
    /// Whether some dive has yet to expand it.
    is_open: bool,
    was_expanded: bool,
    in_first_dive: InFirstDive,
}

impl GreedyData {
    const UNREACHED: Self = Self {
        g: u64::MAX,
        parent: NONE,
        priority: GOAL,
        is_open: true,
        was_expanded: false,
        in_first_dive: InFirstDive::Unseen,
    };
    const DEAD_END: Self = Self {
        g: 0,
        is_open: false,
        in_first_dive: InFirstDive::Expanded,
        ..Self::UNREACHED
    };

    fn is_due_in(self, dive: Dive) -> bool {
        self.is_open || dive == Dive::First && self.in_first_dive != InFirstDive::Expanded
    }
}

pub(in crate::search) struct Greedy<S> {
    states: Store<S, GreedyData, Ids>,
    successors: Nodes<S, Edge>,
    /// One for each kind of [`Dive`]. Each open state has an entry in one of them, or is `next`.
    open: [OpenList; 2],
    /// The next state to expand. It and the waiting successors belong to `dive`.
    next: Option<u32>,
    dive: Dive,
    max_cost: u64,
    /// Whether a path was pruned for costing too much.
    has_pruned: bool,
    expanded: u64,
    /// No state before this id waits for its first expansion.
    oldest: u32,
}

holds_bytes!(Greedy<S>: states, successors; each open);
default_of!(Greedy<S>: states, successors, open, next, dive = Dive::First, max_cost = u64::MAX, has_pruned, expanded, oldest);

impl<S> WithSettings for Greedy<S> {
    /// The limit on the cost.
    type Settings = u64;

    fn settings(&self) -> &u64 {
        &self.max_cost
    }

    fn set(&mut self, max_cost: u64) {
        self.max_cost = max_cost;
    }
}

impl<P: SearchProblem> Driver<P> for Greedy<P::State> {
    type Output = Path<P::State>;

    fn restart(&mut self, problem: &P, memory: usize) {
        *self = Self {
            states: std::mem::take(&mut self.states),
            ..Self::default()
        };
        self.states.reset(Numbering::of(problem, memory));
        self.states.set_growth(Growth::within(memory));
        self.successors.push_starts(problem, Edge::START);
    }

    fn advance(&mut self, problem: &P, mut limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        loop {
            if self.next.is_none() {
                ready!(self.open_successors(problem, limits.memory), stats);
                stats.stored = self.states.len() as u64;
                self.next = self.pick_next();
            }
            let Some(id) = self.next else {
                return exhausted(self.has_pruned);
            };
            if self.states[id].data.priority == GOAL {
                return Ok(Progress::Done(Some(self.states.path_to(id, |data| data.parent))));
            }
            if limits.expansions == 0 {
                return Ok(Progress::Spent);
            }
            let generated = self.expand(problem, id);
            limits.spend(stats, 1, generated);
        }
    }
}

impl<S: State> Greedy<S> {
    fn expand(&mut self, problem: &impl Problem<S>, id: u32) -> usize {
        self.next = None;
        self.expanded += 1;
        let Node { state, data } = &mut self.states[id];
        data.is_open = false;
        data.was_expanded = true;
        if self.dive == Dive::First {
            data.in_first_dive = InFirstDive::Expanded;
        }
        generate(problem, state, Edge { g: data.g, parent: id }, &mut self.successors)
    }

    fn open_successors(&mut self, problem: &impl Problem<S>, memory: usize) -> Fallible<Readiness> {
        let mut budget = MemoryBudget::beside(self, memory)?;
        let open = &mut self.open[self.dive as usize];
        open.reserve(self.successors.len(), &mut budget)?;
        if self.states.prepare(problem, self.successors.len(), &mut budget)? == Readiness::Growing {
            return Ok(Readiness::Growing);
        }
        // The open list is last in, first out.
        self.successors.reverse();
        let has_cost_limit = self.max_cost < u64::MAX;
        self.states.intern(
            problem,
            &mut self.successors,
            GreedyData::UNREACHED,
            |id, is_new, Node { state, data }, Edge { g, parent }| {
                if is_new && problem.is_dead_end(state) {
                    *data = GreedyData::DEAD_END;
                }
                if g < data.g {
                    let h = if has_cost_limit { problem.heuristic(state) } else { 0 };
                    let f = g + u64::from(h);
                    if f > self.max_cost {
                        self.has_pruned = true;
                        return false;
                    }
                    data.g = g;
                    data.parent = parent;
                    // A cheaper path only matters where the successors may have been pruned for their cost.
                    if data.was_expanded && has_cost_limit {
                        data.is_open = true;
                        open.push(Priority::of(REOPENED.saturating_add(f)), id);
                        return true;
                    }
                    if is_new && !problem.is_goal(state) {
                        data.priority = problem.guess(state).saturating_add(NO_GUESS);
                    }
                }
                let is_wanted = match (self.dive, data.in_first_dive) {
                    (Dive::Restart, _) => is_new && data.is_open,
                    (Dive::First, InFirstDive::Unseen) => true,
                    // Depth-first search follows the latest edge to a state, so that state goes on top again.
                    (Dive::First, InFirstDive::Queued) => data.priority == NO_GUESS,
                    (Dive::First, InFirstDive::Expanded) => false,
                };
                if is_wanted {
                    open.push(Priority::of(data.priority.into()), id);
                    if self.dive == Dive::First {
                        data.in_first_dive = InFirstDive::Queued;
                    }
                }
                true
            },
        )?;
        Ok(Readiness::Ready)
    }

    /// Each span in which the count of expansions doubles has sixteen parts. The first expands the oldest states, and the
    /// next three dive from there.
    fn pick_next(&mut self) -> Option<u32> {
        let part = (self.expanded >= FIRST_RESTART).then(|| (self.expanded >> (self.expanded.ilog2() - 4)) % 16);
        let restart = match part {
            Some(0) => self.pick_oldest(),
            Some(1..=3) => self.pop(Dive::Restart),
            _ => None,
        };
        restart
            .or_else(|| self.pop(Dive::First))
            .or_else(|| self.pop(Dive::Restart))
    }

    fn pick_oldest(&mut self) -> Option<u32> {
        while !self.states.nodes().get(self.oldest as usize)?.data.is_open {
            self.oldest += 1;
        }
        self.dive = Dive::Restart;
        Some(self.oldest)
    }

    fn pop(&mut self, dive: Dive) -> Option<u32> {
        self.dive = dive;
        loop {
            let (_, id) = self.open[dive as usize].pop()?;
            if self.states[id].data.is_due_in(dive) {
                return Some(id);
            }
        }
    }
}
