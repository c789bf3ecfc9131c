//! The default of [`heap_bytes`](crate::SearchProblem::heap_bytes): an estimate from what a state writes to a hasher.
//!
//! `Hash` is the only trait of a state that visits its contents. A standard collection writes its length as a `usize`,
//! and then its elements. Spare capacity is invisible, so the weights below allow for an average amount of it.
//! `tests/memory/natural.rs` compares the estimate with the true size for the usual shapes of state.

use std::hash::{Hash, Hasher};

/// The header of a `Vec`, a `String` or a `BTreeSet`.
const HEADER_BYTES: usize = 24;
/// An enum's tag is hashed as an `isize`. It takes one byte in a plain enum, and more beside a payload.
const TAG_BYTES: usize = 3;
/// A B-tree node has eleven slots, however few are in use. A short collection is charged for some of the unused ones.
/// Charging for all would overestimate a short `Vec`, which looks the same to a hasher.
const SPARE_NUMBERS: usize = 3;
const SPARE_STRINGS: usize = 6;
/// Added to each state, since even its smallest collection has a minimum capacity.
const BASE_BYTES: usize = 56;
/// No usual allocator places two blocks closer together than this.
const MIN_BLOCK_DISTANCE: usize = 8;

/// Estimates the heap bytes that `state` owns. It is a constant 0 for a type that has no destructor.
#[inline]
pub(crate) fn estimate_heap_bytes<S: Hash>(state: &S) -> usize {
    if !std::mem::needs_drop::<S>() {
        return 0;
    }
    let mut counter = ByteCounter::default();
    state.hash(&mut counter);
    // The hasher has also seen the fields that lie in the state itself.
    counter.bytes.saturating_sub(size_of::<S>()) + BASE_BYTES
}

#[derive(Default)]
struct ByteCounter {
    bytes: usize,
    previous: Written,
    /// The address of the last slice.
    last_slice: usize,
}

/// What the hasher was given last.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Written {
    /// A `usize`, which may be the length of a collection.
    Length(usize),
    Slice {
        follows_short_length: bool,
    },
    #[default]
    Other,
}

impl ByteCounter {
    /// Numbers that come one at a time are mostly in B-trees, whose nodes are about half full, or in padded tuples.
    #[inline]
    fn count_number<T>(&mut self, _: T) {
        self.bytes += 2 * size_of::<T>() + self.spare_slots() * size_of::<T>();
        self.previous = Written::Other;
    }

    /// How many unused slots to charge for with the next number, which may be alone in a B-tree.
    #[inline]
    fn spare_slots(&self) -> usize {
        if self.previous == Written::Length(1) {
            SPARE_NUMBERS
        } else {
            0
        }
    }
}

impl Hasher for ByteCounter {
    /// Counts a string or a slice of integers. A `Vec` that has grown is between half full and full.
    #[inline]
    fn write(&mut self, slice: &[u8]) {
        let address = slice.as_ptr().addr();
        // An array writes its length too, but has no header. Small arrays can be recognised because they are adjacent
        // in memory.
        let is_inline_array = (1..MIN_BLOCK_DISTANCE).contains(&address.wrapping_sub(self.last_slice));
        if is_inline_array && self.previous != Written::Length(0) {
            self.bytes = self.bytes.saturating_sub(HEADER_BYTES);
        }
        self.bytes += slice.len() + slice.len() / 2;
        self.last_slice = address;
        self.previous = Written::Slice {
            follows_short_length: matches!(self.previous, Written::Length(1..SPARE_STRINGS)),
        };
    }

    /// A string writes no length, but ends with the byte 255.
    #[inline]
    fn write_u8(&mut self, byte: u8) {
        if let (Written::Slice { follows_short_length }, u8::MAX) = (self.previous, byte) {
            self.bytes += HEADER_BYTES * (1 + usize::from(follows_short_length) * SPARE_STRINGS);
            self.previous = Written::Other;
        } else {
            self.count_number(byte);
        }
    }

    #[inline]
    fn write_u16(&mut self, number: u16) {
        self.count_number(number);
    }

    #[inline]
    fn write_u32(&mut self, number: u32) {
        self.count_number(number);
    }

    #[inline]
    fn write_u64(&mut self, number: u64) {
        self.count_number(number);
    }

    #[inline]
    fn write_u128(&mut self, number: u128) {
        self.count_number(number);
    }

    /// This may be the length of a collection or a plain number. Taking it for a length errs on the safe side.
    #[inline]
    fn write_usize(&mut self, number: usize) {
        self.bytes += HEADER_BYTES + self.spare_slots() * size_of::<usize>();
        self.previous = Written::Length(number);
    }

    #[inline]
    fn write_isize(&mut self, _: isize) {
        self.bytes += TAG_BYTES;
        self.previous = Written::Other;
    }

    fn finish(&self) -> u64 {
        self.bytes as u64
    }
}
