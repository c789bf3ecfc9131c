//! The first pass: cuts a line into rows, and a row into symbols.

use super::Symbol;
use crate::sliding::alphabet::{is_chinese, is_usual_blank, without_leading_zeros};
use crate::text::{Line, Location, fold};

/// The first of these that a row contains separates its fields. So tabs beside commas are only white space.
const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];
const WIDE_SPACE: char = '\u{3000}';

#[derive(Clone)]
pub(crate) struct Row {
    pub location: Location,
    /// With every soft blank, be it a cell or padding.
    pub symbols: Vec<Symbol>,
}

impl Row {
    /// The symbols that are written out, which are all but the soft blanks.
    pub fn written(&self) -> impl Iterator<Item = &Symbol> + Clone {
        self.symbols.iter().filter(|symbol| !symbol.is_soft())
    }

    pub fn is_written(&self) -> bool {
        self.written().next().is_some()
    }

    pub fn has_written_blank(&self) -> bool {
        self.written().any(Symbol::is_blank)
    }

    /// How many soft blanks it begins with.
    pub fn indent(&self) -> usize {
        self.symbols.iter().take_while(|symbol| symbol.is_soft()).count()
    }

    /// Whether some choice among its soft blanks gives `width` cells.
    pub fn can_fit(&self, width: usize) -> bool {
        (self.written().count()..=self.symbols.len()).contains(&width)
    }
}

/// The rows of a line, and whether it is spelled like a sentence rather than like cells.
pub(super) struct Rows {
    pub rows: Vec<Row>,
    pub is_sentence: bool,
}

/// A character in its plain form. A tab and a full-width space stay what they are.
#[derive(Clone, Copy)]
struct Character {
    value: char,
    location: Location,
}

/// Whether `c` is a vertical line of a border.
pub(super) fn is_border_side(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '┆' | '┊' | '╎')
}

fn characters(line: Line) -> Vec<Character> {
    let mut characters = Vec::new();
    for (offset, written) in line.text.chars().enumerate() {
        let value = match written {
            '\t' | WIDE_SPACE => written,
            _ if is_border_side(written) => '|',
            _ => fold(written),
        };
        let location = Location {
            column: line.location.column + offset,
            ..line.location
        };
        characters.push(Character { value, location });
    }
    characters
}

/// A row of the strict form. Each word is a cell if it `is_separated`, and otherwise each character is.
pub(super) fn strict_row(line: Line, is_separated: bool) -> Row {
    let mut symbols = Vec::new();
    for word in characters(line).split(|c| c.value == ' ') {
        push_symbols(&mut symbols, word, is_separated);
    }
    Row {
        location: line.location,
        symbols,
    }
}

/// The rows of `lines`, which are taken as one line.
pub(super) fn rows_of(lines: &[Line]) -> Rows {
    let all: Vec<Character> = lines.iter().copied().flat_map(characters).collect();
    let text = inside_border(&all);
    let is_array = is_array(text);
    let parts: Vec<&[Character]> = text
        .split(|c| c.value == '/' || is_array && is_bracket(c.value))
        .collect();

    let written: Vec<&[Character]> = parts
        .iter()
        .copied()
        .filter(|part| !words_of(part).is_empty())
        .collect();
    if let [only] = written[..]
        && are_words_rows(only, is_array)
    {
        let rows = words_of(only).into_iter().filter_map(row).collect();
        return Rows {
            rows,
            is_sentence: false,
        };
    }

    let mut rows: Vec<Row> = parts.into_iter().filter_map(row).collect();
    if is_array {
        // The commas between two arrays are not empty fields.
        rows.retain(|row| row.is_written() || row.symbols.len() > 2);
    }
    Rows {
        rows,
        is_sentence: written.into_iter().any(is_sentence),
    }
}

/// The sides of a border do not separate fields.
fn inside_border(text: &[Character]) -> &[Character] {
    let first = text.iter().position(|c| c.value != ' ');
    let last = text.iter().rposition(|c| c.value != ' ');
    match (first, last) {
        (Some(first), Some(last)) if first < last && text[first].value == '|' && text[last].value == '|' => {
            &text[first + 1..last]
        }
        _ => text,
    }
}

fn is_bracket(c: char) -> bool {
    matches!(c, '[' | ']' | '{' | '}' | '(' | ')')
}

/// Whether `text` has brackets that enclose rows. One that opens behind a word, as in `Easy (8)`, encloses none.
fn is_array(text: &[Character]) -> bool {
    let mut previous = ',';
    let mut has_bracket = false;
    for c in text.iter().map(|c| c.value).filter(|&c| c != ' ') {
        if matches!(c, '[' | '{' | '(') && !is_bracket(previous) && !is_gap(previous) {
            return false;
        }
        has_bracket |= is_bracket(c);
        previous = c;
    }
    has_bracket
}

/// Whether each word of `text` is a row, as in `HAAI HAAI JBBK JNOK P..Q` or `["AB.", "CC."]`.
fn are_words_rows(text: &[Character], is_array: bool) -> bool {
    let words = words_of(text);
    let length = words[0].len();
    if words.len() < 2 || words.iter().any(|word| word.len() != length) {
        return false;
    }
    let quotes = text.iter().filter(|c| matches!(c.value, '"' | '\'')).count();
    let is_quoted = quotes > 0;
    if words.iter().all(|word| is_one_symbol(word)) {
        // No tile has a number of four digits, and three quoted ones of three digits are the rows of an 8-puzzle.
        let are_numbers = words.iter().all(|word| is_number(word));
        return are_numbers && (length > 3 || is_quoted && length == 3 && words.len() == 3);
    }
    // Beside a word in small letters, the zeros of a number are not blanks: `Mini pack 2020`.
    let has_plain_word = words
        .iter()
        .any(|word| word[1..].iter().all(|c| c.value.is_lowercase()));
    let mut cells = words
        .iter()
        .filter(|word| !(has_plain_word && is_number(word)))
        .copied()
        .flatten();
    let has_blank = cells.any(|c| is_usual_blank(c.value.encode_utf8(&mut [0; 4])));
    let is_large_square = length >= 6 && words.len() == length;
    // One pair of quotes around all the words may be a field of a CSV file: `"One, two"`.
    let are_quoted_rows = quotes > 2 || is_quoted && has_blank;
    let are_bare_rows = words.len() >= 3 && length >= 3 && (has_blank || is_large_square);
    is_array || are_quoted_rows || are_bare_rows
}

/// Whether `text` has several words, and one of them is spelled out: `No Exit`, `No 1`.
fn is_sentence(text: &[Character]) -> bool {
    let words = words_of(text);
    let letters = |word: &[Character]| word.iter().filter(|c| c.value.is_alphabetic()).count();
    if words.len() < 2 || words.iter().all(|word| is_one_symbol(word)) {
        return false;
    }
    let is_numbered = matches!(words[..], [word, number] if letters(word) == word.len() && is_number(number));
    let has_capitalised_word = words.iter().any(|word| match word {
        [first, second, ..] => first.value.is_uppercase() && second.value.is_lowercase(),
        _ => false,
    });
    let has_cell_punctuation = text.iter().any(|c| matches!(c.value, '.' | '#' | '='));
    let has_long_word = words.iter().any(|word| letters(word) > 2);
    is_numbered || has_capitalised_word || has_long_word && !has_cell_punctuation
}

fn is_gap(c: char) -> bool {
    DELIMITERS.contains(&c) || matches!(c, ' ' | '"' | '\'' | '`' | WIDE_SPACE)
}

fn words_of(text: &[Character]) -> Vec<&[Character]> {
    text.split(|c| is_gap(c.value))
        .filter(|word| !word.is_empty())
        .collect()
}

fn is_number(word: &[Character]) -> bool {
    word.iter().all(|c| c.value.is_ascii_digit())
}

/// Whether `text` can be the symbol of one cell.
pub(super) fn is_symbol(text: &str) -> bool {
    text.len() <= 16 && is_one_symbol(&characters(Line::of(text)))
}

/// Whether a word can be the symbol of one cell: `10`, `-1`, `S2`, `曹操`, `null`.
fn is_one_symbol(word: &[Character]) -> bool {
    match word {
        [] | [_] => true,
        [first, second] if first.value.is_alphabetic() => {
            second.value.is_ascii_digit() || is_chinese(first.value) && is_chinese(second.value)
        }
        _ => is_number(word) || symbol(word).is_blank(),
    }
}

fn row(text: &[Character]) -> Option<Row> {
    let words = words_of(text);
    // Full-width spaces alone may be blanks between runs of cells, as in `11　2`. Four words are a row of Huarong Road.
    let runs = text.split(|c| c.value != WIDE_SPACE && is_gap(c.value));
    let is_separated = runs.filter(|run| run.iter().any(|c| !is_gap(c.value))).count() > 1 || words.len() >= 4;
    let by_words = is_separated && words.iter().all(|word| is_one_symbol(word));

    let symbols = fields(text, by_words).unwrap_or_else(|| loose_symbols(text, by_words));
    let location = words.first().map_or(text.first()?.location, |word| word[0].location);
    (!symbols.is_empty()).then_some(Row { location, symbols })
}

/// The symbols of a row whose delimiter splits it into fields of at most one symbol. An empty field is a soft blank.
fn fields(text: &[Character], by_words: bool) -> Option<Vec<Symbol>> {
    let delimiter = DELIMITERS
        .into_iter()
        .find(|&delimiter| text.iter().any(|c| c.value == delimiter))?;
    let mut symbols = Vec::new();
    let mut location = text[0].location;
    for (index, field) in text.split(|c| c.value == delimiter).enumerate() {
        location = field.first().map_or(location, |c| c.location);
        for word in words_of(field) {
            push_symbols(&mut symbols, word, by_words);
        }
        if symbols.len() == index {
            symbols.push(Symbol::soft(location));
        } else if symbols.len() > index + 1 {
            return None;
        }
        location.column += field.len() + 1;
    }
    Some(symbols)
}

/// The symbols of a row with no fields. A full-width space is a soft blank.
fn loose_symbols(text: &[Character], by_words: bool) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for run in text.chunk_by(|a, b| !is_gap(a.value) && !is_gap(b.value)) {
        match run[0].value {
            WIDE_SPACE => symbols.push(Symbol::soft(run[0].location)),
            gap if is_gap(gap) => {}
            _ => push_symbols(&mut symbols, run, by_words),
        }
    }
    symbols
}

fn push_symbols(symbols: &mut Vec<Symbol>, word: &[Character], is_one: bool) {
    let length = if is_one { word.len().max(1) } else { 1 };
    symbols.extend(word.chunks(length).map(symbol));
}

fn symbol(word: &[Character]) -> Symbol {
    let text: String = word.iter().map(|c| c.value).collect();
    Symbol::new(without_leading_zeros(text), word[0].location)
}
