use super::notations::{AWKWARD_NAMES, SPELLINGS};
use puzzle_search::grid::Cell;
use puzzle_search::huarong::{self, Puzzle, Shape};
use puzzle_search::theseus::{self, Labyrinth};
use unicode_width::UnicodeWidthStr;

#[test]
fn a_narration_can_be_followed_by_names_and_directions_alone() {
    for (_, text) in SPELLINGS {
        let mut puzzle: Puzzle = text.parse().unwrap();
        let solution = huarong::solve(&puzzle).unwrap();
        let named = puzzle.board().describe(solution.moves()).unwrap();
        let lines = puzzle.board().narrate(solution.moves()).unwrap();
        assert_eq!(lines.lines().count(), 81);
        puzzle = puzzle.with_metric(huarong::Metric::Step);
        for (mv, line) in named.iter().zip(lines.lines()) {
            let pieces = puzzle.board().pieces();
            let namesakes = pieces.iter().filter(|piece| piece.name() == mv.piece().name()).count();
            assert!(
                pieces.contains(mv.piece()) && line.contains("(row") == (namesakes > 1),
                "{line}"
            );
            let mut at = mv.piece().cells()[0];
            for &direction in mv.directions() {
                let next = at.step(direction).unwrap();
                puzzle = puzzle.play(huarong::Move::new(at, next).unwrap()).unwrap();
                at = next;
            }
        }
        assert_eq!(huarong::solve(&puzzle).unwrap().steps(), 0);
    }
}

#[test]
fn moves_are_told_in_the_users_own_names() {
    let puzzle: Puzzle = "空空空空/空曹曹卒/卒操操卒/空关羽卒/空空空卒".parse().unwrap();
    let between = |from: [usize; 2], to: [usize; 2]| {
        huarong::Move::new(Cell::new(from[0], from[1]), Cell::new(to[0], to[1])).unwrap()
    };
    let moves = [between([3, 1], [4, 0]), between([2, 0], [0, 0])];
    assert_eq!(
        puzzle.board().narrate(&moves).unwrap(),
        "1. 关羽 down, left\n2. 卒 (row 3, column 1) up 2\n"
    );
}

#[test]
fn a_drawing_lines_up_whatever_the_names() {
    for name in AWKWARD_NAMES {
        let puzzle = Puzzle::new([
            ("曹", Shape::CaoCao, Cell::new(0, 1)),
            (name, Shape::Standing, Cell::new(3, 0)),
        ])
        .unwrap();
        let drawing = puzzle.board().to_string();
        let widths: Vec<usize> = drawing.lines().map(UnicodeWidthStr::width).collect();
        assert_eq!(widths, [widths[0]; 11], "{drawing}");
    }
}

#[test]
fn a_route_shows_its_steps_and_its_presses() {
    let labyrinth: Labyrinth = "2 3\n+*+\n-+^\n1 3\n1 1".parse().unwrap();
    let route = labyrinth.draw_route(&theseus::solve(&labyrinth).unwrap());
    assert_eq!(
        route.lines().take(3).collect::<Vec<_>>(),
        ["T+   *  S+", " ↑       ↓", " -1← +1← ^3"]
    );
}
