//! Lists the ways to part the titles at the top of a picture from its rows.
//!
//! Taking a row for a title, or a title for a row, can give a legal but wrong board. So a line that could be either
//! gives two cuts, and the notations try both. The `match` in [`cuts`] is the whole decision, as one table.

use super::row::Row;
use super::{Kind, Parsed, SourceLine, Symbol, rule_words};
use crate::sliding::alphabet::is_chinese;
use crate::sort::sort_by_key;
use crate::text::{Line, Place};
use Distance::{Apart, Close, Foreign, Spare};
use Looks::{Board, Cells, Label, Underline, Words};

/// No board has more doubtful lines above it.
const MAX_DOUBTS: usize = 4;

/// The lines of one picture with its titles, and the place after them.
pub(crate) type Part<'s, 'a> = (&'s [SourceLine<'a>], Place);

/// The lines that one reading takes for titles, and those that it takes for rows.
pub(crate) struct Cut<'s, 'a> {
    pub titles: &'s [SourceLine<'a>],
    pub lines: &'s [SourceLine<'a>],
    pub(super) end: Place,
    pub(super) height: Option<usize>,
    pub(super) width: usize,
    /// The first of the rows, if another cut takes it for a title.
    pub doubt: Option<Place>,
}

/// What the notations make of each cut, with its titles and its doubt.
pub(crate) struct Readings<'a, T>(pub Vec<(Parsed<T>, Vec<Line<'a>>, Option<Place>)>);

impl<'a, T: PartialEq> Readings<'a, T> {
    /// `cuts` has one for each picture.
    pub fn add(&mut self, cuts: &[&Cut<'_, 'a>], result: Parsed<T>) {
        let titles = cuts
            .iter()
            .flat_map(|cut| cut.titles)
            .map(|title| title.written)
            .collect();
        self.0.push((result, titles, cuts.iter().find_map(|cut| cut.doubt)));
    }

    /// The one value that all legal readings give, and its titles. If there is none, the reason is that of the first.
    pub fn agreed(mut self) -> Parsed<(T, Vec<Line<'a>>)> {
        let (result, titles, doubt) = self
            .0
            .swap_remove(self.0.iter().position(|it| it.0.is_ok()).unwrap_or(0));
        titles.iter().try_for_each(|&title| rule_words::refuse_in(title))?;
        let value = result?;
        let other = self
            .0
            .iter()
            .find(|other| other.0.as_ref().is_ok_and(|other| *other != value));
        let Some((.., other_doubt)) = other else {
            return Ok((value, titles));
        };
        let found = "an ambiguous line: the puzzle is legal with it as a row, and with it as a title";
        let expected = "`//` before a title, or a line such as `size: 4x5` that gives the rows and the columns";
        Err(other_doubt
            .or(doubt)
            .unwrap_or_default()
            .error(Kind::Ambiguous, found, expected))
    }
}

#[derive(Clone, Copy)]
enum Looks {
    /// A board, or a part of one, whatever its width.
    Board,
    /// A sentence, `Easy` or `第三关`.
    Words,
    /// `=====` below a title.
    Underline,
    /// The size of the picture, the labels of its columns, or a stroke across it.
    Label,
    Cells,
}

/// What sets a line off from the picture below it.
#[derive(Clone, Copy, PartialEq)]
enum Distance {
    Close,
    /// It has capitals, small letters, digits or a script that the picture lacks.
    Foreign,
    /// The picture has all its rows without it.
    Spare,
    /// It is both, or an empty line follows.
    Apart,
}

/// The cuts of a picture whose rows and columns may be known. The first has the fewest rows.
pub(crate) fn cuts<'s, 'a>((lines, end): Part<'s, 'a>, size: Option<(usize, usize)>) -> Vec<Cut<'s, 'a>> {
    let (height, width) = (
        size.map(|size| size.0),
        size.map_or_else(|| commonest_width(lines), |size| size.1),
    );
    let cut = |first: usize, doubt| Cut {
        titles: &lines[..first],
        lines: &lines[first..],
        end,
        height,
        width,
        doubt,
    };
    let is_written = |&at: &usize| lines[at].rows.iter().any(Row::is_written) || lines[at].is_header;
    let written: Vec<usize> = (0..lines.len()).filter(is_written).collect();
    let mut upwards = written.iter().skip(1).rev().map(|&at| &lines[at]);
    let last_lines = upwards
        .next()
        .into_iter()
        .chain(upwards.take_while(|it| it.fits(width) && !it.is_caption()));
    let picture: Vec<&Symbol> = last_lines
        .flat_map(SourceLine::symbols)
        .take(crate::sliding::MAX_CELLS)
        .collect();

    let (mut cuts, mut first): (Vec<Cut>, usize) = (Vec::new(), 0);
    let mut rows: usize = written.iter().map(|&at| lines[at].rows.len()).sum();
    for pair in written.windows(2) {
        let (line, next) = (&lines[pair[0]], &lines[pair[1]]);
        rows -= line.rows.len();
        let top = Top {
            line,
            next,
            picture: &picture,
            rows,
            width,
        };
        let distance = top.distance(height.is_some_and(|height| rows >= height));
        match (top.looks(distance, first > 0), line.fits(width), distance) {
            // A title.
            (Underline, ..)
            | (Words | Label, false, _)
            | (Words, true, Spare | Apart)
            | (Cells, false, Foreign | Spare | Apart) => {}
            // Either.
            (Words | Label, true, _) | (Cells, true, Apart) if cuts.len() < MAX_DOUBTS => {
                cuts.insert(0, cut(first, Some(line.rows[0].place)));
            }
            // A row.
            _ => break,
        }
        first = pair[0] + 1;
    }
    cuts.insert(0, cut(first, None));
    cuts
}

/// The width of most rows, or else of the last.
fn commonest_width(lines: &[SourceLine]) -> usize {
    let is_row = |line: &SourceLine| !line.is_caption() && line.written.text.trim() != "#";
    let has_rows = lines
        .iter()
        .any(|line| is_row(line) && line.rows.iter().any(Row::is_written));
    let counted = lines.iter().filter(|line| line.is_certain || !has_rows || is_row(line));
    let rows: Vec<&Row> = counted
        .flat_map(|line| &line.rows)
        .filter(|row| row.is_written())
        .collect();
    let has_blanks = rows.iter().any(|row| row.has_blanks());
    let width = |row: &&Row| {
        if has_blanks {
            row.hard().count()
        } else {
            row.symbols.len()
        }
    };
    let (last, mut widths): (_, Vec<usize>) = (rows.last().map(width), rows.iter().map(width).collect());
    sort_by_key(&mut widths, |&width| width);
    widths
        .chunk_by(usize::eq)
        .max_by_key(|run| (run.len(), Some(run[0]) == last))
        .map_or(0, |run| run[0])
}

/// A line at the top of a picture, and what stands below it.
struct Top<'s, 'a> {
    line: &'s SourceLine<'a>,
    next: &'s SourceLine<'a>,
    /// The symbols at the end of the text, which are surely no titles.
    picture: &'s [&'s Symbol],
    rows: usize,
    width: usize,
}

impl Top<'_, '_> {
    fn distance(&self, is_spare: bool) -> Distance {
        let Self { line, next, .. } = self;
        // An empty line says nothing where every row has one.
        let is_apart = line.empty_line_follows && (self.rows == next.rows.len() || !next.empty_line_follows);
        let known = self.picture.iter().fold(0, |sorts, symbol| sorts | sorts_in(symbol));
        let is_foreign = line
            .symbols()
            .iter()
            .any(|symbol| !symbol.is_blank() && sorts_in(symbol) & !known != 0);
        match (is_apart, is_spare, is_foreign) {
            (true, ..) | (_, true, true) => Apart,
            (_, true, _) => Spare,
            (.., true) => Foreign,
            _ => Close,
        }
    }

    fn looks(&self, distance: Distance, is_below_title: bool) -> Looks {
        let Self { line, picture, .. } = self;
        let lacking = line
            .symbols()
            .iter()
            .filter(|new| picture.iter().all(|cell| cell.text != new.text))
            .count();
        let is_stroke = line.is_ruler() && (lacking > 0 || !line.fits(self.width));
        // Chinese has no capitals, so only its place tells a word from a row.
        let is_chinese_word = line.run().is_some_and(|run| run.chars().all(is_chinese)) && lacking > 1;
        match () {
            () if line.is_certain || line.holds_board() => Board,
            () if line.is_prose() => Words,
            () if is_stroke && is_below_title => Underline,
            () if is_stroke || self.is_label() => Label,
            () if self.goes_on() => Board,
            () if line.is_word() || is_chinese_word && distance != Close => Words,
            () => Cells,
        }
    }

    /// Whether the line is the size of the picture as courses write it, the head of its table, or a bare `#`.
    fn is_label(&self) -> bool {
        let is_size = |rows: usize, cols: usize| {
            let is_flat = self.rows == 1 && rows == cols && rows.checked_mul(cols) == Some(self.width);
            rows > 1 && ((rows, cols) == (self.rows, self.width) || is_flat)
        };
        let text = Symbol::spelled(&self.line.symbols()).to_ascii_lowercase();
        match self.line.numbers()[..] {
            [side] if is_size(side, side) => true,
            [first, second] if is_size(first, second) || is_size(second, first) => true,
            _ if self.line.is_header => ["0123456789", "123456789", "abcdefghijklmnop"]
                .iter()
                .any(|it| it.starts_with(&text)),
            _ => text == "#" && self.width > 1,
        }
    }

    /// Whether the line and the next make a picture: two cells of pieces go on, or both have another width than the rest.
    fn goes_on(&self) -> bool {
        let Self { line, next, .. } = self;
        let (above, below): (Vec<&Symbol>, _) = (line.rows[line.rows.len() - 1].hard().collect(), next.symbols());
        let joined = above
            .iter()
            .zip(&below)
            .filter(|(a, b)| a.is_name() && a.text == b.text)
            .count();
        let is_like_next = above.len() > 2 && line.fits(above.len()) && below.len() == above.len();
        let is_parted = line.empty_line_follows && !next.empty_line_follows;
        !is_parted && (joined > 1 || is_like_next && above.len() != self.width && !next.is_caption())
    }
}

/// One bit each for capitals, small letters, digits and other letters.
fn sorts_in(symbol: &Symbol) -> u8 {
    let sort = |c: char| {
        [c.is_uppercase(), c.is_lowercase(), c.is_numeric(), c.is_alphabetic()]
            .iter()
            .position(|&is| is)
    };
    symbol
        .text
        .chars()
        .filter_map(sort)
        .fold(0, |sorts, bit| sorts | 1 << bit)
}
