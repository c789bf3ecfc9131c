//! Lines such as `metric: step`. One that may be meant as a setting is applied or refused, never passed over.

use super::error::{ParseError, ParseErrorKind};
use crate::grid::Cell;
use crate::sliding::{Board, Metric};
use crate::text::{Line, Place, counted, fold, one_of, quoted};
use std::fmt::Display;

/// The keys that all sliding-block puzzles know.
const SHARED_KEYS: [&str; 7] = ["format", "metric", "names", "blank", "size", "rows", "columns"];
/// The keys of any puzzle, with the words that give a line away as meant for them.
const TELLTALES: [(&str, &[&str]); 4] = [
    ("metric", &["piece", "slide", "step", "pieces", "slides", "steps"]),
    ("rule", &["lengthwise", "free"]),
    ("exit", &["left", "middle", "right"]),
    ("notation", &["letters", "numbers", "arrows", "sevens", "shapes", "chinese-names"]),
];
/// Keys that are a slip of the pen away from a word of a title, as in `card: 12` and `name: Classic`.
const SHORT_VALUED: [&str; 6] = ["car", "any", "blank", "gates", "names", "size"];

/// A line in the form `key: value`, `key = value`, `"key": value`, or two words.
pub(super) struct Entry<'a> {
    /// In small letters.
    pub key: String,
    pub value: Line<'a>,
    pub is_quoted: bool,
    /// Whether a sign stands between the two.
    pub is_marked: bool,
    place: Place,
}

impl<'a> Entry<'a> {
    pub fn of(line: Line<'a>) -> Option<Self> {
        let line = line.skip_while(|c| c == ' ');
        let word = line.skip_while(|c| c == '"');
        let rest = word.skip_while(|c| c.is_ascii_alphabetic() || c == '_');
        let key: String = word.text[..word.text.len() - rest.text.len()].chars().map(fold).collect();
        let sign = rest.skip_while(|c| c == ' ' || c == '"');
        let is_small = key.chars().skip(1).all(|c| !c.is_uppercase());
        let (is_marked, value) = match sign.text.chars().next() {
            // In a row such as `AB=C`, the sign is a gate.
            Some(c)
                if fold(c) == ':' || fold(c) == '=' && key.len() > 2 && (is_small || rest.text.starts_with(' ')) =>
            {
                (true, sign.skip(c.len_utf8()))
            }
            _ if is_small && (rest.text.is_empty() || sign.text.len() < rest.text.len()) => (false, sign),
            _ => return None,
        };
        let is_quoted = word.text.len() < line.text.len();
        let value = value.skip_while(|c| c == ' ');
        let entry = Self { key: key.to_ascii_lowercase(), value, is_quoted, is_marked, place: line.place };
        Some(entry).filter(|entry| !entry.key.is_empty())
    }

    /// The key that the entry sets, if it is among those of the puzzle.
    pub fn known_key(&self, own_keys: &[&'static str]) -> Option<&'static str> {
        let is_number = word_of(self.value).parse::<usize>().is_ok();
        let key = match self.key.as_str() {
            "rows" | "height" => is_number.then_some("rows")?,
            "columns" | "cols" | "width" => is_number.then_some("columns")?,
            "format" => is_number.then_some("format")?,
            key => key,
        };
        SHARED_KEYS.iter().chain(own_keys).copied().find(|&known| self.is_marked && known == key)
    }

    /// Refuses an unknown key if the line is likely meant as a setting.
    pub fn refuse_if_suspect(&self, own_keys: &[&str]) -> Result<(), ParseError> {
        let word = word_of(self.value).to_ascii_lowercase();
        let is_near = |key: &str| distance(key, &self.key) <= 1 + usize::from(key.len() > 5);
        let is_meant = |&&(key, values): &&(&str, &[&str])| {
            let is_told = values.contains(&word.as_str());
            if self.is_marked { is_told || is_near(key) } else { is_told && is_near(key) }
        };
        let is_short = word.split([' ', ',', 'x']).all(|part| part.chars().count() <= 1 || part.starts_with('"'));
        let is_slip = |key: &&&str| match **key {
            "car" | "any" => is_short && word.contains(char::is_alphabetic) && is_near(key),
            "names" => self.value.text.matches('"').count() > 2 && is_near(key),
            _ => is_short && is_near(key),
        };
        let slip = SHORT_VALUED.iter().filter(|_| self.is_marked).find(is_slip);
        let Some(key) = TELLTALES.iter().find(is_meant).map(|pair| &pair.0).or(slip) else { return Ok(()) };
        let expected = if SHARED_KEYS.contains(key) || own_keys.contains(key) {
            format!("`{key}:` for a setting, or `//` before a title")
        } else {
            format!("no `{key}:`, which this kind of puzzle does not have, or `//` before a title")
        };
        Err(ParseError::new(
            self.place,
            ParseErrorKind::BadSetting,
            format!("the setting {}", quoted(&self.key)),
            expected,
        ))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Settings<'a>(Vec<(&'static str, Line<'a>)>);

impl<'a> Settings<'a> {
    pub(super) fn insert(&mut self, key: &'static str, value: Line<'a>) -> Result<(), ParseError> {
        if self.get(key).is_some() {
            return Err(bad(value, format!("a second `{key}:`"), "only one"));
        }
        if key == "format" && !["1", "2"].contains(&word_of(value).as_str()) {
            return Err(bad(
                value,
                format!("the format {}", quoted(value.text)),
                "1 or 2; a later one needs a later release",
            ));
        }
        self.0.push((key, value));
        Ok(())
    }

    /// Takes in the settings of a second text of the same puzzle.
    pub fn merge(&mut self, other: &Self) -> Result<(), ParseError> {
        other.0.iter().try_for_each(|&(key, value)| self.insert(key, value))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, key: &str) -> Option<Line<'a>> {
        self.0.iter().find(|(known, _)| *known == key).map(|&(_, value)| value)
    }

    /// An error at the value of `key`, which the text has.
    pub fn fault(&self, key: &str, expected: impl Into<String>) -> ParseError {
        let value = self.get(key).unwrap_or(Line { place: Place { line: 1, column: 1 }, text: "" });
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
    let plain: String = value.text.chars().map(fold).collect();
    plain.split(['#', '/']).next().unwrap_or("").trim_matches([' ', ',', '"', '[', ']', '}']).to_owned()
}

/// The fewest letters to add, drop, change or swap with a neighbour, to make one short ASCII word of the other.
fn distance(a: &str, b: &str) -> usize {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    if a.len().abs_diff(b.len()) > 2 {
        return usize::MAX;
    }
    let mut table: Vec<Vec<usize>> = (0..=a.len()).map(|i| (i..=i + b.len()).collect()).collect();
    for (i, j) in (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j))) {
        let mut least = (table[i][j] + usize::from(a[i] != b[j])).min(table[i][j + 1].min(table[i + 1][j]) + 1);
        if i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j] {
            least = least.min(table[i - 1][j - 1] + 1);
        }
        table[i + 1][j + 1] = least;
    }
    table[a.len()][b.len()]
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
