//! The drivers, and the builder that runs them under limits.

mod astar;
mod bfs;
mod driver;
mod ida_star;
mod meter;
mod open_list;
#[cfg(feature = "parallel")]
mod par_bfs;
mod replay;
#[cfg(feature = "parallel")]
mod shard;
mod stats;
mod store;
mod table;
mod trail;

pub use astar::astar;
pub use bfs::bfs;
pub use ida_star::ida_star;
pub use stats::Stats;
pub use table::DistanceTable;

use crate::{Outcome, SearchError, SearchProblem};
use driver::{Driver, Path};
use meter::Limits;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{fmt, mem};

/// A search with limits, progress reports and statistics, which can stop and go on.
///
/// It borrows its problem or owns it, as it was given. Set the limits, then call a driver.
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
/// After a stop, calling the same driver again goes on from where it stood, with a fresh allowance of states and time.
/// The result is the one that an unbroken search gives. Calling another driver, or any driver after a search has
/// ended, begins anew.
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
#[must_use = "a search does nothing until a driver is called"]
pub struct Search<'a, P: SearchProblem, F = fn(&Stats)> {
    problem: P,
    limits: Limits<'a>,
    report: F,
    stats: Stats,
    work: Work<P::State>,
    /// Whether `work` is a search that a limit stopped, and not just buffers to use again.
    stopped: bool,
}

/// The driver that ran last.
#[derive(Default)]
enum Work<S> {
    #[default]
    None,
    Bfs(bfs::Bfs<S>),
    AStar(astar::AStar<S>),
    IdaStar(ida_star::IdaStar<S>),
    #[cfg(feature = "parallel")]
    ParBfs(par_bfs::ParBfs<S>),
    Table(table::Builder<S>),
}

/// Calls a method of a `Search` with the driver of one variant of `Work`: the one that ran last, or else a new one.
macro_rules! with_driver {
    ($search:ident.$method:ident, $variant:path) => {{
        let mut driver = if let $variant(driver) = mem::take(&mut $search.work) {
            driver
        } else {
            $search.stopped = false;
            Default::default()
        };
        let result = $search.$method(&mut driver);
        $search.work = $variant(driver);
        result
    }};
}

impl<P: SearchProblem> Search<'_, P> {
    /// A search of `problem`, with no limits.
    pub fn new(problem: P) -> Self {
        Self {
            problem,
            limits: Limits::NONE,
            report: |_| (),
            stats: Stats::default(),
            work: Work::None,
            stopped: false,
        }
    }
}

impl<'a, P: SearchProblem, F: FnMut(&Stats)> Search<'a, P, F> {
    /// Stops each call of a driver after it has expanded this many states.
    pub fn max_states(mut self, states: usize) -> Self {
        self.limits.states = states as u64;
        self
    }

    /// Stops the search before its buffers and states hold more than this many bytes.
    ///
    /// While a buffer grows, the peak may reach one and a half times the limit. The limit does not cover the solution
    /// or the successors of a single state, nor what a state owns on the heap unless
    /// [`heap_bytes`](SearchProblem::heap_bytes) tells it.
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.limits.memory = bytes;
        self
    }

    /// Stops each call of a driver after this time.
    ///
    /// The clock is read about every 0.1 ms (every few ms on several threads), but never within an expansion.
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
        let Self { problem, limits, stats, work, stopped, .. } = self;
        Search { problem, limits, report, stats, work, stopped }
    }

    /// Turns to another problem, and keeps the limits and the buffers. That pays over many small puzzles.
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
        (self.problem, self.stats, self.stopped) = (problem, Stats::default(), false);
    }

    /// The problem that is being searched.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// The work of the present or the last search.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Finds a solution with the fewest moves, as [`bfs`](fn@bfs) does.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a hook of the problem breaks its contract.
    pub fn bfs(&mut self) -> Outcome<P> {
        with_driver!(self.solve, Work::Bfs)
    }

    /// Finds a solution of the least cost, as [`astar`](fn@astar) does.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a hook of the problem breaks its contract.
    pub fn astar(&mut self) -> Outcome<P> {
        with_driver!(self.solve, Work::AStar)
    }

    /// Finds a solution of the least cost in the memory of one path, as [`ida_star`](fn@ida_star) does.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a hook of the problem breaks its contract.
    pub fn ida_star(&mut self) -> Outcome<P> {
        with_driver!(self.solve, Work::IdaStar)
    }

    /// Finds a solution with the fewest moves, on the threads of the current rayon pool. Needs the feature `parallel`.
    ///
    /// The path is the same on any number of threads, though it may be another than [`bfs`](Self::bfs) finds. The
    /// search stays on the caller's thread while it has under about 130,000 states or is narrow, and under a tight memory
    /// limit. Just beyond that size, spreading out can cost more than it gains.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a hook of the problem breaks its contract.
    ///
    /// ```
    /// use puzzle_search::{Search, huarong::Layout};
    ///
    /// let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    /// let solution = pool.install(|| Search::new(Layout::CLASSIC.puzzle()).par_bfs())?;
    /// assert_eq!(solution.unwrap().steps(), 81);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "parallel")]
    pub fn par_bfs(&mut self) -> Outcome<P>
    where
        P: Sync,
        P::State: Send + Sync,
    {
        with_driver!(self.solve, Work::ParBfs)
    }

    /// Explores the whole problem, as [`DistanceTable::build`] does. The table gets a clone of the problem, or of the
    /// reference to it.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or the problem's dense numbering leaves its range.
    ///
    /// ```
    /// use puzzle_search::{Search, SearchProblem, huarong::Layout};
    ///
    /// let puzzle = Layout::CLASSIC.puzzle();
    /// let table = Search::new(&puzzle).max_memory(16 << 20).distance_table()?;
    /// assert_eq!(table.distance(&puzzle.start()), Some(81));
    /// # Ok::<(), puzzle_search::SearchError>(())
    /// ```
    pub fn distance_table(&mut self) -> Result<DistanceTable<P>, SearchError>
    where
        P: Clone,
    {
        let data = self.distances()?;
        Ok(DistanceTable::new(self.problem.clone(), data))
    }

    fn distances(&mut self) -> Result<table::Distances<P::State>, SearchError> {
        with_driver!(self.run, Work::Table)
    }

    fn solve(&mut self, driver: &mut impl Driver<P, Output = Path<P::State>>) -> Outcome<P> {
        if !self.stopped && self.problem.is_unsolvable() {
            self.stats = Stats::default();
            return Ok(None);
        }
        self.run(driver)?.map(|path| replay::replay(&self.problem, path)).transpose()
    }

    fn run<D: Driver<P>>(&mut self, driver: &mut D) -> Result<D::Output, SearchError> {
        if !mem::take(&mut self.stopped) {
            self.stats = Stats::default();
            driver.restart(&self.problem, self.limits.memory);
        }
        let result = self.limits.run(driver, &self.problem, &mut self.stats, &mut self.report);
        self.stopped = matches!(result, Err(SearchError::Stopped(_)));
        result
    }
}

impl<P: SearchProblem, F> fmt::Debug for Search<'_, P, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("limits", &self.limits).field("stats", &self.stats).finish_non_exhaustive()
    }
}
