//! `blocks::solve` against plain breadth-first search, on thousands of tiny boards. Most are symmetric, so they exercise
//! the code that merges mirror images, rests the piece that moved last, and prunes.

use super::levels::replay;
use crate::plain::tray::METRICS;
use fastrand::Rng;
use puzzle_search::blocks::{self, Builder, Metric, Position, Puzzle};
use puzzle_search::grid::Cell;
use puzzle_search::{Search, SearchProblem, from_neighbours};

const SHAPES: [&[(usize, usize)]; 9] = [
    &[(0, 0)],
    &[(0, 0)],
    &[(0, 0), (0, 1)],
    &[(0, 0), (1, 0)],
    &[(0, 0), (0, 1)],
    &[(0, 0), (1, 0)],
    &[(0, 0), (0, 1), (1, 0), (1, 1)],
    &[(0, 0), (0, 1), (1, 0)],
    &[(0, 0), (0, 1), (0, 2)],
];

/// A solved board that is filled with pieces and their mirror images. The goal names the first piece, which is its own
/// image, and sometimes wants the shapes of the next two.
fn solved_board(rng: &mut Rng) -> Option<Puzzle> {
    let rows = rng.usize(2..=4);
    let cols = rng.usize(3..=4 + usize::from(rows < 4));
    let (flips_rows, flips_cols) = [
        (false, true),
        (false, true),
        (true, false),
        (true, true),
        (false, false),
    ][rng.usize(..5)];
    let image = |cell: &Cell| {
        let row = if flips_rows { rows - 1 - cell.row } else { cell.row };
        Cell::new(row, if flips_cols { cols - 1 - cell.col } else { cell.col })
    };
    let least_blanks = rng.usize(2..=5);
    let mut builder = Builder::new(rows, cols);
    let mut taken: Vec<Cell> = Vec::new();
    let mut count = 0;
    for _ in 0..60 {
        let corner = Cell::new(rng.usize(..rows), rng.usize(..cols));
        let shape = SHAPES[rng.usize(..SHAPES.len())].iter();
        let cells: Vec<Cell> = shape
            .map(|(row, col)| Cell::new(corner.row + row, corner.col + col))
            .collect();
        if cells
            .iter()
            .any(|cell| cell.row >= rows || cell.col >= cols || taken.contains(cell))
        {
            continue;
        }
        let images: Vec<Cell> = cells.iter().map(image).collect();
        let shared = images.iter().filter(|cell| cells.contains(cell)).count();
        let pieces = match shared {
            0 if count > 0 => vec![cells, images],
            _ if shared == cells.len() => vec![cells],
            _ => continue,
        };
        if taken.len() + pieces.concat().len() + least_blanks > rows * cols {
            continue;
        }
        let role = rng.usize(..12);
        for piece in pieces {
            taken.extend(&piece);
            let name = format!("p{count}");
            builder = match role {
                _ if count == 0 => builder.goal(&name, piece[0]).piece(name, piece),
                0 => builder.walls(piece),
                1 | 2 => builder.goal_any(piece.clone()).piece(name, piece),
                _ => builder.piece(name, piece),
            };
            count += 1;
        }
    }
    let metric = if rng.usize(..4) > 0 {
        Metric::Piece
    } else {
        METRICS[rng.usize(..3)]
    };
    Some(builder.build().ok()?.with_metric(metric))
}

fn neighbours(puzzle: &Puzzle, position: &Position) -> Vec<Position> {
    let mut all = Vec::new();
    puzzle.successors(position, |_, next| all.push(next));
    all
}

#[test]
fn the_solver_agrees_with_plain_search_on_tiny_symmetric_boards() {
    let mut rng = Rng::with_seed(1);
    let mut compared = 0;
    let mut long = 0;
    while compared < 6000 {
        let Some(solved) = solved_board(&mut rng) else { continue };
        let mut position = solved.start();
        for _ in 0..4 {
            for _ in 0..60 {
                position = rng.choice(neighbours(&solved, &position)).unwrap_or(position);
            }
            if solved.is_goal(&position) {
                continue;
            }
            let puzzle = solved.at(&position).unwrap();
            // This problem has no symmetry and no heuristic.
            let plain = from_neighbours(puzzle.start(), |at| neighbours(&puzzle, at), |at| puzzle.is_goal(at));
            let fewest = Search::new(plain).bfs().unwrap().unwrap().steps();
            let found = blocks::solve(&puzzle).unwrap().unwrap();
            assert_eq!(found.steps(), fewest, "{puzzle}");
            replay(&puzzle, found.moves());
            compared += 1;
            long += usize::from(fewest >= 5);
        }
    }
    assert!(long > 800, "{long}");
}
