//! The method for tile puzzles: IDA*, with tables that grow once the search has cost about as much as they would.

mod digits;
mod fifteen;
mod frame;
mod pattern;
mod problem;
mod routes;
mod stepwise;
mod tables;

pub(super) use tables::Tables;

use super::run::{Driver, Encoding, Run, Verdict};
use crate::error::OUT_OF_MEMORY;
use crate::sliding::Board;
use crate::{Search, SearchError};
use digits::Digits;
use fifteen::Fifteen;
use frame::Frame;
use problem::Tiles;
use routes::Routes;

/// The expansions of one turn, where a proof and a good answer are sought side by side.
const TURN: u64 = 1 << 19;

/// `None` if `board` is no tile puzzle. Its parity is right. `kept` has the tables of an earlier puzzle, and gets these.
pub(super) fn search(board: &Board, kept: &mut Option<Tables>, run: &mut Run) -> Option<Result<Verdict, SearchError>> {
    let (frame, cells) = Frame::of(board)?;
    if run.wants_best
        && let Some(way) = stepwise::solve(&frame, &cells)
    {
        run.offer(frame.moves_along(&way));
    }
    let usable = kept.take().filter(|tables| tables.frame == frame && tables.bytes() <= run.memory() / 2);
    let tables = kept.insert(usable.unwrap_or_else(|| Tables::first(frame)));
    Some(match tables.frame.cells() {
        ..=16 => climb::<u64>(tables, &cells, run),
        17..=25 => climb::<u128>(tables, &cells, run),
        _ => climb::<[u8; 256]>(tables, &cells, run),
    })
}

fn climb<D: Digits>(tables: &mut Tables, cells: &[u8], run: &mut Run) -> Result<Verdict, SearchError> {
    let memory = run.memory();
    let mut next = tables.next_size(memory);
    loop {
        run.reserved = tables.bytes();
        let before = run.stats.expanded();
        // However much earlier puzzles have cost, an easy one waits for no table.
        let quota = next.map_or(u64::MAX, |(_, price)| price.saturating_sub(tables.work).max(price / 16));
        let verdict = match Fifteen::new(tables, cells) {
            Some(problem) => attempt::<_, D>(&problem, tables, cells, quota, run),
            None => attempt::<_, D>(&Tiles::<D>::new(tables, &tables.routes, cells), tables, cells, quota, run),
        };
        tables.work += run.stats.expanded() - before;
        let (Ok(Verdict::Spent), Some((size, _))) = (verdict, next) else { return verdict };
        match Tables::build(&tables.frame, size, run) {
            Ok(larger) => {
                *tables = Tables { work: tables.work, ..larger };
                next = tables.next_size(memory);
            }
            Err(OUT_OF_MEMORY) => next = None,
            Err(error) => {
                // The table must be earned anew, or calls that are too short for it would do nothing else.
                tables.work = 0;
                return Err(error);
            }
        }
    }
}

fn attempt<P: Encoding, D: Digits>(
    problem: &P,
    tables: &Tables,
    cells: &[u8],
    quota: u64,
    run: &mut Run,
) -> Result<Verdict, SearchError> {
    #[cfg(feature = "parallel")]
    let driver: Driver<P> = Search::par_ida_star;
    #[cfg(not(feature = "parallel"))]
    let driver: Driver<P> = Search::ida_star;

    run.raise(problem.heuristic(&problem.start()).into());
    if !run.wants_best {
        return run.prove(&mut Search::new(problem).max_memory(run.memory()), driver, quota);
    }
    let mut prover = Search::new(problem).max_memory(run.memory() / 8);
    // A search that drops repeats needs no help with them.
    let routes = Routes::all(&tables.frame);
    let unpruned = Tiles::<D>::new(tables, &routes, cells);
    let mut finder = Search::new(&unpruned).max_memory(run.memory() / 8 * 7);
    let last = run.stats.expanded().saturating_add(quota);
    while run.stats.expanded() < last {
        let proof = run.prove(&mut prover, driver, TURN.min(last - run.stats.expanded()))?;
        if proof != Verdict::Spent {
            return Ok(proof);
        }
        // The less the time matters, the more of it goes to the proof.
        if run.improve(&mut finder, if run.is_watched() { TURN / 2 } else { TURN / 32 })? == Verdict::Proven {
            return Ok(Verdict::Proven);
        }
    }
    Ok(Verdict::Spent)
}
