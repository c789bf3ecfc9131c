//! One round of IDA*: a depth-first search, on an explicit stack, of the paths whose f stays within a bound. A long
//! search goes through whole subtrees [in batches](super::batched), unless it [prunes moves](super::move_pruning).

use super::batch_policy::BatchPolicy;
use super::batched::{BatchEnd, Batched};
use super::move_pruning::{MovePruning, NO_MOVE, each_allowed, move_to};
use super::path_stack::PathStack;
use crate::search::prelude::*;
use std::hint::select_unpredictable;

/// After each check of the memory, the stacks have room for this many expansions.
const STEPS_AHEAD: usize = 16;

/// Where an unvisited state branches off the path, and its g.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub cost: u64,
    pub depth: u32,
    /// The index of the move that led to it, among the moves of its parent.
    pub ordinal: u32,
}

pub(super) struct DepthFirst<S> {
    pub path: PathStack<S>,
    /// How the last state of the path was reached, until it is expanded.
    tip: Option<Branch>,
    pub branches: Nodes<S, Branch>,
    pub bound: u64,
    /// The least f above the bound in this round, or `u64::MAX`.
    pub next_bound: u64,
    pub pruning: MovePruning,
    batched: Batched<S>,
    policy: BatchPolicy,
}

holds_bytes!(DepthFirst<S>: path, branches, batched);
default_of!(DepthFirst<S>: path, tip, branches, bound, next_bound = u64::MAX, pruning, batched, policy = BatchPolicy::AT_FIRST);

impl<S: State> DepthFirst<S> {
    /// Begins a round at those starts that are within `bound`.
    pub fn begin(&mut self, problem: &impl Problem<S>, bound: u64) {
        self.bound = bound;
        self.next_bound = u64::MAX;
        problem.starts(|start| {
            let start = problem.canonical(start);
            match u64::from(problem.heuristic(&start)) {
                f if f > bound => self.next_bound = self.next_bound.min(f),
                _ => self.branches.push(
                    problem,
                    start,
                    Branch {
                        cost: 0,
                        depth: 0,
                        ordinal: NO_MOVE,
                    },
                ),
            }
        });
    }

    /// Continues the round. It is done with a path, or with `None` once no branch is left.
    pub fn advance<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        limits: &mut Limits,
        stats: &mut Stats,
    ) -> Advance<Path<S>> {
        let is_numbered = problem.dense_len().is_some();
        loop {
            self.make_room(limits.memory)?;
            stats.stored = (self.path.len() + self.branches.len()) as u64;
            for _ in 0..STEPS_AHEAD {
                if let Some(tip) = self.tip
                    && tip.cost >= self.policy.least_cost(self.bound)
                    && let Some(end) = self.search_in_batches(problem, tip.cost, limits, stats)
                {
                    return Ok(end);
                }
                if let Some(tip) = self.tip {
                    if limits.expansions == 0 {
                        return Ok(Progress::Spent);
                    }
                    let generated = self.expand_tip(problem, tip);
                    limits.spend(stats, 1, generated);
                    self.policy.count_expansion(limits.memory);
                    self.tip = None;
                    if generated > STEPS_AHEAD {
                        self.make_room(limits.memory)?;
                    }
                }
                if const { size_of::<P::Move>() > 0 } && self.pruning.is_on() {
                    return self.advance_pruned(problem, limits, stats);
                }
                let Some(Node { state, data: branch }) = self.branches.pop(problem) else {
                    return Ok(Progress::Done(None));
                };
                let is_goal = problem.is_goal(&state);
                let is_live = !problem.is_dead_end(&state);
                self.path.back_to(problem, branch.depth as usize);
                self.tip = (self.path.extend(problem, state, is_numbered) && is_live).then_some(branch);
                if is_goal {
                    return Ok(Progress::Done(Some(self.path.states())));
                }
            }
        }
    }

    /// The same search with move pruning. A tree that needs that is wide: nearly all moves exceed the bound, and many
    /// states have no move that does not. So a state is only pushed onto the path once it has a branch.
    #[inline(never)]
    fn advance_pruned<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        limits: &mut Limits,
        stats: &mut Stats,
    ) -> Advance<Path<S>> {
        let is_numbered = problem.dense_len().is_some();
        // The moves to the last branches, as far as this quantum has stacked them.
        let mut moves: Vec<Option<P::Move>> = Vec::new();
        let mut work: usize = usize::MAX;
        loop {
            if work >= STEPS_AHEAD {
                self.make_room(limits.memory)?;
                stats.stored = (self.path.len() + self.branches.len()) as u64;
                work = 0;
            }
            let Some(Node { state, data: tip }) = self.branches.pop(problem) else {
                return Ok(Progress::Done(None));
            };
            let known = moves.pop();
            let depth = tip.depth as usize;
            let first = self.branches.len();
            if problem.is_goal(&state) {
                self.path.back_to(problem, depth);
                let mut path = self.path.states();
                path.push(state);
                return Ok(Progress::Done(Some(path)));
            } else if problem.is_dead_end(&state) {
                continue;
            } else if limits.expansions == 0 {
                self.branches.push(problem, state, tip);
                return Ok(Progress::Spent);
            }

            let parent = self.path.get(depth.wrapping_sub(1)).unwrap_or(&state);
            let earlier = known.unwrap_or_else(|| move_to(problem, (parent, tip.ordinal), &state));
            let bound = self.bound;
            let next_bound = &mut self.next_bound;
            let branches = &mut self.branches;
            let stacked = &mut moves;
            let generated = each_allowed(
                problem,
                earlier,
                &state,
                #[inline(always)]
                move |mv, reached, step, ordinal| {
                    let next = problem.canonical(reached.clone());
                    let cost = tip.cost + u64::from(step);
                    let sum = cost + u64::from(problem.heuristic(&next));
                    if sum < *next_bound && next != *parent {
                        if sum > bound {
                            *next_bound = sum;
                        } else {
                            stacked.push((next == reached).then_some(mv));
                            branches.push(
                                problem,
                                next,
                                Branch {
                                    cost,
                                    depth: tip.depth + 1,
                                    ordinal,
                                },
                            );
                        }
                    }
                },
            );
            limits.spend(stats, 1, generated);
            let added = self.branches.len() - first;
            if added > 0 {
                self.path.back_to(problem, depth);
                if !self.path.extend(problem, state, is_numbered) {
                    self.branches.truncate(problem, first);
                    moves.truncate(moves.len() - added);
                }
            }
            work += added;
        }
    }

    /// Searches the subtree below the end of the path. Returns `None` if the plain search should continue: after that
    /// subtree, or with it if it does not suit batches.
    #[inline(never)]
    fn search_in_batches(
        &mut self,
        problem: &impl Problem<S>,
        cost: u64,
        limits: &mut Limits,
        stats: &mut Stats,
    ) -> Option<Progress<Path<S>>> {
        let len = self.path.len();
        if !self.batched.is_running() {
            self.batched.begin(
                problem,
                self.path.get(len.saturating_sub(2))?,
                self.path.get(len - 1)?,
                cost,
            );
        }
        while self.policy != BatchPolicy::Off {
            match self
                .batched
                .advance(problem, (self.bound, &mut self.next_bound), limits, stats)
            {
                BatchEnd::Spent => return Some(Progress::Spent),
                BatchEnd::Passed(batch) => {
                    let has_cycle = || self.path.has_cycle_with(problem, self.batched.path_to(batch.start));
                    self.policy.count_batch(batch.len(), has_cycle);
                }
                BatchEnd::Found(id) => {
                    let mut path = self.path.states();
                    path.append(&mut self.batched.path_to(id));
                    self.tip = None;
                    return Some(Progress::Done(Some(path)));
                }
                BatchEnd::Exhausted => {
                    self.tip = None;
                    return None;
                }
                BatchEnd::Unsuited => break,
            }
        }
        self.stop_batching();
        None
    }

    fn stop_batching(&mut self) {
        self.batched = Batched::default();
        self.policy = BatchPolicy::Off;
    }

    /// Pushes the successors of the end of the path that are within the bound. Returns how many were generated.
    #[inline]
    fn expand_tip(&mut self, problem: &impl Problem<S>, tip: Branch) -> usize {
        let depth = self.path.len() - 1;
        let (Some(state), Some(parent)) = (self.path.get(depth), self.path.get(depth.saturating_sub(1))) else {
            return 0;
        };
        self.pruning.try_out(problem, (parent, tip.ordinal), state);
        let mut ordinal: u32 = 0;
        problem.successors(state, |mv, next| {
            let next = problem.canonical(next);
            if next != *parent {
                let cost = tip.cost + u64::from(problem.cost(state, &mv));
                let sum = cost + u64::from(problem.heuristic(&next));
                // Whether a move is within the bound is hard to predict, so nothing branches on it.
                self.next_bound = self
                    .next_bound
                    .min(select_unpredictable(sum <= self.bound, u64::MAX, sum));
                let branch = Branch {
                    cost,
                    depth: depth as u32 + 1,
                    ordinal,
                };
                self.branches.push_if(sum <= self.bound, problem, next, branch);
            }
            ordinal += 1;
        });
        ordinal as usize
    }

    /// Grows the stacks in advance, so that an ordinary expansion does not double one past the limit.
    #[inline(never)]
    fn make_room(&mut self, memory: usize) -> Fallible {
        // Batches are never the reason why a search does not fit.
        if self.batched.bytes() > 0 && self.bytes() > memory / 3 {
            self.stop_batching();
        }
        let mut budget = MemoryBudget::beside(self, memory)?;
        self.path.reserve(STEPS_AHEAD, &mut budget)?;
        let spare = self.branches.len() / 4;
        self.branches.reserve(spare, &mut budget)
    }
}
