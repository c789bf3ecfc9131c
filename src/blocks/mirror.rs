//! The mirror symmetries of a puzzle.

use super::classes::Class;
use super::footprint::OpenCells;
use crate::grid::Cell;
use crate::sliding::{Board, Piece};
use std::ops::Range;

/// A mirror that maps the walls, the gates, the set of pieces and the goal onto themselves.
#[derive(Clone)]
pub(super) struct Mirror {
    /// The image of each [placement](super::placements).
    pub images: Vec<u16>,
    /// For each placement, how much mirroring adds to the [`weight`] of a piece there.
    pub gains: Vec<i32>,
    /// For each class: its pieces in a position, and the first of the pieces that they become.
    pub classes: Vec<(Range<usize>, usize)>,
}

/// The canonical image of a position is the one with the least weight, which can be found without making the images.
/// Large pieces weigh most, as they move least: a move then seldom changes which image is canonical. Stored tables rely
/// on these weights.
fn weight(board: &Board, piece: &Piece, origin: Cell) -> i32 {
    (piece.cells().len().min(8).pow(4) * board.index_of(origin).pow(2)) as i32
}

impl Mirror {
    /// The mirrors that hold for `board`, out of three: left to right, top to bottom, and both at once.
    pub fn all(board: &Board, classes: &[Class], open: &OpenCells) -> Vec<Self> {
        let mut mirrors: Vec<Self> = Vec::new();
        for flips in [(false, true), (true, false), (true, true)] {
            mirrors.extend(Self::new(board, classes, open, flips));
        }
        mirrors
    }

    fn new(board: &Board, classes: &[Class], open: &OpenCells, flips: (bool, bool)) -> Option<Self> {
        let image = |cells: &[Cell]| Piece::new("", cells.iter().map(|&cell| board.reflected(cell, flips)));
        let is_symmetric = |cells: &[Cell]| image(cells).cells() == cells;
        let has_image = |wanted: &Piece| board.goal_shapes().contains(&image(wanted.cells()));
        if !is_symmetric(board.walls()) || !is_symmetric(board.gates()) || !board.goal_shapes().iter().all(has_image) {
            return None;
        }

        let mut mirror = Self {
            images: Vec::new(),
            gains: Vec::new(),
            classes: Vec::new(),
        };
        for source in classes {
            let piece = &board.pieces()[source.members[0]];
            let reflected = image(piece.cells());
            let goal_cell = board
                .at_goal(source.members[0])
                .map(|placed| image(placed.cells()).origin());
            let twin = (goal_cell, source.members.len(), &reflected.outline());
            let target = classes
                .iter()
                .position(|class| (class.goal_cell, class.members.len(), &class.outline) == twin)?;
            mirror.classes.push((source.range.clone(), classes[target].range.start));

            // The cell of the piece that becomes the origin of its image.
            let first = piece.origin();
            let lead = board.reflected(reflected.origin(), flips);
            for &origin in &open.cells {
                let cell = Cell::new(
                    origin.row + lead.row - first.row,
                    (origin.col + lead.col).wrapping_sub(first.col),
                );
                let is_on_board = cell.row < board.rows() && cell.col < board.cols();
                let to = if is_on_board {
                    board.reflected(cell, flips)
                } else {
                    origin
                };
                mirror
                    .images
                    .push((target * open.cells.len() + usize::from(open.numbers[board.index_of(to)])) as u16);
                mirror
                    .gains
                    .push(weight(board, piece, to) - weight(board, piece, origin));
            }
        }
        Some(mirror)
    }
}
