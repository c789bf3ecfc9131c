//! The two ways to call the [kernel](super::kernel): with limits, and without.

use super::{Labyrinth, Move, Position, kernel};
use crate::search::Limits;
use crate::{Outcome, SearchProblem, Solution};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// Finds a shortest solution from the start to the target, or `None` if there is none.
///
/// It finds as few steps as [`bfs`](crate::bfs) does, many times faster. It takes about a byte for each cell that it
/// comes near, a bit for any other, and a kilobyte or two for each row and column. For limits, use [`Solver`].
///
/// # Panics
///
/// If an allocation fails.
///
/// ```
/// use puzzle_search::grid::Direction::Down;
/// use puzzle_search::theseus::{self, Labyrinth, Move};
///
/// let labyrinth: Labyrinth = "2 1\n-\n+\n1 1\n2 1".parse()?;
/// assert_eq!(theseus::solve(&labyrinth).unwrap().moves(), [Move::Rotate, Move::Walk(Down)]);
/// # Ok::<(), theseus::ParseError>(())
/// ```
pub fn solve(labyrinth: &Labyrinth) -> Option<Solution<Position, Move>> {
    solve_from(labyrinth, labyrinth.start())
}

/// As [`solve`], from the middle of a game. It is `None` for a position outside the labyrinth.
///
/// # Panics
///
/// If an allocation fails.
///
/// ```
/// use puzzle_search::grid::Cell;
/// use puzzle_search::theseus::{self, Labyrinth, Position};
///
/// let labyrinth: Labyrinth = "2 1\n-\n+\n1 1\n2 1".parse()?;
/// let turned = Position::new(Cell::new(0, 0), 1).unwrap();
/// assert_eq!(theseus::solve_from(&labyrinth, turned).unwrap().steps(), 1);
/// # Ok::<(), theseus::ParseError>(())
/// ```
pub fn solve_from(labyrinth: &Labyrinth, start: Position) -> Option<Solution<Position, Move>> {
    Solver::new().solve_from(labyrinth, start).expect("out of memory")
}

/// [`solve`] under limits, at the same speed.
///
/// ```
/// use puzzle_search::theseus::{Labyrinth, Solver};
/// use std::time::Duration;
///
/// let labyrinth: Labyrinth = "2 3\n<><\n><>\n1 1\n2 1".parse()?;
/// let solver = Solver::new().max_memory(1 << 20).timeout(Duration::from_secs(10));
/// assert_eq!(solver.solve(&labyrinth)?.unwrap().steps(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "a solver does nothing until it is given a labyrinth"]
pub struct Solver<'a> {
    limits: Limits<'a>,
}

impl<'a> Solver<'a> {
    /// A solver with no limits.
    pub fn new() -> Self {
        Self { limits: Limits::NONE }
    }

    /// Stops a call before it holds more than this many bytes, not counting the labyrinth and the solution. While a
    /// buffer grows, the peak may reach one and a half times that.
    pub fn max_memory(self, memory: usize) -> Self {
        Self {
            limits: Limits { memory, ..self.limits },
        }
    }

    /// Stops each call after this time, as [`Search::timeout`](crate::Search::timeout) does.
    pub fn timeout(self, time: Duration) -> Self {
        Self {
            limits: Limits { time, ..self.limits },
        }
    }

    /// Stops a call once `flag` is set, from any thread.
    pub fn cancel_on(self, flag: &'a AtomicBool) -> Self {
        Self {
            limits: Limits {
                cancel: Some(flag),
                ..self.limits
            },
        }
    }

    /// Finds a shortest solution from the start to the target.
    ///
    /// # Errors
    ///
    /// If a limit is reached. The next call starts a new search.
    pub fn solve(&self, labyrinth: &Labyrinth) -> Outcome<Labyrinth> {
        self.solve_from(labyrinth, labyrinth.start())
    }

    /// Finds a shortest solution from the middle of a game.
    ///
    /// # Errors
    ///
    /// If a limit is reached.
    pub fn solve_from(&self, labyrinth: &Labyrinth, start: Position) -> Outcome<Labyrinth> {
        kernel::solve(labyrinth, start, self.limits.started()?)
    }
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self::new()
    }
}
