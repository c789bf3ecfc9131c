//! Which pieces are interchangeable.

use crate::grid::Cell;
use crate::sliding::{Board, Outline};
use std::ops::Range;

/// Pieces that need not be told apart: of one shape, and not named by the goal. A piece that it names is a class alone.
pub(super) struct Class {
    /// Their indices on the board.
    pub members: Vec<usize>,
    /// Their indices in a [`Position`](super::Position).
    pub range: Range<usize>,
    pub outline: Outline,
    /// Where the goal wants this very piece.
    pub home: Option<Cell>,
}

/// The classes, in an order that does not depend on where the pieces stand. Stored positions rely on it.
pub(super) fn classes_of(board: &Board) -> Vec<Class> {
    let mut classes: Vec<Class> = Vec::new();
    for (index, piece) in board.pieces().iter().enumerate() {
        let home = board.goal_of(index);
        let outline = piece.outline();
        match classes.binary_search_by(|class| (class.home, &class.outline).cmp(&(home, &outline))) {
            Ok(at) => classes[at].members.push(index),
            Err(at) => classes.insert(
                at,
                Class {
                    members: vec![index],
                    range: 0..0,
                    outline,
                    home,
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
        let mut goals: Vec<Cell> = Vec::from_iter(self.home);
        for wanted in board.goal_shapes() {
            if self.home.is_none() && wanted.outline() == self.outline {
                goals.push(wanted.origin());
            }
        }
        goals
    }
}
