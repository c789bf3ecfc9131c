//! Groups the cells of a picture into pieces.

use super::error::{ParseError, ParseErrorKind};
use super::symbol::simplified;
use super::{Picture, Symbol, loose};
use crate::grid::{Cell, Direction};
use crate::sliding::Piece;
use crate::text::quoted;
use pathfinding::prelude::bfs_reach;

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
            _ if symbol.is_name() => Ok(Some(key(&symbol.text))),
            _ if symbol.is_blank() || has_walls && symbol.is_wall() => Ok(None),
            _ => Err(symbol.unknown("a letter or a number for a piece, or `.` for a blank")),
        };
        self.group(key, Symbol::is_soldier)
    }

    /// The piece on `cells`, named by its symbols: `A`, or `关羽`.
    pub fn piece(&self, cells: Vec<Cell>) -> Result<Piece, ParseError> {
        let mut parts: Vec<&str> = Vec::new();
        for text in cells.iter().map(|&cell| self[cell].text.as_str()) {
            if parts.iter().all(|&part| part != text && loose(part) != loose(text)) {
                parts.push(text);
            }
        }
        let name = parts.concat();

        let neighbours = |cell: &Cell| Direction::ALL.map(|direction| cell.step(direction)).into_iter().flatten();
        let joined: Vec<Cell> =
            bfs_reach(cells[0], |cell| neighbours(cell).filter(|next| cells.contains(next))).collect();
        match cells.iter().find(|cell| !joined.contains(cell)) {
            None => Ok(Piece { name, cells }),
            Some(&apart) => {
                let (found, first) = (format!("a second part of the piece {}", quoted(&name)), self[cells[0]].place);
                let expected = format!("it to touch its part at line {}, column {}", first.line, first.column);
                Err(ParseError::new(self[apart].place, ParseErrorKind::SplitPiece, found, expected))
            }
        }
    }

    /// An error at the first cell of `piece`.
    pub fn fault(&self, piece: &Piece, kind: ParseErrorKind, fault: &str, expected: &str) -> ParseError {
        let found = format!("the piece {} {fault}", quoted(&piece.name));
        ParseError::new(self[piece.origin()].place, kind, found, expected)
    }
}
