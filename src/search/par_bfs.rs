//! Breadth-first search on several threads.
//!
//! The search begins as a plain [`Bfs`], the *trunk*. Once threads would pay, the states are dealt out to shards, each
//! a [`Tree`] of its own, and the work goes in rounds. First each shard expands a part of its layer, and posts every
//! successor to the shard that owns it. Then each shard absorbs its post, in the order of the senders.
//!
//! No step locks, and neither the shards nor the rounds depend on the threads or the stints. So the path does not.

use super::Stats;
use super::bfs::Bfs;
use super::driver::{Budget, Driver, Path, Progress, Stint};
use super::shard::{ROUND_BYTES, SHARD_BITS, SHARDS, Shard, address, node_at, owner_of};
use super::store::{NONE, Room, Tree, path_to};
use crate::SearchProblem;
use rayon::prelude::*;
use std::hash::Hash;
use std::time::Duration;

/// Threads pay from this many states on, and in layers that are this wide.
const MANY_STATES: usize = 1 << 17;
const WIDE_LAYER: usize = 1 << 10;
/// How many states of the trunk are dealt out in a round.
const DEAL_CHUNK: usize = 1 << 15;

pub(super) struct ParBfs<S> {
    trunk: Bfs<S>,
    /// Both are empty until the search spreads out. They stand apart, as every shard reads all trees while it expands.
    trees: Vec<Tree<S>>,
    shards: Vec<Shard<S>>,
    dense_len: Option<usize>,
    /// How many states of the trunk have been dealt out.
    dealt: usize,
    delivered: bool,
    /// Whether the present layer is worth waking the threads.
    wide: bool,
}

impl<S> Default for ParBfs<S> {
    fn default() -> Self {
        Self {
            trunk: Bfs::default(),
            trees: Vec::new(),
            shards: Vec::new(),
            dense_len: None,
            dealt: 0,
            delivered: false,
            wide: true,
        }
    }
}

impl<P: SearchProblem<State: Send + Sync> + Sync> Driver<P> for ParBfs<P::State> {
    type Output = Path<P::State>;

    const STINT_TIME: Duration = Duration::from_millis(4);
    const STINT_EXPANSIONS: usize = 1 << 16;

    fn restart(&mut self, problem: &P, memory: usize) {
        self.trees.clear();
        self.shards.clear();
        self.trunk.restart(problem, memory);
        (self.dense_len, self.dealt, self.delivered, self.wide) = (problem.dense_len(), 0, false, true);
    }

    fn advance(&mut self, problem: &P, mut budget: Budget, stats: &mut Stats) -> Stint<Self::Output> {
        if self.shards.is_empty() {
            return self.advance_trunk(problem, budget, stats);
        }
        if self.delivered {
            return self.absorb(problem, budget.memory, stats);
        }
        if self.dealt < self.trunk.tree.len() {
            self.deal(problem);
        } else {
            if self.shards.iter().all(Shard::is_idle) && !self.begin_layer(stats) {
                return Ok(Progress::Done(None));
            }
            while self.shards.iter().any(Shard::can_expand) {
                if budget.expansions == 0 {
                    return Ok(Progress::Spent);
                }
                budget.expansions -= self.expand(problem, budget.expansions, stats);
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
        budget: Budget,
        stats: &mut Stats,
    ) -> Stint<Path<S>> {
        let mut spread = false;
        let stint = self.trunk.advance_until(problem, budget, stats, |trunk| {
            let stored = trunk.tree.len();
            // The shards hold a copy of the trunk, and a round's post is not checked against the limit as it grows.
            let affordable = || trunk.tree.load() * 4 + 4 * SHARDS * ROUND_BYTES <= budget.memory;
            spread = stored >= MANY_STATES && stored - trunk.next >= WIDE_LAYER && affordable();
            spread
        });
        if spread {
            self.shards.resize_with(SHARDS, Shard::default);
            self.trees.resize_with(SHARDS, Tree::default);
            for tree in &mut self.trees {
                tree.reset(self.dense_len, SHARD_BITS, budget.memory / SHARDS / 2);
            }
        }
        stint
    }

    /// Posts the next states of the trunk. Those that it has expanded do not share a round with the others.
    fn deal<P: SearchProblem<State = S>>(&mut self, problem: &P) {
        if self.dealt <= self.trunk.next {
            self.skip_stored();
        }
        let end = if self.dealt < self.trunk.next { self.trunk.next } else { self.trunk.tree.len() };
        let chunk = self.dealt..end.min(self.dealt + DEAL_CHUNK);
        self.dealt = chunk.end;
        for node in &self.trunk.tree.nodes()[chunk] {
            let owner = owner_of(problem, &node.state, self.dense_len.is_some());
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

    /// Shares `quota` expansions among the shards that have work left in this round, and returns how many were made.
    fn expand<P: SearchProblem<State = S> + Sync>(&mut self, problem: &P, quota: usize, stats: &mut Stats) -> usize {
        let working = self.shards.iter().filter(|shard| shard.can_expand()).count();
        let (share, dense) = ((quota / working).max(1), self.dense_len.is_some());
        let mut left = quota;
        let shares: [usize; SHARDS] = std::array::from_fn(|number| {
            let share = if self.shards[number].can_expand() { share.min(left) } else { 0 };
            left -= share;
            share
        });
        let (trees, per_task) = (&self.trees, self.shards_per_task());
        let (expanded, generated) = (self.shards.par_iter_mut().with_min_len(per_task).enumerate())
            .map(|(number, shard)| shard.expand(problem, trees, number, shares[number], dense))
            .reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        stats.expanded += expanded as u64;
        stats.generated += generated as u64;
        expanded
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
        let held: usize = self.trees.iter().map(Tree::bytes).chain(self.shards.iter().map(Shard::bytes)).sum();
        let (room, per_task) = (Room::new(memory, self.trunk.bytes() + held)?, self.shards_per_task());
        let pairs = self.shards.par_iter_mut().zip(&mut self.trees).with_min_len(per_task);
        let ends: Vec<Stint<Option<u32>>> =
            pairs.map(|(shard, tree)| shard.absorb(problem, tree, &mut room.share(SHARDS))).collect();
        stats.stored = self.trees.iter().map(|tree| tree.len() as u64).sum::<u64>().max(stats.stored);

        let mut goal = None;
        for (number, end) in ends.into_iter().enumerate() {
            let Progress::Done(found) = end? else { return Ok(Progress::Busy) };
            goal = goal.or(found.map(|id| address(id as usize, number)));
        }
        self.delivered = false;
        Ok(goal.map_or(Progress::Busy, |goal| Progress::Done(Some(self.path_to(goal)))))
    }

    fn shards_per_task(&self) -> usize {
        if self.wide { 1 } else { SHARDS }
    }

    fn path_to(&self, goal: u32) -> Vec<S> {
        let branch = path_to(goal, |address| {
            let node = node_at(&self.trees, address);
            (&node.state, node.data)
        });
        let fork = self.trunk.tree.nodes().iter().rposition(|node| node.state == branch[0]);
        let mut path = self.trunk.path_to(fork.map_or(NONE, |id| self.trunk.tree.nodes()[id].data));
        path.extend(branch);
        path
    }
}
