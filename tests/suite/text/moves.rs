//! Moves as players type and drag them.

use super::notations::AWKWARD_NAMES;
use crate::plain::tray::{METRICS, Tray};
use fastrand::Rng;
use puzzle_search::blocks::{Builder, ParseErrorKind as Kind, Puzzle};
use puzzle_search::grid::Cell;
use puzzle_search::sliding::Obstacle;
use puzzle_search::theseus::{Doors, Move};

#[test]
fn narrated_and_dragged_moves_come_back_whatever_the_names() {
    let mut rng = Rng::with_seed(1);
    let like_moves = [
        "", "", " ", "up", "left", "down", "right", "A", "A up", "A left", "2", "1.", "//",
    ];
    for round in 0..900 {
        let choices: &[&str] = if round % 6 == 0 { &AWKWARD_NAMES } else { &like_moves };
        let tray = Tray::random(&mut rng, 4, 5, 4);
        let named = |builder: Builder, name| builder.piece(*rng.choice(choices).unwrap(), tray.cells_of(name));
        let builder = tray
            .names()
            .into_iter()
            .fold(Builder::new(4, 5), named)
            .goal_any(tray.cells_of('A'));
        let start = builder.build().unwrap().with_metric(METRICS[round / 6 % 3]);
        let mut now = start.clone();
        let mut played = Vec::new();
        while let Some(mv) = rng.choice(now.board().moves()).filter(|_| played.len() < 10) {
            let grabbed = *rng.choice(now.board().piece_at(mv.origin()).unwrap().cells()).unwrap();
            let from = mv.origin();
            let to = mv.destination();
            let dropped = Cell::new(grabbed.row + to.row - from.row, grabbed.col + to.col - from.col);
            assert_eq!(now.board().drag(grabbed, dropped), Ok(mv));
            now = now.play(mv).unwrap();
            played.push(mv);
        }
        let text = start.board().narrate(&played).unwrap();
        assert_eq!(start.board().parse_moves(&text), Ok(played), "{text}");
    }
}

#[test]
fn two_moves_on_one_line_are_not_played_as_one() {
    let puzzle = Puzzle::parse("1 . .\n. . .\n. . .\n2 . .", "1 2 .\n. . .\n. . .\n. . .").unwrap();
    let board = puzzle.board();
    for text in ["1 down, 2 right", "1 down 2 right", "1 down; 2 right", "1 down, 2"] {
        assert_eq!(board.parse_moves(text).unwrap_err().kind(), Kind::BadMove, "{text}");
    }
    for text in [
        "1 down 2, right",
        "1, down down right,",
        "1 row 1 column 1 down 2, right",
    ] {
        assert_eq!(
            board
                .narrate(&board.parse_moves(text).unwrap())
                .unwrap()
                .lines()
                .count(),
            1
        );
    }
}

#[test]
fn a_bad_move_is_refused_with_its_line_and_cause() {
    let puzzle = Puzzle::parse("A#./.../卒.卒", ".../.../..A").unwrap();
    assert_eq!(
        puzzle
            .board()
            .parse_moves("\u{feff}a DOWN\r\n\r\n2) 卒 (row 3, column 1) right // so")
            .unwrap()
            .len(),
        2
    );
    for (text, kind) in [
        ("A right, down", Kind::IllegalMove),
        ("A down, up", Kind::IllegalMove),
        ("A down 99999999999", Kind::BadMove),
        ("Q down", Kind::BadMove),
        ("A", Kind::BadMove),
        ("卒 up", Kind::Ambiguous),
    ] {
        let error = puzzle.board().parse_moves(&format!("\n{text}")).unwrap_err();
        assert_eq!((error.line(), error.kind()), (2, kind), "{text}");
    }
    let obstacle = |row, col| {
        puzzle
            .board()
            .drag(Cell::new(0, 0), Cell::new(row, col))
            .unwrap_err()
            .obstacle()
    };
    assert_eq!(
        [obstacle(0, 0), obstacle(usize::MAX, 0)],
        [Obstacle::Stays, Obstacle::Edge]
    );
}

#[test]
fn a_labyrinths_moves_parse_and_its_doors_are_listed() {
    assert!(
        Move::ALL
            .iter()
            .all(|mv| mv.to_string().to_uppercase().parse() == Ok(*mv))
            && "jump".parse::<Move>().is_err()
    );
    assert_eq!(
        Doors::KINDS.map(Doors::glyph).iter().collect::<String>(),
        "+-|^>v<URDL*"
    );
}
