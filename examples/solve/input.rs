//! Gets the text, and finds out which puzzle it is.

use crate::Fallible;
use crate::options::{Kind, Options};
use puzzle_search::theseus::{self, Labyrinth};
use puzzle_search::{blocks, huarong};
use std::io::{self, IsTerminal, Read};
use std::path::Path;

pub enum Task {
    Huarong(huarong::Puzzle),
    Blocks(blocks::Puzzle),
    Labyrinth(Labyrinth),
}

impl Task {
    /// The task under the rules of the command line, which go before those of the text.
    pub fn with_rules(self, options: &Options) -> Fallible<Self> {
        match (self, options.metric, options.exit) {
            (Self::Huarong(puzzle), metric, exit) => {
                let (metric, exit) = (metric.unwrap_or(puzzle.board().metric()), exit.unwrap_or(puzzle.exit()));
                Ok(Self::Huarong(puzzle.with_metric(metric).with_exit(exit)))
            }
            (_, _, Some(_)) => Err("--exit is only for Huarong Road".into()),
            (Self::Blocks(puzzle), Some(metric), None) => Ok(Self::Blocks(puzzle.with_metric(metric))),
            (Self::Labyrinth(_), Some(_), None) => Err("--metric is not for labyrinths".into()),
            (task, None, None) => Ok(task),
        }
    }
}

/// The text of `file`, or of a pipe; `None` if there is neither.
pub fn given(file: Option<&Path>) -> Fallible<Option<String>> {
    if file.is_none() && io::stdin().is_terminal() {
        return Ok(None);
    }
    Ok(Some(read(file)?).filter(|text| file.is_some() || !text.is_empty()))
}

/// The text of `file`, or else of standard input.
pub fn read(file: Option<&Path>) -> Fallible<String> {
    let mut bytes = Vec::new();
    match file.filter(|path| path.as_os_str() != "-") {
        Some(path) => bytes = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?,
        None => drop(io::stdin().read_to_end(&mut bytes)?),
    }
    // Windows saves "Unicode text" as UTF-16.
    let unit: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        // In a title, a byte of another encoding does no harm; in a puzzle, the reader names its place.
        _ => {
            return Ok(
                String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
            );
        }
    };
    Ok(String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<u16>>()))
}

/// The puzzles of `text`. If no reader takes it, the error is that of the likeliest kind.
pub fn recognise(text: &str, options: &Options) -> Fallible<Vec<Task>> {
    let parse = |kind: Kind| -> Fallible<Vec<Task>> {
        Ok(match kind {
            Kind::Huarong => vec![Task::Huarong(text.parse()?)],
            Kind::Blocks => vec![Task::Blocks(text.parse()?)],
            Kind::Labyrinth => match theseus::parse_all(text)? {
                none if none.is_empty() => vec![Task::Labyrinth(text.parse()?)],
                cases => cases.into_iter().map(Task::Labyrinth).collect(),
            },
        })
    };
    let tasks = match (options.notation, options.kind) {
        (Some(notation), _) => {
            huarong::Puzzle::parse_as(text, notation).map(|puzzle| vec![Task::Huarong(puzzle)]).map_err(Box::from)
        }
        (None, Some(kind)) => parse(kind),
        (None, None) => parse(likeliest(text)).or_else(|error| {
            [Kind::Labyrinth, Kind::Huarong, Kind::Blocks].into_iter().find_map(|kind| parse(kind).ok()).ok_or(error)
        }),
    };
    let hint = if text.contains('\u{fffd}') { " (the text is not UTF-8; save it as that)" } else { "" };
    tasks.map_err(|error| {
        format!("{error}{hint}").replace("a call of `Puzzle::parse_as`", "the option --notation").into()
    })
}

fn likeliest(text: &str) -> Kind {
    let lines =
        || text.split(['\n', '\r']).map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
    let is_size = |line: &str| {
        let mut words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        words.clone().count() == 2 && words.all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let has_goal = |line: &str| line.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("goal:"));
    let is_rush_hour = |line: &str| line.split(' ').any(|word| (30..=40).contains(&word.len()) && word.contains("AA"));
    if lines().any(|line| has_goal(line) || is_rush_hour(line)) {
        Kind::Blocks
    } else if lines().any(is_size) {
        Kind::Labyrinth
    } else {
        Kind::Huarong
    }
}
