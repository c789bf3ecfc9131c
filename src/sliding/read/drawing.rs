//! Reads the drawing that a board prints as. There the lines tell the pieces apart, whatever their names.

use super::row::Row;
use super::{Role, Symbol};
use crate::text::{Line, Place};
use unicode_width::UnicodeWidthChar;

/// The rows of the drawing at the head of `lines`, which takes one more than twice as many lines.
pub(super) fn rows_of_drawing(lines: &[Line]) -> Option<Vec<Row>> {
    let top = lines[0].text.trim();
    let pitch = top.strip_prefix('+')?.find('+')? + 1;
    let cols = top.len() / pitch;
    if pitch < 4 || top != format!("+{}", "-".repeat(pitch - 1)).repeat(cols) + "+" {
        return None;
    }
    let starts = |line: &Line, c: char| line.text.trim_start().starts_with(c);
    let pairs = lines[1..].chunks_exact(2).take_while(|pair| starts(&pair[0], '|') && starts(&pair[1], '+'));

    let mut symbols: Vec<Symbol> = Vec::new();
    let mut joins: Vec<(usize, usize)> = Vec::new();
    for pair in pairs.take(crate::sliding::MAX_CELLS + 1) {
        let [cells, border] = [pair[0], pair[1]].map(|line| fields(line, pitch, cols));
        for ((text, place), (below, _)) in cells?.into_iter().zip(border?) {
            let at = symbols.len();
            joins.extend((!text.starts_with('|')).then(|| (at.saturating_sub(1), at)));
            joins.extend((!below.contains('-')).then_some((at, at + cols)));
            symbols.push(symbol(text.get(1..)?, place)?);
        }
    }
    let rest = &lines[1 + 2 * (symbols.len() / cols)..];
    if symbols.is_empty() || rest.first().is_some_and(|line| starts(line, '|')) {
        return None;
    }
    number_areas(&mut symbols, &joins)?;
    Some(symbols.chunks(cols).map(|row| Row { place: row[0].place, symbols: row.to_vec(), is_prose: false }).collect())
}

/// The `cols` fields of a line, each `pitch` terminal columns wide and led by the line on its left.
fn fields(line: Line, pitch: usize, cols: usize) -> Option<Vec<(String, Place)>> {
    let line = line.skip_while(|c| c == ' ');
    let mut fields: Vec<(String, Place)> = Vec::new();
    let mut width: usize = 0;
    for (column, c) in (line.place.column..).zip(line.text.trim_end().chars()) {
        let is_visible = c.width().unwrap_or(0) > 0;
        if is_visible && width == fields.len() * pitch {
            fields.push((String::new(), Place { column: column + 2, ..line.place }));
        }
        fields.last_mut()?.0.push(c);
        width += c.width().unwrap_or(0);
    }
    fields.pop();
    (fields.len() == cols && width == cols * pitch + 1).then_some(fields)
}

/// A label stands between two margins, which may mark the goal and a gate.
fn symbol(field: &str, place: Place) -> Option<Symbol> {
    let label = field.strip_prefix([' ', '*'])?.strip_suffix([' ', '='])?.trim();
    let is_wall = !label.is_empty() && label.chars().all(|c| c == '#');
    let mut symbol = Symbol::new(if is_wall { "#" } else { label }.to_owned(), place);
    symbol.hides_gate = field.ends_with('=');
    if symbol.role == Role::Unknown && label.chars().count() > 1 {
        symbol.role = Role::Name;
    }
    Some(symbol)
}

/// In a table with every line drawn, the symbols tell the pieces apart as usual.
fn number_areas(symbols: &mut [Symbol], joins: &[(usize, usize)]) -> Option<()> {
    let mut areas: Vec<usize> = (0..symbols.len()).collect();
    for &(first, second) in joins {
        if symbols[first].text != symbols.get(second)?.text {
            return None;
        }
        let [kept, merged] = [areas[first], areas[second]];
        areas.iter_mut().filter(|area| **area == merged).for_each(|area| *area = kept);
    }
    if !joins.is_empty() {
        symbols.iter_mut().zip(areas).for_each(|(symbol, area)| symbol.area = Some(area));
    }
    Some(())
}
