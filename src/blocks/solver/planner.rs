//! The solver for a game in progress.

use super::session::{Allowance, Session};
use crate::blocks::{IllegalMove, Move, Position, Puzzle};
use crate::{Bounded, NotASolution, SearchError, Stats};
use std::fmt;

/// A search for one game, which keeps its work between frames and its plan between moves.
///
/// [`Solver::planner`](super::Solver::planner) makes one. A player who follows its hints will reach the goal, because
/// the plan never grows unless the player deviates from it. It is `Send` if its progress callback is.
///
/// ```
/// use puzzle_search::blocks::{Puzzle, Solver};
///
/// let puzzle = Puzzle::parse("867/254/3.1", "123/456/78.")?;
/// let mut planner = Solver::new().max_states(5000).planner(&puzzle);
/// while !planner.puzzle().board().is_solved() {
///     // One frame. Then the player takes the hint, if there is one yet.
///     let best = planner.advance()?;
///     match best.solution() {
///         Some(plan) => planner.play(plan.moves()[0])?,
///         None if best.is_proven() => break, // There is no way out.
///         None => {}
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a planner does nothing until it is advanced"]
pub struct Planner<'a, F = fn(&Stats)> {
    session: Session,
    allowance: Allowance<'a>,
    report: F,
}

impl<'a, F: FnMut(&Stats)> Planner<'a, F> {
    pub(super) fn new(session: Session, allowance: Allowance<'a>, report: F) -> Self {
        Self {
            session,
            allowance,
            report,
        }
    }

    /// Searches for one more slice, and returns the best plan so far with a lower bound on the moves.
    ///
    /// The solver's limits on expansions and time apply to each call. It resumes where it stopped, even in the middle
    /// of building a pattern database. Such overhead counts against [`max_states`](super::Solver::max_states), so that
    /// frames take about equally long. Once it has the proof, it returns at once.
    ///
    /// # Errors
    ///
    /// If a timeout is [`Unsupported`](SearchError::Unsupported).
    pub fn advance(&mut self) -> Result<Bounded<Position, Move>, SearchError> {
        self.session.advance(self.allowance, &mut self.report)
    }

    /// Tells the planner that the player has moved.
    ///
    /// The plan's first move makes the plan one shorter, and any other move at most one longer. The lower bound falls
    /// by at most one. The pattern databases are kept, and the other searches restart from the new position. While
    /// there is no plan yet, though, the search continues from the old position, and its first plan may begin by
    /// undoing moves.
    ///
    /// # Errors
    ///
    /// If the rules do not allow the move here. The planner is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.session.play(mv)
    }

    /// Offers a plan from the current position, such as one that was saved with the game. The planner keeps the shorter
    /// plan.
    ///
    /// # Errors
    ///
    /// If the moves are illegal, or do not end at the goal. The planner is then unchanged.
    ///
    /// ```
    /// use puzzle_search::blocks::{Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::parse("413/725/.86", "123/456/78.")?;
    /// let saved = puzzle.board().narrate(Solver::new().planner(&puzzle).advance()?.solution().unwrap().moves())?;
    ///
    /// let mut planner = Solver::new().max_states(2000).planner(&puzzle);
    /// planner.offer(&puzzle.board().parse_moves(&saved)?)?;
    /// assert_eq!(planner.best().solution().unwrap().steps(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn offer(&mut self, plan: &[Move]) -> Result<(), NotASolution> {
        self.session.offer(plan)
    }

    /// The best plan so far with a lower bound on the moves, as [`advance`](Self::advance) returns them, but without
    /// searching.
    pub fn best(&self) -> Bounded<Position, Move> {
        self.session.best()
    }

    /// The puzzle as it stands now. Plans begin here.
    pub fn puzzle(&self) -> &Puzzle {
        &self.session.current
    }

    /// The work since the planner was made, and the current bounds.
    pub fn stats(&self) -> &Stats {
        &self.session.stats
    }
}

impl<F> fmt::Debug for Planner<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stage = self.session.stage().map(|stage| (stage.method, stage.reason));
        f.debug_struct("Planner")
            .field("stage", &stage)
            .field("stats", &self.session.stats)
            .finish_non_exhaustive()
    }
}
