//! Positions encoded in one or two words, with mirror images merged as they are generated.

mod key;
mod layout;
mod pairs;
mod problem;

pub(super) use layout::{KeyLayout, fits_in_a_key};
pub(super) use problem::KeyProblem;
