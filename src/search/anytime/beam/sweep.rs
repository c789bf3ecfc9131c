//! One run of the beam search, at one width. It proves nothing, so it detects duplicates by their hashes alone.
//!
//! Successors are handled in batches. While one batch is generated, the previous one is ranked, on another thread if
//! there is one. Batches end by their size alone, so neither the threads nor the quanta change a sweep.
//!
//! After an error a sweep is invalid, and must be dropped.

use super::head_start::HeadStart;
use super::ranking::{self, Batch, Described, Ranker};
use super::seen::Seen;
use crate::prefetch::prefetch;
use crate::search::best_first::AStar;
use crate::search::prelude::*;
use crate::search::store::fingerprint_of;
use crate::search::threads;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A larger batch wakes the second thread less often, but causes more cache misses.
const BATCH_BYTES: usize = 128 << 10;
/// With no incumbent, the depth of a sweep is limited to this factor times the guess plus eight.
const LAYERS_PER_GUESSED_MOVE: u64 = 64;
/// Clearing or copying this many bytes of a table counts as one expansion.
const BYTES_PER_EXPANSION: usize = 16 << 10;
const NO_PARENT: u32 = u32::MAX;

/// How a state was reached.
#[derive(Clone, Copy)]
struct BackPointer {
    /// The index of its parent in the history.
    parent: u32,
    /// The index of its move. For a start it is the index of the start, and for a state of a head start its id in A*.
    ordinal: u32,
}

#[derive(Clone, Copy)]
struct Candidate {
    cost: u64,
    fingerprint: u64,
    back: BackPointer,
}

impl Candidate {
    #[inline]
    fn new(cost: u64, parent: u32, ordinal: u32) -> Self {
        Self {
            cost,
            fingerprint: 0,
            back: BackPointer { parent, ordinal },
        }
    }
}

pub(super) struct Sweep<S> {
    layers_left: u64,
    head_start: Option<HeadStart>,
    /// The last layer, the indices of its survivors, and how many of those are expanded. The history ends with them.
    layer: Nodes<S, Candidate>,
    survivors: Vec<usize>,
    expanded: usize,
    history: Vec<BackPointer>,
    /// The successors that have just been generated, and the earlier ones that were kept.
    listed: Nodes<S, Candidate>,
    next: Nodes<S, Candidate>,
    seen: Seen,
    batch: Batch,
    /// If the ranks are needed before another thread has computed them, this thread does it. So it never waits for a
    /// busy pool.
    ranker: Arc<Mutex<Ranker>>,
    was_full: bool,
}

holds_bytes!(Sweep<S>: layer, survivors, history, listed, next, seen, batch);

fn lock(ranker: &Mutex<Ranker>) -> MutexGuard<'_, Ranker> {
    ranker.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<S: State> Sweep<S> {
    /// `number` distinguishes it from the other sweeps, and seeds its noise.
    pub fn new(
        problem: &impl Problem<S>,
        width: usize,
        number: u64,
        best_len: usize,
        head_start: Option<HeadStart>,
        memory: usize,
    ) -> Self {
        let mut listed: Nodes<S, Candidate> = Nodes::default();
        let mut guess = u32::MAX;
        problem.starts(|start| {
            let start = problem.canonical(start);
            guess = guess.min(problem.guess(&start));
            if head_start.is_none() {
                listed.push(problem, start, Candidate::new(0, NO_PARENT, listed.len() as u32));
            }
        });
        let by_guess = LAYERS_PER_GUESSED_MOVE * (u64::from(guess) + 8);
        Self {
            layers_left: if best_len == 0 {
                by_guess
            } else {
                by_guess.min(2 * best_len as u64)
            },
            head_start,
            layer: Nodes::default(),
            survivors: Vec::new(),
            expanded: 0,
            history: Vec::new(),
            listed,
            next: Nodes::default(),
            seen: Seen::new(width, memory),
            batch: Batch::default(),
            ranker: Arc::new(Mutex::new(Ranker::new(width, number, memory))),
            was_full: false,
        }
    }

    /// The work of clearing its tables, in expansions.
    pub fn setup_work(&self) -> u64 {
        (self.seen.bytes() + lock(&self.ranker).bytes()).div_ceil(BYTES_PER_EXPANSION) as u64
    }

    pub fn has_head_start(&self) -> bool {
        self.head_start.is_some()
    }

    /// Whether some layer had more states than the width.
    pub fn was_full(&self) -> bool {
        self.was_full
    }

    /// Processes one batch. It is done at a solution that beats the incumbent, or when no layer or no state is left.
    pub fn advance(
        &mut self,
        problem: &impl Problem<S>,
        astar: Option<&AStar<S>>,
        mut limits: Limits,
        stats: &mut Stats,
    ) -> Advance<Path<S>> {
        let astar = astar.filter(|_| self.has_head_start());
        let batch_bytes = BATCH_BYTES.min(limits.memory / 32);
        if let Some(astar) = astar {
            self.list_head_start(problem, astar, batch_bytes, stats);
        }
        while self.expanded < self.survivors.len() && self.listed.load() <= batch_bytes {
            if limits.expansions == 0 {
                return Ok(Progress::Spent);
            }
            limits.spend(stats, 1, self.expand_next(problem));
        }
        if let Some(goal) = self.describe_listed(problem, limits.incumbent) {
            return Ok(Progress::Done(Some(self.path_to(problem, astar, goal)?)));
        }

        let mut budget = self.hand_batch_to_ranker(problem, limits.memory)?;
        let has_unread = self.head_start.as_ref().is_some_and(HeadStart::has_unread);
        if self.expanded < self.survivors.len() || has_unread {
            if !lock(&self.ranker).waiting.features.is_empty() {
                let ranker = Arc::clone(&self.ranker);
                threads::offer(move || lock(&ranker).rank());
            }
            return Ok(Progress::Busy);
        }
        self.end_layer(problem, &mut budget, stats)?;
        let is_over = self.layers_left == 0 || self.survivors.is_empty();
        Ok(if is_over { Progress::Done(None) } else { Progress::Busy })
    }

    /// Lists some more states of the head start, of about `bytes` at most.
    fn list_head_start(&mut self, problem: &impl Problem<S>, astar: &AStar<S>, bytes: usize, stats: &mut Stats) {
        let Some(head_start) = &mut self.head_start else { return };
        for id in head_start.next_ids(stats) {
            if let Some(cost) = head_start.read(astar, id) {
                self.listed.push(
                    problem,
                    astar.state(id).clone(),
                    Candidate::new(cost, NO_PARENT, id as u32),
                );
            }
            if self.listed.load() > bytes {
                break;
            }
        }
    }

    /// Returns how many successors it has generated.
    fn expand_next(&mut self, problem: &impl Problem<S>) -> usize {
        let soon = self.survivors.get(self.expanded + 2).map_or(0, |&soon| soon);
        prefetch(&self.layer, soon, 1);
        let Node { state, data } = &self.layer[self.survivors[self.expanded]];
        let parent = (self.history.len() - self.survivors.len() + self.expanded) as u32;
        let mut ordinal = 0;
        problem.successors(state, |mv, next| {
            let cost = data.cost + u64::from(problem.cost(state, &mv));
            self.listed
                .push(problem, problem.canonical(next), Candidate::new(cost, parent, ordinal));
            ordinal += 1;
        });
        self.expanded += 1;
        ordinal as usize
    }

    /// Drops the listed successors that are duplicates or cannot beat the `incumbent`, and puts the others into the
    /// batch. Returns the cheapest goal among them.
    fn describe_listed(&mut self, problem: &impl Problem<S>, incumbent: u64) -> Option<BackPointer> {
        // Hashing a state right after it is built would stall until its bytes have been written.
        for Node { state, data } in self.listed.iter_mut() {
            data.fingerprint = fingerprint_of(state);
            self.seen.prefetch(data.fingerprint);
        }
        let Batch { features, states } = &mut self.batch;
        let mut goal: Option<Candidate> = None;
        self.listed.retain_from(0, problem, |Node { state, data }| {
            let is_wanted = self.seen.is_new(data.fingerprint)
                && !problem.is_dead_end(state)
                && (incumbent == u64::MAX || data.cost + u64::from(problem.heuristic(state)) < incumbent);
            if is_wanted {
                if problem.is_goal(state) && goal.is_none_or(|goal| data.cost < goal.cost) {
                    goal = Some(*data);
                }
                problem.facts(state, |feature| features.push(ranking::hash(feature)));
                states.push(Described {
                    features_end: features.len(),
                    cost_and_guess: data.cost + u64::from(problem.guess(state)),
                    fingerprint: data.fingerprint,
                });
            }
            is_wanted
        });
        goal.map(|goal| goal.back)
    }

    /// Keeps the listed states for the next layer, and queues their batch to be ranked. Returns the memory that is
    /// left.
    fn hand_batch_to_ranker(&mut self, problem: &impl Problem<S>, memory: usize) -> Fallible<MemoryBudget> {
        let mut ranker = lock(&self.ranker);
        ranker.rank();
        mem::swap(&mut ranker.waiting, &mut self.batch);
        let mut budget = MemoryBudget::beside(self, memory.saturating_sub(ranker.bytes()))?;
        self.next.reserve(self.listed.len(), &mut budget)?;
        self.next.append(problem, &mut self.listed);
        Ok(budget)
    }

    /// Chooses the survivors of the next layer, and makes it the current layer.
    fn end_layer(&mut self, problem: &impl Problem<S>, budget: &mut MemoryBudget, stats: &mut Stats) -> Fallible {
        let mut ranker = lock(&self.ranker);
        ranker.rank();
        stats.overhead += (ranker.copied_bytes() / BYTES_PER_EXPANSION) as u64;
        self.survivors = ranker.choose();
        self.was_full |= self.survivors.len() < self.next.len();
        self.expanded = 0;
        self.layers_left -= 1;
        budget.reserve(&mut self.history, self.survivors.len())?;
        mem::swap(&mut self.layer, &mut self.next);
        self.next.clear();
        self.seen.begin_layer();
        for &index in &self.survivors {
            let Node { state, data } = &self.layer[index];
            self.history.push(data.back);
            self.seen.add_survivor(data.fingerprint);
            problem.facts(state, |feature| ranker.add_survivor_feature(feature));
        }
        Ok(())
    }

    /// Replays the moves of the history, from a start or from the head start that `astar` gave.
    fn path_to(&self, problem: &impl Problem<S>, astar: Option<&AStar<S>>, last: BackPointer) -> Fallible<Vec<S>> {
        let path = std::iter::successors(Some(last), |back| self.history.get(back.parent as usize).copied());
        let mut ordinals: Vec<u32> = path.map(|back| back.ordinal).collect();
        let mut path: Vec<S> = astar
            .and_then(|astar| Some(astar.path_to(ordinals.pop()?)))
            .unwrap_or_default();
        while let Some(ordinal) = ordinals.pop() {
            let mut options: Vec<S> = Vec::new();
            match path.last() {
                Some(state) => problem.successors(state, |_, next| options.push(next)),
                None => problem.starts(|start| options.push(start)),
            }
            let step = path.len().saturating_sub(1);
            let state = options
                .into_iter()
                .nth(ordinal as usize)
                .ok_or(SearchError::ReplayFailed { step })?;
            path.push(problem.canonical(state));
        }
        Ok(path)
    }
}
