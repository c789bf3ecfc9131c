//! The one table of a board that all searches share: where pieces can stand, how they move, and what is left to do.
//!
//! A *place* is a class of pieces together with an origin. Its number is that of the class times the count of open cells,
//! plus the number of the origin. So each form of a position needs only to list the places of its pieces.
//!
//! Nothing here depends on where the pieces stand.

use super::cell_set::CellSet;
use super::classes::{Class, classes_of};
use super::footprint::{Footprint, OpenCells, UNREACHABLE, destinations, distances, narrowed, reach};
use super::mirror::Mirror;
use super::position::{Position, insert, replace};
use super::{MAX_CELLS, Metric, Move};
use crate::sliding::Board;
use std::ops::Range;

pub(super) type Place = u16;

/// What is known of one place.
#[derive(Clone, Copy)]
struct Record {
    /// Where the track of its shape begins, and the number of its origin within that.
    track: u16,
    number: u8,
    /// Its origin as an index on the board, and as a row and a column.
    index: u8,
    cell: [u8; 2],
    /// How many cells the piece has.
    size: u16,
    /// The moves that a piece here has yet to make, at the least. A move is made by one piece, so these add up.
    estimate: u16,
}

/// A place that one of some pieces must take.
pub(super) struct Goal {
    pub place: Place,
    pieces: Range<usize>,
    /// The cells from each origin to there, for a piece alone on the board.
    distances: Vec<u16>,
}

/// All tracks, in sets of as many words as the open cells need.
enum Footprints {
    Small(Vec<Footprint<1>>),
    Medium(Vec<Footprint<2>>),
    Large(Vec<Footprint<4>>),
}

/// Evaluates `work` with the footprints of `places`, whatever their width.
macro_rules! with_footprints {
    ($places:ident, |$footprints:ident| $work:expr) => {
        match &$places.footprints {
            Footprints::Small($footprints) => $work,
            Footprints::Medium($footprints) => $work,
            Footprints::Large($footprints) => $work,
        }
    };
}

/// A better estimate than that of [`Places`], from a table.
pub(super) trait Estimator: Send + Sync {
    fn estimate(&self, pieces: &[Place]) -> u32;

    /// Whether a piece at `place` only adds its own [estimate](Places::estimate) to the whole, wherever the others stand.
    fn counts_alone(&self, _place: Place) -> bool {
        false
    }

    fn bytes(&self) -> usize;
}

pub(super) struct Places {
    records: Vec<Record>,
    footprints: Footprints,
    open: OpenCells,
    /// For each piece of a position: the first place of its class, and the pieces of that.
    pieces: Vec<(Place, Range<u16>)>,
    pub goals: Vec<Goal>,
    pub mirrors: Vec<Mirror>,
    /// With one blank every move is one step, and counting steps gives the sharpest estimate.
    pub metric: Metric,
}

impl Places {
    pub fn of(board: &Board) -> Self {
        let classes = classes_of(board);
        let open = OpenCells::of(board);
        let mut places = Self {
            records: Vec::with_capacity(classes.len() * open.cells.len()),
            footprints: Footprints::Small(Vec::new()),
            pieces: Vec::new(),
            goals: Vec::new(),
            mirrors: Mirror::all(board, &classes, &open),
            metric: if board.blank_count() <= 1 {
                Metric::Step
            } else {
                board.metric()
            },
            open,
        };
        let cells = places.cell_count();
        let needed = places.open.set_of(board, &board.goal_cells());
        let mut footprints: Vec<Footprint<4>> = Vec::new();
        // Classes of one shape share a track, unless only one of them may pass the gates.
        let mut owners: Vec<&Class> = Vec::new();
        for class in &classes {
            let is_alike =
                |owner: &&Class| owner.outline == class.outline && owner.home.is_some() == class.home.is_some();
            let track = cells * owners.iter().position(is_alike).unwrap_or(owners.len());
            if track == footprints.len() {
                owners.push(class);
                footprints.append(&mut places.open.track(board, class.members[0]));
            }
            places.add_class(board, class, track, &footprints[track..track + cells], &needed);
        }
        places.footprints = match cells {
            ..=64 => Footprints::Small(narrowed(&footprints)),
            65..=128 => Footprints::Medium(narrowed(&footprints)),
            _ => Footprints::Large(footprints),
        };
        places
    }

    /// The goal has `needed` cells.
    fn add_class(&mut self, board: &Board, class: &Class, at: usize, track: &[Footprint<4>], needed: &CellSet<4>) {
        let first = self.records.len() as Place;
        let range = class.range.start as u16..class.range.end as u16;
        self.pieces.resize(class.range.end, (first, range));
        let mut goals: Vec<u8> = Vec::new();
        for origin in class.goals(board) {
            let number = self.open.numbers[board.index_of(origin)];
            let distances = distances(track, &[number], Metric::Step);
            self.goals.push(Goal {
                place: first + Place::from(number),
                pieces: class.range.clone(),
                distances,
            });
            goals.push(number);
        }
        let alone = (goals.len() == class.members.len()).then(|| distances(track, &goals, self.metric));
        for (number, &origin) in self.open.cells.iter().enumerate() {
            // A piece that need not reach a goal has still to leave the cells that the goal needs.
            let is_in_the_way = track[number].covers.meets(needed) && !goals.contains(&(number as u8));
            self.records.push(Record {
                track: at as u16,
                number: number as u8,
                index: board.index_of(origin) as u8,
                cell: [origin.row as u8, origin.col as u8],
                size: class.outline.len() as u16,
                estimate: alone.as_ref().map_or(is_in_the_way.into(), |alone| alone[number]),
            });
        }
    }

    pub fn count(&self) -> usize {
        self.records.len()
    }

    /// How many cells are no walls.
    pub fn cell_count(&self) -> usize {
        self.open.cells.len()
    }

    /// The number of the origin among the open cells.
    #[inline]
    pub fn number(&self, place: Place) -> u8 {
        self.records[usize::from(place)].number
    }

    pub fn size(&self, place: Place) -> u16 {
        self.records[usize::from(place)].size
    }

    #[inline]
    pub fn estimate(&self, place: Place) -> u32 {
        self.records[usize::from(place)].estimate.into()
    }

    #[inline]
    pub fn move_between(&self, from: Place, to: Place) -> Move {
        Move::between(self.records[usize::from(from)].cell, self.records[usize::from(to)].cell)
    }

    /// The track of the shape of `place`, if a set of cells takes one word.
    pub fn small_track(&self, place: Place) -> Option<&[Footprint<1>]> {
        let Footprints::Small(footprints) = &self.footprints else {
            return None;
        };
        Some(&footprints[self.records[usize::from(place)].track.into()..])
    }

    /// All the places that a piece at `place` could reach alone on the board, in rising order.
    pub fn reach(&self, place: Place) -> Vec<Place> {
        let Record { track, number, .. } = self.records[usize::from(place)];
        let mut origins = with_footprints!(self, |footprints| reach(&footprints[track.into()..], number));
        std::iter::from_fn(|| Some(place - Place::from(number) + Place::from(origins.pop()?))).collect()
    }

    /// The index of the piece that makes `mv`, and the place that it goes to.
    pub fn step_of(&self, pieces: &[Place], mv: Move) -> Option<(usize, Place)> {
        let piece = pieces
            .iter()
            .position(|&from| self.move_between(from, from).origin() == mv.origin())?;
        let first = pieces[piece] - Place::from(self.number(pieces[piece]));
        let number = self.open.cells.iter().position(|&cell| cell == mv.destination())?;
        Some((piece, first + number as Place))
    }

    /// Whether one move takes this one of the `pieces` to the place `to`.
    pub fn can_move(&self, pieces: &[Place], piece: usize, to: Place) -> bool {
        let Record { track, number, .. } = self.records[usize::from(pieces[piece])];
        with_footprints!(self, |footprints| {
            let track = &footprints[track.into()..];
            let others = self
                .taken(footprints, pieces)
                .without(&track[usize::from(number)].covers);
            destinations(track, number, &others, self.metric).contains(self.number(to))
        })
    }

    #[inline(always)]
    fn taken<const WORDS: usize>(&self, footprints: &[Footprint<WORDS>], pieces: &[Place]) -> CellSet<WORDS> {
        let mut taken = CellSet::EMPTY;
        for &place in pieces {
            let Record { track, number, .. } = self.records[usize::from(place)];
            taken = taken.union(&footprints[usize::from(track) + usize::from(number)].covers);
        }
        taken
    }

    /// Calls `emit` for each move of `pieces`, with the index of the piece and the place that it goes to. A piece
    /// stays put unless `may_move` holds for its place.
    #[inline]
    pub fn each_move(&self, pieces: &[Place], may_move: impl Fn(Place) -> bool, emit: impl FnMut(usize, Place)) {
        with_footprints!(self, |footprints| self.each_move_by(footprints, pieces, may_move, emit));
    }

    #[inline]
    fn each_move_by<const N: usize>(
        &self,
        all: &[Footprint<N>],
        pieces: &[Place],
        may_move: impl Fn(Place) -> bool,
        mut emit: impl FnMut(usize, Place),
    ) {
        let records = &self.records[..];
        let footprint = |place: Place| {
            let Record { track, number, .. } = records[usize::from(place)];
            &all[usize::from(track) + usize::from(number)]
        };
        let taken = self.taken(all, pieces);
        // Few pieces can move, and which is hard to predict; so they are found first, without a branch. A board has no
        // more pieces than open cells.
        let mut movable = CellSet::<N>::EMPTY;
        for (piece, &place) in pieces.iter().enumerate() {
            movable.insert_if(piece as u8, footprint(place).can_move(&taken) & may_move(place));
        }
        while let Some(piece) = movable.pop() {
            let from = pieces[usize::from(piece)];
            let Record { track, number, .. } = records[usize::from(from)];
            let others = taken.without(&footprint(from).covers);
            let mut onward = destinations(&all[track.into()..], number, &others, self.metric);
            while let Some(to) = onward.pop() {
                emit(piece.into(), from - Place::from(number) + Place::from(to));
            }
        }
    }
}

/// Moves and estimates for a whole [`Position`]. One from another puzzle may give nonsense, but no panic.
impl Places {
    #[inline]
    pub fn pieces_of<'a>(&'a self, position: &'a Position) -> impl ExactSizeIterator<Item = Place> {
        let place =
            |((first, _), &index): (&(Place, _), &u8)| first + Place::from(self.open.numbers[usize::from(index)]);
        self.pieces.iter().zip(position.origins()).map(place)
    }

    #[inline]
    pub fn unpack<'a>(&self, position: &Position, buffer: &'a mut [Place; MAX_CELLS]) -> &'a [Place] {
        let pieces = self.pieces_of(position);
        let buffer = &mut buffer[..pieces.len()];
        buffer.iter_mut().zip(pieces).for_each(|(entry, place)| *entry = place);
        buffer
    }

    /// Whether `position` has a byte for each piece. One of a smaller puzzle ends in zeros, as no two origins do.
    #[inline]
    pub fn can_read(&self, position: &Position) -> bool {
        position
            .origins()
            .get(..self.pieces.len())
            .is_some_and(|origins| !origins.ends_with(&[0, 0]))
    }

    /// `position` with the origin of one piece at another index of the board.
    #[inline]
    pub fn moved(&self, position: &Position, piece: usize, index: u8) -> Position {
        let Range { start, end } = self.pieces[piece].1;
        let mut next = position.clone();
        replace(
            &mut next.origins_mut()[start.into()..end.into()],
            piece - usize::from(start),
            index,
        );
        next
    }

    /// A copy of this in each driver would gain little, and cost every user time to compile.
    #[inline(never)]
    pub fn successors(&self, position: &Position, emit: &mut dyn FnMut(Move, Position)) {
        let mut buffer = [0; MAX_CELLS];
        let pieces = self.unpack(position, &mut buffer);
        self.each_move(
            pieces,
            |_| true,
            |piece, to| {
                emit(
                    self.move_between(pieces[piece], to),
                    self.moved(position, piece, self.index(to)),
                );
            },
        );
    }

    /// The origin as an index on the board.
    #[inline]
    pub fn index(&self, place: Place) -> u8 {
        self.records[usize::from(place)].index
    }

    #[inline]
    pub fn is_goal(&self, position: &Position) -> bool {
        let origins = |goal: &Goal| position.origins().get(goal.pieces.clone()).unwrap_or_default();
        self.goals
            .iter()
            .all(|goal| origins(goal).iter().any(|&index| index == self.index(goal.place)))
    }

    /// The cells from each goal to the nearest piece that could meet it.
    pub fn cells_to_go(&self, position: &Position) -> u32 {
        let mut sum: u32 = 0;
        for goal in &self.goals {
            let mut nearest = UNREACHABLE;
            for &index in &position.origins()[goal.pieces.clone()] {
                nearest = nearest.min(goal.distances[usize::from(self.open.numbers[usize::from(index)])]);
            }
            sum += u32::from(nearest);
        }
        sum
    }

    /// The place of the first piece that has a goal.
    #[inline]
    pub fn leader(&self, position: &Position) -> Option<Place> {
        self.pieces_of(position).nth(self.goals.first()?.pieces.start)
    }

    /// Whether some goals are out of the reach of enough pieces, even on an empty board.
    pub fn is_cut_off(&self, position: &Position) -> bool {
        self.goals.iter().any(|goal| {
            let is_near = |number: u8| goal.distances[usize::from(number)] != UNREACHABLE;
            let rivals = self
                .goals
                .iter()
                .filter(|other| other.pieces == goal.pieces && is_near(self.number(other.place)));
            let origins = &position.origins()[goal.pieces.clone()];
            origins
                .iter()
                .filter(|&&index| is_near(self.open.numbers[usize::from(index)]))
                .count()
                < rivals.count()
        })
    }

    /// The image of `position`, in `mirrors` or none, that stands for them all.
    #[inline]
    pub fn lightest(&self, mirrors: &[Mirror], position: Position) -> Position {
        if mirrors.is_empty() {
            position
        } else {
            self.lightest_image(mirrors, &position).unwrap_or(position)
        }
    }

    fn lightest_image(&self, mirrors: &[Mirror], position: &Position) -> Option<Position> {
        let mut least: i64 = 0;
        let mut best: Option<Position> = None;
        for mirror in mirrors {
            let gain = self
                .pieces_of(position)
                .map(|place| i64::from(mirror.gains[usize::from(place)]))
                .sum();
            if gain <= least {
                let image = self.reflected(mirror, position);
                if gain < least || image.origins() < best.as_ref().unwrap_or(position).origins() {
                    least = gain;
                    best = Some(image);
                }
            }
        }
        best
    }

    fn reflected(&self, mirror: &Mirror, position: &Position) -> Position {
        let mut image = position.clone();
        let mut pieces = self.pieces_of(position);
        for (source, first) in &mirror.classes {
            for (last, place) in (*first..first + source.len()).zip(&mut pieces) {
                insert(
                    &mut image.origins_mut()[*first..=last],
                    self.index(mirror.images[usize::from(place)]),
                );
            }
        }
        image
    }
}
