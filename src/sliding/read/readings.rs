//! Takes the one legal reading of a text, and refuses a text that has two.

use super::extent::Suspicion;
use super::{Caption, Extent, Kind, ParseError, Parsed, PictureLine, Sheet, Title};
use crate::sort::sort_by_key;

/// A puzzle with the words that stand around it.
pub(crate) struct Reading<T> {
    pub puzzle: T,
    pub title: Option<Title>,
    /// In the order of the text.
    pub notes: Vec<Caption>,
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
    // A rule in the place of a title is the first fault, and may be the cause of the other.
    let of_title = attempt.board.title().and_then(|line| Title::of_free_text(line).err());
    of_title.or(attempt.result.err()).expect("no attempt is legal")
}

fn ambiguous<T>(attempt: &Attempt<T>) -> ParseError {
    let Some(line) = attempt.doubtful_row() else {
        return attempt.board.lines()[0]
            .place()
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
    line.place()
        .error(Kind::Ambiguous, format!("an ambiguous {found}"), expected)
}

fn described<T>(sheet: &Sheet, attempt: Attempt<T>) -> Parsed<Reading<T>> {
    let typed_title = attempt.board.title().map(Title::of_free_text).transpose()?;
    let mut notes = sheet.notes.clone();
    for line in attempt.board.notes().chain(attempt.goal.iter().flat_map(Extent::notes)) {
        notes.extend(Some(Caption::of_comment(line.line())).filter(|note| !note.text.is_empty()));
    }
    sort_by_key(&mut notes, |note| note.place);
    Ok(Reading {
        puzzle: attempt.result?,
        title: typed_title.or_else(|| sheet.stated_title()),
        notes,
    })
}
