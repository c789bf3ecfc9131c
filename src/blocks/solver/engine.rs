//! The interface between a method of the solver and the loop that runs it.

use super::tile_tables::TileTables;
use super::work::KEY_EFFORT;
use crate::blocks::placements::HeuristicTable;
use crate::blocks::{Move, Position, Puzzle};
use crate::error::Fallible;
use crate::search::Limits;
use crate::{Search, SearchError, SearchProblem, Solution, Stats, StopReason};
use std::sync::Arc;

/// A method at work on one puzzle. It owns its state, so it can be stopped and resumed.
pub(super) trait Engine: Send {
    /// Works until it is done or reaches a limit, and adds that work to `stats`.
    fn advance(&mut self, limits: Limits<'static>, stats: &mut Stats) -> Fallible;

    /// Reports what it has found: a bound, a solution or a pattern database.
    fn report(&mut self, known: &mut Known);

    /// Tells it the best solution so far.
    fn set_incumbent(&mut self, _best: &Solution<Position, Move>) {}

    /// The [effort](super::work::Work::effort) of generating one successor.
    fn successor_effort(&self) -> u64 {
        KEY_EFFORT
    }
}

/// All that is known of a puzzle.
pub(super) struct Known {
    pub puzzle: Puzzle,
    pub best: Option<Solution<Position, Move>>,
    pub lower_bound: u64,
    pub is_unsolvable: bool,
    /// The pattern databases are valid for every position that moves can reach.
    pub pdb: Option<Arc<dyn HeuristicTable>>,
    pub tiles: Option<TileTables>,
}

impl Known {
    pub fn of(puzzle: &Puzzle, tiles: Option<TileTables>) -> Self {
        let is_unsolvable = puzzle.is_unsolvable();
        Self {
            puzzle: puzzle.clone(),
            best: None,
            lower_bound: 0,
            is_unsolvable,
            pdb: None,
            tiles,
        }
    }

    /// The current tables and the cell of each tile, if the puzzle is the tile puzzle of those tables.
    pub fn as_tiles(&self) -> Option<(&TileTables, Vec<u8>)> {
        let tables = self.tiles.as_ref()?;
        Some((tables, tables.grid.tiles_on(self.puzzle.board())?))
    }

    pub fn upper_bound(&self) -> Option<u64> {
        self.best.as_ref().map(Solution::cost)
    }

    pub fn is_proven(&self) -> bool {
        self.is_unsolvable || self.upper_bound().is_some_and(|upper| upper <= self.lower_bound)
    }

    pub fn raise(&mut self, lower_bound: u64) {
        self.lower_bound = self
            .lower_bound
            .max(lower_bound)
            .min(self.upper_bound().unwrap_or(u64::MAX));
    }

    /// Keeps the solution by these moves, if it is the shortest so far.
    pub fn offer(&mut self, moves: Vec<Move>) {
        if self.upper_bound().is_none_or(|upper| (moves.len() as u64) < upper) {
            self.best = Some(self.puzzle.solution_by(moves));
        }
    }

    /// Records the proof that no solution is shorter than the best so far.
    pub fn settle(&mut self) {
        match self.upper_bound() {
            Some(upper) => self.lower_bound = upper,
            None => self.is_unsolvable = true,
        }
    }

    pub fn table_bytes(&self) -> usize {
        self.pdb.as_ref().map_or(0, |pdb| pdb.bytes()) + self.tiles.as_ref().map_or(0, HeuristicTable::bytes)
    }
}

/// Calls a driver of `search` under `limits`, and adds its work to `stats`.
pub(super) fn drive<P: SearchProblem, T>(
    search: &mut Search<'static, P>,
    limits: Limits<'static>,
    stats: &mut Stats,
    driver: impl FnOnce(&mut Search<'static, P>) -> T,
) -> T {
    let before = *search.stats();
    search.set_limits(limits);
    let result = driver(search);
    stats.add_work_since(&before, search.stats());
    result
}

/// Calls `step` under what is left of `limits`, until it returns that the work is done. Each step must be short.
pub(super) fn in_steps(mut limits: Limits<'static>, stats: &mut Stats, step: &mut Step) -> Fallible {
    loop {
        let before = *stats;
        if step(limits, stats)? {
            return Ok(());
        }
        limits.expansions = limits.left_after(&before, stats);
        if let Some(reason) = limits
            .interruption()
            .or((limits.expansions == 0).then_some(StopReason::StateLimit))
        {
            return Err(SearchError::Stopped(reason));
        }
    }
}

type Step<'a> = dyn FnMut(Limits<'static>, &mut Stats) -> Fallible<bool> + 'a;
