//! Knows the lists of blocks that courses hand out, so as to refuse them clearly.

use super::error::{ParseError, ParseErrorKind};
use super::row::numbers;
use super::{Source, SourceLine, Symbol};

/// `error`, or a plainer one if the text is no picture at all.
pub(crate) fn or_block_list(source: &Source, error: ParseError) -> ParseError {
    let [first, rest @ ..] = &source.lines[..] else { return error };
    let numbers = |line: &SourceLine| numbers(&line.rows).unwrap_or_default();
    // The size of the tray, and then four numbers a block.
    let is_tray = matches!(numbers(first)[..], [rows, cols] if (rows, cols) != (rest.len(), 4))
        && rest.iter().all(|line| numbers(line).len() == 4);
    // A name, H or V, and three numbers a vehicle.
    let is_vehicle = |line: &SourceLine| {
        let symbols: Vec<&Symbol> = line.symbols().collect();
        let has_axis = symbols.iter().any(|symbol| matches!(symbol.text.as_str(), "H" | "V" | "h" | "v"));
        has_axis && symbols.len() < 12 && symbols.iter().filter(|symbol| symbol.is_number()).count() >= 3
    };
    if rest.is_empty() || !is_tray && !rest.iter().all(is_vehicle) {
        return error;
    }
    let expected = "a picture of the board; a program can load such a list through `blocks::Builder`";
    ParseError::new(first.place(), ParseErrorKind::BlockList, "a list of blocks with their coordinates", expected)
}
