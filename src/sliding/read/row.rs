//! Cuts a line into rows, and a row into symbols.

use super::Symbol;
use super::decoration::is_side;
use crate::sliding::alphabet::is_chinese;
use crate::text::{Line, Place, fold};

/// The first that a row has parts its fields, so tabs beside commas are only space.
const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];
const WIDE_SPACE: char = '\u{3000}';

/// A character in its plain form, and its place. A tab and a full-width space stay what they are.
type Mark = (char, Place);

#[derive(Clone)]
pub(crate) struct Row {
    pub place: Place,
    /// With every soft blank, be it a cell or padding.
    pub symbols: Vec<Symbol>,
    /// Whether it has words of several letters, or a colon at its end, as a sentence has and a row has not.
    pub is_prose: bool,
}

impl Row {
    /// The symbols that are written out.
    pub fn hard(&self) -> impl Iterator<Item = &Symbol> + Clone {
        self.symbols.iter().filter(|symbol| !symbol.is_soft())
    }

    pub fn is_written(&self) -> bool {
        self.hard().next().is_some()
    }

    /// Whether it has a blank that is written out.
    pub fn has_blanks(&self) -> bool {
        self.hard().any(Symbol::is_blank)
    }

    /// How many soft blanks it begins with.
    pub fn indent(&self) -> usize {
        self.symbols.iter().take_while(|symbol| symbol.is_soft()).count()
    }

    /// Whether some choice among its soft blanks gives `width` cells.
    pub fn can_fit(&self, width: usize) -> bool {
        (self.hard().count()..=self.symbols.len()).contains(&width)
    }
}

/// A row of the strict form: its words if they are `parted`, or else its characters.
pub(super) fn strict_row(line: Line, is_parted: bool) -> Option<Row> {
    let marks: Vec<Mark> = marks_of(line).collect();
    let words = marks.split(|mark| mark.0 == ' ').filter(|word| !word.is_empty());
    let symbols: Vec<Symbol> = words.flat_map(|word| symbols_of(word, is_parted)).collect();
    Some(Row {
        place: symbols.first()?.place,
        symbols,
        is_prose: false,
    })
}

fn marks_of(line: Line<'_>) -> impl Iterator<Item = Mark> {
    let plain = |c: char| match c {
        '\t' | WIDE_SPACE => c,
        _ if is_side(c) => '|',
        _ => fold(c),
    };
    line.text
        .chars()
        .map(plain)
        .zip((line.place.column..).map(move |column| Place { column, ..line.place }))
}

/// The rows of `lines`, taken as one. On the last line of a picture, words of one length are rows too: `HAAI HAAI JBBK JNOK P..Q`.
pub(super) fn rows_of(lines: &[Line], is_last: bool) -> Vec<Row> {
    let mut marks: Vec<Mark> = lines.iter().copied().flat_map(marks_of).collect();
    // The sides of a frame part no fields.
    let ends = marks
        .iter()
        .position(|mark| mark.0 != ' ')
        .zip(marks.iter().rposition(|mark| mark.0 != ' '));
    if let Some([('|', _), inside @ .., ('|', _)]) = ends.map(|(first, last)| &marks[first..=last]) {
        marks = inside.to_vec();
    }
    // Source code: `board = [[2, 1, 1, 3],`.
    let last_opening = marks.iter().rposition(|&(c, _)| c == '[' || c == '{').unwrap_or(0);
    let assignment = marks[..last_opening].iter().rposition(|&(c, _)| c == '=');
    marks.drain(..assignment.map_or(0, |at| at + 1));

    let is_bracket = |c: char| "[]{}()".contains(c);
    let in_brackets = marks.iter().any(|&(c, _)| is_bracket(c));
    let parts: Vec<&[Mark]> = marks.split(|&(c, _)| c == '/' || is_bracket(c)).collect();
    let words: Vec<&[Mark]> = parts.iter().flat_map(|part| words_of(part)).collect();
    let is_one_part = parts.iter().filter(|part| words_of(part).next().is_some()).count() == 1;
    let least = if words.iter().all(|word| is_number(word)) { 4 } else { 3 };
    let is_row = |word: &&[Mark]| word.len() >= least && word.len() == words[0].len();
    if is_last && is_one_part && words.len() >= 3 && words.iter().all(is_row) {
        return words.into_iter().filter_map(row).collect();
    }
    // Commas between arrays are no empty fields.
    parts
        .into_iter()
        .filter_map(row)
        .filter(|row| !in_brackets || row.is_written() || row.symbols.len() > 2)
        .collect()
}

fn is_gap(c: char) -> bool {
    DELIMITERS.contains(&c) || matches!(c, ' ' | '"' | '\'' | '`' | WIDE_SPACE)
}

fn words_of(marks: &[Mark]) -> impl Iterator<Item = &[Mark]> {
    marks.split(|&(c, _)| is_gap(c)).filter(|word| !word.is_empty())
}

fn is_number(word: &[Mark]) -> bool {
    word.iter().all(|(c, _)| c.is_ascii_digit())
}

/// Whether there are several `words`, and each can be the symbol of one cell.
pub(super) fn is_row_of_words(words: &[&str]) -> bool {
    let marks = |text| {
        marks_of(Line {
            text,
            ..Line::default()
        })
        .take(8)
        .collect::<Vec<Mark>>()
    };
    words.len() > 1 && words.iter().all(|word| is_one_symbol(&marks(word)))
}

/// Whether a word can be the symbol of one cell: `10`, `-1`, `S2`, `曹操`.
fn is_one_symbol(word: &[Mark]) -> bool {
    match *word {
        [_] | [('-', _), ('1', _)] => true,
        [(first, _), (second, _)] if first.is_alphabetic() => {
            second.is_ascii_digit() || is_chinese(first) && is_chinese(second)
        }
        _ => is_number(word) || ["null", "None", "nil"].contains(&symbol(word).text.as_str()),
    }
}

fn row(marks: &[Mark]) -> Option<Row> {
    let words: Vec<&[Mark]> = words_of(marks).collect();
    // Full-width spaces alone may be blanks between runs of cells, as in `11　2`.
    let parted = marks
        .split(|&(c, _)| c != WIDE_SPACE && is_gap(c))
        .filter_map(|run| words_of(run).next())
        .count()
        > 1;
    let by_words = (parted || words.len() >= 4) && words.iter().all(|word| is_one_symbol(word));
    let symbols_in = |run| words_of(run).flat_map(move |word| symbols_of(word, by_words));
    let soft = |place: Place| Symbol::new(String::new(), place);

    let delimiter = DELIMITERS
        .into_iter()
        .find(|&delimiter| marks.iter().any(|&(c, _)| c == delimiter));
    let fields: Vec<&[Mark]> = marks.split(|&(c, _)| Some(c) == delimiter).collect();
    let (first, mut symbols): (Place, Vec<Symbol>) = (marks.first()?.1, Vec::new());
    if delimiter.is_some() && fields.iter().all(|field| symbols_in(field).count() <= 1) {
        let mut place = first;
        for field in fields {
            place = field.first().map_or(place, |mark| mark.1);
            symbols.push(symbols_in(field).next().unwrap_or_else(|| soft(place)));
            place.column += field.len() + 1;
        }
    } else {
        for run in marks.chunk_by(|a, b| !is_gap(a.0) && !is_gap(b.0)) {
            symbols.extend(symbols_in(run).chain((run[0].0 == WIDE_SPACE).then(|| soft(run[0].1))));
        }
    }
    let letters = |word: &[Mark]| word.iter().filter(|mark| mark.0.is_alphabetic()).count();
    let is_numbered = matches!(words[..], [word, number] if letters(word) == word.len() && is_number(number));
    let is_sentence = !by_words && (is_numbered || words.len() > 1 && words.iter().any(|word| letters(word) > 2));
    let is_prose = is_sentence || matches!(words.last(), Some([.., (':', _)]));
    (!symbols.is_empty()).then(|| Row {
        place: words.first().map_or(first, |word| word[0].1),
        symbols,
        is_prose,
    })
}

fn symbols_of(word: &[Mark], is_one: bool) -> impl Iterator<Item = Symbol> {
    word.chunks(if is_one { word.len() } else { 1 }).map(symbol)
}

fn symbol(word: &[Mark]) -> Symbol {
    // `07` is 7, and `00` a blank.
    let zeros = word[..word.len() - 1].iter().take_while(|mark| mark.0 == '0').count();
    let padding = if is_number(word) { zeros } else { 0 };
    Symbol::new(word[padding..].iter().map(|mark| mark.0).collect(), word[0].1)
}
