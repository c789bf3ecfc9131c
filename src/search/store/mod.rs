//! Where the drivers keep their states.
//!
//! Each state is stored once, as a [`Node`] in a list; its place there is its 32-bit id. An index beside the list
//! recognises a state that comes again, by its hash or by the problem's own dense number. States arrive in batches, so
//! that the cache misses of their lookups overlap. Every buffer grows through a [`Room`].

mod bytes;
mod dense;
mod hash_index;
mod nodes;
mod room;

pub(super) use bytes::{Bytes, holds_bytes, sum_of};
pub(super) use dense::{Numbering, number, zeros};
pub(super) use hash_index::{Growth, HashIndex, hash_of, wide_hash_of};
pub(super) use nodes::{Node, Nodes};
pub(crate) use room::Room;

use crate::{SearchError, SearchProblem};
use std::hash::Hash;
use std::hint::select_unpredictable;
use std::ops::{Index, IndexMut, Range};

/// The id of no node.
pub(super) const NONE: u32 = u32::MAX;
/// About how many nodes and their index fit into the cache.
const CACHED_NODES: usize = 1 << 15;

/// Whether a store can take a batch.
#[derive(Clone, Copy, PartialEq, Eq)]
#[must_use]
pub(super) enum Readiness {
    Ready,
    /// Its index is being rebuilt, a part at a time, so that the clock can be read: ask again.
    Growing,
}

pub(crate) struct Store<S, N> {
    nodes: Nodes<S, N>,
    /// Takes the place of `index`, unless it is [`Numbering::None`].
    numbering: Numbering,
    index: HashIndex,
    /// The hash or the number of each state of a batch.
    keys: Vec<u32>,
}

holds_bytes!(Store<S, N>: nodes, numbering, index, keys);

impl<S, N> Default for Store<S, N> {
    fn default() -> Self {
        Self { nodes: Nodes::default(), numbering: Numbering::None, index: HashIndex::default(), keys: Vec::new() }
    }
}

impl<S: Clone + Eq + Hash, N: Copy> Store<S, N> {
    pub fn reset(&mut self, numbering: Numbering) {
        self.nodes.clear();
        self.index.reset();
        self.numbering = numbering;
    }

    pub fn set_growth(&mut self, growth: Growth) {
        self.index.growth = growth;
    }

    pub fn nodes(&self) -> &Nodes<S, N> {
        &self.nodes
    }

    pub fn into_nodes(self) -> Vec<Node<S, N>> {
        self.nodes.list
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether it hashes, and has outgrown the cache.
    pub fn misses_cache(&self) -> bool {
        matches!(self.numbering, Numbering::None) && self.len() > CACHED_NODES
    }

    /// If the list must grow to take `extra` more states, grows it by half. Small steps copy too much in a thread's heap.
    #[cfg(feature = "parallel")]
    pub fn reserve_ahead(&mut self, extra: usize, room: &mut Room) -> Result<(), SearchError> {
        let is_full = self.nodes.list.capacity() - self.len() < extra;
        self.nodes.reserve(if is_full { extra.max(self.len() / 2) } else { 0 }, room)
    }

    /// Makes room for `extra` more states.
    #[inline]
    pub fn prepare(&mut self, extra: usize, room: &mut Room) -> Result<Readiness, SearchError> {
        self.nodes.reserve(extra, room)?;
        match self.numbering {
            Numbering::None => self.index.prepare(&self.nodes, extra, room),
            _ => Ok(Readiness::Ready),
        }
    }

    /// Empties `batch` into the [prepared](Self::prepare) store, and keeps those not seen before, in order. Returns
    /// their ids. The numbering must not be [`Numbering::Ids`].
    #[inline(never)]
    pub fn keep_unseen<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        batch: &mut Nodes<S, N>,
    ) -> Result<Range<usize>, SearchError> {
        let first = self.len();
        if let Numbering::Seen { words, len, shift } = &mut self.numbering {
            let nodes = &mut self.nodes.list;
            nodes.append(&mut batch.list);
            let mut kept = first;
            for candidate in first..nodes.len() {
                let number = number(problem, &nodes[candidate].state, *len)? >> *shift;
                let word = &mut words[number / 64];
                let bit = 1 << (number % 64);
                move_down(nodes, candidate, kept);
                kept += usize::from(*word & bit == 0);
                *word |= bit;
            }
            self.nodes.settle(problem, first..kept, batch);
        } else {
            self.index.keep_unseen(problem, &mut self.nodes, batch, &mut self.keys);
        }
        Ok(first..self.len())
    }

    /// Empties `batch` into the [prepared](Self::prepare) store. A state not seen before is kept, with the note `fresh`.
    /// `visit` gets each one's id, its node in the store, and its note in the batch. The numbering must not be
    /// [`Numbering::Seen`].
    #[inline]
    pub fn intern<P: SearchProblem<State = S>, B>(
        &mut self,
        problem: &P,
        batch: &mut Nodes<S, B>,
        fresh: N,
        mut visit: impl FnMut(u32, &mut Node<S, N>, B),
    ) -> Result<(), SearchError> {
        self.keys.clear();
        if let Numbering::Ids(ids) = &self.numbering {
            for node in batch.iter() {
                self.keys.push(number(problem, &node.state, ids.len())? as u32);
            }
        } else {
            self.keys.extend(batch.iter().map(|node| hash_of(&node.state)));
            self.index.warm(&self.keys);
        }
        let Nodes { list, heap_bytes } = &mut self.nodes;
        for (Node { state, note }, &key) in batch.drain().zip(&self.keys) {
            let new_id = list.len() as u32;
            let owned = problem.heap_bytes(&state);
            list.push(Node { state, note: fresh });
            let id = if let Numbering::Ids(ids) = &mut self.numbering {
                let entry = &mut ids[key as usize];
                *entry = select_unpredictable(*entry == 0, new_id + 1, *entry);
                *entry - 1
            } else {
                self.index.find_or_file(list, new_id, key, new_id).0
            };
            *heap_bytes += usize::from(id == new_id) * owned;
            list.truncate(new_id as usize + usize::from(id == new_id));
            visit(id, &mut list[id as usize], note);
        }
        Ok(())
    }

    /// The id of `state`. The store must have been prepared last with the result [`Readiness::Ready`].
    #[inline]
    pub fn find<P: SearchProblem<State = S>>(&self, problem: &P, state: &S) -> Option<u32> {
        let Numbering::Ids(ids) = &self.numbering else { return self.index.find(&self.nodes, state) };
        ids.get(problem.dense_index(state))?.checked_sub(1).filter(|&id| self[id].state == *state)
    }

    /// The states from a root to the node `last`.
    pub fn path_to(&self, last: u32, parent: impl Fn(N) -> u32) -> Vec<S> {
        path_to(last, |id| (&self[id].state, parent(self[id].note)))
    }
}

impl<S, N> Index<u32> for Store<S, N> {
    type Output = Node<S, N>;

    #[inline]
    fn index(&self, id: u32) -> &Node<S, N> {
        &self.nodes[id as usize]
    }
}

impl<S, N> IndexMut<u32> for Store<S, N> {
    #[inline]
    fn index_mut(&mut self, id: u32) -> &mut Node<S, N> {
        &mut self.nodes[id as usize]
    }
}

impl<S, N> Nodes<S, N> {
    /// Ends the taking in of `batch`, of which the nodes `kept` stay.
    #[inline]
    fn settle<P: SearchProblem<State = S>>(&mut self, problem: &P, kept: Range<usize>, batch: &mut Self) {
        batch.clear();
        self.list.truncate(kept.end);
        self.heap_bytes += self.list[kept].iter().map(|node| problem.heap_bytes(&node.state)).sum::<usize>();
    }
}

/// Every candidate moves to the end of the kept ones, without a branch; only a new one then counts as kept.
#[inline]
fn move_down<S: Clone, N: Copy>(nodes: &mut [Node<S, N>], from: usize, to: usize) {
    if std::mem::needs_drop::<S>() {
        nodes.swap(from, to);
    } else {
        nodes[to] = nodes[from].clone();
    }
}

/// The states from a root to the node `last`.
pub(super) fn path_to<'a, S: Clone + 'a>(last: u32, state_and_parent: impl Fn(u32) -> (&'a S, u32)) -> Vec<S> {
    let mut path = Vec::new();
    let mut id = last;
    while id != NONE {
        let (state, parent) = state_and_parent(id);
        path.push(state.clone());
        id = parent;
    }
    path.reverse();
    path
}
