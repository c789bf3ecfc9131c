//! What all readers share: lines, entries such as `par: 12`, plain characters, and errors with a line and a column.

mod entry;
mod error;
mod lines;
mod words;

pub(crate) use crate::names::quoted;
pub(crate) use entry::{Entry, NOTE_KEYS, TITLE_KEYS, is_note};
pub use error::TextError;
pub(crate) use lines::{Line, Lines, Location, lines};
pub(crate) use words::{before, first_words, has_one_of, has_part, is_among, is_one_of, words};

/// The plain form of a character: ASCII for a full-width form, and a space for any space or invisible character.
pub(crate) fn fold(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '、' => ',',
        '。' => '.',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        // Byte-order marks of joined files, zero-width spaces, direction controls, and the end-of-file character of
        // DOS.
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// `text` with each character [folded](fold).
pub(crate) fn folded(text: &str) -> String {
    text.chars().map(fold).collect()
}

/// `text`, [folded](fold) and with small letters for the capitals of ASCII.
pub(crate) fn plain(text: &str) -> String {
    folded(text).to_ascii_lowercase()
}

/// `text` with U+FFFD for each character that [is unprintable](is_unprintable).
pub(crate) fn printable(text: &str) -> String {
    text.replace(is_unprintable, "\u{fffd}")
}

/// Whether `c` would end a line, control a terminal, reverse the direction of the text, or be illegal in XML.
pub(crate) fn is_unprintable(c: char) -> bool {
    let is_bidirectional =
        matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || is_bidirectional || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

/// "1 row", "2 rows".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Makes serde store a value as its text, so that deserializing checks it as parsing does.
macro_rules! serde_as_text {
    ($value:ty, $parse:expr) => {
        #[cfg(feature = "serde")]
        impl serde::Serialize for $value {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $value {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                ($parse)(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;
