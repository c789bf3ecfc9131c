//! A* with dominance pruning.
//!
//! For each key, a *Pareto front* lists the stored states that no other makes useless: none dominates them at no greater g.
//! A successor that a member of its front makes useless is dropped before it is stored. One that gets in evicts the members
//! that it makes useless, and those are closed without an expansion.
//!
//! Why it is optimal: if a state of an optimal solution is pruned, the state that dominates it has a solution that is no
//! more expensive and no longer. So the argument for A* carries over, by induction on the moves that are left. Without "no
//! longer", a state could prune its own successor after a move of cost 0.

use super::astar::AStar;
use super::open_closed::PlainStore;
use crate::search::extended::Extended;
use crate::search::metered::Metered;
use crate::search::prelude::*;
use crate::search::store::{HashIndex, Readiness, Vacancy, hash_of};
use std::hash::Hash;

impl<P: SearchProblem, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds a solution of the least cost as [`astar`](Self::astar) does, but prunes states that others dominate.
    ///
    /// In many puzzles more fuel, more keys or more time left is never worse. `dominates(a, b)` must promise that for each
    /// solution from `b`, there is one from `a` that costs no more and has no more moves. A state is pruned only if one that
    /// dominates it was reached at no greater cost. The result is then optimal for every admissible heuristic.
    ///
    /// Only states with an equal `key` are compared, so make it the part of a state that must match, such as the position.
    /// Each successor is compared with all the undominated states of its key. Both closures get
    /// [canonical](SearchProblem::canonical) states. To resume a stopped search, pass the same two again.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a hook of the problem breaks its contract.
    ///
    /// ```
    /// use puzzle_search::{Search, from_neighbours};
    ///
    /// // Walk from the top left to the bottom right, and break at most two walls.
    /// let map = [b"..#..#..", b".##.###.", b"..#..#..", b"####.###", b"...#.#.."];
    /// let steps = |&(row, col, breaks): &(usize, usize, u8)| {
    ///     let around = [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))];
    ///     around.into_iter().filter_map(move |(row, col)| {
    ///         let is_wall = *map.get(row)?.get(col)? == b'#';
    ///         Some((row, col, breaks.checked_sub(is_wall.into())?))
    ///     })
    /// };
    /// let walk = from_neighbours((0, 0, 2), steps, |&(row, col, _)| (row, col) == (4, 7));
    ///
    /// // On the same cell, having more breaks left is never worse.
    /// let found = Search::new(walk).astar_with_dominance(|&(row, col, _)| (row, col), |a, b| a.2 >= b.2)?;
    /// assert_eq!(found.unwrap().steps(), 11);
    /// # Ok::<(), puzzle_search::SearchError>(())
    /// ```
    #[doc(alias("pareto", "resource_constrained", "prune"))]
    pub fn astar_with_dominance<K: Hash + Eq>(
        &mut self,
        key: impl Fn(&P::State) -> K,
        dominates: impl Fn(&P::State, &P::State) -> bool,
    ) -> Outcome<P> {
        self.solve_extended::<DominanceAStar<P::State>, _>(Relation { key, dominates })
    }
}

/// The user's two closures.
struct Relation<KeyOf, Dominates> {
    key: KeyOf,
    dominates: Dominates,
}

/// Gives [`Relation`] one set of bounds.
trait Dominance<S> {
    type Key: Hash + Eq;

    fn key(&self, state: &S) -> Self::Key;

    fn dominates(&self, better: &S, worse: &S) -> bool;
}

impl<S, K: Hash + Eq, KeyOf: Fn(&S) -> K, Dominates: Fn(&S, &S) -> bool> Dominance<S> for Relation<KeyOf, Dominates> {
    type Key = K;

    #[inline]
    fn key(&self, state: &S) -> K {
        (self.key)(state)
    }

    #[inline]
    fn dominates(&self, better: &S, worse: &S) -> bool {
        (self.dominates)(better, worse)
    }
}

pub(in crate::search) struct DominanceAStar<S> {
    astar: AStar<S>,
    fronts: Fronts,
    /// The ids that the last batch has opened.
    opened: Vec<u32>,
}

holds_bytes!(DominanceAStar<S>: astar, fronts, opened);
default_of!(DominanceAStar<S>: astar, fronts, opened);

impl<'a, P: SearchProblem, R: Dominance<P::State>> Driver<Metered<Extended<'a, P, R>>> for DominanceAStar<P::State> {
    type Output = Path<P::State>;

    fn restart(&mut self, problem: &Metered<Extended<'a, P, R>>, memory: usize) {
        self.astar.restart(problem, memory);
        self.fronts = Fronts::default();
    }

    fn advance(
        &mut self,
        problem: &Metered<Extended<'a, P, R>>,
        mut limits: Limits,
        stats: &mut Stats,
    ) -> Advance<Self::Output> {
        let relation = &problem.extension;
        loop {
            if self.astar.lists.next.is_none() {
                let mut budget = MemoryBudget::beside(self, limits.memory)?;
                let lists = &mut self.astar.lists;
                budget.reserve(&mut self.opened, lists.successors.len())?;
                ready!(self.fronts.prepare(lists.successors.len(), &mut budget), stats);
                lists.successors.retain_from(0, problem, |Node { state, data: edge }| {
                    !self.fronts.prunes(&lists.states, relation, state, edge.g)
                });
                let on_open = |id: u32| self.opened.push(id);
                ready!(
                    self.astar
                        .open_successors(problem, limits.incumbent, &mut budget, stats, on_open),
                    stats
                );

                let lists = &mut self.astar.lists;
                self.fronts.next_member.resize(lists.states.len(), NONE);
                for id in self.opened.drain(..) {
                    // An earlier state of the batch may have evicted it.
                    if lists.states[id].data.is_open() {
                        self.fronts.insert(&mut lists.states, relation, id);
                    }
                }
                lists.next.take_if(|(_, id)| !lists.states[*id].data.is_open());
                lists.pick_least();
            }
            if let Some(end) = self.astar.expand_next(problem, &mut limits, stats)? {
                return Ok(end);
            }
        }
    }
}

/// The Pareto front of each key, as a linked list of ids. A front is never empty, and its key is that of its members.
#[derive(Default)]
struct Fronts {
    /// For each front, the hash of its key and its first member.
    heads: Vec<Node<u32, u32>>,
    index: HashIndex,
    /// For each id that is in a front.
    next_member: Vec<u32>,
}

holds_bytes!(Fronts: heads, index, next_member);

impl Fronts {
    /// Makes room for `extra` more states.
    fn prepare(&mut self, extra: usize, budget: &mut MemoryBudget) -> Fallible<Readiness> {
        budget.reserve(&mut self.heads, extra)?;
        budget.reserve(&mut self.next_member, extra)?;
        self.index.prepare(&self.heads, extra, budget, |&hash| hash)
    }

    /// The number of the front that `state` belongs to.
    fn find<S>(&self, states: &PlainStore<S>, relation: &impl Dominance<S>, state: &S) -> Result<u32, Vacancy> {
        let key = relation.key(state);
        let key_of = |front: u32| relation.key(&states[self.heads[front as usize].data].state);
        self.index.find(hash_of(&key), |front| key_of(front) == key)
    }

    fn members(&self, front: u32) -> impl Iterator<Item = u32> {
        let first = self.heads[front as usize].data;
        std::iter::successors(Some(first), |&id| {
            Some(self.next_member[id as usize]).filter(|&next| next != NONE)
        })
    }

    /// Whether some stored state makes `state` useless at this `g`.
    fn prunes<S>(&self, states: &PlainStore<S>, relation: &impl Dominance<S>, state: &S, g: u64) -> bool {
        self.find(states, relation, state).is_ok_and(|front| {
            let mut members = self.members(front).map(|id| &states[id]);
            members.any(|member| member.data.g() <= g && relation.dominates(&member.state, state))
        })
    }

    /// Inserts an open state into its front, and closes whichever states are then useless. That may be the state
    /// itself, because of another of its batch. It is already a member if a cheaper path has reopened it.
    fn insert<S>(&mut self, states: &mut PlainStore<S>, relation: &impl Dominance<S>, id: u32) {
        let front = match self.find(states, relation, &states[id].state) {
            Ok(front) => front,
            Err(vacancy) => {
                self.index.insert::<u32>(vacancy, self.heads.len() as u32);
                self.heads.push(Node {
                    state: vacancy.hash(),
                    data: id,
                });
                return;
            }
        };
        let makes_useless = |states: &PlainStore<S>, better: u32, worse: u32| {
            let [better, worse] = [&states[better], &states[worse]];
            better.data.g() <= worse.data.g() && relation.dominates(&better.state, &worse.state)
        };
        let is_useless = self
            .members(front)
            .any(|other| other != id && makes_useless(states, other, id));

        // The list is relinked from the members that stay.
        let head = &mut self.heads[front as usize].data;
        let mut rest = std::mem::replace(head, NONE);
        while rest != NONE {
            let member = rest;
            rest = self.next_member[member as usize];
            if member == id {
                continue;
            }
            if !is_useless && makes_useless(states, id, member) {
                states[member].data.close();
            } else {
                self.next_member[member as usize] = std::mem::replace(head, member);
            }
        }
        if is_useless {
            states[id].data.close();
        } else {
            self.next_member[id as usize] = std::mem::replace(head, id);
        }
    }
}
