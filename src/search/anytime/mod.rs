//! A good solution early, and the proof at last.
//!
//! Four methods take turns, by counts of expansions, so that slices do not change the result. The [prover](prover) raises
//! the lower bound. The [beam](beam) follows the heuristic to a solution, and the [scout](scout) follows novelty. The
//! [shortener](shortener) searches the surroundings of the best solution for a cheaper one; until there is one, a second
//! scout of another style has its turns and its memory.

mod beam;
mod bounded;
mod prover;
mod scout;
mod shortener;

pub use bounded::Bounded;

use super::driver::{Budget, Driver, Path, Stint, StintEnd};
use super::replay::replay;
use super::{Search, Stats, Work};
use crate::{SearchError, SearchProblem};
use beam::Beam;
use prover::Prover;
use scout::Scout;
use shortener::Shortener;
use std::hash::Hash;

/// The expansions of one turn. The prover has the first, and so settles a small problem alone.
const TURN: usize = 2048;

impl<P: SearchProblem, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds a solution early, then cheaper ones, while it raises a lower bound. When the two meet, it has the proof.
    ///
    /// A limit gives `Ok` with what is known, and the next call goes on. Set a [`timeout`](Self::timeout) or
    /// [`max_states`](Self::max_states) unless you can wait for the proof: at its memory limit the search does not stop,
    /// but goes on with methods that need less. In progress reports, [`depth`](Stats::depth) is the lower bound and
    /// [`best_cost`](Stats::best_cost) the upper.
    ///
    /// It finds its way by the [`heuristic`](SearchProblem::heuristic). Where that is weak, give it
    /// [`facts`](SearchProblem::facts).
    ///
    /// # Errors
    ///
    /// If a hook of the problem breaks its contract, or a timeout is [`Unsupported`](SearchError::Unsupported).
    pub fn anytime(&mut self) -> Result<Bounded<P::State, P::Move>, SearchError> {
        let (path, stop_reason) = match (self.run_if_solvable::<Anytime<P::State>, _>(), &self.work) {
            (Ok(path), _) => (path, None),
            (Err(SearchError::Stopped(reason)), Work::Anytime(anytime)) => {
                self.stats.depth = anytime.lower_bound;
                (anytime.best.path(), Some(reason))
            }
            (Err(error), _) => return Err(error),
        };
        let solution = path.map(|path| replay(&self.problem, path)).transpose()?;
        Ok(Bounded::new(solution, self.stats.depth, stop_reason))
    }
}

/// The cheapest solution so far.
struct Best<S> {
    /// Its canonical states; empty if there is none.
    states: Vec<S>,
    cost: u64,
}

impl<S: Clone> Best<S> {
    fn path(&self) -> Path<S> {
        Some(self.states.clone()).filter(|states| !states.is_empty())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Prover,
    Beam,
    Scout,
    Shortener,
}

pub(super) struct Anytime<S> {
    best: Best<S>,
    lower_bound: u64,
    prover: Prover<S>,
    beam: Beam<S>,
    scout: Scout<S>,
    diver: Scout<S>,
    shortener: Shortener<S>,
    has_facts: bool,
    /// The cheapest solution that the beam has found, and that the scout has.
    beam_cost: u64,
    scout_cost: u64,
    /// For each method, its turns so far, each counted the less the more it was worth.
    usage: [u64; 4],
    method: Method,
    left_in_turn: usize,
}

impl<S> Default for Anytime<S> {
    fn default() -> Self {
        Self {
            best: Best { states: Vec::new(), cost: u64::MAX },
            lower_bound: 0,
            prover: Prover::default(),
            beam: Beam::default(),
            scout: Scout::default(),
            diver: Scout::diver(),
            shortener: Shortener::default(),
            has_facts: false,
            beam_cost: u64::MAX,
            scout_cost: u64::MAX,
            usage: [0; 4],
            method: Method::Prover,
            left_in_turn: TURN,
        }
    }
}

impl<P: SearchProblem> Driver<P> for Anytime<P::State> {
    type Output = Path<P::State>;

    fn restart(&mut self, problem: &P, memory: usize) {
        *self = Self::default();
        let mut estimates: Vec<u32> = Vec::new();
        problem.starts(|start| {
            let start = problem.canonical(start);
            estimates.push(problem.heuristic(&start));
            problem.facts(&start, |_| self.has_facts = true);
        });
        self.lower_bound = estimates.into_iter().min().unwrap_or(0).into();
        self.prover.restart(problem, self.memory_for(Method::Prover, memory));
    }

    fn advance(&mut self, problem: &P, budget: Budget, stats: &mut Stats) -> Stint<Self::Output> {
        stats.depth = self.lower_bound;
        budget.allow_cost(self.lower_bound)?;
        if self.left_in_turn == 0 {
            self.next_turn();
        }
        let share = Budget {
            expansions: budget.expansions.min(self.left_in_turn),
            memory: self.memory_for(self.method, budget.memory),
            ..budget
        };
        let mut work = Stats { depth: self.lower_bound, ..Stats::default() };
        let end = match self.method {
            Method::Prover => self.prover.advance(problem, share, budget.memory, &mut work),
            Method::Beam => self.beam.advance(problem, &self.best, share, &mut work),
            Method::Scout => self.scout.advance(problem, share, &mut work),
            Method::Shortener if self.best.states.is_empty() => self.diver.advance(problem, share, &mut work),
            Method::Shortener => self.shortener.advance(problem, &self.best, share, &mut work),
        };
        self.left_in_turn -= work.expanded as usize;
        self.lower_bound = work.depth.min(self.best.cost);
        stats.expanded += work.expanded;
        stats.generated += work.generated;
        stats.stored = (self.prover.stored()
            + self.beam.stored()
            + self.scout.stored()
            + self.diver.stored()
            + self.shortener.stored()) as u64;
        stats.depth = self.lower_bound;

        let end = match end? {
            StintEnd::Done(path) if self.method == Method::Prover => {
                self.consider(problem, path)?;
                StintEnd::Done(self.best.path())
            }
            StintEnd::Done(path) => {
                self.consider(problem, path)?;
                self.left_in_turn = 0;
                StintEnd::Busy
            }
            StintEnd::Spent if self.left_in_turn > 0 || budget.expansions == 0 => StintEnd::Spent,
            StintEnd::Spent | StintEnd::Busy => StintEnd::Busy,
        };
        stats.best_cost = (!self.best.states.is_empty()).then_some(self.best.cost);
        Ok(if self.best.cost <= self.lower_bound { StintEnd::Done(self.best.path()) } else { end })
    }
}

impl<S: Clone + Eq + Hash> Anytime<S> {
    fn consider<P: SearchProblem<State = S>>(&mut self, problem: &P, path: Path<S>) -> Result<(), SearchError> {
        let Some(states) = path else { return Ok(()) };
        let cost = replay(problem, states.clone())?.cost();
        match self.method {
            Method::Beam => self.beam_cost = self.beam_cost.min(cost),
            Method::Scout => self.scout_cost = self.scout_cost.min(cost),
            Method::Prover | Method::Shortener => {}
        }
        if self.method != Method::Shortener {
            self.shortener.suggest(&states);
        }
        if cost < self.best.cost {
            self.best = Best { states, cost };
            self.diver = Scout::diver();
        }
        Ok(())
    }

    /// How many turns a method gets for one of the least. Of the two finders, the one with the better record gets most.
    fn weight(&self, method: Method) -> u64 {
        let scout_leads = self.has_facts && self.scout_cost <= self.beam_cost;
        match method {
            Method::Prover if self.prover.is_deepening() => 1,
            Method::Prover => 2,
            Method::Beam if scout_leads => 1 + 3 * u64::from(self.best.states.is_empty()),
            Method::Beam => 16,
            Method::Scout if scout_leads => 12,
            Method::Scout => self.has_facts.into(),
            Method::Shortener if self.best.states.is_empty() => 12 * u64::from(self.has_facts),
            Method::Shortener if scout_leads => 8,
            Method::Shortener => 3,
        }
    }

    fn memory_for(&self, method: Method, memory: usize) -> usize {
        let sixteenths = if self.has_facts { [2, 2, 6, 6] } else { [6, 6, 0, 4] };
        memory / 16 * sixteenths[method as usize]
    }

    fn next_turn(&mut self) {
        self.usage[self.method as usize] += 48 / self.weight(self.method).max(1);
        let all = [Method::Prover, Method::Beam, Method::Scout, Method::Shortener];
        let active = all.into_iter().filter(|&method| self.weight(method) > 0);
        self.method = active.min_by_key(|&method| self.usage[method as usize]).unwrap_or(Method::Prover);
        // A method that has had nothing to do has nothing to catch up on.
        let least = self.usage[self.method as usize];
        self.usage = self.usage.map(|usage| usage.max(least));
        self.left_in_turn = TURN;
    }
}
