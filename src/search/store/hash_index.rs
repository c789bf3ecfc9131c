//! An open-addressing table from states to node ids.
//!
//! A slot is 32 bits. There are fewer nodes than slots, so an id fits the bits that number the slots, and the rest
//! keep a part of the hash, which spares most comparisons with other states:
//!
//! ```text
//! hash   | tag | first slot to try |
//! slot   | tag | node id           |
//! ```

use super::{Node, Room, bytes_of};
use crate::SearchError;
use crate::error::OUT_OF_MEMORY;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};
use std::hint::{black_box, select_unpredictable};

const EMPTY: u32 = u32::MAX;
const MIN_SLOTS: usize = 32;
/// Up to this size the table stays in the cache.
const SMALL_SLOTS: usize = 1 << 17;
/// How much the tables of one search may take before they turn frugal.
const ROOMY_BYTES: usize = 4 << 20;
/// How many nodes are filed again, and how many slots cleared, between two looks at the clock.
const REFILE_CHUNK: usize = 1 << 13;
const CLEAR_CHUNK: usize = 1 << 16;

/// A hash whose every bit is well mixed, and the same on each run.
#[inline]
pub(crate) fn hash_of<S: Hash>(state: &S) -> u32 {
    (FxBuildHasher.hash_one(state).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

#[derive(Default)]
pub(super) struct HashIndex {
    slots: Vec<u32>,
    /// How many nodes the table can take; 0 during a rebuild.
    capacity: usize,
    /// What the last rebuild aimed at, and how many nodes it has filed.
    plan: Plan,
    refiled: usize,
    /// The search has `1 << shift` tables.
    shift: u32,
}

#[derive(Clone, Copy, Default)]
struct Plan {
    slots: usize,
    capacity: usize,
}

impl Plan {
    /// A table is at most half full. Up to `roomy_bytes` it trades space for fewer collisions and rebuilds: it grows
    /// eightfold, and while it is tiny it does so when it is an eighth full.
    fn new(nodes: usize, roomy_bytes: usize) -> Option<Self> {
        let sizes = std::iter::successors(Some(MIN_SLOTS), |slots| Some(slots * 8));
        let mut roomy = sizes
            .take_while(|slots| slots * size_of::<u32>() <= roomy_bytes)
            .map(|slots| Self { slots, capacity: slots / if slots < SMALL_SLOTS { 8 } else { 2 } });
        roomy.find(|plan| plan.capacity >= nodes).or_else(|| {
            let slots = nodes.checked_mul(2)?.checked_next_power_of_two()?.max(MIN_SLOTS);
            u32::try_from(slots - 1).is_ok().then_some(Self { slots, capacity: slots / 2 })
        })
    }
}

impl HashIndex {
    /// Empties the table, to be one of `1 << shift`.
    pub fn reset(&mut self, shift: u32) {
        (self.capacity, self.plan, self.shift) = (0, Plan::default(), shift);
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.slots)
    }

    /// Gets the table and `nodes` ready for `extra` more. `false` means that a rebuild is under way: call again.
    #[inline]
    pub fn prepare<S: Hash, D>(
        &mut self,
        nodes: &mut Vec<Node<S, D>>,
        extra: usize,
        room: &mut Room,
    ) -> Result<bool, SearchError> {
        let needed = nodes.len() + extra;
        let is_ready = needed <= self.capacity || self.rebuild_some(nodes, needed, room)?;
        room.reserve_ahead(nodes, extra, self.plan.capacity).map(|()| is_ready)
    }

    #[cold]
    fn rebuild_some<S: Hash, D>(
        &mut self,
        nodes: &[Node<S, D>],
        needed: usize,
        room: &mut Room,
    ) -> Result<bool, SearchError> {
        if needed > self.plan.capacity {
            let roomy_bytes = (ROOMY_BYTES >> self.shift).max(SMALL_SLOTS * size_of::<u32>());
            let plan = Plan::new(needed, roomy_bytes.min(room.free() / 8)).ok_or(OUT_OF_MEMORY)?;
            self.reset(self.shift);
            room.renew(&mut self.slots, plan.slots)?;
            (self.plan, self.refiled) = (plan, 0);
        }
        self.slots.resize(self.plan.slots.min(self.slots.len() + CLEAR_CHUNK), EMPTY);
        if self.slots.len() < self.plan.slots {
            return Ok(false);
        }

        let (mask, end) = (self.mask(), nodes.len().min(self.refiled + REFILE_CHUNK));
        for (id, node) in (self.refiled as u32..).zip(&nodes[self.refiled..end]) {
            let hash = hash_of(&node.state);
            let mut at = hash & mask;
            while self.slots[at as usize] != EMPTY {
                at = at.wrapping_add(1) & mask;
            }
            self.slots[at as usize] = hash & !mask | id;
        }
        self.refiled = end;
        if end == nodes.len() {
            self.capacity = self.plan.capacity;
        }
        Ok(end == nodes.len())
    }

    #[inline]
    fn mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    /// Reads the slots of a whole batch, so that their cache misses overlap.
    #[inline]
    pub fn warm(&self, hashes: impl Iterator<Item = u32>) {
        if self.slots.len() << self.shift > SMALL_SLOTS {
            let mask = self.mask();
            black_box(hashes.fold(0, |sum, hash| sum ^ self.slots[(hash & mask) as usize]));
        }
    }

    /// The id of the node that equals `nodes[candidate]`. If there is none, files `new_id` and returns it.
    /// Also returns whether it did.
    ///
    /// Whether a state is new is a coin toss that no processor predicts, so nothing branches on it: at an empty slot
    /// the candidate is compared with itself, and a known state has its slot written again.
    #[inline]
    pub fn find_or_file<S: Eq, D>(
        &mut self,
        nodes: &[Node<S, D>],
        candidate: u32,
        hash: u32,
        new_id: u32,
    ) -> (u32, bool) {
        let mask = self.mask();
        let (tag, state) = (hash & !mask, &nodes[candidate as usize].state);
        let mut at = hash & mask;
        loop {
            let slot = &mut self.slots[at as usize];
            let empty = *slot == EMPTY;
            let entry = select_unpredictable(empty, tag | new_id, *slot);
            let rival = select_unpredictable(empty, candidate, *slot & mask);
            if entry & !mask == tag && nodes[rival as usize].state == *state {
                *slot = entry;
                return (entry & mask, empty);
            }
            at = at.wrapping_add(1) & mask;
        }
    }

    pub fn find<S: Eq + Hash, D>(&self, nodes: &[Node<S, D>], state: &S) -> Option<u32> {
        let (hash, mask) = (hash_of(state), self.mask());
        (0..=mask)
            .map(|probes| self.slots[(hash.wrapping_add(probes) & mask) as usize])
            .take_while(|&slot| slot != EMPTY)
            .filter(|slot| (slot ^ hash) & !mask == 0)
            .map(|slot| slot & mask)
            .find(|&id| nodes[id as usize].state == *state)
    }
}
