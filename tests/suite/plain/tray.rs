//! Sliding blocks on a grid of characters, with nothing merged.

use fastrand::Rng;
use puzzle_search::grid::{Cell, Direction};
use puzzle_search::sliding::{Metric, Move};
use std::collections::BTreeSet;
use std::fmt;

pub const CLASSIC: &str = "HAAI/HAAI/JBBK/JNOK/P..Q";
pub const METRICS: [Metric; 3] = [Metric::Piece, Metric::Slide, Metric::Step];

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub metric: Metric,
    pub lengthwise: bool,
}

impl Rules {
    pub fn free(metric: Metric) -> Self {
        Self {
            metric,
            lengthwise: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tray(pub Vec<Vec<char>>);

impl fmt::Display for Tray {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(String::from_iter).collect::<Vec<_>>().join("/"))
    }
}

impl Tray {
    pub fn new(text: &str) -> Self {
        Self(text.split('/').map(|row| row.chars().collect()).collect())
    }

    /// A Huarong layout with Cao Cao as `A`, and at least this many blanks.
    pub fn huarong(rng: &mut Rng, blanks: usize) -> Self {
        let mut tray = Self(vec![vec!['.'; 4]; 5]);
        let mut names = 'A'..;
        let mut size = (2, 2);
        while tray.cells_of('.').len() > blanks {
            let row = rng.usize(..=5 - size.0);
            let col = rng.usize(..=4 - size.1);
            let cells: Vec<_> = (0..size.0 * size.1)
                .map(|at| (row + at / size.1, col + at % size.1))
                .collect();
            if cells.iter().all(|&(row, col)| tray.0[row][col] == '.')
                && tray.cells_of('.').len() >= blanks + cells.len()
            {
                let name = names.next().unwrap();
                for (row, col) in cells {
                    tray.0[row][col] = name;
                }
            }
            size = [(1, 1), (1, 2), (2, 1), (1, 2), (2, 1)][rng.usize(..5)];
        }
        tray
    }

    /// A board with walls and pieces of any connected shape.
    pub fn random(rng: &mut Rng, rows: usize, cols: usize, pieces: usize) -> Self {
        let mut tray = Self(vec![vec!['.'; cols]; rows]);
        for name in std::iter::repeat_n('#', rng.usize(..3)).chain(('A'..='Z').chain('α'..).take(pieces)) {
            let Some(mut cell) = rng.choice(tray.cells_of('.')) else {
                break;
            };
            for _ in 0..=rng.usize(..if name == '#' { 1 } else { 5 }) {
                tray.0[cell.row][cell.col] = name;
                cell = cell
                    .step(Direction::ALL[rng.usize(..4)])
                    .filter(|&next| tray.at(next) == Some('.'))
                    .unwrap_or(cell);
            }
        }
        tray
    }

    fn at(&self, cell: Cell) -> Option<char> {
        self.0.get(cell.row)?.get(cell.col).copied()
    }

    pub fn cells_of(&self, name: char) -> Vec<Cell> {
        let cells = (0..self.0.len()).flat_map(|row| (0..self.0[0].len()).map(move |col| Cell::new(row, col)));
        cells.filter(|&cell| self.at(cell) == Some(name)).collect()
    }

    pub fn names(&self) -> BTreeSet<char> {
        self.0
            .iter()
            .flatten()
            .copied()
            .filter(|name| name.is_alphabetic())
            .collect()
    }

    /// The same with only the pieces for which `keep` holds.
    pub fn showing(&self, keep: impl Fn(char) -> bool) -> Self {
        Self(
            self.0
                .iter()
                .map(|row| row.iter().map(|&name| if keep(name) { name } else { '.' }).collect())
                .collect(),
        )
    }

    fn nudged(&self, name: char, direction: Direction, rules: Rules) -> Option<Self> {
        let cells = self.cells_of(name);
        let span = |of: fn(&Cell) -> usize| cells.iter().map(of).collect::<BTreeSet<_>>().len();
        let height = span(|cell| cell.row);
        let width = span(|cell| cell.col);
        let is_across = if matches!(direction, Direction::Up | Direction::Down) {
            width > height
        } else {
            height > width
        };
        let mut next = self.showing(|other| other != name);
        for cell in cells {
            let cell = cell.step(direction).filter(|&cell| next.at(cell) == Some('.'))?;
            next.0[cell.row][cell.col] = name;
        }
        (!(rules.lengthwise && is_across)).then_some(next)
    }

    fn moves_of(&self, name: char, rules: Rules) -> Vec<Self> {
        let nudges = |tray: &Self| {
            Direction::ALL
                .map(|direction| tray.nudged(name, direction, rules))
                .into_iter()
                .flatten()
        };
        let slide = |direction| {
            std::iter::successors(Some(self.clone()), move |tray| tray.nudged(name, direction, rules)).skip(1)
        };
        match rules.metric {
            Metric::Step => nudges(self).collect(),
            Metric::Slide => Direction::ALL.into_iter().flat_map(slide).collect(),
            _ => pathfinding::prelude::bfs_reach(self.clone(), nudges).skip(1).collect(),
        }
    }

    pub fn moves(&self, rules: Rules) -> Vec<(Move, Self)> {
        let mut moves = Vec::new();
        for name in self.names() {
            for next in self.moves_of(name, rules) {
                moves.push((Move::new(self.cells_of(name)[0], next.cells_of(name)[0]).unwrap(), next));
            }
        }
        moves
    }

    fn meets(&self, goal: &Self) -> bool {
        goal.names()
            .into_iter()
            .all(|name| self.cells_of(name) == goal.cells_of(name))
    }

    pub fn fewest_moves(&self, goal: &Self, rules: Rules) -> Option<usize> {
        let next = |tray: &Self| tray.moves(rules).into_iter().map(|(_, next)| next);
        pathfinding::prelude::bfs(self, next, |tray| tray.meets(goal)).map(|path| path.len() - 1)
    }

    /// Follows the moves, and checks the end.
    pub fn replay(&self, moves: &[Move], goal: &Self, rules: Rules) {
        let end = moves.iter().fold(self.clone(), |tray, mv| {
            let name = tray.at(mv.origin()).unwrap();
            assert_eq!(tray.cells_of(name)[0], mv.origin());
            let next = tray
                .moves_of(name, rules)
                .into_iter()
                .find(|next| next.cells_of(name)[0] == mv.destination());
            next.unwrap_or_else(|| panic!("{mv} on {tray} under {rules:?}"))
        });
        assert!(end.meets(goal), "{self} ends as {end}, not {goal}");
    }
}
