//! From a puzzle to text.

use super::read::{ARROWS, SHAPES, Stencils, hero_of};
use super::{HEROES, Notation, code};
use crate::SearchProblem;
use crate::huarong::{Position, Puzzle, Shape};
use crate::sliding::alphabet::{is_chinese, is_number, loose};
use crate::sliding::write::{
    FORMAT_LINE, is_self_evident, names_are_symbols, names_setting, picture, plain_symbol, setting,
};
use crate::sort::sort_by_key;
use crate::text::has_one_of;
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
        Ok(self.text_in(notation))
    }

    fn text_in(&self, notation: Notation) -> String {
        let keeps_names = self.has_names_of(notation);
        let picture = if keeps_names {
            self.own_picture(notation)
        } else {
            self.picture_in(notation)
        };
        let is_plain = !keeps_names || notation == Notation::Arrows || is_self_evident(self.board(), &picture);
        let format = if is_plain { "" } else { FORMAT_LINE };
        let named = if self.is_recognisable(notation, &picture) {
            String::new()
        } else {
            format!("notation: {notation}\n")
        };
        format!("{format}{}{named}{picture}", self.rules())
    }

    /// Whether `picture`, which is in `notation`, certainly cannot be read as a different board in another notation.
    fn is_recognisable(&self, notation: Notation, picture: &str) -> bool {
        // One symbol on three or more cells cannot be a soldier in the notations where it must be a single piece.
        let has_many_soldiers = self.shapes().iter().filter(|&&shape| shape == Shape::Soldier).count() >= 3;
        match notation {
            Notation::Numbers => has_one_of(picture, "89 "),
            Notation::Sevens | Notation::Shapes => has_many_soldiers,
            Notation::Arrows => has_one_of(picture, "<^"),
            Notation::Letters | Notation::Chinese | Notation::ChineseNames | Notation::Code => true,
        }
    }

    /// Whether each piece has a name that `notation` writes, and reads back.
    fn has_names_of(&self, notation: Notation) -> bool {
        let pieces = self.board().pieces();
        let all = |holds: &dyn Fn(&str, Shape) -> bool| {
            pieces
                .iter()
                .zip(self.shapes())
                .all(|(piece, shape)| holds(piece.name(), shape))
        };
        let is_alone = |name: &str| pieces.iter().filter(|other| loose(other.name()) == loose(name)).count() == 1;
        let is_given_name = |name: &str| HEROES.iter().any(|hero| hero[1] == loose(name));
        let are_symbols = names_are_symbols(self.board());
        match notation {
            Notation::Letters => {
                are_symbols && all(&|name, _| !name.chars().any(is_chinese)) && !all(&|name, _| is_number(name))
            }
            Notation::Numbers => are_symbols && all(&|name, _| is_number(name)),
            Notation::Chinese => are_symbols && all(&|name, _| name.chars().all(is_chinese) && !is_given_name(name)),
            Notation::Arrows => all(&|name, shape| name == ["1", "<>", "^v", "2"][shape as usize]),
            Notation::Shapes => all(&|name, shape| *name == SHAPES[shape as usize][..1]),
            Notation::Sevens => all(&|name, shape| match shape {
                Shape::CaoCao => name == "1",
                Shape::Soldier => name == "7",
                _ => ["2", "3", "4", "5", "6"].contains(&name) && is_alone(name),
            }),
            Notation::ChineseNames => all(&|name, shape| match HEROES
                .iter()
                .position(|hero| hero.concat() == loose(name))
            {
                Some(rank) => {
                    is_alone(name)
                        && if rank == 0 {
                            shape == Shape::CaoCao
                        } else {
                            shape.is_general()
                        }
                }
                None => shape == Shape::Soldier && ["卒", "兵"].contains(&name),
            }),
            Notation::Code => false,
        }
    }

    fn rules(&self) -> String {
        setting("metric", &self.board().metric()) + &setting("exit", &self.exit())
    }

    fn shapes(&self) -> Vec<Shape> {
        self.board().pieces().iter().filter_map(Shape::of).collect()
    }

    /// A name of two characters, such as `<>` or `曹操`, is spelled over the cells.
    fn own_picture(&self, notation: Notation) -> String {
        let pieces = self.board().pieces();
        picture(self.board(), pieces, blank_of(notation), &|index, part| {
            let piece = &pieces[index];
            match piece.name().chars().collect::<Vec<char>>()[..] {
                [first, second] if !second.is_ascii_digit() => {
                    if 2 * part < piece.cells().len() { first } else { second }.into()
                }
                _ => piece.name().to_owned(),
            }
        })
    }

    fn picture_in(&self, notation: Notation) -> String {
        let shapes = self.shapes();
        let ranks = self.ranks();
        let cao_cao = shapes.iter().position(|&shape| shape == Shape::CaoCao).unwrap_or(0);
        let stencilled =
            |stencils: Stencils, index: usize, part: usize| stencils[shapes[index] as usize][part..=part].to_owned();
        let symbol = |index: usize, part: usize| {
            // Cao Cao is counted first.
            let number = if index == cao_cao {
                0
            } else {
                index + usize::from(index < cao_cao)
            };
            match (notation, ranks[index]) {
                (Notation::Arrows, _) => stencilled(ARROWS, index, part),
                (Notation::Shapes, _) => stencilled(SHAPES, index, part),
                (Notation::Sevens, rank) => rank.map_or(7, |rank| rank + 1).to_string(),
                (Notation::Chinese | Notation::ChineseNames, None) => "卒".to_owned(),
                (Notation::Chinese, Some(rank)) => HEROES
                    .get(rank)
                    .map_or_else(|| MORE_SURNAMES[rank - HEROES.len()], |hero| hero[0])
                    .to_owned(),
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
            picture(self.board(), self.board().pieces(), blank_of(notation), &symbol)
        }
    }

    /// For each piece: 0 for Cao Cao, a number from 1 for a general, and `None` for a soldier. A general who has the
    /// name of one of the [`HEROES`] gets that number; the others follow, those that lie first, as Guan Yu does.
    fn ranks(&self) -> Vec<Option<usize>> {
        let shapes = self.shapes();
        let mut ranks: Vec<Option<usize>> = shapes
            .iter()
            .map(|&shape| (shape == Shape::CaoCao).then_some(0))
            .collect();
        let mut generals: Vec<usize> = (0..shapes.len()).filter(|&index| shapes[index].is_general()).collect();
        sort_by_key(&mut generals, |&index| shapes[index] != Shape::Lying);
        for &index in &generals {
            let surname: String = self.board().pieces()[index].name().chars().take(1).collect();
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

/// Text that parses to an equal puzzle. It uses the names of the pieces as symbols if it can, and otherwise letters and
/// a line of names. For a drawing, print the [`board`](Puzzle::board).
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Notation::ALL.iter().find(|&&notation| self.has_names_of(notation)) {
            Some(&notation) => f.write_str(&self.text_in(notation)),
            None => write!(
                f,
                "{}{}{}",
                self.rules(),
                names_setting(self.board()),
                self.picture_in(Notation::Letters)
            ),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &Puzzle::lettered(*self)
                .picture_in(Notation::Shapes)
                .trim_end()
                .replace('\n', "/"),
        )
    }
}
