//! Reads and writes a board with its goal.

use super::{MAX_CELLS, ParseError, ParseErrorKind, Puzzle, rush_hour};
use crate::grid::Cell;
use crate::sliding::Board;
use crate::sliding::read::{Dialect, Picture, Source, SourceLine, loose};
use crate::sliding::write::{names_setting, own_symbol, picture, plain_symbol, setting};
use crate::text::{Place, counted, serde_as_text};
use std::fmt;
use std::str::FromStr;

const DIALECT: Dialect = Dialect { keys: &["metric", "rule", "names"], has_walls_and_goal: true };
/// For one of two separate texts. A rule stands with the board.
const GOAL_DIALECT: Dialect = Dialect { keys: &[], ..DIALECT };

impl Puzzle {
    /// Reads a board, and a second picture of the pieces that must be placed.
    ///
    /// With an empty `goal` this is `board.parse()`, which takes a board of Rush Hour. A line of the Rush Hour database
    /// may also be given a goal of your own, and still moves lengthwise.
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
        let goal = Source::scan(goal, GOAL_DIALECT).map_err(in_goal)?;
        if goal.lines.is_empty() {
            return board.parse();
        }
        let source = Source::scan(board, DIALECT)?;
        let rush_hour = rush_hour::line_of(&source).filter(|_| rush_hour::is_its_goal(&goal));
        let board = if let Some(picture) = rush_hour {
            let mut board = board_of(&rush_hour::translated(picture))?;
            set_goal(&mut board, &rush_hour::translated(rush_hour::picture_of(&goal).map_err(in_goal)?))?;
            Board { lengthwise: true, ..board }
        } else {
            two_pictures((&source.lines, source.end), (&goal.lines, goal.end))?
        };
        finish(board, &source)
    }
}

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let source = Source::scan(text, DIALECT)?;
        let rush_hour = rush_hour::picture_of(&source);
        let split = source.goal_marker.or_else(|| rush_hour.is_err().then(|| unmarked_goal(&source.lines))?);
        let board = if let Some((index, place)) = split {
            let (board, goal) = source.lines.split_at(index);
            two_pictures((board, place), (goal, source.end))?
        } else {
            let picture = rush_hour::translated(rush_hour.map_err(|error| without_goal(&source, &error))?);
            let mut board = board_of(&picture)?;
            rush_hour::set_goal(&mut board, &picture)?;
            Board { lengthwise: true, ..board }
        };
        finish(board, &source)
    }
}

serde_as_text!(Puzzle, str::parse::<Puzzle>);

/// Why a text with no goal is refused, given why it is not Rush Hour.
fn without_goal(source: &Source, not_rush_hour: &ParseError) -> ParseError {
    match Picture::any(&source.lines, source.end) {
        Err(error) => error,
        Ok(picture) if rush_hour::is_like_a_line(&picture) => {
            let found = format!("{} of {} symbols", counted(picture.rows, "line"), picture.cols);
            ParseError::new(
                picture.symbols[0].place,
                not_rush_hour.kind(),
                found,
                "one line of 36 for Rush Hour, or a goal",
            )
        }
        Ok(_) => {
            let expected = "a line `goal:` and a second picture, or a Rush Hour board of 6x6";
            ParseError::new(source.end, ParseErrorKind::BadGoal, "the end of the text", expected)
        }
    }
}

/// Where the goal begins if nothing marks it: after the first empty line, or line of several rows, that has at least as
/// many rows above it as below.
fn unmarked_goal(lines: &[SourceLine]) -> Option<(usize, Place)> {
    let rows: usize = lines.iter().map(SourceLine::row_count).sum();
    let mut above: usize = 0;
    let last_of_board = lines.windows(2).position(|pair| {
        above += pair[0].row_count();
        (pair[0].empty_line_follows || pair[0].row_count() > 1) && 2 * above >= rows
    })?;
    Some((last_of_board + 1, lines[last_of_board + 1].place()))
}

fn in_goal(error: ParseError) -> ParseError {
    error.within("the goal")
}

/// Each picture comes as its lines and the place after them.
fn two_pictures(board: (&[SourceLine], Place), goal: (&[SourceLine], Place)) -> Result<Board, ParseError> {
    let mut board = board_of(&Picture::any(board.0, board.1)?)?;
    // The size of the board tells titles and padding from cells. Failing that, the goal's own size explains the fault.
    let picture = Picture::sized(goal.0, (board.rows, board.cols), goal.1).or_else(|_| Picture::any(goal.0, goal.1));
    set_goal(&mut board, &picture.map_err(in_goal)?)?;
    Ok(board)
}

fn board_of(picture: &Picture) -> Result<Board, ParseError> {
    if let Some(beyond) = picture.symbols.get(MAX_CELLS) {
        let found = format!("a board of {}x{}", picture.rows, picture.cols);
        return Err(ParseError::new(beyond.place, ParseErrorKind::TooLarge, found, format!("up to {MAX_CELLS} cells")));
    }
    let walls: Vec<Cell> = picture.cells().filter(|(_, symbol)| symbol.is_wall()).map(|(cell, _)| cell).collect();
    Ok(Board::new(picture.size(), walls, picture.group_by_symbol(true, Ok)?))
}

fn set_goal(board: &mut Board, picture: &Picture) -> Result<(), ParseError> {
    let bad = |place: Place, found: String, expected: String| {
        in_goal(ParseError::new(place, ParseErrorKind::BadGoal, found, expected))
    };
    if picture.size() != (board.rows, board.cols) {
        let found = format!("{}x{} cells", picture.rows, picture.cols);
        return Err(bad(picture.symbols[0].place, found, format!("{}x{}, as on the board", board.rows, board.cols)));
    }
    if let Some((_, wall)) = picture.cells().find(|(cell, symbol)| symbol.is_wall() && !board.walls.contains(cell)) {
        return Err(bad(wall.place, "a wall".into(), "walls only where the board has them".into()));
    }
    for placed in picture.group_by_symbol(true, Ok).map_err(in_goal)? {
        let fault =
            |fault: &str, expected: &str| in_goal(picture.fault(&placed, ParseErrorKind::BadGoal, fault, expected));
        let named = |key: fn(&str) -> String| -> Vec<usize> {
            (0..board.pieces.len()).filter(|&index| key(&board.pieces[index].name) == key(&placed.name)).collect()
        };
        let exact = named(str::to_owned);
        let [index] = if exact.is_empty() { named(loose) } else { exact }[..] else {
            return Err(fault("named", "the name of exactly one piece of the board"));
        };
        if board.goals[index].is_some() {
            return Err(fault("a second time", "one place for each piece"));
        }
        if board.pieces[index].outline() != placed.outline() {
            return Err(fault("in another shape", "its shape on the board"));
        }
        if placed.cells.iter().any(|cell| board.walls.contains(cell)) {
            return Err(fault("on a wall", "a place that is free of walls"));
        }
        board.goals[index] = Some(placed.origin());
    }
    Ok(())
}

fn finish(mut board: Board, source: &Source) -> Result<Puzzle, ParseError> {
    source.settings.apply(&mut board)?;
    board.lengthwise =
        source.settings.choice("rule", &["free", "lengthwise"])?.map_or(board.lengthwise, |rule| rule != "free");
    Ok(Puzzle::of_board(board))
}

/// Text that parses to an equal puzzle: in the pieces' own symbols if they can do that, or else in plain ones with a
/// line of names. For a drawing, print the [`board`](Puzzle::board).
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own = both_pictures(&self.board);
        if own.parse().as_ref() == Ok(self) {
            return f.write_str(&own);
        }
        let mut plain = self.board.clone();
        for (index, piece) in plain.pieces.iter_mut().enumerate() {
            piece.name = plain_symbol(index, self.board.pieces.len());
        }
        write!(f, "{}{}", names_setting(&self.board), both_pictures(&plain))
    }
}

fn both_pictures(board: &Board) -> String {
    let draw = |board: &Board| picture(board, ".", |index, part| own_symbol(&board.pieces[index], part));
    let goal = Board::new((board.rows, board.cols), board.walls.clone(), board.goal());
    let rule = if board.lengthwise { "rule: lengthwise\n" } else { "" };
    format!("{}{rule}{}goal:\n{}", setting("metric", &board.metric), draw(board), draw(&goal))
}
