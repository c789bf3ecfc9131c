//! A store that keeps its states as bytes, one after another in an arena.
//!
//! States are indexed by their own `Hash`, and not by their bytes. That has two uses. Equal states with different bytes,
//! as with a `HashSet` in them, are still found to be duplicates. And a state that loses a field in packing is not mistaken
//! for another: it is stored apart, and fails the check of its hash when it is unpacked.
//!
//! A state is only unpacked to be expanded. The hooks for a new state run while the real one is still at hand.

use super::decoder::decode;
use super::encoder::encode;
use super::fault::Fault;
use crate::prefetch::prefetch;
use crate::search::bfs::SearchTree;
use crate::search::prelude::*;
use crate::search::store::{HashIndex, Readiness, checked_key_hash, key_hash};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::borrow::{Borrow, Cow};

/// Each state begins at a word of the arena, so that a 32-bit offset reaches 16 GiB.
type Word = [u8; 4];

/// This many first states are compared with their unpacked copies, and then one in [`SAMPLE_INTERVAL`]. The interval is
/// a prime, so that the sample does not always fall on the same kind of move.
const CHECKED_AT_FIRST: u64 = 1024;
const SAMPLE_INTERVAL: u64 = 251;

/// A* often expands a state that it has just stored, so the latest are also kept unpacked. That saves about 7% on a
/// game of patience.
/// The memory limit does not count them, so they are few, and none packs into more than this many bytes.
const RECENT_STATES: usize = 32;
const RECENT_STATE_BYTES: usize = 128;

/// A stored state. It needs no length, since the decoder knows where a value ends.
#[derive(Clone, Copy)]
struct Record {
    first_word: u32,
    hash: u32,
}

/// A state of the prepared batch.
struct Pending {
    bytes: Range<usize>,
    hash: u32,
}

pub(in crate::search) struct PackedStore<S, N> {
    nodes: Vec<Node<Record, N>>,
    arena: Vec<Word>,
    index: HashIndex,
    /// The prepared batch.
    pending: Vec<Pending>,
    pending_bytes: Vec<u8>,
    packed: u64,
    /// The latest small states as they are, each at its id modulo [`RECENT_STATES`].
    recent: [Option<(u32, S)>; RECENT_STATES],
}

holds_bytes!(PackedStore<S, N>: nodes, arena, index, pending, pending_bytes);
default_of!(PackedStore<S, N>: nodes, arena, index, pending, pending_bytes, packed, recent = [const { None }; RECENT_STATES]);

impl<S: State + Serialize + DeserializeOwned, N> PackedStore<S, N> {
    /// The arena from the state `id` on.
    #[inline]
    fn bytes_from(&self, id: u32) -> &[u8] {
        self.arena[self.nodes[id as usize].state.first_word as usize..].as_flattened()
    }

    /// Adds `state` to the prepared batch.
    #[inline]
    fn pack(&mut self, problem: &impl Problem<S>, state: &S) -> Fallible {
        let hash = checked_key_hash(problem, state)?;
        self.index.prefetch_slots(&[hash]);
        let start = self.pending.last().map_or(0, |last| last.bytes.end);
        let bytes = start..encode(state, &mut self.pending_bytes, start)?;
        let is_checked = self.packed < CHECKED_AT_FIRST || self.packed.is_multiple_of(SAMPLE_INTERVAL);
        if is_checked && decode::<S>(&self.pending_bytes[bytes.clone()])? != *state {
            return Err(Fault::NotEqual.into());
        }
        self.packed += 1;
        self.pending.push(Pending { bytes, hash });
        Ok(())
    }

    /// Looking up a duplicate reads its slot, then its node, and then its bytes. This overlaps the cache misses of the last
    /// two steps for the whole batch.
    #[inline]
    fn prefetch_duplicates(&self) {
        let likeliest = || {
            self.pending
                .iter()
                .map(|pending| self.index.likeliest(pending.hash) as usize)
        };
        for id in likeliest() {
            prefetch(&self.nodes, id, 1);
        }
        for node in likeliest().filter_map(|id| self.nodes.get(id)) {
            prefetch(&self.arena, node.state.first_word as usize, 2);
        }
    }

    /// Appends `bytes` to the arena, and returns their first word.
    #[inline]
    fn append(arena: &mut Vec<Word>, bytes: &[u8]) -> u32 {
        let first = arena.len();
        arena.resize(first + bytes.len().div_ceil(size_of::<Word>()), Word::default());
        arena[first..].as_flattened_mut()[..bytes.len()].copy_from_slice(bytes);
        first as u32
    }

    /// Whether the node `id` is `state`, which has been packed as `pending`.
    #[inline]
    fn is_match(&self, id: u32, state: &S, pending: &Pending) -> bool {
        self.nodes[id as usize].state.hash == pending.hash && {
            let stored = self.bytes_from(id);
            stored.starts_with(&self.pending_bytes[pending.bytes.clone()])
                || decode::<S>(stored).is_ok_and(|stored| stored == *state)
        }
    }
}

impl<S: State + Serialize + DeserializeOwned, N> Storage<S, N> for PackedStore<S, N> {
    const HOLDS_STATES: bool = false;

    fn restart(&mut self, _: &impl Problem<S>, _: usize) {
        self.nodes.clear();
        self.arena.clear();
        self.index.reset();
        self.packed = 0;
        self.recent.fill(None);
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
        budget.reserve(&mut self.nodes, batch.len())?;
        if self
            .index
            .prepare(&self.nodes, batch.len(), budget, |record| record.hash)?
            == Readiness::Growing
        {
            return Ok(Readiness::Growing);
        }
        self.pending.clear();
        for node in batch.iter() {
            self.pack(problem, &node.state)?;
        }
        self.prefetch_duplicates();
        let bytes = self.pending.last().map_or(0, |last| last.bytes.end);
        // Each state may need one more word for its padding.
        budget.reserve(&mut self.arena, bytes / size_of::<Word>() + batch.len())?;
        Ok(Readiness::Ready)
    }

    #[inline]
    fn state(&self, problem: &impl Problem<S>, id: u32) -> Fallible<impl Borrow<S>> {
        if let Some((recent_id, state)) = &self.recent[id as usize % RECENT_STATES]
            && *recent_id == id
        {
            return Ok(Cow::Borrowed(state));
        }
        let state: S = decode(self.bytes_from(id))?;
        if key_hash(problem, &state) != self.nodes[id as usize].state.hash {
            return Err(Fault::NotEqual.into());
        }
        Ok(Cow::Owned(state))
    }

    #[inline]
    fn data(&self, id: u32) -> &N {
        &self.nodes[id as usize].data
    }

    #[inline]
    fn data_mut(&mut self, id: u32) -> &mut N {
        &mut self.nodes[id as usize].data
    }
}

impl<S: State + Serialize + DeserializeOwned, N: Copy> Interner<S, N> for PackedStore<S, N> {
    #[inline]
    fn intern<B>(
        &mut self,
        _: &impl Problem<S>,
        batch: &mut Nodes<S, B>,
        fresh: N,
        is_redundant: impl Fn(&N, &B) -> bool,
        mut visit: impl FnMut(Interned<S, N>, B) -> bool,
    ) -> Fallible {
        for (Node { state, data }, pending) in batch.drain().zip(&self.pending) {
            let found = self.index.find(pending.hash, |id| self.is_match(id, &state, pending));
            let mut new_data = fresh;
            let (id, stored_data) = match found {
                Ok(id) if is_redundant(self.data(id), &data) => continue,
                Ok(id) => (id, &mut self.nodes[id as usize].data),
                Err(_) => (self.nodes.len() as u32, &mut new_data),
            };
            let interned = Interned {
                id,
                is_new: found.is_err(),
                state: &state,
                data: stored_data,
            };
            if visit(interned, data)
                && let Err(vacancy) = found
            {
                let record = Record {
                    first_word: Self::append(&mut self.arena, &self.pending_bytes[pending.bytes.clone()]),
                    hash: pending.hash,
                };
                self.nodes.push(Node {
                    state: record,
                    data: new_data,
                });
                self.index.insert::<Record>(vacancy, id);
                if pending.bytes.len() <= RECENT_STATE_BYTES {
                    self.recent[id as usize % RECENT_STATES] = Some((id, state));
                }
            }
        }
        Ok(())
    }
}

impl<S: State + Serialize + DeserializeOwned> SearchTree<S> for PackedStore<S, u32> {
    #[inline]
    fn insert_batch(&mut self, problem: &impl Problem<S>, batch: &mut Nodes<S, u32>) -> Fallible<Option<u32>> {
        let mut goal: Option<u32> = None;
        self.intern(
            problem,
            batch,
            NONE,
            |_, _| true,
            |new, parent| {
                *new.data = parent;
                if goal.is_none() && problem.is_goal(new.state) {
                    goal = Some(new.id);
                }
                true
            },
        )?;
        Ok(goal)
    }
}
