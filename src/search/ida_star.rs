//! Iterative-deepening A*.
//!
//! Each round is a depth-first search, on an explicit stack, of the paths whose cost plus estimate stays within a
//! bound. The next bound is the least sum that went over; if none did, there is no solution.
//!
//! Even a few dozen states can have too many paths to try. So a search that drags on lets A* have one go in a small,
//! fixed space, which settles any small problem.

use super::astar::AStar;
use super::driver::{Budget, Driver, Path, Progress, Stint};
use super::store::{Room, bytes_of};
use super::trail::Trail;
use super::{Search, Stats};
use crate::error::OUT_OF_MEMORY;
use crate::{Outcome, SearchError, SearchProblem};
use std::hash::Hash;

const PROBE_AFTER_EXPANSIONS: u64 = 1 << 18;
const PROBE_BYTES: usize = 256 << 10;

/// Finds a solution of the least cost in the memory of one path, by iterative-deepening A*.
///
/// It suits huge spaces with a strong heuristic and few different costs, such as the 15-puzzle. It stores no visited
/// states, so it expands many of them again and again. Beyond the path and the moves that branch off it, it takes
/// about 300 KiB at most.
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

/// A state that is within the bound and waits for its visit.
struct Branch<S> {
    state: S,
    cost: u64,
    depth: usize,
}

enum Probe<S> {
    /// Starts after this many more expansions.
    Waiting(u64),
    Running(Box<AStar<S>>),
    Failed,
}

pub(super) struct IdaStar<S> {
    trail: Trail<S>,
    /// The cost of the trail, while its last state waits to be expanded.
    tip_cost: Option<u64>,
    branches: Vec<Branch<S>>,
    branch_heap_bytes: usize,
    bound: u64,
    /// The least sum over the bound in this round, or `u64::MAX`.
    next_bound: u64,
    probe: Probe<S>,
}

impl<S> Default for IdaStar<S> {
    fn default() -> Self {
        let (trail, branches) = (Trail::default(), Vec::new());
        Self { trail, tip_cost: None, branches, branch_heap_bytes: 0, bound: 0, next_bound: 0, probe: Probe::Failed }
    }
}

impl<P: SearchProblem> Driver<P> for IdaStar<P::State> {
    type Output = Path<P::State>;

    fn restart(&mut self, problem: &P, memory: usize) {
        self.trail.reset(problem.dense_len().is_some(), memory);
        self.branches.clear();
        (self.tip_cost, self.branch_heap_bytes) = (None, 0);
        self.next_bound = problem.heuristic(&problem.canonical(problem.start())).into();
        self.probe = Probe::Waiting(PROBE_AFTER_EXPANSIONS);
    }

    fn advance(&mut self, problem: &P, mut budget: Budget, stats: &mut Stats) -> Stint<Self::Output> {
        let probe_memory = PROBE_BYTES.min(budget.memory.saturating_sub(self.bytes()));
        match &mut self.probe {
            Probe::Waiting(0) => {
                let mut astar = AStar::default();
                astar.restart(problem, probe_memory);
                self.probe = Probe::Running(Box::new(astar));
                Ok(Progress::Busy)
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
                    Ok(Progress::Busy)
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
        let stint = loop {
            if let Some(cost) = self.tip_cost {
                if budget.expansions == 0 {
                    break Progress::Spent;
                }
                stats.generated += self.expand_tip(problem, cost);
                stats.expanded += 1;
                budget.expansions -= 1;
                self.tip_cost = None;
            }
            self.make_room(budget.memory)?;
            let Some(Branch { state, cost, depth }) = self.branches.pop() else {
                if self.next_bound == u64::MAX {
                    break Progress::Done(None);
                }
                self.begin_round(problem);
                continue;
            };
            let is_goal = problem.is_goal(&state);
            self.branch_heap_bytes -= problem.heap_bytes(&state);
            self.trail.back_to(problem, depth);
            self.tip_cost = self.trail.extend(problem, state).then_some(cost);
            if is_goal {
                break Progress::Done(Some(self.trail.states()));
            }
        };
        (stats.depth, stats.stored) = (self.bound, (self.trail.len() + self.branches.len()) as u64);
        Ok(stint)
    }

    fn begin_round<P: SearchProblem<State = S>>(&mut self, problem: &P) {
        let state = problem.canonical(problem.start());
        self.branch_heap_bytes += problem.heap_bytes(&state);
        self.branches.push(Branch { state, cost: 0, depth: 0 });
        (self.bound, self.next_bound) = (self.next_bound, u64::MAX);
    }

    /// Stacks the successors of the trail's end that are within the bound. Returns how many there were in all.
    #[inline]
    fn expand_tip<P: SearchProblem<State = S>>(&mut self, problem: &P, cost: u64) -> u64 {
        let depth = self.trail.len() - 1;
        let Some(state) = self.trail.get(depth) else { return 0 };
        let parent = self.trail.get(depth.saturating_sub(1));
        let mut generated: u64 = 0;
        problem.successors(state, |mv, next| {
            generated += 1;
            let next = problem.canonical(next);
            if parent == Some(&next) {
                return;
            }
            let cost = cost + u64::from(problem.cost(state, &mv));
            let estimate = cost + u64::from(problem.heuristic(&next));
            if estimate > self.bound {
                self.next_bound = self.next_bound.min(estimate);
            } else {
                self.branch_heap_bytes += problem.heap_bytes(&next);
                self.branches.push(Branch { state: next, cost, depth: depth + 1 });
            }
        });
        generated
    }

    /// Grows the stacks ahead of need, so that an ordinary expansion does not double one past the limit.
    #[inline]
    fn make_room(&mut self, memory: usize) -> Result<(), SearchError> {
        let mut room = Room::new(memory, self.bytes())?;
        self.trail.reserve_step(&mut room)?;
        let spare = self.branches.len() / 2;
        room.reserve(&mut self.branches, spare)
    }

    fn bytes(&self) -> usize {
        self.trail.bytes() + bytes_of(&self.branches) + self.branch_heap_bytes
    }
}
