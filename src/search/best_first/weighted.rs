//! Weighted A* (Pohl, 1970), which trades optimality for speed within a stated factor.
//!
//! A state gets the priority `g + w·h`, and one that has been expanded before gets the later `w·(g + h)`. Some state of a
//! cheapest solution is always open at its least g, with a priority of at most `w` times the optimum. A goal that comes out
//! before it costs no more than that. So a state is expanded again only where the bound needs it.

use super::open_closed::{Candidate, OpenClosed, exhausted};
use super::open_list::Priority;
use crate::error::require;
use crate::search::driver::WithSettings;
use crate::search::prelude::*;

/// Weights are fixed-point numbers in which this stands for 1. Rounding a weight down keeps the bound.
const WEIGHT_UNIT: u32 = 1 << 16;

impl<P: SearchProblem, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds a solution that costs at most `factor` times the optimum, usually much sooner than [`astar`](Self::astar).
    ///
    /// That holds for every admissible [`heuristic`](SearchProblem::heuristic). Changing the factor or
    /// [`max_cost`](Self::max_cost) restarts the search.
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
    #[doc(alias("wastar", "bounded_suboptimal"))]
    pub fn weighted_astar(&mut self, factor: f64) -> Outcome<P> {
        require(factor >= 1.0, "a factor of 1 or more")?;
        #[expect(clippy::cast_sign_loss, reason = "the factor is positive")]
        self.solve_with::<WeightedAStar<P::State>>(Settings {
            weight: (factor * f64::from(WEIGHT_UNIT)) as u32,
            max_cost: self.limits.cost,
        })
    }
}

/// What the priorities depend on.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::search) struct Settings {
    weight: u32,
    max_cost: u64,
}

pub(in crate::search) struct WeightedAStar<S> {
    lists: OpenClosed<S>,
    settings: Settings,
    /// Whether a path was pruned for costing too much.
    has_pruned: bool,
    /// For each id.
    was_expanded: Vec<bool>,
}

holds_bytes!(WeightedAStar<S>: lists, was_expanded);
default_of!(WeightedAStar<S>: lists, settings, has_pruned, was_expanded);

impl<S> WithSettings for WeightedAStar<S> {
    type Settings = Settings;

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn set(&mut self, settings: Settings) {
        self.settings = settings;
    }
}

impl<P: SearchProblem> Driver<P> for WeightedAStar<P::State> {
    type Output = Path<P::State>;

    fn restart(&mut self, problem: &P, memory: usize) {
        self.lists.restart(problem, memory);
        self.has_pruned = false;
        self.was_expanded.clear();
    }

    fn advance(&mut self, problem: &P, mut limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        loop {
            if self.lists.next.is_none() {
                let mut budget = MemoryBudget::beside(self, limits.memory)?;
                budget.reserve(&mut self.was_expanded, self.lists.successors.len())?;
                let priority = |Candidate { id, state, g }: Candidate<P::State>| {
                    let was_expanded = self.was_expanded.get(id as usize) == Some(&true);
                    let priority = self.settings.priority(g, problem.heuristic(state), was_expanded);
                    self.has_pruned |= priority.is_none();
                    priority
                };
                ready!(
                    self.lists.open_successors(problem, None, &mut budget, stats, priority),
                    stats
                );
                self.was_expanded.resize(self.lists.states.len(), false);
                self.lists.pick_least();
            }
            let Some((priority, id)) = self.lists.next else {
                return exhausted(self.has_pruned);
            };
            stats.depth = stats
                .depth
                .max(scaled(priority.value, WEIGHT_UNIT, self.settings.weight));
            if let Some(end) = self.lists.expand_unless_goal(problem, id, &mut limits, stats)? {
                return self.lists.with_path(problem, end, id);
            }
            self.was_expanded[id as usize] = true;
            self.lists.close_next(false);
        }
    }
}

impl Settings {
    /// `None` if no solution through the state is within the limit on the cost. Ties go to the state nearer the goal.
    #[inline]
    fn priority(self, g: u64, h: u32, was_expanded: bool) -> Option<Priority> {
        let f = g + u64::from(h);
        let value = if was_expanded {
            scaled(f, self.weight, WEIGHT_UNIT)
        } else {
            g.saturating_add(scaled(h.into(), self.weight, WEIGHT_UNIT))
        };
        (f <= self.max_cost).then_some(Priority { value, tie_breaker: h })
    }
}

/// `value * times / over`, rounded down.
#[inline]
fn scaled(value: u64, times: u32, over: u32) -> u64 {
    u64::try_from(u128::from(value) * u128::from(times) / u128::from(over)).unwrap_or(u64::MAX)
}
