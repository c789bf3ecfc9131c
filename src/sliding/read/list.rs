//! From a text to the sheets of its levels. They are read one at a time, so a fault near the top is found at once.

use super::boundary::{End, take_level};
use super::sheet::{Heading, LevelSize};
use super::statement::{LineKind, Statement, Statements};
use super::vocabulary::Side;
use super::{
    Dialect, Form, Goal, Kind, ParseError, Parsed, PictureLine, Probe, Settings, Sheet, blame, json, json_scan,
};
use crate::text::{Location, lines};

/// The most bytes of a list. The largest known database of Rush Hour has 110 MiB.
const MAX_LIST: usize = 128 << 20;

/// Reads all of `text` as one level. Rows with no heading above them belong to the picture `first`.
pub(crate) fn one_sheet(text: &str, dialect: Dialect, first: Side) -> Parsed<Sheet> {
    if !dialect.is_strict && json_scan::is_json(text) {
        return json::one_sheet(text, first);
    }
    let form = if dialect.is_strict { Form::Strict } else { Form::Typed };
    let mut sheet = Sheet {
        form,
        ..Sheet::default()
    };
    if first == Side::Goal {
        sheet.goal = Goal::Given {
            heading: Heading::certain(Location::FIRST),
            lines: Vec::new(),
        };
    }
    let mut statements = Statements::new(lines(text), dialect);
    let mut size = LevelSize::default();
    while let Some(statement) = statements.next()? {
        size.add(&statement)?;
        sheet.add(statement)?;
    }
    sheet.finish()
}

/// Gives the sheet of each level of `text` to `read`, in turn.
pub(crate) fn read_list(
    text: &str,
    dialect: Dialect,
    probe: Probe,
    read: &mut dyn FnMut(&Sheet) -> Parsed<()>,
) -> Parsed<()> {
    if text.len() > MAX_LIST {
        let expected = format!("up to {} MiB; read a longer list in parts", MAX_LIST >> 20);
        return Err(Location::FIRST.error(Kind::TooLarge, format!("{} bytes", text.len()), expected));
    }
    if json_scan::is_json(text) {
        return json::each_sheet(text, read);
    }
    // Within one level, empty lines and notes may stand between any two rows. In a list they separate the levels.
    let whole = || one_sheet(text, dialect, Side::Board);
    let Err(as_one) = whole().and_then(|sheet| read(&sheet)) else {
        return Ok(());
    };
    let blamed_in_whole = |error: &ParseError| blame(&whole().ok()?, error, probe);

    let mut list = List::new(text, dialect);
    let mut count = 0;
    while let Some(sheet) = list.next_sheet()? {
        if let Err(in_list) = read(&sheet) {
            let error = if count == 0 && explains(&as_one, &in_list) {
                as_one
            } else {
                in_list
            };
            return Err(blamed_in_whole(&error)
                .or_else(|| blame(&sheet, &error, probe))
                .unwrap_or(error));
        }
        count += 1;
    }
    let may_be_board_and_goal = count <= 2 && as_one.kind() == Kind::Ambiguous;
    if count == 0 || may_be_board_and_goal {
        Err(as_one)
    } else {
        Ok(())
    }
}

/// Whether the error of the text `as_one` level is why the first level of the list seems to lack rows or a goal.
fn explains(as_one: &ParseError, of_first: &ParseError) -> bool {
    let is_incomplete = matches!(of_first.kind(), Kind::BadGoal | Kind::MissingRow | Kind::BadShape);
    // Any list has those two errors when it is read as one level.
    let is_of_any_list = matches!(as_one.kind(), Kind::TrailingText | Kind::TooLarge);
    let has_read_further = as_one.line() > of_first.line();
    let has_two_readings = as_one.kind() == Kind::Ambiguous;
    is_incomplete && !is_of_any_list && (has_read_further || has_two_readings)
}

struct List<'a> {
    statements: Statements<'a>,
    /// The settings that hold for all levels; `None` until the first has been read.
    shared: Option<Settings>,
    /// The settings that hold for the current run of one-line levels.
    of_run: Settings,
    /// Why the level that was read last ended.
    last_end: End,
}

impl<'a> List<'a> {
    fn new(text: &'a str, dialect: Dialect) -> Self {
        let statements = Statements::new(lines(text), dialect);
        Self {
            statements,
            shared: None,
            of_run: Settings::default(),
            last_end: End::Gap,
        }
    }

    fn next_sheet(&mut self) -> Parsed<Option<Sheet>> {
        let continues_run = self.last_end == End::OneLine;
        let settings = if continues_run {
            self.of_run.clone()
        } else {
            self.shared.clone().unwrap_or_default()
        };
        self.statements.dialect.is_strict = settings.open_strict_form();
        let level = take_level(&mut self.statements, self.last_end)?;
        if level.statements.is_empty() && level.notes.is_empty() {
            return Ok(None);
        }
        self.last_end = level.end;
        let is_first_of_several = self.shared.is_none() && level.end != End::Text;
        if is_first_of_several {
            self.shared = Some(shared_settings(&level.statements)?);
        }

        let mut sheet = Sheet {
            settings,
            notes: level.notes,
            ..Sheet::default()
        };
        for statement in level.statements {
            if continues_run && let LineKind::Setting(setting) = &statement.kind {
                return Err(doubtful_reach(setting.key_location));
            }
            sheet.add(statement)?;
        }
        let begins_run = level.end == End::OneLine && !continues_run;
        if begins_run {
            sheet.settings.refuse_long()?;
            self.of_run = sheet.settings.clone();
        }
        sheet.finish().map(Some)
    }
}

/// The settings that stand in paragraphs of their own above the first level.
fn shared_settings(first_level: &[Statement]) -> Parsed<Settings> {
    let mut shared = Settings::default();
    for paragraph in first_level.split_inclusive(|statement| matches!(statement.kind, LineKind::Empty)) {
        let mut has_title = false;
        let mut settings = Vec::new();
        for statement in paragraph {
            let is_title = |line: &PictureLine| line.is_sentence() || line.is_capitalised_word();
            match &statement.kind {
                LineKind::Setting(setting) => settings.push(setting),
                LineKind::Title(_) => has_title = true,
                LineKind::Picture(line) if !line.is_written() => {}
                LineKind::Picture(line) if is_title(line) => has_title = true,
                LineKind::Picture(_) | LineKind::Heading(..) => return shared.refuse_long().map(|()| shared),
                _ => {}
            }
        }
        for setting in settings {
            if has_title {
                return Err(doubtful_reach(setting.key_location));
            }
            shared.insert(setting.clone())?;
        }
    }
    Ok(Settings::default())
}

fn doubtful_reach(setting: Location) -> ParseError {
    let found = "an ambiguous setting, which may hold for one level or for several";
    let expected = "it in a paragraph of its own at the top, or in one paragraph with its board alone";
    setting.error(Kind::Ambiguous, found, expected)
}
