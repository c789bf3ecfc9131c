//! The store of breadth-first search: states in the order of discovery, each with its parent.

use super::hash_index::{HashIndex, hash_of};
use super::{Node, Room, bytes_of, dense};
use crate::{SearchError, SearchProblem};

/// About how many nodes and their index fit into the cache.
const CACHED_NODES: usize = 1 << 15;

/// States that wait to join a [`Tree`], each with its parent.
pub(crate) struct Batch<S> {
    nodes: Vec<Node<S, u32>>,
    heap_bytes: usize,
}

impl<S> Default for Batch<S> {
    fn default() -> Self {
        Self { nodes: Vec::new(), heap_bytes: 0 }
    }
}

impl<S> Batch<S> {
    #[inline]
    pub fn push<P: SearchProblem<State = S>>(&mut self, problem: &P, state: S, parent: u32) {
        self.heap_bytes += problem.heap_bytes(&state);
        self.nodes.push(Node { state, data: parent });
    }

    /// Does not branch on `unwanted`.
    #[inline]
    pub fn push_unless<P: SearchProblem<State = S>>(&mut self, unwanted: bool, problem: &P, state: S, parent: u32) {
        self.heap_bytes += usize::from(!unwanted) * problem.heap_bytes(&state);
        self.nodes.push(Node { state, data: parent });
        self.nodes.truncate(self.nodes.len() - usize::from(unwanted));
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The bytes of the states that wait.
    pub fn load(&self) -> usize {
        size_of_val(self.nodes.as_slice()) + self.heap_bytes
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.nodes) + self.heap_bytes
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.heap_bytes = 0;
    }
}

/// One bit for each dense number below `len`. One of `1 << shift` shards sees only its own, and drops their low bits.
struct SeenBits {
    words: Vec<u64>,
    len: usize,
    shift: u32,
}

pub(crate) struct Tree<S> {
    nodes: Vec<Node<S, u32>>,
    heap_bytes: usize,
    /// Takes the place of `index` where the states are numbered.
    seen: Option<SeenBits>,
    index: HashIndex,
    hashes: Vec<u32>,
}

impl<S> Default for Tree<S> {
    fn default() -> Self {
        Self { nodes: Vec::new(), heap_bytes: 0, seen: None, index: HashIndex::default(), hashes: Vec::new() }
    }
}

impl<S: Clone + Eq + std::hash::Hash> Tree<S> {
    /// Empties the tree, to be one of `1 << shift` that share `dense_len` numbers.
    pub fn reset(&mut self, dense_len: Option<usize>, shift: u32, memory: usize) {
        self.nodes.clear();
        self.index.reset(shift);
        (self.heap_bytes, self.seen) = (0, None);
        self.seen = dense_len
            .and_then(|len| Some(SeenBits { words: dense::zeros((len >> shift) / 64 + 1, memory)?, len, shift }));
    }

    /// Whether it hashes, and has outgrown the cache.
    pub fn misses_cache(&self) -> bool {
        self.seen.is_none() && self.nodes.len() > CACHED_NODES
    }

    pub fn nodes(&self) -> &[Node<S, u32>] {
        &self.nodes
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The bytes of the states themselves.
    #[cfg(feature = "parallel")]
    pub fn load(&self) -> usize {
        size_of_val(self.nodes.as_slice()) + self.heap_bytes
    }

    pub fn bytes(&self) -> usize {
        let seen = self.seen.as_ref().map_or(0, |seen| bytes_of(&seen.words));
        bytes_of(&self.nodes) + self.heap_bytes + seen + self.index.bytes() + bytes_of(&self.hashes)
    }

    /// Gets ready for `extra` more states. `false` means that this takes a while: call again.
    #[inline]
    pub fn prepare(&mut self, extra: usize, room: &mut Room) -> Result<bool, SearchError> {
        if self.seen.is_some() {
            room.reserve(&mut self.nodes, extra).map(|()| true)
        } else {
            self.index.prepare(&mut self.nodes, extra, room)
        }
    }

    /// Empties `batch` into the tree, which must be [prepared](Self::prepare), and keeps the new states in order.
    /// Returns the id of the first new goal.
    #[inline(never)]
    pub fn absorb<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        batch: &mut Batch<S>,
    ) -> Result<Option<u32>, SearchError> {
        let first = self.nodes.len();
        self.nodes.append(&mut batch.nodes);
        batch.clear();

        // Every candidate moves to the end of the kept ones; only a new one then counts as kept.
        let nodes = self.nodes.as_mut_slice();
        let mut kept = first;
        if let Some(SeenBits { words, len, shift }) = &mut self.seen {
            for candidate in first..nodes.len() {
                let number = dense::number(problem, &nodes[candidate].state, *len)? >> *shift;
                let (word, bit) = (&mut words[number / 64], 1 << (number % 64));
                move_down(nodes, candidate, kept);
                kept += usize::from(*word & bit == 0);
                *word |= bit;
            }
        } else {
            self.hashes.clear();
            self.hashes.extend(nodes[first..].iter().map(|node| hash_of(&node.state)));
            self.index.warm(self.hashes.iter().copied());
            for (candidate, &hash) in (first..).zip(&self.hashes) {
                let (_, is_new) = self.index.find_or_file(nodes, candidate as u32, hash, kept as u32);
                move_down(nodes, candidate, kept);
                kept += usize::from(is_new);
            }
        }
        self.nodes.truncate(kept);

        let fresh = &self.nodes[first..];
        self.heap_bytes += fresh.iter().map(|node| problem.heap_bytes(&node.state)).sum::<usize>();
        Ok(fresh.iter().position(|node| problem.is_goal(&node.state)).map(|offset| (first + offset) as u32))
    }
}

/// Puts the node at `from` in the place `to`, and anything in its own.
#[inline]
fn move_down<S: Clone>(nodes: &mut [Node<S, u32>], from: usize, to: usize) {
    if std::mem::needs_drop::<S>() {
        nodes.swap(from, to);
    } else {
        nodes[to] = Node { state: nodes[from].state.clone(), data: nodes[from].data };
    }
}
