//! The store of A* and of distance tables: states that can be looked up, each with the driver's data.

use super::hash_index::{HashIndex, hash_of};
use super::{Node, Room, bytes_of, dense};
use crate::{SearchError, SearchProblem};
use std::hash::Hash;
use std::hint::select_unpredictable;
use std::ops::{Index, IndexMut};

pub(crate) struct Registry<S, D> {
    nodes: Vec<Node<S, D>>,
    heap_bytes: usize,
    /// For each dense number, its id plus one, or 0. Takes the place of `index` where the states are numbered.
    ids: Option<Vec<u32>>,
    index: HashIndex,
}

impl<S, D> Default for Registry<S, D> {
    fn default() -> Self {
        Self { nodes: Vec::new(), heap_bytes: 0, ids: None, index: HashIndex::default() }
    }
}

impl<S: Eq + Hash, D> Registry<S, D> {
    pub fn reset(&mut self, dense_len: Option<usize>, memory: usize) {
        self.nodes.clear();
        self.index.reset(0);
        (self.heap_bytes, self.ids) = (0, None);
        self.ids = dense_len.and_then(|len| dense::zeros(len, memory));
    }

    pub fn shrink_to_fit(&mut self) {
        self.nodes.shrink_to_fit();
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        bytes_of(&self.nodes) + self.heap_bytes + self.ids.as_ref().map_or(0, bytes_of) + self.index.bytes()
    }

    /// Gets ready for `extra` more states. `false` means that this takes a while: call again.
    #[inline]
    pub fn prepare(&mut self, extra: usize, room: &mut Room) -> Result<bool, SearchError> {
        if self.ids.is_some() {
            room.reserve(&mut self.nodes, extra).map(|()| true)
        } else {
            self.index.prepare(&mut self.nodes, extra, room)
        }
    }

    /// What `state` is filed under: its dense number, or its hash.
    #[inline]
    pub fn key_of<P: SearchProblem<State = S>>(&self, problem: &P, state: &S) -> Result<u32, SearchError> {
        match &self.ids {
            Some(ids) => dense::number(problem, state, ids.len()).map(|number| number as u32),
            None => Ok(hash_of(state)),
        }
    }

    /// Fetches what a batch of keys will need into the cache.
    #[inline]
    pub fn warm(&self, keys: impl Iterator<Item = u32>) {
        if self.ids.is_none() {
            self.index.warm(keys);
        }
    }

    /// The id of the node's state. The node is stored if that is new. The registry must be [prepared](Self::prepare).
    #[inline]
    pub fn intern<P: SearchProblem<State = S>>(&mut self, problem: &P, key: u32, node: Node<S, D>) -> u32 {
        let new_id = self.nodes.len() as u32;
        let heap_bytes = problem.heap_bytes(&node.state);
        self.nodes.push(node);
        let (id, is_new) = if let Some(ids) = &mut self.ids {
            let entry = &mut ids[key as usize];
            let is_new = *entry == 0;
            *entry = select_unpredictable(is_new, new_id + 1, *entry);
            (*entry - 1, is_new)
        } else {
            self.index.find_or_file(&self.nodes, new_id, key, new_id)
        };
        self.heap_bytes += usize::from(is_new) * heap_bytes;
        self.nodes.truncate(new_id as usize + usize::from(is_new));
        id
    }

    pub fn find<P: SearchProblem<State = S>>(&self, problem: &P, state: &S) -> Option<u32> {
        let Some(ids) = &self.ids else { return self.index.find(&self.nodes, state) };
        // A state from another problem may carry the number of one of ours.
        ids.get(problem.dense_index(state))?.checked_sub(1).filter(|&id| self[id].state == *state)
    }
}

impl<S, D> Index<u32> for Registry<S, D> {
    type Output = Node<S, D>;

    #[inline]
    fn index(&self, id: u32) -> &Node<S, D> {
        &self.nodes[id as usize]
    }
}

impl<S, D> IndexMut<u32> for Registry<S, D> {
    #[inline]
    fn index_mut(&mut self, id: u32) -> &mut Node<S, D> {
        &mut self.nodes[id as usize]
    }
}
