//! The searches for ever cheaper solutions, and the two bounds.
//!
//! The [beam](super::beam) takes turns with a helper, and each has half of the memory. Until there is a solution, the helper
//! is a greedy search, which is sure to find one. From then on it is the [shortener](super::shortener).
//!
//! Invariant: `lower_bound <= cost`, and the two are equal just when the search is over. With no solution, both are then
//! [`NO_SOLUTION`].

use super::beam::Beam;
use super::shortener::{Shortened, Shortener};
use crate::error::OUT_OF_MEMORY;
use crate::search::best_first::Satisficing;
use crate::search::driver::{Advance, Driver, Path, Progress};
use crate::search::limits::Limits;
use crate::search::replay::replay;
use crate::{SearchError, SearchProblem, Stats};
use std::hash::Hash;

const NO_SOLUTION: u64 = u64::MAX;
/// The expansions of one turn. The beam makes the large gains on most of `benches/hard.rs`, and the shortener on roomy
/// boards, where it needs few.
const BEAM_TURN: usize = 1024;
const HELPER_TURN: usize = 256;

pub(in crate::search) struct Finders<S> {
    /// The canonical states of the cheapest solution so far, and its cost.
    pub(super) best: Vec<S>,
    pub(super) cost: u64,
    pub(super) lower_bound: u64,
    /// How many states the helper holds.
    pub(super) stored: u64,
    beam: Beam<S>,
    /// `None` once it has done its work, or has run out of memory.
    greedy: Option<Satisficing<S>>,
    shortener: Shortener<S>,
    is_beams_turn: bool,
    left_in_turn: usize,
}

impl<S> Default for Finders<S> {
    fn default() -> Self {
        Self {
            best: Vec::new(),
            cost: NO_SOLUTION,
            lower_bound: NO_SOLUTION,
            stored: 0,
            beam: Beam::default(),
            greedy: None,
            shortener: Shortener::default(),
            is_beams_turn: true,
            left_in_turn: BEAM_TURN,
        }
    }
}

impl<P: SearchProblem> Driver<P> for Finders<P::State> {
    type Output = ();

    fn restart(&mut self, problem: &P, memory: usize) {
        *self = Self::default();
        problem.starts(|start| {
            let start = problem.canonical(start);
            if problem.is_goal(&start) {
                (self.best, self.cost, self.lower_bound) = (vec![start], 0, 0);
            } else if !problem.is_dead_end(&start) {
                self.lower_bound = self.lower_bound.min(problem.heuristic(&start).into());
            }
        });
        self.greedy.insert(Satisficing::default()).restart(problem, memory / 2);
    }

    fn advance(&mut self, problem: &P, limits: Limits, stats: &mut Stats) -> Advance<()> {
        if self.is_settled(limits)? {
            return Ok(Progress::Done(()));
        }
        if self.left_in_turn == 0 {
            self.is_beams_turn = !self.is_beams_turn;
            self.left_in_turn = if self.is_beams_turn { BEAM_TURN } else { HELPER_TURN };
        }
        let share = Limits { memory: limits.memory / 2, ..limits.at_most(self.left_in_turn) };
        let mut work = Stats { stored: self.stored, ..Stats::default() };
        let is_spent = self.take_turn(problem, share, &mut work);
        self.left_in_turn = self.left_in_turn.saturating_sub(work.expanded as usize);
        self.stored = work.stored;
        stats.add_work(&work);
        self.tell_bounds(limits.cost, stats);
        Ok(if is_spent? && self.left_in_turn > 0 { Progress::Spent } else { Progress::Busy })
    }
}

impl<S: Clone + Eq + Hash> Finders<S> {
    /// Whether the bounds have met. It is an error if they have passed the limit on the cost.
    pub(super) fn is_settled(&self, limits: Limits) -> Result<bool, SearchError> {
        if self.lower_bound != NO_SOLUTION {
            limits.allow_cost(self.lower_bound)?;
        }
        Ok(self.lower_bound >= self.cost)
    }

    /// A solution above `max_cost` is kept to be shortened, but never shown.
    pub(super) fn tell_bounds(&self, max_cost: u64, stats: &mut Stats) {
        if self.lower_bound != NO_SOLUTION {
            stats.depth = self.lower_bound;
        }
        stats.best_cost = (self.cost != NO_SOLUTION && self.cost <= max_cost).then_some(self.cost);
    }

    /// Keeps the solution through these canonical states, if it is the cheapest so far.
    pub(super) fn consider<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        path: Vec<S>,
    ) -> Result<(), SearchError> {
        let cost = replay(problem, path.clone())?.cost();
        if cost < self.cost {
            (self.best, self.cost, self.greedy) = (path, cost, None);
            self.lower_bound = self.lower_bound.min(cost);
        }
        Ok(())
    }

    /// Ends the search, as it is proven that nothing is cheaper than `path` and the best so far.
    pub(super) fn settle<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        path: Path<S>,
    ) -> Result<(), SearchError> {
        if let Some(path) = path {
            self.consider(problem, path)?;
        }
        self.lower_bound = self.cost;
        Ok(())
    }

    /// Lets the method whose turn it is work for one quantum. Returns whether it has spent its expansions.
    fn take_turn<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        limits: Limits,
        work: &mut Stats,
    ) -> Result<bool, SearchError> {
        if self.is_beams_turn {
            let incumbent = self.cost.min(limits.cost.saturating_add(1));
            match self.beam.advance(problem, &self.best, Limits { incumbent, ..limits }, work)? {
                Progress::Spent => return Ok(true),
                Progress::Done(Some(path)) => self.consider(problem, path)?,
                Progress::Done(None) | Progress::Busy => {}
            }
        } else if let Some(greedy) = &mut self.greedy {
            match greedy.advance(problem, limits, work) {
                Ok(Progress::Spent) => return Ok(true),
                Ok(Progress::Busy) => {}
                Ok(Progress::Done(Some(path))) => self.consider(problem, path)?,
                Ok(Progress::Done(None)) => self.settle(problem, None)?,
                Err(OUT_OF_MEMORY) => self.greedy = None,
                Err(error) => return Err(error),
            }
        } else if self.best.is_empty() {
            self.left_in_turn = 0;
        } else {
            let limits = Limits { incumbent: self.cost, cost: u64::MAX, ..limits };
            match self.shortener.advance(problem, &self.best, limits, work)? {
                Progress::Spent => return Ok(true),
                Progress::Busy => {}
                Progress::Done(Shortened::Proven(path)) => self.settle(problem, path)?,
                Progress::Done(Shortened::Cheaper(path)) => self.consider(problem, path)?,
                Progress::Done(Shortened::Not) => self.left_in_turn = 0,
            }
        }
        Ok(false)
    }
}
