//! A tile puzzle whose positions carry their heuristic, which each move updates incrementally.

use super::digits::Digits;
use crate::SearchProblem;
use crate::blocks::Move;
use crate::blocks::solver::optimal::Encoding;
use crate::blocks::solver::tile_tables::{BlankStep, Fork, Group, TileTables, radix_for};
use std::hash::{Hash, Hasher};

/// One view of the position: as it is, or reflected in a diagonal. The same tables serve both.
#[derive(Clone, Copy)]
struct View<D> {
    /// The cell of each tile.
    cells: D,
    heuristic: u16,
}

#[derive(Clone, Copy)]
pub(in crate::blocks::solver) struct TileState<D> {
    cells: [D; 2],
    /// The tile on each cell, and 0 on the blank's.
    tiles: D,
    heuristics: [u16; 2],
    blank: u8,
    fork: Fork,
}

impl<D: Digits> PartialEq for TileState<D> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cells[0] == other.cells[0] && self.fork == other.fork
    }
}

impl<D: Digits> Eq for TileState<D> {}

impl<D: Digits> Hash for TileState<D> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.cells[0].hash(hasher);
    }
}

pub(in crate::blocks::solver) struct Tiles<D> {
    tables: TileTables,
    radix: usize,
    groups: [Group; 256],
    /// The image of each cell and of each tile, if the goal has a diagonal of symmetry.
    reflection: Option<([u8; 256], [u8; 256])>,
    start: TileState<D>,
}

impl<D: Digits> Tiles<D> {
    /// `cells` has the cell of each tile.
    pub fn new(tables: &TileTables, cells: &[u8]) -> Self {
        let grid = &tables.grid;
        // The Manhattan distance is the same in the mirror.
        let reflection = grid.reflection().filter(|_| tables.group_size > 1).map(|images| {
            let tiles: Vec<u8> = grid
                .goal_cells
                .iter()
                .map(|&goal_cell| grid.tile_with_goal_cell(images[usize::from(goal_cell)]) as u8)
                .collect();
            (padded(&images), padded(&tiles))
        });
        let blank = grid.free_cell(cells);
        let tiles = D::of(cells.iter().enumerate().map(|(tile, &cell)| (cell.into(), tile)));
        let start = TileState {
            cells: [D::ZERO; 2],
            tiles,
            heuristics: [0; 2],
            blank,
            fork: tables.routes.first(blank),
        };
        let mut problem = Self {
            tables: tables.clone(),
            radix: radix_for(grid.cells()),
            groups: padded(&tables.groups),
            reflection,
            start,
        };

        let unchanged: [u8; 256] = std::array::from_fn(|number| number as u8);
        for (side, (cell_images, tile_images)) in [(unchanged, unchanged)].into_iter().chain(reflection).enumerate() {
            let cells = D::of(
                cells
                    .iter()
                    .zip(tile_images)
                    .map(|(&cell, tile)| (tile.into(), cell_images[usize::from(cell)].into())),
            );
            let firsts = tables
                .groups
                .iter()
                .enumerate()
                .filter(|(tile, group)| group.first == *tile);
            problem.start.cells[side] = cells;
            problem.start.heuristics[side] = firsts
                .map(|(_, group)| problem.cost(group, &cells, cell_images[usize::from(blank)]))
                .sum();
        }
        problem
    }

    #[inline]
    fn cost(&self, group: &Group, cells: &D, blank: u8) -> u16 {
        self.tables.costs[group.offset + cells.number(group.first, group.len, self.radix)].with_blank(blank.into())
    }

    /// Only the group of the tile changes its cost: for all others, the blank stays in its region.
    #[inline(always)]
    fn slid(&self, mut view: View<D>, tile: u8, from: u8, to: u8) -> View<D> {
        let group = &self.groups[usize::from(tile)];
        view.heuristic -= self.cost(group, &view.cells, to);
        view.cells.xor(tile.into(), (from ^ to).into());
        view.heuristic += self.cost(group, &view.cells, from);
        view
    }
}

fn padded<T: Copy + Default>(items: &[T]) -> [T; 256] {
    std::array::from_fn(|at| items.get(at).copied().unwrap_or_default())
}

impl<D: Digits> SearchProblem for Tiles<D> {
    type State = TileState<D>;
    type Move = ();

    fn start(&self) -> TileState<D> {
        self.start
    }

    #[inline]
    fn is_goal(&self, position: &TileState<D>) -> bool {
        position.heuristics[0] == 0
    }

    #[inline]
    fn successors(&self, position: &TileState<D>, mut emit: impl FnMut((), TileState<D>)) {
        let blank = position.blank;
        let view = |side: usize| View {
            cells: position.cells[side],
            heuristic: position.heuristics[side],
        };
        for &BlankStep { cell: from, next: fork } in self.tables.routes.steps(position.fork) {
            let tile = position.tiles.get(from.into());
            let mut tiles = position.tiles;
            tiles.xor(from.into(), tile);
            tiles.xor(blank.into(), tile);
            let direct = self.slid(view(0), tile as u8, from, blank);
            let reflected = self.reflection.as_ref().map_or(view(1), |(cells, tiles)| {
                self.slid(
                    view(1),
                    tiles[tile % 256],
                    cells[usize::from(from)],
                    cells[usize::from(blank)],
                )
            });
            let cells = [direct.cells, reflected.cells];
            let heuristics = [direct.heuristic, reflected.heuristic];
            emit(
                (),
                TileState {
                    cells,
                    tiles,
                    heuristics,
                    blank: from,
                    fork,
                },
            );
        }
    }

    #[inline]
    fn heuristic(&self, position: &TileState<D>) -> u32 {
        position.heuristics[0].max(position.heuristics[1]).into()
    }
}

impl<D: Digits> Encoding for Tiles<D> {
    fn moves_of(&self, path: &[TileState<D>]) -> Vec<Move> {
        self.tables
            .grid
            .moves_along(&path.iter().map(|position| position.blank).collect::<Vec<u8>>())
    }
}
