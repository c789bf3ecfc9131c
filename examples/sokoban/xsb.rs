//! Reads XSB, the usual text of Sokoban: one level, or a collection.

/// The most rows and columns of a level.
pub const MAX_SIDE: usize = 100;

const SYMBOLS: &str = "#@+$*. -_";
/// The keys that collections have. No other is passed over, since it may state a rule.
const KEYS: [&str; 14] = [
    "title",
    "author",
    "comment",
    "comment-end",
    "comment_end",
    "collection",
    "date",
    "email",
    "homepage",
    "copyright",
    "description",
    "set",
    "difficulty",
    "solution",
];

/// The rows of one level.
#[derive(Debug, Default)]
pub struct Map<'a> {
    /// The number of its first line, from 1.
    pub line: usize,
    pub rows: Vec<&'a str>,
    pub title: Option<&'a str>,
}

/// The levels of `text`. A `Title:` names the level that it touches, or else the next; so does a line of free text or
/// a comment above a level.
pub fn maps(text: &str) -> Result<Vec<Map<'_>>, String> {
    let lines: Vec<&str> = text.split("\r\n").flat_map(|part| part.split(['\n', '\r'])).collect();
    let mut maps: Vec<Map> = Vec::new();
    let mut waiting_title: Option<&str> = None;
    let mut touches_map = false;
    let mut index = 0;
    while let Some(&line) = lines.get(index) {
        if is_row(line) {
            let rows = rows_from(&lines[index..]);
            let map = Map {
                line: index + 1,
                rows,
                title: waiting_title.take(),
            };
            index += map.rows.len();
            maps.push(checked(map)?);
            touches_map = true;
            continue;
        }
        let words = line.trim();
        match entry(words) {
            Some((key, value)) if key == "title" && touches_map => {
                maps.last_mut().expect("one was read").title = Some(value);
            }
            Some((key, value)) if key == "title" => waiting_title = Some(value),
            Some((key, "")) if key == "comment" => {
                let is_end = |line: &&str| entry(line.trim()).is_some_and(|(key, _)| key.starts_with("comment"));
                index += lines[index + 1..].iter().position(is_end).unwrap_or(0);
            }
            Some((key, _)) if KEYS.contains(&key.as_str()) => {}
            Some((key, _)) => {
                return Err(format!(
                    "line {}: found the unknown key {key:?}; expected `;` before a comment",
                    index + 1
                ));
            }
            None if words.is_empty() => touches_map = false,
            None => waiting_title = Some(words.trim_start_matches([';', ' '])).filter(|title| !title.is_empty()),
        }
        index += 1;
    }
    if maps.is_empty() {
        Err("found no level; expected rows of walls `#` around a player `@`".into())
    } else {
        Ok(maps)
    }
}

fn entry(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.split_once(':')?;
    let is_key = !key.is_empty() && key.chars().all(|c| c.is_alphabetic() || "-_".contains(c));
    is_key.then(|| (key.to_lowercase(), value.trim()))
}

/// Whether `line` is meant as a row, even if it has a slip: most of it is symbols.
fn is_row(line: &str) -> bool {
    let text = line.trim();
    let known = text.chars().filter(|&c| SYMBOLS.contains(c) && c != ' ').count();
    let unknown = text.chars().filter(|&c| !SYMBOLS.contains(c)).count();
    let is_stroke = text.chars().all(|c| c == '-');
    known > unknown && !text.starts_with(';') && !is_stroke
}

/// The rows at the top of `lines`. A line of spaces is floor if the level goes on below it.
fn rows_from<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let has_player = |line: &&str| line.contains(['@', '+']);
    let is_floor = |line: &str| !line.is_empty() && line.chars().all(|c| " -_".contains(c));
    let mut end = 0;
    loop {
        let floor = lines[end..].iter().take_while(|line| is_floor(line)).count();
        let below = &lines[end + floor..];
        let rows = below.iter().take_while(|line| is_row(line) && !is_floor(line)).count();
        // A second player shows that the spaces part two levels.
        let is_next_level = lines[..end].iter().any(has_player) && below[..rows].iter().any(has_player);
        if rows == 0 || is_next_level || end > MAX_SIDE {
            return lines[..end.max(1)].to_vec();
        }
        end += floor + rows;
    }
}

fn checked(mut map: Map) -> Result<Map, String> {
    // Spaces at the end of a row are floor only as far as the level is wide.
    let width = map.rows.iter().map(|row| row.trim_end().len()).max().unwrap_or(0);
    for (index, row) in map.rows.iter_mut().enumerate() {
        let is_wrong = |&(col, symbol): &(usize, char)| index.max(col) >= MAX_SIDE || !SYMBOLS.contains(symbol);
        if let Some((col, symbol)) = row.trim_end().chars().enumerate().find(is_wrong) {
            let expected = format!("one of # @ + $ * . and space, up to {MAX_SIDE} to a side; `;` opens a comment");
            return Err(format!(
                "line {}, column {}: found {symbol:?}; expected {expected}",
                map.line + index,
                col + 1
            ));
        }
        *row = &row[..row.trim_end_matches(|c: char| c.is_whitespace() && c != ' ').len()];
        *row = row.get(..width).unwrap_or(row);
    }
    Ok(map)
}
