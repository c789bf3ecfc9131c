//! From text to a puzzle: finds the notation, or refuses to guess.

use super::{HEROES, Notation, code, read};
use crate::huarong::{COLS, Exit, ParseError, Puzzle, ROWS};
use crate::sliding::Piece;
use crate::sliding::alphabet::{is_chinese, is_usual_chinese, loose};
use crate::sliding::read::{
    Cut, Dialect, Kind, Parsed, Picture, Readings, Source, Symbol, cuts, each_level, refuse_long_list,
};
use crate::text::{Line, lines, serde_as_text};
use std::str::FromStr;

pub(crate) const DIALECT: Dialect = Dialect {
    keys: &["exit", "notation"],
    has_walls_and_goal: false,
    has_goal_apart: false,
    is_strict: false,
};

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse(&mut lines(text), DIALECT, None)
    }
}

// What was stored is in the strict form, even where it would leave a doubt if a person had typed it.
serde_as_text!(Puzzle, |text: &str| text.parse::<Puzzle>().or_else(|error| {
    let is_printed = text.ends_with('\n')
        && matches!(error.kind(), Kind::Ambiguous | Kind::MissingRow)
        && !text.contains(['@', '_', '一']);
    parse(
        &mut lines(text),
        Dialect {
            is_strict: true,
            ..DIALECT
        },
        None,
    )
    .ok()
    .filter(|_| is_printed)
    .ok_or(error)
}));
// A table holds thousands, so the printed form has a short way.
serde_as_text!(
    crate::huarong::Position,
    |text: &str| match read::printed_position(text) {
        Some(position) => Ok(position),
        None => Puzzle::parse_as(text, Notation::Shapes).map(|puzzle| crate::SearchProblem::start(&puzzle)),
    }
);

/// Reads a list of layouts, of up to 128 MiB: parted by empty lines or titles, one on each line, or as they print.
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
    refuse_long_list(text)?;
    let read = |level: &[Line]| parse(&mut level.iter().copied(), DIALECT, None);
    text.parse()
        .map(|puzzle| vec![puzzle])
        .or_else(|_| each_level(text, DIALECT, ROWS, &read))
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
        parse(&mut lines(text), DIALECT, Some(notation))
    }
}

fn parse(lines: &mut dyn Iterator<Item = Line>, dialect: Dialect, chosen: Option<Notation>) -> Parsed<Puzzle> {
    of_source(&Source::scan(lines, dialect)?, chosen).map(|(puzzle, _)| puzzle)
}

/// The puzzle and its titles.
pub(crate) fn of_source<'a>(source: &Source<'a>, chosen: Option<Notation>) -> Parsed<(Puzzle, Vec<Line<'a>>)> {
    let chosen = chosen.or(source.settings.choice("notation", Notation::ALL)?);
    if source
        .settings
        .size()?
        .is_some_and(|size| size != (ROWS, COLS) && size != (COLS, ROWS))
    {
        return Err(source.settings.fault("size", "5 rows of 4 columns").foreign());
    }
    let mut readings = Readings(Vec::new());
    for cut in cuts(source.whole(), Some((ROWS, COLS))) {
        readings.add(&[&cut], layout(source, &cut, chosen));
    }
    let (puzzle, titles) = readings.agreed().map_err(|error| source.or_block_list(error))?;
    let puzzle = Puzzle::of_board(source.settings.apply(puzzle.board().clone())?, puzzle.exit());
    Ok((
        puzzle.with_exit(source.settings.choice("exit", Exit::ALL)?.unwrap_or_default()),
        titles,
    ))
}

fn layout(source: &Source, cut: &Cut, chosen: Option<Notation>) -> Parsed<Puzzle> {
    let digits = cut.lone_row().and_then(code::digits);
    let digits = digits.filter(|digits| chosen.is_some() || code::is_plausible(digits, source.lines.len() > 1));
    code::refuse_among(cut, if digits.is_some() { COLS + 1 } else { 7 })?;
    match (chosen, digits) {
        (None | Some(Notation::Code), Some(digits)) => Ok(Puzzle::lettered(code::decode(&digits)?)),
        (Some(Notation::Code), None) => {
            let place = cut.lines.last().map_or(source.end, |line| line.rows[0].place);
            Err(place.error(Kind::UnknownSymbol, "no code", "up to nine hexadecimal digits"))
        }
        _ => {
            let picture = cut.picture()?;
            if is_like_title(&picture, cut) && !source.dialect.is_strict && !source.settings.has("size") {
                let found = "an ambiguous line, which may be a row, or a title above 4 rows";
                let error = source.end.error(Kind::MissingRow, "4 rows", "a fifth row");
                let doubt = picture
                    .place()
                    .error(Kind::Ambiguous, found, "a fifth row, or `size: 5x4`");
                return Err(if recognise(&picture).is_ok() { doubt } else { error });
            }
            if !source.knows_blanks() {
                picture.refuse_doubtful_blanks()?;
            }
            let pieces = chosen.map_or_else(|| recognise(&picture), |notation| read::pieces(&picture, notation))?;
            Ok(Puzzle::of_pieces(pieces, Exit::default()))
        }
    }
}

/// Whether the first row is a word: by its capital, or by characters that the heroes of Huarong Road do not have.
fn is_like_title(picture: &Picture, cut: &Cut) -> bool {
    let (first, rest) = picture.symbols.split_at(COLS);
    let is_new = |symbol: &&Symbol| rest.iter().all(|cell| cell.text != symbol.text);
    let unusual = first.iter().filter(is_new).flat_map(|symbol| symbol.text.chars());
    let is_word = cut.lines[0].rows.len() == 1 && first.windows(2).all(|pair| pair[0].touches(&pair[1]));
    let has_small_letters = first[1..]
        .iter()
        .all(|symbol| symbol.text.starts_with(char::is_lowercase));
    is_word
        && (cut.doubt.is_some() && has_small_letters
            || picture.has_name("曹") && unusual.filter(|&c| is_chinese(c) && !is_usual_chinese(c)).count() > 1)
}

fn recognise(picture: &Picture) -> Parsed<Vec<Piece>> {
    let read = |notation: Notation| read::pieces(picture, notation).map(|pieces| (pieces, notation));
    let mut readings: Vec<_> = candidates(picture).map(read).collect();
    let legal: Vec<&(Vec<Piece>, Notation)> = readings.iter().flatten().collect();
    let Some((first, _)) = legal.first() else {
        return readings.swap_remove(0).map(|(pieces, _)| pieces);
    };
    if legal
        .iter()
        .all(|(pieces, _)| pieces.iter().map(Piece::cells).eq(first.iter().map(Piece::cells)))
    {
        return Ok(first.clone());
    }

    let names: Vec<String> = legal.iter().map(|(_, notation)| notation.to_string()).collect();
    let found = format!(
        "an ambiguous board: it is legal as {}, and the readings differ",
        names.join(" and as ")
    );
    let expected = format!("a line such as `notation: {}` above it", names[0]);
    Err(picture.symbols[0].place.error(Kind::Ambiguous, found, expected))
}

/// The notations that the symbols allow, the likeliest first. The last is some form of one symbol a piece.
fn candidates(picture: &Picture) -> impl Iterator<Item = Notation> {
    let pieces = || picture.symbols.iter().filter(|symbol| !symbol.is_blank());
    let only = |digits: &str| pieces().all(|symbol| symbol.text.len() == 1 && digits.contains(&symbol.text));
    let is_given_name = |symbol: &Symbol| HEROES.iter().any(|hero| hero[1] == loose(&symbol.text));
    // Digits with `0` for a blank are not arrows unless there is an arrow.
    let has_zero = picture.symbols.iter().any(|symbol| symbol.text == "0");

    let special = [
        (
            Notation::Arrows,
            pieces().any(Symbol::is_arrow) || only("12") && !has_zero,
        ),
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
    special
        .into_iter()
        .filter_map(move |(notation, allowed)| (allowed && !is_drawn).then_some(notation))
        .chain([plain])
}
