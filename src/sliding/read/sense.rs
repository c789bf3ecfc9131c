//! What one line is, by itself.

use super::row::is_row_of_words;
use super::settings::{MAX_ENTRY, word_of};
use super::{Kind, Parsed, SourceLine, rule_words};
use crate::sliding::alphabet::heading;
use crate::text::{Line, fold};

/// The keys under which a program's output has its picture.
const BOARD_KEYS: [&str; 6] = ["board", "start", "grid", "layout", "tiles", "rows"];
/// The most bytes of a line, but for names and a comment.
const MAX_LINE: usize = 1 << 18;

/// How the text of one family of puzzles differs from another's.
#[derive(Clone, Copy, Default)]
pub(crate) struct Dialect {
    /// The keys of the settings that only it has.
    pub keys: &'static [&'static str],
    /// Whether it has `#` for a wall, and a second picture below `goal:`.
    pub has_walls_and_goal: bool,
    /// Whether the goal is given in another text.
    pub has_goal_apart: bool,
    /// Whether every symbol is to be taken at its word, as after `format: 2`.
    pub is_strict: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sense {
    Empty,
    /// Such as `par: 12`.
    Note,
    Setting(&'static str),
    /// That of the goal.
    Heading,
    /// Rows, decoration or a title.
    Symbols,
}

impl Dialect {
    /// The sense of `line`, its content without the key of a setting or a picture, and its comment.
    pub(super) fn sense<'a>(&mut self, line: Line<'a>) -> Parsed<(Sense, Line<'a>, Option<Line<'a>>)> {
        // Any text may stand in the name of a piece.
        if let Some((_, value)) = entry(line).filter(|(key, _)| key == "names") {
            return Ok((Sense::Setting("names"), value, None));
        }
        let comment = self.comment_start(line);
        if comment.unwrap_or(line.text.trim_end().len()) > MAX_LINE {
            let found = format!("a line of over {MAX_LINE} bytes");
            return Err(line.place.error(Kind::TooLarge, found, "a row, or `//` before a note"));
        }
        let (sense, content) = self.sense_of_content(line.head(comment.unwrap_or(line.text.len())))?;
        self.is_strict |= sense == Sense::Setting("format") && word_of(content) == "2";
        Ok((sense, content, comment.map(|start| line.skip(start))))
    }

    fn sense_of_content(self, line: Line<'_>) -> Parsed<(Sense, Line<'_>)> {
        let (text, has_colon) = (line.trim().text, line.text.contains([':', '：']));
        let Some((key, value)) = entry(line).filter(|_| has_colon || !self.is_strict) else {
            return Ok(match text {
                "goal" | "Goal" if !self.is_strict => (Sense::Heading, line.head(0)),
                _ if line.text.bytes().all(|byte| byte == b' ') => (Sense::Empty, line.head(0)),
                _ => (Sense::Symbols, line),
            });
        };
        let is_number = word_of(value).parse::<usize>().is_ok();
        let setting = match key.as_str() {
            "rows" | "height" => is_number.then_some("rows"),
            "columns" | "cols" | "width" => is_number.then_some("columns"),
            key => rule_words::key(key),
        };
        let (is_quoted, is_array) = (text.starts_with('"'), value.text.starts_with(['[', '{']));
        let is_words = || (1..=MAX_ENTRY).contains(&value.text.len()) && !SourceLine::of(value).holds_board();
        let is_spaced = is_quoted || !key.is_ascii() || line.text.contains(": ");
        match setting {
            Some(key) => Ok((Sense::Setting(key), value)),
            _ if heading(&key).is_some() => Ok((Sense::Heading, value)),
            _ if BOARD_KEYS.contains(&&*key) && (is_array || is_quoted || !is_words()) => Ok((Sense::Symbols, value)),
            _ => rule_words::refuse_in(line).map(|()| match () {
                () if is_array => (Sense::Symbols, value),
                () if has_colon && is_spaced && key.chars().count() > 1 && is_words() => (Sense::Note, line),
                () => (Sense::Symbols, line),
            }),
        }
    }

    /// A drawing has no comment, since any name may stand in it.
    fn comment_start(self, line: Line) -> Option<usize> {
        let is_drawn = line.text.trim().starts_with('|') && line.text.trim().ends_with('|');
        let opens_comment = |&offset: &usize| {
            let (before, text) = line.text.split_at(offset);
            let may_be_wall = self.has_walls_and_goal && text.starts_with(['#', '＃']);
            (Line { text, ..line }.is_comment() && before.chars().next_back().is_none_or(|c| fold(c) == ' '))
                && (!may_be_wall || !self.is_strict && is_remark(text))
        };
        line.text
            .char_indices()
            .take(MAX_LINE)
            .map(|(offset, _)| offset)
            .find(opens_comment)
            .filter(|_| !is_drawn)
    }
}

/// The key, in small letters, and the value of `key: value`, `key = value` or `"key": value`.
fn entry(line: Line<'_>) -> Option<(String, Line<'_>)> {
    let word = line.skip_while(|c| c == ' ' || c == '"');
    let sign = word.skip_while(|c| c.is_alphabetic() || " _\"".contains(c));
    let mark = sign.text.chars().next().filter(|&c| matches!(fold(c), ':' | '='))?;
    let written: String = word.text[..word.text.len() - sign.text.len()]
        .chars()
        .map(fold)
        .collect();
    let (key, value) = (written.trim_end_matches([' ', '"']), sign.skip(mark.len_utf8()).trim());
    // In a row such as `AB=C` or `A B = C`, the sign is a gate.
    let is_word = !key.contains(' ') && (key.len() < written.len() || !key.chars().skip(1).any(char::is_uppercase));
    let is_entry = fold(mark) == ':' || key.len() > 2 && (is_word || value.text.starts_with(['[', '{']));
    (is_entry && !key.is_empty()).then(|| (key.to_ascii_lowercase(), value))
}

/// Whether `text` is `#`, a space and words, and not a wall before cells: `# AB. #`, `# 曹操 曹操`.
fn is_remark(text: &str) -> bool {
    let mut parts = text.trim_start_matches(['#', '＃']).splitn(2, ['#', '＃']);
    let (speech, rest) = (
        parts.next().unwrap_or(""),
        parts.next().map(|rest| rest.trim_start_matches(['#', '＃'])),
    );
    let words: Vec<&str> = speech
        .split(|c| fold(c) == ' ')
        .filter(|word| !word.is_empty())
        .take(16)
        .collect();
    let is_word = |word: &&str| {
        word.split(|c: char| !c.is_alphabetic())
            .any(|run| run.chars().count() > 1)
    };
    let is_walled = rest.is_some_and(|rest| !speech.contains(char::is_lowercase) || rest.trim_start().is_empty());
    let is_row = is_walled || matches!(words[..], [run] if run.contains('.')) || is_row_of_words(&words);
    speech.starts_with(|c| fold(c) == ' ') && words.iter().any(is_word) && !is_row
}

/// Whether `line`, which may be a comment, heads the goal with no colon that makes it sure.
pub(super) fn is_bare_heading(line: Line) -> bool {
    heading(
        line.skip_while(|c| c == ' ' || c == '/')
            .text
            .trim_end_matches([':', '：', ' ']),
    ) == Some(true)
}
