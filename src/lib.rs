//! Provably shortest solutions to puzzles.

#![deny(unsafe_code)]

#[cfg(feature = "svg")]
mod animation;
mod audit;
pub mod blocks;
mod error;
pub mod grid;
pub mod huarong;
mod problem;
mod search;
pub mod sliding;
mod solution;
mod text;
pub mod theseus;

pub use audit::{AuditError, AuditReport, Fault, audit};
pub use error::{SearchError, StopReason};
pub use problem::SearchProblem;
pub use search::{DistanceTable, Search, Stats, astar, bfs, ida_star};
pub use solution::{Outcome, Solution};
pub use text::TextError;
