//! The one loop of the solver. It runs the stages of the [plan](super::plan) in slices, and can stop after any of them.
//!
//! Where a stage has the finder, the two take turns by counts of expansions, so neither the clock nor the slices change what
//! is found. Each has half of the memory, until the stage's own method needs more.

use super::engine::{Engine, Known};
use super::methods::engine_for;
use super::plan::{Aim, Method, Stage, plan};
use super::tile_tables::{Frame, TileTables};
use crate::blocks::places::Estimator;
use crate::blocks::{IllegalMove, Move, Position, Puzzle};
use crate::error::{Fallible, OUT_OF_MEMORY};
use crate::search::{HAS_CLOCK, Limits};
use crate::{Bounded, SearchError, SearchProblem, Stats, StopReason};
use std::collections::VecDeque;
use std::time::Duration;

/// The flag and the reports are seen to between slices. Shorter ones would waste more on waking threads.
const SLICE_TIME: Duration = Duration::from_millis(100);
const SLICE_EXPANSIONS: u64 = 1 << 21;
/// The finder's turns grow with its work between these bounds: short ones answer early, and long ones keep the cache.
const SHORTEST_TURN: u64 = 1 << 10;
const LONGEST_TURN: u64 = 1 << 15;
/// How many of a prover's expansions go with one of the finder's once the bounds are close. They are that much quicker.
const MOST_SHARE: u64 = 16;
/// The finder's share falls once it has gone without a gain for this many expansions, beyond those before its last gain.
const PATIENCE: u64 = 1 << 16;

pub(super) struct Run {
    pub known: Known,
    pub stats: Stats,
    aim: Aim,
    memory: usize,
    stages: VecDeque<Stage>,
    /// The engine of the first stage's method.
    lead: Option<Box<dyn Engine>>,
    finder: Option<Box<dyn Engine>>,
    is_finders_turn: bool,
    left_in_turn: u64,
    /// The finder's expansions: all, and up to its last gain.
    finder_work: u64,
    useful_work: u64,
}

impl Run {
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
        let mut run = Self {
            known: Known::of(puzzle, tiles),
            stats: Stats::default(),
            aim,
            memory,
            stages: VecDeque::new(),
            lead: None,
            finder: None,
            is_finders_turn: false,
            left_in_turn: 0,
            finder_work: 0,
            useful_work: 0,
        };
        run.begin();
        run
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
            let known = &self.known;
            let tiles = known
                .tiles
                .as_ref()
                .filter(|tables| tables.frame.tiles_on(known.puzzle.board()).is_some());
            (self.stages, self.lead) = (plan(known, tiles, self.aim, self.memory), None);
        }
        (
            self.finder,
            self.is_finders_turn,
            self.left_in_turn,
            self.finder_work,
            self.useful_work,
        ) = (None, false, 0, 0, 0);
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
        // A table that was broken off must be earned anew, or calls that are too short for it would do nothing else.
        let work = |tables: &TileTables| if self.is_building() { 0 } else { tables.work };
        self.known.tiles.as_ref().map(|tables| TileTables {
            work: work(tables),
            ..tables.clone()
        })
    }

    /// Makes a move, and keeps the best solution: from that position on if it passes it, or else after the way back.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let known = &mut self.known;
        known.puzzle = known.puzzle.play(mv)?;
        known.lower_bound = known.lower_bound.saturating_sub(1);
        if let Some(best) = known.best.take() {
            let start = known.puzzle.start();
            known.offer(match best.states().iter().rposition(|state| *state == start) {
                Some(step) => best.moves()[step..].to_vec(),
                None => [&[mv.reversed()], best.moves()].concat(),
            });
        }
        self.begin();
        Ok(())
    }

    /// Works until the proof or one of the `limits`.
    pub fn advance(&mut self, limits: Limits, report: &mut dyn FnMut(&Stats)) -> Fallible<Bounded<Position, Move>> {
        let limits = limits.started()?;
        let before = self.stats;
        let mut reported = before;
        let stop_reason: Option<StopReason> = loop {
            if self.known.is_proven() {
                (self.stages, self.lead, self.finder) = (VecDeque::new(), None, None);
                break None;
            }
            if limits.is_cancelled() {
                break Some(StopReason::Cancelled);
            }
            if self.stages.is_empty() {
                break Some(StopReason::MemoryLimit);
            }
            let left = |stats: &Stats| limits.expansions_left(stats.expanded - before.expanded);
            let time = if HAS_CLOCK {
                SLICE_TIME.min(limits.time.saturating_sub(limits.began.elapsed()))
            } else {
                limits.time
            };
            let wants_more = self.slice(
                Limits {
                    expansions: left(&self.stats),
                    time,
                    ..Limits::NONE
                }
                .started()?,
            )?;
            self.stats.elapsed = before.elapsed + limits.began.elapsed();
            self.note_bounds();
            if self.stats.is_due_after(&reported) {
                report(&self.stats);
                reported = self.stats;
            }
            let is_spent = wants_more && left(&self.stats) == 0;
            match limits.interruption().or(is_spent.then_some(StopReason::StateLimit)) {
                Some(reason) if !self.known.is_proven() => break Some(reason),
                _ => {}
            }
        };
        Ok(Bounded::new(
            self.known.best.clone(),
            self.known.lower_bound,
            stop_reason,
        ))
    }

    fn note_bounds(&mut self) {
        (self.stats.depth, self.stats.best_cost) = (self.known.lower_bound, self.known.upper_bound());
    }

    /// Runs the engine whose turn it is. Returns whether it has stopped for lack of expansions.
    fn slice(&mut self, limits: Limits<'static>) -> Fallible<bool> {
        let stage = self.stages[0];
        if self.left_in_turn == 0 {
            self.is_finders_turn = !self.is_finders_turn;
            self.left_in_turn = self.turn_length();
        }
        let is_shared = stage.has_finder && stage.method != Method::Find;
        let is_finders = stage.method == Method::Find || is_shared && self.is_finders_turn;
        let counts_for_stage = !(is_shared && is_finders);

        let share = self.memory.saturating_sub(self.known.table_bytes()) / if is_shared { 2 } else { 1 };
        let memory = if counts_for_stage {
            share.min(stage.memory)
        } else {
            share
        };
        let in_turn = if is_shared { self.left_in_turn } else { u64::MAX };
        let in_stage = if counts_for_stage { stage.expansions } else { u64::MAX };
        let limits = Limits {
            memory,
            ..limits.at_most(in_turn.min(in_stage).min(SLICE_EXPANSIONS) as usize)
        };

        let (held, method) = if is_finders {
            (&mut self.finder, Method::Find)
        } else {
            (&mut self.lead, stage.method)
        };
        let engine = held.get_or_insert_with(|| engine_for(method, &self.known));
        let (before, upper) = (self.stats.expanded, self.known.upper_bound());
        if let Some(best) = &self.known.best {
            engine.take(best);
        }
        let ended = engine.advance(limits, &mut self.stats);
        engine.tell(&mut self.known);

        let spent = self.stats.expanded - before;
        self.left_in_turn -= if is_shared { spent } else { 0 };
        self.stages[0].expansions -= if counts_for_stage { spent } else { 0 };
        self.book(method, spent, self.known.upper_bound() != upper);
        match ended {
            Err(OUT_OF_MEMORY) if is_shared && (is_finders || share < stage.memory) => {
                (self.stages[0].has_finder, self.finder) = (false, None);
            }
            Ok(()) | Err(OUT_OF_MEMORY) => self.end_stage(),
            Err(SearchError::Stopped(_)) if self.stages[0].expansions == 0 => self.end_stage(),
            Err(SearchError::Stopped(reason)) => return Ok(reason == StopReason::StateLimit),
            Err(error) => return Err(error),
        }
        Ok(false)
    }

    fn book(&mut self, method: Method, spent: u64, has_gained: bool) {
        if method == Method::Find {
            self.finder_work += spent;
            self.useful_work = if has_gained { self.finder_work } else { self.useful_work };
        } else if let (Method::IdaStar, Some(tables)) = (method, &mut self.known.tiles) {
            tables.work += spent;
        }
    }

    fn end_stage(&mut self) {
        self.stages.pop_front();
        self.lead = None;
        if self
            .stages
            .front()
            .is_none_or(|stage| !stage.has_finder && stage.method != Method::Restarts)
        {
            self.finder = None;
        }
    }

    /// The nearer the bounds, the likelier a proof, so the prover's share grows with the cube of their ratio.
    fn turn_length(&self) -> u64 {
        let turn = (self.finder_work / 8).clamp(SHORTEST_TURN, LONGEST_TURN);
        if self.is_finders_turn {
            return turn;
        }
        let Some(upper) = self.known.upper_bound() else {
            // The prover may yet show that there is no solution, but a caller who wants an answer needs the finder more.
            return if self.aim == Aim::Proof || self.stages[0].is_short() {
                turn
            } else {
                turn / 4
            };
        };
        let share = [self.known.lower_bound; 3]
            .iter()
            .fold(turn * MOST_SHARE, |share, lower| share * lower / upper);
        let least = if self.stages[0].is_short() {
            turn
        } else {
            turn / MOST_SHARE
        };
        share.max(least) * (1 + (self.finder_work - self.useful_work) / (self.useful_work + PATIENCE))
    }
}
