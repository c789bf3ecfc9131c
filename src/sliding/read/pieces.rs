//! Tells the blanks of a picture from its pieces, and groups the cells of each piece.

use super::{Kind, ParseError, Parsed, Picture, Role, Symbol};
use crate::grid::Cell;
use crate::sliding::alphabet::{is_soldier, loose, simplified};
use crate::sliding::{MAX_CELLS, Piece, Plan};
use crate::text::{Place, quoted};

type Pieces = Parsed<Vec<Piece>>;

impl Picture {
    /// Refuses a picture in which a blank could be a piece, or a piece the blank. Not for one whose blanks are set.
    pub fn refuse_doubtful_blanks(&self) -> Parsed<()> {
        let doubt = |symbol: &Symbol, found: String| {
            let expected = "a line such as `blank: .` that lists the symbols for a blank";
            Err(symbol
                .place
                .error(Kind::Ambiguous, format!("an ambiguous picture with {found}"), expected))
        };
        let mut blanks = self
            .symbols
            .iter()
            .filter(|symbol| symbol.is_blank() && !symbol.is_soft());
        // After the letter before it, such a mark is one more piece.
        let is_mark = |symbol: &&Symbol| {
            let marks = [("x", "w"), ("X", "W"), ("o", "n")];
            marks
                .iter()
                .any(|&(mark, before)| symbol.text == mark && !self.has_name(before))
        };
        let (first, mark) = (blanks.next(), self.names().find(is_mark));
        // `空`, `空格` and `空白` are one word.
        let is_alike = |a: &str, b: &str| a == b || a.starts_with('空') && b.starts_with('空');
        if let Some((first, other)) = first.and_then(|a| Some((a, blanks.find(|b| !is_alike(&a.text, &b.text))?))) {
            let [first, second] = [first, other].map(Symbol::quoted);
            return doubt(
                other,
                format!("two kinds of blank, {first} and {second}, of which one may be a piece"),
            );
        }
        let suspect = match first.map(|blank| blank.text.as_str()) {
            None => mark.filter(|_| !self.has_blank()),
            Some("0") => mark.filter(|_| self.names().all(|name| is_mark(&name) || name.is_number())),
            Some(blank) => first.filter(|_| blank == "一" && self.has_name("二")),
        };
        suspect.map_or(Ok(()), |symbol| {
            doubt(symbol, symbol.quoted() + ", which may be a blank or a piece")
        })
    }

    /// The pieces where each has one symbol, once they pass `check`. A capital and its small letter are two pieces,
    /// unless the picture is legal only if they are one.
    pub fn group_by_symbol(&self, has_walls: bool, check: &dyn Fn(Vec<Piece>) -> Pieces) -> Pieces {
        let read = |key: fn(&str) -> String| self.group(has_walls, key, is_soldier).and_then(check);
        read(simplified).or_else(|error| read(loose).map_err(|_| error))
    }

    /// The pieces whose symbols have one `key` each, or one area of a drawing. One that `is_single` is a piece by itself.
    pub fn group(&self, has_walls: bool, key: fn(&str) -> String, is_single: fn(&str) -> bool) -> Pieces {
        let mut groups: Vec<(String, Vec<Cell>)> = Vec::new();
        for (cell, symbol) in self.cells() {
            let is_undrawn = |other: &Symbol| other.area.is_none() && other.text == symbol.text;
            match symbol.role {
                Role::Name if symbol.area.is_some() && self.symbols.iter().any(is_undrawn) => {
                    let found = format!("an ambiguous {}, both in a drawing and outside it", symbol.quoted());
                    return Err(symbol
                        .place
                        .error(Kind::Ambiguous, found, "a drawing with all its lines whole"));
                }
                Role::Name => {}
                Role::Blank => continue,
                Role::Wall | Role::Gate if has_walls => continue,
                _ => return Err(symbol.unknown("a letter or a number for a piece, or `.` for a blank")),
            }
            let key = symbol.area.map_or_else(|| key(&symbol.text), |area| format!("#{area}"));
            match groups.iter_mut().find(|(known, _)| *known == key) {
                Some((_, cells)) if symbol.area.is_some() || !is_single(&symbol.text) => cells.push(cell),
                _ => groups.push((key, vec![cell])),
            }
        }
        groups.into_iter().map(|(_, cells)| self.piece(cells)).collect()
    }

    /// The piece on `cells`, named by its symbols: `A`, or `关羽`.
    pub fn piece(&self, cells: Vec<Cell>) -> Parsed<Piece> {
        let mut parts: Vec<&str> = Vec::new();
        for text in cells.iter().map(|&cell| self.at(cell).text.as_str()) {
            if parts.iter().all(|&part| part != text && loose(part) != loose(text)) {
                parts.push(text);
            }
        }
        let piece = Piece::new(parts.concat(), cells);
        let Some(apart) = piece.stray_cell() else {
            return Ok(piece);
        };
        let Place { line, column } = self.at(piece.origin()).place;
        let found = format!("a second part of the piece {}", quoted(piece.name()));
        let expected = format!("it to touch its part at line {line}, column {column}");
        Err(self.at(apart).place.error(Kind::SplitPiece, found, expected))
    }

    /// The walls, the gates and the pieces of the picture.
    pub fn plan(&self) -> Parsed<Plan> {
        self.refuse_too_large()?;
        let walls = self.cells_where(&|symbol| symbol.role == Role::Wall);
        let gates = self.cells_where(&|symbol| symbol.role == Role::Gate || symbol.hides_gate);
        let pieces = self.group_by_symbol(true, &Ok)?;
        Ok(Plan {
            rows: self.rows,
            cols: self.cols,
            walls,
            gates,
            pieces,
            ..Plan::default()
        })
    }

    pub fn refuse_too_large(&self) -> Parsed<()> {
        let Some(beyond) = self.symbols.get(MAX_CELLS) else {
            return Ok(());
        };
        let found = format!("a board of {}x{}", self.rows, self.cols);
        Err(beyond
            .place
            .error(Kind::TooLarge, found, format!("up to {MAX_CELLS} cells")))
    }

    /// An error at the first cell of `piece`.
    pub fn fault(&self, piece: &Piece, kind: Kind, fault: &str, expected: &str) -> ParseError {
        self.at(piece.origin())
            .place
            .error(kind, format!("the piece {} {fault}", quoted(piece.name())), expected)
    }
}
