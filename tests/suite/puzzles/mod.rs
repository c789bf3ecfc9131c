//! The puzzles, against their plain twins.

mod blocks;
mod catalog;
mod huarong;
pub mod levels;
mod solver;
mod theseus;
