//! Where the drivers keep their states.
//!
//! Each state is stored once, as a [`Node`] in a list; its index there is its 32-bit id. A table beside the list
//! recognises a state that comes again, by its hash or by the problem's own dense number. States arrive in batches, so
//! that the cache misses of their lookups overlap. Every buffer grows through a [`Headroom`].

mod bytes;
mod dense;
mod hash_index;
mod headroom;
mod in_edges;
mod nodes;

pub(super) use bytes::{Bytes, default_of, holds_bytes, sum_of};
pub(super) use dense::{Numbering, number, zeros};
pub(super) use hash_index::{Growth, HashIndex, fingerprint_of, hash_of};
pub(crate) use headroom::Headroom;
pub(super) use in_edges::InEdges;
pub(super) use nodes::{Node, Nodes, Problem, State};

use crate::error::Fallible;
use crate::prefetch::prefetch;
use std::hint::select_unpredictable;
use std::ops::{Index, IndexMut, Range};

/// The id of no node.
pub(super) const NONE: u32 = u32::MAX;
/// About how many nodes and their index fit into the cache.
const CACHED_NODES: usize = 1 << 15;

/// Whether a state may own memory. BFS and A* look such states up after each expansion: a repeat that is dropped at once
/// leaves its memory, still in the cache, to the next successor.
pub(super) const fn is_on_heap<S>() -> bool {
    std::mem::needs_drop::<S>()
}

/// Whether a store can take a batch.
#[derive(Clone, Copy, PartialEq, Eq)]
#[must_use]
pub(crate) enum Readiness {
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
default_of!(Store<S, N>: nodes, numbering = Numbering::None, index, keys);

impl<S: State, N: Copy> Store<S, N> {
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
    pub fn reserve_ahead(&mut self, extra: usize, headroom: &mut Headroom) -> Fallible {
        let is_full = self.nodes.list.capacity() - self.len() < extra;
        self.nodes
            .reserve(if is_full { extra.max(self.len() / 2) } else { 0 }, headroom)
    }

    /// Makes room for `extra` more states.
    #[inline]
    pub fn prepare(&mut self, extra: usize, headroom: &mut Headroom) -> Fallible<Readiness> {
        self.nodes.reserve(extra, headroom)?;
        match self.numbering {
            Numbering::None => self.index.prepare(&self.nodes, extra, headroom),
            _ => Ok(Readiness::Ready),
        }
    }

    /// Empties `batch` into the [prepared](Self::prepare) store, and keeps those not seen before, in order. Returns
    /// their ids. The numbering must not be [`Numbering::Ids`].
    #[inline(never)]
    pub fn keep_unseen(&mut self, problem: &impl Problem<S>, batch: &mut Nodes<S, N>) -> Fallible<Range<usize>> {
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
    /// `visit` gets each one's id, whether it is new, its node in the store, and its note in the batch. If it returns
    /// `false` for a new one, that is forgotten again. The numbering must not be [`Numbering::Seen`].
    #[inline]
    pub fn intern<B>(
        &mut self,
        problem: &impl Problem<S>,
        batch: &mut Nodes<S, B>,
        fresh: N,
        mut visit: impl FnMut(u32, bool, &mut Node<S, N>, B) -> bool,
    ) -> Fallible {
        self.keys.clear();
        if let Numbering::Ids(ids) = &self.numbering {
            for node in batch.iter() {
                self.keys.push(number(problem, &node.state, ids.len())? as u32);
            }
        } else {
            self.index.hash_and_warm(batch, &mut self.keys);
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
            if !visit(id, id == new_id, &mut list[id as usize], note) && id == new_id {
                match &mut self.numbering {
                    Numbering::Ids(ids) => ids[key as usize] = 0,
                    _ => self.index.forget_newest(key, id),
                }
                *heap_bytes -= owned;
                list.pop();
            }
        }
        Ok(())
    }

    /// The id of `state`. The store must have been prepared last with the result [`Readiness::Ready`].
    #[inline]
    pub fn find(&self, problem: &impl Problem<S>, state: &S) -> Option<u32> {
        let Numbering::Ids(ids) = &self.numbering else {
            return self.index.find(&self.nodes, state, hash_of(state));
        };
        ids.get(problem.dense_index(state))?
            .checked_sub(1)
            .filter(|&id| self[id].state == *state)
    }

    /// Empties `batch`, and calls `visit` with the id and the note of each of its states that is stored. The store must be
    /// ready, as for [`find`](Self::find).
    pub fn find_each<B>(
        &mut self,
        problem: &impl Problem<S>,
        batch: &mut Nodes<S, B>,
        mut visit: impl FnMut(u32, &mut N),
    ) {
        // Each loop brings near what the next one reads: first the slots, then the nodes.
        self.keys.clear();
        if let Numbering::Ids(ids) = &self.numbering {
            for node in batch.iter() {
                self.keys.push(
                    ids.get(problem.dense_index(&node.state))
                        .map_or(NONE, |id| id.wrapping_sub(1)),
                );
            }
        } else {
            self.index.hash_and_warm(batch, &mut self.keys);
            for &hash in &self.keys {
                prefetch(&self.nodes, self.index.first_rival(hash), 1);
            }
            for (key, node) in self.keys.iter_mut().zip(batch.iter()) {
                *key = self.index.find(&self.nodes, &node.state, *key).unwrap_or(NONE);
            }
        }
        for &id in &self.keys {
            if let Some(node) = self.nodes.get_mut(id as usize) {
                visit(id, &mut node.note);
            }
        }
        batch.clear();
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
    fn settle(&mut self, problem: &impl Problem<S>, kept: Range<usize>, batch: &mut Self) {
        batch.clear();
        self.list.truncate(kept.end);
        self.heap_bytes += nodes::heap_bytes_of(problem, &self.list[kept]);
    }
}

/// Every candidate moves to the end of the kept ones, without a branch; only a new one then counts as kept.
#[inline]
fn move_down<S: Clone, N: Copy>(nodes: &mut [Node<S, N>], from: usize, to: usize) {
    if is_on_heap::<S>() {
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
