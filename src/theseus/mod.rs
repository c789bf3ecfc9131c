//! Theseus's labyrinth ([Codeforces 676D](https://codeforces.com/contest/676/problem/D)).
//!
//! The labyrinth is a grid of blocks with [`Doors`]. In one minute Theseus either walks to a neighbouring block, if
//! both blocks have a door between them, or presses a button that turns every block a quarter clockwise. How soon can
//! he reach the Minotaur?
//!
//! ```
//! use puzzle_search::theseus::{self, Labyrinth};
//!
//! let labyrinth: Labyrinth = "2 3\n<><\n><>\n1 1\n2 1".parse()?;
//! let solution = theseus::solve(&labyrinth).unwrap();
//! assert_eq!(solution.steps(), 4);
//! println!("{}", labyrinth.draw_route(&solution));
//! # Ok::<(), theseus::ParseError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read or write one | `parse`, [`parse_all`] and `to_string` |
//! | build or edit one | [`Labyrinth::new`], [`set_doors`](Labyrinth::set_doors), [`set_start`](Labyrinth::set_start), [`set_target`](Labyrinth::set_target) |
//! | make one of a wanted difficulty | [`Labyrinth::random`] |
//! | solve it, also under limits | [`solve`], [`Solver`] |
//! | play it, or give hints | [`Labyrinth::play`], [`solve_from`] |
//! | save or show a game in progress | [`Labyrinth::at`], then `{}` or `{:#}` |
//! | write or read moves | [`Labyrinth::narrate`], [`Labyrinth::parse_moves`] |
//! | show a solution | [`Labyrinth::draw_route`], or `svg_animation` with the feature `svg` |
//! | ask whether it has just one shortest solution | [`all_cheapest`](crate::all_cheapest) |
//!
//! # Text
//!
//! ```text
//! 2 3     # rows and columns, each from 1 to 20,000
//! <><     # one line of glyphs for each row
//! ><>
//! 1 1     # the row and the column of the start, from 1
//! 2 1     # and of the target
//! ```
//!
//! `parse` takes exactly one case, and [`parse_all`] any number. Both accept a byte-order mark, any kind of line end,
//! empty lines, titles above a case, notes such as `Output: 4` below it, and comments after `#` or `//`. Glyphs and
//! numbers may be separated by any spaces, commas or quotes, and may be full-width. Letters may be of either case. Time
//! and memory are linear in the text, whatever size it claims.

mod doors;
mod drawing;
mod kernel;
mod labyrinth;
#[cfg(feature = "svg")]
mod legend;
mod narration;
mod play;
mod position;
mod random;
mod route;
mod solver;
#[cfg(feature = "svg")]
mod svg;
mod text;

pub use doors::Doors;
pub use labyrinth::{BuildError, Labyrinth};
pub use play::IllegalMove;
pub use position::{Move, Position};
pub use solver::{Solver, solve, solve_from};
pub use text::{ParseError, ParseErrorKind, parse_all};

/// The most rows, and the most columns, of a labyrinth. A later version may allow more.
pub const MAX_SIDE: usize = 20_000;
