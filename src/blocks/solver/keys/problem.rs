//! The search problem whose states are keys. Each key is canonical: the least of its mirror images.
//!
//! In the piece metric, a breadth-first search need not move the piece that has just moved: all that it could reach is
//! generated from the previous position. The [tag](super::key) of a key names that piece. This saves up to 40% of the
//! successors.

use super::key::Key;
use super::layout::{KeyLayout, MAX_PIECES};
use super::pairs::{NOWHERE, PairTable};
use crate::SearchProblem;
use crate::blocks::mirror::Mirror;
use crate::blocks::placements::{HeuristicTable, Placement, Placements};
use crate::blocks::solver::optimal::Encoding;
use crate::blocks::{Metric, Move};
use crate::search::LayeredProblem;
use std::hint::select_unpredictable;
use std::sync::Arc;

#[derive(Clone)]
pub(in crate::blocks::solver) struct KeyProblem<const WORDS: usize> {
    placements: Arc<Placements>,
    pub layout: KeyLayout<WORDS>,
    mirrors: Vec<Mirror>,
    pairs: Option<Box<PairTable<WORDS>>>,
    /// The first is the real start.
    starts: Vec<Key<WORDS>>,
    heuristic_table: Option<Arc<dyn HeuristicTable>>,
    /// For each placement, the most that the heuristic can fall when a piece leaves it.
    shares: Vec<u32>,
    /// Whether frontier search tags its keys with the piece that moved last: by its placement for `pairs`, and
    /// otherwise by its origin.
    tags_keys: bool,
}

impl<const WORDS: usize> KeyProblem<WORDS> {
    /// The orbits of `layout` must have all the `pieces`, and the `mirrors` must preserve them.
    pub fn new(
        placements: Arc<Placements>,
        layout: KeyLayout<WORDS>,
        pieces: &[Placement],
        mirrors: Vec<Mirror>,
        heuristic_table: Option<Arc<dyn HeuristicTable>>,
    ) -> Self {
        let pairs = PairTable::new(&placements, &layout, pieces, &mirrors);
        let share = |placement: Placement| match &heuristic_table {
            Some(heuristic_table) if !heuristic_table.counts_alone(placement) => u32::MAX,
            _ => placements.heuristic(placement),
        };
        Self {
            shares: (0..placements.count())
                .map(|placement| share(placement as Placement))
                .collect(),
            starts: vec![layout.pack(pieces.iter().copied())],
            tags_keys: layout.has_room_for_tag
                && placements.cell_count() <= NOWHERE.into()
                && placements.metric == Metric::Piece,
            placements,
            layout,
            mirrors,
            pairs,
            heuristic_table,
        }
    }

    /// The abstraction of the puzzle that has only the orbits of `layout`, with several starts.
    pub fn part(placements: Arc<Placements>, layout: KeyLayout<WORDS>, starts: &[Vec<Placement>]) -> Self {
        let starts = starts
            .iter()
            .map(|pieces| layout.pack(pieces.iter().copied()))
            .collect();
        Self {
            starts,
            shares: vec![u32::MAX; placements.count()],
            placements,
            layout,
            mirrors: Vec::new(),
            pairs: None,
            heuristic_table: None,
            tags_keys: false,
        }
    }

    /// The image in each mirror. Unused entries are `key`.
    #[inline(always)]
    fn images(&self, pieces: &[Placement], key: Key<WORDS>) -> [Key<WORDS>; 3] {
        let mut images = [key; 3];
        for (image, mirror) in images.iter_mut().zip(&self.mirrors) {
            *image = self
                .layout
                .pack(pieces.iter().map(|&placement| mirror.images[usize::from(placement)]));
        }
        images
    }

    /// Calls `emit` with the canonical key of each successor, and with the tag that names the moved piece in that key.
    /// The piece that the tag of `key` names is not moved. Successors with a heuristic of `bound` or more may be
    /// skipped.
    #[inline]
    fn each_successor(&self, key: Key<WORDS>, bound: u64, mut emit: impl FnMut(Key<WORDS>, u8)) {
        match &self.pairs {
            Some(pairs) => pairs.successors(&self.layout, key.untagged(), key.tag().unwrap_or(NOWHERE), emit),
            None => self.each_move(key, bound, &mut |_, _, next, tag| emit(next, tag)),
        }
    }

    /// The canonical key after a move, and the placement of the moved piece in it.
    #[inline(always)]
    fn after(
        &self,
        key: Key<WORDS>,
        images: &[Key<WORDS>; 3],
        from: Placement,
        to: Placement,
    ) -> (Key<WORDS>, Placement) {
        let mut least = self.layout.moved(key, from, to);
        let mut placement = to;
        for (&image, mirror) in images.iter().zip(&self.mirrors) {
            let twin = mirror.images[usize::from(to)];
            let image = self.layout.moved(image, mirror.images[usize::from(from)], twin);
            least = least.least(image);
            placement = select_unpredictable(least.0 == image.0, twin, placement);
        }
        (least, placement)
    }

    fn heuristic_of(&self, pieces: &[Placement]) -> u32 {
        match &self.heuristic_table {
            Some(heuristic_table) => heuristic_table.heuristic(pieces),
            None => pieces
                .iter()
                .map(|&placement| self.placements.heuristic(placement))
                .sum(),
        }
    }

    /// Calls `emit` with the two placements of each move, the canonical key that it leads to, and its tag there. The
    /// piece that the tag of `key` names is not moved.
    ///
    /// It skips the moves that are sure to lead to a heuristic of `bound` or more (partial expansion; Felner and
    /// others, 2012). In a pruned search most positions cannot afford one wasted move, so only the pieces that could
    /// lower the heuristic are moved.
    ///
    /// Inlining this into each driver would gain little, and add to every user's build time.
    #[inline(never)]
    fn each_move(&self, key: Key<WORDS>, bound: u64, emit: &mut dyn FnMut(Placement, Placement, Key<WORDS>, u8)) {
        let resting = key.tag();
        let key = key.untagged();
        let mut buffer = [0; MAX_PIECES];
        let pieces = self.layout.unpack(key, &mut buffer);
        let images = self.images(pieces, key);
        let whole = if bound == u64::MAX {
            0
        } else {
            self.heuristic_of(pieces)
        };
        // A lower bound on the heuristic after any move of the piece at `from`.
        let rest = |from: Placement| u64::from(whole.saturating_sub(self.shares[usize::from(from)]));
        let may_move = |from: Placement| (Some(self.placements.number(from)) != resting) & (rest(from) < bound);
        self.placements.each_move(
            pieces,
            may_move,
            #[inline(always)]
            |piece, to| {
                let from = pieces[piece];
                if rest(from) + u64::from(self.placements.heuristic(to)) < bound {
                    let (next, placement) = self.after(key, &images, from, to);
                    emit(from, to, next, self.placements.number(placement));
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

impl<const WORDS: usize> SearchProblem for KeyProblem<WORDS> {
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
        self.each_successor(key.untagged(), u64::MAX, |next, _| emit((), next));
    }

    #[inline(never)]
    fn heuristic(&self, &key: &Key<WORDS>) -> u32 {
        self.heuristic_of(self.layout.unpack(key, &mut [0; MAX_PIECES]))
    }

    fn is_reversible(&self) -> bool {
        true
    }
}

/// Only frontier search gets tagged keys. They would mislead A*, which can find a cheaper path to a key than the one
/// that tagged it.
impl<const WORDS: usize> LayeredProblem for KeyProblem<WORDS> {
    #[inline]
    fn next_layer(&self, &key: &Key<WORDS>, bound: u64, mut emit: impl FnMut(Key<WORDS>)) {
        self.each_successor(key, bound, |next, tag| {
            emit(if self.tags_keys { next.tagged(tag) } else { next });
        });
    }
}

impl<const WORDS: usize> Encoding for KeyProblem<WORDS> {
    /// Replays the canonical keys from the real start.
    fn moves_of(&self, path: &[Key<WORDS>]) -> Vec<Move> {
        let mut key = self.starts[0];
        let mut moves = Vec::new();
        for wanted in &path[1..] {
            let mut found: Option<(Placement, Placement)> = None;
            self.each_move(key, u64::MAX, &mut |from, to, next, _| {
                found = found.or((next == *wanted).then_some((from, to)));
            });
            let (from, to) = found.expect("mirror images have the same successors");
            key = self.layout.moved(key, from, to);
            moves.push(self.placements.move_between(from, to));
        }
        moves
    }
}
