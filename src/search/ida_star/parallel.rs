//! IDA* on several threads.
//!
//! A long round is split into the subtrees below some hundreds of *roots*, in the order in which one thread would reach
//! them. Each worker takes the next free root. The solution below the earliest root is chosen, so the path is the one
//! that a single thread finds in the same round.

use super::IdaStar;
use super::depth_first::{Branch, DepthFirst};
use super::move_pruning::{NO_MOVE, each_allowed, move_to};
use crate::search::driver::SHORT_QUANTUM;
use crate::search::prelude::*;
use crate::search::shards::share_expansions;
use crate::search::store::path_to;
use crate::search::threads;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// More roots share the work more evenly, and each takes longer to enter.
const ROOTS: usize = 1024;
/// The most nodes above the roots. It stops the splitting of a narrow tree.
const MAX_TOP: usize = 16 * ROOTS;
/// How many expansions a worker makes between two checks of the clock.
const STRIDE: usize = 128;

impl<P: SearchProblem<State: Send + Sync> + Sync, F: FnMut(&Stats)> Search<'_, P, F> {
    /// As [`ida_star`](Self::ida_star), on the [threads](Self#threads) of the current rayon pool. Needs the feature `parallel`.
    ///
    /// The path is the same on any number of threads. Short rounds stay on the caller's thread.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a hook of the problem breaks its contract.
    pub fn par_ida_star(&mut self) -> Outcome<P> {
        self.solve::<ParIdaStar<P::State>>()
    }
}

#[derive(Clone, Copy)]
struct TopNode {
    cost: u64,
    parent: u32,
    ordinal: u32,
}

/// Aligned to cache lines, to avoid false sharing between workers.
#[repr(align(128))]
struct Worker<S> {
    depth_first: DepthFirst<S>,
    /// The index of the root whose subtree it is searching.
    root: Option<usize>,
    found: Option<(usize, Vec<S>)>,
    error: Option<SearchError>,
}

holds_bytes!(Worker<S>: depth_first);

pub(in crate::search) struct ParIdaStar<S> {
    /// Does the short rounds. It holds the bounds of the long ones too.
    alone: IdaStar<S>,
    /// The top of the tree.
    top: Nodes<S, TopNode>,
    /// The leaves of the top, where the workers begin. While the top grows, these are the nodes of its next level.
    roots: Vec<u32>,
    /// While the top grows: the nodes of its last level that are still to be expanded.
    unexpanded: Vec<u32>,
    is_growing: bool,
    next_root: AtomicUsize,
    workers: Vec<Worker<S>>,
}

holds_bytes!(ParIdaStar<S>: alone, top, roots, unexpanded; each workers);
default_of!(ParIdaStar<S>: alone, top, roots, unexpanded, is_growing, next_root, workers);

impl<P: SearchProblem<State: Send + Sync> + Sync> Driver<P> for ParIdaStar<P::State> {
    type Output = Path<P::State>;

    const IS_PARALLEL: bool = true;

    fn restart(&mut self, problem: &P, memory: usize) {
        *self = Self::default();
        self.alone.restart(problem, memory);
    }

    fn advance(&mut self, problem: &P, limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        if self.top.is_empty() {
            if !(self.alone.rounds.is_at_new_round && self.alone.is_past_probe() && threads::count() > 1) {
                return self.alone.advance(problem, limits.at_most(SHORT_QUANTUM), stats);
            }
            self.begin_top(problem);
        }
        limits.allow_cost(stats.depth)?;
        MemoryBudget::beside(self, limits.memory)?;
        if self.is_growing {
            Ok(self.grow_top(problem, limits, stats))
        } else {
            self.descend(problem, limits, stats)
        }
    }
}

impl<S: State + Send + Sync> ParIdaStar<S> {
    /// Takes over the starts of a round that has just begun.
    fn begin_top(&mut self, problem: &impl Problem<S>) {
        while let Some(start) = self.alone.rounds.depth_first.branches.pop(problem) {
            self.top.push(
                problem,
                start.state,
                TopNode {
                    cost: 0,
                    parent: NONE,
                    ordinal: NO_MOVE,
                },
            );
        }
        self.roots = (0..self.top.len() as u32).collect();
        self.is_growing = true;
        *self.next_root.get_mut() = 0;
    }

    fn grow_top(&mut self, problem: &impl Problem<S>, mut limits: Limits, stats: &mut Stats) -> Progress<Path<S>> {
        let round = &mut self.alone.rounds.depth_first;
        let Some(&id) = self.unexpanded.last() else {
            let has_goal = self
                .roots
                .iter()
                .any(|&id| problem.is_goal(&self.top[id as usize].state));
            self.is_growing = (1..ROOTS).contains(&self.roots.len()) && self.top.len() < MAX_TOP && !has_goal;
            if self.is_growing {
                self.unexpanded.extend(self.roots.drain(..).rev());
            }
            return Progress::Busy;
        };
        if limits.expansions == 0 {
            return Progress::Spent;
        }
        let path = path_to_node(&self.top, id);
        let tip = &path[path.len() - 1];
        let first = self.top.len() as u32;
        let data = self.top[id as usize].data;
        if !problem.is_dead_end(tip) {
            let came_by = (&path[path.len().saturating_sub(2)], data.ordinal);
            let earlier = round.pruning.is_on().then(|| move_to(problem, came_by, tip)).flatten();
            let generated = each_allowed(problem, earlier, tip, |_, next, step, ordinal| {
                let next = problem.canonical(next);
                let cost = data.cost + u64::from(step);
                match cost + u64::from(problem.heuristic(&next)) {
                    _ if path.contains(&next) => {}
                    f if f > round.bound => round.next_bound = round.next_bound.min(f),
                    _ => self.top.push(
                        problem,
                        next,
                        TopNode {
                            cost,
                            parent: id,
                            ordinal,
                        },
                    ),
                }
            });
            limits.spend(stats, 1, generated);
        }
        self.unexpanded.pop();
        self.roots.extend((first..self.top.len() as u32).rev());
        Progress::Busy
    }

    fn descend(
        &mut self,
        problem: &(impl Problem<S> + Sync),
        mut limits: Limits,
        stats: &mut Stats,
    ) -> Advance<Path<S>> {
        if self.workers.is_empty() {
            self.workers.resize_with(threads::count(), || {
                let mut depth_first = DepthFirst::default();
                depth_first.pruning = self.alone.rounds.depth_first.pruning;
                Worker {
                    depth_first,
                    root: None,
                    found: None,
                    error: None,
                }
            });
        }
        let first_found = self
            .workers
            .iter()
            .filter_map(|worker| Some(worker.found.as_ref()?.0))
            .min();
        let end = AtomicUsize::new(first_found.unwrap_or(self.roots.len()));
        let has_free_root = self.next_root.load(Relaxed) < end.load(Relaxed);
        let last = end.load(Relaxed);
        let has_work = |worker: &Worker<S>| has_free_root || worker.root.is_some_and(|root| root < last);
        if !self.workers.iter().any(has_work) {
            return Ok(self.end_round(problem, first_found, stats));
        }
        if limits.expansions == 0 {
            return Ok(Progress::Spent);
        }

        let memory = (limits.memory / 2) / self.workers.len();
        let round = Round {
            top: &self.top,
            roots: &self.roots,
            next_root: &self.next_root,
            end: &end,
            bound: self.alone.rounds.depth_first.bound,
        };
        let busy = self.workers.iter_mut().filter(|worker| has_work(worker));
        share_expansions(busy, true, &mut limits, stats, &|worker, limits, work| {
            worker.error = round.work(problem, worker, Limits { memory, ..limits }, work).err();
        });
        if let Some(error) = self.workers.iter_mut().filter_map(|worker| worker.error.take()).last() {
            return Err(error);
        }
        Ok(if limits.expansions == 0 {
            Progress::Spent
        } else {
            Progress::Busy
        })
    }

    fn end_round(
        &mut self,
        problem: &impl Problem<S>,
        first_found: Option<usize>,
        stats: &mut Stats,
    ) -> Progress<Path<S>> {
        self.top.clear();
        let round = &mut self.alone.rounds.depth_first;
        for worker in self.workers.drain(..) {
            round.next_bound = round.next_bound.min(worker.depth_first.next_bound);
            if let Some((_, path)) = worker.found.filter(|found| Some(found.0) == first_found) {
                return Progress::Done(Some(path));
            }
        }
        self.alone.rounds.next_round(problem, stats)
    }
}

/// What the workers share.
struct Round<'a, S> {
    top: &'a Nodes<S, TopNode>,
    roots: &'a [u32],
    next_root: &'a AtomicUsize,
    /// The first root below which a solution is known, or the number of roots.
    end: &'a AtomicUsize,
    bound: u64,
}

impl<S: State> Round<'_, S> {
    fn work(&self, problem: &impl Problem<S>, worker: &mut Worker<S>, limits: Limits, work: &mut Stats) -> Fallible {
        while work.expanded < limits.expansions as u64 {
            let root = *worker.root.get_or_insert_with(|| self.next_root.fetch_add(1, Relaxed));
            if root >= self.end.load(Relaxed) {
                break;
            }
            if worker.depth_first.path.len() == 0 && worker.depth_first.branches.is_empty() {
                self.enter(problem, &mut worker.depth_first, self.roots[root], limits.memory)?;
            }
            let mut stride = limits.at_most(STRIDE.min(limits.expansions - work.expanded as usize));
            match worker.depth_first.advance(problem, &mut stride, work)? {
                Progress::Done(found) => {
                    worker.root = None;
                    worker.depth_first.path.back_to(problem, 0);
                    if let Some(path) = found {
                        self.end.fetch_min(root, Relaxed);
                        worker.found = Some((root, path));
                    }
                }
                _ if limits.interruption().is_some() => break,
                _ => {}
            }
        }
        Ok(())
    }

    /// Sets the path of `depth_first` to the one that leads to a root.
    fn enter(&self, problem: &impl Problem<S>, depth_first: &mut DepthFirst<S>, id: u32, memory: usize) -> Fallible {
        let root = &self.top[id as usize];
        let path = path_to_node(self.top, root.data.parent);
        depth_first
            .path
            .reserve(path.len() + 1, &mut MemoryBudget::beside(depth_first, memory)?)?;
        depth_first.bound = self.bound;
        let branch = Branch {
            cost: root.data.cost,
            depth: path.len() as u32,
            ordinal: root.data.ordinal,
        };
        depth_first.branches.push(problem, root.state.clone(), branch);
        for state in path {
            depth_first.path.extend(problem, state, problem.dense_len().is_some());
        }
        Ok(())
    }
}

fn path_to_node<S: Clone>(top: &Nodes<S, TopNode>, last: u32) -> Vec<S> {
    path_to(last, |id| (&top[id as usize].state, top[id as usize].data.parent))
}
