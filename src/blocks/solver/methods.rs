//! Makes the engine for each method. Each pair of a driver and a problem here is compiled, and so adds to every user's
//! build time.

use super::engine::{Engine, Known};
use super::keys::{KeyLayout, KeyProblem};
use super::optimal::{Encoding, optimal_engine};
use super::orbits::{Orbit, mirrors_within, orbits_of};
use super::pdb::PdbBuilder;
use super::plan::Method;
use super::position_problem::PositionProblem;
use super::restarts::Restarts;
use super::suboptimal::SuboptimalSearch;
use super::tile_tables::TileTables;
use super::tiles::{Fifteen, RowByRow, TableBuilder, Tiles};
use crate::SearchProblem;
use crate::blocks::MAX_CELLS;
use crate::blocks::placements::HeuristicTable;
use crate::search::{LayeredProblem, PathSearch};
use std::sync::Arc;

pub(super) fn engine_for(method: Method, known: &Known) -> Box<dyn Engine> {
    let puzzle = &known.puzzle;
    match (method, known.as_tiles()) {
        (Method::RowByRow, Some((tables, cells))) => Box::new(RowByRow::new(tables.grid.clone(), cells)),
        (Method::BuildTileTables(size), Some((tables, _))) => Box::new(TableBuilder::new(tables, size)),
        (Method::IdaStar, Some((tables, cells))) => on_tiles(tables, &cells),
        (Method::BuildPdb, _) => Box::new(PdbBuilder::new(puzzle)),
        (Method::Restarts, _) => Box::new(Restarts::new(puzzle)),
        (Method::Improve, tiles) => {
            let heuristic_table = tiles.map(|(tables, _)| Arc::new(tables.clone()) as Arc<dyn HeuristicTable>);
            Box::new(SuboptimalSearch::new(PositionProblem {
                follows_heuristic: heuristic_table.is_some(),
                ..position_problem(known, &orbits_of(puzzle), heuristic_table)
            }))
        }
        _ => on_blocks(method, known),
    }
}

/// Uses the fewest words that hold a position.
fn on_blocks(method: Method, known: &Known) -> Box<dyn Engine> {
    let placements = known.puzzle.placements();
    let orbits = orbits_of(&known.puzzle);
    if let Some(layout) = KeyLayout::in_one_word(placements, &orbits) {
        optimal_search(method, key_problem(known, &orbits, layout))
    } else if let Some(layout) = KeyLayout::in_two_words(placements, &orbits) {
        optimal_search(method, key_problem(known, &orbits, layout))
    } else {
        optimal_search(method, position_problem(known, &orbits, known.pdb.clone()))
    }
}

fn optimal_search(method: Method, problem: impl Encoding + LayeredProblem) -> Box<dyn Engine> {
    if method == Method::Frontier {
        optimal_engine(PathSearch::frontier_bfs(problem))
    } else {
        optimal_engine(PathSearch::astar(problem))
    }
}

fn key_problem<const WORDS: usize>(known: &Known, orbits: &[Orbit], layout: KeyLayout<WORDS>) -> KeyProblem<WORDS> {
    let puzzle = &known.puzzle;
    let mut buffer = [0; MAX_CELLS];
    let pieces = puzzle.placements().unpack(&puzzle.start(), &mut buffer);
    let mirrors = mirrors_within(puzzle, orbits);
    KeyProblem::new(
        Arc::clone(puzzle.placements()),
        layout,
        pieces,
        mirrors,
        known.pdb.clone(),
    )
}

fn position_problem(
    known: &Known,
    orbits: &[Orbit],
    heuristic_table: Option<Arc<dyn HeuristicTable>>,
) -> PositionProblem {
    let puzzle = known.puzzle.clone();
    PositionProblem {
        mirrors: mirrors_within(&puzzle, orbits),
        puzzle,
        heuristic_table,
        follows_heuristic: false,
    }
}

fn on_tiles(tables: &TileTables, cells: &[u8]) -> Box<dyn Engine> {
    match (Fifteen::new(tables, cells), tables.grid.cells()) {
        (Some(problem), _) => deepening(problem),
        (None, ..=16) => deepening(Tiles::<u64>::new(tables, cells)),
        (None, 17..=25) => deepening(Tiles::<u128>::new(tables, cells)),
        (None, _) => deepening(Tiles::<[u8; MAX_CELLS]>::new(tables, cells)),
    }
}

fn deepening(problem: impl Encoding) -> Box<dyn Engine> {
    optimal_engine(PathSearch::ida_star(problem))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Stats;
    use crate::blocks::Puzzle;
    use crate::search::Limits;

    /// Each board has the same small game on top. The loose pieces below it only widen the key.
    #[test]
    fn every_optimal_search_agrees_with_plain_search_in_every_encoding() {
        let mut names = ('\u{4e10}'..).map(String::from);
        let mut encodings: Vec<usize> = Vec::new();
        for idle_rows in [0, 14, 24] {
            let idle: String = (0..idle_rows)
                .map(|_| "/".to_owned() + &names.by_ref().take(4).collect::<String>())
                .collect();
            let goal = format!("..../..AA/..AA/....{}", "/....".repeat(idle_rows));
            let puzzle = Puzzle::parse(&format!("AABC/AADE/F..G/####{idle}"), &goal).unwrap();
            let placements = puzzle.placements();
            let orbits = orbits_of(&puzzle);
            let fits = [
                KeyLayout::in_one_word(placements, &orbits).is_some(),
                KeyLayout::in_two_words(placements, &orbits).is_some(),
            ];
            encodings.push(fits.iter().filter(|&&fits| !fits).count());
            let fewest = crate::bfs(&puzzle).unwrap().unwrap().cost();

            for (method, has_pdb) in [
                (Method::Frontier, false),
                (Method::AStar, true),
                (Method::Frontier, true),
            ] {
                let mut known = Known::of(&puzzle, None);
                for method in [Method::BuildPdb, method].into_iter().skip((!has_pdb).into()) {
                    let mut engine = engine_for(method, &known);
                    engine.advance(Limits::NONE, &mut Stats::default()).unwrap();
                    engine.report(&mut known);
                }
                assert!(
                    known.is_proven() && known.upper_bound() == Some(fewest),
                    "{method:?} on {puzzle}"
                );
                assert!(known.best.unwrap().solves(&puzzle));
            }
        }
        assert_eq!(encodings, [0, 1, 2]);
    }

    /// The tags and the partial expansion skip moves. With an incumbent of one more than the optimum, skipping a wrong
    /// one would lose the optimum.
    #[test]
    fn a_pruned_search_finds_the_optimum_under_the_tightest_bound() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut proofs = 0;
        for (board, goal) in [
            ("HAAI/HAAI/JBBK/JNOK/P..Q", "..../.AA./.AA./..../...."),
            ("BAAC/BAAC/DEEF/.GH./.I..", "..../..../..../.AA./.AA."),
            ("BBBAA/CCDDA/EFFGG/EE.HH/..I..", "...../...../...../AA.../.A..."),
            (
                "rule: lengthwise\nBB.C./D..CE/DAA.E/.FGG./.F...",
                "...../...../...AA/...../.....",
            ),
        ] {
            let mut puzzle = Puzzle::parse(board, goal).unwrap();
            for round in 0..12 {
                for _ in 0..10 {
                    puzzle = puzzle.play(rng.choice(puzzle.board().moves()).unwrap()).unwrap();
                }
                let Some(plain) = crate::bfs(&puzzle).unwrap().filter(|plain| plain.steps() > 0) else {
                    continue;
                };
                let mut known = Known::of(&puzzle, None);
                if round % 2 == 0 {
                    let mut pdb = engine_for(Method::BuildPdb, &known);
                    _ = pdb.advance(Limits::NONE.at_most(3000), &mut Stats::default());
                    pdb.report(&mut known);
                }
                let mut engine = engine_for(Method::Frontier, &known);
                let one_more = crate::Solution::new(plain.states().to_vec(), plain.moves().to_vec(), plain.cost() + 1);
                engine.set_incumbent(&one_more);
                engine.advance(Limits::NONE, &mut Stats::default()).unwrap();
                engine.report(&mut known);
                assert_eq!(known.upper_bound(), Some(plain.cost()), "{puzzle}");
                assert!(known.best.unwrap().solves(&puzzle));
                proofs += 1;
            }
        }
        assert!(proofs >= 24, "{proofs} proofs");
    }

    /// The layout needs 57 of the 63 bits, so a tag would overwrite a field.
    #[test]
    fn a_key_with_no_room_for_a_tag_gets_none() {
        let puzzle = Puzzle::parse("AABDDFK/AABEECG/JH...CI", "..AA.../..AA.../.......").unwrap();
        let layout = KeyLayout::in_one_word(puzzle.placements(), &orbits_of(&puzzle)).unwrap();
        assert!(!layout.has_room_for_tag);
        let mut known = Known::of(&puzzle, None);
        let mut engine = engine_for(Method::Frontier, &known);
        engine.advance(Limits::NONE, &mut Stats::default()).unwrap();
        engine.report(&mut known);
        assert_eq!(
            known.upper_bound(),
            crate::bfs(&puzzle).unwrap().map(|found| found.cost())
        );
    }

    #[test]
    fn partial_expansion_keeps_every_successor_below_the_bound() {
        let mut rng = fastrand::Rng::with_seed(2);
        let puzzle = Puzzle::parse("BAAC/BAAC/DEEF/.GH./.I..", "..../..../..../.AA./.AA.").unwrap();
        let mut known = Known::of(&puzzle, None);
        let mut pdb = engine_for(Method::BuildPdb, &known);
        pdb.advance(Limits::NONE, &mut Stats::default()).unwrap();
        pdb.report(&mut known);
        let orbits = orbits_of(&puzzle);
        let problem = key_problem(
            &known,
            &orbits,
            KeyLayout::in_one_word(puzzle.placements(), &orbits).unwrap(),
        );

        let mut key = problem.start();
        let mut skipped = 0;
        for _ in 0..3000 {
            let mut all = Vec::new();
            problem.successors(&key, |(), next| all.push(next));
            let bound = problem.heuristic(&key) + rng.u32(..2);
            let mut kept = Vec::new();
            problem.next_layer(&key, bound.into(), |next| kept.push(next));
            assert!(
                all.iter()
                    .all(|next| problem.heuristic(next) >= bound || kept.contains(next))
            );
            skipped += all.len() - kept.len();
            key = rng.choice(all).unwrap();
        }
        assert!(skipped > 1000, "{skipped}");
    }

    #[test]
    fn the_optimum_as_incumbent_is_proven_with_fewer_expansions() {
        let puzzle = Puzzle::parse("BBBAA/CCDDA/EFFGG/EE.HH/..I..", "...../...../...../AA.../.A...").unwrap();
        let optimum = crate::bfs(&puzzle).unwrap().unwrap();
        for method in [Method::AStar, Method::Frontier] {
            let [unaided, pruned] = [None, Some(optimum.clone())].map(|best| {
                let mut known = Known {
                    best,
                    ..Known::of(&puzzle, None)
                };
                let mut engine = engine_for(method, &known);
                known.best.iter().for_each(|best| engine.set_incumbent(best));
                let mut stats = Stats::default();
                engine.advance(Limits::NONE, &mut stats).unwrap();
                engine.report(&mut known);
                assert!(known.is_proven() && known.lower_bound == optimum.cost(), "{method:?}");
                stats.expanded
            });
            assert!(
                method == Method::AStar && pruned <= unaided || 10 * pruned < 9 * unaided,
                "{method:?}: {pruned} of {unaided}"
            );
        }
    }
}
