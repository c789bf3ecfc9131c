//! A sliding-block puzzle, with hints from a planner.

use crate::{Advice, Fallible, Game};
use puzzle_search::blocks::{Move, Planner, Puzzle, Solver};
use std::time::Duration;

pub struct Slide {
    planner: Planner<'static>,
    played: Vec<Move>,
}

impl Slide {
    pub fn new(puzzle: &Puzzle, thinking_time: Duration) -> Self {
        Self {
            planner: Solver::new().timeout(thinking_time).planner(puzzle),
            played: Vec::new(),
        }
    }
}

impl Game for Slide {
    fn rules(&self) -> String {
        let board = self.planner.puzzle().board();
        let named = board.goal().into_iter();
        let by_shape = board.goal_shapes().iter();
        let goals: Vec<String> = named
            .map(|piece| format!("{} to {}", piece.name().escape_debug(), piece.origin()))
            .chain(by_shape.map(|shape| format!("a piece of that shape to {}", shape.origin())))
            .collect();
        let example = board.moves().first().and_then(|&mv| board.describe(&[mv]).ok()?.pop());
        let how_to_move = example.map_or("No piece can move. Say:".into(), |example| {
            format!(
                "Say:\n  {:13} or any other move; a count may follow a direction",
                example.to_string()
            )
        });
        format!(
            "Bring the pieces to the goal, which is marked with *: {}. {how_to_move}",
            goals.join("; ")
        )
    }

    fn drawing(&self) -> String {
        format!("{:#}", self.planner.puzzle().board())
    }

    fn play(&mut self, typed: &str) -> Fallible<()> {
        let moves = self.planner.puzzle().board().parse_moves(typed);
        for mv in moves.map_err(|error| format!("Found {}; expected {}.", error.found(), error.expected()))? {
            self.planner.play(mv)?;
            self.played.push(mv);
        }
        Ok(())
    }

    fn undo(&mut self) -> Fallible<bool> {
        let Some(last) = self.played.pop() else {
            return Ok(false);
        };
        self.planner.play(last.reversed())?;
        Ok(true)
    }

    fn advise(&mut self) -> Fallible<Advice> {
        let best = self.planner.advance()?;
        let Some(plan) = best.solution() else {
            return Ok(if best.is_proven() {
                Advice::Unsolvable
            } else {
                Advice::NoneYet
            });
        };
        let first = self
            .planner
            .puzzle()
            .board()
            .describe(&plan.moves()[..plan.steps().min(1)])?;
        Ok(Advice::Plan {
            hint: first.iter().map(ToString::to_string).collect(),
            least: best.lower_bound(),
            most: plan.cost(),
        })
    }

    fn moves_made(&self) -> usize {
        self.played.len()
    }

    fn is_solved(&self) -> bool {
        self.planner.puzzle().board().is_solved()
    }
}
