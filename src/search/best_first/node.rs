//! What a best-first search keeps with each state. Both types are packed, so that a small state beside them needs no padding.

use crate::search::prelude::*;

/// The data of a stored state.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(in crate::search) struct NodeData {
    /// g times two, plus one if the state is open. A path has under 2³¹ moves of a `u32` cost, so g has a bit to spare.
    g_and_open: u64,
    /// The id of its parent. Where all the cheapest paths are kept, it is the list of its parents among the `InEdges`.
    pub link: u32,
}

impl NodeData {
    /// A state that is stored, but to which no path is known.
    pub const UNREACHED: Self = Self {
        g_and_open: u64::MAX << 1,
        link: NONE,
    };
    /// No path is cheaper, so a dead end is never looked at again.
    pub const DEAD_END: Self = Self {
        g_and_open: 0,
        link: NONE,
    };

    #[inline]
    pub fn open(g: u64, link: u32) -> Self {
        Self {
            g_and_open: g << 1 | 1,
            link,
        }
    }

    /// The cost of the cheapest known path to the state.
    #[inline]
    pub fn g(self) -> u64 {
        self.g_and_open >> 1
    }

    #[inline]
    pub fn is_reached(self) -> bool {
        self.g() != Self::UNREACHED.g()
    }

    /// Whether the state waits to be expanded at this g.
    #[inline]
    pub fn is_open(self) -> bool {
        self.g_and_open & 1 == 1
    }

    #[inline]
    pub fn close(&mut self) {
        self.g_and_open &= !1;
    }
}

/// How a successor that waits to be looked up was reached.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(super) struct Edge {
    pub g: u64,
    pub parent: u32,
}

impl Edge {
    pub const START: Self = Self { g: 0, parent: NONE };
}

/// Adds to `successors` those of `state`, which is the node `parent` and has this `g`. Returns their number.
#[inline]
pub(super) fn generate<P: SearchProblem>(
    problem: &P,
    state: &P::State,
    Edge { g, parent }: Edge,
    successors: &mut Nodes<P::State, Edge>,
) -> usize {
    let before = successors.len();
    problem.successors(state, |mv, next| {
        let g = g + u64::from(problem.cost(state, &mv));
        successors.push(problem, problem.canonical(next), Edge { g, parent });
    });
    successors.len() - before
}
