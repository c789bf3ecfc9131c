//! Runs the searches, under the time limit and with a sign of life.

use crate::Fallible;
use crate::input::Task;
use crate::options::Options;
use indicatif::{HumanCount, ProgressBar};
use puzzle_search::sliding::{self, Board};
use puzzle_search::theseus::{self, Labyrinth};
use puzzle_search::{Search, SearchError, SearchProblem, Solution, StopReason, blocks};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

/// A search that ends sooner shows no progress.
const QUIET_TIME: Duration = Duration::from_millis(300);

pub enum Answer {
    Sliding { kind: &'static str, board: Board, moves: Option<Vec<sliding::Move>> },
    Labyrinth(Labyrinth, Option<Solution<theseus::Position, theseus::Move>>),
}

pub fn solve(task: Task, options: &Options) -> Fallible<Answer> {
    let limit = options.time_limit.unwrap_or(Duration::MAX);
    // It draws on standard error, and only if that is a terminal.
    let spinner = ProgressBar::new_spinner();
    let answer = match task {
        Task::Huarong(puzzle) => slide("huarong", &puzzle, puzzle.board(), limit, &spinner),
        Task::Blocks(puzzle) => slide("blocks", &puzzle, puzzle.board(), limit, &spinner),
        Task::Labyrinth(labyrinth) => walk(labyrinth, limit, &spinner),
    };
    spinner.finish_and_clear();
    answer
}

fn slide(
    kind: &'static str,
    puzzle: &impl SearchProblem<Move = sliding::Move>,
    board: &Board,
    limit: Duration,
    spinner: &ProgressBar,
) -> Fallible<Answer> {
    let mut search = Search::new(puzzle).max_memory(blocks::DEFAULT_MAX_MEMORY).timeout(limit).on_progress(|stats| {
        if stats.elapsed() > QUIET_TIME {
            spinner.set_message(format!("at least {} moves; {} positions", stats.depth(), HumanCount(stats.stored())));
            spinner.tick();
        }
    });
    let found =
        search.astar().map_err(|error| format!("{error}; a solution has at least {} moves", search.stats().depth()))?;
    Ok(Answer::Sliding { kind, board: board.clone(), moves: found.map(|solution| solution.into_parts().1) })
}

/// The kernel takes no limits, so it runs on a thread that can be left behind.
fn walk(labyrinth: Labyrinth, limit: Duration, spinner: &ProgressBar) -> Fallible<Answer> {
    let (began, (sender, receiver)) = (Instant::now(), mpsc::channel());
    std::thread::spawn(move || {
        let solution = theseus::solve(&labyrinth);
        sender.send(Answer::Labyrinth(labyrinth, solution)).is_ok()
    });
    loop {
        match receiver.recv_timeout(QUIET_TIME.min(limit.saturating_sub(began.elapsed()))) {
            Err(RecvTimeoutError::Timeout) if began.elapsed() >= limit => {
                return Err(SearchError::Stopped(StopReason::Timeout).into());
            }
            Err(RecvTimeoutError::Timeout) => {
                spinner.set_message("searching the labyrinth");
                spinner.tick();
            }
            answer => return Ok(answer?),
        }
    }
}
