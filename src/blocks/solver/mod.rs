//! Picks the method for a board, and changes it as the work grows.

mod general;
mod packed;
mod run;
mod tiles;

use super::parity::has_wrong_parity;
use super::{DEFAULT_MAX_MEMORY, Move, Position, Puzzle};
use crate::search::Limits;
use crate::{Bounded, Outcome, SearchError, Solution, Stats, StopReason};
use run::{Run, Verdict};
use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// With no other limit on its work, a call gives up after this many expansions: a minute or a few.
const DEFAULT_MAX_STATES: u64 = 1 << 31;

/// Solves any [`Puzzle`], by whichever method suits it. It keeps its tables for the next puzzle of the same kind.
///
/// [`solve`](Self::solve) gives a proof or nothing. [`best`](Self::best) gives the best that it has at a limit.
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
/// | an easy one | breadth-first search or A*, on positions packed into a few words |
/// | a hard one | [`frontier_bfs`](crate::Search::frontier_bfs), or A* with a table of the goal and the largest pieces; the other if memory ends the first |
/// | tiles and one blank | IDA* with additive [pattern databases](crate::PatternDatabase), each built once the search has cost about as much as it would |
///
/// With the feature `parallel`, the long searches use the threads of the current rayon pool.
#[derive(Clone)]
#[must_use = "a solver does nothing until it is given a puzzle"]
pub struct Solver<'a, F = fn(&Stats)> {
    limits: Limits<'a>,
    report: F,
    stats: Stats,
    tables: Option<tiles::Tables>,
}

impl Solver<'_> {
    /// A solver with the memory limit [`DEFAULT_MAX_MEMORY`].
    pub fn new() -> Self {
        Self {
            limits: Limits { memory: DEFAULT_MAX_MEMORY, ..Limits::NONE },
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
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.limits.memory = bytes;
        self
    }

    /// Stops each call after this many expansions. Unlike a timeout, that needs no clock.
    ///
    /// With no such limit, no timeout and no flag, a call stops after 2³¹, so that none runs for ever.
    pub fn max_states(mut self, states: usize) -> Self {
        self.limits.states = (states as u64).min(u64::MAX - 1);
        self
    }

    /// Stops each call after this time, as [`Search::timeout`](crate::Search::timeout) does.
    pub fn timeout(mut self, time: Duration) -> Self {
        self.limits.time = time;
        self
    }

    /// Stops a call within about 0.1 s once `flag` is set, from any thread.
    pub fn cancel_on(mut self, flag: &'a AtomicBool) -> Self {
        self.limits.cancel = Some(flag);
        self
    }

    /// Calls `report` about every 100 ms. [`depth`](Stats::depth) is the lower bound on the moves, and
    /// [`best_cost`](Stats::best_cost) the upper.
    pub fn on_progress<G: FnMut(&Stats)>(self, report: G) -> Solver<'a, G> {
        Solver { limits: self.limits, report, stats: self.stats, tables: self.tables }
    }

    /// The work of the last call, and the bounds that it reached.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Finds a solution with the fewest moves in the puzzle's metric, or proves that there is none.
    ///
    /// # Errors
    ///
    /// If a limit is reached. The next call begins anew, but for the tables.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Outcome<Puzzle> {
        let known = self.search(puzzle, false)?;
        known.stop_reason().map_or_else(|| Ok(known.into_solution()), |reason| Err(SearchError::Stopped(reason)))
    }

    /// Seeks a good solution and the proof side by side, and gives what it has at the end or at a limit.
    ///
    /// A proof takes longer this way than by [`solve`](Self::solve). If the memory allows none, the search for a better
    /// solution goes on until the timeout or the flag; with neither, for a while.
    ///
    /// # Errors
    ///
    /// If a timeout is [`Unsupported`](SearchError::Unsupported).
    pub fn best(&mut self, puzzle: &Puzzle) -> Result<Bounded<Position, Move>, SearchError> {
        self.search(puzzle, true)
    }

    fn search(&mut self, puzzle: &Puzzle, wants_best: bool) -> Result<Bounded<Position, Move>, SearchError> {
        let mut limits = self.limits;
        if limits.states == u64::MAX && limits.time == Duration::MAX && limits.cancel.is_none() {
            limits.states = DEFAULT_MAX_STATES;
        }
        let mut run = Run::new(limits, wants_best, &mut self.report)?;
        let verdict = by_any_method(puzzle, &mut self.tables, &mut run);
        self.stats = run.stats;
        let stop_reason = match verdict {
            Ok(Verdict::Proven) => None,
            Ok(Verdict::Spent | Verdict::OutOfMemory) => Some(StopReason::MemoryLimit),
            Err(SearchError::Stopped(reason)) => Some(reason),
            Err(error) => return Err(error),
        };
        let solution = run.best.map(|moves| Solution::from_moves(puzzle, moves)).transpose();
        Ok(Bounded::new(solution.map_err(|_| SearchError::ReplayFailed { step: 0 })?, self.stats.depth(), stop_reason))
    }
}

fn by_any_method(puzzle: &Puzzle, tables: &mut Option<tiles::Tables>, run: &mut Run) -> Result<Verdict, SearchError> {
    let board = puzzle.board();
    if board.is_solved() {
        run.offer(Vec::new());
    }
    if run.is_proven() || has_wrong_parity(board) {
        return Ok(Verdict::Proven);
    }
    tiles::search(board, tables, run).unwrap_or_else(|| {
        // Tables for tiles stay for a later puzzle, unless they are much of the memory.
        tables.take_if(|tables| tables.bytes() > run.memory() / 16);
        run.reserved = tables.as_ref().map_or(0, tiles::Tables::bytes);
        general::search(puzzle, run)
    })
}

impl<F> fmt::Debug for Solver<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("limits", &self.limits).field("stats", &self.stats).finish_non_exhaustive()
    }
}
