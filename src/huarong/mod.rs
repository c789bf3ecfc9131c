//! Huarong Road (华容道), also known as Klotski.
//!
//! On a board of five rows and four columns, Cao Cao, the 2x2 piece, must get past generals and soldiers to the exit in
//! the bottom row. Any mix of the other pieces and any number of blanks is allowed.
//!
//! ```
//! use puzzle_search::huarong::{self, Puzzle};
//!
//! let puzzle: Puzzle = "张曹曹马/飞操操超/赵关羽黄/云卒卒忠/卒空空卒".parse()?;
//! let solution = huarong::solve(&puzzle).unwrap();
//! assert_eq!(solution.steps(), 81);
//! println!("{}{}", puzzle.board(), puzzle.board().narrate(solution.moves())?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read or write a board | `parse`, `to_string` and [`Notation`] |
//! | build one, or use a famous one | [`Puzzle::new`], [`Layout`] |
//! | count moves another way, or move the exit | [`Puzzle::with_metric`], [`Puzzle::with_exit`] |
//! | show a position or a solution | [`Puzzle::board`] |
//! | give hints in a game | [`DistanceTable`](crate::DistanceTable) and [`Puzzle::play`] |
//! | design levels | [`Catalog`] |

mod catalog;
mod kernel;
mod layouts;
mod movegen;
mod notation;
mod position;
mod puzzle;
mod seen;
mod shape;

#[doc(no_inline)]
pub use crate::sliding::{IllegalMove, Metric, Move, ParseError, ParseErrorKind};
pub use catalog::{Catalog, PieceSet};
pub use layouts::Layout;
pub(crate) use notation::{Company, of_sheet};
pub use notation::{Notation, NotationError, parse_all};
pub use position::Position;
pub use puzzle::{BuildError, Exit, Puzzle};
pub use shape::Shape;

use crate::grid::Cell;
use crate::{Solution, bfs};

pub(crate) const ROWS: usize = 5;
pub(crate) const COLS: usize = 4;

/// The cells of the board, in reading order.
fn cells() -> impl Iterator<Item = Cell> {
    (0..ROWS * COLS).map(|index| Cell::nth(index, COLS))
}

/// Finds a solution with the fewest moves in the puzzle's metric, or `None` if there is none.
///
/// It finds as few moves as [`bfs`] does, and is faster where there are the usual two blanks. It needs no limits: the
/// board is too small for a long search.
///
/// # Panics
///
/// If an allocation fails.
///
/// ```
/// use puzzle_search::huarong::{self, Layout, Metric};
///
/// let steps = |metric| huarong::solve(&Layout::CLASSIC.puzzle().with_metric(metric)).unwrap().steps();
/// assert_eq!([Metric::Piece, Metric::Slide, Metric::Step].map(steps), [81, 90, 116]);
/// ```
#[doc(alias = "klotski")]
pub fn solve(puzzle: &Puzzle) -> Option<Solution<Position, Move>> {
    if puzzle.board().blank_count() == 2 {
        kernel::solve(puzzle)
    } else {
        bfs(puzzle).expect("out of memory")
    }
}
