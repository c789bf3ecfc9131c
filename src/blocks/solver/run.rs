//! One call of the solver: its limits, what it has found so far, and the searches that it runs in slices.

use crate::blocks::Move;
use crate::error::OUT_OF_MEMORY;
use crate::search::{Alarm, HAS_CLOCK, Limits};
use crate::{Outcome, Search, SearchError, SearchProblem, Stats, StopReason};
use std::time::Duration;

const SLICE_EXPANSIONS: u64 = 1 << 21;
const SLICE_TIME: Duration = Duration::from_millis(100);

/// A puzzle in the form that some method searches.
pub(super) trait Encoding: SearchProblem<State: Send + Sync> + Sync {
    /// The moves on the real board for a solution.
    fn moves_of(&self, states: &[Self::State], moves: &[Self::Move]) -> Vec<Move>;
}

pub(super) type Driver<'a, P> = fn(&mut Search<'static, &'a P>) -> Outcome<&'a P>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    /// The best solution is optimal, or there is none.
    Proven,
    /// The method has had its share of the work.
    Spent,
    OutOfMemory,
}

pub(super) struct Run<'a> {
    limits: Limits<'a>,
    alarm: Alarm<'a>,
    report: &'a mut dyn FnMut(&Stats),
    reported: Stats,
    /// Its depth is the lower bound.
    pub stats: Stats,
    pub best: Option<Vec<Move>>,
    /// Whether a solution without a proof is wanted.
    pub wants_best: bool,
    /// The bytes that tables hold.
    pub reserved: usize,
}

impl<'a> Run<'a> {
    pub fn new(limits: Limits<'a>, wants_best: bool, report: &'a mut dyn FnMut(&Stats)) -> Result<Self, SearchError> {
        let stats = Stats::default();
        Ok(Self { limits, alarm: limits.alarm()?, report, reported: stats, stats, best: None, wants_best, reserved: 0 })
    }

    /// The bytes that searches may take.
    pub fn memory(&self) -> usize {
        self.limits.memory.saturating_sub(self.reserved)
    }

    /// Whether the caller will end the run, by a timeout or a flag.
    pub fn is_watched(&self) -> bool {
        self.limits.time != Duration::MAX || self.limits.cancel.is_some()
    }

    pub fn raise(&mut self, lower_bound: u64) {
        self.stats.depth = self.stats.depth.max(lower_bound);
    }

    pub fn offer(&mut self, moves: Vec<Move>) {
        if self.best.as_ref().is_none_or(|best| moves.len() < best.len()) {
            self.stats.best_cost = Some(moves.len() as u64);
            self.best = Some(moves);
        }
    }

    pub fn is_proven(&self) -> bool {
        self.stats.best_cost.is_some_and(|cost| cost <= self.stats.depth)
    }

    /// Lets a driver that proves its answer make up to `quota` more expansions.
    pub fn prove<'p, P: Encoding>(
        &mut self,
        search: &mut Search<'static, &'p P>,
        driver: Driver<'p, P>,
        quota: u64,
    ) -> Result<Verdict, SearchError> {
        match self.drive(search, quota, true, driver) {
            Ok(Some(found)) => {
                if let Some(found) = found {
                    self.offer(search.problem().moves_of(found.states(), found.moves()));
                }
                Ok(Verdict::Proven)
            }
            Ok(None) => Ok(if self.is_proven() { Verdict::Proven } else { Verdict::Spent }),
            Err(OUT_OF_MEMORY) => Ok(Verdict::OutOfMemory),
            Err(error) => Err(error),
        }
    }

    /// Lets an anytime search make up to `quota` more expansions.
    pub fn improve<P: Encoding>(
        &mut self,
        search: &mut Search<'static, &P>,
        quota: u64,
    ) -> Result<Verdict, SearchError> {
        let last = self.stats.expanded.saturating_add(quota);
        while self.stats.expanded < last && !self.is_proven() {
            let known = self.slice(search, last - self.stats.expanded, Search::anytime)??;
            self.raise(known.lower_bound());
            if let Some(found) =
                known.solution().filter(|found| self.stats.best_cost.is_none_or(|cost| found.cost() < cost))
            {
                self.offer(search.problem().moves_of(found.states(), found.moves()));
            }
            match known.stop_reason() {
                None => return Ok(Verdict::Proven),
                Some(StopReason::MemoryLimit) => return Ok(Verdict::OutOfMemory),
                Some(_) => {}
            }
        }
        Ok(if self.is_proven() { Verdict::Proven } else { Verdict::Spent })
    }

    /// Runs a search that says nothing of the bounds, such as that for a table; `None` if `quota` is too little.
    pub fn aside<P: SearchProblem, T>(
        &mut self,
        search: &mut Search<'static, P>,
        quota: u64,
        call: fn(&mut Search<'static, P>) -> Result<T, SearchError>,
    ) -> Result<Option<T>, SearchError> {
        self.drive(search, quota, false, call)
    }

    fn drive<P: SearchProblem, T>(
        &mut self,
        search: &mut Search<'static, P>,
        quota: u64,
        raises_bound: bool,
        call: fn(&mut Search<'static, P>) -> Result<T, SearchError>,
    ) -> Result<Option<T>, SearchError> {
        let last = self.stats.expanded.saturating_add(quota);
        loop {
            let result = self.slice(search, last - self.stats.expanded, call)?;
            self.raise(if raises_bound { search.stats().depth() } else { 0 });
            match result {
                Err(SearchError::Stopped(StopReason::StateLimit)) if self.stats.expanded == last => return Ok(None),
                Err(SearchError::Stopped(StopReason::StateLimit | StopReason::Timeout)) => {}
                result => return result.map(Some),
            }
        }
    }

    /// Checks the limits of the run and reports, and then gives `search` a short slice.
    fn slice<P: SearchProblem, T>(
        &mut self,
        search: &mut Search<'static, P>,
        quota: u64,
        call: fn(&mut Search<'static, P>) -> T,
    ) -> Result<T, SearchError> {
        let left = self.limits.states - self.stats.expanded;
        let has_begun = self.stats != Stats { depth: self.stats.depth, ..Stats::default() };
        if let Some(reason) = self.alarm.reason().or((left == 0 && has_begun).then_some(StopReason::StateLimit)) {
            return Err(SearchError::Stopped(reason));
        }
        if self.stats.is_due_after(&self.reported) {
            (self.report)(&self.stats);
            self.reported = self.stats;
        }
        search.set_max_states(quota.min(left).min(SLICE_EXPANSIONS) as usize);
        if HAS_CLOCK {
            search.set_timeout(SLICE_TIME.min(self.limits.time.saturating_sub(self.alarm.elapsed())));
        }
        let before = *search.stats();
        let result = call(search);
        self.stats.expanded += search.stats().expanded() - before.expanded;
        self.stats.generated += search.stats().generated() - before.generated;
        self.stats.stored = search.stats().stored();
        self.stats.elapsed = self.alarm.elapsed().max(Duration::from_nanos(1));
        Ok(result)
    }
}
