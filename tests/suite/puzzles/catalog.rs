use puzzle_search::SearchProblem;
use puzzle_search::huarong::{self, Catalog, Exit, Metric, PieceSet, Puzzle};
use std::collections::HashSet;

fn steps(puzzle: &Puzzle) -> Option<u32> {
    huarong::solve(puzzle).map(|solution| solution.steps() as u32)
}

#[test]
fn the_classic_set_has_its_known_counts() {
    let catalog = Catalog::new(PieceSet::CLASSIC, Metric::Piece, Exit::Middle);
    assert_eq!(
        catalog
            .layouts()
            .map(|(layout, _)| layout.start())
            .collect::<HashSet<_>>()
            .len(),
        65_880
    );
    assert_eq!((catalog.solvable(..).len(), catalog.max_distance()), (53_954, Some(93)));
    assert!(catalog.hardest().len() > 0 && catalog.hardest().all(|layout| steps(&layout) == Some(93)));

    let drawn: HashSet<Puzzle> = (0..20).map(|seed| catalog.random(30..33, seed).unwrap()).collect();
    assert!(drawn.len() > 15 && drawn.iter().all(|layout| matches!(steps(layout), Some(30..33))));
    // Games store seeds, so the layout of a seed must never change.
    assert_eq!(
        catalog.random(81..=81, 7).unwrap().to_string(),
        "BAAC\nBAAC\nDEEF\nDGHF\nIJ..\n"
    );
    assert_eq!((catalog.random(94.., 1), catalog.random(5..5, 1)), (None, None));
}

#[test]
fn each_grade_is_the_layouts_own_optimum() {
    for (pieces, metric, exit) in [
        (PieceSet::new(2, 3, 3), Metric::Slide, Exit::Left),
        (PieceSet::new(0, 1, 12), Metric::Step, Exit::Middle),
    ] {
        let catalog = Catalog::new(pieces, metric, exit);
        for (layout, distance) in catalog.layouts().step_by(catalog.layouts().len() / 40) {
            assert_eq!((layout.exit(), steps(&layout)), (exit, distance), "{layout}");
        }
    }
}

#[test]
fn sets_at_the_extremes_have_their_obvious_counts() {
    let count = |pieces| Catalog::new(pieces, Metric::Piece, Exit::Middle).layouts().len();
    let sets = [(0, 0, 0), (0, 0, 1), (0, 0, 16), (0, 0, 17), (usize::MAX, 1, 1)];
    assert_eq!(
        sets.map(|(lying, standing, soldiers)| count(PieceSet::new(lying, standing, soldiers))),
        [12, 192, 12, 0, 0]
    );
}
