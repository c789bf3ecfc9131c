//! One share of the states of a [parallel search](super::par_bfs).
//!
//! A parent in a shard's tree is an *address*: `id * SHARDS + shard`, or [`NONE`] for a state of the trunk.

use super::driver::{Progress, Stint};
use super::store::{Batch, NONE, Node, Room, Tree, hash_of};
use crate::SearchProblem;
use crate::error::OUT_OF_MEMORY;
use std::hash::Hash;
use std::hint::black_box;
use std::ops::Range;

pub(super) const SHARD_BITS: u32 = 4;
pub(super) const SHARDS: usize = 1 << SHARD_BITS;
/// What one shard posts in a round.
pub(super) const ROUND_BYTES: usize = 128 << 10;
/// How many parents are read ahead at a time.
const WARM_CHUNK: usize = 128;

pub(super) fn address(id: usize, shard: usize) -> u32 {
    (id * SHARDS + shard) as u32
}

#[inline]
pub(super) fn node_at<S: Clone + Eq + Hash>(trees: &[Tree<S>], address: u32) -> &Node<S, u32> {
    &trees[address as usize % SHARDS].nodes()[address as usize / SHARDS]
}

/// A node of the trunk stands in for its own parent.
#[inline]
fn parent_of<'a, S: Clone + Eq + Hash>(trees: &'a [Tree<S>], node: &'a Node<S, u32>) -> &'a Node<S, u32> {
    if node.data == NONE { node } else { node_at(trees, node.data) }
}

/// Parents lie scattered over all the trees. Reading many in a row lets their cache misses overlap.
#[inline]
fn warm_parents<'a, S: Clone + Eq + Hash>(trees: &'a [Tree<S>], nodes: impl Iterator<Item = &'a Node<S, u32>>) {
    black_box(nodes.fold(0, |sum, node| sum ^ parent_of(trees, node).data));
}

#[inline]
pub(super) fn owner_of<P: SearchProblem>(problem: &P, state: &P::State, dense: bool) -> usize {
    if dense { problem.dense_index(state) % SHARDS } else { (hash_of(state) >> (32 - SHARD_BITS)) as usize }
}

pub(super) struct Shard<S> {
    /// The states of its tree that are in the present layer, and not yet expanded.
    pub layer: Range<usize>,
    /// The post to each shard; once it is delivered, the post from each.
    pub post: [Batch<S>; SHARDS],
    posted_bytes: usize,
    /// Kept while other shards are still busy with their post.
    goal: Option<u32>,
}

impl<S> Default for Shard<S> {
    fn default() -> Self {
        Self { layer: 0..0, post: Default::default(), posted_bytes: 0, goal: None }
    }
}

impl<S: Clone + Eq + Hash> Shard<S> {
    pub fn is_idle(&self) -> bool {
        self.layer.is_empty() && self.posted_bytes == 0
    }

    pub fn can_expand(&self) -> bool {
        !self.layer.is_empty() && self.posted_bytes < ROUND_BYTES
    }

    /// Expands up to `quota` states of the tree with this `number`. Returns how many, and how many successors they had.
    /// Those that only undo the last move are not posted.
    pub fn expand<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        trees: &[Tree<S>],
        number: usize,
        quota: usize,
        dense: bool,
    ) -> (usize, usize) {
        let (nodes, mut expanded, mut generated) = (trees[number].nodes(), 0, 0);
        while self.can_expand() && expanded < quota {
            if expanded % WARM_CHUNK == 0 {
                warm_parents(trees, nodes[self.layer.clone()].iter().take(WARM_CHUNK));
            }
            let (node, parent) = (&nodes[self.layer.start], address(self.layer.start, number));
            let before = parent_of(trees, node);
            problem.successors(&node.state, |_, next| {
                let next = problem.canonical(next);
                generated += 1;
                self.posted_bytes += size_of_val(node) + problem.heap_bytes(&next);
                self.post[owner_of(problem, &next, dense)].push_unless(next == before.state, problem, next, parent);
            });
            (self.layer.start, expanded) = (self.layer.start + 1, expanded + 1);
        }
        (expanded, generated)
    }

    /// Takes the delivered post into its `tree`, and finds the first goal of the next layer.
    pub fn absorb<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        tree: &mut Tree<S>,
        room: &mut Room,
    ) -> Stint<Option<u32>> {
        let arrivals: usize = self.post.iter().map(Batch::len).sum();
        if tree.len() + arrivals >= NONE as usize / SHARDS {
            return Err(OUT_OF_MEMORY);
        }
        if !tree.prepare(arrivals, room)? {
            return Ok(Progress::Busy);
        }
        for batch in self.post.iter_mut().filter(|batch| batch.len() > 0) {
            self.goal = self.goal.or(tree.absorb(problem, batch)?);
        }
        self.posted_bytes = 0;
        Ok(Progress::Done(self.goal))
    }

    pub fn bytes(&self) -> usize {
        self.post.iter().map(Batch::bytes).sum()
    }
}
