//! The drivers, and the builder that runs them under limits.

mod anytime;
mod best_first;
mod bfs;
mod bidirectional;
mod clock;
mod driver;
mod explored;
mod extended;
#[cfg(feature = "blocks")]
mod fixed;
mod frontier;
mod ida_star;
mod limits;
mod metered;
#[cfg(feature = "serde")]
mod packed;
#[cfg(feature = "parallel")]
mod par_bfs;
mod pattern;
mod prelude;
mod replay;
mod resume;
mod shards;
mod stats;
mod store;
mod table;
mod threads;
mod visit;

pub use anytime::Bounded;
pub use best_first::{Cheapest, Reach, all_cheapest, astar, reach};
pub use bfs::bfs;
pub(crate) use clock::HAS_CLOCK;
pub use explored::Explored;
pub use ida_star::ida_star;
pub(crate) use limits::Limits;
pub use pattern::PatternDatabase;
pub use stats::Stats;
pub(crate) use store::MemoryBudget;
pub use table::DistanceTable;
#[cfg(feature = "blocks")]
pub(crate) use {
    fixed::{FixedSearch, PathSearch},
    frontier::LayeredProblem,
    replay::replay,
};

use crate::SearchProblem;
use metered::Metered;
use resume::{Status, Work};
use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// A search with limits, progress reports and statistics, which can be stopped and resumed.
///
/// It takes its problem by value or by reference. Set the limits, then call a driver.
///
/// ```
/// use puzzle_search::{Search, SearchError, StopReason, huarong::Layout};
///
/// let puzzle = Layout::CLASSIC.puzzle();
/// let mut search = Search::new(&puzzle).max_states(1000).max_memory(64 << 20);
/// assert_eq!(search.bfs(), Err(SearchError::Stopped(StopReason::StateLimit)));
/// assert_eq!(search.stats().expanded(), 1000);
/// ```
///
/// # Searching in slices
///
/// After a limit has stopped it, calling the same driver again resumes the search, with a fresh allowance of expansions
/// and time. Each such call is a *slice*. Calling another driver, or any driver after a search has ended, starts a new
/// search.
///
/// Without a memory limit, a search in slices gives the same result as an uninterrupted one. With one, their buffers
/// may fill at different moments. So close to the limit, one of the two may stop where the other finishes. A driver
/// that changes its method when memory runs out ([`anytime`](Self::anytime), [`improve`](Self::improve),
/// [`ida_star`](Self::ida_star), `par_ida_star`) may also find a different solution. A result that is called optimal or
/// proven is correct either way.
///
/// ```
/// use puzzle_search::{Search, SearchError, StopReason, huarong::Layout};
/// use std::time::Duration;
///
/// let mut search = Search::new(Layout::CLASSIC.puzzle()).timeout(Duration::from_millis(2));
/// let solution = loop {
///     match search.bfs() {
///         Err(SearchError::Stopped(StopReason::Timeout)) => { /* draw a frame */ }
///         outcome => break outcome?,
///     }
/// };
/// assert_eq!(solution.unwrap().steps(), 81);
/// # Ok::<(), SearchError>(())
/// ```
///
/// # Threads
///
/// With the feature `parallel`, a long search by `par_bfs`, `par_ida_star`, [`frontier_bfs`](Self::frontier_bfs),
/// [`anytime`](Self::anytime) or [`improve`](Self::improve) uses the current rayon pool. Outside any pool that is the
/// global one, which the search then initialises, so configure it first. The first three wait for their tasks, so a
/// pool that is busy with other work delays a timeout or a cancellation until it has a free thread. To avoid both
/// problems, call the driver inside `ThreadPool::install` of a pool of your own.
///
/// A given build finds the same path on any number of threads. States are distributed by their hashes, so on another
/// platform a parallel search may find another path of the same cost.
#[must_use = "a search does nothing until a driver is called"]
pub struct Search<'a, P: SearchProblem, F = fn(&Stats)> {
    problem: Metered<P>,
    limits: Limits<'a>,
    report: F,
    stats: Stats,
    work: Work<P::State>,
    status: Status,
}

impl<P: SearchProblem> Search<'_, P> {
    /// A search of `problem`, with no limits.
    pub fn new(problem: P) -> Self {
        let limits = Limits::NONE;
        let stats = Stats::default();
        Self {
            problem: Metered::new(problem),
            limits,
            report: |_| (),
            stats,
            work: Work::None,
            status: Status::Stale,
        }
    }
}

impl<'a, P: SearchProblem, F: FnMut(&Stats)> Search<'a, P, F> {
    /// Stops each call of a driver after this many **expansions**. It does not limit the stored states, which are often
    /// several times as many: use [`max_memory`](Self::max_memory) for those.
    #[doc(alias("max_expansions", "node limit"))]
    pub fn max_states(mut self, states: usize) -> Self {
        self.set_max_states(states);
        self
    }

    /// Stops the search before its buffers and states hold more than this many bytes.
    ///
    /// While a buffer grows, the peak may reach one and a half times the limit. What the states own on the heap is
    /// estimated, unless [`heap_bytes`](SearchProblem::heap_bytes) gives it. For states made of standard collections, the
    /// search then stops at a peak between a quarter of the limit and twice the limit.
    ///
    /// The limit does not cover the solution or the successors of a single state. If allocating a buffer fails, the
    /// search stops in the same way. A failed allocation inside a state, as in its `clone`, aborts the process as it
    /// does anywhere in Rust.
    ///
    /// A search on one thread stops at the same point on every run. With a timeout, a cancellation flag or reports of
    /// progress, the clock can move that point a little.
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.limits.memory = bytes;
        self
    }

    /// Looks only for solutions that cost this much or less; the breadth-first drivers count moves.
    ///
    /// [`CostLimit`](crate::StopReason::CostLimit) then proves that there is none, even in an infinite space.
    ///
    /// ```
    /// use puzzle_search::{Search, SearchError, StopReason, from_fn};
    ///
    /// let mut search = Search::new(from_fn(0, |&n: &u64| [((), n + 2)], |&n| n == 7)).max_cost(100);
    /// assert_eq!(search.astar(), Err(SearchError::Stopped(StopReason::CostLimit)));
    /// ```
    pub fn max_cost(mut self, cost: u64) -> Self {
        self.limits.cost = cost;
        self
    }

    /// Stops each call of a driver after this time.
    ///
    /// The clock is read about every 0.1 ms (every 64 expansions on several threads), but never within an expansion.
    /// `wasm32-unknown-unknown` has no clock without the feature `web-time`, so there a timeout is
    /// [`Unsupported`](crate::SearchError::Unsupported). [`max_states`](Self::max_states) works on every platform.
    pub fn timeout(mut self, time: Duration) -> Self {
        self.limits.time = time;
        self
    }

    /// Stops the search once `flag` is set, from any thread.
    ///
    /// ```
    /// use puzzle_search::{Search, SearchError, StopReason, huarong::Layout};
    /// use std::sync::atomic::AtomicBool;
    ///
    /// let quit = AtomicBool::new(true);
    /// let outcome = Search::new(Layout::CLASSIC.puzzle()).cancel_on(&quit).bfs();
    /// assert_eq!(outcome, Err(SearchError::Stopped(StopReason::Cancelled)));
    /// ```
    pub fn cancel_on(mut self, flag: &'a AtomicBool) -> Self {
        self.limits.cancel = Some(flag);
        self
    }

    /// Calls `report` on the caller's thread, after about every 65,000 expansions or 100 ms of a call.
    pub fn on_progress<G: FnMut(&Stats)>(self, report: G) -> Search<'a, P, G> {
        let Self {
            problem,
            limits,
            stats,
            work,
            status,
            ..
        } = self;
        Search {
            problem,
            limits: Limits {
                reports_progress: true,
                ..limits
            },
            report,
            stats,
            work,
            status,
        }
    }

    /// Replaces the problem, and keeps the limits. Without a memory limit the buffers are reused too, which saves time
    /// over many small puzzles.
    ///
    /// ```
    /// use puzzle_search::{Search, huarong::Layout};
    ///
    /// let mut search = Search::new(Layout::CLASSIC.puzzle());
    /// for layout in Layout::ALL {
    ///     search.set_problem(layout.puzzle());
    ///     assert!(search.bfs()?.is_some());
    /// }
    /// # Ok::<(), puzzle_search::SearchError>(())
    /// ```
    pub fn set_problem(&mut self, problem: P) {
        self.problem = Metered::new(problem);
        self.stats = Stats::default();
        self.status = Status::Stale;
    }

    /// Changes [`max_states`](Self::max_states), also between slices. `usize::MAX` lifts the limit.
    pub fn set_max_states(&mut self, states: usize) {
        self.limits.expansions = states;
    }

    /// Changes [`max_memory`](Self::max_memory), also between slices. `usize::MAX` lifts the limit.
    pub fn set_max_memory(&mut self, bytes: usize) {
        self.limits.memory = bytes;
    }

    /// Changes [`max_cost`](Self::max_cost), also between slices. `u64::MAX` lifts the limit.
    pub fn set_max_cost(&mut self, cost: u64) {
        self.limits.cost = cost;
    }

    /// Changes the [`timeout`](Self::timeout), also between slices. `Duration::MAX` lifts the limit.
    pub fn set_timeout(&mut self, time: Duration) {
        self.limits.time = time;
    }

    /// Changes or removes the flag of [`cancel_on`](Self::cancel_on), also between slices.
    pub fn set_cancel_on(&mut self, flag: Option<&'a AtomicBool>) {
        self.limits.cancel = flag;
    }

    /// Ends the search, and returns its problem.
    pub fn into_problem(self) -> P {
        self.problem.problem
    }

    /// The problem that is being searched.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// The statistics of the current or the last search.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Changes all the limits at once.
    pub(crate) fn set_limits(&mut self, limits: Limits<'a>) {
        self.limits = limits;
    }
}

impl<P: SearchProblem, F> fmt::Debug for Search<'_, P, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("limits", &self.limits)
            .field("stats", &self.stats)
            .finish_non_exhaustive()
    }
}
