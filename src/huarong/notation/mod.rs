//! The ways in which people write a board.

mod code;
mod parse;
mod read;
mod recognise;
mod write;

pub use parse::parse_all;
pub(crate) use parse::{Company, of_sheet};
pub use write::NotationError;

/// A notation for a board. It prints and parses as its word in a `notation:` line. The examples show the classic
/// layout, with `/` for the end of a line.
///
/// `parse` recognises the notation by trying all that the symbols allow. If the legal readings agree, it returns the
/// board. If they differ, as for a `22` that is a general in one notation and two soldiers in another, the error names
/// them. To choose one, put a line such as `notation: sevens` into the text, or call
/// [`Puzzle::parse_as`](super::Puzzle::parse_as). The lines `exit: left` and `metric: step` set the rules.
///
/// The [rules for all pictures](crate::sliding#text) apply, and the twenty cells may also stand in one row.
///
/// ```
/// use puzzle_search::huarong::{Notation, ParseErrorKind, Puzzle};
///
/// let text = "2113/2113/4665/4775/0000";
/// assert_eq!(text.parse::<Puzzle>().unwrap_err().kind(), ParseErrorKind::Ambiguous);
/// let puzzle = Puzzle::parse_as(text, Notation::Sevens)?;
/// assert_eq!(puzzle.to_notation(Notation::Arrows)?, "^11^\nv11v\n^<>^\nv22v\n....\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Notation {
    /// `HAAI/HAAI/JBBK/JNOK/P..Q`: one symbol for each piece. Cao Cao is the one that is 2x2.
    Letters,
    /// `2 1 1 3/2 1 1 3/4 5 5 6/4 7 8 6/9 0 0 10`: the same, with numbers.
    Numbers,
    /// `^11^/v11v/^<>^/v22v/2..2`: `1` is Cao Cao and each `2` a soldier; the generals are arrows.
    Arrows,
    /// `2113/2113/4665/4775/7007`: `1` is Cao Cao, `2` to `6` are a general each, and each `7` is a soldier.
    Sevens,
    /// `3113/3113/3223/3443/4004`: `1` is Cao Cao, `2` lying, `3` standing, and each `4` a soldier.
    Shapes,
    /// `张曹曹马/张曹曹马/赵关关黄/赵卒卒黄/卒空空卒`: one character for each piece; each `卒` or `兵` is a soldier.
    Chinese,
    /// `张曹曹马/飞操操超/赵关羽黄/云卒卒忠/卒空空卒`: 曹操, 关羽, 张飞, 赵云, 马超 and 黄忠, spelled over their cells.
    ChineseNames,
    /// `1A9BF0C00`: the 36 bits of [dnomd343/klotski](https://github.com/dnomd343/klotski). Four give Cao Cao's first
    /// cell. Then two for each cell not yet covered give a blank, a lying general, a standing one or a soldier. Zeros at
    /// the end may be left off.
    Code,
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Self] = &[
        Self::Letters,
        Self::Numbers,
        Self::Arrows,
        Self::Sevens,
        Self::Shapes,
        Self::Chinese,
        Self::ChineseNames,
        Self::Code,
    ];
}

crate::names::from_name!(Notation: ["letters", "numbers", "arrows", "sevens", "shapes", "chinese", "chinese-names", "code"]);

/// Cao Cao and the five generals: surname and given name, in simplified characters.
const HEROES: [[&str; 2]; 6] = [
    ["曹", "操"],
    ["关", "羽"],
    ["张", "飞"],
    ["赵", "云"],
    ["马", "超"],
    ["黄", "忠"],
];
