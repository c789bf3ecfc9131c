//! Plan neighbourhood search (Nakhost and Müller, 2010): looks around the best solution for a cheaper one.
//!
//! A breadth-first search from all the states of the solution collects a neighbourhood, and A* finds the cheapest path
//! within it. If that is no better, the neighbourhood doubles. Once the memory allows no larger one, each neighbourhood
//! surrounds only a part of the solution, and so reaches farther from it. A neighbourhood that no move leaves is the
//! whole state space, and gives a proof.

use super::finding::Finding;
use crate::search::best_first::AStar;
use crate::search::bfs::BATCH_BYTES;
use crate::search::prelude::*;
use crate::search::store::hash_of;

/// A smaller neighbourhood would be quicker to search, but seldom holds a shortcut.
const FIRST_SIZE: usize = 1 << 10;
/// Beyond this size, the beam gains more from the same expansions.
const FAR_OUT: usize = 1 << 15;

/// Storing this many states of the solution counts as one expansion.
const STATES_PER_EXPANSION: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Idle,
    Collect,
    Search { is_whole: bool },
}

pub(super) struct Shortener<S> {
    /// Its states are the neighbourhood: first those of the solution and the starts, then the others by their distance.
    astar: AStar<S>,
    batch: Nodes<S, ()>,
    phase: Phase,
    /// The cost of the solution that is surrounded.
    cost: u64,
    /// The ids that the collection has yet to expand: those of a part of the solution, and all from `next` on.
    part: Range<usize>,
    next: usize,
    /// How many states to collect in addition to the solution, and the most that the memory has allowed.
    size: usize,
    largest: usize,
    rounds: u32,
}

holds_bytes!(Shortener<S>: astar, batch);
default_of!(Shortener<S>: astar, batch, phase = Phase::Idle, cost = u64::MAX, part, next, size = FIRST_SIZE, largest = usize::MAX, rounds);

impl<S: State> Shortener<S> {
    pub fn is_far_out(&self) -> bool {
        self.size > FAR_OUT
    }

    pub fn allow_any_size(&mut self) {
        self.largest = usize::MAX;
        self.size = self.size.max(FIRST_SIZE);
    }

    /// The cost of `best` is the incumbent of the `limits`. A neighbourhood that does not fit into the memory is
    /// dropped.
    pub fn advance(
        &mut self,
        problem: &impl Problem<S>,
        best: &[S],
        limits: Limits,
        stats: &mut Stats,
    ) -> Fallible<Finding<S>> {
        if limits.incumbent < self.cost {
            self.cost = limits.incumbent;
            self.phase = Phase::Idle;
            self.size = FIRST_SIZE.max(self.size / 4).min(self.largest);
        }
        if self.phase == Phase::Idle {
            self.surround(problem, best, limits.memory);
            stats.overhead += best.len().div_ceil(STATES_PER_EXPANSION) as u64;
            return Ok(Finding::Busy);
        }
        let progress = match self.phase {
            Phase::Collect => self.collect(problem, best.len(), limits, stats),
            _ => self.astar.advance(problem, limits, stats),
        };
        let is_whole = self.phase == Phase::Search { is_whole: true };
        let finding = match progress {
            Ok(Progress::Spent) => return Ok(Finding::Spent),
            Ok(Progress::Busy) => return Ok(Finding::Busy),
            Ok(Progress::Done(found)) if is_whole => Finding::Proof(found),
            Ok(Progress::Done(found)) => found.map_or(Finding::Idle, Finding::Solution),
            Err(OUT_OF_MEMORY) => {
                self.largest = self.astar.stored().saturating_sub(best.len()).min(self.size) / 4 * 3;
                self.astar = AStar::default();
                self.batch = Nodes::default();
                Finding::Idle
            }
            Err(error) => return Err(error),
        };
        self.phase = Phase::Idle;
        self.size = self.largest.min(self.size.saturating_mul(2));
        Ok(finding)
    }

    fn surround(&mut self, problem: &impl Problem<S>, best: &[S], memory: usize) {
        self.astar = AStar::default();
        self.astar.restart_confined(problem, memory);
        self.batch.clear();
        for state in best {
            self.batch.push(problem, state.clone(), ());
        }
        self.batch.push_starts(problem, ());
        self.rounds += 1;
        self.part = 0..0;
        self.next = 0;
        if self.size == self.largest {
            // A random part of the solution, from a half to a sixteenth of it.
            let chance = hash_of(&self.rounds) as usize;
            let span = (best.len() >> (1 + chance % 4)) + 1;
            let middle = chance / 4 % best.len();
            self.part = middle.saturating_sub(span / 2)..best.len().min(middle + span.div_ceil(2));
            self.next = best.len();
        }
        self.phase = Phase::Collect;
    }

    /// Collects states, and switches to the search phase once the neighbourhood is large enough. The solution has `len`
    /// states.
    fn collect(
        &mut self,
        problem: &impl Problem<S>,
        len: usize,
        mut limits: Limits,
        stats: &mut Stats,
    ) -> Advance<Path<S>> {
        loop {
            let has_part = !self.part.is_empty();
            let stored = self.astar.stored();
            let id = if has_part { self.part.start } else { self.next };
            // Batches end by their size alone, so that the neighbourhood does not depend on the quanta.
            if self.batch.load() >= BATCH_BYTES.min(limits.memory / 8).max(1) || id >= stored && !self.batch.is_empty()
            {
                let mut budget = MemoryBudget::beside(self, limits.memory)?;
                ready!(self.astar.admit(problem, &mut self.batch, &mut budget), stats);
                stats.stored = self.astar.stored() as u64;
            } else if id >= stored || stored > len.saturating_add(self.size) {
                self.phase = Phase::Search {
                    is_whole: id >= stored && self.size < self.largest,
                };
                return Ok(Progress::Busy);
            } else if limits.expansions == 0 {
                return Ok(Progress::Spent);
            } else {
                let parent = self.astar.state(id);
                let before = self.batch.len();
                if !problem.is_dead_end(parent) {
                    problem.successors(parent, |_, next| self.batch.push(problem, problem.canonical(next), ()));
                    limits.spend(stats, 1, self.batch.len() - before);
                }
                if has_part {
                    self.part.start += 1;
                } else {
                    self.next += 1;
                }
            }
        }
    }
}
