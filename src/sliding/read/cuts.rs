//! Lists the ways to part the titles at the top of a picture from its rows.
//!
//! Taking a row for a title, or a title for a row, can give a legal but wrong board. So a line that could be either
//! gives two cuts, and the notations try both. [`Below::verdict`] is the whole decision, as one table.

use super::row::{Row, numbers};
use super::{Reading, SourceLine, Symbol};
use crate::sliding::ParseError;
use crate::sliding::alphabet::is_chinese;
use crate::sort::sort_by_key;
use crate::text::{Line, Place};

/// No board has more doubtful lines above it.
const MAX_DOUBTS: usize = 4;

/// The lines that one reading takes for titles, and those that it takes for rows.
pub(crate) struct Cut<'s, 'a> {
    pub titles: &'s [SourceLine<'a>],
    pub lines: &'s [SourceLine<'a>],
    pub width: usize,
    /// The first of the rows, if another cut takes it for a title.
    pub doubt: Option<Place>,
}

impl<'a> Cut<'_, 'a> {
    pub fn reading<T>(&self, result: Result<T, ParseError>) -> Reading<'a, T> {
        let titles: Vec<Line> = self.titles.iter().map(|title| title.written).collect();
        Reading { result, titles, doubt: self.doubt }
    }
}

/// What a line looks like.
#[derive(Clone, Copy, PartialEq)]
enum Looks {
    /// A board, or a part of one, whatever its width.
    Board,
    Prose,
    /// `Easy`, `第三关`.
    Word,
    /// `=====` below a title.
    Underline,
    /// The size of the picture, the labels of its columns, or a stroke across it.
    Label,
    Cells,
}

/// What sets a line off from the picture below it.
#[derive(Clone, Copy)]
enum Distance {
    None,
    /// It has capitals, small letters, digits or a script that the picture lacks.
    Foreign,
    /// The picture has all its rows without it.
    Spare,
    /// It is both, or an empty line follows.
    Apart,
}

enum Verdict {
    Title,
    Either,
    Row,
}

/// The cuts of `lines`, for a picture whose rows and columns may be known. The first has the fewest rows.
pub(crate) fn cuts<'s, 'a>(lines: &'s [SourceLine<'a>], size: Option<(usize, usize)>) -> Vec<Cut<'s, 'a>> {
    let width = size.map_or_else(|| commonest_width(lines), |(_, cols)| cols);
    let cut = |first: usize, doubt| Cut { titles: &lines[..first], lines: &lines[first..], width, doubt };
    let written: Vec<usize> =
        (0..lines.len()).filter(|&at| lines[at].symbols().next().is_some() || lines[at].is_header).collect();
    let is_row = |line: &&SourceLine| line.fits(width) && !is_caption(&line.rows);
    let mut upwards = written.iter().skip(1).rev().map(|&at| &lines[at]);
    let last_lines = upwards.next().into_iter().chain(upwards.take_while(is_row));
    let picture: Vec<&Symbol> = last_lines.flat_map(SourceLine::symbols).take(crate::sliding::MAX_CELLS).collect();

    let mut cuts: Vec<Cut> = Vec::new();
    let mut rows: usize = written.iter().map(|&at| lines[at].row_count()).sum();
    let mut first: usize = 0;
    for pair in written.windows(2) {
        let (line, next) = (&lines[pair[0]], &lines[pair[1]]);
        rows -= line.row_count();
        let is_whole = size.is_some_and(|(height, _)| rows >= height);
        match (Below { next, picture: &picture, rows, width, is_whole }).verdict(line, first > 0) {
            Verdict::Title => {}
            Verdict::Either if cuts.len() < MAX_DOUBTS => cuts.insert(0, cut(first, Some(line.place()))),
            _ => break,
        }
        first = pair[0] + 1;
    }
    cuts.insert(0, cut(first, None));
    cuts
}

/// The width of most rows, or else of the last.
fn commonest_width(lines: &[SourceLine]) -> usize {
    let is_row = |line: &SourceLine| !is_caption(&line.rows) && line.written.text.trim() != "#";
    let has_rows = lines.iter().any(|line| is_row(line) && line.symbols().next().is_some());
    let counted = lines.iter().filter(|line| line.is_certain || !has_rows || is_row(line));
    let rows: Vec<&Row> = counted.flat_map(|line| &line.rows).filter(|row| row.is_written()).collect();
    let has_blanks = rows.iter().any(|row| row.has_blanks());
    let mut widths: Vec<usize> =
        rows.iter().map(|row| if has_blanks { row.hard().count() } else { row.symbols.len() }).collect();
    let last = widths.last().copied();
    sort_by_key(&mut widths, |&width| width);
    widths.chunk_by(usize::eq).max_by_key(|run| (run.len(), Some(run[0]) == last)).map_or(0, |run| run[0])
}

/// What stands below a line at the top of a picture.
struct Below<'s, 'a> {
    next: &'s SourceLine<'a>,
    /// The symbols at the end of the text, which are surely no titles.
    picture: &'s [&'s Symbol],
    rows: usize,
    width: usize,
    /// Whether there are rows enough for the known size.
    is_whole: bool,
}

impl Below<'_, '_> {
    fn verdict(&self, line: &SourceLine, is_below_title: bool) -> Verdict {
        use Distance::{Apart, Foreign, Spare};
        use Looks::{Board, Cells, Label, Prose, Underline, Word};
        let distance = self.distance(line);
        match (self.looks(line, distance, is_below_title), line.fits(self.width), distance) {
            (Underline, ..)
            | (Prose | Word | Label, false, _)
            | (Prose | Word, true, Spare | Apart)
            | (Cells, false, Foreign | Spare | Apart) => Verdict::Title,
            (Prose | Word | Label, true, _) | (Cells, true, Apart) => Verdict::Either,
            (Board | Cells, ..) => Verdict::Row,
        }
    }

    fn distance(&self, line: &SourceLine) -> Distance {
        // An empty line says nothing where every row has one.
        let is_apart = line.empty_line_follows && (self.rows == self.next.row_count() || !self.next.empty_line_follows);
        let known = self.picture.iter().flat_map(|symbol| symbol.text.chars()).fold(0, |sorts, c| sorts | sort_of(c));
        let mut characters = line.symbols().filter(|symbol| !symbol.is_blank()).flat_map(|symbol| symbol.text.chars());
        match (is_apart, self.is_whole, characters.any(|c| sort_of(c) & !known != 0)) {
            (true, ..) | (_, true, true) => Distance::Apart,
            (_, true, _) => Distance::Spare,
            (.., true) => Distance::Foreign,
            _ => Distance::None,
        }
    }

    fn looks(&self, line: &SourceLine, distance: Distance, is_below_title: bool) -> Looks {
        let lacking = line.symbols().filter(|symbol| self.picture.iter().all(|cell| cell.text != symbol.text)).count();
        let is_stroke = is_ruler(&line.rows) && (lacking > 0 || !line.fits(self.width));
        // Chinese has no capitals, so only its place tells a word from a row.
        let is_chinese_word = is_chinese_run(&line.rows) && lacking > 1 && !matches!(distance, Distance::None);
        match () {
            () if line.is_certain || holds_board(&line.rows) => Looks::Board,
            () if is_prose(&line.rows) => Looks::Prose,
            () if is_stroke && is_below_title => Looks::Underline,
            () if is_stroke || self.is_label(line) => Looks::Label,
            () if self.goes_on(line) => Looks::Board,
            () if is_word(&line.rows) || is_chinese_word => Looks::Word,
            () => Looks::Cells,
        }
    }

    /// Whether `line` is the size of the picture as courses write it, the head of its table, or a bare `#`.
    fn is_label(&self, line: &SourceLine) -> bool {
        let is_size = |rows: usize, cols: usize| {
            let is_flat = self.rows == 1 && rows == cols && rows.checked_mul(cols) == Some(self.width);
            rows > 1 && ((rows, cols) == (self.rows, self.width) || is_flat)
        };
        let text: String = line.symbols().map(|symbol| symbol.text.to_ascii_lowercase()).collect();
        match numbers(&line.rows).as_deref() {
            Some(&[side]) if is_size(side, side) => true,
            Some(&[first, second]) if is_size(first, second) || is_size(second, first) => true,
            _ if line.is_header => {
                ["0123456789", "123456789", "abcdefghijklmnop"].iter().any(|all| all.starts_with(&text))
            }
            _ => text == "#" && self.width > 1,
        }
    }

    /// Whether `line` and the next make a picture: two cells of pieces go on, or both have another width than the rest.
    fn goes_on(&self, line: &SourceLine) -> bool {
        let above: Vec<&Symbol> = line.rows.last().into_iter().flat_map(Row::hard).collect();
        let joined = above.iter().zip(self.next.symbols()).filter(|(a, b)| a.is_name() && a.text == b.text).count();
        let is_like_next = above.len() > 2 && line.fits(above.len()) && self.next.symbols().count() == above.len();
        let is_parted = line.empty_line_follows && !self.next.empty_line_follows;
        !is_parted && (joined > 1 || is_like_next && above.len() != self.width && !is_caption(&self.next.rows))
    }
}

impl SourceLine<'_> {
    /// Whether it could be one or more rows of this width.
    fn fits(&self, width: usize) -> bool {
        self.rows.iter().all(|row| row.can_fit(width)) && self.symbols().all(Symbol::is_cell)
    }

    pub fn is_prose(&self) -> bool {
        is_prose(&self.rows)
    }
}

/// Whether one line is much of a board by itself: several rows, a long run of cells, or a list of tiles.
pub(super) fn holds_board(rows: &[Row]) -> bool {
    let cells: Vec<&Symbol> =
        rows.iter().flat_map(Row::hard).filter(|cell| cell.is_name() || cell.is_blank()).collect();
    let is_long = |run: &[&Symbol]| match run.len() {
        20.. => true,
        16.. => !is_caption(rows),
        length => length >= 9 && run.iter().all(|cell| cell.text.chars().all(|c| c.is_ascii_hexdigit() || c == '.')),
    };
    let width = rows.first().map_or(0, |row| row.hard().count());
    let is_picture = rows.len() > 1 && rows.iter().all(|row| row.can_fit(width) && !row.is_prose);
    let has_dot = cells.iter().any(|cell| cell.text == ".");
    !is_ruler(rows) && (cells.chunk_by(|a, b| a.touches(b)).any(is_long) || cells.len() >= 16 && !is_caption(rows))
        || is_picture && (has_dot || cells.len() > 8)
        || numbers(rows).is_some_and(|numbers| numbers.len() >= 9)
}

/// Whether a line reads as a title with no regard to the picture.
pub(super) fn is_caption(rows: &[Row]) -> bool {
    is_prose(rows) || is_ruler(rows) || is_word(rows)
}

fn is_prose(rows: &[Row]) -> bool {
    rows.iter().any(|row| row.is_prose)
}

pub(super) fn is_ruler(rows: &[Row]) -> bool {
    one_run(rows).is_some_and(|run| ['=', '-', '*', '~'].iter().any(|&stroke| run.chars().all(|c| c == stroke)))
}

/// Four letters or more from a capital, or a Chinese ordinal.
fn is_word(rows: &[Row]) -> bool {
    let is_capitalised = |run: &str| {
        (4..20).contains(&run.chars().count())
            && run.starts_with(char::is_uppercase)
            && run.chars().skip(1).all(char::is_lowercase)
    };
    one_run(rows).is_some_and(|run| is_capitalised(&run) || run.starts_with('第') && run.chars().count() > 1)
}

fn is_chinese_run(rows: &[Row]) -> bool {
    one_run(rows).is_some_and(|run| run.chars().all(is_chinese))
}

/// The text of a line whose symbols all touch.
fn one_run(rows: &[Row]) -> Option<String> {
    let symbols: Vec<&Symbol> = rows.iter().flat_map(Row::hard).collect();
    let is_one = !symbols.is_empty() && symbols.windows(2).all(|pair| pair[0].touches(pair[1]));
    is_one.then(|| symbols.iter().map(|symbol| symbol.text.as_str()).collect())
}

/// One bit each for capitals, small letters, digits and other letters.
fn sort_of(c: char) -> u8 {
    let sorts = [c.is_uppercase(), c.is_lowercase(), c.is_numeric(), c.is_alphabetic()];
    sorts.iter().position(|&is| is).map_or(0, |bit| 1 << bit)
}
