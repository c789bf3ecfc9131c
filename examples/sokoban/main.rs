//! Solves Sokoban levels in the fewest pushes. A push cannot be undone, so this shows dead ends and predecessors.
//!
//! `cargo run --release --example sokoban [FILE]` reads the file or the pipe, with one level or a collection. In an
//! answer, `urdl` are steps and `URDL` pushes.

mod titles;
mod xsb;

use pathfinding::prelude::{bfs, bfs_reach, dijkstra_all};
use puzzle_search::{Search, SearchError, SearchProblem, Solution};
use std::error::Error;
use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;
use xsb::{MAX_SIDE, Map};

const SAMPLE: &str = "Title: The built-in level\n#######\n#  .  #\n# $$# #\n#.@$ .#\n#######";

/// A proof gets this many expansions. A level that needs more gets any solution.
const PROOF_STATES: usize = 1_000_000;
const MAX_MEMORY: usize = 1 << 30;

/// A cell's index in reading order, in rows of `MAX_SIDE + 2` with a border of walls.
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
    fn new(map: &Map) -> Result<Self, String> {
        let mut is_floor = vec![false; (MAX_SIDE + 2).pow(2)];
        let mut symbols: Vec<(Cell, char)> = Vec::new();
        for (row, line) in map.rows.iter().enumerate() {
            for (col, symbol) in line.chars().enumerate() {
                let cell = (row + 1) * (MAX_SIDE + 2) + col + 1;
                is_floor[cell] = symbol != '#';
                symbols.push((cell as Cell, symbol));
            }
        }
        let cells_of = |wanted: &str| -> Vec<Cell> {
            symbols
                .iter()
                .filter(|&&(_, symbol)| wanted.contains(symbol))
                .map(|&(cell, _)| cell)
                .collect()
        };
        let boxes = cells_of("$*");
        let targets = cells_of(".*+");
        let players = cells_of("@+");
        if players.len() != 1 || boxes.len() != targets.len() {
            let found = format!(
                "players: {}, boxes: {}, targets: {}",
                players.len(),
                boxes.len(),
                targets.len()
            );
            return Err(format!(
                "line {}: found {found}; expected one player, and a target for each box",
                map.line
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
                });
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

/// Says what was read, and solves each level of `text`.
fn solve_all(text: &str, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let maps = xsb::maps(text)?;
    // A fault in the last level should not wait for the searches of all the others.
    maps.iter().try_for_each(|map| Level::new(map).map(drop))?;
    for (number, map) in (1..).zip(&maps) {
        let level = Level::new(map)?;
        let title = map
            .title
            .map_or(String::new(), |title| format!(" ({})", title.escape_debug()));
        let cols = map.rows.iter().map(String::len).max().unwrap_or(0);
        writeln!(
            out,
            "Level {number}{title}: {}x{cols}; boxes: {}.",
            map.rows.len(),
            level.targets.len()
        )?;
        writeln!(out, "{}", answer(&level, PROOF_STATES)?)?;
    }
    Ok(())
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut bytes = Vec::new();
    match std::env::args().nth(1).as_deref() {
        Some("--help" | "-h") => return Ok(writeln!(io::stdout(), "Usage: sokoban [FILE], or a pipe")?),
        None if io::stdin().is_terminal() => {}
        None | Some("-") => drop(io::stdin().read_to_end(&mut bytes)?),
        Some(path) => bytes = std::fs::read(path).map_err(|error| format!("{path}: {error}"))?,
    }
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let has_input = !bytes.is_empty() || std::env::args().len() > 1;
    solve_all(if has_input { &text } else { SAMPLE }, &mut io::stdout())
}

fn main() -> ExitCode {
    run()
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_letters_solve_the_level_with_a_proof_and_without() {
        let level = Level::new(&xsb::maps(SAMPLE).unwrap()[0]).unwrap();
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
    }

    fn said(text: &str) -> String {
        let mut out = Vec::new();
        solve_all(text, &mut out).map_or_else(|error| error.to_string(), |()| String::from_utf8(out).unwrap())
    }

    #[test]
    fn each_level_of_a_collection_is_named_and_solved() {
        let text = "; A pack\n\n#####\n#@$.#\n#####\nTitle: One\nAuthor: A. N. Other\nComment:\n# a #\nComment-End:\n\n\
                    Level 2\n######\n#.$ @#\n######\n  \n#####\n#.$@#\n#####\n";
        let expected = "Level 1 (One): 3x5; boxes: 1.\nR\nPushes: 1, the fewest.\n\
                        Level 2 (Level 2): 3x6; boxes: 1.\nlL\nPushes: 1, the fewest.\n\
                        Level 3: 3x5; boxes: 1.\nL\nPushes: 1, the fewest.\n";
        assert_eq!(said(text), expected);
        assert_eq!(said(&text.replace('\n', "\r\n")), expected);
    }

    #[test]
    fn a_title_goes_to_its_own_level_on_either_side() {
        let both = [Some("A"), Some("B")];
        for (layout, expected) in [
            ("Title: A\n%\nTitle: B\n%", both),
            ("%\nTitle: A\n%\nTitle: B", both),
            ("Title: Pack\n\n%\n\nTitle: A\n\n%\n\nTitle: B", both),
            ("; Pack\n\n; A\n\n%\n\n; B\n\n%", both),
            ("; Pack\n\n%\n; A\n\n%\n; B", both),
            ("%\n\nA\n\n%\n\nB", both),
            (
                "1\n%\nTitle: A\nWebsite: https://example.org\nDate created: 2020\n\n#2\n%\nTitle: B",
                both,
            ),
            ("%\nTitle: A\nA fine level\n\n%", [Some("A"), None]),
            ("%\n\nA or B\n\n%", [None, None]),
        ] {
            let text = layout.replace('%', "#####\n#@$.#\n#####");
            let titles: Vec<_> = xsb::maps(&text).unwrap().iter().map(|map| map.title).collect();
            assert_eq!(titles, expected, "{layout}");
        }
    }

    #[test]
    fn run_length_rows_are_decoded() {
        let plain = said("######\n#@ $.#\n######");
        for text in ["6#\n#@-$.#\n6#", "6#|#@-$.#|6#", "3#3#|\n#@ $.#|\n6#|"] {
            assert_eq!(said(text), plain, "{text}");
        }
        assert_eq!(xsb::maps("5#|#@$.#|5#\n5#|#.$@#|5#").unwrap().len(), 2);
        assert!(said("999999999999999999999#\n#@$.#").starts_with("line 1, column 22"));
        assert!(said("3(##)\n#@$.#").starts_with("line 1, column 2"));
    }

    #[test]
    fn a_row_of_spaces_is_floor() {
        assert!(said("#@#\n#$#\n   \n#.#\n###").ends_with("DD\nPushes: 2, the fewest.\n"));
    }

    #[test]
    fn a_fault_is_named_with_its_place() {
        assert!(said("#@$?#").starts_with("line 1, column 4"));
        assert!(said("#@$.#\npull: yes").starts_with("line 2: found the unknown key"));
        assert!(said("#@$.#\n\n#$.#").starts_with("line 3: found players: 0"));
    }
}
