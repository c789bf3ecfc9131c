//! A labyrinth drawn for the terminal. Each block has walls of its own, since a step needs a door in both blocks.

use super::{Doors, Labyrinth};
use crate::grid::{Cell, Direction};
use std::fmt;

impl Labyrinth {
    pub(super) fn draw(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, blocks) in self.blocks.chunks(self.cols).enumerate() {
            let mut top = String::new();
            let mut middle = String::new();
            let mut bottom = String::new();
            for (col, &doors) in blocks.iter().enumerate() {
                let side = |side: Direction, open: &'static str, shut: &'static str| {
                    if doors.opens(side) { open } else { shut }
                };
                top += side(Direction::Up, "+   +", "+---+");
                middle += side(Direction::Left, " ", "|");
                middle += self.floor(Cell::new(row, col), doors);
                middle += side(Direction::Right, " ", "|");
                bottom += side(Direction::Down, "+   +", "+---+");
            }
            writeln!(f, "{top}\n{}\n{bottom}", middle.trim_end())?;
        }
        writeln!(f, "S: Theseus. T: the target.")
    }

    fn floor(&self, cell: Cell, doors: Doors) -> &'static str {
        match (cell == self.start, cell == self.target) {
            (true, true) => "S T",
            (true, false) => " S ",
            (false, true) => " T ",
            (false, false) if doors == Doors::NONE => "###",
            (false, false) => "   ",
        }
    }
}
