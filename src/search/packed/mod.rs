//! Breadth-first search and A* on states that are stored as bytes.
//!
//! The drivers are the usual ones, over another [store]. [`encoder`] and [`decoder`] are the `serde` format:
//!
//! | Value | Bytes |
//! |---|---|
//! | `bool`, `u8`, `i8` | one |
//! | any other integer, `char` | a varint (LEB128), of the zigzag code if it is signed |
//! | `f32`, `f64` | its bits |
//! | string, sequence, map | the length as a varint, then the contents |
//! | `Option`, enum | the index of the variant as a varint, then its fields |
//! | struct, tuple, array | the fields, with nothing between them |
//!
//! The format crate `postcard` is nearly the same, but writes a `char` as a string, which makes a search of a board of
//! `char`s slower than one that does not pack. The bytes never leave a search, so the format needs no version.

mod decoder;
mod encoder;
mod fault;
#[cfg(test)]
mod round_trip;
mod store;

use super::best_first::{AStar, NodeData};
use super::bfs::Bfs;
use super::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use store::PackedStore;

pub(super) type PackedBfs<S> = Bfs<S, PackedStore<S, u32>>;
pub(super) type PackedAStar<S> = AStar<S, PackedStore<S, NodeData>>;

impl<P: SearchProblem<State: Serialize + DeserializeOwned>, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds a solution with the fewest moves as [`bfs`](Self::bfs) does, but stores each state as a few bytes. Needs the
    /// feature `serde`.
    ///
    /// Use it where a state is made of `Vec`s, `String`s, sets or maps. Three to six times as many states then fit into
    /// memory. The speed is about the same, and better in a large search whose states have many successors. A state
    /// that is a few integers is already packed, and gains nothing.
    ///
    /// The hooks, the limits and the solution all see the real states. [`max_memory`](Self::max_memory) counts the exact
    /// bytes, and ignores [`heap_bytes`](SearchProblem::heap_bytes). The packed states may take up to 16 GiB.
    ///
    /// # What can be packed
    ///
    /// Any state that deserializes to an equal one, from a format that does not store names or types. Plain
    /// `#[derive(Serialize, Deserialize)]` always does. The attributes `untagged`, `tag`, `flatten` and
    /// `skip_serializing_if` do not, and `skip` only does on a field that keeps its default or that `==` ignores.
    ///
    /// The search compares its first thousand states, and a sample of the rest, with their unpacked copies. It also checks
    /// the hash of every state that it unpacks.
    ///
    /// # Errors
    ///
    /// [`PackingFailed`](SearchError::PackingFailed) for a state that cannot be packed, or does not come back equal. Also if
    /// a limit is reached, or a hook of the problem breaks its contract.
    ///
    /// ```
    /// use puzzle_search::{Search, from_neighbours};
    /// use serde::{Deserialize, Serialize};
    ///
    /// /// The towers of Hanoi.
    /// #[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
    /// struct Pegs(Vec<Vec<u8>>);
    ///
    /// let moves = |pegs: &Pegs| {
    ///     let pairs = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)];
    ///     let play = |(from, to): (usize, usize)| {
    ///         let mut next = pegs.clone();
    ///         let disc = next.0[from].pop().filter(|disc| pegs.0[to].last().is_none_or(|top| disc < top))?;
    ///         next.0[to].push(disc);
    ///         Some(next)
    ///     };
    ///     pairs.into_iter().filter_map(play).collect::<Vec<Pegs>>()
    /// };
    /// let start = Pegs(vec![vec![5, 4, 3, 2, 1], vec![], vec![]]);
    /// let hanoi = from_neighbours(start, moves, |pegs| pegs.0[2].len() == 5);
    /// assert_eq!(Search::new(hanoi).packed_bfs()?.unwrap().steps(), 31);
    /// # Ok::<(), puzzle_search::SearchError>(())
    /// ```
    #[doc(alias("compact", "compress", "arena"))]
    pub fn packed_bfs(&mut self) -> Outcome<P> {
        self.solve::<PackedBfs<P::State>>()
    }

    /// Finds a solution of the least cost as [`astar`](Self::astar) does, but stores each state as a few bytes. Needs the
    /// feature `serde`.
    ///
    /// [`packed_bfs`](Self::packed_bfs) says when that pays, and which states can be packed.
    ///
    /// # Errors
    ///
    /// Those of `packed_bfs`.
    ///
    /// ```
    /// use puzzle_search::{Search, from_weighted};
    /// use std::collections::BTreeSet;
    ///
    /// // Visit all these points of a line, from 0. A state is the position and the points that are left.
    /// type Tour = (i32, BTreeSet<i32>);
    /// let visits = |(at, left): &Tour| -> Vec<(Tour, u32)> {
    ///     left.iter().map(|&next| ((next, left - &[next].into()), at.abs_diff(next))).collect()
    /// };
    /// let tour = from_weighted((0, [-3, 2, 9].into()), visits, |(_, left)| left.is_empty());
    /// assert_eq!(Search::new(tour).packed_astar()?.unwrap().cost(), 15);
    /// # Ok::<(), puzzle_search::SearchError>(())
    /// ```
    pub fn packed_astar(&mut self) -> Outcome<P> {
        self.solve::<PackedAStar<P::State>>()
    }
}
