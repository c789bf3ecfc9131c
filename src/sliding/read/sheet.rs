//! The lines of one level, sorted by what they are for.

use super::picture_line::Spelling;
use super::row::{is_symbol, strict_row};
use super::statement::{HeadingForm, LineKind, Statement};
use super::vocabulary::Side;
use super::{Caption, Kind, Parsed, PictureLine, Settings, Symbol, Title, TitleForm};
use crate::sliding::alphabet::without_leading_zeros;
use crate::sort::sort_by_key;
use crate::text::{Line, Location, has_one_of, has_part, is_one_of, plain};

/// The most symbols of a level, outside its comments and entries.
const MAX_SYMBOLS: usize = 1 << 16;
/// The most comments and notes of a level.
const MAX_NOTES: usize = 1 << 20;

#[derive(Clone, Default)]
pub(crate) struct Sheet {
    pub form: Form,
    pub settings: Settings,
    /// The title that a line `title:` states.
    pub title: Option<Title>,
    /// In the order of the text, once the sheet is finished.
    pub notes: Vec<Caption>,
    /// A heading such as `Start` above the board.
    pub board_heading: Option<Heading>,
    /// The rows of the board, with any title and size above them.
    pub board: Vec<PictureLine>,
    pub goal: Goal,
}

/// How a level is written.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Form {
    #[default]
    Typed,
    /// Keys say what each part is, so that no picture can be another level's goal.
    Json,
    /// Every symbol is taken literally.
    Strict,
}

#[derive(Clone, Default)]
pub(crate) enum Goal {
    /// The text says nothing of a goal.
    #[default]
    Absent,
    /// The text says `goal: none`.
    Denied(Location),
    Given {
        heading: Heading,
        lines: Vec<PictureLine>,
    },
}

#[derive(Clone)]
pub(crate) struct Heading {
    pub caption: Caption,
    form: HeadingForm,
}

impl Heading {
    /// A heading that cannot be anything else.
    pub fn certain(location: Location) -> Self {
        Self {
            caption: Caption {
                location,
                text: String::new(),
                is_declared: false,
            },
            form: HeadingForm::Key,
        }
    }

    /// Whether it may be a title instead. The word `goal` is a key, and so is never one.
    pub fn may_be_title(&self) -> bool {
        let words = plain(&self.caption.text);
        self.form == HeadingForm::Bare && !["goal", "目标", "目標"].iter().any(|key| has_part(&words, key))
    }
}

/// Refuses a level as soon as it has too many symbols or notes, so that no more of them are kept.
#[derive(Default)]
pub(super) struct LevelSize {
    symbols: usize,
    notes: usize,
}

impl LevelSize {
    pub fn add(&mut self, statement: &Statement) -> Parsed<()> {
        self.symbols += match &statement.kind {
            LineKind::Picture(line) => line.rows.iter().map(|row| row.symbols.len()).sum(),
            LineKind::Decoration | LineKind::Heading(..) => statement.line.text.trim().chars().count().max(1),
            LineKind::Setting(_) | LineKind::Title(_) | LineKind::NoGoal => 1,
            LineKind::Empty | LineKind::Note(_) => 0,
        };
        self.notes += statement.remarks.len() + usize::from(matches!(statement.kind, LineKind::Note(Some(_))));
        refuse_too_large(self.symbols, self.notes, statement.line.location)
    }
}

/// Refuses a level that has reached this many `symbols` and `notes` at this `location`, if that is over the limits.
pub(super) fn refuse_too_large(symbols: usize, notes: usize, location: Location) -> Parsed<()> {
    if symbols > MAX_SYMBOLS {
        return Err(location.error(Kind::TooLarge, format!("over {MAX_SYMBOLS} symbols"), "one board"));
    }
    if notes > MAX_NOTES {
        return Err(location.error(
            Kind::TooLarge,
            format!("over {MAX_NOTES} comments and notes"),
            "fewer for one level",
        ));
    }
    Ok(())
}

impl Sheet {
    /// Sorts one more line of the level.
    pub(super) fn add(&mut self, statement: Statement) -> Parsed<()> {
        let Statement { line, kind, remarks } = statement;
        match kind {
            LineKind::Empty => self.record_gap(),
            LineKind::Decoration => self.record_table_head(line),
            LineKind::Note(note) => self.notes.extend(note),
            LineKind::Setting(setting) if setting.opens_strict_form() && self.has_board() => {
                let expected = "it above the board, as the strict form follows it; `parse_all` reads a list";
                return Err(setting
                    .key_location
                    .error(Kind::TrailingText, "`format:` below a row", expected));
            }
            LineKind::Setting(setting) => self.settings.insert(setting)?,
            LineKind::Title(caption) => self.set_title(caption)?,
            LineKind::Heading(Side::Board, form) => self.head_board(line, form)?,
            LineKind::Heading(Side::Goal, form) => self.head_goal(line, form)?,
            LineKind::NoGoal => self.deny_goal(line.location)?,
            LineKind::Picture(picture_line) => self.push(picture_line)?,
        }
        self.notes
            .extend(remarks.into_iter().filter(|remark| !remark.text.is_empty()));
        Ok(())
    }

    /// Applies what only the whole level shows.
    pub(super) fn finish(mut self) -> Parsed<Self> {
        if let Goal::Given { heading, lines } = &self.goal
            && heading.form == HeadingForm::Comment
            && lines.is_empty()
        {
            self.notes.push(heading.caption.clone());
            self.goal = Goal::Absent;
        }
        sort_by_key(&mut self.notes, |note| note.location);
        if self.settings.open_strict_form() {
            self.form = Form::Strict;
        }
        for lines in self.pictures_mut() {
            drop_short_rule(lines)?;
            keep_numbers_of_a_column_whole(lines);
        }
        self.set_blanks()?;
        Ok(self)
    }

    /// Applies the setting `blank:`.
    pub fn set_blanks(&mut self) -> Parsed<()> {
        if let Some(blanks) = self.settings.symbols("blank")? {
            let blanks: Vec<String> = blanks.into_iter().map(without_leading_zeros).collect();
            // Each such blank takes a pass over the picture, and no real text has more than one.
            for word in blanks.iter().filter(|blank| !is_symbol(blank)).take(4) {
                for line in self.pictures_mut().flatten() {
                    line.keep_whole(word);
                }
            }
            for symbol in self.symbols_mut() {
                symbol.set_blanks(&blanks);
            }
        }
        Ok(())
    }

    pub fn is_strict(&self) -> bool {
        self.form == Form::Strict
    }

    /// Whether it is settled which symbols are blanks.
    pub fn knows_blanks(&self) -> bool {
        self.is_strict() || self.settings.has("blank")
    }

    /// The symbols of the board and of the goal.
    pub fn symbols_mut(&mut self) -> Vec<&mut Symbol> {
        let mut symbols = Vec::new();
        for line in self.pictures_mut().flatten() {
            for row in &mut line.rows {
                symbols.extend(&mut row.symbols);
            }
        }
        symbols
    }

    /// The title that is not a line of the picture. With no goal below it, a bare `Start` is a title and not a heading.
    pub(super) fn stated_title(&self) -> Option<Title> {
        let heading = self
            .board_heading
            .as_ref()
            .filter(|heading| heading.form == HeadingForm::Bare);
        let name = heading.filter(|_| matches!(self.goal, Goal::Absent));
        let as_title = |heading: &Heading| Title {
            caption: heading.caption.clone(),
            form: TitleForm::Attached,
        };
        self.title.clone().or(name.map(as_title))
    }

    /// Where the board begins, or the text if there is none.
    pub fn location(&self) -> Location {
        let first_row = self
            .board
            .iter()
            .find(|line| !line.is_sentence())
            .or(self.board.first());
        first_row.map_or(Location::FIRST, PictureLine::location)
    }

    pub(super) fn pictures_mut(&mut self) -> impl Iterator<Item = &mut Vec<PictureLine>> {
        let goal = match &mut self.goal {
            Goal::Given { lines, .. } => Some(lines),
            _ => None,
        };
        std::iter::once(&mut self.board).chain(goal)
    }

    /// The lines of the picture that is being read.
    fn picture(&mut self) -> &mut Vec<PictureLine> {
        match &mut self.goal {
            Goal::Given { lines, .. } => lines,
            _ => &mut self.board,
        }
    }

    fn push(&mut self, line: PictureLine) -> Parsed<()> {
        if !line.is_written() {
            self.record_gap();
        } else if matches!(self.goal, Goal::Denied(location) if self.board.first().is_some_and(|top| top.start < location))
        {
            return Err(line.free_text());
        }
        self.picture().push(line);
        Ok(())
    }

    fn record_gap(&mut self) {
        if let Some(above) = self.picture().last_mut() {
            above.has_gap_below = true;
        }
    }

    /// The line above the rule of a table is its head, unless the table began earlier.
    fn record_table_head(&mut self, decoration: Line) {
        let picture = self.picture();
        let table_lines = picture
            .iter()
            .rev()
            .take(2)
            .take_while(|line| has_one_of(&line.text, "|"))
            .count();
        if table_lines == 1
            && has_one_of(decoration.text, "|")
            && let Some(head) = picture.last_mut()
        {
            head.is_table_head = true;
        }
    }

    pub(super) fn set_title(&mut self, caption: Caption) -> Parsed<()> {
        if self.title.is_some() {
            return Err(caption
                .location
                .error(Kind::BadSetting, "a second `title:`", "only one"));
        }
        self.title = Some(Title {
            caption: caption.declared(),
            form: TitleForm::Stated,
        });
        Ok(())
    }

    /// Whether more than a title has been read.
    fn has_board(&self) -> bool {
        match &self.board[..] {
            [only] if only.is_capitalised_word() || only.is_chinese_word() => false,
            lines => lines.iter().any(|line| line.is_written() && !line.is_sentence()),
        }
    }

    fn head_board(&mut self, line: Line, form: HeadingForm) -> Parsed<()> {
        let rows = self
            .board
            .iter()
            .filter(|line| line.is_written() && !line.is_sentence() && line.stroke().is_none());
        let is_below_board = rows.map(|line| line.rows.len()).sum::<usize>() > 1 || self.board_heading.is_some();
        if !is_below_board && matches!(self.goal, Goal::Absent) {
            self.board_heading = Some(Heading {
                caption: Caption::of_words(line),
                form,
            });
            Ok(())
        } else if form == HeadingForm::Bare {
            self.push_as_symbols(line)
        } else {
            let expected = "one puzzle, with its board above its goal; `parse_all` reads a list";
            Err(line.location.error(Kind::TrailingText, "a second board", expected))
        }
    }

    fn head_goal(&mut self, line: Line, form: HeadingForm) -> Parsed<()> {
        let caption = Caption::of_comment(line);
        let has_goal_rows =
            matches!(&self.goal, Goal::Given { lines, .. } if lines.iter().any(PictureLine::is_written));
        let has_board = !self.board.is_empty() && (form != HeadingForm::Bare || self.has_board());
        match (&self.goal, form) {
            (Goal::Absent, _) if has_board => {
                self.goal = Goal::Given {
                    heading: Heading { caption, form },
                    lines: Vec::new(),
                };
                Ok(())
            }
            // `GOAL` may be a row.
            (_, HeadingForm::Bare) => self.push_as_symbols(line),
            (Goal::Absent, _) => {
                let expected = "the board first, and its goal below it; a note takes `//` and other words";
                Err(line
                    .location
                    .error(Kind::BadGoal, "the heading of a goal, with no board above it", expected))
            }
            (Goal::Given { .. }, _) if !has_goal_rows => Ok(()),
            _ => Err(line.location.error(
                Kind::TrailingText,
                "a second goal",
                "one puzzle; `parse_all` reads a list",
            )),
        }
    }

    fn deny_goal(&mut self, location: Location) -> Parsed<()> {
        if matches!(&self.goal, Goal::Given { lines, .. } if !lines.is_empty()) {
            return Err(location.error(
                Kind::TrailingText,
                "a second goal",
                "one puzzle; `parse_all` reads a list",
            ));
        }
        self.goal = Goal::Denied(location);
        Ok(())
    }

    fn push_as_symbols(&mut self, line: Line) -> Parsed<()> {
        PictureLine::typed(&[line]).map_or(Ok(()), |line| self.push(line))
    }
}

/// Drops the rule `|-|-|` of a table. Unless the picture writes its blanks otherwise, that may be a row of them.
fn drop_short_rule(lines: &mut Vec<PictureLine>) -> Parsed<()> {
    let Some(head) = lines.iter().position(|line| has_one_of(&line.text, "|")) else {
        return Ok(());
    };
    let is_rule =
        |text: &str| text.starts_with('|') && has_one_of(text, "-") && text.chars().all(|c| is_one_of(c, "|- "));
    let Some(rule) = lines
        .get(head + 1)
        .filter(|line| is_rule(line.text.trim()) && !lines[head].is_table_head)
    else {
        return Ok(());
    };
    if !lines.iter().any(|line| has_one_of(&line.text, ".0_空")) {
        let found = "an ambiguous line, which may be the rule of a table or a row of blanks";
        return Err(rule
            .start
            .error(Kind::Ambiguous, found, "`---` in a rule, or `.` for a blank"));
    }
    lines.remove(head + 1);
    lines[head].is_table_head = true;
    Ok(())
}

/// A printed board of one column has no spaces to show that `27` is one cell. Its lines differ in length instead.
fn keep_numbers_of_a_column_whole(lines: &mut [PictureLine]) {
    let lengths = || lines.iter().map(|line| line.text.chars().count());
    let is_printed = |line: &PictureLine| line.spelling == Spelling::Certain && !line.text.is_empty();
    if lines.iter().all(is_printed) && lengths().min() < lengths().max() && lengths().max() <= Some(3) {
        for line in lines {
            line.rows = vec![strict_row(line.line(), true)];
        }
    }
}
