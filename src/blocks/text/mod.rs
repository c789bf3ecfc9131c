//! Reads and writes a board with its goal.
//!
//! Three notations share the text: [`tiles`], [`rush_hour`] and two plain [`pictures`]. Each gives its reading, its
//! reason, or `None` if the text is nothing like it.

mod levels;
mod pictures;
mod rush_hour;
mod tiles;
mod write;

pub use levels::parse_all;

use super::{MAX_CELLS, ParseError, ParseErrorKind, Puzzle};
use crate::sliding::Board;
use crate::sliding::read::{Cut, Dialect, Picture, Reading, Settings, Source, SourceLine, agreed, cuts, or_block_list};
use crate::text::{Line, Place, lines, serde_as_text};
use std::str::FromStr;

const DIALECT: Dialect = Dialect { keys: &["rule", "any", "car", "gates"], has_walls_and_goal: true, is_strict: false };

/// The lines of one picture with its titles, and the place after them.
type Part<'a> = (&'a [SourceLine], Place);

/// What a notation gets.
struct Text<'a> {
    board: Picture,
    /// A fault here matters only to a notation that has none with the board.
    goal: Option<Result<Picture, ParseError>>,
    source: &'a Source<'a>,
}

impl Text<'_> {
    fn settings(&self) -> &Settings<'_> {
        &self.source.settings
    }
}

impl Puzzle {
    /// Reads a board, and a second picture of the pieces that must be placed.
    ///
    /// With an empty `goal` this is `board.parse()`, which takes Rush Hour and tile puzzles.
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
        let mut source = Source::scan(lines(board), DIALECT)?;
        let mut goal = Source::scan(lines(goal), DIALECT).map_err(in_goal)?;
        source.settings.merge(&goal.settings).map_err(in_goal)?;
        source.denies_goal |= goal.denies_goal;
        goal.settings = source.settings.clone();
        source.know_blanks()?;
        goal.know_blanks()?;
        if goal.lines.is_empty() {
            return of_source(&source);
        }
        if let Some((_, place)) = source.goal_marker.filter(|&(index, _)| index < source.lines.len()) {
            return Err(ParseError::new(
                place,
                ParseErrorKind::BadGoal,
                "a goal below the board",
                "only the one given apart",
            ));
        }
        finish(read(&source, (&source.lines, source.end), Some((&goal.lines, goal.end)))?, &source)
    }
}

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        of_lines(lines(text), DIALECT)
    }
}

serde_as_text!(Puzzle, stored);

/// What was printed is read in the strict form, even where it would leave a doubt if a person had typed it.
#[cfg(feature = "serde")]
fn stored(text: &str) -> Result<Puzzle, ParseError> {
    let is_row = |line: &str| {
        line.split(' ').all(|word| word.chars().all(|c| ".#".contains(c) || c.is_alphanumeric()) && word != "0")
    };
    let is_printed = text.contains("\ngoal:\n")
        && text.ends_with('\n')
        && text.lines().all(|line| line.contains(':') || is_row(line));
    let strict = is_printed.then(|| of_lines(lines(text), Dialect { is_strict: true, ..DIALECT }));
    strict.filter(Result::is_ok).unwrap_or_else(|| text.parse())
}

fn of_lines<'a>(lines: impl Iterator<Item = Line<'a>>, dialect: Dialect) -> Result<Puzzle, ParseError> {
    of_source(&Source::scan(lines, dialect)?)
}

fn of_source(source: &Source) -> Result<Puzzle, ParseError> {
    let board = if let Some((index, place)) = source.goal_marker {
        let (board, goal) = source.lines.split_at(index);
        read(source, (board, place), (!source.denies_goal || !goal.is_empty()).then_some((goal, source.end)))?
    } else {
        levels::without_marker(source).map_err(|error| or_block_list(source, error))?
    };
    finish(board, source)
}

fn finish(board: Board, source: &Source) -> Result<Puzzle, ParseError> {
    let rule = source.settings.choice("rule", &["free", "lengthwise"])?;
    let is_lengthwise = rule.map_or(board.is_lengthwise(), |rule| rule != "free");
    Ok(Puzzle::of_board(source.settings.apply(board)?.with_lengthwise(is_lengthwise)))
}

/// Tries each cut of the board with each cut of the goal.
fn read(source: &Source, board: Part, goal: Option<Part>) -> Result<Board, ParseError> {
    let size = source.settings.size()?;
    let mut readings: Vec<Reading<Board>> = Vec::new();
    for cut in cuts(board.0, size) {
        let picture = size.map_or_else(|| Picture::any(&cut, board.1), |size| Picture::sized(&cut, size, board.1));
        match (picture, goal) {
            (Err(error), _) => readings.push(Reading { result: Err(error), doubt: cut.doubt }),
            (Ok(board), None) => {
                let result = in_any_notation(&Text { board, goal: None, source });
                readings.push(Reading { result, doubt: cut.doubt });
            }
            (Ok(board), Some(goal)) => {
                readings.extend(goal_pictures(goal, &board).into_iter().map(|picture| Reading {
                    result: in_any_notation(&Text {
                        board: board.clone(),
                        goal: Some(picture.result.map_err(in_goal)),
                        source,
                    }),
                    doubt: cut.doubt.or(picture.doubt),
                }));
            }
        }
    }
    agreed(readings)
}

/// The size of the board tells titles and padding from cells. Failing that, the goal's own size explains the fault.
fn goal_pictures((lines, end): Part, board: &Picture) -> Vec<Reading<Picture>> {
    let sized = |cut: &Cut| Reading { result: Picture::sized(cut, board.size(), end), doubt: cut.doubt };
    let pictures: Vec<Reading<Picture>> = cuts(lines, Some(board.size())).iter().map(sized).collect();
    if board.rows > 1 && pictures.iter().any(|picture| picture.result.is_ok()) {
        return pictures;
    }
    let any = |cut: &Cut| Reading { result: Picture::any(cut, end), doubt: cut.doubt };
    cuts(lines, None).iter().map(any).chain(pictures).collect()
}

/// No text is legal in two notations: each leaves to the next what is not its own.
fn in_any_notation(text: &Text) -> Result<Board, ParseError> {
    // A line of Rush Hour may have counts around it, so a few symbols more are not yet too many.
    if text.board.symbols.len() > 2 * MAX_CELLS {
        text.board.refuse_too_large()?;
    }
    let is_literal = text.source.is_strict && text.goal.is_some() || text.source.denies_goal;
    let special = if is_literal { None } else { tiles::read(text).or_else(|| rush_hour::read(text)) };
    special.unwrap_or_else(|| pictures::read(text))
}

fn in_goal(error: ParseError) -> ParseError {
    error.within("the goal")
}
