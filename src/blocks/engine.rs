//! Moves and estimates for a [`Position`], in which the place of a piece is its *anchor*: the number of its first cell.

use super::cell_set::CellSet;
use super::classes::{Class, replace};
use super::track::{Course, Placement, UNREACHABLE, destinations, metric_of};
use super::{MAX_CELLS, Metric, Move, Position};
use crate::grid::Cell;
use crate::sliding::Board;
use std::ops::Range;
use std::sync::Arc;

struct Track<const WORDS: usize> {
    slots: Range<usize>,
    /// For any anchor, since a position of another puzzle may have it.
    placements: [Placement<WORDS>; MAX_CELLS],
}

pub(super) struct Engine<const WORDS: usize> {
    /// For each slot of a position. The pieces of a class share one.
    tracks: Vec<Arc<Track<WORDS>>>,
    metric: Metric,
    /// The row and column of each anchor.
    cells: [[u8; 2]; MAX_CELLS],
}

impl<const WORDS: usize> Engine<WORDS> {
    pub fn new(board: &Board, classes: &[Class]) -> Self {
        let origins: [Cell; MAX_CELLS] = std::array::from_fn(|anchor| Cell::nth(anchor, board.cols()));
        let track = |class: &Class| {
            let course = Course {
                piece: class.members[0],
                count: class.members.len(),
                origins: &origins[..board.cell_count()],
                goals: &class.goals,
            };
            let known = course.track(board, |cell| board.index_of(cell));
            let placements = std::array::from_fn(|anchor| known.get(anchor).copied().unwrap_or(Placement::NOWHERE));
            std::iter::repeat_n(Arc::new(Track { slots: class.slots.clone(), placements }), class.members.len())
        };
        let cells = origins.map(|cell| [cell.row as u8, cell.col as u8]);
        Self { tracks: classes.iter().flat_map(track).collect(), metric: metric_of(board), cells }
    }

    /// The placement of each piece. `position` has a byte for each.
    #[inline]
    fn placements<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = &'a Placement<WORDS>> {
        self.tracks.iter().zip(position.anchors()).map(|(track, &anchor)| &track.placements[usize::from(anchor)])
    }

    #[inline]
    pub fn successors(&self, position: &Position, mut emit: impl FnMut(Move, Position)) {
        let taken = self.placements(position).fold(CellSet::EMPTY, |taken, placement| taken.union(&placement.covers));
        // Few pieces can move, and which is hard to predict; so they are found first, without a branch. A board has no
        // more slots than cells.
        let mut movable = CellSet::<WORDS>::EMPTY;
        for (slot, placement) in self.placements(position).enumerate() {
            movable.insert_if(slot as u8, placement.can_move(&taken));
        }
        while let Some(slot) = movable.pop().map(usize::from) {
            let Track { slots, placements } = &*self.tracks[slot];
            let from = position.anchors()[slot];
            let mut onward =
                destinations(placements, from, &taken.without(&placements[usize::from(from)].covers), self.metric);
            while let Some(to) = onward.pop() {
                let mut next = position.clone();
                replace(&mut next.anchors_mut()[slots.clone()], slot - slots.start, to);
                emit(Move::between(self.cells[usize::from(from)], self.cells[usize::from(to)]), next);
            }
        }
    }

    #[inline]
    pub fn estimate(&self, position: &Position) -> u32 {
        self.placements(position).map(|placement| u32::from(placement.estimate)).sum()
    }

    /// Whether a piece could not reach its goal even alone on the board.
    pub fn is_cut_off(&self, position: &Position) -> bool {
        self.placements(position).any(|placement| placement.estimate == UNREACHABLE)
    }
}
