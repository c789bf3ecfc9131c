//! Lists the ways to part titles from rows.
//!
//! Taking a row for a title, or a title for a row, can give a legal but wrong board. So a line is dropped only if it
//! cannot be a row. One that could be either gives two cuts, and the notations try both.

use super::row::Row;
use super::{SourceLine, Symbol};
use crate::sliding::alphabet::{is_chinese, is_usual_chinese};
use crate::text::Place;

/// So many cells on one line are a board of their own.
const LONG_RUN: usize = 16;
/// Words that may be a title even above a board in the same script.
const USUAL_TITLES: [&str; 14] = [
    "Easy",
    "Hard",
    "Medium",
    "Expert",
    "Level",
    "Start",
    "Board",
    "Puzzle",
    "Final",
    "Test",
    "第一关",
    "第二关",
    "第三关",
    "横刀立马",
];
/// No board has more doubtful lines above it.
const MAX_CUTS: usize = 4;

/// The lines that one reading takes for rows.
pub(crate) struct Cut<'a> {
    pub lines: Vec<&'a SourceLine>,
    pub width: usize,
    /// The first of them that another cut drops.
    pub doubt: Option<Place>,
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Title,
    Either,
    Row,
}

/// The cuts of `lines`, for a picture whose rows and columns may be known. The first has the fewest rows.
pub(crate) fn cuts(lines: &[SourceLine], size: Option<(usize, usize)>) -> Vec<Cut<'_>> {
    let width = size.map_or_else(|| commonest_width(lines), |(_, cols)| cols);
    let verdicts: Vec<Verdict> = lines.iter().map(|line| remark_verdict(line, width)).collect();
    let keeping = |kept: &[Verdict]| -> Vec<&SourceLine> {
        lines.iter().zip(&verdicts).filter(|(_, verdict)| kept.contains(verdict)).map(|(line, _)| line).collect()
    };
    let mut cuts = below_titles(&keeping(&[Verdict::Row]), width, size);
    if let Some(at) = verdicts.iter().position(|&verdict| verdict == Verdict::Either) {
        let with_remarks = below_titles(&keeping(&[Verdict::Row, Verdict::Either]), width, size);
        cuts.extend(with_remarks.into_iter().map(|cut| Cut { doubt: Some(lines[at].place()), ..cut }));
    }
    cuts
}

/// The width of most rows, or else of the last.
fn commonest_width(lines: &[SourceLine]) -> usize {
    let rows_of = |is_wanted: fn(&SourceLine) -> bool| -> Vec<&Row> {
        lines.iter().filter(|line| is_wanted(line)).flat_map(|line| &line.rows).filter(|row| row.is_written()).collect()
    };
    let mut rows = rows_of(|line| !line.is_remark && !line.is_caption());
    if rows.is_empty() {
        rows = rows_of(|_| true);
    }
    let has_blanks = rows.iter().any(|row| row.has_blanks());
    let mut widths: Vec<usize> =
        rows.iter().map(|row| if has_blanks { row.hard().count() } else { row.symbols.len() }).collect();
    let last = widths.last().copied();
    widths.sort_unstable();
    widths.chunk_by(usize::eq).max_by_key(|run| (run.len(), Some(run[0]) == last)).map_or(0, |run| run[0])
}

/// A line such as `# AB. #` begins with a wall, and `# by me` with the sign of a comment.
fn remark_verdict(line: &SourceLine, width: usize) -> Verdict {
    let has_small_letters =
        line.symbols().any(|symbol| symbol.text.chars().any(|c| c.is_alphabetic() && !c.is_uppercase()));
    let is_walled = line.symbols().last().is_some_and(|last| last.text == "#");
    let has_blanks = line.symbols().any(|symbol| symbol.is_blank() && !symbol.is_number());
    match line.could_be_rows(width) {
        _ if !line.is_remark => Verdict::Row,
        true if has_small_letters || !has_blanks && !is_walled => Verdict::Either,
        false if has_small_letters || !is_walled || !has_blanks => Verdict::Title,
        _ => Verdict::Row,
    }
}

fn below_titles<'a>(lines: &[&'a SourceLine], width: usize, size: Option<(usize, usize)>) -> Vec<Cut<'a>> {
    let mut cuts: Vec<Cut> = Vec::new();
    let written: Vec<usize> =
        (0..lines.len()).filter(|&at| lines[at].symbols().next().is_some() || lines[at].is_header).collect();
    let last_rows: Vec<&Symbol> = (written.iter().skip(1).rev().map(|&at| lines[at]))
        .enumerate()
        .take_while(|(number, line)| *number == 0 || line.could_be_rows(width) && !line.is_caption())
        .take(size.map_or(usize::MAX, |(rows, _)| rows))
        .flat_map(|(_, line)| line.symbols())
        .take(crate::sliding::MAX_CELLS)
        .collect();
    let mut rows_below: usize = written.iter().map(|&at| lines[at].row_count()).sum();
    let mut first: usize = 0;
    for pair in written.windows(2) {
        let [line, next] = [lines[pair[0]], lines[pair[1]]];
        rows_below -= line.row_count();
        let setting = Surroundings { next, last_rows: &last_rows, rows_below, width, size, is_below_title: first > 0 };
        match setting.verdict(line) {
            Verdict::Title => {}
            Verdict::Either if cuts.len() < MAX_CUTS => {
                cuts.insert(0, Cut { lines: lines[first..].to_vec(), width, doubt: Some(line.place()) });
            }
            _ => break,
        }
        first = pair[0] + 1;
    }
    cuts.insert(0, Cut { lines: lines[first..].to_vec(), width, doubt: None });
    cuts
}

/// What is known around a line at the top of a picture.
struct Surroundings<'a> {
    next: &'a SourceLine,
    /// The symbols at the end of the text, which are surely no titles.
    last_rows: &'a [&'a Symbol],
    rows_below: usize,
    width: usize,
    size: Option<(usize, usize)>,
    is_below_title: bool,
}

impl Surroundings<'_> {
    fn verdict(&self, line: &SourceLine) -> Verdict {
        if line.is_certain || line.holds_board(self.width) {
            return Verdict::Row;
        }
        // An empty line says nothing where every row has one.
        let is_apart =
            line.empty_line_follows && (self.rows_below == self.next.row_count() || !self.next.empty_line_follows);
        let is_foreign = self.lacks_characters_of(line);
        let is_spare = self.size.is_some_and(|(rows, _)| self.rows_below >= rows);
        let stands_alone = !self.is_continued(line);

        if !line.could_be_rows(self.width) {
            let is_damaged_row =
                line.rows.iter().all(|row| row.can_fit(self.width)) && !is_foreign && !is_spare && !is_apart;
            let is_marked = is_foreign || is_spare || !line.symbols().all(Symbol::is_cell);
            let is_title = line.is_caption() && (is_foreign || !line.is_word())
                || is_apart
                || self.is_size(line)
                || stands_alone && is_marked;
            return if is_title && !is_damaged_row { Verdict::Title } else { Verdict::Row };
        }
        let is_other_stroke =
            line.is_ruler() && line.symbols().all(|stroke| self.last_rows.iter().all(|cell| cell.text != stroke.text));
        let is_wordy = line.is_prose() || line.is_word() && stands_alone && (is_foreign || line.is_usual_title());
        if is_other_stroke && self.is_below_title || is_wordy && (is_apart || is_spare) {
            Verdict::Title
        } else if is_other_stroke
            || is_wordy
            || self.is_size(line)
            || line.is_column_labels()
            || stands_alone && (is_apart || is_foreign && is_spare)
        {
            Verdict::Either
        } else {
            Verdict::Row
        }
    }

    /// Whether `line` gives the size of the picture below it, as courses write it.
    fn is_size(&self, line: &SourceLine) -> bool {
        let is = |rows: usize, cols: usize| {
            rows > 1 && (rows, cols) == (self.rows_below, self.width)
                || self.rows_below == 1 && rows > 1 && rows == cols && rows.checked_mul(cols) == Some(self.width)
        };
        match line.numbers().as_deref() {
            Some(&[side]) => is(side, side),
            Some(&[first, second]) => is(first, second) || is(second, first),
            _ => false,
        }
    }

    /// Whether two or more cells of pieces go on in the line below.
    fn is_continued(&self, line: &SourceLine) -> bool {
        let above = line.rows.last().into_iter().flat_map(Row::hard);
        above.zip(self.next.symbols()).filter(|(above, below)| above.is_name() && above.text == below.text).count() >= 2
    }

    /// Whether `line` has a character of another sort, or two that are unusual among the heroes of Huarong Road.
    fn lacks_characters_of(&self, line: &SourceLine) -> bool {
        let known = || self.last_rows.iter().flat_map(|symbol| symbol.text.chars());
        let sorts = known().fold(0, |sorts, c| sorts | sort_of(c));
        let mut characters = line.symbols().filter(|symbol| !symbol.is_blank()).flat_map(|symbol| symbol.text.chars());
        let is_unusual = |&c: &char| is_chinese(c) && !is_usual_chinese(c) && known().all(|known| known != c);
        known().any(|c| c == '曹') && characters.clone().filter(is_unusual).nth(1).is_some()
            || characters.any(|c| sort_of(c) & !sorts != 0)
    }
}

impl SourceLine {
    fn could_be_rows(&self, width: usize) -> bool {
        self.rows.iter().all(|row| row.can_fit(width)) && self.symbols().all(Symbol::is_cell)
    }

    /// Whether it is much of a board by itself: several rows, very many cells, or a list of tiles.
    fn holds_board(&self, width: usize) -> bool {
        let names: Vec<&Symbol> = self.symbols().filter(|symbol| symbol.is_name() || symbol.text == ".").collect();
        let has_long_run =
            names.chunk_by(|a, b| a.touches(b)).any(|run| run.len() >= LONG_RUN && !self.is_prose() || run.len() >= 20);
        let fitting = self.rows.iter().filter(|row| row.can_fit(width) && !row.is_prose).count();
        let is_list = self.numbers().is_some_and(|numbers| numbers.len() >= 9);
        has_long_run && !self.is_word()
            || is_list
            || fitting >= 3
            || fitting > 0 && width >= LONG_RUN && !self.is_caption()
    }

    /// Whether it reads as a title by itself, with no regard to the picture.
    pub(super) fn is_caption(&self) -> bool {
        !self.is_certain
            && (self.is_prose()
                || self.is_ruler()
                || self.is_word() && !self.symbols().all(|symbol| symbol.text.chars().all(is_chinese)))
    }

    /// Whether it is a title or a comment wherever it stands.
    pub fn is_wordy(&self) -> bool {
        self.is_remark || self.is_prose()
    }

    fn is_prose(&self) -> bool {
        self.rows.iter().any(|row| row.is_prose)
    }

    fn is_usual_title(&self) -> bool {
        USUAL_TITLES.contains(&self.symbols().map(|symbol| symbol.text.as_str()).collect::<String>().as_str())
    }

    fn is_ruler(&self) -> bool {
        self.symbols().next().is_some()
            && ["=", "-", "*", "~"].iter().any(|stroke| self.symbols().all(|symbol| symbol.text == *stroke))
    }

    /// Whether it looks like `Easy` or `横刀立马`: four letters or more from a capital, or Chinese with no gap.
    pub fn is_word(&self) -> bool {
        let symbols: Vec<&Symbol> = self.symbols().collect();
        let letters: Vec<char> = symbols.iter().flat_map(|symbol| symbol.text.chars()).collect();
        let is_capitalised =
            letters.len() > 3 && letters[0].is_uppercase() && letters[1..].iter().all(|c| c.is_lowercase());
        let is_chinese = letters.len() > 1 && letters.iter().all(|&c| is_chinese(c));
        (is_capitalised || is_chinese) && letters.len() < 20 && symbols.windows(2).all(|pair| pair[0].touches(pair[1]))
    }

    /// Whether it is the head of a table, and empty or `1 2 3` or `A B C`.
    fn is_column_labels(&self) -> bool {
        let labels: String = self.symbols().map(|symbol| symbol.text.to_ascii_lowercase()).collect();
        self.is_header && ["0123456789", "123456789", "abcdefghijklmnop"].iter().any(|all| all.starts_with(&labels))
    }
}

/// One bit each for capitals, small letters, digits and other letters.
fn sort_of(c: char) -> u8 {
    let sorts = [c.is_uppercase(), c.is_lowercase(), c.is_numeric(), c.is_alphabetic()];
    sorts.iter().position(|&is| is).map_or(0, |bit| 1 << bit)
}
