//! Builds the distance table of a problem whose moves can be undone.
//!
//! The distance to a goal is then the distance from it. So a breadth-first search from all the goals lists the states
//! in the order of the table, and needs only duplicate detection. A search from the starts comes first, to find those
//! goals. If the goals are exactly the starts, that first search is enough.

use super::ranking::Ranking;
use crate::search::bfs::BATCH_BYTES;
use crate::search::prelude::*;
use crate::search::store::{Seen, is_on_heap};

/// How many states a later pass expands between two checks of the clock.
const CHUNK: usize = 256;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Pass {
    /// From the starts, to find the goals. Only this pass counts expansions and moves against the limits.
    #[default]
    FindGoals,
    FromGoals,
    /// From the starts that the goals have not reached.
    Unsolvable,
}

pub(in crate::search) struct ReversibleBuilder<S> {
    pass: Pass,
    states: Store<S, (), Seen>,
    batch: Nodes<S, ()>,
    goals: Nodes<S, ()>,
    /// What is left to expand of the current layer, and where each layer ends.
    layer: Range<usize>,
    layer_ends: Vec<u32>,
    /// How many states the first pass has found.
    reachable: usize,
    /// Whether the first pass has met a goal that is not a start, or a start that is not a goal.
    needs_second_pass: bool,
}

holds_bytes!(ReversibleBuilder<S>: states, batch, goals, layer_ends);
default_of!(ReversibleBuilder<S>: pass, states, batch, goals, layer, layer_ends, reachable, needs_second_pass);

impl<P: SearchProblem> Driver<P> for ReversibleBuilder<P::State> {
    type Output = Ranking<P::State>;

    fn restart(&mut self, problem: &P, memory: usize) {
        *self = Self::default();
        self.states.reset(Numbering::of(problem, memory));
        self.batch.push_starts(problem, ());
    }

    fn advance(&mut self, problem: &P, mut limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        loop {
            let mut budget = MemoryBudget::beside(self, limits.memory)?;
            ready!(self.states.prepare(problem, self.batch.len(), &mut budget), stats);
            self.states.insert_new(problem, &mut self.batch)?;
            stats.stored = stats.stored.max(self.states.len() as u64);
            let has_all = self.pass == Pass::Unsolvable && self.states.len() == self.reachable;
            if self.layer.start == self.states.len() || has_all {
                return Ok(self.end_pass(problem, limits.memory));
            }
            if self.layer.is_empty() {
                self.begin_layer(limits, &mut budget, stats)?;
            }
            if self.pass != Pass::FindGoals {
                stats.overhead += self.fill_batch(problem, CHUNK, &mut budget)? as u64;
                return Ok(Progress::Busy);
            }
            if limits.expansions == 0 {
                return Ok(Progress::Spent);
            }
            let expanded = self.fill_batch(problem, limits.expansions, &mut budget)?;
            limits.spend(stats, expanded, self.batch.len());
        }
    }
}

impl<S: State> ReversibleBuilder<S> {
    fn begin_layer(&mut self, limits: Limits, budget: &mut MemoryBudget, stats: &mut Stats) -> Fallible {
        budget.reserve(&mut self.layer_ends, 1)?;
        if self.pass == Pass::FindGoals {
            limits.allow_cost(stats.depth)?;
            stats.depth += 1;
        }
        self.layer.end = self.states.len();
        if self.pass != Pass::Unsolvable {
            self.layer_ends.push(self.layer.end as u32);
        }
        Ok(())
    }

    /// Expands up to `most` states of the layer, and returns how many. Goals are expanded too: a player may move on from one.
    fn fill_batch(&mut self, problem: &impl Problem<S>, most: usize, budget: &mut MemoryBudget) -> Fallible<usize> {
        let full = if is_on_heap::<S>() {
            0
        } else {
            BATCH_BYTES.min(self.states.nodes().load())
        };
        let mut expanded: usize = 0;
        while !self.layer.is_empty() && expanded < most && self.batch.load() <= full {
            let state = &self.states.nodes()[self.layer.start].state;
            if self.pass == Pass::FindGoals {
                let is_goal = problem.is_goal(state);
                if is_goal {
                    // A stop must not lose the count of what is expanded, so only the first state of a batch may fail.
                    match self.goals.reserve(1, budget) {
                        Err(_) if expanded > 0 => break,
                        reserved => reserved?,
                    }
                    self.goals.push(problem, state.clone(), ());
                }
                self.needs_second_pass |= is_goal != (self.layer_ends.len() == 1);
            }
            if !problem.is_dead_end(state) {
                problem.successors(state, |_, next| self.batch.push(problem, problem.canonical(next), ()));
                expanded += 1;
            }
            self.layer.start += 1;
        }
        Ok(expanded)
    }

    fn end_pass(&mut self, problem: &impl Problem<S>, memory: usize) -> Progress<Ranking<S>> {
        match self.pass {
            Pass::FindGoals if self.goals.is_empty() => self.layer_ends.clear(),
            Pass::FindGoals if self.needs_second_pass => {
                self.pass = Pass::FromGoals;
                self.reachable = self.states.len();
                self.states.reset(Numbering::of(problem, memory));
                self.batch = std::mem::take(&mut self.goals);
                self.layer = 0..0;
                self.layer_ends.clear();
                return Progress::Busy;
            }
            Pass::FromGoals if self.states.len() < self.reachable => {
                self.pass = Pass::Unsolvable;
                self.batch.push_starts(problem, ());
                return Progress::Busy;
            }
            Pass::FindGoals | Pass::FromGoals | Pass::Unsolvable => {}
        }
        let Self { states, layer_ends, .. } = std::mem::take(self);
        let mut states: Vec<S> = states.into_nodes().into_iter().map(|node| node.state).collect();
        states.shrink_to_fit();
        Progress::Done(Ranking::new(problem, states, layer_ends, problem.dense_len().is_some()))
    }
}
