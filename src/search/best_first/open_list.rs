//! The priority queue of A*.
//!
//! The priorities in the queue at one time mostly lie close together. A ring of buckets, one for each priority from
//! `floor` on, takes those in constant time; a heap takes the rest. Among equals the newest comes out first, which
//! favours the deepest node.

use crate::search::prelude::*;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// More buckets take wider costs in constant time, and longer to clear and to step through.
const BUCKETS: u64 = 256;

/// An entry of a bucket's list, or of the list of free entries.
#[derive(Clone, Copy)]
struct ListNode {
    id: u32,
    next: u32,
}

#[derive(Default)]
pub(super) struct OpenList {
    heads: Vec<u32>,
    links: Vec<ListNode>,
    free: u32,
    in_buckets: usize,
    floor: u64,
    outliers: BinaryHeap<(Reverse<u64>, u32)>,
}

holds_bytes!(OpenList: heads, links, outliers);

impl OpenList {
    pub fn reset(&mut self) {
        self.heads.clear();
        self.heads.resize(BUCKETS as usize, NONE);
        self.links.clear();
        self.outliers.clear();
        self.free = NONE;
        self.in_buckets = 0;
        self.floor = 0;
    }

    /// Makes room for `extra` more entries, wherever they will go.
    #[inline]
    pub fn reserve(&mut self, extra: usize, headroom: &mut Headroom) -> Fallible {
        headroom.reserve(&mut self.links, extra)?;
        headroom.reserve_heap(&mut self.outliers, extra)
    }

    #[inline]
    pub fn push(&mut self, priority: u64, id: u32) {
        if priority.wrapping_sub(self.floor) >= BUCKETS {
            self.outliers.push((Reverse(priority), id));
            return;
        }
        let head = &mut self.heads[(priority % BUCKETS) as usize];
        let link = ListNode { id, next: *head };
        if let Some(unused) = self.links.get_mut(self.free as usize) {
            *head = self.free;
            self.free = std::mem::replace(unused, link).next;
        } else {
            *head = self.links.len() as u32;
            self.links.push(link);
        }
        self.in_buckets += 1;
    }

    /// Takes an entry from the lowest bucket, if that is the one for `priority`.
    #[inline]
    pub fn pop_at(&mut self, priority: u64) -> Option<(u64, u32)> {
        let head = &mut self.heads[(priority % BUCKETS) as usize];
        let link = self.links.get_mut(*head as usize).filter(|_| priority == self.floor)?;
        // The entry goes from the front of its bucket to the front of the free list.
        let taken = std::mem::replace(head, link.next);
        link.next = std::mem::replace(&mut self.free, taken);
        self.in_buckets -= 1;
        Some((priority, link.id))
    }

    /// Takes an entry of the least priority.
    #[inline]
    pub fn pop(&mut self) -> Option<(u64, u32)> {
        let least_outlier = self
            .outliers
            .peek()
            .map_or(u64::MAX, |&(Reverse(priority), _)| priority);
        while self.in_buckets > 0 && self.floor <= least_outlier {
            if let Some(entry) = self.pop_at(self.floor) {
                return Some(entry);
            }
            if self.floor == least_outlier {
                break;
            }
            self.floor += 1;
        }
        let (Reverse(priority), id) = self.outliers.pop()?;
        if self.in_buckets == 0 {
            self.floor = priority;
        }
        Some((priority, id))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_leave_in_the_order_of_a_sorted_list() {
        let mut rng = fastrand::Rng::with_seed(1);
        for spread in [1, 5, BUCKETS - 1, BUCKETS + 1, 5000, 1 << 40] {
            let mut open = OpenList::default();
            let mut plain = std::collections::BTreeSet::new();
            open.reset();
            let mut last = 0u64;
            for id in 0..20_000 {
                if rng.bool() {
                    let priority = (last + rng.u64(0..=spread)).saturating_sub(rng.u64(0..3));
                    open.push(priority, id);
                    plain.insert((priority, id));
                } else if let Some(entry) = open.pop() {
                    last = plain.first().unwrap().0;
                    assert_eq!(entry.0, last);
                    assert!(plain.remove(&entry));
                } else {
                    assert!(plain.is_empty());
                }
            }
        }
    }
}
