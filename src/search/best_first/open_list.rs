//! The priority queue of A*: a heap of *buckets*, each a list of entries that share a priority.
//!
//! Where costs are small, few priorities are in use at a time, so nearly every entry joins a bucket that is there, in
//! constant time. Where they are wide, it is a plain heap. Priorities may come in any order. Among equals the newest
//! comes out first, which favours the deepest node.
//!
//! A small table remembers where the latest buckets are. One that it has forgotten only gets a twin.

use crate::search::prelude::*;
use std::collections::BinaryHeap;

/// The size of the table. It is a prime, so that multiples of one cost spread over it.
const REMEMBERED: u64 = 127;

/// An entry of a bucket's list, or of the list of free entries.
#[derive(Clone, Copy)]
struct Entry {
    id: u32,
    next: u32,
}

/// A priority, a serial number and an anchor, in one number so that comparing takes no branch. The greatest is due first: the
/// least priority, and of twins the later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bucket(u128);

impl Bucket {
    const FORGOTTEN: Self = Self::new(0, 0, NONE);

    /// When the `serial` numbers wrap, only a tie goes the other way.
    #[inline]
    const fn new(priority: u64, serial: u32, anchor: u32) -> Self {
        Self((!priority as u128) << 64 | (serial as u128) << 32 | anchor as u128)
    }

    #[inline]
    fn priority(self) -> u64 {
        !(self.0 >> 64) as u64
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
    /// The first of the entries that are free to use again.
    free: u32,
    /// The latest bucket for each remainder of a priority. Empty until there is room for it.
    latest: Vec<Bucket>,
    serial: u32,
}

holds_bytes!(OpenList: buckets, entries, latest);
default_of!(OpenList<>: buckets, entries, free = NONE, latest, serial);

impl OpenList {
    pub fn reset(&mut self) {
        self.buckets.clear();
        self.entries.clear();
        self.latest.clear();
        self.free = NONE;
        self.serial = 0;
    }

    /// Makes room for `extra` more entries, wherever they will go.
    #[inline]
    pub fn reserve(&mut self, extra: usize, budget: &mut MemoryBudget) -> Fallible {
        if self.latest.is_empty() {
            budget.reserve(&mut self.latest, REMEMBERED as usize)?;
            self.latest.resize(REMEMBERED as usize, Bucket::FORGOTTEN);
        }
        budget.reserve(&mut self.entries, extra)?;
        budget.reserve_heap(&mut self.buckets, extra)
    }

    #[inline(always)]
    pub fn push(&mut self, priority: u64, id: u32) {
        let entry = self.new_entry(id);
        let latest = &mut self.latest[(priority % REMEMBERED) as usize];
        if latest.priority() == priority
            && let Some(anchor) = self.entries.get_mut(latest.anchor() as usize)
        {
            self.entries[entry as usize].next = std::mem::replace(&mut anchor.next, entry);
        } else {
            self.serial = self.serial.wrapping_add(1);
            *latest = Bucket::new(priority, self.serial, entry);
            self.buckets.push(*latest);
        }
    }

    /// Takes an entry of the least priority, if that is `priority`.
    #[inline(always)]
    pub fn pop_at(&mut self, priority: u64) -> Option<(u64, u32)> {
        if self.buckets.peek()?.priority() == priority {
            self.pop()
        } else {
            None
        }
    }

    /// Takes an entry of the least priority.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, u32)> {
        let bucket = *self.buckets.peek()?;
        let newest = self.entries[bucket.anchor() as usize].next;
        let taken = if let Some(&Entry { next, .. }) = self.entries.get(newest as usize) {
            self.entries[bucket.anchor() as usize].next = next;
            newest
        } else {
            self.buckets.pop();
            let latest = &mut self.latest[(bucket.priority() % REMEMBERED) as usize];
            if latest.anchor() == bucket.anchor() {
                *latest = Bucket::FORGOTTEN;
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
    use std::cmp::Reverse;

    #[test]
    fn entries_leave_as_from_a_plain_heap_with_the_newest_of_equals_first() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (spread, step) in [
            (1, 1),
            (5, 1),
            (300, 1),
            (5000, 1),
            (1 << 40, 1),
            (4, REMEMBERED),
            (9, 1414),
        ] {
            let mut open = OpenList::default();
            let mut plain = BinaryHeap::new();
            let mut last = 0u64;
            for id in 0..20_000 {
                open.reserve(1, &mut MemoryBudget::new(usize::MAX)).unwrap();
                if rng.bool() {
                    let priority = (last + step * rng.u64(0..=spread)).saturating_sub(step * rng.u64(0..3));
                    open.push(priority, id);
                    plain.push((Reverse(priority), id));
                } else {
                    let expected = plain.pop().map(|(priority, id)| (priority.0, id));
                    last = expected.map_or(last, |entry| entry.0);
                    assert_eq!(open.pop_at(last + 1), None);
                    assert_eq!(if rng.bool() { open.pop() } else { open.pop_at(last) }, expected);
                }
            }
        }
    }
}
