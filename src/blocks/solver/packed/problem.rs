//! The search problem whose states are keys. Each is the least of its mirror images.

use super::key::Key;
use super::layout::{KeyLayout, MAX_PIECES};
use super::pairs::{NOWHERE, PairTable};
use crate::SearchProblem;
use crate::blocks::Move;
use crate::blocks::mirror::Mirror;
use crate::blocks::places::{Estimator, Place, Places};
use crate::blocks::solver::prover::Encoding;
use std::sync::Arc;

#[derive(Clone)]
pub(in crate::blocks::solver) struct Packed<const WORDS: usize> {
    pub(super) places: Arc<Places>,
    pub layout: KeyLayout<WORDS>,
    mirrors: Vec<Mirror>,
    pub(super) pairs: Option<Box<PairTable<WORDS>>>,
    /// The first is the real one.
    starts: Vec<Key<WORDS>>,
    estimator: Option<Arc<dyn Estimator>>,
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
        Self {
            starts: vec![layout.pack(pieces.iter().copied())],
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
            places,
            layout,
            mirrors: Vec::new(),
            pairs: None,
            estimator: None,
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

    /// Calls `emit` with the two places of each move, and the least image of where it leads.
    ///
    /// A copy of this in each driver would gain little, and cost every user time to compile.
    #[inline(never)]
    pub(super) fn each_move(&self, key: Key<WORDS>, emit: &mut dyn FnMut(Place, Place, Key<WORDS>)) {
        let mut buffer = [0; MAX_PIECES];
        let pieces = self.layout.unpack(key, &mut buffer);
        let images = self.images(pieces, key);
        self.places.each_move(pieces, |piece, to| {
            let from = pieces[piece];
            let mut next = self.layout.moved(key, from, to);
            for (&image, Mirror { images, .. }) in images.iter().zip(&self.mirrors) {
                next = next.least(
                    self.layout
                        .moved(image, images[usize::from(from)], images[usize::from(to)]),
                );
            }
            emit(from, to, next);
        });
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
    fn successors(&self, &key: &Key<WORDS>, mut emit: impl FnMut((), Key<WORDS>)) {
        match &self.pairs {
            Some(pairs) => pairs.successors(&self.layout, key, NOWHERE, |next, _| emit((), next)),
            None => self.each_move(key, &mut |_, _, next| emit((), next)),
        }
    }

    #[inline(never)]
    fn heuristic(&self, &key: &Key<WORDS>) -> u32 {
        let mut buffer = [0; MAX_PIECES];
        let pieces = self.layout.unpack(key, &mut buffer);
        match &self.estimator {
            Some(estimator) => estimator.estimate(pieces),
            None => pieces.iter().map(|&place| self.places.estimate(place)).sum(),
        }
    }

    fn is_reversible(&self) -> bool {
        true
    }
}

impl<const WORDS: usize> Encoding for Packed<WORDS> {
    /// Follows the images from the real start.
    fn moves_of(&self, path: &[Key<WORDS>], _: &[()]) -> Vec<Move> {
        let mut key = self.starts[0];
        let mut moves = Vec::new();
        for wanted in &path[1..] {
            let mut found: Option<(Place, Place)> = None;
            self.each_move(key, &mut |from, to, next| {
                found = found.or((next == *wanted).then_some((from, to)));
            });
            let (from, to) = found.expect("mirror images have the same successors");
            key = self.layout.moved(key, from, to);
            moves.push(self.places.move_between(from, to));
        }
        moves
    }
}
