//! Sorts a stack of pancakes in the fewest flips, by IDA* with pattern databases.
//!
//! A table looks at a few pancakes, and takes all others to be alike. Sorting the whole stack sorts those few too, so
//! their flips are never too many: the greatest count among the tables is a heuristic.

use clap::Parser;
use puzzle_search::{PatternDatabase, SearchError, Solution, from_fn, ida_star, rank};
use std::process::ExitCode;

const COUNT: usize = 12;
/// How many pancakes one table looks at.
const FEW: usize = 6;

/// The pancakes from the top, by size from 0.
type Stack = [u8; COUNT];
/// How deep in the stack each of a few pancakes lies.
type Depths = [u8; FEW];

/// Sorts twelve pancakes in the fewest flips.
#[derive(Parser)]
#[command(name = "pancakes", version)]
struct Options {
    /// The sizes 1 to 12, from the top
    #[arg(default_values_t = [7, 2, 11, 5, 9, 1, 12, 4, 8, 3, 10, 6])]
    sizes: Vec<u8>,
}

fn number(depths: Depths) -> usize {
    rank::arrangement(&depths, COUNT)
}

/// The table for the pancakes from the size `first` on.
fn table(first: usize) -> Result<PatternDatabase, SearchError> {
    let home: Depths = std::array::from_fn(|at| (first + at) as u8);
    let flips = |&depths: &Depths| {
        (2..=COUNT as u8).map(move |count| {
            (
                count,
                depths.map(|depth| if depth < count { count - 1 - depth } else { depth }),
            )
        })
    };
    let few = from_fn(home, flips, |depths| *depths == home);
    let count = rank::arrangements(COUNT, FEW).unwrap_or(usize::MAX);
    PatternDatabase::build(
        &few.with_dense(count, |&depths| number(depths))
            .with_goals([home])
            .reversible(),
    )
}

/// A move is the number of pancakes that it turns over.
fn sort(stack: Stack, tables: &[PatternDatabase]) -> Result<Option<Solution<Stack, usize>>, SearchError> {
    let flips = |&stack: &Stack| {
        (2..=COUNT).map(move |count| {
            let mut flipped = stack;
            flipped[..count].reverse();
            (count, flipped)
        })
    };
    let heuristic = |stack: &Stack| {
        let mut depths = [0; COUNT];
        (0..)
            .zip(stack)
            .for_each(|(depth, &size)| depths[usize::from(size)] = depth);
        tables
            .iter()
            .zip(depths.as_chunks().0)
            .filter_map(|(table, &few)| table.get(number(few)))
            .max()
            .unwrap_or(0)
    };
    ida_star(&from_fn(stack, flips, |stack| stack.is_sorted()).with_heuristic(heuristic))
}

fn run(sizes: &[u8]) -> Result<String, Box<dyn std::error::Error>> {
    let stack = Stack::try_from(sizes)
        .ok()
        .filter(|stack| (1..=COUNT as u8).all(|size| stack.contains(&size)));
    let stack = stack
        .ok_or(format!("found {sizes:?}; expected each of 1 to {COUNT} once"))?
        .map(|size| size - 1);
    let tables: Vec<PatternDatabase> = (0..COUNT).step_by(FEW).map(table).collect::<Result<_, _>>()?;
    let solution = sort(stack, &tables)?.ok_or("no solution")?;
    Ok(format!(
        "{} flips, of so many pancakes each: {:?}",
        solution.steps(),
        solution.moves()
    ))
}

fn main() -> ExitCode {
    let result = run(&Options::parse().sizes).inspect(|answer| println!("{answer}"));
    result
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |_| ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_change_the_work_and_not_the_answer() {
        let tables = [table(0).unwrap(), table(FEW).unwrap()];
        let stack = [3, 2, 7, 8, 9, 1, 0, 6, 5, 4, 10, 11];
        let [guided, blind] = [&tables[..], &[]].map(|tables| sort(stack, tables).unwrap().unwrap().steps());
        assert!(guided == blind && guided > 3);
    }
}
