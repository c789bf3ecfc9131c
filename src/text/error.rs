//! The error of every reader.

use super::Location;
use thiserror::Error;

/// Text that cannot be read: where, what stands there, and what should.
///
/// Each puzzle module has its own `ParseError`, which is this type with that module's kinds of fault.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Error)]
#[error("line {}, column {}: found {found}; expected {expected}", place.line, place.column)]
pub struct TextError<Kind> {
    place: Location,
    kind: Kind,
    found: String,
    expected: String,
    is_foreign: bool,
}

impl Location {
    pub fn error<Kind>(self, kind: Kind, found: impl Into<String>, expected: impl Into<String>) -> TextError<Kind> {
        TextError {
            place: self,
            kind,
            found: found.into(),
            expected: expected.into(),
            is_foreign: false,
        }
    }
}

impl<Kind: Copy> TextError<Kind> {
    /// The same fault, in a text that is for another kind of puzzle.
    pub(crate) fn foreign(self) -> Self {
        Self {
            is_foreign: true,
            ..self
        }
    }

    /// The same fault, with more words on what is expected.
    pub(crate) fn with_hint(self, hint: &str) -> Self {
        Self {
            expected: format!("{} ({hint})", self.expected),
            ..self
        }
    }

    /// The line of the fault, from 1, in the text as it was given.
    pub fn line(&self) -> usize {
        self.place.line
    }

    /// The column of the fault, from 1, in characters.
    pub fn column(&self) -> usize {
        self.place.column
    }

    /// The kind of fault.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// What stands there, in words for people. The wording may change.
    pub fn found(&self) -> &str {
        &self.found
    }

    /// What should stand there, in words for people. The wording may change.
    pub fn expected(&self) -> &str {
        &self.expected
    }

    /// Whether the text looks like another kind of puzzle altogether. A program that tries several readers should
    /// rather show the error of another.
    pub fn is_foreign(&self) -> bool {
        self.is_foreign
    }

    /// The same fault, said to lie in the picture of the goal.
    pub(crate) fn in_goal(self) -> Self {
        Self {
            found: format!("{} in the goal", self.found),
            ..self
        }
    }
}
