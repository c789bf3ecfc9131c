//! Reads pictures of boards.
//!
//! Text goes through four stages: a [`Source`] of settings and lines; each line cut into rows of symbols; the lines
//! below the titles fitted into a rectangular [`Picture`]; and its cells grouped into pieces.

pub(super) mod error;
mod picture;
mod pieces;
mod row;
mod settings;
mod source;
mod symbol;
mod title;

pub(crate) use picture::Picture;
pub(crate) use settings::Settings;
pub(crate) use source::{Dialect, Source, SourceLine};
pub(crate) use symbol::{Symbol, loose};
