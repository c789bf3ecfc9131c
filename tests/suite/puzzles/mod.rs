//! The puzzles, against their plain twins.

mod blocks;
mod catalog;
mod huarong;
mod labyrinth_kit;
pub mod levels;
mod planner;
mod solver;
mod symmetry;
mod theseus;
