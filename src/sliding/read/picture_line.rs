//! A line that is not a setting, a note or a heading: rows of cells, or a title. Only its picture can tell which.

use super::row::{Rows, rows_of, strict_row};
use super::{Kind, ParseError, Row, Symbol};
use crate::sliding::alphabet::{is_chinese, is_usual_chinese};
use crate::text::{Line, Location, fold, has_one_of, is_one_of, quoted};

/// A line of this many cells is a board by itself: Rush Hour on 4x4, and any layout of Huarong Road.
const FLAT_BOARD: usize = 16;

#[derive(Clone)]
pub(crate) struct PictureLine {
    /// Where its first character stands.
    pub start: Location,
    pub text: String,
    /// At least one.
    pub rows: Vec<Row>,
    pub spelling: Spelling,
    pub has_gap_below: bool,
    /// Whether it is the head of a table, above the rule.
    pub is_table_head: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// Rows beyond doubt: the strict form, a drawing, or JSON.
    Certain,
    /// Cells, or a title of one word.
    Symbols,
    /// Several words, which are never a row.
    Sentence,
}

impl PictureLine {
    /// `lines` as a person typed them; `None` if they hold no symbol. They are several for an array that is spread out.
    pub(super) fn typed(lines: &[Line]) -> Option<Self> {
        let Rows { rows, is_sentence } = rows_of(lines);
        let words = lines[0].trim(" ,;\"").text;
        let has_letter = words.chars().any(char::is_alphabetic);
        let is_sentence = is_sentence || words.starts_with('第') || has_letter && words.ends_with([':', '：']);
        let spelling = if is_sentence {
            Spelling::Sentence
        } else {
            Spelling::Symbols
        };
        (!rows.is_empty()).then(|| Self::new(lines[0], rows, spelling))
    }

    /// A row of the strict form, where the cells are separated by spaces or not at all.
    pub(super) fn strict(line: Line) -> Self {
        let line = line.trim(" ");
        Self::new(
            line,
            vec![strict_row(line, has_one_of(line.text, " "))],
            Spelling::Certain,
        )
    }

    /// One row that is beyond doubt, and has no text of its own. It has at least one cell.
    pub(super) fn of_cells(symbols: Vec<Symbol>) -> Self {
        let location = symbols[0].location;
        Self::new(
            Line { location, text: "" },
            vec![Row { location, symbols }],
            Spelling::Certain,
        )
    }

    pub(super) fn new(line: Line, rows: Vec<Row>, spelling: Spelling) -> Self {
        Self {
            start: line.location,
            text: line.text.into(),
            rows,
            spelling,
            has_gap_below: false,
            is_table_head: false,
        }
    }

    /// Reads the line again with `word` as one symbol, if it stands there between gaps. Only a setting can tell that
    /// `__` or `XX` is one cell.
    pub(super) fn keep_whole(&mut self, word: &str) {
        let line = self.line();
        let is_gap = |c: Option<char>| c.is_none_or(|c| is_one_of(fold(c), " ,;|/\"'[]{}()"));
        let mut columns: Vec<usize> = Vec::new();
        let mut text = String::new();
        let mut rest = line;
        while let Some(c) = rest.text.chars().next() {
            let is_word = rest
                .text
                .strip_prefix(word)
                .is_some_and(|behind| is_gap(behind.chars().next()));
            if is_word && is_gap(text.chars().next_back()) {
                // One character stands in for it, and spaces keep the columns of the rest.
                columns.push(rest.location.column);
                text.extend(std::iter::once('.').chain(word.chars().skip(1).map(|_| ' ')));
                rest = rest.skip(word.len());
            } else {
                text.push(c);
                rest = rest.skip(c.len_utf8());
            }
        }
        let is_row_of_cells = self.spelling != Spelling::Certain && line.trim(" ").text != word;
        if !columns.is_empty()
            && is_row_of_cells
            && let Some(mut again) = Self::typed(&[Line { text: &text, ..line }])
        {
            for symbol in again.rows.iter_mut().flat_map(|row| &mut row.symbols) {
                if symbol.text == "." && columns.binary_search(&symbol.location.column).is_ok() {
                    word.clone_into(&mut symbol.text);
                }
            }
            self.rows = again.rows;
            self.spelling = again.spelling;
        }
    }

    pub(super) fn line(&self) -> Line<'_> {
        Line {
            location: self.start,
            text: &self.text,
        }
    }

    /// Where its first symbol stands.
    pub fn location(&self) -> Location {
        self.rows[0].location
    }

    /// The symbols that are written out.
    pub fn symbols(&self) -> Vec<&Symbol> {
        self.rows.iter().flat_map(Row::written).collect()
    }

    /// Whether it has more than empty fields.
    pub fn is_written(&self) -> bool {
        self.rows.iter().any(Row::is_written)
    }

    pub fn is_sentence(&self) -> bool {
        self.spelling == Spelling::Sentence
    }

    /// Its text, if all its symbols touch.
    pub fn word(&self) -> Option<String> {
        let symbols = self.symbols();
        let is_one_run = !symbols.is_empty() && symbols.windows(2).all(|pair| pair[0].touches(pair[1]));
        is_one_run.then(|| Symbol::spelled(&symbols))
    }

    /// Its numbers, if it holds nothing else or is like `3x3`. Digits that touch are one number.
    pub(super) fn numbers(&self) -> Vec<usize> {
        let mut symbols = self.symbols();
        symbols.retain(|symbol| symbol.text != "x" && symbol.text != "×");
        let numbers = symbols
            .chunk_by(|a, b| a.touches(b))
            .map(|run| Symbol::spelled(run).parse().ok());
        numbers.collect::<Option<_>>().unwrap_or_default()
    }

    /// Whether it could be one or more rows of this width.
    pub fn fits(&self, width: usize) -> bool {
        self.rows
            .iter()
            .all(|row| row.can_fit(width) && row.written().all(Symbol::is_cell))
    }

    /// The character of a line such as `=====`, which underlines a title or separates two levels.
    pub(super) fn stroke(&self) -> Option<char> {
        let word = self.word()?;
        "=-*~".chars().find(|&stroke| word.chars().all(|c| c == stroke))
    }

    /// Whether it begins with `#`, and shows no sign of being a row after that: `#`, `####`, `#classic`.
    pub(super) fn may_be_comment(&self) -> bool {
        let text = self.text.trim();
        let words = text.trim_start_matches(['#', '＃']);
        words.len() < text.len() && !has_one_of(words, "#＃.")
    }

    /// The row that it begins with, if its first word or its first `width` words are one, and more follow.
    pub(super) fn leading_cells(&self, width: usize) -> Option<Row> {
        let line = self.line().trim(" ");
        let word_ends: Vec<usize> = (line.text.char_indices().zip(line.text.chars().skip(1)))
            .filter(|&((_, c), next)| fold(c) != ' ' && fold(next) == ' ')
            .map(|((at, c), _)| at + c.len_utf8())
            .take(width)
            .collect();
        let ends = [word_ends.first(), word_ends.last()];
        let mut heads = ends
            .into_iter()
            .flatten()
            .filter_map(|&end| Self::typed(&[line.head(end)]));
        heads.find(|head| head.rows.len() == 1 && head.fits(width))?.rows.pop()
    }

    /// Whether it is a capital with small letters behind it, as `Easy` and `Warm-up` are.
    pub(super) fn is_capitalised_word(&self) -> bool {
        let letters: Vec<char> = self.word().unwrap_or_default().chars().collect();
        let [first, second, third, rest @ ..] = &letters[..] else {
            return false;
        };
        let is_capitalised = first.is_uppercase() && second.is_lowercase() && third.is_lowercase();
        is_capitalised
            && (1..=16).contains(&rest.len())
            && rest.iter().all(|&c| c.is_lowercase() || is_one_of(c, "-!?"))
    }

    /// Whether it is four or more Chinese characters, of which several are not usual names of pieces.
    pub(super) fn is_chinese_word(&self) -> bool {
        let word = self.word().unwrap_or_default();
        let unusual = word.chars().filter(|&c| !is_usual_chinese(c)).count();
        word.chars().count() >= 4 && word.chars().all(is_chinese) && unusual > 1
    }

    /// Whether it is like `2026/12/25` or `25/12/2026`.
    pub(super) fn is_date(&self) -> bool {
        let lengths: Vec<usize> = self.rows.iter().map(|row| row.written().count()).collect();
        matches!(lengths[..], [4, 1..=2, 1..=2] | [1..=2, 1..=2, 4])
            && self.symbols().iter().all(|digit| digit.is_number())
    }

    /// Whether it is a board by itself: several rows, a list of tiles, a long run of cells, or a code.
    pub fn holds_board(&self) -> bool {
        let symbols = self.symbols();
        let count = symbols.len();
        if self.is_sentence() || self.stroke().is_some() {
            return false;
        }
        if let [first, _, ..] = &self.rows[..] {
            let is_rectangle = self.rows.iter().all(|row| row.can_fit(first.written().count()));
            // With a typo it is still a board, and must not pass for a title.
            let is_damaged =
                (self.rows.len() > 2 || symbols.iter().all(|symbol| symbol.is_number())) && !self.is_date();
            return count >= 6 && is_rectangle
                || count >= 5 && is_damaged
                || symbols.iter().any(|symbol| symbol.text == ".");
        }

        let numbers: Vec<usize> = symbols.iter().filter_map(|symbol| symbol.text.parse().ok()).collect();
        if numbers.len() + 2 >= count && count >= 9 {
            // A row of a large tile puzzle has higher numbers than it has cells.
            return numbers.iter().all(|&number| number <= count);
        }
        let repeats = (1..count.min(64)).filter(|&at| symbols[..at].iter().any(|old| old.text == symbols[at].text));
        let has_blank = symbols.iter().any(|symbol| symbol.is_blank() && symbol.text != "-");
        count >= FLAT_BOARD && (has_blank || 2 * repeats.count() >= count.min(64)) || self.is_code()
    }

    /// Whether it is a word of hexadecimal digits that is long enough to be meant as a layout of Huarong Road.
    pub fn is_code(&self) -> bool {
        let word = self.word().unwrap_or_default();
        let digits = word.strip_prefix("0x").unwrap_or(&word);
        (5..=9).contains(&digits.len())
            && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
            && digits.bytes().any(|byte| byte.is_ascii_digit())
            && digits.bytes().any(|byte| byte.is_ascii_alphabetic())
    }

    /// The error for words where neither a row nor a title can stand.
    pub fn free_text(&self) -> ParseError {
        let expected = "a row of cells, or `//` before a note; a level has one title, above its board, and a goal has \
                        the line `goal:` above it";
        self.location()
            .error(Kind::TrailingText, quoted(self.text.trim()), expected)
    }
}
