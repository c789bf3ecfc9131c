//! Ranks the successors of a beam by their guess and by the rarity of their [facts](crate::SearchProblem::facts). That is
//! count-based novelty (Rosa and Lipovetzky, 2024), in layers.
//!
//! Each fact has a counter: how many survivors of earlier layers had it. A layer works on a copy. For each successor in turn,
//! its *rarity* is the least count among its facts, and then each of those rises by one in the copy, so that a layer cannot
//! fill up with look-alikes. Its rank is `ln(1 + rarity) + 0.4 * (cost + guess)`, with noise, and the least is the best. With
//! no facts that makes a plain beam. The best survivors are expanded first, so that their successors get the rare facts.
//!
//! Nothing here knows the problem or its states. So it is compiled once, and may run on any thread.

use crate::search::store::{Bytes, holds_bytes};
use crate::search::threads;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Ranks count in these parts of a doubling of the rarity.
const DOUBLING: u64 = 1 << 16;
/// What a unit of cost weighs: 0.4 / ln 2 doublings. More heads straight for the goal, and sticks in a crowded board.
const COST_WEIGHT: u64 = DOUBLING * 577 / 1000;
/// Noise keeps the layers varied. Twice as much drowns the rarity.
const NOISE: u64 = 2 * DOUBLING;
/// With no facts it stays below one unit of cost, and only breaks ties.
const PLAIN_NOISE: u64 = DOUBLING / 2;
/// A layer is sorted into so many grades. An exact order gains nothing more.
const GRADES: usize = 64;
/// Facts that share a counter only seem less rare than they are. Each layer copies them all, so a narrow beam has fewer.
const COUNTERS_PER_WIDTH: usize = 1 << 7;
const FEWEST_COUNTERS: usize = 1 << 14;
const MOST_COUNTERS: usize = 1 << 19;

/// What the ranks of a batch of successors depend on, and then those ranks.
#[derive(Default)]
pub(super) struct Features {
    /// The hashes of all their facts.
    facts: Vec<u32>,
    /// For each: where its facts end, its cost plus its guess, and its fingerprint.
    states: Vec<(usize, u64, u64)>,
    ranks: Vec<u64>,
}

holds_bytes!(Features: facts, states, ranks);

impl Features {
    #[inline]
    pub fn add_fact(&mut self, fact: u64) {
        self.facts.push(hash(fact));
    }

    /// Ends a successor, whose facts have been added.
    #[inline]
    pub fn end_state(&mut self, cost_and_guess: u64, fingerprint: u64) {
        self.states.push((self.facts.len(), cost_and_guess, fingerprint));
    }

    pub fn ranks(&self) -> &[u64] {
        &self.ranks
    }

    pub fn clear(&mut self) {
        self.facts.clear();
        self.states.clear();
        self.ranks.clear();
    }
}

#[inline]
fn hash(fact: u64) -> u32 {
    (fact.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

/// The high bits of a hash are the best spread.
#[inline]
fn counter(counts: &mut [u32], hash: u32) -> &mut u32 {
    &mut counts[((u64::from(hash) * counts.len() as u64) >> 32) as usize]
}

pub(super) struct Counters {
    of_survivors: Vec<u32>,
    in_layer: Vec<u32>,
    /// Whether a survivor has had any fact. If none has, there is nothing to copy.
    has_facts: bool,
    seed: u64,
    batch: Features,
}

impl Counters {
    #[inline]
    pub fn add_survivors_fact(&mut self, fact: u64) {
        let count = counter(&mut self.of_survivors, hash(fact));
        *count = count.wrapping_add(1);
        self.has_facts = true;
    }

    pub fn begin_layer(&mut self) {
        if self.has_facts {
            self.in_layer.copy_from_slice(&self.of_survivors);
        }
    }

    /// Ranks the batch, unless another thread has.
    fn rank_batch(&mut self) {
        let Features { facts, states, ranks } = &mut self.batch;
        let (counts, mut first) = (&mut self.in_layer[..], 0);
        for &(end, cost_and_guess, fingerprint) in &states[ranks.len()..] {
            let (mut rarity, noise) = if first == end { (0, PLAIN_NOISE) } else { (u32::MAX, NOISE) };
            for &fact in &facts[first..end] {
                let count = counter(counts, fact);
                rarity = rarity.min(*count);
                *count = count.wrapping_add(1);
            }
            let noise = (((fingerprint ^ self.seed).wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 32) * noise) >> 32;
            ranks.push(cost_and_guess.saturating_mul(COST_WEIGHT).saturating_add(log2(u64::from(rarity) + 1) + noise));
            first = end;
        }
    }
}

/// In parts of [`DOUBLING`], by straight lines between the powers of two. Unlike `f64::ln`, it is the same everywhere.
#[inline]
fn log2(value: u64) -> u64 {
    let whole = value.ilog2();
    u64::from(whole) * DOUBLING + ((value * DOUBLING) >> whole) - DOUBLING
}

/// The counters, shared with a task that may rank a batch ahead of time. Whoever needs the ranks and finds them not made
/// makes them, so nobody ever waits for a busy pool.
pub(super) struct Ranker {
    counters: Arc<Mutex<Counters>>,
    bytes: usize,
}

impl Bytes for Ranker {
    fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Ranker {
    pub fn new(width: usize, seed: u32, memory: usize) -> Self {
        let len = (COUNTERS_PER_WIDTH * width).clamp(FEWEST_COUNTERS, MOST_COUNTERS).min(memory / 64 + 1);
        let counters = Counters {
            of_survivors: vec![0; len],
            in_layer: vec![0; len],
            has_facts: false,
            seed: u64::from(seed).wrapping_mul(0xBF58_476D_1CE4_E5B9),
            batch: Features::default(),
        };
        Self { counters: Arc::new(Mutex::new(counters)), bytes: 2 * len * size_of::<u32>() }
    }

    pub fn counters(&self) -> MutexGuard<'_, Counters> {
        lock(&self.counters)
    }

    /// Takes `batch` to be ranked, and leaves the one before in its place, with its ranks. If the caller `may_wait` for the
    /// new ranks, another thread gets the chance to make them.
    pub fn exchange(&mut self, batch: &mut Features, may_wait: bool) {
        let is_worth_a_task = may_wait && !batch.facts.is_empty();
        let mut counters = lock(&self.counters);
        counters.rank_batch();
        std::mem::swap(&mut counters.batch, batch);
        self.bytes = counters.batch.bytes() + 2 * counters.in_layer.bytes();
        drop(counters);
        if is_worth_a_task {
            let counters = Arc::clone(&self.counters);
            threads::offer(move || lock(&counters).rank_batch());
        }
    }
}

fn lock(counters: &Mutex<Counters>) -> MutexGuard<'_, Counters> {
    counters.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps the least `count` of `ranks`, in their order, and lowers `cutoff` to the least that went. Returns which stayed.
pub(super) fn narrow(ranks: &mut Vec<u64>, count: usize, cutoff: &mut u64) -> Vec<bool> {
    if ranks.len() <= count {
        return vec![true; ranks.len()];
    }
    let mut sorted = ranks.clone();
    let (better, &mut first_out, _) = sorted.select_nth_unstable(count);
    let mut equals = better.iter().filter(|&&rank| rank == first_out).count();
    let mut is_kept: Vec<bool> = Vec::with_capacity(ranks.len());
    ranks.retain(|&rank| {
        let is_lucky = rank == first_out && equals > 0;
        equals -= usize::from(is_lucky);
        is_kept.push(rank < first_out || is_lucky);
        rank < first_out || is_lucky
    });
    *cutoff = first_out;
    is_kept
}

/// Fills the empty `order` with the indices of `ranks`, the best grade first: a counting sort.
pub(super) fn sort_by_grade(ranks: &[u64], order: &mut Vec<u32>) {
    let (mut best, mut worst): (u64, u64) = (u64::MAX, 0);
    for &rank in ranks {
        (best, worst) = (best.min(rank), worst.max(rank));
    }
    let shift = (worst.saturating_sub(best) / GRADES as u64 + 1).next_power_of_two().ilog2();
    let mut starts = [0; GRADES + 1];
    for &rank in ranks {
        starts[((rank - best) >> shift) as usize + 1] += 1;
    }
    for grade in 0..GRADES {
        starts[grade + 1] += starts[grade];
    }
    order.resize(ranks.len(), 0);
    for (index, &rank) in ranks.iter().enumerate() {
        let start: &mut usize = &mut starts[((rank - best) >> shift) as usize];
        order[*start] = index as u32;
        *start += 1;
    }
}
