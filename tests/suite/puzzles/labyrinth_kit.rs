//! What a game or a designer does with a labyrinth.

use crate::plain::maze::{GLYPHS, Maze};
use fastrand::Rng;
use puzzle_search::grid::Cell;
use puzzle_search::theseus::{self, BuildError, Doors, IllegalMove, Labyrinth, Move, ParseErrorKind, Position};
use puzzle_search::{Search, SearchProblem, audit};

fn plain(labyrinth: &Labyrinth) -> Maze {
    let glyph = |row, col| labyrinth.doors(Cell::new(row, col)).unwrap().glyph();
    let [start, target] = [labyrinth.start().cell(), labyrinth.target()].map(|cell| (cell.row, cell.col));
    Maze {
        rows: (0..labyrinth.rows())
            .map(|row| (0..labyrinth.cols()).map(|col| glyph(row, col)).collect())
            .collect(),
        start,
        target,
    }
}

#[test]
fn a_random_labyrinth_is_as_hard_as_asked() {
    for (rows, cols, least, most) in [
        (1, 1, 0, 5),
        (1, 6, 5, 9),
        (4, 4, 12, 12),
        (3, 3, 0, 0),
        (10, 10, 60, 60),
        (9, 40, 1, 900),
    ] {
        for seed in 0..10 {
            let labyrinth = Labyrinth::random(rows, cols, least..=most, seed).unwrap();
            assert_eq!((labyrinth.rows(), labyrinth.cols()), (rows, cols));
            let steps = plain(&labyrinth).fewest_minutes(0).unwrap();
            assert!((least..=most).contains(&(steps as u32)), "{labyrinth}");
            for end in [labyrinth.start().cell(), labyrinth.target()] {
                assert_ne!(labyrinth.doors(end), Some(Doors::NONE), "{labyrinth}");
            }
        }
    }
}

#[test]
fn a_seed_keeps_its_labyrinth() {
    assert_eq!(
        Labyrinth::random(3, 4, 10..12, 1).unwrap().to_string(),
        "3 4\nUU<-\n*+D^\nvLD>\n3 4\n1 4\n"
    );
}

#[test]
fn a_wish_that_cannot_be_met_gives_none() {
    for (rows, cols, steps) in [
        (0, 3, 1..9),
        (3, 20_001, 1..9),
        (20_000, 20_000, 1..9),
        (3, 3, 5..5),
        (3, 3, 0..0),
        (1, 1, 1..9),
        (2, 2, 12..13),
    ] {
        assert_eq!(Labyrinth::random(rows, cols, steps, 1), None);
    }
}

#[test]
fn a_game_can_be_saved_told_and_searched_from_both_ends() {
    let mut rng = Rng::with_seed(1);
    let mut solved = 0;
    for _ in 0..300 {
        let maze = Maze::random(&mut rng, 4, 5, GLYPHS);
        let labyrinth: Labyrinth = maze.text().parse().unwrap();
        audit(&labyrinth, 100).unwrap();
        let found = Search::new(&labyrinth).bidirectional().unwrap();
        assert_eq!(
            found.as_ref().map(puzzle_search::Solution::steps),
            maze.fewest_minutes(0)
        );
        let Some(found) = found else { continue };
        solved += 1;
        maze.replay(0, &found);
        assert_eq!(
            labyrinth
                .parse_moves(&labyrinth.narrate(found.moves()).unwrap())
                .unwrap(),
            found.moves()
        );

        let done = rng.usize(..=found.steps());
        let now = labyrinth.at(found.states()[done]).unwrap();
        assert_eq!(plain(&now).fewest_minutes(0), Some(found.steps() - done));
        assert!(puzzle_search::Solution::from_moves(&now, found.moves()[done..].to_vec()).is_ok());
    }
    assert!(solved > 50);
}

#[test]
fn an_edit_outside_changes_nothing() {
    let mut labyrinth: Labyrinth = "1 2\n**\n1 1\n1 1".parse().unwrap();
    let outside = Cell::new(0, 2);
    assert_eq!(
        labyrinth.set_doors(outside, Doors::ALL),
        Err(BuildError::BlockOutside(outside))
    );
    assert_eq!(labyrinth.set_start(outside), Err(BuildError::StartOutside(outside)));
    assert_eq!(labyrinth.set_target(outside), Err(BuildError::TargetOutside(outside)));
    assert_eq!(labyrinth.at(Position::new(outside, 0).unwrap()), None);

    labyrinth.set_doors(Cell::new(0, 1), Doors::ALL).unwrap();
    labyrinth.set_start(Cell::new(0, 1)).unwrap();
    assert_eq!(labyrinth.to_string(), "1 2\n*+\n1 2\n1 1\n");
}

#[test]
fn moves_are_read_as_people_type_them_and_a_fault_has_its_location() {
    let labyrinth: Labyrinth = "1 3\n|||\n1 1\n1 3".parse().unwrap();
    let expected = theseus::solve(&labyrinth).unwrap();
    for text in [
        "\u{feff}1. Rotate\r\n2. RIGHT 2 # done\r\n",
        "rotate；right，right",
        "// mine\nrotate 1\n\n\tright ２",
    ] {
        assert_eq!(labyrinth.parse_moves(text).unwrap(), expected.moves(), "{text}");
    }
    for (text, line, column, kind) in [
        ("rotate\n  right 3", 2, 3, ParseErrorKind::IllegalMove),
        ("rotate east", 1, 8, ParseErrorKind::UnknownMove),
        ("rotate 100", 1, 8, ParseErrorKind::UnknownMove),
        ("rotate, 2 right", 1, 9, ParseErrorKind::UnknownMove),
        ("rotate 0", 1, 8, ParseErrorKind::UnknownMove),
        ("1) rotate 2) right", 1, 11, ParseErrorKind::UnknownMove),
    ] {
        let error = labyrinth.parse_moves(text).unwrap_err();
        assert_eq!(
            (error.line(), error.column(), error.kind()),
            (line, column, kind),
            "{text}"
        );
    }
    let presses = [Move::Rotate; 250];
    assert_eq!(
        labyrinth.parse_moves(&labyrinth.narrate(&presses).unwrap()).unwrap(),
        presses
    );
    assert_eq!(
        labyrinth.narrate(&expected.moves()[1..]),
        Err(IllegalMove::NoDoor(Cell::new(0, 0)))
    );
}

#[test]
fn a_route_is_drawn_through_the_blocks_as_they_stand_at_its_start() {
    let labyrinth: Labyrinth = "1 3\n|||\n1 1\n1 3".parse().unwrap();
    let turned = theseus::solve_from(&labyrinth, Position::new(Cell::new(0, 0), 1).unwrap()).unwrap();
    assert_eq!(labyrinth.draw_route(&turned).lines().next(), Some("S- → - →T-"));
}
