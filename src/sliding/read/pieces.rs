//! Tells the blanks of a picture from its pieces, and groups the cells of each piece.

use super::{Kind, ParseError, Parsed, Picture, Role, Symbol};
use crate::grid::Cell;
use crate::sliding::alphabet::{is_soldier, loose, simplified};
use crate::sliding::{MAX_CELLS, Piece, Plan};
use crate::text::{Location, quoted};

type Pieces = Parsed<Vec<Piece>>;

const LIST_THE_BLANKS: &str = "a line such as `blank: .` that lists the symbols for a blank";

/// How the symbols of a picture make pieces.
#[derive(Clone, Copy)]
pub(crate) struct Grouping {
    /// Whether `#` and `=` may stand in the picture.
    pub has_walls: bool,
    /// The symbols with one key are one piece.
    pub key: fn(&str) -> String,
    /// Whether a symbol is a piece by itself, whatever stands beside it.
    pub is_single: fn(&str) -> bool,
}

/// The cells that have one key.
struct Group {
    key: String,
    cells: Vec<Cell>,
}

impl Picture {
    /// Refuses a picture in which a blank could be a piece, or a piece the blank. Not for one whose blanks are set.
    pub fn refuse_doubtful_blanks(&self) -> Parsed<()> {
        let doubt = |symbol: &Symbol, what: String| {
            Err(symbol.location.error(
                Kind::Ambiguous,
                format!("an ambiguous picture with {what}"),
                LIST_THE_BLANKS,
            ))
        };
        let mut blanks = self
            .symbols
            .iter()
            .filter(|symbol| symbol.is_blank() && !symbol.is_soft());
        let first = blanks.next();
        // `空`, `空格` and `空白` are one word.
        let are_alike = |a: &str, b: &str| a == b || a.starts_with('空') && b.starts_with('空');
        if let Some(first) = first
            && let Some(other) = blanks.find(|other| !are_alike(&first.text, &other.text))
        {
            let both = format!("{} and {}", first.quoted(), other.quoted());
            return doubt(
                other,
                format!("two kinds of blank, {both}, of which one may be a piece"),
            );
        }

        let letter = self.names().find(|symbol| self.is_letter_for_a_blank(symbol));
        let has_only_numbers = || {
            self.names()
                .all(|name| name.is_number() || self.is_letter_for_a_blank(name))
        };
        let suspect = match first.map(|blank| blank.text.as_str()) {
            None if !self.has_blank() => letter,
            Some("0") if has_only_numbers() => letter,
            Some("一") if self.has_name("二") => first,
            _ => None,
        };
        suspect.map_or(Ok(()), |symbol| {
            doubt(symbol, symbol.quoted() + ", which may be a blank or a piece")
        })
    }

    /// People write `x` or `o` for a blank. Where the letter before it is a piece, it is only the next one.
    fn is_letter_for_a_blank(&self, symbol: &Symbol) -> bool {
        let letters = [("x", "w"), ("X", "W"), ("o", "n")];
        letters
            .iter()
            .any(|&(letter, before)| symbol.text == letter && !self.has_name(before))
    }

    /// Refuses a picture in which `-` stands between every two cells: `1-2-3`. Not for one whose blanks are set.
    pub fn refuse_separating_dashes(&self) -> Parsed<()> {
        let is_separated = self
            .cells()
            .all(|(cell, symbol)| (symbol.text == "-") == (cell.col % 2 == 1));
        if is_separated && self.cols > 1 && self.cols % 2 == 1 {
            let found = "an ambiguous '-', which may part the cells or be a blank";
            return Err(self.symbols[1]
                .location
                .error(Kind::Ambiguous, found, "spaces between cells, or `blank: -`"));
        }
        Ok(())
    }

    /// Refuses a drawing that shades the cells of a goal, for a text that does not say what must stand on them.
    pub fn refuse_shaded_goal(&self) -> Parsed<()> {
        let Some(marked) = self.symbols.iter().find(|symbol| symbol.is_shaded) else {
            return Ok(());
        };
        let found = "a drawing that shows a goal with `*`, but does not say which piece must go there";
        Err(marked
            .location
            .error(Kind::BadGoal, found, "the line `goal:` and a picture of the goal"))
    }

    /// The pieces where each has one symbol, once they pass `check`. A capital and its small letter are two pieces,
    /// unless the picture is legal only if they are one.
    pub fn group_by_symbol(&self, has_walls: bool, check: &dyn Fn(Vec<Piece>) -> Pieces) -> Pieces {
        let read = |key| {
            self.group(Grouping {
                has_walls,
                key,
                is_single: is_soldier,
            })
            .and_then(check)
        };
        read(simplified).or_else(|error| read(loose).map_err(|_| error))
    }

    /// The pieces by `grouping`. In a drawing, each area is one.
    pub fn group(&self, grouping: Grouping) -> Pieces {
        let mut groups: Vec<Group> = Vec::new();
        for (cell, symbol) in self.cells() {
            match symbol.role {
                Role::Name => self.refuse_damaged_drawing(symbol)?,
                Role::Blank => continue,
                Role::Wall | Role::Gate if grouping.has_walls => continue,
                _ => return Err(symbol.unknown("a letter or a number for a piece, or `.` for a blank")),
            }
            let key = symbol
                .area
                .map_or_else(|| (grouping.key)(&symbol.text), |area| format!("#{area}"));
            let may_join = symbol.area.is_some() || !(grouping.is_single)(&symbol.text);
            match groups.iter_mut().find(|group| group.key == key) {
                Some(group) if may_join => group.cells.push(cell),
                _ => groups.push(Group { key, cells: vec![cell] }),
            }
        }
        groups.into_iter().map(|group| self.piece(group.cells)).collect()
    }

    fn refuse_damaged_drawing(&self, symbol: &Symbol) -> Parsed<()> {
        let is_undrawn = |other: &Symbol| other.area.is_none() && other.text == symbol.text;
        if symbol.area.is_some() && self.symbols.iter().any(is_undrawn) {
            let found = format!("an ambiguous {}, both in a drawing and outside it", symbol.quoted());
            return Err(symbol
                .location
                .error(Kind::Ambiguous, found, "a drawing with all its lines whole"));
        }
        Ok(())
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
        let Location { line, column } = self.at(piece.origin()).location;
        let found = format!("a second part of the piece {}", quoted(piece.name()));
        let expected = format!("it to touch its part at line {line}, column {column}");
        let error = self.at(apart).location.error(Kind::SplitPiece, found, expected);
        Err(self.with_word_on_blanks(error, &piece))
    }

    /// The walls, the gates and the pieces of the picture.
    pub fn plan(&self) -> Parsed<Plan> {
        self.refuse_too_large()?;
        Ok(Plan {
            rows: self.rows,
            cols: self.cols,
            walls: self.cells_where(&|symbol| symbol.role == Role::Wall),
            gates: self.cells_where(&|symbol| symbol.role == Role::Gate || symbol.hides_gate),
            pieces: self.group_by_symbol(true, &Ok)?,
            ..Plan::default()
        })
    }

    pub fn refuse_too_large(&self) -> Parsed<()> {
        let Some(beyond) = self.symbols.get(MAX_CELLS) else {
            return Ok(());
        };
        let found = format!("a board of {}", self.size());
        Err(beyond
            .location
            .error(Kind::TooLarge, found, format!("up to {MAX_CELLS} cells")))
    }

    /// An error at the first cell of `piece`.
    pub fn fault(&self, piece: &Piece, kind: Kind, fault: &str, expected: &str) -> ParseError {
        let found = format!("the piece {} {fault}", quoted(piece.name()));
        self.with_word_on_blanks(self.at(piece.origin()).location.error(kind, found, expected), piece)
    }

    /// In a picture with no blank, a faulty piece may well be meant as one.
    fn with_word_on_blanks(&self, error: ParseError, piece: &Piece) -> ParseError {
        if self.has_blank() {
            return error;
        }
        error.with_hint(&format!(
            "if it is the blank, add the line `blank: {}`",
            piece.name().escape_debug()
        ))
    }
}
