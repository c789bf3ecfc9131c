//! Looks at a board, and lists the stages of solving it. Every choice of a method is made here.

use super::engine::Known;
use super::keys::fits_in_a_key;
use super::orbits::orbits_of;
use super::tile_tables::TileTables;
use std::collections::VecDeque;

/// The expansions that an easy board needs. No pattern database is built before this many.
const EASY: u64 = 1 << 18;
const EASY_BYTES: usize = 32 << 20;
/// A trial of A* where it is not expected to pay off. More would slow the boards that need a few seconds.
const PROBE: u64 = 1 << 16;
/// A larger pattern database prunes more, but misses the cache at each lookup, and delays the proofs that need none.
const PDB_STATES: u64 = 1 << 18;
/// A few seconds. More gives more chances of a short solution, and delays the proof.
const RESTARTS: u64 = 1 << 20;
/// With this few blanks, computing the heuristic costs more than pruning saves.
const FEW_BLANKS: usize = 5;
/// IDA* gets a few seconds on interchangeable tiles, before A* has its turn.
const IDA_STAR_TRIAL: u64 = 1 << 27;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    AStar,
    Frontier,
    /// On tiles, with the current tables.
    IdaStar,
    /// Solves tiles as people do.
    RowByRow,
    BuildPdb,
    /// For groups of this many tiles.
    BuildTileTables(usize),
    /// Many quick solutions, stripped of their redundant moves.
    Restarts,
    /// The suboptimal search, alone.
    Improve,
}

/// A method runs until it is done, or has used up its expansions or its memory. Then the next stage begins.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stage {
    pub method: Method,
    pub expansions: u64,
    pub memory: usize,
    /// Whether the suboptimal search takes turns with it.
    pub has_suboptimal: bool,
    /// Why it is in the plan. `Debug` shows it.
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
    fn new(method: Method, has_suboptimal: bool, reason: &'static str) -> Self {
        Self {
            method,
            expansions: u64::MAX,
            memory: usize::MAX,
            has_suboptimal,
            reason,
        }
    }

    /// Whether it ends so soon that nothing is gained by giving it shorter turns.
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
        stages.push(Stage::new(Method::Improve, true, "no proof fits into the memory").within(expansions, memory));
    }
    stages.into()
}

fn for_blocks(known: &Known, wants_best: bool, memory: usize) -> Vec<Stage> {
    let board = known.puzzle.board();
    let is_crowded = 3 * board.blank_count() <= board.cell_count() - board.walls().len();
    let has_weak_heuristic = is_crowded && known.puzzle.placements().goals.len() == 1;
    let has_few_blanks = has_weak_heuristic && board.blank_count() <= FEW_BLANKS;

    let mut stages: Vec<Stage> = Vec::new();
    if has_weak_heuristic {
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
    if wants_best && !has_few_blanks {
        let restarts = Stage::new(
            Method::Restarts,
            false,
            "among many idle pieces, a short solution is luck",
        );
        stages.push(restarts.within(RESTARTS, memory));
    }
    // On other boards the suboptimal search pays off even for a proof, since its solution is a bound to prune by.
    let has_suboptimal = wants_best || !has_few_blanks;
    if !has_few_blanks && known.pdb.is_none() {
        let pdb = Stage::new(Method::BuildPdb, has_suboptimal, "a stronger heuristic prunes more");
        stages.push(pdb.within(PDB_STATES, memory / 8));
    }
    let optimal_methods = if has_weak_heuristic {
        [
            (Method::Frontier, "it holds only a few layers"),
            (
                Method::AStar,
                "the layers were too wide, but the heuristic may narrow them",
            ),
        ]
    } else {
        [
            (Method::AStar, "the heuristic is good"),
            (Method::Frontier, "it holds fewer states than A*"),
        ]
    };
    stages.extend(
        optimal_methods.map(|(method, reason)| Stage::new(method, has_suboptimal, reason).within(u64::MAX, memory)),
    );
    stages
}

fn for_tiles(tables: &TileTables, wants_best: bool, has_solution: bool, memory: usize) -> Vec<Stage> {
    let goal_cells = tables.grid.goal_cells.len();
    let tiles = tables.grid.cells() - 1;
    // Tiles with no goal cell are interchangeable, so many routes lead to one position, which IDA* cannot detect.
    let has_interchangeable_tiles = goal_cells + 1 < tiles;

    let mut stages: Vec<Stage> = Vec::new();
    if wants_best && !has_solution {
        stages.push(Stage::new(
            Method::RowByRow,
            false,
            "it gives a first solution on any size",
        ));
    }
    let astar = Stage::new(Method::AStar, wants_best, "many tiles are interchangeable");
    if has_interchangeable_tiles {
        stages.push(if 2 * goal_cells < tiles {
            astar
        } else {
            astar.within(EASY, EASY_BYTES)
        });
    }
    let ida_star = Stage::new(
        Method::IdaStar,
        wants_best,
        "the heuristic is strong, and few routes meet",
    );
    let mut work = tables.work;
    for (size, price) in tables.upgrades(memory) {
        // However much work earlier puzzles have taken, an easy one must not wait for a table to be built.
        let expansions = price.saturating_sub(work).max(price / 16);
        work += expansions;
        stages.push(ida_star.within(expansions, memory));
        stages.push(Stage::new(
            Method::BuildTileTables(size),
            false,
            "the search has cost as much as they will",
        ));
    }
    if has_interchangeable_tiles && 2 * goal_cells >= tiles {
        stages.extend([ida_star.within(IDA_STAR_TRIAL, memory), astar]);
    }
    stages.push(ida_star);
    stages
}
