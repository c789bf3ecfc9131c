//! Ranks the successors of a beam by their guess and by the rarity of their [facts](crate::SearchProblem::facts). That is
//! count-based novelty (Rosa and Lipovetzky, 2024), in layers.
//!
//! Each fact has a counter: how many survivors of earlier layers had it. A layer works on a copy. For each successor in turn,
//! its *rarity* is the least count among its facts, and then each of those rises by one in the copy, so that a layer cannot
//! fill up with look-alikes. Its rank is `ln(1 + rarity) + w * (cost + guess)`, with noise, and the least is the best.
//!
//! Nothing here knows the problem or its states. So it is compiled once, and may run on any thread.

use crate::search::prelude::*;

/// Ranks count in these parts of a doubling of the rarity.
const DOUBLING: u64 = 1 << 16;
/// The sweeps take turns with a `w` of 0.9 and 0.4, here divided by ln 2. The first heads straight for the goal, which suits a
/// roomy board. The second looks around more, and sticks less often in a crowded one.
const COST_WEIGHTS: [u64; 2] = [DOUBLING * 1300 / 1000, DOUBLING * 577 / 1000];
/// Noise keeps the layers varied, and twice as much drowns the rarity. With no facts it only breaks ties.
const NOISE: u64 = 2 * DOUBLING;
const PLAIN_NOISE: u64 = DOUBLING / 2;
/// Facts that share a counter only seem less rare than they are. Each layer copies them all, so a narrow beam has fewer.
const COUNTERS_PER_WIDTH: usize = 1 << 7;
const FEWEST_COUNTERS: usize = 1 << 14;
const MOST_COUNTERS: usize = 1 << 19;

/// What the ranks of some successors depend on.
#[derive(Default)]
pub(super) struct Batch {
    /// The [`hash`] of each of their facts.
    pub facts: Vec<u32>,
    pub states: Vec<Described>,
}

/// One successor of a batch.
pub(super) struct Described {
    /// Where its facts end among those of the batch.
    pub facts_end: usize,
    pub cost_and_guess: u64,
    pub fingerprint: u64,
}

#[derive(Default)]
pub(super) struct Ranker {
    width: usize,
    of_survivors: Vec<u32>,
    /// Empty until a successor of the layer has a fact.
    in_layer: Vec<u32>,
    seed: u64,
    cost_weight: u64,
    pub waiting: Batch,
    /// The rank and the index of each successor of the layer so far.
    ranked: Vec<(u64, usize)>,
}

holds_bytes!(Batch: facts, states);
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
    pub fn add_survivors_fact(&mut self, fact: u64) {
        count(&mut self.of_survivors, hash(fact));
    }

    /// The bytes of counters that this layer has had to copy.
    pub fn copied_bytes(&self) -> usize {
        size_of_val(&self.in_layer[..])
    }

    /// Ranks the waiting batch, and empties it.
    pub fn rank(&mut self) {
        let Batch { facts, states } = &mut self.waiting;
        let mut first = 0;
        if self.in_layer.is_empty() && !facts.is_empty() {
            self.in_layer.extend_from_slice(&self.of_survivors);
        }
        for Described {
            facts_end: end,
            cost_and_guess,
            fingerprint,
        } in states.drain(..)
        {
            let rarity = facts[first..end]
                .iter()
                .map(|&fact| count(&mut self.in_layer, fact))
                .min();
            let chance = (fingerprint ^ self.seed).wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 32;
            let (rarity, noise) = rarity.map_or((0, PLAIN_NOISE), |rarity| (log2(u64::from(rarity) + 1), NOISE));
            let rank = cost_and_guess
                .saturating_mul(self.cost_weight)
                .saturating_add(rarity + ((chance * noise) >> 32));
            self.ranked.push((rank, self.ranked.len()));
            first = end;
        }
        facts.clear();
    }

    /// Ends the layer, and gives the indices of its `width` best. The best come first, so their successors get the rare facts.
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
pub(super) fn hash(fact: u64) -> u32 {
    (fact.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

/// Raises the counter of a fact, and returns what it was.
#[inline]
fn count(counters: &mut [u32], hash: u32) -> u32 {
    let counter = &mut counters[((u64::from(hash) * counters.len() as u64) >> 32) as usize];
    std::mem::replace(counter, counter.wrapping_add(1))
}

/// In parts of [`DOUBLING`], by straight lines between the powers of two. Unlike `f64::ln`, it is the same everywhere.
#[inline]
fn log2(value: u64) -> u64 {
    u64::from(value.ilog2()) * DOUBLING + ((value * DOUBLING) >> value.ilog2()) - DOUBLING
}
