//! The core, on problems of a user.

mod audit;
mod drivers;
mod limits;
#[cfg(feature = "parallel")]
mod parallel;
mod table;
