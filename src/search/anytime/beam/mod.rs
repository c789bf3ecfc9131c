//! Beam search: a breadth-first search that keeps only the best `width` states of each layer, by their [rank](ranking).
//!
//! Each run is wider than the last, until the memory or [`MAX_WIDTH`] forbids: four times until there is a solution, and
//! then by half, since other noise gains about as much as more width.
//!
//! A run proves nothing, so it knows old states by their hashes alone, and keeps of each only the move that led to it.
//!
//! Successors go through in batches. While one is listed, the one before is ranked, on another thread if there is one.
//! Batches end by their size alone, so neither the threads nor the quanta change a run.

mod ranking;
mod seen;

use crate::error::OUT_OF_MEMORY;
use crate::prefetch::prefetch;
use crate::search::driver::{Advance, Path, Progress};
use crate::search::limits::Limits;
use crate::search::store::{Headroom, Node, Nodes, fingerprint_of, holds_bytes};
use crate::{SearchError, SearchProblem, Stats};
use ranking::{Features, Ranker};
use seen::Seen;
use std::hash::Hash;
use std::mem;

/// A narrow beam is the quickest way to a first solution on roomy boards.
const FIRST_WIDTH: usize = 4;
/// Beyond this, another run gains more than a wider one, and choosing among a layer keeps the clock waiting.
const MAX_WIDTH: usize = 1 << 17;
/// A larger batch wakes the second thread less often, and stays less well in the cache.
const BATCH_BYTES: usize = 128 << 10;
/// With no solution to go by, a run may have so many layers for each move that is guessed, and for eight more.
const PATIENCE: u64 = 64;

/// The move that led to a state: where its parent stands in the history, and its number among the moves of that.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    ordinal: u32,
}

/// The parent of a start, whose ordinal is its number among the starts.
const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Candidate {
    cost: u64,
    fingerprint: u64,
    link: Link,
}

pub(super) struct Beam<S> {
    width: usize,
    widest: usize,
    runs: u32,
    run: Option<Run<S>>,
}

impl<S> Default for Beam<S> {
    fn default() -> Self {
        Self { width: FIRST_WIDTH, widest: MAX_WIDTH, runs: 0, run: None }
    }
}

impl<S: Clone + Eq + Hash> Beam<S> {
    /// Is done at the end of each run, with a solution that beats the incumbent if it found one. `best` is the cheapest so
    /// far, or empty. It runs out of memory only if a width of 1 does.
    pub fn advance<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        best: &[S],
        limits: Limits,
        stats: &mut Stats,
    ) -> Advance<Path<S>> {
        let progress = match &mut self.run {
            Some(run) => run.advance(problem, limits, stats),
            None => Run::new(problem, self.width, self.runs, best.len(), limits.memory).map(|run| {
                self.run = Some(run);
                Progress::Busy
            }),
        };
        match progress {
            Ok(Progress::Done(None)) if best.is_empty() => self.width = self.widest.min(4 * self.width),
            Ok(Progress::Done(_)) => self.width = self.widest.min(self.width + self.width.div_ceil(2)),
            Err(OUT_OF_MEMORY) if self.width > 1 => (self.width, self.widest) = (self.width / 2, self.width / 2),
            _ => return progress,
        }
        (self.run, self.runs) = (None, self.runs + 1);
        progress.or(Ok(Progress::Done(None)))
    }
}

struct Run<S> {
    width: usize,
    layers_left: u64,
    /// The survivors of the last layer, their indices with the best first, and how many are expanded. The history ends
    /// with them.
    layer: Nodes<S, Candidate>,
    order: Vec<u32>,
    expanded: usize,
    history: Vec<Link>,
    /// Successors on their way: just listed, being ranked, and among the best of the next layer so far, with their ranks.
    listed: Nodes<S, Candidate>,
    pending: Nodes<S, Candidate>,
    chosen: Nodes<S, Candidate>,
    ranks: Vec<u64>,
    /// No successor of this rank or a worse can still be chosen.
    cutoff: u64,
    seen: Seen,
    features: Features,
    ranker: Ranker,
}

holds_bytes!(Run<S>: layer, order, history, listed, pending, chosen, ranks, seen, features, ranker);

impl<S: Clone + Eq + Hash> Run<S> {
    /// The best solution so far has `best_len` states.
    fn new<P: SearchProblem<State = S>>(
        problem: &P,
        width: usize,
        seed: u32,
        best_len: usize,
        memory: usize,
    ) -> Result<Self, SearchError> {
        let mut listed: Nodes<S, Candidate> = Nodes::default();
        let mut guess = u32::MAX;
        problem.starts(|start| {
            let start = problem.canonical(start);
            let link = Link { parent: NO_PARENT, ordinal: listed.len() as u32 };
            let candidate = Candidate { cost: 0, fingerprint: 0, link };
            guess = guess.min(problem.guess(&start));
            listed.push(problem, start, candidate);
        });
        let patience = PATIENCE * (u64::from(guess) + 8);
        Ok(Self {
            width,
            layers_left: if best_len == 0 { patience } else { patience.min(2 * best_len as u64) },
            layer: Nodes::default(),
            order: Vec::new(),
            expanded: 0,
            history: Vec::new(),
            listed,
            pending: Nodes::default(),
            chosen: Nodes::default(),
            ranks: Vec::new(),
            cutoff: u64::MAX,
            seen: Seen::new(width, memory)?,
            features: Features::default(),
            ranker: Ranker::new(width, seed, memory),
        })
    }

    fn advance<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        mut limits: Limits,
        stats: &mut Stats,
    ) -> Advance<Path<S>> {
        let batch_bytes = BATCH_BYTES.min(limits.memory / 32);
        while self.expanded < self.layer.len() && self.listed.load() <= batch_bytes {
            if limits.expansions == 0 {
                return Ok(Progress::Spent);
            }
            let generated = self.expand_next(problem);
            limits.spend(stats, 1, generated);
        }
        let mut headroom = Headroom::beside(self, limits.memory)?;
        let is_last = self.expanded == self.layer.len();
        if let Some(goal) = self.describe_listed(problem, limits.incumbent) {
            return Ok(Progress::Done(Some(self.path_to(problem, goal)?)));
        }
        // The last batch of a layer has no next one to overlap with.
        for _ in 0..=usize::from(is_last) {
            self.choose_among_pending(problem, !is_last, &mut headroom)?;
        }
        if is_last && !self.begin_layer(problem, &mut headroom)? {
            return Ok(Progress::Done(None));
        }
        Ok(Progress::Busy)
    }

    /// Returns how many successors it has listed.
    fn expand_next<P: SearchProblem<State = S>>(&mut self, problem: &P) -> usize {
        if let Some(&soon) = self.order.get(self.expanded + 2) {
            prefetch(&self.layer, soon as usize, 1);
        }
        let index = self.order[self.expanded] as usize;
        let Node { state, note } = &self.layer[index];
        let mut link = Link { parent: (self.history.len() - self.layer.len() + index) as u32, ordinal: 0 };
        problem.successors(state, |mv, next| {
            let cost = note.cost + u64::from(problem.cost(state, &mv));
            self.listed.push(problem, problem.canonical(next), Candidate { cost, fingerprint: 0, link });
            link.ordinal += 1;
        });
        self.expanded += 1;
        link.ordinal as usize
    }

    /// Drops the listed successors that are not new or cannot beat the `incumbent`, and notes the features of the others.
    /// Returns the link to the cheapest goal among them.
    fn describe_listed<P: SearchProblem<State = S>>(&mut self, problem: &P, incumbent: u64) -> Option<Link> {
        // Hashing a state as soon as it is made would wait for its bytes to be stored.
        for Node { state, note } in self.listed.iter_mut() {
            note.fingerprint = fingerprint_of(state);
            self.seen.prefetch(note.fingerprint);
        }
        let mut goal: Option<Candidate> = None;
        // In a local, the lengths of its lists can stay in registers.
        let mut features = mem::take(&mut self.features);
        self.listed.sift(problem, |Node { state, note }| {
            let is_wanted = self.seen.is_new(note.fingerprint)
                && !problem.is_dead_end(state)
                && (incumbent == u64::MAX || note.cost + u64::from(problem.heuristic(state)) < incumbent);
            if is_wanted {
                if problem.is_goal(state) && goal.is_none_or(|goal| note.cost < goal.cost) {
                    goal = Some(*note);
                }
                problem.facts(state, |fact| features.add_fact(fact));
                features.end_state(note.cost + u64::from(problem.guess(state)), note.fingerprint);
            }
            is_wanted
        });
        self.features = features;
        goal.map(|goal| goal.link)
    }

    /// Takes the best of the batch that has been ranked, and hands the listed one to the ranker.
    fn choose_among_pending<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        may_wait: bool,
        headroom: &mut Headroom,
    ) -> Result<(), SearchError> {
        self.chosen.reserve(self.pending.len(), headroom)?;
        headroom.reserve(&mut self.ranks, self.pending.len())?;
        self.ranker.exchange(&mut self.features, may_wait);
        for (Node { state, note }, &rank) in self.pending.drain().zip(self.features.ranks()) {
            if rank < self.cutoff {
                self.chosen.push(problem, state, note);
                self.ranks.push(rank);
            }
        }
        self.features.clear();
        mem::swap(&mut self.listed, &mut self.pending);
        if self.chosen.len() > 2 * self.width {
            self.narrow(problem);
        }
        Ok(())
    }

    /// Keeps the best `width` of the chosen, in their order.
    fn narrow<P: SearchProblem<State = S>>(&mut self, problem: &P) {
        let mut is_kept = ranking::narrow(&mut self.ranks, self.width, &mut self.cutoff).into_iter();
        self.chosen.sift(problem, |_| is_kept.next() == Some(true));
    }

    /// Makes the chosen the next layer. Returns whether the run goes on.
    fn begin_layer<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        headroom: &mut Headroom,
    ) -> Result<bool, SearchError> {
        self.narrow(problem);
        headroom.reserve(&mut self.history, self.chosen.len())?;
        self.order.clear();
        headroom.reserve(&mut self.order, self.chosen.len())?;
        ranking::sort_by_grade(&self.ranks, &mut self.order);
        mem::swap(&mut self.layer, &mut self.chosen);
        self.chosen.clear();
        self.ranks.clear();
        (self.expanded, self.cutoff) = (0, u64::MAX);
        self.seen.begin_layer();
        let mut counters = self.ranker.counters();
        for Node { state, note } in self.layer.iter() {
            self.history.push(note.link);
            self.seen.add_survivor(note.fingerprint);
            problem.facts(state, |fact| counters.add_survivors_fact(fact));
        }
        counters.begin_layer();
        self.layers_left -= 1;
        Ok(self.layers_left > 0 && !self.layer.is_empty())
    }

    /// Plays the moves of the history again.
    fn path_to<P: SearchProblem<State = S>>(&self, problem: &P, last: Link) -> Result<Vec<S>, SearchError> {
        let mut path: Vec<S> = Vec::new();
        for wanted in ordinals(&self.history, last) {
            let (mut ordinal, mut found): (u32, Option<S>) = (0, None);
            let mut visit = |state: S| {
                if ordinal == wanted {
                    found = Some(problem.canonical(state));
                }
                ordinal += 1;
            };
            match path.last() {
                Some(state) => problem.successors(state, |_, next| visit(next)),
                None => problem.starts(visit),
            }
            path.push(found.ok_or(SearchError::ReplayFailed { step: path.len().saturating_sub(1) })?);
        }
        Ok(path)
    }
}

/// The number of the start, and then that of each move, on the way that ends with `last`.
fn ordinals(history: &[Link], last: Link) -> Vec<u32> {
    let mut ordinals: Vec<u32> = Vec::new();
    let mut link = Some(last);
    while let Some(Link { parent, ordinal }) = link {
        ordinals.push(ordinal);
        link = history.get(parent as usize).copied();
    }
    ordinals.reverse();
    ordinals
}
