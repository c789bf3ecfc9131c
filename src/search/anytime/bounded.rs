//! The result of a search that may not have finished.

use crate::{Solution, StopReason};

/// The best solution so far, and a proven lower bound on the cost of any solution.
///
/// ```
/// use puzzle_search::{Search, huarong::Layout};
///
/// let best = Search::new(Layout::CLASSIC.puzzle()).max_states(100_000).anytime()?;
/// match best.solution() {
///     Some(solution) if best.is_proven() => println!("{} moves", solution.cost()),
///     Some(solution) => println!("{} moves; at least {}", solution.cost(), best.lower_bound()),
///     None if best.is_proven() => println!("no solution"),
///     None => println!("none found; at least {}", best.lower_bound()),
/// }
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bounded<S, M> {
    solution: Option<Solution<S, M>>,
    lower_bound: u64,
    stop_reason: Option<StopReason>,
}

impl<S, M> Bounded<S, M> {
    /// `stop_reason` is `None` for a search that ran to its end. It is dropped if the bounds have met.
    pub(crate) fn new(solution: Option<Solution<S, M>>, lower_bound: u64, stop_reason: Option<StopReason>) -> Self {
        match solution.as_ref().map(Solution::cost) {
            Some(cost) if stop_reason.is_none() || cost <= lower_bound => Self {
                solution,
                lower_bound: cost,
                stop_reason: None,
            },
            _ => Self {
                solution,
                lower_bound,
                stop_reason,
            },
        }
    }

    /// The cheapest solution so far.
    pub fn solution(&self) -> Option<&Solution<S, M>> {
        self.solution.as_ref()
    }

    /// Takes the cheapest solution so far.
    pub fn into_solution(self) -> Option<Solution<S, M>> {
        self.solution
    }

    /// No solution costs less than this. It begins at the heuristic of the start, never falls, and ends at the optimum.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Whether the solution is optimal or, if there is none, whether none exists.
    pub fn is_proven(&self) -> bool {
        self.stop_reason.is_none()
    }

    /// The limit that stopped the search before it had a proof.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.stop_reason
    }
}
