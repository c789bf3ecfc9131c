//! What stands around the cells of a picture: borders, the rules of tables, comments, and the syntax of source code.

use super::row::{is_border_side, is_symbol};
use super::vocabulary::{Key, Side};
use crate::sliding::MAX_CELLS;
use crate::text::{Line, Lines, first_words, fold, has_one_of, has_part, is_one_of, plain, words};

const HASHES: [char; 2] = ['#', '＃'];
/// The most bytes of a line that holds one cell of an array, with its indentation.
const MAX_CELL_LINE: usize = 256;

/// Whether `line` is the top or the bottom of a border, or the rule of a table: `+---+`, `└──┘`, `|:--|--:|`.
pub(super) fn is_border(line: Line) -> bool {
    let is_box = |c: char| ('\u{2500}'..='\u{257f}').contains(&c) && !is_border_side(c);
    if !line
        .text
        .chars()
        .map(fold)
        .all(|c| is_box(c) || is_border_side(c) || is_one_of(c, "+-=: "))
    {
        return false;
    }
    let text = plain(line.text);
    let is_ruled = |field: &&str| ["--", ":-", "-:"].iter().any(|stroke| has_part(field, stroke));
    text.chars().any(|c| c == '+' || is_box(c)) || words(&text, |c| c == '|').into_iter().filter(is_ruled).count() > 1
}

/// Where the comment of `line` begins, in bytes. In a text that `has_walls`, a `#` may be a cell.
pub(super) fn comment_start(line: Line, has_walls: bool, is_strict: bool) -> Option<usize> {
    // Any name may stand in a drawing.
    let trimmed = line.text.trim();
    if trimmed.starts_with('|') && trimmed.ends_with('|') {
        return None;
    }
    let mut is_after_space = true;
    let mut is_first_word = true;
    for (offset, c) in line.text.char_indices() {
        let rest = &line.text[offset..];
        if is_after_space && (Line { text: rest, ..line }).is_comment() {
            let may_be_wall = has_walls && HASHES.contains(&c);
            if !may_be_wall || !is_strict && is_remark(rest, is_first_word) {
                return Some(offset);
            }
        }
        is_after_space = fold(c) == ' ';
        is_first_word &= is_after_space;
    }
    None
}

/// Whether `text`, which begins with `#`, goes on in words. If it can be cells, it is a row: `#AB.`, `# AB. #`.
fn is_remark(text: &str, begins_line: bool) -> bool {
    let after_sign = text.trim_start_matches(HASHES);
    let (speech, rest) = after_sign.split_once(HASHES).unwrap_or((after_sign, "no second sign"));
    let spoken = first_words(speech, |c| fold(c) == ' ', 16);
    let is_spelled_out = |word: &&str| {
        let mut pairs = word.chars().zip(word.chars().skip(1));
        pairs.any(|(first, second)| first.is_alphabetic() && second.is_alphabetic())
    };

    let has_second_sign = speech.len() < after_sign.len();
    let ends_in_sign = rest.trim_start_matches(HASHES).trim_start().is_empty();
    let is_between_walls = has_second_sign && (ends_in_sign || !speech.chars().any(char::is_lowercase));
    let touches_sign = !speech.starts_with(|c| fold(c) == ' ');
    let may_be_cells = match spoken[..] {
        [run] => has_one_of(run, ".") || touches_sign && (begins_line || run.chars().any(char::is_uppercase)),
        _ => spoken.iter().all(|word| is_symbol(word)) || touches_sign && has_one_of(speech, ".") && speech.len() < 12,
    };
    spoken.iter().any(is_spelled_out) && !is_between_walls && !may_be_cells
}

/// The picture that a line of source code names, and its array: `int goal[3][3] = {{1, 2, 3},`.
pub(super) fn assignment(line: Line<'_>) -> Option<(Side, Line<'_>)> {
    let (declaration, value) = line.text.split_once('=')?;
    let opening = value.find(['[', '{'])?;
    // `vec!` or `np.array(` may stand before the array.
    let is_call = value[..opening]
        .chars()
        .all(|c| c.is_ascii_alphabetic() || is_one_of(c, " .!&("));
    if !is_call || !declaration.chars().any(char::is_alphabetic) {
        return None;
    }
    let declaration = plain(declaration);
    let keys: Vec<Key> = words(&declaration, |c| !c.is_alphabetic())
        .into_iter()
        .filter_map(Key::named)
        .collect();
    let array = line.skip(line.text.len() - value.len() + opening);
    match keys[..] {
        [Key::Setting(setting)] if setting != "rows" => None,
        // In Java, `final` is a keyword and not a name.
        _ if keys.contains(&Key::Heading(Side::Board)) && has_part(&declaration, "final ") => {
            Some((Side::Board, array))
        }
        _ if keys.contains(&Key::Heading(Side::Goal)) => Some((Side::Goal, array)),
        _ => Some((Side::Board, array)),
    }
}

/// The lines of an array that `first` opens, if each of its cells has a line of its own. They are taken from `rest`.
pub(super) fn spread_array<'a>(first: Line<'a>, rest: &mut Lines<'a>) -> Option<Vec<Line<'a>>> {
    if !first.text.trim_end().ends_with('[') {
        return None;
    }
    let mut ahead = rest.clone();
    let mut lines = vec![first];
    while lines.len() <= MAX_CELLS + 1 {
        let line = ahead.next().filter(|line| line.text.len() <= MAX_CELL_LINE)?;
        lines.push(line);
        let cell = line.trim(" ,\"'").text;
        if cell.starts_with(']') {
            *rest = ahead;
            return Some(lines);
        }
        let is_long_number = cell.len() > 2 && cell.starts_with(|c: char| c.is_ascii_digit());
        if cell == "[" || !is_symbol(cell) || is_long_number && has_one_of(line.text, "\"'") {
            return None;
        }
    }
    None
}
