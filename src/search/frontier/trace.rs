//! The [filters](super::filter) of all layers so far.

use super::filter::{self, Filter};
use crate::search::prelude::*;
use crate::search::shards::shard_of;
use crate::search::store::sum_of;

enum Layer {
    /// A layer with one small filter, which lies in this range of the shared words.
    Narrow(Range<usize>),
    /// A layer with one filter for each bucket that the search had then.
    Wide(Box<[Filter]>),
}

#[derive(Default)]
pub(super) struct Trace {
    layers: Vec<Layer>,
    /// Millions of tiny allocations would have an overhead that is not counted, and one that fails would abort the
    /// process.
    shared_words: Vec<u64>,
    wide_bytes: usize,
}

impl Bytes for Trace {
    fn bytes(&self) -> usize {
        self.layers.bytes() + self.shared_words.bytes() + self.wide_bytes
    }
}

impl Trace {
    pub fn len(&self) -> usize {
        self.layers.len()
    }

    /// Makes room for a layer with these `filters`.
    pub fn reserve(&mut self, filters: &[&Filter], budget: &mut MemoryBudget) -> Fallible {
        if let [only] = filters {
            budget.reserve(&mut self.shared_words, only.words().len())?;
        }
        budget.reserve(&mut self.layers, 1)
    }

    pub fn push(&mut self, filters: Vec<Filter>) {
        if let [only] = &filters[..] {
            let first = self.shared_words.len();
            self.shared_words.extend_from_slice(only.words());
            self.layers.push(Layer::Narrow(first..self.shared_words.len()));
        } else {
            self.wide_bytes += sum_of(&filters);
            self.layers.push(Layer::Wide(filters.into()));
        }
    }

    /// Whether the layer at `depth` may have a state with this `fingerprint`.
    pub fn may_hold(&self, depth: usize, fingerprint: u64) -> bool {
        let words = match &self.layers[depth] {
            Layer::Narrow(range) => &self.shared_words[range.clone()],
            Layer::Wide(filters) => filters[shard_of(fingerprint, filters.len())].words(),
        };
        filter::may_hold(words, fingerprint)
    }
}
