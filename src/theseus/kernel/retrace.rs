//! Walks back from the target, through the positions that the forward front has visited.
//!
//! Doors work in both directions, so the neighbour behind a door was reached a minute earlier or a minute later, and
//! its layer tells which. If no neighbour was earlier, the last move was a press.

use super::planes::Planes;
use super::pool::Pool;
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::theseus::{Move, Position};
use crate::{SearchProblem, Solution};

/// A shortest path from `start` to the target, which was reached in `layer` after `turns`.
pub(super) fn retrace(pool: &Pool<impl Planes>, start: Position, layer: usize, turns: u8) -> Solution<Position, Move> {
    let labyrinth = pool.tiling.labyrinth;
    let wasted = 2 * layer + usize::from(turns % 2) - usize::from(start.turns() % 2);
    let steps = labyrinth.heuristic(&start) as usize + wasted;
    let goal = Position::pack(labyrinth.target, turns);
    let mut states = vec![goal; steps + 1];
    let mut moves = vec![Move::Rotate; steps];
    let mut at = Tracer {
        position: goal,
        phase: layer % 3,
    };
    let mut behind = Up;
    for (state, mv) in states.iter_mut().zip(&mut moves).rev() {
        // Most paths go straight on. The match lets each test be compiled for its own direction.
        let walked_from = |side: Direction| match side {
            Up => at.walked_from(Up, pool),
            Right => at.walked_from(Right, pool),
            Down => at.walked_from(Down, pool),
            Left => at.walked_from(Left, pool),
        };
        match [behind, Up, Left, Down, Right]
            .into_iter()
            .find_map(|side| Some((side, walked_from(side)?)))
        {
            Some((side, earlier)) => (*mv, behind, at) = (Move::Walk(side.opposite()), side, earlier),
            None => at = at.before_press(),
        }
        *state = at.position;
    }
    Solution::new(states, moves, steps as u64)
}

/// A position on the path, with its layer modulo 3.
#[derive(Clone, Copy)]
struct Tracer {
    position: Position,
    phase: usize,
}

impl Tracer {
    /// The neighbour on this side, if it was reached a minute earlier.
    #[inline(always)]
    fn walked_from(self, side: Direction, pool: &Pool<impl Planes>) -> Option<Self> {
        let labyrinth = pool.tiling.labyrinth;
        let cell = self.position.cell();
        let turns = self.position.turns();
        let target = labyrinth.target;
        let is_nearer = match side {
            Up => cell.row > target.row,
            Down => cell.row < target.row,
            Left => cell.col > target.col,
            Right => cell.col < target.col,
        };
        // The step from a nearer cell led to the next layer.
        let phase = self.phase_before(is_nearer);
        let (at, bit) = pool.tiling.locate(cell.step(side)?);
        if pool.visited_at(at).phase_of(bit, turns) != Some(phase) {
            return None;
        }
        Some(Self {
            position: labyrinth.play(self.position, Move::Walk(side)).ok()?,
            phase,
        })
    }

    /// A press that ends on even turns led to the next layer.
    fn before_press(self) -> Self {
        Self {
            position: self.position.rotated(3),
            phase: self.phase_before(self.position.turns().is_multiple_of(2)),
        }
    }

    #[inline(always)]
    fn phase_before(self, has_changed_layer: bool) -> usize {
        if has_changed_layer {
            [2, 0, 1][self.phase]
        } else {
            self.phase
        }
    }
}
