//! Three methods take turns: an optimal search, the [beam](super::beam) and a helper.
//!
//! A turn is measured in work and not in time, so slices do not change the result. Work is expansions plus overhead,
//! such as clearing tables. A method that runs out of memory is replaced: A* by IDA*, and the greedy search by the
//! [shortener](super::shortener).
//!
//! Invariant: `lower_bound <= cost`, and the two are equal exactly when the search is over. With no solution, both are
//! then [`NO_SOLUTION`].

use super::beam::Beam;
use super::finding::Finding;
use super::shortener::Shortener;
use crate::search::best_first::{AStar, Greedy};
use crate::search::ida_star::IdaStar;
use crate::search::prelude::*;
use crate::search::replay::replay;

const NO_SOLUTION: u64 = u64::MAX;
/// The work of a turn of the optimal search. With less than a third of all work, a proof would cost over three times
/// what it does by A*.
const OPTIMAL_TURN: usize = 800;
/// The work of the beam and the helper together. The beam makes the large gains on most of `benches/hard.rs`. The
/// shortener makes them on boards with many blanks, and near the solution.
const SUBOPTIMAL_TURNS: usize = 1550;
const HELPER_TURN: usize = 300;
/// The turn of a method that has stopped gaining is divided by this.
const STALLED_DIVISOR: usize = 8;

#[derive(Clone, Copy)]
enum Turn {
    OptimalSearch,
    Beam,
    Helper,
}

/// The search that raises the lower bound.
enum OptimalSearch<S> {
    None,
    AStar(Box<AStar<S>>),
    IdaStar(Box<IdaStar<S>>),
}

/// The search that looks for solutions alongside the beam.
enum Helper<S> {
    /// Until there is a solution.
    Greedy(Greedy<S>),
    Shortener(Shortener<S>),
}

/// If `PROVES` is false, the optimal search has no turns and is not compiled.
pub(in crate::search) struct Anytime<S, const PROVES: bool> {
    /// The canonical states of the cheapest solution so far, and its cost.
    pub(super) best: Vec<S>,
    cost: u64,
    lower_bound: u64,
    optimal: OptimalSearch<S>,
    beam: Beam<S>,
    helper: Helper<S>,
    turn: Turn,
    left_in_turn: usize,
    /// How many states the method of each turn holds.
    stored: [u64; 3],
    /// The memory limit of the last quantum.
    memory: usize,
}

impl<S, const PROVES: bool> Default for Anytime<S, PROVES> {
    fn default() -> Self {
        Self {
            best: Vec::new(),
            cost: NO_SOLUTION,
            lower_bound: NO_SOLUTION,
            optimal: OptimalSearch::None,
            beam: Beam::default(),
            helper: Helper::Greedy(Greedy::default()),
            turn: Turn::Helper,
            left_in_turn: 0,
            stored: [0; 3],
            memory: 0,
        }
    }
}

impl<P: SearchProblem, const PROVES: bool> Driver<P> for Anytime<P::State, PROVES> {
    type Output = ();

    fn restart(&mut self, problem: &P, memory: usize) {
        *self = Self {
            memory,
            ..Self::default()
        };
        problem.starts(|start| {
            let start = problem.canonical(start);
            if problem.is_goal(&start) {
                self.best = vec![start];
                self.cost = 0;
                self.lower_bound = 0;
            } else if !problem.is_dead_end(&start) {
                self.lower_bound = self.lower_bound.min(problem.heuristic(&start).into());
            }
        });
        self.start_greedy(problem);
        if PROVES {
            self.start_astar(problem);
        }
    }

    fn advance(&mut self, problem: &P, limits: Limits, stats: &mut Stats) -> Advance<()> {
        if self.is_settled(limits)? {
            return Ok(Progress::Done(()));
        }
        if limits.memory > std::mem::replace(&mut self.memory, limits.memory) {
            self.use_more_memory(problem);
        }
        if self.left_in_turn == 0 {
            self.pass_turn();
        }
        let finding = self.take_turn(problem, limits, stats);
        let progress = finding.and_then(|finding| self.take_in(problem, finding));
        self.report_bounds(limits.cost, stats);
        if self.is_settled(limits)? {
            Ok(Progress::Done(()))
        } else {
            progress
        }
    }
}

impl<S: State, const PROVES: bool> Anytime<S, PROVES> {
    /// The optimal search gets half of the memory. The other two share the rest.
    fn memory_for(turn: Turn, memory: usize) -> usize {
        match turn {
            Turn::Beam | Turn::Helper if PROVES => memory / 4,
            _ => memory / 2,
        }
    }

    /// Restores the methods that were dropped under a lower limit.
    fn use_more_memory(&mut self, problem: &impl Problem<S>) {
        self.beam.allow_any_width();
        match &mut self.helper {
            Helper::Shortener(_) if self.best.is_empty() => self.start_greedy(problem),
            Helper::Shortener(shortener) => shortener.allow_any_size(),
            Helper::Greedy(_) => {}
        }
        if PROVES && matches!(self.optimal, OptimalSearch::IdaStar(_)) {
            self.start_astar(problem);
        }
    }

    fn start_greedy(&mut self, problem: &impl Problem<S>) {
        let mut greedy = Greedy::default();
        greedy.restart(problem, Self::memory_for(Turn::Helper, self.memory));
        self.helper = Helper::Greedy(greedy);
    }

    fn start_astar(&mut self, problem: &impl Problem<S>) {
        let mut astar = Box::<AStar<S>>::default();
        astar.restart(problem, Self::memory_for(Turn::OptimalSearch, self.memory));
        self.optimal = OptimalSearch::AStar(astar);
    }

    fn pass_turn(&mut self) {
        let helper_turn = match &self.helper {
            Helper::Shortener(shortener) if shortener.is_far_out() => HELPER_TURN / STALLED_DIVISOR,
            _ => HELPER_TURN,
        };
        (self.turn, self.left_in_turn) = match (self.turn, &self.optimal) {
            (Turn::Helper, OptimalSearch::AStar(_)) => (Turn::OptimalSearch, OPTIMAL_TURN),
            (Turn::Helper, OptimalSearch::IdaStar(_)) => (Turn::OptimalSearch, OPTIMAL_TURN / STALLED_DIVISOR),
            (Turn::Helper, OptimalSearch::None) | (Turn::OptimalSearch, _) => {
                (Turn::Beam, SUBOPTIMAL_TURNS - helper_turn)
            }
            (Turn::Beam, _) => (Turn::Helper, helper_turn),
        };
    }

    /// Lets the method whose turn it is work for one quantum, and charges the turn.
    fn take_turn(&mut self, problem: &impl Problem<S>, limits: Limits, stats: &mut Stats) -> Fallible<Finding<S>> {
        let limits = Limits {
            memory: Self::memory_for(self.turn, limits.memory),
            incumbent: self.cost,
            ..limits.at_most(self.left_in_turn)
        };
        let mut work = Stats {
            stored: self.stored[self.turn as usize],
            depth: self.lower_bound,
            ..Stats::default()
        };
        let finding = match self.turn {
            Turn::OptimalSearch => self.prove(problem, limits, &mut work),
            Turn::Beam => self.sweep(problem, limits, &mut work),
            Turn::Helper => self.help(problem, limits, &mut work),
        };
        self.left_in_turn = self.left_in_turn.saturating_sub(work.work() as usize);
        self.stored[self.turn as usize] = work.stored;
        stats.add_work_since(&Stats::default(), &work);
        stats.stored = self.stored.iter().sum();
        finding
    }

    fn prove(&mut self, problem: &impl Problem<S>, limits: Limits, work: &mut Stats) -> Fallible<Finding<S>> {
        let progress = match &mut self.optimal {
            OptimalSearch::AStar(astar) if PROVES => astar.advance(problem, limits, work),
            OptimalSearch::IdaStar(ida_star) if PROVES => ida_star.advance(problem, limits, work),
            _ => return Ok(Finding::Idle),
        };
        self.lower_bound = work.depth.min(self.cost);
        match (progress, &self.optimal) {
            (Err(OUT_OF_MEMORY), OptimalSearch::AStar(_)) if PROVES => {
                let mut ida_star = Box::<IdaStar<S>>::default();
                ida_star.restart(problem, limits.memory);
                self.optimal = OptimalSearch::IdaStar(ida_star);
                // A head start refers to the states of A*.
                self.beam.forget_head_start();
                Ok(Finding::Busy)
            }
            (progress, _) => Ok(Finding::of(progress?, Finding::Proof)),
        }
    }

    fn sweep(&mut self, problem: &impl Problem<S>, limits: Limits, work: &mut Stats) -> Fallible<Finding<S>> {
        let astar = match &self.optimal {
            OptimalSearch::AStar(astar) => Some(&**astar),
            _ => None,
        };
        let limits = Limits {
            incumbent: self.cost.min(limits.cost.saturating_add(1)),
            ..limits
        };
        match self.beam.advance(problem, astar, self.best.len(), limits, work) {
            // The optimal search may need less memory.
            Err(OUT_OF_MEMORY) if PROVES => Ok(Finding::Idle),
            finding => finding,
        }
    }

    fn help(&mut self, problem: &impl Problem<S>, limits: Limits, work: &mut Stats) -> Fallible<Finding<S>> {
        match &mut self.helper {
            Helper::Greedy(greedy) => match greedy.advance(problem, limits, work) {
                Err(OUT_OF_MEMORY) => {
                    self.helper = Helper::Shortener(Shortener::default());
                    work.stored = 0;
                    Ok(Finding::Idle)
                }
                // If it ends with no solution, it has seen every state.
                progress => Ok(Finding::of(progress?, |path| {
                    path.map_or(Finding::Proof(None), Finding::Solution)
                })),
            },
            Helper::Shortener(_) if self.best.is_empty() => Ok(Finding::Idle),
            // A solution above `max_cost` may be shortened into one below it.
            Helper::Shortener(shortener) => shortener.advance(
                problem,
                &self.best,
                Limits {
                    cost: u64::MAX,
                    ..limits
                },
                work,
            ),
        }
    }

    fn take_in(&mut self, problem: &impl Problem<S>, finding: Finding<S>) -> Advance<()> {
        match finding {
            Finding::Spent if self.left_in_turn > 0 => return Ok(Progress::Spent),
            Finding::Spent | Finding::Busy => {}
            Finding::Idle => self.left_in_turn = 0,
            Finding::Solution(path) => self.offer(problem, path)?,
            Finding::Proof(path) => {
                path.map_or(Ok(()), |path| self.offer(problem, path))?;
                self.lower_bound = self.cost;
            }
        }
        Ok(Progress::Busy)
    }

    /// Keeps the solution through these canonical states, if it is the cheapest so far.
    pub(super) fn offer(&mut self, problem: &impl Problem<S>, path: Vec<S>) -> Fallible {
        let cost = replay(problem, path.clone())?.cost();
        if cost < self.cost {
            self.best = path;
            self.cost = cost;
            self.lower_bound = self.lower_bound.min(cost);
            if let Helper::Greedy(_) = self.helper {
                self.helper = Helper::Shortener(Shortener::default());
            }
        }
        Ok(())
    }

    /// Whether the bounds have met. It is an error if the lower bound is above the limit on the cost.
    fn is_settled(&self, limits: Limits) -> Fallible<bool> {
        if self.lower_bound != NO_SOLUTION {
            limits.allow_cost(self.lower_bound)?;
        }
        Ok(self.lower_bound >= self.cost)
    }

    /// A solution above `max_cost` is kept to be shortened, but never reported.
    pub(super) fn report_bounds(&self, max_cost: u64, stats: &mut Stats) {
        if self.lower_bound != NO_SOLUTION {
            stats.depth = self.lower_bound;
        }
        stats.best_cost = (self.cost != NO_SOLUTION && self.cost <= max_cost).then_some(self.cost);
    }
}
