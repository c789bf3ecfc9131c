//! The error of every reader.

use super::Location;
use thiserror::Error;

/// A parse error: its line and column, what was found there, and what was expected.
///
/// Each puzzle module has its own `ParseError`, which is this type with that module's kinds of fault.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Error)]
#[error("line {}, column {}: found {}; expected {}", fault.location.line, fault.location.column, fault.found, fault.expected)]
pub struct TextError<Kind> {
    kind: Kind,
    /// Boxed to keep `Result`s small, since nearly every function of a reader returns one.
    fault: Box<Fault>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Fault {
    location: Location,
    found: String,
    expected: String,
    is_foreign: bool,
}

impl Location {
    #[cold]
    #[inline(never)]
    pub fn error<Kind>(self, kind: Kind, found: impl Into<String>, expected: impl Into<String>) -> TextError<Kind> {
        let fault = Box::new(Fault {
            location: self,
            found: found.into(),
            expected: expected.into(),
            is_foreign: false,
        });
        TextError { kind, fault }
    }
}

impl<Kind: Copy> TextError<Kind> {
    /// The same fault, in a text that is for another kind of puzzle.
    pub(crate) fn foreign(mut self) -> Self {
        self.fault.is_foreign = true;
        self
    }

    /// The same fault, with more words on what is expected.
    pub(crate) fn with_hint(mut self, hint: &str) -> Self {
        self.fault.expected = format!("{} ({hint})", self.expected());
        self
    }

    /// The line of the fault, from 1, in the text as it was given.
    pub fn line(&self) -> usize {
        self.fault.location.line
    }

    /// The column of the fault, from 1, in characters.
    pub fn column(&self) -> usize {
        self.fault.location.column
    }

    /// The kind of fault.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// What was found, as a message for people. The wording may change.
    pub fn found(&self) -> &str {
        &self.fault.found
    }

    /// What was expected, as a message for people. The wording may change.
    pub fn expected(&self) -> &str {
        &self.fault.expected
    }

    /// Whether the text looks like another kind of puzzle altogether. A program that tries several readers should
    /// prefer the error of another reader.
    pub fn is_foreign(&self) -> bool {
        self.fault.is_foreign
    }

    /// The same fault, said to lie in the picture of the goal.
    pub(crate) fn in_goal(mut self) -> Self {
        self.fault.found += " in the goal";
        self
    }
}
