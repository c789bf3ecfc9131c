//! The errors in a board's text.

use crate::text::{Location, quoted};

/// Text that is not a sliding-block puzzle, or not its moves.
pub type ParseError = crate::TextError<ParseErrorKind>;
pub(crate) type Parsed<T> = Result<T, ParseError>;

/// The error for a line or a member of JSON whose key the grammar does not have.
pub(super) fn unknown_key(location: Location, key: &str) -> ParseError {
    let expected = "`goal:`, a setting such as `metric:`, or a note such as `author:`; `//` makes any line a note, \
                    and `title:` a title";
    location.error(
        ParseErrorKind::BadSetting,
        format!("the unknown key {}", quoted(key)),
        expected,
    )
}

/// The kinds of [`ParseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// No board, or too few rows.
    MissingRow,
    /// A row with too few or too many cells.
    RaggedRow,
    /// More text after the board, or free text where no title can stand.
    TrailingText,
    /// More cells or more text than the limits allow.
    TooLarge,
    /// A symbol that has no meaning in the notation.
    UnknownSymbol,
    /// One symbol on two groups of cells that do not touch.
    SplitPiece,
    /// A piece of a shape that is not allowed there.
    BadShape,
    /// A Huarong board without a 2x2 piece, or with two.
    CaoCaoCount,
    /// The text can be read as two different boards.
    Ambiguous,
    /// A setting with an unknown key or value, or given twice.
    BadSetting,
    /// The goal is missing, or does not fit the board.
    BadGoal,
    /// A tile that is repeated or missing.
    BadTile,
    /// A list of blocks with their coordinates, which is for `blocks::Builder` to load.
    BlockList,
    /// In a list of moves, a line that is not the name of a piece and one path.
    BadMove,
    /// In a list of moves, one that the rules do not allow.
    IllegalMove,
    /// Text in no notation that this crate reads. A program can load it through `blocks::Builder`.
    UnknownNotation,
}
