//! The values of lines such as `metric: step`.

use super::{Kind, ParseError, Parsed};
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
    pub(super) fn insert(&mut self, key: &'static str, place: Place, value: Line<'a>, own_keys: &[&str]) -> Parsed<()> {
        if !SHARED_KEYS.contains(&key) && !own_keys.contains(&key) {
            let expected = format!("no `{key}:`, which this kind of puzzle does not have, or `//` before a note");
            Err(place
                .error(Kind::BadSetting, format!("the setting '{key}'"), expected)
                .foreign())
        } else if key != "names" && value.text.len() > MAX_ENTRY {
            Err(value
                .place
                .error(Kind::TooLarge, "a long setting", format!("up to {MAX_ENTRY} bytes")))
        } else if self.has(key) {
            Err(bad(value, format!("a second `{key}:`"), "only one"))
        } else if key == "format" && !["1", "2"].contains(&word_of(value).as_str()) {
            Err(bad(
                value,
                format!("the format {}", quoted(value.text)),
                "1 or 2; a later one needs a later release",
            ))
        } else {
            self.0.push((key, value));
            Ok(())
        }
    }

    /// Takes in the settings of a second text of the same puzzle.
    pub fn merge(&mut self, other: &Self) -> Parsed<()> {
        other
            .0
            .iter()
            .try_for_each(|&(key, value)| self.insert(key, value.place, value, &[key]))
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    fn get(&self, key: &str) -> Option<Line<'a>> {
        self.0.iter().find(|(known, _)| *known == key).map(|&(_, value)| value)
    }

    /// An error at the value of `key`, which the text has.
    pub fn fault(&self, key: &str, expected: impl Into<String>) -> ParseError {
        let value = self.get(key).unwrap_or_default();
        bad(value, format!("`{key}:` with {}", quoted(value.text)), expected)
    }

    /// The one of `options` that the setting names, if the text has it.
    pub fn choice<T: Copy + Display>(&self, key: &str, options: &[T]) -> Parsed<Option<T>> {
        let Some(value) = self.get(key) else { return Ok(None) };
        let error = |names: String| bad(value, quoted(value.text), format!("the {key}, one of: {names}"));
        one_of(options, &word_of(value))
            .map(Some)
            .map_err(|unknown| error(unknown.expected))
    }

    /// The symbols that the setting lists, if the text has it.
    pub fn symbols(&self, key: &str) -> Parsed<Option<Vec<String>>> {
        let Some(words) = self.get(key).map(word_of) else {
            return Ok(None);
        };
        let listed: Vec<String> = words
            .split([' ', ',', '"'])
            .filter(|it| !it.is_empty())
            .map(String::from)
            .collect();
        if listed.is_empty() {
            Err(self.fault(key, "one or more symbols"))
        } else {
            Ok(Some(listed))
        }
    }

    /// The numbers of the setting, whatever parts them.
    fn numbers(&self, key: &str) -> Vec<usize> {
        let words = word_of(self.get(key).unwrap_or_default());
        let numbers = words
            .split(|c| " ,;xX×()[]".contains(c))
            .filter(|word| !word.is_empty());
        numbers.map(|word| word.parse().unwrap_or(0)).collect()
    }

    /// The rows and the columns, if the text gives them.
    pub fn size(&self) -> Parsed<Option<(usize, usize)>> {
        let keys = ["size", "rows", "columns"];
        let Some(key) = keys.into_iter().find(|key| self.has(key)) else {
            return Ok(None);
        };
        match keys.map(|key| self.numbers(key)).concat()[..] {
            [side @ 1..=16] if key == "size" => Ok(Some((side, side))),
            [rows @ 1..=256, cols @ 1..=256] => Ok(Some((rows, cols))),
            _ => Err(self.fault(key, "the rows and the columns, as in `size: 5x4`")),
        }
    }

    /// The cells of `gates: 7,3 7,4`, which counts from 1.
    pub fn gates(&self) -> Parsed<Vec<Cell>> {
        let numbers = self.numbers("gates");
        if numbers.len() % 2 == 1 || numbers.contains(&0) {
            return Err(self.fault(
                "gates",
                "a row and a column for each gate, from 1, as in `gates: 7,3 7,4`",
            ));
        }
        Ok(numbers
            .chunks(2)
            .map(|pair| Cell::new(pair[0] - 1, pair[1] - 1))
            .collect())
    }

    /// `board` with the metric and the names that the text sets.
    pub fn apply(&self, board: Board) -> Parsed<Board> {
        let metric = self.choice("metric", Metric::ALL)?.unwrap_or(board.metric());
        let Some(value) = self.get("names") else {
            return Ok(board.with_metric(metric));
        };
        let expected = format!("{} in double quotes", counted(board.pieces().len(), "name"));
        match unquote(value.text) {
            Some(names) if names.len() == board.pieces().len() => Ok(board.with_metric(metric).renamed(names)),
            Some(names) => Err(bad(value, counted(names.len(), "name"), expected)),
            None => Err(bad(value, quoted(value.text), expected)),
        }
    }
}

fn bad(value: Line, found: String, expected: impl Into<String>) -> ParseError {
    value.place.error(Kind::BadSetting, found, expected)
}

/// A value in its plain form, without a comment, or the quotes and brackets of JSON.
pub(super) fn word_of(value: Line) -> String {
    let plain: String = value.text.chars().take(MAX_ENTRY).map(fold).collect();
    plain
        .split(['#', '/'])
        .next()
        .unwrap_or("")
        .trim_matches([' ', ',', '"', '[', ']', '}'])
        .to_owned()
}

/// The strings of `"Cao Cao" "a \u{22}quote"`.
fn unquote(text: &str) -> Option<Vec<String>> {
    let parts: Vec<&str> = text.split('"').collect();
    let only_gaps_between = parts
        .iter()
        .step_by(2)
        .all(|gap| gap.chars().all(|c| matches!(fold(c), ' ' | ',')));
    let unescape = |name: &&str| {
        let mut runs = name.split('\\');
        let first = runs.next()?.to_owned();
        runs.try_fold(first, |mut plain, run| {
            let (hex, rest) = run.strip_prefix("u{")?.split_once('}')?;
            plain.push(char::from_u32(u32::from_str_radix(hex, 16).ok()?)?);
            Some(plain + rest)
        })
    };
    (parts.len() % 2 == 1 && only_gaps_between).then(|| parts.iter().skip(1).step_by(2).map(unescape).collect())?
}
