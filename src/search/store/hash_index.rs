//! An open-addressing table from states to node ids.
//!
//! A slot is 32 bits. There are fewer nodes than slots, so an id fits into the bits that index the slots. The other
//! bits keep a part of the hash, which saves most comparisons with other states:
//!
//! ```text
//! hash   | tag | first slot to try |
//! slot   | tag | node id           |
//! ```

use super::{MemoryBudget, Node, Nodes, Problem, Readiness, State, holds_bytes, is_on_heap, move_down};
use crate::error::{Fallible, OUT_OF_MEMORY};
use crate::prefetch::touch;
use std::hint::{black_box, select_unpredictable};
use std::ops::Range;

const EMPTY: u32 = u32::MAX;
/// From this size on, memory matters more than the cost of a rebuild.
const LARGE_SLOTS: usize = 1 << 20;
/// Up to this size a table stays in the cache.
const SMALL_SLOTS: usize = 1 << 14;
/// How many nodes are rehashed, and how many slots cleared, between two checks of the clock.
const REHASH_CHUNK: usize = 1 << 11;
const CLEAR_CHUNK: usize = 1 << 16;

#[derive(Default)]
pub(crate) struct HashIndex {
    slots: Vec<u32>,
    /// How many nodes the table can take; 0 during a rebuild.
    capacity: usize,
    /// The target of the last rebuild, and how many nodes it has inserted.
    plan: Sizing,
    rehashed: usize,
    pub growth: Growth,
    /// The hash of each node, if its state is on the heap. Hashing it again in a rebuild would miss the cache for each
    /// of its allocations.
    hashes: Vec<u32>,
}

holds_bytes!(HashIndex: slots, hashes);

/// How a table grows up to a few megabytes.
#[derive(Clone, Copy, Default)]
pub(crate) enum Growth {
    /// Twofold from half a megabyte, for one of many tables that share a large search.
    #[cfg_attr(
        not(feature = "parallel"),
        expect(dead_code, reason = "only the shards of a parallel search are many")
    )]
    Shard,
    /// Fourfold up to a megabyte and then twofold, which takes no more than an indexed map of the usual kind.
    #[default]
    Usual,
    /// Eightfold while it stays in the cache, where a few kilobytes do not matter. That saves a short search most
    /// rebuilds.
    Roomy,
}

impl Growth {
    /// The fastest growth that is harmless under this limit.
    pub fn within(memory: usize) -> Self {
        if memory >= 4 << 20 { Self::Roomy } else { Self::Usual }
    }
}

#[derive(Clone, Copy, Default)]
struct Sizing {
    slots: usize,
    capacity: usize,
}

impl Sizing {
    /// A large table is at most half full, and doubles. A smaller one may trade space for fewer collisions and rebuilds.
    fn new(nodes: usize, growth: Growth) -> Option<Self> {
        let (sizes, sixteenths): (&[usize], usize) = match growth {
            Growth::Shard => (&[1 << 17, 1 << 18, 1 << 19], 8),
            Growth::Usual => (
                &[1 << 6, 1 << 8, 1 << 10, 1 << 12, 1 << 14, 1 << 16, 1 << 18, 1 << 19],
                7,
            ),
            Growth::Roomy => (&[1 << 9, 1 << 12, 1 << 14, 1 << 16, 1 << 18, 1 << 19], 8),
        };
        let plan = |&slots: &usize| Self {
            slots,
            capacity: slots / 16 * if slots < SMALL_SLOTS { 4 } else { sixteenths },
        };
        sizes.iter().map(plan).find(|plan| plan.capacity >= nodes).or_else(|| {
            let slots = nodes.checked_mul(2)?.checked_next_power_of_two()?.max(LARGE_SLOTS);
            u32::try_from(slots - 1).is_ok().then_some(Self {
                slots,
                capacity: slots / 2,
            })
        })
    }
}

impl HashIndex {
    pub fn reset(&mut self) {
        self.capacity = 0;
        self.plan = Sizing::default();
        self.slots.clear();
        self.hashes.clear();
    }

    /// Frees its memory.
    pub fn release(&mut self) {
        *self = Self {
            growth: self.growth,
            ..Self::default()
        };
    }

    /// Makes room in the table of `nodes` for `extra` more. A rebuild inserts them by this `hash`.
    #[inline]
    pub fn prepare<S, N>(
        &mut self,
        nodes: &[Node<S, N>],
        extra: usize,
        budget: &mut MemoryBudget,
        hash: impl Fn(&S) -> u32,
    ) -> Fallible<Readiness> {
        let needed = nodes.len() + extra;
        if is_on_heap::<S>() {
            let missing = needed - self.hashes.len();
            budget.reserve(&mut self.hashes, missing)?;
        }
        if needed <= self.capacity {
            return Ok(Readiness::Ready);
        }
        let mut known = std::mem::take(&mut self.hashes);
        let readiness = self.rebuild_some(nodes.len(), needed, budget, &mut |ids, hashes| {
            if is_on_heap::<S>() {
                known.extend(
                    nodes[known.len().min(ids.end)..ids.end]
                        .iter()
                        .map(|node| hash(&node.state)),
                );
                hashes.extend_from_slice(&known[ids]);
            } else {
                hash_all(&nodes[ids], hashes, &hash);
            }
        });
        self.hashes = known;
        readiness
    }

    /// Takes a step towards a table for `needed` nodes, of which `len` exist. `hash` gives the hashes of some of them.
    #[cold]
    fn rebuild_some(
        &mut self,
        len: usize,
        needed: usize,
        budget: &mut MemoryBudget,
        hash: &mut dyn FnMut(Range<usize>, &mut Vec<u32>),
    ) -> Fallible<Readiness> {
        if needed > self.plan.capacity {
            let plan = Sizing::new(needed, self.growth).ok_or(OUT_OF_MEMORY)?;
            self.reset();
            budget.renew(&mut self.slots, plan.slots)?;
            self.plan = plan;
            self.rehashed = 0;
        }
        self.slots
            .resize(self.plan.slots.min(self.slots.len() + CLEAR_CHUNK), EMPTY);
        if self.slots.len() < self.plan.slots {
            return Ok(Readiness::Growing);
        }

        let mask = self.mask();
        let end = len.min(self.rehashed + REHASH_CHUNK);
        let mut hashes: Vec<u32> = Vec::new();
        hash(self.rehashed..end, &mut hashes);
        self.prefetch_slots(&hashes);
        for (id, hash) in (self.rehashed as u32..).zip(hashes) {
            let mut at = hash & mask;
            while self.slots[at as usize] != EMPTY {
                at = at.wrapping_add(1) & mask;
            }
            self.slots[at as usize] = hash & !mask | id;
        }
        self.rehashed = end;
        if end < len {
            return Ok(Readiness::Growing);
        }
        self.capacity = self.plan.capacity;
        Ok(Readiness::Ready)
    }

    #[inline]
    fn mask(&self) -> u32 {
        self.slots.len().wrapping_sub(1) as u32
    }

    /// Prefetches the slots of a whole batch, so that the cache misses overlap.
    #[inline]
    pub fn prefetch_slots(&self, hashes: &[u32]) {
        if self.slots.len() > SMALL_SLOTS {
            let mask = self.mask();
            for hash in hashes {
                touch(&self.slots, (hash & mask) as usize);
            }
        }
    }

    /// Empties `batch` into `nodes`, for which the table is prepared, and keeps the new states, in order. `hashes` are
    /// those of the batch.
    #[inline]
    pub fn insert_new<S: State, N: Copy>(
        &mut self,
        problem: &impl Problem<S>,
        nodes: &mut Nodes<S, N>,
        batch: &mut Nodes<S, N>,
        hashes: &[u32],
    ) {
        self.prefetch_slots(hashes);
        let first = nodes.len();
        nodes.list.append(&mut batch.list);
        let list = nodes.list.as_mut_slice();
        let mut kept = first;
        for (candidate, &hash) in (first..).zip(hashes.iter()) {
            let (_, is_new) = self.find_or_insert(list, candidate as u32, hash, kept as u32);
            move_down(list, candidate, kept);
            kept += usize::from(is_new);
        }
        nodes.settle(problem, first..kept, batch);
    }

    /// The id of the node that equals `nodes[candidate]`. If there is none, inserts `new_id` and returns it. Also
    /// returns whether it did.
    ///
    /// Whether a state is new is unpredictable, so nothing branches on it: at an empty slot the candidate is compared
    /// with itself, and a duplicate has its slot written again. A state on the heap does branch, as it takes longer to
    /// compare than a misprediction costs.
    #[inline]
    fn find_or_insert<S: Eq, N>(
        &mut self,
        nodes: &[Node<S, N>],
        candidate: u32,
        hash: u32,
        new_id: u32,
    ) -> (u32, bool) {
        let mask = self.mask();
        let tag = hash & !mask;
        let state = &nodes[candidate as usize].state;
        let mut at = hash & mask;
        loop {
            let slot = &mut self.slots[at as usize];
            let empty = *slot == EMPTY;
            let entry = select_unpredictable(empty, tag | new_id, *slot);
            let rival = select_unpredictable(empty, candidate, *slot & mask);
            let is_settled = is_on_heap::<S>() && empty;
            if is_settled {
                self.hashes.push(hash);
            }
            // A state with a NaN differs from itself.
            if is_settled || entry & !mask == tag && (nodes[rival as usize].state == *state || black_box(empty)) {
                *slot = entry;
                return (entry & mask, empty);
            }
            at = at.wrapping_add(1) & mask;
        }
    }

    /// The id of a node with this `hash`, if one is in the first two slots that it may take. Otherwise a number that is
    /// not an id.
    ///
    /// Nearly every lookup ends in those two slots. In which of them is hard to predict, so both are read at once.
    #[inline(always)]
    pub fn likeliest(&self, hash: u32) -> u32 {
        let mask = self.mask();
        // Where the tags agree they cancel out, and leave the id. Everything else is at least `mask`.
        let id_at = |at: u32| self.slots[(at & mask) as usize] ^ hash & !mask;
        id_at(hash).min(id_at(hash.wrapping_add(1)))
    }

    /// The id of the node with this `hash` for which `is_match` holds, or else the slot that such a node would take.
    #[inline(always)]
    pub fn find(&self, hash: u32, mut is_match: impl FnMut(u32) -> bool) -> Result<u32, Vacancy> {
        let mask = self.mask();
        let slot = |at: u32| self.slots[(at & mask) as usize];
        let tag = hash & !mask;
        let id = self.likeliest(hash);
        if id < mask && is_match(id) {
            return Ok(id);
        }
        // Stepping over a first slot of another tag without a branch saves a misprediction.
        let is_other = (slot(hash) != EMPTY) & (slot(hash) ^ tag > mask);
        let mut at = hash.wrapping_add(is_other.into());
        while slot(at) != EMPTY {
            if slot(at) ^ tag < mask && is_match(slot(at) ^ tag) {
                return Ok(slot(at) ^ tag);
            }
            at = at.wrapping_add(1);
        }
        Err(Vacancy { at: at & mask, hash })
    }

    /// Inserts the node `id`, which is the newest, into the prepared table.
    #[inline]
    pub fn insert<S>(&mut self, Vacancy { at, hash }: Vacancy, id: u32) {
        self.slots[at as usize] = hash & !self.mask() | id;
        if is_on_heap::<S>() {
            self.hashes.push(hash);
        }
    }
}

/// The empty slot at which a lookup has ended.
#[derive(Clone, Copy, Default)]
pub(crate) struct Vacancy {
    at: u32,
    hash: u32,
}

impl Vacancy {
    /// The hash that was looked up.
    pub fn hash(self) -> u32 {
        self.hash
    }
}

#[inline]
pub(crate) fn hash_all<S, N>(nodes: &[Node<S, N>], hashes: &mut Vec<u32>, hash: impl Fn(&S) -> u32) {
    hashes.resize(nodes.len(), 0);
    for at in 0..nodes.len() {
        hashes[at] = hash(&nodes[at].state);
    }
}
