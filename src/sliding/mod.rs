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
//! - A blank is one of `.` `_` `@` `0` `-` `*` `·` `□` `空` `口` `一` `〇` `null`. In a picture that has none of these, an
//!   empty field or a full-width space is a blank.
//! - A frame, a Markdown table, JSON, and the drawing that a [`Board`] prints as are read as the picture in them.
//! - A byte-order mark, indentation and empty lines are passed over.
//! - A title may stand above the board. Comments after `//` or `#`, and lines such as `par: 12`, are notes.
//!   [`parse_levels`](crate::blocks::parse_levels) gives you both.
//!
//! A line such as `metric: step`, or `metric = step`, is a setting. It may stand anywhere.
//!
//! | Setting | Means |
//! |---|---|
//! | `metric: piece`, `slide` or `step` | what counts as one move |
//! | `blank: x` | These symbols are blanks, and no others. After `blank: .` a piece may be called `0`. |
//! | `size: 5x4` | the rows and the columns, however the cells are laid out |
//! | `names: "Cao Cao" "Guan Yu" …` | the names of the pieces, in the reading order of their first cells; within the quotes, `\u{22}` is the character of that hexadecimal number |
//! | `format: 2` | The strict form follows: one row a line, with no titles or decoration, and each symbol at its word. |
//!
//! The reader does not guess. Each of these is refused, and the error says what settles it:
//!
//! - Text that has two legal readings, as when a line may be a title or a row.
//! - A title or a `key: value` that speaks of the rules and is no setting: it has a setting's key or a slip of one, `wall`,
//!   `lengthwise`, or a word for the goal such as `target` or `end`. With `//` before it, it is a mere note. A name of two
//!   everyday words, such as `Dead end`, is a title.
//! - A picture with two kinds of blank, or with an `x` that may be one.
//!
//! Printing a puzzle gives the strict form, which parses to an equal puzzle, also within a list. It begins with `format: 2`
//! where it would otherwise leave a doubt, or has parts that version 1 lacks.
//!
//! Reading takes time and memory linear in the text. One puzzle may hold up to 65,536 symbols outside comments and
//! settings, a setting other than `names:` 4096 bytes, a line 256 KiB before its comment, and a list 128 MiB.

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
