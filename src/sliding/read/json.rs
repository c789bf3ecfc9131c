//! Fills sheets from JSON: one object for a level, and several in an array or one below another.

use super::error::unknown_key;
use super::json_scan::{Cursor, Span, Spans};
use super::picture_line::Spelling;
use super::quotes::refuse_space_as_cell;
use super::row::{is_symbol, rows_of};
use super::settings::Setting;
use super::sheet::refuse_too_large;
use super::statement::note;
use super::vocabulary::{Key, Side};
use super::{Caption, Form, Goal, Heading, Kind, ParseError, Parsed, PictureLine, Row, Sheet, Symbol};
use crate::sliding::alphabet::{is_number, without_leading_zeros};
use crate::sliding::write::in_quotes;
use crate::text::{Line, Location, folded, plain, quoted};
use jsonc_parser::ast::{Object, ObjectProp, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

/// The one level of `text`. If `first` is the goal, its picture counts as that, whatever its key.
pub(super) fn one_sheet(text: &str, first: Side) -> Parsed<Sheet> {
    let mut only: Option<Sheet> = None;
    each_sheet(text, &mut |sheet| match only.replace(sheet.clone()) {
        Some(_) => Err(sheet
            .location()
            .error(Kind::TrailingText, "a second level", "one; `parse_all` reads a list")),
        None => Ok(()),
    })?;
    let mut sheet = only.unwrap_or_default();
    if first == Side::Goal && matches!(sheet.goal, Goal::Absent) {
        let heading = Heading::certain(sheet.location());
        sheet.goal = Goal::Given {
            heading,
            lines: std::mem::take(&mut sheet.board),
        };
    }
    Ok(sheet)
}

/// Gives the sheet of each level of `text` to `read`, in turn.
pub(super) fn each_sheet(text: &str, read: &mut dyn FnMut(&Sheet) -> Parsed<()>) -> Parsed<()> {
    let mut spans = Spans::new(text)?;
    let mut source = Source {
        cursor: spans.cursor,
        start: 0,
    };
    let mut next = spans.next();
    while let Some(Span { bytes, mut comments }) = next? {
        next = spans.next();
        if matches!(next, Ok(None)) {
            comments.append(&mut spans.comments);
        }
        // `[1 2]` may be a typo for `[12]`.
        let options = ParseOptions {
            allow_missing_commas: false,
            ..ParseOptions::default()
        };
        source.start = bytes.start;
        let parsed = parse_to_ast(&source.cursor.text[bytes.clone()], &CollectOptions::default(), &options).map_err(
            |error| {
                source
                    .cursor
                    .syntax_error(bytes.start + error.range().start, &error.kind().to_string())
            },
        )?;
        match parsed.value {
            Some(Value::Object(object)) => read(&source.sheet(&object, comments)?)?,
            Some(other) => return Err(source.unexpected(&other, "an object for each level")),
            None => {}
        }
    }
    Ok(())
}

/// The text of the level that is being read.
struct Source<'a> {
    cursor: Cursor<'a>,
    /// Where the level begins. The parser counts its offsets from there.
    start: usize,
}

impl Source<'_> {
    /// It must be called in the order of the text.
    fn location_at(&mut self, offset: usize) -> Location {
        self.cursor.location_at(self.start + offset)
    }

    fn unexpected(&mut self, value: &Value, expected: &str) -> ParseError {
        let expected = format!("{expected}; a program can load other notations through `blocks::Builder`");
        self.location_at(value.start())
            .error(Kind::UnknownNotation, "another kind of value", expected)
    }

    fn sheet(&mut self, object: &Object, comments: Vec<Caption>) -> Parsed<Sheet> {
        let location = self.location_at(object.start());
        let mut sheet = Sheet {
            form: Form::Json,
            notes: comments,
            ..Sheet::default()
        };
        for member in &object.properties {
            self.add_member(&mut sheet, member)?;
        }
        if sheet.board.is_empty() && matches!(sheet.goal, Goal::Absent) {
            return Err(location.error(
                Kind::MissingRow,
                "an object with no board",
                "a key `board` with its rows",
            ));
        }
        sheet.finish()
    }

    fn add_member(&mut self, sheet: &mut Sheet, member: &ObjectProp) -> Parsed<()> {
        let location = self.location_at(member.start());
        let name = member.name.as_str();
        let value = &member.value;
        let written_value = &self.cursor.text[self.start..][value.start()..value.end()];
        let key = match Key::with_value(&spaced(name), written_value) {
            Some(Key::Setting("rows")) if matches!(value, Value::Array(_)) => Key::Heading(Side::Board),
            Some(key) => key,
            None => return Err(unknown_key(location, name).with_hint("`blocks::Builder` loads other notations")),
        };
        match key {
            _ if matches!(value, Value::NullKeyword(_)) => {}
            Key::Heading(Side::Board) if sheet.board.is_empty() => sheet.board = self.picture(value)?,
            Key::Heading(Side::Goal) if matches!(sheet.goal, Goal::Absent) => {
                sheet.goal = match value {
                    Value::StringLit(word) if word.value == "none" => Goal::Denied(location),
                    _ => Goal::Given {
                        heading: Heading::certain(location),
                        lines: self.picture(value)?,
                    },
                };
            }
            Key::Heading(_) => {
                return Err(location.error(Kind::TrailingText, "a second picture of its kind", "only one"));
            }
            Key::Setting(key) => {
                let value_location = self.location_at(value.start());
                let words = self.words(value)?;
                let with_quotes = || words.iter().map(|name| in_quotes(name)).collect::<Vec<String>>();
                let text = if key == "names" {
                    with_quotes().join(" ")
                } else {
                    words.join(" ")
                };
                sheet.settings.insert(Setting::typed(
                    key,
                    location,
                    Line {
                        location: value_location,
                        text: &text,
                    },
                )?)?;
            }
            Key::Title => sheet.set_title(Caption::shown(location, &self.words(value)?.join(" ")))?,
            Key::AnyNote => sheet
                .notes
                .push(Caption::shown(location, &self.words(value)?.join(" ")).declared()),
            Key::Note => {
                let words = self.words(value)?.join(", ");
                sheet
                    .notes
                    .push(note(Caption::shown(location, &format!("{name}: {words}")), &words)?);
            }
        }
        Ok(())
    }

    /// The strings and the numbers of `value`, however its arrays nest.
    fn words(&mut self, value: &Value) -> Parsed<Vec<String>> {
        let mut words = Vec::new();
        let mut waiting = vec![value];
        while let Some(value) = waiting.pop() {
            match value {
                Value::Array(array) => waiting.extend(array.elements.iter().rev()),
                Value::BooleanLit(flag) => words.push(flag.value.to_string()),
                _ => words.push(self.scalar(value)?.into()),
            }
        }
        Ok(words)
    }

    fn scalar<'v>(&mut self, value: &'v Value) -> Parsed<&'v str> {
        match value {
            Value::StringLit(string) => Ok(&string.value),
            Value::NumberLit(number) => Ok(number.value),
            Value::NullKeyword(_) => Ok("null"),
            _ => Err(self.unexpected(value, "a string or a number")),
        }
    }

    /// A picture is a string, an array of cells, or an array of rows. A row is a string or an array of cells.
    fn picture(&mut self, value: &Value) -> Parsed<Vec<PictureLine>> {
        let location = self.location_at(value.start());
        refuse_too_large(most_symbols(value), 0, location)?;
        let parts = match value {
            Value::Array(array) if !is_one_row(&array.elements) => &array.elements[..],
            _ => std::slice::from_ref(value),
        };
        let mut picture = Vec::new();
        for part in parts {
            let location = self.location_at(part.start());
            for row in self.rows(part)? {
                if row.symbols.is_empty() {
                    return Err(location.error(Kind::RaggedRow, "a row of 0 symbols", "a row of cells"));
                }
                picture.push(PictureLine::new(
                    Line { location, text: "" },
                    vec![row],
                    Spelling::Certain,
                ));
            }
        }
        if picture.is_empty() {
            return Err(location.error(Kind::MissingRow, "0 rows", "a picture"));
        }
        Ok(picture)
    }

    fn rows(&mut self, value: &Value) -> Parsed<Vec<Row>> {
        let location = self.location_at(value.start());
        match value {
            Value::StringLit(string) => rows_of_string(&string.value, location),
            Value::Array(array) => {
                let mut symbols = Vec::new();
                for cell in &array.elements {
                    symbols.push(self.cell(cell)?);
                }
                Ok(vec![Row { location, symbols }])
            }
            _ => Err(self.unexpected(value, "a string or an array for a picture")),
        }
    }

    fn cell(&mut self, value: &Value) -> Parsed<Symbol> {
        let text = folded(self.scalar(value)?.trim());
        let location = self.location_at(value.start());
        if matches!(value, Value::NumberLit(_)) && !is_number(&text) && text != "-1" {
            let expected = "a whole number in plain digits for a piece, or `null` for a blank";
            return Err(location.error(Kind::UnknownSymbol, format!("the number {}", quoted(&text)), expected));
        }
        let text = if text.trim().is_empty() { "null" } else { text.trim() };
        Ok(Symbol::new(without_leading_zeros(text.into()), location))
    }
}

/// How many symbols `picture` can have at most. A string counts with each of its bytes, as a space in it may be a cell.
fn most_symbols(picture: &Value) -> usize {
    match picture {
        Value::Array(array) => array.elements.iter().map(most_symbols).sum(),
        Value::StringLit(string) => string.value.len(),
        _ => 1,
    }
}

/// The rows of a string that begins at `location`.
fn rows_of_string(string: &str, location: Location) -> Parsed<Vec<Row>> {
    let text = string.replace(['\n', '\r'], "/").replace(" / ", "///");
    let mut rest = Line {
        location: Location {
            column: location.column + 1,
            ..location
        },
        text: &text,
    };
    let rows = rows_of(&[rest]).rows;
    for part in text.split('/') {
        refuse_space_as_cell(rest.head(part.len()))?;
        rest = rest.skip(rest.text.len().min(part.len() + 1));
    }
    // An empty row must not vanish.
    let empty = || {
        vec![Row {
            location,
            symbols: Vec::new(),
        }]
    };
    Ok(if rows.is_empty() { empty() } else { rows })
}

/// Whether `elements` are cells. Strings of several symbols that all have one length are rows, even of digits, unless
/// they are the tiles of a square with leading zeros.
fn is_one_row(elements: &[Value]) -> bool {
    let mut strings: Vec<&str> = Vec::new();
    for element in elements {
        match element {
            Value::StringLit(string) if is_symbol(&string.value) => strings.push(&string.value),
            Value::StringLit(_) | Value::Array(_) => return false,
            _ => return true,
        }
    }
    let count = strings.len();
    let length = |string: &str| string.chars().count();
    let may_be_rows = strings
        .iter()
        .all(|string| length(string) > 1 && length(string) == length(strings[0]));
    let is_tile = |string: &&str| string.parse().is_ok_and(|tile: usize| tile <= count);
    let is_square_of_tiles = count > 1 && count.isqrt().pow(2) == count && strings.iter().all(is_tile);
    !may_be_rows || is_square_of_tiles
}

/// A key as the grammar spells it: `goalState` and `goal_state` give `goal state`.
fn spaced(name: &str) -> String {
    let mut words = String::new();
    let mut previous = ' ';
    for c in name.chars() {
        if c.is_uppercase() && previous.is_lowercase() {
            words.push(' ');
        }
        words.push(if matches!(c, '_' | '-') { ' ' } else { c });
        previous = c;
    }
    plain(&words)
}
