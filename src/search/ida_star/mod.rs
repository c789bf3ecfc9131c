//! Iterative-deepening A*.
//!
//! Each round is a depth-first search of the paths whose cost plus estimate stays within a
//! bound. The next bound is the least sum that went over; if none did, there is no solution.
//!
//! Even a few dozen states can have too many paths to try. So a search that drags on lets A* have one go in a small,
//! fixed space, which settles any small problem.

mod descent;
#[cfg(feature = "parallel")]
mod parallel;
mod sweep;
mod trail;
mod trust;

#[cfg(feature = "parallel")]
pub(super) use parallel::ParIdaStar;

use super::best_first::AStar;
use super::driver::{Budget, Driver, Path, Stint, StintEnd};
use super::store::{Bytes, holds_bytes};
use super::{Search, Stats};
use crate::error::OUT_OF_MEMORY;
use crate::{Outcome, SearchProblem};
use descent::Descent;
use std::hash::Hash;

const PROBE_AFTER_EXPANSIONS: u64 = 1 << 16;
const PROBE_BYTES: usize = 256 << 10;

/// Finds a solution of the least cost in the memory of one path, by iterative-deepening A*.
///
/// It suits huge spaces with a strong heuristic and few different costs, such as the 15-puzzle. It stores no visited
/// states, so it expands many of them again and again. Beyond the path and the moves that branch off it, it takes
/// about 350 KiB at most.
///
/// Of the moves of a state, it tries first the one that `successors` lists last, and so on backwards; the same goes for
/// the starts. So list the most promising move last. A long search whose moves all cost 1 expands states in batches,
/// for speed, but still comes to the goals in this order.
///
/// Cycles do no harm, even at zero cost. A space of up to a few thousand states is soon proven unsolvable; in a larger
/// one that may take for ever, so give such a problem [`is_unsolvable`](SearchProblem::is_unsolvable), or give the
/// [`Search`] a limit.
///
/// # Errors
///
/// If the allocator refuses memory, or a hook of the problem breaks its contract.
///
/// ```
/// use puzzle_search::{ida_star, theseus::Labyrinth};
///
/// let labyrinth: Labyrinth = "2 3\n<><\n><>\n1 1\n2 1".parse()?;
/// assert_eq!(ida_star(&labyrinth)?.unwrap().cost(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn ida_star<P: SearchProblem>(problem: &P) -> Outcome<P> {
    Search::new(problem).ida_star()
}

impl<P: SearchProblem, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds a solution of the least cost in the memory of one path, as [`ida_star`](fn@ida_star) does.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a hook of the problem breaks its contract.
    pub fn ida_star(&mut self) -> Outcome<P> {
        self.solve::<IdaStar<P::State>>()
    }
}

enum Probe<S> {
    /// Starts after this many more expansions.
    Waiting(u64),
    Running(Box<AStar<S>>),
    Failed,
}

pub(super) struct IdaStar<S> {
    descent: Descent<S>,
    /// Whether the descent has not yet left the starts.
    is_at_new_round: bool,
    probe: Probe<S>,
}

holds_bytes!(IdaStar<S>: descent);

impl<S> Default for IdaStar<S> {
    fn default() -> Self {
        Self { descent: Descent::default(), is_at_new_round: true, probe: Probe::Waiting(PROBE_AFTER_EXPANSIONS) }
    }
}

impl<P: SearchProblem> Driver<P> for IdaStar<P::State> {
    type Output = Path<P::State>;

    fn restart(&mut self, problem: &P, _: usize) {
        *self = Self::default();
        self.descent.begin(problem, 0);
    }

    fn advance(&mut self, problem: &P, mut budget: Budget, stats: &mut Stats) -> Stint<Self::Output> {
        let probe_memory = PROBE_BYTES.min(budget.memory.saturating_sub(self.bytes()));
        match &mut self.probe {
            Probe::Waiting(0) => {
                let mut astar = AStar::default();
                astar.restart(problem, probe_memory);
                self.probe = Probe::Running(Box::new(astar));
                Ok(StintEnd::Busy)
            }
            &mut Probe::Waiting(left) => {
                let before = stats.expanded;
                budget.expansions = budget.expansions.min(left as usize);
                let stint = self.deepen(problem, budget, stats);
                self.probe = Probe::Waiting(left - (stats.expanded - before));
                stint
            }
            Probe::Running(astar) => match astar.advance(problem, Budget { memory: probe_memory, ..budget }, stats) {
                Err(OUT_OF_MEMORY) => {
                    self.probe = Probe::Failed;
                    Ok(StintEnd::Busy)
                }
                stint => stint,
            },
            Probe::Failed => self.deepen(problem, budget, stats),
        }
    }
}

impl<S: Clone + Eq + Hash> IdaStar<S> {
    fn deepen<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        mut budget: Budget,
        stats: &mut Stats,
    ) -> Stint<Path<S>> {
        budget.allow_cost(stats.depth)?;
        self.is_at_new_round = false;
        match self.descent.advance(problem, &mut budget, stats)? {
            StintEnd::Done(None) => Ok(self.next_round(problem, stats)),
            end => Ok(end),
        }
    }

    fn next_round<P: SearchProblem<State = S>>(&mut self, problem: &P, stats: &mut Stats) -> StintEnd<Path<S>> {
        if self.descent.next_bound == u64::MAX {
            return StintEnd::Done(None);
        }
        self.descent.begin(problem, self.descent.next_bound);
        self.is_at_new_round = true;
        stats.depth = stats.depth.max(self.descent.bound);
        StintEnd::Busy
    }

    /// Whether A* has had its go, so that the rounds are all that is left.
    #[cfg(feature = "parallel")]
    fn is_past_probe(&self) -> bool {
        matches!(self.probe, Probe::Failed)
    }
}
