//! Gets the text, and finds out which puzzle it is.

use crate::Fallible;
use crate::options::{Kind, Options};
use puzzle_search::sliding::{ParseError, ParseErrorKind};
use puzzle_search::theseus::{self, Labyrinth};
use puzzle_search::{blocks, huarong};
use std::error::Error;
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

/// The puzzles of `text`. If no reader takes it, the error is that of the kind which came closest.
pub fn recognise(text: &str, options: &Options) -> Fallible<Vec<Task>> {
    let tasks = match (options.notation, options.kind) {
        (Some(notation), _) => {
            huarong::Puzzle::parse_as(text, notation).map(|puzzle| vec![Task::Huarong(puzzle)]).map_err(Box::from)
        }
        (None, Some(kind)) => parse(text, kind),
        (None, None) => of_any_kind(text),
    };
    let hint = if text.contains('\u{fffd}') { " (the text is not UTF-8; save it as that)" } else { "" };
    tasks.map_err(|error| {
        format!("{error}{hint}").replace("a call of `Puzzle::parse_as`", "the option --notation").into()
    })
}

fn parse(text: &str, kind: Kind) -> Fallible<Vec<Task>> {
    Ok(match kind {
        Kind::Huarong => huarong::parse_all(text)?.into_iter().map(Task::Huarong).collect(),
        Kind::Blocks => blocks::parse_all(text)?.into_iter().map(Task::Blocks).collect(),
        Kind::Labyrinth => match theseus::parse_all(text)? {
            none if none.is_empty() => vec![Task::Labyrinth(text.parse()?)],
            cases => cases.into_iter().map(Task::Labyrinth).collect(),
        },
    })
}

fn of_any_kind(text: &str) -> Fallible<Vec<Task>> {
    match [Kind::Labyrinth, Kind::Huarong, Kind::Blocks].map(|kind| parse(text, kind)) {
        [Err(_), Ok(_), Ok(_)] => {
            Err("the text is ambiguous: it is legal as Huarong Road and as another board; say which with --kind".into())
        }
        [Ok(tasks), ..] | [_, Ok(tasks), _] | [.., Ok(tasks)] => Ok(tasks),
        [Err(labyrinth), Err(huarong), Err(blocks)] => Err(match closest(text, &*huarong, &*blocks) {
            Kind::Labyrinth => labyrinth,
            Kind::Huarong => huarong,
            Kind::Blocks => blocks,
        }),
    }
}

/// A labyrinth has its size and its blocks. Huarong Road has rows of four, or a code. The rest is for `blocks`.
fn closest(text: &str, huarong: &(dyn Error + 'static), blocks: &(dyn Error + 'static)) -> Kind {
    let kind = |error: &(dyn Error + 'static)| error.downcast_ref::<ParseError>().map(ParseError::kind);
    let rows: Vec<&str> = text.split(['\n', '\r', '/']).map(str::trim).filter(|row| !row.is_empty()).collect();
    let is_size = |row: &str| row.split_whitespace().map(|word| word.parse::<i64>().is_ok()).eq([true, true]);
    let is_blocks = |row: &str| row.chars().filter(|c| "+-|^><vLRUD* ".contains(*c)).count() * 2 > row.len();
    let has_four = |row: &&&str| row.chars().filter(|c| !" ,\t".contains(*c)).count() == 4;
    let has_goal = rows.iter().any(|row| row.to_lowercase().starts_with("goal"));
    let is_misfit = matches!(
        kind(huarong),
        Some(
            ParseErrorKind::RaggedRow
                | ParseErrorKind::MissingRow
                | ParseErrorKind::TrailingText
                | ParseErrorKind::BadSetting
        )
    );
    if rows.windows(2).any(|pair| is_size(pair[0]) && is_blocks(pair[1])) {
        Kind::Labyrinth
    } else if has_goal || kind(blocks) == Some(ParseErrorKind::BadTile) && rows.len() != 5 {
        Kind::Blocks
    } else if !is_misfit
        || rows.is_empty()
        || rows.len() != 4 && 2 * rows.iter().filter(has_four).count() > rows.len()
        || rows.len() == 4 && kind(blocks) == Some(ParseErrorKind::BadShape)
    {
        Kind::Huarong
    } else {
        Kind::Blocks
    }
}
