//! From text to a puzzle: finds the notation, or refuses to guess.

use super::{HEROES, Notation, code, read};
#[cfg(feature = "serde")]
use crate::SearchProblem;
use crate::huarong::{COLS, Exit, ParseError, ParseErrorKind, Puzzle, ROWS};
use crate::sliding::Piece;
use crate::sliding::alphabet::loose;
use crate::sliding::read::{Cut, Dialect, Picture, Reading, Source, Symbol, agreed, cuts, each_level, or_block_list};
use crate::text::{Line, lines, serde_as_text};
use std::str::FromStr;

const DIALECT: Dialect = Dialect { keys: &["exit", "notation"], has_walls_and_goal: false, is_strict: false };

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse(lines(text), DIALECT, None)
    }
}

// What was stored is in the strict form, even where it would leave a doubt if a person had typed it.
serde_as_text!(Puzzle, |text: &str| text.parse::<Puzzle>().or_else(|error| {
    let is_printed = text.ends_with('\n')
        && matches!(error.kind(), ParseErrorKind::Ambiguous | ParseErrorKind::MissingRow)
        && !text.contains(['@', '_', '一']);
    parse(lines(text), Dialect { is_strict: true, ..DIALECT }, None).ok().filter(|_| is_printed).ok_or(error)
}));
serde_as_text!(crate::huarong::Position, |text| Puzzle::parse_as(text, Notation::Shapes).map(|puzzle| puzzle.start()));

/// Reads a list of layouts: parted by empty lines or titles, or one on each line.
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
    let read = |level: &[Line]| parse(level.iter().copied(), DIALECT, None);
    text.parse().map(|puzzle| vec![puzzle]).or_else(|_| each_level(text, DIALECT, read))
}

impl Puzzle {
    /// Reads `text` in the given notation, whatever else it could be.
    ///
    /// # Errors
    ///
    /// If it is no legal board in that notation.
    ///
    /// ```
    /// use puzzle_search::huarong::{Notation, Puzzle};
    ///
    /// let pieces = |notation| Puzzle::parse_as(".11./.11./.22./..../....", notation).map(|p| p.board().pieces().len());
    /// assert_eq!((pieces(Notation::Shapes), pieces(Notation::Arrows)), (Ok(2), Ok(3)));
    /// ```
    pub fn parse_as(text: &str, notation: Notation) -> Result<Self, ParseError> {
        parse(lines(text), DIALECT, Some(notation))
    }
}

fn parse<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    dialect: Dialect,
    chosen: Option<Notation>,
) -> Result<Puzzle, ParseError> {
    let source = Source::scan(lines, dialect)?;
    let chosen = chosen.or(source.settings.choice("notation", Notation::ALL)?);
    if source.settings.size()?.is_some_and(|size| size != (ROWS, COLS) && size != (COLS, ROWS)) {
        return Err(source.settings.fault("size", "5 rows of 4 columns"));
    }
    let reading = |cut: &Cut| Reading { result: layout(&source, cut, chosen), doubt: cut.doubt };
    let readings = cuts(&source.lines, Some((ROWS, COLS))).iter().map(reading).collect();
    let puzzle = agreed(readings).map_err(|error| or_block_list(&source, error))?;
    let puzzle = Puzzle::of_board(source.settings.apply(puzzle.board().clone())?, puzzle.exit());
    Ok(puzzle.with_exit(source.settings.choice("exit", Exit::ALL)?.unwrap_or_default()))
}

fn layout(source: &Source, cut: &Cut, chosen: Option<Notation>) -> Result<Puzzle, ParseError> {
    let digits = cut.lone_line().and_then(|symbols| code::digits(&symbols));
    let digits = digits.filter(|digits| chosen.is_some() || code::is_plausible(digits, source.lines.len() > 1));
    if digits.is_some() {
        code::refuse_several(&source.lines)?;
    }
    match (chosen, digits) {
        (None | Some(Notation::Code), Some(digits)) => Ok(Puzzle::lettered(code::decode(&digits)?)),
        (Some(Notation::Code), None) => {
            let place = cut.lines.last().map_or(source.end, |line| line.place());
            Err(ParseError::new(place, ParseErrorKind::UnknownSymbol, "no code", "up to nine hexadecimal digits"))
        }
        _ => {
            let picture = Picture::sized(cut, (ROWS, COLS), source.end)?;
            if cut.doubt.is_some() && cut.lines[0].is_word() && source.settings.get("size").is_none() {
                let found = "an ambiguous line, which may be a row, or a title above 4 rows";
                return Err(ParseError::new(
                    picture.place(),
                    ParseErrorKind::Ambiguous,
                    found,
                    "a fifth row, or `size: 5x4`",
                ));
            }
            if !source.knows_blanks() {
                picture.refuse_doubtful_blanks()?;
            }
            let pieces = chosen.map_or_else(|| recognise(&picture), |notation| read::pieces(&picture, notation))?;
            Ok(Puzzle::of_pieces(pieces, Exit::default()))
        }
    }
}

fn recognise(picture: &Picture) -> Result<Vec<Piece>, ParseError> {
    let read = |notation: Notation| read::pieces(picture, notation).map(|pieces| (pieces, notation));
    let mut readings: Vec<_> = candidates(picture).map(read).collect();
    let legal: Vec<&(Vec<Piece>, Notation)> = readings.iter().flatten().collect();
    let Some((first, _)) = legal.first() else { return readings.swap_remove(0).map(|(pieces, _)| pieces) };
    if legal.iter().all(|(pieces, _)| pieces.iter().map(Piece::cells).eq(first.iter().map(Piece::cells))) {
        return Ok(first.clone());
    }

    let names: Vec<String> = legal.iter().map(|(_, notation)| notation.to_string()).collect();
    let found = format!("an ambiguous board: it is legal as {}, and the readings differ", names.join(" and as "));
    let expected = format!("a line such as `notation: {}` above it, or a call of `Puzzle::parse_as`", names[0]);
    Err(ParseError::new(picture.symbols[0].place, ParseErrorKind::Ambiguous, found, expected))
}

/// The notations that the symbols allow, the likeliest first. The last is some form of one symbol a piece.
fn candidates(picture: &Picture) -> impl Iterator<Item = Notation> {
    let pieces = || picture.symbols.iter().filter(|symbol| !symbol.is_blank());
    let only = |digits: &str| pieces().all(|symbol| symbol.text.len() == 1 && digits.contains(&symbol.text));
    let is_given_name = |symbol: &Symbol| HEROES.iter().any(|hero| hero[1] == loose(&symbol.text));
    // Digits with `0` for a blank are not arrows unless there is an arrow.
    let has_zero = picture.symbols.iter().any(|symbol| symbol.text == "0");

    let special = [
        (Notation::Arrows, pieces().any(Symbol::is_arrow) || only("12") && !has_zero),
        (Notation::ChineseNames, pieces().any(is_given_name)),
        (Notation::Shapes, only("1234")),
        (Notation::Sevens, only("1234567")),
    ];
    let plain = if pieces().all(|symbol| symbol.text.bytes().all(|byte| byte.is_ascii_digit())) {
        Notation::Numbers
    } else if pieces().any(|symbol| symbol.text.chars().any(|c| c >= '\u{3400}')) {
        Notation::Chinese
    } else {
        Notation::Letters
    };
    // The lines of a drawing leave no doubt.
    let is_drawn = picture.symbols[0].area.is_some();
    special.into_iter().filter_map(move |(notation, allowed)| (allowed && !is_drawn).then_some(notation)).chain([plain])
}
