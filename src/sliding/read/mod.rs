//! Reads pictures of boards. It knows no puzzle.
//!
//! Answering a puzzle that the user did not mean is the worst fault there is, so four rules hold:
//!
//! 1. **Every line is accounted for** ([`sense`], [`Source`]). It is a row, a setting, the goal's heading, decoration, a
//!    title or a note, and the titles and notes go to the caller.
//! 2. **A board is never a note** ([`cuts`]). What fits the picture may be a row, and is tried as one.
//! 3. **A word about the rules is never a note** ([`rule_words`]). It is applied or refused.
//! 4. **Every notation reads every cut** ([`Readings`]). Readings that differ are an error.

mod cuts;
mod decoration;
mod drawing;
pub(super) mod error;
mod list;
mod looks;
mod picture;
mod pieces;
mod row;
mod rule_words;
mod sense;
mod settings;
mod source;
mod symbol;

pub(crate) use cuts::{Cut, Part, Readings, cuts};
pub(crate) use error::{ParseError, ParseErrorKind as Kind, Parsed};
pub(crate) use list::{each_level, refuse_long_list};
pub(crate) use looks::SourceLine;
pub(crate) use picture::Picture;
pub(crate) use row::Row;
pub(crate) use sense::Dialect;
pub(crate) use settings::Settings;
pub(crate) use source::Source;
pub(crate) use symbol::{Role, Symbol};
