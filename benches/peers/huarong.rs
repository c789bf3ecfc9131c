//! Huarong Road on a bitboard made for it, in piece moves, with interchangeable pieces merged.

use puzzle_search::huarong::Puzzle;

/// A row takes five bits, so that a shift sideways falls into the gap between rows.
const ROW: u32 = 5;
const BOARD: u32 = 0b01111_01111_01111_01111_01111;
/// The cells of Cao Cao, a lying general, a standing one and a soldier, from the first.
const SHAPES: [u32; 4] = [0b11 | 0b11 << ROW, 0b11, 1 | 1 << ROW, 1];
const EXIT: u32 = 1 << (3 * ROW + 1);

/// For each shape, the first cells of its pieces.
pub type State = [u32; 4];

pub fn start(puzzle: &Puzzle) -> State {
    let mut state = [0; 4];
    for piece in puzzle.board().pieces() {
        let cells: u32 = piece
            .cells()
            .iter()
            .map(|cell| 1 << (cell.row as u32 * ROW + cell.col as u32))
            .sum();
        let shape = SHAPES
            .iter()
            .position(|&shape| shape == cells >> cells.trailing_zeros())
            .expect("a legal shape");
        state[shape] |= 1 << cells.trailing_zeros();
    }
    state
}

fn singles(set: u32) -> impl Iterator<Item = u32> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests
        .take_while(|&rest| rest != 0)
        .map(|rest| 1 << rest.trailing_zeros())
}

fn spread(cells: u32) -> u32 {
    cells | cells << 1 | cells >> 1 | cells << ROW | cells >> ROW
}

/// Two blanks never allow more than twelve moves.
fn successors(state: &State) -> impl Iterator<Item = State> + use<> {
    let blanks = state
        .iter()
        .zip(SHAPES)
        .fold(BOARD, |blanks, (firsts, shape)| blanks ^ (firsts * shape));
    let mut found = [*state; 12];
    let mut count = 0;
    for (kind, shape) in SHAPES.into_iter().enumerate() {
        for first in singles(state[kind]).filter(|first| (first * shape) & spread(blanks) != 0) {
            let free = blanks | (first * shape);
            let fits = singles(shape).fold(BOARD, |fits, part| fits & free >> part.trailing_zeros());
            for to in singles(spread(spread(first) & fits) & fits & !first) {
                found[count][kind] ^= first | to;
                count += 1;
            }
        }
    }
    found.into_iter().take(count)
}

pub fn bfs(start: &State) -> Option<usize> {
    pathfinding::prelude::bfs(start, successors, |state| state[0] == EXIT).map(|path| path.len() - 1)
}
