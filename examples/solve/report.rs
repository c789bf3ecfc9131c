//! Shows an answer as text, as JSON and as a picture.

use crate::Fallible;
use crate::options::Options;
use crate::solving::Answer;
use puzzle_search::grid::Cell;
use serde_json::{Value, json};
use std::io::Write;

/// A larger labyrinth is no use drawn in a terminal.
const LARGEST_DRAWN: usize = 50;

pub fn write(answer: &Answer, options: &Options, out: &mut impl Write) -> Fallible<()> {
    #[cfg(feature = "svg")]
    if let Some(path) = &options.svg {
        std::fs::write(path, picture(answer)?).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    if options.json { Ok(writeln!(out, "{}", as_json(answer)?)?) } else { as_text(answer, out) }
}

fn as_text(answer: &Answer, out: &mut impl Write) -> Fallible<()> {
    match answer {
        Answer::Sliding { board, moves: None, .. } => writeln!(out, "{board}No solution.")?,
        Answer::Sliding { board, moves: Some(moves), .. } => {
            let (words, metric) = (board.narrate(moves)?, board.metric());
            writeln!(out, "{board}{words}Fewest moves: {} ({metric} metric).", moves.len())?;
        }
        Answer::Labyrinth(_, None) => writeln!(out, "No solution.")?,
        Answer::Labyrinth(labyrinth, Some(solution)) => {
            if labyrinth.rows().max(labyrinth.cols()) <= LARGEST_DRAWN {
                write!(out, "{}", labyrinth.draw_route(solution))?;
            }
            let legs = solution.moves().chunk_by(|a, b| a == b).map(|leg| match leg.len() {
                1 => leg[0].to_string(),
                count => format!("{} {count}", leg[0]),
            });
            writeln!(out, "{}\nFewest minutes: {}.", legs.collect::<Vec<String>>().join(", "), solution.steps())?;
        }
    }
    Ok(())
}

/// `steps` and `moves` are null if there is no solution.
fn as_json(answer: &Answer) -> Fallible<Value> {
    let cell = |cell: Cell| json!({ "row": cell.row, "col": cell.col });
    Ok(match answer {
        Answer::Sliding { kind, board, moves } => {
            let described = moves
                .as_ref()
                .map(|moves| board.describe(moves).map(|named| named.into_iter().zip(moves)))
                .transpose()?;
            let listed: Option<Vec<Value>> = described.map(|pairs| {
                let entries = pairs.map(|(named, mv)| {
                    let directions: Vec<String> = named.directions().iter().map(ToString::to_string).collect();
                    json!({
                        "piece": named.piece().name(),
                        "origin": cell(mv.origin()),
                        "destination": cell(mv.destination()),
                        "directions": directions,
                    })
                });
                entries.collect()
            });
            json!({ "puzzle": kind, "metric": board.metric().to_string(), "steps": listed.as_ref().map(Vec::len), "moves": listed })
        }
        Answer::Labyrinth(_, solution) => {
            let moves: Option<Vec<String>> =
                solution.as_ref().map(|found| found.moves().iter().map(ToString::to_string).collect());
            json!({ "puzzle": "labyrinth", "steps": moves.as_ref().map(Vec::len), "moves": moves })
        }
    })
}

#[cfg(feature = "svg")]
fn picture(answer: &Answer) -> Fallible<String> {
    use puzzle_search::SearchProblem;
    Ok(match answer {
        Answer::Sliding { board, moves: Some(moves), .. } => board.svg_animation(moves)?,
        Answer::Sliding { board, moves: None, .. } => board.svg(),
        Answer::Labyrinth(labyrinth, Some(solution)) => labyrinth.svg_animation(solution),
        Answer::Labyrinth(labyrinth, None) => labyrinth.svg(labyrinth.start()),
    })
}
