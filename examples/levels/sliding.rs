//! Makes a sliding-block level: it places pieces, builds the table, takes the hardest start, and drops the pieces that do
//! not matter.

use crate::{Board, Level, Wish};
use fastrand::Rng;
use puzzle_search::Search;
use puzzle_search::blocks::{Builder, Puzzle};
use puzzle_search::grid::Cell;

/// How many boards are tried for one level; and how many, if an easier one is at hand that will do.
const MAX_TRIES: usize = 20_000;
const FAIR_TRIES: usize = 2000;
/// For how many boards in a row one line of changes may fail to gain.
const MAX_FAILURES: usize = 150;

#[derive(Clone, Copy, PartialEq)]
pub enum Tray {
    RushHour,
    Blocks,
}

/// Rows and columns.
type Size = (usize, usize);
/// The cells of each piece. The first must reach the goal.
type Pieces = Vec<Vec<Cell>>;

fn rectangle(origin: Cell, (rows, cols): Size) -> Vec<Cell> {
    (0..rows * cols)
        .map(|at| Cell::new(origin.row + at / cols, origin.col + at % cols))
        .collect()
}

impl Tray {
    /// The size of the board, the main piece at its goal, and the sizes of the others.
    fn parts(self) -> (Size, Vec<Cell>, &'static [Size]) {
        match self {
            Self::RushHour => (
                (6, 6),
                rectangle(Cell::new(2, 4), (1, 2)),
                &[(1, 2), (2, 1), (1, 2), (2, 1), (1, 3), (3, 1)],
            ),
            Self::Blocks => ((5, 4), rectangle(Cell::new(3, 1), (2, 2)), &[(1, 1), (1, 2), (2, 1)]),
        }
    }

    /// A board with more positions than this is skipped. A level of Rush Hour takes many tries, above all one with a
    /// single solution, so each try must be quick. The price is that the hardest levels are missed.
    fn max_positions(self, wish: &Wish) -> usize {
        match self {
            Self::RushHour if wish.is_unique => 1000,
            Self::RushHour => 5000,
            Self::Blocks => 30_000,
        }
    }

    /// Whether to give up, if the hardest board of this many `tries` has taken `most_moves`. That is after a few seconds if
    /// it is far too easy, and within about a minute if it is nearly hard enough.
    fn is_hopeless(self, wish: &Wish, tries: usize, most_moves: u32) -> bool {
        let is_far_off = most_moves < wish.least / 2;
        let max_tries = match (self, is_far_off) {
            (Self::RushHour, true) => 1000,
            (Self::RushHour, false) => 8000,
            (Self::Blocks, true) => 400,
            (Self::Blocks, false) => 1200,
        };
        most_moves < wish.least && tries >= max_tries
    }

    /// `None` if the pieces overlap or stick out.
    fn puzzle(self, pieces: &Pieces) -> Option<Puzzle> {
        let ((rows, cols), goal, _) = self.parts();
        let named = ('A'..).zip(pieces.iter().cloned());
        let builder = named.fold(Builder::new(rows, cols), |builder, (name, cells)| {
            builder.piece(name, cells)
        });
        let puzzle = builder.goal("A", goal[0]).build().ok()?;
        Some(if self == Self::RushHour {
            puzzle.lengthwise_only()
        } else {
            puzzle
        })
    }

    /// `pieces` with a few taken off, and as many put on as chance allows.
    fn changed(self, mut pieces: Pieces, rng: &mut Rng) -> Pieces {
        let ((rows, cols), _, sizes) = self.parts();
        for _ in 0..rng.usize(1..=2).min(pieces.len() - 1) {
            pieces.remove(rng.usize(1..pieces.len()));
        }
        let least_blanks = if self == Self::RushHour { rng.usize(5..10) } else { 2 };
        for _ in 0..100 {
            let cells = rectangle(
                Cell::new(rng.usize(..rows), rng.usize(..cols)),
                sizes[rng.usize(..sizes.len())],
            );
            let taken = pieces.concat();
            let fits = cells
                .iter()
                .all(|cell| cell.row < rows && cell.col < cols && !taken.contains(cell));
            if fits && taken.len() + cells.len() + least_blanks <= rows * cols {
                pieces.push(cells);
            }
        }
        pieces
    }

    /// The start that is farthest from the goal, as far as the `wish` allows, among all that `pieces` can reach; and its moves.
    fn hardest(self, pieces: &Pieces, wish: &Wish) -> Option<(Pieces, u32)> {
        let puzzle = self.puzzle(pieces)?;
        let table = Search::new(&puzzle)
            .max_states(self.max_positions(wish))
            .distance_table()
            .ok()?;
        let (start, moves) = (0..=table.max_distance()?.min(*wish.moves.end()))
            .rev()
            .find_map(|moves| {
                let mut starts = table.states_at(moves);
                let start = starts.find(|start| !wish.is_unique || table.solution_count(start) == Some(1))?;
                Some((start, moves))
            })?;
        let mut placed = puzzle.at(start)?.board().pieces().to_vec();
        placed.sort_by_key(|piece| piece.name() != "A");
        Some((placed.iter().map(|piece| piece.cells().to_vec()).collect(), moves))
    }

    /// The level of `pieces`, without those whose absence leaves it as hard, and as unique as it is wished.
    fn lean(self, mut pieces: Pieces, wish: &Wish) -> Option<Level> {
        let graded = |pieces: &Pieces| Level::graded(Board::Sliding(self.puzzle(pieces)?));
        let mut level = graded(&pieces)?;
        for index in (1..pieces.len()).rev() {
            let piece = pieces.remove(index);
            let is_as_good =
                |leaner: &Level| leaner.moves == level.moves && (!wish.is_unique || leaner.solutions == Some(1));
            match graded(&pieces).filter(is_as_good) {
                Some(leaner) => level = leaner,
                None => pieces.insert(index, piece),
            }
        }
        Some(level)
    }

    /// Keeps each change that leaves the level as hard or harder, and starts afresh when it is stuck.
    pub fn level(self, wish: &Wish, known: &[Level], rng: &mut Rng) -> Option<Level> {
        let bare: Pieces = vec![self.parts().1];
        let mut pieces = bare.clone();
        let mut moves: u32 = 0;
        let mut most_moves: u32 = 0;
        let mut failures: usize = 0;
        let mut best: Option<Level> = None;
        for tries in 0..MAX_TRIES {
            failures += 1;
            let changed = self.changed(pieces.clone(), rng);
            if let Some((start, distance)) = self.hardest(&changed, wish).filter(|&(_, distance)| distance >= moves) {
                if distance > moves {
                    failures = 0;
                }
                pieces = start;
                moves = distance;
                most_moves = most_moves.max(moves);
                if moves >= best.as_ref().map_or(wish.least, |best| best.moves + 1) {
                    best = self
                        .lean(pieces.clone(), wish)
                        .filter(|level| !known.contains(level))
                        .or(best);
                }
            }
            let will_do = |best: &Level| wish.moves.contains(&best.moves) || tries >= FAIR_TRIES;
            if best.as_ref().is_some_and(will_do) || self.is_hopeless(wish, tries, most_moves) {
                break;
            }
            if failures > MAX_FAILURES {
                pieces.clone_from(&bare);
                moves = 0;
                failures = 0;
            }
        }
        best
    }
}
