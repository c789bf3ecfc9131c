//! Looks at a board, and lists the stages of its solution. Every choice of a method is made here.

use super::engine::Known;
use super::orbits::orbits_of;
use super::packed::fits_in_a_key;
use super::tile_tables::TileTables;
use std::collections::VecDeque;

/// What an easy board needs. Up to here no table is built.
const EASY: u64 = 1 << 18;
const EASY_BYTES: usize = 32 << 20;
/// A try of A* where it is not expected to pay. More would be felt on the boards that need a few seconds.
const PROBE: u64 = 1 << 16;
/// A larger guide prunes more, but misses the cache at each look, and delays the proofs that need none.
const GUIDE_STATES: u64 = 1 << 18;
/// A few seconds. More gives more chances of a short solution, and delays the proof.
const RESTARTS: u64 = 1 << 20;
/// With so few blanks, pruning spares fewer states than its estimates cost.
const CRAMPED_BLANKS: usize = 5;
/// IDA* gets a few seconds on tiles that look alike, before A* has its turn.
const IDA_STAR_TRIAL: u64 = 1 << 27;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    AStar,
    Frontier,
    /// On tiles, with the tables at hand.
    IdaStar,
    /// Solves tiles as people do.
    RowByRow,
    BuildGuide,
    /// For groups of so many tiles.
    BuildTileTables(usize),
    /// Many quick solutions, stripped of their idle moves.
    Restarts,
    /// The finder, alone.
    Find,
}

/// A method runs until it is done, or has used up its expansions or its memory. Then the next stage begins.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stage {
    pub method: Method,
    pub expansions: u64,
    pub memory: usize,
    /// Whether the finder takes turns with it.
    pub has_finder: bool,
    /// Why it is here. `Debug` shows it.
    pub reason: &'static str,
}

/// What the caller wants.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Proof,
    /// A good solution too, for as long as the caller's limits allow.
    Best,
    /// The same, for a caller who has set no limit that would end the search.
    BestInFairTime,
}

impl Stage {
    fn new(method: Method, has_finder: bool, reason: &'static str) -> Self {
        Self {
            method,
            expansions: u64::MAX,
            memory: usize::MAX,
            has_finder,
            reason,
        }
    }

    /// Whether it is over so soon that nothing is gained by holding it back.
    pub fn is_short(&self) -> bool {
        self.expansions <= EASY
    }

    fn within(self, expansions: u64, memory: usize) -> Self {
        Self {
            expansions,
            memory,
            ..self
        }
    }
}

pub(super) fn plan(known: &Known, aim: Aim, memory: usize) -> VecDeque<Stage> {
    let wants_best = aim != Aim::Proof;
    let mut stages: Vec<Stage> = match known.as_tiles() {
        Some((tables, _)) => for_tiles(tables, wants_best, known.best.is_some(), memory),
        None => for_blocks(known, wants_best, memory),
    };
    if wants_best {
        // That is about as long as a proof takes to fill the default memory.
        let expansions = if aim == Aim::Best {
            u64::MAX
        } else {
            EASY + memory as u64 / 64
        };
        stages.push(Stage::new(Method::Find, true, "no proof fits into the memory").within(expansions, memory));
    }
    stages.into()
}

fn for_blocks(known: &Known, wants_best: bool, memory: usize) -> Vec<Stage> {
    let board = known.puzzle.board();
    let is_crowded = 3 * board.blank_count() <= board.cell_count() - board.walls().len();
    let has_weak_estimate = is_crowded && known.puzzle.places().goals.len() == 1;
    let is_cramped = has_weak_estimate && board.blank_count() <= CRAMPED_BLANKS;

    let mut stages: Vec<Stage> = Vec::new();
    if has_weak_estimate {
        // A board that is too large for a key has no use for uninformed search.
        let is_small = fits_in_a_key(&orbits_of(&known.puzzle));
        let blind = Stage::new(
            if is_small { Method::Frontier } else { Method::AStar },
            wants_best,
            "one goal on a crowded board gives A* too little to go by",
        );
        let probe = Stage::new(
            Method::AStar,
            wants_best,
            "the goal may still be near, among many idle pieces",
        );
        stages.extend([blind.within(EASY, EASY_BYTES), probe.within(PROBE, EASY_BYTES)]);
    } else {
        stages.push(Stage::new(Method::AStar, wants_best, "most boards are easy").within(EASY, EASY_BYTES));
    }
    if wants_best && !is_cramped {
        let restarts = Stage::new(
            Method::Restarts,
            false,
            "among many idle pieces, a short solution is luck",
        );
        stages.push(restarts.within(RESTARTS, memory));
    }
    // Elsewhere the finder pays even for a proof: its solution prunes the prover.
    let has_finder = wants_best || !is_cramped;
    if !is_cramped && known.guide.is_none() {
        let guide = Stage::new(Method::BuildGuide, has_finder, "a better estimate prunes more");
        stages.push(guide.within(GUIDE_STATES, memory / 8));
    }
    let provers = if has_weak_estimate {
        [
            (Method::Frontier, "it holds only a few layers"),
            (
                Method::AStar,
                "the layers were too wide, but the estimate may narrow them",
            ),
        ]
    } else {
        [
            (Method::AStar, "the estimate is good"),
            (Method::Frontier, "it holds fewer states than A*"),
        ]
    };
    stages.extend(provers.map(|(method, reason)| Stage::new(method, has_finder, reason).within(u64::MAX, memory)));
    stages
}

fn for_tiles(tables: &TileTables, wants_best: bool, has_solution: bool, memory: usize) -> Vec<Stage> {
    let homes = tables.frame.homes.len();
    let tiles = tables.frame.cells() - 1;
    // Tiles with no home look alike, so many routes meet in one position, which IDA* cannot see.
    let has_look_alikes = homes + 1 < tiles;

    let mut stages: Vec<Stage> = Vec::new();
    if wants_best && !has_solution {
        stages.push(Stage::new(
            Method::RowByRow,
            false,
            "it gives a first solution on any size",
        ));
    }
    let astar = Stage::new(Method::AStar, wants_best, "many tiles look alike");
    if has_look_alikes {
        stages.push(if 2 * homes < tiles {
            astar
        } else {
            astar.within(EASY, EASY_BYTES)
        });
    }
    let ida_star = Stage::new(
        Method::IdaStar,
        wants_best,
        "the estimate is strong, and few routes meet",
    );
    let mut work = tables.work;
    for (size, price) in tables.upgrades(memory) {
        // However much earlier puzzles have cost, an easy one waits for no table.
        let expansions = price.saturating_sub(work).max(price / 16);
        work += expansions;
        stages.push(ida_star.within(expansions, memory));
        stages.push(Stage::new(
            Method::BuildTileTables(size),
            false,
            "the search has cost as much as they will",
        ));
    }
    if has_look_alikes && 2 * homes >= tiles {
        stages.extend([ida_star.within(IDA_STAR_TRIAL, memory), astar]);
    }
    stages.push(ida_star);
    stages
}
