//! The searches of tile puzzles: rectangles of one-cell pieces with one blank.

mod builder;
mod digits;
mod fifteen;
mod pattern;
mod problem;
mod row_by_row;

pub(super) use builder::TableBuilder;
pub(super) use fifteen::Fifteen;
pub(super) use problem::Tiles;
pub(super) use row_by_row::RowByRow;
