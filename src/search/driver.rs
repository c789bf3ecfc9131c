//! The interface of a search algorithm, and the loop that runs it.
//!
//! A driver holds all of its own state, and works for one short *quantum* at a time. Between two quanta, the loop
//! checks the clock and the cancellation flag, and reports progress. So any search can be stopped and resumed.

use super::limits::Limits;
use super::stats::Stats;
use crate::error::{Fallible, require};
use crate::{SearchError, SearchProblem, StopReason};
use std::time::Duration;

/// The most expansions of a quantum on one thread. It bounds the delay when expansions suddenly turn slow.
pub(super) const SHORT_QUANTUM: usize = 512;
/// The most expansions of a quantum on several threads. Those check the clock themselves, and are slow to wake.
const LONG_QUANTUM: usize = 1 << 19;

/// The first quantum if there is no timeout or cancellation flag. A short search then reads the clock only once or
/// twice.
const FIRST_QUANTUM: usize = 64;

/// How a quantum ended.
#[derive(Clone, Copy)]
pub(super) enum Progress<T> {
    /// Its expansions are used up.
    Spent,
    /// A long task, such as growing a table, was interrupted to let the clock be read.
    Busy,
    Done(T),
}

impl<T> Progress<T> {
    /// Converts the output, if there is one yet.
    #[inline]
    pub fn try_map<U>(self, convert: impl FnOnce(T) -> Fallible<U>) -> Advance<U> {
        match self {
            Self::Spent => Ok(Progress::Spent),
            Self::Busy => Ok(Progress::Busy),
            Self::Done(output) => convert(output).map(Progress::Done),
        }
    }
}

pub(super) type Advance<T> = Result<Progress<T>, SearchError>;

/// The canonical states from a start to a goal, or `None` if there is no path.
pub(super) type Path<S> = Option<Vec<S>>;

pub(super) trait Driver<P: SearchProblem>: Default {
    type Output;

    /// Whether it uses several threads, and so needs longer quanta.
    const IS_PARALLEL: bool = false;

    /// Whether it stores the states themselves, so that what they own counts against the memory limit.
    const HOLDS_STATES: bool = true;

    /// Refuses a problem that lacks a hook which the driver needs.
    fn check(_problem: &P) -> Fallible {
        Ok(())
    }

    /// Starts a new search of `problem`. It may reuse its buffers.
    fn restart(&mut self, problem: &P, memory: usize);

    /// Works for one quantum. After a stop the driver is still valid, and can be resumed under higher limits.
    fn advance(&mut self, problem: &P, limits: Limits, stats: &mut Stats) -> Advance<Self::Output>;
}

/// A driver that takes a parameter. A stopped search is only resumed if the settings are the same.
pub(super) trait WithSettings {
    type Settings: PartialEq;

    fn settings(&self) -> &Self::Settings;

    fn set(&mut self, settings: Self::Settings);
}

/// Runs quanta until the driver behind `advance` is done or a limit is reached.
#[inline]
pub(super) fn run<T>(
    mut advance: impl FnMut(Limits, &mut Stats) -> Advance<T>,
    is_parallel: bool,
    limits: Limits,
    stats: &mut Stats,
    report: &mut dyn FnMut(&Stats),
) -> Fallible<T> {
    let mut output: Option<T> = None;
    let mut quantum = |limits: Limits, stats: &mut Stats| {
        advance(limits, stats)?.try_map(|done| {
            output = Some(done);
            Ok(())
        })
    };
    run_quanta(&mut quantum, is_parallel, limits, stats, report)?;
    Ok(output.expect("the loop only returns `Ok` once the driver is done"))
}

/// The loop of [`run`]. It is compiled once for all drivers.
fn run_quanta(
    advance: &mut dyn FnMut(Limits, &mut Stats) -> Advance<()>,
    is_parallel: bool,
    limits: Limits,
    stats: &mut Stats,
    report: &mut dyn FnMut(&Stats),
) -> Fallible {
    // On one thread, the time of a quantum is how late a limit may be noticed.
    let (longest, micros) = if is_parallel {
        (LONG_QUANTUM, 20_000)
    } else {
        (SHORT_QUANTUM, 100)
    };
    let aim = Duration::from_micros(micros);
    let before = *stats;
    let mut reported = before;
    // Nothing is known yet of the time that an expansion takes.
    let may_be_interrupted = limits.time != Duration::MAX || limits.cancel.is_some();
    let mut length: usize = if may_be_interrupted { 1 } else { FIRST_QUANTUM };
    // The end of a quantum may cut a batch short, and so change where a memory limit is reached. The clock therefore only
    // sets the lengths if someone is waiting for that end.
    let follows_clock = may_be_interrupted || limits.reports_progress;

    let reason = loop {
        if limits.is_cancelled() {
            break StopReason::Cancelled;
        }
        let expansions = limits.left_after(&before, stats).min(length);
        let progress = advance(Limits { expansions, ..limits }, stats);
        let used = limits.began.elapsed();
        let taken = (before.elapsed + used).saturating_sub(stats.elapsed);
        stats.elapsed += taken;

        let is_used_up = limits.left_after(&before, stats) == 0;
        match progress? {
            Progress::Done(()) => return Ok(()),
            Progress::Spent if is_used_up => break StopReason::StateLimit,
            Progress::Busy if is_used_up && limits.counts_overhead => break StopReason::StateLimit,
            Progress::Spent if !follows_clock || taken < aim / 2 => length = (length * 2).min(longest),
            Progress::Spent if taken > aim * 2 => length = length.div_ceil(4),
            Progress::Spent | Progress::Busy => {}
        }
        if stats.is_due_after(&reported) {
            report(stats);
            reported = *stats;
        }
        // Checked after the quantum, so that even the shortest slice makes progress.
        if used >= limits.time {
            break StopReason::Timeout;
        }
    };
    Err(SearchError::Stopped(reason))
}

/// Returns an error for a problem that cannot be searched backwards from its goals.
pub(super) fn require_backward_search(problem: &impl SearchProblem) -> Fallible {
    require(
        problem.has_predecessors() || problem.is_reversible(),
        "the hook `predecessors`, or `is_reversible` if every move can really be undone",
    )?;
    let mut has_goals = false;
    problem.goals(|_| has_goals = true);
    require(has_goals, "the hook `goals`")
}

/// Calls `emit` with each state that has a move to `state`, and the cost of that move.
#[inline]
pub(super) fn each_predecessor<P: SearchProblem>(problem: &P, state: &P::State, mut emit: impl FnMut(P::State, u32)) {
    if problem.has_predecessors() {
        problem.predecessors(state, emit);
    } else {
        problem.successors(state, |mv, before| emit(before, problem.cost(state, &mv)));
    }
}

/// One step of growing a store takes about as long as this many expansions.
pub(super) const GROWING_OVERHEAD: u64 = 64;

/// Ends the quantum as [`Progress::Busy`] if a store is still growing, and counts that work as overhead.
macro_rules! ready {
    ($readiness:expr, $stats:expr) => {
        if $readiness? == $crate::search::store::Readiness::Growing {
            $stats.overhead += $crate::search::driver::GROWING_OVERHEAD;
            return Ok($crate::search::driver::Progress::Busy);
        }
    };
}
pub(super) use ready;
