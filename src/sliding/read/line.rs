//! What one line is, by itself.

use super::cuts::holds_board;
use super::error::{ParseError, ParseErrorKind};
use super::row::{is_row_of_words, rows_of};
use super::rule_words;
use super::settings::{MAX_ENTRY, word_of};
use crate::sliding::alphabet::heading;
use crate::text::{Line, fold};

/// The keys under which a program's output has its picture.
const BOARD_KEYS: [&str; 6] = ["board", "start", "grid", "layout", "tiles", "rows"];
/// The most bytes of a line, but for names and a comment.
const MAX_LINE: usize = 1 << 18;

/// How the text of one family of puzzles differs from another's.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    /// The keys of the settings that only it has.
    pub keys: &'static [&'static str],
    /// Whether it has `#` for a wall, and a second picture below `goal:`.
    pub has_walls_and_goal: bool,
    /// Whether the goal is given in another text.
    pub has_goal_apart: bool,
    /// Whether the text is known to be printed, as if it said `format: 2`.
    pub is_strict: bool,
}

pub(super) enum Sense<'a> {
    /// Nothing but space, or a comment.
    Empty,
    /// Such as `par: 12`.
    Note(Line<'a>),
    /// A key and its value.
    Setting(&'static str, Line<'a>),
    /// The heading of the goal, with what follows on its line.
    Heading(Line<'a>),
    /// Rows, decoration or a title.
    Symbols(Line<'a>),
}

/// The sense of `line`, and the comment that was cut off it.
pub(super) fn sense(line: Line<'_>, dialect: Dialect) -> Result<(Sense<'_>, Option<Line<'_>>), ParseError> {
    if line.text.bytes().all(|byte| byte == b' ') {
        return Ok((Sense::Empty, None));
    }
    // Any text may stand in the name of a piece.
    if let Some((_, value)) = entry(line).filter(|(key, _)| key == "names") {
        return Ok((Sense::Setting("names", value), None));
    }
    let head = (0..=line.text.len().min(MAX_LINE)).rev().find_map(|end| line.text.get(..end)).unwrap_or("");
    let start = comment_start(Line { text: head, ..line }, dialect);
    if start.is_none() && line.text.trim_end().len() > MAX_LINE {
        let found = format!("a line of over {MAX_LINE} bytes");
        return Err(ParseError::new(line.place, ParseErrorKind::TooLarge, found, "a row, or `//` before a note"));
    }
    let content = Line { text: &line.text[..start.unwrap_or(line.text.len())], ..line };
    Ok((sense_of_content(content, dialect)?, start.map(|start| line.skip(start))))
}

fn sense_of_content(line: Line<'_>, dialect: Dialect) -> Result<Sense<'_>, ParseError> {
    let has_colon = line.text.contains([':', '：']);
    let Some((key, value)) = entry(line).filter(|_| has_colon || !dialect.is_strict) else {
        return Ok(match line.skip_while(|c| c == ' ').text.trim_end() {
            "goal" | "Goal" if !dialect.is_strict => Sense::Heading(line.skip(line.text.len())),
            _ if line.text.bytes().all(|byte| byte == b' ') => Sense::Empty,
            _ => Sense::Symbols(line),
        });
    };
    let is_number = word_of(value).parse::<usize>().is_ok();
    let setting = match key.as_str() {
        "rows" | "height" => is_number.then_some("rows"),
        "columns" | "cols" | "width" => is_number.then_some("columns"),
        key => rule_words::key(key),
    };
    let is_quoted = line.skip_while(|c| c == ' ').text.starts_with('"');
    let is_array = value.text.starts_with(['[', '{']);
    let is_board = || value.text.len() > MAX_ENTRY || holds_board(&rows_of(&[value], true));
    if let Some(key) = setting {
        Ok(Sense::Setting(key, value))
    } else if heading(&key).is_some() {
        Ok(Sense::Heading(value))
    } else if BOARD_KEYS.contains(&key.as_str()) && (is_array || is_quoted || value.text.is_empty() || is_board()) {
        Ok(Sense::Symbols(value))
    } else {
        let is_note = has_colon && key.chars().count() > 1 && !value.text.is_empty() && !is_board();
        let is_spaced = is_quoted || !key.is_ascii() || line.text.contains(": ");
        rule_words::refuse_in(line)?;
        Ok(match () {
            () if is_array => Sense::Symbols(value),
            () if is_note && is_spaced => Sense::Note(line),
            () => Sense::Symbols(line),
        })
    }
}

/// The key, in small letters, and the value of `key: value`, `key = value` or `"key": value`.
fn entry(line: Line<'_>) -> Option<(String, Line<'_>)> {
    let word = line.skip_while(|c| c == ' ' || c == '"');
    let sign = word.skip_while(|c| c.is_alphabetic() || " _\"".contains(c));
    let mark = sign.text.chars().next().filter(|&c| matches!(fold(c), ':' | '='))?;
    let written: String = word.text[..word.text.len() - sign.text.len()].chars().map(fold).collect();
    let key = written.trim_end_matches([' ', '"']);
    let value = sign.skip(mark.len_utf8()).skip_while(|c| c == ' ');
    // In a row such as `AB=C` or `A B = C`, the sign is a gate.
    let is_word = !key.contains(' ') && (key.len() < written.len() || !key.chars().skip(1).any(char::is_uppercase));
    let is_entry = fold(mark) == ':' || key.len() > 2 && (is_word || value.text.starts_with(['[', '{']));
    (is_entry && !key.is_empty()).then(|| (key.to_ascii_lowercase(), Line { text: value.text.trim_end(), ..value }))
}

/// Where a comment begins. A drawing has none, since any name may stand in it.
fn comment_start(line: Line, dialect: Dialect) -> Option<usize> {
    let trimmed = line.text.trim();
    if trimmed.starts_with('|') && trimmed.ends_with('|') {
        return None;
    }
    let opens_comment = |&offset: &usize| {
        let (before, text) = line.text.split_at(offset);
        let may_be_wall = dialect.has_walls_and_goal && text.starts_with(['#', '＃']);
        before.chars().next_back().is_none_or(|c| fold(c) == ' ')
            && Line { text, ..line }.is_comment()
            && (!may_be_wall || !dialect.is_strict && is_remark(text))
    };
    line.text.match_indices(['#', '＃', '/', '`']).map(|(offset, _)| offset).find(opens_comment)
}

/// Whether `text` is `#`, a space and words, and not a wall before cells: `# AB. #`, `# 曹操 曹操`.
fn is_remark(text: &str) -> bool {
    let is_hash = |c: char| fold(c) == '#';
    let text = text.trim_start_matches(is_hash);
    let (speech, rest) = text.split_once(is_hash).map_or((text, None), |(speech, rest)| (speech, Some(rest)));
    let words: Vec<&str> = speech.split(|c| fold(c) == ' ').filter(|word| !word.is_empty()).take(16).collect();
    let is_word = |word: &&str| word.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().count() > 1);
    let is_walled = rest.is_some_and(|rest| {
        !speech.contains(char::is_lowercase) || rest.trim_start_matches(is_hash).trim_start().is_empty()
    });
    let is_row = is_walled || matches!(words[..], [run] if run.contains('.')) || is_row_of_words(&words);
    text.starts_with(|c| fold(c) == ' ') && words.iter().any(is_word) && !is_row
}
