//! Iterative-deepening A* (Korf, 1985).
//!
//! Each iteration, here called a *round*, is a depth-first search of the paths whose f = g + h stays within a bound.
//! The next bound is the least f that exceeded it. If none did, there is no solution.
//!
//! Even a few dozen states can have too many paths to try. So a long search runs A* once, as a *probe* in a small,
//! fixed amount of memory, which settles any small problem.

mod batch_policy;
mod batched;
mod depth_first;
mod move_pruning;
#[cfg(feature = "parallel")]
mod parallel;
mod path_stack;
mod rounds;

#[cfg(feature = "parallel")]
pub(super) use parallel::ParIdaStar;
pub(super) use rounds::Rounds;

use super::best_first::AStar;
use super::prelude::*;

/// The probe runs after this many expansions, when its time no longer matters, and in this much memory.
const PROBE_AFTER_EXPANSIONS: u64 = 1 << 16;
const PROBE_BYTES: usize = 256 << 10;

/// Finds a solution of the least cost by iterative-deepening A* (IDA*), in memory linear in the length of the path.
///
/// It suits huge spaces with a strong admissible heuristic and few distinct costs, such as the 15-puzzle. It has no
/// duplicate detection, so it expands many states again and again. Beyond the path and the moves that branch off it, it
/// takes about 350 KiB at most. What its states own on the heap counts towards that only under a memory limit.
///
/// It tries the successors of a state, and the starts, in **reverse** order. So list the most promising move last. A
/// long search whose moves all cost 1 expands states in batches, for speed, but still reaches the goals in this order.
///
/// Where several sequences of moves lead to one state, as on a cube, prune them with
/// [`may_follow`](SearchProblem::may_follow).
///
/// Cycles do no harm, even at zero cost. An unsolvable space of up to a few thousand states is soon proven so. In a
/// larger one that may take for ever, so give such a problem [`is_unsolvable`](SearchProblem::is_unsolvable), or give
/// the [`Search`] a limit.
///
/// # Errors
///
/// If an allocation fails, or a hook of the problem breaks its contract.
///
/// ```
/// use puzzle_search::{ida_star, theseus::Labyrinth};
///
/// let labyrinth: Labyrinth = "2 3\n<><\n><>\n1 1\n2 1".parse()?;
/// assert_eq!(ida_star(&labyrinth)?.unwrap().cost(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("idastar", "iddfs", "iterative deepening"))]
pub fn ida_star<P: SearchProblem>(problem: &P) -> Outcome<P> {
    Search::new(problem).ida_star()
}

impl<P: SearchProblem, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds a solution of the least cost by IDA*, as [`ida_star`](fn@ida_star) does.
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
    rounds: Rounds<S>,
    probe: Probe<S>,
}

holds_bytes!(IdaStar<S>: rounds);
default_of!(IdaStar<S>: rounds, probe = Probe::Waiting(PROBE_AFTER_EXPANSIONS));

impl<P: SearchProblem> Driver<P> for IdaStar<P::State> {
    type Output = Path<P::State>;

    fn restart(&mut self, problem: &P, memory: usize) {
        self.probe = Probe::Waiting(PROBE_AFTER_EXPANSIONS);
        self.rounds.restart(problem, memory);
    }

    fn advance(&mut self, problem: &P, mut limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        let probe_memory = PROBE_BYTES.min(limits.memory.saturating_sub(self.bytes()));
        match &mut self.probe {
            Probe::Waiting(0) => {
                let mut astar = AStar::default();
                astar.restart(problem, probe_memory);
                self.probe = Probe::Running(Box::new(astar));
                Ok(Progress::Busy)
            }
            &mut Probe::Waiting(left) => {
                let before = stats.expanded;
                limits.expansions = limits.expansions.min(left as usize);
                let progress = self.rounds.advance(problem, limits, stats);
                self.probe = Probe::Waiting(left - (stats.expanded - before));
                progress
            }
            Probe::Running(astar) => match astar.advance(
                problem,
                Limits {
                    memory: probe_memory,
                    ..limits
                },
                stats,
            ) {
                Err(OUT_OF_MEMORY) => {
                    self.probe = Probe::Failed;
                    Ok(Progress::Busy)
                }
                progress => progress,
            },
            Probe::Failed => self.rounds.advance(problem, limits, stats),
        }
    }
}

#[cfg(feature = "parallel")]
impl<S> IdaStar<S> {
    /// Whether the probe by A* is over, so that only the rounds are left.
    fn is_past_probe(&self) -> bool {
        matches!(self.probe, Probe::Failed)
    }
}
