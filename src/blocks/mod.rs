//! Any sliding-block puzzle: walls, pieces of any connected shape, and a goal for some or all of them.
//!
//! ```
//! use puzzle_search::blocks::{self, Puzzle};
//!
//! let pennant = Puzzle::parse("AABB/AACC/DE../FGHH/FGII", "..../..../..../AA../AA..")?;
//! assert_eq!(blocks::solve(&pennant)?.unwrap().steps(), 59);
//!
//! let rush_hour: Puzzle = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM".parse()?;
//! assert_eq!(blocks::solve(&rush_hour)?.unwrap().steps(), 60);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Text
//!
//! A board of up to [`MAX_CELLS`] cells is a [picture](crate::sliding#text), with `#` for a wall. The goal is a second
//! picture of the same size, which shows only the pieces that must be placed, and may leave out the walls.
//! [`Puzzle::parse`] takes the two apart. `parse` takes them in one text, parted by `goal:` or an empty line:
//!
//! ```text
//! metric: slide      // optional: piece, slide or step
//! rule: lengthwise   // optional: free or lengthwise
//! AAB.
//! .#B.
//! ....
//! goal:
//! ..AA
//! ....
//! ....
//! ```
//!
//! A `#` opens a comment only at the start of a line, before a space and words.
//!
//! A board of 6x6 with no goal is Rush Hour, as [Michael Fogleman's database](https://www.michaelfogleman.com/rush/)
//! writes it: 36 symbols, `o` a blank, `x` a wall, and `A` the car that leaves on the right. The two counts that stand
//! around it in the database may be left there.

mod cell_set;
mod classes;
mod engine;
mod position;
mod puzzle;
mod rush_hour;
mod text;

#[doc(no_inline)]
pub use crate::sliding::{IllegalMove, Metric, Move, ParseError, ParseErrorKind};
pub use position::Position;
pub use puzzle::Puzzle;

use crate::{Outcome, Search};

/// The most cells of a board, walls included: 16x16, 8x32 and so on. A later version may allow more.
pub const MAX_CELLS: usize = 256;

/// The memory limit of [`solve`]: 1 GiB.
pub const DEFAULT_MAX_MEMORY: usize = 1 << 30;

/// Finds a solution with the fewest moves in the puzzle's metric, by A*.
///
/// # Errors
///
/// [`Stopped`](crate::SearchError::Stopped), if the search would need more than [`DEFAULT_MAX_MEMORY`]. For another
/// limit, or a timeout, hand the puzzle to a [`Search`].
///
/// ```
/// use puzzle_search::blocks::{self, Puzzle};
///
/// let eight = Puzzle::parse("867/254/3.1", "123/456/78.")?;
/// assert_eq!(blocks::solve(&eight)?.unwrap().steps(), 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Outcome<Puzzle> {
    Search::new(puzzle).max_memory(DEFAULT_MAX_MEMORY).astar()
}
