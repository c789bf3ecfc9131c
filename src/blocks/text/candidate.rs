//! What each notation is given to read.

use crate::sliding::read::{Parsed, Picture, Settings, Sheet};

/// One reading of the pictures of a sheet.
pub(super) struct Pictures<'a> {
    pub board: &'a Picture,
    /// An error here is only reported by a notation that has accepted the board.
    pub goal: Option<Parsed<Picture>>,
    pub sheet: &'a Sheet,
    pub settings: &'a Settings,
}

impl Pictures<'_> {
    /// Whether the board is one row or column, which may be a list of the cells of several.
    pub fn is_flat(&self) -> bool {
        self.board.rows.min(self.board.cols) == 1 && !self.settings.has("size")
    }
}
