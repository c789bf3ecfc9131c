//! A solution drawn into its labyrinth, as text.

use super::{Labyrinth, Move, Position};
use crate::Solution;
use crate::grid::{Cell, Direction};
use rustc_hash::FxHashMap;

/// What Theseus does in one cell. A shortest path enters none twice.
#[derive(Clone, Copy, Default)]
struct Visit {
    presses: usize,
    exit: Option<Direction>,
}

impl Labyrinth {
    /// The blocks as they stand at the start of `solution`, with its route and its presses of the button.
    ///
    /// ```
    /// use puzzle_search::theseus::{self, Labyrinth};
    ///
    /// let labyrinth: Labyrinth = "2 2\n-+\n*-\n1 1\n2 2".parse()?;
    /// let route = labyrinth.draw_route(&theseus::solve(&labyrinth).unwrap());
    /// assert_eq!(route.lines().take(3).collect::<Vec<_>>(), ["S- → +1", "     ↓", " *  T-"]);
    /// # Ok::<(), theseus::ParseError>(())
    /// ```
    pub fn draw_route(&self, solution: &Solution<Position, Move>) -> String {
        let start = solution.states()[0];
        let mut visits: FxHashMap<Cell, Visit> = FxHashMap::default();
        for (mv, from) in solution.moves().iter().zip(solution.states()) {
            let visit = visits.entry(from.cell()).or_default();
            match *mv {
                Move::Rotate => visit.presses += 1,
                Move::Walk(direction) => visit.exit = Some(direction),
            }
        }
        let visit = |row, col| visits.get(&Cell::new(row, col)).copied().unwrap_or_default();
        // The arrow between a cell and its neighbour in `direction`, which is right or down.
        let arrow = |here: Visit, there: Visit, direction: Direction, [forth, back]: [char; 2]| match () {
            () if here.exit == Some(direction) => forth,
            () if there.exit == Some(direction.opposite()) => back,
            () => ' ',
        };

        let mut lines: Vec<String> = Vec::new();
        for (row, blocks) in self.blocks.chunks(self.cols).enumerate() {
            let mut cells = String::new();
            let mut below = String::new();
            for (col, doors) in blocks.iter().enumerate() {
                let here = visit(row, col);
                let role = match Cell::new(row, col) {
                    cell if cell == self.target => 'T',
                    cell if cell == start.cell() => 'S',
                    _ => ' ',
                };
                let presses = [' ', '1', '2', '3'][here.presses % 4];
                let onward = arrow(here, visit(row, col + 1), Direction::Right, ['→', '←']);
                cells.extend([role, doors.rotated(start.turns()).glyph(), presses, onward]);
                below.extend([
                    ' ',
                    arrow(here, visit(row + 1, col), Direction::Down, ['↓', '↑']),
                    ' ',
                    ' ',
                ]);
            }
            lines.extend([cells, below].map(|line| line.trim_end().to_owned()));
        }
        lines.push("S: start. T: target. A digit: presses of the button in that block.".into());
        lines.join("\n") + "\n"
    }
}
