//! Where the drivers keep their states.
//!
//! Each state is stored once, as a [`Node`] in a vector; its place there is its 32-bit id. An index beside the vector
//! recognises a state that comes again, by its hash or by the problem's own dense number. A [`Tree`] only drops such
//! repeats, a batch at a time. A [`Registry`] also tells which node they repeat. Both grow through a [`Room`].

mod dense;
mod hash_index;
mod registry;
mod room;
mod tree;

pub(super) use hash_index::hash_of;
pub(super) use registry::Registry;
pub(super) use room::{Room, bytes_of};
pub(super) use tree::{Batch, Tree};

/// The id of no node.
pub(super) const NONE: u32 = u32::MAX;

/// A state, and what a driver knows of it.
pub(crate) struct Node<S, D> {
    pub state: S,
    pub data: D,
}

/// The states from the root to the node `last`.
pub(super) fn path_to<'a, S: Clone + 'a>(last: u32, state_and_parent: impl Fn(u32) -> (&'a S, u32)) -> Vec<S> {
    let mut path = Vec::new();
    let mut id = last;
    while id != NONE {
        let (state, parent) = state_and_parent(id);
        path.push(state.clone());
        id = parent;
    }
    path.reverse();
    path
}
