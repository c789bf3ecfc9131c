//! Judges a solution that somebody has typed.

use crate::input::Input;
use crate::solving::Answer;
use crate::{Fallible, safe};
use puzzle_search::blocks::Puzzle;
use puzzle_search::theseus::Labyrinth;
use puzzle_search::{SearchProblem, Solution};
use serde_json::json;
use std::io::Write;

/// What legal moves have led to.
struct Played {
    moves: u64,
    is_solved: bool,
}

/// The first move that cannot be read or played.
struct Refusal {
    line: usize,
    cause: String,
    /// The cause as a terminal shows it, with the file and the location.
    shown: String,
}

/// Writes how good the `typed` moves are. It is an error if they are illegal, or solve nothing.
pub fn judge(answer: &Answer, typed: &Input, as_json: bool, out: &mut impl Write) -> Fallible<()> {
    let moves = moves_alone(&typed.text);
    let (played, least, is_proven) = match answer {
        Answer::Sliding(task, best) => (slide(&task.puzzle, &moves, typed), best.lower_bound(), best.is_proven()),
        Answer::Labyrinth(labyrinth, solution) => (
            walk(labyrinth, &moves, typed),
            solution.as_ref().map_or(0, Solution::cost),
            true,
        ),
    };
    let Played { moves, is_solved } = match played {
        Ok(played) => played,
        Err(Refusal { line, cause, shown }) => {
            if as_json {
                let verdict = json!({ "legal": false, "solved": false, "line": line, "error": cause });
                writeln!(out, "{}", safe::json(&verdict))?;
            }
            return Err(shown.into());
        }
    };

    let excess = moves.saturating_sub(least);
    if as_json {
        let excess = is_solved.then_some(excess);
        let verdict =
            json!({ "legal": true, "steps": moves, "solved": is_solved, "excess": excess, "proven": is_proven });
        writeln!(out, "{verdict}")?;
    } else {
        let verdict = match (is_solved, excess, is_proven) {
            (false, ..) => "the puzzle is not solved".into(),
            (_, 0, _) => "solved, in the fewest".into(),
            (.., true) => format!("solved, with {excess} more than the fewest, {least}"),
            (.., false) => format!("solved, with at most {excess} more than the fewest, which is at least {least}"),
        };
        writeln!(out, "Legal moves: {moves}; {verdict}.")?;
    }
    if is_solved {
        Ok(())
    } else {
        Err(format!("{}: the moves end before the goal", typed.name).into())
    }
}

/// `text` with only its moves, if it is what this program prints. The other lines stay empty, so that line numbers
/// hold.
fn moves_alone(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    if !lines.iter().any(|line| line.starts_with("Read as: ")) {
        return text.into();
    }
    let is_report = |line: &str| {
        let openings = [
            "Title: ",
            "Note: ",
            "Read as: ",
            "Assumed goal: ",
            "Fewest ",
            "Not proven: ",
            "No solution",
        ];
        openings.iter().any(|opening| line.starts_with(opening)) || line.starts_with(['+', '|'])
    };
    // A labyrinth's moves are the line above the verdict. All else is its drawing.
    let verdict = lines.iter().position(|line| line.starts_with("Fewest minutes: "));
    let is_move = |index: usize| verdict.map_or(!is_report(lines[index]), |verdict| index + 1 == verdict);
    let kept: Vec<&str> = (0..lines.len())
        .map(|index| if is_move(index) { lines[index] } else { "" })
        .collect();
    kept.join("\n")
}

fn slide(puzzle: &Puzzle, moves: &str, typed: &Input) -> Result<Played, Refusal> {
    let moves = puzzle.board().parse_moves(moves).map_err(|error| Refusal {
        line: error.line(),
        cause: error.to_string(),
        shown: typed.show(&error),
    })?;
    let end = moves.iter().try_fold(puzzle.clone(), |now, &mv| now.play(mv));
    Ok(Played {
        moves: moves.len() as u64,
        is_solved: end.is_ok_and(|end| end.board().is_solved()),
    })
}

fn walk(labyrinth: &Labyrinth, moves: &str, typed: &Input) -> Result<Played, Refusal> {
    let moves = labyrinth.parse_moves(moves).map_err(|error| Refusal {
        line: error.line(),
        cause: error.to_string(),
        shown: typed.show(&error),
    })?;
    let end = moves
        .iter()
        .try_fold(labyrinth.start(), |now, &mv| labyrinth.play(now, mv));
    Ok(Played {
        moves: moves.len() as u64,
        is_solved: end.is_ok_and(|end| labyrinth.is_solved(end)),
    })
}
