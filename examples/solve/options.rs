//! The command line.

use clap::{Parser, ValueEnum};
use puzzle_search::huarong::{Exit, Layout, Metric, Notation};
use std::path::PathBuf;
use std::time::Duration;

const AFTER_HELP: &str = "Examples:
  solve levels.txt
  solve 413/725/086
  solve 'AB./.#./...\\ngoal: BA./.../...' --boards

Exit codes:
  0  every answer is proven; \"No solution\" is an answer
  1  bad input; or a limit came first, and the best solution is marked as not proven; or --check found no solution
  2  a wrong option";

/// Finds a shortest solution to Huarong Road, any sliding-block board, Rush Hour or Theseus's labyrinth.
///
/// Given no puzzle, it solves a built-in board and a built-in labyrinth.
#[derive(Parser)]
#[command(name = "solve", version, after_help = AFTER_HELP)]
pub struct Options {
    /// A file, or a board with `/` between its rows; `-` or a pipe for standard input
    #[arg(value_name = "PUZZLE")]
    pub file: Option<PathBuf>,

    /// Solve a famous Huarong layout, by its English or Chinese name
    #[arg(long, value_name = "NAME", value_parser = layout, conflicts_with_all = ["file", "kind", "notation"])]
    pub layout: Option<Layout>,

    /// The kind of puzzle, in place of recognising it
    #[arg(long)]
    pub kind: Option<Kind>,

    /// The notation of a Huarong board: letters, numbers, arrows, sevens, shapes, chinese, chinese-names or code
    #[arg(long, conflicts_with = "kind")]
    pub notation: Option<Notation>,

    /// What counts as one move: piece (the default), slide or step
    #[arg(long)]
    pub metric: Option<Metric>,

    /// Cao Cao's exit: left, middle (the default) or right
    #[arg(long)]
    pub exit: Option<Exit>,

    /// Stop on a puzzle after this many seconds, or `none` [default: 50 for a board, unless --memory is given]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, alias = "timeout")]
    pub time_limit: Option<Duration>,

    /// Give up a proof that needs more memory than this: 512M, 2G, or a number of MiB [default: 1G for a board]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub memory: Option<usize>,

    /// Draw each position of the solution, with `*` on the cells of the goal; not for a labyrinth
    #[arg(long, conflicts_with = "json")]
    pub boards: bool,

    /// Judge the solution in this file: moves as this program prints them, such as `A right 2, down`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["boards", "svg"])]
    pub check: Option<PathBuf>,

    /// Write the solution as an animation, or the start if there is none (needs `--features svg`)
    #[arg(long, value_name = "FILE", value_parser = svg_path)]
    pub svg: Option<PathBuf>,

    /// Print one line of JSON for each puzzle; its rows and columns count from 0
    #[arg(long)]
    pub json: bool,

    /// Answer as for Codeforces 676D: the minutes for each labyrinth, or -1
    #[arg(long, conflicts_with_all = ["layout", "kind", "notation", "metric", "exit", "time_limit", "memory", "boards", "svg", "json", "check"])]
    pub judge: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Kind {
    Huarong,
    Blocks,
    Labyrinth,
}

fn layout(name: &str) -> Result<Layout, String> {
    Layout::named(name).ok_or_else(|| {
        let names = Layout::ALL
            .iter()
            .map(|layout| format!("{} ({})", layout.name(), layout.chinese_name()));
        format!("expected one of: {}", names.collect::<Vec<String>>().join(", "))
    })
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    if text == "none" {
        return Ok(Duration::MAX);
    }
    let seconds = text
        .trim_end_matches('s')
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected seconds, such as 10 or 0.5, or none")
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    let text = text.to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = [("k", 10), ("m", 20), ("", 20), ("g", 30)]
        .into_iter()
        .find(|(name, _)| unit != "b" && unit.trim_end_matches(['i', 'b']) == *name);
    let size = shift.and_then(|(_, shift)| number.trim().parse::<usize>().ok()?.checked_mul(1 << shift));
    size.ok_or("expected a whole number of K, M or G, such as 512M")
}

fn svg_path(path: &str) -> Result<PathBuf, &'static str> {
    if cfg!(feature = "svg") {
        Ok(path.into())
    } else {
        Err("pictures need a build with `--features svg`")
    }
}
