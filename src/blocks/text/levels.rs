//! Lists of levels, in one notation or in several.

use super::pairs::{goal_or_level, has_number};
use super::{DIALECT, of_source};
use crate::blocks::ParseErrorKind::{Ambiguous, BadGoal, BadTile, MissingRow, RaggedRow, TooLarge, TrailingText};
use crate::blocks::{Level, LevelKind, ParseError, Puzzle};
use crate::huarong;
use crate::sliding::read::{Parsed, Source, each_level, refuse_long_list};
use crate::text::{Line, Place, lines};

/// Reads a list of puzzles, of up to 128 MiB: one on each line, parted by empty lines or titles, or as they print. Text
/// that holds one puzzle gives one. [`parse_levels`] also gives the titles, and takes layouts of Huarong Road.
///
/// In a list, each goal takes a line `goal:` above it. Settings hold for the level that they stand with, or for all
/// levels if they are a paragraph of their own at the top.
///
/// # Errors
///
/// The first fault, with its line in the whole text. Just two tile puzzles could be a start and its goal; they need a
/// numbered title each.
///
/// ```
/// let levels = puzzle_search::blocks::parse_all(
///     "04 FBBCCoFoGoooAAGooooDDooooEEooooooooo 37\n\
///      11 oGBBoKoGCCJKAAooJKFoHIooFoHIDDooooEE 1204",
/// )?;
/// assert_eq!(levels.len(), 2);
/// # Ok::<(), puzzle_search::blocks::ParseError>(())
/// ```
pub fn parse_all(text: &str) -> Result<Vec<Puzzle>, ParseError> {
    Ok(list(text, false)?.into_iter().map(Level::into_puzzle).collect())
}

/// Reads a list as [`parse_all`] does, and gives each level with its title and its notes. Layouts of
/// [Huarong Road](crate::huarong) may stand among the other boards.
///
/// # Errors
///
/// The first fault, as the notation that got farthest sees it.
///
/// ```
/// use puzzle_search::blocks::{self, LevelKind};
///
/// let levels = blocks::parse_levels("Warm-up\npar: 6\n413\n725\n.86\n\nClassic\nHAAI/HAAI/JBBK/JNOK/P..Q")?;
/// assert_eq!((levels[0].title(), levels[0].notes()), (Some("Warm-up"), &["par: 6".to_owned()][..]));
/// assert_eq!((levels[0].kind(), levels[1].kind()), (LevelKind::Tiles, LevelKind::Huarong));
/// # Ok::<(), blocks::ParseError>(())
/// ```
pub fn parse_levels(text: &str) -> Result<Vec<Level>, ParseError> {
    list(text, true)
}

fn list(text: &str, takes_huarong: bool) -> Parsed<Vec<Level>> {
    refuse_long_list(text)?;
    let as_one = match level(lines(text), takes_huarong) {
        Ok(level) => return Ok(vec![level]),
        Err(error) => error,
    };
    match each_level(text, DIALECT, huarong::ROWS, &|lines| {
        level(lines.iter().copied(), takes_huarong)
    }) {
        Ok(levels) if levels.len() <= 2 && as_one.kind() == Ambiguous => Err(as_one),
        Ok(levels) if matches!(&levels[..], [first, second] if could_be_its_goal(second, first)) => {
            Err(goal_or_level(as_one.reach().1, Ambiguous))
        }
        // A board that is told to get a goal may have a faulty one further down.
        Err(it) if it.kind() == BadGoal && as_one.kind() != TrailingText && as_one.line() >= it.line() => Err(as_one),
        list => list,
    }
}

/// Tiles are mostly solved towards another picture, and a level that is solved already is no level.
fn could_be_its_goal(second: &Level, first: &Level) -> bool {
    let [start, end] = [first, second].map(|level| level.puzzle().board());
    let mut words = second
        .title()
        .into_iter()
        .chain(second.notes().iter().map(String::as_str));
    first.has_assumed_goal()
        && second.has_assumed_goal()
        && (first.kind(), start.rows(), start.cols()) == (second.kind(), end.rows(), end.cols())
        && (first.kind() == LevelKind::Tiles || end.is_solved() && !start.is_solved())
        && !words.any(|words| words.contains(char::is_alphabetic) && has_number(words))
}

fn level<'a>(mut lines: impl Iterator<Item = Line<'a>> + Clone, takes_huarong: bool) -> Parsed<Level> {
    let as_blocks = Source::scan(&mut lines.clone(), DIALECT).and_then(|source| of_source(&source));
    if takes_huarong {
        or_huarong(as_blocks, Source::scan(&mut lines, huarong::DIALECT))
    } else {
        as_blocks
    }
}

fn or_huarong(as_blocks: Parsed<Level>, source: Parsed<Source>) -> Parsed<Level> {
    let last_line = source.as_ref().ok().and_then(|source| source.lines.last());
    let (place, symbols) = last_line.map_or((Place::FIRST, 0), |line| (line.rows[0].place, line.symbols().len()));
    let as_huarong = source.and_then(|source| {
        let (puzzle, titles) = huarong::of_source(&source, None)?;
        Ok(Level::of_huarong(puzzle).described(titles, &source.notes))
    });
    let is_of_size = |error: &ParseError| matches!(error.kind(), RaggedRow | MissingRow | TooLarge);
    match (as_blocks, as_huarong) {
        (Ok(level), Ok(_)) => {
            let found = format!(
                "an ambiguous board: it is legal as {} and as Huarong Road",
                level.kind()
            );
            let expected = "a line `size:` with the rows and the columns, or `notation:` for Huarong Road";
            Err(place.error(Ambiguous, found, expected))
        }
        // Nine tiles with a slip are often a code of Huarong Road.
        (Err(error), Ok(_)) if error.kind() == BadTile && symbols == 9 => Err(error),
        (Ok(level), _) | (_, Ok(level)) => Ok(level),
        // Any size is right for `blocks`, so it knows better what a ragged or a missing row should be.
        (Err(error), Err(other)) if (error.reach(), is_of_size(&error)) > (other.reach(), false) => Err(error),
        (_, Err(other)) => Err(other.read_as("Huarong Road")),
    }
}
