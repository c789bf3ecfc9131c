//! Anytime search: a good solution early, and a proof in the end. The [`schedule`] describes the method.

mod beam;
mod bounded;
mod finding;
mod schedule;
mod shortener;

pub use bounded::Bounded;
pub(super) use schedule::Anytime;

use super::prelude::*;
use super::replay::replay;
use super::resume::Kept;

impl<P: SearchProblem, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Anytime search: finds a solution early and then cheaper ones, while it raises a lower bound. When the two meet,
    /// the solution is proven optimal.
    ///
    /// At a limit it returns `Ok` with what is known, and the next call resumes. Set a [`timeout`](Self::timeout) or
    /// [`max_states`](Self::max_states) unless you can wait for the proof: the memory limit does not stop this search,
    /// which switches to methods that need less. If A* fits into half of the memory, the proof takes at most three
    /// times its expansions. In progress reports, [`depth`](Stats::depth) is the lower bound and
    /// [`best_cost`](Stats::best_cost) the upper.
    ///
    /// Its beam search and greedy search follow the [`guess`](SearchProblem::guess). Where that is weak, provide
    /// [novelty features](SearchProblem::facts). With the feature `parallel`, a second [thread](Self#threads) ranks the
    /// states of a wide beam, and the answer is the same.
    ///
    /// # Errors
    ///
    /// If a hook of the problem breaks its contract, or a timeout is [`Unsupported`](SearchError::Unsupported).
    #[doc(alias("beam", "beam_search"))]
    pub fn anytime(&mut self) -> Result<Bounded<P::State, P::Move>, SearchError> {
        self.seek::<true>(&[])
    }

    /// As [`anytime`](Self::anytime), but all the work goes into cheaper solutions, and none into the lower bound.
    ///
    /// `known` is the [states](crate::Solution::states) of a solution to improve on, or empty. Each call may pass a
    /// different one. The search only ends without a limit if the cost of the solution equals the heuristic of the
    /// start, or if all states fit into memory.
    ///
    /// # Errors
    ///
    /// [`ReplayFailed`](SearchError::ReplayFailed) if `known` is not a solution, and the errors of `anytime`.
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
        self.seek::<false>(known)
    }

    fn seek<const PROVES: bool>(&mut self, known: &[P::State]) -> Fallible<Bounded<P::State, P::Move>>
    where
        Anytime<P::State, PROVES>: Kept<P::State>,
    {
        if self.is_unsolvable::<Anytime<P::State, PROVES>>()? {
            return Ok(Bounded::new(None, 0, None));
        }
        let (mut driver, limits) = self.begin_call::<Anytime<P::State, PROVES>>()?;
        if !known.is_empty() {
            let path = known
                .iter()
                .map(|state| self.problem.canonical(state.clone()))
                .collect();
            driver.offer(&self.problem, path)?;
        }
        let stop_reason = match self.drive(driver, limits) {
            Ok(()) => None,
            Err(SearchError::Stopped(reason)) => Some(reason),
            Err(error) => return Err(error),
        };
        let driver = Anytime::<P::State, PROVES>::within(&self.work).expect("it has just run");
        driver.report_bounds(limits.cost, &mut self.stats);
        let solution = self.stats.best_cost.map(|_| replay(&self.problem, driver.best.clone()));
        Ok(Bounded::new(solution.transpose()?, self.stats.depth, stop_reason))
    }
}
