//! Provably shortest solutions to puzzles.

#![forbid(unsafe_code)]

mod audit;
mod error;
mod problem;
mod search;
mod solution;

pub use audit::{AuditError, AuditReport, Fault, audit};
pub use error::{SearchError, StopReason};
pub use problem::SearchProblem;
pub use search::{DistanceTable, Search, Stats, astar, bfs, ida_star};
pub use solution::{Outcome, Solution};
