//! Fills sheets from JSON: one object for a level, and several in an array or one below another.

use super::picture_line::Spelling;
use super::row::{is_symbol, rows_of};
use super::settings::Setting;
use super::sheet::MAX_SYMBOLS;
use super::statement::{note, unknown_key};
use super::vocabulary::{Key, Side};
use super::{Caption, Form, Goal, Heading, Kind, ParseError, Parsed, PictureLine, Row, Sheet, Symbol};
use crate::sliding::write::in_quotes;
use crate::text::{Line, Location, folded, is_one_of, lines, plain};
use jsonc_parser::ast::{Object, ObjectProp, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, parse_to_ast};

/// The JSON of `text`, without the comments and the code fence around it; `None` if it begins with no object.
pub(super) fn document(text: &str) -> Option<Line<'_>> {
    let mut lines = lines(text);
    let mut rest = lines.rest();
    while lines
        .next()
        .map(|line| line.trim(" "))
        .is_some_and(|line| line.text.is_empty() || line.is_comment())
    {
        rest = lines.rest();
    }
    // An array of C has braces too, but no key.
    let inside = rest
        .text
        .trim_start()
        .trim_start_matches('[')
        .trim_start()
        .strip_prefix('{')?;
    let has_key = inside.chars().find(|c| is_one_of(*c, ":,{}[")) == Some(':');
    has_key.then(|| rest.trim_end(" `"))
}

/// The one level of `document`. If `first` is the goal, its picture counts as that, whatever its key.
pub(super) fn one_sheet(document: Line, first: Side) -> Parsed<Sheet> {
    let mut only: Option<Sheet> = None;
    each_sheet(document, &mut |sheet| match only.replace(sheet.clone()) {
        Some(_) => Err(sheet
            .place()
            .error(Kind::TrailingText, "a second level", "one; `parse_all` reads a list")),
        None => Ok(()),
    })?;
    let mut sheet = only.unwrap_or_default();
    if first == Side::Goal && matches!(sheet.goal, Goal::Absent) {
        let heading = Heading::certain(sheet.place());
        sheet.goal = Goal::Given {
            heading,
            lines: std::mem::take(&mut sheet.board),
        };
    }
    Ok(sheet)
}

pub(super) fn each_sheet(document: Line, read: &mut dyn FnMut(&Sheet) -> Parsed<()>) -> Parsed<()> {
    let mut source = Source {
        text: document.text,
        start: 0,
        offset: 0,
        place: document.place,
    };
    let mut scanner = Scanner::new(document.text, &ScannerOptions::default());
    while let Some(end) = source.end_of_value(&mut scanner)? {
        // `[1 2]` may be a slip for `[12]`.
        let options = ParseOptions {
            allow_missing_commas: false,
            ..ParseOptions::default()
        };
        let parsed = parse_to_ast(&document.text[source.start..end], &CollectOptions::default(), &options);
        let levels = match parsed.map_err(|error| source.syntax_error(&error))?.value {
            Some(Value::Array(array)) => array.elements,
            other => other.into_iter().collect(),
        };
        for level in &levels {
            let Value::Object(object) = level else {
                return Err(source.unexpected(level, "an object for each level"));
            };
            read(&source.sheet(object)?)?;
        }
    }
    Ok(())
}

/// The text of a document. It turns byte offsets into places, and so must be asked in the order of the text.
struct Source<'a> {
    text: &'a str,
    /// Where the value that is being read begins. The parser counts from there.
    start: usize,
    /// The last offset that was asked for, and its place.
    offset: usize,
    place: Location,
}

impl Source<'_> {
    /// Moves `start` to the next value at the top level, and gives its end.
    fn end_of_value(&mut self, scanner: &mut Scanner) -> Parsed<Option<usize>> {
        let mut depth: usize = 0;
        loop {
            let token = scanner.scan().map_err(|error| {
                self.start = 0;
                self.syntax_error(&error)
            })?;
            if depth == 0 {
                self.start = scanner.token_start();
            }
            match token {
                None => return Ok((depth > 0).then_some(self.text.len())),
                Some(Token::Comma | Token::CommentLine(_) | Token::CommentBlock(_)) => continue,
                Some(Token::OpenBrace | Token::OpenBracket) => depth += 1,
                Some(Token::CloseBrace | Token::CloseBracket) => depth = depth.saturating_sub(1),
                Some(_) => {}
            }
            if depth == 0 {
                return Ok(Some(scanner.token_end()));
            }
        }
    }

    fn place_at(&mut self, offset: usize) -> Location {
        let offset = (self.start + offset).clamp(self.offset, self.text.len());
        let passed = self.text.get(self.offset..offset).unwrap_or("");
        let mut previous = ' ';
        for c in passed.chars() {
            match c {
                '\n' if previous == '\r' => {}
                '\n' | '\r' => {
                    self.place = Location {
                        line: self.place.line + 1,
                        column: 1,
                    }
                }
                _ => self.place.column += 1,
            }
            previous = c;
        }
        self.offset += passed.len();
        self.place
    }

    fn syntax_error(&mut self, error: &jsonc_parser::errors::ParseError) -> ParseError {
        let found = format!(
            "a fault in the JSON ({})",
            error.kind().to_string().to_lowercase().escape_debug()
        );
        self.place_at(error.range().start)
            .error(Kind::UnknownSymbol, found, "well-formed JSON")
    }

    fn unexpected(&mut self, value: &Value, expected: &str) -> ParseError {
        let expected = format!("{expected}; a program can load other notations through `blocks::Builder`");
        self.place_at(value.start())
            .error(Kind::UnknownNotation, "another kind of value", expected)
    }

    fn sheet(&mut self, object: &Object) -> Parsed<Sheet> {
        let place = self.place_at(object.start());
        let mut sheet = Sheet {
            form: Form::Json,
            ..Sheet::default()
        };
        for member in &object.properties {
            self.add_member(&mut sheet, member)?;
        }
        if sheet.board.is_empty() && matches!(sheet.goal, Goal::Absent) {
            return Err(place.error(
                Kind::MissingRow,
                "an object with no board",
                "a key `board` with its rows",
            ));
        }
        sheet.finish()
    }

    fn add_member(&mut self, sheet: &mut Sheet, member: &ObjectProp) -> Parsed<()> {
        let place = self.place_at(member.start());
        let name = member.name.as_str();
        let value = &member.value;
        let key = match Key::named(&spaced(name)) {
            Some(Key::Setting("rows")) if matches!(value, Value::Array(_)) => Key::Heading(Side::Board),
            Some(key) => key,
            None => return Err(unknown_key(place, name).with_hint("`blocks::Builder` loads other notations")),
        };
        match key {
            _ if matches!(value, Value::NullKeyword(_)) => {}
            Key::Heading(Side::Board) if sheet.board.is_empty() => sheet.board = self.picture(value)?,
            Key::Heading(Side::Goal) if matches!(sheet.goal, Goal::Absent) => {
                sheet.goal = match value {
                    Value::StringLit(word) if word.value == "none" => Goal::Denied(place),
                    _ => Goal::Given {
                        heading: Heading::certain(place),
                        lines: self.picture(value)?,
                    },
                };
            }
            Key::Heading(_) => return Err(place.error(Kind::TrailingText, "a second picture of its kind", "only one")),
            Key::Setting(key) => {
                let value_place = self.place_at(value.start());
                let words = self.words(value)?;
                let quoted = || words.iter().map(|name| in_quotes(name)).collect::<Vec<String>>();
                let text = if key == "names" {
                    quoted().join(" ")
                } else {
                    words.join(" ")
                };
                sheet.settings.insert(Setting::typed(
                    key,
                    place,
                    Line {
                        place: value_place,
                        text: &text,
                    },
                )?)?;
            }
            Key::Title => sheet.set_title(Caption::shown(place, &self.words(value)?.join(" ")))?,
            Key::AnyNote => sheet.notes.push(Caption::shown(place, &self.words(value)?.join(" "))),
            Key::Note => {
                let words = self.words(value)?.join(", ");
                sheet
                    .notes
                    .push(note(Caption::shown(place, &format!("{name}: {words}")), &words)?);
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
        let place = self.place_at(value.start());
        if self.text[self.start..][value.start()..value.end()]
            .split_whitespace()
            .map(str::len)
            .sum::<usize>()
            > MAX_SYMBOLS
        {
            return Err(place.error(Kind::TooLarge, format!("over {MAX_SYMBOLS} symbols"), "one board"));
        }
        let parts = match value {
            Value::Array(array) if !is_one_row(&array.elements) => &array.elements[..],
            _ => std::slice::from_ref(value),
        };
        let mut picture = Vec::new();
        for part in parts {
            let place = self.place_at(part.start());
            for row in self.rows(part)? {
                if row.symbols.is_empty() {
                    return Err(place.error(Kind::RaggedRow, "a row of 0 symbols", "a row of cells"));
                }
                picture.push(PictureLine::new(Line { place, text: "" }, vec![row], Spelling::Certain));
            }
        }
        if picture.is_empty() {
            return Err(place.error(Kind::MissingRow, "0 rows", "a picture"));
        }
        Ok(picture)
    }

    fn rows(&mut self, value: &Value) -> Parsed<Vec<Row>> {
        let place = self.place_at(value.start());
        match value {
            Value::StringLit(string) => {
                let text = string.value.replace(['\n', '\r'], "/");
                let inside = Location {
                    column: place.column + 1,
                    ..place
                };
                let rows = rows_of(&[Line {
                    place: inside,
                    text: &text,
                }])
                .rows;
                // A row of spaces must not vanish.
                Ok(if rows.is_empty() {
                    vec![Row {
                        place,
                        symbols: Vec::new(),
                    }]
                } else {
                    rows
                })
            }
            Value::Array(array) => {
                let mut symbols = Vec::new();
                for cell in &array.elements {
                    let text = folded(self.scalar(cell)?);
                    let text = if text.trim().is_empty() { "null" } else { text.trim() };
                    symbols.push(Symbol::new(text.into(), self.place_at(cell.start())));
                }
                Ok(vec![Row { place, symbols }])
            }
            _ => Err(self.unexpected(value, "a string or an array for a picture")),
        }
    }
}

/// Whether `elements` are cells. Strings of several symbols that all have one length are rows, even of digits.
fn is_one_row(elements: &[Value]) -> bool {
    let mut lengths = Vec::new();
    for element in elements {
        match element {
            Value::StringLit(string) if is_symbol(&string.value) => lengths.push(string.value.chars().count()),
            Value::StringLit(_) | Value::Array(_) => return false,
            _ => return true,
        }
    }
    lengths.iter().any(|&length| length < 2 || length != lengths[0])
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
