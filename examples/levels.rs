//! Makes levels of a wanted difficulty: it places pieces, builds the table, takes the hardest start, and drops the
//! pieces that do not matter.

use clap::{Parser, ValueEnum};
use fastrand::Rng;
use puzzle_search::Search;
use puzzle_search::blocks::{self, Builder, Level, Puzzle};
use puzzle_search::grid::Cell;
use std::error::Error;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

/// A board with more positions than this is passed over.
const MAX_POSITIONS: usize = 30_000;
/// How many boards are tried for one level, and for how many in a row one line of changes may fail to gain.
const MAX_TRIES: usize = 20_000;
const PATIENCE: usize = 150;

/// Prints levels as text that the example `solve` reads. The same seed gives the same levels.
#[derive(Parser)]
#[command(name = "levels", version)]
struct Options {
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The least number of moves, or a range such as 10-15
    #[arg(long, default_value = "20", value_parser = range)]
    moves: RangeInclusive<u32>,
    /// How many levels
    #[arg(long, default_value_t = 1)]
    count: usize,
    #[arg(long, default_value = "rush-hour")]
    kind: Kind,
}

fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let ends = ["..=", "..", "-"].into_iter().find_map(|sign| text.split_once(sign));
    let (least, most) = ends.map_or((text, Ok(u32::MAX)), |(least, most)| (least, most.parse()));
    let range = least.parse().ok().zip(most.ok()).map(|(least, most)| least..=most);
    range
        .filter(|range| !range.is_empty())
        .ok_or("expected a number, or the least and the most, as in 10-15")
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// Vehicles on 6x6
    RushHour,
    /// Blocks on 5x4, of which the largest must reach the bottom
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

impl Kind {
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
        let least_blanks = if self == Self::RushHour { rng.usize(6..12) } else { 2 };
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

    /// The start that is farthest from the goal, within `most` moves, among all that `pieces` can reach; and its moves.
    fn hardest(self, pieces: &Pieces, most: u32) -> Option<(Pieces, u32)> {
        let puzzle = self.puzzle(pieces)?;
        let table = Search::new(&puzzle).max_states(MAX_POSITIONS).distance_table().ok()?;
        let moves = table.max_distance()?.min(most);
        let mut placed = puzzle.at(table.states_at(moves).next()?)?.board().pieces().to_vec();
        placed.sort_by_key(|piece| piece.name() != "A");
        Some((placed.iter().map(|piece| piece.cells().to_vec()).collect(), moves))
    }

    /// `pieces` without those whose absence leaves the level as hard.
    fn lean(self, mut pieces: Pieces, moves: u32) -> Pieces {
        for index in (1..pieces.len()).rev() {
            let piece = pieces.remove(index);
            let solution = self.puzzle(&pieces).and_then(|puzzle| blocks::solve(&puzzle).ok()?);
            if solution.is_none_or(|solution| solution.cost() < moves.into()) {
                pieces.insert(index, piece);
            }
        }
        pieces
    }

    /// Keeps each change that leaves the level as hard or harder, and starts afresh when it is stuck.
    fn level(self, moves: &RangeInclusive<u32>, known: &[(Puzzle, u32)], rng: &mut Rng) -> Option<(Puzzle, u32)> {
        let bare = (vec![self.parts().1], 0);
        let mut best = bare.clone();
        let mut failures: usize = 0;
        for _ in 0..MAX_TRIES {
            let tried = self
                .hardest(&self.changed(best.0.clone(), rng), *moves.end())
                .filter(|tried| tried.1 >= best.1);
            failures = if tried.as_ref().is_some_and(|tried| tried.1 > best.1) {
                0
            } else {
                failures + 1
            };
            best = tried.unwrap_or(best);
            if moves.contains(&best.1) {
                let level = (self.puzzle(&self.lean(best.0, best.1))?, best.1);
                if !known.contains(&level) {
                    return Some(level);
                }
                best = bare.clone();
            } else if failures > PATIENCE {
                best = bare.clone();
            }
        }
        None
    }
}

fn run(options: &Options, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let mut rng = Rng::with_seed(options.seed);
    let mut levels: Vec<(Puzzle, u32)> = Vec::new();
    for number in 1..=options.count {
        let (puzzle, moves) = (options.kind.level(&options.moves, &levels, &mut rng)).ok_or_else(|| {
            format!(
                "found no level of {} moves in {MAX_TRIES} tries; ask for fewer",
                options.moves.start()
            )
        })?;
        let level = Level::new(puzzle.clone()).with_title(format!("Level {number}"));
        writeln!(out, "{}", level.with_note(format!("moves: {moves}")))?;
        levels.push((puzzle, moves));
    }
    Ok(())
}

fn main() -> ExitCode {
    let result = run(&Options::parse(), &mut io::stdout());
    result
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_are_as_hard_as_asked_and_the_same_for_one_seed() {
        for kind in [Kind::RushHour, Kind::Blocks] {
            let [text, again] = [(); 2].map(|()| {
                let mut out = Vec::new();
                run(
                    &Options {
                        seed: 7,
                        moves: range("12-13").unwrap(),
                        count: 2,
                        kind,
                    },
                    &mut out,
                )
                .unwrap();
                String::from_utf8(out).unwrap()
            });
            let levels = blocks::parse_all(&text).unwrap();
            assert!(text == again && levels.len() == 2 && levels[0] != levels[1], "{text}");
            assert!(
                levels
                    .iter()
                    .all(|level| (12..=13).contains(&blocks::solve(level).unwrap().unwrap().steps())),
                "{text}"
            );
        }
    }
}
