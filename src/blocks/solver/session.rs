//! The main loop of the solver. It runs the stages of the [plan](super::plan) in slices, and can stop after any slice.
//!
//! In some stages the suboptimal search takes [turns](super::turns) with the stage's own method, the *lead*. Each has
//! half of the memory. When either needs more, the suboptimal search is dropped. If the lead runs out of memory even
//! alone, its stage ends.

use super::engine::{Engine, Known};
use super::methods::engine_for;
use super::plan::{Aim, Method, Stage, plan};
use super::tile_tables::{TileGrid, TileTables};
use super::turns::{Role, Turns};
use super::work::{Weights, Work};
use crate::blocks::placements::HeuristicTable;
use crate::blocks::{IllegalMove, Move, Position, Puzzle};
use crate::error::{Fallible, OUT_OF_MEMORY};
use crate::search::{HAS_CLOCK, Limits};
use crate::{Bounded, NotASolution, SearchError, SearchProblem, Solution, Stats, StopReason};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::time::Duration;

/// Between slices, the cancellation flag is checked and progress is reported. Shorter slices would waste more on waking
/// threads.
const SLICE_TIME: Duration = Duration::from_millis(100);
const SLICE_EXPANSIONS: u64 = 1 << 21;
/// An expansion of the suboptimal search takes about this many times as long as one of an optimal search, so fewer of
/// them fit into a frame.
const SUBOPTIMAL_WEIGHT: u64 = 3;

/// What one call may do.
#[derive(Clone, Copy)]
pub(super) struct Allowance<'a> {
    pub limits: Limits<'a>,
    /// The most [effort](Work::effort) that it may spend.
    pub effort: u64,
}

/// How a slice ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SliceEnd {
    /// Its engine wants more expansions.
    Spent,
    /// Its time is up, or its engine has ended or was dropped.
    Other,
}

/// The next slice: which engine works, and under what limits.
struct Assignment {
    role: Role,
    /// Whether the two roles take turns.
    is_shared: bool,
    expansions: u64,
    memory: usize,
}

/// The work on one puzzle.
pub(super) struct Session {
    known: Known,
    pub stats: Stats,
    /// What all calls have spent, as [`Allowance::effort`] counts it.
    effort: u64,
    aim: Aim,
    memory: usize,
    stages: VecDeque<Stage>,
    /// The engine of the first stage's method.
    lead: Option<Box<dyn Engine>>,
    suboptimal: Option<Box<dyn Engine>>,
    turns: Turns,
    /// The puzzle as the player has it. While there is no plan, the search stays at the puzzle of `known`, and `detour`
    /// has the player's moves since then.
    pub current: Puzzle,
    detour: Vec<Move>,
    /// The limit that ended the last call.
    stop_reason: StopReason,
}

impl Session {
    /// `tiles` are the tables of an earlier puzzle.
    pub fn new(puzzle: &Puzzle, tiles: Option<TileTables>, aim: Aim, memory: usize) -> Self {
        let tiles = match TileGrid::of(puzzle.board()) {
            Some(grid) => match tiles {
                Some(tables) if tables.grid == grid && tables.bytes() <= memory / 2 => Some(tables),
                _ => Some(TileTables::first(grid)),
            },
            // They are kept for a later puzzle, unless they take much of the memory.
            None => tiles.filter(|tables| tables.bytes() <= memory / 16),
        };
        let mut session = Self {
            known: Known::of(puzzle, tiles),
            stats: Stats::default(),
            effort: 0,
            aim,
            memory,
            stages: VecDeque::new(),
            lead: None,
            suboptimal: None,
            turns: Turns::FIRST,
            current: puzzle.clone(),
            detour: Vec::new(),
            stop_reason: StopReason::StateLimit,
        };
        session.begin();
        session
    }

    /// Restarts from the current puzzle. Only a table that is being built stays valid.
    fn begin(&mut self) {
        let known = &mut self.known;
        let start = known.puzzle.start();
        if known.puzzle.is_goal(&start) {
            known.offer(Vec::new());
        } else if !known.is_unsolvable {
            known.raise(known.puzzle.heuristic(&start).max(1).into());
        }
        if !self.is_building() {
            self.stages = plan(&self.known, self.aim, self.memory);
            self.lead = None;
        }
        self.suboptimal = None;
        self.turns = Turns::FIRST;
        self.record_bounds();
    }

    fn is_building(&self) -> bool {
        self.lead.is_some() && matches!(self.stages[0].method, Method::BuildPdb | Method::BuildTileTables(_))
    }

    pub fn stage(&self) -> Option<&Stage> {
        self.stages.front()
    }

    /// The tables for the next puzzle.
    pub fn into_tiles(self) -> Option<TileTables> {
        let is_building = self.is_building();
        let mut tables = self.known.tiles?;
        // The work that pays for an interrupted table must be done again. Otherwise calls that are too short to finish
        // the table would do nothing else.
        if is_building {
            tables.work = 0;
        }
        Some(tables)
    }

    /// Makes a move. A search that has no plan yet continues from the old position, or a player who keeps moving would
    /// never get one.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.current = self.current.play(mv)?;
        if self.detour.pop_if(|last| last.reversed() == mv).is_none() {
            self.detour.push(mv);
        }
        if self.known.best.is_some() || self.current.board().is_solved() {
            self.catch_up();
        }
        self.record_bounds();
        Ok(())
    }

    /// Takes a plan from the current position, if it is the shortest so far.
    pub fn offer(&mut self, moves: &[Move]) -> Result<(), NotASolution> {
        Solution::from_moves(&self.current, moves.iter().copied())?;
        if !self.detour.is_empty() {
            self.catch_up();
        }
        self.known.offer(moves.to_vec());
        self.record_bounds();
        Ok(())
    }

    /// Moves the search to the current position. Every move can be undone, so the old plan stays valid behind the
    /// reversed detour.
    fn catch_up(&mut self) {
        self.known.lower_bound = self.lower_bound();
        self.known.puzzle = self.current.clone();
        let undo_moves = self.detour.iter().rev().map(|mv| mv.reversed());
        if let Some(best) = self.known.best.take() {
            let plan = self
                .current
                .solution_by(undo_moves.chain(best.moves().iter().copied()).collect());
            self.known.offer(without_loops(&plan));
        }
        self.detour.clear();
        self.begin();
    }

    /// A lower bound on the moves from the current position.
    fn lower_bound(&self) -> u64 {
        self.known.lower_bound.saturating_sub(self.detour.len() as u64)
    }

    /// What is known of the current position.
    pub fn best(&self) -> Bounded<Position, Move> {
        let stop_reason = (!self.known.is_proven()).then_some(self.stop_reason);
        Bounded::new(self.known.best.clone(), self.lower_bound(), stop_reason)
    }

    /// Works until the proof, or until the `allowance` is used up.
    pub fn advance(
        &mut self,
        allowance: Allowance,
        report: &mut dyn FnMut(&Stats),
    ) -> Fallible<Bounded<Position, Move>> {
        let stop_reason = self.work(
            Allowance {
                limits: allowance.limits.started()?,
                ..allowance
            },
            report,
        )?;
        if let Some(reason) = stop_reason {
            self.stop_reason = reason;
        } else {
            self.stages.clear();
            self.lead = None;
            self.suboptimal = None;
        }
        Ok(self.best())
    }

    /// Returns the limit that stopped it, if it has no proof.
    fn work(&mut self, allowance: Allowance, report: &mut dyn FnMut(&Stats)) -> Fallible<Option<StopReason>> {
        let limits = allowance.limits;
        let before = self.stats;
        let most_effort = self.effort.saturating_add(allowance.effort);
        let mut reported = before;
        let mut stop_reason = limits.is_cancelled().then_some(StopReason::Cancelled);
        while !self.known.is_proven() {
            if stop_reason.is_some() || self.stages.is_empty() {
                return Ok(stop_reason.or(Some(StopReason::MemoryLimit)));
            }
            let time = if HAS_CLOCK {
                SLICE_TIME.min(limits.time.saturating_sub(limits.began.elapsed()))
            } else {
                limits.time
            };
            let expansions = limits.left_after(&before, &self.stats);
            let end = self.slice(Limits {
                expansions,
                time,
                counts_overhead: limits.counts_overhead,
                ..Limits::NONE
            })?;

            if self.known.best.is_some() && !self.detour.is_empty() {
                self.catch_up();
            }
            self.stats.elapsed = before.elapsed + limits.began.elapsed();
            self.record_bounds();
            if self.stats.is_due_after(&reported) {
                report(&self.stats);
                reported = self.stats;
            }
            let has_no_expansions = end == SliceEnd::Spent && limits.left_after(&before, &self.stats) == 0;
            let has_no_effort = self.effort >= most_effort;
            stop_reason = limits
                .interruption()
                .or((has_no_expansions || has_no_effort).then_some(StopReason::StateLimit));
        }
        Ok(None)
    }

    fn record_bounds(&mut self) {
        self.stats.depth = self.lower_bound();
        self.stats.best_cost = self.known.upper_bound();
    }

    /// Runs the engine whose turn it is.
    fn slice(&mut self, limits: Limits<'static>) -> Fallible<SliceEnd> {
        let assignment = self.assign();
        let weight = if assignment.role == Role::Suboptimal && limits.counts_overhead {
            SUBOPTIMAL_WEIGHT
        } else {
            1
        };
        let expansions = (limits.expansions as u64).div_ceil(weight).min(assignment.expansions) as usize;
        let limits = Limits {
            memory: assignment.memory,
            ..limits.at_most(expansions).started()?
        };
        let (engine, method) = match assignment.role {
            Role::Lead => (&mut self.lead, self.stages[0].method),
            Role::Suboptimal => (&mut self.suboptimal, Method::Improve),
        };
        let engine = engine.get_or_insert_with(|| engine_for(method, &self.known));
        if let Some(best) = &self.known.best {
            engine.set_incumbent(best);
        }
        let before = self.stats;
        let ended = engine.advance(limits, &mut self.stats);
        engine.report(&mut self.known);
        let weights = Weights {
            per_expansion: weight,
            per_successor: engine.successor_effort(),
        };
        self.charge(&assignment, Work::between(&before, &self.stats, weights));
        if assignment.role == Role::Suboptimal && self.known.upper_bound() != before.best_cost {
            self.turns.record_suboptimal_gain();
        }

        let is_squeezed = assignment.role == Role::Suboptimal || assignment.memory < self.stages[0].memory;
        match ended {
            Err(OUT_OF_MEMORY) if assignment.is_shared && is_squeezed => self.drop_suboptimal(),
            Ok(()) | Err(OUT_OF_MEMORY) => self.end_stage(),
            Err(SearchError::Stopped(_)) if self.stages[0].expansions == 0 => self.end_stage(),
            Err(SearchError::Stopped(StopReason::StateLimit)) => return Ok(SliceEnd::Spent),
            Err(SearchError::Stopped(_)) => {}
            Err(error) => return Err(error),
        }
        Ok(SliceEnd::Other)
    }

    fn assign(&mut self) -> Assignment {
        let stage = self.stages[0];
        let free = self.memory.saturating_sub(self.known.table_bytes());
        let alone = |role: Role| Assignment {
            role,
            is_shared: false,
            expansions: stage.expansions.min(SLICE_EXPANSIONS),
            memory: free.min(stage.memory),
        };
        if stage.method == Method::Improve {
            return alone(Role::Suboptimal);
        }
        if !stage.has_suboptimal {
            return alone(Role::Lead);
        }
        // The budget of the stage is for its own method.
        let (role, in_turn) = self.turns.current(&stage, &self.known, self.aim);
        let (expansions, memory) = match role {
            Role::Lead => (in_turn.min(stage.expansions), stage.memory.min(free / 2)),
            Role::Suboptimal => (in_turn, free / 2),
        };
        Assignment {
            role,
            is_shared: true,
            expansions: expansions.min(SLICE_EXPANSIONS),
            memory,
        }
    }

    /// Charges the `work` of a slice to each budget that it counts against.
    fn charge(&mut self, assignment: &Assignment, work: Work) {
        self.effort += work.effort;
        self.stats.overhead += work.frame_load - work.with_overhead;
        if assignment.is_shared {
            self.turns.spend(work.expansions);
        }
        if assignment.role == Role::Lead || !assignment.is_shared {
            self.stages[0].expansions -= work.expansions;
        }
        if assignment.role == Role::Suboptimal {
            self.turns.charge_suboptimal(work.with_overhead);
        } else if let (Method::IdaStar, Some(tables)) = (self.stages[0].method, &mut self.known.tiles) {
            tables.work += work.expansions;
        }
    }

    fn drop_suboptimal(&mut self) {
        self.stages[0].has_suboptimal = false;
        self.suboptimal = None;
    }

    fn end_stage(&mut self) {
        self.stages.pop_front();
        self.lead = None;
        // The restarts need little memory, so the suboptimal search can be kept while they run.
        let keeps_suboptimal = self
            .stage()
            .is_some_and(|stage| stage.has_suboptimal || stage.method == Method::Restarts);
        if !keeps_suboptimal {
            self.suboptimal = None;
        }
    }
}

/// The moves of `plan`, without those between two visits of one position.
fn without_loops(plan: &Solution<Position, Move>) -> Vec<Move> {
    let last_visits: FxHashMap<&Position, usize> = plan.states().iter().zip(0..).collect();
    let mut moves: Vec<Move> = Vec::new();
    let mut step = last_visits[&plan.states()[0]];
    while step < plan.steps() {
        moves.push(plan.moves()[step]);
        step = last_visits[&plan.states()[step + 1]];
    }
    moves
}

#[test]
fn a_search_of_many_pieces_gives_up_after_fewer_successors() {
    use crate::blocks::Builder;
    use crate::grid::Cell;

    // The pieces must all trade cells, on a board that is half empty.
    let [few, many] = [16, 128].map(|pieces| {
        let mut builder = Builder::new(pieces / 8, 16);
        for piece in 0..pieces {
            builder = builder
                .piece(piece.to_string(), [Cell::nth(piece, 16)])
                .goal(piece.to_string(), Cell::nth(pieces - 1 - piece, 16));
        }
        let allowance = Allowance {
            limits: Limits::NONE,
            effort: 1 << 24,
        };
        let mut session = Session::new(&builder.build().unwrap(), None, Aim::Proof, 1 << 30);
        let known = session.advance(allowance, &mut |_| ()).unwrap();
        assert_eq!(known.stop_reason(), Some(StopReason::StateLimit));
        session.stats.generated
    });
    assert!(many >= (1 << 24) / 128, "{many}");
    assert!(few >= (1 << 24) / 16 && few > many, "{few} and {many}");
}

#[test]
fn a_search_of_large_tile_states_gives_up_after_fewer_successors() {
    let [small, large] = [5, 16].map(|side| {
        let cells: Vec<String> = (0..side * side).rev().map(|tile| tile.to_string()).collect();
        let rows: Vec<String> = cells.chunks(side).map(|row| row.join(" ")).collect();
        let mut puzzle: Puzzle = rows.join("\n").parse().unwrap();
        if puzzle.is_unsolvable() {
            puzzle = rows.join("\n").replace(" 2 1 0", " 1 2 0").parse().unwrap();
        }
        let allowance = Allowance {
            limits: Limits::NONE.at_most(1 << 30),
            effort: 0,
        };
        let mut session = Session::new(&puzzle, None, Aim::Proof, 1 << 30);
        session.advance(allowance, &mut |_| ()).unwrap();
        session.effort / session.stats.generated
    });
    assert!(large >= 8 * small, "{small} and {large}");
}
