//! Runs the searches, under the limits and with a sign of life.

use crate::Fallible;
use crate::input::Task;
use crate::options::Options;
use indicatif::{HumanCount, ProgressBar};
use puzzle_search::theseus::{self, Labyrinth};
use puzzle_search::{Bounded, Solution, Stats, StopReason, blocks};
use std::time::Duration;

/// A search that ends sooner shows no progress.
const QUIET_TIME: Duration = Duration::from_millis(300);

pub enum Answer {
    Sliding { kind: &'static str, puzzle: blocks::Puzzle, best: Bounded<blocks::Position, blocks::Move> },
    Labyrinth(Labyrinth, Option<Solution<theseus::Position, theseus::Move>>),
}

impl Answer {
    /// The limit that came before the proof.
    pub fn stop_reason(&self) -> Option<StopReason> {
        if let Self::Sliding { best, .. } = self { best.stop_reason() } else { None }
    }
}

/// Solves the tasks in turn, with one solver, which keeps its tables.
pub fn solver(options: &Options) -> impl FnMut(Task) -> Fallible<Answer> {
    let time = options.time_limit.unwrap_or(Duration::MAX);
    // It draws on standard error, and only if that is a terminal.
    let spinner = ProgressBar::new_spinner();
    let shown = spinner.clone();
    let walker = theseus::Solver::new().timeout(time).max_memory(options.memory.unwrap_or(usize::MAX));
    let slider = blocks::Solver::new().timeout(time).max_memory(options.memory.unwrap_or(blocks::DEFAULT_MAX_MEMORY));
    let mut slider = slider.on_progress(move |stats| show(&shown, stats));
    move |task| {
        let (kind, puzzle) = match task {
            Task::Huarong(puzzle) => ("huarong", puzzle.into()),
            Task::Blocks(puzzle) => ("blocks", puzzle),
            Task::Labyrinth(labyrinth) => {
                let solution = walker.solve(&labyrinth)?;
                return Ok(Answer::Labyrinth(labyrinth, solution));
            }
        };
        spinner.reset();
        let best = slider.best(&puzzle);
        spinner.finish_and_clear();
        Ok(Answer::Sliding { kind, best: best?, puzzle })
    }
}

fn show(spinner: &ProgressBar, stats: &Stats) {
    if stats.elapsed() > QUIET_TIME {
        let found = stats.best_cost().map_or("none yet".into(), |moves| format!("{moves} moves"));
        spinner.set_message(format!("{found}; at least {}; {} positions", stats.depth(), HumanCount(stats.expanded())));
        spinner.tick();
    }
}
