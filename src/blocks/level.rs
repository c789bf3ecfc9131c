//! A puzzle with what its text says about it.

use super::Puzzle;
use crate::huarong;
use crate::sort::sort_by_key;
use crate::text::{Line, is_unprintable};
use std::fmt;

/// One level of a file, from [`parse_levels`](super::parse_levels).
///
/// Every line that is no part of the puzzle is its title or among its notes. Show them, with the [kind](Self::kind), and
/// whoever wrote the file can see that it was read as they meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    puzzle: Puzzle,
    kind: LevelKind,
    has_assumed_goal: bool,
    huarong: Option<Box<huarong::Puzzle>>,
    title: Option<String>,
    notes: Vec<String>,
}

/// The notation that a [`Level`] was read in. It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LevelKind {
    /// A picture of the board, and one of the goal.
    Blocks,
    /// Tiles and one blank. With no goal given, they must end in reading order, with the blank last.
    Tiles,
    /// Vehicles that move lengthwise. With no goal given, the main car must reach the right edge.
    RushHour,
    /// A layout of Huarong Road: Cao Cao must reach the exit.
    Huarong,
}

impl fmt::Display for LevelKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["sliding blocks", "tiles", "Rush Hour", "Huarong Road"][*self as usize])
    }
}

impl Level {
    pub(super) fn new(puzzle: Puzzle, kind: LevelKind, has_assumed_goal: bool) -> Self {
        Self {
            puzzle,
            kind,
            has_assumed_goal,
            huarong: None,
            title: None,
            notes: Vec::new(),
        }
    }

    pub(super) fn of_huarong(puzzle: huarong::Puzzle) -> Self {
        Self {
            huarong: Some(Box::new(puzzle.clone())),
            ..Self::new(puzzle.into(), LevelKind::Huarong, true)
        }
    }

    /// The first of `titles` that has a letter is the title. The rest join the `notes`, in the order of the text.
    pub(super) fn described<'a>(self, mut titles: Vec<Line<'a>>, notes: &[Line<'a>]) -> Self {
        let title = titles
            .iter()
            .position(|line| line.text.contains(char::is_alphabetic))
            .map(|at| titles.remove(at));
        titles.extend(notes.iter().filter(|note| !note.text.starts_with("```")));
        sort_by_key(&mut titles, |line| line.place);
        let shown = |line: Line| {
            let words = line
                .skip_while(|c| " #/".contains(c))
                .text
                .trim_end_matches([' ', '\t', ',', ';', '\u{3000}']);
            words.replace('\t', " ").replace(is_unprintable, "\u{fffd}")
        };
        let notes = titles.into_iter().map(shown).filter(|note| !note.is_empty()).collect();
        Self {
            title: title.map(shown),
            notes,
            ..self
        }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle, without the rest.
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    /// The line above the board, if it is no comment.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// All else that was passed over: comments without their sign, lines such as `par: 12`, a size above the board, and
    /// the counts beside a board on one line.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The notation that it was read in.
    pub fn kind(&self) -> LevelKind {
        self.kind
    }

    /// Whether the goal is the usual one of its [kind](Self::kind), because the text shows none.
    pub fn has_assumed_goal(&self) -> bool {
        self.has_assumed_goal
    }

    /// The same puzzle for [`huarong`], if it was read as a layout of that.
    pub fn as_huarong(&self) -> Option<&huarong::Puzzle> {
        self.huarong.as_deref()
    }
}
