//! What all readers share: lines, the characters that count as space, and errors that name their place.

use std::fmt::Display;
use thiserror::Error;

/// Text that cannot be read: where, what stands there, and what should.
///
/// Each puzzle module has its own `ParseError`, which is this type with that module's kinds of fault.
///
/// ```
/// use puzzle_search::theseus::{Labyrinth, ParseErrorKind};
///
/// let error = "1 2\n+?\n1 1\n1 2".parse::<Labyrinth>().unwrap_err();
/// assert_eq!((error.line(), error.column(), error.kind()), (2, 2, ParseErrorKind::UnknownGlyph));
/// assert_eq!(error.to_string(), "line 2, column 2: found '?'; expected a block, one of + - | ^ > < v L R U D *");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Error)]
#[error("line {}, column {}: found {found}; expected {expected}", place.line, place.column)]
pub struct TextError<Kind> {
    place: Place,
    kind: Kind,
    found: String,
    expected: String,
    progress: Progress,
}

/// How far a reader got. Where several fail on one text, the error of the one that got farthest is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Progress {
    /// The text is for another kind of puzzle.
    Foreign,
    /// The rows make no whole picture.
    Frame,
    Content,
}

impl<Kind: Copy> TextError<Kind> {
    pub(crate) fn foreign(self) -> Self {
        Self {
            progress: Progress::Foreign,
            ..self
        }
    }

    pub(crate) fn in_frame(self) -> Self {
        Self {
            progress: Progress::Frame,
            ..self
        }
    }

    /// How far the reader got, to compare with another's error.
    pub(crate) fn reach(&self) -> (Progress, Place) {
        (self.progress, self.place)
    }

    /// The same fault, with the name of the notation that found it.
    pub(crate) fn read_as(self, notation: &str) -> Self {
        Self {
            expected: format!("{} (read as {notation})", self.expected),
            ..self
        }
    }

    /// The same fault, with a word on which of several pictures it lies in.
    pub(crate) fn within(self, part: &str) -> Self {
        Self {
            found: format!("{} in {part}", self.found),
            ..self
        }
    }

    /// The line of the fault, from 1, in the text as it was given.
    pub fn line(&self) -> usize {
        self.place.line
    }

    /// The column of the fault, from 1, in characters.
    pub fn column(&self) -> usize {
        self.place.column
    }

    /// The kind of fault.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// What stands there, in words for people. The wording may change.
    pub fn found(&self) -> &str {
        &self.found
    }

    /// What should stand there, in words for people. The wording may change.
    pub fn expected(&self) -> &str {
        &self.expected
    }

    /// Whether the text looks like another kind of puzzle altogether. A program that tries several readers should
    /// rather show the error of another.
    pub fn is_foreign(&self) -> bool {
        self.progress == Progress::Foreign
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub const FIRST: Self = Self { line: 1, column: 1 };

    pub fn error<Kind>(self, kind: Kind, found: impl Into<String>, expected: impl Into<String>) -> TextError<Kind> {
        TextError {
            place: self,
            kind,
            found: found.into(),
            expected: expected.into(),
            progress: Progress::Content,
        }
    }
}

impl Default for Place {
    fn default() -> Self {
        Self::FIRST
    }
}

/// A line without its end, or the part of it from `place` on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Line<'a> {
    pub place: Place,
    pub text: &'a str,
}

impl Line<'_> {
    /// The rest of the line after so many bytes.
    pub fn skip(self, bytes: usize) -> Self {
        let (before, text) = self.text.split_at(bytes);
        Self {
            place: Place {
                column: self.place.column + before.chars().count(),
                ..self.place
            },
            text,
        }
    }

    /// The rest of the line from the first character that, [folded](fold), is not `skipped`.
    pub fn skip_while(self, skipped: impl Fn(char) -> bool) -> Self {
        self.skip(self.text.find(|c| !skipped(fold(c))).unwrap_or(self.text.len()))
    }

    /// Its first bytes.
    pub fn head(self, bytes: usize) -> Self {
        Self {
            text: &self.text[..bytes],
            ..self
        }
    }

    pub fn trim(self) -> Self {
        let rest = self.skip_while(|c| c == ' ');
        rest.head(rest.text.trim_end().len())
    }

    /// Whether a comment begins here. A code fence counts, since it comes along when a puzzle is pasted.
    pub fn is_comment(self) -> bool {
        ["#", "＃", "//", "```"]
            .iter()
            .any(|opener| self.text.starts_with(opener))
    }
}

/// The lines of `text`, ended by LF, CRLF or CR. Of a run of empty ones it gives only the first.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let (mut rest, mut line): (&str, usize) = (text.strip_prefix('\u{feff}').unwrap_or(text), 1);
    std::iter::from_fn(move || {
        let is_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let end = rest.as_bytes().iter().position(is_end).unwrap_or(rest.len());
        let (text, ending) = (!rest.is_empty()).then(|| rest.split_at(end))?;
        let most = if end == 0 {
            ending.len()
        } else {
            1 + usize::from(ending.starts_with("\r\n"))
        };
        let ends = &ending.as_bytes()[..ending.bytes().take(most).take_while(is_end).count()];
        let place = Place { line, column: 1 };
        line += ends.len() - ends.windows(2).filter(|pair| pair == b"\r\n").count();
        rest = &ending[ends.len()..];
        Some(Line { place, text })
    })
}

/// The plain form of a character: ASCII for its full-width twin, and a space for any space or invisible mark.
pub(crate) fn fold(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '、' => ',',
        '。' => '.',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        // Byte-order marks of joined files, zero-width spaces, direction marks, and the end-of-file mark of DOS.
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// `text`, [folded](fold) and with small letters for the capitals of ASCII.
pub(crate) fn plain(text: &str) -> String {
    text.chars().map(|c| fold(c).to_ascii_lowercase()).collect()
}

/// Whether `c` would end a line, steer a terminal, turn the text round, or spoil an XML file.
pub(crate) fn is_unprintable(c: char) -> bool {
    let is_bidirectional =
        matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || is_bidirectional || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` in quotes for a message, cut short and with control characters spelled out.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 24;
    let shown: String = text.chars().take(SHOWN).collect();
    format!(
        "'{}{}'",
        shown.escape_debug(),
        if shown.len() < text.len() { "…" } else { "" }
    )
}

/// "1 row", "2 rows".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A word that names no value of its type, such as no [`Metric`](crate::sliding::Metric).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Error)]
#[error("found {found}; expected one of: {expected}")]
pub struct UnknownName {
    found: String,
    pub(crate) expected: String,
}

/// The one of `options` that prints as `word`, in any case.
pub(crate) fn one_of<T: Copy + Display>(options: &[T], word: &str) -> Result<T, UnknownName> {
    let names: Vec<String> = options.iter().map(T::to_string).collect();
    let index = names.iter().position(|name| name.eq_ignore_ascii_case(word.trim()));
    index.map(|index| options[index]).ok_or_else(|| UnknownName {
        found: quoted(word),
        expected: names.join(", "),
    })
}

/// Makes an enum with a list `ALL` parse from the words that it prints as. Those may be given, one for each variant.
macro_rules! from_name {
    ($value:ty $(: $words:expr)?) => {
        impl std::str::FromStr for $value {
            type Err = crate::UnknownName;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                crate::text::one_of(&Self::ALL[..], word)
            }
        }

        $(impl std::fmt::Display for $value {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($words[*self as usize])
            }
        })?
    };
}
pub(crate) use from_name;

/// Makes serde store a value as its text, so that loading makes the checks of parsing.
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
