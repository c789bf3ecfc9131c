//! Makes a puzzle in code.

use super::{BuildError, Puzzle};
use crate::grid::Cell;
use crate::sliding::{Piece, Plan};

/// Makes a [`Puzzle`] from its parts, given in any order. It equals the same puzzle typed as text.
///
/// This example loads a list of blocks, as programming courses hand them out: the size of the tray, then the height,
/// width, row and column of each block.
///
/// ```
/// use puzzle_search::blocks::{self, Builder};
/// use puzzle_search::grid::Cell;
///
/// fn cells(line: &str) -> Vec<Cell> {
///     let numbers: Vec<usize> = line.split(' ').map(|word| word.parse().unwrap()).collect();
///     let [rows, cols, top, left] = numbers[..] else { panic!("not a block: {line}") };
///     (0..rows * cols).map(|at| Cell::new(top + at / cols, left + at % cols)).collect()
/// }
///
/// let (tray, goal) = ("2 2 0 0\n1 1 2 0\n2 1 1 2", "2 2 1 1");
/// let mut builder = Builder::new(4, 3).goal_any(cells(goal));
/// for (number, line) in tray.lines().enumerate() {
///     builder = builder.piece(number.to_string(), cells(line));
/// }
/// assert_eq!(blocks::solve(&builder.build()?)?.unwrap().steps(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder {
    plan: Plan,
    goals: Vec<(String, Cell)>,
}

impl Builder {
    /// An empty board of this many rows and columns.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self {
            plan: Plan {
                rows,
                cols,
                ..Plan::default()
            },
            goals: Vec::new(),
        }
    }

    /// Adds cells that no piece may enter.
    pub fn walls(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.plan.walls.extend(cells);
        self
    }

    /// Adds cells that only a piece named by [`goal`](Self::goal) may stand on or pass.
    pub fn gates(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.plan.gates.extend(cells);
        self
    }

    /// Adds a piece. Its name may be any text, and pieces with no goal may share one.
    pub fn piece(mut self, name: impl Into<String>, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.plan.pieces.push(Piece::new(name, cells));
        self
    }

    /// Sets the goal of the piece with this name: where its first cell, in reading order, must end.
    pub fn goal(mut self, name: impl Into<String>, origin: Cell) -> Self {
        self.goals.push((name.into(), origin));
        self
    }

    /// Requires that some piece of exactly this shape ends on these cells. This does not let any piece pass the gates.
    pub fn goal_any(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.plan.shape_goals.push(Piece::new("", cells));
        self
    }

    /// Checks the parts, and makes the puzzle. It counts moves in the piece metric, and pieces may move in any
    /// direction.
    ///
    /// # Errors
    ///
    /// The first fault, with the piece and the cell if it concerns one.
    pub fn build(self) -> Result<Puzzle, BuildError> {
        let Self { mut plan, goals } = self;
        for (name, origin) in goals {
            let named: Vec<usize> = (0..plan.pieces.len())
                .filter(|&index| plan.pieces[index].name() == name)
                .collect();
            let [index] = named[..] else {
                return Err(BuildError::GoalName {
                    name,
                    count: named.len(),
                });
            };
            plan.goals.push((index, origin));
        }
        let board = plan.check()?;
        if board.goal_cells().is_empty() {
            Err(BuildError::NoGoal)
        } else {
            Ok(Puzzle::of_board(board))
        }
    }
}
