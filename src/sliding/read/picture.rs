//! Fits rows of symbols into a rectangle.

use super::error::{ParseError, ParseErrorKind};
use super::row::Row;
use super::{Cut, Symbol};
use crate::grid::Cell;
use crate::text::{Place, counted, quoted};

#[derive(Clone)]
pub(crate) struct Picture {
    pub rows: usize,
    pub cols: usize,
    /// In reading order; at least one.
    pub symbols: Vec<Symbol>,
}

impl Picture {
    /// Reads a picture of a known size, which may also stand as one long row. `end` is the place after the lines.
    pub fn sized(cut: &Cut, (rows, cols): (usize, usize), end: Place) -> Result<Self, ParseError> {
        if let Some(row) = cut.lone_row().filter(|row| row.can_fit(rows * cols)) {
            return Ok(Self { rows, cols, symbols: fit(&[row], rows * cols)? });
        }

        let found = rows_in(cut, Some(rows));
        let symbols = fit(&found[..found.len().min(rows)], cols)?;
        if let Some(extra) = found.get(rows) {
            let text: String = extra.hard().map(|symbol| symbol.text.as_str()).collect();
            let expected = format!("the end of the text after {rows} rows (a title or a note takes `//` before it)");
            return Err(ParseError::new(extra.place, ParseErrorKind::TrailingText, quoted(&text), expected).in_frame());
        }
        if found.len() < rows {
            let expected = format!("a board of {rows} rows of {cols} cells");
            return Err(
                ParseError::new(end, ParseErrorKind::MissingRow, counted(found.len(), "row"), expected).in_frame()
            );
        }
        Ok(Self { rows, cols, symbols })
    }

    /// Reads a picture of any height.
    pub fn any(cut: &Cut, end: Place) -> Result<Self, ParseError> {
        let cols = cut.width;
        let found = rows_in(cut, None);
        if found.is_empty() || cols == 0 {
            return Err(
                ParseError::new(end, ParseErrorKind::MissingRow, "the end of the text", "a row of cells").in_frame()
            );
        }
        let symbols = fit(&found, cols)?;
        match (0..cols).find(|&col| symbols[col..].iter().step_by(cols).all(Symbol::is_soft)) {
            Some(col) => Err(ambiguous_margin(symbols[col].place)),
            None => Ok(Self { rows: found.len(), cols, symbols }),
        }
    }

    /// The same cells in as many rows as columns, if their number allows.
    pub fn squared(&self) -> Option<Self> {
        let side = self.symbols.len().isqrt();
        (side * side == self.symbols.len()).then(|| Self { rows: side, cols: side, symbols: self.symbols.clone() })
    }

    /// The place of the first cell.
    pub fn place(&self) -> Place {
        self.symbols[0].place
    }

    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    pub fn get(&self, cell: Cell) -> Option<&Symbol> {
        (cell.row < self.rows && cell.col < self.cols).then(|| &self[cell])
    }

    /// Every cell with its symbol, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, &Symbol)> {
        self.symbols.iter().enumerate().map(|(at, symbol)| (Cell::nth(at, self.cols), symbol))
    }
}

impl std::ops::Index<Cell> for Picture {
    type Output = Symbol;

    fn index(&self, cell: Cell) -> &Symbol {
        &self.symbols[cell.row * self.cols + cell.col]
    }
}

impl Cut<'_, '_> {
    fn lone_row(&self) -> Option<&Row> {
        let mut written = self.lines.iter().flat_map(|line| &line.rows).filter(|row| row.is_written());
        written.next().filter(|_| written.next().is_none())
    }

    /// The symbols of the only row, if there is just one.
    pub fn lone_line(&self) -> Option<Vec<&Symbol>> {
        self.lone_row().map(|row| row.hard().collect())
    }
}

/// The rows of `cut`. A row of nothing but soft blanks counts only where it can be meant as one.
fn rows_in<'a>(cut: &Cut<'a, '_>, height: Option<usize>) -> Vec<&'a Row> {
    let width = cut.width;
    let all = || cut.lines.iter().flat_map(|line| &line.rows);
    let written = || all().filter(|row| row.is_written() && row.can_fit(width));
    let needs_soft_rows = height.is_none_or(|height| written().count() < height) && !written().any(Row::has_blanks);
    all().filter(|row| row.is_written() || needs_soft_rows && width > 1 && row.symbols.len() >= width).collect()
}

/// The cells of `rows`, `width` from each, with the soft blanks sorted into cells and padding.
fn fit(rows: &[&Row], width: usize) -> Result<Vec<Symbol>, ParseError> {
    let has_blanks = rows.iter().any(|row| row.has_blanks());
    let is_full = |row: &Row| row.hard().count() == width;
    let full_rows = || rows.iter().filter(|row| is_full(row));
    // Where full-width spaces part the cells, every other place is a cell.
    let is_spread = full_rows().any(|row| row.symbols[row.indent()..].iter().take(width).any(Symbol::is_soft));
    let cut = |row: &Row, indent: usize| -> Option<Vec<Symbol>> {
        let places = row.symbols.iter().skip(indent).step_by(1 + usize::from(is_spread));
        let cells: Vec<Symbol> = places.take(width).cloned().collect();
        let has_all = cells.iter().filter(|cell| !cell.is_soft()).count() == row.hard().count();
        (cells.len() == width && has_all && !has_blanks).then_some(cells)
    };

    // A full row shows the indentation. Without one, the deepest that fits must be the only one.
    let mut indent = full_rows().map(|row| row.indent()).min();
    if indent.is_none() {
        let all_fit = |indent: usize| rows.iter().all(|row| cut(row, indent).is_some());
        let deepest = rows.iter().map(|row| row.indent().min(row.symbols.len().saturating_sub(width))).min();
        if deepest.is_some_and(|deepest| deepest > 0 && all_fit(deepest) && all_fit(deepest - 1)) {
            return Err(ambiguous_margin(rows[0].place));
        }
        indent = deepest;
    }

    let mut symbols: Vec<Symbol> = Vec::new();
    for row in rows {
        let cells = if is_full(row) { Some(row.hard().cloned().collect()) } else { cut(row, indent.unwrap_or(0)) };
        symbols.extend(cells.ok_or_else(|| ragged(row, width, symbols.is_empty()))?);
    }
    Ok(symbols)
}

/// The fault of a row of another width, with its likeliest cause.
fn ragged(row: &Row, width: usize, is_first: bool) -> ParseError {
    let symbols: Vec<&Symbol> = row.hard().collect();
    let touching = symbols.windows(2).filter(|pair| pair[0].touches(pair[1])).count();
    let cause = match symbols.get(width) {
        Some(extra) => format!(", with no {} beyond them", extra.quoted()),
        None if is_first && symbols.len() <= 2 && symbols.iter().all(|symbol| symbol.is_number()) => {
            ", or a size that the picture below it has".into()
        }
        None if symbols.first().is_some_and(|first| first.text == "#")
            || touching > 0 && touching + 1 < symbols.len() =>
        {
            "; a space is no cell, `.` is a blank, and `//` opens a comment".into()
        }
        None => String::new(),
    };
    let found = format!("a row of {}", counted(symbols.len(), "symbol"));
    ParseError::new(row.place, ParseErrorKind::RaggedRow, found, counted(width, "cell") + &cause).in_frame()
}

fn ambiguous_margin(place: Place) -> ParseError {
    let found = "an ambiguous column, which may be blanks or padding";
    ParseError::new(place, ParseErrorKind::Ambiguous, found, "`.` for each blank").in_frame()
}
