//! Any sliding-block puzzle: walls, gates, pieces of any connected shape, and a goal for some or all of them.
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
//! A board of up to [`MAX_CELLS`] cells is written as a [picture](crate::sliding#text). `#` is a wall, and `=` is a
//! gate, which only a piece that the goal names may stand on or pass. The goal is a second picture of the same size,
//! which shows only the pieces that must be placed. A goal that shows nothing is met by every position.
//!
//! [`Puzzle::parse`] takes the two pictures as two arguments. `str::parse` takes them in one text, separated by a
//! heading such as `goal:`, `Goal state:` or `End:`. An empty line is enough if the second picture is solved, or cannot
//! be a level of its own. [`parse_all`] and [`parse_levels`] read a list of levels, and [`Builder`] makes a puzzle in
//! code. **Read text that you have stored with [`Puzzle::parse_strict`].**
//!
//! ```
//! let puzzle: puzzle_search::blocks::Puzzle = "
//!     metric: slide
//!     any: b
//!     AAB.
//!     C#B=
//!     ....
//!     goal:
//!     ....
//!     b...
//!     b.AA
//! ".parse()?;
//! assert_eq!(puzzle.board().goal_shapes().len(), 1);
//! # Ok::<(), puzzle_search::blocks::ParseError>(())
//! ```
//!
//! The [grammar](crate::sliding#text) has all the settings and headings. A [`Level`] prints a puzzle with a title and notes.
//!
//! Two kinds of board need no goal:
//!
//! - **Rush Hour** is a square of vehicles, in rows or on one line. They move lengthwise, and the main car must reach
//!   the right edge. The main car is `X`, or `A` on a board with no `X`. If another car is more likely meant, `car:`
//!   must name it. As in [Michael Fogleman's database](https://www.michaelfogleman.com/rush/), `o` may be the blank and
//!   `x` a wall, and a line may stand between two counts. A board with a goal is still read as Rush Hour if it has `o`
//!   for a blank, stands on one line, or has `car:`. Other pictures with a goal are plain boards, which take
//!   `rule: lengthwise` or `rule: free`.
//! - **Tiles** (the 8-puzzle, the 15-puzzle and so on) are the numbers from 1 and one blank, in a rectangle or in a
//!   list of square length, optionally below their size. They must end in reading order, with the blank last. The blank
//!   may also be one letter, or the last number.
//!
//! # Making a game
//!
//! - **Frames.** A [`Planner`] searches for one slice in each call of [`advance`](Planner::advance). Size the slice by
//!   [`Solver::timeout`], or by [`Solver::max_states`] where there is no clock, as in WebAssembly.
//! - **Hints.** The hint is the first move of the planner's plan. Report every move with [`play`](Planner::play), and a
//!   player who follows the hints will reach the goal. For a small board, one [`DistanceTable`](crate::DistanceTable)
//!   has the hints for all positions.
//! - **Input.** [`Board::drag`](crate::sliding::Board::drag) turns a drag into a move, or says what is in the way.
//! - **Undo.** Keep the moves, and play the last one [`reversed`](Move::reversed).
//! - **Saving.** Print the puzzle, and load it with [`Puzzle::parse_strict`]. Save the [`best`](Planner::best) plan
//!   too, and [`offer`](Planner::offer) it to the next planner.
//! - **Sprites.** Key each sprite by the [`origin`](crate::sliding::Piece::origin) of its piece. A move takes the one
//!   at its [`origin`](Move::origin) to its [`destination`](Move::destination). Do not use the index of a piece, which
//!   changes.
//!
//! ```
//! use puzzle_search::blocks::{Puzzle, Solver};
//!
//! let puzzle = Puzzle::parse("HAAI/HAAI/JBBK/JNOK/P..Q", "..../..../..../.AA./.AA.")?;
//! let mut planner = Solver::new().max_states(2000).planner(&puzzle);
//! // A hint may take several frames, and there is none on a board that is solved or unsolvable.
//! let hint = loop {
//!     let best = planner.advance()?;
//!     if best.solution().is_some() || best.is_proven() {
//!         break best.solution().and_then(|plan| plan.moves().first().copied());
//!     }
//! };
//! if let Some(hint) = hint {
//!     planner.play(hint)?;
//!     let saved = planner.puzzle().to_string();
//!     assert_eq!(Puzzle::parse_strict(&saved)?, puzzle.play(hint)?);
//!
//!     planner.play(hint.reversed())?;
//!     assert_eq!(planner.puzzle(), &puzzle);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod cell_set;
mod classes;
mod footprint;
mod level;
mod mirror;
mod parity;
mod placements;
mod position;
mod puzzle;
mod solver;
mod text;

#[doc(no_inline)]
pub use crate::sliding::{BuildError, IllegalMove, Metric, Move, ParseError, ParseErrorKind};
pub use builder::Builder;
pub use level::{Level, LevelKind};
pub use position::Position;
pub use puzzle::Puzzle;
pub use solver::{Planner, Solver};
pub use text::{parse_all, parse_levels};

use crate::Outcome;

/// The most cells of a board, walls included: 16x16, 8x32 and so on. A later version may allow more.
pub const MAX_CELLS: usize = crate::sliding::MAX_CELLS;

/// The memory limit of [`solve`] and of a new [`Solver`]: 1 GiB.
pub const DEFAULT_MAX_MEMORY: usize = 1 << 30;

/// Finds a solution with the fewest moves in the puzzle's metric, as a new [`Solver`] does.
///
/// # Errors
///
/// [`Stopped`](crate::SearchError::Stopped), if the search would need more than [`DEFAULT_MAX_MEMORY`], or more than a
/// few minutes of work. A [`Solver`] takes other limits, and can give a good solution where it cannot prove the
/// optimum.
///
/// ```
/// use puzzle_search::blocks::{self, Puzzle};
///
/// let eight = Puzzle::parse("867/254/3.1", "123/456/78.")?;
/// assert_eq!(blocks::solve(&eight)?.unwrap().steps(), 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Outcome<Puzzle> {
    Solver::new().solve(puzzle)
}
