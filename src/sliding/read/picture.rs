//! Fits rows of symbols into a rectangle.

use super::extent::{Scripts, Suspicion};
use super::{Extent, Kind, ParseError, Parsed, PictureLine, Role, Row, Size, Symbol};
use crate::grid::Cell;
use crate::text::{Location, counted, quoted};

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

    pub fn location(&self) -> Location {
        self.symbols[0].location
    }

    /// The start of the line below the picture, for an error about what it lacks.
    pub fn below(&self) -> Location {
        Location {
            line: self.symbols[self.symbols.len() - 1].location.line + 1,
            column: 1,
        }
    }

    pub fn size(&self) -> Size {
        Size {
            rows: self.rows,
            cols: self.cols,
        }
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
            .filter(|(_, symbol)| is_wanted(symbol))
            .map(|(cell, _)| cell)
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
        for symbol in self.symbols.iter_mut().filter(|symbol| symbol.text == text) {
            symbol.role = role;
        }
    }
}

impl Extent<'_> {
    /// The picture that its rows make. One of a known size may also stand as one long row.
    pub fn picture(&self) -> Parsed<Picture> {
        self.refuse_free_text()?;
        let found = self.rows();
        let Some(last) = found.last() else {
            let location = self.lines().last().map_or(Location::FIRST, PictureLine::location);
            return Err(location.error(Kind::MissingRow, "0 rows", "a picture of the board"));
        };
        let rows = self.height.unwrap_or(found.len());
        let cols = self.width;
        if let Some(list) = self
            .lone_row()
            .filter(|row| self.height.is_some() && row.can_fit(rows * cols))
        {
            return Ok(Picture {
                rows,
                cols,
                symbols: fit(&[list], rows * cols)?,
            });
        }

        let symbols = fit(&found[..found.len().min(rows)], cols)?;
        if let Some(extra) = found.get(rows) {
            let text = quoted(&Symbol::spelled(&extra.written().collect::<Vec<&Symbol>>()));
            let expected = format!("no more after {rows} rows (a title takes `title:` before it, and a note `//`)");
            return Err(extra.location.error(Kind::TrailingText, text, expected));
        }
        if found.len() < rows {
            let below = Location {
                line: last.location.line + 1,
                column: 1,
            };
            let expected = format!("a board of {rows} rows of {cols} cells");
            return Err(below.error(Kind::MissingRow, counted(found.len(), "row"), expected));
        }
        let is_empty = |&col: &usize| symbols.iter().skip(col).step_by(cols).all(Symbol::is_soft);
        match (0..cols).find(is_empty) {
            Some(col) if self.height.is_none() => Err(ambiguous_column(symbols[col].location)),
            _ => Ok(Picture { rows, cols, symbols }),
        }
    }

    /// Refuses a sentence among the rows, and a ragged row that is spelled like none of the others.
    fn refuse_free_text(&self) -> Parsed<()> {
        let is_cut = matches!(self.suspicion, Suspicion::WordsBehindRow(_));
        let lines = &self.lines()[usize::from(is_cut)..];
        if let Some(sentence) = lines.iter().find(|line| line.is_sentence()) {
            return Err(sentence.free_text());
        }
        let Some(ragged) = lines.iter().find(|line| !line.fits(self.width) && !line.holds_board()) else {
            return Ok(());
        };
        let rows = lines.iter().filter(|line| line.fits(self.width));
        let cells: Vec<&Symbol> = rows.flat_map(|line| line.symbols()).collect();
        let is_word = ragged.text.chars().filter(|c| c.is_alphabetic()).count() > 2;
        if is_word && !cells.is_empty() && Scripts::of(&cells).are_strange_to(ragged) {
            return Err(ragged.free_text());
        }
        Ok(())
    }

    /// A row of nothing but soft blanks counts only where it can be meant as one.
    fn rows(&self) -> Vec<&Row> {
        let mut rows: Vec<&Row> = self.lines().iter().flat_map(|line| &line.rows).collect();
        if let Suspicion::WordsBehindRow(cells) = &self.suspicion {
            rows.splice(..self.lines()[0].rows.len(), [cells]);
        }
        let written: Vec<&Row> = rows
            .iter()
            .copied()
            .filter(|row| row.is_written() && row.can_fit(self.width))
            .collect();
        let is_short = self.height.is_none_or(|height| written.len() < height);
        let has_blanks = written.iter().any(|row| row.has_written_blank());
        let takes_soft_rows = is_short && self.width > 1 && !has_blanks;
        rows.retain(|row| row.is_written() || takes_soft_rows && row.symbols.len() >= self.width);
        rows
    }
}

/// How the soft blanks of a picture divide into cells and padding.
#[derive(Clone, Copy)]
struct Grid {
    width: usize,
    /// The soft blanks before the first cell of each row.
    indent: usize,
    /// 2 where full-width spaces separate the cells, so that every other one is a cell.
    pitch: usize,
}

impl Grid {
    /// The cells of `row`, if all that is written on it stands on the grid.
    fn cells(self, row: &Row) -> Option<Vec<Symbol>> {
        let on_grid = row.symbols.iter().skip(self.indent).step_by(self.pitch);
        let cells: Vec<Symbol> = on_grid.take(self.width).cloned().collect();
        let written = cells.iter().filter(|cell| !cell.is_soft()).count();
        (cells.len() == self.width && written == row.written().count()).then_some(cells)
    }
}

/// The cells of `rows`, `width` from each.
fn fit(rows: &[&Row], width: usize) -> Parsed<Vec<Symbol>> {
    let has_blanks = rows.iter().any(|row| row.has_written_blank());
    let grid = if has_blanks { None } else { Some(grid_of(rows, width)?) };
    let mut symbols: Vec<Symbol> = Vec::new();
    for row in rows {
        if row.written().count() == width {
            symbols.extend(row.written().cloned());
        } else {
            let cells = grid.and_then(|grid| grid.cells(row));
            symbols.extend(cells.ok_or_else(|| ragged(row, width, symbols.is_empty()))?);
        }
    }
    Ok(symbols)
}

/// A full row shows the grid. Without one, the deepest indentation that fits must be the only one.
fn grid_of(rows: &[&Row], width: usize) -> Parsed<Grid> {
    let full_rows = || rows.iter().filter(|row| row.written().count() == width);
    if let Some(indent) = full_rows().map(|row| row.indent()).min() {
        let is_spread = full_rows().any(|row| row.symbols[row.indent()..].iter().take(width).any(Symbol::is_soft));
        return Ok(Grid {
            width,
            indent,
            pitch: 1 + usize::from(is_spread),
        });
    }
    let deepest = rows
        .iter()
        .map(|row| row.indent().min(row.symbols.len().saturating_sub(width)))
        .min();
    let grid = Grid {
        width,
        indent: deepest.unwrap_or(0),
        pitch: 1,
    };
    let all_fit = |indent: usize| rows.iter().all(|row| Grid { indent, ..grid }.cells(row).is_some());
    if grid.indent > 0 && all_fit(grid.indent) && all_fit(grid.indent - 1) {
        return Err(ambiguous_column(rows[0].location));
    }
    Ok(grid)
}

/// The fault of a row of another width, with its likeliest cause.
fn ragged(row: &Row, width: usize, is_first: bool) -> ParseError {
    let symbols: Vec<&Symbol> = row.written().collect();
    let is_size = is_first && symbols.len() <= 2 && symbols.iter().all(|symbol| symbol.is_number());
    let has_gaps = (2..symbols.len()).contains(&symbols.chunk_by(|a, b| a.touches(b)).count());
    let has_sign = symbols.iter().any(|symbol| symbol.text == "#");
    let cause = match symbols.get(width) {
        Some(extra) => &format!(", with no {} beyond them; `//` opens a comment", extra.quoted()),
        None if is_size => ", or a size that the picture below it has",
        None if has_gaps || has_sign => "; a space is no cell, `.` is a blank, and `//` opens a comment",
        None => "",
    };
    let found = format!("a row of {}", counted(symbols.len(), "symbol"));
    row.location
        .error(Kind::RaggedRow, found, counted(width, "cell") + cause)
}

fn ambiguous_column(location: Location) -> ParseError {
    location.error(
        Kind::Ambiguous,
        "an ambiguous column, which may be blanks or padding",
        "`.` for each blank",
    )
}
