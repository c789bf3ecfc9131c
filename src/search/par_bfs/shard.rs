//! One shard of a [parallel search](super), and the worker that expands its states.
//!
//! A parent in a shard's tree is an *address*: `id * SHARDS + shard`, or [`NONE`] for a state of the serial search.

use crate::search::bfs::{SearchTree, Tree};
use crate::search::prelude::*;
use crate::search::shards::{Outboxes, shard_of};
use crate::search::store::{Readiness, fingerprint_of};
use std::hint::black_box;

/// The number of shards is fixed, so that the path does not depend on the threads. More would use more cores, in
/// smaller batches.
pub(super) const SHARD_BITS: u32 = 4;
pub(super) const SHARDS: usize = 1 << SHARD_BITS;
/// What one worker posts in a round: enough to be worth waking the threads. The state that crosses this limit may post
/// as much again.
pub(super) const ROUND_BYTES: usize = 256 << 10;
/// How many parents are prefetched at a time.
const PREFETCH_CHUNK: usize = 128;
/// How many steps an index grows before the threads synchronise, which costs more than a step.
const GROWING_STEPS: usize = 128;

pub(super) fn address(id: usize, shard: usize) -> u32 {
    (id * SHARDS + shard) as u32
}

#[inline]
pub(super) fn node_at<S>(shards: &[Shard<S>], address: u32) -> &Node<S, u32> {
    &shards[address as usize % SHARDS].tree[address / SHARDS as u32]
}

/// A node of the serial search is treated as its own parent.
#[inline]
fn parent_of<'a, S>(shards: &'a [Shard<S>], node: &'a Node<S, u32>) -> &'a Node<S, u32> {
    if node.data == NONE {
        node
    } else {
        node_at(shards, node.data)
    }
}

#[inline]
pub(super) fn owner_of<P: SearchProblem>(problem: &P, state: &P::State) -> usize {
    if problem.dense_len().is_some() {
        problem.dense_index(state) % SHARDS
    } else {
        shard_of(fingerprint_of(state), SHARDS)
    }
}

pub(super) struct Shard<S> {
    pub tree: Tree<S>,
    pub inboxes: Vec<Nodes<S, u32>>,
    /// The first goal of the next layer. It is kept while other shards are still inserting their states.
    pub goal: Option<u32>,
}

holds_bytes!(Shard<S>: tree; each inboxes);

impl<S: State> Shard<S> {
    pub fn has_post(&self) -> bool {
        self.inboxes.iter().any(|inbox| !inbox.is_empty())
    }

    /// Inserts the delivered states into its tree, unless that has to grow for a long time first.
    pub fn absorb(&mut self, problem: &impl Problem<S>, budget: &mut MemoryBudget) -> Fallible {
        let arrivals: usize = self.inboxes.iter().map(|inbox| inbox.len()).sum();
        if self.tree.len() + arrivals >= NONE as usize / SHARDS {
            return Err(OUT_OF_MEMORY);
        }
        self.tree.reserve_ahead(arrivals, budget)?;
        let mut steps: usize = 0;
        while self.tree.prepare(problem, arrivals, budget)? == Readiness::Growing {
            steps += 1;
            if steps == GROWING_STEPS {
                return Ok(());
            }
        }
        for inbox in self.inboxes.iter_mut().filter(|inbox| !inbox.is_empty()) {
            self.goal = self.goal.or(self.tree.insert_batch(problem, inbox)?);
            inbox.shrink_to(ROUND_BYTES / size_of::<Node<S, u32>>() / 4);
        }
        Ok(())
    }
}

/// Aligned to cache lines, to avoid false sharing between workers.
#[repr(align(128))]
pub(super) struct Worker<S> {
    shard: usize,
    /// The states of its shard that are in the current layer, and not yet expanded.
    pub layer: Range<usize>,
    pub outboxes: Outboxes<S, u32>,
    /// Whether its next state has too many successors to post them while the other workers post theirs.
    pub is_at_wide_state: bool,
}

holds_bytes!(Worker<S>: outboxes);

impl<S: State> Worker<S> {
    pub fn new(shard: usize) -> Self {
        let mut outboxes = Outboxes::default();
        outboxes.boxes.resize_with(SHARDS, Nodes::default);
        Self {
            shard,
            layer: 0..0,
            outboxes,
            is_at_wide_state: false,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.layer.is_empty() && self.outboxes.load == 0
    }

    pub fn can_expand(&self) -> bool {
        !self.layer.is_empty() && self.outboxes.load < ROUND_BYTES && !self.is_at_wide_state
    }

    /// Expands states until the limits, the layer or the round end.
    pub fn expand(&mut self, problem: &impl Problem<S>, shards: &[Shard<S>], mut limits: Limits, stats: &mut Stats) {
        let mut visited: usize = 0;
        while self.can_expand() && limits.expansions > 0 && !limits.interrupts_after(visited) {
            if visited.is_multiple_of(PREFETCH_CHUNK) {
                // Parents are scattered over all the trees. Reading many in a row lets their cache misses overlap.
                let nodes = shards[self.shard].tree.nodes()[self.layer.clone()]
                    .iter()
                    .take(PREFETCH_CHUNK);
                black_box(nodes.fold(0, |sum, node| sum ^ parent_of(shards, node).data));
            }
            if let Some(generated) = self.post_successors(problem, shards, 2 * ROUND_BYTES) {
                limits.spend(stats, 1, generated);
            }
            visited += 1;
        }
    }

    /// Posts the successors of the next state, except for its parent, and returns their number. A dead end is skipped.
    /// If they take the outboxes beyond `most_bytes`, the state stays next, and those already posted will be dropped as
    /// duplicates.
    #[inline(always)]
    pub fn post_successors(
        &mut self,
        problem: &impl Problem<S>,
        shards: &[Shard<S>],
        most_bytes: usize,
    ) -> Option<usize> {
        let node = &shards[self.shard].tree.nodes()[self.layer.start];
        if problem.is_dead_end(&node.state) {
            self.layer.start += 1;
            return None;
        }
        let parent = address(self.layer.start, self.shard);
        let before = parent_of(shards, node);
        let mut generated: usize = 0;
        problem.successors(&node.state, |_, next| {
            if self.outboxes.load <= most_bytes {
                let next = problem.canonical(next);
                generated += 1;
                self.outboxes
                    .post_if(next != before.state, problem, owner_of(problem, &next), next, parent);
            }
        });
        self.is_at_wide_state = self.outboxes.load > most_bytes;
        self.layer.start += usize::from(!self.is_at_wide_state);
        (!self.is_at_wide_state).then_some(generated)
    }
}
