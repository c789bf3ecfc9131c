//! The solver: a [plan] of stages for each board, and one [loop](session) that runs their [engines](engine).

mod elimination;
mod engine;
mod keys;
mod methods;
mod optimal;
mod orbits;
mod pdb;
mod plan;
mod planner;
mod position_problem;
mod restarts;
mod session;
mod suboptimal;
mod tile_tables;
mod tiles;
mod turns;
mod work;

pub use planner::Planner;

use super::{DEFAULT_MAX_MEMORY, Move, Position, Puzzle};
use crate::error::Fallible;
use crate::search::Limits;
use crate::{Bounded, Outcome, SearchError, Stats};
use plan::Aim;
use session::{Allowance, Session};
use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use tile_tables::TileTables;

/// With no other limit on its work, a call gives up after a few minutes: after this many expansions, or this much
/// [effort](work::Work::effort). On a large board with many blanks, one expansion generates thousands of successors,
/// each of many pieces.
const DEFAULT_MAX_STATES: usize = 1 << 31;
const DEFAULT_MAX_EFFORT: u64 = 1 << 33;
/// The default memory limit of a planner. Its peak then stays below 128 MiB.
const PLANNER_MEMORY: usize = 80 << 20;

/// Solves any [`Puzzle`], by whichever method suits it. It keeps its pattern databases for the next tile puzzle of the
/// same size and goal.
///
/// [`solve`](Self::solve) gives a proven result or an error. [`best`](Self::best) gives the best solution that it has
/// at a limit. A [`planner`](Self::planner) does the same in slices, for a game.
///
/// ```
/// use puzzle_search::blocks::{Puzzle, Solver};
/// use std::time::Duration;
///
/// let puzzle = Puzzle::parse("GAMDC/BFNTE/HLIQK/PVRSO/UW.XJ", "ABCDE/FGHIJ/KLMNO/PQRST/UVWX.")?;
/// let best = Solver::new().max_memory(256 << 20).timeout(Duration::from_millis(200)).best(&puzzle)?;
/// println!("{} moves; at least {}", best.solution().unwrap().steps(), best.lower_bound());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// | Board | Method |
/// |---|---|
/// | an easy one | A* or frontier search, on positions encoded in one or two words |
/// | a hard one | [`frontier_bfs`](crate::Search::frontier_bfs) or A*, and the other if the first runs out of memory. Unless the board has few blanks, they prune by a pattern database of its largest pieces, and by an upper bound from [`improve`](crate::Search::improve). |
/// | one with many blanks, for `best` | also many quick searches, whose solutions are stripped of their redundant moves |
/// | tiles and one blank | IDA* with additive [pattern databases](crate::PatternDatabase), each built once the search has cost about as much as building it would; A* too, where tiles are interchangeable |
///
/// With the feature `parallel`, the long searches use the [threads](crate::Search#threads) of the current rayon pool.
#[derive(Clone)]
#[must_use = "a solver does nothing until it is given a puzzle"]
pub struct Solver<'a, F = fn(&Stats)> {
    limits: Limits<'a>,
    /// The memory limit, if the caller has set one.
    memory: Option<usize>,
    report: F,
    stats: Stats,
    tables: Option<TileTables>,
}

impl Solver<'_> {
    /// A solver with the memory limit [`DEFAULT_MAX_MEMORY`].
    pub fn new() -> Self {
        Self {
            limits: Limits::NONE,
            memory: None,
            report: |_| (),
            stats: Stats::default(),
            tables: None,
        }
    }
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a, F: FnMut(&Stats)> Solver<'a, F> {
    /// Limits the bytes of its searches and tables together, as [`Search::max_memory`](crate::Search::max_memory) does.
    /// The board's own table of moves is not counted: under a megabyte for most boards, and a few for the largest.
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Stops each call after this many **expansions**, including those for building a pattern database. Unlike a
    /// timeout, this needs no clock.
    ///
    /// With no such limit, no timeout and no cancellation flag, a call stops after a few minutes of work, so that none
    /// runs for ever. That is 2³¹ expansions, or fewer on a board whose states are large or have many successors.
    pub fn max_states(mut self, states: usize) -> Self {
        self.limits.expansions = states.min(usize::MAX - 1);
        self
    }

    /// Stops each call after this time, as [`Search::timeout`](crate::Search::timeout) does.
    ///
    /// [`solve`](Self::solve) and [`best`](Self::best) then free the memory of the search, which a [`Planner`] keeps.
    /// With more than 31 pieces, freeing it can add 5% to the time of the call.
    pub fn timeout(mut self, time: Duration) -> Self {
        self.limits.time = time;
        self
    }

    /// Stops the search within about 0.1 s once `flag` is set, from any thread. The call then ends as after a
    /// [`timeout`](Self::timeout).
    pub fn cancel_on(mut self, flag: &'a AtomicBool) -> Self {
        self.limits.cancel = Some(flag);
        self
    }

    /// Calls `report` about every 100 ms. [`depth`](Stats::depth) is the lower bound on the moves, and
    /// [`best_cost`](Stats::best_cost) the upper.
    pub fn on_progress<G: FnMut(&Stats)>(self, report: G) -> Solver<'a, G> {
        Solver {
            limits: self.limits,
            memory: self.memory,
            report,
            stats: self.stats,
            tables: self.tables,
        }
    }

    /// The work of the last call, and the bounds that it reached.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Finds a solution with the fewest moves in the puzzle's metric, or proves that there is none.
    ///
    /// # Errors
    ///
    /// If a limit is reached. The next call starts a new search, and only reuses the pattern databases.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Outcome<Puzzle> {
        let known = self.search(puzzle, Aim::Proof)?;
        known
            .stop_reason()
            .map_or_else(|| Ok(known.into_solution()), |reason| Err(SearchError::Stopped(reason)))
    }

    /// Searches for a good solution and for the proof in turns, and returns what it has at the end or at a limit.
    ///
    /// A proof takes longer this way than by [`solve`](Self::solve). If there is not enough memory for a proof, the
    /// search for a better solution continues until the timeout, the cancellation flag or the limit on expansions. With
    /// none of those, it stops after a fixed amount of work.
    ///
    /// # Errors
    ///
    /// If a timeout is [`Unsupported`](SearchError::Unsupported).
    pub fn best(&mut self, puzzle: &Puzzle) -> Result<Bounded<Position, Move>, SearchError> {
        self.search(puzzle, self.aim_for_best())
    }

    /// Turns the solver into a [`Planner`] for a game that begins at `puzzle`. The planner keeps the limits and the
    /// pattern databases.
    ///
    /// A game runs for a long time, so unless a [memory limit](Self::max_memory) is set, the planner takes at most 128
    /// MiB.
    pub fn planner(mut self, puzzle: &Puzzle) -> Planner<'a, F> {
        let memory = self.memory.unwrap_or(PLANNER_MEMORY);
        let session = Session::new(puzzle, self.tables.take(), self.aim_for_best(), memory);
        let mut allowance = self.allowance();
        allowance.limits.counts_overhead = !self.is_endless();
        Planner::new(session, allowance, self.report)
    }

    fn search(&mut self, puzzle: &Puzzle, aim: Aim) -> Fallible<Bounded<Position, Move>> {
        let mut session = Session::new(
            puzzle,
            self.tables.take(),
            aim,
            self.memory.unwrap_or(DEFAULT_MAX_MEMORY),
        );
        let known = session.advance(self.allowance(), &mut self.report);
        self.stats = session.stats;
        self.tables = session.into_tiles();
        known
    }

    fn is_endless(&self) -> bool {
        self.limits.expansions == usize::MAX && self.limits.time == Duration::MAX && self.limits.cancel.is_none()
    }

    fn aim_for_best(&self) -> Aim {
        if self.is_endless() {
            Aim::BestInFairTime
        } else {
            Aim::Best
        }
    }

    fn allowance(&self) -> Allowance<'a> {
        if !self.is_endless() {
            return Allowance {
                limits: self.limits,
                effort: u64::MAX,
            };
        }
        Allowance {
            limits: self.limits.at_most(DEFAULT_MAX_STATES),
            effort: DEFAULT_MAX_EFFORT,
        }
    }
}

impl<F> fmt::Debug for Solver<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("limits", &self.limits)
            .field("memory", &self.memory)
            .field("stats", &self.stats)
            .finish_non_exhaustive()
    }
}
