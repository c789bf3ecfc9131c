//! Frontier search (Korf and others, 2005): breadth-first search in the memory of a few layers.
//!
//! Where every move can be undone, a successor can only duplicate a state of the previous, the current or the next
//! layer. So older layers are dropped. Each leaves a Bloom [filter], which is enough to [retrace] the
//! path.
//!
//! A layer is expanded in rounds. First the [workers](worker) expand states, and sort the successors into
//! [buckets](bucket), until those take about as much memory as the layers do. Then each bucket, which fits into the
//! cache, drops its duplicates (delayed duplicate detection).
//!
//! With an incumbent it also prunes each state whose depth plus heuristic reaches that cost, which makes it
//! breadth-first heuristic search (Zhou and Hansen, 2006). A pruned state can only come back deeper, and is pruned
//! again.

mod bucket;
mod filter;
mod layered;
mod retrace;
mod trace;
mod worker;

pub(crate) use layered::LayeredProblem;

use super::prelude::*;
use super::shards::{deliver, shard_of, share_expansions, share_memory};

use super::threads;
use crate::error::require;
use bucket::{Bucket, States, regrouped};
use filter::Filter;
use retrace::Retrace;
use trace::Trace;
use worker::{Finish, Round, Worker};

/// The number of buckets is multiplied by eight once each would exceed this size, up to the most that can be written to
/// at full speed.
const BUCKET_BYTES: usize = 256 << 10;
const MAX_BUCKETS: usize = 512;
/// A round may hold this much even if the layers are small.
const LEAST_ROUND_BYTES: usize = 64 << 10;
/// A round holds at least this fraction (1/n) of the layers. A smaller one would spend all its time on indexing them.
const LEAST_ROUND_PART: usize = 16;
/// A round takes at most this fraction (1/n) of the free memory. Its successors are copied into the buckets before its
/// outboxes are reused, and the index needs room too. A larger round would merge less often, but run out of memory sooner.
const FREE_MEMORY_PER_ROUND: usize = 3;
/// Retracing looks at all the successors of a state, including those that an incumbent has pruned. It is assumed to
/// meet this many for each that was generated. More makes the filters larger, and less gives retracing more false
/// positives to follow.
const UNPRUNED_PER_GENERATED: u64 = 3;
/// How much each thread merges between two checks of the clock.
const MERGE_BYTES: usize = 8 << 20;
/// Merging this many bytes counts as one expansion.
const BYTES_PER_EXPANSION: usize = 256;

impl<P: SearchProblem<State: Send + Sync> + Sync, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Frontier search: finds a solution with the fewest moves, in the memory of a few layers plus one or two bytes for
    /// each older state.
    ///
    /// It suits spaces that are deep, and too large for [`bfs`](Self::bfs). The answer is exact. With the feature
    /// `parallel` it uses the [threads](Self#threads) of the current rayon pool, and finds the same path. It requires
    /// `Send` and `Sync` either way, so that turning the feature on breaks no code. It does not use
    /// [`dense_index`](SearchProblem::dense_index).
    ///
    /// # Errors
    ///
    /// [`Unsupported`](SearchError::Unsupported) without [`is_reversible`](SearchProblem::is_reversible). Also if a
    /// limit is reached, or a hook of the problem breaks its contract.
    ///
    /// ```
    /// use puzzle_search::{Search, huarong::Layout};
    ///
    /// let solution = Search::new(Layout::CLASSIC.puzzle()).max_memory(200_000).frontier_bfs()?;
    /// assert_eq!(solution.unwrap().steps(), 81);
    /// # Ok::<(), puzzle_search::SearchError>(())
    /// ```
    pub fn frontier_bfs(&mut self) -> Outcome<P> {
        self.solve_extended::<Frontier<P::State>, ()>(())
    }
}

enum Phase<S> {
    /// This many buckets have been merged. If the round has ended the layer, each also advances to the next layer.
    Merge {
        merged: usize,
        ends_layer: bool,
    },
    /// Every bucket has advanced, and their filters go into the trace.
    Trace,
    /// The memory of the next round is being allocated.
    Plan,
    /// Each worker may post this many bytes.
    Expand(usize),
    Retrace(Retrace<S>),
    /// A start is a goal.
    Solved(S),
}

pub(super) struct Frontier<S> {
    buckets: Vec<Bucket<S>>,
    workers: Vec<Worker<S>>,
    trace: Trace,
    phase: Phase<S>,
}

holds_bytes!(Frontier<S>: trace; each buckets, workers);
default_of!(Frontier<S>: buckets, workers, trace, phase = Phase::Merge { merged: 0, ends_layer: true });

impl<P: LayeredProblem<State: Send + Sync> + Sync> Driver<P> for Frontier<P::State> {
    type Output = Path<P::State>;

    const IS_PARALLEL: bool = true;

    fn check(problem: &P) -> Fallible {
        require(problem.is_reversible(), "the hook `is_reversible`")
    }

    fn restart(&mut self, problem: &P, _: usize) {
        *self = Self {
            buckets: vec![Bucket::default()],
            workers: vec![Worker::default()],
            ..Self::default()
        };
        let mut starts = States::default();
        starts.push_starts(problem, ());
        if let Some(goal) = starts.iter().find(|start| problem.is_goal(&start.state)) {
            self.phase = Phase::Solved(goal.state.clone());
        }
        self.buckets[0].inboxes.push(starts);
    }

    fn advance(&mut self, problem: &P, limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        limits.allow_cost(stats.depth)?;
        match &mut self.phase {
            &mut Phase::Merge { merged, ends_layer } => self.merge_some(problem, merged, ends_layer, limits, stats),
            Phase::Trace => self.begin_layer(problem, limits.memory, stats),
            Phase::Plan => self.plan_round(limits.memory),
            &mut Phase::Expand(full) => Ok(self.expand(problem, full, limits, stats)),
            Phase::Retrace(retrace) => retrace.advance(problem, &self.trace, limits, stats),
            Phase::Solved(start) => Ok(Progress::Done(Some(vec![start.clone()]))),
        }
    }
}

/// The heuristic at which a state of the next layer could no longer beat the incumbent, if there is one.
fn h_bound(limits: Limits, stats: &Stats) -> Option<u64> {
    (limits.incumbent < u64::MAX).then(|| limits.incumbent - stats.depth)
}

impl<S: State + Send + Sync> Frontier<S> {
    fn layer_bytes(&self) -> usize {
        self.buckets
            .iter()
            .fold(0, |bytes, bucket| bytes + bucket.states.load())
    }

    /// Gives the workers their outboxes. Under a tight limit the rounds get smaller, and so slower.
    fn plan_round(&mut self, memory: usize) -> Advance<Path<S>> {
        let layers = self.layer_bytes();
        let boxes = self.workers.len() * self.buckets.len();
        let in_boxes = self
            .workers
            .iter()
            .fold(0, |bytes, worker| bytes + worker.outboxes.bytes());
        let free = memory.saturating_add(in_boxes).saturating_sub(self.bytes());
        let round = layers.max(LEAST_ROUND_BYTES).min(free / FREE_MEMORY_PER_ROUND);
        if round <= layers / LEAST_ROUND_PART {
            return Err(OUT_OF_MEMORY);
        }
        // The buckets get about equal shares, so an outbox with a little extra room seldom has to grow.
        let share = round / boxes / size_of::<S>().max(1);
        let capacity = share + 4 * share.isqrt();
        for worker in &mut self.workers {
            worker.outboxes.boxes.resize_with(self.buckets.len(), States::default);
            for outbox in &mut worker.outboxes.boxes {
                outbox.fit(if boxes > 1 { capacity } else { 0 }, 2 * capacity)?;
            }
        }
        self.phase = Phase::Expand(round.div_ceil(self.workers.len()));
        Ok(Progress::Busy)
    }

    fn expand(
        &mut self,
        problem: &(impl LayeredProblem<State = S> + Sync),
        full: usize,
        mut limits: Limits,
        stats: &mut Stats,
    ) -> Progress<Path<S>> {
        // Once a goal is found, only a parent with a smaller fingerprint can replace it, and no successor needs to be
        // kept.
        let mut round = Round {
            buckets: &self.buckets,
            workers: self.workers.len(),
            end: self.buckets.len(),
            full,
            h_bound: h_bound(limits, stats),
        };
        if let Some(finish) = self.first_finish() {
            round.end = shard_of(finish.fingerprint, self.buckets.len()) + 1;
            for worker in &mut self.workers {
                worker.outboxes.clear();
            }
        }
        let mut busy: Vec<&mut Worker<S>> = Vec::new();
        let mut ends_layer = true;
        for worker in &mut self.workers {
            ends_layer &= !worker.has_work(&round);
            if worker.can_expand(&round) {
                busy.push(worker);
            }
        }
        if busy.is_empty() {
            self.end_round(ends_layer);
            return Progress::Busy;
        }
        if limits.expansions == 0 {
            return Progress::Spent;
        }
        share_expansions(busy.into_iter(), true, &mut limits, stats, &|worker, limits, work| {
            worker.expand(problem, &round, limits, work);
        });
        let has_more = self
            .workers
            .iter_mut()
            .any(|worker| worker.finish.is_none() && worker.can_expand(&round));
        if limits.expansions == 0 && has_more {
            Progress::Spent
        } else {
            Progress::Busy
        }
    }

    /// The move to a goal that is chosen, if a worker has found any.
    fn first_finish(&self) -> Option<&Finish<S>> {
        self.workers
            .iter()
            .filter_map(|worker| worker.finish.as_ref())
            .min_by_key(|finish| finish.fingerprint)
    }

    fn end_round(&mut self, ends_layer: bool) {
        if let Some(finish) = self.first_finish() {
            self.phase = Phase::Retrace(Retrace::new(finish));
            self.buckets.clear();
            self.workers.clear();
        } else {
            self.swap_post();
            self.phase = Phase::Merge { merged: 0, ends_layer };
        }
    }

    /// Delivers the outboxes, or returns their empty buffers.
    fn swap_post(&mut self) {
        for (sender, worker) in self.workers.iter_mut().enumerate() {
            deliver(
                sender,
                &mut worker.outboxes,
                self.buckets.iter_mut().map(|bucket| &mut bucket.inboxes),
            );
        }
    }

    fn merge_some(
        &mut self,
        problem: &(impl Problem<S> + Sync),
        next: usize,
        ends_layer: bool,
        limits: Limits,
        stats: &mut Stats,
    ) -> Advance<Path<S>> {
        let budget = MemoryBudget::beside(self, limits.memory)?;
        let workers = self.workers.len();
        // A slice within one frame of a game has time for only a few buckets.
        let bytes = if limits.counts_overhead {
            limits.expansions.saturating_mul(BYTES_PER_EXPANSION)
        } else {
            MERGE_BYTES
        };
        let each =
            (bytes.min(MERGE_BYTES) / self.buckets[next].bytes().max(1)).clamp(1, self.buckets.len().div_ceil(workers));
        let end = self.buckets.len().min(next + each * workers);
        let h_bound = h_bound(limits, stats);
        let unpruned = if h_bound.is_some() { UNPRUNED_PER_GENERATED } else { 1 };
        let filter_bits = Filter::bits_for(unpruned * stats.generated / stats.expanded.max(1));
        stats.overhead +=
            (self.buckets[next..end].iter().map(Bytes::bytes).sum::<usize>() / BYTES_PER_EXPANSION) as u64;
        let parts = self.buckets[next..end].chunks_mut(each).zip(&mut self.workers);
        share_memory(parts, true, &budget, &|(buckets, worker), budget| {
            for bucket in buckets.iter_mut() {
                bucket.merge(problem, h_bound, &mut worker.scratch, budget)?;
                if ends_layer {
                    bucket.advance_layer(problem, filter_bits, budget)?;
                }
            }
            Ok(())
        })?;
        stats.stored = self
            .buckets
            .iter()
            .fold(0, |sum, bucket| sum + bucket.states.len() as u64);
        if end < self.buckets.len() {
            self.phase = Phase::Merge {
                merged: end,
                ends_layer,
            };
            return Ok(Progress::Busy);
        }
        self.swap_post();
        self.phase = if ends_layer { Phase::Trace } else { Phase::Plan };
        Ok(Progress::Busy)
    }

    fn begin_layer(&mut self, problem: &impl Problem<S>, memory: usize, stats: &mut Stats) -> Advance<Path<S>> {
        let mut budget = MemoryBudget::beside(self, memory)?;
        let filters: Vec<&Filter> = self
            .buckets
            .iter()
            .filter_map(|bucket| bucket.filter.as_ref())
            .collect();
        self.trace.reserve(&filters, &mut budget)?;
        self.trace.push(
            self.buckets
                .iter_mut()
                .filter_map(|bucket| bucket.filter.take())
                .collect(),
        );
        self.phase = Phase::Plan;

        let before: usize = self.buckets.iter().map(|bucket| bucket.current.start).sum();
        let current: usize = self.buckets.iter().map(|bucket| bucket.current.len()).sum();
        if current == 0 {
            return Ok(Progress::Done(None));
        }
        stats.depth += 1;

        // The next layer is assumed to grow as the last did.
        let expected = self.layer_bytes().saturating_mul(1 + (current / before.max(1)).min(64));
        let mut count = self.buckets.len();
        while count < MAX_BUCKETS && expected / count > BUCKET_BYTES {
            count *= 8;
        }
        if expected < BUCKET_BYTES / 4 {
            count = 1;
        }
        // Buckets of the wrong size are only slower, so they stay if there is no memory to regroup them.
        if count != self.buckets.len()
            && let Some(buckets) = regrouped(problem, &self.buckets, count, &mut budget)
        {
            stats.overhead += (self.layer_bytes() / BYTES_PER_EXPANSION) as u64;
            self.buckets = buckets;
            self.workers.clear();
            self.workers.resize_with(threads::count().min(count), Worker::default);
        }
        for (number, worker) in self.workers.iter_mut().enumerate() {
            worker.source = number;
            worker.done = 0;
        }
        Ok(Progress::Busy)
    }
}
