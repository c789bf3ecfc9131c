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
        let goal = self.planner.puzzle().board().goal().into_iter();
        let goal: Vec<String> = goal
            .map(|piece| format!("{} to {}", piece.name().escape_debug(), piece.origin()))
            .collect();
        format!(
            "Bring the pieces to the goal, which is marked with *: {}. Say:\n  \
             N down        to move a piece; also `N down right` or `N left 2`",
            goal.join("; ")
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
                Advice::NoWay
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
