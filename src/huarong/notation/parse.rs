//! From text to a puzzle.

use super::code::{self, Digit};
use super::{Notation, read, recognise};
use crate::huarong::{COLS, Exit, ParseError, Puzzle, ROWS};
use crate::sliding::Board;
use crate::sliding::read::{
    AssumedGoal, Attempt, Dialect, Extent, Goal, Kind, Parsed, Picture, Reading, Sheet, Side, Size, agree, blame,
    one_sheet, or_foreign, read_list, refuse_described_goal,
};
use crate::sliding::vocabulary::HUARONG_SETTINGS;
use crate::text::serde_as_text;
use std::str::FromStr;

const TYPED: Dialect = Dialect {
    has_walls: false,
    is_strict: false,
};
const SIZE: Size = Size { rows: ROWS, cols: COLS };

/// What else a text may hold. The more it may hold, the less safe it is to take a bare number for a code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Company {
    Alone,
    Layouts,
    OtherPuzzles,
}

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse(text, TYPED, None)
    }
}

serde_as_text!(Puzzle, load);
// A stored table holds thousands of positions, so the printed form has a fast path.
serde_as_text!(
    crate::huarong::Position,
    |text: &str| match read::printed_position(text) {
        Some(position) => Ok(position),
        None => Puzzle::parse_as(text, Notation::Shapes).map(|puzzle| crate::SearchProblem::start(&puzzle)),
    }
);

/// Stored text is in the strict form, even where it would be ambiguous if a person had typed it.
#[cfg(feature = "serde")]
fn load(text: &str) -> Parsed<Puzzle> {
    let error = match text.parse() {
        Ok(puzzle) => return Ok(puzzle),
        Err(error) => error,
    };
    // No release has printed these blanks.
    let may_be_printed = text.ends_with('\n') && !text.contains(['@', '_', '一']);
    if may_be_printed {
        parse(
            text,
            Dialect {
                is_strict: true,
                ..TYPED
            },
            None,
        )
        .or(Err(error))
    } else {
        Err(error)
    }
}

/// Reads a list of layouts, of up to 128 MiB. They may be separated by empty lines or titles, stand one on each line,
/// or be as they print.
///
/// # Errors
///
/// The first fault, with its line in the whole text.
///
/// ```
/// assert_eq!(puzzle_search::huarong::parse_all("1A9BF0C00\n4FEA13400")?.len(), 2);
/// # Ok::<(), puzzle_search::huarong::ParseError>(())
/// ```
pub fn parse_all(text: &str) -> Result<Vec<Puzzle>, ParseError> {
    if let Ok(puzzle) = text.parse() {
        return Ok(vec![puzzle]);
    }
    let mut puzzles = Vec::new();
    let mut add = |sheet: &Sheet| {
        let reading = of_sheet(sheet, None, Company::Layouts)?;
        refuse_described_goal(sheet, &reading, AssumedGoal::Huarong)?;
        puzzles.push(reading.puzzle);
        Ok(())
    };
    read_list(text, TYPED, &|sheet| probe(sheet, None), &mut add).map_err(|error| or_foreign(text, error))?;
    Ok(puzzles)
}

impl Puzzle {
    /// Reads `text` in the given notation, even if it could be in another.
    ///
    /// # Errors
    ///
    /// If it is not a legal board in that notation.
    ///
    /// ```
    /// use puzzle_search::huarong::{Notation, Puzzle};
    ///
    /// let pieces = |notation| Puzzle::parse_as(".11./.11./.22./..../....", notation).map(|p| p.board().pieces().len());
    /// assert_eq!((pieces(Notation::Shapes), pieces(Notation::Arrows)), (Ok(2), Ok(3)));
    /// ```
    pub fn parse_as(text: &str, notation: Notation) -> Result<Self, ParseError> {
        parse(text, TYPED, Some(notation))
    }
}

fn parse(text: &str, dialect: Dialect, notation: Option<Notation>) -> Parsed<Puzzle> {
    let sheet = one_sheet(text, dialect, Side::Board).map_err(|error| or_foreign(text, error))?;
    let reading = of_sheet(&sheet, notation, Company::Alone).map_err(|error| {
        let blamed = blame(&sheet, &error, &|sheet| probe(sheet, notation));
        or_foreign(text, blamed.unwrap_or(error))
    })?;
    refuse_described_goal(&sheet, &reading, AssumedGoal::Huarong)?;
    Ok(reading.puzzle)
}

/// The [`Probe`](crate::sliding::read::Probe) of this reader. A short number is no code here, or nearly any line would be.
fn probe(sheet: &Sheet, notation: Option<Notation>) -> Option<(Board, bool)> {
    let reading = of_sheet(sheet, notation, Company::Layouts).ok()?;
    Some((reading.puzzle.board().clone(), reading.title.is_some()))
}

/// Reads `sheet` in `notation`, or else in the one that it states or shows.
pub(crate) fn of_sheet(sheet: &Sheet, notation: Option<Notation>, company: Company) -> Parsed<Reading<Puzzle>> {
    refuse_other_puzzles(sheet)?;
    let notation = notation.or(sheet.settings.choice("notation", Notation::ALL)?);
    let exit = sheet.settings.choice("exit", Exit::ALL)?.unwrap_or_default();

    let mut attempts = Vec::new();
    for board in Extent::all(&sheet.board, Some(SIZE), sheet.title.is_none()) {
        let picture = board.picture();
        let digits = code_of(sheet, &board, notation, company);
        let is_whole = picture.is_ok() || digits.is_some();
        let layout = match (digits, notation) {
            (Some(digits), _) => code::decode(&digits).map(|position| Puzzle::lettered(position).with_exit(exit)),
            (None, Some(Notation::Code)) => Err(no_code(sheet)),
            (None, _) => picture.and_then(|picture| of_picture(sheet, &picture, notation, exit)),
        };
        let result = refuse_code_as_title(&board).and(layout);
        attempts.push(Attempt {
            board,
            goal: None,
            is_whole,
            result,
        });
    }
    let mut reading = agree(sheet, attempts)?;
    reading.puzzle = Puzzle::of_board(sheet.settings.apply(reading.puzzle.board().clone())?, exit);
    Ok(reading)
}

fn refuse_other_puzzles(sheet: &Sheet) -> Parsed<()> {
    sheet.settings.allow_only(HUARONG_SETTINGS)?;
    if sheet
        .settings
        .size()?
        .is_some_and(|size| size != SIZE && size != Size { rows: COLS, cols: ROWS })
    {
        return Err(sheet.settings.fault("size", "5 rows of 4 columns").foreign());
    }
    let location = match &sheet.goal {
        Goal::Absent => return Ok(()),
        Goal::Denied(location) => *location,
        Goal::Given { heading, .. } => heading.caption.location,
    };
    let expected = "a board alone, or `//` before a note; `exit:` moves the exit, and `blocks` takes any goal";
    Err(location.error(Kind::BadGoal, "a goal", expected).foreign())
}

/// The digits of `board`, if it is meant as a code. Almost any few digits decode to a layout.
fn code_of<'s>(
    sheet: &Sheet,
    board: &Extent<'s>,
    notation: Option<Notation>,
    company: Company,
) -> Option<Vec<Digit<'s>>> {
    let digits = code::digits(board.lone_row()?)?;
    let has_letter = digits.iter().any(|digit| !digit.symbol.is_number());
    let is_long = digits.len() > COLS;
    let is_meant = match (notation, company) {
        (Some(notation), _) => notation == Notation::Code,
        (None, Company::Alone) => is_long || sheet.board.len() == 1,
        (None, Company::Layouts) => is_long && has_letter || digits.len() == code::DIGITS,
        (None, Company::OtherPuzzles) => is_long && has_letter,
    };
    is_meant.then_some(digits)
}

fn no_code(sheet: &Sheet) -> ParseError {
    sheet.location().error(
        Kind::UnknownSymbol,
        "no code",
        "one word of up to nine hexadecimal digits",
    )
}

/// A long number above a board may be a code, and so a level of its own.
fn refuse_code_as_title(board: &Extent) -> Parsed<()> {
    let digits = board.title().and_then(|title| code::digits(&title.rows[0]));
    if digits.is_some_and(|digits| digits.len() >= 7 && code::decode(&digits).is_ok()) {
        return Err(board.lines()[0]
            .location()
            .error(Kind::TrailingText, "a second level below a code", "one board"));
    }
    Ok(())
}

fn of_picture(sheet: &Sheet, picture: &Picture, notation: Option<Notation>, exit: Exit) -> Parsed<Puzzle> {
    if !sheet.knows_blanks() {
        picture.refuse_doubtful_blanks()?;
    }
    let pieces = match notation {
        Some(notation) => read::pieces(picture, notation)?,
        None => recognise::pieces(picture)?,
    };
    let puzzle = Puzzle::of_pieces(pieces, exit);
    // A drawing shades the cells of its goal. They can only be Cao Cao's goal if they are the exit.
    if picture.cells_where(&|symbol| symbol.is_shaded) != puzzle.board().goal_cells() {
        picture.refuse_shaded_goal()?;
    }
    Ok(puzzle)
}
