//! Reads the drawing that a board prints as. There the lines tell the pieces apart, whatever their names.

use super::row::Row;
use super::{Role, Symbol};
use crate::text::{Line, Place};
use unicode_width::UnicodeWidthStr;

/// The rows of the drawing at the head of `lines`, which takes one more than twice as many lines.
pub(super) fn rows_of(lines: &[Line]) -> Option<Vec<Row>> {
    let top = lines[0].text.trim();
    let pitch = top.strip_prefix('+')?.find('+')? + 1;
    let cols = top.len() / pitch;
    if pitch < 4 || top != format!("+{}", "-".repeat(pitch - 1)).repeat(cols) + "+" {
        return None;
    }
    let starts = |line: &Line, c: char| line.text.trim_start().starts_with(c);
    let pairs = lines[1..]
        .chunks_exact(2)
        .take_while(|pair| starts(&pair[0], '|') && starts(&pair[1], '+'));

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
    Some(
        symbols
            .chunks(cols)
            .map(|row| Row {
                place: row[0].place,
                symbols: row.to_vec(),
                is_prose: false,
            })
            .collect(),
    )
}

/// The `cols` fields of a line, each `pitch` terminal columns wide and led by the line on its left.
fn fields(line: Line, pitch: usize, cols: usize) -> Option<Vec<(String, Place)>> {
    let mut rest = line.skip_while(|c| c == ' ');
    let mut fields: Vec<(String, Place)> = Vec::new();
    for _ in 0..cols {
        // Letters may join into one glyph, so the width is taken word by word. A field ends with its margin.
        let mut words = rest.text.split_inclusive([' ', '=', '-']);
        let (mut bytes, mut width) = (0, 0);
        while width < pitch {
            let word = words.next()?;
            (bytes, width) = (bytes + word.len(), width + word.width());
        }
        fields.push((
            rest.text[..bytes].to_owned(),
            Place {
                column: rest.place.column + 2,
                ..rest.place
            },
        ));
        rest = Some(rest.skip(bytes)).filter(|_| width == pitch)?;
    }
    (rest.text.trim_end().len() == 1).then_some(fields)
}

/// A label stands between two margins, which may mark the goal and a gate. In quotes it is a name, whatever it says.
fn symbol(field: &str, place: Place) -> Option<Symbol> {
    let label = field.strip_prefix([' ', '*'])?.strip_suffix([' ', '='])?.trim();
    let is_wall = !label.is_empty() && label.chars().all(|c| c == '#');
    let mut symbol = Symbol::new(if is_wall { "#" } else { label }.to_owned(), place);
    symbol.hides_gate = field.ends_with('=');
    if let Some(name) = label.strip_prefix('"').and_then(|label| label.strip_suffix('"')) {
        (symbol.text, symbol.role, symbol.area) = (name.to_owned(), Role::Name, Some(0));
    } else if symbol.role == Role::Unknown && label.chars().count() > 1 {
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
        areas
            .iter_mut()
            .filter(|area| **area == merged)
            .for_each(|area| *area = kept);
    }
    if !joins.is_empty() || symbols.iter().any(|symbol| symbol.area.is_some()) {
        symbols
            .iter_mut()
            .zip(areas)
            .for_each(|(symbol, area)| symbol.area = Some(area));
    }
    Some(())
}
