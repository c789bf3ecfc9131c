//! Moves in words.

use super::{Board, IllegalMove, Move, Piece};
use crate::grid::{Cell, Direction};
use std::fmt;

/// A move as a player would say it: `关羽 left, down`, or `B up 2`.
///
/// If other pieces have the same name, it also says where the piece stands: `卒 (row 4, column 2) down`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NamedMove {
    piece: Piece,
    /// Which piece of the first board this is.
    pub(super) index: usize,
    name_is_shared: bool,
    directions: Vec<Direction>,
}

impl NamedMove {
    /// The piece, where it stands before the move.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// Its path, one direction for each cell, with as few turns as possible.
    pub fn directions(&self) -> &[Direction] {
        &self.directions
    }

    /// Its path: the cells that the first cell of the piece passes, both ends included.
    #[doc(alias = "path")]
    pub fn way(&self) -> Vec<Cell> {
        let mut path: Vec<Cell> = vec![self.piece.origin()];
        for &direction in &self.directions {
            path.extend(path[path.len() - 1].step(direction));
        }
        path
    }
}

impl fmt::Display for NamedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.piece.label())?;
        if self.name_is_shared {
            write!(f, " ({})", self.piece.origin())?;
        }
        for (number, leg) in self.directions.chunk_by(Direction::eq).enumerate() {
            write!(f, "{} {}", if number == 0 { "" } else { "," }, leg[0])?;
            if leg.len() > 1 {
                write!(f, " {}", leg.len())?;
            }
        }
        Ok(())
    }
}

impl Board {
    /// Plays `moves` from this board, and returns for each the piece and its path.
    ///
    /// # Errors
    ///
    /// The first move that the rules do not allow.
    ///
    /// ```
    /// use puzzle_search::{blocks, grid::Direction};
    ///
    /// let puzzle = blocks::Puzzle::parse("A./#.", "../.A")?;
    /// let named = puzzle.board().describe(blocks::solve(&puzzle)?.unwrap().moves())?;
    /// assert_eq!(named[0].piece().name(), "A");
    /// assert_eq!(named[0].directions(), [Direction::Right, Direction::Down]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn describe(&self, moves: &[Move]) -> Result<Vec<NamedMove>, IllegalMove> {
        let mut board = self.clone();
        let labels: Vec<String> = self.pieces().iter().map(Piece::visible_label).collect();
        let name = |(number, &mv): (usize, &Move)| {
            let (index, piece, directions) = board.slide(number, mv)?;
            let name_is_shared = labels.iter().filter(|other| **other == labels[index]).count() > 1;
            Ok(NamedMove {
                piece,
                index,
                name_is_shared,
                directions,
            })
        };
        moves.iter().enumerate().map(name).collect()
    }

    /// `moves` in words, numbered, one on each line.
    ///
    /// # Errors
    ///
    /// The first move that the rules do not allow.
    ///
    /// ```
    /// use puzzle_search::blocks;
    ///
    /// let puzzle = blocks::Puzzle::parse("A../##.", ".../..A")?;
    /// let solution = blocks::solve(&puzzle)?.unwrap();
    /// assert_eq!(puzzle.board().narrate(solution.moves())?, "1. A right 2, down\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn narrate(&self, moves: &[Move]) -> Result<String, IllegalMove> {
        let lines: Vec<String> = (1..)
            .zip(self.describe(moves)?)
            .map(|(number, mv)| format!("{number}. {mv}\n"))
            .collect();
        Ok(lines.concat())
    }
}
