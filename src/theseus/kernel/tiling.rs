//! Where a labyrinth is cut into tiles.
//!
//! The cuts are placed so that the target is the bottom right cell of its tile. Within any tile, the same two
//! directions then lead towards the target from every cell. A ring of doorless tiles surrounds the labyrinth.

use super::passages::Passages;
use super::planes::{LAST_BIT, Planes, SIDE};
use super::window::{WINDOW, Window};
use crate::grid::{Cell, Direction};
use crate::prefetch::prefetch;
use crate::theseus::{Doors, Labyrinth, Position};

/// Tiles are numbered in bands of this many rows.
const BAND: usize = 4;

/// The row and the column of a tile.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct TilePosition {
    pub row: u16,
    pub col: u16,
}

impl TilePosition {
    #[inline]
    pub fn beside(self, direction: Direction) -> Self {
        let (down, right) = direction.offset();
        Self {
            row: self.row.wrapping_add_signed(down as i16),
            col: self.col.wrapping_add_signed(right as i16),
        }
    }
}

/// The direction in which a front runs.
///
/// The backward front has its planes [swapped](Planes::swapped). Undoing a press then looks like a press, and is free
/// from an even plane, so the same code serves both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sense {
    Forward,
    Backward,
}

/// Which steps are free in a tile.
#[derive(Clone, Copy, Default)]
pub(super) struct Slope {
    /// A bit for each direction: one of the two vertical ones, and one of the others.
    within: u8,
    /// A bit for each free step to a neighbouring tile. From the target's row or column, two opposite ones are alike.
    beyond: u8,
}

impl Slope {
    #[inline(always)]
    pub fn is_free_within(self, direction: Direction) -> bool {
        self.within >> direction as u8 & 1 == 1
    }

    #[inline(always)]
    pub fn is_free_beyond(self, direction: Direction) -> bool {
        self.beyond >> direction as u8 & 1 == 1
    }
}

#[derive(Clone, Copy)]
pub(super) struct Tiling<'a> {
    pub labyrinth: &'a Labyrinth,
    start: Position,
    pub target: TilePosition,
    /// How far the labyrinth lies from the top left corner of the tiles.
    margin: Cell,
    height: usize,
    width: usize,
}

impl<'a> Tiling<'a> {
    pub fn new(labyrinth: &'a Labyrinth, start: Position) -> Self {
        let margin_for = |target: usize| 2 * SIDE - 1 - target % SIDE;
        let margin = Cell::new(margin_for(labyrinth.target.row), margin_for(labyrinth.target.col));
        let height = (margin.row + labyrinth.rows).div_ceil(SIDE) + 1;
        let width = (margin.col + labyrinth.cols).div_ceil(SIDE) + 1;
        let uncut = Self {
            labyrinth,
            start,
            target: TilePosition::default(),
            margin,
            height,
            width,
        };
        Self {
            target: uncut.locate(labyrinth.target).0,
            ..uncut
        }
    }

    pub fn tile_count(&self) -> usize {
        self.height.next_multiple_of(BAND) * self.width
    }

    pub fn half_perimeter(&self) -> usize {
        self.height + self.width
    }

    /// Tiles that lie close together get close numbers.
    #[inline]
    pub fn number_of(&self, at: TilePosition) -> usize {
        let row = usize::from(at.row);
        let col = usize::from(at.col);
        (row / BAND * self.width + col) * BAND + row % BAND
    }

    /// The tile that holds `cell`, and the cell's bit.
    #[inline]
    pub fn locate(&self, cell: Cell) -> (TilePosition, usize) {
        let row = cell.row + self.margin.row;
        let col = cell.col + self.margin.col;
        (
            TilePosition {
                row: (row / SIDE) as u16,
                col: (col / SIDE) as u16,
            },
            col % SIDE * SIDE + row % SIDE,
        )
    }

    /// The tile in which a front begins, and the planes of its first positions.
    pub fn origin(&self, sense: Sense) -> (TilePosition, [u64; 4]) {
        let (at, bit) = self.locate(self.start.cell());
        match sense {
            Sense::Forward => (
                at,
                [0, 1, 2, 3].map(|turns| u64::from(turns == self.start.turns()) << bit),
            ),
            Sense::Backward => (self.target, [1 << LAST_BIT; 4]),
        }
    }

    #[inline(always)]
    pub fn slope_at(&self, TilePosition { row, col }: TilePosition, sense: Sense) -> Slope {
        let free = |leads_to_target: [bool; 4]| {
            leads_to_target.iter().rfold(0, |bits, &leads| {
                bits << 1 | u8::from(leads == (sense == Sense::Forward))
            })
        };
        let target = self.target;
        Slope {
            within: free([row > target.row, col <= target.col, row <= target.row, col > target.col]),
            beyond: free([row > target.row, col < target.col, row < target.row, col > target.col]),
        }
    }

    #[inline(always)]
    pub fn passages_at<P: Planes>(&self, at: TilePosition, sense: Sense) -> Passages<P> {
        let Labyrinth { rows, cols, blocks, .. } = self.labyrinth;
        let Cell { row: top, col: left } = self.corner_of(at);
        let copy: [[Doors; WINDOW]; WINDOW];
        let (blocks, stride) = if top < rows.saturating_sub(WINDOW - 1) && left < cols.saturating_sub(WINDOW - 1) {
            (&blocks[top * cols + left..], *cols)
        } else {
            copy = self.padded(top, left);
            (copy.as_flattened(), WINDOW)
        };
        let mut window = Window([&[Doors::NONE; WINDOW]; WINDOW]);
        for (number, row) in window.0.iter_mut().enumerate() {
            *row = blocks[number * stride..]
                .first_chunk()
                .expect("the window lies within the blocks");
        }
        let passages = Passages::new(&window, at == self.locate(self.start.cell()).0);
        if sense == Sense::Forward {
            passages
        } else {
            passages.reversed()
        }
    }

    /// Prefetches the blocks that [`passages_at`](Self::passages_at) will read.
    #[inline(always)]
    pub fn prefetch(&self, at: TilePosition) {
        let Labyrinth { cols, blocks, .. } = self.labyrinth;
        let corner = self.corner_of(at);
        let middle = corner
            .row
            .wrapping_mul(*cols)
            .wrapping_add(corner.col)
            .wrapping_add(SIDE / 2);
        for row in 0..WINDOW {
            prefetch(blocks, middle.wrapping_add(row * cols), 1);
        }
    }

    /// The top left cell of a tile's window. In the margin it wraps round, to a cell outside the labyrinth.
    #[inline(always)]
    fn corner_of(&self, at: TilePosition) -> Cell {
        let before = |line: u16, margin: usize| (usize::from(line) * SIDE).wrapping_sub(margin + 1);
        Cell::new(before(at.row, self.margin.row), before(at.col, self.margin.col))
    }

    /// A window that reaches beyond the labyrinth, with doorless blocks there.
    #[cold]
    fn padded(&self, top: usize, left: usize) -> [[Doors; WINDOW]; WINDOW] {
        let doors_at = |row: usize, col: usize| {
            self.labyrinth
                .doors(Cell::new(top.wrapping_add(row), left.wrapping_add(col)))
        };
        std::array::from_fn(|row| std::array::from_fn(|col| doors_at(row, col).unwrap_or(Doors::NONE)))
    }
}
