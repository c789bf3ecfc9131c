//! What stands around a picture: frames, the rules of tables, and the syntax of JSON.

use crate::text::{Line, fold};

/// Whether `c` is an upright line of a frame.
pub(super) fn is_side(c: char) -> bool {
    "|│┃║┆┊╎".contains(c)
}

/// Whether `line` is the top or the bottom of a frame, or the rule of a table: `+---+`, `└──┘`, `|:--|--:|`.
pub(super) fn is_border(line: Line) -> bool {
    let plain: String = line.text.chars().map(fold).collect();
    let is_box = |c: char| ('\u{2500}'..='\u{257f}').contains(&c) && !is_side(c);
    let is_rule = plain.contains('|')
        && plain.split('|').filter(|cell| ["--", ":-", "-:"].iter().any(|stroke| cell.contains(stroke))).count() > 1;
    (is_rule || plain.contains('+') || plain.contains(is_box))
        && plain.chars().all(|c| is_box(c) || is_side(c) || "+-=: ".contains(c))
}

/// Whether `line` is `|-|-|`, which may be the rule of a table or a row of blanks.
pub(super) fn is_short_rule(line: Line) -> bool {
    let text = line.text.trim();
    text.starts_with('|') && text.contains('-') && text.chars().all(|c| "|- ".contains(c))
}

/// `line`, cut before each member of a JSON object, so that each key begins a line.
pub(super) fn members(mut line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let mut parts: Vec<Line> = Vec::new();
    if line.skip_while(|c| " {[".contains(c)).text.starts_with('"') && !line.text.contains('\\') {
        let mut quotes = line.text.match_indices('"').map(|(at, _)| at);
        let whole = line.text;
        while let Some((opening, closing)) = quotes.next().zip(quotes.next()) {
            if whole[closing + 1..].trim_start().starts_with(':') {
                let before = opening - (whole.len() - line.text.len());
                parts.push(Line { text: &line.text[..before], ..line });
                line = line.skip(before);
            }
        }
        parts.retain(|part| part.text.contains(|c: char| !c.is_whitespace() && c != '{'));
    }
    parts.into_iter().chain([line])
}

/// How many of `lines` make up the first row. They are several where an array has one cell on each line.
pub(super) fn lines_of_row(lines: &[Line]) -> usize {
    let bare =
        |line: &Line| -> String { line.text.chars().filter(|c| !c.is_whitespace() && !"\",'".contains(*c)).collect() };
    if !bare(&lines[0]).ends_with('[') {
        return 1;
    }
    let is_cell = |text: &str| {
        text.chars().count() <= 1 || crate::sliding::alphabet::is_usual_blank(text) || text.parse::<u8>().is_ok()
    };
    for (count, line) in (2..).zip(&lines[1..]) {
        match bare(line) {
            text if text.starts_with(']') => return count,
            text if text == "[" || !is_cell(&text) => break,
            _ => {}
        }
    }
    1
}
