//! The search problem whose states are keys. Each is the least of its mirror images.
//!
//! In the piece metric, a breadth-first search need not move the piece that has just moved: all that it could reach is
//! found from the position before. The [mark](super::key) of a key names that piece. It spares up to two successors in five.

use super::key::Key;
use super::layout::{KeyLayout, MAX_PIECES};
use super::pairs::{NOWHERE, PairTable};
use crate::SearchProblem;
use crate::blocks::mirror::Mirror;
use crate::blocks::places::{Estimator, Place, Places};
use crate::blocks::solver::prover::Encoding;
use crate::blocks::{Metric, Move};
use crate::search::LayeredProblem;
use std::hint::select_unpredictable;
use std::sync::Arc;

#[derive(Clone)]
pub(in crate::blocks::solver) struct Packed<const WORDS: usize> {
    places: Arc<Places>,
    pub layout: KeyLayout<WORDS>,
    mirrors: Vec<Mirror>,
    pairs: Option<Box<PairTable<WORDS>>>,
    /// The first is the real one.
    starts: Vec<Key<WORDS>>,
    estimator: Option<Arc<dyn Estimator>>,
    /// For each place, the most that the estimate can fall when a piece leaves it.
    shares: Vec<u32>,
    /// Whether frontier search marks its keys with the piece that moved last: by its place for `pairs`, and else by its origin.
    marks_keys: bool,
}

impl<const WORDS: usize> Packed<WORDS> {
    /// The orbits of `layout` have all the `pieces`, and the `mirrors` keep to them.
    pub fn new(
        places: Arc<Places>,
        layout: KeyLayout<WORDS>,
        pieces: &[Place],
        mirrors: Vec<Mirror>,
        estimator: Option<Arc<dyn Estimator>>,
    ) -> Self {
        let pairs = PairTable::new(&places, &layout, pieces, &mirrors);
        let share = |place: Place| match &estimator {
            Some(estimator) if !estimator.counts_alone(place) => u32::MAX,
            _ => places.estimate(place),
        };
        Self {
            shares: (0..places.count()).map(|place| share(place as Place)).collect(),
            starts: vec![layout.pack(pieces.iter().copied())],
            marks_keys: layout.has_room_for_mark
                && places.cell_count() <= NOWHERE.into()
                && places.metric == Metric::Piece,
            places,
            layout,
            mirrors,
            pairs,
            estimator,
        }
    }

    /// The puzzle with only the orbits of `layout`, and several starts.
    pub fn part(places: Arc<Places>, layout: KeyLayout<WORDS>, starts: &[Vec<Place>]) -> Self {
        let starts = starts
            .iter()
            .map(|pieces| layout.pack(pieces.iter().copied()))
            .collect();
        Self {
            starts,
            shares: vec![u32::MAX; places.count()],
            places,
            layout,
            mirrors: Vec::new(),
            pairs: None,
            estimator: None,
            marks_keys: false,
        }
    }

    /// The image in each mirror. The rest is `key`.
    #[inline(always)]
    fn images(&self, pieces: &[Place], key: Key<WORDS>) -> [Key<WORDS>; 3] {
        let mut images = [key; 3];
        for (image, mirror) in images.iter_mut().zip(&self.mirrors) {
            *image = self
                .layout
                .pack(pieces.iter().map(|&place| mirror.images[usize::from(place)]));
        }
        images
    }

    /// Calls `emit` with the least image of each successor, and with the mark that names the moved piece in that image.
    /// The piece that the mark of `key` names stays put. Successors with a heuristic of `bound` or more may be skipped.
    #[inline]
    fn each_successor(&self, key: Key<WORDS>, bound: u64, mut emit: impl FnMut(Key<WORDS>, u8)) {
        match &self.pairs {
            Some(pairs) => pairs.successors(&self.layout, key.unmarked(), key.mark().unwrap_or(NOWHERE), emit),
            None => self.each_move(key, bound, &mut |_, _, next, mark| emit(next, mark)),
        }
    }

    /// The least image of where a move leads, and the place that the moved piece has in it.
    #[inline(always)]
    fn after(&self, key: Key<WORDS>, images: &[Key<WORDS>; 3], from: Place, to: Place) -> (Key<WORDS>, Place) {
        let mut least = self.layout.moved(key, from, to);
        let mut place = to;
        for (&image, mirror) in images.iter().zip(&self.mirrors) {
            let twin = mirror.images[usize::from(to)];
            let image = self.layout.moved(image, mirror.images[usize::from(from)], twin);
            least = least.least(image);
            place = select_unpredictable(least.0 == image.0, twin, place);
        }
        (least, place)
    }

    fn estimate(&self, pieces: &[Place]) -> u32 {
        match &self.estimator {
            Some(estimator) => estimator.estimate(pieces),
            None => pieces.iter().map(|&place| self.places.estimate(place)).sum(),
        }
    }

    /// Calls `emit` with the two places of each move, the least image of where it leads, and its mark there.
    /// The piece that the mark of `key` names stays put.
    ///
    /// It leaves out the moves that are sure to lead to an estimate of `bound` or more. Most positions of a pruned search
    /// have no move to spare, so that freezes all their idle pieces (partial expansion; Felner and others, 2012).
    ///
    /// A copy of this in each driver would gain little, and cost every user time to compile.
    #[inline(never)]
    fn each_move(&self, key: Key<WORDS>, bound: u64, emit: &mut dyn FnMut(Place, Place, Key<WORDS>, u8)) {
        let resting = key.mark();
        let key = key.unmarked();
        let mut buffer = [0; MAX_PIECES];
        let pieces = self.layout.unpack(key, &mut buffer);
        let images = self.images(pieces, key);
        let whole = if bound == u64::MAX { 0 } else { self.estimate(pieces) };
        // The least that the estimate can be without the piece at `from`.
        let rest = |from: Place| u64::from(whole.saturating_sub(self.shares[usize::from(from)]));
        let may_move = |from: Place| (Some(self.places.number(from)) != resting) & (rest(from) < bound);
        self.places.each_move(
            pieces,
            may_move,
            #[inline(always)]
            |piece, to| {
                let from = pieces[piece];
                if rest(from) + u64::from(self.places.estimate(to)) < bound {
                    let (next, place) = self.after(key, &images, from, to);
                    emit(from, to, next, self.places.number(place));
                }
            },
        );
    }

    #[inline(never)]
    fn least_image(&self, key: Key<WORDS>) -> Key<WORDS> {
        let [first, second, third] = self.images(self.layout.unpack(key, &mut [0; MAX_PIECES]), key);
        key.least(first).least(second).least(third)
    }
}

impl<const WORDS: usize> SearchProblem for Packed<WORDS> {
    type State = Key<WORDS>;
    type Move = ();

    fn start(&self) -> Key<WORDS> {
        self.least_image(self.starts[0])
    }

    fn starts(&self, mut emit: impl FnMut(Key<WORDS>)) {
        for &start in &self.starts {
            emit(self.least_image(start));
        }
    }

    #[inline]
    fn is_goal(&self, &key: &Key<WORDS>) -> bool {
        self.layout.is_goal(key)
    }

    #[inline]
    fn successors(&self, key: &Key<WORDS>, mut emit: impl FnMut((), Key<WORDS>)) {
        self.each_successor(key.unmarked(), u64::MAX, |next, _| emit((), next));
    }

    #[inline(never)]
    fn heuristic(&self, &key: &Key<WORDS>) -> u32 {
        self.estimate(self.layout.unpack(key, &mut [0; MAX_PIECES]))
    }

    fn is_reversible(&self) -> bool {
        true
    }
}

/// Only frontier search gets marked keys. They would mislead A*, which can find a cheaper path to a key than the one that
/// marked it.
impl<const WORDS: usize> LayeredProblem for Packed<WORDS> {
    #[inline]
    fn next_layer(&self, &key: &Key<WORDS>, bound: u64, mut emit: impl FnMut(Key<WORDS>)) {
        self.each_successor(key, bound, |next, mark| {
            emit(if self.marks_keys { next.marked(mark) } else { next });
        });
    }
}

impl<const WORDS: usize> Encoding for Packed<WORDS> {
    /// Follows the images from the real start.
    fn moves_of(&self, path: &[Key<WORDS>], _: &[()]) -> Vec<Move> {
        let mut key = self.starts[0];
        let mut moves = Vec::new();
        for wanted in &path[1..] {
            let mut found: Option<(Place, Place)> = None;
            self.each_move(key, u64::MAX, &mut |from, to, next, _| {
                found = found.or((next == *wanted).then_some((from, to)));
            });
            let (from, to) = found.expect("mirror images have the same successors");
            key = self.layout.moved(key, from, to);
            moves.push(self.places.move_between(from, to));
        }
        moves
    }
}
