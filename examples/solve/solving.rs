//! Runs the searches, under the limits and with a sign of life.

use crate::Fallible;
use crate::input::{Sliding, Task};
use crate::options::Options;
use indicatif::{HumanCount, ProgressBar};
use puzzle_search::theseus::{self, Labyrinth};
use puzzle_search::{Bounded, Solution, Stats, StopReason, blocks};
use std::time::Duration;

/// A search that ends sooner shows no progress.
const QUIET_TIME: Duration = Duration::from_millis(300);
/// With no limit given, a board gets its best answer within a minute.
const USUAL_TIME: Duration = Duration::from_secs(50);

pub enum Answer {
    Sliding(Box<Sliding>, Bounded<blocks::Position, blocks::Move>),
    Labyrinth(Labyrinth, Option<Solution<theseus::Position, theseus::Move>>),
}

impl Answer {
    /// The limit that came before the proof.
    pub fn stop_reason(&self) -> Option<StopReason> {
        if let Self::Sliding(_, best) = self {
            best.stop_reason()
        } else {
            None
        }
    }
}

/// Solves the tasks in turn, with one solver, which keeps its tables.
pub fn solver(options: &Options) -> impl FnMut(Task) -> Fallible<Answer> {
    // It draws on standard error, and only if that is a terminal.
    let spinner = ProgressBar::new_spinner();
    let shown = spinner.clone();
    let walker = theseus::Solver::new()
        .timeout(options.time_limit.unwrap_or(Duration::MAX))
        .max_memory(options.memory.unwrap_or(usize::MAX));
    let time = options.time_limit.unwrap_or(if options.memory.is_some() {
        Duration::MAX
    } else {
        USUAL_TIME
    });
    let slider = blocks::Solver::new()
        .timeout(time)
        .max_memory(options.memory.unwrap_or(blocks::DEFAULT_MAX_MEMORY));
    let mut slider = slider.on_progress(move |stats| show(&shown, stats));
    move |task| match task {
        Task::Sliding(task) => {
            spinner.reset();
            let best = slider.best(&task.puzzle);
            spinner.finish_and_clear();
            Ok(Answer::Sliding(task, best?))
        }
        Task::Labyrinth(labyrinth) => {
            let solution = walker.solve(&labyrinth)?;
            Ok(Answer::Labyrinth(labyrinth, solution))
        }
    }
}

fn show(spinner: &ProgressBar, stats: &Stats) {
    if stats.elapsed() > QUIET_TIME {
        let found = stats
            .best_cost()
            .map_or("none yet".into(), |moves| format!("{moves} moves"));
        spinner.set_message(format!(
            "{found}; at least {}; {} positions",
            stats.depth(),
            HumanCount(stats.expanded())
        ));
        spinner.tick();
    }
}
