//! The methods for a board of any pieces, in the order in which they are tried.

use super::packed::{Layout, MAX_PIECES, Packed, Resting};
use super::run::{Driver, Encoding, Run, Verdict};
use crate::blocks::{Move, Position, Puzzle};
use crate::sliding::Board;
use crate::{Search, SearchError};

/// What an easy board needs. Up to here, no table is built and no work is shared.
const EASY: u64 = 1 << 18;
const EASY_BYTES: usize = 32 << 20;
const GUIDE_STATES: u64 = 1 << 18;
/// The expansions of one turn, where a proof and a good answer are sought side by side.
const TURN: u64 = 1 << 18;

pub(super) fn search(puzzle: &Puzzle, run: &mut Run) -> Result<Verdict, SearchError> {
    let board = puzzle.board();
    let layout = Layout::of(board);
    // Each size costs every user time to compile, so the rare board that needs more keeps its plain positions.
    match layout.words {
        _ if board.pieces().len() > MAX_PIECES || layout.words > 4 => match easy(puzzle, puzzle, board, run)? {
            Verdict::Proven => Ok(Verdict::Proven),
            _ => hard(puzzle, board, run),
        },
        1 => packed::<1>(board, &layout, run),
        2 => packed::<2>(board, &layout, run),
        3 => packed::<3>(board, &layout, run),
        _ => packed::<4>(board, &layout, run),
    }
}

fn packed<const WORDS: usize>(board: &Board, layout: &Layout, run: &mut Run) -> Result<Verdict, SearchError> {
    let problem = Packed::<WORDS>::new(board, layout);
    if easy(&problem, &Resting(&problem), board, run)? == Verdict::Proven {
        return Ok(Verdict::Proven);
    }
    let uses_estimate = run.wants_best || !has_weak_estimate(board);
    hard(&if uses_estimate { problem.guided(board, layout, GUIDE_STATES, run)? } else { problem }, board, run)
}

/// With one goal on a crowded board, the estimate spares too few states to pay for A*.
fn has_weak_estimate(board: &Board) -> bool {
    let is_crowded = 3 * board.blank_count() <= board.cell_count() - board.walls().len();
    is_crowded && board.goal().len() + board.goal_shapes().len() == 1
}

/// `for_bfs` is the same puzzle, in a form that only breadth-first search may take.
fn easy<P: Encoding>(
    problem: &P,
    for_bfs: &impl Encoding,
    board: &Board,
    run: &mut Run,
) -> Result<Verdict, SearchError> {
    run.raise(problem.heuristic(&problem.canonical(problem.start())).into());
    let memory = run.memory().min(EASY_BYTES);
    if has_weak_estimate(board) {
        run.prove(&mut Search::new(for_bfs).max_memory(memory), Search::bfs, EASY)
    } else {
        run.prove(&mut Search::new(problem).max_memory(memory), Search::astar, EASY)
    }
}

fn hard<P: Encoding>(problem: &P, board: &Board, run: &mut Run) -> Result<Verdict, SearchError> {
    let mut provers: [Driver<P>; 2] = [Search::astar, Search::frontier_bfs];
    if has_weak_estimate(board) {
        provers.reverse();
    }
    for driver in provers {
        if attempt(problem, driver, run)? == Verdict::Proven {
            return Ok(Verdict::Proven);
        }
    }
    // With nobody to end it, the search for a better answer gets as much work again.
    let quota = if run.is_watched() { u64::MAX } else { run.stats.expanded() / 4 + EASY };
    if run.wants_best && run.improve(&mut Search::new(problem).max_memory(run.memory()), quota)? == Verdict::Proven {
        return Ok(Verdict::Proven);
    }
    Ok(Verdict::OutOfMemory)
}

/// Runs a prover to its end. If a good answer is wanted, a finder takes turns with it, until the prover needs its memory.
fn attempt<'p, P: Encoding>(problem: &'p P, driver: Driver<'p, P>, run: &mut Run) -> Result<Verdict, SearchError> {
    let mut prover = Search::new(problem).max_memory(run.memory() / 2);
    if run.wants_best {
        let mut finder = Search::new(problem).max_memory(run.memory() / 2);
        loop {
            // A first solution matters most. After it, the less the time matters, the more of it goes to the proof.
            let turn = match (&run.best, run.is_watched()) {
                (None, _) => 6 * TURN,
                (Some(_), true) => 3 * TURN / 2,
                (Some(_), false) => TURN / 8,
            };
            if run.improve(&mut finder, turn)? == Verdict::Proven {
                return Ok(Verdict::Proven);
            }
            match run.prove(&mut prover, driver, TURN)? {
                Verdict::Proven => return Ok(Verdict::Proven),
                Verdict::OutOfMemory => break,
                Verdict::Spent => {}
            }
        }
    }
    prover.set_max_memory(run.memory());
    run.prove(&mut prover, driver, u64::MAX)
}

impl Encoding for Puzzle {
    fn moves_of(&self, _: &[Position], moves: &[Move]) -> Vec<Move> {
        moves.to_vec()
    }
}
