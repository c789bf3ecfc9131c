//! The puzzle without the moves that a shortest solution never needs.
//!
//! In the piece metric, two moves in a row of one piece are worth one at most. So a state remembers the piece that has
//! just moved, and leaves it be. Breadth-first search loses nothing by that: whichever way it first finds to a position,
//! all that this piece could reach from there is already found from the position before. That spares two successors in
//! five. It is no rule of the game, so a [`Puzzle`] itself offers every move.

use super::position::{mirrored_bit, origin_of};
use super::{Exit, Metric, Move, Position, Puzzle, movegen};
use crate::{SearchProblem, Solution};
use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable;

/// The bit that is no centre.
const NOBODY: u8 = 63;

/// Packed, so that it makes 16 bytes with the id of its parent.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(super) struct Visit {
    position: Position,
    /// The centre of the piece that has just moved. It does not tell states apart.
    resting: u32,
}

impl PartialEq for Visit {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        ({ self.position }) == { other.position }
    }
}

impl Eq for Visit {}

impl Hash for Visit {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        { self.position }.hash(hasher);
    }
}

/// A puzzle in the piece metric.
pub(super) struct Pruned<'a>(pub &'a Puzzle);

impl Pruned<'_> {
    pub fn plain(solution: Solution<Visit, Move>) -> Solution<Position, Move> {
        let cost = solution.cost();
        let (visits, moves) = solution.into_parts();
        Solution::new(visits.iter().map(|visit| visit.position).collect(), moves, cost)
    }
}

impl SearchProblem for Pruned<'_> {
    type State = Visit;
    type Move = Move;

    fn start(&self) -> Visit {
        Visit { position: self.0.start(), resting: NOBODY.into() }
    }

    #[inline]
    fn is_goal(&self, visit: &Visit) -> bool {
        self.0.is_goal(&{ visit.position })
    }

    #[inline]
    fn successors(&self, &Visit { position, resting }: &Visit, mut emit: impl FnMut(Move, Visit)) {
        movegen::each_move(position, !(1 << resting), Metric::Piece, |from, to| {
            emit(
                Move::between(origin_of(from), origin_of(to)),
                Visit { position: position.moved(from, to), resting: to.into() },
            );
        });
    }

    #[inline]
    fn canonical(&self, visit: Visit) -> Visit {
        let (position, image) = (visit.position, visit.position.mirrored());
        let is_flipped = (self.0.exit() == Exit::Middle) & (image.0 < position.0);
        Visit {
            position: select_unpredictable(is_flipped, image, position),
            resting: select_unpredictable(is_flipped, mirrored_bit(visit.resting), visit.resting),
        }
    }
}
