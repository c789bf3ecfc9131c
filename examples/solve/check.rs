//! Judges a solution that somebody has typed.

use crate::Fallible;
use crate::input::Input;
use crate::solving::Answer;
use puzzle_search::theseus::{self, Labyrinth};
use puzzle_search::{SearchProblem, Solution};
use serde_json::json;
use std::io::Write;

/// Writes how good the `typed` moves are. It is an error if they are illegal, or solve nothing.
pub fn judge(answer: &Answer, typed: &Input, as_json: bool, out: &mut impl Write) -> Fallible<()> {
    let (moves, is_solved, least, is_proven): (usize, bool, u64, bool) = match answer {
        Answer::Sliding(task, best) => {
            let moves = task
                .puzzle
                .board()
                .parse_moves(&typed.text)
                .map_err(|error| typed.show(&error))?;
            let end = moves.iter().try_fold(task.puzzle.clone(), |now, &mv| now.play(mv))?;
            (
                moves.len(),
                end.board().is_solved(),
                best.lower_bound(),
                best.is_proven(),
            )
        }
        Answer::Labyrinth(labyrinth, solution) => {
            let (minutes, is_solved) = walk(labyrinth, typed)?;
            (minutes, is_solved, solution.as_ref().map_or(0, Solution::cost), true)
        }
    };
    let excess = (moves as u64).saturating_sub(least);
    let verdict = match (is_solved, excess, is_proven) {
        (false, ..) => "the puzzle is not solved".into(),
        (_, 0, _) => "solved, in the fewest".into(),
        (.., true) => format!("solved, with {excess} more than the fewest, {least}"),
        (.., false) => format!("solved, with at most {excess} more than the fewest, which is at least {least}"),
    };
    if as_json {
        let excess = is_solved.then_some(excess);
        writeln!(
            out,
            "{}",
            json!({ "steps": moves, "solved": is_solved, "excess": excess, "proven": is_proven })
        )?;
    } else {
        writeln!(out, "Legal moves: {moves}; {verdict}.")?;
    }
    if is_solved {
        Ok(())
    } else {
        Err(format!("{}: the moves end before the goal", typed.name).into())
    }
}

/// Plays words such as `right 2, rotate`. Returns the minutes, and whether they end at the target.
fn walk(labyrinth: &Labyrinth, typed: &Input) -> Fallible<(usize, bool)> {
    let (mut position, mut minutes) = (labyrinth.start(), 0);
    for (number, line) in (1..).zip(typed.text.lines()) {
        let fault = |error: &dyn std::error::Error| format!("{}: line {number}: {error}", typed.name);
        let mut words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty()).peekable();
        while let Some(word) = words.next() {
            let mv: theseus::Move = word.parse().map_err(|error| fault(&error))?;
            let count = words
                .next_if(|word| word.starts_with(|c: char| c.is_ascii_digit()))
                .unwrap_or("1");
            for _ in 0..count.parse::<u16>().map_err(|error| fault(&error))? {
                position = labyrinth.play(position, mv).map_err(|error| fault(&error))?;
                minutes += 1;
            }
        }
    }
    Ok((minutes, labyrinth.is_solved(position)))
}
