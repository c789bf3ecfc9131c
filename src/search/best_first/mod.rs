//! Searches that expand the most promising state first. They share an [open and closed lists](open_closed), and differ in its priorities.

mod astar;
mod cheapest;
mod open_closed;
mod open_list;
mod reach;
mod satisficing;
mod unmerged;
mod ways;

pub(super) use astar::AStar;
pub use astar::astar;
pub use cheapest::{Cheapest, all_cheapest};
pub(super) use reach::Dijkstra;
pub use reach::{Reach, reach};
pub(super) use satisficing::Satisficing;
pub(super) use ways::AllWays;
