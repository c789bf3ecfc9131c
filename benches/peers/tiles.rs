//! The 15-puzzle and its kin as plain problems. The goal is 0 1 2 …, with 0 the blank.

use pathfinding::prelude as peer;
use puzzle_search::SearchProblem;

/// One of the two hardest 8-puzzles: 31 moves.
pub const EIGHT: Tiles<3, 9> = Tiles([8, 7, 6, 0, 4, 1, 2, 5, 3]);
/// An odd permutation, so that the search sees all 1,814,400 states.
pub const ODD_NINE: Tiles<5, 10> = Tiles([0, 1, 2, 3, 4, 5, 6, 7, 9, 8]);
/// Instances 12, 19, 31, 42 and 48 of Richard Korf, "Depth-first iterative-deepening", 1985.
pub const KORF: [Tiles<4, 16>; 5] = [
    Tiles([14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15]),
    Tiles([7, 11, 8, 3, 14, 0, 6, 15, 1, 4, 13, 9, 5, 12, 2, 10]),
    Tiles([12, 8, 15, 13, 1, 0, 5, 4, 6, 3, 2, 11, 9, 7, 14, 10]),
    Tiles([4, 5, 7, 2, 9, 14, 12, 13, 0, 3, 6, 11, 8, 1, 15, 10]),
    Tiles([8, 11, 4, 6, 7, 3, 10, 9, 2, 12, 15, 13, 0, 1, 5, 14]),
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// Four bits a cell.
    packed: u64,
    blank: u8,
    manhattan: u8,
}

pub struct Tiles<const COLS: u8, const CELLS: usize>([u8; CELLS]);

impl<const COLS: u8, const CELLS: usize> Tiles<COLS, CELLS> {
    /// The Manhattan distance of each tile from its goal, on each cell.
    const AWAY: [[u8; 16]; 16] = {
        let mut away = [[0; 16]; 16];
        let mut entry = 16;
        while entry < 256 {
            let tile = (entry / 16) as u8;
            let cell = (entry % 16) as u8;
            away[entry / 16][entry % 16] = (tile / COLS).abs_diff(cell / COLS) + (tile % COLS).abs_diff(cell % COLS);
            entry += 1;
        }
        away
    };

    #[inline]
    fn slide(
        Position {
            packed,
            blank,
            manhattan,
        }: Position,
        direction: u8,
    ) -> Option<Position> {
        let cell = match direction {
            0 => blank.checked_sub(COLS)?,
            1 => (blank % COLS > 0).then(|| blank - 1)?,
            2 => (blank % COLS < COLS - 1).then(|| blank + 1)?,
            _ => Some(blank + COLS).filter(|&cell| usize::from(cell) < CELLS)?,
        };
        let tile = packed >> (4 * cell) & 15;
        let away = |cell: u8| Self::AWAY[tile as usize][usize::from(cell % 16)];
        let packed = packed - (tile << (4 * cell)) + (tile << (4 * blank));
        Some(Position {
            packed,
            blank: cell,
            manhattan: manhattan + away(blank) - away(cell),
        })
    }

    fn slides(&from: &Position) -> impl Iterator<Item = Position> + use<COLS, CELLS> {
        (0..4).filter_map(move |direction| Self::slide(from, direction))
    }

    pub fn peer_bfs(&self) -> Option<usize> {
        peer::bfs(&self.start(), Self::slides, |at| self.is_goal(at)).map(|path| path.len() - 1)
    }

    pub fn peer_ida_star(&self) -> Option<usize> {
        let slides = |at: &Position| Self::slides(at).map(|next| (next, 1));
        peer::idastar(&self.start(), slides, |at| self.heuristic(at), |at| self.is_goal(at))
            .map(|(path, _)| path.len() - 1)
    }
}

impl<const COLS: u8, const CELLS: usize> SearchProblem for Tiles<COLS, CELLS> {
    type State = Position;
    type Move = u8;

    fn start(&self) -> Position {
        Position {
            packed: self
                .0
                .iter()
                .rev()
                .fold(0, |packed, &tile| packed << 4 | u64::from(tile)),
            blank: self.0.iter().take_while(|&&tile| tile != 0).count() as u8,
            manhattan: self
                .0
                .iter()
                .enumerate()
                .map(|(cell, &tile)| Self::AWAY[usize::from(tile)][cell])
                .sum(),
        }
    }
    fn is_goal(&self, at: &Position) -> bool {
        at.manhattan == 0
    }
    fn successors(&self, &at: &Position, mut emit: impl FnMut(u8, Position)) {
        for direction in 0..4 {
            if let Some(next) = Self::slide(at, direction) {
                emit(direction, next);
            }
        }
    }
    fn is_reversible(&self) -> bool {
        true
    }
    fn heuristic(&self, at: &Position) -> u32 {
        at.manhattan.into()
    }
}
