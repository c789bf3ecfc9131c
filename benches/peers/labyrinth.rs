//! Square labyrinths from corner to corner.

use puzzle_search::grid::{Cell, Direction};
use puzzle_search::theseus::{Doors, Labyrinth};

pub const FAMILIES: [&str; 5] = ["open", "three doors", "mixed", "sealed", "snake"];

pub fn family(name: &str, side: usize) -> Labyrinth {
    let last = side - 1;
    let mut rng = fastrand::Rng::with_seed(676);
    let mut block = |row: usize, col: usize| {
        let is_near_a_corner = !(12..=2 * last - 12).contains(&(row + col));
        let glyphs = match name {
            "sealed" if row + col == 2 * last - 1 => "*",
            "three doors" | "sealed" => "+LRUD",
            "mixed" if !is_near_a_corner => "+-|^><vLRUD*",
            "snake" if row % 2 == 1 && row < last && col != [last, 0][row / 2 % 2] => "*",
            _ => "+",
        };
        Doors::from_glyph(glyphs.as_bytes()[rng.usize(..glyphs.len())].into()).expect("a glyph")
    };
    let rows: Vec<Vec<Doors>> = (0..side)
        .map(|row| (0..side).map(|col| block(row, col)).collect())
        .collect();
    Labyrinth::new(rows, Cell::new(0, 0), Cell::new(last, last)).expect("a square")
}

/// The doors of each cell, as bits, inside a border of walls. A state is `4 * cell + turns`.
pub struct Peer {
    doors: Vec<u8>,
    width: u32,
}

impl Peer {
    pub fn new(labyrinth: &Labyrinth) -> Self {
        let width = labyrinth.cols() + 2;
        let bits = |doors: Doors| {
            Direction::ALL
                .iter()
                .rev()
                .fold(0, |bits, &side| bits << 1 | u8::from(doors.opens(side)))
        };
        let doors_at =
            |at: usize| labyrinth.doors(Cell::new((at / width).wrapping_sub(1), (at % width).wrapping_sub(1)));
        Self {
            doors: (0..width * width).map(|at| doors_at(at).map_or(0, bits)).collect(),
            width: width as u32,
        }
    }

    fn successors(&self, state: u32) -> impl Iterator<Item = u32> {
        let cell = state / 4;
        let turns = state % 4;
        let opens = move |cell: u32, side: u32| self.doors[cell as usize] >> ((side + 4 - turns) % 4) & 1 == 1;
        let neighbours = (0..).zip([cell - self.width, cell + 1, cell + self.width, cell - 1]);
        let walks = neighbours.filter(move |&(side, next)| opens(cell, side) && opens(next, side + 2));
        walks
            .map(move |(_, next)| 4 * next + turns)
            .chain([4 * cell + (turns + 1) % 4])
    }

    fn start(&self) -> u32 {
        4 * (self.width + 1)
    }

    fn is_goal(&self, state: u32) -> bool {
        state / 4 == (self.width - 2) * (self.width + 1)
    }

    pub fn bfs(&self) -> Option<usize> {
        let path = pathfinding::prelude::bfs(
            &self.start(),
            |&state| self.successors(state),
            |&state| self.is_goal(state),
        );
        path.map(|path| path.len() - 1)
    }

    pub fn astar(&self) -> Option<usize> {
        let successors = |&state: &u32| self.successors(state).map(|next| (next, 1));
        let manhattan = |&state: &u32| 2 * (self.width - 2) - state / 4 / self.width - state / 4 % self.width;
        let found = pathfinding::prelude::astar(&self.start(), successors, manhattan, |&state| self.is_goal(state));
        found.map(|(path, _)| path.len() - 1)
    }
}
