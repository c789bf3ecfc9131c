//! Cuts a list into levels, one at a time, so that a fault near the top is found at once.
//!
//! Where a level ends is a guess, and the notations judge it: a [`Span`] counts only if they can read its lines.

use super::sense::Sense::{self, Empty, Heading, Note, Setting, Symbols};
use super::settings::MAX_ENTRY;
use super::{Dialect, Kind, Parsed, SourceLine, sense::is_bare_heading};
use crate::text::{Line, Place, lines, quoted};

/// The most bytes of a list. The largest known database of Rush Hour has 110 MiB.
const MAX_LIST: usize = 128 << 20;
/// No picture takes more lines, even with one for each cell.
const MAX_LINES: usize = 2048;

/// Here a title counts as a note, and only rows as symbols.
type Entry<'a> = (Line<'a>, Sense);
type Reader<'a, T> = &'a dyn Fn(&[Line]) -> Parsed<T>;

/// How far a level reaches.
#[derive(Clone, Copy, PartialEq)]
enum Span {
    /// To the first gap in its rows.
    Paragraph,
    /// The same, below a title that looks like a row.
    Titled,
    /// So many rows at most, and as many again of a goal. Printed puzzles stand like this, with no gap.
    Tight(usize),
}

pub(crate) fn refuse_long_list(text: &str) -> Parsed<()> {
    let expected = format!("up to {} MiB; read a longer list in parts", MAX_LIST >> 20);
    let error = Place::FIRST.error(Kind::TooLarge, format!("{} bytes", text.len()), expected);
    if text.len() > MAX_LIST { Err(error) } else { Ok(()) }
}

/// The levels of `text`. Settings in a paragraph of their own at the top hold for all; others hold for the level, or
/// the run of one-line levels, that they stand with. A picture with no goal may end after `height` rows.
pub(crate) fn each_level<T>(text: &str, dialect: Dialect, height: usize, read: Reader<T>) -> Parsed<Vec<T>> {
    let (mut rest, mut shared, mut levels, mut likeliest) = (lines(text), Vec::new(), Vec::new(), Span::Paragraph);
    while levels.is_empty() || rest.clone().next().is_some() {
        let attempt = |span: Span| -> Parsed<_> {
            let (mut after, touches) = (rest.clone(), span == Span::Tight(1) || likeliest != Span::Paragraph);
            let (entries, is_cut_off) = take_level(&mut after, dialect, span);
            let level = read(&with_settings(&shared, &entries, touches)?)?;
            Ok((level, entries, after, if is_cut_off { span } else { Span::Paragraph }))
        };
        let spans = [
            Span::Paragraph,
            Span::Titled,
            Span::Tight(MAX_LINES),
            Span::Tight(height),
            Span::Tight(1),
        ];
        let (level, entries, after, span) =
            attempt(likeliest).or_else(|error| spans.into_iter().find_map(|span| attempt(span).ok()).ok_or(error))?;
        let is_first = levels.is_empty();
        if span == Span::Tight(1) && entries.iter().all(|entry| entry.1 != Heading) {
            let mut run = take_level(&mut rest, dialect, Span::Tight(usize::MAX)).0;
            let settings = [shared.clone(), settings_of(&run)?].concat();
            run.retain(|entry| !matches!(entry.1, Setting(_)));
            let last_row = run.iter().rfind(|entry| entry.1 == Symbols).map(|entry| entry.0.place);
            for entries in run.split_inclusive(|entry| entry.1 == Symbols && Some(entry.0.place) != last_row) {
                levels.push(read(&with_settings(&settings, entries, true)?)?);
            }
            likeliest = Span::Paragraph;
        } else {
            levels.push(level);
            (rest, likeliest) = (after, span);
        }
        if is_first {
            let head = entries.split(|entry| entry.1 == Symbols).next().unwrap_or(&[]);
            shared = settings_of(&head[..head.iter().rposition(|entry| entry.1 == Empty).unwrap_or(0)])?;
        }
    }
    Ok(levels)
}

/// The settings among `entries`. Each level reads them anew, so they must be short.
fn settings_of<'a>(entries: &[Entry<'a>]) -> Parsed<Vec<Line<'a>>> {
    let settings: Vec<Line> = entries
        .iter()
        .filter(|it| matches!(it.1, Setting(_)))
        .map(|it| it.0.trim())
        .collect();
    let Some(long) = settings.iter().find(|line| line.text.len() > MAX_ENTRY) else {
        return Ok(settings);
    };
    let expected = format!("up to {MAX_ENTRY} bytes in a setting for several levels");
    Err(long.place.error(Kind::TooLarge, "a long line", expected))
}

/// All the lines of a level. Where it `touches` another, a short row that is a puzzle by chance is no level.
fn with_settings<'a>(settings: &[Line<'a>], entries: &[Entry<'a>], touches: bool) -> Parsed<Vec<Line<'a>>> {
    match entries
        .iter()
        .filter(|entry| entry.1 == Symbols)
        .collect::<Vec<&Entry>>()[..]
    {
        [(row, _)] if touches && row.text.chars().filter(|c| !c.is_whitespace()).count() <= 6 => {
            Err(row.place.error(Kind::TrailingText, quoted(row.text), "a whole level"))
        }
        [] if touches => Err(Place::FIRST.error(Kind::MissingRow, "no row", "a level")),
        _ => Ok(settings
            .iter()
            .copied()
            .chain(entries.iter().map(|entry| entry.0))
            .collect()),
    }
}

/// The lines of the next level, and whether the span ended it where there is no gap. A level keeps what stands right
/// below its rows; the rest of a gap goes to the next, unless the goal's heading stands in it.
fn take_level<'a, Lines>(rest: &mut Lines, mut dialect: Dialect, span: Span) -> (Vec<Entry<'a>>, bool)
where
    Lines: Iterator<Item = Line<'a>> + Clone,
{
    let (mut wants_title, mut most) = (
        span == Span::Titled,
        if let Span::Tight(most) = span { most } else { MAX_LINES },
    );
    let (mut entries, mut rows, mut has_heading, mut last_row): (Vec<Entry>, usize, _, _) = (Vec::new(), 0, false, "");
    let (mut below_rows, mut gap) = ((0, rest.clone()), None);
    while let (before, Some(line)) = (rest.clone(), rest.next()) {
        let sense = sense_in_list(line, &mut dialect, last_row);
        let sense = if sense == Symbols && std::mem::take(&mut wants_title) {
            Note
        } else {
            sense
        };
        if sense == Symbols && (rows == most || gap.is_some()) || sense == Heading && has_heading && rows > 0 {
            let (is_cut_off, (length, after)) = (gap.is_none(), gap.unwrap_or(below_rows));
            *rest = after;
            entries.truncate(length);
            return (entries, is_cut_off);
        } else if sense != Empty || entries.last().is_none_or(|above| above.1 != Empty) {
            entries.push((line, sense));
        }
        match sense {
            Symbols => (rows, last_row, below_rows) = (rows + 1, line.text, (entries.len(), rest.clone())),
            Heading if rows > 0 => {
                most = if matches!(span, Span::Tight(_)) { rows } else { most };
                (rows, has_heading, gap) = (0, true, None);
            }
            Empty | Note if rows > 0 && gap.is_none() => gap = Some((entries.len() - 1, before)),
            _ => {}
        }
    }
    (entries, false)
}

fn sense_in_list(line: Line, dialect: &mut Dialect, last_row: &str) -> Sense {
    let is_title = |line: Line| {
        let (looks, text) = (SourceLine::of(line), line.text);
        let has_blanks = looks
            .symbols()
            .iter()
            .any(|symbol| symbol.is_blank() && !symbol.is_number());
        let is_gates = text.contains('=') && text.chars().count() == last_row.chars().count();
        let is_caption = if looks.is_ruler() {
            !is_gates
        } else {
            looks.is_caption() && !has_blanks
        };
        is_caption && !looks.holds_board() || text.trim() == "#" && last_row.trim().len() != 1
    };
    match dialect.sense(line) {
        Ok((Symbols, ..)) if dialect.is_strict => Symbols,
        Ok((Empty, _, Some(bare)) | (Symbols, bare, _)) if is_bare_heading(bare) => Heading,
        Ok((Symbols, line, _)) if line.trim().text.is_empty() => Empty,
        Ok((Symbols, line, _)) if line.text.len() <= MAX_ENTRY && is_title(line) => Note,
        // The reader of its level will name a fault.
        Ok((Empty, _, Some(_))) | Err(_) => Note,
        Ok((sense, ..)) => sense,
    }
}
