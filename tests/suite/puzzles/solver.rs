//! `blocks::Solver`, against A* on the plain positions.

use super::levels::{random_level, replay};
use crate::plain::tray::{METRICS, Tray};
use fastrand::Rng;
use puzzle_search::blocks::{Builder, Puzzle, Solver};
use puzzle_search::grid::Cell;
use puzzle_search::{Search, SearchError, SearchProblem, Solution, StopReason, astar};
use std::sync::atomic::AtomicBool;

/// `cells` in rows of `cols`, with 0 for the blank. The goal places the tiles up to `named`.
fn tiles(cols: usize, cells: &[usize], goal: &[usize], named: usize) -> Puzzle {
    let at = |index: usize| Cell::new(index / cols, index % cols);
    let mut builder = Builder::new(cells.len() / cols, cols);
    for (index, (&tile, &wanted)) in cells.iter().zip(goal).enumerate() {
        builder = if tile > 0 {
            builder.piece(tile.to_string(), [at(index)])
        } else {
            builder
        };
        builder = if (1..=named).contains(&wanted) {
            builder.goal(wanted.to_string(), at(index))
        } else {
            builder
        };
    }
    builder.build().unwrap()
}

fn wandered(puzzle: &Puzzle, moves: usize, rng: &mut Rng) -> Puzzle {
    let step = |at, _| {
        let mut next = Vec::new();
        puzzle.successors(&at, |_, position| next.push(position));
        rng.choice(next).unwrap_or(at)
    };
    puzzle.at(&(0..moves).fold(puzzle.start(), step)).unwrap()
}

/// Returns whether `solve` and `best` both came to an end.
#[must_use]
fn check(solver: &mut Solver, puzzle: &Puzzle, expected: Option<usize>) -> bool {
    let outcome = solver.solve(puzzle);
    match &outcome {
        Ok(found) => {
            let found = found.as_ref().inspect(|found| replay(puzzle, found.moves()));
            assert_eq!(found.map(Solution::steps), expected, "{puzzle}");
        }
        Err(error) => assert!(matches!(error, SearchError::Stopped(_)), "{error}"),
    }
    let known = solver.best(puzzle).unwrap();
    let steps = known
        .solution()
        .inspect(|found| replay(puzzle, found.moves()))
        .map(Solution::steps);
    assert!(
        known.lower_bound() <= expected.map_or(u64::MAX, |steps| steps as u64),
        "{puzzle}"
    );
    assert!(!known.is_proven() || steps == expected, "{puzzle}");
    outcome.is_ok() && known.is_proven()
}

#[test]
fn any_board_under_any_limit_gets_a_true_answer() {
    let mut rng = Rng::with_seed(1);
    let mut stops = [0; 4];
    for round in 0..1200 {
        let rows = rng.usize(2..=4);
        let cols = rng.usize(2..=5);
        let pieces = rng.usize(2..6);
        let puzzle = random_level(&mut rng, rows, cols, pieces);
        let Ok(expected) = Search::new(&puzzle).max_states(5000).astar() else {
            continue;
        };
        let memory = [3000, 8000, 30_000, 1 << 30][round % 4];
        let mut solver = Solver::new().max_memory(memory).max_states(20_000);
        stops[round % 4] += usize::from(!check(&mut solver, &puzzle, expected.map(|found| found.steps())));
    }
    assert!(
        stops[0] < 100 && stops[1] < 50 && stops[2] < 15 && stops[3] == 0,
        "{stops:?}"
    );
}

#[test]
fn keys_of_every_width_give_the_moves_of_plain_positions() {
    let mut rng = Rng::with_seed(2);
    for (round, (rows, cols, pieces)) in [
        (5, 4, 8),
        (6, 6, 14),
        (8, 8, 25),
        (9, 11, 16),
        (12, 12, 30),
        (16, 16, 50),
    ]
    .repeat(8)
    .into_iter()
    .enumerate()
    {
        let tray = if rows == 5 {
            Tray::huarong(&mut rng, 2)
        } else {
            Tray::random(&mut rng, rows, cols, pieces)
        };
        let solved = Puzzle::parse(
            &tray.to_string(),
            &tray.showing(|name| name < ['B', 'K'][round / 6 % 2]).to_string(),
        )
        .unwrap();
        let solved = if round % 5 == 0 {
            solved.lengthwise_only()
        } else {
            solved
        }
        .with_metric(METRICS[round / 6 % 3]);
        let puzzle = wandered(&solved, if rows == 5 { 900 } else { 6 }, &mut rng);
        let Ok(expected) = Search::new(&puzzle).max_states(2000).astar() else {
            continue;
        };
        let found = Solver::new().solve(&puzzle).unwrap().unwrap();
        assert_eq!(found.steps(), expected.unwrap().steps(), "{puzzle}");
        replay(&puzzle, found.moves());
    }
}

#[test]
fn a_proof_that_outgrows_the_first_method_is_made_by_the_next() {
    let classic = Puzzle::parse("HAAI/HAAI/JBBK/JNOK/P..Q", "..../..../..../.AA./.AA.").unwrap();
    let mut solver = Solver::new().max_memory(150_000);
    assert!(Search::new(&classic).max_memory(150_000).bfs().is_err());
    assert_eq!(solver.solve(&classic).unwrap().unwrap().steps(), 81);
    assert!(
        solver
            .best(&classic)
            .is_ok_and(|known| known.is_proven() && known.lower_bound() == 81)
    );
    assert_eq!(
        Solver::new().max_memory(2000).solve(&classic),
        Err(SearchError::Stopped(StopReason::MemoryLimit))
    );
}

#[test]
fn one_goal_among_many_tiles_is_no_harder_than_for_astar() {
    let cells: Vec<usize> = (1..25).chain([0]).collect();
    let puzzle = tiles(5, &cells, &(0..25).rev().collect::<Vec<usize>>(), 1);
    let mut plain = Search::new(&puzzle);
    let fewest = plain.astar().unwrap().map(|found| found.steps());
    assert!(check(
        &mut Solver::new().max_states(10 * plain.stats().expanded() as usize + 5000),
        &puzzle,
        fewest
    ));
}

#[test]
fn best_ends_by_its_limits_and_not_by_the_memory_of_the_proof() {
    let shuffled = |cols: usize, count: usize| {
        let mut rng = Rng::with_seed(6);
        let goal = (0..count).collect::<Vec<usize>>();
        let shuffle = || {
            let mut cells = goal.clone();
            rng.shuffle(&mut cells);
            tiles(cols, &cells, &goal, count - 1)
        };
        std::iter::repeat_with(shuffle)
            .find(|puzzle| !puzzle.is_unsolvable())
            .unwrap()
    };
    let known = Solver::new()
        .max_memory(16 << 20)
        .max_states(300_000)
        .best(&shuffled(6, 36))
        .unwrap();
    assert_eq!(
        (known.stop_reason(), known.solution().is_some()),
        (Some(StopReason::StateLimit), true)
    );

    let flag = AtomicBool::new(true);
    let known = Solver::new().cancel_on(&flag).best(&shuffled(128, 256)).unwrap();
    assert_eq!(
        (known.stop_reason(), known.solution()),
        (Some(StopReason::Cancelled), None)
    );
}

#[test]
fn one_solver_is_right_on_tiles_of_any_rectangle_and_goal() {
    let mut rng = Rng::with_seed(3);
    let mut solver = Solver::new().max_memory(40 << 20);
    for (rows, cols) in [(3, 3), (2, 4), (5, 2), (3, 4), (4, 4), (3, 6), (5, 5), (6, 6)].repeat(3) {
        let mut goal: Vec<usize> = (0..rows * cols).collect();
        rng.shuffle(&mut goal);
        let ordered = tiles(cols, &goal, &goal, rows * cols - [1, 1, 2, 4][rng.usize(..4)]);
        // Enough work on one goal makes the solver build its tables.
        for _ in 0..12 {
            let puzzle = wandered(&ordered, if rows * cols > 10 { 70 } else { 500 }, &mut rng);
            let Ok(expected) = Search::new(&puzzle).max_states(30_000).astar() else {
                continue;
            };
            assert!(
                check(&mut solver, &puzzle, expected.map(|found| found.steps())),
                "{puzzle}"
            );
        }
    }
}

/// Instances 2, 12 and 19 of Richard Korf, "Depth-first iterative-deepening", 1985.
#[test]
fn published_fifteen_puzzles_take_their_published_moves() {
    let mut solver = Solver::new();
    for (cells, steps) in [
        ([13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6], 55),
        ([14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15], 45),
        ([7, 11, 8, 3, 14, 0, 6, 15, 1, 4, 13, 9, 5, 12, 2, 10], 46),
    ] {
        let puzzle = tiles(4, &cells, &(0..16).collect::<Vec<_>>(), 15);
        let found = solver.solve(&puzzle).unwrap().unwrap();
        assert_eq!(found.steps(), steps);
        replay(&puzzle, found.moves());
    }
    let other = tiles(
        4,
        &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0, 11, 13, 14, 15, 12],
        &(1..16).chain([0]).collect::<Vec<_>>(),
        15,
    );
    assert_eq!(
        solver.solve(&other).unwrap().map(|found| found.steps()),
        astar(&other).unwrap().map(|found| found.steps())
    );
}

#[test]
fn a_shuffled_board_of_any_size_gets_a_solution_at_once() {
    let mut rng = Rng::with_seed(4);
    for (rows, cols) in [(10, 10), (2, 9), (9, 2), (3, 3), (4, 7), (2, 4), (5, 3)].repeat(4) {
        let [cells, goal] = [(); 2].map(|()| {
            let mut cells: Vec<usize> = (0..rows * cols).collect();
            rng.shuffle(&mut cells);
            cells
        });
        let puzzle = tiles(cols, &cells, &goal, rows * cols - rng.usize(1..4));
        let known = Solver::new().max_states(10).best(&puzzle).unwrap();
        assert_eq!(known.solution().is_none(), puzzle.is_unsolvable(), "{puzzle}");
        assert!(
            known
                .solution()
                .is_none_or(|found| found.solves(&puzzle) && found.cost() >= known.lower_bound())
        );
    }
}

#[test]
fn calls_that_are_too_short_for_a_table_do_not_starve_an_easy_puzzle() {
    let goal: Vec<usize> = (0..16).collect();
    let hard = tiles(4, &[13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6], &goal, 15);
    let easy = wandered(&tiles(4, &goal, &goal, 15), 20, &mut Rng::with_seed(5));
    let mut solver = Solver::new().max_states(9000);
    for _ in 0..30 {
        assert_eq!(solver.solve(&hard), Err(SearchError::Stopped(StopReason::StateLimit)));
        assert!(solver.solve(&easy).is_ok());
    }
}

/// No limit of a test is enough for its proof.
fn twenty_four() -> Puzzle {
    Puzzle::parse("XWVUT/SRQPO/NMLKJ/IHGFE/DCBA.", "ABCDE/FGHIJ/KLMNO/PQRST/UVWX.").unwrap()
}

#[test]
fn a_timeout_stops_the_solver() {
    let mut solver = Solver::new()
        .max_states(20_000_000)
        .timeout(std::time::Duration::from_millis(5));
    assert_eq!(
        solver.solve(&twenty_four()),
        Err(SearchError::Stopped(StopReason::Timeout))
    );
    assert_eq!(
        solver.best(&twenty_four()).unwrap().stop_reason(),
        Some(StopReason::Timeout)
    );
}

#[test]
fn the_solver_reports_its_bounds_and_heeds_a_flag_that_a_report_sets() {
    let flag = AtomicBool::new(false);
    let mut solver = Solver::new()
        .max_states(20_000_000)
        .cancel_on(&flag)
        .on_progress(|stats| {
            assert!(stats.depth() > 0 && stats.best_cost().is_none_or(|upper| upper > stats.depth()));
            flag.store(true, std::sync::atomic::Ordering::Relaxed);
        });
    assert_eq!(
        solver.best(&twenty_four()).unwrap().stop_reason(),
        Some(StopReason::Cancelled)
    );
}

#[test]
fn an_easy_board_costs_best_no_more_expansions_than_solve() {
    let easy: Puzzle = "....../...BBB/XX...C/.....C/...DDD/......".parse().unwrap();
    let mut solver = Solver::new();
    solver.solve(&easy).unwrap();
    let by_solve = solver.stats().expanded();
    assert!(solver.best(&easy).unwrap().is_proven());
    assert_eq!(solver.stats().expanded(), by_solve);
}
