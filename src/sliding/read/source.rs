//! Sorts the lines of a text into comments, settings and content.

use super::error::{ParseError, ParseErrorKind};
use super::row::{Row, rows_of};
use super::{Settings, Symbol};
use crate::text::{Line, Place, fold, lines};

const MAX_SYMBOLS: usize = 1 << 16;

/// How the text of one family of puzzles differs from the other's.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    /// The keys of its settings.
    pub keys: &'static [&'static str],
    /// Whether it has `#` for a wall, and a second picture below `goal:`.
    pub has_walls_and_goal: bool,
}

/// A line of a picture, or a title.
pub(crate) struct SourceLine {
    /// At least one.
    pub(super) rows: Vec<Row>,
    pub empty_line_follows: bool,
}

impl SourceLine {
    pub fn place(&self) -> Place {
        self.rows[0].place
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The symbols that are written out.
    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> + Clone {
        self.rows.iter().flat_map(Row::hard)
    }
}

pub(crate) struct Source<'a> {
    pub settings: Settings<'a>,
    pub lines: Vec<SourceLine>,
    /// Which of the lines is the first below `goal:`, and where that stands.
    pub goal_marker: Option<(usize, Place)>,
    /// The line after the last content.
    pub end: Place,
}

impl<'a> Source<'a> {
    pub fn scan(text: &'a str, dialect: Dialect) -> Result<Self, ParseError> {
        let mut settings = Settings::default();
        let mut content: Vec<(Line, bool)> = Vec::new();
        let mut goal_marker: Option<(usize, Place)> = None;
        let mut symbols: usize = 0;
        for mut line in lines(text) {
            if let Some((key, value)) = key_and_value(line) {
                if let Some(key) = dialect.keys.iter().find(|known| **known == key) {
                    settings.insert(key, value)?;
                    continue;
                }
                if dialect.has_walls_and_goal && goal_marker.is_none() && (key == "goal" || key == "target") {
                    goal_marker = Some((content.len(), line.place));
                    line = value;
                }
            }
            line.text = &line.text[..comment_start(line, dialect).unwrap_or(line.text.len())];
            symbols += line.text.chars().filter(|&c| c != ' ').count();
            if symbols > MAX_SYMBOLS {
                let found = format!("over {MAX_SYMBOLS} symbols");
                return Err(ParseError::new(line.place, ParseErrorKind::TooLarge, found, "one board"));
            }
            if line.text.chars().any(|c| c != ' ') {
                content.push((line, false));
            } else if let Some((_, empty_line_follows)) = content.last_mut() {
                *empty_line_follows = true;
            }
        }

        let mut source = Self { settings, lines: Vec::new(), goal_marker: None, end: Place { line: 1, column: 1 } };
        let (board, goal) = content.split_at(goal_marker.map_or(content.len(), |(index, _)| index));
        source.push_lines(board);
        source.goal_marker = goal_marker.map(|(_, place)| (source.lines.len(), place));
        source.push_lines(goal);
        Ok(source)
    }

    fn push_lines(&mut self, content: &[(Line, bool)]) {
        let last = content.iter().rposition(|(line, _)| line.text.chars().any(|c| !" ,;]})".contains(fold(c))));
        for (index, &(line, empty_line_follows)) in content.iter().enumerate() {
            let rows = rows_of(line, Some(index) == last);
            if !rows.iter().any(Row::is_written)
                && let Some(above) = self.lines.last_mut()
            {
                above.empty_line_follows = true;
            }
            if !rows.is_empty() {
                self.lines.push(SourceLine { rows, empty_line_follows });
                self.end.line = line.place.line + 1;
            }
        }
    }
}

/// The parts of `key: value`. A word alone on its line is a key too, if it is `goal`.
fn key_and_value(line: Line<'_>) -> Option<(String, Line<'_>)> {
    let line = line.skip_while(|c| c == ' ');
    let rest = line.skip_while(|c| c.is_ascii_alphabetic());
    let key = line.text[..line.text.len() - rest.text.len()].chars().map(|c| fold(c).to_ascii_lowercase()).collect();
    let rest = rest.skip_while(|c| c == ' ');
    match rest.text.chars().next() {
        Some(c) if fold(c) == ':' => Some((key, rest.skip(c.len_utf8()))),
        None if key == "goal" && !line.text.starts_with("GOAL") => Some((key, rest)),
        _ => None,
    }
}

/// Where a comment begins. Where `#` can be a wall, it must open the line and be followed by a space and a word.
fn comment_start(line: Line, dialect: Dialect) -> Option<usize> {
    let opens_comment = |(offset, _): &(usize, char)| {
        let (before, text) = line.text.split_at(*offset);
        let is_word_start = before.chars().next_back().is_none_or(|c| fold(c) == ' ');
        is_word_start
            && Line { text, ..line }.is_comment()
            && !(dialect.has_walls_and_goal && text.starts_with(['#', '＃']))
    };
    let trimmed = line.skip_while(|c| c == ' ');
    let after_hashes = trimmed.skip_while(|c| c == '#');
    let is_word = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let is_heading = after_hashes.text.len() < trimmed.text.len()
        && after_hashes.text.starts_with(|c| fold(c) == ' ')
        && after_hashes.text.split(|c: char| !c.is_alphanumeric()).any(is_word);
    if is_heading { Some(0) } else { line.text.char_indices().find(opens_comment).map(|(offset, _)| offset) }
}
