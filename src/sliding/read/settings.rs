//! The values of lines such as `metric: step`.

use super::error::{ParseError, ParseErrorKind};
use crate::grid::Cell;
use crate::sliding::{Board, Metric};
use crate::text::{Line, Place, counted, fold, one_of, quoted};
use std::fmt::Display;

/// The keys that all sliding-block puzzles know.
const SHARED_KEYS: [&str; 7] = ["format", "metric", "names", "blank", "size", "rows", "columns"];
/// The most bytes of a setting other than `names:`. A note that is longer must be a comment.
pub(super) const MAX_ENTRY: usize = 4096;

#[derive(Clone, Default)]
pub(crate) struct Settings<'a>(Vec<(&'static str, Line<'a>)>);

impl<'a> Settings<'a> {
    /// Takes in the setting at `place`, if its key is shared or among `own_keys`.
    pub(super) fn insert(
        &mut self,
        key: &'static str,
        place: Place,
        value: Line<'a>,
        own_keys: &[&str],
    ) -> Result<(), ParseError> {
        if !SHARED_KEYS.contains(&key) && !own_keys.contains(&key) {
            let expected = format!("no `{key}:`, which this kind of puzzle does not have, or `//` before a note");
            return Err(
                ParseError::new(place, ParseErrorKind::BadSetting, format!("the setting '{key}'"), expected).foreign()
            );
        }
        if key != "names" && value.text.len() > MAX_ENTRY {
            let expected = format!("up to {MAX_ENTRY} bytes");
            return Err(ParseError::new(value.place, ParseErrorKind::TooLarge, "a long setting", expected));
        }
        if self.get(key).is_some() {
            return Err(bad(value, format!("a second `{key}:`"), "only one"));
        }
        if key == "format" && !["1", "2"].contains(&word_of(value).as_str()) {
            let found = format!("the format {}", quoted(value.text));
            return Err(bad(value, found, "1 or 2; a later one needs a later release"));
        }
        self.0.push((key, value));
        Ok(())
    }

    /// Takes in the settings of a second text of the same puzzle.
    pub fn merge(&mut self, other: &Self) -> Result<(), ParseError> {
        other.0.iter().try_for_each(|&(key, value)| self.insert(key, value.place, value, &[key]))
    }

    pub fn get(&self, key: &str) -> Option<Line<'a>> {
        self.0.iter().find(|(known, _)| *known == key).map(|&(_, value)| value)
    }

    /// An error at the value of `key`, which the text has.
    pub fn fault(&self, key: &str, expected: impl Into<String>) -> ParseError {
        let value = self.get(key).unwrap_or(Line { place: Place::FIRST, text: "" });
        bad(value, format!("`{key}:` with {}", quoted(value.text)), expected)
    }

    /// The one of `options` that the setting names, if the text has it.
    pub fn choice<T: Copy + Display>(&self, key: &str, options: &[T]) -> Result<Option<T>, ParseError> {
        let choose = |value: Line| {
            let names: Vec<String> = options.iter().map(T::to_string).collect();
            let expected = format!("the {key}, one of: {}", names.join(", "));
            one_of(options, &word_of(value)).map_err(|_| bad(value, quoted(value.text), expected))
        };
        self.get(key).map(choose).transpose()
    }

    /// The symbols that the setting lists, if the text has it.
    pub fn symbols(&self, key: &str) -> Result<Option<Vec<String>>, ParseError> {
        let Some(words) = self.get(key).map(word_of) else { return Ok(None) };
        let symbols: Vec<String> =
            words.split([' ', ',', '"']).filter(|word| !word.is_empty()).map(String::from).collect();
        if symbols.is_empty() { Err(self.fault(key, "one or more symbols")) } else { Ok(Some(symbols)) }
    }

    /// The numbers of the setting, whatever parts them.
    fn numbers(&self, key: &str) -> Option<Vec<usize>> {
        let words = word_of(self.get(key)?);
        let numbers = words.split(|c| " ,;xX×()[]".contains(c)).filter(|word| !word.is_empty());
        Some(numbers.map(|word| word.parse().unwrap_or(0)).collect())
    }

    /// The rows and the columns, if the text gives them.
    pub fn size(&self) -> Result<Option<(usize, usize)>, ParseError> {
        let key = ["size", "rows", "columns"].into_iter().find(|key| self.get(key).is_some());
        let Some(key) = key else { return Ok(None) };
        let numbers: Vec<usize> =
            ["size", "rows", "columns"].iter().filter_map(|key| self.numbers(key)).flatten().collect();
        match numbers[..] {
            [side @ 1..=16] if key == "size" => Ok(Some((side, side))),
            [rows @ 1..=256, cols @ 1..=256] => Ok(Some((rows, cols))),
            _ => Err(self.fault(key, "the rows and the columns, as in `size: 5x4`")),
        }
    }

    /// The cells of `gates: 7,3 7,4`, which counts from 1.
    pub fn gates(&self) -> Result<Vec<Cell>, ParseError> {
        let numbers = self.numbers("gates").unwrap_or_default();
        if numbers.len() % 2 == 1 || numbers.contains(&0) {
            return Err(self.fault("gates", "a row and a column for each gate, from 1, as in `gates: 7,3 7,4`"));
        }
        Ok(numbers.chunks(2).map(|pair| Cell::new(pair[0] - 1, pair[1] - 1)).collect())
    }

    /// `board` with the metric and the names that the text sets.
    pub fn apply(&self, board: Board) -> Result<Board, ParseError> {
        let metric = self.choice("metric", Metric::ALL)?.unwrap_or(board.metric());
        let Some(value) = self.get("names") else { return Ok(board.with_metric(metric)) };
        let expected = format!("{} in double quotes", counted(board.pieces().len(), "name"));
        let names = unquote(value.text).ok_or_else(|| bad(value, quoted(value.text), &expected))?;
        if names.len() != board.pieces().len() {
            return Err(bad(value, counted(names.len(), "name"), expected));
        }
        Ok(board.with_metric(metric).renamed(names))
    }
}

fn bad(value: Line, found: String, expected: impl Into<String>) -> ParseError {
    ParseError::new(value.place, ParseErrorKind::BadSetting, found, expected)
}

/// A value in its plain form, without a comment, or the quotes and brackets of JSON.
pub(super) fn word_of(value: Line) -> String {
    let plain: String = value.text.chars().take(MAX_ENTRY).map(fold).collect();
    plain.split(['#', '/']).next().unwrap_or("").trim_matches([' ', ',', '"', '[', ']', '}']).to_owned()
}

/// The strings of `"Cao Cao" "a \u{22}quote"`.
fn unquote(text: &str) -> Option<Vec<String>> {
    let parts: Vec<&str> = text.split('"').collect();
    let only_gaps_between = parts.iter().step_by(2).all(|gap| gap.chars().all(|c| matches!(fold(c), ' ' | ',')));
    if parts.len().is_multiple_of(2) || !only_gaps_between {
        return None;
    }
    let unescape = |name: &&str| {
        let mut runs = name.split('\\');
        let mut plain = runs.next()?.to_owned();
        for run in runs {
            let (hex, rest) = run.strip_prefix("u{")?.split_once('}')?;
            plain.push(char::from_u32(u32::from_str_radix(hex, 16).ok()?)?);
            plain.push_str(rest);
        }
        Some(plain)
    };
    parts.iter().skip(1).step_by(2).map(unescape).collect()
}
