//! Breadth-first search in the memory of a few layers.
//!
//! Where every move can be undone, a successor can only repeat a state of the layer before, the present one or the next.
//! So older layers are dropped, and leave only a [filter](filter) by which to [retrace](retrace) the path.
//!
//! A layer is worked off in rounds. First the [lanes](lane) expand states, and sort the successors into
//! [buckets](bucket), until they hold about as much as the layers do. Then each bucket drops its repeats, in the cache.

mod bucket;
mod filter;
mod lane;
mod retrace;

use super::driver::{Budget, Driver, Path, Stint, StintEnd, require_reversible};
use super::store::{Bytes, Room, sum_of};
use super::{Search, Stats, threads};
use crate::error::OUT_OF_MEMORY;
use crate::{Outcome, SearchError, SearchProblem};
use bucket::{Bucket, States, regrouped};
use filter::Filter;
use lane::{Lane, Round};
use retrace::Retrace;
use std::hash::Hash;

/// The buckets multiply by eight once each would pass this size, up to the most that can be written to at speed.
const BUCKET_BYTES: usize = 256 << 10;
const MAX_BUCKETS: usize = 512;
/// A round may hold this much even if the layers are small.
const LEAST_ROUND_BYTES: usize = 64 << 10;
/// A round that holds less than this part of the layers would spend all its time on indexing them.
const LEAST_ROUND_PART: usize = 16;
/// How much each thread merges between two looks at the clock.
const MERGE_BYTES: usize = 8 << 20;

impl<P: SearchProblem<State: Send + Sync> + Sync, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds a solution with the fewest moves, in the memory of a few layers and one or two bytes for each older state.
    ///
    /// It suits spaces that are deep, and too large for [`bfs`](Self::bfs). The answer is exact. With the feature
    /// `parallel` it uses the threads of the current rayon pool, and finds the same path; it asks for `Send` and `Sync`
    /// either way, so that turning the feature on breaks no code. It always hashes.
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
        self.solve::<Frontier<P::State>>()
    }
}

enum Phase<S> {
    /// The buckets before `next` are merged. After the last round of a layer, each also turns to the next.
    Merge {
        next: usize,
        ends_layer: bool,
    },
    /// The next round needs its room.
    Plan,
    /// Each lane may send so many bytes.
    Expand {
        full: usize,
    },
    Retrace(Retrace<S>),
    /// A start is a goal.
    Solved(S),
}

pub(super) struct Frontier<S> {
    buckets: Vec<Bucket<S>>,
    lanes: Vec<Lane<S>>,
    /// The filters of each layer, one for each of the buckets of its time, and their bytes.
    trace: Vec<Vec<Filter>>,
    trace_bytes: usize,
    phase: Phase<S>,
}

impl<S> Bytes for Frontier<S> {
    fn bytes(&self) -> usize {
        sum_of(&self.buckets) + sum_of(&self.lanes) + self.trace.bytes() + self.trace_bytes
    }
}

impl<S> Default for Frontier<S> {
    fn default() -> Self {
        Self {
            buckets: vec![Bucket::default()],
            lanes: vec![Lane::default()],
            trace: Vec::new(),
            trace_bytes: 0,
            phase: Phase::Merge { next: 0, ends_layer: true },
        }
    }
}

impl<P: SearchProblem<State: Send + Sync> + Sync> Driver<P> for Frontier<P::State> {
    type Output = Path<P::State>;

    const IS_PARALLEL: bool = true;

    fn check(problem: &P) -> Result<(), SearchError> {
        require_reversible(problem)
    }

    fn restart(&mut self, problem: &P, _: usize) {
        *self = Self::default();
        let mut starts = States::default();
        starts.push_starts(problem, ());
        if let Some(goal) = starts.iter().find(|start| problem.is_goal(&start.state)) {
            self.phase = Phase::Solved(goal.state.clone());
        }
        self.buckets[0].inboxes.push(starts);
    }

    fn advance(&mut self, problem: &P, budget: Budget, stats: &mut Stats) -> Stint<Self::Output> {
        budget.allow_cost(stats.depth)?;
        match &mut self.phase {
            &mut Phase::Merge { next, ends_layer } => self.merge_some(problem, next, ends_layer, budget.memory, stats),
            Phase::Plan => self.plan_round(budget.memory),
            &mut Phase::Expand { full } => Ok(self.expand(problem, full, budget, stats)),
            Phase::Retrace(retrace) => retrace.advance(problem, &self.trace, budget, stats),
            Phase::Solved(start) => Ok(StintEnd::Done(Some(vec![start.clone()]))),
        }
    }
}

impl<S: Clone + Eq + Hash + Send + Sync> Frontier<S> {
    fn layer_bytes(&self) -> usize {
        self.buckets.iter().map(|bucket| bucket.states.load()).sum()
    }

    /// Gives the lanes their outboxes. Under a tight limit the rounds get smaller, and so slower.
    fn plan_round(&mut self, memory: usize) -> Stint<Path<S>> {
        let layers = self.layer_bytes();
        let boxes = self.lanes.len() * self.buckets.len();
        let in_boxes: usize = self.lanes.iter().flat_map(|lane| &lane.outboxes).map(Bytes::bytes).sum();
        let free = memory.saturating_add(in_boxes).saturating_sub(self.bytes());
        let round = layers.max(LEAST_ROUND_BYTES).min(free / 3);
        if round <= layers / LEAST_ROUND_PART {
            return Err(OUT_OF_MEMORY);
        }
        // The buckets get about equal shares, so an outbox with a little to spare seldom has to grow.
        let share = round / boxes / size_of::<S>().max(1);
        let capacity = share + 4 * share.isqrt();
        for lane in &mut self.lanes {
            lane.outboxes.resize_with(self.buckets.len(), States::default);
            for outbox in &mut lane.outboxes {
                outbox.fit(if boxes > 1 { capacity } else { 0 }, 2 * capacity)?;
            }
        }
        self.phase = Phase::Expand { full: round.div_ceil(self.lanes.len()) };
        Ok(StintEnd::Busy)
    }

    fn expand<P: SearchProblem<State = S> + Sync>(
        &mut self,
        problem: &P,
        full: usize,
        mut budget: Budget,
        stats: &mut Stats,
    ) -> StintEnd<Path<S>> {
        // Once a goal is found, only a state with a lesser fingerprint matters, and no successor does.
        let best = self.lanes.iter().filter_map(|lane| Some(lane.finish.as_ref()?.rank)).min();
        let end = best.map_or(self.buckets.len(), |rank| rank.bucket(self.buckets.len()) + 1);
        for lane in self.lanes.iter_mut().filter(|lane| best.is_some() && lane.load > 0) {
            lane.outboxes.iter_mut().for_each(States::clear);
            lane.load = 0;
        }
        let round = Round { buckets: &self.buckets, lanes: self.lanes.len(), end, full };
        let wants: Vec<bool> = self.lanes.iter_mut().map(|lane| lane.can_expand(&round)).collect();
        if !wants.contains(&true) {
            let ends_layer = !self.lanes.iter_mut().any(|lane| lane.has_work(&round));
            self.end_round(ends_layer);
            return StintEnd::Busy;
        }
        let tasks = self.lanes.iter_mut().zip(threads::shares(budget.expansions, wants.iter().copied()));
        let tasks = tasks.filter(|&(_, share)| share > 0);
        let work =
            threads::map(tasks, |(lane, expansions)| lane.expand(problem, &round, Budget { expansions, ..budget }));
        let was_spent = work.is_empty();
        for (expanded, generated) in work {
            budget.spend(stats, expanded, generated);
        }
        let has_more = self.lanes.iter_mut().any(|lane| lane.finish.is_none() && lane.can_expand(&round));
        if was_spent || budget.expansions == 0 && has_more { StintEnd::Spent } else { StintEnd::Busy }
    }

    fn end_round(&mut self, ends_layer: bool) {
        if let Some(finish) =
            self.lanes.iter_mut().filter_map(|lane| lane.finish.take()).min_by_key(|finish| finish.rank)
        {
            self.buckets.clear();
            self.lanes.clear();
            self.phase = Phase::Retrace(Retrace::new(finish));
            return;
        }
        for lane in &mut self.lanes {
            lane.load = 0;
            self.buckets
                .iter_mut()
                .zip(lane.outboxes.drain(..))
                .for_each(|(bucket, outbox)| bucket.inboxes.push(outbox));
        }
        self.phase = Phase::Merge { next: 0, ends_layer };
    }

    fn merge_some<P: SearchProblem<State = S> + Sync>(
        &mut self,
        problem: &P,
        next: usize,
        ends_layer: bool,
        memory: usize,
        stats: &mut Stats,
    ) -> Stint<Path<S>> {
        let mut room = Room::beside(self, memory)?;
        room.reserve(&mut self.trace, 1)?;
        let lanes = self.lanes.len();
        let each = (MERGE_BYTES / self.buckets[next].bytes().max(1)).clamp(1, self.buckets.len().div_ceil(lanes));
        let end = self.buckets.len().min(next + each * lanes);
        let filter_bits = Filter::bits_for(stats.generated / stats.expanded.max(1));
        let tasks = self.buckets[next..end].chunks_mut(each).zip(&mut self.lanes);
        let ends = threads::map(tasks, |(buckets, lane)| {
            let mut room = room.share(lanes);
            buckets.iter_mut().try_for_each(|bucket| {
                bucket.merge(problem, &mut lane.scratch, &mut room)?;
                if ends_layer { bucket.turn(problem, filter_bits, &mut room) } else { Ok(()) }
            })
        });
        ends.into_iter().collect::<Result<(), SearchError>>()?;
        stats.stored = self.buckets.iter().map(|bucket| bucket.states.len() as u64).sum();
        if end < self.buckets.len() {
            self.phase = Phase::Merge { next: end, ends_layer };
            return Ok(StintEnd::Busy);
        }

        for bucket in &mut self.buckets {
            self.lanes.iter_mut().zip(bucket.inboxes.drain(..)).for_each(|(lane, inbox)| lane.outboxes.push(inbox));
        }
        self.phase = Phase::Plan;
        Ok(if ends_layer { self.begin_layer(problem, stats) } else { StintEnd::Busy })
    }

    fn begin_layer<P: SearchProblem<State = S>>(&mut self, problem: &P, stats: &mut Stats) -> StintEnd<Path<S>> {
        let filters: Vec<Filter> = self.buckets.iter_mut().filter_map(|bucket| bucket.filter.take()).collect();
        self.trace_bytes += sum_of(&filters);
        self.trace.push(filters);
        let before: usize = self.buckets.iter().map(|bucket| bucket.present.start).sum();
        let present: usize = self.buckets.iter().map(|bucket| bucket.present.len()).sum();
        if present == 0 {
            return StintEnd::Done(None);
        }
        stats.depth += 1;

        // The next layer is taken to grow as the last did.
        let expected = self.layer_bytes().saturating_mul(1 + (present / before.max(1)).min(64));
        let mut count = self.buckets.len();
        while count < MAX_BUCKETS && expected / count > BUCKET_BYTES {
            count *= 8;
        }
        if expected < BUCKET_BYTES / 4 {
            count = 1;
        }
        if count != self.buckets.len() {
            self.lanes.clear();
            self.lanes.resize_with(threads::count().min(count), Lane::default);
            self.buckets = regrouped(problem, std::mem::take(&mut self.buckets), count);
        }
        for (number, lane) in self.lanes.iter_mut().enumerate() {
            lane.source = number;
            lane.done = 0;
        }
        StintEnd::Busy
    }
}
