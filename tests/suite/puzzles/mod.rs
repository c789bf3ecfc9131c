//! The puzzles, against their plain twins.

mod blocks;
mod catalog;
mod huarong;
pub mod levels;
mod planner;
mod solver;
mod theseus;
