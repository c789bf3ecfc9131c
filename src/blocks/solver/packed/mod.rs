//! Positions packed into one or two words, with mirror images merged as they are made.

mod key;
mod last_moved;
mod layout;
mod pairs;
mod problem;

pub(super) use last_moved::SkipLastMoved;
pub(super) use layout::{KeyLayout, key_words};
pub(super) use problem::Packed;
