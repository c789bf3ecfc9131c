//! The priority queue of the best-first searches: a heap of *buckets*, each a list of the entries that share a priority.
//!
//! Where costs are small, few priorities are in use at a time, so nearly every entry joins an existing bucket in constant
//! time. Where costs vary widely, it behaves like a plain binary heap. Priorities may come in any order. A bucket is last
//! in, first out.
//!
//! A small cache remembers where the latest buckets are. If a bucket has dropped out of it, `push` opens a second bucket
//! with the same priority. That only changes the order among equal entries.

use crate::search::prelude::*;
use std::collections::BinaryHeap;

/// The size of the cache. It is a prime, so that the multiples of one cost spread over it.
const CACHE_SLOTS: u64 = 127;

/// The least `value` comes first, and among equal values the least `tie_breaker`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority {
    pub value: u64,
    pub tie_breaker: u32,
}

impl Priority {
    /// A priority for a search in which ties do not matter.
    #[inline]
    pub const fn of(value: u64) -> Self {
        Self { value, tie_breaker: 0 }
    }

    /// The factor keeps neighbouring values apart where the tie-breakers are neighbours too.
    #[inline]
    fn cache_slot(self) -> usize {
        (self.value.wrapping_add(11 * u64::from(self.tie_breaker)) % CACHE_SLOTS) as usize
    }
}

/// An entry of a bucket's list, or of the free list.
#[derive(Clone, Copy)]
struct Entry {
    id: u32,
    next: u32,
}

/// A priority and the bucket's anchor in one number, so that comparing takes no branch. The priority is inverted, since
/// the standard heap pops its greatest item.
///
/// ```text
/// | !value: 64 bits | !tie_breaker: 32 bits | anchor: 32 bits |
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bucket(u128);

impl Bucket {
    const UNCACHED: Self = Self::new(Priority::of(0), NONE);

    #[inline]
    const fn new(priority: Priority, anchor: u32) -> Self {
        Self((!priority.value as u128) << 64 | (!priority.tie_breaker as u128) << 32 | anchor as u128)
    }

    #[inline]
    fn priority(self) -> Priority {
        Priority {
            value: !(self.0 >> 64) as u64,
            tie_breaker: !(self.0 >> 32) as u32,
        }
    }

    /// The oldest entry, which leaves last. The others follow it in its list, the newest first.
    #[inline]
    fn anchor(self) -> u32 {
        self.0 as u32
    }
}

pub(super) struct OpenList {
    buckets: BinaryHeap<Bucket>,
    entries: Vec<Entry>,
    /// The head of the list of free entries.
    free: u32,
    /// Empty until there is memory for it.
    cache: Vec<Bucket>,
}

holds_bytes!(OpenList: buckets, entries, cache);
default_of!(OpenList<>: buckets, entries, free = NONE, cache);

impl OpenList {
    pub fn reset(&mut self) {
        self.buckets.clear();
        self.entries.clear();
        self.cache.clear();
        self.free = NONE;
    }

    /// Makes room for `extra` more entries, of any priorities.
    #[inline]
    pub fn reserve(&mut self, extra: usize, budget: &mut MemoryBudget) -> Fallible {
        if self.cache.is_empty() {
            budget.reserve(&mut self.cache, CACHE_SLOTS as usize)?;
            self.cache.resize(CACHE_SLOTS as usize, Bucket::UNCACHED);
        }
        budget.reserve(&mut self.entries, extra)?;
        budget.reserve_heap(&mut self.buckets, extra)
    }

    #[inline(always)]
    pub fn push(&mut self, priority: Priority, id: u32) {
        let entry = self.new_entry(id);
        let cached = &mut self.cache[priority.cache_slot()];
        if cached.priority() == priority
            && let Some(anchor) = self.entries.get_mut(cached.anchor() as usize)
        {
            self.entries[entry as usize].next = std::mem::replace(&mut anchor.next, entry);
        } else {
            *cached = Bucket::new(priority, entry);
            self.buckets.push(*cached);
        }
    }

    /// Takes the first entry, if its priority has this `value`.
    #[inline(always)]
    pub fn pop_at(&mut self, value: u64) -> Option<(Priority, u32)> {
        if self.buckets.peek()?.priority().value == value {
            self.pop()
        } else {
            None
        }
    }

    /// Takes an entry of the least priority.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Priority, u32)> {
        let bucket = *self.buckets.peek()?;
        let newest = self.entries[bucket.anchor() as usize].next;
        let taken = if let Some(&Entry { next, .. }) = self.entries.get(newest as usize) {
            self.entries[bucket.anchor() as usize].next = next;
            newest
        } else {
            self.buckets.pop();
            let cached = &mut self.cache[bucket.priority().cache_slot()];
            if cached.anchor() == bucket.anchor() {
                *cached = Bucket::UNCACHED;
            }
            bucket.anchor()
        };
        let entry = &mut self.entries[taken as usize];
        entry.next = std::mem::replace(&mut self.free, taken);
        Some((bucket.priority(), entry.id))
    }

    #[inline]
    fn new_entry(&mut self, id: u32) -> u32 {
        let entry = Entry { id, next: NONE };
        if let Some(unused) = self.entries.get_mut(self.free as usize) {
            let next_free = std::mem::replace(unused, entry).next;
            std::mem::replace(&mut self.free, next_free)
        } else {
            self.entries.push(entry);
            self.entries.len() as u32 - 1
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn entries_leave_in_the_order_of_a_sorted_set() {
        let mut rng = fastrand::Rng::with_seed(1);
        let shapes = [
            (1, 1),
            (5, 1),
            (300, 1),
            (5000, 1),
            (1 << 40, 1),
            (4, CACHE_SLOTS),
            (9, 1414),
        ];
        for ((spread, step), ties) in shapes.into_iter().flat_map(|shape| [(shape, 1), (shape, 30)]) {
            let mut open = OpenList::default();
            let mut plain = BTreeSet::new();
            let mut last = 0u64;
            for id in 0..20_000 {
                open.reserve(1, &mut MemoryBudget::new(usize::MAX)).unwrap();
                if rng.bool() {
                    let value = (last + step * rng.u64(0..=spread)).saturating_sub(step * rng.u64(0..3));
                    let tie_breaker = rng.u32(..ties);
                    open.push(Priority { value, tie_breaker }, id);
                    plain.insert((Priority { value, tie_breaker }, id));
                    continue;
                }
                let expected = plain.first().map(|entry| entry.0);
                last = expected.map_or(last, |priority| priority.value);
                assert_eq!(open.pop_at(last + 1), None);
                let popped = if rng.bool() { open.pop() } else { open.pop_at(last) };
                assert_eq!(popped.map(|entry| entry.0), expected);
                assert!(popped.is_none_or(|entry| plain.remove(&entry)));
            }
        }
    }
}
