//! The core, on problems of a user.

mod audit;
mod drivers;
mod explored;
mod finders;
mod hooks;
mod large;
mod limits;
#[cfg(feature = "parallel")]
mod parallel;
mod questions;
mod table;
mod ties;
