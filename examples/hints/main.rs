//! Any sliding-block puzzle or labyrinth in the terminal, with hints.
//!
//! `cargo run --release --example hints [PUZZLE [LEVEL]]`

mod labyrinth;
mod sliding;

use labyrinth::Walk;
use puzzle_search::huarong::Layout;
use puzzle_search::{blocks, theseus};
use sliding::Slide;
use std::error::Error;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;
use std::time::Duration;

const USAGE: &str = "Usage: hints [PUZZLE [LEVEL]]
  PUZZLE        a file, a board such as 413/725/086, or the name of a famous layout
  LEVEL         the number of a level in a pack, from 1";
const COMMANDS: &str = "  hint          for a good move
  how far?      for the moves that are left
  undo, quit";
/// How long the player waits for an answer. The next question goes on from there.
const THINKING_TIME: Duration = Duration::from_secs(1);

type Fallible<T> = Result<T, Box<dyn Error>>;

/// What is known of the solution from here.
enum Advice {
    Unsolvable,
    NoneYet,
    /// The first move of a plan in words, and the bounds on the fewest moves.
    Plan {
        hint: String,
        least: u64,
        most: u64,
    },
}

trait Game {
    /// The goal, and how to say a move.
    fn rules(&self) -> String;
    fn drawing(&self) -> String;
    /// Makes the typed moves: all of them, or none.
    fn play(&mut self, typed: &str) -> Fallible<()>;
    /// Returns whether there was a move to take back.
    fn undo(&mut self) -> Fallible<bool>;
    fn advise(&mut self) -> Fallible<Advice>;
    fn moves_made(&self) -> usize;
    fn is_solved(&self) -> bool;
}

fn answer(game: &mut dyn Game, command: &str) -> Fallible<String> {
    match command.to_lowercase().trim_end_matches(['?', '!', '.']) {
        "" | "help" => return Ok(format!("{}\n{COMMANDS}", game.rules())),
        question @ ("how far" | "hint" | "help me") => {
            return Ok(match game.advise()? {
                Advice::Unsolvable => "The goal cannot be reached from here.".into(),
                Advice::NoneYet => "No solution has been found yet. Ask again, and the search goes on.".into(),
                Advice::Plan { hint, .. } if question != "how far" => format!("Try: {hint}"),
                Advice::Plan { least, most, .. } if least == most => format!("Moves to go: {most}."),
                Advice::Plan { least, most, .. } => format!("Moves to go: between {least} and {most}."),
            });
        }
        "undo" if !game.undo()? => return Err("There is no move to take back.".into()),
        "undo" => {}
        _ => game.play(command)?,
    }
    Ok(game.drawing())
}

/// The level with this `number`, from 1, of a pack in text.
fn level_of(text: &str, number: usize, thinking_time: Duration) -> Fallible<Box<dyn Game>> {
    fn nth<T>(levels: Vec<T>, number: usize) -> Fallible<T> {
        let count = levels.len();
        let level = number.checked_sub(1).and_then(|index| levels.into_iter().nth(index));
        Ok(level.ok_or_else(|| format!("there is no level {number}; the pack has {count}"))?)
    }
    match (theseus::parse_all(text), blocks::parse_levels(text)) {
        (Ok(labyrinths), _) if !labyrinths.is_empty() => Ok(Box::new(Walk::new(nth(labyrinths, number)?))),
        (_, Ok(levels)) => Ok(Box::new(Slide::new(nth(levels, number)?.puzzle(), thinking_time))),
        (Err(error), _) if !error.is_foreign() => Err(error.into()),
        (_, Err(error)) => Err(error.into()),
    }
}

fn game_of(argument: &str, number: usize, thinking_time: Duration) -> Fallible<Box<dyn Game>> {
    if let Some(layout) = Layout::named(argument) {
        return level_of(&layout.puzzle().to_string(), number, thinking_time);
    }
    match std::fs::read(argument) {
        Ok(bytes) => level_of(&encoding_rs::UTF_8.decode(&bytes).0, number, thinking_time),
        Err(missing) => level_of(&argument.replace("\\n", "\n"), number, thinking_time)
            .map_err(|error| format!("as a file: {missing}; as a board: {error}").into()),
    }
}

fn run() -> Fallible<()> {
    let mut out = io::stdout();
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (puzzle, number) = match &arguments[..] {
        [] => (Layout::CLASSIC.name(), 1),
        [flag] if flag == "--help" || flag == "-h" => return Ok(writeln!(out, "{USAGE}")?),
        [puzzle] => (puzzle.as_str(), 1),
        [puzzle, number] => (puzzle.as_str(), number.parse().map_err(|_| USAGE)?),
        _ => return Err(USAGE.into()),
    };
    let mut game = game_of(puzzle, number, THINKING_TIME)?;
    writeln!(out, "{}\n{COMMANDS}\n\n{}", game.rules(), game.drawing())?;

    let mut lines = io::stdin().lock().lines();
    while !game.is_solved() {
        write!(out, "> ")?;
        out.flush()?;
        let is_farewell = |line: &String| ["quit", "q", "exit"].contains(&line.trim().to_lowercase().as_str());
        let Some(line) = lines.next().transpose()?.filter(|line| !is_farewell(line)) else {
            return Ok(());
        };
        let reply = answer(&mut *game, line.trim()).unwrap_or_else(|refusal| refusal.to_string());
        writeln!(out, "{reply}")?;
    }
    write!(out, "Solved! Your moves: {}.", game.moves_made())?;
    while game.undo()? {}
    match game.advise()? {
        Advice::Plan { least, most, .. } if least == most => writeln!(out, " The fewest: {least}.")?,
        Advice::Plan { least, .. } => writeln!(out, " The fewest: at least {least}.")?,
        Advice::Unsolvable | Advice::NoneYet => writeln!(out)?,
    }
    Ok(())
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
    fn the_example_in_the_rules_is_a_legal_move() {
        for text in [
            Layout::CLASSIC.name(),
            "413/725/086",
            "张曹曹马/张曹曹马/赵关关黄/赵卒卒黄/卒空空卒",
        ] {
            let game = &mut *game_of(text, 1, Duration::MAX).unwrap();
            let rules = game.rules();
            let example = rules.lines().nth(1).unwrap().split(" or any other").next().unwrap();
            answer(game, example.trim()).unwrap();
            assert_eq!(game.moves_made(), 1);
        }
    }

    #[test]
    fn following_the_hints_wins_in_the_fewest_moves() {
        for (text, level, fewest) in [
            (Layout::CLASSIC.name(), 1, 81),
            ("张曹曹马/张曹曹马/赵关关黄/赵卒卒黄/卒空空卒", 1, 81),
            ("Level 1\n123/456/708\n\nLevel 2\n413/725/086", 2, 6),
            ("1 3\n|||\n1 1\n1 3\n2 3\n<><\n><>\n1 1\n2 1", 2, 4),
        ] {
            // With no clock, so that a busy machine changes nothing.
            let game = &mut *game_of(text, level, Duration::MAX).unwrap();
            assert!(answer(game, "曹 down").is_err() && answer(game, "undo").is_err());
            for left in (1..=fewest).rev() {
                let hint = answer(game, "hint").unwrap();
                answer(game, hint.strip_prefix("Try: ").unwrap()).unwrap();
                answer(game, "undo").unwrap();
                assert_eq!(answer(game, "how far?").unwrap(), format!("Moves to go: {left}."));
                answer(game, hint.strip_prefix("Try: ").unwrap()).unwrap();
            }
            assert!(game.is_solved() && game.moves_made() == fewest);
            assert!(game_of(text, level + 1, Duration::MAX).is_err());
        }
    }
}
