//! Reads and writes the contest's text.

use super::{Doors, Labyrinth, MAX_SIDE};
use crate::grid::Cell;
use crate::text::{Line, Place, TextError, counted, fold, lines, quoted, serde_as_text};
use std::fmt;
use std::str::FromStr;

/// Text that is not a labyrinth.
pub type ParseError = TextError<ParseErrorKind>;

/// The kinds of [`ParseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The size, the start or the target is missing, or is not a pair of whole numbers.
    MissingNumber,
    /// A side is 0 or over [`MAX_SIDE`].
    BadSize,
    /// A character that is no block.
    UnknownGlyph,
    /// A row with too few or too many blocks.
    RaggedRow,
    /// Fewer rows than the size says.
    MissingRow,
    /// The start or the target is not in the labyrinth.
    Outside,
    /// More text after the labyrinth.
    TrailingText,
}

/// Reads every case in `text`, to its end.
///
/// # Errors
///
/// The first fault, with its line and column.
///
/// ```
/// use puzzle_search::theseus;
///
/// let cases = theseus::parse_all("2 2\n+*\n*U\n1 1\n2 2\n2 3\n<><\n><>\n1 1\n2 1\n")?;
/// let answers: Vec<_> = cases.iter().map(|case| theseus::solve(case).map(|s| s.steps())).collect();
/// assert_eq!(answers, [None, Some(4)]);
/// # Ok::<(), theseus::ParseError>(())
/// ```
pub fn parse_all(text: &str) -> Result<Vec<Labyrinth>, ParseError> {
    let mut reader = Reader::new(lines(text));
    std::iter::from_fn(|| reader.seek().then(|| reader.case())).collect()
}

impl FromStr for Labyrinth {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(lines(text));
        let labyrinth = reader.case()?;
        if reader.seek() {
            let expected = "the end of the text after one labyrinth (`parse_all` reads several)";
            return Err(reader.error(ParseErrorKind::TrailingText, expected));
        }
        Ok(labyrinth)
    }
}

impl fmt::Display for Labyrinth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.rows, self.cols)?;
        for row in self.blocks.chunks(self.cols) {
            writeln!(f, "{}", row.iter().map(|doors| doors.glyph()).collect::<String>())?;
        }
        [self.start, self.target]
            .iter()
            .try_for_each(|cell| writeln!(f, "{} {}", cell.row + 1, cell.col + 1))
    }
}

serde_as_text!(Labyrinth, str::parse::<Labyrinth>);

fn is_gap(c: char) -> bool {
    matches!(c, ' ' | ',' | ';' | '"' | '\'' | '(' | ')' | '[' | ']')
}

/// A whole number with an optional sign. One that is negative or too large to count comes out as 0, which no field
/// allows.
fn number(word: &str) -> Option<usize> {
    let plain: String = word.chars().map(fold).collect();
    let digits = plain.strip_prefix(['+', '-']).unwrap_or(&plain);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| plain.parse().unwrap_or(0))
}

fn is_blocks(word: &str) -> bool {
    word.chars().all(|c| Doors::from_glyph(fold(c)).is_some())
}

#[derive(Clone)]
struct Reader<'a, Lines> {
    /// What is left of the present line.
    line: Line<'a>,
    lines: Lines,
}

impl<'a, Lines: Iterator<Item = Line<'a>> + Clone> Reader<'a, Lines> {
    fn new(mut lines: Lines) -> Self {
        Self {
            line: lines.next().unwrap_or(Line {
                place: Place { line: 1, column: 1 },
                text: "",
            }),
            lines,
        }
    }

    /// Moves to the next word of this line. Returns whether there is one.
    fn seek_in_line(&mut self) -> bool {
        self.line = self.line.skip_while(is_gap);
        if self.line.is_comment() {
            self.line.text = "";
        }
        !self.line.text.is_empty()
    }

    /// Moves to the next word. Returns whether there is one.
    fn seek(&mut self) -> bool {
        while !self.seek_in_line() {
            let Some(line) = self.lines.next() else { return false };
            self.line = line;
        }
        true
    }

    /// The word that the reader stands at; empty at the end of the text.
    fn word(&self) -> &'a str {
        self.line
            .text
            .split(|c| is_gap(fold(c)) || c == '#')
            .next()
            .unwrap_or("")
    }

    fn take_number(&mut self) -> Option<usize> {
        self.seek();
        let value = number(self.word())?;
        self.line = self.line.skip(self.word().len());
        Some(value)
    }

    fn error(&self, kind: ParseErrorKind, expected: impl Into<String>) -> ParseError {
        let found = if self.line.text.is_empty() {
            "the end of the text".into()
        } else {
            quoted(self.word())
        };
        self.line.place.error(kind, found, expected)
    }

    fn case(&mut self) -> Result<Labyrinth, ParseError> {
        self.skip_titles()?;
        let mut at_size = self.clone();
        self.below_titles().map_err(|error| {
            if at_size.is_first_row_foreign() {
                error.foreign()
            } else {
                error
            }
        })
    }

    /// Whether most of what follows the size is no blocks, so that this is hardly a labyrinth.
    fn is_first_row_foreign(&mut self) -> bool {
        let cols = self.take_number().and(self.take_number()).unwrap_or(0);
        self.seek();
        let row = self
            .line
            .text
            .chars()
            .map(fold)
            .filter(|&c| !is_gap(c))
            .take(cols.max(1));
        2 * row.clone().filter_map(Doors::from_glyph).count() < row.count()
    }

    fn below_titles(&mut self) -> Result<Labyrinth, ParseError> {
        let rows = self.field("the number of rows", MAX_SIDE, ParseErrorKind::BadSize)?;
        let cols = self.field("the number of columns", MAX_SIDE, ParseErrorKind::BadSize)?;
        let on_one_line = self.seek_in_line();
        // Grows with the rows that are really there, whatever the size claims.
        let mut blocks = Vec::new();
        for row in 0..rows {
            if self.seek() && self.take_clean_row(&mut blocks, cols) {
                continue;
            }
            if !self.seek() || number(self.word()).is_some() {
                return Err(self.error(ParseErrorKind::MissingRow, format!("row {} of {rows}", row + 1)));
            }
            self.row(&mut blocks, cols, on_one_line)?;
        }
        blocks.shrink_to_fit();
        let mut cell = |name: &str| {
            let row = self.field(&format!("the row of the {name}"), rows, ParseErrorKind::Outside)?;
            let col = self.field(&format!("the column of the {name}"), cols, ParseErrorKind::Outside)?;
            Ok(Cell::new(row - 1, col - 1))
        };
        Ok(Labyrinth {
            rows,
            cols,
            blocks,
            start: cell("start")?,
            target: cell("target")?,
        })
    }

    /// Moves to the size: two numbers that are not followed by other words, and not preceded by a third.
    fn skip_titles(&mut self) -> Result<(), ParseError> {
        let no_size = |reader: &Self| reader.error(ParseErrorKind::MissingNumber, "the size: rows, then columns");
        // How many lines of one word and one length have just been passed, and that length.
        let mut picture: (usize, usize) = (0, 0);
        // If the size is damaged, it and the rows pass for titles. The fault is then where that began.
        let (mut suspect, mut passed_blocks): (Option<ParseError>, bool) = (None, false);
        while self.seek() {
            let mut ahead = self.clone();
            if ahead.take_number().is_some() {
                let alone = !ahead.seek_in_line();
                if ahead.take_number().is_some() {
                    let (crowded, word) = (ahead.seek_in_line(), ahead.word());
                    let is_title = crowded && !is_blocks(word) && (alone || number(word).is_none());
                    let has_rows = ahead.seek() && number(ahead.word()).is_none();
                    if !is_title {
                        // A third number makes this a row of tiles rather than the start.
                        let fault = suspect.filter(|_| passed_blocks && !has_rows);
                        return fault.map_or(Ok(()), |error| Err(if crowded { error.foreign() } else { error }));
                    }
                }
            }
            let length = Some(self.line.text.trim_end())
                .filter(|text| !text.contains(' '))
                .map_or(0, str::len);
            picture = (
                if length == picture.1 && length > 1 && !passed_blocks {
                    picture.0 + 1
                } else {
                    1
                },
                length,
            );
            if picture.0 == 3 {
                // A board of another puzzle is no title.
                return Err(suspect.unwrap_or_else(|| no_size(self)).foreign());
            }
            if !passed_blocks {
                passed_blocks = is_blocks(self.word());
                if self.word().starts_with(|c| fold(c).is_ascii_digit()) || suspect.is_none() {
                    suspect = Some(no_size(self));
                }
            }
            self.line.text = "";
        }
        // With no start or target either, what looks like blocks is rather a frame, or the name of a piece.
        Err(suspect.unwrap_or_else(|| no_size(self)).foreign())
    }

    /// A number from 1 to `most`.
    fn field(&mut self, name: &str, most: usize, out_of_range: ParseErrorKind) -> Result<usize, ParseError> {
        self.seek();
        let before = self.clone();
        match self.take_number() {
            Some(value) if (1..=most).contains(&value) => Ok(value),
            found => {
                let kind = if found.is_some() {
                    out_of_range
                } else {
                    ParseErrorKind::MissingNumber
                };
                Err(before.error(kind, format!("{name}, from 1 to {most}")))
            }
        }
    }

    /// The short way for the usual row: a line of exactly `cols` glyphs. Returns whether this is one.
    fn take_clean_row(&mut self, blocks: &mut Vec<Doors>, cols: usize) -> bool {
        let doors = self.line.text.bytes().map(|byte| Doors::from_glyph(byte.into()));
        let is_clean = doors.len() == cols && doors.clone().all(|doors| doors.is_some());
        if is_clean {
            blocks.extend(doors.map(Option::unwrap_or_default));
            self.line = self.line.skip(cols);
        }
        is_clean
    }

    /// Appends one row. It ends with its line, or with its word if the whole case is `on_one_line`.
    fn row(&mut self, blocks: &mut Vec<Doors>, cols: usize, on_one_line: bool) -> Result<(), ParseError> {
        let (first, beginning) = (blocks.len(), self.line.place);
        while self.seek_in_line() {
            let word = self.word();
            for (offset, c) in word.char_indices() {
                let Some(doors) = Doors::from_glyph(fold(c)) else {
                    let (place, expected) = (self.line.skip(offset).place, "a block, one of + - | ^ > < v L R U D *");
                    return Err(place.error(ParseErrorKind::UnknownGlyph, quoted(&c.to_string()), expected));
                };
                blocks.push(doors);
            }
            self.line = self.line.skip(word.len());
            if on_one_line && blocks.len() - first >= cols {
                break;
            }
        }
        match blocks.len() - first {
            len if len == cols => Ok(()),
            len => {
                let found = format!("a row of {}", counted(len, "block"));
                Err(beginning.error(ParseErrorKind::RaggedRow, found, format!("{cols}, as the size says")))
            }
        }
    }
}
