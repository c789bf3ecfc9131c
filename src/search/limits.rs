//! The one type that carries limits: from a caller to a search, and from there to each of its parts.

use super::clock::{HAS_CLOCK, Stopwatch};
use super::stats::Stats;
use crate::error::{Fallible, require};
use crate::{SearchError, StopReason};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// How many expansions a thread makes between two checks of the clock. A check costs about as much as a quick
/// expansion.
const EXPANSIONS_PER_CHECK: usize = 64;

/// The limits of some work. The maximum of a field means no limit. A part of the work gets a copy with lower values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits<'a> {
    /// Counts down as states are expanded.
    pub expansions: usize,
    /// Whether overhead uses up `expansions` too, so that the slices in the frames of a game take about equally long.
    pub counts_overhead: bool,
    /// The most bytes that may be held in total.
    pub memory: usize,
    /// The greatest cost, or number of moves, to search. It may be raised later, so no state is pruned for it.
    pub cost: u64,
    /// The cost of the best known solution. It never rises, so an optimal search prunes each state that cannot beat it,
    /// and "no solution" then means none that is cheaper. Breadth-first search may be given one only if every move
    /// costs 1.
    pub incumbent: u64,
    pub time: Duration,
    pub cancel: Option<&'a AtomicBool>,
    /// Whether the caller waits for reports of progress.
    pub reports_progress: bool,
    /// When the current call began.
    pub began: Stopwatch,
}

impl Limits<'_> {
    pub const NONE: Self = Self {
        expansions: usize::MAX,
        counts_overhead: false,
        memory: usize::MAX,
        cost: u64::MAX,
        incumbent: u64::MAX,
        time: Duration::MAX,
        cancel: None,
        reports_progress: false,
        began: Stopwatch::STOPPED,
    };

    /// The limits of a call that begins now. A timeout needs a clock.
    pub fn started(self) -> Fallible<Self> {
        require(
            HAS_CLOCK || self.time == Duration::MAX,
            "the feature `web-time`, for a timeout on this target",
        )?;
        Ok(Self {
            began: Stopwatch::start(),
            ..self
        })
    }

    /// These limits, with at most this many expansions.
    pub fn at_most(self, expansions: usize) -> Self {
        Self {
            expansions: self.expansions.min(expansions),
            ..self
        }
    }

    /// The expansions that are left after the work between `before` and `now`.
    pub fn left_after(&self, before: &Stats, now: &Stats) -> usize {
        if self.expansions == usize::MAX {
            return usize::MAX;
        }
        let spent = if self.counts_overhead {
            now.work() - before.work()
        } else {
            now.expanded - before.expanded
        };
        (self.expansions as u64).saturating_sub(spent) as usize
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// The flag or the timeout, if either has ended the call.
    pub fn interruption(&self) -> Option<StopReason> {
        let is_late = || self.time != Duration::MAX && self.began.elapsed() >= self.time;
        if self.is_cancelled() {
            Some(StopReason::Cancelled)
        } else {
            is_late().then_some(StopReason::Timeout)
        }
    }

    /// Whether a thread that has made this many expansions should stop.
    #[inline]
    pub fn interrupts_after(&self, expanded: usize) -> bool {
        expanded % EXPANSIONS_PER_CHECK == EXPANSIONS_PER_CHECK - 1 && self.interruption().is_some()
    }

    /// Returns `CostLimit` if `least`, a proven lower bound, is above the limit on the cost.
    #[inline]
    pub fn allow_cost(&self, least: u64) -> Fallible {
        let is_wanted = least <= self.cost && least < self.incumbent;
        if is_wanted {
            Ok(())
        } else {
            Err(SearchError::Stopped(StopReason::CostLimit))
        }
    }

    /// Counts expansions against the limit, and records them and their successors in `stats`.
    #[inline]
    pub fn spend(&mut self, stats: &mut Stats, expanded: usize, generated: usize) {
        self.expansions -= expanded;
        stats.expanded += expanded as u64;
        stats.generated += generated as u64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Outcome, Search, SearchProblem};

    /// A walk across a small yard. Its heuristic is exact, or too low by `doubt`.
    struct Yard {
        goal: (u32, u32),
        doubt: u32,
    }

    impl SearchProblem for Yard {
        type State = (u32, u32);
        type Move = ();

        fn start(&self) -> (u32, u32) {
            (0, 0)
        }
        fn is_goal(&self, &at: &(u32, u32)) -> bool {
            at == self.goal
        }
        fn successors(&self, &(x, y): &(u32, u32), mut emit: impl FnMut((), (u32, u32))) {
            let steps = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
            steps
                .into_iter()
                .filter(|&(x, y)| x < 5 && y < 5)
                .for_each(|next| emit((), next));
        }
        fn heuristic(&self, &(x, y): &(u32, u32)) -> u32 {
            (x.abs_diff(self.goal.0) + y.abs_diff(self.goal.1)).saturating_sub(self.doubt)
        }
        fn is_reversible(&self) -> bool {
            true
        }
    }

    #[test]
    fn an_optimal_search_beats_an_incumbent_of_one_more_than_the_optimum_and_not_the_optimum() {
        type Prover = fn(&mut Search<'static, Yard>) -> Outcome<Yard>;
        let drivers: &[Prover] = &[
            Search::bfs,
            Search::astar,
            Search::frontier_bfs,
            Search::ida_star,
            #[cfg(feature = "parallel")]
            Search::par_ida_star,
        ];
        for (number, driver) in drivers.iter().enumerate() {
            for (goal, doubt) in [((1, 0), 0), ((4, 3), 0), ((4, 3), 1), ((2, 4), 9)] {
                let cost_under = |incumbent: u64| {
                    let mut search = Search::new(Yard { goal, doubt });
                    search.set_limits(Limits {
                        incumbent,
                        ..Limits::NONE
                    });
                    match driver(&mut search) {
                        Err(SearchError::Stopped(StopReason::CostLimit)) => None,
                        outcome => outcome.unwrap().map(|solution| solution.cost()),
                    }
                };
                let optimum = u64::from(goal.0 + goal.1);
                assert_eq!(cost_under(optimum + 1), Some(optimum), "driver {number}");
                assert_eq!(cost_under(optimum), None, "driver {number}");
            }
        }
    }
}
