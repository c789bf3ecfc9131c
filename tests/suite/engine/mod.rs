//! The core, on problems of a user.

mod audit;
mod bidirectional_dijkstra;
mod dominance;
mod drivers;
mod explored;
mod hooks;
mod large;
mod limits;
#[cfg(feature = "serde")]
mod packed;
#[cfg(feature = "parallel")]
mod parallel;
mod questions;
mod suboptimal;
mod table;
mod ties;
