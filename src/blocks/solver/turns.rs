//! Shares the work of a stage between its own method, the *lead*, and the suboptimal search.
//!
//! Turns are measured in work and not in time, so neither the clock nor the slices change what is found.

use super::engine::Known;
use super::plan::{Aim, Stage};

/// The turns of the suboptimal search grow with its work, between these bounds. Short ones give an early answer, and
/// long ones keep the cache warm.
const SHORTEST_TURN: u64 = 1 << 10;
const LONGEST_TURN: u64 = 1 << 15;
/// The expansions of an optimal search for each one of the suboptimal search, once the bounds are close. They are that
/// much quicker.
const MOST_SHARE: u64 = 16;
/// The same ratio in a short stage is at least this. An easy board is then proven at a few times its cost without the
/// suboptimal search.
const SHORT_SHARE: u64 = 4;
/// The share of the suboptimal search falls once it has gone without a gain for this much work, in addition to all its
/// work before the last gain.
const WORK_WITHOUT_GAIN: u64 = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Lead,
    Suboptimal,
}

pub(super) struct Turns {
    role: Role,
    /// The expansions that are left in its turn.
    left: u64,
    /// The work of the suboptimal search, overhead included: in total, in its last turn, and up to its last gain.
    suboptimal_work: u64,
    last_turn: u64,
    useful_work: u64,
}

impl Turns {
    /// The lead begins, since it solves an easy board within its first turn.
    pub const FIRST: Self = Self {
        role: Role::Lead,
        left: SHORTEST_TURN,
        suboptimal_work: 0,
        last_turn: 0,
        useful_work: 0,
    };

    /// Whose turn it is, and how many expansions it may still make.
    pub fn current(&mut self, stage: &Stage, known: &Known, aim: Aim) -> (Role, u64) {
        if self.left == 0 && self.role == Role::Lead {
            self.role = Role::Suboptimal;
            self.left = (self.suboptimal_work / 8).clamp(SHORTEST_TURN, LONGEST_TURN);
            self.last_turn = 0;
        } else if self.left == 0 {
            self.role = Role::Lead;
            self.left = self.lead_turn(stage, known, aim).max(1);
        }
        (self.role, self.left)
    }

    pub fn spend(&mut self, expansions: u64) {
        self.left -= expansions;
    }

    /// Records the `work` of the suboptimal search, even where it runs alone.
    pub fn charge_suboptimal(&mut self, work: u64) {
        self.suboptimal_work += work;
        self.last_turn += work;
    }

    pub fn record_suboptimal_gain(&mut self) {
        self.useful_work = self.suboptimal_work;
    }

    /// The expansions that the lead gets after the last turn of the suboptimal search.
    fn lead_turn(&self, stage: &Stage, known: &Known, aim: Aim) -> u64 {
        let turn = self.last_turn;
        let Some(upper) = known.upper_bound() else {
            // The optimal search may yet show that there is no solution, but a caller who wants an answer needs the
            // suboptimal one more.
            return if aim == Aim::Proof || stage.is_short() {
                turn
            } else {
                turn / 4
            };
        };
        // The nearer the bounds, the likelier a proof, so the share grows with the cube of their ratio.
        let mut share = turn * MOST_SHARE;
        for _ in 0..3 {
            share = share * known.lower_bound / upper;
        }
        let least = if stage.is_short() {
            turn * SHORT_SHARE
        } else {
            turn / MOST_SHARE
        };
        let idle_spans = (self.suboptimal_work - self.useful_work) / (self.useful_work + WORK_WITHOUT_GAIN);
        share.max(least) * (1 + idle_spans)
    }
}
