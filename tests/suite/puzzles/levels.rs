//! Boards that are built, with gates and goals by shape, and playing on them.

use crate::plain::tray::{METRICS, Rules, Tray};
use fastrand::Rng;
use puzzle_search::blocks::{self, BuildError, Builder, Metric, Move, Puzzle};
use puzzle_search::grid::Cell;
use puzzle_search::sliding::Obstacle;
use puzzle_search::{SearchProblem, Solution, audit, bfs};

/// A board whose goal names `A`, and may want the shapes of others; some of its blanks are gates.
pub fn random_level(rng: &mut Rng, rows: usize, cols: usize, pieces: usize) -> Puzzle {
    loop {
        let board = Tray::random(rng, rows, cols, pieces);
        let wander = |tray: Tray, _| {
            rng.choice(tray.moves(Rules::free(Metric::Piece)))
                .map_or(tray, |(_, next)| next)
        };
        let end = (0..12).fold(board.clone(), wander);
        let gates = board.cells_of('.').into_iter().filter(|_| rng.usize(..5) == 0);
        let mut builder = Builder::new(rows, cols).walls(board.cells_of('#')).gates(gates);
        for name in board.names() {
            builder = builder.piece(name, board.cells_of(name));
            match rng.usize(..if name == 'A' { 2 } else { 5 }) {
                0 => builder = builder.goal(name, end.cells_of(name)[0]),
                1 => builder = builder.goal_any(end.cells_of(name)),
                _ => {}
            }
        }
        if let Ok(puzzle) = builder.build() {
            let puzzle = puzzle.with_metric(METRICS[rng.usize(..3)]);
            return if rng.usize(..6) == 0 {
                puzzle.lengthwise_only()
            } else {
                puzzle
            };
        }
    }
}

/// Plays the moves by the plain rules of the board, which share no code with the search.
pub fn replay(puzzle: &Puzzle, moves: &[Move]) {
    let end = moves.iter().fold(puzzle.clone(), |at, &mv| at.play(mv).unwrap());
    assert!(end.board().is_solved(), "{puzzle}");
}

#[test]
fn gates_and_goals_by_shape_agree_with_plain_play() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let rows = rng.usize(1..=3);
        let cols = rng.usize(2..=4);
        let puzzle = random_level(&mut rng, rows, cols, 3);
        let next = |at: &Puzzle| {
            at.board()
                .moves()
                .into_iter()
                .map(|mv| at.play(mv).unwrap())
                .collect::<Vec<_>>()
        };
        let expected = pathfinding::prelude::bfs(&puzzle, next, |at| at.board().is_solved()).map(|path| path.len() - 1);
        for found in [blocks::solve(&puzzle).unwrap(), bfs(&puzzle).unwrap()] {
            assert_eq!(found.as_ref().map(Solution::steps), expected, "{puzzle}");
            found.inspect(|solution| replay(&puzzle, solution.moves()));
        }
        assert!(audit(&puzzle, 10_000).is_ok(), "{puzzle}");
        for played in next(&puzzle) {
            assert_eq!(played.to_string().parse().as_ref(), Ok(&played), "{played}");
        }
    }
}

/// Level 0 of Drexel's course, and the figures of a plain search.
#[test]
fn a_published_level_with_a_gate_takes_its_moves() {
    let puzzle = Puzzle::parse("#==##/#.BC#/#.AA#/#####", ".AA../...../...../.....").unwrap();
    assert_eq!(
        METRICS.map(|metric| blocks::solve(&puzzle.clone().with_metric(metric))
            .unwrap()
            .unwrap()
            .steps()),
        [4, 4, 5]
    );
}

#[test]
fn a_built_puzzle_equals_the_typed_one_in_any_order() {
    let at = Cell::new;
    let built = Builder::new(2, 3)
        .goal_any([at(0, 0)])
        .goal("A", at(1, 1))
        .piece("B", [at(1, 0)])
        .gates([at(1, 2)]);
    let built = built
        .piece("A", [at(0, 1), at(0, 0)])
        .walls([at(0, 2), at(0, 2)])
        .build();
    assert_eq!(built.ok(), "any: b\nAA#/B.=\ngoal:\nb../.AA".parse().ok());
}

#[test]
fn the_builder_names_each_fault() {
    let at = Cell::new;
    let sound = || Builder::new(3, 3).piece("A", [at(0, 0), at(0, 1)]);
    let whole = || sound().goal("A", at(1, 0));
    for (builder, cell, words) in [
        (whole().piece("B", [at(0, 1)]), Some(at(0, 1)), "\"A\" and \"B\" both"),
        (whole().piece("B", [at(2, 0), at(2, 2)]), Some(at(2, 2)), "second part"),
        (
            whole().piece("B", [at(usize::MAX, 0)]),
            Some(at(usize::MAX, 0)),
            "sticks out",
        ),
        (whole().piece("B", []), None, "no cell"),
        (whole().piece("B", [at(2, 2)]).gates([at(2, 2)]), Some(at(2, 2)), "shut"),
        (whole().walls([at(3, 0)]), Some(at(3, 0)), "outside"),
        (whole().goal("A", at(2, 0)), Some(at(2, 0)), "second goal"),
        (sound().goal("A", at(1, 2)), Some(at(1, 3)), "does not fit"),
        (
            sound().goal("A", at(0, usize::MAX)),
            Some(at(0, usize::MAX)),
            "does not fit",
        ),
        (sound().goal("B", at(1, 0)), None, "0 pieces"),
        (sound().goal_any([at(2, 2)]), Some(at(2, 2)), "shape"),
        (Builder::new(usize::MAX, 2), None, "256"),
    ] {
        let error = builder.build().unwrap_err();
        assert!(error.cell() == cell && error.to_string().contains(words), "{error}");
    }
    assert_eq!(sound().build(), Err(BuildError::NoGoal));
}

#[test]
fn an_illegal_move_tells_its_obstacle() {
    let at = Cell::new;
    let puzzle = Puzzle::parse("A.#./BB=./C...", "..../..../...A").unwrap();
    let obstacle = |puzzle: &Puzzle, from, to| puzzle.play(Move::new(from, to).unwrap()).unwrap_err().obstacle();
    for (from, to, expected) in [
        (at(1, 1), at(2, 1), Obstacle::NoPiece),
        (at(0, 0), at(1, 0), Obstacle::Piece(at(1, 0))),
        (at(0, 0), at(0, 3), Obstacle::Wall(at(0, 2))),
        (at(1, 0), at(1, 1), Obstacle::Gate(at(1, 2))),
        (at(2, 0), at(3, 0), Obstacle::Edge),
    ] {
        assert_eq!(obstacle(&puzzle, from, to), expected);
    }
    assert_eq!(
        obstacle(&puzzle.clone().lengthwise_only(), at(1, 0), at(0, 0)),
        Obstacle::Lengthwise
    );
    assert_eq!(
        obstacle(&puzzle.with_metric(Metric::Step), at(2, 0), at(2, 2)),
        Obstacle::Metric
    );
}

#[test]
fn parity_calls_just_those_tile_puzzles_unsolvable_that_a_search_cannot_solve() {
    let mut rng = Rng::with_seed(2);
    for round in 0..200 {
        let mut picture = |hidden: char| {
            let mut tiles: Vec<char> = "ABCDE.".replace(hidden, ".").chars().collect();
            rng.shuffle(&mut tiles);
            Tray(tiles.chunks(3).map(<[char]>::to_vec).collect())
        };
        let board = picture('.');
        let goal = picture(['.', 'E'][round % 2]);
        let puzzle = Puzzle::parse(&board.to_string(), &goal.to_string()).unwrap();
        assert_eq!(
            puzzle.is_unsolvable(),
            board.fewest_moves(&goal, Rules::free(Metric::Step)).is_none(),
            "{puzzle}"
        );
    }
    assert_eq!(
        blocks::solve(&"1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0".parse().unwrap()),
        Ok(None)
    );
}
