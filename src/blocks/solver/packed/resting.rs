//! A packed puzzle for breadth-first search, in which the piece that has just moved stays put.
//!
//! In the piece metric, all that it could reach is already found from the position before. Only boards with two blanks
//! make use of that, as it spares them two successors in five.

use super::pairs::NOWHERE;
use super::{Key, Packed};
use crate::SearchProblem;
use crate::blocks::solver::run::Encoding;
use crate::blocks::{Metric, Move};
use std::hash::{Hash, Hasher};

/// A key, and the spot of the piece that rests, which is no part of its identity. With the id of a parent it takes no
/// more room than the key would.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(in crate::blocks::solver) struct Arrival<const WORDS: usize> {
    key: Key<WORDS>,
    resting: u32,
}

impl<const WORDS: usize> PartialEq for Arrival<WORDS> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self.key, other.key];
        ours == theirs
    }
}

impl<const WORDS: usize> Eq for Arrival<WORDS> {}

impl<const WORDS: usize> Hash for Arrival<WORDS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        { self.key }.hash(hasher);
    }
}

pub(in crate::blocks::solver) struct Resting<'a, const WORDS: usize>(pub &'a Packed<WORDS>);

impl<const WORDS: usize> SearchProblem for Resting<'_, WORDS> {
    type State = Arrival<WORDS>;
    type Move = ();

    fn start(&self) -> Arrival<WORDS> {
        Arrival { key: self.0.start(), resting: NOWHERE.into() }
    }

    #[inline]
    fn is_goal(&self, &Arrival { key, .. }: &Arrival<WORDS>) -> bool {
        self.0.is_goal(&key)
    }

    #[inline]
    fn successors(&self, &Arrival { key, resting }: &Arrival<WORDS>, mut emit: impl FnMut((), Arrival<WORDS>)) {
        let resting = if self.0.metric == Metric::Piece { resting as u8 } else { NOWHERE };
        match &self.0.pairs {
            Some(pairs) => {
                pairs.successors(self.0, key, resting, |key, to| emit((), Arrival { key, resting: to.into() }));
            }
            None => self.0.each_move(key, &mut |_, _, key| emit((), Arrival { key, resting: NOWHERE.into() })),
        }
    }

    fn is_unsolvable(&self) -> bool {
        self.0.is_unsolvable()
    }
}

impl<const WORDS: usize> Encoding for Resting<'_, WORDS> {
    fn moves_of(&self, path: &[Arrival<WORDS>], moves: &[()]) -> Vec<Move> {
        self.0.moves_of(&path.iter().map(|arrival| arrival.key).collect::<Vec<Key<WORDS>>>(), moves)
    }
}
