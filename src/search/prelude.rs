//! The imports that every driver needs.

pub(super) use super::driver::{Advance, Driver, Path, Progress, ready};
pub(super) use super::store::{Bytes, Ids, MemoryBudget, NONE, Node, Nodes, Numbering, Problem, State, Store};
pub(super) use super::store::{Interned, Interner, Storage, default_of, holds_bytes};
pub(super) use super::{Limits, Search, Stats};
pub(super) use crate::error::{Fallible, OUT_OF_MEMORY};
pub(super) use crate::{Outcome, SearchError, SearchProblem, StopReason};
pub(super) use std::ops::Range;
