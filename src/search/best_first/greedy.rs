//! Greedy best-first search (Doran and Michie, 1966), with restarts.
//!
//! Three [parts](Part) share one store of states:
//!
//! - The *first dive* is the plain algorithm, and gets at least three quarters of the expansions. It expands the state with
//!   the least guess, and among equals the first successor of the latest expansion. With no guess that is depth-first search.
//! - A dive can go astray for a long time, or for ever in an infinite space. So a breadth-first search gets a sixteenth of
//!   the expansions, which makes the whole complete.
//! - *Restarts* dive from the states that the breadth-first search has found last.
//!
//! The restarts skip every state that has been expanded. The other two skip only those that they have expanded themselves,
//! so nothing diverts them.

use super::node::{Edge, generate};
use super::open_closed::exhausted;
use super::open_list::{OpenList, Priority};
use crate::search::driver::WithSettings;
use crate::search::prelude::*;
use crate::search::store::Readiness;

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
    /// With no guess and no heuristic it is a depth-first search that tries successors in the order given. Up to a quarter
    /// of the work goes to shallow states and restarts, so it finds a solution if there is one, even in an infinite space.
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
enum Part {
    FirstDive,
    BreadthFirst,
    Restart,
}

impl Part {
    /// The part that makes the expansion with this number. Each span in which the number doubles is cut into sixteenths.
    fn scheduled_for(expansion: u64) -> Self {
        if expansion < FIRST_RESTART {
            return Self::FirstDive;
        }
        match (expansion >> (expansion.ilog2() - 4)) % 16 {
            ..12 => Self::FirstDive,
            12 => Self::BreadthFirst,
            _ => Self::Restart,
        }
    }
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
    /// Whether some part has yet to expand it.
    is_open: bool,
    was_expanded: bool,
    in_first_dive: InFirstDive,
    is_in_queue: bool,
}

impl GreedyData {
    const UNREACHED: Self = Self {
        g: u64::MAX,
        parent: NONE,
        priority: GOAL,
        is_open: true,
        was_expanded: false,
        in_first_dive: InFirstDive::Unseen,
        is_in_queue: false,
    };
    const DEAD_END: Self = Self {
        g: 0,
        is_open: false,
        in_first_dive: InFirstDive::Expanded,
        is_in_queue: true,
        ..Self::UNREACHED
    };

    /// Records that `part` has generated the state. Returns whether it goes into that part's open list.
    fn enter_dive(&mut self, part: Part, is_new: bool) -> bool {
        match (part, self.in_first_dive) {
            (Part::BreadthFirst | Part::Restart, _) => is_new && self.is_open,
            (Part::FirstDive, InFirstDive::Unseen) => {
                self.in_first_dive = InFirstDive::Queued;
                true
            }
            // Depth-first search follows the latest edge to a state, so that state goes on top again.
            (Part::FirstDive, InFirstDive::Queued) => self.priority == NO_GUESS,
            (Part::FirstDive, InFirstDive::Expanded) => false,
        }
    }
}

pub(in crate::search) struct Greedy<S> {
    states: Store<S, GreedyData, Ids>,
    successors: Nodes<S, Edge>,
    /// Each open state has an entry in one of these two, or is `next`.
    first_dive: OpenList,
    restarts: OpenList,
    /// The ids that the breadth-first search has found, and how many of them it has expanded.
    queue: Vec<u32>,
    dequeued: usize,
    /// The next state to expand. It and the waiting successors belong to `part`.
    next: Option<u32>,
    part: Part,
    max_cost: u64,
    /// Whether a path was pruned for costing too much.
    has_pruned: bool,
    expanded: u64,
}

holds_bytes!(Greedy<S>: states, successors, first_dive, restarts, queue);
default_of!(Greedy<S>: states, successors, first_dive, restarts, queue, dequeued, next, part = Part::FirstDive, max_cost = u64::MAX, has_pruned, expanded);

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
        self.states.restart(problem, memory);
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
        if self.part == Part::FirstDive {
            data.in_first_dive = InFirstDive::Expanded;
        }
        generate(problem, state, Edge { g: data.g, parent: id }, &mut self.successors)
    }

    fn open_successors(&mut self, problem: &impl Problem<S>, memory: usize) -> Fallible<Readiness> {
        let mut budget = MemoryBudget::beside(self, memory)?;
        let open = match self.part {
            Part::FirstDive => &mut self.first_dive,
            Part::BreadthFirst | Part::Restart => &mut self.restarts,
        };
        let extends_queue = self.part == Part::BreadthFirst || self.expanded == 0;
        if extends_queue {
            budget.reserve(&mut self.queue, self.successors.len())?;
        }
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
            |_, _| false,
            |Interned {
                 id,
                 is_new,
                 state,
                 data,
             },
             Edge { g, parent }| {
                if is_new && problem.is_dead_end(state) {
                    *data = GreedyData::DEAD_END;
                }
                let is_cheaper = g < data.g;
                let h = if is_cheaper && has_cost_limit {
                    problem.heuristic(state)
                } else {
                    0
                };
                let f = g + u64::from(h);
                if is_cheaper && f > self.max_cost {
                    self.has_pruned = true;
                    return false;
                }
                if is_cheaper {
                    data.g = g;
                    data.parent = parent;
                }
                if is_new && data.is_open && !problem.is_goal(state) {
                    data.priority = problem.guess(state).saturating_add(NO_GUESS);
                }
                if extends_queue && !data.is_in_queue {
                    data.is_in_queue = true;
                    self.queue.push(id);
                }
                // A cheaper path only matters where the successors may have been pruned for their cost.
                if is_cheaper && has_cost_limit && data.was_expanded {
                    data.is_open = true;
                    open.push(Priority::of(REOPENED.saturating_add(f)), id);
                } else if data.enter_dive(self.part, is_new) {
                    open.push(Priority::of(data.priority.into()), id);
                }
                true
            },
        )?;
        Ok(Readiness::Ready)
    }

    /// A part that has no state left passes its turn on.
    fn pick_next(&mut self) -> Option<u32> {
        [Part::scheduled_for(self.expanded), Part::FirstDive, Part::Restart]
            .into_iter()
            .find_map(|part| {
                self.part = part;
                self.pop()
            })
    }

    fn pop(&mut self) -> Option<u32> {
        let open = match self.part {
            Part::FirstDive => &mut self.first_dive,
            Part::Restart => &mut self.restarts,
            Part::BreadthFirst => {
                let id = *self.queue.get(self.dequeued)?;
                self.dequeued += 1;
                return Some(id);
            }
        };
        loop {
            let (_, id) = open.pop()?;
            let data = self.states[id].data;
            let is_new_to_first_dive = self.part == Part::FirstDive && data.in_first_dive != InFirstDive::Expanded;
            if data.is_open || is_new_to_first_dive {
                return Some(id);
            }
        }
    }
}
