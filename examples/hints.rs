//! Huarong Road in the terminal, with instant hints from one distance table.
//!
//! `cargo run --release --example hints [LAYOUT]`, where the layout is a famous one's name, or a board.

use puzzle_search::grid::Direction;
use puzzle_search::huarong::{Layout, Move, Puzzle};
use puzzle_search::{DistanceTable, SearchProblem};
use std::error::Error;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;

const USAGE: &str =
    "Usage: hints [LAYOUT], with the name of a famous layout or a board such as HAAI/HAAI/JBBK/JNOK/P..Q";
const HELP: &str = "Bring the big piece to the exit in the bottom row. Say:
  N down        to move a piece; also `N down right` or `N left 2`
  how far?      for the moves that are left
  help me       for a best move
  undo, quit";

struct Game {
    table: DistanceTable<Puzzle>,
    now: Puzzle,
    earlier: Vec<Puzzle>,
}

impl Game {
    fn answer(&mut self, command: &str) -> Result<String, Box<dyn Error>> {
        let position = self.now.start();
        match command.to_lowercase().trim_end_matches(['?', '!', '.']) {
            "how far" => {
                let distance = self.table.distance(&position).ok_or("There is no way out from here.")?;
                let ways = self.table.solution_count(&position).map_or("countless".into(), |ways| ways.to_string());
                Ok(format!("Moves to go: {distance}. Shortest ways: {ways}."))
            }
            "help me" => {
                let best = *self.table.best_moves(&position).first().ok_or("There is no way out from here.")?;
                Ok(format!("Try: {}", self.now.board().describe(&[best])?[0]))
            }
            "undo" => {
                self.now = self.earlier.pop().ok_or("There is no move to take back.")?;
                Ok(self.now.board().to_string())
            }
            _ => {
                let next = self.play(command)?;
                self.earlier.push(std::mem::replace(&mut self.now, next));
                Ok(self.now.board().to_string())
            }
        }
    }

    /// Takes a move as the hints word it, or as a name and any directions that end in the same place.
    fn play(&self, command: &str) -> Result<Puzzle, Box<dyn Error>> {
        let (name, rest) = command.split_once(' ').ok_or(HELP)?;
        let way = directions(rest);

        let mut fitting: Vec<(Move, String)> = Vec::new();
        for mv in self.now.board().moves() {
            let named = self.now.board().describe(&[mv])?.remove(0);
            let end =
                way.as_ref().and_then(|way| way.iter().try_fold(mv.origin(), |cell, &direction| cell.step(direction)));
            let is_meant = named.piece().name().eq_ignore_ascii_case(name) && end == Some(mv.destination());
            if is_meant || named.to_string() == command {
                fitting.push((mv, named.to_string()));
            }
        }
        match &fitting[..] {
            [(mv, _)] => Ok(self.now.play(*mv)?),
            [] if way.is_none() => Err(HELP.into()),
            [] => Err(format!("No piece {name} can go there in one move.").into()),
            [(_, first), (_, second), ..] => Err(format!("Say which: `{first}` or `{second}`.").into()),
        }
    }
}

/// The steps of `down, left 2`.
fn directions(words: &str) -> Option<Vec<Direction>> {
    let mut way: Vec<Direction> = Vec::new();
    for word in words.to_lowercase().split([' ', ',']).filter(|word| !word.is_empty()) {
        match word.parse::<u8>() {
            Ok(count) => way.extend(vec![*way.last()?; usize::from(count.checked_sub(1)?)]),
            Err(_) => way.push(Direction::ALL.into_iter().find(|direction| direction.to_string().starts_with(word))?),
        }
    }
    Some(way)
}

fn run() -> Result<(), Box<dyn Error>> {
    let puzzle: Puzzle = match std::env::args().nth(1) {
        Some(flag) if flag == "--help" || flag == "-h" => return Ok(writeln!(io::stdout(), "{USAGE}\n\n{HELP}")?),
        None => Layout::CLASSIC.puzzle(),
        Some(text) => Layout::named(&text).map_or_else(|| text.parse(), |layout| Ok(layout.puzzle()))?,
    };
    let mut game = Game { table: DistanceTable::build(puzzle.clone())?, now: puzzle, earlier: Vec::new() };
    let (mut out, mut lines) = (io::stdout(), io::stdin().lock().lines());
    writeln!(out, "{HELP}\nThe exit: {}.\n\n{}", game.now.exit(), game.now.board())?;

    while !game.now.board().is_solved() {
        write!(out, "> ")?;
        out.flush()?;
        let Some(line) = lines.next().transpose()?.filter(|line| line.trim() != "quit") else { return Ok(()) };
        writeln!(out, "{}", game.answer(line.trim()).unwrap_or_else(|refusal| refusal.to_string()))?;
    }
    let best = game.table.distance(&game.table.problem().start()).unwrap_or(0);
    Ok(writeln!(out, "Free! Your moves: {}. The fewest: {best}.", game.earlier.len())?)
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn following_the_hints_wins_in_the_fewest_moves() {
        let puzzle: Puzzle = "张曹曹马/张曹曹马/赵关关黄/赵卒卒黄/卒空空卒".parse().unwrap();
        let mut game = Game { table: DistanceTable::build(puzzle.clone()).unwrap(), now: puzzle, earlier: Vec::new() };
        assert!(game.answer("曹 down").is_err());
        for left in (1..=81).rev() {
            assert!(game.answer("how far?").unwrap().starts_with(&format!("Moves to go: {left}.")));
            let hint = game.answer("help me").unwrap();
            game.answer(hint.strip_prefix("Try: ").unwrap()).unwrap();
        }
        assert!(game.now.board().is_solved());
    }
}
