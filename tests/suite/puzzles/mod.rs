//! The puzzles, against their plain twins.

mod blocks;
mod catalog;
mod huarong;
mod levels;
mod solver;
mod theseus;
