//! Tells a title from a row.
//!
//! Taking a row for a title, or a title for a row, can give a legal but wrong board. So a line is dropped only on
//! evidence; a doubtful one stays, and leads to an error that names it.

use super::row::Row;
use super::symbol::is_chinese;
use super::{SourceLine, Symbol};
use std::collections::BTreeSet;

/// The Chinese characters that are usual for pieces and blanks.
const PIECE_CHARACTERS: &str = "曹操关關羽张張飞飛赵趙云雲马馬超黄黃忠卒兵士甲乙丙丁戊己庚辛子丑寅卯一二三四空口";
/// So many cells on one line are a board of their own.
const LONG_RUN: usize = 20;

/// `lines` without the titles on top. The rows are `width` wide, and there are `height` of them if that is known.
pub(super) fn below_titles<'a, 'b>(
    lines: &'a [&'b SourceLine],
    width: usize,
    height: Option<usize>,
) -> &'a [&'b SourceLine] {
    let script = Script::at_end_of(lines, width, height);
    let mut rows_below: usize = lines.iter().map(|line| line.row_count()).sum();
    let titles = lines.windows(2).take_while(|pair| {
        let [line, next] = [pair[0], pair[1]];
        rows_below -= line.row_count();
        let is_spare = height.is_some_and(|height| rows_below >= height);
        // An empty line says nothing where every row has one.
        let is_apart = line.empty_line_follows && (rows_below == next.row_count() || !next.empty_line_follows);
        !holds_board(line, width) && script.has_title(line, is_spare, is_apart, is_continued(line, next))
    });
    &lines[titles.count()..]
}

/// Whether `line` is much of a board by itself: several rows, or very many cells.
fn holds_board(line: &SourceLine, width: usize) -> bool {
    let names: Vec<&Symbol> = line.symbols().filter(|symbol| symbol.is_name() || symbol.text == ".").collect();
    let has_long_run = names.chunk_by(|a, b| a.place.column + 1 == b.place.column).any(|run| run.len() >= LONG_RUN);
    let fitting = line.rows.iter().filter(|row| row.can_fit(width) && !row.is_prose).count();
    has_long_run || fitting >= 3 || fitting > 0 && width >= LONG_RUN
}

/// Whether two or more cells of pieces go on in the line below.
fn is_continued(line: &SourceLine, next: &SourceLine) -> bool {
    let above = line.rows.last().into_iter().flat_map(Row::hard);
    above.zip(next.symbols()).filter(|(above, below)| above.is_name() && above.text == below.text).count() >= 2
}

/// What the rows at the end of the text, which are surely no titles, look like.
struct Script {
    width: usize,
    characters: BTreeSet<char>,
    sorts: u8,
    has_blanks: bool,
}

impl Script {
    fn at_end_of(lines: &[&SourceLine], width: usize, height: Option<usize>) -> Self {
        let is_row = |row: &&Row| row.can_fit(width) && !row.is_prose && !is_ruler(row);
        let rows = lines.iter().skip(1).flat_map(|line| &line.rows).rev().take_while(is_row);
        let mut symbols: Vec<&Symbol> = rows.take(height.unwrap_or(usize::MAX)).flat_map(Row::hard).collect();
        if symbols.is_empty() {
            symbols.extend(lines.last().into_iter().flat_map(|line| line.symbols()));
        }
        let characters: BTreeSet<char> = symbols.iter().flat_map(|symbol| symbol.text.chars()).collect();
        let sorts = characters.iter().fold(0, |sorts, &c| sorts | sort_of(c));
        Self { width, characters, sorts, has_blanks: symbols.iter().any(|symbol| symbol.is_blank()) }
    }

    /// `is_spare`: there are rows enough without `line`. `is_apart`: an empty line sets it off.
    fn has_title(&self, line: &SourceLine, is_spare: bool, is_apart: bool, is_continued: bool) -> bool {
        let fits = line.rows.iter().all(|row| row.can_fit(self.width));
        let is_foreign = self.lacks_characters_of(line);
        let has_punctuation = !line.symbols().all(is_cell);
        if line.rows.iter().any(|row| row.is_prose || self.is_underlined_by(row)) {
            true
        } else if !fits {
            is_apart || is_foreign && is_word(line) || !is_continued && (is_foreign || is_spare || has_punctuation)
        } else if is_spare {
            is_foreign && is_word(line) || !is_continued && (is_foreign || is_apart || has_punctuation)
        } else {
            !is_continued && is_foreign && (is_apart || is_word(line))
        }
    }

    /// A line of `-` could be a row of blanks, but not above a board that writes its blanks another way.
    fn is_underlined_by(&self, row: &Row) -> bool {
        let is_new = |symbol: &Symbol| symbol.text.chars().all(|c| !self.characters.contains(&c));
        is_ruler(row) && row.hard().all(|symbol| !is_cell(symbol) || self.has_blanks && is_new(symbol))
    }

    /// Whether `line` has a character of another sort, or two Chinese ones that are unusual on a board.
    fn lacks_characters_of(&self, line: &SourceLine) -> bool {
        let mut characters = line.symbols().filter(|symbol| !symbol.is_blank()).flat_map(|symbol| symbol.text.chars());
        let is_unusual = |&c: &char| is_chinese(c) && !PIECE_CHARACTERS.contains(c) && !self.characters.contains(&c);
        characters.clone().filter(is_unusual).count() >= 2 || characters.any(|c| sort_of(c) & !self.sorts != 0)
    }
}

fn is_cell(symbol: &Symbol) -> bool {
    symbol.is_name() || symbol.is_blank() || symbol.is_wall() || symbol.is_arrow()
}

fn is_ruler(row: &Row) -> bool {
    row.is_written() && ["=", "-", "*", "~"].iter().any(|stroke| row.hard().all(|symbol| symbol.text == *stroke))
}

/// Whether `line` looks like `Easy` or `横刀立马`, and not like a row of pieces.
fn is_word(line: &SourceLine) -> bool {
    let letters: Vec<char> = line.symbols().flat_map(|symbol| symbol.text.chars()).collect();
    let is_capitalised =
        letters.len() > 2 && letters[0].is_uppercase() && letters[1..].iter().all(|c| c.is_lowercase());
    is_capitalised || letters.iter().all(|&c| is_chinese(c))
}

/// One bit each for capitals, small letters, digits and other letters.
fn sort_of(c: char) -> u8 {
    let sorts = [c.is_uppercase(), c.is_lowercase(), c.is_numeric(), c.is_alphabetic()];
    sorts.iter().position(|&is| is).map_or(0, |bit| 1 << bit)
}
