//! Lines with their locations.

use super::{fold, has_one_of, is_one_of};

/// Where a character stands in a text. Both numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Location {
    pub line: usize,
    pub column: usize,
}

impl Location {
    pub const FIRST: Self = Self { line: 1, column: 1 };
}

impl Default for Location {
    fn default() -> Self {
        Self::FIRST
    }
}

/// A line without its end, or the part of it from `location` on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Line<'a> {
    pub location: Location,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// `text`, where its location does not matter.
    pub fn of(text: &'a str) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }

    /// The rest of the line after this many bytes.
    pub fn skip(self, bytes: usize) -> Self {
        let (before, text) = self.text.split_at(bytes);
        let column = self.location.column + before.chars().count();
        Self {
            location: Location {
                column,
                ..self.location
            },
            text,
        }
    }

    /// The rest of the line from the first character that, [folded](fold), is not `skipped`.
    pub fn skip_while(self, skipped: fn(char) -> bool) -> Self {
        self.skip(self.text.find(|c| !skipped(fold(c))).unwrap_or(self.text.len()))
    }

    /// Its first bytes.
    pub fn head(self, bytes: usize) -> Self {
        Self {
            text: &self.text[..bytes],
            ..self
        }
    }

    /// The line without the characters at its start that, [folded](fold), are among `margins`.
    pub fn trim_start(self, margins: &str) -> Self {
        let rest = self.text.trim_start_matches(|c| is_one_of(fold(c), margins));
        self.skip(self.text.len() - rest.len())
    }

    /// The line without the characters at its end that, [folded](fold), are among `margins`.
    pub fn trim_end(self, margins: &str) -> Self {
        self.head(self.text.trim_end_matches(|c| is_one_of(fold(c), margins)).len())
    }

    /// The line without `margins` at either end.
    pub fn trim(self, margins: &str) -> Self {
        self.trim_start(margins).trim_end(margins)
    }

    /// What is between the quotes, if the line is one quoted field of a CSV file with only empty ones around it. A quote
    /// within the field is still doubled.
    pub fn quoted_field(self) -> Option<Self> {
        let field = self.trim(" ,;");
        let inside = field.text.strip_prefix('"')?.strip_suffix('"')?;
        let has_lone_quote = inside.split("\"\"").any(|run| has_one_of(run, "\""));
        (!has_lone_quote).then(|| field.skip(1).head(inside.len()))
    }

    /// Whether a comment may begin here. A code fence counts, since it comes along when a puzzle is pasted.
    pub fn is_comment(self) -> bool {
        ["#", "＃", "//", "```"]
            .iter()
            .any(|opener| self.text.starts_with(opener))
    }
}

/// The lines of `text`, ended by LF, CRLF or CR. Of a run of empty ones it gives only the first.
pub(crate) fn lines(text: &str) -> Lines<'_> {
    Lines {
        rest: text.strip_prefix('\u{feff}').unwrap_or(text),
        number: 1,
    }
}

/// The iterator of [`lines`]. A clone is cheap, so a reader can look ahead.
#[derive(Clone)]
pub(crate) struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    /// All that has not been given yet, as if it were one line.
    pub fn rest(&self) -> Line<'a> {
        Line {
            location: Location {
                line: self.number,
                column: 1,
            },
            text: self.rest,
        }
    }

    /// Skips the end of a line, if one comes next.
    fn take_line_end(&mut self) -> bool {
        let length = match self.rest.as_bytes() {
            [b'\r', b'\n', ..] => 2,
            [b'\r' | b'\n', ..] => 1,
            _ => return false,
        };
        self.rest = &self.rest[length..];
        self.number += 1;
        true
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self.rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
        let line = self.rest().head(end.unwrap_or(self.rest.len()));
        self.rest = &self.rest[line.text.len()..];
        self.take_line_end();
        while line.text.is_empty() && self.take_line_end() {}
        Some(line)
    }
}
