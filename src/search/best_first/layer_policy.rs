//! How A* orders and batches the states of an *f-layer*, which are those with one value of f = g + h.
//!
//! Every layer but the last is expanded in full, so its order is irrelevant. In the last, expanding the state with the
//! greatest g first often leads straight to the goal. No search knows which layer is its last, so this policy bounds
//! the work that would be wasted if the current one were.

/// Ties are broken by g while a layer has over this fraction (1/n) of all expansions so far. That also bounds the waste in
/// a last layer that is not sorted. A map has thousands of thin layers, where sorting would cost a third of the speed.
const WIDE_LAYER_DIVISOR: u64 = 32;
/// A batch may take one more state for each time that this many expansions have been made. Larger batches overlap more
/// cache misses, but a dive to the goal pays for a whole batch at each step.
const EXPANSIONS_PER_BATCHED_STATE: u64 = 128;

/// Beyond this many expansions, handling a state twice costs more than sorting it when it is opened.
const SHORT_SEARCH: u64 = 512;

#[derive(Default)]
pub(super) struct LayerPolicy {
    /// The f of the current layer, which is the greatest so far.
    f: u64,
    /// The least h that has been expanded in this layer.
    least_h: u32,
    expanded: u64,
    expanded_in_layer: u64,
    /// The expansions of the widest of the last few layers, roughly.
    recent_width: u64,
    batch_len: u64,
}

impl LayerPolicy {
    /// Whether to break ties by the greater g. Otherwise the newest state comes first, which is quicker.
    #[inline]
    pub fn sorts_by_g(&self) -> bool {
        self.recent_width.max(self.expanded_in_layer) * WIDE_LAYER_DIVISOR >= self.expanded
    }

    /// Whether to sort states only once they reach the front of the open list. In a short search most never do.
    #[inline]
    pub fn defers_ties(&self) -> bool {
        self.expanded < SHORT_SEARCH || !self.sorts_by_g()
    }

    #[inline]
    pub fn begin_batch(&mut self) {
        self.batch_len = 0;
    }

    /// Counts the expansion of a state. Returns whether another state of the layer may join its batch.
    #[inline]
    pub fn count_expansion(&mut self, f: u64, h: u32) -> bool {
        if f > self.f {
            self.f = f;
            self.least_h = u32::MAX;
            self.recent_width = self.expanded_in_layer.max(self.recent_width / 2);
            self.expanded_in_layer = 0;
        }
        self.expanded += 1;
        self.expanded_in_layer += 1;
        self.batch_len += 1;
        // A dive that is still making progress goes on alone.
        let is_diving = h < self.least_h;
        self.least_h = self.least_h.min(h);
        !is_diving && self.batch_len * EXPANSIONS_PER_BATCHED_STATE < self.expanded
    }
}
