//! The labyrinth's rules, on its glyphs.

use fastrand::Rng;
use puzzle_search::Solution;
use puzzle_search::grid::{Cell, Direction};
use puzzle_search::theseus::{Move, Position};

pub const GLYPHS: &str = "+-|^><vLRUD*";

type State = (usize, usize, u8);

pub struct Maze {
    pub rows: Vec<Vec<char>>,
    pub start: (usize, usize),
    pub target: (usize, usize),
}

fn turned(glyph: char) -> char {
    ">v<^>URDLU-|-"
        .split_once(glyph)
        .and_then(|(_, after)| after.chars().next())
        .unwrap_or(glyph)
}

impl Maze {
    pub fn random(rng: &mut Rng, rows: usize, cols: usize, glyphs: &str) -> Self {
        let [start, target] = [(); 2].map(|()| (rng.usize(..rows), rng.usize(..cols)));
        let mut row = || {
            (0..cols)
                .map(|_| char::from(glyphs.as_bytes()[rng.usize(..glyphs.len())]))
                .collect()
        };
        Self {
            rows: (0..rows).map(|_| row()).collect(),
            start,
            target,
        }
    }

    pub fn text(&self) -> String {
        let rows: Vec<String> = self.rows.iter().map(|row| row.iter().collect()).collect();
        let [start, target] = [self.start, self.target].map(|(row, col)| format!("{} {}", row + 1, col + 1));
        format!(
            "{} {}\n{}\n{start}\n{target}\n",
            rows.len(),
            self.rows[0].len(),
            rows.join("\n")
        )
    }

    fn after(&self, (row, col, turns): State, mv: Move) -> Option<State> {
        let (next, out, back) = match mv {
            Move::Rotate => return Some((row, col, (turns + 1) % 4)),
            Move::Walk(Direction::Up) => ((row.checked_sub(1)?, col), "+|^LRD", "+|vLRU"),
            Move::Walk(Direction::Down) => ((row + 1, col), "+|vLRU", "+|^LRD"),
            Move::Walk(Direction::Left) => ((row, col.checked_sub(1)?), "+-<RUD", "+->LUD"),
            Move::Walk(Direction::Right) => ((row, col + 1), "+->LUD", "+-<RUD"),
        };
        let glyph = |(row, col): (usize, usize)| {
            Some((0..turns).fold(*self.rows.get(row)?.get(col)?, |glyph, _| turned(glyph)))
        };
        (out.contains(glyph((row, col))?) && back.contains(glyph(next)?)).then_some((next.0, next.1, turns))
    }

    pub fn fewest_minutes(&self, turns: u8) -> Option<usize> {
        let moves = || Direction::ALL.map(Move::Walk).into_iter().chain([Move::Rotate]);
        let next = |&state: &State| moves().filter_map(move |mv| self.after(state, mv));
        let path = pathfinding::prelude::bfs(&(self.start.0, self.start.1, turns), next, |state| {
            (state.0, state.1) == self.target
        });
        path.map(|path| path.len() - 1)
    }

    /// Follows the moves, and checks the states and the end.
    pub fn replay(&self, turns: u8, solution: &Solution<Position, Move>) {
        let position = |(row, col, turns): State| Position::new(Cell::new(row, col), turns).unwrap();
        let mut state = (self.start.0, self.start.1, turns);
        assert_eq!(
            (solution.states()[0], solution.cost()),
            (position(state), solution.steps() as u64)
        );
        for (&mv, &listed) in solution.moves().iter().zip(&solution.states()[1..]) {
            state = self
                .after(state, mv)
                .unwrap_or_else(|| panic!("{mv} from {state:?} in\n{}", self.text()));
            assert_eq!(listed, position(state));
        }
        assert_eq!((state.0, state.1), self.target);
    }
}
