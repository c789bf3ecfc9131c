//! A labyrinth cut into tiles, each made when the search first comes near it.
//!
//! The cuts are placed so that the target is the bottom right cell of its tile. Within any tile, the same two
//! directions then lead towards the target from every cell. A ring of doorless tiles surrounds the labyrinth.

use super::tile::{Doorways, Marks, Planes, SIDE, Ways};
use super::{Doors, Labyrinth};
use crate::SearchError;
use crate::error::OUT_OF_MEMORY;
use crate::grid::{Cell, Direction};

/// More tiles than this get their room as they are needed.
const RESERVED_TILES: usize = 1 << 18;

/// In place of the tile below one that is not on the stack.
pub(super) const UNSTACKED: u32 = u32::MAX - 1;

#[derive(Default)]
pub(super) struct Tile {
    pub marks: Marks,
    /// For each phase, the positions that wait in it, and the next tile of its stack.
    pub waiting: [Planes; 3],
    pub below: [u32; 3],
    /// Where it lies among the tiles.
    pub row: u16,
    pub col: u16,
    /// Whether `neighbours` and `ways` have been filled in.
    pub is_linked: bool,
    pub neighbours: [u32; 4],
    pub ways: Ways,
    doorways: Doorways,
}

pub(super) struct Tiling<'a> {
    labyrinth: &'a Labyrinth,
    /// How far the labyrinth lies from the top left corner of the tiles.
    margin: Cell,
    width: usize,
    /// For each place among the tiles, the index of its tile plus one, or 0.
    directory: Vec<u32>,
    /// The first holds the start.
    pub tiles: Vec<Tile>,
    /// As many as there are, or as the memory limit allows.
    most_tiles: usize,
}

impl<'a> Tiling<'a> {
    pub fn new(labyrinth: &'a Labyrinth, memory: usize) -> Result<Self, SearchError> {
        let margin_for = |target: usize| 2 * SIDE - 1 - target % SIDE;
        let margin = Cell::new(margin_for(labyrinth.target.row), margin_for(labyrinth.target.col));
        let height = (margin.row + labyrinth.rows).div_ceil(SIDE) + 1;
        let width = (margin.col + labyrinth.cols).div_ceil(SIDE) + 1;
        let places = height * width;
        let room = memory.checked_sub(places * size_of::<u32>()).ok_or(OUT_OF_MEMORY)?;
        let most_tiles = places.min(room / size_of::<Tile>());
        let mut tiles: Vec<Tile> = Vec::new();
        tiles.try_reserve_exact(RESERVED_TILES.min(most_tiles)).map_err(|_| OUT_OF_MEMORY)?;
        Ok(Self { labyrinth, margin, width, directory: vec![0; places], tiles, most_tiles })
    }

    /// The index of the tile that holds `cell`, and the cell's bit.
    pub fn locate(&mut self, cell: Cell) -> Result<(u32, usize), SearchError> {
        let (row, col) = (cell.row + self.margin.row, cell.col + self.margin.col);
        Ok((self.tile_at(row / SIDE, col / SIDE)?, col % SIDE * SIDE + row % SIDE))
    }

    /// Finds the neighbours of a tile, and with them its ways.
    #[inline(never)]
    pub fn link(&mut self, index: u32) -> Result<(), SearchError> {
        let (row, col) = (usize::from(self.tiles[index as usize].row), usize::from(self.tiles[index as usize].col));
        let (mut neighbours, mut around) = ([0; 4], [Doorways::default(); 4]);
        for (side, direction) in Direction::ALL.into_iter().enumerate() {
            let (down, right) = direction.offset();
            neighbours[side] = self.tile_at(row.wrapping_add_signed(down), col.wrapping_add_signed(right))?;
            around[side] = self.tiles[neighbours[side] as usize].doorways;
        }
        let tile = &mut self.tiles[index as usize];
        tile.ways = Ways::new(tile.doorways, around, index == 0);
        tile.neighbours = neighbours;
        tile.is_linked = true;
        Ok(())
    }

    #[inline]
    fn tile_at(&mut self, row: usize, col: usize) -> Result<u32, SearchError> {
        let entry = row * self.width + col;
        if self.directory[entry] == 0 {
            if self.tiles.len() == self.tiles.capacity() {
                let more = self.tiles.len().min(self.most_tiles.saturating_sub(self.tiles.len()));
                self.tiles.try_reserve_exact(more).ok().filter(|()| more > 0).ok_or(OUT_OF_MEMORY)?;
            }
            let (doorways, below) = (self.cut(row, col), [UNSTACKED; 3]);
            self.tiles.push(Tile { below, row: row as u16, col: col as u16, doorways, ..Tile::default() });
            self.directory[entry] = self.tiles.len() as u32;
        }
        Ok(self.directory[entry] - 1)
    }

    fn cut(&self, row: usize, col: usize) -> Doorways {
        let Labyrinth { rows, cols, blocks, .. } = self.labyrinth;
        // In the margin these wrap round, to cells outside the labyrinth.
        let (top, left) = ((row * SIDE).wrapping_sub(self.margin.row), (col * SIDE).wrapping_sub(self.margin.col));
        if top < rows.saturating_sub(SIDE - 1) && left < cols.saturating_sub(SIDE - 1) {
            return Doorways::new(|row| blocks[(top + row) * cols + left..].first_chunk().copied().unwrap_or_default());
        }
        let doors_at =
            |row: usize, col: usize| self.labyrinth.doors(Cell::new(top.wrapping_add(row), left.wrapping_add(col)));
        Doorways::new(|row| std::array::from_fn(|col| doors_at(row, col).unwrap_or(Doors::NONE)))
    }
}
