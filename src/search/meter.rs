//! Runs a driver under limits: deals out stints, and between them reads the clock and reports.

use super::Stats;
use super::clock::{HAS_CLOCK, Stopwatch};
use super::driver::{Budget, Driver, SHORT_STINT, StintEnd, require};
use crate::{SearchError, SearchProblem, StopReason};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const LONG_STINT: usize = 1 << 19;
/// How many expansions a thread makes between two looks at the clock.
const ALARM_EXPANSIONS: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits<'a> {
    pub states: u64,
    pub memory: usize,
    pub cost: u64,
    pub time: Duration,
    pub cancel: Option<&'a AtomicBool>,
}

/// The limits that come from outside a search, for one call.
#[derive(Clone, Copy)]
pub(crate) struct Alarm<'a> {
    began: Stopwatch,
    time: Duration,
    cancel: Option<&'a AtomicBool>,
}

impl Alarm<'_> {
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// The limit that is reached, if any.
    pub fn reason(&self) -> Option<StopReason> {
        let is_late = || self.time != Duration::MAX && self.elapsed() >= self.time;
        if self.is_cancelled() { Some(StopReason::Cancelled) } else { is_late().then_some(StopReason::Timeout) }
    }

    /// Whether a thread that has made so many expansions in its stint should end it.
    #[inline]
    pub(super) fn rings_after(&self, expanded: usize) -> bool {
        expanded % ALARM_EXPANSIONS == ALARM_EXPANSIONS - 1 && self.reason().is_some()
    }
}

impl<'a> Limits<'a> {
    pub const NONE: Self =
        Self { states: u64::MAX, memory: usize::MAX, cost: u64::MAX, time: Duration::MAX, cancel: None };

    /// Starts the clock for one call. A timeout needs a clock.
    pub fn alarm(&self) -> Result<Alarm<'a>, SearchError> {
        require(HAS_CLOCK || self.time == Duration::MAX, "the feature `web-time`, for a timeout on this target")?;
        Ok(Alarm { began: Stopwatch::start(), time: self.time, cancel: self.cancel })
    }

    /// Advances `driver` until it is done or a limit is reached.
    pub(super) fn run<P: SearchProblem, D: Driver<P>>(
        &self,
        alarm: Alarm,
        driver: &mut D,
        problem: &P,
        stats: &mut Stats,
        report: &mut dyn FnMut(&Stats),
    ) -> Result<D::Output, SearchError> {
        let before = *stats;
        let last_expansion = before.expanded.saturating_add(self.states);
        let longest = if D::IS_PARALLEL { LONG_STINT } else { SHORT_STINT };
        let mut reported = before;
        // Nothing is known yet of the time that an expansion takes.
        let mut stride: usize = 1;

        let reason = loop {
            if alarm.is_cancelled() {
                break StopReason::Cancelled;
            }
            let expansions = (last_expansion - stats.expanded).min(stride as u64) as usize;
            let end =
                driver.advance(problem, Budget { expansions, memory: self.memory, cost: self.cost, alarm }, stats);
            let used = alarm.elapsed();
            let stint_time = (before.elapsed + used).saturating_sub(stats.elapsed);
            stats.elapsed += stint_time;

            match end? {
                StintEnd::Done(output) => return Ok(output),
                StintEnd::Spent if stats.expanded == last_expansion => break StopReason::StateLimit,
                StintEnd::Spent if stint_time < D::STINT_TIME / 2 => stride = (stride * 2).min(longest),
                StintEnd::Spent if stint_time > D::STINT_TIME * 2 => stride = stride.div_ceil(4),
                StintEnd::Spent | StintEnd::Busy => {}
            }
            if stats.is_due_after(&reported) {
                report(stats);
                reported = *stats;
            }
            // Checked after the stint, so that even the shortest slice gets something done.
            if used >= self.time {
                break StopReason::Timeout;
            }
        };
        Err(SearchError::Stopped(reason))
    }
}
