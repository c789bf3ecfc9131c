//! Groups the cells of a picture into pieces.

use super::error::{ParseError, ParseErrorKind};
use super::{Picture, Role, Symbol};
use crate::grid::Cell;
use crate::sliding::alphabet::{is_soldier, loose, simplified};
use crate::sliding::{BuildError, MAX_CELLS, Piece, Plan};
use crate::text::quoted;

impl Picture {
    /// The pieces, where `key` gives `None` for an empty cell, and one key for all the cells of a piece. A symbol for
    /// which `is_single` holds is a piece by itself.
    pub fn group(
        &self,
        key: impl Fn(&Symbol) -> Result<Option<String>, ParseError>,
        is_single: impl Fn(&Symbol) -> bool,
    ) -> Result<Vec<Piece>, ParseError> {
        let mut groups: Vec<(String, Vec<Cell>)> = Vec::new();
        for (cell, symbol) in self.cells() {
            let Some(key) = key(symbol)? else { continue };
            match groups.iter_mut().find(|(known, _)| *known == key).filter(|_| !is_single(symbol)) {
                Some((_, cells)) => cells.push(cell),
                None => groups.push((key, vec![cell])),
            }
        }
        groups.into_iter().map(|(_, cells)| self.piece(cells)).collect()
    }

    /// The pieces where each has one symbol, once they pass `check`. A capital and its small letter are two pieces,
    /// unless the picture is legal only if they are one.
    pub fn group_by_symbol(
        &self,
        has_walls: bool,
        check: impl Fn(Vec<Piece>) -> Result<Vec<Piece>, ParseError>,
    ) -> Result<Vec<Piece>, ParseError> {
        let read = |key: fn(&str) -> String| self.group_by_name(key, has_walls).and_then(&check);
        read(simplified).or_else(|error| read(loose).map_err(|_| error))
    }

    /// The pieces whose symbols have one `key` each.
    pub fn group_by_name(&self, key: impl Fn(&str) -> String, has_walls: bool) -> Result<Vec<Piece>, ParseError> {
        let key = |symbol: &Symbol| match symbol {
            _ if symbol.is_name() => Ok(Some(symbol.area.map_or_else(|| key(&symbol.text), |area| area.to_string()))),
            _ if symbol.is_blank() || has_walls && matches!(symbol.role, Role::Wall | Role::Gate) => Ok(None),
            _ => Err(symbol.unknown("a letter or a number for a piece, or `.` for a blank")),
        };
        self.group(key, |symbol| symbol.area.is_none() && is_soldier(&symbol.text))
    }

    /// The piece on `cells`, named by its symbols: `A`, or `关羽`.
    pub fn piece(&self, cells: Vec<Cell>) -> Result<Piece, ParseError> {
        let mut parts: Vec<&str> = Vec::new();
        for text in cells.iter().map(|&cell| self[cell].text.as_str()) {
            if parts.iter().all(|&part| part != text && loose(part) != loose(text)) {
                parts.push(text);
            }
        }
        let piece = Piece::new(parts.concat(), cells);
        let Some(apart) = piece.stray_cell() else { return Ok(piece) };
        let first = self[piece.origin()].place;
        let found = format!("a second part of the piece {}", quoted(piece.name()));
        let expected = format!("it to touch its part at line {}, column {}", first.line, first.column);
        Err(ParseError::new(self[apart].place, ParseErrorKind::SplitPiece, found, expected))
    }

    /// The walls, the gates and the pieces of the picture.
    pub fn plan(&self) -> Result<Plan, ParseError> {
        self.refuse_too_large()?;
        let cells =
            |is_wanted: fn(&Symbol) -> bool| self.cells().filter(|pair| is_wanted(pair.1)).map(|pair| pair.0).collect();
        Ok(Plan {
            rows: self.rows,
            cols: self.cols,
            walls: cells(|symbol| symbol.role == Role::Wall),
            gates: cells(|symbol| symbol.role == Role::Gate || symbol.hides_gate),
            pieces: self.group_by_symbol(true, Ok)?,
            ..Plan::default()
        })
    }

    pub fn refuse_too_large(&self) -> Result<(), ParseError> {
        let Some(beyond) = self.symbols.get(MAX_CELLS) else { return Ok(()) };
        let found = format!("a board of {}x{}", self.rows, self.cols);
        Err(ParseError::new(beyond.place, ParseErrorKind::TooLarge, found, format!("up to {MAX_CELLS} cells")))
    }

    /// A fault of the board, at the place of its cell in this picture.
    pub fn locate(&self, error: &BuildError, kind: ParseErrorKind) -> ParseError {
        let place = error.cell().and_then(|cell| self.get(cell)).map_or(self.place(), |symbol| symbol.place);
        ParseError::new(place, kind, format!("that {error}"), "a board whose parts fit together")
    }

    /// An error at the first cell of `piece`.
    pub fn fault(&self, piece: &Piece, kind: ParseErrorKind, fault: &str, expected: &str) -> ParseError {
        let found = format!("the piece {} {fault}", quoted(piece.name()));
        ParseError::new(self[piece.origin()].place, kind, found, expected)
    }
}
