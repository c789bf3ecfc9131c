//! Lines such as `metric: step`.

use super::error::{ParseError, ParseErrorKind};
use crate::sliding::{Board, Metric};
use crate::text::{Line, counted, fold, quoted};
use std::fmt::Display;

#[derive(Default)]
pub(crate) struct Settings<'a>(Vec<(&'static str, Line<'a>)>);

impl<'a> Settings<'a> {
    pub(super) fn insert(&mut self, key: &'static str, value: Line<'a>) -> Result<(), ParseError> {
        if self.get(key).is_some() {
            return Err(bad(value, format!("a second `{key}:`"), "only one"));
        }
        self.0.push((key, value.skip_while(|c| c == ' ')));
        Ok(())
    }

    fn get(&self, key: &str) -> Option<Line<'a>> {
        self.0.iter().find(|(known, _)| *known == key).map(|&(_, value)| value)
    }

    /// The one of `options` that the setting names, if the text has it.
    pub fn choice<T: Copy + Display>(&self, key: &str, options: &[T]) -> Result<Option<T>, ParseError> {
        let Some(value) = self.get(key) else { return Ok(None) };
        let plain: String = value.text.chars().map(|c| fold(c).to_ascii_lowercase()).collect();
        let word = plain.split(['#', '/']).next().unwrap_or("").trim_end_matches([' ', ',']);
        let names: Vec<String> = options.iter().map(T::to_string).collect();
        match names.iter().position(|name| name == word) {
            Some(index) => Ok(Some(options[index])),
            None => Err(bad(value, quoted(value.text), format!("the {key}, one of: {}", names.join(", ")))),
        }
    }

    /// Gives `board` the metric and the names that the text sets.
    pub fn apply(&self, board: &mut Board) -> Result<(), ParseError> {
        board.metric = self.choice("metric", &Metric::ALL)?.unwrap_or(board.metric);
        let Some(value) = self.get("names") else { return Ok(()) };
        let expected = format!("{} in double quotes", counted(board.pieces.len(), "name"));
        let names = unquote(value.text).ok_or_else(|| bad(value, quoted(value.text), &expected))?;
        if names.len() != board.pieces.len() {
            return Err(bad(value, counted(names.len(), "name"), expected));
        }
        board.pieces.iter_mut().zip(names).for_each(|(piece, name)| piece.name = name);
        Ok(())
    }
}

fn bad(value: Line, found: String, expected: impl Into<String>) -> ParseError {
    ParseError::new(value.place, ParseErrorKind::BadSetting, found, expected)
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
