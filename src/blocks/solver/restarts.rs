//! The engine that finds many quick solutions, and strips each of its redundant moves by [`Elimination`].
//!
//! On a board with many blanks, most moves of a beam's solution do nothing for the goal. What is left after stripping
//! depends on the route that the beam happened to clear, and a narrow beam finds a short route as often as a wide one.
//! Each search begins a few random moves from the start, so that they differ.

use super::elimination::Elimination;
use super::engine::{Engine, Known, drive, in_steps};
use super::position_problem::PositionProblem;
use super::work::position_effort;
use crate::blocks::{Move, Position, Puzzle};
use crate::error::Fallible;
use crate::rng::Rng;
use crate::search::Limits;
use crate::{Search, Solution, Stats, StopReason};

/// More would give more varied solutions, and more moves to strip.
const RANDOM_MOVES: usize = 3;
/// A search is checked for a solution after each round of this many expansions, so that slices do not change what it
/// finds.
const ROUND: u64 = 256;
/// By then its beam is no longer narrow, and a new search has the better chance.
const LONGEST_SEARCH: u64 = 128 * ROUND;
/// It ends after this many searches in a row with no gain. More would delay the boards that need a wide beam.
const MAX_FAILURES: usize = 16;

enum Phase {
    /// With the moves that lead to its start.
    Search(Box<Search<'static, PositionProblem>>, Vec<Move>),
    Strip(Elimination),
}

pub(super) struct Restarts {
    puzzle: Puzzle,
    phase: Phase,
    rng: Rng,
    /// The length of the best solution of any engine, and the number of searches that have not beaten it.
    shortest: usize,
    failures: usize,
    found: Option<Vec<Move>>,
}

impl Restarts {
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut rng = Rng::with_seed(0);
        let phase = new_search(puzzle, &mut rng);
        Self {
            puzzle: puzzle.clone(),
            phase,
            rng,
            shortest: usize::MAX,
            failures: 0,
            found: None,
        }
    }

    /// Makes one trial, or searches to the end of a round at most. Returns whether more is worth doing.
    fn step(&mut self, limits: Limits<'static>, stats: &mut Stats) -> Fallible<bool> {
        match &mut self.phase {
            Phase::Search(search, lead_in) => {
                let left = ROUND - search.stats().expanded % ROUND;
                let found = drive(search, limits.at_most(left as usize), stats, |search| {
                    search.improve(&[])
                })?;
                match (found.stop_reason(), found.solution()) {
                    // A board this small, or memory this scarce, is left to the suboptimal search.
                    (None | Some(StopReason::MemoryLimit), _) => return Ok(false),
                    _ if !search.stats().expanded.is_multiple_of(ROUND) => {}
                    (_, Some(solution)) => {
                        lead_in.extend_from_slice(solution.moves());
                        self.phase = Phase::Strip(Elimination::new(&self.puzzle, lead_in));
                    }
                    _ if search.stats().expanded < LONGEST_SEARCH => {}
                    _ => {
                        self.phase = new_search(&self.puzzle, &mut self.rng);
                        self.failures += 1;
                    }
                }
            }
            Phase::Strip(elimination) if elimination.is_done() => {
                let moves = elimination.moves(self.puzzle.placements());
                self.phase = new_search(&self.puzzle, &mut self.rng);
                self.failures += 1;
                if moves.len() < self.shortest {
                    self.shortest = moves.len();
                    self.failures = 0;
                    self.found = Some(moves);
                }
            }
            // A trial takes about as long as an expansion.
            Phase::Strip(elimination) => {
                elimination.try_next(self.puzzle.placements());
                stats.expanded += 1;
            }
        }
        Ok(self.failures < MAX_FAILURES)
    }
}

fn new_search(puzzle: &Puzzle, rng: &mut Rng) -> Phase {
    let mut puzzle: Puzzle = puzzle.clone();
    let mut lead_in: Vec<Move> = Vec::new();
    for _ in 0..RANDOM_MOVES {
        if let Some(mv) = rng.pick(&puzzle.board().moves()) {
            puzzle = puzzle.play(mv).expect("the board lists only legal moves");
            lead_in.push(mv);
        }
    }
    let problem = PositionProblem {
        puzzle,
        mirrors: Vec::new(),
        heuristic_table: None,
        follows_heuristic: false,
    };
    Phase::Search(Box::new(Search::new(problem)), lead_in)
}

impl Engine for Restarts {
    fn advance(&mut self, limits: Limits<'static>, stats: &mut Stats) -> Fallible {
        in_steps(limits, stats, &mut |limits, stats| {
            Ok(limits.expansions > 0 && !self.step(limits, stats)?)
        })
    }

    fn report(&mut self, known: &mut Known) {
        if let Some(moves) = self.found.take() {
            known.offer(moves);
        }
    }

    fn successor_effort(&self) -> u64 {
        position_effort(&self.puzzle)
    }

    fn set_incumbent(&mut self, best: &Solution<Position, Move>) {
        self.shortest = best.steps();
    }
}
