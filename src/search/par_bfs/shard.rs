//! One share of the states of a [parallel search](super).
//!
//! A parent in a shard's tree is an *address*: `id * SHARDS + shard`, or [`NONE`] for a state of the trunk.

use crate::SearchProblem;
use crate::error::OUT_OF_MEMORY;
use crate::search::bfs::{Tree, first_goal};
use crate::search::driver::{Budget, Stint, StintEnd};
use crate::search::store::{NONE, Node, Nodes, Readiness, Room, hash_of, holds_bytes};
use std::hash::Hash;
use std::hint::black_box;
use std::ops::Range;

pub(super) const SHARD_BITS: u32 = 4;
pub(super) const SHARDS: usize = 1 << SHARD_BITS;
/// What one shard posts in a round. The state that passes this mark may post as much again.
pub(super) const ROUND_BYTES: usize = 256 << 10;
/// How many parents are read ahead at a time.
const WARM_CHUNK: usize = 128;
/// How many steps an index grows before all threads meet, which costs more than a step.
const GROWING_STEPS: usize = 128;

pub(super) fn address(id: usize, shard: usize) -> u32 {
    (id * SHARDS + shard) as u32
}

#[inline]
pub(super) fn node_at<S>(trees: &[Tree<S>], address: u32) -> &Node<S, u32> {
    &trees[address as usize % SHARDS][address / SHARDS as u32]
}

/// A node of the trunk stands in for its own parent.
#[inline]
fn parent_of<'a, S>(trees: &'a [Tree<S>], node: &'a Node<S, u32>) -> &'a Node<S, u32> {
    if node.note == NONE { node } else { node_at(trees, node.note) }
}

/// Parents lie scattered over all the trees. Reading many in a row lets their cache misses overlap.
#[inline]
fn warm_parents<'a, S>(trees: &'a [Tree<S>], nodes: impl Iterator<Item = &'a Node<S, u32>>) {
    black_box(nodes.fold(0, |sum, node| sum ^ parent_of(trees, node).note));
}

#[inline]
pub(super) fn owner_of<P: SearchProblem>(problem: &P, state: &P::State) -> usize {
    if problem.dense_len().is_some() {
        problem.dense_index(state) % SHARDS
    } else {
        (hash_of(state) >> (32 - SHARD_BITS)) as usize
    }
}

pub(super) struct Shard<S> {
    number: usize,
    /// The states of its tree that are in the present layer, and not yet expanded.
    pub layer: Range<usize>,
    /// The post to each shard; once it is delivered, the post from each.
    pub post: [Nodes<S, u32>; SHARDS],
    posted_bytes: usize,
    /// Whether its next state has too many successors to post them beside the other shards.
    pub is_at_giant: bool,
    /// Kept while other shards are still busy with their post.
    goal: Option<u32>,
}

holds_bytes!(Shard<S>: ; each post);

impl<S: Clone + Eq + Hash> Shard<S> {
    pub fn new(number: usize) -> Self {
        Self { number, layer: 0..0, post: Default::default(), posted_bytes: 0, is_at_giant: false, goal: None }
    }

    pub fn is_idle(&self) -> bool {
        self.layer.is_empty() && self.posted_bytes == 0
    }

    pub fn can_expand(&self) -> bool {
        !self.layer.is_empty() && self.posted_bytes < ROUND_BYTES && !self.is_at_giant
    }

    /// Expands states until the budget, the layer or the round ends. Returns how many, and how many successors they had.
    pub fn expand<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        trees: &[Tree<S>],
        budget: Budget,
    ) -> (usize, usize) {
        let mut expanded: usize = 0;
        let mut generated: usize = 0;
        while self.can_expand() && expanded < budget.expansions && !budget.alarm.rings_after(expanded) {
            if expanded.is_multiple_of(WARM_CHUNK) {
                warm_parents(trees, trees[self.number].nodes()[self.layer.clone()].iter().take(WARM_CHUNK));
            }
            let successors = self.post_successors(problem, trees, 2 * ROUND_BYTES);
            expanded += usize::from(successors.is_some());
            generated += successors.unwrap_or(0);
        }
        (expanded, generated)
    }

    /// Posts the successors of the next state, but for one that only undoes the last move, and returns their number. If
    /// they take the post beyond `most_bytes`, the state stays next; what was posted of it will be dropped as repeats.
    #[inline(always)]
    pub fn post_successors<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        trees: &[Tree<S>],
        most_bytes: usize,
    ) -> Option<usize> {
        let node = &trees[self.number].nodes()[self.layer.start];
        let parent = address(self.layer.start, self.number);
        let before = parent_of(trees, node);
        let mut generated: usize = 0;
        problem.successors(&node.state, |_, next| {
            if self.posted_bytes <= most_bytes {
                let next = problem.canonical(next);
                generated += 1;
                self.posted_bytes += size_of_val(node) + problem.heap_bytes(&next);
                self.post[owner_of(problem, &next)].push_if(next != before.state, problem, next, parent);
            }
        });
        self.is_at_giant = self.posted_bytes > most_bytes;
        self.layer.start += usize::from(!self.is_at_giant);
        (!self.is_at_giant).then_some(generated)
    }

    /// Takes the delivered post into its `tree`, and finds the first goal of the next layer.
    pub fn absorb<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        tree: &mut Tree<S>,
        room: &mut Room,
    ) -> Stint<Option<u32>> {
        let arrivals: usize = self.post.iter().map(|batch| batch.len()).sum();
        if tree.len() + arrivals >= NONE as usize / SHARDS {
            return Err(OUT_OF_MEMORY);
        }
        tree.reserve_ahead(arrivals, room)?;
        let mut steps: usize = 0;
        while tree.prepare(arrivals, room)? == Readiness::Growing {
            steps += 1;
            if steps == GROWING_STEPS {
                return Ok(StintEnd::Busy);
            }
        }
        for batch in self.post.iter_mut().filter(|batch| !batch.is_empty()) {
            let unseen = tree.keep_unseen(problem, batch)?;
            self.goal = self.goal.or_else(|| first_goal(problem, tree, unseen));
            batch.shrink_to(ROUND_BYTES / size_of::<Node<S, u32>>() / 4);
        }
        self.posted_bytes = 0;
        Ok(StintEnd::Done(self.goal))
    }
}
