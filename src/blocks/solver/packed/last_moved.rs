//! A packed puzzle for breadth-first search, in which the piece that has just moved stays put.
//!
//! In the piece metric, all that it could reach is already found from the position before. Only boards with two blanks
//! make use of that, as it spares them two successors in five.

use super::key::Key;
use super::pairs::NOWHERE;
use super::problem::Packed;
use crate::SearchProblem;
use crate::blocks::solver::prover::Encoding;
use crate::blocks::{Metric, Move};
use std::hash::{Hash, Hasher};

/// A key, and the place of the piece that moved last, which is no part of its identity. With the id of a parent it takes no
/// more room than the key would.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(in crate::blocks::solver) struct MarkedKey {
    key: Key<1>,
    last_moved: u32,
}

impl PartialEq for MarkedKey {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self.key, other.key];
        ours == theirs
    }
}

impl Eq for MarkedKey {}

impl Hash for MarkedKey {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        { self.key }.hash(hasher);
    }
}

pub(in crate::blocks::solver) struct SkipLastMoved(pub Packed<1>);

impl SearchProblem for SkipLastMoved {
    type State = MarkedKey;
    type Move = ();

    fn start(&self) -> MarkedKey {
        MarkedKey {
            key: self.0.start(),
            last_moved: NOWHERE.into(),
        }
    }

    #[inline]
    fn is_goal(&self, &MarkedKey { key, .. }: &MarkedKey) -> bool {
        self.0.is_goal(&key)
    }

    #[inline]
    fn successors(&self, &MarkedKey { key, last_moved }: &MarkedKey, mut emit: impl FnMut((), MarkedKey)) {
        let skipped = if self.0.places.metric == Metric::Piece {
            last_moved as u8
        } else {
            NOWHERE
        };
        match &self.0.pairs {
            Some(pairs) => {
                pairs.successors(&self.0.layout, key, skipped, |key, to| {
                    emit(
                        (),
                        MarkedKey {
                            key,
                            last_moved: to.into(),
                        },
                    );
                });
            }
            None => self.0.each_move(key, &mut |_, _, key| {
                emit(
                    (),
                    MarkedKey {
                        key,
                        last_moved: NOWHERE.into(),
                    },
                );
            }),
        }
    }
}

impl Encoding for SkipLastMoved {
    fn moves_of(&self, path: &[MarkedKey], moves: &[()]) -> Vec<Move> {
        self.0
            .moves_of(&path.iter().map(|marked| marked.key).collect::<Vec<Key<1>>>(), moves)
    }
}
