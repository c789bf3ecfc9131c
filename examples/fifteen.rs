//! The 15-puzzle by IDA*, written as a problem of your own would be. Run it with `--help` for the ways to give one.

use puzzle_search::grid::{Cell, Direction};
use puzzle_search::{Search, SearchProblem};
use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

const GOAL: &str = "The goal is 0 1 2 … 15 in reading order, with the blank, 0, first. \
    For the blank last, use the example `solve`.";
const USAGE: &str = "Usage:
  fifteen                      Korf's instance 12
  fifteen 1 0 2 3 … 15         sixteen tiles
  fifteen korf100.txt 12 19    instances of a file, or all of them
A line of a file holds sixteen tiles, or a number, sixteen tiles and perhaps the published length.";

/// From Richard Korf, "Depth-first iterative-deepening", 1985.
const KORF_12: &str = "12  14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15  45";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    /// Four bits a cell.
    tiles: u64,
    blank: u8,
    /// The Manhattan distance of all tiles from their goals, updated by each move.
    distance: u8,
}

struct Fifteen {
    start: Position,
    /// For each cell, where the blank can go from it.
    neighbours: [Vec<(Direction, u8)>; 16],
    is_odd: bool,
}

/// The steps between two cells.
fn apart(a: u8, b: u8) -> u8 {
    (a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)
}

impl Fifteen {
    fn new(tiles: &[u8]) -> Result<Self, String> {
        if tiles.len() != 16 || !(0..16).all(|tile| tiles.contains(&tile)) {
            return Err(format!("found the tiles {tiles:?}; expected each of 0 to 15 once"));
        }
        let cells = || (0u8..).zip(tiles.iter().copied());
        let start = Position {
            tiles: cells().map(|(cell, tile)| u64::from(tile) << (4 * cell)).sum(),
            blank: cells().filter(|&(_, tile)| tile == 0).map(|(cell, _)| cell).sum(),
            distance: cells()
                .filter(|&(_, tile)| tile != 0)
                .map(|(cell, tile)| apart(cell, tile))
                .sum(),
        };
        let neighbours = std::array::from_fn(|cell| {
            let step = |direction| {
                Cell::new(cell / 4, cell % 4)
                    .step(direction)
                    .filter(|to| to.row < 4 && to.col < 4)
            };
            Direction::ALL
                .into_iter()
                .filter_map(|direction| step(direction).map(|to| (direction, (to.row * 4 + to.col) as u8)))
                .collect()
        });
        // A move is one swap and takes the blank one step, so these two parities change together.
        let inversions: usize = (0..16)
            .map(|at| tiles[..at].iter().filter(|&&tile| tile > tiles[at]).count())
            .sum();
        Ok(Self {
            start,
            neighbours,
            is_odd: inversions % 2 != usize::from(apart(start.blank, 0) % 2),
        })
    }
}

impl SearchProblem for Fifteen {
    type State = Position;
    /// The direction in which the blank goes.
    type Move = Direction;

    fn start(&self) -> Position {
        self.start
    }

    fn is_goal(&self, position: &Position) -> bool {
        position.distance == 0
    }

    fn successors(&self, &Position { tiles, blank, distance }: &Position, mut emit: impl FnMut(Direction, Position)) {
        for &(direction, cell) in &self.neighbours[usize::from(blank)] {
            let tile = tiles >> (4 * cell) & 15;
            let distance = distance + apart(blank, tile as u8) - apart(cell, tile as u8);
            emit(
                direction,
                Position {
                    tiles: tiles ^ tile << (4 * cell) ^ tile << (4 * blank),
                    blank: cell,
                    distance,
                },
            );
        }
    }

    fn heuristic(&self, position: &Position) -> u32 {
        position.distance.into()
    }

    fn is_unsolvable(&self) -> bool {
        self.is_odd
    }
}

fn words_of(line: &str) -> Vec<&str> {
    line.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect()
}

fn has_each_tile(words: &[&str]) -> bool {
    (0..16).all(|tile: u8| words.iter().any(|word| word.parse() == Ok(tile)))
}

/// The answer for a line of sixteen tiles, which may stand between a number and a published length.
fn solve(line: &str) -> Result<String, Box<dyn Error>> {
    let words: Vec<&str> = words_of(line);
    let (label, tiles, published) = match words.len() {
        17 if has_each_tile(&words[..16]) => {
            return Err(
                "found seventeen numbers that begin with all the tiles; expected sixteen, or a label before them"
                    .into(),
            );
        }
        17 | 18 => (format!("{}: ", words[0]), &words[1..17], words.get(17)),
        _ => (String::new(), &words[..], None),
    };
    let tile = |word: &&str| {
        word.parse()
            .map_err(|_| format!("found {word:?}; expected a tile from 0 to 15"))
    };
    let mut search = Search::new(Fifteen::new(
        &tiles.iter().map(tile).collect::<Result<Vec<u8>, String>>()?,
    )?);
    let Some(solution) = search.ida_star()? else {
        return Ok(format!("{label}unsolvable: an odd permutation of this goal"));
    };

    let directions: Vec<String> = solution.moves().iter().map(Direction::to_string).collect();
    let published = published.map_or(String::new(), |length| format!(" (published: {length})"));
    let steps = solution.steps();
    let expanded = search.stats().expanded();
    let elapsed = search.stats().elapsed();
    Ok(format!(
        "{label}{steps} moves{published}, {expanded} expansions in {elapsed:.1?}. The blank goes: {}",
        directions.join(" ")
    ))
}

fn run() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let lines: Vec<String> = match args.split_first() {
        None => vec![KORF_12.into()],
        Some((flag, _)) if flag == "--help" || flag == "-h" => return Ok(writeln!(io::stdout(), "{USAGE}\n{GOAL}")?),
        Some((first, _)) if first.chars().all(|c| c.is_ascii_digit() || " ,".contains(c)) => {
            let line = args.join(" ");
            match words_of(&line).len() {
                16 => vec![line],
                count => return Err(format!("found {count} numbers; expected just the sixteen tiles").into()),
            }
        }
        Some((path, numbers)) => {
            let text = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
            let all = text
                .lines()
                .map(str::trim)
                .filter(|line| !line.is_empty() && !line.starts_with('#'));
            let numbered = |number: &String| {
                let found = all.clone().find(|line| line.split_whitespace().next() == Some(number));
                found
                    .map(String::from)
                    .ok_or(format!("{path} has no instance {number}"))
            };
            if numbers.is_empty() {
                all.map(String::from).collect()
            } else {
                numbers.iter().map(numbered).collect::<Result<_, _>>()?
            }
        }
    };
    writeln!(io::stdout(), "{GOAL}")?;
    lines
        .iter()
        .try_for_each(|line| Ok(writeln!(io::stdout(), "{}", solve(line)?)?))
}

fn main() -> ExitCode {
    run()
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_published_instance_has_its_published_length() {
        assert!(solve(KORF_12).unwrap().starts_with("12: 45 moves (published: 45)"));
    }

    #[test]
    fn one_swap_makes_an_instance_unsolvable() {
        assert!(
            solve("1 14 9 6 4 8 12 5 7 2 3 0 10 11 13 15")
                .unwrap()
                .starts_with("unsolvable")
        );
        assert!(
            solve("1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15")
                .unwrap()
                .starts_with("1 moves")
        );
    }

    #[test]
    fn the_hooks_are_honest() {
        let puzzle = Fifteen::new(&[4, 1, 2, 3, 5, 0, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]).unwrap();
        assert!(puzzle_search::audit(&puzzle, 20_000).is_ok());
        // The audit sees the goal, so it can tell a lie.
        assert!(puzzle_search::audit(&Fifteen { is_odd: true, ..puzzle }, 20_000).is_err());
    }

    #[test]
    fn a_list_that_could_be_read_two_ways_is_refused() {
        assert!(solve("1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15 1").is_err());
    }
}
