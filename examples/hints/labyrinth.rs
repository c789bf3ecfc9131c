//! A labyrinth. The solver is quick enough to be called again for each hint.

use crate::{Advice, Fallible, Game};
use puzzle_search::SearchProblem;
use puzzle_search::theseus::{self, Labyrinth, Position};

pub struct Walk {
    labyrinth: Labyrinth,
    position: Position,
    /// Where Theseus stood before each of his moves.
    earlier: Vec<Position>,
}

impl Walk {
    pub fn new(labyrinth: Labyrinth) -> Self {
        Self {
            position: labyrinth.start(),
            labyrinth,
            earlier: Vec::new(),
        }
    }

    fn as_it_stands(&self) -> Labyrinth {
        self.labyrinth.at(self.position).expect("legal moves stay inside")
    }
}

impl Game for Walk {
    fn rules(&self) -> String {
        "Lead Theseus to the target. A step needs a door in both blocks. Say:\n  \
         right         to walk; also `up`, `down` or `left 2`\n  \
         rotate        to turn every block clockwise"
            .into()
    }

    fn drawing(&self) -> String {
        format!("{:#}", self.as_it_stands())
    }

    fn play(&mut self, typed: &str) -> Fallible<()> {
        let moves = self.as_it_stands().parse_moves(typed);
        for mv in moves.map_err(|error| format!("Found {}; expected {}.", error.found(), error.expected()))? {
            self.earlier.push(self.position);
            self.position = self.labyrinth.play(self.position, mv)?;
        }
        Ok(())
    }

    fn undo(&mut self) -> Fallible<bool> {
        let Some(before) = self.earlier.pop() else {
            return Ok(false);
        };
        self.position = before;
        Ok(true)
    }

    fn advise(&mut self) -> Fallible<Advice> {
        let Some(solution) = theseus::solve_from(&self.labyrinth, self.position) else {
            return Ok(Advice::Unsolvable);
        };
        Ok(Advice::Plan {
            hint: solution.moves().first().map(ToString::to_string).unwrap_or_default(),
            least: solution.cost(),
            most: solution.cost(),
        })
    }

    fn moves_made(&self) -> usize {
        self.earlier.len()
    }

    fn is_solved(&self) -> bool {
        self.labyrinth.is_solved(self.position)
    }
}
