//! A board drawn for a terminal. The lines are ASCII, since box-drawing characters are wide in East Asian terminals.

use super::alphabet::{is_soldier, is_usual_blank, simplified, width_of};
use super::board::Occupant;
use super::{Board, Piece};
use crate::grid::Cell;
use std::fmt;

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels: Vec<String> = self.pieces().iter().map(|piece| self.drawn_label(piece)).collect();
        let width = labels.iter().map(|label| width_of(label)).max().unwrap_or(0).max(1);
        let occupants = self.occupants();
        let wall = "#".repeat(width);
        let marked: Vec<Cell> = if f.alternate() { self.goal_cells() } else { Vec::new() };
        // Counted from 1, so that there is an empty border all round.
        let at = |row: usize, col: usize| {
            let inside = (1..=self.rows()).contains(&row) && (1..=self.cols()).contains(&col);
            inside.then(|| occupants[(row - 1) * self.cols() + col - 1])
        };

        for row in 0..=self.rows() {
            let mut cells = String::new();
            let mut border = String::new();
            for col in 0..=self.cols() {
                let here = at(row, col);
                if col > 0 {
                    let label = match here {
                        Some(Occupant::Piece(index)) => &labels[index],
                        Some(Occupant::Wall) => &wall,
                        Some(Occupant::Gate) => "=",
                        _ => ".",
                    };
                    let cell = Cell::new(row.wrapping_sub(1), col - 1);
                    let hides_gate = here != Some(Occupant::Gate) && self.gates().contains(&cell);
                    cells.push(if marked.contains(&cell) { '*' } else { ' ' });
                    cells.extend([label, &" ".repeat(width - width_of(label))]);
                    cells.push(if hides_gate { '=' } else { ' ' });
                    border += &if here == at(row + 1, col) { " " } else { "-" }.repeat(width + 2);
                }
                let is_inner_corner = [(0, 1), (1, 0), (1, 1)]
                    .iter()
                    .all(|(down, right)| at(row + down, col + right) == here);
                cells.push(if here == at(row, col + 1) { ' ' } else { '|' });
                border.push(if is_inner_corner { ' ' } else { '+' });
            }
            if row > 0 {
                writeln!(f, "{cells}")?;
            }
            writeln!(f, "{border}")?;
        }
        Ok(())
    }
}

impl Board {
    /// The name of `piece`, in quotes where it would read as something else.
    fn drawn_label(&self, piece: &Piece) -> String {
        let label = piece.label();
        let is_odd = is_usual_blank(&label)
            || label.trim() != label
            || label.starts_with('"')
            || label.chars().all(|c| c == '#')
            || label.chars().count() == 1 && !label.starts_with(char::is_alphanumeric);
        // With no larger piece the drawing is a plain table, where neighbours of one name are one piece.
        let namesakes = self
            .pieces()
            .iter()
            .filter(|other| simplified(&other.label()) == simplified(&label));
        let is_table = self.pieces().iter().all(|piece| piece.cells().len() == 1);
        if is_odd || is_table && !is_soldier(&label) && namesakes.count() > 1 {
            format!("\"{label}\"")
        } else {
            label
        }
    }
}
