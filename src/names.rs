//! Enums that print and parse as words, such as `left` or `step`.

use std::fmt::Display;
use thiserror::Error;

/// The error for parsing a word that is not the name of any value, such as of a [`Direction`](crate::grid::Direction).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Error)]
#[error("found {found}; expected one of: {expected}")]
pub struct UnknownName {
    found: String,
    pub(crate) expected: String,
}

/// `text` in quotes for a message, truncated and with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 24;
    let shown: String = text.chars().take(SHOWN).collect();
    let ellipsis = if shown.len() < text.len() { "…" } else { "" };
    format!("'{}{ellipsis}'", shown.escape_debug())
}

/// The one of `options` that prints as `word`, in any case.
pub(crate) fn one_of<T: Copy + Display>(options: &[T], word: &str) -> Result<T, UnknownName> {
    let index = index_of(word, options.len(), &|index| options[index].to_string())?;
    Ok(options[index])
}

/// The index of `word` among `count` names. It is not generic, so that all the enums share its code.
fn index_of(word: &str, count: usize, name: &dyn Fn(usize) -> String) -> Result<usize, UnknownName> {
    let names: Vec<String> = (0..count).map(name).collect();
    let index = names.iter().position(|name| name.eq_ignore_ascii_case(word.trim()));
    index.ok_or_else(|| UnknownName {
        found: quoted(word),
        expected: names.join(", "),
    })
}

/// Implements `FromStr` for an enum with a list `ALL`, from the words that it prints as. If those are given, one for
/// each variant, it implements `Display` too.
macro_rules! from_name {
    ($value:ty $(: $words:expr)?) => {
        impl std::str::FromStr for $value {
            type Err = crate::UnknownName;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                crate::names::one_of(&Self::ALL[..], word)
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
