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

use super::{Level, LevelKind, MAX_CELLS, ParseError, Puzzle};
use crate::sliding::Board;
use crate::sliding::read::{Dialect, Kind, Parsed, Part, Picture, Readings, Role, Settings, Source, cuts};
use crate::text::{Line, lines, serde_as_text};

const KEYS: &[&str] = &["rule", "any", "car", "gates"];
const DIALECT: Dialect = Dialect {
    keys: KEYS,
    has_walls_and_goal: true,
    has_goal_apart: false,
    is_strict: false,
};

/// A board, the notation that it is in, and its titles.
type Found<'a> = ((Board, LevelKind), Vec<Line<'a>>);

/// What a notation gets.
struct Text<'a> {
    board: &'a Picture,
    /// A fault here matters only to a notation that has none with the board.
    goal: Option<Parsed<Picture>>,
    settings: &'a Settings<'a>,
    source: &'a Source<'a>,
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
        let goal = Source::scan(
            &mut lines(goal),
            Dialect {
                has_goal_apart: true,
                ..DIALECT
            },
        )
        .map_err(in_goal);
        let has_goal_apart = goal.as_ref().is_ok_and(|goal| !goal.lines.is_empty());
        let (mut source, mut goal) = (
            Source::scan(
                &mut lines(board),
                Dialect {
                    has_goal_apart,
                    ..DIALECT
                },
            )?,
            goal?,
        );
        source.settings.merge(&goal.settings).map_err(in_goal)?;
        source.denies_goal |= goal.denies_goal;
        goal.settings = source.settings.clone();
        source.know_blanks().and(goal.know_blanks())?;
        match source.heading {
            _ if !has_goal_apart => of_source(&source).map(Level::into_puzzle),
            Some((index, place)) if index < source.lines.len() => {
                Err(place.error(Kind::BadGoal, "a goal below the board", "only the one given apart"))
            }
            _ => with_rules(read(&source, source.whole(), Some(goal.whole()))?.0.0, &source),
        }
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
        let mut source = Source::scan(
            &mut lines(text),
            Dialect {
                is_strict: true,
                ..DIALECT
            },
        )?;
        for symbol in source
            .symbols_mut()
            .filter(|symbol| symbol.is_blank() && symbol.text != ".")
        {
            if !symbol.text.bytes().all(|byte| byte.is_ascii_alphabetic()) {
                return Err(symbol.unknown("`.` for a blank in printed text"));
            }
            symbol.role = Role::Name;
        }
        source
            .heading
            .ok_or_else(|| source.end.error(Kind::BadGoal, "the end of the text", "a line `goal:`"))?;
        of_source(&source).map(Level::into_puzzle)
    }
}

impl std::str::FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        of_source(&Source::scan(&mut lines(text), DIALECT)?).map(Level::into_puzzle)
    }
}

// A stored value may also have been typed, as in a file of settings.
serde_as_text!(Puzzle, |text: &str| {
    let is_printed = text.contains("\ngoal:\n") && text.ends_with('\n');
    is_printed
        .then(|| Puzzle::parse_strict(text))
        .filter(Result::is_ok)
        .unwrap_or_else(|| text.parse())
});

fn of_source(source: &Source) -> Parsed<Level> {
    let (((board, kind), titles), has_goal) = if let Some((index, place)) = source.heading {
        let (board, goal) = source.lines.split_at(index);
        (
            read(
                source,
                (board, place),
                (!source.denies_goal || !goal.is_empty()).then_some((goal, source.end)),
            )?,
            true,
        )
    } else {
        pairs::without_heading(source).map_err(|error| source.or_block_list(error))?
    };
    let lines = source.lines.iter().filter(|_| kind == LevelKind::RushHour);
    let mut notes = source.notes.clone();
    notes.extend(
        lines
            .filter_map(|line| rush_hour::counts_beside(line.written))
            .flatten(),
    );
    Ok(Level::new(with_rules(board, source)?, kind, !has_goal).described(titles, &notes))
}

fn with_rules(board: Board, source: &Source) -> Parsed<Puzzle> {
    let rule = source.settings.choice("rule", &["free", "lengthwise"])?;
    let is_lengthwise = rule.map_or(board.is_lengthwise(), |rule| rule != "free");
    Ok(Puzzle::of_board(
        source.settings.apply(board)?.with_lengthwise(is_lengthwise),
    ))
}

/// Tries each cut of the board with each cut of the goal.
fn read<'a>(source: &Source, board: Part<'_, 'a>, goal: Option<Part<'_, 'a>>) -> Parsed<Found<'a>> {
    let in_any_notation = |board: &Picture, goal| {
        Text {
            board,
            goal,
            settings: &source.settings,
            source,
        }
        .read()
    };
    let mut readings = Readings(Vec::new());
    for cut in cuts(board, source.settings.size()?) {
        match (cut.picture(), goal) {
            (Ok(board), Some(goal)) => {
                // The size of the board tells titles and padding from cells. Failing that, the goal's own explains the fault.
                let sized = cuts(goal, Some(board.size()));
                let fits = board.rows > 1 && sized.iter().any(|cut| cut.picture().is_ok());
                for goal in if fits { Vec::new() } else { cuts(goal, None) }.iter().chain(&sized) {
                    readings.add(
                        &[&cut, goal],
                        in_any_notation(&board, Some(goal.picture().map_err(in_goal))),
                    );
                }
            }
            (board, _) => readings.add(&[&cut], board.and_then(|board| in_any_notation(&board, None))),
        }
    }
    readings.agreed()
}

impl Text<'_> {
    /// Whether the board is one row or column, which may be a list of the cells of several.
    fn is_flat(&self) -> bool {
        self.board.rows.min(self.board.cols) == 1 && !self.settings.has("size")
    }

    /// No text is legal in two notations: each leaves to the next what is not its own.
    fn read(&self) -> Parsed<(Board, LevelKind)> {
        // A line of Rush Hour may have counts around it, so a few symbols more are not yet too many.
        if self.board.symbols.len() > 2 * MAX_CELLS {
            self.board.refuse_too_large()?;
        }
        let is_literal = self.source.dialect.is_strict && self.goal.is_some() || self.source.denies_goal;
        let notations = [
            (tiles::read as fn(_) -> _, LevelKind::Tiles),
            (rush_hour::read, LevelKind::RushHour),
        ];
        match notations
            .into_iter()
            .filter(|_| !is_literal)
            .find_map(|(read, kind)| Some((read(self)?, kind)))
        {
            Some((board, kind)) => board
                .map(|board| (board, kind))
                .map_err(|error| error.read_as(&kind.to_string())),
            None => Ok((pictures::read(self)?, LevelKind::Blocks)),
        }
    }
}

fn in_goal(error: ParseError) -> ParseError {
    error.within("the goal")
}
