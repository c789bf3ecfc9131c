//! What stands around a picture: frames, the rules of tables, and the syntax of JSON.

use super::{Kind, Parsed};
use crate::sliding::alphabet::is_usual_blank;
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
        && plain
            .split('|')
            .filter(|cell| ["--", ":-", "-:"].iter().any(|stroke| cell.contains(stroke)))
            .count()
            > 1;
    (is_rule || plain.contains('+') || plain.contains(is_box))
        && plain.chars().all(|c| is_box(c) || is_side(c) || "+-=: ".contains(c))
}

/// Whether `line` is the rule `|-|-|`. Unless the picture `writes_blanks` otherwise, that may as well be a row of them.
pub(super) fn is_short_rule(line: Line, writes_blanks: bool) -> Parsed<bool> {
    let text = line.text.trim();
    let is_rule = text.starts_with('|') && text.contains('-') && text.chars().all(|c| "|- ".contains(c));
    let found = "an ambiguous line, which may be the rule of a table or a row of blanks";
    let doubt = || {
        Err(line
            .place
            .error(Kind::Ambiguous, found, "`---` in a rule, or `.` for a blank"))
    };
    if is_rule && !writes_blanks {
        doubt()
    } else {
        Ok(is_rule)
    }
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
                parts.push(line.head(before));
                line = line.skip(before);
            }
        }
        parts.retain(|part| part.text.contains(|c: char| !c.is_whitespace() && c != '{'));
    }
    parts.into_iter().chain([line])
}

/// How many of `lines` make up the first row. They are several where an array has one cell on each line.
pub(super) fn lines_of_row(lines: &[Line]) -> usize {
    let is_content = |c: &char| !c.is_whitespace() && !"\",'".contains(*c);
    let mut bare = lines
        .iter()
        .map(|line| line.text.chars().filter(is_content).collect::<String>());
    let is_cell = |text: &str| text.chars().count() <= 1 || is_usual_blank(text) || text.parse::<u8>().is_ok();
    let opens = bare.next().is_some_and(|first| first.ends_with('['));
    let end = opens.then(|| {
        (2..)
            .zip(bare)
            .find(|(_, text)| text == "[" || text.starts_with(']') || !is_cell(text))
    });
    end.flatten()
        .filter(|(_, text)| text.starts_with(']'))
        .map_or(1, |(count, _)| count)
}
