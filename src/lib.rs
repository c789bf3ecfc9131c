//! Provably shortest solutions to puzzles: yours, through one small trait, and three families that are built in.
//!
//! ```
//! use puzzle_search::{huarong, theseus};
//!
//! let puzzle: huarong::Puzzle = "HAAI/HAAI/JBBK/JNOK/P..Q".parse()?;
//! assert_eq!(huarong::solve(&puzzle).map(|s| s.steps()), Some(81));
//!
//! let labyrinth: theseus::Labyrinth = "2 3\n<><\n><>\n1 1\n2 1".parse()?;
//! assert_eq!(theseus::solve(&labyrinth).map(|s| s.steps()), Some(4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | Puzzle |
//! |---|---|
//! | [`huarong`] | Huarong Road (Klotski) on its 5x4 board, in all the usual notations |
//! | [`blocks`] | any sliding-block puzzle, Rush Hour included |
//! | [`theseus`] | Theseus's labyrinth of rotating blocks |
//!
//! # Your own puzzle
//!
//! Implement [`SearchProblem`], and call a driver.
//!
//! ```
#![doc = include_str!("../examples/jugs.rs")]
//! ```
//!
//! A search has three [outcomes](Outcome): a [`Solution`], a proof that there is none, or a stop at a limit. Only
//! optimality is promised, not which of the optimal paths you get; but one version gives the same path on every run.
//!
//! # Which driver
//!
//! | You want | Call | It keeps in memory |
//! |---|---|---|
//! | the fewest moves, and have no good estimate of them | [`bfs`] | every state nearer than the goal |
//! | the same, over millions of states, on all cores | `Search::par_bfs`, with the feature `parallel` | the same |
//! | the least cost, or the help of a heuristic | [`astar`] | every state that it has met |
//! | the same, where the states would not fit | [`ida_star`] | one path |
//! | hints, par scores or counts of solutions, from many positions | [`DistanceTable`] | every reachable state |
//!
//! [`Search`] runs any of them under limits on states, memory and time, with cancelling and progress reports, and in
//! slices. [`audit`] tests that a heuristic or another hook is honest.
//!
//! # When to use `pathfinding` instead
//!
//! The crate [`pathfinding`] is the better choice for a graph that is not a puzzle: for flows, matchings, spanning trees,
//! components or the k shortest paths, for costs that are not whole numbers, and for a quick search written as two
//! closures. Come here for limits, moves as well as states, symmetry, hints, or speed.
//!
//! # Features
//!
//! None is on by default.
//!
//! | Feature | Adds |
//! |---|---|
//! | `parallel` | `Search::par_bfs`, on rayon |
//! | `svg` | pictures and animations of boards and labyrinths |
//! | `serde` | storing of puzzles, positions, moves and solutions. A puzzle is stored as its text, so loading checks it. |

#![deny(unsafe_code)]

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(feature = "svg")]
mod animation;
mod audit;
pub mod blocks;
mod closures;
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
pub use closures::{FromFn, from_fn};
pub use error::{SearchError, StopReason};
pub use problem::SearchProblem;
pub use search::{
    Bounded, Cheapest, DistanceTable, PatternDatabase, Reach, Search, Stats, all_cheapest, astar, bfs, ida_star, reach,
};
pub use solution::{NotASolution, Outcome, Solution};
pub use text::{TextError, UnknownName};
