//! Makes a pack of levels, graded from easy to hard.

mod labyrinth;
mod sliding;

use clap::{Parser, ValueEnum};
use fastrand::Rng;
use indicatif::ProgressBar;
use puzzle_search::blocks::{self, Puzzle};
use puzzle_search::theseus::Labyrinth;
use puzzle_search::{SearchProblem, all_cheapest};
use sliding::Tray;
use std::error::Error;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

/// Prints a pack of levels, the easiest first, as text that the examples `solve` and `hints` read. The same seed gives the
/// same pack. Hard sliding levels are rare, so a pack of them can take a minute.
#[derive(Parser)]
#[command(name = "levels", version)]
struct Options {
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The least number of moves, or a range such as 5-40 to spread the levels over
    #[arg(long, default_value = "20", value_parser = range)]
    moves: RangeInclusive<u32>,
    /// How many levels
    #[arg(long, default_value_t = 1)]
    count: u32,
    #[arg(long, default_value = "rush-hour")]
    kind: Kind,
    /// Only levels with just one shortest solution
    #[arg(long)]
    unique: bool,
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
    /// Theseus's labyrinth
    Labyrinth,
}

/// What one level should be.
struct Wish {
    moves: RangeInclusive<u32>,
    /// If those are out of reach, the hardest level of at least this many moves will do.
    least: u32,
    is_unique: bool,
}

#[derive(PartialEq)]
enum Board {
    Sliding(Puzzle),
    Labyrinth(Labyrinth),
}

#[derive(PartialEq)]
struct Level {
    board: Board,
    moves: u32,
    /// How many shortest solutions it has, up to symmetry; `None` if that overflows.
    solutions: Option<u128>,
}

impl Level {
    /// `None` if it has no solution.
    fn graded(board: Board) -> Option<Self> {
        fn grade(problem: &impl SearchProblem) -> Option<(u32, Option<u128>)> {
            let all = all_cheapest(problem).ok()??;
            Some((all.cost() as u32, all.distinct_count()))
        }
        let (moves, solutions) = match &board {
            Board::Sliding(puzzle) => grade(puzzle)?,
            Board::Labyrinth(labyrinth) => grade(labyrinth)?,
        };
        Some(Self {
            board,
            moves,
            solutions,
        })
    }

    fn print(self, number: usize, out: &mut impl Write) -> io::Result<()> {
        let title = format!("Level {number}");
        let moves = format!("moves: {}", self.moves);
        let solutions = match self.solutions {
            Some(count) => format!("solutions: {count}"),
            None => "solutions: countless".into(),
        };
        match self.board {
            Board::Sliding(puzzle) => {
                let level = blocks::Level::new(puzzle).with_title(title);
                writeln!(out, "{}", level.with_note(moves).with_note(solutions))
            }
            Board::Labyrinth(labyrinth) => writeln!(out, "{title}\n// {moves}\n// {solutions}\n{labyrinth}"),
        }
    }
}

fn make(options: &Options, moves: RangeInclusive<u32>, known: &[Level], rng: &mut Rng) -> Result<Level, String> {
    let wish = Wish {
        moves,
        least: *options.moves.start(),
        is_unique: options.unique,
    };
    let level = match options.kind {
        Kind::RushHour => Tray::RushHour.level(&wish, known, rng),
        Kind::Blocks => Tray::Blocks.level(&wish, known, rng),
        Kind::Labyrinth => labyrinth::level(&wish, known, rng),
    };
    level.ok_or_else(|| match known.len() {
        0 => format!("found no level of {} moves or more; ask for fewer moves", wish.least),
        count => format!("found only {count} such levels; ask for fewer levels, or other moves"),
    })
}

/// The part `index` of `count` equal parts of a range of `moves`.
fn part(moves: &RangeInclusive<u32>, index: u32, count: u32) -> RangeInclusive<u32> {
    let span = u64::from(moves.end() - moves.start()) + 1;
    let border = |index: u32| moves.start() + (span * u64::from(index) / u64::from(count)).min(span - 1) as u32;
    let last = if index + 1 == count {
        *moves.end()
    } else {
        border(index + 1).saturating_sub(1)
    };
    border(index)..=last.max(border(index))
}

/// The hardest level comes first, as it shows how far the range can be met. The others spread up to there.
fn pack(options: &Options) -> Result<Vec<Level>, String> {
    let mut rng = Rng::with_seed(options.seed);
    let mut levels: Vec<Level> = Vec::new();
    let mut range = options.moves.clone();
    let is_open_ended = *range.end() == u32::MAX;
    let progress = ProgressBar::new(options.count.into());
    progress.tick();
    for index in (0..options.count).rev() {
        let moves = if is_open_ended {
            range.clone()
        } else {
            part(&range, index, options.count)
        };
        let level = make(options, moves.clone(), &levels, &mut rng)?;
        if levels.is_empty() && !moves.contains(&level.moves) {
            range = *range.start()..=level.moves;
        }
        levels.push(level);
        progress.inc(1);
    }
    progress.finish_and_clear();
    levels.sort_by_key(|level| level.moves);
    Ok(levels)
}

/// The parts of the wanted range in which a pack with these `moves` has no level. Adjacent parts are joined.
fn missed_parts(options: &Options, moves: &[u32]) -> Vec<RangeInclusive<u32>> {
    let is_open_ended = *options.moves.end() == u32::MAX;
    let mut missed: Vec<RangeInclusive<u32>> = Vec::new();
    for index in (0..options.count).filter(|_| !is_open_ended) {
        let wanted = part(&options.moves, index, options.count);
        if !moves.iter().any(|moves| wanted.contains(moves)) {
            let joined = missed.pop_if(|last| last.end() + 1 >= *wanted.start());
            missed.push(*joined.as_ref().unwrap_or(&wanted).start()..=*wanted.end());
        }
    }
    missed
}

fn run(options: &Options, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let levels = pack(options)?;
    let moves: Vec<u32> = levels.iter().map(|level| level.moves).collect();
    for missed in missed_parts(options, &moves) {
        eprintln!(
            "note: the pack has no level of {} to {} moves",
            missed.start(),
            missed.end()
        );
    }
    for (number, level) in (1..).zip(levels) {
        level.print(number, out)?;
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
    use puzzle_search::theseus;

    #[test]
    fn the_parts_of_a_range_with_no_level_are_listed() {
        let options = Options::parse_from(["levels", "--moves", "1-50", "--count", "5"]);
        assert_eq!(missed_parts(&options, &[3, 5, 21, 22, 30]), [11..=20, 31..=50]);
        assert_eq!(missed_parts(&options, &[1, 20, 21, 40, 50]), []);
    }

    #[test]
    fn a_pack_is_graded_has_one_shortest_solution_each_and_is_the_same_for_one_seed() {
        for kind in [Kind::RushHour, Kind::Blocks, Kind::Labyrinth] {
            let options = Options {
                seed: 7,
                moves: range("3-8").unwrap(),
                count: 3,
                kind,
                unique: true,
            };
            let [text, again] = [(); 2].map(|()| {
                let mut out = Vec::new();
                run(&options, &mut out).unwrap();
                String::from_utf8(out).unwrap()
            });
            assert_eq!(text, again);
            let boards: Vec<Board> = match kind {
                Kind::Labyrinth => theseus::parse_all(&text)
                    .unwrap()
                    .into_iter()
                    .map(Board::Labyrinth)
                    .collect(),
                _ => blocks::parse_all(&text)
                    .unwrap()
                    .into_iter()
                    .map(Board::Sliding)
                    .collect(),
            };
            assert_eq!(boards.len(), 3);
            for (board, moves) in boards.into_iter().zip([3..=4, 5..=6, 7..=8]) {
                let level = Level::graded(board).unwrap();
                assert!(moves.contains(&level.moves) && level.solutions == Some(1), "{text}");
            }
        }
    }
}
