//! Takes the one legal reading of a text, and refuses a text that has two.

use super::extent::Suspicion;
use super::{Caption, Extent, Kind, ParseError, Parsed, PictureLine, Sheet, Title};
use crate::sort::sort_by_key;

/// A puzzle with the words that stand around it.
pub(crate) struct Reading<T> {
    pub puzzle: T,
    pub title: Option<Title>,
    /// The lines around the pictures that it takes for notes.
    margin_notes: Vec<Caption>,
}

impl<T> Reading<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Reading<U> {
        Reading {
            puzzle: convert(self.puzzle),
            title: self.title,
            margin_notes: self.margin_notes,
        }
    }

    /// Its own notes and those of its `sheet`, in the order of the text.
    pub fn notes<'a>(&'a self, sheet: &'a Sheet) -> impl Iterator<Item = &'a Caption> {
        let mut own = self.margin_notes.iter().peekable();
        let mut of_sheet = sheet.notes.iter().peekable();
        std::iter::from_fn(move || {
            let is_earlier = |note: &&Caption| of_sheet.peek().is_none_or(|other| note.location < other.location);
            own.next_if(is_earlier).or_else(|| of_sheet.next())
        })
    }
}

/// What a puzzle's reader makes of one extent of the board, with one of the goal.
pub(crate) struct Attempt<'s, T> {
    pub board: Extent<'s>,
    pub goal: Option<Extent<'s>>,
    /// Whether the pictures are rectangles of the right size, whatever they hold.
    pub is_whole: bool,
    pub result: Parsed<T>,
}

impl<T> Attempt<'_, T> {
    fn doubtful_row(&self) -> Option<&PictureLine> {
        self.board
            .doubtful_row
            .or(self.goal.as_ref().and_then(|goal| goal.doubtful_row))
    }
}

/// The puzzle that all legal `attempts` give. They come the likeliest first, and there is at least one.
pub(crate) fn agree<T: PartialEq>(sheet: &Sheet, mut attempts: Vec<Attempt<T>>) -> Parsed<Reading<T>> {
    let Some(legal) = attempts.iter().position(|attempt| attempt.result.is_ok()) else {
        return Err(likeliest_fault(attempts));
    };
    let chosen = attempts.remove(legal);
    let rival = attempts
        .iter()
        .find(|other| other.result.is_ok() && other.result != chosen.result);
    if let Some(rival) = rival {
        let doubtful = if rival.doubtful_row().is_some() { rival } else { &chosen };
        return Err(ambiguous(doubtful));
    }
    match chosen.board.suspicion {
        Suspicion::WordsBehindRow(_) => Err(ambiguous(&chosen)),
        Suspicion::RowLikeWord if !sheet.settings.has("size") => {
            // The word is more likely a title, above a board that lacks a row.
            let mut faults = attempts.into_iter().filter_map(|attempt| attempt.result.err());
            Err(faults
                .find(|fault| fault.kind() == Kind::MissingRow)
                .unwrap_or_else(|| ambiguous(&chosen)))
        }
        _ => described(sheet, chosen),
    }
}

fn likeliest_fault<T>(mut attempts: Vec<Attempt<T>>) -> ParseError {
    let is_plausible = |attempt: &Attempt<T>| attempt.is_whole && matches!(attempt.board.suspicion, Suspicion::None);
    let attempt = attempts.swap_remove(attempts.iter().position(is_plausible).unwrap_or(0));
    // A setting that stands where a title would is the first fault, and may be the cause of the other.
    let of_title = attempt.board.title().and_then(|line| Title::of_free_text(line).err());
    of_title.or(attempt.result.err()).expect("no attempt is legal")
}

fn ambiguous<T>(attempt: &Attempt<T>) -> ParseError {
    let Some(line) = attempt.doubtful_row() else {
        return attempt.board.lines()[0]
            .location()
            .error(Kind::Ambiguous, "an ambiguous picture", "a line `size:`");
    };
    let rows: usize = attempt.board.lines().iter().map(|line| line.rows.len()).sum();
    let size = format!(
        "a line such as `size: {rows}x{}` that gives the rows and the columns",
        attempt.board.width
    );
    let (found, expected) = if matches!(attempt.board.suspicion, Suspicion::WordsBehindRow(_)) {
        (
            "line, which may be a title, or a row with a comment",
            "`//` before a comment, or `title:` before a title".into(),
        )
    } else if line.is_written() {
        (
            "line, which may be a title or a row",
            format!("`title:` before a title, `//` before a note, or {size}"),
        )
    } else {
        (
            "empty row, which may be a gap or a row of blanks",
            format!("`.` for each blank, or {size}"),
        )
    };
    line.location()
        .error(Kind::Ambiguous, format!("an ambiguous {found}"), expected)
}

fn described<T>(sheet: &Sheet, attempt: Attempt<T>) -> Parsed<Reading<T>> {
    let typed_title = attempt.board.title().map(Title::of_free_text).transpose()?;
    let mut notes: Vec<Caption> = Vec::new();
    for line in attempt.board.notes().chain(attempt.goal.iter().flat_map(Extent::notes)) {
        notes.extend(Some(Caption::of_comment(line.line())).filter(|note| !note.text.is_empty()));
    }
    sort_by_key(&mut notes, |note| note.location);
    Ok(Reading {
        puzzle: attempt.result?,
        title: typed_title.or_else(|| sheet.stated_title()),
        margin_notes: notes,
    })
}
