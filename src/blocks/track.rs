//! Where the pieces of one class can stand, and how they get from place to place.
//!
//! For each place, a [`Placement`] holds the cells that the piece covers and the places one step on. Walls, gates, edges
//! and the lengthwise rule are built into those steps, so a search only tests sets of cells against each other.

use super::Metric;
use super::cell_set::CellSet;
use crate::grid::{Cell, Direction};
use crate::sliding::Board;
use std::collections::VecDeque;

/// The estimate of a piece that could not reach its goal even alone on the board.
pub(super) const UNREACHABLE: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub(super) struct Placement<const WORDS: usize> {
    pub covers: CellSet<WORDS>,
    /// The cells that the piece newly covers one step on in each direction, and that place. Where there is no step,
    /// these are every cell and its own place.
    enters: [CellSet<WORDS>; 4],
    steps: [u8; 4],
    /// The moves that a piece here has yet to make, at the least. A move is made by one piece, so these add up.
    pub estimate: u16,
}

impl<const WORDS: usize> Placement<WORDS> {
    pub const NOWHERE: Self =
        Self { covers: CellSet::EMPTY, enters: [CellSet::FULL; 4], steps: [0; 4], estimate: UNREACHABLE };

    /// Does not branch.
    #[inline]
    pub fn can_move(&self, taken: &CellSet<WORDS>) -> bool {
        self.enters.iter().fold(false, |any, cells| any | !cells.meets(taken))
    }
}

/// The metric to search by. With one blank every move is one step, and counting steps gives the sharpest estimate.
pub(super) fn metric_of(board: &Board) -> Metric {
    if board.blank_count() <= 1 { Metric::Step } else { board.metric() }
}

/// Some pieces of one class, and the places that they may take.
pub(super) struct Course<'a> {
    /// The index of one of them on the board.
    pub piece: usize,
    pub count: usize,
    /// The first cell at each place, in reading order.
    pub origins: &'a [Cell],
    /// The places that some of them must take.
    pub goals: &'a [u8],
}

impl Course<'_> {
    /// The placement at each place. `number` tells the bit of a cell.
    pub fn track<const WORDS: usize>(&self, board: &Board, number: impl Fn(Cell) -> usize) -> Vec<Placement<WORDS>> {
        let cells_at =
            |&origin: &Cell| Some(board.placed(self.piece, origin)?.cells().iter().map(|&cell| number(cell)).collect());
        let covers: Vec<Option<CellSet<WORDS>>> = self.origins.iter().map(cells_at).collect();
        let placement = |place: usize| {
            let mut placement = Placement { steps: [place as u8; 4], ..Placement::NOWHERE };
            let Some(own) = covers[place] else { return placement };
            placement.covers = own;
            for direction in Direction::ALL.into_iter().filter(|&direction| board.may_go(self.piece, direction)) {
                let next = self.origins[place].step(direction).and_then(|next| self.origins.binary_search(&next).ok());
                if let Some((next, cells)) = next.and_then(|next| Some((next, covers[next]?))) {
                    placement.steps[direction as usize] = next as u8;
                    placement.enters[direction as usize] = cells.without(&own);
                }
            }
            placement
        };
        let mut track: Vec<Placement<WORDS>> = (0..covers.len()).map(placement).collect();
        if self.goals.len() == self.count {
            estimate_alone(&mut track, self.goals, metric_of(board));
        } else {
            // One move for a piece that stands where the goal needs the room.
            let needed: CellSet<WORDS> = board.goal_cells().into_iter().map(number).collect();
            for (place, placement) in (0..=u8::MAX).zip(&mut track) {
                placement.estimate = (placement.covers.meets(&needed) && !self.goals.contains(&place)).into();
            }
        }
        track
    }
}

/// Where each piece must reach one of `goals`: the moves that it would need alone. Every move can be undone.
fn estimate_alone<const WORDS: usize>(track: &mut [Placement<WORDS>], goals: &[u8], metric: Metric) {
    for &goal in goals {
        track[usize::from(goal)].estimate = 0;
    }
    let mut queue: VecDeque<u8> = goals.iter().copied().collect();
    while let Some(place) = queue.pop_front() {
        let estimate = track[usize::from(place)].estimate + 1;
        let mut onward = destinations(track, place, &CellSet::EMPTY, metric);
        while let Some(next) = onward.pop() {
            if track[usize::from(next)].estimate == UNREACHABLE {
                track[usize::from(next)].estimate = estimate;
                queue.push_back(next);
            }
        }
    }
}

/// The places that one move can take the piece at `from` to, among the cells of the `others`.
#[inline(always)]
pub(super) fn destinations<const WORDS: usize>(
    track: &[Placement<WORDS>],
    from: u8,
    others: &CellSet<WORDS>,
    metric: Metric,
) -> CellSet<WORDS> {
    let at = |place: u8| &track[usize::from(place)];
    let mut home = CellSet::EMPTY;
    home.insert(from);
    // Where there is no step, the place at most leads to itself, which is reached already.
    let neighbours = |place: u8| {
        let mut free = CellSet::EMPTY;
        let Placement { steps, enters, .. } = at(place);
        for (&next, cells) in steps.iter().zip(enters) {
            free.insert_if(next, !cells.meets(others));
        }
        free
    };
    let mut reached = neighbours(from).union(&home);
    match metric {
        Metric::Step => {}
        Metric::Slide => {
            for (direction, mut place) in at(from).steps.into_iter().enumerate() {
                let mut previous = from;
                while place != previous && !at(place).covers.meets(others) {
                    reached.insert(place);
                    previous = place;
                    place = at(place).steps[direction];
                }
            }
        }
        Metric::Piece => {
            let mut front = reached.without(&home);
            while let Some(place) = front.pop() {
                let fresh = neighbours(place).without(&reached);
                front = front.union(&fresh);
                reached = reached.union(&fresh);
            }
        }
    }
    reached.without(&home)
}
