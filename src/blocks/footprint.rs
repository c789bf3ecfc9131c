//! The cells that a piece covers, and how it gets from one origin to the next.
//!
//! Walls, gates, edges and the lengthwise rule are built into the steps of a [`Footprint`], so a search only tests sets of
//! cells against each other. A *track* is the footprints of one shape, one for each open cell that may be its origin.

use super::cell_set::CellSet;
use super::{MAX_CELLS, Metric};
use crate::grid::{Cell, Direction};
use crate::sliding::Board;

/// The distance between origins that no path joins.
pub(super) const UNREACHABLE: u16 = u16::MAX;

/// Numbers the cells that are not walls, in reading order, so that more boards fit a set of cells into one word.
pub(super) struct OpenCells {
    /// The cell of each number.
    pub cells: Vec<Cell>,
    /// The number of each cell, by its index on the board. Any other index gives 0.
    pub numbers: [u8; MAX_CELLS],
}

impl OpenCells {
    pub fn of(board: &Board) -> Self {
        let mut open = Self {
            cells: Vec::with_capacity(board.cell_count()),
            numbers: [0; MAX_CELLS],
        };
        for index in 0..board.cell_count() {
            let cell = Cell::nth(index, board.cols());
            if board.walls().binary_search(&cell).is_err() {
                open.numbers[index] = open.cells.len() as u8;
                open.cells.push(cell);
            }
        }
        open
    }

    pub fn set_of(&self, board: &Board, cells: &[Cell]) -> CellSet<4> {
        let mut set = CellSet::EMPTY;
        for &cell in cells {
            set.insert(self.numbers[board.index_of(cell)]);
        }
        set
    }

    /// What the piece covers from `origin`, if it may stand there.
    fn covered(&self, board: &Board, piece: usize, origin: Cell) -> Option<CellSet<4>> {
        let mut covers = CellSet::EMPTY;
        let cells = board.pieces()[piece].cells();
        for cell in cells {
            let cell = Cell::new(
                origin.row + cell.row - cells[0].row,
                (origin.col + cell.col).checked_sub(cells[0].col)?,
            );
            board
                .barrier(piece, cell)
                .is_none()
                .then(|| covers.insert(self.numbers[board.index_of(cell)]))?;
        }
        Some(covers)
    }

    /// The track of a piece of `board`.
    pub fn track(&self, board: &Board, piece: usize) -> Vec<Footprint<4>> {
        let mut track: Vec<Footprint<4>> = Vec::with_capacity(self.cells.len());
        for (number, &origin) in self.cells.iter().enumerate() {
            let covers = self.covered(board, piece, origin).unwrap_or(CellSet::EMPTY);
            track.push(Footprint {
                covers,
                enters: [CellSet::FULL; 4],
                steps: [number as u8; 4],
                step_sets: [CellSet::EMPTY; 4],
            });
        }
        for direction in Direction::ALL {
            if !board.may_go(piece, direction) {
                continue;
            }
            for (number, origin) in self.cells.iter().enumerate() {
                if let Some(next) = origin.step(direction)
                    && let Ok(next) = self.cells.binary_search(&next)
                    && track[number].is_legal()
                    && track[next].is_legal()
                {
                    track[number].steps[direction as usize] = next as u8;
                    track[number].step_sets[direction as usize].insert(next as u8);
                    track[number].enters[direction as usize] = track[next].covers.without(&track[number].covers);
                }
            }
        }
        track
    }
}

#[derive(Clone, Copy)]
pub(super) struct Footprint<const WORDS: usize> {
    /// Empty where the piece may not stand.
    pub covers: CellSet<WORDS>,
    /// For a step in each direction, the cells that the piece newly covers, and its new origin. Where there is no step,
    /// these are all cells and its own origin.
    enters: [CellSet<WORDS>; 4],
    steps: [u8; 4],
    /// Each of the `steps` as a set, which saves the search a shift.
    step_sets: [CellSet<WORDS>; 4],
}

impl<const WORDS: usize> Footprint<WORDS> {
    pub fn is_legal(&self) -> bool {
        self.covers.meets(&CellSet::FULL)
    }

    /// The origins one step away for which the `others` leave room.
    #[inline(always)]
    fn free_steps(&self, others: &CellSet<WORDS>) -> CellSet<WORDS> {
        let mut free = CellSet::EMPTY;
        for direction in 0..4 {
            free = free.union_if(&self.step_sets[direction], !self.enters[direction].meets(others));
        }
        free
    }

    /// Does not branch.
    #[inline]
    pub fn can_move(&self, taken: &CellSet<WORDS>) -> bool {
        let [up, right, down, left] = &self.enters;
        !(up.meets(taken) & right.meets(taken) & down.meets(taken) & left.meets(taken))
    }
}

/// The same footprints in fewer words.
pub(super) fn narrowed<const WORDS: usize>(footprints: &[Footprint<4>]) -> Vec<Footprint<WORDS>> {
    let mut narrow: Vec<Footprint<WORDS>> = Vec::with_capacity(footprints.len());
    for &Footprint {
        covers,
        enters,
        steps,
        step_sets,
    } in footprints
    {
        narrow.push(Footprint {
            covers: covers.narrowed(),
            enters: enters.map(CellSet::narrowed),
            steps,
            step_sets: step_sets.map(CellSet::narrowed),
        });
    }
    narrow
}

/// The number of moves from each origin to the nearest of `goals`, for a piece alone on the board. Every move can be
/// undone.
pub(super) fn distances(track: &[Footprint<4>], goals: &[u8], metric: Metric) -> Vec<u16> {
    let mut distances: Vec<u16> = vec![UNREACHABLE; track.len()];
    let mut queue: Vec<u8> = Vec::with_capacity(track.len());
    for &goal in goals {
        distances[usize::from(goal)] = 0;
        queue.push(goal);
    }
    let mut done: usize = 0;
    while let Some(&from) = queue.get(done) {
        let mut onward = destinations(track, from, &CellSet::EMPTY, metric);
        while let Some(next) = onward.pop() {
            if distances[usize::from(next)] == UNREACHABLE {
                distances[usize::from(next)] = distances[usize::from(from)] + 1;
                queue.push(next);
            }
        }
        // In the piece metric, one move reaches every origin that is connected to a goal.
        done += 1;
        if metric == Metric::Piece && done == goals.len() {
            break;
        }
    }
    distances
}

/// All the origins that a piece at `from` could reach alone on the board.
pub(super) fn reach<const WORDS: usize>(track: &[Footprint<WORDS>], from: u8) -> CellSet<4> {
    let mut origins = CellSet::EMPTY;
    origins.0[..WORDS].copy_from_slice(&destinations(track, from, &CellSet::EMPTY, Metric::Piece).0);
    origins.insert(from);
    origins
}

/// The origins that one move can take the piece at `from` to, among the cells of the `others`.
#[inline(always)]
pub(super) fn destinations<const WORDS: usize>(
    track: &[Footprint<WORDS>],
    from: u8,
    others: &CellSet<WORDS>,
    metric: Metric,
) -> CellSet<WORDS> {
    let at = |origin: u8| &track[usize::from(origin)];
    let mut goal_cell = CellSet::EMPTY;
    goal_cell.insert(from);
    let mut reached = at(from).free_steps(others).union(&goal_cell);
    match metric {
        Metric::Step => {}
        Metric::Slide => {
            for direction in 0..4 {
                let mut previous = from;
                let mut origin = at(from).steps[direction];
                while origin != previous && !at(origin).covers.meets(others) {
                    reached.insert(origin);
                    previous = origin;
                    origin = at(origin).steps[direction];
                }
            }
        }
        Metric::Piece => {
            let mut front = reached.without(&goal_cell);
            while let Some(origin) = front.pop() {
                let fresh = at(origin).free_steps(others).without(&reached);
                front = front.union(&fresh);
                reached = reached.union(&fresh);
            }
        }
    }
    reached.without(&goal_cell)
}
