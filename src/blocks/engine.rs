//! Moves and estimates, from tables made for one board.
//!
//! The *anchor* of a piece is the number of its first cell. For each class and anchor, a [`Placement`] holds the cells
//! that the piece covers and the anchors one step on. Walls, gates, edges and the lengthwise rule are built into those steps,
//! so a search only tests sets of cells against each other.

use super::cell_set::CellSet;
use super::classes::{Class, replace};
use super::{MAX_CELLS, Metric, Move, Position};
use crate::grid::{Cell, Direction};
use crate::sliding::{Board, Piece};
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

const UNREACHABLE: u16 = u16::MAX;

#[derive(Clone, Copy)]
struct Placement<const WORDS: usize> {
    covers: CellSet<WORDS>,
    /// The anchor one step on in each direction, and the cells that the piece newly covers there. Where there is no
    /// step, these are its own anchor and every cell.
    steps: [u8; 4],
    enters: [CellSet<WORDS>; 4],
    /// The moves that a piece here has yet to make, at the least.
    estimate: u16,
}

struct Track<const WORDS: usize> {
    slots: Range<usize>,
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
        // With one blank every move is one step, and counting steps gives the sharpest estimate.
        let metric = if board.blank_count() <= 1 { Metric::Step } else { board.metric() };
        let goal_cells = board.goal_cells().into_iter().map(|cell| board.index_of(cell)).collect();
        let track = |class: &Class| {
            let mut track = Track::new(board, class);
            if class.goals.len() == class.members.len() {
                track.estimate_alone(&class.goals, metric);
            } else {
                track.estimate_blocking(&goal_cells, &class.goals);
            }
            std::iter::repeat_n(Arc::new(track), class.members.len())
        };
        let cells =
            std::array::from_fn(|anchor| Cell::nth(anchor, board.cols())).map(|cell| [cell.row as u8, cell.col as u8]);
        Self { tracks: classes.iter().flat_map(track).collect(), metric, cells }
    }

    /// The placement of each piece. `position` has a byte for each.
    #[inline]
    fn placements<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = &'a Placement<WORDS>> {
        self.tracks.iter().zip(position.anchors()).map(|(track, &anchor)| track.at(anchor))
    }

    #[inline]
    pub fn successors(&self, position: &Position, mut emit: impl FnMut(Move, Position)) {
        let taken = self.placements(position).fold(CellSet::EMPTY, |taken, placement| taken.union(&placement.covers));
        // Few pieces can move, and which is hard to predict; so they are found first, without a branch. A board has no
        // more slots than cells.
        let mut movable = CellSet::<WORDS>::EMPTY;
        for (slot, placement) in self.placements(position).enumerate() {
            movable.insert_if(slot as u8, placement.enters.iter().fold(false, |any, cells| any | !cells.meets(&taken)));
        }
        while let Some(slot) = movable.pop().map(usize::from) {
            let (track, from) = (&self.tracks[slot], position.anchors()[slot]);
            let mut destinations = track.destinations(from, &taken.without(&track.at(from).covers), self.metric);
            while let Some(to) = destinations.pop() {
                let mut next = position.clone();
                replace(&mut next.anchors_mut()[track.slots.clone()], slot - track.slots.start, to);
                emit(Move::between(self.cells[usize::from(from)], self.cells[usize::from(to)]), next);
            }
        }
    }

    /// A move is made by one piece, so the estimates of the pieces add up.
    #[inline]
    pub fn estimate(&self, position: &Position) -> u32 {
        self.placements(position).map(|placement| u32::from(placement.estimate)).sum()
    }

    /// Whether a piece could not reach its goal even alone on the board.
    pub fn is_cut_off(&self, position: &Position) -> bool {
        self.placements(position).any(|placement| placement.estimate == UNREACHABLE)
    }
}

impl<const WORDS: usize> Track<WORDS> {
    fn new(board: &Board, class: &Class) -> Self {
        let piece = class.members[0];
        let placed: Vec<Option<Piece>> =
            (0..board.cell_count()).map(|anchor| board.placed(piece, Cell::nth(anchor, board.cols()))).collect();
        let is_allowed = Direction::ALL.map(|direction| board.may_go(piece, direction));
        let fits =
            |cell: &Cell| cell.row < board.rows() && cell.col < board.cols() && placed[board.index_of(*cell)].is_some();

        let mut placements: [Placement<WORDS>; MAX_CELLS] = std::array::from_fn(|anchor| {
            let here = placed.get(anchor).and_then(Option::as_ref);
            let step = |direction: Direction| {
                let next =
                    here.filter(|_| is_allowed[direction as usize]).and_then(|here| here.origin().step(direction));
                next.filter(fits).map_or(anchor, |next| board.index_of(next)) as u8
            };
            let covers = here.into_iter().flat_map(Piece::cells).map(|&cell| board.index_of(cell)).collect();
            Placement { covers, steps: Direction::ALL.map(step), enters: [CellSet::FULL; 4], estimate: UNREACHABLE }
        });
        for anchor in 0..placed.len() {
            let Placement { covers, steps, .. } = placements[anchor];
            for (direction, next) in steps.map(usize::from).into_iter().enumerate().filter(|&(_, next)| next != anchor)
            {
                placements[anchor].enters[direction] = placements[next].covers.without(&covers);
            }
        }
        Self { slots: class.slots.clone(), placements }
    }

    #[inline]
    fn at(&self, anchor: u8) -> &Placement<WORDS> {
        &self.placements[usize::from(anchor)]
    }

    /// The anchors that one move can take the piece at `from` to, among the cells of the `others`.
    #[inline]
    fn destinations(&self, from: u8, others: &CellSet<WORDS>, metric: Metric) -> CellSet<WORDS> {
        let mut home = CellSet::EMPTY;
        home.insert(from);
        // Where there is no step, the anchor at most leads to itself, which is reached already.
        let neighbours = |anchor: u8| {
            let mut free = CellSet::EMPTY;
            let Placement { steps, enters, .. } = self.at(anchor);
            for (&next, cells) in steps.iter().zip(enters) {
                free.insert_if(next, !cells.meets(others));
            }
            free
        };
        let mut reached = neighbours(from).union(&home);
        match metric {
            Metric::Step => {}
            Metric::Slide => {
                for (direction, mut at) in self.at(from).steps.into_iter().enumerate() {
                    let mut previous = from;
                    while at != previous && !self.at(at).covers.meets(others) {
                        reached.insert(at);
                        (previous, at) = (at, self.at(at).steps[direction]);
                    }
                }
            }
            Metric::Piece => {
                let mut front = reached.without(&home);
                while let Some(anchor) = front.pop() {
                    let fresh = neighbours(anchor).without(&reached);
                    (front, reached) = (front.union(&fresh), reached.union(&fresh));
                }
            }
        }
        reached.without(&home)
    }

    /// Where each piece must reach one of `goals`: the moves that it would need alone. Every move can be undone.
    fn estimate_alone(&mut self, goals: &[u8], metric: Metric) {
        for &goal in goals {
            self.placements[usize::from(goal)].estimate = 0;
        }
        let mut queue: VecDeque<u8> = goals.iter().copied().collect();
        while let Some(anchor) = queue.pop_front() {
            let (mut destinations, estimate) =
                (self.destinations(anchor, &CellSet::EMPTY, metric), self.at(anchor).estimate + 1);
            while let Some(next) = destinations.pop() {
                if self.at(next).estimate == UNREACHABLE {
                    self.placements[usize::from(next)].estimate = estimate;
                    queue.push_back(next);
                }
            }
        }
    }

    /// For any other piece: one move if it stands where the goal needs the room.
    fn estimate_blocking(&mut self, goal_cells: &CellSet<WORDS>, own_goals: &[u8]) {
        for (anchor, placement) in (0..=u8::MAX).zip(&mut self.placements) {
            placement.estimate = (placement.covers.meets(goal_cells) && !own_goals.contains(&anchor)).into();
        }
    }
}
