//! Beam search: a breadth-first search that keeps only the most promising states of each layer.
//!
//! Each run is wider than the last. Once the memory allows no wider one, the runs differ by how they break ties, and by
//! how much of the best solution they begin with.

use super::Best;
use crate::error::OUT_OF_MEMORY;
use crate::search::driver::{Budget, Path, Stint, StintEnd, ready};
use crate::search::store::{NONE, Nodes, Room, Store, hash_of, holds_bytes};
use crate::{SearchProblem, Stats};
use std::hash::Hash;
use std::ops::Range;

const FIRST_WIDTH: usize = 8;
/// Choosing among a wider layer would keep the clock waiting.
const MAX_WIDTH: usize = 1 << 17;
/// A run may be so many times as long as the estimate, which grows by one with each run.
const FIRST_PATIENCE: u64 = 8;

#[derive(Clone, Copy)]
struct Step {
    cost: u64,
    parent: u32,
}

/// A successor that may join the next layer. The least rank is the best: cost plus estimate, and then chance.
#[derive(Clone, Copy)]
struct Candidate {
    rank: (u64, u32),
    step: Step,
}

const NO_CUTOFF: (u64, u32) = (u64::MAX, u32::MAX);

pub(super) struct Beam<S> {
    kept: Store<S, Step>,
    candidates: Nodes<S, Candidate>,
    /// A rank from which on no candidate can be among the best.
    cutoff: (u64, u32),
    layer: Range<u32>,
    /// The part of the best solution that this run follows.
    prefix: Vec<S>,
    /// 0 between runs.
    layers_left: u64,
    runs: u32,
    width: usize,
    widest: usize,
}

holds_bytes!(Beam<S>: kept, candidates, prefix);

impl<S> Default for Beam<S> {
    fn default() -> Self {
        Self {
            kept: Store::default(),
            candidates: Nodes::default(),
            cutoff: NO_CUTOFF,
            layer: 0..0,
            prefix: Vec::new(),
            layers_left: 0,
            runs: 0,
            width: FIRST_WIDTH / 2,
            widest: MAX_WIDTH,
        }
    }
}

impl<S: Clone + Eq + Hash> Beam<S> {
    pub fn stored(&self) -> usize {
        self.kept.len()
    }

    /// Is done at the end of each run, with a solution that is cheaper than `best` if it found one.
    pub fn advance<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        best: &Best<S>,
        budget: Budget,
        stats: &mut Stats,
    ) -> Stint<Path<S>> {
        if self.layers_left == 0 {
            self.begin_run(problem, best);
        }
        let mut end = self.run(problem, best.cost, budget, stats);
        if matches!(end, Err(OUT_OF_MEMORY)) {
            self.widest = (self.width / 2).max(1);
            end = Ok(StintEnd::Done(None));
        }
        if matches!(end, Ok(StintEnd::Done(_))) {
            *self = Self { runs: self.runs + 1, width: self.width, widest: self.widest, ..Self::default() };
        }
        end
    }

    fn begin_run<P: SearchProblem<State = S>>(&mut self, problem: &P, best: &Best<S>) {
        let skipped =
            if self.width < self.widest { 0 } else { hash_of(&self.runs) as usize % (best.states.len() / 2 + 1) };
        self.width = self.widest.min(self.width * 2);
        let mut step = Step { cost: 0, parent: NONE };
        if skipped == 0 {
            self.candidates.push_starts(problem, Candidate { rank: (0, 0), step });
        } else {
            self.prefix = best.states[..skipped].to_vec();
            step.cost = best.states[..=skipped].windows(2).map(|pair| least_cost(problem, &pair[0], &pair[1])).sum();
            self.candidates.push(problem, best.states[skipped].clone(), Candidate { rank: (0, 0), step });
        }
        let estimate = self.candidates.first().map_or(0, |start| problem.heuristic(&start.state));
        self.layers_left = (u64::from(estimate) + FIRST_PATIENCE) * (FIRST_PATIENCE + u64::from(self.runs));
    }

    fn run<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        cost_to_beat: u64,
        mut budget: Budget,
        stats: &mut Stats,
    ) -> Stint<Path<S>> {
        loop {
            let mut room = Room::beside(self, budget.memory)?;
            if self.layer.is_empty() {
                self.keep_best(problem);
                ready!(self.kept.prepare(self.candidates.len(), &mut room));
                self.layer = self.kept.len() as u32..self.kept.len() as u32;
                self.kept.intern(
                    problem,
                    &mut self.candidates,
                    Step { cost: u64::MAX, parent: NONE },
                    |_, node, candidate| {
                        node.note = if candidate.step.cost < node.note.cost { candidate.step } else { node.note };
                    },
                )?;
                self.layer.end = self.kept.len() as u32;
                self.cutoff = NO_CUTOFF;
                self.layers_left -= 1;
                let goals = self.layer.clone().filter(|&id| problem.is_goal(&self.kept[id].state));
                if let Some(goal) = goals.min_by_key(|&id| self.kept[id].note.cost) {
                    let mut path = std::mem::take(&mut self.prefix);
                    path.extend(self.kept.path_to(goal, |step| step.parent));
                    return Ok(StintEnd::Done(Some(path)));
                }
                if self.layer.is_empty() || self.layers_left == 0 {
                    return Ok(StintEnd::Done(None));
                }
            }
            if budget.expansions == 0 {
                return Ok(StintEnd::Spent);
            }
            if self.candidates.len() > 2 * self.width {
                self.keep_best(problem);
            }
            let spare = self.candidates.len() / 8;
            self.candidates.reserve(spare, &mut room)?;
            let generated = self.expand_next(problem, cost_to_beat);
            budget.spend(stats, 1, generated);
        }
    }

    fn expand_next<P: SearchProblem<State = S>>(&mut self, problem: &P, cost_to_beat: u64) -> usize {
        let parent = self.layer.start;
        let node = &self.kept[parent];
        let before = self.kept.nodes().get(node.note.parent as usize).unwrap_or(node);
        let mut generated: usize = 0;
        problem.successors(&node.state, |mv, next| {
            generated += 1;
            let next = problem.canonical(next);
            if next != before.state {
                let cost = node.note.cost + u64::from(problem.cost(&node.state, &mv));
                let rank = (cost + u64::from(problem.heuristic(&next)), hash_of(&(self.runs, &next)));
                if rank < self.cutoff && rank.0 < cost_to_beat && self.kept.find(problem, &next).is_none() {
                    self.candidates.push(problem, next, Candidate { rank, step: Step { cost, parent } });
                }
            }
        });
        self.layer.start += 1;
        generated
    }

    fn keep_best<P: SearchProblem<State = S>>(&mut self, problem: &P) {
        let (len, count) = (self.candidates.len(), self.width);
        if len > count {
            self.cutoff = self.candidates.select_nth_unstable_by_key(count, |node| node.note.rank).1.note.rank;
            self.candidates.remove(problem, count..len);
        }
    }
}

/// The cheapest move between two canonical states.
fn least_cost<P: SearchProblem>(problem: &P, from: &P::State, to: &P::State) -> u64 {
    let mut least = u32::MAX;
    problem.successors(from, |mv, next| {
        if problem.canonical(next) == *to {
            least = least.min(problem.cost(from, &mv));
        }
    });
    least.into()
}
