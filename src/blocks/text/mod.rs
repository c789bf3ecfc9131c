//! Reads and writes a board with its goal.
//!
//! Three notations share the text: [`tiles`], [`rush_hour`] and two plain [`pictures`]. Each gives its reading, its
//! reason, or `None` if the text is nothing like it.

mod levels;
mod pairs;
mod pictures;
mod rush_hour;
mod tiles;
mod write;

pub use levels::{parse_all, parse_levels};

use super::{Level, LevelKind, MAX_CELLS, ParseError, ParseErrorKind, Puzzle};
use crate::sliding::Board;
use crate::sliding::read::{
    Cut, Dialect, Picture, Reading, Role, Settings, Source, SourceLine, agreed, cuts, or_block_list,
};
use crate::text::{Line, Place, lines, serde_as_text};
use std::str::FromStr;

const DIALECT: Dialect = Dialect {
    keys: &["rule", "any", "car", "gates"],
    has_walls_and_goal: true,
    has_goal_apart: false,
    is_strict: false,
};

/// The lines of one picture with its titles, and the place after them.
type Part<'s, 'a> = (&'s [SourceLine<'a>], Place);
/// A board, the notation that it is in, and its titles.
type Found<'a> = ((Board, LevelKind), Vec<Line<'a>>);

type Notation = fn(&Text) -> Option<Result<Board, ParseError>>;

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
        let mut goal = Source::scan(&mut lines(goal), Dialect { has_goal_apart: true, ..DIALECT }).map_err(in_goal);
        let has_goal_apart = goal.as_ref().is_ok_and(|goal| !goal.lines.is_empty());
        let mut source = Source::scan(&mut lines(board), Dialect { has_goal_apart, ..DIALECT })?;
        let goal = goal.as_mut().map_err(|error| error.clone())?;
        source.settings.merge(&goal.settings).map_err(in_goal)?;
        source.denies_goal |= goal.denies_goal;
        goal.settings = source.settings.clone();
        source.know_blanks()?;
        goal.know_blanks()?;
        if !has_goal_apart {
            return of_source(&source).map(Level::into_puzzle);
        }
        if let Some((_, place)) = source.heading.filter(|&(index, _)| index < source.lines.len()) {
            let expected = "only the one given apart";
            return Err(ParseError::new(place, ParseErrorKind::BadGoal, "a goal below the board", expected));
        }
        let ((board, _), _) = read(&source, (&source.lines, source.end), Some((&goal.lines, goal.end)))?;
        with_rules(board, &source)
    }

    /// Reads what some release has printed, with each symbol at its word. **Use this for text that you store.**
    ///
    /// `parse` is for what people type. It looks for titles, lists of tiles and unusual blanks, so it refuses or reads
    /// otherwise some text that 0.1.0 printed: boards of one row or column, and boards with no blank whose pieces are
    /// numbers or have an `o` or `x` among them.
    ///
    /// # Errors
    ///
    /// If the text is anything else than settings, a picture, the line `goal:` and a second picture.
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
        let mut source = Source::scan(&mut lines(text), Dialect { is_strict: true, ..DIALECT })?;
        for symbol in source.symbols_mut().filter(|symbol| symbol.is_blank() && symbol.text != ".") {
            if !symbol.text.bytes().all(|byte| byte.is_ascii_alphabetic()) {
                return Err(symbol.unknown("`.` for a blank in printed text"));
            }
            symbol.role = Role::Name;
        }
        if source.heading.is_none() {
            return Err(ParseError::new(source.end, ParseErrorKind::BadGoal, "the end of the text", "a line `goal:`"));
        }
        of_source(&source).map(Level::into_puzzle)
    }
}

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        of_lines(&mut lines(text), DIALECT).map(Level::into_puzzle)
    }
}

// A stored value may also have been typed, as in a file of settings.
serde_as_text!(Puzzle, |text: &str| {
    let is_printed = text.contains("\ngoal:\n") && text.ends_with('\n');
    is_printed.then(|| Puzzle::parse_strict(text)).filter(Result::is_ok).unwrap_or_else(|| text.parse())
});

fn of_lines(lines: &mut dyn Iterator<Item = Line>, dialect: Dialect) -> Result<Level, ParseError> {
    of_source(&Source::scan(lines, dialect)?)
}

fn of_source(source: &Source) -> Result<Level, ParseError> {
    let (((board, kind), titles), has_goal) = if let Some((index, place)) = source.heading {
        let (board, goal) = source.lines.split_at(index);
        (read(source, (board, place), (!source.denies_goal || !goal.is_empty()).then_some((goal, source.end)))?, true)
    } else {
        pairs::without_heading(source).map_err(|error| or_block_list(source, error))?
    };
    let mut notes = source.notes.clone();
    if kind == LevelKind::RushHour {
        notes.extend(source.lines.iter().filter_map(|line| rush_hour::counts_beside(line.written)).flatten());
    }
    Ok(Level::new(with_rules(board, source)?, kind, !has_goal).described(titles, &notes))
}

fn with_rules(board: Board, source: &Source) -> Result<Puzzle, ParseError> {
    let rule = source.settings.choice("rule", &["free", "lengthwise"])?;
    let is_lengthwise = rule.map_or(board.is_lengthwise(), |rule| rule != "free");
    Ok(Puzzle::of_board(source.settings.apply(board)?.with_lengthwise(is_lengthwise)))
}

/// Tries each cut of the board with each cut of the goal.
fn read<'a>(source: &Source, board: Part<'_, 'a>, goal: Option<Part<'_, 'a>>) -> Result<Found<'a>, ParseError> {
    let size = source.settings.size()?;
    let mut readings: Vec<Reading<(Board, LevelKind)>> = Vec::new();
    for cut in cuts(board.0, size) {
        let picture = size.map_or_else(|| Picture::any(&cut, board.1), |size| Picture::sized(&cut, size, board.1));
        match (picture, goal) {
            (Err(error), _) => readings.push(cut.reading(Err(error))),
            (Ok(board), None) => readings.push(cut.reading(in_any_notation(&Text { board, goal: None, source }))),
            (Ok(board), Some(goal)) => {
                for Reading { result, titles, doubt } in goal_pictures(goal, &board) {
                    let text = Text { board: board.clone(), goal: Some(result.map_err(in_goal)), source };
                    let mut reading = cut.reading(in_any_notation(&text));
                    reading.titles.extend(titles);
                    readings.push(Reading { doubt: cut.doubt.or(doubt), ..reading });
                }
            }
        }
    }
    agreed(readings)
}

/// The size of the board tells titles and padding from cells. Failing that, the goal's own size explains the fault.
fn goal_pictures<'a>((lines, end): Part<'_, 'a>, board: &Picture) -> Vec<Reading<'a, Picture>> {
    let sized = |cut: &Cut<'_, 'a>| cut.reading(Picture::sized(cut, board.size(), end));
    let pictures: Vec<Reading<Picture>> = cuts(lines, Some(board.size())).iter().map(sized).collect();
    if board.rows > 1 && pictures.iter().any(|picture| picture.result.is_ok()) {
        return pictures;
    }
    let any = |cut: &Cut<'_, 'a>| cut.reading(Picture::any(cut, end));
    cuts(lines, None).iter().map(any).chain(pictures).collect()
}

/// No text is legal in two notations: each leaves to the next what is not its own.
fn in_any_notation(text: &Text) -> Result<(Board, LevelKind), ParseError> {
    // A line of Rush Hour may have counts around it, so a few symbols more are not yet too many.
    if text.board.symbols.len() > 2 * MAX_CELLS {
        text.board.refuse_too_large()?;
    }
    let is_literal = text.source.is_strict && text.goal.is_some() || text.source.denies_goal;
    let notations: [(Notation, LevelKind); 2] =
        [(tiles::read, LevelKind::Tiles), (rush_hour::read, LevelKind::RushHour)];
    match notations.into_iter().filter(|_| !is_literal).find_map(|(read, kind)| Some((read(text)?, kind))) {
        Some((board, kind)) => board.map(|board| (board, kind)).map_err(|error| error.read_as(&kind.to_string())),
        None => Ok((pictures::read(text)?, LevelKind::Blocks)),
    }
}

fn in_goal(error: ParseError) -> ParseError {
    error.within("the goal")
}
