//! Growing buffers within the memory limit.
//!
//! How a buffer grows never depends on the limit, which only allows a step or refuses it. So a search that fits into
//! some limit also fits into any higher one.

use super::{Bytes, NONE};
use crate::error::{Fallible, OUT_OF_MEMORY};
use std::collections::BinaryHeap;

/// A buffer below this size takes up to sixteen times what it needs. In a short search, the allocator would cost more than the rest.
const TINY_BYTES: usize = 2 << 10;
/// A smaller buffer doubles, which copies least. A larger one grows by a quarter at most, which wastes least.
const SMALL_BYTES: usize = 128 << 10;

/// Gives a list that grows outside a [`MemoryBudget`] its first few hundred bytes. A short search would otherwise spend
/// 5% of its time on doubling such lists.
#[inline]
pub(super) fn reserve_a_few<T>(list: &mut Vec<T>) {
    let few = (384 / size_of::<T>().max(1)).min(32);
    list.reserve(few.saturating_sub(list.len()));
}

/// The memory that a driver may still take.
pub(crate) struct MemoryBudget {
    free: usize,
    /// How far the limit may be exceeded during a reallocation, when a buffer exists twice.
    slack: usize,
}

impl MemoryBudget {
    #[inline]
    pub fn new(limit: usize) -> Self {
        Self {
            free: limit,
            slack: limit / 5 * 2,
        }
    }

    /// What `holder` leaves of `limit`.
    #[inline]
    pub fn beside(holder: &impl Bytes, limit: usize) -> Fallible<Self> {
        let mut budget = Self::new(limit);
        // This runs at every expansion of a short search, so it skips the counting if there is no limit.
        if limit < usize::MAX {
            budget.take(holder.bytes())?;
        }
        Ok(budget)
    }

    /// An equal share, for one of `parts` that grow in parallel.
    pub fn share(&self, parts: usize) -> Self {
        Self {
            free: self.free / parts,
            slack: self.slack / parts,
        }
    }

    /// Sets `bytes` aside for what is allocated elsewhere.
    #[inline]
    pub fn take(&mut self, bytes: usize) -> Fallible {
        self.free = self.free.checked_sub(bytes).ok_or(OUT_OF_MEMORY)?;
        Ok(())
    }

    /// Makes room in `buffer` for `extra` more items. Its length stays below [`NONE`], so that ids fit into 32 bits.
    #[inline]
    pub fn reserve<T>(&mut self, buffer: &mut Vec<T>, extra: usize) -> Fallible {
        if buffer.capacity() - buffer.len() >= extra {
            Ok(())
        } else {
            self.grow(buffer, extra)
        }
    }

    #[inline]
    pub fn reserve_heap<T: Ord>(&mut self, heap: &mut BinaryHeap<T>, extra: usize) -> Fallible {
        if heap.capacity() - heap.len() < extra {
            let wanted = self.allow(size_of::<T>(), heap.capacity(), heap.len().saturating_add(extra))?;
            heap.try_reserve_exact(wanted - heap.len()).map_err(|_| OUT_OF_MEMORY)?;
        }
        Ok(())
    }

    #[cold]
    fn grow<T>(&mut self, buffer: &mut Vec<T>, extra: usize) -> Fallible {
        let wanted = self.allow(size_of::<T>(), buffer.capacity(), buffer.len().saturating_add(extra))?;
        buffer
            .try_reserve_exact(wanted - buffer.len())
            .map_err(|_| OUT_OF_MEMORY)
    }

    /// The capacity to which a buffer of `held` items of this `size` grows, to take `needed`.
    fn allow(&mut self, size: usize, held: usize, needed: usize) -> Fallible<usize> {
        let size = size.max(1);
        let doubled = needed
            .checked_next_power_of_two()
            .filter(|_| needed < NONE as usize)
            .ok_or(OUT_OF_MEMORY)?;
        let wanted = if doubled <= TINY_BYTES / size {
            (16 * doubled).min(TINY_BYTES / size)
        } else if doubled <= SMALL_BYTES / size {
            doubled
        } else {
            needed.next_multiple_of(doubled.div_ceil(8))
        };
        let wanted = wanted.min(NONE as usize);
        let bytes = wanted
            .checked_mul(size)
            .filter(|&bytes| bytes <= self.free.saturating_add(self.slack));
        self.take(bytes.ok_or(OUT_OF_MEMORY)? - held * size)?;
        Ok(wanted)
    }

    /// Empties `buffer` and makes room for `len` items. The old allocation is freed first, so the two never coexist.
    pub fn renew<T>(&mut self, buffer: &mut Vec<T>, len: usize) -> Fallible {
        buffer.clear();
        if buffer.capacity() < len {
            self.free = self.free.saturating_add(buffer.bytes());
            *buffer = Vec::new();
            self.take(len.saturating_mul(size_of::<T>()))?;
            buffer.try_reserve_exact(len).map_err(|_| OUT_OF_MEMORY)?;
        }
        Ok(())
    }
}
