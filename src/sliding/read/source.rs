//! Cuts a text into settings and lines of symbols.

use super::decoration::{is_border, is_short_rule, lines_of_row, members};
use super::drawing::rows_of_drawing;
use super::error::{ParseError, ParseErrorKind};
use super::row::{Row, rows_of, strict_row};
use super::settings::{Entry, word_of};
use super::{Settings, Symbol};
use crate::text::{Line, Place, fold};

const MAX_SYMBOLS: usize = 1 << 16;

/// How the text of one family of puzzles differs from the other's.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    /// The keys of the settings that only it has.
    pub keys: &'static [&'static str],
    /// Whether it has `#` for a wall, and a second picture below `goal:`.
    pub has_walls_and_goal: bool,
    /// Whether the text is known to be printed, as if it said `format: 2`.
    pub is_strict: bool,
}

/// A line of a picture, or a title.
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub(crate) struct SourceLine {
    /// At least one.
    pub(super) rows: Vec<Row>,
    pub empty_line_follows: bool,
    /// Whether it begins like a comment, `# words`, in a dialect where `#` is also a wall.
    pub(super) is_remark: bool,
    /// Whether it is the head of a table.
    pub(super) is_header: bool,
    /// Whether it is a row beyond doubt, in the strict form or in a drawing.
    pub(super) is_certain: bool,
}

impl SourceLine {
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

    /// The numbers of a line that holds nothing else, or `3x3`. Digits that touch are one number.
    pub(super) fn numbers(&self) -> Option<Vec<usize>> {
        let symbols: Vec<&Symbol> =
            self.symbols().filter(|symbol| !["x", "×"].contains(&symbol.text.as_str())).collect();
        let number = |run: &[&Symbol]| run.iter().map(|symbol| symbol.text.as_str()).collect::<String>().parse().ok();
        symbols.chunk_by(|a, b| a.touches(b)).map(number).collect()
    }
}

pub(crate) struct Source<'a> {
    pub settings: Settings<'a>,
    pub lines: Vec<SourceLine>,
    /// Which of the lines is the first below `goal:`, and where that stands.
    pub goal_marker: Option<(usize, Place)>,
    /// Whether the text says `goal: none`.
    pub denies_goal: bool,
    /// Whether every symbol is to be taken at its word.
    pub is_strict: bool,
    /// The line after the last content.
    pub end: Place,
}

impl<'a> Source<'a> {
    pub fn scan(lines: impl IntoIterator<Item = Line<'a>>, dialect: Dialect) -> Result<Self, ParseError> {
        let mut source = Self {
            settings: Settings::default(),
            lines: Vec::new(),
            goal_marker: None,
            denies_goal: false,
            is_strict: dialect.is_strict,
            end: Place { line: 1, column: 1 },
        };
        let mut content: Vec<Line> = Vec::new();
        let mut symbols: usize = 0;
        for line in lines.into_iter().flat_map(members) {
            let Some(mut line) = source.without_setting(line, dialect, content.len())? else { continue };
            line.text = &line.text[..comment_start(line, dialect).unwrap_or(line.text.len())];
            symbols += line.text.chars().filter(|&c| c != ' ').count();
            if symbols > MAX_SYMBOLS {
                let found = format!("over {MAX_SYMBOLS} symbols");
                return Err(ParseError::new(line.place, ParseErrorKind::TooLarge, found, "one board"));
            }
            if !is_empty(line) || content.last().is_some_and(|&above| !is_empty(above)) {
                content.push(line);
            }
        }

        let (board, goal) = content.split_at(source.goal_marker.map_or(content.len(), |(index, _)| index));
        source.push_picture(board)?;
        source.goal_marker = source.goal_marker.map(|(_, place)| (source.lines.len(), place));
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
            let rows = self.lines.iter_mut().flat_map(|line| &mut line.rows);
            rows.flat_map(|row| &mut row.symbols).for_each(|symbol| symbol.know_blanks(&blanks));
        }
        Ok(())
    }

    /// Takes in a setting or a marker, which has `above` lines of content above it. Returns what is left of the line.
    fn without_setting(
        &mut self,
        line: Line<'a>,
        dialect: Dialect,
        above: usize,
    ) -> Result<Option<Line<'a>>, ParseError> {
        let entry = Entry::of(line).filter(|_| !self.is_strict || line.text.contains(':'));
        let Some(entry) = entry else { return Ok(Some(line)) };
        if let Some(key) = entry.known_key(dialect.keys) {
            self.settings.insert(key, entry.value)?;
            self.is_strict |= key == "format" && word_of(entry.value) == "2";
            return Ok(None);
        }
        let is_alone = entry.value.text.is_empty();
        if entry.key == "goal" && (entry.is_marked || is_alone) || entry.key == "target" && entry.is_marked {
            if !dialect.has_walls_and_goal {
                // Words such as `goal: get Cao Cao out` are a title.
                if !is_alone && entry.value.text.split(' ').count() > 2 {
                    return Ok(Some(line));
                }
                let expected = "a board alone; `exit:` moves the exit, and `blocks` takes any goal";
                return Err(ParseError::new(line.place, ParseErrorKind::BadGoal, "a goal", expected));
            }
            if self.goal_marker.replace((above, line.place)).is_some() {
                let expected = "one puzzle; `parse_all` reads a list that is parted by empty lines";
                return Err(ParseError::new(line.place, ParseErrorKind::TrailingText, "a second goal", expected));
            }
            self.denies_goal = word_of(entry.value) == "none";
            return Ok((!self.denies_goal).then_some(entry.value));
        }
        if !entry.is_marked {
            return entry.refuse_if_suspect(dialect.keys).map(|()| Some(line));
        }
        let holds_board = ["board", "start", "grid", "layout", "tiles"].contains(&entry.key.as_str());
        if entry.value.text.starts_with(['[', '{']) || holds_board && (entry.is_quoted || is_alone) {
            return Ok(Some(entry.value));
        }
        entry.refuse_if_suspect(dialect.keys)?;
        Ok((!entry.is_quoted).then_some(line))
    }

    fn push_picture(&mut self, content: &[Line]) -> Result<(), ParseError> {
        let is_parted = content.iter().any(|line| line.text.trim().contains(' '));
        let lengths = || content.iter().map(|line| line.text.trim().chars().count()).filter(|&length| length > 0);
        let is_column = lengths().min() != lengths().max() && lengths().max() <= Some(3);
        let last = content.iter().rposition(|line| line.text.chars().any(|c| !" ,;]})".contains(fold(c))));
        let writes_blanks = content.iter().any(|line| line.text.contains(['.', '0', '_', '空']));

        let mut at: usize = 0;
        while let Some(&line) = content.get(at) {
            let mut taken: usize = 1;
            if is_empty(line) {
                self.lines.last_mut().into_iter().for_each(|above| above.empty_line_follows = true);
            } else if self.is_strict {
                self.push(line, strict_row(line, is_parted || is_column).into_iter().collect(), true);
            } else if let Some(rows) = rows_of_drawing(&content[at..]) {
                taken = 1 + 2 * rows.len();
                for row in rows {
                    self.push(Line { place: row.place, text: "" }, vec![row], true);
                }
            } else if is_border(line) || is_below_header(content, at) && is_short_rule(line) {
                if !is_border(line) && !writes_blanks {
                    let found = "an ambiguous line, which may be the rule of a table or a row of blanks";
                    return Err(ParseError::new(
                        line.place,
                        ParseErrorKind::Ambiguous,
                        found,
                        "`---` in a rule, or `.` for a blank",
                    ));
                }
                if let Some(above) = self.lines.last_mut() {
                    above.is_header |= is_below_header(content, at);
                }
            } else {
                taken = lines_of_row(&content[at..]);
                let rows = rows_of(&content[at..at + taken], Some(at) == last);
                if !rows.iter().any(Row::is_written)
                    && !line.text.contains(['[', ']', '|'])
                    && let Some(above) = self.lines.last_mut()
                {
                    above.empty_line_follows = true;
                }
                self.push(line, rows, false);
            }
            at += taken;
        }
        Ok(())
    }

    fn push(&mut self, line: Line, rows: Vec<Row>, is_certain: bool) {
        if !rows.is_empty() {
            let is_remark = !is_certain && is_remark(line);
            self.lines.push(SourceLine { rows, empty_line_follows: false, is_remark, is_header: false, is_certain });
            self.end.line = line.place.line + 1;
        }
    }
}

pub(super) fn is_empty(line: Line) -> bool {
    line.text.chars().all(|c| c == ' ')
}

/// Whether line `at` is the second of a table.
fn is_below_header(content: &[Line], at: usize) -> bool {
    let is_in_table = |line: &&Line| line.text.contains('|');
    content[..=at].iter().rev().take(3).take_while(is_in_table).count() == 2
}

/// Whether `line` is `#`, a space and words.
fn is_remark(line: Line) -> bool {
    let trimmed = line.skip_while(|c| c == ' ');
    let after_hashes = trimmed.skip_while(|c| c == '#');
    let is_word = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 1;
    after_hashes.text.len() < trimmed.text.len()
        && after_hashes.text.starts_with(|c| fold(c) == ' ')
        && after_hashes.text.split(|c: char| !c.is_alphanumeric()).any(is_word)
}

/// Where a comment begins. Where `#` can be a wall it opens none, unless the line is too long for a row.
fn comment_start(line: Line, dialect: Dialect) -> Option<usize> {
    let opens_comment = |(offset, _): &(usize, char)| {
        let (before, text) = line.text.split_at(*offset);
        let is_word_start = before.chars().next_back().is_none_or(|c| fold(c) == ' ');
        is_word_start
            && Line { text, ..line }.is_comment()
            && !(dialect.has_walls_and_goal && text.starts_with(['#', '＃']))
    };
    if line.text.len() > 8 * crate::sliding::MAX_CELLS && is_remark(line) {
        return Some(0);
    }
    line.text.char_indices().find(opens_comment).map(|(offset, _)| offset)
}
