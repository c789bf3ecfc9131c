//! Makes sure which symbol of a picture is the blank.

use super::error::{ParseError, ParseErrorKind};
use super::{Picture, Role, Symbol};

impl Picture {
    pub fn has_blank(&self) -> bool {
        self.symbols.iter().any(Symbol::is_blank)
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names().any(|symbol| symbol.text == name)
    }

    pub fn names(&self) -> impl Iterator<Item = &Symbol> + Clone {
        self.symbols.iter().filter(|symbol| symbol.is_name())
    }

    /// Gives each symbol with this text another role.
    pub fn recast(&mut self, text: &str, role: Role) {
        self.symbols.iter_mut().filter(|symbol| symbol.text == text).for_each(|symbol| symbol.role = role);
    }

    /// Refuses a picture in which a blank could be a piece, or a piece the blank. Not for one whose blanks are set.
    pub fn refuse_doubtful_blanks(&self) -> Result<(), ParseError> {
        let mut blanks = self.symbols.iter().filter(|symbol| symbol.is_blank() && !symbol.is_soft());
        let first = blanks.next();
        if let Some(first) = first
            && let Some(other) = blanks.find(|other| kind_of(other) != kind_of(first))
        {
            let found =
                format!("two kinds of blank, {} and {}, of which one may be a piece", first.quoted(), other.quoted());
            return Err(doubt(other, &found));
        }

        let is_mark = |symbol: &&Symbol| match symbol.text.as_str() {
            // After the letter before it, it is one more piece.
            "x" => !self.has_name("w"),
            "X" => !self.has_name("W"),
            text => text == "o" && !self.has_name("n"),
        };
        let mark = self.names().find(is_mark);
        let others_are_numbers = self.names().all(|name| is_mark(&name) || name.is_number());
        let suspect = match first {
            None => mark.filter(|_| !self.has_blank()),
            Some(zero) if zero.text == "0" => mark.filter(|_| others_are_numbers),
            Some(one) if one.text == "一" => first.filter(|_| self.has_name("二")),
            Some(_) => None,
        };
        suspect.map_or(Ok(()), |symbol| {
            Err(doubt(symbol, &format!("{}, which may be a blank or a piece", symbol.quoted())))
        })
    }
}

/// `空`, `空格` and `空白` are one word.
fn kind_of(blank: &Symbol) -> &str {
    if blank.text.starts_with('空') { "空" } else { &blank.text }
}

fn doubt(symbol: &Symbol, found: &str) -> ParseError {
    let expected = "a line such as `blank: .` that lists the symbols for a blank";
    ParseError::new(symbol.place, ParseErrorKind::Ambiguous, format!("an ambiguous picture with {found}"), expected)
}
