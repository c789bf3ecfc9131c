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
//! # Text
//!
//! A board is a picture, one symbol a cell.
//!
//! - Rows end at a line end or a `/`, or are the arrays within an array.
//! - Cells may be parted by spaces, tabs, commas, semicolons or `|`, and may be quoted or full-width. Parted cells can
//!   be numbers of any length.
//! - A piece is a letter of any script, or a number. Each `卒` or `兵` is a piece of its own. A capital and its small
//!   letter are two pieces, unless the picture is legal only if they are one.
//! - A blank is one of `.` `_` `@` `0` `-` `*` `·` `□` `空` `口` `一` `〇`. In a picture that has none of these, an empty
//!   field or a full-width space is a blank.
//! - A byte-order mark, indentation, empty lines and comments after `#` or `//` are passed over. So is a title above
//!   the board, unless it could be a row; an empty line below it or a `#` before it settles that.
//! - A line such as `metric: step` sets a rule. `names: "Cao Cao" "Guan Yu" …` renames the pieces, in the reading order
//!   of their first cells; within the quotes, `\u{22}` is the character of that hexadecimal number.
//!
//! Printing a puzzle gives text that parses to an equal puzzle. Reading takes time and memory linear in the text, which
//! may hold up to 65,536 symbols outside comments and settings.

mod board;
mod drawing;
mod moves;
mod narration;
pub(crate) mod read;
#[cfg(feature = "svg")]
mod svg;
pub(crate) mod write;

pub use board::{Board, Piece};
pub use moves::{IllegalMove, Metric, Move};
pub use narration::NamedMove;
pub use read::error::{ParseError, ParseErrorKind};
