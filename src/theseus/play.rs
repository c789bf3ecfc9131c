//! Playing, one move at a time.

use super::{Labyrinth, Move, Position};
use crate::SearchProblem;
use crate::grid::Cell;
use thiserror::Error;

/// Why Theseus cannot make a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// He does not stand in this labyrinth.
    #[error("Theseus stands outside the labyrinth")]
    Outside,
    /// He would leave it.
    #[error("Theseus would leave the labyrinth")]
    Edge,
    /// The block in this cell has no door on that side: his own, or else its neighbour.
    #[error("the block at {0} has no door on that side")]
    NoDoor(Cell),
}

impl Labyrinth {
    /// The legal moves from `position`.
    pub fn moves(&self, position: Position) -> Vec<Move> {
        let mut moves: Vec<Move> = Vec::new();
        if self.doors(position.cell()).is_some() {
            self.successors(&position, |mv, _| moves.push(mv));
        }
        moves
    }

    /// Whether Theseus has reached the Minotaur.
    pub fn is_solved(&self, position: Position) -> bool {
        self.is_goal(&position)
    }

    /// The position after one move.
    ///
    /// # Errors
    ///
    /// If the rules do not allow the move here.
    ///
    /// ```
    /// use puzzle_search::grid::{Cell, Direction::Down};
    /// use puzzle_search::theseus::{IllegalMove, Labyrinth, Move};
    /// use puzzle_search::SearchProblem;
    ///
    /// let labyrinth: Labyrinth = "2 1\n-\n+\n1 1\n2 1".parse()?;
    /// assert_eq!(labyrinth.play(labyrinth.start(), Move::Walk(Down)), Err(IllegalMove::NoDoor(Cell::new(0, 0))));
    /// let turned = labyrinth.play(labyrinth.start(), Move::Rotate)?;
    /// assert!(labyrinth.is_solved(labyrinth.play(turned, Move::Walk(Down))?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn play(&self, position: Position, mv: Move) -> Result<Position, IllegalMove> {
        let cell = position.cell();
        let own = self.doors(cell).ok_or(IllegalMove::Outside)?;
        let Move::Walk(direction) = mv else {
            return Ok(position.rotated(1));
        };
        let (next, facing) = cell
            .step(direction)
            .and_then(|next| Some((next, self.doors(next)?)))
            .ok_or(IllegalMove::Edge)?;
        for (cell, doors, side) in [(cell, own, direction), (next, facing, direction.opposite())] {
            if !doors.rotated(position.turns()).opens(side) {
                return Err(IllegalMove::NoDoor(cell));
            }
        }
        Ok(position.stepped(direction))
    }
}
