//! Ranks the successors of a beam by their guess and by the rarity of their [novelty
//! features](crate::SearchProblem::facts). That is count-based novelty (Rosa and Lipovetzky, 2024), in layers.
//!
//! Each feature has a counter: how many survivors of earlier layers had it. A layer works on a copy of the counters.
//! The *rarity* of a successor is the least count among its features. Each of those counts then rises by one in the
//! copy, so that a layer cannot fill up with similar states. The rank is `ln(1 + rarity) + w * (g + guess)` plus noise,
//! and lower is better.
//!
//! Nothing here knows the problem or its states. So it is compiled once, and may run on any thread.

use crate::search::prelude::*;

/// Ranks are fixed-point numbers, in which a doubling of the rarity adds this much.
const DOUBLING: u64 = 1 << 16;
/// The sweeps alternate between a `w` of 0.9 and 0.4, here divided by ln 2. The first heads straight for the goal,
/// which suits a board with many blanks. The second explores more, and gets stuck less often on a crowded board.
const COST_WEIGHTS: [u64; 2] = [DOUBLING * 1300 / 1000, DOUBLING * 577 / 1000];
/// Noise keeps the layers varied. Twice as much would drown out the rarity. With no features it only breaks ties.
const NOISE: u64 = 2 * DOUBLING;
const PLAIN_NOISE: u64 = DOUBLING / 2;
/// Features that share a counter only seem less rare than they are. Each layer copies all counters, so a narrow beam
/// has fewer.
const COUNTERS_PER_WIDTH: usize = 1 << 7;
const FEWEST_COUNTERS: usize = 1 << 14;
const MOST_COUNTERS: usize = 1 << 19;

/// The data that the ranks of a batch of successors depend on.
#[derive(Default)]
pub(super) struct Batch {
    /// The [`hash`] of each of their features.
    pub features: Vec<u32>,
    pub states: Vec<Described>,
}

/// One successor of a batch.
pub(super) struct Described {
    /// Where its features end among those of the batch.
    pub features_end: usize,
    pub cost_and_guess: u64,
    pub fingerprint: u64,
}

#[derive(Default)]
pub(super) struct Ranker {
    width: usize,
    of_survivors: Vec<u32>,
    /// Empty until a successor of the layer has a feature.
    in_layer: Vec<u32>,
    seed: u64,
    cost_weight: u64,
    pub waiting: Batch,
    /// The rank and the index of each successor of the layer so far.
    ranked: Vec<(u64, usize)>,
}

holds_bytes!(Batch: features, states);
holds_bytes!(Ranker: of_survivors, in_layer, waiting, ranked);

impl Ranker {
    pub fn new(width: usize, sweep: u64, memory: usize) -> Self {
        let len = (COUNTERS_PER_WIDTH * width)
            .clamp(FEWEST_COUNTERS, MOST_COUNTERS)
            .min(memory / 64 + 1);
        let seed = sweep.wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let cost_weight = COST_WEIGHTS[sweep as usize % 2];
        Self {
            width,
            of_survivors: vec![0; len],
            seed,
            cost_weight,
            ..Self::default()
        }
    }

    #[inline]
    pub fn add_survivor_feature(&mut self, feature: u64) {
        count(&mut self.of_survivors, hash(feature));
    }

    /// The bytes of counters that this layer has had to copy.
    pub fn copied_bytes(&self) -> usize {
        size_of_val(&self.in_layer[..])
    }

    /// Ranks the waiting batch, and empties it.
    pub fn rank(&mut self) {
        let Batch { features, states } = &mut self.waiting;
        let mut first = 0;
        if self.in_layer.is_empty() && !features.is_empty() {
            self.in_layer.extend_from_slice(&self.of_survivors);
        }
        for Described {
            features_end: end,
            cost_and_guess,
            fingerprint,
        } in states.drain(..)
        {
            let rarity = features[first..end]
                .iter()
                .map(|&feature| count(&mut self.in_layer, feature))
                .min();
            let chance = (fingerprint ^ self.seed).wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 32;
            let (rarity, noise) = rarity.map_or((0, PLAIN_NOISE), |rarity| (log2(u64::from(rarity) + 1), NOISE));
            let rank = cost_and_guess
                .saturating_mul(self.cost_weight)
                .saturating_add(rarity + ((chance * noise) >> 32));
            self.ranked.push((rank, self.ranked.len()));
            first = end;
        }
        features.clear();
    }

    /// Ends the layer, and returns the indices of its `width` best states. The best come first, so that their
    /// successors get the rare features.
    #[inline] // Only a program that runs a beam compiles its two sorts.
    pub fn choose(&mut self) -> Vec<usize> {
        self.rank();
        self.in_layer.clear();
        if self.ranked.len() > self.width {
            self.ranked.select_nth_unstable(self.width);
            self.ranked.truncate(self.width);
        }
        self.ranked.sort_unstable();
        self.ranked.drain(..).map(|(_, index)| index).collect()
    }
}

#[inline]
pub(super) fn hash(feature: u64) -> u32 {
    (feature.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

/// Increments the counter of a feature, and returns its old value.
#[inline]
fn count(counters: &mut [u32], hash: u32) -> u32 {
    let counter = &mut counters[((u64::from(hash) * counters.len() as u64) >> 32) as usize];
    std::mem::replace(counter, counter.wrapping_add(1))
}

/// In units of [`DOUBLING`], interpolated linearly between the powers of two. Unlike `f64::ln`, it is the same on every
/// platform.
#[inline]
fn log2(value: u64) -> u64 {
    u64::from(value.ilog2()) * DOUBLING + ((value * DOUBLING) >> value.ilog2()) - DOUBLING
}
