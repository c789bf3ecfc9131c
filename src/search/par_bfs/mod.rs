//! Breadth-first search on several threads.
//!
//! The search begins as a plain [`Bfs`], the *trunk*. Once threads would pay, the states are dealt out to shards, each
//! a [`Tree`] of its own, and the work goes in rounds. First each shard expands a part of its layer, and posts every
//! successor to the shard that owns it. Then each shard absorbs its post, in the order of the senders.
//!
//! No step locks, and neither the shards nor the rounds depend on the threads, the stints or the limits. So the path
//! does not.

mod shard;

use super::bfs::{Bfs, Tree};
use super::driver::{Budget, Driver, Path, SHORT_STINT, Stint, StintEnd};
use super::store::{Growth, NONE, Numbering, Room, holds_bytes, path_to};
use super::{Search, Stats, threads};
use crate::{Outcome, SearchProblem};
use rayon::prelude::*;
use shard::{ROUND_BYTES, SHARD_BITS, SHARDS, Shard, address, node_at, owner_of};
use std::hash::Hash;

/// Threads pay from this many states on, and in layers that are this wide.
const MANY_STATES: usize = 1 << 17;
const WIDE_LAYER: usize = 1 << 10;
/// How many states of the trunk are dealt out in a round.
const DEAL_CHUNK: usize = 1 << 15;

impl<P: SearchProblem<State: Send + Sync> + Sync, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds a solution with the fewest moves, on the threads of the current rayon pool. Needs the feature `parallel`.
    ///
    /// The path is the same on any number of threads and under any limits, though it may be another than [`bfs`](Self::bfs) finds. The
    /// search stays on the caller's thread while it has under about 130,000 states or is narrow. Spreading out takes
    /// some 20 MB, and just beyond that size it can cost more than it gains.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a hook of the problem breaks its contract.
    ///
    /// ```
    /// use puzzle_search::{Search, huarong::Layout};
    ///
    /// let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    /// let solution = pool.install(|| Search::new(Layout::CLASSIC.puzzle()).par_bfs())?;
    /// assert_eq!(solution.unwrap().steps(), 81);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn par_bfs(&mut self) -> Outcome<P> {
        self.solve::<ParBfs<P::State>>()
    }
}

pub(super) struct ParBfs<S> {
    trunk: Bfs<S>,
    /// Both are empty until the search spreads out. They stand apart, as every shard reads all trees while it expands.
    trees: Vec<Tree<S>>,
    shards: Vec<Shard<S>>,
    /// How many states of the trunk have been dealt out.
    dealt: usize,
    delivered: bool,
    /// Whether the present layer is worth waking the threads.
    wide: bool,
}

holds_bytes!(ParBfs<S>: trunk; each trees, shards);

impl<S> Default for ParBfs<S> {
    fn default() -> Self {
        Self { trunk: Bfs::default(), trees: Vec::new(), shards: Vec::new(), dealt: 0, delivered: false, wide: true }
    }
}

impl<P: SearchProblem<State: Send + Sync> + Sync> Driver<P> for ParBfs<P::State> {
    type Output = Path<P::State>;

    const IS_PARALLEL: bool = true;

    fn restart(&mut self, problem: &P, memory: usize) {
        *self = Self { trunk: std::mem::take(&mut self.trunk), ..Self::default() };
        self.trunk.restart(problem, memory);
    }

    fn advance(&mut self, problem: &P, mut budget: Budget, stats: &mut Stats) -> Stint<Self::Output> {
        if self.shards.is_empty() {
            return self.advance_trunk(problem, budget, stats);
        }
        if self.delivered {
            return self.absorb(problem, budget.memory, stats);
        }
        // A round's post is not checked against the limit as it grows.
        Room::beside(self, budget.memory)?.take(SHARDS * ROUND_BYTES)?;
        if self.dealt < self.trunk.tree.len() {
            self.deal(problem);
        } else {
            if self.shards.iter().all(Shard::is_idle) && !self.begin_layer(stats) {
                return Ok(StintEnd::Done(None));
            }
            budget.allow_cost(stats.depth)?;
            while self.shards.iter().any(Shard::can_expand) {
                if budget.expansions == 0 {
                    return Ok(StintEnd::Spent);
                }
                self.expand(problem, &mut budget, stats);
                if budget.alarm.reason().is_some() {
                    return Ok(StintEnd::Busy);
                }
            }
            // The limit does not cover the successors of one state, so a round takes just one with very many.
            if let Some(shard) = self.shards.iter_mut().find(|shard| shard.is_at_giant) {
                if budget.expansions == 0 {
                    return Ok(StintEnd::Spent);
                }
                budget.spend(stats, 1, shard.post_successors(problem, &self.trees, usize::MAX).unwrap_or(0));
            }
        }
        self.deliver();
        self.absorb(problem, budget.memory, stats)
    }
}

impl<S: Clone + Eq + Hash + Send + Sync> ParBfs<S> {
    fn advance_trunk<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        mut budget: Budget,
        stats: &mut Stats,
    ) -> Stint<Path<S>> {
        budget.expansions = budget.expansions.min(SHORT_STINT);
        let mut spreads = false;
        let stint = self.trunk.advance_until(problem, budget, stats, |trunk| {
            spreads = trunk.tree.len() >= MANY_STATES && trunk.tree.len() - trunk.layer.end >= WIDE_LAYER;
            spreads
        });
        if spreads {
            self.shards = (0..SHARDS).map(Shard::new).collect();
            self.trees.resize_with(SHARDS, Tree::default);
            for tree in &mut self.trees {
                tree.set_growth(Growth::Shard);
                tree.reset(Numbering::seen(problem.dense_len(), SHARD_BITS, budget.memory / SHARDS / 2));
            }
        }
        stint
    }

    /// Posts the next states of the trunk. Those that it has expanded do not share a round with the others.
    fn deal<P: SearchProblem<State = S>>(&mut self, problem: &P) {
        if self.dealt <= self.trunk.layer.end {
            self.skip_stored();
        }
        let end = if self.dealt < self.trunk.layer.end { self.trunk.layer.end } else { self.trunk.tree.len() };
        let chunk = self.dealt..end.min(self.dealt + DEAL_CHUNK);
        self.dealt = chunk.end;
        for node in &self.trunk.tree.nodes()[chunk] {
            let owner = owner_of(problem, &node.state);
            self.shards[0].post[owner].push(problem, node.state.clone(), NONE);
        }
    }

    /// Marks all that the shards hold as expanded.
    fn skip_stored(&mut self) {
        for (shard, tree) in self.shards.iter_mut().zip(&self.trees) {
            shard.layer = tree.len()..tree.len();
        }
    }

    /// Returns whether the new layer has any states.
    fn begin_layer(&mut self, stats: &mut Stats) -> bool {
        let mut width: usize = 0;
        for (shard, tree) in self.shards.iter_mut().zip(&self.trees) {
            shard.layer.end = tree.len();
            width += shard.layer.len();
        }
        self.wide = width >= WIDE_LAYER;
        stats.depth += u64::from(width > 0);
        width > 0
    }

    /// Shares the budget among the shards that have work left in this round.
    fn expand<P: SearchProblem<State = S> + Sync>(&mut self, problem: &P, budget: &mut Budget, stats: &mut Stats) {
        let shares: Vec<usize> =
            threads::shares(budget.expansions, self.shards.iter().map(Shard::can_expand)).collect();
        let per_task = self.shards_per_task();
        let (expanded, generated) = (self.shards.par_iter_mut().zip(shares).with_min_len(per_task))
            .map(|(shard, expansions)| shard.expand(problem, &self.trees, Budget { expansions, ..*budget }))
            .reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        budget.spend(stats, expanded, generated);
    }

    /// Swaps what each shard posted to another with what that one posted to it.
    fn deliver(&mut self) {
        for sender in 0..SHARDS {
            let (earlier, rest) = self.shards.split_at_mut(sender);
            for (receiver, shard) in earlier.iter_mut().enumerate() {
                std::mem::swap(&mut rest[0].post[receiver], &mut shard.post[sender]);
            }
        }
        self.delivered = true;
    }

    fn absorb<P: SearchProblem<State = S> + Sync>(
        &mut self,
        problem: &P,
        memory: usize,
        stats: &mut Stats,
    ) -> Stint<Path<S>> {
        let room = Room::beside(self, memory)?;
        let per_task = self.shards_per_task();
        let pairs = self.shards.par_iter_mut().zip(&mut self.trees).with_min_len(per_task);
        let ends: Vec<Stint<Option<u32>>> =
            pairs.map(|(shard, tree)| shard.absorb(problem, tree, &mut room.share(SHARDS))).collect();
        stats.stored = self.trees.iter().map(|tree| tree.len() as u64).sum::<u64>().max(stats.stored);

        let mut goal = None;
        for (number, end) in ends.into_iter().enumerate() {
            let StintEnd::Done(found) = end? else { return Ok(StintEnd::Busy) };
            goal = goal.or(found.map(|id| address(id as usize, number)));
        }
        self.delivered = false;
        Ok(goal.map_or(StintEnd::Busy, |goal| StintEnd::Done(Some(self.path_to(goal)))))
    }

    fn shards_per_task(&self) -> usize {
        if self.wide { 1 } else { SHARDS }
    }

    fn path_to(&self, goal: u32) -> Vec<S> {
        let branch = path_to(goal, |address| {
            let node = node_at(&self.trees, address);
            (&node.state, node.note)
        });
        let fork = self.trunk.tree.nodes().iter().rposition(|node| node.state == branch[0]);
        let mut path =
            self.trunk.tree.path_to(fork.map_or(NONE, |id| self.trunk.tree.nodes()[id].note), |parent| parent);
        path.extend(branch);
        path
    }
}
