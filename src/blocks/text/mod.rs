//! Reads and writes a board with its goal.
//!
//! [`level`] gives one sheet its meaning, in one of three [`notations`]: [`tiles`], [`rush_hour`] or two plain [`pictures`].
//! [`levels`] reads a list, and [`regularity`] checks that its levels cannot be each other's goals.

mod candidate;
mod level;
mod levels;
mod notations;
mod pairs;
mod pictures;
mod regularity;
mod rush_hour;
mod tiles;
mod vehicles;
mod write;

pub use levels::{parse_all, parse_levels};

use super::{ParseError, Puzzle};
use crate::sliding::read::{Dialect, Goal, Kind, Parsed, Role, Sheet, Side, blame, one_sheet, or_foreign};
use crate::text::serde_as_text;
use level::TYPED;
use notations::Texts;

impl Puzzle {
    /// Reads a board, and a second picture that shows where the goal needs its pieces.
    ///
    /// With an empty `goal` this is `board.parse()`, which reads Rush Hour and tile puzzles.
    ///
    /// # Errors
    ///
    /// The first fault. If it lies in `goal`, the message says so, and counts the lines of that text.
    ///
    /// ```
    /// use puzzle_search::blocks::{self, Puzzle};
    ///
    /// let swap = Puzzle::parse("AB./.#./...", "BA./.../...")?;
    /// assert_eq!(blocks::solve(&swap)?.unwrap().steps(), 3);
    ///
    /// let error = Puzzle::parse("AA./...", "..A/..A").unwrap_err();
    /// assert_eq!(
    ///     error.to_string(),
    ///     "line 1, column 3: found the piece 'A' in another shape in the goal; expected its shape on the board"
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(board: &str, goal: &str) -> Result<Self, ParseError> {
        let mut sheet = one_sheet(board, TYPED, Side::Board).map_err(|error| or_foreign(board, error))?;
        let apart = one_sheet(goal, TYPED, Side::Goal).map_err(ParseError::in_goal)?;
        let texts = join(&mut sheet, apart)?;
        let reading = level::read(&sheet, texts).map_err(|error| {
            // The lines of the two texts have the same numbers, so an error's line does not tell which text it is in.
            let probe = |sheet: &Sheet| level::probed(level::read(sheet, texts));
            let blamed = (texts == Texts::One).then(|| blame(&sheet, &error, &probe)).flatten();
            or_foreign(board, blamed.unwrap_or(error))
        })?;
        level::check_assumed_goal(&sheet, &reading)?;
        Ok(reading.puzzle.into_puzzle())
    }

    /// Reads a puzzle that any release has printed, and takes each symbol literally. **Use this for text that you
    /// store.**
    ///
    /// `parse` is for what people type. It looks for titles, lists of tiles and unusual blanks, so it refuses some text
    /// that earlier releases printed, or reads it differently. That affects boards of one row or column, boards with no
    /// blank whose pieces are numbers or include an `o` or `x`, and boards that look like Rush Hour but have the free
    /// rule.
    ///
    /// # Errors
    ///
    /// If the text is anything other than settings, a picture, the line `goal:` and a second picture.
    ///
    /// ```
    /// use puzzle_search::blocks::Puzzle;
    ///
    /// // Typed, the last number would be the blank.
    /// let full = Puzzle::parse_strict("12\n43\ngoal:\n12\n34\n")?;
    /// assert_eq!(full.board().pieces().len(), 4);
    /// # Ok::<(), puzzle_search::blocks::ParseError>(())
    /// ```
    pub fn parse_strict(text: &str) -> Result<Self, ParseError> {
        let mut sheet = one_sheet(
            text,
            Dialect {
                is_strict: true,
                ..TYPED
            },
            Side::Board,
        )?;
        for symbol in sheet
            .symbols_mut()
            .into_iter()
            .filter(|symbol| symbol.is_blank() && symbol.text != ".")
        {
            if !symbol.text.bytes().all(|byte| byte.is_ascii_alphabetic()) {
                return Err(symbol.unknown("`.` for a blank in printed text"));
            }
            symbol.role = Role::Name;
        }
        if matches!(sheet.goal, Goal::Absent) {
            return Err(sheet
                .location()
                .error(Kind::BadGoal, "a board with no goal", "a line `goal:` below it"));
        }
        Ok(level::read(&sheet, Texts::One)?.puzzle.into_puzzle())
    }
}

impl std::str::FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text, "")
    }
}

serde_as_text!(Puzzle, load);

/// A serialized puzzle was usually printed. It may also have been typed, as in a configuration file.
#[cfg(feature = "serde")]
fn load(text: &str) -> Parsed<Puzzle> {
    let looks_printed = text.contains("\ngoal:\n") && text.ends_with('\n');
    if looks_printed {
        Puzzle::parse_strict(text).or_else(|_| text.parse())
    } else {
        text.parse()
    }
}

/// Adds to `sheet` the settings and the goal of a separate text, `apart`, if that has any.
fn join(sheet: &mut Sheet, apart: Sheet) -> Parsed<Texts> {
    if !apart.board.is_empty() {
        return Err(apart
            .location()
            .error(Kind::TrailingText, "a board", "the goal alone")
            .in_goal());
    }
    sheet.settings.merge(apart.settings).map_err(ParseError::in_goal)?;
    let has_goal = !matches!(&apart.goal, Goal::Given { lines, .. } if lines.is_empty());
    if has_goal {
        if let Goal::Given { heading, lines } = &sheet.goal
            && !lines.is_empty()
        {
            let location = heading.caption.location;
            return Err(location.error(Kind::BadGoal, "a goal below the board", "only the one given apart"));
        }
        sheet.goal = apart.goal;
    }
    sheet.set_blanks()?;
    Ok(if has_goal { Texts::Two } else { Texts::One })
}
