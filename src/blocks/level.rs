//! A puzzle with what its text says about it.

use super::Puzzle;
use crate::huarong;
use crate::sliding::read::{Reading, Sheet};
use std::fmt;

/// One level of a pack: a puzzle with a title and notes. [`parse_levels`](super::parse_levels) reads what it prints.
///
/// Every line that is not part of the puzzle becomes its title or one of its notes. Show them, with the
/// [kind](Self::kind), so that the author of the file can see that it was read as they meant.
///
/// ```
/// use puzzle_search::blocks::{self, Level, Puzzle};
///
/// let puzzle: Puzzle = "413/725/086".parse()?;
/// let level = Level::new(puzzle).with_title("The End").with_note("stars: 3");
/// let pack = format!("{level}\n{level}");
/// assert!(pack.starts_with("format: 3\ntitle: The End\nnote: stars: 3\n413\n"));
/// assert_eq!(blocks::parse_levels(&pack)?[1].title(), Some("The End"));
/// # Ok::<(), blocks::ParseError>(())
/// ```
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
    /// A level with no title and no notes. Its kind is [`Blocks`](LevelKind::Blocks), as it prints with its goal.
    pub fn new(puzzle: Puzzle) -> Self {
        Self::of_kind(puzzle, LevelKind::Blocks, false)
    }

    /// The same level with this title, which may be any text.
    #[must_use]
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self {
            title: Some(title.into()),
            ..self
        }
    }

    /// The same level with one more note, which may be any text.
    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub(super) fn of_kind(puzzle: Puzzle, kind: LevelKind, has_assumed_goal: bool) -> Self {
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
        let huarong = Some(Box::new(puzzle.clone()));
        Self {
            huarong,
            ..Self::of_kind(puzzle.into(), LevelKind::Huarong, true)
        }
    }

    /// The level of `reading`, with the words that stand around it.
    pub(super) fn described(reading: Reading<Self>, sheet: &Sheet) -> Self {
        let mut notes: Vec<String> = Vec::with_capacity(sheet.notes.len());
        notes.extend(reading.notes(sheet).map(|note| note.text.clone()));
        Self {
            title: reading.title.map(|title| title.caption.text),
            notes,
            ..reading.puzzle
        }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Returns the puzzle, and drops the title and the notes.
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    /// The line of free text above the board, or what `title:` says.
    ///
    /// A title or a note that was written in quotes may hold any character. Escape it before it goes to a terminal.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// All other text that sets no rule: comments without their `//` or `#`, lines such as `par: 12`, a size above the
    /// board, and the counts beside a board on one line.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The notation that it was read in.
    pub fn kind(&self) -> LevelKind {
        self.kind
    }

    /// Whether the goal is the usual one of its [kind](Self::kind), because the text shows none.
    ///
    /// The reader refuses titles and notes that [seem to describe a goal](crate::sliding#assumed-goals), but it only knows
    /// some words. Tell your user when a goal has been assumed.
    pub fn has_assumed_goal(&self) -> bool {
        self.has_assumed_goal
    }

    /// The same puzzle for [`huarong`], if it was read as a layout of that.
    pub fn as_huarong(&self) -> Option<&huarong::Puzzle> {
        self.huarong.as_deref()
    }
}
