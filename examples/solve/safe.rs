//! Keeps the text of a file from steering the terminal.

use serde_json::Value;
use std::fmt::Write;

/// Whether `c` is a control character, ends a line, or turns the text round.
fn steers(c: char) -> bool {
    let turns = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || turns || matches!(c, '\u{2028}' | '\u{2029}')
}

/// `text` on one line, with as many characters as before.
pub fn line(text: &str) -> String {
    text.replace('\t', " ").replace(steers, "\u{fffd}")
}

pub fn lines(text: &str) -> String {
    text.split('\n').map(line).collect::<Vec<String>>().join("\n")
}

/// `value` as JSON. `serde_json` escapes only the controls of ASCII.
pub fn json(value: &Value) -> String {
    let mut escaped = String::new();
    for c in value.to_string().chars() {
        if steers(c) {
            write!(escaped, "\\u{:04x}", u32::from(c)).expect("a string takes any text");
        } else {
            escaped.push(c);
        }
    }
    escaped
}
