//! Which pieces are interchangeable, and which mirror images are the same puzzle.

use super::{MAX_CELLS, Position};
use crate::grid::Cell;
use crate::sliding::{Board, Piece};
use std::ops::Range;

/// Pieces that need not be told apart: of one shape, and not named by the goal. A piece that it names is a class alone.
pub(super) struct Class {
    /// Their indices on the board.
    pub members: Vec<usize>,
    /// Their places in a [`Position`].
    pub slots: Range<usize>,
    /// The anchors that some of them must have.
    pub goals: Vec<u8>,
}

/// The classes, in an order that does not depend on where the pieces stand. Stored positions rely on it.
pub(super) fn classes_of(board: &Board) -> Vec<Class> {
    let key = |&index: &usize| (board.goal_of(index), board.pieces()[index].outline());
    let mut order: Vec<usize> = (0..board.pieces().len()).collect();
    order.sort_by_cached_key(key);
    let mut end: usize = 0;
    let class = |members: &[usize]| {
        end += members.len();
        let (own_goal, outline) = key(&members[0]);
        let shapes = board.goal_shapes().iter().filter(|wanted| own_goal.is_none() && wanted.outline() == outline);
        let goals = own_goal.into_iter().chain(shapes.map(Piece::origin)).map(|cell| board.index_of(cell) as u8);
        Class { members: members.to_vec(), slots: end - members.len()..end, goals: goals.collect() }
    };
    order.chunk_by(|a, b| key(a) == key(b)).map(class).collect()
}

/// A mirror that maps the walls, the gates, the set of pieces and the goal onto themselves.
pub(super) struct Mirror {
    /// For each class of the image: its slots, where its pieces come from, and the image of each anchor.
    classes: Vec<(Range<usize>, usize, [u8; MAX_CELLS])>,
    /// For each slot and anchor, how much the mirror adds to the [`weight`] of the piece.
    gains: Vec<[i32; MAX_CELLS]>,
}

/// Of all the images of a position, the lightest stands for the rest. That can be told without making them. Large pieces
/// count most, as they move least: a move then seldom makes another image the lightest.
fn weight(piece: &Piece, anchor: usize) -> i32 {
    (piece.cells().len().min(8).pow(4) * anchor.pow(2)) as i32
}

/// The image of `position`, in `mirrors` or none, that stands for them all. It has a byte for each piece.
#[inline]
pub(super) fn lightest(mirrors: &[Mirror], position: Position) -> Position {
    let (mut least, mut best): (i64, Option<Position>) = (0, None);
    for mirror in mirrors {
        let gain =
            mirror.gains.iter().zip(position.anchors()).map(|(gains, &at)| i64::from(gains[usize::from(at)])).sum();
        if gain <= least {
            let image = mirror.reflect(&position);
            if gain < least || image.anchors() < best.as_ref().unwrap_or(&position).anchors() {
                (least, best) = (gain, Some(image));
            }
        }
    }
    best.unwrap_or(position)
}

impl Mirror {
    /// Those of left to right, top to bottom, and both at once, that hold for `board`.
    pub fn all(board: &Board, classes: &[Class]) -> Vec<Self> {
        let axes = [(false, true), (true, false), (true, true)];
        axes.into_iter().filter_map(|axes| Self::new(board, classes, axes)).collect()
    }

    fn new(board: &Board, classes: &[Class], flips: (bool, bool)) -> Option<Self> {
        let image = |cells: &[Cell]| Piece::new("", cells.iter().map(|&cell| board.reflected(cell, flips)));
        let is_symmetric = |cells: &[Cell]| image(cells).cells() == cells;
        let has_image = |wanted: &Piece| board.goal_shapes().contains(&image(wanted.cells()));
        if !is_symmetric(board.walls()) || !is_symmetric(board.gates()) || !board.goal_shapes().iter().all(has_image) {
            return None;
        }

        let mapping = |source: &Class| {
            let piece = &board.pieces()[source.members[0]];
            let outline = image(piece.cells()).outline();
            let goal = board.at_goal(source.members[0]).map(|placed| image(placed.cells()).origin());
            let target = classes.iter().find(|class| {
                let index = class.members[0];
                class.members.len() == source.members.len()
                    && board.goal_of(index) == goal
                    && board.pieces()[index].outline() == outline
            })?;
            let anchors = std::array::from_fn(|anchor| {
                let placed = board.placed(source.members[0], Cell::nth(anchor, board.cols()));
                placed.map_or(0, |placed| board.index_of(image(placed.cells()).origin()) as u8)
            });
            Some((target.slots.clone(), source.slots.start, anchors))
        };
        let mapped: Vec<(Range<usize>, usize, [u8; MAX_CELLS])> = classes.iter().map(mapping).collect::<Option<_>>()?;
        let gains = classes.iter().zip(&mapped).flat_map(|(class, (.., anchors))| {
            let piece = &board.pieces()[class.members[0]];
            let gains = std::array::from_fn(|anchor| weight(piece, anchors[anchor].into()) - weight(piece, anchor));
            std::iter::repeat_n(gains, class.members.len())
        });
        Some(Self { gains: gains.collect(), classes: mapped })
    }

    fn reflect(&self, position: &Position) -> Position {
        let mut image = position.clone();
        let (from, to) = (position.anchors(), image.anchors_mut());
        for (slots, source, anchors) in &self.classes {
            let class = &mut to[slots.clone()];
            for count in 0..class.len() {
                insert(&mut class[..=count], anchors[usize::from(from[source + count])]);
            }
        }
        image
    }
}

/// Overwrites the last of `sorted` with `anchor`, and keeps the order. It does not branch on the values.
#[inline]
fn insert(sorted: &mut [u8], mut anchor: u8) {
    if let Some((last, earlier)) = sorted.split_last_mut() {
        for other in earlier {
            (*other, anchor) = (anchor.min(*other), anchor.max(*other));
        }
        *last = anchor;
    }
}

/// Replaces the anchor at `index` of a class, and keeps the order.
#[inline]
pub(super) fn replace(sorted: &mut [u8], index: usize, anchor: u8) {
    for at in index + 1..sorted.len() {
        sorted[at - 1] = sorted[at];
    }
    insert(sorted, anchor);
}
