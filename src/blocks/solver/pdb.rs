//! A pattern database (Culberson and Schaeffer, 1998): the exact distance on the board with only the pieces of the goal
//! and the largest others.
//!
//! The moves of the pieces that it leaves out are not counted in it, so their own heuristics can be added.

use super::engine::{Engine, Known, in_steps};
use super::keys::{KeyLayout, KeyProblem};
use super::orbits::{Orbit, mirrors_within, orbits_of};
use crate::blocks::placements::{HeuristicTable, Placement, Placements};
use crate::blocks::{MAX_CELLS, Puzzle};
use crate::error::Fallible;
use crate::search::{FixedSearch, Limits};
use crate::{DistanceTable, SearchProblem, Stats};
use std::sync::Arc;

struct Pdb {
    placements: Arc<Placements>,
    table: DistanceTable<KeyProblem<1>>,
}

impl HeuristicTable for Pdb {
    fn heuristic(&self, pieces: &[Placement]) -> u32 {
        let layout = &self.table.problem().layout;
        let mut all: u32 = 0;
        let mut inside: u32 = 0;
        for &placement in pieces {
            all += self.placements.heuristic(placement);
            inside += self.placements.heuristic(placement) * u32::from(layout.has(placement));
        }
        all + self
            .table
            .distance(&layout.pack(pieces.iter().copied()))
            .unwrap_or(0)
            .saturating_sub(inside)
    }

    fn counts_alone(&self, placement: Placement) -> bool {
        !self.table.problem().layout.has(placement)
    }

    fn bytes(&self) -> usize {
        self.table.bytes()
    }
}

/// Builds one database after another, each with one more orbit, while their keys fit into a word.
pub(super) struct PdbBuilder {
    placements: Arc<Placements>,
    /// Those with a goal first, then by the size of their pieces.
    orbits: Vec<Orbit>,
    /// The start and its mirror images, since the searches may look up positions that are reachable from any of those.
    starts: Vec<Vec<Placement>>,
    orbit_count: usize,
    search: Option<FixedSearch<KeyProblem<1>, DistanceTable<KeyProblem<1>>>>,
    latest: Option<Arc<Pdb>>,
}

impl PdbBuilder {
    pub fn new(puzzle: &Puzzle) -> Self {
        let placements = Arc::clone(puzzle.placements());
        let unsorted = orbits_of(puzzle);
        let mut starts: Vec<Vec<Placement>> = vec![placements.unpack(&puzzle.start(), &mut [0; MAX_CELLS]).to_vec()];
        for mirror in mirrors_within(puzzle, &unsorted) {
            starts.push(
                starts[0]
                    .iter()
                    .map(|&placement| mirror.images[usize::from(placement)])
                    .collect(),
            );
        }
        let weight = |orbit: &Orbit| (!orbit.goals.is_empty(), placements.size(orbit.pieces[0]));
        let mut orbits: Vec<Orbit> = Vec::new();
        for orbit in unsorted {
            orbits.insert(orbits.partition_point(|other| weight(other) >= weight(&orbit)), orbit);
        }
        // One orbit alone adds next to nothing to the plain heuristic.
        Self {
            placements,
            orbits,
            starts,
            orbit_count: 1,
            search: None,
            latest: None,
        }
    }
}

impl Engine for PdbBuilder {
    fn advance(&mut self, limits: Limits<'static>, stats: &mut Stats) -> Fallible {
        in_steps(limits, stats, &mut |limits, stats| {
            if let Some(search) = &mut self.search {
                let table = search.advance(limits, stats)?;
                self.latest = Some(Arc::new(Pdb {
                    placements: Arc::clone(&self.placements),
                    table,
                }));
            }
            self.orbit_count += 1;
            let part = self
                .orbits
                .get(..self.orbit_count)
                .filter(|part| part.len() < self.orbits.len());
            let layout = part.and_then(|part| KeyLayout::in_one_word(&self.placements, part));
            let problem = layout.map(|layout| KeyProblem::part(Arc::clone(&self.placements), layout, &self.starts));
            self.search = problem.map(FixedSearch::distance_table);
            Ok(self.search.is_none())
        })
    }

    fn report(&mut self, known: &mut Known) {
        if let Some(pdb) = self.latest.take() {
            known.is_unsolvable |= pdb.table.distance(&pdb.table.problem().start()).is_none();
            known.pdb = Some(pdb);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::position_problem::PositionProblem;
    use super::*;
    use crate::blocks::Metric;

    #[test]
    fn the_database_raises_the_heuristic_and_stays_admissible() {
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
                let mut builder = PdbBuilder::new(&puzzle);
                _ = builder.advance(Limits::NONE.at_most(20_000), &mut Stats::default());
                let with_pdb = PositionProblem {
                    mirrors: mirrors_within(&puzzle, &orbits_of(&puzzle)),
                    puzzle: puzzle.clone(),
                    heuristic_table: Some(builder.latest.unwrap()),
                    follows_heuristic: false,
                };
                assert!(crate::audit(&with_pdb, 30_000).is_ok(), "{puzzle}");
                gain += with_pdb.heuristic(&with_pdb.start()) - puzzle.heuristic(&puzzle.start());
            }
        }
        assert!(gain > 0);
    }
}
