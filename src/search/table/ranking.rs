//! What a finished table holds: the states in the order of their distance, and a lean index of them.

use crate::SearchProblem;
use crate::search::store::{NONE, hash_of};
use std::hash::Hash;
use std::ops::Range;

#[derive(Clone)]
pub(in crate::search) struct Ranking<S> {
    /// The nearest first, and those with no solution last.
    pub(super) states: Vec<S>,
    /// Where each distance ends among them.
    pub(super) layer_ends: Vec<u32>,
    /// An open-addressing table of places in `states`, half full.
    slots: Vec<u32>,
    /// Whether a state is filed by its dense number, and so never hashed.
    is_numbered: bool,
}

impl<S: Eq + Hash> Ranking<S> {
    pub(super) fn new<P: SearchProblem<State = S>>(
        problem: &P,
        states: Vec<S>,
        layer_ends: Vec<u32>,
        is_numbered: bool,
    ) -> Self {
        let slots = vec![NONE; 2 * states.len() + 1];
        let mut ranking = Self { states, layer_ends, slots, is_numbered };
        for place in 0..ranking.states.len() {
            let free = ranking.probes(problem, &ranking.states[place]).find(|&at| ranking.slots[at] == NONE);
            ranking.slots[free.unwrap_or_default()] = place as u32;
        }
        ranking
    }

    fn probes<P: SearchProblem<State = S>>(&self, problem: &P, state: &S) -> impl Iterator<Item = usize> + use<P, S> {
        let hash = if self.is_numbered { hash_of(&problem.dense_index(state)) } else { hash_of(state) };
        let first = ((u128::from(hash) * self.slots.len() as u128) >> 32) as usize;
        (first..self.slots.len()).chain(0..first)
    }

    /// The place of a canonical state.
    pub(super) fn find<P: SearchProblem<State = S>>(&self, problem: &P, state: &S) -> Option<usize> {
        let filed = self.probes(problem, state).map(|at| self.slots[at]).take_while(|&place| place != NONE);
        filed.map(|place| place as usize).find(|&place| self.states[place] == *state)
    }

    pub(super) fn distance(&self, place: usize) -> Option<u32> {
        let distance = self.layer_ends.partition_point(|&end| end as usize <= place);
        (distance < self.layer_ends.len()).then_some(distance as u32)
    }

    /// The places of the states at `distance`.
    pub(super) fn layer(&self, distance: u32) -> Range<usize> {
        let end_of =
            |layer: u32| self.layer_ends.get(layer as usize).or(self.layer_ends.last()).map_or(0, |&end| end as usize);
        distance.checked_sub(1).map_or(0, end_of)..end_of(distance)
    }
}
