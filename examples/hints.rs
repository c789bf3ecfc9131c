//! Any sliding-block puzzle in the terminal, with hints from a planner.
//!
//! `cargo run --release --example hints [PUZZLE]`, where the puzzle is a file, a board, or a famous layout's name.

use puzzle_search::blocks::{self, Move, Planner, Puzzle, Solver};
use puzzle_search::huarong::Layout;
use std::error::Error;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;
use std::time::Duration;

const USAGE: &str = "Usage: hints [PUZZLE], with a file, a board such as 413/725/086, or the name of a famous layout";
const HELP: &str = "Bring the pieces to the goal, which is marked with *. Say:
  N down        to move a piece; also `N down right` or `N left 2`
  hint          for a good move
  how far?      for the moves that are left
  undo, quit";
/// How long the player waits for an answer. The next question goes on from there.
const THINKING_TIME: Duration = Duration::from_secs(1);

type Fallible<T> = Result<T, Box<dyn Error>>;

struct Game {
    planner: Planner<'static>,
    played: Vec<Move>,
}

impl Game {
    fn new(puzzle: &Puzzle) -> Self {
        Self {
            planner: Solver::new().timeout(THINKING_TIME).planner(puzzle),
            played: Vec::new(),
        }
    }

    fn answer(&mut self, command: &str) -> Fallible<String> {
        let mv: Move = match command.to_lowercase().trim_end_matches(['?', '!', '.']) {
            question @ ("how far" | "hint" | "help me") => return self.advise(question == "how far"),
            "" | "help" => return Ok(HELP.into()),
            "undo" => self.played.pop().ok_or("There is no move to take back.")?.reversed(),
            _ => {
                let moves = self.planner.puzzle().board().parse_moves(command);
                let moves =
                    moves.map_err(|error| format!("Found {}; expected {}.", error.found(), error.expected()))?;
                self.played.push(*moves.first().ok_or(HELP)?);
                moves[0]
            }
        };
        self.planner.play(mv)?;
        Ok(format!("{:#}", self.planner.puzzle().board()))
    }

    fn advise(&mut self, wants_distance: bool) -> Fallible<String> {
        let best = self.planner.advance()?;
        Ok(match (best.solution(), best.is_proven()) {
            (None, true) => "There is no way out from here.".into(),
            (None, false) => "No way is found yet. Ask again, and the search goes on.".into(),
            (Some(plan), _) if !wants_distance => {
                format!(
                    "Try: {}",
                    self.planner.puzzle().board().describe(&plan.moves()[..1])?[0]
                )
            }
            (Some(plan), true) => format!("Moves to go: {}.", plan.steps()),
            (Some(plan), false) => format!("Moves to go: between {} and {}.", best.lower_bound(), plan.steps()),
        })
    }
}

/// The first level of a file or of a text, or a famous layout.
fn puzzle_of(argument: &str) -> Fallible<Puzzle> {
    if let Some(layout) = Layout::named(argument) {
        return Ok(layout.puzzle().into());
    }
    let levels = match std::fs::read(argument) {
        Ok(bytes) => blocks::parse_levels(&encoding_rs::UTF_8.decode(&bytes).0)?,
        Err(missing) => blocks::parse_levels(&argument.replace("\\n", "\n"))
            .map_err(|error| format!("as a file: {missing}; as a board: {error}"))?,
    };
    Ok(levels[0].puzzle().clone())
}

fn run() -> Fallible<()> {
    let puzzle: Puzzle = match std::env::args().nth(1) {
        Some(flag) if flag == "--help" || flag == "-h" => return Ok(writeln!(io::stdout(), "{USAGE}\n\n{HELP}")?),
        Some(argument) => puzzle_of(&argument)?,
        None => Layout::CLASSIC.puzzle().into(),
    };
    let mut game = Game::new(&puzzle);
    let mut out = io::stdout();
    let mut lines = io::stdin().lock().lines();
    let goal = puzzle
        .board()
        .goal()
        .into_iter()
        .map(|piece| format!("{} to {}", piece.name().escape_debug(), piece.origin()));
    writeln!(
        out,
        "{HELP}\nThe goal: {}.\n\n{:#}",
        goal.collect::<Vec<String>>().join("; "),
        puzzle.board()
    )?;

    while !game.planner.puzzle().board().is_solved() {
        write!(out, "> ")?;
        out.flush()?;
        let is_farewell = |line: &String| ["quit", "q", "exit"].contains(&line.trim().to_lowercase().as_str());
        let Some(line) = lines.next().transpose()?.filter(|line| !is_farewell(line)) else {
            return Ok(());
        };
        writeln!(
            out,
            "{}",
            game.answer(line.trim()).unwrap_or_else(|refusal| refusal.to_string())
        )?;
    }
    let best = Solver::new().timeout(THINKING_TIME).best(&puzzle)?;
    let fewest = format!(
        "{}{}",
        if best.is_proven() { "" } else { "at least " },
        best.lower_bound()
    );
    Ok(writeln!(
        out,
        "Solved! Your moves: {}. The fewest: {fewest}.",
        game.played.len()
    )?)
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
    fn following_the_hints_wins_in_the_fewest_moves() {
        for (text, fewest) in [("张曹曹马/张曹曹马/赵关关黄/赵卒卒黄/卒空空卒", 81), ("413/725/086", 6)]
        {
            // With no clock, so that a busy machine changes nothing.
            let mut game = Game {
                planner: Solver::new().planner(&puzzle_of(text).unwrap()),
                played: Vec::new(),
            };
            assert!(game.answer("曹 down").is_err() && game.answer("undo").is_err());
            for left in (1..=fewest).rev() {
                let hint = game.answer("hint").unwrap();
                game.answer(hint.strip_prefix("Try: ").unwrap()).unwrap();
                game.answer("undo").unwrap();
                assert_eq!(game.answer("how far?").unwrap(), format!("Moves to go: {left}."));
                game.answer(hint.strip_prefix("Try: ").unwrap()).unwrap();
            }
            assert!(game.planner.puzzle().board().is_solved());
        }
    }
}
