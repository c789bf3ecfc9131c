//! From text to a puzzle: finds the notation, or refuses to guess.

use super::{HEROES, Notation, code, read};
use crate::SearchProblem;
use crate::huarong::{COLS, Exit, ParseError, ParseErrorKind, Puzzle, ROWS};
use crate::sliding::read::{Dialect, Picture, Source, SourceLine, Symbol, loose};
use crate::text::serde_as_text;
use std::str::FromStr;

const DIALECT: Dialect = Dialect { keys: &["exit", "metric", "notation", "names"], has_walls_and_goal: false };

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse(text, None).map(|(puzzle, _)| puzzle)
    }
}

serde_as_text!(Puzzle, str::parse::<Puzzle>);
serde_as_text!(crate::huarong::Position, |text| Puzzle::parse_as(text, Notation::Shapes).map(|puzzle| puzzle.start()));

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
        parse(text, Some(notation)).map(|(puzzle, _)| puzzle)
    }
}

/// The puzzle, and the notation that it was read in.
pub(super) fn parse(text: &str, chosen: Option<Notation>) -> Result<(Puzzle, Notation), ParseError> {
    let source = Source::scan(text, DIALECT)?;
    let chosen = chosen.or(source.settings.choice("notation", Notation::ALL)?);
    let digits = Picture::lone_line(&source.lines, COLS).and_then(|symbols| code::digits(&symbols));
    let digits = digits.filter(|digits| chosen.is_some() || code::is_plausible(digits, source.lines.len() > 1));
    if digits.is_some() {
        code::refuse_several(&source.lines)?;
    }

    let (mut puzzle, notation) = match (chosen, digits) {
        (None | Some(Notation::Code), Some(digits)) => (Puzzle::lettered(code::decode(&digits)?), Notation::Code),
        (Some(Notation::Code), None) => {
            let place = source.lines.last().map_or(source.end, SourceLine::place);
            return Err(ParseError::new(
                place,
                ParseErrorKind::UnknownSymbol,
                "no code",
                "up to nine hexadecimal digits",
            ));
        }
        _ => {
            let picture = Picture::sized(&source.lines, (ROWS, COLS), source.end)?;
            match chosen {
                Some(notation) => (Puzzle::of_pieces(read::pieces(&picture, notation)?), notation),
                None => recognise(&picture)?,
            }
        }
    };
    source.settings.apply(&mut puzzle.board)?;
    Ok((puzzle.with_exit(source.settings.choice("exit", &Exit::ALL)?.unwrap_or_default()), notation))
}

fn recognise(picture: &Picture) -> Result<(Puzzle, Notation), ParseError> {
    let read = |notation: Notation| read::pieces(picture, notation).map(|pieces| (Puzzle::of_pieces(pieces), notation));
    let mut readings: Vec<_> = candidates(picture).map(read).collect();
    let legal: Vec<&(Puzzle, Notation)> = readings.iter().flatten().collect();
    let Some(&first) = legal.first() else { return readings.swap_remove(0) };
    if legal.iter().all(|(puzzle, _)| puzzle.start() == first.0.start()) {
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
    special.into_iter().filter_map(|(notation, allowed)| allowed.then_some(notation)).chain([plain])
}
