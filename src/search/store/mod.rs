//! Where the drivers keep their states.
//!
//! Each state is stored once, as a [`Node`] in a list, and its index there is its 32-bit id. A separate table detects
//! duplicates, by their hash or by the problem's own dense index. States arrive in batches, so that the cache misses of
//! their lookups overlap. All buffers grow through a [`MemoryBudget`].

mod budget;
mod bytes;
mod dense;
mod hash_index;
mod hashing;
mod in_edges;
mod nodes;
mod storage;

pub(crate) use budget::MemoryBudget;
pub(super) use bytes::{Bytes, default_of, holds_bytes, sum_of};
pub(super) use dense::{Ids, Numbering, Seen, number, zeros};
pub(super) use hash_index::{Growth, HashIndex, Vacancy, hash_all};
pub(super) use hashing::{fingerprint_of, hash_of};
pub(super) use in_edges::InEdges;
pub(super) use nodes::{Node, Nodes, Problem, State, UNMEASURED};
pub(super) use storage::{Interned, Interner, Storage};

use crate::SearchProblem;
use crate::error::Fallible;
use budget::reserve_a_few;
use dense::DenseArray;
use std::borrow::Borrow;
use std::ops::{Index, IndexMut, Range};

/// The id of no node.
pub(super) const NONE: u32 = u32::MAX;
/// About how many nodes and their index fit into the cache.
const CACHED_NODES: usize = 1 << 15;
/// How many nodes are inserted into a new dense array between two checks of the clock.
const FILL_CHUNK: usize = 1 << 11;

/// Whether a state may own heap memory. BFS and A* look such states up after each expansion: a duplicate that is
/// dropped at once frees memory that is still in the cache, for the next successor.
pub(super) const fn is_on_heap<S>() -> bool {
    std::mem::needs_drop::<S>()
}

/// Whether a store can take a batch.
#[derive(Clone, Copy, PartialEq, Eq)]
#[must_use]
pub(crate) enum Readiness {
    Ready,
    /// Its index is being rebuilt in steps, so that the clock can be read. Call again.
    Growing,
}

/// `A` is what it keeps for each dense index. That decides how states are inserted: by [`insert_new`](Self::insert_new)
/// for [`Seen`], and by [`intern`](Interner::intern) for [`Ids`].
pub(crate) struct Store<S, N, A> {
    nodes: Nodes<S, N>,
    numbering: Option<Numbering>,
    /// Finds states by their hashes, or by those of their dense indices, until `array` replaces it.
    index: HashIndex,
    array: Option<A>,
    /// The number of nodes at which the array pays off. Once the array exists, how many nodes have yet to be inserted
    /// into it.
    break_even: usize,
    not_in_array: usize,
    /// The hash or the dense index of each state of a batch.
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

    /// If there is no memory for the array, the store keeps hashing.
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
        if problem.dense_len().is_some() {
            self.keys.clear();
            for node in batch {
                self.keys.push(checked_key_hash(problem, &node.state)?);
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
    /// Empties `batch` into the [prepared](Self::prepare) store, and keeps the new states, in order. Returns their ids.
    #[inline(never)]
    pub fn insert_new(&mut self, problem: &impl Problem<S>, batch: &mut Nodes<S, N>) -> Fallible<Range<usize>> {
        let first = self.len();
        if let (Some(seen), Some(len)) = (&mut self.array, problem.dense_len()) {
            self.nodes.list.append(&mut batch.list);
            let nodes = self.nodes.list.as_mut_slice();
            let mut kept = first;
            // Most candidates are duplicates. A first loop finds those without writing to the array, so that no read has
            // to wait for a write, and the second only visits the others.
            let mut numbers = [0; u64::BITS as usize];
            for start in (first..nodes.len()).step_by(numbers.len()) {
                let mut unseen: u64 = 0;
                for (offset, (node, slot)) in nodes[start..].iter().zip(&mut numbers).enumerate() {
                    *slot = number(problem, &node.state, len)?;
                    unseen |= u64::from(!seen.contains(*slot)) << offset;
                }
                while unseen != 0 {
                    let offset = unseen.trailing_zeros() as usize;
                    unseen &= unseen - 1;
                    move_down(nodes, start + offset, kept);
                    kept += usize::from(seen.insert(numbers[offset]));
                }
            }
            self.nodes.settle(problem, first..kept, batch);
        } else {
            self.hash_batch(problem, batch)?;
            self.index.insert_new(problem, &mut self.nodes, batch, &self.keys);
        }
        Ok(first..self.len())
    }
}

impl<S: State, N: Copy, A: DenseArray> Storage<S, N> for Store<S, N, A> {
    const HOLDS_STATES: bool = true;

    fn restart(&mut self, problem: &impl Problem<S>, memory: usize) {
        self.reset(Numbering::of(problem, memory));
        self.set_growth(A::growth_within(memory));
    }

    #[inline]
    fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    fn prepare_for<B>(
        &mut self,
        problem: &impl Problem<S>,
        batch: &Nodes<S, B>,
        budget: &mut MemoryBudget,
    ) -> Fallible<Readiness> {
        self.prepare(problem, batch.len(), budget)
    }

    #[inline]
    fn state(&self, _: &impl Problem<S>, id: u32) -> Fallible<impl Borrow<S>> {
        Ok(&self[id].state)
    }

    #[inline]
    fn data(&self, id: u32) -> &N {
        &self[id].data
    }

    #[inline]
    fn data_mut(&mut self, id: u32) -> &mut N {
        &mut self[id].data
    }
}

impl<S: State, N: Copy> Interner<S, N> for Store<S, N, Ids> {
    #[inline]
    fn intern<B>(
        &mut self,
        problem: &impl Problem<S>,
        batch: &mut Nodes<S, B>,
        fresh: N,
        is_redundant: impl Fn(&N, &B) -> bool,
        mut visit: impl FnMut(Interned<S, N>, B) -> bool,
    ) -> Fallible {
        if let Some(Ids { entries: ids }) = &self.array {
            self.keys.clear();
            for node in batch.iter() {
                self.keys.push(number(problem, &node.state, ids.len())? as u32);
            }
        } else {
            self.hash_batch(problem, batch)?;
            self.index.prefetch_slots(&self.keys);
        }
        let first = self.len();
        let list = &mut self.nodes.list;
        // Testing `dense_len` lets the compiler drop the array's code for a problem that has no dense index.
        let mut array = self.array.as_mut().filter(|_| problem.dense_len().is_some());
        for (Node { state, data }, &key) in batch.drain().zip(&self.keys) {
            let found = match &array {
                Some(ids) => ids.entries[key as usize].checked_sub(1).ok_or(Vacancy::default()),
                None => self.index.find(key, |id| list[id as usize].state == state),
            };
            if found.is_ok_and(|id| is_redundant(&list[id as usize].data, &data)) {
                continue;
            }
            let id = found.unwrap_or(list.len() as u32);
            if found.is_err() {
                list.push(Node { state, data: fresh });
            }
            let node = &mut list[id as usize];
            let interned = Interned {
                id,
                is_new: found.is_err(),
                state: &node.state,
                data: &mut node.data,
            };
            let is_wanted = visit(interned, data);
            match (found, &mut array) {
                (Ok(_), _) => {}
                (Err(_), _) if !is_wanted => list.truncate(id as usize),
                (Err(_), Some(ids)) => ids.record(key as usize, id),
                (Err(vacancy), None) => self.index.insert::<S>(vacancy, id),
            }
        }
        self.nodes.count_from(first, problem);
        Ok(())
    }
}

impl<S: State, N: Copy> Store<S, N, Ids> {
    /// The id of `state`. The last call to prepare the store must have returned [`Readiness::Ready`].
    #[inline]
    pub fn find(&self, problem: &impl Problem<S>, state: &S) -> Option<u32> {
        let is_match = |id: u32| self[id].state == *state;
        match &self.array {
            Some(ids) => ids
                .entries
                .get(problem.dense_index(state))?
                .checked_sub(1)
                .filter(|&id| is_match(id)),
            None => self.index.find(key_hash(problem, state), is_match).ok(),
        }
    }
}

/// The hash by which a store finds `state`. If there is a dense index, that is hashed instead, which is quicker.
#[inline]
pub(super) fn key_hash<P: SearchProblem>(problem: &P, state: &P::State) -> u32 {
    if problem.dense_len().is_some() {
        hash_of(&problem.dense_index(state))
    } else {
        hash_of(state)
    }
}

/// As [`key_hash`], for a state that is about to be stored. It is an error if its dense index is out of range.
#[inline]
pub(super) fn checked_key_hash<P: SearchProblem>(problem: &P, state: &P::State) -> Fallible<u32> {
    Ok(match problem.dense_len() {
        Some(len) => hash_of(&number(problem, state, len)?),
        None => hash_of(state),
    })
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
    /// Finishes inserting `batch`, of which the nodes `kept` stay.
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
