//! Solves a Sokoban level in the fewest pushes. A push cannot be undone, so this shows dead ends and predecessors.
//!
//! `cargo run --release --example sokoban [FILE]`. In the answer, `urdl` are steps and `URDL` pushes.

use pathfinding::prelude::{bfs, bfs_reach, dijkstra_all};
use puzzle_search::{Search, SearchError, SearchProblem, Solution};
use std::error::Error;
use std::process::ExitCode;

const SAMPLE: &str = "#######\n#  .  #\n# $$# #\n#.@$ .#\n#######";
const MAX_SIDE: usize = 100;
/// A proof gets so many expansions. A level that needs more gets any solution.
const PROOF_STATES: usize = 1_000_000;
const MAX_MEMORY: usize = 1 << 30;

/// A cell's place in reading order, in rows of `MAX_SIDE + 2` with a border of walls.
type Cell = u16;
const PITCH: i16 = MAX_SIDE as i16 + 2;
const STEPS: [(char, i16); 4] = [('u', -PITCH), ('r', 1), ('d', PITCH), ('l', -1)];

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    /// In rising order, as the boxes look alike.
    boxes: Vec<Cell>,
    player: Cell,
}

struct Level {
    start: State,
    targets: Vec<Cell>,
    is_floor: Vec<bool>,
    /// The pushes from each cell to the nearest target, for a box that is alone.
    pushes: Vec<Option<u32>>,
}

impl Level {
    fn parse(text: &str) -> Result<Self, String> {
        let mut is_floor = vec![false; (MAX_SIDE + 2).pow(2)];
        let (mut boxes, mut targets, mut players): (Vec<Cell>, Vec<Cell>, Vec<Cell>) = Default::default();
        let rows = (1..)
            .zip(text.lines())
            .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with(';'));
        for (row, (number, line)) in rows.enumerate() {
            for (col, symbol) in line.trim_end().chars().enumerate() {
                if row.max(col) >= MAX_SIDE || !"#@+$*. -_".contains(symbol) {
                    let expected =
                        format!("one of # @ + $ * . and space, up to {MAX_SIDE} to a side; `;` opens a comment");
                    return Err(format!(
                        "line {number}, column {}: found {symbol:?}; expected {expected}",
                        col + 1
                    ));
                }
                let cell = ((row + 1) * (MAX_SIDE + 2) + col + 1) as Cell;
                is_floor[usize::from(cell)] = symbol != '#';
                for (cells, symbols) in [(&mut boxes, "$*"), (&mut targets, ".*+"), (&mut players, "@+")] {
                    cells.extend(symbols.contains(symbol).then_some(cell));
                }
            }
        }
        if players.len() != 1 || boxes.len() != targets.len() {
            let found = format!(
                "players: {}, boxes: {}, targets: {}",
                players.len(),
                boxes.len(),
                targets.len()
            );
            return Err(format!(
                "found {found}; expected one level, with one player and a target for each box"
            ));
        }
        let mut level = Self {
            start: State {
                boxes,
                player: players[0],
            },
            targets,
            is_floor,
            pushes: Vec::new(),
        };
        let pulls = |from: &Option<Cell>| -> Vec<(Option<Cell>, u32)> {
            let Some(cell) = *from else {
                return level.targets.iter().map(|&target| (Some(target), 0)).collect();
            };
            let pulled = |&(_, step): &(char, i16)| {
                level
                    .free(&[], cell, step)
                    .filter(|&to| level.free(&[], to, step).is_some())
            };
            STEPS.iter().filter_map(pulled).map(|to| (Some(to), 1)).collect()
        };
        let reached = dijkstra_all(&None, pulls);
        level.pushes = (0..level.is_floor.len())
            .map(|cell| reached.get(&Some(cell as Cell)).map(|way| way.1))
            .collect();
        Ok(level)
    }

    /// The cell one `step` from `cell`, if it is floor with no box.
    fn free(&self, boxes: &[Cell], cell: Cell, step: i16) -> Option<Cell> {
        Some(cell.wrapping_add_signed(step)).filter(|next| self.is_floor[usize::from(*next)] && !boxes.contains(next))
    }

    fn neighbours(&self, boxes: &[Cell], cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        STEPS
            .map(|(_, step)| self.free(boxes, cell, step))
            .into_iter()
            .flatten()
    }

    /// Where the player can walk, each with a step towards a box.
    fn beside_boxes(&self, state: &State) -> impl Iterator<Item = (Cell, i16)> {
        let cells = bfs_reach(state.player, |&cell| self.neighbours(&state.boxes, cell));
        let pairs = cells.flat_map(|cell| STEPS.map(|(_, step)| (cell, step)));
        pairs.filter(|&(cell, step)| state.boxes.contains(&cell.wrapping_add_signed(step)))
    }

    /// The solution with the walks between its pushes.
    fn letters(&self, solution: &Solution<State, (Cell, i16)>) -> String {
        let letter = |step: i16| STEPS.iter().find(|pair| pair.1 == step).map_or('?', |pair| pair.0);
        let mut letters = String::new();
        for (state, &(from, step)) in solution.states().iter().zip(solution.moves()) {
            let walk = bfs(
                &state.player,
                |&cell| self.neighbours(&state.boxes, cell),
                |&cell| cell == from,
            );
            letters.extend(
                walk.unwrap_or_default()
                    .windows(2)
                    .map(|pair| letter(pair[1] as i16 - pair[0] as i16)),
            );
            letters.push(letter(step).to_ascii_uppercase());
        }
        letters
    }
}

fn moved(boxes: &[Cell], from: Cell, to: Cell, player: Cell) -> State {
    let mut boxes: Vec<Cell> = boxes.iter().map(|&cell| if cell == from { to } else { cell }).collect();
    boxes.sort_unstable();
    State { boxes, player }
}

impl SearchProblem for Level {
    type State = State;
    /// Where the player stands for a push, and its step.
    type Move = (Cell, i16);

    fn start(&self) -> State {
        self.start.clone()
    }
    fn is_goal(&self, state: &State) -> bool {
        state.boxes == self.targets
    }
    fn successors(&self, state: &State, mut emit: impl FnMut((Cell, i16), State)) {
        for (cell, step) in self.beside_boxes(state) {
            let from = cell.wrapping_add_signed(step);
            if let Some(to) = self.free(&state.boxes, from, step) {
                emit((cell, step), moved(&state.boxes, from, to, from));
            }
        }
    }
    /// Walking is free, so the first cell that the player can reach stands for them all.
    fn canonical(&self, state: State) -> State {
        let player = bfs_reach(state.player, |&cell| self.neighbours(&state.boxes, cell)).fold(Cell::MAX, Cell::min);
        State { player, ..state }
    }
    fn heuristic(&self, state: &State) -> u32 {
        state
            .boxes
            .iter()
            .filter_map(|&cell| self.pushes[usize::from(cell)])
            .sum()
    }
    fn is_dead_end(&self, state: &State) -> bool {
        state.boxes.iter().any(|&cell| self.pushes[usize::from(cell)].is_none())
    }
    fn has_predecessors(&self) -> bool {
        true
    }
    /// Backwards, the player pulls.
    fn predecessors(&self, state: &State, mut emit: impl FnMut(State, u32)) {
        for (cell, step) in self.beside_boxes(state) {
            if let Some(back) = self.free(&state.boxes, cell, -step) {
                emit(moved(&state.boxes, cell.wrapping_add_signed(step), cell, back), 1);
            }
        }
    }
    /// The last push leaves the player beside a box.
    fn goals(&self, mut emit: impl FnMut(State)) {
        let players = self
            .targets
            .iter()
            .flat_map(|&target| self.neighbours(&self.targets, target));
        players
            .chain((self.start.boxes == self.targets).then_some(self.start.player))
            .for_each(|player| {
                emit(State {
                    boxes: self.targets.clone(),
                    player,
                })
            });
    }
    fn heap_bytes(&self, state: &State) -> usize {
        size_of_val(&state.boxes[..])
    }
}

fn answer(level: &Level, proof_states: usize) -> Result<String, SearchError> {
    let search = || Search::new(level).max_memory(MAX_MEMORY);
    let (solution, verdict) = match search().max_states(proof_states).bidirectional() {
        Err(SearchError::Stopped(_)) => (
            search().first_solution()?,
            "too large for a proof, so perhaps not the fewest",
        ),
        proven => (proven?, "the fewest"),
    };
    Ok(solution.map_or("No solution.".into(), |found| {
        format!("{}\nPushes: {}, {verdict}.", level.letters(&found), found.steps())
    }))
}

fn run() -> Result<String, Box<dyn Error>> {
    let text: String = match std::env::args().nth(1) {
        Some(flag) if flag == "--help" || flag == "-h" => return Ok("Usage: sokoban [FILE]".into()),
        Some(path) => encoding_rs::UTF_8
            .decode(&std::fs::read(&path).map_err(|error| format!("{path}: {error}"))?)
            .0
            .into(),
        None => SAMPLE.into(),
    };
    Ok(answer(&Level::parse(&text)?, PROOF_STATES)?)
}

fn main() -> ExitCode {
    let result = run().inspect(|answer| println!("{answer}"));
    result
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |_| ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_letters_solve_the_level_with_a_proof_and_without() {
        let level = Level::parse(SAMPLE).unwrap();
        let fewest = puzzle_search::bfs(&level).unwrap().unwrap().steps();
        assert!(puzzle_search::audit(&level, 10_000).is_ok());
        assert!(
            answer(&level, PROOF_STATES)
                .unwrap()
                .ends_with(&format!("Pushes: {fewest}, the fewest."))
        );
        for proof_states in [PROOF_STATES, 1] {
            let mut state = level.start();
            for letter in answer(&level, proof_states).unwrap().lines().next().unwrap().chars() {
                let step = STEPS
                    .iter()
                    .find(|pair| pair.0 == letter.to_ascii_lowercase())
                    .unwrap()
                    .1;
                let next = state.player.wrapping_add_signed(step);
                assert!(level.is_floor[usize::from(next)] && state.boxes.contains(&next) == letter.is_uppercase());
                let beyond = if letter.is_uppercase() {
                    level.free(&state.boxes, next, step).unwrap()
                } else {
                    next
                };
                state = moved(&state.boxes, next, beyond, next);
            }
            assert!(level.is_goal(&state));
        }
        assert!(Level::parse("#@$?#").is_err_and(|error| error.starts_with("line 1, column 4")));
    }
}
