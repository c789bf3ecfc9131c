//! From a puzzle to text.

use super::read::{ARROWS, SHAPES, Stencils, hero_of};
use super::recognise::parse;
use super::{HEROES, Notation, code};
use crate::SearchProblem;
use crate::huarong::{Position, Puzzle, Shape};
use crate::sliding::write::{names_setting, own_symbol, picture, plain_symbol, setting};
use std::fmt;
use thiserror::Error;

/// Surnames for the generals beyond the famous five. The board has room for eight.
const MORE_SURNAMES: [&str; 3] = ["魏", "姜", "周"];

/// A layout with more generals than a notation has names for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
#[error("the notation `{notation}` has names for five generals, and the board has {generals}")]
pub struct NotationError {
    notation: Notation,
    generals: usize,
}

impl Puzzle {
    /// The puzzle written in `notation`, so that `parse` gives the same layout, metric and exit.
    ///
    /// Pieces keep their names where the notation can write them. Lines of settings come first, where they are needed.
    ///
    /// # Errors
    ///
    /// [`Sevens`](Notation::Sevens) and [`ChineseNames`](Notation::ChineseNames) cannot write more than five generals.
    ///
    /// ```
    /// use puzzle_search::huarong::{Layout, Notation};
    ///
    /// assert_eq!(Layout::CLASSIC.puzzle().to_notation(Notation::Code)?, "1A9BF0C00\n");
    /// # Ok::<(), puzzle_search::huarong::NotationError>(())
    /// ```
    pub fn to_notation(&self, notation: Notation) -> Result<String, NotationError> {
        let generals = self.shapes().into_iter().filter(|shape| shape.is_general()).count();
        if generals > 5 && matches!(notation, Notation::Sevens | Notation::ChineseNames) {
            return Err(NotationError { notation, generals });
        }
        let own = self.own_picture(notation);
        let is_in_notation = parse(&own, None)
            .is_ok_and(|(read, as_notation)| as_notation == notation && read.board.pieces == self.board.pieces);
        let text = if is_in_notation { own } else { self.picture_in(notation) };
        let is_plain = parse(&text, None).is_ok_and(|(read, _)| read.start() == self.start());
        Ok(self.rules() + &if is_plain { text } else { format!("notation: {notation}\n{text}") })
    }

    fn rules(&self) -> String {
        setting("metric", &self.board.metric) + &setting("exit", &self.exit())
    }

    fn shapes(&self) -> Vec<Shape> {
        self.board.pieces.iter().filter_map(Shape::of).collect()
    }

    fn own_picture(&self, notation: Notation) -> String {
        picture(&self.board, blank_of(notation), |index, part| own_symbol(&self.board.pieces[index], part))
    }

    fn picture_in(&self, notation: Notation) -> String {
        let (shapes, ranks) = (self.shapes(), self.ranks());
        let cao_cao = shapes.iter().position(|&shape| shape == Shape::CaoCao).unwrap_or(0);
        let stencilled =
            |stencils: Stencils, index: usize, part: usize| stencils[shapes[index] as usize][part..=part].to_owned();
        let symbol = |index: usize, part: usize| {
            // Cao Cao is counted first.
            let number = if index == cao_cao { 0 } else { index + usize::from(index < cao_cao) };
            match (notation, ranks[index]) {
                (Notation::Arrows, _) => stencilled(ARROWS, index, part),
                (Notation::Shapes, _) => stencilled(SHAPES, index, part),
                (Notation::Sevens, rank) => rank.map_or(7, |rank| rank + 1).to_string(),
                (Notation::Chinese | Notation::ChineseNames, None) => "卒".to_owned(),
                (Notation::Chinese, Some(rank)) => {
                    HEROES.get(rank).map_or_else(|| MORE_SURNAMES[rank - HEROES.len()], |hero| hero[0]).to_owned()
                }
                (Notation::ChineseNames, Some(rank)) => {
                    HEROES[rank][if rank == 0 { part / 2 } else { part }].to_owned()
                }
                (Notation::Numbers, _) => (number + 1).to_string(),
                (Notation::Letters | Notation::Code, _) => plain_symbol(number, shapes.len()),
            }
        };
        if notation == Notation::Code {
            code::encode(self.start())
        } else {
            picture(&self.board, blank_of(notation), symbol)
        }
    }

    /// For each piece: 0 for Cao Cao, a number from 1 for a general, and `None` for a soldier. A general who has the
    /// name of one of the [`HEROES`] gets that number; the others follow, those that lie first, as Guan Yu does.
    fn ranks(&self) -> Vec<Option<usize>> {
        let shapes = self.shapes();
        let mut ranks: Vec<Option<usize>> = shapes.iter().map(|&shape| (shape == Shape::CaoCao).then_some(0)).collect();
        let mut generals: Vec<usize> = (0..shapes.len()).filter(|&index| shapes[index].is_general()).collect();
        generals.sort_by_key(|&index| shapes[index] != Shape::Lying);
        for &index in &generals {
            let surname: String = self.board.pieces[index].name.chars().take(1).collect();
            ranks[index] = hero_of(&surname).filter(|&rank| !ranks.contains(&Some(rank)));
        }
        for index in generals {
            ranks[index] = ranks[index].or_else(|| (1..shapes.len()).find(|&rank| !ranks.contains(&Some(rank))));
        }
        ranks
    }
}

fn blank_of(notation: Notation) -> &'static str {
    match notation {
        Notation::Numbers | Notation::Sevens | Notation::Shapes => "0",
        Notation::Chinese | Notation::ChineseNames => "空",
        Notation::Letters | Notation::Arrows | Notation::Code => ".",
    }
}

/// Text that parses to an equal puzzle: in the pieces' own symbols if they can do that, or else in letters with a line
/// of names. For a drawing, print the [`board`](Puzzle::board).
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_ascii = self.board.pieces.iter().all(|piece| piece.name.is_ascii());
        let own = self.own_picture(if is_ascii { Notation::Letters } else { Notation::Chinese });
        let named = Notation::ALL.iter().map(|notation| format!("notation: {notation}\n{own}"));
        let mut texts = std::iter::once(own.clone()).chain(named).map(|text| self.rules() + &text);
        match texts.find(|text| text.parse().as_ref() == Ok(self)) {
            Some(text) => f.write_str(&text),
            None => write!(f, "{}{}{}", self.rules(), names_setting(&self.board), self.picture_in(Notation::Letters)),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Puzzle::lettered(*self).picture_in(Notation::Shapes).trim_end().replace('\n', "/"))
    }
}
