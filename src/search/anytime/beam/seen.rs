//! Approximate duplicate detection for a beam: the fingerprints of recent states, in a table of fixed size.
//!
//! A newer state overwrites the slot of an older one, and two states may share a tag. So there are false positives and
//! false negatives. They can make a sweep a little worse, but never make a solution invalid.

use crate::prefetch::prefetch;
use crate::search::prelude::*;

/// A survivor is remembered for about this many layers. More would cause more cache misses.
const SLOTS_PER_WIDTH: usize = 32;
/// A narrow beam must remember longer to escape a local minimum, and its table is small anyway.
const LEAST_SLOTS: usize = 1 << 12;

pub(super) struct Seen {
    /// The tag of a survivor, and that of a successor in the current layer. One cache miss loads both.
    slots: Vec<[u32; 2]>,
    /// It is mixed into the tags of successors, so those of earlier layers need no clearing.
    layer: u32,
}

holds_bytes!(Seen: slots);

impl Seen {
    pub fn new(width: usize, memory: usize) -> Self {
        Self {
            slots: vec![[0; 2]; (SLOTS_PER_WIDTH * width).max(LEAST_SLOTS).min(memory / 32 + 1)],
            layer: 0,
        }
    }

    /// The slot of a fingerprint, and its tag, which is never 0.
    #[inline]
    fn locate(&self, fingerprint: u64) -> (usize, u32) {
        (
            (((fingerprint >> 32) * self.slots.len() as u64) >> 32) as usize,
            fingerprint as u32 | 1,
        )
    }

    #[inline]
    pub fn prefetch(&self, fingerprint: u64) {
        prefetch(&self.slots, self.locate(fingerprint).0, 1);
    }

    /// Whether a successor has neither survived before nor been generated in this layer. It is recorded as generated.
    #[inline]
    pub fn is_new(&mut self, fingerprint: u64) -> bool {
        let (slot, tag) = self.locate(fingerprint);
        let [survivor, successor] = &mut self.slots[slot];
        let layer_tag = tag.wrapping_add(self.layer << 1);
        (*survivor != tag) & (std::mem::replace(successor, layer_tag) != layer_tag)
    }

    #[inline]
    pub fn add_survivor(&mut self, fingerprint: u64) {
        let (slot, tag) = self.locate(fingerprint);
        self.slots[slot][0] = tag;
    }

    pub fn begin_layer(&mut self) {
        self.layer = self.layer.wrapping_add(1);
    }
}
