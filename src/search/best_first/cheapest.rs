//! All the cheapest solutions: their cost, their number, their states, and each in turn.

use super::all_paths::AllPaths;
use crate::Solution;
use crate::search::prelude::*;
use rustc_hash::FxHashSet;
use std::fmt;
use std::sync::OnceLock;

/// Finds all solutions of the least cost, or `None` if there is no solution. [`Search::all_cheapest`] adds limits.
///
/// The result keeps the problem, so pass it by value or as `&problem`.
///
/// # Errors
///
/// If an allocation fails, or a dense index is out of range.
///
/// ```
/// use puzzle_search::{all_cheapest, from_fn};
///
/// let steps = |&(x, y): &(u8, u8)| [('E', (x + 1, y)), ('S', (x, y + 1))];
/// let floor = from_fn((0, 0), steps, |&at| at == (2, 2));
/// let all = all_cheapest(&floor)?.unwrap();
/// assert_eq!((all.cost(), all.count(), all.states().count()), (4, Some(6), 9));
/// assert!(all.solutions().any(|solution| solution.moves() == ['S', 'E', 'E', 'S']));
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
#[doc(alias("astar_bag", "all_shortest_paths"))]
pub fn all_cheapest<P: SearchProblem>(problem: P) -> Result<Option<Cheapest<P>>, SearchError> {
    let paths = Search::new(&problem).run_if_solvable::<AllPaths<P::State>, _>()?;
    Ok(paths.map(|paths| Cheapest::new(problem, paths)))
}

impl<P: SearchProblem + Clone, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds all solutions of the least cost, as [`all_cheapest`](fn@all_cheapest) does. The result gets a clone of the
    /// problem, or of the reference to it.
    ///
    /// # Errors
    ///
    /// If a limit is reached.
    pub fn all_cheapest(&mut self) -> Result<Option<Cheapest<P>>, SearchError> {
        let paths = self.run_if_solvable::<AllPaths<P::State>, _>()?;
        Ok(paths.map(|paths| Cheapest::new(self.problem.clone(), paths)))
    }
}

/// All the cheapest solutions of a problem. [`all_cheapest`] makes it.
///
/// A solution ends at its first goal. Solutions differ by their start or by their moves, so two moves to one state
/// count twice. Only [canonical](SearchProblem::canonical) states are stored, but the counts, states and solutions are
/// the real ones, computed on demand.
pub struct Cheapest<P: SearchProblem> {
    problem: P,
    paths: AllPaths<P::State>,
    real_states: OnceLock<Vec<P::State>>,
}

/// A real state on a cheapest solution.
#[derive(Clone)]
struct Waypoint<S> {
    state: S,
    /// The index of its canonical state among those on cheapest solutions.
    index: usize,
    /// The index of the move that led here, among the moves of the previous state.
    ordinal: usize,
}

/// Which solutions count as different.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Counting {
    Real,
    UpToSymmetry,
}

impl<P: SearchProblem> Cheapest<P> {
    fn new(problem: P, paths: AllPaths<P::State>) -> Self {
        Self {
            problem,
            paths,
            real_states: OnceLock::new(),
        }
    }

    /// What each of them costs.
    pub fn cost(&self) -> u64 {
        self.paths.cost
    }

    /// How many there are; `None` if that overflows, or if one of them has a cycle of cost 0. Each call counts again,
    /// in time linear in the canonical states and their moves.
    pub fn count(&self) -> Option<u128> {
        self.count_by(Counting::Real)
    }

    /// How many differ in their canonical states: a solution and its mirror image count as one, and so do two moves to
    /// one state. A level has a unique optimal solution if this is `Some(1)`. It is `None` when [`count`](Self::count)
    /// is.
    ///
    /// ```
    /// use puzzle_search::{all_cheapest, from_neighbours};
    ///
    /// // Two steps to either side.
    /// let line = from_neighbours(0, |&at: &i32| [at - 1, at + 1], |at| at.abs() == 2).with_canonical(i32::abs);
    /// let all = all_cheapest(&line)?.unwrap();
    /// assert_eq!((all.count(), all.distinct_count()), (Some(2), Some(1)));
    /// # Ok::<(), puzzle_search::SearchError>(())
    /// ```
    pub fn distinct_count(&self) -> Option<u128> {
        self.count_by(Counting::UpToSymmetry)
    }

    /// Each state that lies on one of them, once. That includes the states on a cycle of cost 0.
    ///
    /// The first call lists and keeps them, with no memory limit. With a large symmetry they are far more than the
    /// search stored.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &P::State> {
        self.real_states.get_or_init(|| self.list_states()).iter()
    }

    /// A lazy iterator over the cheapest solutions that repeat no state.
    pub fn solutions(&self) -> impl Iterator<Item = Solution<P::State, P::Move>> {
        // Depth first: the path so far, and after each of its states the waypoints not yet tried.
        let mut path: Vec<Waypoint<P::State>> = Vec::new();
        let mut untried = vec![self.starts().into_iter()];
        let mut on_path: FxHashSet<P::State> = FxHashSet::default();
        std::iter::from_fn(move || {
            loop {
                let Some(next) = untried.last_mut()?.next() else {
                    untried.pop();
                    on_path.remove(&path.pop()?.state);
                    continue;
                };
                let is_free = path
                    .last()
                    .is_some_and(|last| self.cost_of(last.index) == self.cost_of(next.index));
                if is_free && (on_path.contains(&next.state) || !self.leads_on(&next, &on_path)) {
                    continue;
                }
                let is_goal = self.is_goal(next.index);
                on_path.insert(next.state.clone());
                untried.push(self.onward(&next).into_iter());
                path.push(next);
                if is_goal {
                    return self.played(&path);
                }
            }
        })
    }

    /// Counts the paths to a goal from each canonical state, the goals first. The moves of equivalent states correspond
    /// one to one, so each state has as many paths as its canonical state.
    fn count_by(&self, counting: Counting) -> Option<u128> {
        let parents = |index: usize| {
            let mut parents: Vec<usize> = self.parents(index).collect();
            if counting == Counting::UpToSymmetry {
                parents.sort_unstable();
                parents.dedup();
            }
            parents
        };
        let indices = 0..self.paths.optimal_ids.len();
        let mut uncounted_moves: Vec<usize> = vec![0; indices.len()];
        for parent in indices.clone().flat_map(parents) {
            uncounted_moves[parent] += 1;
        }
        let mut ways_on: Vec<u128> = indices.map(|index| u128::from(self.is_goal(index))).collect();
        let mut due: Vec<usize> = (0..self.paths.goals).collect();
        while let Some(index) = due.pop() {
            for parent in parents(index) {
                ways_on[parent] = ways_on[parent].checked_add(ways_on[index])?;
                uncounted_moves[parent] -= 1;
                if uncounted_moves[parent] == 0 {
                    due.push(parent);
                }
            }
        }
        // A move that was never counted lies on a cycle.
        if uncounted_moves.iter().any(|&moves| moves > 0) {
            return None;
        }
        let mut starts: Vec<usize> = self.starts().iter().map(|start| start.index).collect();
        if counting == Counting::UpToSymmetry {
            starts.sort_unstable();
            starts.dedup();
        }
        starts
            .into_iter()
            .try_fold(0, |total: u128, index| total.checked_add(ways_on[index]))
    }

    fn list_states(&self) -> Vec<P::State> {
        let mut waiting = self.starts();
        let mut seen: FxHashSet<P::State> = waiting.iter().map(|start| start.state.clone()).collect();
        let mut states: Vec<P::State> = Vec::new();
        while let Some(waypoint) = waiting.pop() {
            let onward = self.onward(&waypoint);
            waiting.extend(onward.into_iter().filter(|next| seen.insert(next.state.clone())));
            states.push(waypoint.state);
        }
        states
    }

    fn cost_of(&self, index: usize) -> u64 {
        self.paths.lists.states[self.paths.optimal_ids[index]].data.g()
    }

    fn is_goal(&self, index: usize) -> bool {
        index < self.paths.goals
    }

    /// The indices of the parents of `index` on its cheapest paths.
    fn parents(&self, index: usize) -> impl Iterator<Item = usize> {
        let ids = self.paths.parents(self.paths.optimal_ids[index]);
        ids.map(|id| self.paths.indices[id as usize] as usize)
    }

    /// `state` as a waypoint, if a cheapest solution passes it at this `cost`.
    fn waypoint(&self, state: P::State, cost: u64, ordinal: usize) -> Option<Waypoint<P::State>> {
        let canonical = self.problem.canonical(state.clone());
        let index = self.paths.indices[self.paths.lists.states.find(&self.problem, &canonical)? as usize];
        (index != NONE && self.cost_of(index as usize) == cost).then_some(Waypoint {
            state,
            index: index as usize,
            ordinal,
        })
    }

    /// The real starts of the cheapest solutions, each once.
    fn starts(&self) -> Vec<Waypoint<P::State>> {
        let mut seen: FxHashSet<P::State> = FxHashSet::default();
        let mut starts: Vec<Waypoint<P::State>> = Vec::new();
        self.problem.starts(|start| {
            if seen.insert(start.clone()) {
                starts.extend(self.waypoint(start, 0, 0));
            }
        });
        starts
    }

    /// The successors that stay on a cheapest solution.
    fn onward(&self, from: &Waypoint<P::State>) -> Vec<Waypoint<P::State>> {
        let mut onward: Vec<Waypoint<P::State>> = Vec::new();
        let mut ordinal: usize = 0;
        if !self.is_goal(from.index) {
            self.problem.successors(&from.state, |mv, next| {
                let cost = self.cost_of(from.index) + u64::from(self.problem.cost(&from.state, &mv));
                onward.extend(self.waypoint(next, cost, ordinal));
                ordinal += 1;
            });
        }
        onward
    }

    /// Whether a goal or a state with a greater g can be reached from `first` without touching the path. Without this
    /// check, cycles of cost 0 could lead to exponentially many dead ends.
    fn leads_on(&self, first: &Waypoint<P::State>, on_path: &FxHashSet<P::State>) -> bool {
        let mut seen: FxHashSet<P::State> = FxHashSet::default();
        let mut waiting = vec![first.clone()];
        while let Some(waypoint) = waiting.pop() {
            if self.is_goal(waypoint.index) || self.cost_of(waypoint.index) > self.cost_of(first.index) {
                return true;
            }
            let onward = self.onward(&waypoint).into_iter();
            waiting.extend(onward.filter(|next| !on_path.contains(&next.state) && seen.insert(next.state.clone())));
        }
        false
    }

    fn played(&self, path: &[Waypoint<P::State>]) -> Option<Solution<P::State, P::Move>> {
        let mut moves: Vec<P::Move> = Vec::new();
        for pair in path.windows(2) {
            let mut ordinals = 0..;
            self.problem.successors(&pair[0].state, |mv, _| {
                if ordinals.next() == Some(pair[1].ordinal) {
                    moves.push(mv);
                }
            });
        }
        let states: Vec<P::State> = path.iter().map(|waypoint| waypoint.state.clone()).collect();
        (moves.len() + 1 == states.len()).then(|| Solution::new(states, moves, self.cost()))
    }
}

impl<P: SearchProblem> fmt::Debug for Cheapest<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cheapest")
            .field("cost", &self.cost())
            .field("canonical_states", &self.paths.optimal_ids.len())
            .finish_non_exhaustive()
    }
}
