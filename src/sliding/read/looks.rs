//! A line of symbols, and what it looks like with no regard to the picture.

use super::Symbol;
use super::row::{Row, rows_of};
use crate::text::Line;

/// A line of a picture, or a title.
#[derive(Default)]
pub(crate) struct SourceLine<'a> {
    pub written: Line<'a>,
    pub rows: Vec<Row>,
    pub empty_line_follows: bool,
    /// Whether it is the head of a table.
    pub is_header: bool,
    /// Whether it is a row beyond doubt, in the strict form or in a drawing.
    pub is_certain: bool,
}

impl<'a> SourceLine<'a> {
    pub(super) fn of(written: Line<'a>) -> Self {
        Self {
            written,
            rows: rows_of(&[written], true),
            ..Self::default()
        }
    }

    /// The symbols that are written out.
    pub fn symbols(&self) -> Vec<&Symbol> {
        self.rows.iter().flat_map(Row::hard).collect()
    }

    /// Its numbers, if it holds nothing else or is like `3x3`. Digits that touch are one number.
    pub(super) fn numbers(&self) -> Vec<usize> {
        let mut symbols = self.symbols();
        symbols.retain(|symbol| symbol.text != "x" && symbol.text != "×");
        let numbers = symbols
            .chunk_by(|a, b| a.touches(b))
            .map(|run| Symbol::spelled(run).parse().ok());
        numbers.collect::<Option<_>>().unwrap_or_default()
    }

    /// Its text, if all its symbols touch.
    pub(super) fn run(&self) -> Option<String> {
        let symbols = self.symbols();
        (symbols.chunk_by(|a, b| a.touches(b)).count() == 1).then(|| Symbol::spelled(&symbols))
    }

    /// Whether it could be one or more rows of this width.
    pub(super) fn fits(&self, width: usize) -> bool {
        self.rows
            .iter()
            .all(|row| row.can_fit(width) && row.hard().all(Symbol::is_cell))
    }

    pub fn is_prose(&self) -> bool {
        self.rows.iter().any(|row| row.is_prose)
    }

    pub(super) fn is_ruler(&self) -> bool {
        self.run()
            .is_some_and(|run| "=-*~".chars().any(|stroke| run.chars().all(|c| c == stroke)))
    }

    /// Four letters or more from a capital, or a Chinese ordinal.
    pub(super) fn is_word(&self) -> bool {
        match &self.run().unwrap_or_default().chars().collect::<Vec<char>>()[..] {
            ['第', _, ..] => true,
            [first, rest @ ..] if (3..19).contains(&rest.len()) => {
                first.is_uppercase() && rest.iter().all(|c| c.is_lowercase())
            }
            _ => false,
        }
    }

    pub(super) fn is_caption(&self) -> bool {
        self.is_prose() || self.is_ruler() || self.is_word()
    }

    /// Whether it is much of a board by itself: several rows, a long run of cells, or a list of tiles.
    pub(super) fn holds_board(&self) -> bool {
        let cells: Vec<&Symbol> = self
            .symbols()
            .into_iter()
            .filter(|cell| cell.is_name() || cell.is_blank())
            .collect();
        let is_code = |run: &[&Symbol]| Symbol::spelled(run).chars().all(|c| c.is_ascii_hexdigit() || c == '.');
        let is_long = |run: &[&Symbol]| run.len() >= 20 || (9..16).contains(&run.len()) && is_code(run);
        let width = self.rows.first().map_or(0, |row| row.hard().count());
        let is_picture = self.rows.len() > 1 && self.rows.iter().all(|row| row.can_fit(width)) && !self.is_prose();
        is_picture && (cells.len() > 8 || cells.iter().any(|cell| cell.text == "."))
            || cells.chunk_by(|a, b| a.touches(b)).any(is_long) && !self.is_ruler()
            || cells.len() >= 16 && !self.is_caption()
            || self.numbers().len() >= 9
    }
}
