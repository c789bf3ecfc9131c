//! Tells a title from a row.
//!
//! Taking a row for a title, or a title for a row, can give a legal but wrong board. So a line is dropped only on
//! evidence; a doubtful one stays, and leads to an error that names it.

use super::row::Row;
use super::symbol::is_chinese;
use super::{SourceLine, Symbol};

/// The Chinese characters that are usual for pieces and blanks.
const PIECE_CHARACTERS: &str = "曹操关關羽张張飞飛赵趙云雲马馬超黄黃忠卒兵士甲乙丙丁戊己庚辛子丑寅卯一二三四空口";

/// `lines` without the titles on top. The rows are `width` wide, and there are `height` of them if that is known.
pub(super) fn below_titles<'a, 'b>(
    lines: &'a [&'b SourceLine],
    width: usize,
    height: Option<usize>,
) -> &'a [&'b SourceLine] {
    let mut rows_below: usize = lines.iter().map(|line| line.rows.len()).sum();
    let fitting = lines.iter().skip(1).flat_map(|line| &line.rows).rev().take_while(|row| row.can_fit(width));
    let mut board: Vec<&Symbol> = fitting.take(height.unwrap_or(usize::MAX)).flat_map(Row::hard).collect();
    if board.is_empty() {
        board.extend(lines.last().into_iter().flat_map(|line| line.symbols()));
    }
    let alphabet = Alphabet::of(&board);

    let titles = lines.windows(2).take_while(|pair| {
        rows_below -= pair[0].rows.len();
        let is_spare = height.is_some_and(|height| rows_below >= height);
        is_title(pair[0], pair[1], width, &alphabet, is_spare, rows_below == pair[1].rows.len())
    });
    &lines[titles.count()..]
}

/// `is_spare`: there are rows enough without `line`. `next_is_last`: only `next` is left.
fn is_title(
    line: &SourceLine,
    next: &SourceLine,
    width: usize,
    board: &Alphabet,
    is_spare: bool,
    next_is_last: bool,
) -> bool {
    let fitting = line.rows.iter().filter(|row| row.can_fit(width)).count();
    let is_prose = line.rows.iter().any(|row| row.is_prose);
    // Pieces that go on in the row below.
    let continued = line.symbols().zip(next.symbols()).filter(|(above, below)| above.text == below.text).count();
    if !is_prose && (continued >= 2 || fitting >= 3) {
        return false;
    }
    let is_foreign = is_prose || board.lacks(line);
    let is_apart = line.empty_line_follows && (next_is_last || !next.empty_line_follows);
    let is_all_cells = line.symbols().all(is_cell);
    match (fitting == line.rows.len(), is_spare) {
        (true, true) => is_foreign || is_apart || !is_all_cells,
        (true, false) => is_foreign && (is_apart || is_prose || is_word(line)),
        (false, _) => is_foreign || is_apart || is_spare || !is_all_cells,
    }
}

fn is_cell(symbol: &Symbol) -> bool {
    symbol.is_name() || symbol.is_blank() || symbol.is_wall() || symbol.is_arrow()
}

/// Whether `line` looks like `Easy` or `横刀立马`, and not like a row of small pieces.
fn is_word(line: &SourceLine) -> bool {
    let letters: Vec<char> = line.symbols().flat_map(|symbol| symbol.text.chars()).collect();
    let is_capitalised =
        letters.len() > 2 && letters[0].is_uppercase() && letters[1..].iter().all(|c| c.is_lowercase());
    is_capitalised || letters.iter().all(|&c| is_chinese(c))
}

/// The sorts of character that a board is written in.
struct Alphabet {
    characters: std::collections::BTreeSet<char>,
    sorts: u8,
}

impl Alphabet {
    fn of(board: &[&Symbol]) -> Self {
        let characters: std::collections::BTreeSet<char> =
            board.iter().flat_map(|symbol| symbol.text.chars()).collect();
        Self { sorts: characters.iter().fold(0, |sorts, &c| sorts | sort_of(c)), characters }
    }

    /// Whether `line` has a character of another sort, or two Chinese ones that are unusual on a board.
    fn lacks(&self, line: &SourceLine) -> bool {
        let mut characters = line.symbols().filter(|symbol| !symbol.is_blank()).flat_map(|symbol| symbol.text.chars());
        let is_unusual = |&c: &char| is_chinese(c) && !PIECE_CHARACTERS.contains(c) && !self.characters.contains(&c);
        characters.clone().filter(is_unusual).count() >= 2 || characters.any(|c| sort_of(c) & !self.sorts != 0)
    }
}

/// One bit each for capitals, small letters, digits and other letters.
fn sort_of(c: char) -> u8 {
    let sorts = [c.is_uppercase(), c.is_lowercase(), c.is_numeric(), c.is_alphabetic()];
    sorts.iter().position(|&is| is).map_or(0, |bit| 1 << bit)
}
