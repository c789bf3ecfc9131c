//! The engine that builds the tables of a tile puzzle: for each group a search and then its entries, and last the routes.

use super::pattern::Pattern;
use crate::blocks::placements::HeuristicTable;
use crate::blocks::solver::engine::{Engine, Known, in_steps};
use crate::blocks::solver::tile_tables::{RouteFinder, TileTables};
use crate::error::Fallible;
use crate::search::{FixedSearch, Limits};
use crate::{PatternDatabase, Stats};
use std::sync::Arc;

/// Comparing more routes than this saves less than it costs. Small tables get fewer, in proportion to their bytes.
const MAX_ROUTES: usize = 1 << 16;
/// Filling in this many entries takes about as long as an expansion, and counts as one.
const ENTRIES_PER_EXPANSION: usize = 8;
/// The expansions between two checks of the clock, outside a search.
const CHUNK: usize = 1 << 9;

type GroupSearch = FixedSearch<Pattern, PatternDatabase>;

enum Phase {
    Search(Box<GroupSearch>),
    /// This many entries are filled in.
    Fill(Box<GroupSearch>, PatternDatabase, usize),
    Routes(RouteFinder),
    Done,
}

pub(in crate::blocks::solver) struct TableBuilder {
    tables: TileTables,
    /// The first tile of the current group.
    tile: usize,
    phase: Phase,
}

impl TableBuilder {
    pub fn new(smaller: &TileTables, group_size: usize) -> Self {
        let tables = TileTables {
            work: smaller.work,
            ..TileTables::blank(smaller.grid.clone(), group_size)
        };
        Self {
            phase: first_phase(&tables, 0),
            tables,
            tile: 0,
        }
    }

    /// Takes one step, of at most the expansions of `limits`.
    fn step(&mut self, limits: Limits<'static>, stats: &mut Stats) -> Fallible {
        let chunk = limits.expansions.min(CHUNK);
        match &mut self.phase {
            Phase::Search(search) => {
                let memory = limits
                    .memory
                    .saturating_sub(self.tables.bytes() + search.problem().bytes());
                let costs = search.advance(Limits { memory, ..limits }, stats)?;
                if let Phase::Search(search) = std::mem::replace(&mut self.phase, Phase::Done) {
                    self.phase = Phase::Fill(search, costs, 0);
                }
            }
            Phase::Fill(search, costs, filled) => {
                let group = self.tables.groups[self.tile];
                let end = group.len.min(*filled + chunk * ENTRIES_PER_EXPANSION);
                let entries = &mut Arc::make_mut(&mut self.tables.costs)[group.offset..][*filled..end];
                search.problem().fill(costs, *filled, entries);
                stats.expanded += entries.len().div_ceil(ENTRIES_PER_EXPANSION) as u64;
                *filled = end;
                if end == group.len {
                    self.tile += self.tables.group_size;
                    self.phase = first_phase(&self.tables, self.tile);
                }
            }
            Phase::Routes(finder) => {
                stats.expanded += finder.extend(&self.tables.grid, chunk) as u64;
                if let Some(routes) = finder.finished(&self.tables.grid) {
                    self.tables.routes = routes;
                    self.phase = Phase::Done;
                }
            }
            Phase::Done => {}
        }
        Ok(())
    }

    #[cfg(test)]
    pub fn built(mut self) -> TileTables {
        self.advance(Limits::NONE, &mut Stats::default()).unwrap();
        self.tables
    }
}

/// The next phase, once the groups before `tile` are done.
fn first_phase(tables: &TileTables, tile: usize) -> Phase {
    let grid = &tables.grid;
    match grid.goal_cells.chunks(tables.group_size).nth(tile / tables.group_size) {
        Some(goal_cells) => Phase::Search(Box::new(FixedSearch::pattern_database(Pattern::new(grid, goal_cells)))),
        None => Phase::Routes(RouteFinder::new(
            grid,
            MAX_ROUTES.min(tables.costs.len() / (3 * grid.cells())),
        )),
    }
}

impl Engine for TableBuilder {
    fn advance(&mut self, limits: Limits<'static>, stats: &mut Stats) -> Fallible {
        in_steps(limits, stats, &mut |limits, stats| {
            self.step(limits, stats).map(|()| matches!(self.phase, Phase::Done))
        })
    }

    fn report(&mut self, known: &mut Known) {
        if matches!(self.phase, Phase::Done) {
            known.tiles = Some(self.tables.clone());
        }
    }
}
