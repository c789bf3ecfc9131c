//! A good solution early, and the proof at last.
//!
//! The [prover](prover) raises the lower bound, and the [finders](finders) lower the upper one. They take turns by counts of
//! expansions, so that slices do not change the result. The prover gets two fifths of the work while it has the memory for
//! A*, and an eighth of that afterwards.

mod beam;
mod bounded;
mod finders;
mod prover;
mod shortener;

pub use bounded::Bounded;
pub(super) use finders::Finders;

use super::driver::{Advance, Driver, Progress};
use super::limits::Limits;
use super::replay::replay;
use super::{Search, Stats, Work};
use crate::error::OUT_OF_MEMORY;
use crate::{SearchError, SearchProblem, StopReason};
use prover::Prover;

/// The expansions of one turn. The prover has the first, and so settles a small problem alone. With less than a third of
/// the work, a proof would cost over three times what it does by A*.
const PROVER_TURN: usize = 2048;
const FINDERS_TURN: usize = 3072;

impl<P: SearchProblem, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds a solution early, then cheaper ones, while it raises a lower bound. When the two meet, it has the proof.
    ///
    /// A limit gives `Ok` with what is known, and the next call goes on. Set a [`timeout`](Self::timeout) or
    /// [`max_states`](Self::max_states) unless you can wait for the proof: at its memory limit the search does not stop,
    /// but goes on with methods that need less. Where A* fits into half of the memory, the proof takes at most about 2.5
    /// times its expansions. In progress reports, [`depth`](Stats::depth) is the lower bound and
    /// [`best_cost`](Stats::best_cost) the upper.
    ///
    /// It finds its way by the [`guess`](SearchProblem::guess). Where that is weak, give it
    /// [`facts`](SearchProblem::facts). With the feature `parallel`, a second [thread](Self#threads) ranks the states of a
    /// wide beam, and the answer is the same.
    ///
    /// # Errors
    ///
    /// If a hook of the problem breaks its contract, or a timeout is [`Unsupported`](SearchError::Unsupported).
    pub fn anytime(&mut self) -> Result<Bounded<P::State, P::Move>, SearchError> {
        if self.is_unsolvable::<Anytime<P::State>>()? {
            return Ok(Bounded::new(None, 0, None));
        }
        let ended = self.run::<Anytime<P::State>>();
        self.bounded(ended)
    }

    /// As [`anytime`](Self::anytime), but all the work goes into cheaper solutions, and none into the lower bound.
    ///
    /// `known` is the [states](crate::Solution::states) of a solution to improve on, or empty. Each call may bring another.
    /// The search ends by itself only if the solution meets the estimate of the start, or all states fit into memory.
    ///
    /// # Errors
    ///
    /// [`ReplayFailed`](SearchError::ReplayFailed) if `known` is no solution, and those of `anytime`.
    ///
    /// ```
    /// use puzzle_search::{Search, huarong::Layout};
    ///
    /// let mut search = Search::new(Layout::CLASSIC.puzzle());
    /// let long = search.first_solution()?.unwrap();
    /// let best = search.max_states(50_000).improve(long.states())?;
    /// assert!(best.solution().unwrap().steps() < long.steps());
    /// # Ok::<(), puzzle_search::SearchError>(())
    /// ```
    pub fn improve(&mut self, known: &[P::State]) -> Result<Bounded<P::State, P::Move>, SearchError> {
        if self.is_unsolvable::<Finders<P::State>>()? {
            return Ok(Bounded::new(None, 0, None));
        }
        let limits = self.limits.started()?;
        let mut finders = self.take_driver::<Finders<P::State>>()?;
        if !known.is_empty() {
            finders
                .consider(&self.problem, known.iter().map(|state| self.problem.canonical(state.clone())).collect())?;
        }
        let ended = self.drive(finders, limits);
        self.bounded(ended)
    }

    /// What the search knows, now that it has `ended` or stopped.
    fn bounded(&mut self, ended: Result<(), SearchError>) -> Result<Bounded<P::State, P::Move>, SearchError> {
        let stop_reason: Option<StopReason> = match ended {
            Ok(()) => None,
            Err(SearchError::Stopped(reason)) => Some(reason),
            Err(error) => return Err(error),
        };
        let finders = match &self.work {
            Work::Anytime(anytime) => &anytime.finders,
            Work::Finders(finders) => finders,
            _ => unreachable!("the driver that ran last is kept"),
        };
        finders.tell_bounds(self.limits.cost, &mut self.stats);
        let solution = match self.stats.best_cost {
            Some(_) => Some(replay(&self.problem, finders.best.clone())?),
            None => None,
        };
        Ok(Bounded::new(solution, self.stats.depth, stop_reason))
    }
}

pub(super) struct Anytime<S> {
    /// They hold both bounds.
    finders: Finders<S>,
    prover: Prover<S>,
    is_provers_turn: bool,
    left_in_turn: usize,
}

impl<S> Default for Anytime<S> {
    fn default() -> Self {
        Self {
            finders: Finders::default(),
            prover: Prover::default(),
            is_provers_turn: true,
            left_in_turn: PROVER_TURN,
        }
    }
}

impl<P: SearchProblem> Driver<P> for Anytime<P::State> {
    type Output = ();

    fn restart(&mut self, problem: &P, memory: usize) {
        *self = Self::default();
        self.finders.restart(problem, memory / 2);
        self.prover.restart(problem, memory / 2);
    }

    fn advance(&mut self, problem: &P, limits: Limits, stats: &mut Stats) -> Advance<()> {
        if self.finders.is_settled(limits)? {
            return Ok(Progress::Done(()));
        }
        if self.left_in_turn == 0 {
            self.is_provers_turn = !self.is_provers_turn;
            self.left_in_turn = match self.is_provers_turn {
                true if self.prover.is_deepening() => PROVER_TURN / 8,
                true => PROVER_TURN,
                false => FINDERS_TURN,
            };
        }
        let share = Limits { memory: limits.memory / 2, ..limits.at_most(self.left_in_turn) };
        let before = stats.expanded;
        let progress = if self.is_provers_turn {
            self.prove(problem, share, stats)
        } else {
            self.finders.advance(problem, share, stats)
        };
        self.left_in_turn -= (stats.expanded - before) as usize;
        self.finders.tell_bounds(limits.cost, stats);
        stats.stored = self.finders.stored + self.prover.stored;

        if self.finders.is_settled(limits)? {
            return Ok(Progress::Done(()));
        }
        match progress {
            // The prover may do with less.
            Err(OUT_OF_MEMORY) if !self.is_provers_turn => self.left_in_turn = 0,
            Ok(Progress::Spent) if self.left_in_turn == 0 => {}
            progress => return progress,
        }
        Ok(Progress::Busy)
    }
}

impl<S: Clone + Eq + std::hash::Hash> Anytime<S> {
    fn prove<P: SearchProblem<State = S>>(&mut self, problem: &P, limits: Limits, stats: &mut Stats) -> Advance<()> {
        stats.depth = self.finders.lower_bound;
        let progress = self.prover.advance(problem, Limits { incumbent: self.finders.cost, ..limits }, stats);
        self.finders.lower_bound = stats.depth.min(self.finders.cost);
        match progress? {
            Progress::Done(path) => self.finders.settle(problem, path).map(|()| Progress::Busy),
            Progress::Spent => Ok(Progress::Spent),
            Progress::Busy => Ok(Progress::Busy),
        }
    }
}
