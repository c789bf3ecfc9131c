//! A list of states, each with a note, that knows what they own on the heap.

use super::budget::reserve_a_few;
use super::{Bytes, MemoryBudget, default_of};
use crate::SearchProblem;
use crate::error::{Fallible, OUT_OF_MEMORY};
use std::ops::{Deref, DerefMut};

/// Short for the bounds on the states of every problem.
pub(crate) trait State: Clone + Eq + std::hash::Hash {}
impl<S: Clone + Eq + std::hash::Hash> State for S {}

/// Short for a problem whose states are `S`.
pub(crate) trait Problem<S>: SearchProblem<State = S> {}
impl<P: SearchProblem> Problem<P::State> for P {}

/// A state, and what a driver has noted about it, such as its parent.
#[derive(Clone)]
pub(crate) struct Node<S, N> {
    pub state: S,
    pub data: N,
}

pub(crate) struct Nodes<S, N> {
    pub(super) list: Vec<Node<S, N>>,
    pub(super) heap_bytes: usize,
}

default_of!(Nodes<S, N>: list, heap_bytes);

impl<S, N> Bytes for Nodes<S, N> {
    #[inline]
    fn bytes(&self) -> usize {
        self.list.bytes() + self.heap_bytes
    }
}

impl<S, N> Deref for Nodes<S, N> {
    type Target = [Node<S, N>];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.list
    }
}

impl<S, N> DerefMut for Nodes<S, N> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.list
    }
}

impl<S, N> Nodes<S, N> {
    /// The bytes of the nodes themselves, without the spare room.
    #[inline]
    pub fn load(&self) -> usize {
        size_of_val(self.list.as_slice()) + self.heap_bytes
    }

    #[inline]
    pub fn reserve(&mut self, extra: usize, budget: &mut MemoryBudget) -> Fallible {
        budget.reserve(&mut self.list, extra)
    }

    /// Gives back the room beyond `capacity` nodes.
    pub fn shrink_to(&mut self, capacity: usize) {
        self.list.shrink_to(capacity);
    }

    /// Gives an empty list a capacity between `least` and `most`. The caller has counted the bytes.
    pub fn fit(&mut self, least: usize, most: usize) -> Fallible {
        if !(least..=most).contains(&self.list.capacity()) {
            self.list = Vec::new();
            self.list
                .try_reserve_exact(least + least / 4)
                .map_err(|_| OUT_OF_MEMORY)?;
        }
        Ok(())
    }

    /// Moves the last `count` nodes to the end of `other`.
    #[inline]
    pub fn move_last(&mut self, problem: &impl Problem<S>, count: usize, other: &mut Self) {
        let first = self.len() - count;
        let owned = heap_bytes_of(problem, &self.list[first..]);
        self.heap_bytes -= owned;
        other.heap_bytes += owned;
        other.list.extend(self.list.drain(first..));
    }

    #[inline]
    pub fn push(&mut self, problem: &impl Problem<S>, state: S, data: N) {
        self.push_if(true, problem, state, data);
    }

    /// Does not branch on `is_wanted`.
    #[inline]
    pub fn push_if(&mut self, is_wanted: bool, problem: &impl Problem<S>, state: S, data: N) {
        self.heap_bytes += usize::from(is_wanted) * problem.heap_bytes(&state);
        self.list.push(Node { state, data });
        self.list.truncate(self.list.len() - usize::from(!is_wanted));
    }

    /// Adds the canonical form of each start.
    pub fn push_starts(&mut self, problem: &impl Problem<S>, data: N)
    where
        N: Copy,
    {
        reserve_a_few(&mut self.list);
        problem.starts(|start| self.push(problem, problem.canonical(start), data));
    }

    #[inline]
    pub fn pop(&mut self, problem: &impl Problem<S>) -> Option<Node<S, N>> {
        let node = self.list.pop()?;
        self.heap_bytes -= problem.heap_bytes(&node.state);
        Some(node)
    }

    /// Of the nodes from `first` on, keeps those that are wanted, in their order. Does not branch on which they are.
    #[inline]
    pub fn retain_from(
        &mut self,
        first: usize,
        problem: &impl Problem<S>,
        mut is_wanted: impl FnMut(&Node<S, N>) -> bool,
    ) {
        let nodes = &mut self.list[..];
        let mut kept = first;
        for at in first..nodes.len() {
            let is_wanted = is_wanted(&nodes[at]);
            nodes.swap(kept, at);
            kept += usize::from(is_wanted);
        }
        self.truncate(problem, kept);
    }

    /// Drops the nodes from `len` on.
    #[inline]
    pub fn truncate(&mut self, problem: &impl Problem<S>, len: usize) {
        self.heap_bytes -= heap_bytes_of(problem, &self.list[len..]);
        self.list.truncate(len);
    }

    /// Drops the first `count` nodes.
    pub fn drop_first(&mut self, problem: &impl Problem<S>, count: usize) {
        self.heap_bytes -= heap_bytes_of(problem, &self.list[..count]);
        self.list.drain(..count);
    }

    #[inline]
    pub fn drain(&mut self) -> std::vec::Drain<'_, Node<S, N>> {
        self.heap_bytes = 0;
        self.list.drain(..)
    }

    pub fn append(&mut self, other: &mut Self) {
        self.heap_bytes += std::mem::take(&mut other.heap_bytes);
        self.list.append(&mut other.list);
    }

    pub fn clear(&mut self) {
        self.heap_bytes = 0;
        self.list.clear();
    }
}

/// What the states of `nodes` own on the heap.
#[inline]
pub(super) fn heap_bytes_of<S, N>(problem: &impl Problem<S>, nodes: &[Node<S, N>]) -> usize {
    nodes
        .iter()
        .fold(0, |bytes, node| bytes + problem.heap_bytes(&node.state))
}
