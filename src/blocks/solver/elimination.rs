//! Action elimination (Nakhost and Müller, 2010): drops the moves that a solution can do without.
//!
//! A trial leaves out one move, or all that its piece makes from there on, and then each move that has become illegal.
//! Invariant: the steps are a solution, as a trial is kept only if it still reaches the goal.

use crate::SearchProblem;
use crate::blocks::placements::{Placement, Placements};
use crate::blocks::{MAX_CELLS, Move, Puzzle};

/// The index of a piece at the start, and its new placement.
type Step = (usize, Placement);

pub(super) struct Elimination {
    start: Vec<Placement>,
    steps: Vec<Step>,
    /// Each step has two trials. This is the next trial, and how many in a row have failed.
    trial: usize,
    failures: usize,
}

impl Elimination {
    /// `moves` solve `puzzle`.
    pub fn new(puzzle: &Puzzle, moves: &[Move]) -> Self {
        let placements = puzzle.placements();
        let start = placements.unpack(&puzzle.start(), &mut [0; MAX_CELLS]).to_vec();
        let mut pieces: Vec<Placement> = start.clone();
        let mut steps: Vec<Step> = Vec::new();
        for &mv in moves {
            let step = placements.step_of(&pieces, mv).expect("a legal move has a piece");
            pieces[step.0] = step.1;
            steps.push(step);
        }
        Self {
            start,
            steps,
            trial: 0,
            failures: 0,
        }
    }

    pub fn is_done(&self) -> bool {
        self.failures >= 2 * self.steps.len()
    }

    pub fn try_next(&mut self, placements: &Placements) {
        let dropped = self.trial / 2 % self.steps.len();
        let drops_later = self.trial.is_multiple_of(2);
        let mut pieces: Vec<Placement> = self.start.clone();
        let mut kept: Vec<Step> = Vec::new();
        for (at, &(piece, to)) in self.steps.iter().enumerate() {
            let is_dropped = at == dropped || drops_later && piece == self.steps[dropped].0;
            if at < dropped || !is_dropped && placements.can_move(&pieces, piece, to) {
                pieces[piece] = to;
                kept.push((piece, to));
            }
        }
        if placements.goals.iter().all(|goal| pieces.contains(&goal.placement)) {
            self.steps = kept;
            self.failures = 0;
        } else {
            self.trial = self.trial % (2 * self.steps.len()) + 1;
            self.failures += 1;
        }
    }

    pub fn moves(&self, placements: &Placements) -> Vec<Move> {
        let mut pieces: Vec<Placement> = self.start.clone();
        let mut moves: Vec<Move> = Vec::new();
        for &(piece, to) in &self.steps {
            moves.push(placements.move_between(std::mem::replace(&mut pieces[piece], to), to));
        }
        moves
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_of_a_random_walk_is_a_far_shorter_solution() {
        let mut rng = fastrand::Rng::with_seed(1);
        let puzzle = Puzzle::parse("A.BB./.C..D/EE.FD/..G..", "...../...../...../....A").unwrap();
        let mut before = 0;
        let mut after = 0;
        for _ in 0..30 {
            let mut board = puzzle.board().clone();
            let mut walk = Vec::new();
            while !board.is_solved() {
                walk.push(rng.choice(board.moves()).unwrap());
                board = board.play(walk[walk.len() - 1]).unwrap();
            }
            let mut elimination = Elimination::new(&puzzle, &walk);
            while !elimination.is_done() {
                elimination.try_next(puzzle.placements());
            }
            let moves = elimination.moves(puzzle.placements());
            assert!(
                moves
                    .iter()
                    .try_fold(puzzle.board().clone(), |board, &mv| board.play(mv))
                    .unwrap()
                    .is_solved()
            );
            before += walk.len();
            after += moves.len();
        }
        assert!(4 * after < before, "{after} of {before}");
    }
}
