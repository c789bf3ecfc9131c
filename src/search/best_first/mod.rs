//! Searches that expand the most promising state first. They share the [open and closed lists](open_closed), and differ
//! in their priorities.

mod all_paths;
mod astar;
mod bidirectional_dijkstra;
mod cheapest;
mod dominance;
mod greedy;
mod layer_policy;
mod node;
mod open_closed;
mod open_list;
mod reach;
mod reversed;
mod unmerged;
mod weighted;

pub(super) use all_paths::AllPaths;
pub(super) use astar::AStar;
pub use astar::astar;
pub(super) use bidirectional_dijkstra::BidirectionalDijkstra;
pub use cheapest::{Cheapest, all_cheapest};
pub(super) use dominance::DominanceAStar;
pub(super) use greedy::Greedy;
#[cfg(feature = "serde")]
pub(super) use node::NodeData;
pub(super) use reach::Dijkstra;
pub use reach::{Reach, reach};
pub(super) use weighted::WeightedAStar;
