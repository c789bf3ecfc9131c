use crate::plain::tray::{CLASSIC, METRICS, Rules, Tray};
use fastrand::Rng;
use puzzle_search::grid::Cell;
use puzzle_search::huarong::{self, BuildError, Exit, Layout, Metric, Move, Puzzle, Shape};
use puzzle_search::{SearchProblem, Solution, astar, audit, bfs, blocks};
use std::collections::HashSet;

const EXITS: [(Exit, &str); 3] = [(Exit::Left, "AA.."), (Exit::Middle, ".AA."), (Exit::Right, "..AA")];

fn goal(row: &str) -> Tray {
    Tray::new(&format!("..../..../..../{row}/{row}"))
}

#[test]
fn the_classic_layout_takes_81_90_and_116_moves() {
    for (metric, steps) in METRICS.into_iter().zip([81, 90, 116]) {
        let puzzle = CLASSIC.parse::<Puzzle>().unwrap().with_metric(metric);
        let solution = huarong::solve(&puzzle).unwrap();
        assert_eq!(solution.steps(), steps);
        Tray::new(CLASSIC).replay(solution.moves(), &goal(".AA."), Rules::free(metric));
    }
}

/// The counts are those of fayaa.com's players, as SimonHung/Klotski lists them.
#[test]
fn the_famous_layouts_take_their_published_moves() {
    let published = [32, 34, 39, 47, 60, 62, 70, 72, 79, 81, 98, 103, 138];
    assert_eq!(Layout::ALL.len(), published.len());
    for (layout, steps) in Layout::ALL.iter().zip(published) {
        let solution = huarong::solve(&layout.puzzle()).unwrap();
        assert_eq!(solution.steps(), steps, "{}", layout.name());
        let tray = Tray::new(&layout.puzzle().to_string().trim().replace('\n', "/"));
        tray.replay(solution.moves(), &goal(".AA."), Rules::free(Metric::Piece));
        assert_eq!(
            [layout.name(), layout.chinese_name()].map(Layout::named),
            [Some(*layout); 2]
        );
    }
    assert_eq!(Layout::named("unknown"), None);
}

#[test]
fn the_moves_are_those_of_a_plain_grid() {
    let mut rng = Rng::with_seed(1);
    for round in 0..3000 {
        let tray = Tray::huarong(&mut rng, [2, 2, 2, 0, 1, 3, 4, 7, 16][round % 9]);
        for metric in METRICS {
            let puzzle = tray.to_string().parse::<Puzzle>().unwrap().with_metric(metric);
            let mut ours = Vec::new();
            puzzle.successors(&puzzle.start(), |mv, next| ours.push((mv, next)));
            let plain = tray.moves(Rules::free(metric));
            assert_eq!(ours.len(), plain.len(), "{tray} in {metric}");
            if let Some((mv, next)) = rng.choice(&plain) {
                let after = next.to_string().parse::<Puzzle>().unwrap().with_metric(metric);
                assert!(ours.contains(&(*mv, after.start())));
                assert_eq!(puzzle.play(*mv), Ok(after));
            }
            assert_eq!(
                ours.iter().map(|pair| pair.0).collect::<HashSet<_>>(),
                plain.iter().map(|pair| pair.0).collect()
            );
        }
    }
}

#[test]
fn solve_the_drivers_and_blocks_agree_on_random_layouts() {
    let mut rng = Rng::with_seed(2);
    for round in 0..240 {
        let tray = Tray::huarong(&mut rng, [2, 2, 2, 3, 2, 4, 1, 10][round % 8]);
        let metric = METRICS[rng.usize(..5) % 3];
        let (exit, row) = EXITS[(1 + rng.usize(..4)) % 3];
        let puzzle = tray
            .to_string()
            .parse::<Puzzle>()
            .unwrap()
            .with_metric(metric)
            .with_exit(exit);
        let general = blocks::solve(&puzzle.clone().into()).unwrap();
        general
            .as_ref()
            .inspect(|solution| tray.replay(solution.moves(), &goal(row), Rules::free(metric)));
        for found in [huarong::solve(&puzzle), bfs(&puzzle).unwrap(), astar(&puzzle).unwrap()] {
            assert_eq!(
                found.as_ref().map(Solution::steps),
                general.as_ref().map(Solution::steps),
                "{puzzle}"
            );
            if let Some(solution) = found {
                tray.replay(solution.moves(), &goal(row), Rules::free(metric));
                assert!(solution.solves(&puzzle));
            }
        }
    }
}

#[test]
fn every_metric_and_exit_passes_the_audit() {
    for (metric, (exit, _)) in METRICS.into_iter().flat_map(|metric| EXITS.map(|exit| (metric, exit))) {
        let report = audit(&Layout::CLASSIC.puzzle().with_metric(metric).with_exit(exit), 30_000).unwrap();
        assert_eq!((report.states(), report.is_complete()), (25_955, true));
    }
}

#[test]
fn a_position_becomes_a_board_only_with_the_same_pieces() {
    let puzzle = Layout::CLASSIC.puzzle();
    let solution = huarong::solve(&puzzle).unwrap();
    let mut played = puzzle.clone();
    for (mv, position) in solution.moves().iter().zip(&solution.states()[1..]) {
        assert_eq!(played.at(position), played.play(*mv).ok());
        played = played.play(*mv).unwrap();
        assert_eq!(puzzle.at(position).unwrap().start(), *position);
    }
    assert_eq!(puzzle.at(&Layout::named("Five Passes").unwrap().puzzle().start()), None);
}

#[test]
fn an_illegal_move_is_refused_with_its_cause() {
    let between =
        |from: (usize, usize), to: (usize, usize)| Move::new(Cell::new(from.0, from.1), Cell::new(to.0, to.1));
    let puzzle = Layout::CLASSIC.puzzle();
    let round_the_corner = between((3, 1), (4, 2)).unwrap();
    assert!(puzzle.play(round_the_corner).is_ok());
    assert!(
        puzzle
            .play(between((4, 1), (4, 2)).unwrap())
            .unwrap_err()
            .to_string()
            .contains("no piece")
    );
    assert!(
        puzzle
            .play(between((4, 3), (255, 255)).unwrap())
            .unwrap_err()
            .to_string()
            .contains("leave the board")
    );
    assert_eq!(puzzle.board().narrate(&[round_the_corner; 2]).unwrap_err().index(), 1);
    assert!(puzzle.with_metric(Metric::Slide).play(round_the_corner).is_err());
    assert_eq!((between((0, 0), (0, 0)), between((0, 0), (256, 0))), (None, None));
}

#[test]
fn building_makes_the_checks_of_parsing() {
    let cao_cao = ("A", Shape::CaoCao, Cell::new(0, 0));
    let with = |shape, row, col| Puzzle::new([cao_cao, ("B", shape, Cell::new(row, col))]);
    assert_eq!(
        with(Shape::Standing, 3, 3).ok(),
        "AA../AA../..../...B/...B".parse().ok()
    );
    assert!(matches!(with(Shape::Lying, 0, 3), Err(BuildError::Outside { .. })));
    assert!(matches!(
        with(Shape::Soldier, usize::MAX, 0),
        Err(BuildError::Outside { .. })
    ));
    assert!(matches!(
        with(Shape::Lying, 1, 1),
        Err(BuildError::Overlap {
            cell: Cell { row: 1, col: 1 },
            ..
        })
    ));
    assert_eq!(with(Shape::CaoCao, 3, 0), Err(BuildError::CaoCaoCount(2)));
    assert_eq!(
        Puzzle::new([("B", Shape::Soldier, Cell::new(0, 0))]),
        Err(BuildError::CaoCaoCount(0))
    );
}
