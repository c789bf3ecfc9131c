//! A list of nodes that keeps count of what their states own on the heap.

use super::budget::reserve_a_few;
use super::{Bytes, MemoryBudget, default_of, is_on_heap};
use crate::SearchProblem;
use crate::error::{Fallible, OUT_OF_MEMORY};
use std::ops::{Deref, DerefMut, Range};

/// Short for the bounds on the states of every problem.
pub(crate) trait State: Clone + Eq + std::hash::Hash {}
impl<S: Clone + Eq + std::hash::Hash> State for S {}

/// Short for a problem whose states are `S`.
pub(crate) trait Problem<S>: SearchProblem<State = S> {}
impl<P: SearchProblem> Problem<P::State> for P {}

/// What `heap_bytes` gives while the search has no memory limit; see [`Metered`](crate::search::metered::Metered).
pub(crate) const UNMEASURED: usize = usize::MAX;

/// A state, and the driver's data for it, such as its parent.
#[derive(Clone)]
pub(crate) struct Node<S, N> {
    pub state: S,
    pub data: N,
}

pub(crate) struct Nodes<S, N> {
    pub(super) list: Vec<Node<S, N>>,
    /// [`UNMEASURED`] once the list has taken a state that was not measured. If a memory limit is set between two slices,
    /// the next state that it takes makes it count them all.
    heap_bytes: usize,
}

default_of!(Nodes<S, N>: list, heap_bytes);

impl<S, N> Bytes for Nodes<S, N> {
    #[inline]
    fn bytes(&self) -> usize {
        self.list.bytes() + self.measured_bytes()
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
    /// The bytes of the nodes themselves, without the spare capacity.
    #[inline]
    pub fn load(&self) -> usize {
        size_of_val(self.list.as_slice()) + self.measured_bytes()
    }

    #[inline]
    fn is_measured(&self) -> bool {
        !is_on_heap::<S>() || self.heap_bytes != UNMEASURED
    }

    #[inline]
    fn measured_bytes(&self) -> usize {
        if self.is_measured() { self.heap_bytes } else { 0 }
    }

    /// Adds to the count what the nodes from `first` on own. They have just joined the list.
    #[inline]
    pub(super) fn count_from(&mut self, first: usize, problem: &impl Problem<S>) {
        let added = heap_bytes_of(problem, &self.list[first..]);
        if self.is_measured() {
            self.heap_bytes = self.heap_bytes.saturating_add(added);
        } else if added != UNMEASURED && first < self.len() {
            self.heap_bytes = heap_bytes_of(problem, &self.list);
        }
    }

    /// Takes off the count what the nodes in `range` own. They are about to leave the list.
    #[inline]
    fn discount(&mut self, range: Range<usize>, problem: &impl Problem<S>) {
        if self.is_measured() {
            self.heap_bytes = match heap_bytes_of(problem, &self.list[range]) {
                UNMEASURED => UNMEASURED,
                removed => self.heap_bytes.saturating_sub(removed),
            };
        }
    }

    #[inline]
    pub fn reserve(&mut self, extra: usize, budget: &mut MemoryBudget) -> Fallible {
        budget.reserve(&mut self.list, extra)
    }

    /// Frees the capacity beyond `capacity` nodes.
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
        self.discount(first..self.len(), problem);
        other.list.extend(self.list.drain(first..));
        other.count_from(other.len() - count, problem);
    }

    #[inline]
    pub fn push(&mut self, problem: &impl Problem<S>, state: S, data: N) {
        self.push_if(true, problem, state, data);
    }

    /// Does not branch on `is_wanted`.
    #[inline]
    pub fn push_if(&mut self, is_wanted: bool, problem: &impl Problem<S>, state: S, data: N) {
        let first = self.len();
        self.list.push(Node { state, data });
        self.list.truncate(first + usize::from(is_wanted));
        self.count_from(first, problem);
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
        self.discount(self.len().checked_sub(1)?..self.len(), problem);
        self.list.pop()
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
        self.discount(len..self.len(), problem);
        self.list.truncate(len);
    }

    /// Drops the first `count` nodes.
    pub fn drop_first(&mut self, problem: &impl Problem<S>, count: usize) {
        self.discount(0..count, problem);
        self.list.drain(..count);
    }

    #[inline]
    pub fn drain(&mut self) -> std::vec::Drain<'_, Node<S, N>> {
        self.heap_bytes = 0;
        self.list.drain(..)
    }

    pub fn append(&mut self, problem: &impl Problem<S>, other: &mut Self) {
        let first = self.len();
        self.list.append(&mut other.list);
        other.clear();
        self.count_from(first, problem);
    }

    pub fn clear(&mut self) {
        self.heap_bytes = 0;
        self.list.clear();
    }
}

/// What the states of `nodes` own on the heap, or [`UNMEASURED`].
#[inline]
fn heap_bytes_of<S, N>(problem: &impl Problem<S>, nodes: &[Node<S, N>]) -> usize {
    nodes
        .iter()
        .fold(0, |bytes, node| problem.heap_bytes(&node.state).saturating_add(bytes))
}
