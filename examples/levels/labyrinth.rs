//! Makes a labyrinth: it tries seeds until one is as wished.

use crate::{Board, Level, Wish};
use fastrand::Rng;
use puzzle_search::theseus::Labyrinth;

const TRIES: usize = 2000;

pub fn level(wish: &Wish, known: &[Level], rng: &mut Rng) -> Option<Level> {
    let mut moves = wish.moves.clone();
    loop {
        let side = moves.start().isqrt() as usize + 2;
        // A range that one seed cannot meet is not worth the others.
        let made = std::iter::from_fn(|| Labyrinth::random(side, side, moves.clone(), rng.u64(..)));
        let found = made
            .take(TRIES)
            .filter_map(|labyrinth| Level::graded(Board::Labyrinth(labyrinth)))
            .find(|level| (!wish.is_unique || level.solutions == Some(1)) && !known.contains(level));
        if found.is_some() || *moves.start() <= wish.least {
            return found;
        }
        moves = (moves.start() / 4 * 3).max(wish.least)..=*moves.end();
    }
}
