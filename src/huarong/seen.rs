//! The kernel's set of recent positions.

/// The set is at most an eighth full, so that the first slot that a key tries is nearly always the right one.
const SLOTS_PER_KEY: usize = 8;
const LEAST_SLOTS: usize = 1 << 10;
/// Few puzzles need more. Only the slots in use are ever touched, and growing within these moves nothing.
const RESERVED_SLOTS: usize = 1 << 16;

/// An open-addressing set of keys other than 0. When it is full it forgets the old ones, and so stays in the cache.
pub(super) struct Seen {
    slots: Vec<u64>,
    /// How many more keys fit.
    spare: usize,
}

impl Seen {
    pub fn new() -> Self {
        Self {
            slots: Vec::with_capacity(RESERVED_SLOTS),
            spare: 0,
        }
    }

    /// Prepares for `count` calls of `insert`. Any key but the `needed` ones may be forgotten.
    #[inline]
    pub fn reserve(&mut self, count: usize, needed: impl Iterator<Item = u64> + Clone) {
        if self.spare < count {
            let held = needed.clone().count();
            let len = (2 * SLOTS_PER_KEY * (held + count))
                .next_power_of_two()
                .max(self.slots.len())
                .max(LEAST_SLOTS);
            self.slots.clear();
            self.slots.resize(len, 0);
            self.spare = len / SLOTS_PER_KEY;
            needed.for_each(|key| _ = self.insert(key));
        }
    }

    /// Returns whether `key` is new.
    #[inline]
    pub fn insert(&mut self, key: u64) -> bool {
        let mut at = ((u128::from(key.wrapping_mul(0x9E37_79B9_7F4A_7C15)) * self.slots.len() as u128) >> 64) as usize;
        loop {
            let Some(slot) = self.slots.get_mut(at) else {
                at = 0;
                continue;
            };
            // One test covers both an empty slot and one that holds this key.
            if (*slot).min(*slot ^ key) == 0 {
                let is_new = std::mem::replace(slot, key) == 0;
                self.spare -= usize::from(is_new);
                return is_new;
            }
            at += 1;
        }
    }
}
