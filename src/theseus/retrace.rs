//! Walks back from the target, along the marks that the [kernel](super::kernel) left.
//!
//! Doors work both ways, so the neighbour behind a door was reached a minute earlier, as early or a minute later, and
//! its phase tells which. If no neighbour was earlier, the way came by the button.

use super::tile::{LAST_BIT, bit_beside};
use super::tiling::{Tile, Tiling};
use super::{Labyrinth, Move, Position};
use crate::grid::{Cell, Direction};
use crate::{SearchProblem, Solution};

/// A quickest way to `goal`, which lies in the tile `last` and in `layer`.
pub(super) fn retrace(
    labyrinth: &Labyrinth,
    tiling: &Tiling,
    start: Position,
    (last, goal): (u32, Position),
    layer: usize,
) -> Solution<Position, Move> {
    let steps = labyrinth.heuristic(&start) as usize + layer;
    let (mut states, mut moves) = (vec![goal; steps + 1], vec![Move::Rotate; steps]);
    let (tiles, target) = (tiling.tiles.as_slice(), labyrinth.target);
    let mut at = Tracer { position: goal, tile: &tiles[last as usize], bit: LAST_BIT, phase: layer % 3 };
    for (state, mv) in states.iter_mut().zip(&mut moves).rev() {
        // Spelled out, so that each test is compiled for its own direction.
        (*mv, at) = if let Some(earlier) = at.walked_from(Direction::Up, tiles, target) {
            (Move::Walk(Direction::Down), earlier)
        } else if let Some(earlier) = at.walked_from(Direction::Left, tiles, target) {
            (Move::Walk(Direction::Right), earlier)
        } else if let Some(earlier) = at.walked_from(Direction::Down, tiles, target) {
            (Move::Walk(Direction::Up), earlier)
        } else if let Some(earlier) = at.walked_from(Direction::Right, tiles, target) {
            (Move::Walk(Direction::Left), earlier)
        } else {
            (Move::Rotate, Tracer { position: at.position.rotated(3), phase: (at.phase + 2) % 3, ..at })
        };
        *state = at.position;
    }
    Solution::new(states, moves, steps as u64)
}

/// A position on the way, with its place in the tiles and its phase.
#[derive(Clone, Copy)]
struct Tracer<'a> {
    position: Position,
    tile: &'a Tile,
    bit: usize,
    phase: usize,
}

impl<'a> Tracer<'a> {
    /// The neighbour on this side, if it was reached a minute earlier.
    #[inline(always)]
    fn walked_from(self, side: Direction, tiles: &'a [Tile], target: Cell) -> Option<Self> {
        let (cell, turns) = (self.position.cell(), self.position.turns());
        if !self.tile.ways.can_walk(self.bit, turns, side) {
            return None;
        }
        let is_nearer = match side {
            Direction::Up => cell.row > target.row,
            Direction::Down => cell.row < target.row,
            Direction::Left => cell.col > target.col,
            Direction::Right => cell.col < target.col,
        };
        // The step from a nearer cell led two layers on.
        let phase = if is_nearer { [1, 2, 0][self.phase] } else { self.phase };
        let (bit, is_beyond) = bit_beside(self.bit, side);
        let tile = if is_beyond { &tiles[self.tile.neighbours[side as usize] as usize] } else { self.tile };
        (tile.marks.phase_of(bit, turns) == Some(phase)).then_some(Self {
            position: self.position.stepped(side),
            tile,
            bit,
            phase,
        })
    }
}
