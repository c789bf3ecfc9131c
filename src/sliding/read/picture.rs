//! Fits rows of symbols into a rectangle.

use super::row::Row;
use super::{Cut, Kind, ParseError, Parsed, Role, Symbol};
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
    /// The same cells in as many rows as columns, if their number allows.
    pub fn squared(&self) -> Option<Self> {
        let side = self.symbols.len().isqrt();
        (side * side == self.symbols.len()).then(|| Self {
            rows: side,
            cols: side,
            symbols: self.symbols.clone(),
        })
    }

    pub fn place(&self) -> Place {
        self.symbols[0].place
    }

    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    pub fn get(&self, cell: Cell) -> Option<&Symbol> {
        (cell.row < self.rows && cell.col < self.cols).then(|| self.at(cell))
    }

    pub fn at(&self, cell: Cell) -> &Symbol {
        &self.symbols[cell.row * self.cols + cell.col]
    }

    /// Every cell with its symbol, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, &Symbol)> {
        self.symbols
            .iter()
            .enumerate()
            .map(|(at, symbol)| (Cell::nth(at, self.cols), symbol))
    }

    pub fn cells_where(&self, is_wanted: &dyn Fn(&Symbol) -> bool) -> Vec<Cell> {
        self.cells()
            .filter(|pair| is_wanted(pair.1))
            .map(|pair| pair.0)
            .collect()
    }

    pub fn names(&self) -> impl Iterator<Item = &Symbol> + Clone {
        self.symbols.iter().filter(|symbol| symbol.is_name())
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names().any(|symbol| symbol.text == name)
    }

    pub fn has_blank(&self) -> bool {
        self.symbols.iter().any(Symbol::is_blank)
    }

    /// Gives each symbol with this text another role.
    pub fn recast(&mut self, text: &str, role: Role) {
        self.symbols
            .iter_mut()
            .filter(|symbol| symbol.text == text)
            .for_each(|symbol| symbol.role = role);
    }
}

impl Cut<'_, '_> {
    /// The only row that is written, if there is just one.
    pub fn lone_row(&self) -> Option<&Row> {
        let mut written = self
            .lines
            .iter()
            .flat_map(|line| &line.rows)
            .filter(|row| row.is_written());
        written.next().filter(|_| written.next().is_none())
    }

    /// The picture that its rows make. One of a known size may also stand as one long row.
    pub fn picture(&self) -> Parsed<Picture> {
        let (found, is_sized) = (self.rows(), self.height.is_some());
        let (rows, cols) = (self.height.unwrap_or(found.len()), self.width);
        if let Some(row) = self.lone_row().filter(|row| is_sized && row.can_fit(rows * cols)) {
            return Ok(Picture {
                rows,
                cols,
                symbols: fit(&[row], rows * cols)?,
            });
        }
        let symbols = fit(&found[..found.len().min(rows)], cols)?;
        let is_margin = |&col: &usize| !is_sized && symbols.iter().skip(col).step_by(cols).all(Symbol::is_soft);
        let error = if let Some(extra) = found.get(rows) {
            let text = quoted(&Symbol::spelled(&extra.hard().collect::<Vec<&Symbol>>()));
            let expected = format!("the end of the text after {rows} rows (a title or a note takes `//` before it)");
            extra.place.error(Kind::TrailingText, text, expected)
        } else if found.len() < rows {
            let expected = format!("a board of {rows} rows of {cols} cells");
            self.end.error(Kind::MissingRow, counted(found.len(), "row"), expected)
        } else if symbols.is_empty() {
            self.end
                .error(Kind::MissingRow, "the end of the text", "a row of cells")
        } else if let Some(col) = (0..cols).find(is_margin) {
            ambiguous_margin(symbols[col].place)
        } else {
            return Ok(Picture { rows, cols, symbols });
        };
        Err(error.in_frame())
    }

    /// A row of nothing but soft blanks counts only where it can be meant as one.
    fn rows(&self) -> Vec<&Row> {
        let all = || self.lines.iter().flat_map(|line| &line.rows);
        let written = || all().filter(|row| row.is_written() && row.can_fit(self.width));
        let is_short = self.height.is_none_or(|height| written().count() < height);
        let takes_soft_rows = is_short && self.width > 1 && !written().any(Row::has_blanks);
        all()
            .filter(|row| row.is_written() || takes_soft_rows && row.symbols.len() >= self.width)
            .collect()
    }
}

/// The cells of `rows`, `width` from each, with the soft blanks sorted into cells and padding.
fn fit(rows: &[&Row], width: usize) -> Parsed<Vec<Symbol>> {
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
    let shown = full_rows().map(|row| row.indent()).min();
    let deepest = rows
        .iter()
        .map(|row| row.indent().min(row.symbols.len().saturating_sub(width)))
        .min();
    let indent = shown.or(deepest).unwrap_or(0);
    let all_fit = |indent: usize| rows.iter().all(|row| cut(row, indent).is_some());
    if shown.is_none() && indent > 0 && all_fit(indent) && all_fit(indent - 1) {
        return Err(ambiguous_margin(rows[0].place));
    }
    let mut symbols: Vec<Symbol> = Vec::new();
    for row in rows {
        let cells = if is_full(row) {
            Some(row.hard().cloned().collect())
        } else {
            cut(row, indent)
        };
        symbols.extend(cells.ok_or_else(|| ragged(row, width, symbols.is_empty()))?);
    }
    Ok(symbols)
}

/// The fault of a row of another width, with its likeliest cause.
fn ragged(row: &Row, width: usize, is_first: bool) -> ParseError {
    let symbols: Vec<&Symbol> = row.hard().collect();
    let is_size = is_first && symbols.len() <= 2 && symbols.iter().all(|symbol| symbol.is_number());
    let has_gaps = (2..symbols.len()).contains(&symbols.chunk_by(|a, b| a.touches(b)).count());
    let is_remark = symbols.first().is_some_and(|first| first.text == "#");
    let cause = match symbols.get(width) {
        Some(extra) => &format!(", with no {} beyond them", extra.quoted()),
        None if is_size => ", or a size that the picture below it has",
        None if has_gaps || is_remark => "; a space is no cell, `.` is a blank, and `//` opens a comment",
        None => "",
    };
    let found = format!("a row of {}", counted(symbols.len(), "symbol"));
    row.place
        .error(Kind::RaggedRow, found, counted(width, "cell") + cause)
        .in_frame()
}

fn ambiguous_margin(place: Place) -> ParseError {
    place
        .error(
            Kind::Ambiguous,
            "an ambiguous column, which may be blanks or padding",
            "`.` for each blank",
        )
        .in_frame()
}
