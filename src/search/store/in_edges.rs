//! Linked lists of the incoming edges of states, all in one buffer.

use super::budget::MemoryBudget;
use super::bytes::holds_bytes;
use crate::error::Fallible;

struct InEdge {
    from: u32,
    earlier: u32,
}

/// A list is identified by its last edge. The empty list is [`NONE`](super::NONE).
#[derive(Default)]
pub(crate) struct InEdges {
    edges: Vec<InEdge>,
}

holds_bytes!(InEdges: edges);

impl InEdges {
    #[inline]
    pub fn reserve(&mut self, extra: usize, budget: &mut MemoryBudget) -> Fallible {
        budget.reserve(&mut self.edges, extra)
    }

    /// `list` with one more edge, from the state `from`.
    #[inline]
    pub fn add(&mut self, list: u32, from: u32) -> u32 {
        self.edges.push(InEdge { from, earlier: list });
        self.edges.len() as u32 - 1
    }

    /// Where the edges of `list` come from.
    pub fn sources(&self, list: u32) -> impl Iterator<Item = u32> {
        let edge = |at: u32| self.edges.get(at as usize);
        std::iter::successors(edge(list), move |last| edge(last.earlier)).map(|edge| edge.from)
    }
}
