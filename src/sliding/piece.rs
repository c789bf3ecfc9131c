//! A named piece.

use crate::grid::{Cell, Direction};
use crate::sort::sort_by_key;
use crate::text::{Line, printable};

/// A piece on a board: a name, and the cells that it covers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    name: String,
    /// In reading order. On a [`Board`](super::Board) there is at least one, and they are connected.
    cells: Vec<Cell>,
}

/// The cells of a piece, as rows and columns from its first.
pub(crate) type Outline = Vec<(isize, isize)>;

impl Piece {
    pub(crate) fn new(name: impl Into<String>, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self {
            name: name.into(),
            cells: in_reading_order(cells.into_iter().collect()),
        }
    }

    /// A piece of this many rows and columns, with its top left cell at `origin`.
    pub(crate) fn rectangle(name: impl Into<String>, origin: Cell, (rows, cols): (usize, usize)) -> Self {
        let cell = |at: usize| {
            Cell::new(
                origin.row.saturating_add(at / cols),
                origin.col.saturating_add(at % cols),
            )
        };
        Self::new(name, (0..rows * cols).map(cell))
    }

    /// The symbol that the piece was written with, or the name that it was given. Several pieces may share one.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The cells that it covers, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Its first cell in reading order, which identifies it in a [`Move`](super::Move).
    pub fn origin(&self) -> Cell {
        self.cells[0]
    }

    /// The rows and the columns that it spans.
    pub fn size(&self) -> (usize, usize) {
        let Cell { row: top, col } = self.origin();
        let bottom = self.cells[self.cells.len() - 1].row;
        let mut left = col;
        let mut right = col;
        for cell in &self.cells {
            left = left.min(cell.col);
            right = right.max(cell.col);
        }
        (bottom - top + 1, right - left + 1)
    }

    pub(crate) fn covers(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    pub(crate) fn outline(&self) -> Outline {
        let Cell { row, col } = self.origin();
        self.cells
            .iter()
            .map(|cell| (cell.row as isize - row as isize, cell.col as isize - col as isize))
            .collect()
    }

    /// This piece with its first cell at `origin`, unless a coordinate would leave the range of `usize`.
    pub(crate) fn moved_to(&self, origin: Cell) -> Option<Self> {
        let first = self.origin();
        let mut moved = self.clone();
        for cell in &mut moved.cells {
            cell.row = origin.row.checked_add(cell.row - first.row)?;
            cell.col = origin.col.checked_add(cell.col)?.checked_sub(first.col)?;
        }
        Some(moved)
    }

    /// A cell that is not connected to the first.
    pub(crate) fn stray_cell(&self) -> Option<Cell> {
        let mut is_joined: Vec<bool> = vec![false; self.cells.len()];
        let mut waiting: Vec<Cell> = vec![self.origin()];
        while let Some(cell) = waiting.pop() {
            if let Ok(at) = self.cells.binary_search(&cell)
                && !std::mem::replace(&mut is_joined[at], true)
            {
                waiting.extend(Direction::ALL.iter().filter_map(|&direction| cell.step(direction)));
            }
        }
        Some(self.cells[is_joined.iter().position(|&is_joined| !is_joined)?])
    }

    pub(crate) fn is_rectangle(&self) -> bool {
        let (rows, cols) = self.size();
        rows * cols == self.cells.len()
    }

    /// Whether `direction` is along its long axis. A piece as wide as it is high has two.
    pub(crate) fn is_lengthwise(&self, direction: Direction) -> bool {
        let (rows, cols) = self.size();
        if matches!(direction, Direction::Up | Direction::Down) {
            rows >= cols
        } else {
            cols >= rows
        }
    }

    /// What a reader sees of its [`label`](Self::label).
    pub(super) fn visible_label(&self) -> String {
        Line::of(&self.label()).trim(" ").text.to_owned()
    }

    /// The name, without the characters that would disturb a terminal or an XML file.
    pub(super) fn label(&self) -> String {
        printable(&self.name)
    }
}

/// `cells` sorted, each of them once.
pub(super) fn in_reading_order(mut cells: Vec<Cell>) -> Vec<Cell> {
    sort_by_key(&mut cells, |&cell| cell);
    cells.dedup();
    cells
}
