//! The one loop of the solver. It runs the stages of the [plan](super::plan) in slices, and can stop after any of them.
//!
//! Where a stage has the finder, the two take [turns](super::turns). Each has half of the memory, until either needs more.
//! Then the finder is dropped. A lead that lacks memory even alone is dropped with its stage.

use super::engine::{Engine, Known};
use super::methods::engine_for;
use super::plan::{Aim, Method, Stage, plan};
use super::tile_tables::{Frame, TileTables};
use super::turns::{Party, Turns};
use super::work::{Weights, Work};
use crate::blocks::places::Estimator;
use crate::blocks::{IllegalMove, Move, Position, Puzzle};
use crate::error::{Fallible, OUT_OF_MEMORY};
use crate::search::{HAS_CLOCK, Limits};
use crate::{Bounded, NotASolution, SearchError, SearchProblem, Solution, Stats, StopReason};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::time::Duration;

/// The flag and the reports are seen to between slices. Shorter ones would waste more on waking threads.
const SLICE_TIME: Duration = Duration::from_millis(100);
const SLICE_EXPANSIONS: u64 = 1 << 21;
/// The finder's work takes about so many times as long as a prover's, so a frame has room for that much less of it.
const FINDER_WEIGHT: u64 = 3;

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

/// The next slice: who works, and with what.
struct Assignment {
    party: Party,
    /// Whether the two parties take turns.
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
    finder: Option<Box<dyn Engine>>,
    turns: Turns,
    /// The puzzle as the player has it. While there is no plan, the search stays with that of `known`, from which the
    /// moves of `detour` lead here.
    pub present: Puzzle,
    detour: Vec<Move>,
    /// The limit that ended the last call.
    stop_reason: StopReason,
}

impl Session {
    /// `tiles` are the tables of an earlier puzzle.
    pub fn new(puzzle: &Puzzle, tiles: Option<TileTables>, aim: Aim, memory: usize) -> Self {
        let tiles = match Frame::of(puzzle.board()) {
            Some(frame) => match tiles {
                Some(tables) if tables.frame == frame && tables.bytes() <= memory / 2 => Some(tables),
                _ => Some(TileTables::first(frame)),
            },
            // They stay for a later puzzle, unless they are much of the memory.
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
            finder: None,
            turns: Turns::FIRST,
            present: puzzle.clone(),
            detour: Vec::new(),
            stop_reason: StopReason::StateLimit,
        };
        session.begin();
        session
    }

    /// Turns to the puzzle as it stands now. Only a table that is being built is as good as before.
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
        self.finder = None;
        self.turns = Turns::FIRST;
        self.note_bounds();
    }

    fn is_building(&self) -> bool {
        self.lead.is_some() && matches!(self.stages[0].method, Method::BuildGuide | Method::BuildTileTables(_))
    }

    pub fn stage(&self) -> Option<&Stage> {
        self.stages.front()
    }

    /// The tables for the next puzzle.
    pub fn into_tiles(self) -> Option<TileTables> {
        let is_building = self.is_building();
        let mut tables = self.known.tiles?;
        // A table that was broken off must be earned anew, or calls that are too short for it would do nothing else.
        if is_building {
            tables.work = 0;
        }
        Some(tables)
    }

    /// Makes a move. A search that has no plan yet goes on undisturbed, or a restless player would never get one.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.present = self.present.play(mv)?;
        if self.detour.pop_if(|last| last.reversed() == mv).is_none() {
            self.detour.push(mv);
        }
        if self.known.best.is_some() || self.present.board().is_solved() {
            self.catch_up();
        }
        self.note_bounds();
        Ok(())
    }

    /// Takes a plan from the present position, if it is the shortest so far.
    pub fn offer(&mut self, moves: &[Move]) -> Result<(), NotASolution> {
        Solution::from_moves(&self.present, moves.iter().copied())?;
        if !self.detour.is_empty() {
            self.catch_up();
        }
        self.known.offer(moves.to_vec());
        self.note_bounds();
        Ok(())
    }

    /// Turns the search to the present position. Every move can be undone, so a plan stays one after the way back.
    fn catch_up(&mut self) {
        self.known.lower_bound = self.lower_bound();
        self.known.puzzle = self.present.clone();
        let way_back = self.detour.iter().rev().map(|mv| mv.reversed());
        if let Some(best) = self.known.best.take() {
            let plan = self
                .present
                .solution_by(way_back.chain(best.moves().iter().copied()).collect());
            self.known.offer(without_loops(&plan));
        }
        self.detour.clear();
        self.begin();
    }

    /// The fewest moves from the present position are at least so many.
    fn lower_bound(&self) -> u64 {
        self.known.lower_bound.saturating_sub(self.detour.len() as u64)
    }

    /// What is known of the present position.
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
            self.finder = None;
        }
        Ok(self.best())
    }

    /// Returns the limit that came before the proof, if one did.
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
            self.note_bounds();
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

    fn note_bounds(&mut self) {
        self.stats.depth = self.lower_bound();
        self.stats.best_cost = self.known.upper_bound();
    }

    /// Runs the engine whose turn it is.
    fn slice(&mut self, limits: Limits<'static>) -> Fallible<SliceEnd> {
        let assignment = self.assign();
        let weight = if assignment.party == Party::Finder && limits.counts_overhead {
            FINDER_WEIGHT
        } else {
            1
        };
        let expansions = (limits.expansions as u64).div_ceil(weight).min(assignment.expansions) as usize;
        let limits = Limits {
            memory: assignment.memory,
            ..limits.at_most(expansions).started()?
        };
        let (engine, method) = match assignment.party {
            Party::Lead => (&mut self.lead, self.stages[0].method),
            Party::Finder => (&mut self.finder, Method::Find),
        };
        let engine = engine.get_or_insert_with(|| engine_for(method, &self.known));
        if let Some(best) = &self.known.best {
            engine.take(best);
        }
        let before = self.stats;
        let ended = engine.advance(limits, &mut self.stats);
        engine.tell(&mut self.known);
        let weights = Weights {
            per_expansion: weight,
            per_successor: engine.successor_effort(),
        };
        self.charge(&assignment, Work::between(&before, &self.stats, weights));
        if assignment.party == Party::Finder && self.known.upper_bound() != before.best_cost {
            self.turns.note_gain_of_finder();
        }

        let is_squeezed = assignment.party == Party::Finder || assignment.memory < self.stages[0].memory;
        match ended {
            Err(OUT_OF_MEMORY) if assignment.is_shared && is_squeezed => self.drop_finder(),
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
        let alone = |party: Party| Assignment {
            party,
            is_shared: false,
            expansions: stage.expansions.min(SLICE_EXPANSIONS),
            memory: free.min(stage.memory),
        };
        if stage.method == Method::Find {
            return alone(Party::Finder);
        }
        if !stage.has_finder {
            return alone(Party::Lead);
        }
        // The budget of the stage is for its own method.
        let (party, in_turn) = self.turns.present(&stage, &self.known, self.aim);
        let (expansions, memory) = match party {
            Party::Lead => (in_turn.min(stage.expansions), stage.memory.min(free / 2)),
            Party::Finder => (in_turn, free / 2),
        };
        Assignment {
            party,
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
        if assignment.party == Party::Lead || !assignment.is_shared {
            self.stages[0].expansions -= work.expansions;
        }
        if assignment.party == Party::Finder {
            self.turns.charge_finder(work.with_overhead);
        } else if let (Method::IdaStar, Some(tables)) = (self.stages[0].method, &mut self.known.tiles) {
            tables.work += work.expansions;
        }
    }

    fn drop_finder(&mut self) {
        self.stages[0].has_finder = false;
        self.finder = None;
    }

    fn end_stage(&mut self) {
        self.stages.pop_front();
        self.lead = None;
        // The restarts need little memory, so the finder can wait for them.
        let keeps_finder = self
            .stage()
            .is_some_and(|stage| stage.has_finder || stage.method == Method::Restarts);
        if !keeps_finder {
            self.finder = None;
        }
    }
}

/// The moves of `plan`, but for those between two visits of one position.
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

    // The pieces must all change places, on a board that is half empty.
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
