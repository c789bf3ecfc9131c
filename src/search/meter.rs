//! Runs a driver under limits: deals out stints, and between them reads the clock and reports.

use super::Stats;
use super::driver::{Budget, Driver, Progress};
use crate::{SearchError, SearchProblem, StopReason};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const REPORT_EXPANSIONS: u64 = 1 << 16;
const REPORT_TIME: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits<'a> {
    pub states: u64,
    pub memory: usize,
    pub time: Duration,
    pub cancel: Option<&'a AtomicBool>,
}

impl Limits<'_> {
    pub const NONE: Self = Self { states: u64::MAX, memory: usize::MAX, time: Duration::MAX, cancel: None };

    /// Advances `driver` until it is done or a limit is reached.
    pub fn run<P: SearchProblem, D: Driver<P>>(
        &self,
        driver: &mut D,
        problem: &P,
        stats: &mut Stats,
        report: &mut dyn FnMut(&Stats),
    ) -> Result<D::Output, SearchError> {
        let (began, before) = (Instant::now(), *stats);
        let last_expansion = before.expanded.saturating_add(self.states);
        let mut reported = before;
        // Nothing is known yet of the time that an expansion takes.
        let mut stride: usize = 1;

        let reason = loop {
            if self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
                break StopReason::Cancelled;
            }
            let expansions = (last_expansion - stats.expanded).min(stride as u64) as usize;
            let progress = driver.advance(problem, Budget { expansions, memory: self.memory }, stats);
            let used = began.elapsed();
            let stint_time = (before.elapsed + used).saturating_sub(stats.elapsed);
            stats.elapsed += stint_time;

            match progress? {
                Progress::Done(output) => return Ok(output),
                Progress::Spent if stats.expanded == last_expansion => break StopReason::StateLimit,
                Progress::Spent if stint_time < D::STINT_TIME / 2 => stride = (stride * 2).min(D::STINT_EXPANSIONS),
                Progress::Spent if stint_time > D::STINT_TIME * 2 => stride = stride.div_ceil(4),
                Progress::Spent | Progress::Busy => {}
            }
            if stats.expanded - reported.expanded >= REPORT_EXPANSIONS
                || stats.elapsed >= reported.elapsed + REPORT_TIME
            {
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
