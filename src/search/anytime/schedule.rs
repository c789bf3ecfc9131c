//! The methods take turns, by counts of expansions so that slices do not change the result: the prover, the
//! [beam](super::beam) and a helper. The prover is A* while that fits into half of the memory, and then IDA* with an eighth
//! of its turns. The helper is a greedy search until there is a solution, and then the [shortener](super::shortener).
//!
//! Invariant: `lower_bound <= cost`, and the two are equal just when the search is over. With no solution, both are then
//! [`NO_SOLUTION`].

use super::beam::Beam;
use super::shortener::Shortener;
use crate::search::best_first::{AStar, Satisficing};
use crate::search::ida_star::IdaStar;
use crate::search::prelude::*;
use crate::search::replay::replay;

const NO_SOLUTION: u64 = u64::MAX;
/// The expansions of a turn. With less than a third of them, a proof would cost over three times what it does by A*.
const PROVER_TURN: usize = 800;
/// The beam gets what the helper leaves. It makes the large gains on most of `benches/hard.rs`; the shortener makes those on
/// roomy boards, and near the solution.
const FINDERS_TURN: usize = 1550;
const HELPER_TURN: usize = 300;

#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Prover,
    Beam,
    Helper,
}

/// Unless it `PROVES`, the prover has no turns and is not compiled.
pub(in crate::search) struct Anytime<S, const PROVES: bool> {
    /// The canonical states of the cheapest solution so far, and its cost.
    pub(super) best: Vec<S>,
    cost: u64,
    lower_bound: u64,
    /// `astar` and `greedy` are `None` once they have made way for the next.
    astar: Option<AStar<S>>,
    ida_star: IdaStar<S>,
    beam: Beam<S>,
    greedy: Option<Satisficing<S>>,
    shortener: Shortener<S>,
    turn: Turn,
    left_in_turn: usize,
    /// How many states the method of each turn holds.
    stored: [u64; 3],
}

impl<S, const PROVES: bool> Default for Anytime<S, PROVES> {
    fn default() -> Self {
        Self {
            best: Vec::new(),
            cost: NO_SOLUTION,
            lower_bound: NO_SOLUTION,
            astar: None,
            ida_star: IdaStar::default(),
            beam: Beam::default(),
            greedy: None,
            shortener: Shortener::default(),
            turn: Turn::Helper,
            left_in_turn: 0,
            stored: [0; 3],
        }
    }
}

impl<P: SearchProblem, const PROVES: bool> Driver<P> for Anytime<P::State, PROVES> {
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
        self.greedy
            .insert(Satisficing::default())
            .restart(problem, memory / if PROVES { 4 } else { 2 });
        if PROVES {
            self.astar.insert(AStar::default()).restart(problem, memory / 2);
        }
    }

    fn advance(&mut self, problem: &P, limits: Limits, stats: &mut Stats) -> Advance<()> {
        if self.is_settled(limits)? {
            return Ok(Progress::Done(()));
        }
        if self.left_in_turn == 0 {
            let helper = HELPER_TURN / if self.shortener.is_far_out() { 8 } else { 1 };
            (self.turn, self.left_in_turn) = match self.turn {
                Turn::Helper if PROVES => (Turn::Prover, PROVER_TURN / if self.astar.is_some() { 1 } else { 8 }),
                Turn::Helper | Turn::Prover => (Turn::Beam, FINDERS_TURN - helper),
                Turn::Beam => (Turn::Helper, helper),
            };
        }
        let memory = limits.memory / if PROVES && self.turn != Turn::Prover { 4 } else { 2 };
        let share = Limits {
            memory,
            incumbent: self.cost,
            ..limits.at_most(self.left_in_turn)
        };
        let mut work = Stats {
            stored: self.stored[self.turn as usize],
            depth: self.lower_bound,
            ..Stats::default()
        };
        let is_spent = self.take_turn(problem, share, &mut work);
        self.left_in_turn = self.left_in_turn.saturating_sub(work.expanded as usize);
        self.stored[self.turn as usize] = work.stored;
        stats.add_work_since(
            &Stats::default(),
            &Stats {
                stored: self.stored.iter().sum(),
                ..work
            },
        );
        self.tell_bounds(limits.cost, stats);
        Ok(match (self.is_settled(limits)?, is_spent?) {
            (true, _) => Progress::Done(()),
            (_, true) if self.left_in_turn > 0 => Progress::Spent,
            _ => Progress::Busy,
        })
    }
}

impl<S: State, const PROVES: bool> Anytime<S, PROVES> {
    /// Whether the bounds have met. It is an error if they have passed the limit on the cost.
    fn is_settled(&self, limits: Limits) -> Fallible<bool> {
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

    /// Keeps the solution through these canonical states, if it is the cheapest so far. With a proof, nothing is cheaper
    /// than the best after that.
    pub(super) fn consider(&mut self, problem: &impl Problem<S>, path: Path<S>, has_proof: bool) -> Fallible {
        if let Some(path) = path {
            let cost = replay(problem, path.clone())?.cost();
            if cost < self.cost {
                (self.best, self.cost, self.greedy) = (path, cost, None);
            }
        }
        self.lower_bound = if has_proof {
            self.cost
        } else {
            self.lower_bound.min(self.cost)
        };
        Ok(())
    }

    /// Lets the method whose turn it is work for one quantum. Returns whether it has spent its expansions.
    fn take_turn(&mut self, problem: &impl Problem<S>, limits: Limits, work: &mut Stats) -> Fallible<bool> {
        let mut has_proof = false;
        let progress = if PROVES && self.turn == Turn::Prover {
            let progress = match &mut self.astar {
                Some(astar) => astar.advance(problem, limits, work),
                None => self.ida_star.advance(problem, limits, work),
            };
            (self.lower_bound, has_proof) = (work.depth.min(self.cost), true);
            if matches!(progress, Err(OUT_OF_MEMORY)) && self.astar.take().is_some() {
                self.ida_star.restart(problem, limits.memory);
                return Ok(false);
            }
            progress
        } else if self.turn == Turn::Beam {
            let incumbent = self.cost.min(limits.cost.saturating_add(1));
            self.beam.advance(
                problem,
                self.astar.as_ref(),
                self.best.len(),
                Limits { incumbent, ..limits },
                work,
            )
        } else if let Some(greedy) = &mut self.greedy {
            greedy
                .advance(problem, limits, work)
                .inspect(|it| has_proof = matches!(it, Progress::Done(None)))
        } else if self.best.is_empty() {
            Ok(Progress::Done(None))
        } else {
            self.shortener.advance(
                problem,
                &self.best,
                Limits {
                    cost: u64::MAX,
                    ..limits
                },
                work,
                &mut has_proof,
            )
        };
        match progress {
            Ok(Progress::Done(None)) if self.turn == Turn::Helper && !has_proof => self.left_in_turn = 0,
            Ok(Progress::Done(path)) => self.consider(problem, path, has_proof)?,
            Ok(progress) => return Ok(matches!(progress, Progress::Spent)),
            Err(OUT_OF_MEMORY) if self.turn == Turn::Helper => self.greedy = None,
            // The prover may do with less.
            Err(OUT_OF_MEMORY) if PROVES && self.turn == Turn::Beam => self.left_in_turn = 0,
            Err(error) => return Err(error),
        }
        Ok(false)
    }
}
