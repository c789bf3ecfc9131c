//! Finds where a level of a list ends, from the kinds of its lines alone.
//!
//! A level can end only between two rows. Once the second is seen, [`end_between`] decides, and the lines between them
//! are divided: those above the first gap stay with the level, and the others are read again for the next.

use super::picture_line::Spelling;
use super::sheet::LevelSize;
use super::statement::{HeadingForm, LineKind, Statement, Statements};
use super::vocabulary::Side;
use super::{Caption, Parsed, PictureLine, Row};
use crate::sliding::MAX_CELLS;
use crate::text::is_one_of;

/// The rows and the columns of Huarong Road, whose layouts print with no goal and no gap.
const LAYOUT_ROWS: usize = 5;
const LAYOUT_COLS: usize = 4;
const LARGEST_SIDE: usize = MAX_CELLS.isqrt();

/// Why a level ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    /// The text ends.
    Text,
    /// An empty line, a stroke, a title or a note follows its rows.
    Gap,
    /// Its goal has as many rows as its board.
    FullGoal,
    /// It has the five rows of Huarong Road, and no goal.
    FullLayout,
    /// It stands on one line, and has no goal.
    OneLine,
}

pub(super) struct LevelLines<'a> {
    /// All but the notes, which are kept apart since there may be very many.
    pub statements: Vec<Statement<'a>>,
    pub notes: Vec<Caption>,
    pub end: End,
}

/// Takes the next level from `statements`. The one before it had `last_end`.
pub(super) fn take_level<'a>(statements: &mut Statements<'a>, last_end: End) -> Parsed<LevelLines<'a>> {
    let mut taken: Vec<Statement> = Vec::new();
    let mut notes: Vec<Caption> = Vec::new();
    let mut size = LevelSize::default();
    let mut pictures = Pictures::default();
    let mut between = Between::default();
    loop {
        let here = Cut {
            kept: taken.len(),
            kept_notes: notes.len(),
            rest: statements.clone(),
        };
        let Some(statement) = statements.next()? else {
            return Ok(LevelLines {
                statements: taken,
                notes,
                end: End::Text,
            });
        };
        size.add(&statement)?;

        match pictures.effect_of(&statement) {
            Effect::None => {}
            Effect::Rows(next) => {
                if let Some(end) = end_between(&pictures, &between, next, statements, last_end) {
                    let cut = between.gap.or(between.first).unwrap_or(here);
                    taken.truncate(cut.kept);
                    notes.truncate(cut.kept_notes);
                    *statements = cut.rest;
                    return Ok(LevelLines {
                        statements: taken,
                        notes,
                        end,
                    });
                }
                pictures.push(next, between.gap.is_some());
                between = Between::default();
            }
            Effect::OpensGoal => {
                pictures.goal = Some(Vec::new());
                between = Between::default();
            }
            Effect::DeniesGoal => {
                pictures.is_closed = !pictures.board.is_empty();
                between = Between::default();
            }
            Effect::Separates(_) if pictures.current().is_empty() => {}
            Effect::Separates(separator) => between.add(separator, here),
        }

        match statement.kind {
            LineKind::Note(note) => notes.extend(note.into_iter().chain(statement.remarks)),
            LineKind::Empty if taken.last().is_some_and(|last| matches!(last.kind, LineKind::Empty)) => {}
            _ => taken.push(statement),
        }
    }
}

/// Why the level ends above the row `next`, if it does. `rest` follows that row.
fn end_between(
    pictures: &Pictures,
    between: &Between,
    next: &PictureLine,
    rest: &Statements,
    last_end: End,
) -> Option<End> {
    let last = pictures.current().last()?;
    let is_separated = between.strongest >= Separator::Note;
    let has_title = between.strongest == Separator::Title && !pictures.may_be_a_title();
    if has_title || pictures.is_closed || between.gap.is_some() && pictures.may_end() {
        return Some(End::Gap);
    }

    if pictures.goal.is_some() {
        // A stray row is left with the goal, whose reader names it.
        let is_level = |ahead: Ahead| ahead.has_goal || ahead.lines >= LAYOUT_ROWS || next.holds_board();
        let ends = pictures.is_goal_full() && (is_separated || is_level(look_ahead(next, rest)));
        return ends.then_some(End::FullGoal);
    }
    let end = if last.holds_board() {
        End::OneLine
    } else if pictures.is_full_layout() {
        End::FullLayout
    } else {
        return (is_separated && pictures.may_end()).then_some(End::Gap);
    };
    if end == last_end || is_separated || last.rows.len() > 1 {
        return Some(end);
    }
    // The top of a wide or a tall board looks the same. Such a board has a goal, or is Rush Hour on 16x16.
    let ahead = look_ahead(next, rest);
    let is_list_of_tiles =
        next.holds_board() && next.symbols().iter().filter(|symbol| !symbol.is_number()).count() <= 1;
    let rows = pictures
        .board
        .iter()
        .filter(|line| line.fits(last.symbols().len()))
        .count()
        + ahead.lines;
    let is_large_square = rows == LARGEST_SIDE && last.symbols().len() == LARGEST_SIDE && !is_list_of_tiles;
    let is_stray_row = end == End::FullLayout && ahead.lines < LAYOUT_ROWS && !next.holds_board();
    (!ahead.has_goal && !is_large_square && !is_stray_row).then_some(end)
}

/// What a statement does to the level that is being taken.
enum Effect<'s> {
    None,
    Rows(&'s PictureLine),
    OpensGoal,
    DeniesGoal,
    Separates(Separator),
}

/// What can stand between two rows, from the weakest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Separator {
    #[default]
    Setting,
    Note,
    /// An empty line, or a stroke.
    Gap,
    /// A title, or a heading or a `format:` that can only belong to the next level.
    Title,
}

/// A line at which the next level may begin.
#[derive(Clone)]
struct Cut<'a> {
    /// How many statements and notes stay with this level.
    kept: usize,
    kept_notes: usize,
    rest: Statements<'a>,
}

/// What has come since the last row.
#[derive(Default)]
struct Between<'a> {
    strongest: Separator,
    first: Option<Cut<'a>>,
    /// The first gap or title.
    gap: Option<Cut<'a>>,
}

impl<'a> Between<'a> {
    fn add(&mut self, separator: Separator, here: Cut<'a>) {
        self.strongest = self.strongest.max(separator);
        if separator >= Separator::Gap {
            self.gap.get_or_insert(here.clone());
        }
        self.first.get_or_insert(here);
    }
}

/// The rows that the level has so far.
#[derive(Default)]
struct Pictures {
    board: Vec<PictureLine>,
    goal: Option<Vec<PictureLine>>,
    /// Whether `goal: none` stands below the board.
    is_closed: bool,
}

impl Pictures {
    /// The picture that the next row would join.
    fn current(&self) -> &[PictureLine] {
        self.goal.as_ref().unwrap_or(&self.board)
    }

    fn push(&mut self, line: &PictureLine, has_gap_above: bool) {
        let picture = self.goal.as_mut().unwrap_or(&mut self.board);
        match picture.last_mut() {
            Some(above) => above.has_gap_below = has_gap_above,
            None if !line.is_written() => return,
            None => {}
        }
        picture.push(line.clone());
    }

    fn effect_of<'s>(&self, statement: &'s Statement) -> Effect<'s> {
        let awaits_goal = self.goal.is_none() && !self.board.is_empty();
        match &statement.kind {
            LineKind::Empty => Effect::Separates(Separator::Gap),
            LineKind::Note(_) => Effect::Separates(Separator::Note),
            LineKind::Setting(setting) if setting.opens_strict_form() => Effect::Separates(Separator::Title),
            LineKind::Setting(_) => Effect::Separates(Separator::Setting),
            LineKind::Heading(Side::Goal, _) if awaits_goal => Effect::OpensGoal,
            LineKind::Decoration | LineKind::Heading(Side::Goal, HeadingForm::Key | HeadingForm::Comment) => {
                Effect::None
            }
            LineKind::Title(_) | LineKind::Heading(..) => Effect::Separates(Separator::Title),
            LineKind::NoGoal => Effect::DeniesGoal,
            LineKind::Picture(line) => self.separator_of(line).map_or(Effect::Rows(line), Effect::Separates),
        }
    }

    /// How `line` separates two levels, if it is not a row of the current picture.
    fn separator_of(&self, line: &PictureLine) -> Option<Separator> {
        if line.is_sentence() {
            return Some(Separator::Title);
        }
        if line.spelling == Spelling::Certain {
            return None;
        }
        let Some(last) = self.current().last() else {
            return (line.text.trim() == "#" || line.stroke().is_some()).then_some(Separator::Note);
        };
        let width = last.rows[0].written().count();
        let is_misfit = !line.fits(width);
        let rows = || self.current().iter().flat_map(|line| &line.rows);
        let has_other_blanks = |sign: char| rows().any(Row::has_written_blank) && !is_one_of(sign, &last.text);
        let has_small_letters = || {
            self.current()
                .iter()
                .any(|row| !row.is_capitalised_word() && row.text.chars().any(char::is_lowercase))
        };
        match line.stroke() {
            Some(stroke) => (is_misfit || stroke != '=' && has_other_blanks(stroke)).then_some(Separator::Gap),
            None if !line.is_written() => (is_misfit || rows().any(Row::has_written_blank)).then_some(Separator::Gap),
            None if line.is_capitalised_word() && (is_misfit || !has_small_letters()) => Some(Separator::Title),
            None => (is_misfit && line.may_be_comment()).then_some(Separator::Note),
        }
    }

    /// Whether all that has been read may be the title of the level, as one word with no blank may.
    fn may_be_a_title(&self) -> bool {
        self.goal.is_none() && matches!(&self.board[..], [only] if !only.holds_board())
    }

    /// Whether a gap can end the picture. It cannot where each row has an empty line below it.
    fn may_end(&self) -> bool {
        let [above @ .., last] = self.current() else {
            return false;
        };
        let is_spaced_out = above.iter().all(|line| line.has_gap_below);
        !is_spaced_out || last.holds_board() || self.is_goal_full()
    }

    fn is_goal_full(&self) -> bool {
        let Some(goal) = &self.goal else { return false };
        let rows = |lines: &[PictureLine]| lines.iter().map(|line| line.rows.len()).sum::<usize>();
        let cells = |lines: &[PictureLine]| lines[0].symbols().len();
        // A board that is a list on one line may have its goal in several.
        rows(goal) == rows(&self.board) && (rows(goal) > 1 || cells(goal) == cells(&self.board))
    }

    /// Whether the board has the size of Huarong Road, and a wide piece, so that it is no tile puzzle.
    fn is_full_layout(&self) -> bool {
        let is_row = |line: &PictureLine| line.rows.len() == 1 && line.fits(LAYOUT_COLS);
        let has_wide_piece = |line: &PictureLine| line.symbols().windows(2).any(|pair| pair[0].text == pair[1].text);
        let has_title =
            self.board[0].is_capitalised_word() || self.board[0].is_chinese_word() || !is_row(&self.board[0]);
        let rows = &self.board[usize::from(has_title)..];
        rows.len() == LAYOUT_ROWS && rows.iter().all(is_row) && rows.iter().any(has_wide_piece)
    }
}

/// The lines of a picture that follow with no gap, and whether a goal follows them.
struct Ahead {
    lines: usize,
    has_goal: bool,
}

/// Looks from `first` on, as far as one board could reach.
fn look_ahead(first: &PictureLine, rest: &Statements) -> Ahead {
    let mut rest = rest.clone();
    let mut ahead = Ahead {
        lines: 1,
        has_goal: false,
    };
    let mut cells = first.symbols().len();
    let mut has_ended = false;
    while let Ok(Some(statement)) = rest.next() {
        match statement.kind {
            LineKind::Picture(line) if !has_ended && cells < MAX_CELLS && !line.is_sentence() => {
                ahead.lines += 1;
                cells += line.symbols().len().max(1);
            }
            LineKind::Heading(Side::Goal, _) | LineKind::NoGoal => {
                return Ahead {
                    has_goal: true,
                    ..ahead
                };
            }
            LineKind::Picture(_) | LineKind::Heading(..) | LineKind::Title(_) => break,
            LineKind::Empty | LineKind::Note(_) | LineKind::Setting(_) => has_ended = true,
            LineKind::Decoration => {}
        }
    }
    ahead
}
