//! What the parallel drivers share: each state belongs to one *shard*, by its hash, so that no step needs a lock.
//!
//! The work goes in rounds. First each worker expands its share of the states, and posts every successor to the
//! [outbox](Outboxes) for its shard. Then the outboxes are [delivered](deliver), and each shard inserts what it has
//! received, in the order of the senders.

use super::prelude::*;
use super::threads;
use crate::prefetch::prefetch;

/// How far beyond its end an outbox is prefetched.
const AHEAD_BYTES: usize = 64;

/// The shard of a [fingerprint](super::store::fingerprint_of), among `count`. Shards follow the order of the fingerprints.
#[inline]
pub(super) fn shard_of(fingerprint: u64, count: usize) -> usize {
    (((fingerprint >> 32) * count as u64) >> 32) as usize
}

/// The successors that one worker has posted, for each shard.
pub(super) struct Outboxes<S, N> {
    pub boxes: Vec<Nodes<S, N>>,
    /// The bytes that have been posted in this round.
    pub load: usize,
}

holds_bytes!(Outboxes<S, N>: ; each boxes);
default_of!(Outboxes<S, N>: boxes, load);

impl<S, N> Outboxes<S, N> {
    pub fn clear(&mut self) {
        self.boxes.iter_mut().for_each(Nodes::clear);
        self.load = 0;
    }

    /// Empties `batch`, each node into the outbox of its shard.
    #[inline]
    pub fn post_all(&mut self, problem: &impl Problem<S>, batch: &mut Nodes<S, N>, shards: &[u32]) {
        let size = size_of::<(S, N)>().max(1);
        self.load += batch.load().max(batch.len());
        let boxes = self.boxes.as_mut_slice();
        for (node, &shard) in batch.drain().zip(shards) {
            let outbox = &mut boxes[shard as usize];
            prefetch(outbox, outbox.len() + AHEAD_BYTES.div_ceil(size), 1);
            outbox.push(problem, node.state, node.data);
        }
    }

    /// Does not branch on `is_wanted`. A state on the heap adds a nominal size to the load. Its real size is only known
    /// under a memory limit, and the rounds of `par_bfs` must not depend on that.
    #[cfg(feature = "parallel")]
    #[inline]
    pub fn post_if(&mut self, is_wanted: bool, problem: &impl Problem<S>, shard: usize, state: S, data: N) {
        const NOMINAL_HEAP_BYTES: usize = 256;
        let size = size_of::<(S, N)>().max(1);
        self.load += size + usize::from(super::store::is_on_heap::<S>()) * NOMINAL_HEAP_BYTES;
        let outbox = &mut self.boxes[shard];
        // The hardware prefetcher follows a few streams, but not hundreds.
        prefetch(outbox, outbox.len() + AHEAD_BYTES.div_ceil(size), 1);
        outbox.push_if(is_wanted, problem, state, data);
    }
}

/// Swaps the outboxes of worker number `sender` with the inbox that each shard has for it. Doing so again, once the inboxes
/// are empty, gives the buffers back.
pub(super) fn deliver<'a, S: 'a, N: 'a>(
    sender: usize,
    outboxes: &mut Outboxes<S, N>,
    inboxes: impl Iterator<Item = &'a mut Vec<Nodes<S, N>>>,
) {
    for (outbox, inboxes) in outboxes.boxes.iter_mut().zip(inboxes) {
        if inboxes.len() <= sender {
            inboxes.resize_with(sender + 1, Nodes::default);
        }
        std::mem::swap(outbox, &mut inboxes[sender]);
    }
    outboxes.load = 0;
}

/// Divides the expansions of `limits` equally among `workers`, lets them `work` in parallel, and records what they did.
/// Work that is not `worth_threads` runs on this thread.
pub(super) fn share_expansions<'a, W: Send + 'a>(
    workers: impl Iterator<Item = &'a mut W>,
    worth_threads: bool,
    limits: &mut Limits,
    stats: &mut Stats,
    work: &(dyn Fn(&mut W, Limits, &mut Stats) + Sync),
) {
    let mut tasks: Vec<(usize, &mut W, Stats)> = Vec::new();
    for worker in workers.take(limits.expansions) {
        tasks.push((tasks.len(), worker, Stats::default()));
    }
    let count = tasks.len();
    let whole = *limits;
    threads::each(&mut tasks, worth_threads, &|(number, worker, done)| {
        let share = whole.expansions / count + usize::from(*number < whole.expansions % count);
        // Tasks are adjacent in memory, so each counts on its own stack to avoid false sharing.
        let mut counts = Stats::default();
        work(worker, whole.at_most(share), &mut counts);
        *done = counts;
    });
    for (.., done) in &tasks {
        limits.spend(stats, done.expanded as usize, done.generated as usize);
    }
}

/// Divides `budget` equally among `parts`, and lets them `work` in parallel. Returns the first error, in their order.
pub(super) fn share_memory<T: Send>(
    parts: impl Iterator<Item = T>,
    worth_threads: bool,
    budget: &MemoryBudget,
    work: &(dyn Fn(&mut T, &mut MemoryBudget) -> Fallible + Sync),
) -> Fallible {
    let mut tasks: Vec<(T, Fallible)> = parts.map(|part| (part, Ok(()))).collect();
    let count = tasks.len();
    threads::each(&mut tasks, worth_threads, &|(part, ended)| {
        *ended = work(part, &mut budget.share(count));
    });
    tasks.iter().try_for_each(|task| task.1)
}
