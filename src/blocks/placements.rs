//! The table of a board that all its searches share: where pieces can stand, how they move, and their heuristic.
//!
//! A *placement* is a class of pieces together with an origin. Its number is that of the class times the count of open
//! cells, plus the number of the origin. So every encoding of a position only needs to list the placements of its
//! pieces.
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

pub(super) type Placement = u16;

/// What is known of one placement.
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
    /// A lower bound on the moves that a piece here has yet to make. Each move is made by one piece, so the sum of
    /// these is admissible.
    heuristic: u16,
}

/// A placement that some piece of a class must take.
pub(super) struct Goal {
    pub placement: Placement,
    pieces: Range<usize>,
    /// The distance in cells from each origin to it, for a piece alone on the board.
    distances: Vec<u16>,
}

/// All tracks, in sets of as many words as the open cells need.
enum Footprints {
    Small(Vec<Footprint<1>>),
    Medium(Vec<Footprint<2>>),
    Large(Vec<Footprint<4>>),
}

/// Evaluates `work` with the footprints of `placements`, whatever their width.
macro_rules! with_footprints {
    ($placements:ident, |$footprints:ident| $work:expr) => {
        match &$placements.footprints {
            Footprints::Small($footprints) => $work,
            Footprints::Medium($footprints) => $work,
            Footprints::Large($footprints) => $work,
        }
    };
}

/// A stronger admissible heuristic than that of [`Placements`], from a pattern database.
pub(super) trait HeuristicTable: Send + Sync {
    fn heuristic(&self, pieces: &[Placement]) -> u32;

    /// Whether a piece at `placement` only adds its own [heuristic](Placements::heuristic) to the total, wherever the
    /// others stand.
    fn counts_alone(&self, _placement: Placement) -> bool {
        false
    }

    fn bytes(&self) -> usize;
}

pub(super) struct Placements {
    records: Vec<Record>,
    footprints: Footprints,
    open: OpenCells,
    /// For each piece of a position: the first placement of its class, and the pieces of that class.
    pieces: Vec<(Placement, Range<u16>)>,
    pub goals: Vec<Goal>,
    pub mirrors: Vec<Mirror>,
    /// With one blank every move is one step, and counting steps gives the strongest heuristic.
    pub metric: Metric,
}

impl Placements {
    pub fn of(board: &Board) -> Self {
        let classes = classes_of(board);
        let open = OpenCells::of(board);
        let mut placements = Self {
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
        let cells = placements.cell_count();
        let needed = placements.open.set_of(board, &board.goal_cells());
        let mut footprints: Vec<Footprint<4>> = Vec::new();
        // Classes of one shape share a track, unless only one of them may pass the gates.
        let mut owners: Vec<&Class> = Vec::new();
        for class in &classes {
            let is_alike = |owner: &&Class| {
                owner.outline == class.outline && owner.goal_cell.is_some() == class.goal_cell.is_some()
            };
            let track = cells * owners.iter().position(is_alike).unwrap_or(owners.len());
            if track == footprints.len() {
                owners.push(class);
                footprints.append(&mut placements.open.track(board, class.members[0]));
            }
            placements.add_class(board, class, track, &footprints[track..track + cells], &needed);
        }
        placements.footprints = match cells {
            ..=64 => Footprints::Small(narrowed(&footprints)),
            65..=128 => Footprints::Medium(narrowed(&footprints)),
            _ => Footprints::Large(footprints),
        };
        placements
    }

    /// `needed` are the cells that the goal covers.
    fn add_class(&mut self, board: &Board, class: &Class, at: usize, track: &[Footprint<4>], needed: &CellSet<4>) {
        let first = self.records.len() as Placement;
        let range = class.range.start as u16..class.range.end as u16;
        self.pieces.resize(class.range.end, (first, range));
        let mut goals: Vec<u8> = Vec::new();
        for origin in class.goals(board) {
            let number = self.open.numbers[board.index_of(origin)];
            let distances = distances(track, &[number], Metric::Step);
            self.goals.push(Goal {
                placement: first + Placement::from(number),
                pieces: class.range.clone(),
                distances,
            });
            goals.push(number);
        }
        let alone = (goals.len() == class.members.len()).then(|| distances(track, &goals, self.metric));
        for (number, &origin) in self.open.cells.iter().enumerate() {
            // A piece with no goal must still leave the cells that the goal needs.
            let is_in_the_way = track[number].covers.meets(needed) && !goals.contains(&(number as u8));
            self.records.push(Record {
                track: at as u16,
                number: number as u8,
                index: board.index_of(origin) as u8,
                cell: [origin.row as u8, origin.col as u8],
                size: class.outline.len() as u16,
                heuristic: alone.as_ref().map_or(is_in_the_way.into(), |alone| alone[number]),
            });
        }
    }

    pub fn count(&self) -> usize {
        self.records.len()
    }

    /// How many cells are not walls.
    pub fn cell_count(&self) -> usize {
        self.open.cells.len()
    }

    /// The number of the origin among the open cells.
    #[inline]
    pub fn number(&self, placement: Placement) -> u8 {
        self.records[usize::from(placement)].number
    }

    pub fn size(&self, placement: Placement) -> u16 {
        self.records[usize::from(placement)].size
    }

    #[inline]
    pub fn heuristic(&self, placement: Placement) -> u32 {
        self.records[usize::from(placement)].heuristic.into()
    }

    #[inline]
    pub fn move_between(&self, from: Placement, to: Placement) -> Move {
        Move::between(self.records[usize::from(from)].cell, self.records[usize::from(to)].cell)
    }

    /// The track of the shape of `placement`, if a set of cells takes one word.
    pub fn small_track(&self, placement: Placement) -> Option<&[Footprint<1>]> {
        let Footprints::Small(footprints) = &self.footprints else {
            return None;
        };
        Some(&footprints[self.records[usize::from(placement)].track.into()..])
    }

    /// All the placements that a piece at `placement` could reach alone on the board, in ascending order.
    pub fn reach(&self, placement: Placement) -> Vec<Placement> {
        let Record { track, number, .. } = self.records[usize::from(placement)];
        let mut origins = with_footprints!(self, |footprints| reach(&footprints[track.into()..], number));
        std::iter::from_fn(|| Some(placement - Placement::from(number) + Placement::from(origins.pop()?))).collect()
    }

    /// The index of the piece that makes `mv`, and its new placement.
    pub fn step_of(&self, pieces: &[Placement], mv: Move) -> Option<(usize, Placement)> {
        let piece = pieces
            .iter()
            .position(|&from| self.move_between(from, from).origin() == mv.origin())?;
        let first = pieces[piece] - Placement::from(self.number(pieces[piece]));
        let number = self.open.cells.iter().position(|&cell| cell == mv.destination())?;
        Some((piece, first + number as Placement))
    }

    /// Whether one move takes this one of the `pieces` to the placement `to`.
    pub fn can_move(&self, pieces: &[Placement], piece: usize, to: Placement) -> bool {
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
    fn taken<const WORDS: usize>(&self, footprints: &[Footprint<WORDS>], pieces: &[Placement]) -> CellSet<WORDS> {
        let mut taken = CellSet::EMPTY;
        for &placement in pieces {
            let Record { track, number, .. } = self.records[usize::from(placement)];
            taken = taken.union(&footprints[usize::from(track) + usize::from(number)].covers);
        }
        taken
    }

    /// Calls `emit` for each move of `pieces`, with the index of the piece and its new placement. A piece is skipped
    /// unless `may_move` holds for its placement.
    #[inline]
    pub fn each_move(
        &self,
        pieces: &[Placement],
        may_move: impl Fn(Placement) -> bool,
        emit: impl FnMut(usize, Placement),
    ) {
        with_footprints!(self, |footprints| self.each_move_by(footprints, pieces, may_move, emit));
    }

    #[inline]
    fn each_move_by<const N: usize>(
        &self,
        all: &[Footprint<N>],
        pieces: &[Placement],
        may_move: impl Fn(Placement) -> bool,
        mut emit: impl FnMut(usize, Placement),
    ) {
        let records = &self.records[..];
        let footprint = |placement: Placement| {
            let Record { track, number, .. } = records[usize::from(placement)];
            &all[usize::from(track) + usize::from(number)]
        };
        let taken = self.taken(all, pieces);
        // Few pieces can move, and which is hard to predict; so they are found first, without a branch. A board has no
        // more pieces than open cells.
        let mut movable = CellSet::<N>::EMPTY;
        for (piece, &placement) in pieces.iter().enumerate() {
            movable.insert_if(piece as u8, footprint(placement).can_move(&taken) & may_move(placement));
        }
        while let Some(piece) = movable.pop() {
            let from = pieces[usize::from(piece)];
            let Record { track, number, .. } = records[usize::from(from)];
            let others = taken.without(&footprint(from).covers);
            let mut onward = destinations(&all[track.into()..], number, &others, self.metric);
            while let Some(to) = onward.pop() {
                emit(piece.into(), from - Placement::from(number) + Placement::from(to));
            }
        }
    }
}

/// Moves and heuristics for a whole [`Position`]. A position of another puzzle may give nonsense, but no panic.
impl Placements {
    #[inline]
    pub fn pieces_of<'a>(&'a self, position: &'a Position) -> impl ExactSizeIterator<Item = Placement> {
        let placement = |((first, _), &index): (&(Placement, _), &u8)| {
            first + Placement::from(self.open.numbers[usize::from(index)])
        };
        self.pieces.iter().zip(position.origins()).map(placement)
    }

    #[inline]
    pub fn unpack<'a>(&self, position: &Position, buffer: &'a mut [Placement; MAX_CELLS]) -> &'a [Placement] {
        let pieces = self.pieces_of(position);
        let buffer = &mut buffer[..pieces.len()];
        buffer
            .iter_mut()
            .zip(pieces)
            .for_each(|(entry, placement)| *entry = placement);
        buffer
    }

    /// Whether `position` has a byte for each piece. One of a smaller puzzle ends in several zeros, which real origins
    /// cannot.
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

    /// Inlining this into each driver would gain little, and add to every user's build time.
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
    pub fn index(&self, placement: Placement) -> u8 {
        self.records[usize::from(placement)].index
    }

    #[inline]
    pub fn is_goal(&self, position: &Position) -> bool {
        let origins = |goal: &Goal| position.origins().get(goal.pieces.clone()).unwrap_or_default();
        self.goals
            .iter()
            .all(|goal| origins(goal).iter().any(|&index| index == self.index(goal.placement)))
    }

    /// The sum of the distances in cells from each goal to the nearest piece that could meet it.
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

    /// The placement of the first piece that has a goal.
    #[inline]
    pub fn leader(&self, position: &Position) -> Option<Placement> {
        self.pieces_of(position).nth(self.goals.first()?.pieces.start)
    }

    /// Whether too few pieces can reach some goals, even on an empty board.
    pub fn is_cut_off(&self, position: &Position) -> bool {
        self.goals.iter().any(|goal| {
            let is_near = |number: u8| goal.distances[usize::from(number)] != UNREACHABLE;
            let rivals = self
                .goals
                .iter()
                .filter(|other| other.pieces == goal.pieces && is_near(self.number(other.placement)));
            let origins = &position.origins()[goal.pieces.clone()];
            origins
                .iter()
                .filter(|&&index| is_near(self.open.numbers[usize::from(index)]))
                .count()
                < rivals.count()
        })
    }

    /// The canonical image of `position`: itself, or its image in one of `mirrors`.
    #[inline]
    pub fn canonical_image(&self, mirrors: &[Mirror], position: Position) -> Position {
        if mirrors.is_empty() {
            position
        } else {
            self.canonical_mirror(mirrors, &position).unwrap_or(position)
        }
    }

    fn canonical_mirror(&self, mirrors: &[Mirror], position: &Position) -> Option<Position> {
        let mut least: i64 = 0;
        let mut best: Option<Position> = None;
        for mirror in mirrors {
            let gain = self
                .pieces_of(position)
                .map(|placement| i64::from(mirror.gains[usize::from(placement)]))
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
            for (last, placement) in (*first..first + source.len()).zip(&mut pieces) {
                insert(
                    &mut image.origins_mut()[*first..=last],
                    self.index(mirror.images[usize::from(placement)]),
                );
            }
        }
        image
    }
}
