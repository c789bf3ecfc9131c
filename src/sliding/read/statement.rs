//! The second pass: gives each line its one kind.

use super::decoration::{assignment, comment_start, is_border, spread_array};
use super::error::unknown_key;
use super::picture_line::{PictureLine, Spelling};
use super::quotes::refuse_spaces_in_strings;
use super::settings::Setting;
use super::vocabulary::{Key, Side, bare_heading, setting_with_value};
use super::{Caption, Kind, Parsed, drawing};
use crate::sliding::alphabet::is_number;
use crate::text::{Entry, Line, Lines, before, fold, has_one_of, is_one_of, plain, quoted};

/// The most bytes of a line before its comment. Names, a `title:` and a `note:` may have more.
const MAX_LINE: usize = 1 << 18;

/// What a reader has to know before it sees the text.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    /// Whether `#` may be a wall. If not, it always opens a comment.
    pub has_walls: bool,
    /// Whether every symbol is taken literally, as after `format: 2`.
    pub is_strict: bool,
}

/// A line with its kind. A drawing is one statement, and so is an array that has a line for each cell.
pub(super) struct Statement<'a> {
    /// The line without its comment.
    pub line: Line<'a>,
    pub kind: LineKind,
    /// The comment behind it, and the counts beside a board on one line.
    pub remarks: Vec<Caption>,
}

impl Statement<'_> {
    /// Undoes the doubling of quotes in a quoted field of a CSV file.
    fn with_single_quotes(mut self) -> Self {
        if let LineKind::Note(Some(Caption { text, .. }))
        | LineKind::Title(Caption { text, .. })
        | LineKind::Setting(Setting { value: text, .. }) = &mut self.kind
        {
            *text = text.replace("\"\"", "\"");
        }
        self
    }
}

pub(super) enum LineKind {
    Empty,
    /// A border, the rule of a table, or the brackets of an array.
    Decoration,
    /// A comment, or a line such as `par: 12`. A code fence and a comment with no words have no caption.
    Note(Option<Caption>),
    Setting(Setting),
    /// A line `title: …`.
    Title(Caption),
    Heading(Side, HeadingForm),
    /// The line `goal: none`.
    NoGoal,
    Picture(PictureLine),
}

/// How sure it is that a line is meant as a heading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HeadingForm {
    /// `Goal:`
    Key,
    /// `# goal`, which may be a mere comment.
    Comment,
    /// `Target`, which may be a title.
    Bare,
}

/// Reads statements one by one. A clone is cheap, so a reader can look ahead.
#[derive(Clone)]
pub(super) struct Statements<'a> {
    lines: Lines<'a>,
    /// What stands behind the heading that was read last, as in `goal: AB./C..`.
    behind_heading: Option<Line<'a>>,
    pub dialect: Dialect,
}

impl<'a> Statements<'a> {
    pub fn new(lines: Lines<'a>, dialect: Dialect) -> Self {
        Self {
            lines,
            behind_heading: None,
            dialect,
        }
    }

    pub fn next(&mut self) -> Parsed<Option<Statement<'a>>> {
        if let Some(line) = self.behind_heading.take() {
            return self.symbols(line).map(Some);
        }
        let Some(line) = self.lines.next() else {
            return Ok(None);
        };
        // A spreadsheet quotes a field that has a comma. Other quoted lines are rows, which keep their empty fields.
        let is_words = |field: &Line| ["//", "# "].iter().any(|sign| field.text.starts_with(sign)) || has_key(*field);
        match line.quoted_field().filter(is_words) {
            Some(field) if !self.dialect.is_strict => self.statement(field).map(|it| Some(it.with_single_quotes())),
            _ => self.statement(line).map(Some),
        }
    }

    fn statement(&mut self, whole: Line<'a>) -> Parsed<Statement<'a>> {
        let without_remarks = |line: Line<'a>, kind: LineKind| Statement {
            line,
            kind,
            remarks: Vec::new(),
        };
        if let Some(kind) = free_text_entry(whole)? {
            return Ok(without_remarks(whole, kind));
        }

        let comment_start = comment_start(whole, self.dialect.has_walls, self.dialect.is_strict);
        let before_comment = &whole.text[..comment_start.unwrap_or(whole.text.len())];
        // Tabs and full-width spaces may be empty cells, so only plain spaces are dropped.
        let line = whole.head(before_comment.trim_end_matches(' ').len());
        if line.text.len() > MAX_LINE {
            let found = format!("a line of over {MAX_LINE} bytes");
            return Err(line
                .location
                .error(Kind::TooLarge, found, "a row, or `//` before a note"));
        }
        let Some(comment) = comment_start.map(|start| whole.skip(start)) else {
            return self.content(line);
        };
        if line.trim(" ").text.is_empty() {
            return Ok(without_remarks(comment, self.comment(comment)));
        }
        let mut statement = self.content(line)?;
        statement.remarks.push(Caption::of_comment(comment));
        Ok(statement)
    }

    fn comment(&self, comment: Line) -> LineKind {
        let words = comment.trim(" /#:").text;
        match bare_heading(words) {
            Some(Side::Goal) if !self.dialect.is_strict => LineKind::Heading(Side::Goal, HeadingForm::Comment),
            _ if comment.text.starts_with("```") => LineKind::Note(None),
            _ => LineKind::Note(Some(Caption::of_comment(comment)).filter(|note| !note.text.is_empty())),
        }
    }

    /// The statement of a line that has no comment.
    fn content(&mut self, line: Line<'a>) -> Parsed<Statement<'a>> {
        let is_typed = !self.dialect.is_strict;
        let kind = if is_typed && let Some((side, array)) = assignment(line) {
            self.heading(side, array)
        } else if let Some(entry) = Entry::of(line).filter(|entry| self.is_meant(entry)) {
            self.entry(line, &entry)?
        } else if is_typed && let Some(side) = bare_heading(line.text) {
            LineKind::Heading(side, HeadingForm::Bare)
        } else {
            return self.symbols(line);
        };
        Ok(Statement {
            line,
            kind,
            remarks: Vec::new(),
        })
    }

    /// In `metric=step` the sign follows a key. In `ab=c` it is a gate, and `Classic:` is a title.
    fn is_meant(&self, entry: &Entry) -> bool {
        let is_typed = !self.dialect.is_strict;
        let is_known = Key::with_value(&entry.key, entry.value.text).is_some();
        if entry.may_be_row {
            is_typed && is_known && entry.key.len() > 2
        } else {
            is_known || !is_typed || !entry.value.text.is_empty()
        }
    }

    fn entry(&mut self, line: Line<'a>, entry: &Entry<'a>) -> Parsed<LineKind> {
        let value = entry.value;
        match Key::with_value(&entry.key, value.text) {
            Some(Key::Setting("rows")) if value.text.is_empty() || value.text.starts_with('[') => {
                Ok(self.heading(Side::Board, value))
            }
            Some(Key::Setting(key)) => {
                let setting = Setting::typed(key, line.location, value)?;
                self.dialect.is_strict |= setting.opens_strict_form();
                Ok(LineKind::Setting(setting))
            }
            Some(Key::Heading(Side::Goal)) if plain(value.trim(" \"").text) == "none" => Ok(LineKind::NoGoal),
            Some(Key::Heading(side)) => Ok(self.heading(side, value)),
            Some(Key::Title | Key::AnyNote | Key::Note) => {
                note(Caption::of_words(line), value.text).map(|note| LineKind::Note(Some(note)))
            }
            None => Err(unknown_key(line.trim(" ").location, &entry.key)),
        }
    }

    fn heading(&mut self, side: Side, behind: Line<'a>) -> LineKind {
        self.behind_heading = Some(behind).filter(|behind| !behind.text.is_empty());
        LineKind::Heading(side, HeadingForm::Key)
    }

    /// The statement of a line that has no key and is not a heading.
    fn symbols(&mut self, line: Line<'a>) -> Parsed<Statement<'a>> {
        let mut remarks = Vec::new();
        let is_empty = line.trim(" ").text.is_empty();
        let kind = if is_empty && (self.dialect.is_strict || !has_one_of(line.text, "\t\u{3000}")) {
            LineKind::Empty
        } else if self.dialect.is_strict {
            LineKind::Picture(PictureLine::strict(line))
        } else if let Some(rows) = drawing::rows_of(line, &mut self.lines) {
            LineKind::Picture(PictureLine::new(line, rows, Spelling::Certain))
        } else if is_border(line) {
            LineKind::Decoration
        } else {
            let lines = spread_array(line, &mut self.lines).unwrap_or_else(|| vec![without_counts(line, &mut remarks)]);
            let picture = PictureLine::typed(&lines);
            if let Some(picture) = &picture {
                refuse_spaces_in_strings(line, picture)?;
            }
            picture.map_or(LineKind::Decoration, LineKind::Picture)
        };
        Ok(Statement { line, kind, remarks })
    }
}

/// Whether `line` is an entry, and cannot be a row.
fn has_key(line: Line) -> bool {
    Entry::of(line).is_some_and(|entry| !entry.may_be_row)
}

/// The entries whose value is any text, so that they have no comment and no limit.
fn free_text_entry(line: Line) -> Parsed<Option<LineKind>> {
    let Some(entry) = Entry::of(line) else { return Ok(None) };
    Ok(match Key::named(&entry.key) {
        Some(Key::Setting("names")) => Some(LineKind::Setting(Setting::typed("names", line.location, entry.value)?)),
        _ if entry.may_be_row => None,
        Some(Key::Title) => Some(LineKind::Title(Caption::of_value(entry.value))),
        Some(Key::AnyNote) => Some(LineKind::Note(Some(Caption::of_value(entry.value)))),
        _ => None,
    })
}

/// `note`, unless its `value` states a rule, as that of `moves: step` does.
pub(super) fn note(note: Caption, value: &str) -> Parsed<Caption> {
    let value = plain(value.trim_matches('"'));
    match setting_with_value(&value) {
        Some(setting @ ("metric" | "rule")) => {
            let expected = format!("the line `{setting}: {value}`, or `//` before a note");
            Err(note.location.error(Kind::BadSetting, quoted(&note.text), expected))
        }
        _ => Ok(note),
    }
}

/// Michael Fogleman's database has a board between a count of moves and a count of states. Those go to `remarks`.
fn without_counts<'a>(line: Line<'a>, remarks: &mut Vec<Caption>) -> Line<'a> {
    let mut words: Vec<Line> = Vec::new();
    let mut rest = line.trim_start(" ,");
    while !rest.text.is_empty() && words.len() <= 3 {
        let length = before(rest.text, |c| is_one_of(fold(c), " ,")).len();
        words.push(rest.head(length));
        rest = rest.skip(length).trim_start(" ,");
    }
    let (counts, others): (Vec<Line>, Vec<Line>) = words.into_iter().partition(|word| is_number(word.text));
    match others[..] {
        [board] if (1..=2).contains(&counts.len()) && is_flat_board(board) => {
            remarks.extend(counts.into_iter().map(Caption::of_words));
            board
        }
        _ => line,
    }
}

fn is_flat_board(word: Line) -> bool {
    PictureLine::typed(&[word]).is_some_and(|line| line.holds_board() && !line.is_code())
}
