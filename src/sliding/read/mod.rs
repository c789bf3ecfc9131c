//! Reads text by the grammar that the manual of [`sliding`](super) states. It knows no puzzle.
//!
//! The worst fault is to answer a puzzle that the user did not mean. So what the grammar does not name is refused, and
//! so is text with two legal readings. There are three passes:
//!
//! 1. **Symbols.** [`row`] cuts a line into [`Symbol`]s, each with its location. [`drawing`] does so for a drawn board.
//! 2. **Lines.** [`statement`] gives each line one kind, by the closed lists of [`vocabulary`]. [`boundary`] finds where
//!    a level ends, and a [`Sheet`] holds the lines of one level, sorted. [`json`] fills sheets from JSON instead.
//! 3. **Meaning.** [`extent`] lists which lines may be the rows of a picture, and [`picture`] fits them into a
//!    rectangle. A puzzle's own reader gives each picture its meaning, and [`agree`] takes the one legal result.
//!
//! Afterwards [`prose`] checks that no title or note describes another goal, and [`blame`](mod@blame) looks for the cause of an
//! error.

mod blame;
mod boundary;
mod decoration;
mod drawing;
pub(super) mod error;
mod extent;
mod foreign;
mod json;
mod json_scan;
mod list;
mod picture;
mod picture_line;
mod pieces;
mod prose;
mod quotes;
mod readings;
mod row;
mod settings;
mod sheet;
mod size;
mod statement;
mod symbol;
mod title;

pub(crate) use blame::{Probe, blame};
pub(crate) use error::{ParseError, ParseErrorKind as Kind, Parsed};
pub(crate) use extent::{Extent, commonest_width};
pub(crate) use foreign::or_foreign;
pub(crate) use list::{one_sheet, read_list};
pub(crate) use picture::Picture;
pub(crate) use picture_line::PictureLine;
pub(crate) use pieces::Grouping;
pub(crate) use prose::{AssumedGoal, refuse_described_goal};
pub(crate) use readings::{Attempt, Reading, agree};
pub(crate) use row::Row;
pub(crate) use settings::Settings;
pub(crate) use sheet::{Form, Goal, Heading, Sheet};
pub(crate) use size::Size;
pub(crate) use statement::Dialect;
pub(crate) use symbol::{Role, Symbol};
pub(crate) use title::{Caption, Title, TitleForm};

pub(crate) use vocabulary::Side;

use super::vocabulary;
