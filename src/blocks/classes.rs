//! Which pieces are interchangeable.

use crate::grid::Cell;
use crate::sliding::{Board, Outline};
use std::ops::Range;

/// Interchangeable pieces: those of one shape that the goal does not name. A piece that the goal names is a class by
/// itself.
pub(super) struct Class {
    /// Their indices on the board.
    pub members: Vec<usize>,
    /// Their indices in a [`Position`](super::Position).
    pub range: Range<usize>,
    pub outline: Outline,
    /// The origin that the goal gives its piece, if the goal names it.
    pub goal_cell: Option<Cell>,
}

/// The classes, in an order that does not depend on where the pieces stand. Stored positions rely on it.
pub(super) fn classes_of(board: &Board) -> Vec<Class> {
    let mut classes: Vec<Class> = Vec::new();
    for (index, piece) in board.pieces().iter().enumerate() {
        let goal_cell = board.goal_of(index);
        let outline = piece.outline();
        match classes.binary_search_by(|class| (class.goal_cell, &class.outline).cmp(&(goal_cell, &outline))) {
            Ok(at) => classes[at].members.push(index),
            Err(at) => classes.insert(
                at,
                Class {
                    members: vec![index],
                    range: 0..0,
                    outline,
                    goal_cell,
                },
            ),
        }
    }
    let mut end: usize = 0;
    for class in &mut classes {
        class.range = end..end + class.members.len();
        end = class.range.end;
    }
    classes
}

impl Class {
    /// The origins that some of its pieces must have.
    pub fn goals(&self, board: &Board) -> Vec<Cell> {
        let mut goals: Vec<Cell> = Vec::from_iter(self.goal_cell);
        for wanted in board.goal_shapes() {
            if self.goal_cell.is_none() && wanted.outline() == self.outline {
                goals.push(wanted.origin());
            }
        }
        goals
    }
}
