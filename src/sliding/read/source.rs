//! Sorts the lines of one puzzle into settings, notes and lines of symbols.

use super::decoration::{is_border, is_short_rule, lines_of_row, members};
use super::drawing::rows_of_drawing;
use super::error::{ParseError, ParseErrorKind};
use super::line::{Dialect, Sense, sense};
use super::row::{Row, rows_of, strict_row};
use super::settings::word_of;
use super::{Settings, Symbol};
use crate::sliding::alphabet::heading;
use crate::text::{Line, Place, fold};

const MAX_SYMBOLS: usize = 1 << 16;

/// A line of a picture, or a title.
pub(crate) struct SourceLine<'a> {
    pub written: Line<'a>,
    /// At least one.
    pub(super) rows: Vec<Row>,
    pub empty_line_follows: bool,
    /// Whether it is the head of a table.
    pub(super) is_header: bool,
    /// Whether it is a row beyond doubt, in the strict form or in a drawing.
    pub(super) is_certain: bool,
}

impl SourceLine<'_> {
    pub fn place(&self) -> Place {
        self.rows[0].place
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The symbols that are written out.
    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> + Clone {
        self.rows.iter().flat_map(Row::hard)
    }
}

#[derive(Default)]
pub(crate) struct Source<'a> {
    pub settings: Settings<'a>,
    pub lines: Vec<SourceLine<'a>>,
    /// The comments, and lines such as `par: 12`.
    pub notes: Vec<Line<'a>>,
    /// Which of the lines is the first below the goal's heading, and where that stands.
    pub heading: Option<(usize, Place)>,
    /// Whether the text says `goal: none`.
    pub denies_goal: bool,
    /// Whether every symbol is to be taken at its word.
    pub is_strict: bool,
    /// The line after the last content.
    pub end: Place,
}

impl<'a> Source<'a> {
    pub fn scan(lines: &mut dyn Iterator<Item = Line<'a>>, dialect: Dialect) -> Result<Self, ParseError> {
        let mut source = Self { is_strict: dialect.is_strict, ..Self::default() };
        let mut content = source.content(lines, dialect)?;
        if source.heading.is_none() && dialect.has_walls_and_goal && !dialect.has_goal_apart && !source.is_strict {
            source.take_bare_heading(&mut content);
        }
        let (board, goal) = content.split_at(source.heading.map_or(content.len(), |(index, _)| index));
        source.push_picture(board)?;
        source.heading = source.heading.map(|(_, place)| (source.lines.len(), place));
        source.push_picture(goal)?;
        source.know_blanks()?;
        Ok(source)
    }

    /// Whether it is settled which symbols are blanks.
    pub fn knows_blanks(&self) -> bool {
        self.is_strict || self.settings.get("blank").is_some()
    }

    /// Applies the setting `blank:`.
    pub fn know_blanks(&mut self) -> Result<(), ParseError> {
        if let Some(blanks) = self.settings.symbols("blank")? {
            self.symbols_mut().for_each(|symbol| symbol.know_blanks(&blanks));
        }
        Ok(())
    }

    pub fn symbols_mut(&mut self) -> impl Iterator<Item = &mut Symbol> {
        self.lines.iter_mut().flat_map(|line| &mut line.rows).flat_map(|row| &mut row.symbols)
    }

    /// Takes in the settings, the notes and the heading. Returns the rest, with one empty line for each run of them.
    fn content(
        &mut self,
        lines: &mut dyn Iterator<Item = Line<'a>>,
        dialect: Dialect,
    ) -> Result<Vec<Line<'a>>, ParseError> {
        let mut content: Vec<Line> = Vec::new();
        let mut symbols: usize = 0;
        for line in lines.flat_map(members) {
            let (sense, comment) = sense(line, Dialect { is_strict: self.is_strict, ..dialect })?;
            self.notes.extend(comment);
            let mut rest = Line { text: "", ..line };
            match sense {
                Sense::Empty => {}
                Sense::Symbols(line) => rest = line,
                Sense::Heading(value) => rest = self.take_heading(line.place, value, dialect, content.len())?,
                Sense::Note(note) => self.notes.push(note),
                Sense::Setting(key, value) => {
                    self.settings.insert(key, line.place, value, dialect.keys)?;
                    self.is_strict |= key == "format" && word_of(value) == "2";
                    continue;
                }
            }
            symbols += rest.text.chars().filter(|&c| c != ' ').take(MAX_SYMBOLS + 1).count();
            if symbols > MAX_SYMBOLS {
                let found = format!("over {MAX_SYMBOLS} symbols");
                return Err(ParseError::new(line.place, ParseErrorKind::TooLarge, found, "one board"));
            }
            if !rest.text.is_empty() || content.last().is_some_and(|above| !above.text.is_empty()) {
                content.push(rest);
            }
        }
        Ok(content)
    }

    /// Returns the part of the goal's picture that stands on the heading's line.
    fn take_heading(
        &mut self,
        place: Place,
        value: Line<'a>,
        dialect: Dialect,
        above: usize,
    ) -> Result<Line<'a>, ParseError> {
        if !dialect.has_walls_and_goal {
            let expected = "a board alone, or `//` before a note; `exit:` moves the exit, and `blocks` takes any goal";
            return Err(ParseError::new(place, ParseErrorKind::BadGoal, "a goal", expected).foreign());
        }
        if self.heading.replace((above, place)).is_some() {
            let expected = "one puzzle; `parse_all` reads a list";
            return Err(ParseError::new(place, ParseErrorKind::TrailingText, "a second goal", expected));
        }
        self.denies_goal = word_of(value) == "none";
        Ok(if self.denies_goal { Line { text: "", ..value } } else { value })
    }

    /// `GOAL` may be a row and `# goal` a mere comment, so they count only between pictures that have no other heading.
    fn take_bare_heading(&mut self, content: &mut [Line<'a>]) {
        let mut written = content.iter().filter(|line| !line.text.is_empty()).map(|line| line.place.line);
        let Some((first, last)) = written.next().zip(written.next_back()) else { return };
        let mut lines =
            content.iter().chain(&self.notes).filter(|line| first < line.place.line && line.place.line < last);
        let Some(&Line { place, .. }) = lines.find(|line| is_bare_heading(**line)) else { return };
        let above = content.partition_point(|line| line.place < place);
        content.iter_mut().filter(|line| line.place == place).for_each(|line| line.text = "");
        self.notes.retain(|note| note.place != place);
        self.heading = Some((above, place));
    }

    fn push_picture(&mut self, content: &[Line<'a>]) -> Result<(), ParseError> {
        let is_parted = content.iter().any(|line| line.text.trim().contains(' '));
        let lengths = || content.iter().map(|line| line.text.trim().chars().count()).filter(|&length| length > 0);
        let is_column = lengths().min() != lengths().max() && lengths().max() <= Some(3);
        let last = content.iter().rposition(|line| line.text.chars().any(|c| !" ,;]})".contains(fold(c))));
        let writes_blanks = content.iter().any(|line| line.text.contains(['.', '0', '_', '空']));

        let mut at: usize = 0;
        while let Some(&line) = content.get(at) {
            let mut taken: usize = 1;
            let above = self.lines.last_mut();
            if self.is_strict {
                self.push(line, strict_row(line, is_parted || is_column).into_iter().collect(), true);
            } else if let Some(rows) = rows_of_drawing(&content[at..]) {
                taken = 1 + 2 * rows.len();
                for row in rows {
                    self.push(Line { place: row.place, text: "" }, vec![row], true);
                }
            } else if is_border(line) || is_below_header(content, at) && is_short_rule(line) {
                if !is_border(line) && !writes_blanks {
                    let found = "an ambiguous line, which may be the rule of a table or a row of blanks";
                    let expected = "`---` in a rule, or `.` for a blank";
                    return Err(ParseError::new(line.place, ParseErrorKind::Ambiguous, found, expected));
                }
                if let Some(above) = above {
                    above.is_header |= is_below_header(content, at);
                }
            } else {
                taken = lines_of_row(&content[at..]);
                let rows = rows_of(&content[at..at + taken], Some(at) == last);
                let is_empty = !rows.iter().any(Row::is_written) && !line.text.contains(['[', ']', '|']);
                if let Some(above) = above {
                    above.empty_line_follows |= is_empty;
                }
                self.push(line, rows, false);
            }
            at += taken;
        }
        Ok(())
    }

    fn push(&mut self, written: Line<'a>, rows: Vec<Row>, is_certain: bool) {
        if !rows.is_empty() {
            self.lines.push(SourceLine { written, rows, empty_line_follows: false, is_header: false, is_certain });
            self.end.line = written.place.line + 1;
        }
    }
}

/// Whether `line`, which may be a comment, heads the goal with no colon that makes it sure.
pub(super) fn is_bare_heading(line: Line) -> bool {
    heading(line.skip_while(|c| c == ' ' || c == '/').text.trim_end_matches([':', '：', ' '])) == Some(true)
}

/// Whether line `at` is the second of a table.
fn is_below_header(content: &[Line], at: usize) -> bool {
    let is_in_table = |line: &&Line| line.text.contains('|');
    content[..=at].iter().rev().take(3).take_while(is_in_table).count() == 2
}
