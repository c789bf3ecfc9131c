//! Lists which lines may be the rows of a picture.
//!
//! A line at the top may be a title or a row, and a row of empty fields at either edge may be a gap or blanks. Each
//! such line gives two extents. A puzzle's reader tries them all, and [`agree`](super::agree) takes the legal one.

use super::picture_line::Spelling;
use super::vocabulary::{Side, bare_heading};
use super::{PictureLine, Row, Size, Symbol};
use crate::sliding::MAX_CELLS;
use crate::sliding::alphabet::is_usual_chinese;
use crate::sort::sort_by_key;
use crate::text::has_one_of;

/// The most doubtful lines at one edge that are tried as rows.
const MAX_DOUBTS: usize = 8;

/// One way to split the lines of a picture into its rows and what stands around them.
#[derive(Clone)]
pub(crate) struct Extent<'s> {
    /// All the lines, of which `first..end` are the rows.
    all: &'s [PictureLine],
    first: usize,
    end: usize,
    /// The index of the line that it takes for the title.
    title: Option<usize>,
    pub(super) width: usize,
    /// The number of rows, if a setting or the puzzle fixes it.
    pub(super) height: Option<usize>,
    /// A row that another extent takes for a title or a gap.
    pub(super) doubtful_row: Option<&'s PictureLine>,
    pub(super) suspicion: Suspicion,
}

/// What speaks against an extent.
#[derive(Clone)]
pub(super) enum Suspicion {
    None,
    /// Its title is spelled like the rows, and so is more likely a ragged row.
    TitleLikeRow,
    /// Its first row is spelled like a word.
    RowLikeWord,
    /// Its first row is these cells, followed by words with no comment sign.
    WordsBehindRow(Row),
}

/// What a line at the top can be, if it is not a row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Margin {
    Title,
    /// A title that is spelled like the rows.
    FaintTitle,
    /// A gap, an underline, a comment, the size of the picture, or the labels of its columns.
    Other,
}

impl<'s> Extent<'s> {
    /// The extents of `lines`, the likeliest first. Only the board of a level that has no title yet `takes_title`.
    pub fn all(lines: &'s [PictureLine], size: Option<Size>, takes_title: bool) -> Vec<Self> {
        let width = size.map_or_else(|| commonest_width(lines), |size| size.cols);
        let body = Body::of(lines, width);
        let whole = Self {
            all: lines,
            first: 0,
            end: lines.len(),
            title: None,
            width,
            height: size.map(|size| size.rows),
            doubtful_row: None,
            suspicion: Suspicion::None,
        };
        let mut extents = Vec::new();
        for top in whole.tops(&body, takes_title) {
            extents.extend(top.bottoms(&body));
        }
        extents
    }

    /// The extents that differ in where the rows begin.
    fn tops(mut self, body: &Body, takes_title: bool) -> Vec<Self> {
        let mut others: Vec<Self> = Vec::new();
        let last_written = self.all.iter().rposition(PictureLine::is_written).unwrap_or(0);
        while self.first < last_written {
            let line = &self.all[self.first];
            let Some(margin) = self.margin(body, takes_title && self.title.is_none()) else {
                break;
            };
            let may_be_row = margin == Margin::FaintTitle || body.may_be_row(line);
            if may_be_row {
                let is_word = margin == Margin::Title && self.is_word_of_its_own();
                let suspicion = if is_word {
                    Suspicion::RowLikeWord
                } else {
                    self.suspicion.clone()
                };
                others.push(Self {
                    doubtful_row: Some(line),
                    suspicion,
                    ..self.clone()
                });
                if others.len() > MAX_DOUBTS {
                    others.remove(0);
                }
            } else if let Some(row) = line.leading_cells(self.width).filter(|_| margin == Margin::Title) {
                let suspicion = Suspicion::WordsBehindRow(row);
                others.push(Self {
                    doubtful_row: Some(line),
                    suspicion,
                    ..self.clone()
                });
            }
            match margin {
                Margin::Title => self.title = Some(self.first),
                Margin::FaintTitle => {
                    self.title = Some(self.first);
                    self.suspicion = Suspicion::TitleLikeRow;
                }
                Margin::Other => {}
            }
            self.first += 1;
        }
        others.push(self);
        others.reverse();
        sort_by_key(&mut others, |extent| {
            matches!(extent.suspicion, Suspicion::TitleLikeRow)
        });
        others
    }

    /// The extents that differ from this one in where the rows end.
    fn bottoms(mut self, body: &Body) -> Vec<Self> {
        let is_margin = |line: &PictureLine| {
            // A short stroke of `=` is more likely a ragged row of gates.
            let is_stroke = line
                .stroke()
                .is_some_and(|stroke| stroke != '=' || line.symbols().len() > self.width);
            let looks_like_margin = is_stroke || line.may_be_comment();
            !line.is_written() || looks_like_margin && !line.fits(self.width)
        };
        while self.end > self.first + 1 && is_margin(&self.all[self.end - 1]) {
            self.end -= 1;
        }
        let mut extents = vec![self.clone()];
        for line in self.all[self.end..]
            .iter()
            .take(MAX_DOUBTS)
            .take_while(|line| body.may_be_row(line))
        {
            self.end += 1;
            self.doubtful_row = Some(line);
            extents.push(self.clone());
        }
        extents
    }

    /// What the first line may be, other than a row.
    fn margin(&self, body: &Body, takes_title: bool) -> Option<Margin> {
        let line = &self.all[self.first];
        let fits = line.fits(self.width);
        if line.spelling == Spelling::Certain || line.holds_board() {
            return None;
        }
        if line.is_sentence() || line.is_date() {
            return takes_title.then_some(Margin::Title);
        }
        if let Some(stroke) = line.stroke() {
            let may_underline_title = self.title.is_some();
            let may_be_the_blank = stroke != '=' && !body.has_blanks;
            let is_used_as_cell = body.has(stroke);
            let is_row = fits && !may_underline_title && (may_be_the_blank || is_used_as_cell);
            return (!is_row).then_some(Margin::Other);
        }
        let is_comment = !fits && line.may_be_comment();
        if !line.is_written() || is_comment || self.is_size() || is_column_labels(line) {
            return Some(Margin::Other);
        }

        let has_punctuation = line.symbols().iter().any(|symbol| !symbol.is_name());
        if !takes_title {
            // A goal that is given as a separate text may still have its heading.
            (bare_heading(&line.text) == Some(Side::Goal)).then_some(Margin::Other)
        } else if self.stands_out(body) {
            Some(Margin::Title)
        } else {
            let has_letters = line.symbols().iter().any(|symbol| !symbol.is_number());
            let is_separated =
                line.symbols().len() > 2 && line.symbols().windows(2).all(|pair| !pair[0].touches(pair[1]));
            let is_spelled_like_word = has_letters && !has_punctuation && !is_separated;
            (is_spelled_like_word && !fits).then_some(Margin::FaintTitle)
        }
    }

    /// Whether the first line differs from the picture: by its spelling, or by an empty line that no row has below it.
    fn stands_out(&self, body: &Body) -> bool {
        let line = &self.all[self.first];
        let mut below = self.all[self.first + 1..].iter().filter(|line| line.is_written());
        let has_spaced_rows = below.next().is_some_and(|next| next.has_gap_below) && below.next().is_some();
        let is_set_apart = line.has_gap_below && !has_spaced_rows;
        line.is_capitalised_word() || body.scripts.are_strange_to(line) || is_set_apart
    }

    /// Whether the first line is spelled like a word, and at most one of its cells is like the one below.
    fn is_word_of_its_own(&self) -> bool {
        let line = &self.all[self.first];
        let below = self.all[self.first + 1].symbols();
        let joins = line
            .symbols()
            .iter()
            .zip(below)
            .filter(|(above, below)| above.text == below.text)
            .count();
        (line.is_capitalised_word() || line.is_chinese_word()) && joins <= 1
    }

    /// Whether the first line is the size of the picture, as courses write it: `3`, `5 4` or `3x3`.
    fn is_size(&self) -> bool {
        let [rows, cols] = match self.all[self.first].numbers()[..] {
            [side] => [side, side],
            [rows, cols] => [rows, cols],
            _ => return false,
        };
        let below = self.all[self.first + 1..]
            .iter()
            .take(2 * MAX_CELLS)
            .filter(|line| line.is_written());
        // A count of the pieces may follow the size.
        let is_count = |line: &&PictureLine| line.symbols().len() < self.width.min(3);
        let height: usize = below.skip_while(is_count).map(|line| line.rows.len()).sum();
        let is_flat = height == 1 && rows == cols && rows.checked_mul(cols) == Some(self.width);
        let matches_either_way = [[rows, cols], [cols, rows]].contains(&[height, self.width]);
        rows > 1 && (matches_either_way || is_flat)
    }

    /// The lines that it takes for rows.
    pub fn lines(&self) -> &'s [PictureLine] {
        &self.all[self.first..self.end]
    }

    pub fn title(&self) -> Option<&'s PictureLine> {
        self.title.map(|index| &self.all[index])
    }

    /// The lines around the rows that have some text, except for the title.
    pub(super) fn notes(&self) -> impl Iterator<Item = &'s PictureLine> {
        let around = (0..self.first)
            .chain(self.end..self.all.len())
            .filter(|&index| Some(index) != self.title);
        around
            .map(|index| &self.all[index])
            .filter(|line| line.is_written() && line.stroke().is_none())
    }

    /// The only row that is written, if there is just one.
    pub fn lone_row(&self) -> Option<&'s Row> {
        let mut written = self
            .lines()
            .iter()
            .flat_map(|line| &line.rows)
            .filter(|row| row.is_written());
        written.next().filter(|_| written.next().is_none())
    }
}

/// Whether `line` is the head of a table, and counts its columns.
fn is_column_labels(line: &PictureLine) -> bool {
    let labels = Symbol::spelled(&line.symbols()).to_ascii_lowercase();
    line.is_table_head
        && ["0123456789", "123456789", "abcdefghijklmnop"]
            .iter()
            .any(|all| all.starts_with(&labels))
}

/// The width of most rows, or else of the last.
pub(crate) fn commonest_width(lines: &[PictureLine]) -> usize {
    // `####` is a comment, unless other rows have walls too.
    let has_walls = lines
        .iter()
        .any(|line| has_one_of(&line.text, "#") && !line.may_be_comment());
    let is_caption = |line: &PictureLine| {
        let is_comment = line.may_be_comment() && !has_walls;
        let looks_like_one = line.is_capitalised_word() || line.stroke().is_some() || is_comment;
        let is_typed = line.spelling == Spelling::Symbols;
        line.is_sentence() || is_typed && looks_like_one
    };
    let has_rows = lines.iter().any(|line| line.is_written() && !is_caption(line));
    let counted = lines.iter().filter(|line| !has_rows || !is_caption(line));
    let rows: Vec<&Row> = counted
        .flat_map(|line| &line.rows)
        .filter(|row| row.is_written())
        .collect();
    // Where blanks are written, an empty field is only padding.
    let has_blanks = rows.iter().any(|row| row.has_written_blank());
    let width = |row: &&Row| {
        if has_blanks {
            row.written().count()
        } else {
            row.symbols.len()
        }
    };

    let mut widths: Vec<usize> = rows.iter().map(width).collect();
    let last = widths.last().copied();
    sort_by_key(&mut widths, |&width| width);
    let commonest = widths
        .chunk_by(usize::eq)
        .max_by_key(|run| (run.len(), Some(run[0]) == last));
    commonest.map_or(0, |run| run[0])
}

/// The lower part of a picture, which is certainly not a title.
struct Body<'s> {
    width: usize,
    symbols: Vec<&'s Symbol>,
    scripts: Scripts,
    has_blanks: bool,
}

impl<'s> Body<'s> {
    fn of(lines: &'s [PictureLine], width: usize) -> Self {
        let written: Vec<&PictureLine> = lines.iter().filter(|line| line.is_written()).collect();
        let mut symbols: Vec<&Symbol> = Vec::new();
        for line in written.iter().skip(1).rev() {
            let is_row = line.fits(width) && !line.is_sentence() && !line.is_capitalised_word();
            let is_above_rows = !symbols.is_empty() && !is_row;
            if is_above_rows || symbols.len() > MAX_CELLS {
                break;
            }
            if line.stroke().is_none() {
                symbols.extend(line.symbols());
            }
        }
        let mut rows = written
            .iter()
            .filter(|line| line.fits(width) && !line.is_sentence() && line.stroke().is_none());
        let has_blanks = rows.any(|line| line.rows.iter().any(Row::has_written_blank));
        Self {
            width,
            scripts: Scripts::of(&symbols),
            symbols,
            has_blanks,
        }
    }

    fn has(&self, sign: char) -> bool {
        self.symbols.iter().any(|symbol| symbol.text.starts_with(sign))
    }

    fn may_be_row(&self, line: &PictureLine) -> bool {
        let may_be_blanks = !self.has_blanks && self.width > 1;
        line.fits(self.width) && !line.is_sentence() && (line.is_written() || may_be_blanks)
    }
}

/// Which of these some symbols have: capitals, small letters, digits, the usual Chinese names, and other letters.
#[derive(Clone, Copy)]
pub(super) struct Scripts(u8);

impl Scripts {
    pub fn of(symbols: &[&Symbol]) -> Self {
        let mut bits = 0;
        for c in symbols.iter().flat_map(|symbol| symbol.text.chars()) {
            let scripts = [
                c.is_uppercase(),
                c.is_lowercase(),
                c.is_numeric(),
                is_usual_chinese(c),
                c.is_alphabetic(),
            ];
            bits |= scripts.iter().position(|&is_of_it| is_of_it).map_or(0, |bit| 1 << bit);
        }
        Self(bits)
    }

    /// Whether half of the names on `line`, or more, are in none of these scripts.
    pub fn are_strange_to(self, line: &PictureLine) -> bool {
        let mut names = line.symbols();
        let count = names.len();
        names.retain(|symbol| symbol.is_name() || symbol.is_number());
        let strangers = names.iter().filter(|name| Self::of(&[name]).0 & !self.0 != 0).count();
        let is_mostly_names = 2 * names.len() >= count;
        let are_mostly_strange = strangers > 0 && 2 * strangers >= names.len();
        is_mostly_names && are_mostly_strange
    }
}
