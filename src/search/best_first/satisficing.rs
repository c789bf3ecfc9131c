//! Best-first searches that give up optimality for speed: greedy search (Doran and Michie, 1966), and weighted A* (Pohl,
//! 1970).
//!
//! **Greedy search** takes the least guess first, and of equals the newest, so with no guess it is depth first. An eighth of
//! its expansions go to the oldest open states instead. That makes it complete in an endless space, and as the successors of
//! those are the newest, it also restarts a dive that has gone astray.
//!
//! **Weighted A\*** gives a state the priority `g + w·h`, and one that it has expanded before the later `w·(g + h)`. Some
//! state of a cheapest solution is always open at its least cost, with a priority of at most `w` times the optimum. The goal
//! that comes out before it costs no more than that. So a state is opened again only where the bound needs it.

use super::open_closed::OpenClosed;
use crate::error::require;
use crate::search::driver::WithSettings;
use crate::search::prelude::*;

/// A weight counts in these parts of 1. Rounding it down keeps the promise.
const WEIGHT_UNIT: u32 = 1 << 16;
/// The first dive gets so many expansions, and each later one twice as many as the last.
const FIRST_DIVE: u64 = 1 << 10;
/// Above every guess.
const LAST_RESORT: u64 = 1 << 32;

impl<P: SearchProblem, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds any solution, soon, by greedy search on the [`guess`](SearchProblem::guess). It may be far from the cheapest.
    ///
    /// Where the guesses are equal, or there are none, it goes deep. It finds a solution if there is one, and `Ok(None)` is
    /// still a proof. It keeps every state that it has met. Changing [`max_cost`](Self::max_cost) makes it begin anew.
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
    pub fn first_solution(&mut self) -> Outcome<P> {
        self.satisfice(Order::Greedy)
    }

    /// Finds a solution that costs at most `factor` times the least, mostly much sooner than [`astar`](Self::astar).
    ///
    /// That holds for every [`heuristic`](SearchProblem::heuristic) that never overestimates. Changing the factor or
    /// [`max_cost`](Self::max_cost) makes it begin anew.
    ///
    /// # Errors
    ///
    /// [`Unsupported`](SearchError::Unsupported) for a factor below 1, or NaN. Also if a limit is reached, or a hook of the
    /// problem breaks its contract.
    ///
    /// ```
    /// use puzzle_search::{Search, blocks::Puzzle};
    ///
    /// let eight = Puzzle::parse("867/254/3.1", "123/456/78.")?;
    /// let steps = Search::new(&eight).weighted_astar(1.5)?.unwrap().steps();
    /// assert!((31..=46).contains(&steps));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn weighted_astar(&mut self, factor: f64) -> Outcome<P> {
        require(factor >= 1.0, "a factor of 1 or more")?;
        #[expect(clippy::cast_sign_loss, reason = "the factor is positive")]
        self.satisfice(Order::Weighted((factor * f64::from(WEIGHT_UNIT)) as u32))
    }

    fn satisfice(&mut self, order: Order) -> Outcome<P> {
        self.solve_with::<Satisficing<P::State>>(Settings {
            order,
            max_cost: self.limits.cost,
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    Greedy,
    /// In parts of [`WEIGHT_UNIT`].
    Weighted(u32),
}

/// What the priorities depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) struct Settings {
    order: Order,
    max_cost: u64,
}

pub(in crate::search) struct Satisficing<S> {
    lists: OpenClosed<S>,
    settings: Settings,
    /// Whether a way was dropped for costing too much.
    has_cut: bool,
    expanded: u64,
    /// No state before this id waits for its first expansion.
    oldest: u32,
}

holds_bytes!(Satisficing<S>: lists);

/// A greedy search, with no limit on the cost.
impl<S> Default for Satisficing<S> {
    fn default() -> Self {
        let settings = Settings {
            order: Order::Greedy,
            max_cost: u64::MAX,
        };
        Self {
            lists: OpenClosed::default(),
            settings,
            has_cut: false,
            expanded: 0,
            oldest: 0,
        }
    }
}

impl<S> WithSettings for Satisficing<S> {
    type Settings = Settings;

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn set(&mut self, settings: Settings) {
        self.settings = settings;
    }
}

impl<P: SearchProblem> Driver<P> for Satisficing<P::State> {
    type Output = Path<P::State>;

    fn restart(&mut self, problem: &P, memory: usize) {
        self.lists.restart(problem, memory);
        self.has_cut = false;
        self.expanded = 0;
        self.oldest = 0;
    }

    fn advance(&mut self, problem: &P, mut limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        loop {
            if self.lists.next.is_none() {
                let mut budget = MemoryBudget::beside(self, limits.memory)?;
                let priority = |state: &P::State, cost: u64, was_expanded: bool| {
                    self.settings
                        .priority(problem, state, cost, was_expanded, &mut self.has_cut)
                };
                ready!(
                    self.lists.open_children(problem, None, &mut budget, stats, priority),
                    stats
                );
                self.pick_next();
            }
            let Some((priority, id)) = self.lists.next else {
                let cut = SearchError::Stopped(StopReason::CostLimit);
                return if self.has_cut {
                    Err(cut)
                } else {
                    Ok(Progress::Done(None))
                };
            };
            if let Order::Weighted(weight) = self.settings.order {
                stats.depth = stats.depth.max(scaled(priority, WEIGHT_UNIT, weight));
            }
            if problem.is_goal(&self.lists.states[id].state) {
                return Ok(Progress::Done(Some(self.lists.path_to(id))));
            }
            if limits.expansions == 0 {
                return Ok(Progress::Spent);
            }
            self.lists.expand(problem, id, &mut limits, stats);
            self.lists.close((priority, id), false);
            self.expanded += 1;
        }
    }
}

impl<S: State> Satisficing<S> {
    fn pick_next(&mut self) {
        // The dives pause for the first eighth of each span in which the count of expansions doubles.
        let is_between_dives = self.expanded >= FIRST_DIVE && self.expanded >> (self.expanded.ilog2() - 3) == 8;
        if self.settings.order == Order::Greedy && is_between_dives {
            while let Some(node) = self.lists.states.nodes().get(self.oldest as usize) {
                if node.data.is_open {
                    self.lists.next = Some((0, self.oldest));
                    return;
                }
                self.oldest += 1;
            }
        }
        self.lists.pick_least();
    }
}

impl Settings {
    /// `None` if the way to `state` at this `cost` is of no use. `has_cut` is set if that is for its cost.
    #[inline]
    fn priority<P: SearchProblem>(
        self,
        problem: &P,
        state: &P::State,
        cost: u64,
        was_expanded: bool,
        has_cut: &mut bool,
    ) -> Option<u64> {
        let heeds_costs = self.order != Order::Greedy || self.max_cost < u64::MAX;
        let estimate = if heeds_costs {
            u64::from(problem.heuristic(state))
        } else {
            0
        };
        if cost + estimate > self.max_cost {
            *has_cut = true;
            return None;
        }
        match self.order {
            Order::Weighted(weight) if was_expanded => Some(scaled(cost + estimate, weight, WEIGHT_UNIT)),
            Order::Weighted(weight) => Some(cost.saturating_add(scaled(estimate, weight, WEIGHT_UNIT))),
            // A cheaper way matters only where the first may have cost too much.
            Order::Greedy if was_expanded => heeds_costs.then_some(LAST_RESORT.saturating_add(cost + estimate)),
            Order::Greedy if problem.is_goal(state) => Some(0),
            Order::Greedy => Some(1 + u64::from(problem.guess(state))),
        }
    }
}

/// `value * times / over`, rounded down.
#[inline]
fn scaled(value: u64, times: u32, over: u32) -> u64 {
    u64::try_from(u128::from(value) * u128::from(times) / u128::from(over)).unwrap_or(u64::MAX)
}
