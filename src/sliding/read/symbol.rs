//! What stands in one cell of a picture.

use super::error::{ParseError, ParseErrorKind};
use crate::text::{Place, quoted};

const BLANKS: [&str; 17] =
    [".", "_", "@", "0", "-", "-1", "*", "·", "•", "□", "空", "空格", "空白", "口", "一", "〇", "○"];
const TRADITIONAL: [(char, char); 7] =
    [('關', '关'), ('張', '张'), ('趙', '赵'), ('馬', '马'), ('黃', '黄'), ('飛', '飞'), ('雲', '云')];

#[derive(Clone)]
pub(crate) struct Symbol {
    /// Empty for a *soft* blank, an empty field or a full-width space, which may as well be padding.
    pub text: String,
    pub place: Place,
}

impl Symbol {
    pub fn is_soft(&self) -> bool {
        self.text.is_empty()
    }

    pub fn is_blank(&self) -> bool {
        self.is_soft() || BLANKS.contains(&self.text.as_str())
    }

    pub fn is_wall(&self) -> bool {
        self.text == "#"
    }

    pub fn is_name(&self) -> bool {
        !self.is_blank() && self.text.chars().all(char::is_alphanumeric)
    }

    pub fn is_arrow(&self) -> bool {
        matches!(self.text.as_str(), "<" | ">" | "^")
    }

    /// Whether this is a piece by itself, whatever stands beside it.
    pub fn is_soldier(&self) -> bool {
        self.text.ends_with(['卒', '兵'])
    }

    pub fn quoted(&self) -> String {
        if self.is_soft() { "a blank".into() } else { quoted(&self.text) }
    }

    pub fn unknown(&self, expected: &str) -> ParseError {
        ParseError::new(self.place, ParseErrorKind::UnknownSymbol, self.quoted(), expected)
    }
}

/// `name` in simplified script, as far as the names of the generals go.
pub(crate) fn simplified(name: &str) -> String {
    name.chars().map(|c| TRADITIONAL.iter().find(|pair| pair.0 == c).map_or(c, |pair| pair.1)).collect()
}

/// `name` without the differences of script and of letter case.
pub(crate) fn loose(name: &str) -> String {
    simplified(&name.to_lowercase())
}

pub(super) fn is_chinese(c: char) -> bool {
    ('\u{3400}'..='\u{9fff}').contains(&c)
}
