//! Beam search: a breadth-first search that keeps only the best `width` states of each layer, by their [rank](ranking).
//!
//! Each run is wider than the last, while the memory allows: four times until there is a solution, and then
//! twice. Once it is [`WIDE`] it grows by half, as other noise gains about as much as more width. A run proves nothing,
//! so it knows old states by their hashes alone. Beside A*, it may get a [head start](head_start).
//!
//! Successors go through in batches. While one is listed, the one before is ranked, on another thread if there is one.
//! Batches end by their size alone, so neither the threads nor the quanta change a run.

mod head_start;
mod ranking;
mod seen;

use crate::prefetch::prefetch;
use crate::search::best_first::AStar;
use crate::search::prelude::*;
use crate::search::store::fingerprint_of;
use crate::search::threads;
use head_start::HeadStart;
use ranking::{Batch, Ranker};
use seen::Seen;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A narrow beam is the quickest way to a first solution on roomy boards.
const FIRST_WIDTH: usize = 4;
/// From here on a run takes seconds.
const WIDE: usize = 1 << 12;
/// Beyond this, another run gains more than a wider one, and choosing among a layer keeps the clock waiting.
const MAX_WIDTH: usize = 1 << 16;
/// A larger batch wakes the second thread less often, and stays less well in the cache.
const BATCH_BYTES: usize = 128 << 10;
/// With no solution to go by, a run may have so many layers for each move that is guessed, and for eight more.
const PATIENCE: u64 = 64;

/// Where the parent of a state stands in the history, and the number of its move to it. A start has its own number, and
/// a state of a head start its id in A*.
type BackPointer = (u32, u32);
const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Candidate {
    cost: u64,
    fingerprint: u64,
    back: BackPointer,
}

pub(super) struct Beam<S> {
    width: usize,
    widest: usize,
    runs: u64,
    /// A* must grow to this size before it gives another head start, or reading its states could take most of the time.
    next_head_start: usize,
    run: Option<Run<S>>,
}

default_of!(Beam<S>: width = FIRST_WIDTH, widest = MAX_WIDTH, runs, next_head_start, run);

impl<S: State> Beam<S> {
    /// Is done at the end of each run, with a solution that beats the incumbent if it found one. The best so far has
    /// `best_len` states. It runs out of memory only if a width of 1 does.
    pub fn advance(
        &mut self,
        problem: &impl Problem<S>,
        astar: Option<&AStar<S>>,
        best_len: usize,
        limits: Limits,
        stats: &mut Stats,
    ) -> Advance<Path<S>> {
        // The way to a head start is lost with A*.
        self.run.take_if(|run| run.head_start.is_some() && astar.is_none());
        let run = self.run.get_or_insert_with(|| {
            let mut run = Run::new(problem, self.width, self.runs, best_len, limits.memory);
            let grown = astar.filter(|astar| astar.stored() >= self.next_head_start);
            if let Some(head_start) = grown.and_then(|astar| HeadStart::new(astar, self.width)) {
                self.next_head_start = head_start.unread.len() / 8 * 9 + 8;
                (run.listed, run.head_start) = (Nodes::default(), Some(head_start));
            }
            run
        });
        let progress = run.advance(problem, astar, limits, stats);
        match progress {
            Ok(Progress::Done(None)) if best_len == 0 => self.width = self.widest.min(4 * self.width),
            Ok(Progress::Done(_)) if self.width < WIDE => self.width = self.widest.min(2 * self.width),
            Ok(Progress::Done(_)) => self.width = self.widest.min(self.width / 2 * 3),
            Err(OUT_OF_MEMORY) if self.width > 1 => (self.width, self.widest) = (self.width / 2, self.width / 2),
            _ => return progress,
        }
        (self.run, self.runs) = (None, self.runs + 1);
        progress.or(Ok(Progress::Done(None)))
    }
}

struct Run<S> {
    layers_left: u64,
    head_start: Option<HeadStart>,
    /// The last layer, the indices of its survivors, and how many of those are expanded. The history ends with them.
    layer: Nodes<S, Candidate>,
    survivors: Vec<usize>,
    expanded: usize,
    history: Vec<BackPointer>,
    /// The successors that are just listed, and those before that are wanted.
    listed: Nodes<S, Candidate>,
    next: Nodes<S, Candidate>,
    seen: Seen,
    batch: Batch,
    /// Whoever needs the ranks and finds them not made makes them, so nobody ever waits for a busy pool.
    ranker: Arc<Mutex<Ranker>>,
}

holds_bytes!(Run<S>: layer, survivors, history, listed, next, seen, batch);

fn lock(ranker: &Mutex<Ranker>) -> MutexGuard<'_, Ranker> {
    ranker.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<S: State> Run<S> {
    fn new(problem: &impl Problem<S>, width: usize, run: u64, best_len: usize, memory: usize) -> Self {
        let (mut listed, mut guess): (Nodes<S, Candidate>, u32) = (Nodes::default(), u32::MAX);
        problem.starts(|start| {
            let (start, back) = (problem.canonical(start), (NO_PARENT, listed.len() as u32));
            guess = guess.min(problem.guess(&start));
            listed.push(
                problem,
                start,
                Candidate {
                    cost: 0,
                    fingerprint: 0,
                    back,
                },
            );
        });
        let patience = PATIENCE * (u64::from(guess) + 8);
        let layers_left = if best_len == 0 {
            patience
        } else {
            patience.min(2 * best_len as u64)
        };
        let (layer, next, survivors, history, batch) = Default::default();
        let (seen, ranker) = (
            Seen::new(width, memory),
            Arc::new(Mutex::new(Ranker::new(width, run, memory))),
        );
        Self {
            layers_left,
            head_start: None,
            layer,
            survivors,
            expanded: 0,
            history,
            listed,
            next,
            seen,
            batch,
            ranker,
        }
    }

    fn advance(
        &mut self,
        problem: &impl Problem<S>,
        astar: Option<&AStar<S>>,
        mut limits: Limits,
        stats: &mut Stats,
    ) -> Advance<Path<S>> {
        let astar = astar.filter(|_| self.head_start.is_some());
        if let Some((head_start, astar)) = self.head_start.as_mut().zip(astar) {
            head_start.read_some(astar, |id, cost| {
                let candidate = Candidate {
                    cost,
                    fingerprint: 0,
                    back: (NO_PARENT, id as u32),
                };
                self.listed.push(problem, astar.state(id).clone(), candidate);
            });
        }
        while self.expanded < self.survivors.len() && self.listed.load() <= BATCH_BYTES.min(limits.memory / 32) {
            if limits.expansions == 0 {
                return Ok(Progress::Spent);
            }
            limits.spend(stats, 1, self.expand_next(problem));
        }
        if let Some(goal) = self.describe_listed(problem, limits.incumbent) {
            return Ok(Progress::Done(Some(self.path_to(problem, astar, goal)?)));
        }
        let mut ranker = lock(&self.ranker);
        ranker.rank();
        mem::swap(&mut ranker.waiting, &mut self.batch);
        let mut headroom = Headroom::beside(self, limits.memory.saturating_sub(ranker.bytes()))?;
        self.next.reserve(self.listed.len(), &mut headroom)?;
        self.next.append(&mut self.listed);
        if self.expanded < self.survivors.len() || self.head_start.as_ref().is_some_and(|it| !it.unread.is_empty()) {
            let task = (!ranker.waiting.facts.is_empty()).then(|| Arc::clone(&self.ranker));
            drop(ranker);
            if let Some(ranker) = task {
                threads::offer(move || lock(&ranker).rank());
            }
            return Ok(Progress::Busy);
        }

        (self.survivors, self.expanded, self.layers_left) = (ranker.choose(), 0, self.layers_left - 1);
        headroom.reserve(&mut self.history, self.survivors.len())?;
        mem::swap(&mut self.layer, &mut self.next);
        self.next.clear();
        self.seen.begin_layer();
        for &index in &self.survivors {
            let Node { state, note } = &self.layer[index];
            self.history.push(note.back);
            self.seen.add_survivor(note.fingerprint);
            problem.facts(state, |fact| ranker.add_survivors_fact(fact));
        }
        Ok(if self.layers_left == 0 || self.survivors.is_empty() {
            Progress::Done(None)
        } else {
            Progress::Busy
        })
    }

    /// Returns how many successors it has listed.
    fn expand_next(&mut self, problem: &impl Problem<S>) -> usize {
        prefetch(
            &self.layer,
            self.survivors.get(self.expanded + 2).map_or(0, |&soon| soon),
            1,
        );
        let Node { state, note } = &self.layer[self.survivors[self.expanded]];
        let mut back: BackPointer = ((self.history.len() - self.survivors.len() + self.expanded) as u32, 0);
        problem.successors(state, |mv, next| {
            let cost = note.cost + u64::from(problem.cost(state, &mv));
            self.listed.push(
                problem,
                problem.canonical(next),
                Candidate {
                    cost,
                    fingerprint: 0,
                    back,
                },
            );
            back.1 += 1;
        });
        self.expanded += 1;
        back.1 as usize
    }

    /// Drops the listed successors that are not new or cannot beat the `incumbent`, and puts the others into the batch.
    /// Returns the cheapest goal among them.
    fn describe_listed(&mut self, problem: &impl Problem<S>, incumbent: u64) -> Option<BackPointer> {
        // Hashing a state as soon as it is made would wait for its bytes to be stored.
        for Node { state, note } in self.listed.iter_mut() {
            note.fingerprint = fingerprint_of(state);
            self.seen.prefetch(note.fingerprint);
        }
        let (Batch { facts, states }, mut goal): (_, Option<Candidate>) = (&mut self.batch, None);
        self.listed.sift(0, problem, |Node { state, note }| {
            let is_wanted = self.seen.is_new(note.fingerprint)
                && !problem.is_dead_end(state)
                && (incumbent == u64::MAX || note.cost + u64::from(problem.heuristic(state)) < incumbent);
            if is_wanted {
                if problem.is_goal(state) && goal.is_none_or(|goal| note.cost < goal.cost) {
                    goal = Some(*note);
                }
                problem.facts(state, |fact| facts.push(ranking::hash(fact)));
                states.push((
                    facts.len(),
                    note.cost + u64::from(problem.guess(state)),
                    note.fingerprint,
                ));
            }
            is_wanted
        });
        goal.map(|goal| goal.back)
    }

    /// Plays the moves of the history again, from a start or from the head start that `astar` gave.
    fn path_to(&self, problem: &impl Problem<S>, astar: Option<&AStar<S>>, last: BackPointer) -> Fallible<Vec<S>> {
        let way = std::iter::successors(Some(last), |&(parent, _)| self.history.get(parent as usize).copied());
        let mut ordinals: Vec<u32> = way.map(|(_, ordinal)| ordinal).collect();
        let mut path: Vec<S> = astar
            .and_then(|astar| Some(astar.path_to(ordinals.pop()?)))
            .unwrap_or_default();
        while let Some(ordinal) = ordinals.pop() {
            let mut options: Vec<S> = Vec::new();
            match path.last() {
                Some(state) => problem.successors(state, |_, next| options.push(next)),
                None => problem.starts(|start| options.push(start)),
            }
            let state = options.into_iter().nth(ordinal as usize);
            path.push(problem.canonical(state.ok_or(SearchError::ReplayFailed {
                step: path.len().max(1) - 1,
            })?));
        }
        Ok(path)
    }
}
