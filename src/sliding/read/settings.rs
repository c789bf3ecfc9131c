//! The values of lines such as `metric: step`.

use super::vocabulary::SHARED_SETTINGS;
use super::{Kind, ParseError, Parsed, Size};
use crate::grid::Cell;
use crate::names::one_of;
use crate::sliding::{Board, MAX_CELLS, Metric};
use crate::text::{Line, Location, before, counted, folded, is_among, is_one_of, quoted, words};
use std::fmt::Display;

/// The most bytes of a setting. Only the names of one level may have more.
const MAX_SETTING: usize = 4096;

#[derive(Clone)]
pub(super) struct Setting {
    pub key: &'static str,
    pub key_location: Location,
    pub value: String,
    pub value_location: Location,
}

impl Setting {
    /// A setting with its value in plain form, and without the quotes and brackets of source code.
    pub fn typed(key: &'static str, key_location: Location, written: Line) -> Parsed<Self> {
        let mut setting = Self {
            key,
            key_location,
            value: written.text.into(),
            value_location: written.location,
        };
        if key != "names" {
            setting.refuse_long()?;
            let plain = folded(written.text);
            let before_comment = before(&plain, |c| matches!(c, '#' | '/'));
            setting.value = Line::of(before_comment).trim(" ,\"[]").text.into();
        }
        if key == "format" && !is_among("1 2 3", &setting.value) {
            return Err(setting.fault("1, 2 or 3; a later format needs a later release"));
        }
        Ok(setting)
    }

    pub fn opens_strict_form(&self) -> bool {
        self.key == "format" && self.value != "1"
    }

    fn refuse_long(&self) -> Parsed<()> {
        if self.value.len() > MAX_SETTING {
            return Err(self.value_location.error(
                Kind::TooLarge,
                "a long setting",
                format!("up to {MAX_SETTING} bytes"),
            ));
        }
        Ok(())
    }

    fn fault(&self, expected: impl Into<String>) -> ParseError {
        let found = format!("`{}:` with {}", self.key, quoted(&self.value));
        self.value_location.error(Kind::BadSetting, found, expected)
    }
}

/// The settings of one level, each key at most once.
#[derive(Clone, Default)]
pub(crate) struct Settings(Vec<Setting>);

impl Settings {
    pub(super) fn insert(&mut self, setting: Setting) -> Parsed<()> {
        if self.has(setting.key) {
            let found = format!("a second `{}:`", setting.key);
            return Err(setting.value_location.error(Kind::BadSetting, found, "only one"));
        }
        self.0.push(setting);
        Ok(())
    }

    /// Takes in the settings of a second text of the same puzzle.
    pub fn merge(&mut self, other: Self) -> Parsed<()> {
        other.0.into_iter().try_for_each(|setting| self.insert(setting))
    }

    /// Refuses any setting that is neither shared by all puzzles nor among `own`.
    pub fn allow_only(&self, own: &str) -> Parsed<()> {
        let is_known = |key: &str| is_among(SHARED_SETTINGS, key) || is_among(own, key);
        let Some(Setting { key, key_location, .. }) = self.0.iter().find(|setting| !is_known(setting.key)) else {
            return Ok(());
        };
        let expected = format!("no `{key}:`, which this kind of puzzle does not have, or `//` before a note");
        Err(key_location
            .error(Kind::BadSetting, format!("the setting '{key}'"), expected)
            .foreign())
    }

    /// Settings for several levels are copied for each, so their names must be short too.
    pub(super) fn refuse_long(&self) -> Parsed<()> {
        self.0.iter().try_for_each(Setting::refuse_long)
    }

    pub(super) fn open_strict_form(&self) -> bool {
        self.0.iter().any(Setting::opens_strict_form)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    fn get(&self, key: &str) -> Option<&Setting> {
        self.0.iter().find(|setting| setting.key == key)
    }

    /// An error at the value of `key`, which the text has.
    pub fn fault(&self, key: &str, expected: impl Into<String>) -> ParseError {
        self.get(key).expect("a caller has seen the setting").fault(expected)
    }

    /// The one of `options` that the setting names, if the text has it.
    pub fn choice<T: Copy + Display>(&self, key: &str, options: &[T]) -> Parsed<Option<T>> {
        let Some(setting) = self.get(key) else { return Ok(None) };
        match one_of(options, &setting.value) {
            Ok(chosen) => Ok(Some(chosen)),
            Err(unknown) => Err(setting.fault(format!("the {key}, one of: {}", unknown.expected))),
        }
    }

    /// The symbols that the setting lists, if the text has it.
    pub fn symbols(&self, key: &str) -> Parsed<Option<Vec<String>>> {
        let Some(setting) = self.get(key) else { return Ok(None) };
        let words = words(&setting.value, |c| is_one_of(c, " ,\""));
        let listed: Vec<String> = words.into_iter().map(String::from).collect();
        if listed.is_empty() {
            Err(setting.fault("one or more symbols"))
        } else {
            Ok(Some(listed))
        }
    }

    /// The numbers of the setting, whatever separates them. A word that is not a number gives 0, which no setting
    /// allows.
    fn numbers(&self, key: &str) -> Vec<usize> {
        let value = self.get(key).map_or("", |setting| &setting.value);
        let words = words(value, |c| is_one_of(c, " ,;xX×()[]"));
        words.iter().map(|word| word.parse().unwrap_or(0)).collect()
    }

    /// The rows and the columns, if the text gives them.
    pub fn size(&self) -> Parsed<Option<Size>> {
        let keys = ["size", "rows", "columns"];
        let Some(key) = keys.into_iter().find(|key| self.has(key)) else {
            return Ok(None);
        };
        let mut numbers: Vec<usize> = Vec::new();
        for key in keys {
            numbers.extend(self.numbers(key));
        }
        match numbers[..] {
            [side @ 1..=16] if key == "size" => Ok(Some(Size { rows: side, cols: side })),
            [rows @ 1..=MAX_CELLS, cols @ 1..=MAX_CELLS] => Ok(Some(Size { rows, cols })),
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
        let board = board.with_metric(metric);
        let Some(setting) = self.get("names") else {
            return Ok(board);
        };
        match unquote(&setting.value, board.pieces().len()) {
            Some(names) if names.len() == board.pieces().len() => Ok(board.renamed(names)),
            _ => Err(setting.fault(format!("{} in double quotes", counted(board.pieces().len(), "name")))),
        }
    }
}

/// The strings of `"Cao Cao" "a \u{22}quote"`; `None` if there are over `most`.
pub(super) fn unquote(text: &str, most: usize) -> Option<Vec<String>> {
    let mut strings = Vec::new();
    let mut rest = text;
    loop {
        rest = Line::of(rest).trim_start(" ,").text;
        if rest.is_empty() {
            return Some(strings);
        }
        let (escaped, after) = rest
            .strip_prefix('"')
            .filter(|_| strings.len() < most)?
            .split_once('"')?;
        strings.push(unescape(escaped)?);
        rest = after;
    }
}

fn unescape(escaped: &str) -> Option<String> {
    let mut runs = escaped.split('\\');
    let mut text = runs.next()?.to_owned();
    for run in runs {
        let (hex, rest) = run.strip_prefix("u{")?.split_once('}')?;
        text.push(char::from_u32(u32::from_str_radix(hex, 16).ok()?)?);
        text.push_str(rest);
    }
    Some(text)
}
