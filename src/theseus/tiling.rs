//! A labyrinth cut into tiles, each made when the search first comes to it.
//!
//! The cuts are placed so that the target is the bottom right cell of its tile. Within any tile, the same two
//! directions then lead towards the target from every cell. A ring of doorless tiles surrounds the labyrinth.

use super::tile::{SIDE, Tile};
use super::{Doors, Labyrinth};
use crate::grid::{Cell, Direction};

/// More tiles than this get their room as they are needed.
const RESERVED_TILES: usize = 1 << 18;

/// The place of a tile among the tiles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Spot {
    pub row: u16,
    pub col: u16,
}

impl Spot {
    #[inline]
    pub fn stepped(self, direction: Direction) -> Self {
        let (down, right) = direction.offset();
        Self { row: self.row.wrapping_add_signed(down as i16), col: self.col.wrapping_add_signed(right as i16) }
    }
}

pub(super) struct Tiling<'a> {
    labyrinth: &'a Labyrinth,
    /// How far the labyrinth lies from the top left corner of the tiles.
    margin: Cell,
    width: usize,
    /// For each spot, the index of its tile plus one, or 0.
    directory: Vec<u32>,
    tiles: Vec<Tile>,
}

impl<'a> Tiling<'a> {
    pub fn new(labyrinth: &'a Labyrinth) -> Self {
        let margin_for = |target: usize| 2 * SIDE - 1 - target % SIDE;
        let margin = Cell::new(margin_for(labyrinth.target.row), margin_for(labyrinth.target.col));
        let height = (margin.row + labyrinth.rows).div_ceil(SIDE) + 1;
        let width = (margin.col + labyrinth.cols).div_ceil(SIDE) + 1;
        let tiles = Vec::with_capacity(RESERVED_TILES.min(height * width));
        Self { labyrinth, margin, width, directory: vec![0; height * width], tiles }
    }

    /// The spot of the tile that holds `cell`, and the row and column within it.
    #[inline]
    pub fn locate(&self, cell: Cell) -> (Spot, usize, usize) {
        let (row, col) = (cell.row + self.margin.row, cell.col + self.margin.col);
        (Spot { row: (row / SIDE) as u16, col: (col / SIDE) as u16 }, row % SIDE, col % SIDE)
    }

    #[inline]
    fn entry(&self, spot: Spot) -> usize {
        usize::from(spot.row) * self.width + usize::from(spot.col)
    }

    /// The tile at `spot`, if the search has come to it.
    #[inline]
    pub fn get(&self, spot: Spot) -> Option<&Tile> {
        self.tiles.get((self.directory[self.entry(spot)] as usize).wrapping_sub(1))
    }

    #[inline]
    pub fn load(&mut self, spot: Spot) -> &mut Tile {
        let entry = self.entry(spot);
        if self.directory[entry] == 0 {
            self.cut(spot);
        }
        &mut self.tiles[self.directory[entry] as usize - 1]
    }

    #[inline(never)]
    fn cut(&mut self, spot: Spot) {
        let Labyrinth { rows, cols, blocks, .. } = self.labyrinth;
        // In the margin these wrap round, to cells outside the labyrinth.
        let top = (usize::from(spot.row) * SIDE).wrapping_sub(self.margin.row);
        let left = (usize::from(spot.col) * SIDE).wrapping_sub(self.margin.col);
        let doors_at = |row: usize, col: usize| {
            self.labyrinth.doors(Cell::new(top.wrapping_add(row), left.wrapping_add(col))).unwrap_or(Doors::NONE)
        };
        let inside = top < rows.saturating_sub(SIDE - 1) && left < cols.saturating_sub(SIDE - 1);
        self.tiles.push(Tile::new(|row| {
            let whole = inside.then(|| blocks[(top + row) * cols + left..].first_chunk()).flatten();
            whole.copied().unwrap_or_else(|| std::array::from_fn(|col| doors_at(row, col)))
        }));
        let entry = self.entry(spot);
        self.directory[entry] = self.tiles.len() as u32;
    }
}
