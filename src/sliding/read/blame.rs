//! Finds the real cause where a picture fails to read because of what stands around it.
//!
//! The first symptom, such as a piece in two parts, is often far from its cause. So after an error the picture is read
//! again without each suspect. This only ever chooses an error, and never a puzzle.

use super::{Goal, Heading, Kind, ParseError, PictureLine, Row, Sheet, Symbol};
use crate::sliding::Board;
use crate::sliding::alphabet::is_number;
use crate::text::{has_one_of, has_part, is_one_of, quoted, words};

/// A larger sheet is not searched, so that an error costs at most this many more readings.
const MAX_LINES: usize = 40;
const MAX_NOTES: usize = 1000;

/// Reads a sheet by the puzzle's own reader. It gives the board, and whether the sheet has a title.
pub(crate) type Probe<'a> = &'a dyn Fn(&Sheet) -> Option<(Board, bool)>;

/// An error that names the cause of `error` in `sheet`, if one is found.
pub(crate) fn blame(sheet: &Sheet, error: &ParseError, probe: Probe) -> Option<ParseError> {
    // Their points and zeros pass for two kinds of blank, so even a precise error is only a symptom.
    if let Some(cause) = sheet.board.iter().take(MAX_LINES).find_map(decimal_numbers) {
        return Some(cause);
    }
    let is_precise = matches!(error.kind(), Kind::Ambiguous | Kind::BadSetting | Kind::TooLarge);
    let goal_lines = if let Goal::Given { lines, .. } = &sheet.goal {
        lines.len()
    } else {
        0
    };
    let lines = sheet.board.len() + goal_lines;
    if is_precise || sheet.is_strict() || lines > MAX_LINES || sheet.notes.len() > MAX_NOTES {
        return None;
    }
    labels(sheet, probe)
        .or_else(|| stray_line(sheet, lines, error, probe, is_spelled_like_words))
        .or_else(|| stray_line(sheet, lines, error, probe, PictureLine::is_written))
        .or_else(|| goal_beside_board(sheet, probe))
}

/// A row of whole numbers that were printed as floats, as in `1.0,2.0,3.0` or `[1. 2. 3.]`.
fn decimal_numbers(line: &PictureLine) -> Option<ParseError> {
    let fields = words(&line.text, |c| is_one_of(c, " \t,;[]"));
    // Outside an array, `12.` is more likely a row that ends in a blank.
    let may_end_in_point = has_one_of(&line.text, "[");
    let is_float = |field: &&str| {
        let has_whole_part = field.trim_end_matches('0').strip_suffix('.').is_some_and(is_number);
        has_whole_part && (may_end_in_point || field.ends_with('0'))
    };
    let is_row_of_floats = fields.len() >= 3 && fields.iter().all(is_float);
    is_row_of_floats.then(|| {
        let found = format!("numbers with a decimal point, such as {}", quoted(fields[0]));
        line.location()
            .error(Kind::UnknownSymbol, found, "whole numbers in plain digits")
    })
}

fn is_spelled_like_words(line: &PictureLine) -> bool {
    line.is_sentence() || line.is_capitalised_word()
}

/// One suspect line without which the sheet is legal. If several will do, as with two titles, they must give the same puzzle.
fn stray_line(
    sheet: &Sheet,
    lines: usize,
    error: &ParseError,
    probe: Probe,
    is_suspect: fn(&PictureLine) -> bool,
) -> Option<ParseError> {
    let mut found: Option<(PictureLine, Board, bool)> = None;
    let mut is_error_on_suspect = false;
    for index in 0..lines {
        let mut without = sheet.clone();
        let line = match (index.checked_sub(sheet.board.len()), &mut without.goal) {
            (Some(index), Goal::Given { lines, .. }) => lines.remove(index),
            _ => without.board.remove(index),
        };
        if !is_suspect(&line) || line.holds_board() {
            continue;
        }
        let Some((board, has_title)) = probe(&without) else {
            continue;
        };
        if found.as_ref().is_some_and(|(_, other, _)| *other != board) {
            return None;
        }
        let rows_below = sheet
            .board
            .iter()
            .skip(index + 1)
            .map(|line| line.rows.len())
            .sum::<usize>();
        let is_second_title = has_title && index < sheet.board.len() && rows_below >= board.rows();
        is_error_on_suspect |= line.start.line == error.line();
        found = Some((line, board, is_second_title));
    }
    let (line, _, is_second_title) = found?;
    let words = quoted(line.text.trim());
    if is_second_title {
        let expected = "one title above a board, and `//` before a note";
        Some(
            line.location()
                .error(Kind::TrailingText, format!("a second title, {words}"), expected),
        )
    } else if !is_error_on_suspect || error.kind() == Kind::MissingRow {
        let found = format!("{words}, without which the picture would be legal");
        Some(
            line.location()
                .error(Kind::TrailingText, found, "a row that fits, or `//` before a note"),
        )
    } else if has_part(error.expected(), "//") {
        None
    } else {
        Some(error.clone().with_hint("if the line is no row, put `//` before it"))
    }
}

/// The rows of the board, without its title.
fn rows_of(sheet: &Sheet) -> Vec<&Row> {
    let lines = sheet
        .board
        .iter()
        .filter(|line| !line.is_sentence() && line.stroke().is_none());
    lines
        .flat_map(|line| &line.rows)
        .filter(|row| row.is_written())
        .collect()
}

/// Labels that count the rows, as on a chessboard or in a spreadsheet, perhaps below labels that count the columns.
fn labels(sheet: &Sheet, probe: Probe) -> Option<ParseError> {
    let rows = rows_of(sheet);
    let firsts =
        |rows: &[&'_ Row]| -> Vec<Symbol> { rows.iter().filter_map(|row| row.written().next().cloned()).collect() };
    let has_column_labels = |top: usize| {
        let head: Vec<Symbol> = rows[top].written().cloned().collect();
        is_counting(&head) && head.len() + 1 == rows[top + 1].written().count()
    };
    let first_row = (0..rows.len().min(3)).find(|&first| {
        let is_below_labels = first > 0 && has_column_labels(first - 1);
        let without_labels = || {
            let mut bare = sheet.clone();
            for row in bare
                .pictures_mut()
                .flatten()
                .filter(|line| !line.is_sentence())
                .flat_map(|line| &mut line.rows)
            {
                let label = row.indent().min(row.symbols.len().saturating_sub(1));
                row.symbols.drain(..=label);
            }
            bare
        };
        is_counting(&firsts(&rows[first..])) && (is_below_labels || probe(&without_labels()).is_some())
    })?;
    let is_below_labels = first_row > 0 && has_column_labels(first_row - 1);
    let found = if is_below_labels {
        "labels of the rows and the columns"
    } else {
        "labels of the rows"
    };
    let location = rows[first_row - usize::from(is_below_labels)].location;
    Some(location.error(
        Kind::UnknownNotation,
        found,
        "the cells alone, with no labels around them",
    ))
}

/// Whether `symbols` are at least three consecutive numbers or letters, upwards or downwards.
fn is_counting(symbols: &[Symbol]) -> bool {
    let value = |symbol: &Symbol| {
        symbol
            .text
            .parse::<i64>()
            .ok()
            .or(symbol.text.parse::<char>().ok().map(|c| u32::from(c).into()))
    };
    let steps_by = |step: i64| {
        symbols.windows(2).all(|pair| {
            value(&pair[0]).is_some_and(|value_before| Some(value_before.saturating_add(step)) == value(&pair[1]))
        })
    };
    symbols.len() >= 3 && (steps_by(1) || steps_by(-1))
}

/// Two pictures side by side, perhaps with an arrow between them.
fn goal_beside_board(sheet: &Sheet, probe: Probe) -> Option<ParseError> {
    let rows = rows_of(sheet);
    let widths = || rows.iter().map(|row| row.written().count());
    let width = widths().min()? / 2;
    if !matches!(sheet.goal, Goal::Absent) || rows.len() < 2 || width < 2 {
        return None;
    }
    let half = |is_right: bool| {
        let line_of = |row: &&Row| {
            let skipped = if is_right { row.written().count() - width } else { 0 };
            PictureLine::of_cells(row.written().skip(skipped).take(width).cloned().collect())
        };
        rows.iter().map(line_of).collect::<Vec<PictureLine>>()
    };
    let right = half(true);
    let location = right[0].location();
    let pair = Sheet {
        board: half(false),
        goal: Goal::Given {
            heading: Heading::certain(location),
            lines: right,
        },
        ..sheet.clone()
    };
    probe(&pair)?;
    let expected = "the goal below the board, under the line `goal:`";
    Some(location.error(Kind::BadGoal, "a second picture beside the board", expected))
}
