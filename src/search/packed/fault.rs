//! Why a state could not be packed or unpacked.

use crate::SearchError;
use std::fmt::Display;
use thiserror::Error;

/// It is one byte, so that the `Result` of each field costs next to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("{}", self.cause())]
pub(super) enum Fault {
    /// The encoder tries again with a larger buffer.
    BufferFull,
    SerializeFailed,
    ConditionalField,
    NeedsSelfDescription,
    Mismatched,
    NotEqual,
}

impl Fault {
    fn cause(self) -> &'static str {
        match self {
            Self::BufferFull | Self::SerializeFailed => "its `Serialize` returned an error",
            Self::ConditionalField => "it omits a field by `#[serde(skip_serializing_if)]`; remove that attribute",
            Self::NeedsSelfDescription => {
                "it needs a format with names and types, as `#[serde(untagged)]`, `tag` and `flatten` do; remove that attribute"
            }
            Self::Mismatched => {
                "its `Deserialize` does not accept what its `Serialize` wrote, as with `#[serde(skip_serializing)]`"
            }
            Self::NotEqual => "it does not come back equal, as when a field has `#[serde(skip)]`",
        }
    }
}

impl From<Fault> for SearchError {
    fn from(fault: Fault) -> Self {
        Self::PackingFailed { cause: fault.cause() }
    }
}

impl serde::ser::Error for Fault {
    fn custom<T: Display>(_: T) -> Self {
        Self::SerializeFailed
    }
}

impl serde::de::Error for Fault {
    fn custom<T: Display>(_: T) -> Self {
        Self::Mismatched
    }
}
