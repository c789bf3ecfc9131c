//! Reads pictures of boards. It knows no puzzle.
//!
//! Answering a puzzle that the user did not mean is the worst fault there is, so four rules hold:
//!
//! 1. **Every line is accounted for** ([`line`], [`Source`]). It is a row, a setting, the goal's heading, decoration, a
//!    title or a note, and the titles and notes go to the caller.
//! 2. **A board is never a note** ([`cuts`]). What fits the picture may be a row, and is tried as one.
//! 3. **A word about the rules is never a note** ([`rule_words`]). It is applied or refused.
//! 4. **Every notation reads every cut** ([`agreed`]). Readings that differ are an error.

mod blanks;
mod block_list;
mod cuts;
mod decoration;
mod drawing;
pub(super) mod error;
mod line;
mod list;
mod picture;
mod pieces;
mod row;
mod rule_words;
mod settings;
mod source;
mod symbol;

pub(crate) use block_list::or_block_list;
pub(crate) use cuts::{Cut, cuts};
pub(crate) use line::Dialect;
pub(crate) use list::{each_level, refuse_long_list};
pub(crate) use picture::Picture;
pub(crate) use settings::Settings;
pub(crate) use source::{Source, SourceLine};
pub(crate) use symbol::{Role, Symbol};

use crate::text::{Line, Place};
use error::{ParseError, ParseErrorKind};

/// What a notation makes of one cut of the text.
pub(crate) struct Reading<'a, T> {
    pub result: Result<T, ParseError>,
    /// The lines that this reading takes for titles.
    pub titles: Vec<Line<'a>>,
    /// The first line that this reading takes for a row, and another for a title.
    pub doubt: Option<Place>,
}

/// The one value that all legal readings give, and its titles. If there is none, the reason is that of the first.
pub(crate) fn agreed<T: PartialEq>(mut readings: Vec<Reading<'_, T>>) -> Result<(T, Vec<Line<'_>>), ParseError> {
    let first = readings.iter().position(|reading| reading.result.is_ok()).unwrap_or(0);
    let chosen = readings.swap_remove(first);
    chosen.titles.iter().try_for_each(|&title| rule_words::refuse_in(title))?;
    let value = chosen.result?;
    let Some(other) = readings.iter().find(|other| other.result.as_ref().is_ok_and(|other| *other != value)) else {
        return Ok((value, chosen.titles));
    };
    let found = "an ambiguous line: the puzzle is legal with it as a row, and with it as a title";
    let expected = "`//` before a title, or a line such as `size: 4x5` that gives the rows and the columns";
    let place = other.doubt.or(chosen.doubt).unwrap_or(Place::FIRST);
    Err(ParseError::new(place, ParseErrorKind::Ambiguous, found, expected))
}
