//! Reads the drawing that a board prints as. There the lines tell the pieces apart, whatever their names.

use super::{Role, Row, Symbol};
use crate::sliding::MAX_CELLS;
use crate::sliding::alphabet::width_of;
use crate::text::{Line, Lines, Location, has_one_of};

/// The part of a line that belongs to one cell, led by the line on its left.
struct Field<'a> {
    text: &'a str,
    location: Location,
}

/// The rows of the drawing whose first line is `top`. If it is one, its other lines are taken from `rest`.
pub(super) fn rows_of<'a>(top: Line<'a>, rest: &mut Lines<'a>) -> Option<Vec<Row>> {
    let top = top.text.trim();
    let pitch = top.strip_prefix('+')?.find('+')? + 1;
    let cols = top.len() / pitch;
    if pitch < 4 || top != format!("+{}", "-".repeat(pitch - 1)).repeat(cols) + "+" {
        return None;
    }

    let mut ahead = rest.clone();
    let mut symbols: Vec<Symbol> = Vec::new();
    // The pairs of cells with no line between them.
    let mut joins: Vec<(usize, usize)> = Vec::new();
    while symbols.len() <= MAX_CELLS
        && ahead
            .clone()
            .next()
            .is_some_and(|line| line.text.trim_start().starts_with('|'))
    {
        let cells = fields(ahead.next()?, pitch, cols)?;
        let border = ahead.next().filter(|line| line.text.trim_start().starts_with('+'))?;
        for (cell, below) in cells.into_iter().zip(fields(border, pitch, cols)?) {
            let at = symbols.len();
            if !cell.text.starts_with('|') {
                joins.push((at.saturating_sub(1), at));
            }
            if !has_one_of(below.text, "-") {
                joins.push((at, at + cols));
            }
            symbols.push(symbol(&cell)?);
        }
    }
    if symbols.is_empty() {
        return None;
    }
    // A board that is too large is refused later.
    if symbols.len() <= MAX_CELLS {
        number_areas(&mut symbols, &joins)?;
    }
    *rest = ahead;
    Some(
        symbols
            .chunks(cols)
            .map(|row| Row {
                location: row[0].location,
                symbols: row.to_vec(),
            })
            .collect(),
    )
}

/// The `cols` fields of a line, each `pitch` terminal columns wide.
fn fields(line: Line<'_>, pitch: usize, cols: usize) -> Option<Vec<Field<'_>>> {
    let mut rest = line.trim_start(" ");
    let mut fields = Vec::new();
    for _ in 0..cols {
        // Letters may join into one glyph, so the width is taken word by word. A field ends with its margin.
        let mut words = rest.text.split_inclusive([' ', '=', '-']);
        let mut bytes = 0;
        let mut width = 0;
        while width < pitch {
            let word = words.next()?;
            bytes += word.len();
            width += width_of(word);
        }
        if width != pitch {
            return None;
        }
        let location = Location {
            column: rest.location.column + 2,
            ..rest.location
        };
        fields.push(Field {
            text: &rest.text[..bytes],
            location,
        });
        rest = rest.skip(bytes);
    }
    (rest.text.trim_end().len() == 1).then_some(fields)
}

/// A label stands between two margins, which may show the goal and a gate. In quotes it is a name, whatever it says.
fn symbol(field: &Field) -> Option<Symbol> {
    let text = field.text.get(1..)?;
    let label = text.strip_prefix([' ', '*'])?.strip_suffix([' ', '='])?.trim();
    let is_wall = !label.is_empty() && label.chars().all(|c| c == '#');
    let mut symbol = Symbol::new(if is_wall { "#" } else { label }.to_owned(), field.location);
    symbol.is_shaded = text.starts_with('*');
    symbol.hides_gate = text.ends_with('=');
    if let Some(name) = label.strip_prefix('"').and_then(|label| label.strip_suffix('"')) {
        name.clone_into(&mut symbol.text);
        symbol.role = Role::Name;
        symbol.area = Some(0);
    } else if symbol.role == Role::Unknown && label.chars().count() > 1 {
        symbol.role = Role::Name;
    }
    Some(symbol)
}

/// Gives joined cells one number. In a table with every line drawn, the symbols tell the pieces apart as usual.
fn number_areas(symbols: &mut [Symbol], joins: &[(usize, usize)]) -> Option<()> {
    let mut areas: Vec<usize> = (0..symbols.len()).collect();
    for &(first, second) in joins {
        if symbols[first].text != symbols.get(second)?.text {
            return None;
        }
        let kept = areas[first];
        let merged = areas[second];
        for area in areas.iter_mut().filter(|area| **area == merged) {
            *area = kept;
        }
    }
    let is_table = joins.is_empty() && symbols.iter().all(|symbol| symbol.area.is_none());
    if !is_table {
        for (symbol, area) in symbols.iter_mut().zip(areas) {
            symbol.area = Some(area);
        }
    }
    Some(())
}
