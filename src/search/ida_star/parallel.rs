//! IDA* on several threads.
//!
//! A long round is cut into the subtrees below some hundred *roots*, in the order in which one thread would come to them.
//! Each lane takes the next root that is free. The solution below the earliest root counts, so the path is the one
//! that a single thread finds in the same round.

use super::IdaStar;
use super::descent::{Descent, Fork};
use crate::search::driver::{Budget, Driver, Path, SHORT_STINT, Stint, StintEnd};
use crate::search::store::{NONE, Nodes, Room, holds_bytes, path_to};
use crate::search::threads;
use crate::{Outcome, Search, SearchError, SearchProblem, Stats};
use std::hash::Hash;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const ROOTS: usize = 1024;
/// A narrow tree is not cut deeper than this.
const MAX_CROWN: usize = 16 * ROOTS;
/// How many expansions a lane makes between two looks at the alarm.
const STRIDE: usize = 128;

impl<P: SearchProblem<State: Send + Sync> + Sync, F: FnMut(&Stats)> Search<'_, P, F> {
    /// As [`ida_star`](Self::ida_star), on the threads of the current rayon pool. Needs the feature `parallel`.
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
struct Twig {
    cost: u64,
    parent: u32,
}

struct Lane<S> {
    descent: Descent<S>,
    /// The number of the root that it is below.
    root: Option<usize>,
    found: Option<(usize, Vec<S>)>,
}

holds_bytes!(Lane<S>: descent);

pub(in crate::search) struct ParIdaStar<S> {
    /// Does the short rounds. Its descent holds the bounds of the long ones too.
    alone: IdaStar<S>,
    /// The top of the tree.
    crown: Nodes<S, Twig>,
    /// Its leaves; while it grows, those of the next level, and the last of them still to be expanded.
    roots: Vec<u32>,
    unexpanded: Vec<u32>,
    is_growing: bool,
    next_root: AtomicUsize,
    lanes: Vec<Lane<S>>,
}

holds_bytes!(ParIdaStar<S>: alone, crown, roots, unexpanded; each lanes);

impl<S> Default for ParIdaStar<S> {
    fn default() -> Self {
        Self {
            alone: IdaStar::default(),
            crown: Nodes::default(),
            roots: Vec::new(),
            unexpanded: Vec::new(),
            is_growing: false,
            next_root: AtomicUsize::new(0),
            lanes: Vec::new(),
        }
    }
}

impl<P: SearchProblem<State: Send + Sync> + Sync> Driver<P> for ParIdaStar<P::State> {
    type Output = Path<P::State>;

    const IS_PARALLEL: bool = true;

    fn restart(&mut self, problem: &P, memory: usize) {
        *self = Self::default();
        self.alone.restart(problem, memory);
    }

    fn advance(&mut self, problem: &P, budget: Budget, stats: &mut Stats) -> Stint<Self::Output> {
        if self.crown.is_empty() {
            if !(self.alone.is_at_new_round && self.alone.is_past_probe() && threads::count() > 1) {
                return self.alone.advance(
                    problem,
                    Budget { expansions: budget.expansions.min(SHORT_STINT), ..budget },
                    stats,
                );
            }
            self.plant(problem);
        }
        budget.allow_cost(stats.depth)?;
        Room::beside(self, budget.memory)?;
        if self.is_growing { Ok(self.grow_crown(problem, budget, stats)) } else { self.descend(problem, budget, stats) }
    }
}

impl<S: Clone + Eq + Hash + Send + Sync> ParIdaStar<S> {
    /// Takes over the starts of a round that has just begun.
    fn plant<P: SearchProblem<State = S>>(&mut self, problem: &P) {
        while let Some(start) = self.alone.descent.branches.pop(problem) {
            self.crown.push(problem, start.state, Twig { cost: 0, parent: NONE });
        }
        self.roots = (0..self.crown.len() as u32).collect();
        self.is_growing = true;
        *self.next_root.get_mut() = 0;
    }

    fn grow_crown<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        mut budget: Budget,
        stats: &mut Stats,
    ) -> StintEnd<Path<S>> {
        let round = &mut self.alone.descent;
        let Some(&id) = self.unexpanded.last() else {
            let has_goal = self.roots.iter().any(|&id| problem.is_goal(&self.crown[id as usize].state));
            self.is_growing = (1..ROOTS).contains(&self.roots.len()) && self.crown.len() < MAX_CROWN && !has_goal;
            if self.is_growing {
                self.unexpanded.extend(self.roots.drain(..).rev());
            }
            return StintEnd::Busy;
        };
        if budget.expansions == 0 {
            return StintEnd::Spent;
        }
        let way = way_to(&self.crown, id);
        let tip = &way[way.len() - 1];
        let first = self.crown.len() as u32;
        let cost_here = self.crown[id as usize].note.cost;
        let mut generated: usize = 0;
        problem.successors(tip, |mv, next| {
            generated += 1;
            let next = problem.canonical(next);
            let cost = cost_here + u64::from(problem.cost(tip, &mv));
            match cost + u64::from(problem.heuristic(&next)) {
                _ if way.contains(&next) => {}
                estimate if estimate > round.bound => round.next_bound = round.next_bound.min(estimate),
                _ => self.crown.push(problem, next, Twig { cost, parent: id }),
            }
        });
        self.unexpanded.pop();
        self.roots.extend((first..self.crown.len() as u32).rev());
        budget.spend(stats, 1, generated);
        StintEnd::Busy
    }

    fn descend<P: SearchProblem<State = S> + Sync>(
        &mut self,
        problem: &P,
        mut budget: Budget,
        stats: &mut Stats,
    ) -> Stint<Path<S>> {
        if self.lanes.is_empty() {
            self.lanes.resize_with(threads::count(), || Lane { descent: Descent::default(), root: None, found: None });
        }
        let first_found = self.lanes.iter().filter_map(|lane| Some(lane.found.as_ref()?.0)).min();
        let end = AtomicUsize::new(first_found.unwrap_or(self.roots.len()));
        let has_free_root = self.next_root.load(Relaxed) < end.load(Relaxed);
        let wants: Vec<bool> = self
            .lanes
            .iter()
            .map(|lane| has_free_root || lane.root.is_some_and(|root| root < end.load(Relaxed)))
            .collect();
        if !wants.contains(&true) {
            return Ok(self.end_round(problem, first_found, stats));
        }
        if budget.expansions == 0 {
            return Ok(StintEnd::Spent);
        }

        let memory = (budget.memory / 2) / self.lanes.len();
        let round = Round {
            crown: &self.crown,
            roots: &self.roots,
            next_root: &self.next_root,
            end: &end,
            bound: self.alone.descent.bound,
        };
        let tasks = self.lanes.iter_mut().zip(threads::shares(budget.expansions, wants.iter().copied()));
        let ends = threads::map(tasks, |(lane, expansions)| {
            let mut work = Stats::default();
            (round.work(problem, lane, Budget { expansions, memory, ..budget }, &mut work), work)
        });
        for (_, work) in &ends {
            budget.spend(stats, work.expanded as usize, work.generated as usize);
        }
        ends.into_iter().try_for_each(|(end, _)| end)?;
        Ok(if budget.expansions == 0 { StintEnd::Spent } else { StintEnd::Busy })
    }

    fn end_round<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        first_found: Option<usize>,
        stats: &mut Stats,
    ) -> StintEnd<Path<S>> {
        self.crown.clear();
        let round = &mut self.alone.descent;
        for lane in self.lanes.drain(..) {
            round.next_bound = round.next_bound.min(lane.descent.next_bound);
            if let Some((_, path)) = lane.found.filter(|found| Some(found.0) == first_found) {
                return StintEnd::Done(Some(path));
            }
        }
        self.alone.next_round(problem, stats)
    }
}

/// What the lanes share.
struct Round<'a, S> {
    crown: &'a Nodes<S, Twig>,
    roots: &'a [u32],
    next_root: &'a AtomicUsize,
    /// The first root below which a solution is known, or the number of roots.
    end: &'a AtomicUsize,
    bound: u64,
}

impl<S: Clone + Eq + Hash> Round<'_, S> {
    fn work<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        lane: &mut Lane<S>,
        budget: Budget,
        work: &mut Stats,
    ) -> Result<(), SearchError> {
        while work.expanded < budget.expansions as u64 {
            let root = *lane.root.get_or_insert_with(|| self.next_root.fetch_add(1, Relaxed));
            if root >= self.end.load(Relaxed) {
                break;
            }
            if lane.descent.trail.len() == 0 && lane.descent.branches.is_empty() {
                self.enter(problem, &mut lane.descent, self.roots[root], budget.memory)?;
            }
            let mut stride = Budget { expansions: STRIDE.min(budget.expansions - work.expanded as usize), ..budget };
            match lane.descent.advance(problem, &mut stride, work)? {
                StintEnd::Done(found) => {
                    lane.root = None;
                    lane.descent.trail.back_to(problem, 0);
                    if let Some(path) = found {
                        self.end.fetch_min(root, Relaxed);
                        lane.found = Some((root, path));
                    }
                }
                _ if budget.alarm.reason().is_some() => break,
                _ => {}
            }
        }
        Ok(())
    }

    /// Puts `descent` on the way to a root.
    fn enter<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        descent: &mut Descent<S>,
        id: u32,
        memory: usize,
    ) -> Result<(), SearchError> {
        let root = &self.crown[id as usize];
        let way = way_to(self.crown, root.note.parent);
        descent.trail.reserve(way.len() + 1, &mut Room::beside(descent, memory)?)?;
        descent.bound = self.bound;
        descent.branches.push(problem, root.state.clone(), Fork { cost: root.note.cost, depth: way.len() });
        for state in way {
            descent.trail.extend(problem, state, problem.dense_len().is_some());
        }
        Ok(())
    }
}

fn way_to<S: Clone>(crown: &Nodes<S, Twig>, last: u32) -> Vec<S> {
    path_to(last, |id| (&crown[id as usize].state, crown[id as usize].note.parent))
}
