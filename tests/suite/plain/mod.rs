//! Slow and simple twins of the fast code. They share no logic with the crate.

pub mod drivers;
pub mod graph;
pub mod maze;
pub mod tray;
