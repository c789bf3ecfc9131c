//! Where the drivers keep their states.
//!
//! Each state is stored once, as a [`Node`] in a list; its index there is its 32-bit id. A table beside the list
//! recognises a state that comes again, by its hash or by the problem's own dense number. States arrive in batches, so
//! that the cache misses of their lookups overlap. Its buffers grow through a [`MemoryBudget`].

mod budget;
mod bytes;
mod dense;
mod hash_index;
mod in_edges;
mod nodes;

pub(crate) use budget::MemoryBudget;
pub(super) use bytes::{Bytes, default_of, holds_bytes, sum_of};
pub(super) use dense::{Ids, Numbering, Seen, number, zeros};
pub(super) use hash_index::{Growth, HashIndex, fingerprint_of, hash_all, hash_of};
pub(super) use in_edges::InEdges;
pub(super) use nodes::{Node, Nodes, Problem, State, UNMEASURED};

use crate::SearchProblem;
use crate::error::Fallible;
use budget::reserve_a_few;
use dense::DenseArray;
use std::hint::select_unpredictable;
use std::ops::{Index, IndexMut, Range};

/// The id of no node.
pub(super) const NONE: u32 = u32::MAX;
/// About how many nodes and their index fit into the cache.
const CACHED_NODES: usize = 1 << 15;
/// How many nodes enter a new dense array between two looks at the clock.
const FILL_CHUNK: usize = 1 << 11;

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

/// `A` is what it keeps for each dense number. That decides how states enter it: by [`insert_new`](Self::insert_new)
/// for [`Seen`], and by [`intern`](Self::intern) for [`Ids`].
pub(crate) struct Store<S, N, A> {
    nodes: Nodes<S, N>,
    numbering: Option<Numbering>,
    /// Recognises the states, by their hashes or those of their numbers, until `array` takes its place.
    index: HashIndex,
    array: Option<A>,
    /// From how many nodes on the array pays. Once it is there, how many nodes have yet to be filed in it.
    break_even: usize,
    not_in_array: usize,
    /// The hash or the number of each state of a batch.
    keys: Vec<u32>,
}

impl<S, N, A: Bytes> Bytes for Store<S, N, A> {
    #[inline]
    fn bytes(&self) -> usize {
        self.nodes.bytes() + self.index.bytes() + self.array.as_ref().map_or(0, A::bytes) + self.keys.bytes()
    }
}

default_of!(Store<S, N, A>: nodes, numbering, index, array, break_even = usize::MAX, not_in_array, keys);

impl<S: State, N: Copy, A: DenseArray> Store<S, N, A> {
    pub fn reset(&mut self, numbering: Option<Numbering>) {
        self.nodes.clear();
        self.index.reset();
        reserve_a_few(&mut self.keys);
        self.numbering = numbering;
        self.array = None;
        self.break_even = numbering.map_or(usize::MAX, Numbering::break_even::<A>);
        self.not_in_array = 0;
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
        self.array.is_none() && self.len() > CACHED_NODES
    }

    /// If the list must grow to take `extra` more states, grows it by half. Small steps copy too much in a thread's heap.
    #[cfg(feature = "parallel")]
    pub fn reserve_ahead(&mut self, extra: usize, budget: &mut MemoryBudget) -> Fallible {
        let is_full = self.nodes.list.capacity() - self.len() < extra;
        self.nodes
            .reserve(if is_full { extra.max(self.len() / 2) } else { 0 }, budget)
    }

    /// Makes room for `extra` more states.
    #[inline]
    pub fn prepare(
        &mut self,
        problem: &impl Problem<S>,
        extra: usize,
        budget: &mut MemoryBudget,
    ) -> Fallible<Readiness> {
        self.nodes.reserve(extra, budget)?;
        if self.len() >= self.break_even {
            self.switch_to_array(budget);
        }
        match self.array {
            None => self
                .index
                .prepare(&self.nodes, extra, budget, |state| key_hash(problem, state)),
            Some(_) if self.not_in_array > 0 => Ok(self.fill_array_chunk(problem)),
            Some(_) => Ok(Readiness::Ready),
        }
    }

    /// Without the memory for the array, the store goes on hashing.
    #[cold]
    fn switch_to_array(&mut self, budget: &mut MemoryBudget) {
        self.break_even = usize::MAX;
        if let Some(numbering) = self.numbering
            && budget.take(A::bytes_for(numbering)).is_ok()
            && let Some(array) = A::empty(numbering)
        {
            self.array = Some(array);
            self.not_in_array = self.len();
            self.index.release();
        }
    }

    #[cold]
    fn fill_array_chunk(&mut self, problem: &impl Problem<S>) -> Readiness {
        let first = self.not_in_array.saturating_sub(FILL_CHUNK);
        if let Some(array) = &mut self.array {
            for id in first..self.not_in_array {
                array.record(problem.dense_index(&self.nodes[id].state), id as u32);
            }
        }
        self.not_in_array = first;
        if first == 0 {
            Readiness::Ready
        } else {
            Readiness::Growing
        }
    }

    /// Sets `keys` to the hashes of `batch`.
    #[inline]
    fn hash_batch<B>(&mut self, problem: &impl Problem<S>, batch: &[Node<S, B>]) -> Fallible {
        if let Some(len) = problem.dense_len() {
            self.keys.clear();
            for node in batch {
                self.keys.push(hash_of(&number(problem, &node.state, len)?));
            }
        } else {
            hash_all(batch, &mut self.keys, hash_of);
        }
        Ok(())
    }

    /// The states from a root to the node `last`.
    pub fn path_to(&self, last: u32, parent: impl Fn(N) -> u32) -> Vec<S> {
        path_to(last, |id| (&self[id].state, parent(self[id].data)))
    }
}

impl<S: State, N: Copy> Store<S, N, Seen> {
    /// Empties `batch` into the [prepared](Self::prepare) store, and keeps those not seen before, in order. Returns
    /// their ids.
    #[inline(never)]
    pub fn insert_new(&mut self, problem: &impl Problem<S>, batch: &mut Nodes<S, N>) -> Fallible<Range<usize>> {
        let first = self.len();
        if let (Some(seen), Some(len)) = (&mut self.array, problem.dense_len()) {
            self.nodes.list.append(&mut batch.list);
            let nodes = self.nodes.list.as_mut_slice();
            let mut kept = first;
            for candidate in first..nodes.len() {
                let is_new = seen.insert(number(problem, &nodes[candidate].state, len)?);
                move_down(nodes, candidate, kept);
                kept += usize::from(is_new);
            }
            self.nodes.settle(problem, first..kept, batch);
        } else {
            self.hash_batch(problem, batch)?;
            self.index.insert_new(problem, &mut self.nodes, batch, &self.keys);
        }
        Ok(first..self.len())
    }
}

impl<S: State, N: Copy> Store<S, N, Ids> {
    /// Drops from `batch` most of the states that the [prepared](Self::prepare) store knows already, where `is_needless`
    /// holds of their notes there and in the batch. The others keep their order.
    ///
    /// It takes one look at each, with no branch. Where most successors are such repeats, as on a map, that is quicker
    /// than to [intern](Self::intern) them.
    #[inline(never)]
    pub fn drop_duplicates<B>(
        &self,
        problem: &impl Problem<S>,
        batch: &mut Nodes<S, B>,
        is_needless: impl Fn(&N, &B) -> bool,
    ) {
        let stored = &self.nodes[..];
        batch.retain_from(0, problem, |node| {
            let rival = &stored[self.likeliest(problem, &node.state) as usize];
            let is_duplicate = (rival.state == node.state) & is_needless(&rival.data, &node.data);
            !is_duplicate
        });
    }

    /// Nearly always the id of `state`, if it is stored. Otherwise that of some other node, of which there must be one.
    #[inline]
    fn likeliest(&self, problem: &impl Problem<S>, state: &S) -> u32 {
        match &self.array {
            Some(Ids { entries: ids }) => ids
                .get(problem.dense_index(state))
                .map_or(0, |entry| entry.saturating_sub(1)),
            None => self.index.likeliest(key_hash(problem, state)),
        }
    }

    /// Empties `batch` into the [prepared](Self::prepare) store. A state not seen before is kept, with the note `fresh`.
    /// `visit` gets each one's id, whether it is new, its node in the store, and its note in the batch. If it returns
    /// `false` for a new one, that is forgotten again.
    #[inline]
    pub fn intern<B>(
        &mut self,
        problem: &impl Problem<S>,
        batch: &mut Nodes<S, B>,
        fresh: N,
        mut visit: impl FnMut(u32, bool, &mut Node<S, N>, B) -> bool,
    ) -> Fallible {
        if let Some(Ids { entries: ids }) = &self.array {
            self.keys.clear();
            for node in batch.iter() {
                self.keys.push(number(problem, &node.state, ids.len())? as u32);
            }
        } else {
            self.hash_batch(problem, batch)?;
            self.index.warm(&self.keys);
        }
        let first = self.len();
        let list = &mut self.nodes.list;
        for (Node { state, data }, &key) in batch.drain().zip(&self.keys) {
            let new_id = list.len() as u32;
            list.push(Node { state, data: fresh });
            let id = if let Some(Ids { entries: ids }) = &mut self.array {
                let entry = &mut ids[key as usize];
                *entry = select_unpredictable(*entry == 0, new_id + 1, *entry);
                *entry - 1
            } else {
                self.index.find_or_insert(list, new_id, key, new_id).0
            };
            list.truncate(new_id as usize + usize::from(id == new_id));
            if !visit(id, id == new_id, &mut list[id as usize], data) && id == new_id {
                match &mut self.array {
                    Some(ids) => ids.entries[key as usize] = 0,
                    None => self.index.remove_newest(key, id),
                }
                list.pop();
            }
        }
        self.nodes.count_from(first, problem);
        Ok(())
    }

    /// The id of `state`. The store must have been prepared last with the result [`Readiness::Ready`].
    #[inline]
    pub fn find(&self, problem: &impl Problem<S>, state: &S) -> Option<u32> {
        let Some(Ids { entries: ids }) = &self.array else {
            return self.index.find(&self.nodes, state, key_hash(problem, state));
        };
        ids.get(problem.dense_index(state))?
            .checked_sub(1)
            .filter(|&id| self[id].state == *state)
    }
}

/// The hash by which a store knows `state`. A numbered state is never hashed itself, as its number is quicker.
#[inline]
fn key_hash<P: SearchProblem>(problem: &P, state: &P::State) -> u32 {
    if problem.dense_len().is_some() {
        hash_of(&problem.dense_index(state))
    } else {
        hash_of(state)
    }
}

impl<S, N, A> Index<u32> for Store<S, N, A> {
    type Output = Node<S, N>;

    #[inline]
    fn index(&self, id: u32) -> &Node<S, N> {
        &self.nodes[id as usize]
    }
}

impl<S, N, A> IndexMut<u32> for Store<S, N, A> {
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
        self.count_from(kept.start, problem);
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
    reserve_a_few(&mut path);
    let mut id = last;
    while id != NONE {
        let (state, parent) = state_and_parent(id);
        path.push(state.clone());
        id = parent;
    }
    path.reverse();
    path
}
