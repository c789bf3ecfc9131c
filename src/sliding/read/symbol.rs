//! What stands in one cell of a picture.

use super::{Kind, ParseError};
use crate::sliding::alphabet::{is_number, is_usual_blank};
use crate::text::{Location, quoted};

/// What a symbol stands for. It begins as its usual meaning, which a setting or a notation may change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Blank,
    Wall,
    Gate,
    Name,
    Unknown,
}

#[derive(Clone)]
pub(crate) struct Symbol {
    /// Empty for a *soft* blank: an empty field or a full-width space, which may as well be padding.
    pub text: String,
    pub location: Location,
    pub role: Role,
    /// In a drawing, the number of the area that its lines enclose.
    pub area: Option<usize>,
    /// Whether a drawing shows a gate under this piece.
    pub hides_gate: bool,
    /// Whether a drawing shades this cell as a part of the goal.
    pub is_shaded: bool,
}

impl Symbol {
    pub fn new(text: String, location: Location) -> Self {
        let is_blank = text.is_empty() || is_usual_blank(&text);
        let role = if is_blank {
            Role::Blank
        } else {
            role_unless_blank(&text)
        };
        Self {
            text,
            location,
            role,
            area: None,
            hides_gate: false,
            is_shaded: false,
        }
    }

    pub fn soft(location: Location) -> Self {
        Self::new(String::new(), location)
    }

    /// Makes it a blank if it is one of `blanks`, and no blank otherwise.
    pub fn set_blanks(&mut self, blanks: &[String]) {
        if blanks.contains(&self.text) {
            self.role = Role::Blank;
        } else if self.is_blank() && !self.is_soft() {
            self.role = role_unless_blank(&self.text);
        }
    }

    pub fn is_soft(&self) -> bool {
        self.text.is_empty() && self.is_blank()
    }

    pub fn is_blank(&self) -> bool {
        self.role == Role::Blank
    }

    pub fn is_name(&self) -> bool {
        self.role == Role::Name
    }

    pub fn is_number(&self) -> bool {
        is_number(&self.text)
    }

    pub fn is_arrow(&self) -> bool {
        matches!(self.text.as_str(), "<" | ">" | "^")
    }

    /// Whether it means something in a picture.
    pub fn is_cell(&self) -> bool {
        self.role != Role::Unknown || self.is_arrow()
    }

    /// Whether `next` follows it with no gap.
    pub fn touches(&self, next: &Self) -> bool {
        self.location.line == next.location.line && self.location.column + 1 == next.location.column
    }

    /// The text of several.
    pub fn spelled(symbols: &[&Self]) -> String {
        symbols.iter().map(|symbol| symbol.text.as_str()).collect()
    }

    pub fn quoted(&self) -> String {
        if self.is_soft() {
            "a blank".into()
        } else {
            quoted(&self.text)
        }
    }

    pub fn unknown(&self, expected: &str) -> ParseError {
        self.location.error(Kind::UnknownSymbol, self.quoted(), expected)
    }
}

fn role_unless_blank(text: &str) -> Role {
    match text {
        "#" => Role::Wall,
        "=" => Role::Gate,
        _ if text.chars().all(char::is_alphanumeric) => Role::Name,
        _ => Role::Unknown,
    }
}
