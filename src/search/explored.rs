//! Read access to the open and closed lists of a search.

use super::best_first::AStar;
use super::bfs::Bfs;
use super::prelude::*;
use super::replay::follow;
use super::resume::Status;
use super::visit::Visit;
use crate::Solution;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::fmt;

impl<P: SearchProblem, F: FnMut(&Stats)> Search<'_, P, F> {
    /// The states that the last [`bfs`](Self::bfs) or [`astar`](Self::astar) has generated, whether it was stopped or
    /// has ended. It is `None` after any other driver, and where [`is_unsolvable`](SearchProblem::is_unsolvable) made
    /// the search unnecessary.
    ///
    /// This does not slow the search. Each call takes time and memory linear in the number of stored states.
    ///
    /// With a limit of one expansion, it shows a search step by step:
    ///
    /// ```
    /// use puzzle_search::{Search, from_neighbours};
    ///
    /// let mut search = Search::new(from_neighbours(1, |&n: &u32| [2 * n, n + 3], |&n| n == 11)).max_states(1);
    /// let mut frontiers = Vec::new();
    /// while search.bfs().is_err() {
    ///     let explored = search.explored().unwrap();
    ///     let open = explored.iter().map(|(&n, _)| n).filter(|n| explored.is_open(n));
    ///     frontiers.push(open.collect::<Vec<_>>());
    /// }
    /// assert_eq!(frontiers[..3], [vec![2, 4], vec![4, 5], vec![5, 8, 7]]);
    /// ```
    ///
    /// If the goal is unreachable, it gives the path to the state that comes closest:
    ///
    /// ```
    /// use puzzle_search::{Search, SearchProblem, from_neighbours};
    ///
    /// // The road ends at 6.
    /// let road = from_neighbours(0, |&at: &u32| (at < 6).then_some(at + 1), |&at| at == 9).with_heuristic(|at| 9 - at);
    /// let mut search = Search::new(&road);
    /// assert_eq!(search.astar()?, None);
    ///
    /// let explored = search.explored().unwrap();
    /// let (nearest, _) = explored.iter().min_by_key(|(at, _)| road.heuristic(at)).unwrap();
    /// assert_eq!(explored.path_to(nearest).unwrap().states(), [0, 1, 2, 3, 4, 5, 6]);
    /// # Ok::<(), puzzle_search::SearchError>(())
    /// ```
    #[doc(alias("open list", "closed list", "visited"))]
    pub fn explored(&self) -> Option<Explored<'_, P>> {
        if self.status == Status::Stale {
            return None;
        }
        let mut explored = Explored {
            problem: self.problem(),
            order: Vec::new(),
            visits: FxHashMap::default(),
        };
        if let Some(bfs) = self.last::<Bfs<P::State>>() {
            bfs.each_visit(|state, visit| explored.add(state, visit));
        } else {
            let astar = self.last::<AStar<P::State>>()?;
            astar.each_visit(|state, visit| explored.add(state, visit));
            explored.recompute_costs();
        }
        Some(explored)
    }
}

/// The states that a search has generated, except for dead ends. [`Search::explored`] makes it.
///
/// Its methods accept any state, canonical or not.
pub struct Explored<'s, P: SearchProblem> {
    problem: &'s P,
    order: Vec<&'s P::State>,
    visits: FxHashMap<&'s P::State, Visit<'s, P::State>>,
}

impl<'s, P: SearchProblem> Explored<'s, P> {
    /// Each canonical state in the order of its generation, with its g: the cost of the best known path to it. After
    /// `bfs` that is the number of moves.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&'s P::State, u64)> {
        // A state that differs from itself cannot be found in a map.
        let cost = |state: &P::State| self.visits.get(state).map_or(u64::MAX, |visit| visit.g);
        self.order.iter().map(move |&state| (state, cost(state)))
    }

    /// Whether `state` is open: generated, and not yet expanded.
    pub fn is_open(&self, state: &P::State) -> bool {
        let canonical = self.problem.canonical(state.clone());
        self.visits.get(&canonical).is_some_and(|visit| visit.is_open)
    }

    /// The best known path to `state` or an equivalent, in real moves from the real start; `None` if it has not been
    /// generated.
    pub fn path_to(&self, state: &P::State) -> Option<Solution<P::State, P::Move>> {
        let mut path = vec![self.problem.canonical(state.clone())];
        while let Some(parent) = self.visits.get(path.last()?)?.parent {
            path.push(parent.clone());
        }
        path.reverse();
        follow(self.problem, path).ok()
    }

    /// Makes each g the cost of the path through the parents. When A* reopens a state, the g of its descendants stays
    /// too high until they are expanded again.
    fn recompute_costs(&mut self) {
        // For each state that is done: whether the g of its children may be out of date.
        let mut has_stale_children: FxHashMap<&P::State, bool> = FxHashMap::default();
        let mut pending: Vec<&P::State> = Vec::new();
        for &last in &self.order {
            let ancestors = std::iter::successors(Some(last), |state| self.visits.get(state)?.parent);
            pending.extend(ancestors.take_while(|state| !has_stale_children.contains_key(state)));
            while let Some(state) = pending.pop() {
                let parent = self.visits.get(state).and_then(|visit| visit.parent);
                let stale_parent = parent.filter(|parent| has_stale_children.get(parent) == Some(&true));
                let new_g = stale_parent
                    .and_then(|parent| Some(self.visits.get(parent)?.g + self.cost_between(parent, state)?));
                if let Some(visit) = self.visits.get_mut(state) {
                    visit.g = new_g.unwrap_or(visit.g);
                    has_stale_children.insert(state, visit.is_open || new_g.is_some());
                }
            }
        }
    }

    /// The cost of the cheapest move from `parent` to an equivalent of `child`.
    fn cost_between(&self, parent: &P::State, child: &P::State) -> Option<u64> {
        let mut least: Option<u64> = None;
        self.problem.successors(parent, |mv, next| {
            if self.problem.canonical(next) == *child {
                let cost = u64::from(self.problem.cost(parent, &mv));
                least = Some(least.map_or(cost, |least| least.min(cost)));
            }
        });
        least
    }

    /// A successor that is still in the batch may be a duplicate.
    fn add(&mut self, state: &'s P::State, visit: Visit<'s, P::State>) {
        if self.problem.is_dead_end(state) {
            return;
        }
        match self.visits.entry(state) {
            Entry::Vacant(entry) => {
                entry.insert(visit);
                self.order.push(state);
            }
            Entry::Occupied(mut entry) if visit.g < entry.get().g => *entry.get_mut() = visit,
            Entry::Occupied(_) => {}
        }
    }
}

impl<P: SearchProblem> fmt::Debug for Explored<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explored")
            .field("states", &self.order.len())
            .finish_non_exhaustive()
    }
}
