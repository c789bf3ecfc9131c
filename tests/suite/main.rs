//! The tests of the public API, in one binary so that they link once.

mod engine;
mod plain;
mod puzzles;
mod text;
