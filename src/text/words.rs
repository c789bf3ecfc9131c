//! The string searches that all readers use.
//!
//! The standard library's `contains` and `split` are instantiated at every call, which adds seconds to a user's build.
//! These are compiled once.

/// Whether `c` is one of the characters of `signs`.
#[inline(never)]
pub(crate) fn is_one_of(c: char, signs: &str) -> bool {
    signs.chars().any(|sign| sign == c)
}

/// Whether `text` has one of the characters of `signs`.
#[inline(never)]
pub(crate) fn has_one_of(text: &str, signs: &str) -> bool {
    text.chars().any(|c| is_one_of(c, signs))
}

/// Whether `part` stands somewhere in `text`.
#[inline(never)]
pub(crate) fn has_part(text: &str, part: &str) -> bool {
    text.contains(part)
}

/// Whether `word` is one of the space-separated words of `list`.
#[inline(never)]
pub(crate) fn is_among(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

/// What stands in `text` before the first character that `ends` it.
#[inline(never)]
pub(crate) fn before(text: &str, ends: fn(char) -> bool) -> &str {
    &text[..text.find(ends).unwrap_or(text.len())]
}

/// The runs of characters that are not gaps.
pub(crate) fn words(text: &str, is_gap: fn(char) -> bool) -> Vec<&str> {
    first_words(text, is_gap, usize::MAX)
}

/// The first `most` of the [`words`]. The rest of `text` is not read.
#[inline(never)]
pub(crate) fn first_words(text: &str, is_gap: fn(char) -> bool, most: usize) -> Vec<&str> {
    text.split(is_gap).filter(|word| !word.is_empty()).take(most).collect()
}
