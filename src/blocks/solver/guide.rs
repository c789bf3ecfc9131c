//! A better estimate: the exact distance on the board with only the pieces of the goal and the largest others.
//!
//! It is a pattern database (Culberson and Schaeffer, 1998). The pieces that it leaves out make other moves, so their
//! own estimates add to it.

use super::engine::{Engine, Known, drive, in_steps};
use super::orbits::{Orbit, mirrors_within, orbits_of};
use super::packed::{KeyLayout, Packed};
use crate::blocks::places::{Estimator, Place, Places};
use crate::blocks::{MAX_CELLS, Puzzle};
use crate::error::Fallible;
use crate::search::Limits;
use crate::{DistanceTable, Search, SearchProblem, Stats};
use std::sync::Arc;

struct Guide {
    places: Arc<Places>,
    table: DistanceTable<Packed<1>>,
}

impl Estimator for Guide {
    fn estimate(&self, pieces: &[Place]) -> u32 {
        let layout = &self.table.problem().layout;
        let mut all: u32 = 0;
        let mut inside: u32 = 0;
        for &place in pieces {
            all += self.places.estimate(place);
            inside += self.places.estimate(place) * u32::from(layout.has(place));
        }
        all + self
            .table
            .distance(&layout.pack(pieces.iter().copied()))
            .unwrap_or(0)
            .saturating_sub(inside)
    }

    fn counts_alone(&self, place: Place) -> bool {
        !self.table.problem().layout.has(place)
    }

    fn bytes(&self) -> usize {
        self.table.bytes()
    }
}

/// Makes one guide after another, each with an orbit more, while their keys fit into a word.
pub(super) struct GuideBuilder {
    places: Arc<Places>,
    /// Those with a goal first, then by the size of their pieces.
    orbits: Vec<Orbit>,
    /// The start and its mirror images, since the searches may ask about any of those.
    starts: Vec<Vec<Place>>,
    orbit_count: usize,
    search: Option<Search<'static, Packed<1>>>,
    latest: Option<Arc<Guide>>,
}

impl GuideBuilder {
    pub fn new(puzzle: &Puzzle) -> Self {
        let places = Arc::clone(puzzle.places());
        let unsorted = orbits_of(puzzle);
        let mut starts: Vec<Vec<Place>> = vec![places.unpack(&puzzle.start(), &mut [0; MAX_CELLS]).to_vec()];
        for mirror in mirrors_within(puzzle, &unsorted) {
            starts.push(
                starts[0]
                    .iter()
                    .map(|&place| mirror.images[usize::from(place)])
                    .collect(),
            );
        }
        let weight = |orbit: &Orbit| (!orbit.goals.is_empty(), places.size(orbit.pieces[0]));
        let mut orbits: Vec<Orbit> = Vec::new();
        for orbit in unsorted {
            orbits.insert(orbits.partition_point(|other| weight(other) >= weight(&orbit)), orbit);
        }
        // One orbit alone adds next to nothing to the plain estimate.
        Self {
            places,
            orbits,
            starts,
            orbit_count: 1,
            search: None,
            latest: None,
        }
    }
}

impl Engine for GuideBuilder {
    fn advance(&mut self, limits: Limits<'static>, stats: &mut Stats) -> Fallible {
        in_steps(limits, stats, &mut |limits, stats| {
            if let Some(search) = &mut self.search {
                let table = drive(search, limits, stats, Search::distance_table)?;
                self.latest = Some(Arc::new(Guide {
                    places: Arc::clone(&self.places),
                    table,
                }));
            }
            self.orbit_count += 1;
            let part = self
                .orbits
                .get(..self.orbit_count)
                .filter(|part| part.len() < self.orbits.len());
            let layout = part.and_then(|part| KeyLayout::in_one_word(&self.places, part));
            self.search = layout.map(|it| Search::new(Packed::part(Arc::clone(&self.places), it, &self.starts)));
            Ok(self.search.is_none())
        })
    }

    fn tell(&mut self, known: &mut Known) {
        if let Some(guide) = self.latest.take() {
            known.is_unsolvable |= guide.table.distance(&guide.table.problem().start()).is_none();
            known.guide = Some(guide);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::unpacked::Unpacked;
    use super::*;
    use crate::blocks::Metric;

    #[test]
    fn the_guide_raises_the_estimate_and_never_too_far() {
        let mut gain = 0;
        for (board, goal) in [
            ("HAAI/HAAI/JBBK/JNOK/P..Q", "..../..../..../.AA./.AA."),
            ("BBBAA/CCDDA/EFFGG/EEHHH/..I..", "...AA/...EA/...EE/...../....."),
            ("any: b\nAAB./AACD/EE=D/.F..", "b.../..../..AA/..AA"),
            (
                "rule: lengthwise\nBB.C./D..CE/DAA.E/.FGG./.F...",
                "...../...../...AA/...../.....",
            ),
        ] {
            for metric in [Metric::Piece, Metric::Step] {
                let puzzle = Puzzle::parse(board, goal).unwrap().with_metric(metric);
                let mut builder = GuideBuilder::new(&puzzle);
                _ = builder.advance(Limits::NONE.at_most(20_000), &mut Stats::default());
                let guided = Unpacked {
                    mirrors: mirrors_within(&puzzle, &orbits_of(&puzzle)),
                    puzzle: puzzle.clone(),
                    estimator: Some(builder.latest.unwrap()),
                    steers_by_estimate: false,
                };
                assert!(crate::audit(&guided, 30_000).is_ok(), "{puzzle}");
                gain += guided.heuristic(&guided.start()) - puzzle.heuristic(&puzzle.start());
            }
        }
        assert!(gain > 0);
    }
}
