//! Reads XSB, the usual text format of Sokoban: one level, or a collection.

use crate::titles::{self, Passage};

/// The most rows and columns of a level.
pub const MAX_SIDE: usize = 100;

const SYMBOLS: &str = "#@+$*. -_";

/// The rows of one level.
#[derive(Debug, Default)]
pub struct Map<'a> {
    /// The number of its first line, from 1.
    pub line: usize,
    pub rows: Vec<String>,
    pub title: Option<&'a str>,
}

/// The levels of `text`, each with its title.
pub fn maps(text: &str) -> Result<Vec<Map<'_>>, String> {
    let lines: Vec<&str> = text.split("\r\n").flat_map(|part| part.split(['\n', '\r'])).collect();
    let mut maps: Vec<Map> = Vec::new();
    // The text above each level, and that below the last.
    let mut passages: Vec<Passage> = Vec::new();
    let mut passage = Passage::default();
    let mut index = 0;
    while let Some(&line) = lines.get(index) {
        if is_row(line) {
            let rows = rows_from(&lines[index..]);
            maps.push(map_of(rows, index + 1)?);
            passages.push(std::mem::take(&mut passage));
            index += rows.len();
            continue;
        }
        let words = line.trim();
        match entry(words) {
            Some((key, title)) if key == "title" => passage.add_stated_title(title),
            Some((key, "")) if key == "comment" => {
                let is_end = |line: &&str| entry(line.trim()).is_some_and(|(key, _)| key.starts_with("comment"));
                index += lines[index + 1..].iter().position(is_end).unwrap_or(0);
            }
            Some((key, value)) if may_state_rule(&key, value) => {
                return Err(format!(
                    "line {}: found the unknown key {key:?}, which may change the rules; expected `;` before a comment",
                    index + 1
                ));
            }
            Some(_) => {}
            None if words.is_empty() => passage.add_empty_line(),
            None => passage.add_free_text(words.trim_start_matches([';', ' '])),
        }
        index += 1;
    }
    if maps.is_empty() {
        return Err("found no level; expected rows of walls `#` around a player `@`".into());
    }
    passages.push(passage);
    for (map, title) in maps.iter_mut().zip(titles::assign(&passages)) {
        map.title = title;
    }
    Ok(maps)
}

/// The key, in small letters, and the value of a line such as `Author: Sam`.
fn entry(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.split_once(':')?;
    let is_key = !key.is_empty() && key.chars().all(|c| c.is_alphabetic() || "-_ ".contains(c));
    is_key.then(|| (key.trim().to_lowercase(), value.trim()))
}

/// Collections have notes with keys of all kinds. Only these may ask for another game than Sokoban.
fn may_state_rule(key: &str, value: &str) -> bool {
    let is_switch = ["yes", "true", "on"].iter().any(|on| value.eq_ignore_ascii_case(on));
    is_switch || ["rule", "rules", "variant", "mode", "metric", "goal", "pull"].contains(&key)
}

/// Whether `line` is meant as a row, even if it has a typo: most of it is symbols.
fn is_row(line: &str) -> bool {
    let text = line.trim();
    // `#12` is a title, and `12#` is a wall.
    let may_have_counts = text.contains('#') && !text.ends_with(|c: char| c.is_ascii_digit());
    let is_known = |c: &char| SYMBOLS.contains(*c) || may_have_counts && (c.is_ascii_digit() || "|()".contains(*c));
    let known = text.chars().filter(|&c| c != ' ').filter(is_known).count();
    let unknown = text.chars().filter(|c| !is_known(c)).count();
    let has_words = text.contains(char::is_numeric) && unknown > 1;
    let is_stroke = text.chars().all(|c| c == '-');
    known > unknown && !has_words && !text.starts_with(';') && !is_stroke
}

/// The rows at the top of `lines`. A line of spaces is floor if the level goes on below it.
fn rows_from<'s, 'a>(lines: &'s [&'a str]) -> &'s [&'a str] {
    let has_player = |line: &&str| line.contains(['@', '+']);
    let is_floor = |line: &str| !line.is_empty() && line.chars().all(|c| " -_".contains(c));
    let is_whole_level = |line: &str| line.trim_end().trim_end_matches('|').contains('|') && has_player(&line);
    if is_whole_level(lines[0]) && lines.get(1).is_none_or(|next| is_whole_level(next)) {
        return &lines[..1];
    }
    let mut end = 0;
    loop {
        let floor = lines[end..].iter().take_while(|line| is_floor(line)).count();
        let below = &lines[end + floor..];
        let rows = below.iter().take_while(|line| is_row(line) && !is_floor(line)).count();
        // A second player shows that the spaces separate two levels.
        let is_next_level = lines[..end].iter().any(has_player) && below[..rows].iter().any(has_player);
        if rows == 0 || is_next_level || end > MAX_SIDE {
            return &lines[..end.max(1)];
        }
        end += floor + rows;
    }
}

/// The level that `lines` draw, of which the first has the number `first_line`.
fn map_of(lines: &[&str], first_line: usize) -> Result<Map<'static>, String> {
    let mut rows: Vec<String> = Vec::new();
    for (number, line) in (first_line..).zip(lines) {
        decode(line, &mut rows).map_err(|(column, symbol)| {
            let expected = format!("one of # @ + $ * . and space, up to {MAX_SIDE} to a side; `;` opens a comment");
            format!("line {number}, column {column}: found {symbol:?}; expected {expected}")
        })?;
    }
    // Spaces at the end of a row are floor only as far as the level is wide.
    let width = rows.iter().map(|row| row.trim_end().len()).max().unwrap_or(0);
    for row in &mut rows {
        row.truncate(width);
    }
    Ok(Map {
        line: first_line,
        rows,
        title: None,
    })
}

/// Appends the rows of `line`. In run-length encoding, `3#` is `###`, and `|` ends a row. The error is the column and the
/// symbol at fault.
fn decode(line: &str, rows: &mut Vec<String>) -> Result<(), (usize, char)> {
    let written = line.trim_end();
    let mut row = String::new();
    let mut count: Option<usize> = None;
    for (column, symbol) in (1..).zip(written.trim_end_matches('|').chars()) {
        let is_repeatable = SYMBOLS.contains(symbol);
        match symbol.to_digit(10) {
            Some(digit) => count = Some((count.unwrap_or(0) * 10 + digit as usize).min(MAX_SIDE + 1)),
            None if symbol == '|' && count.is_none() => rows.push(std::mem::take(&mut row)),
            None if is_repeatable && count != Some(0) => {
                row.extend(std::iter::repeat_n(symbol, count.take().unwrap_or(1)));
            }
            None => return Err((column, symbol)),
        }
        if row.len() > MAX_SIDE || rows.len() >= MAX_SIDE {
            return Err((column, symbol));
        }
    }
    if let (Some(_), Some(last)) = (count, written.chars().next_back()) {
        return Err((written.len(), last));
    }
    row.extend(line[written.len()..].chars().take_while(|&c| c == ' ').take(MAX_SIDE));
    rows.push(row);
    Ok(())
}
