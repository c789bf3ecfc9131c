//! What [`huarong`](crate::huarong) and [`blocks`](crate::blocks) share: moves, metrics, reading and showing.
//!
//! A search knows only shapes. The [`Board`] of a puzzle knows the pieces by name, and turns a solution into words and
//! pictures.
//!
//! ```
//! use puzzle_search::huarong;
//!
//! let puzzle: huarong::Puzzle = "空空空空/空空空空/空曹曹空/空操操空/空关羽卒".parse()?;
//! let solution = huarong::solve(&puzzle).unwrap();
//! println!("{}{}", puzzle.board(), puzzle.board().narrate(solution.moves())?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
#![doc = include_str!("grammar.md")]

pub(crate) mod alphabet;
mod board;
mod drawing;
mod moves;
mod narration;
mod piece;
pub(crate) mod read;
mod read_moves;
#[cfg(feature = "svg")]
mod svg;
pub(crate) mod vocabulary;
pub(crate) mod write;

pub(crate) use board::Plan;
pub use board::{Board, BuildError};
pub use moves::{IllegalMove, Metric, Move, Obstacle};
pub use narration::NamedMove;
pub(crate) use piece::Outline;
pub use piece::Piece;
pub use read::error::{ParseError, ParseErrorKind};

/// A cell is numbered in one byte.
pub(crate) const MAX_CELLS: usize = 256;
