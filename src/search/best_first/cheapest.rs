//! All the cheapest solutions: their cost, their number, their states, and each in turn.

use super::ways::AllWays;
use crate::Solution;
use crate::search::prelude::*;
use std::fmt;

/// Finds all solutions of the least cost, or `None` if there is no solution. [`Search::all_cheapest`] adds limits.
///
/// # Errors
///
/// If the allocator refuses memory.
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
pub fn all_cheapest<P: SearchProblem>(problem: &P) -> Result<Option<Cheapest<&P>>, SearchError> {
    Search::new(problem).all_cheapest()
}

impl<P: SearchProblem + Clone, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds all solutions of the least cost, as [`all_cheapest`](fn@all_cheapest) does. The result gets a clone of the
    /// problem, or of the reference to it.
    ///
    /// # Errors
    ///
    /// If a limit is reached.
    pub fn all_cheapest(&mut self) -> Result<Option<Cheapest<P>>, SearchError> {
        let ways = self.run_if_solvable::<AllWays<P::State>, _>()?;
        Ok(ways.map(|ways| Cheapest {
            problem: self.problem.clone(),
            ways,
        }))
    }
}

/// All the cheapest solutions of a problem. [`all_cheapest`] makes it.
///
/// A solution ends at its first goal. Solutions differ by their start or by their moves, so two moves to one state count
/// twice. Equivalent states count apart.
pub struct Cheapest<P: SearchProblem> {
    problem: P,
    ways: AllWays<P::State>,
}

/// A move on a cheapest solution: its number among the moves of its state, and the index of the state that it leads to.
type Turn = (usize, usize);

impl<P: SearchProblem> Cheapest<P> {
    /// What each of them costs.
    pub fn cost(&self) -> u64 {
        self.ways.cost
    }

    /// How many there are; `None` if that overflows, or if a cycle of cost 0 lies on one. Each call counts anew.
    pub fn count(&self) -> Option<u128> {
        let indices = self.ways.marked.len();
        let mut uncounted_moves: Vec<usize> = vec![0; indices];
        (0..indices)
            .flat_map(|index| self.parents(index))
            .flatten()
            .for_each(|parent| uncounted_moves[parent] += 1);

        let mut onward: Vec<u128> = (0..indices).map(|index| u128::from(self.is_goal(index))).collect();
        let mut due: Vec<usize> = (0..self.ways.goals).collect();
        let mut total: u128 = 0;
        while let Some(index) = due.pop() {
            for parent in self.parents(index) {
                let Some(parent) = parent else {
                    total = total.checked_add(onward[index])?;
                    continue;
                };
                onward[parent] = onward[parent].checked_add(onward[index])?;
                uncounted_moves[parent] -= 1;
                due.extend((uncounted_moves[parent] == 0).then_some(parent));
            }
        }
        uncounted_moves.iter().all(|&moves| moves == 0).then_some(total)
    }

    /// Each state that lies on one of them, once. That includes a cycle of cost 0.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &P::State> {
        (0..self.ways.marked.len()).map(|index| self.state(index))
    }

    /// Those that repeat no state, each made only when it is asked for.
    pub fn solutions(&self) -> impl Iterator<Item = Solution<P::State, P::Move>> {
        let mut starts: Vec<Turn> = (0..self.ways.marked.len())
            .filter(|&index| self.parents(index).any(|parent| parent.is_none()))
            .map(|index| (0, index))
            .collect();
        starts.sort_by_key(|&(_, index)| std::cmp::Reverse(self.ways.marked[index]));
        // Depth first: the turns taken, and after each of them those not yet tried.
        let mut path: Vec<Turn> = Vec::new();
        let mut untried: Vec<Vec<Turn>> = vec![starts];
        let mut is_on_path: Vec<bool> = vec![false; self.ways.marked.len()];
        std::iter::from_fn(move || {
            loop {
                let Some((number, index)) = untried.last_mut()?.pop() else {
                    untried.pop();
                    is_on_path[path.pop()?.1] = false;
                    continue;
                };
                let is_free = path
                    .last()
                    .is_some_and(|&(_, last)| self.cost_of(last) == self.cost_of(index));
                if is_on_path[index] || is_free && !self.leads_on(index, &is_on_path) {
                    continue;
                }
                is_on_path[index] = true;
                path.push((number, index));
                untried.push(self.turns(index));
                if self.is_goal(index) {
                    return self.played(&path);
                }
            }
        })
    }

    fn state(&self, index: usize) -> &P::State {
        &self.ways.agenda.states[self.ways.marked[index]].state
    }

    fn cost_of(&self, index: usize) -> u64 {
        self.ways.agenda.states[self.ways.marked[index]].note.cost
    }

    fn is_goal(&self, index: usize) -> bool {
        index < self.ways.goals
    }

    /// The indices that the cheapest moves to `index` come from; `None` stands for being a start.
    fn parents(&self, index: usize) -> impl Iterator<Item = Option<usize>> {
        self.ways
            .parents(self.ways.marked[index])
            .map(|id| (id != NONE).then(|| self.ways.indices[id as usize] as usize))
    }

    /// The moves from `index` that stay on a cheapest solution, the last one first.
    fn turns(&self, index: usize) -> Vec<Turn> {
        let mut turns: Vec<Turn> = Vec::new();
        let mut number: usize = 0;
        if !self.is_goal(index) {
            self.problem.successors(self.state(index), |mv, next| {
                let cost = self.cost_of(index) + u64::from(self.problem.cost(self.state(index), &mv));
                let next = self
                    .ways
                    .agenda
                    .states
                    .find(&self.problem, &next)
                    .map(|id| self.ways.indices[id as usize]);
                turns.extend(
                    next.filter(|&next| next != NONE && self.cost_of(next as usize) == cost)
                        .map(|next| (number, next as usize)),
                );
                number += 1;
            });
        }
        turns.reverse();
        turns
    }

    /// Whether a goal or a dearer state can be reached from `index` off the path. Among cycles of cost 0, a search that
    /// did not ask could try countless dead ends.
    fn leads_on(&self, index: usize, is_on_path: &[bool]) -> bool {
        let onward = |&at: &usize| {
            self.turns(at)
                .into_iter()
                .map(|turn| turn.1)
                .filter(|&next| !is_on_path[next])
        };
        pathfinding::prelude::bfs(&index, onward, |&at| {
            self.is_goal(at) || self.cost_of(at) > self.cost_of(index)
        })
        .is_some()
    }

    fn played(&self, path: &[Turn]) -> Option<Solution<P::State, P::Move>> {
        let mut moves: Vec<P::Move> = Vec::new();
        for pair in path.windows(2) {
            let mut numbers = 0..;
            self.problem.successors(self.state(pair[0].1), |mv, _| {
                moves.extend((numbers.next() == Some(pair[1].0)).then_some(mv));
            });
        }
        let states: Vec<P::State> = path.iter().map(|&(_, index)| self.state(index).clone()).collect();
        (moves.len() + 1 == states.len()).then(|| Solution::new(states, moves, self.cost()))
    }
}

impl<P: SearchProblem> fmt::Debug for Cheapest<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cheapest")
            .field("cost", &self.cost())
            .field("states", &self.states().len())
            .finish_non_exhaustive()
    }
}
