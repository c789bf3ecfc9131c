//! Shares the work of a stage between its own method, the *lead*, and the finder.
//!
//! Turns are measured in work and not in time, so neither the clock nor the slices change what is found.

use super::engine::Known;
use super::plan::{Aim, Stage};

/// The finder's turns grow with its work between these bounds: short ones answer early, and long ones keep the cache.
const SHORTEST_TURN: u64 = 1 << 10;
const LONGEST_TURN: u64 = 1 << 15;
/// How many of a prover's expansions go with one of the finder's once the bounds are close. They are that much quicker.
const MOST_SHARE: u64 = 16;
/// The least number of a prover's expansions for one of the finder's, in a short stage.
/// An easy board is then proven at a few times its cost without the finder.
const SHORT_SHARE: u64 = 4;
/// The finder's share falls once it has gone without a gain for this much work, beyond that before its last gain.
const WORK_WITHOUT_GAIN: u64 = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Party {
    Lead,
    Finder,
}

pub(super) struct Turns {
    party: Party,
    /// The expansions that are left in its turn.
    left: u64,
    /// The work of the finder, upkeep included: all of it, that of its last turn, and that up to its last gain.
    finder_work: u64,
    last_turn: u64,
    useful_work: u64,
}

impl Turns {
    /// The lead begins, since it solves an easy board within its first turn.
    pub const FIRST: Self = Self {
        party: Party::Lead,
        left: SHORTEST_TURN,
        finder_work: 0,
        last_turn: 0,
        useful_work: 0,
    };

    /// Whose turn it is, and how many expansions it may still make.
    pub fn present(&mut self, stage: &Stage, known: &Known, aim: Aim) -> (Party, u64) {
        if self.left == 0 && self.party == Party::Lead {
            self.party = Party::Finder;
            self.left = (self.finder_work / 8).clamp(SHORTEST_TURN, LONGEST_TURN);
            self.last_turn = 0;
        } else if self.left == 0 {
            self.party = Party::Lead;
            self.left = self.answer_of_lead(stage, known, aim).max(1);
        }
        (self.party, self.left)
    }

    pub fn spend(&mut self, expansions: u64) {
        self.left -= expansions;
    }

    /// Books the `work` of the finder, also where it has no lead beside it.
    pub fn charge_finder(&mut self, work: u64) {
        self.finder_work += work;
        self.last_turn += work;
    }

    pub fn note_gain_of_finder(&mut self) {
        self.useful_work = self.finder_work;
    }

    /// The expansions with which the lead answers the last turn of the finder.
    fn answer_of_lead(&self, stage: &Stage, known: &Known, aim: Aim) -> u64 {
        let turn = self.last_turn;
        let Some(upper) = known.upper_bound() else {
            // The prover may yet show that there is no solution, but a caller who wants an answer needs the finder more.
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
        let idle_spans = (self.finder_work - self.useful_work) / (self.useful_work + WORK_WITHOUT_GAIN);
        share.max(least) * (1 + idle_spans)
    }
}
