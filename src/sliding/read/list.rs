//! Cuts a list into levels, one at a time, so that a fault near the top is found at once.
//!
//! Where a level ends is a guess, and the notations judge it: a [`Span`] counts only if they can read its lines.

use super::cuts::{holds_board, is_caption, is_ruler};
use super::error::{ParseError, ParseErrorKind};
use super::line::{Dialect, Sense, sense};
use super::row::{Row, rows_of};
use super::settings::{MAX_ENTRY, word_of};
use super::source::is_bare_heading;
use crate::text::{Line, Place, lines, quoted};

/// The most bytes of a list. The largest known database of Rush Hour has 110 MiB.
const MAX_LIST: usize = 128 << 20;
/// No picture takes more lines, even with one for each cell.
const MAX_LINES: usize = 2048;

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Empty,
    /// A title or a note.
    Caption,
    Setting,
    Heading,
    Rows,
}

/// How far a level reaches.
#[derive(Clone, Copy, PartialEq)]
enum Span {
    /// To the first gap in its rows, of so many lines at most.
    Paragraph(usize),
    /// The same, below a title that looks like a row.
    Titled,
    /// So many rows at most, and as many again of a goal. Printed puzzles stand like this, with no gap.
    Tight(usize),
}

pub(crate) fn refuse_long_list(text: &str) -> Result<(), ParseError> {
    let expected = format!("up to {} MiB; read a longer list in parts", MAX_LIST >> 20);
    let error = ParseError::new(Place::FIRST, ParseErrorKind::TooLarge, format!("{} bytes", text.len()), expected);
    if text.len() > MAX_LIST { Err(error) } else { Ok(()) }
}

/// The levels of `text`. Settings in a paragraph of their own at the top hold for all; others hold for the level, or
/// the run of one-line levels, that they stand with. A picture with no goal may end after `height` rows.
pub(crate) fn each_level<'a, T>(
    text: &'a str,
    dialect: Dialect,
    height: usize,
    read: &dyn Fn(&[Line<'a>]) -> Result<T, ParseError>,
) -> Result<Vec<T>, ParseError> {
    let whole = Span::Paragraph(MAX_LINES);
    let read_below = |settings: &[Line<'a>], entries: &[(Line<'a>, Sort)]| {
        read(&settings.iter().copied().chain(entries.iter().map(|entry| entry.0)).collect::<Vec<Line>>())
    };
    let (mut rest, mut shared, mut levels, mut likeliest) = (lines(text), Vec::new(), Vec::new(), whole);
    loop {
        let attempt = |span: Span| {
            let mut after = rest.clone();
            let (entries, is_cut_off) = take_level(&mut after, dialect, span);
            if span == Span::Tight(1) || likeliest != whole {
                refuse_stray_row(&entries)?;
            }
            read_below(&shared, &entries).map(|level| (level, entries, after, if is_cut_off { span } else { whole }))
        };
        let spans = [whole, Span::Titled, Span::Tight(MAX_LINES), Span::Tight(height), Span::Tight(1)];
        let (level, entries, after, span) =
            attempt(likeliest).or_else(|error| spans.into_iter().find_map(|span| attempt(span).ok()).ok_or(error))?;
        let is_first = levels.is_empty();
        if span == Span::Tight(1) && entries.iter().all(|entry| entry.1 != Sort::Heading) {
            let mut run = take_level(&mut rest, dialect, Span::Paragraph(usize::MAX)).0;
            let settings = [shared.clone(), settings_of(&run)?].concat();
            run.retain(|entry| entry.1 != Sort::Setting);
            let mut ends: Vec<usize> = (1..=run.len()).filter(|&end| run[end - 1].1 == Sort::Rows).collect();
            ends.pop();
            for (&start, end) in [0].iter().chain(&ends).zip(ends.iter().copied().chain([run.len()])) {
                refuse_stray_row(&run[start..end])?;
                levels.push(read_below(&settings, &run[start..end])?);
            }
            likeliest = whole;
        } else {
            levels.push(level);
            (rest, likeliest) = (after, span);
        }
        if is_first {
            let head = entries.split(|entry| entry.1 == Sort::Rows).next().unwrap_or(&[]);
            shared = settings_of(&head[..head.iter().rposition(|entry| entry.1 == Sort::Empty).unwrap_or(0)])?;
        }
        if rest.clone().next().is_none() {
            return Ok(levels);
        }
    }
}

/// The settings among `entries`. Each level reads them anew, so they must be short.
fn settings_of<'a>(entries: &[(Line<'a>, Sort)]) -> Result<Vec<Line<'a>>, ParseError> {
    let short = |line: Line<'a>| match line.skip_while(|c| c == ' ') {
        Line { place, text } if text.trim_end().len() <= MAX_ENTRY => Ok(Line { place, text: text.trim_end() }),
        Line { place, .. } => {
            let expected = format!("up to {MAX_ENTRY} bytes in a setting for several levels");
            Err(ParseError::new(place, ParseErrorKind::TooLarge, "a long line", expected))
        }
    };
    entries.iter().filter(|entry| entry.1 == Sort::Setting).map(|entry| short(entry.0)).collect()
}

/// A short row that is a puzzle by chance is no level, where it touches another.
fn refuse_stray_row(entries: &[(Line, Sort)]) -> Result<(), ParseError> {
    match entries.iter().filter(|entry| entry.1 == Sort::Rows).collect::<Vec<_>>()[..] {
        [(row, _)] if row.text.chars().filter(|c| !c.is_whitespace()).count() <= 6 => {
            Err(ParseError::new(row.place, ParseErrorKind::TrailingText, quoted(row.text), "a whole level"))
        }
        [] => Err(ParseError::new(Place::FIRST, ParseErrorKind::MissingRow, "no row", "a level")),
        _ => Ok(()),
    }
}

/// The lines of the next level, and whether the span ended it where there is no gap. A level keeps what stands right
/// below its rows; the rest of a gap goes to the next, unless the goal's heading stands in it.
fn take_level<'a>(
    rest: &mut (impl Iterator<Item = Line<'a>> + Clone),
    mut dialect: Dialect,
    span: Span,
) -> (Vec<(Line<'a>, Sort)>, bool) {
    let (mut titles, mut most) = match span {
        Span::Paragraph(most) | Span::Tight(most) => (0, most),
        Span::Titled => (1, MAX_LINES),
    };
    let mut entries: Vec<(Line, Sort)> = Vec::new();
    let (mut rows, mut has_heading, mut last_row) = (0, false, "");
    let (mut below_rows, mut gap) = ((0, rest.clone()), None);
    loop {
        let before = rest.clone();
        let Some(line) = rest.next() else { return (entries, false) };
        let mut sort = sort_of(line, &mut dialect, last_row);
        if sort == Sort::Rows && titles > 0 {
            (sort, titles) = (Sort::Caption, titles - 1);
        }
        let is_too_much = sort == Sort::Rows && rows == most || sort == Sort::Heading && has_heading && rows > 0;
        if is_too_much || sort == Sort::Rows && gap.is_some() {
            let is_cut_off = gap.is_none();
            let length: usize;
            (length, *rest) = gap.unwrap_or(below_rows);
            entries.truncate(length);
            return (entries, is_cut_off);
        }
        if sort != Sort::Empty || entries.last().is_none_or(|above| above.1 != Sort::Empty) {
            entries.push((line, sort));
        }
        match sort {
            Sort::Rows => (rows, last_row, below_rows) = (rows + 1, line.text, (entries.len(), rest.clone())),
            Sort::Heading if rows > 0 => {
                most = if matches!(span, Span::Tight(_)) { rows } else { most };
                (rows, has_heading, gap) = (0, true, None);
            }
            Sort::Empty | Sort::Caption if rows > 0 && gap.is_none() => gap = Some((entries.len() - 1, before)),
            _ => {}
        }
    }
}

/// What `line` is in a list. `format: 2` makes the dialect strict.
fn sort_of(line: Line, dialect: &mut Dialect, last_row: &str) -> Sort {
    match sense(line, *dialect) {
        Ok((Sense::Heading(_), _)) => Sort::Heading,
        Ok((Sense::Symbols(_), _)) if dialect.is_strict => Sort::Rows,
        Ok((Sense::Empty, Some(bare)) | (Sense::Symbols(bare), _)) if is_bare_heading(bare) => Sort::Heading,
        Ok((Sense::Empty, None)) => Sort::Empty,
        Ok((Sense::Symbols(line), _)) if line.text.len() > MAX_ENTRY => Sort::Rows,
        Ok((Sense::Symbols(line), _)) if line.skip_while(|c| c == ' ').text.is_empty() => Sort::Empty,
        Ok((Sense::Symbols(line), _)) => {
            let rows = rows_of(&[line], true);
            let has_blanks = rows.iter().flat_map(Row::hard).any(|symbol| symbol.is_blank() && !symbol.is_number());
            let is_gates = line.text.contains('=') && line.text.chars().count() == last_row.chars().count();
            let is_title = if is_ruler(&rows) { !is_gates } else { is_caption(&rows) && !has_blanks };
            if is_title && !holds_board(&rows) || line.text.trim() == "#" && last_row.trim().len() != 1 {
                Sort::Caption
            } else {
                Sort::Rows
            }
        }
        Ok((Sense::Setting(key, value), _)) => {
            dialect.is_strict |= key == "format" && word_of(value) == "2";
            Sort::Setting
        }
        // The reader of its level will name a fault.
        Ok((Sense::Empty | Sense::Note(_), _)) | Err(_) => Sort::Caption,
    }
}
