//! The work of the benchmarks, and how a capable user of `pathfinding` would do it: with small states, and successors
//! that allocate nothing.

pub mod cube;
pub mod everyday;
#[cfg(feature = "parallel")]
pub mod hanoi;
pub mod huarong;
pub mod labyrinth;
pub mod nested;
pub mod network;
pub mod pancakes;
pub mod terrain;
pub mod tiles;
pub mod walls;
