//! Reads and writes the contest's text.

use super::{Doors, Labyrinth, MAX_SIDE};
use crate::grid::Cell;
use crate::text::{
    Entry, Line, Lines, TITLE_KEYS, TextError, before, counted, first_words, fold, folded, has_one_of, is_among,
    is_note, lines, quoted, serde_as_text,
};
use std::fmt;
use std::str::FromStr;

/// Text that is not a labyrinth, or not its moves.
///
/// ```
/// use puzzle_search::theseus::{Labyrinth, ParseErrorKind};
///
/// let error = "1 2\n+?\n1 1\n1 2".parse::<Labyrinth>().unwrap_err();
/// assert_eq!((error.line(), error.column(), error.kind()), (2, 2, ParseErrorKind::UnknownGlyph));
/// assert_eq!(error.to_string(), "line 2, column 2: found '?'; expected a block, one of + - | ^ > < v L R U D *");
/// ```
pub type ParseError = TextError<ParseErrorKind>;

/// The kinds of [`ParseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The size, the start or the target is missing, or is not a pair of whole numbers.
    MissingNumber,
    /// A side is 0 or over [`MAX_SIDE`].
    BadSize,
    /// A character that is not a block.
    UnknownGlyph,
    /// A row with too few or too many blocks.
    RaggedRow,
    /// Fewer rows than the size says.
    MissingRow,
    /// The start or the target is not in the labyrinth.
    Outside,
    /// More text after the labyrinth.
    TrailingText,
    /// Among moves, a word that is not a move, or a count that is out of range.
    UnknownMove,
    /// A move that the rules do not allow where it is made.
    IllegalMove,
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
    let mut reader = Reader::new(text);
    let mut cases = Vec::new();
    while reader.seek() {
        cases.push(reader.case().map_err(|error| or_foreign(text, error))?);
        reader.skip_notes();
    }
    Ok(cases)
}

impl FromStr for Labyrinth {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text);
        let labyrinth = reader.case().map_err(|error| or_foreign(text, error))?;
        reader.skip_notes();
        if reader.seek() {
            let expected = "the end of the text after one labyrinth (`parse_all` reads several, and `//` opens a note)";
            return Err(reader.error(ParseErrorKind::TrailingText, expected));
        }
        Ok(labyrinth)
    }
}

impl fmt::Display for Labyrinth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return self.draw(f);
        }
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
    let plain = folded(word);
    let digits = plain.strip_prefix(['+', '-']).unwrap_or(&plain);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| plain.parse().unwrap_or(0))
}

fn is_blocks(word: &str) -> bool {
    word.chars().all(|c| Doors::from_glyph(fold(c)).is_some())
}

/// What a line looks like, with no regard to the others.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Looks {
    Numbers(usize),
    /// Most of its characters are blocks.
    Blocks,
    /// A size with blocks behind it.
    WholeCase,
    /// A cell with a label, such as `start: 1 2`.
    LabelledCell,
    Other,
}

fn looks(line: Line) -> Option<Looks> {
    let text = before(line.text, |c| matches!(c, '#' | '/'));
    if let Some(Entry { key, value, .. }) =
        Entry::of(Line::of(text)).filter(|entry| !is_among("size gates", &entry.key))
    {
        let words = first_words(value.text, |c| is_gap(fold(c)), 3);
        if words.len() == 2 && words.iter().all(|word| number(word).is_some()) && !is_note(&key, value.text) {
            return Some(Looks::LabelledCell);
        }
    }
    let words = first_words(text, |c| is_gap(fold(c)), 64);
    let numbers = words.iter().take_while(|word| number(word).is_some()).count();
    let glyphs = words.concat();
    let blocks = glyphs.chars().filter_map(|c| Doors::from_glyph(fold(c))).count();
    match words.get(numbers) {
        None => (numbers > 0).then_some(Looks::Numbers(numbers)),
        Some(word) if numbers == 2 && is_blocks(word) => Some(Looks::WholeCase),
        Some(_) if 2 * blocks > glyphs.chars().count() => Some(Looks::Blocks),
        Some(_) => Some(Looks::Other),
    }
}

/// Whether `text` is meant as a labyrinth: somewhere blocks stand below a size, or above a start and a target, or anywhere
/// in a text that has a labelled cell.
fn is_labyrinth(text: &str) -> bool {
    use Looks::{Blocks, LabelledCell, Numbers, Other, WholeCase};
    let mut last = [Other; 5];
    let mut has_blocks = false;
    let mut has_labelled_cell = false;
    for next in lines(text).filter_map(looks).chain([Other]) {
        last.rotate_left(1);
        last[4] = next;
        has_blocks |= next == Blocks;
        has_labelled_cell |= next == LabelledCell;
        // Below another pair, two numbers are a row of tiles.
        let is_below_size = matches!(last, [.., Numbers(2), Blocks] | [.., Numbers(1), Numbers(1), Blocks])
            && !matches!(last, [.., Numbers(2), Numbers(2), _]);
        let is_above_ends = matches!(last, [Blocks | Other, Blocks, Numbers(2), Numbers(2), Other]);
        if is_below_size || is_above_ends || next == WholeCase || has_blocks && has_labelled_cell {
            return true;
        }
    }
    false
}

fn or_foreign(text: &str, error: ParseError) -> ParseError {
    if is_labyrinth(text) { error } else { error.foreign() }
}

/// Lines of one word each, all of one length.
#[derive(Default)]
struct WordColumn {
    lines: usize,
    length: usize,
}

impl WordColumn {
    /// Whether `line` is the third of such a column. That is a board of another puzzle, and no title.
    fn is_picture_with(&mut self, line: &str) -> bool {
        let word = line.trim_end();
        let length = if has_one_of(word, " ") { 0 } else { word.len() };
        self.lines = if length == self.length && length > 1 {
            self.lines + 1
        } else {
            1
        };
        self.length = length;
        self.lines == 3
    }
}

#[derive(Clone)]
struct Reader<'a> {
    /// What is left of the current line.
    line: Line<'a>,
    lines: Lines<'a>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Self {
        let mut lines = lines(text);
        Self {
            line: lines.next().unwrap_or_default(),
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
        before(self.line.text, |c| is_gap(fold(c)) || c == '#')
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
        self.line.location.error(kind, found, expected)
    }

    fn case(&mut self) -> Result<Labyrinth, ParseError> {
        self.skip_titles()?;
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

    /// Skips the notes below a labyrinth, such as `Output: 4`.
    fn skip_notes(&mut self) {
        let is_whole_note = |entry: Entry| {
            !entry.value.text.is_empty() && (entry.key == "note" || is_note(&entry.key, entry.value.text))
        };
        while self.seek() && Entry::of(self.line).is_some_and(is_whole_note) {
            self.line.text = "";
        }
    }

    /// Moves to the size.
    fn skip_titles(&mut self) -> Result<(), ParseError> {
        // If the size is damaged, it and the rows pass for titles. The fault then lies where that began.
        let mut suspect: Option<Self> = None;
        let mut has_passed_blocks = false;
        let mut column = WordColumn::default();
        while self.seek() {
            if let Some(mut below) = self.below_size() {
                let has_rows = below.seek() && number(below.word()).is_none();
                if has_rows || !has_passed_blocks {
                    return Ok(());
                }
                break;
            }
            self.refuse_unknown_key()?;
            if !has_passed_blocks {
                if column.is_picture_with(self.line.text) {
                    break;
                }
                has_passed_blocks = is_blocks(self.word());
                if suspect.is_none() || self.word().starts_with(|c| fold(c).is_ascii_digit()) {
                    suspect = Some(self.clone());
                }
            }
            self.line.text = "";
        }
        let expected = "the size of a labyrinth: rows, then columns; or `//` before a note";
        Err(suspect
            .as_ref()
            .unwrap_or(self)
            .error(ParseErrorKind::MissingNumber, expected))
    }

    /// The reader behind the size, if it stands at one. `676 D` is a title, and so is a count of cases above a size.
    fn below_size(&self) -> Option<Self> {
        let mut ahead = self.clone();
        ahead.take_number()?;
        let is_alone = !ahead.seek_in_line();
        ahead.take_number()?;
        let has_more = ahead.seek_in_line() && !is_blocks(ahead.word());
        let is_title = has_more && (is_alone || number(ahead.word()).is_none());
        (!is_title).then_some(ahead)
    }

    /// A line such as `start: 2 2` may state a rule, and a labyrinth has no settings.
    fn refuse_unknown_key(&self) -> Result<(), ParseError> {
        let Some(Entry { key, value, .. }) = Entry::of(self.line) else {
            return Ok(());
        };
        if value.text.is_empty() || key == "note" || is_note(&key, value.text) || is_among(TITLE_KEYS, &key) {
            return Ok(());
        }
        let expected = "the size of a labyrinth, which has no settings and no labels; `//` makes any line a note";
        Err(self.line.location.error(
            ParseErrorKind::MissingNumber,
            format!("the unknown key {}", quoted(&key)),
            expected,
        ))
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
                let hint = if Entry::of(before.line).is_some() {
                    ", with no label before it"
                } else {
                    ""
                };
                Err(before.error(kind, format!("{name}, from 1 to {most}{hint}")))
            }
        }
    }

    /// The fast path for the usual row: a line of exactly `cols` glyphs. Returns whether this is one.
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
        let first = blocks.len();
        let beginning = self.line.location;
        while self.seek_in_line() {
            let word = self.word();
            for (offset, c) in word.char_indices() {
                let Some(doors) = Doors::from_glyph(fold(c)) else {
                    let location = self.line.skip(offset).location;
                    let expected = "a block, one of + - | ^ > < v L R U D *";
                    return Err(location.error(ParseErrorKind::UnknownGlyph, quoted(&c.to_string()), expected));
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
