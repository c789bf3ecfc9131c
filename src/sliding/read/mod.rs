//! Reads pictures of boards.
//!
//! 1. [`Source`] cuts the text into settings and rows of symbols, each with its place, and takes off decoration.
//! 2. [`cuts`] lists each way to part titles from rows that the text allows. It picks none.
//! 3. A notation fits a cut into a [`Picture`], and gives its reading or its reason.
//! 4. [`agreed`] takes the readings if they are one, and refuses if they differ.

mod blanks;
mod block_list;
mod decoration;
mod drawing;
pub(super) mod error;
mod list;
mod picture;
mod pieces;
mod row;
mod settings;
mod source;
mod symbol;
mod title;

pub(crate) use block_list::or_block_list;
pub(crate) use list::each_level;
pub(crate) use picture::Picture;
pub(crate) use settings::Settings;
pub(crate) use source::{Dialect, Source, SourceLine};
pub(crate) use symbol::{Role, Symbol};
pub(crate) use title::{Cut, cuts};

use error::{ParseError, ParseErrorKind};

/// What a notation makes of one cut of the text.
pub(crate) struct Reading<T> {
    pub result: Result<T, ParseError>,
    /// The first line that this reading takes for a row, and another may take for a title or a comment.
    pub doubt: Option<crate::text::Place>,
}

/// The one value that all legal readings give. If there is none, the reason is that of the first reading.
pub(crate) fn agreed<T: PartialEq>(mut readings: Vec<Reading<T>>) -> Result<T, ParseError> {
    let first = readings.iter().position(|reading| reading.result.is_ok()).unwrap_or(0);
    let chosen = readings.swap_remove(first);
    let value = chosen.result?;
    let Some(other) = readings.iter().find(|other| other.result.as_ref().is_ok_and(|other| *other != value)) else {
        return Ok(value);
    };
    let place = other.doubt.or(chosen.doubt).unwrap_or(crate::text::Place { line: 1, column: 1 });
    let found = "an ambiguous line: the puzzle is legal with it as a row, and with it as a title";
    let expected = "`//` before a title, or a line such as `size: 4x5` that gives the rows and the columns";
    Err(ParseError::new(place, ParseErrorKind::Ambiguous, found, expected))
}
