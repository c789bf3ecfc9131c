//! What breadth-first search and A* need from a store, so that they can run on plain or on packed states.

use super::{Bytes, MemoryBudget, NONE, Nodes, Problem, Readiness};
use crate::error::Fallible;
use crate::search::store::budget::reserve_a_few;
use std::borrow::Borrow;

/// A list of states of type `S`, each with data of type `N`, and identified by its index.
pub(crate) trait Storage<S: Clone, N>: Bytes + Default {
    /// Whether it holds the states themselves, and so whatever they own on the heap.
    const HOLDS_STATES: bool;

    /// Empties it for a search of `problem` within this much `memory`. It may keep its buffers.
    fn restart(&mut self, problem: &impl Problem<S>, memory: usize);

    fn len(&self) -> usize;

    /// Makes room for all of `batch`. This must have returned [`Readiness::Ready`] just before the batch is inserted.
    fn prepare_for<B>(
        &mut self,
        problem: &impl Problem<S>,
        batch: &Nodes<S, B>,
        budget: &mut MemoryBudget,
    ) -> Fallible<Readiness>;

    fn state(&self, problem: &impl Problem<S>, id: u32) -> Fallible<impl Borrow<S>>;

    fn data(&self, id: u32) -> &N;

    fn data_mut(&mut self, id: u32) -> &mut N;

    /// The states from a root to the node `last`.
    fn trace_path(&self, problem: &impl Problem<S>, last: u32, parent: impl Fn(&N) -> u32) -> Fallible<Vec<S>> {
        let mut path: Vec<S> = Vec::new();
        reserve_a_few(&mut path);
        let mut id = last;
        while id != NONE {
            path.push(self.state(problem, id)?.borrow().clone());
            id = parent(self.data(id));
        }
        path.reverse();
        Ok(path)
    }
}

/// A state of a batch, after its lookup.
pub(crate) struct Interned<'a, S, N> {
    pub id: u32,
    pub is_new: bool,
    pub state: &'a S,
    /// Its data in the store.
    pub data: &'a mut N,
}

/// A store that finds the node which a duplicate equals.
pub(crate) trait Interner<S: Clone, N>: Storage<S, N> {
    /// Empties `batch` into the prepared store, and calls `visit` with each state and its data in the batch.
    ///
    /// A new state gets the data `fresh`, and is only kept if `visit` returns `true`. A duplicate is dropped without a visit
    /// if `is_redundant` holds for its data in the store and in the batch. That early exit makes A* on a map a tenth faster.
    fn intern<B>(
        &mut self,
        problem: &impl Problem<S>,
        batch: &mut Nodes<S, B>,
        fresh: N,
        is_redundant: impl Fn(&N, &B) -> bool,
        visit: impl FnMut(Interned<S, N>, B) -> bool,
    ) -> Fallible;
}
