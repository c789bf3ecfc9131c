//! Shows an answer as text, as JSON and as a picture.

use crate::Fallible;
use crate::input::Sliding;
use crate::options::Options;
use crate::safe;
use crate::solving::Answer;
use puzzle_search::blocks::{LevelKind, Move, Position, Puzzle};
use puzzle_search::grid::Cell;
use puzzle_search::{Bounded, Solution};
use serde_json::{Value, json};
use std::io::Write;

/// A larger labyrinth is no use drawn in a terminal.
const LARGEST_DRAWN: usize = 50;
const PARITY: &str = "The tiles have the wrong parity for this goal: no moves can swap just two of them.";

pub fn write(answer: &Answer, options: &Options, out: &mut impl Write) -> Fallible<()> {
    #[cfg(feature = "svg")]
    if let Some(path) = &options.svg {
        std::fs::write(path, picture(answer)?).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    if options.json {
        Ok(writeln!(out, "{}", safe::json(&as_json(answer)?))?)
    } else {
        as_text(answer, options, out)
    }
}

fn has_empty_goal(puzzle: &Puzzle) -> bool {
    puzzle.board().goal().is_empty() && puzzle.board().goal_shapes().is_empty()
}

fn rule(puzzle: &Puzzle) -> &'static str {
    if puzzle.board().is_lengthwise() {
        "lengthwise"
    } else {
        "free"
    }
}

/// Says how the text was read, so that a reader sees at once if they meant another puzzle.
fn heading(task: &Sliding, out: &mut impl Write) -> Fallible<()> {
    if let Some(title) = &task.title {
        writeln!(out, "Title: {}", safe::line(title))?;
    }
    for note in &task.notes {
        writeln!(out, "Note: {}", safe::line(note))?;
    }
    let board = task.puzzle.board();
    writeln!(
        out,
        "Read as: {}, {}x{}; rule: {}.",
        task.kind,
        board.rows(),
        board.cols(),
        rule(&task.puzzle)
    )?;
    if let Some(goal) = &task.assumed_goal {
        writeln!(
            out,
            "Assumed goal: {}. For another, add the line `goal:` and a picture.",
            safe::line(goal)
        )?;
    }
    Ok(())
}

/// What is known of the fewest moves, in a sentence.
fn verdict(puzzle: &Puzzle, best: &Bounded<Position, Move>) -> String {
    let metric = puzzle.board().metric();
    match (best.solution().map(Solution::steps), best.is_proven()) {
        (Some(0), _) if has_empty_goal(puzzle) => {
            "Fewest moves: 0. The goal shows no piece, so every position is solved.".into()
        }
        (None, true) if puzzle.has_wrong_parity() => format!("No solution. {PARITY}"),
        (Some(moves), true) => format!("Fewest moves: {moves} ({metric} metric)."),
        (Some(moves), false) => {
            format!(
                "Not proven: {moves} moves; at least {} ({metric} metric).",
                best.lower_bound()
            )
        }
        (None, true) => "No solution.".into(),
        (None, false) => {
            format!(
                "Not proven: no solution found; at least {} moves ({metric} metric).",
                best.lower_bound()
            )
        }
    }
}

fn each_board(puzzle: &Puzzle, moves: &[Move], out: &mut impl Write) -> Fallible<()> {
    let mut now = puzzle.clone();
    write!(out, "{:#}", now.board())?;
    for (line, &mv) in puzzle.board().narrate(moves)?.lines().zip(moves) {
        now = now.play(mv)?;
        write!(out, "\n{line}\n{:#}", now.board())?;
    }
    Ok(())
}

fn as_text(answer: &Answer, options: &Options, out: &mut impl Write) -> Fallible<()> {
    match answer {
        Answer::Sliding(task, best) => {
            heading(task, out)?;
            let puzzle = &task.puzzle;
            let moves = best.solution().map_or(&[][..], Solution::moves);
            if options.boards {
                each_board(puzzle, moves, out)?;
            } else {
                // With its goal shown, the drawing cannot be read back as another puzzle.
                write!(out, "{:#}{}", puzzle.board(), puzzle.board().narrate(moves)?)?;
            }
            writeln!(out, "{}", verdict(puzzle, best))?;
        }
        Answer::Labyrinth(labyrinth, solution) => {
            writeln!(out, "Read as: labyrinth, {}x{}.", labyrinth.rows(), labyrinth.cols())?;
            let Some(solution) = solution else {
                return Ok(writeln!(out, "No solution.")?);
            };
            if labyrinth.rows().max(labyrinth.cols()) <= LARGEST_DRAWN {
                write!(out, "{}", labyrinth.draw_route(solution))?;
            }
            writeln!(
                out,
                "{}Fewest minutes: {}.",
                labyrinth.narrate(solution.moves())?,
                solution.steps()
            )?;
        }
    }
    Ok(())
}

/// `steps` and `moves` are null if there is no solution, or if none was found and `proven` is false.
fn as_json(answer: &Answer) -> Fallible<Value> {
    let cell = |cell: Cell| json!({ "row": cell.row, "col": cell.col });
    Ok(match answer {
        Answer::Sliding(task, best) => {
            let puzzle = &task.puzzle;
            let moves = best.solution().map_or(&[][..], Solution::moves);
            let entries = puzzle
                .board()
                .describe(moves)?
                .into_iter()
                .zip(moves)
                .map(|(named, mv)| {
                    let directions: Vec<String> = named.directions().iter().map(ToString::to_string).collect();
                    json!({
                        "piece": named.piece().name(),
                        "origin": cell(mv.origin()),
                        "destination": cell(mv.destination()),
                        "directions": directions,
                    })
                });
            json!({
                "puzzle": if task.kind == LevelKind::Huarong { "huarong" } else { "blocks" },
                "kind": task.kind.to_string(),
                "title": task.title,
                "notes": task.notes,
                "rule": rule(puzzle),
                "assumed_goal": task.assumed_goal,
                "reason": if has_empty_goal(puzzle) { Some("empty goal") } else { puzzle.has_wrong_parity().then_some("parity") },
                "metric": puzzle.board().metric().to_string(),
                "steps": best.solution().map(Solution::steps),
                "proven": best.is_proven(),
                "lower_bound": best.lower_bound(),
                "moves": best.solution().map(|_| entries.collect::<Vec<Value>>()),
            })
        }
        Answer::Labyrinth(_, solution) => {
            let moves: Option<Vec<String>> = solution
                .as_ref()
                .map(|found| found.moves().iter().map(ToString::to_string).collect());
            json!({ "puzzle": "labyrinth", "steps": moves.as_ref().map(Vec::len), "proven": true, "moves": moves })
        }
    })
}

#[cfg(feature = "svg")]
fn picture(answer: &Answer) -> Fallible<String> {
    use puzzle_search::{SearchProblem, SvgStyle};
    Ok(match answer {
        Answer::Sliding(task, best) => {
            let puzzle = &task.puzzle;
            let style = if best.is_proven() {
                SvgStyle::new()
            } else {
                SvgStyle::new().caption(&verdict(puzzle, best))
            };
            match best.solution() {
                Some(solution) => puzzle.board().svg_animation_with(solution.moves(), &style)?,
                None => puzzle.board().svg_with(&style),
            }
        }
        Answer::Labyrinth(labyrinth, Some(solution)) => labyrinth.svg_animation(solution),
        Answer::Labyrinth(labyrinth, None) => labyrinth.svg(labyrinth.start()),
    })
}
