//! Lists of levels, in one notation or in several.

use super::level::{self, TYPED};
use super::notations::Texts;
use super::regularity::{Traits, refuse_irregular};
use crate::blocks::{Level, LevelKind, ParseError, Puzzle};
use crate::huarong::{self, Company};
use crate::sliding::read::{Goal, Kind, Parsed, PictureLine, Reading, Sheet, or_foreign, read_list};

/// Reads a list of puzzles, of up to 128 MiB. They may stand one on each line, be separated by empty lines or titles,
/// or be as they print. Text that holds one puzzle gives a list of one. [`parse_levels`] also returns the titles, and
/// accepts layouts of Huarong Road.
///
/// The [grammar](crate::sliding#lists) says where a level ends, and which levels a setting applies to.
///
/// # Errors
///
/// The first fault, with its line in the whole text, or a list whose levels could be each other's goals.
///
/// ```
/// let levels = puzzle_search::blocks::parse_all(
///     "04 FBBCCoFoGoooAAGooooDDooooEEooooooooo 37\n\
///      11 oGBBoKoGCCJKAAooJKFoHIooFoHIDDooooEE 1204",
/// )?;
/// assert_eq!(levels.len(), 2);
/// # Ok::<(), puzzle_search::blocks::ParseError>(())
/// ```
pub fn parse_all(text: &str) -> Result<Vec<Puzzle>, ParseError> {
    let levels = list(text, |sheet| level::read(sheet, Texts::One))?;
    Ok(levels.into_iter().map(Level::into_puzzle).collect())
}

/// Reads a list as [`parse_all`] does, and gives each level with its title and its notes. Layouts of
/// [Huarong Road](crate::huarong) may stand among the other boards.
///
/// # Errors
///
/// As for [`parse_all`]. Since the text may be any kind of puzzle, it also refuses a board with no blank, and a code of
/// Huarong Road that is a bare number.
///
/// ```
/// use puzzle_search::blocks::{self, LevelKind};
///
/// let levels = blocks::parse_levels("Warm-up\npar: 6\n413\n725\n.86\n\nClassic\nHAAI/HAAI/JBBK/JNOK/P..Q")?;
/// assert_eq!((levels[0].title(), levels[0].notes()), (Some("Warm-up"), &["par: 6".to_owned()][..]));
/// assert_eq!((levels[0].kind(), levels[1].kind()), (LevelKind::Tiles, LevelKind::Huarong));
/// # Ok::<(), blocks::ParseError>(())
/// ```
pub fn parse_levels(text: &str) -> Result<Vec<Level>, ParseError> {
    list(text, of_any_kind)
}

fn list(text: &str, read: fn(&Sheet) -> Parsed<Reading<Level>>) -> Parsed<Vec<Level>> {
    let mut levels = Vec::new();
    let mut traits = Vec::new();
    let mut add = |sheet: &Sheet| {
        let reading = read(sheet)?;
        level::check_assumed_goal(sheet, &reading)?;
        traits.push(Traits::of(sheet, &reading));
        levels.push(Level::described(reading, sheet));
        Ok(())
    };
    let probe = |sheet: &Sheet| level::probed(read(sheet));
    read_list(text, TYPED, &probe, &mut add).map_err(|error| or_foreign(text, error))?;
    refuse_irregular(&levels, &traits)?;
    Ok(levels)
}

fn of_any_kind(sheet: &Sheet) -> Parsed<Reading<Level>> {
    let as_blocks = level::read(sheet, Texts::One);
    let as_huarong = huarong::of_sheet(sheet, None, Company::OtherPuzzles);
    let reading = match (as_blocks, as_huarong) {
        (Ok(reading), Ok(_)) => {
            let found = format!(
                "an ambiguous board: it is legal as {} and as Huarong Road",
                reading.puzzle.kind()
            );
            let expected = "a line `size:` with the rows and the columns, or `notation:` for Huarong Road";
            return Err(sheet.location().error(Kind::Ambiguous, found, expected));
        }
        (Ok(reading), Err(_)) => reading,
        // Nine tiles with a letter for the blank, and a typo, are often a legal code.
        (Err(error), Ok(_)) if error.kind() == Kind::BadTile && has_eight_tiles(sheet) => return Err(error),
        (Err(_), Ok(reading)) => reading.map(Level::of_huarong),
        (Err(_), Err(error)) if resembles_huarong(sheet) => return Err(error.with_hint("read as Huarong Road")),
        (Err(error), Err(_)) => return Err(error),
    };
    refuse_full_board(sheet, &reading.puzzle)?;
    Ok(reading)
}

/// Whether the last line is eight digits and a letter, of which few are alike. A code ends in zeros, or repeats.
fn has_eight_tiles(sheet: &Sheet) -> bool {
    let symbols = sheet.board.last().map(PictureLine::symbols).unwrap_or_default();
    let tiles = (1..=8).filter(|tile: &u8| symbols.iter().any(|symbol| symbol.text == tile.to_string()));
    symbols.len() == 9 && tiles.count() >= 7
}

/// Nobody sets a puzzle in which nothing can move. More likely some letter is meant as the blank.
fn refuse_full_board(sheet: &Sheet, level: &Level) -> Parsed<()> {
    let is_code = level.kind() == LevelKind::Huarong && sheet.settings.has("notation");
    if level.puzzle().board().blank_count() > 0 || sheet.knows_blanks() || is_code {
        return Ok(());
    }
    let expected = "`.` for each blank, or a line such as `blank: E` that names it; `blank: .` if there is none";
    Err(sheet
        .location()
        .error(Kind::Ambiguous, "a board with no blank", expected))
}

/// Whether a sheet that is no puzzle at all should get the error of Huarong Road.
fn resembles_huarong(sheet: &Sheet) -> bool {
    if sheet.settings.has("exit") || sheet.settings.has("notation") {
        return true;
    }
    let lines = sheet.board.iter().filter(|line| !line.is_sentence());
    let rows: Vec<Vec<&str>> = (lines.flat_map(|line| &line.rows))
        .map(|row| row.written().map(|symbol| symbol.text.as_str()).collect())
        .collect();
    let is_narrow = 2 * rows.iter().filter(|row| row.len() <= huarong::COLS).count() > rows.len();
    let is_flat = rows
        .last()
        .is_some_and(|row| row.len().abs_diff(huarong::ROWS * huarong::COLS) <= 2);
    // Cao Cao is two cells wide in two rows. Tiles have no such pair, and Rush Hour has none above another.
    let is_wide_at = |row: &[&str], col: usize| {
        row.get(col + 1)
            .is_some_and(|right| *right == row[col] && *right != ".")
    };
    let has_block = rows
        .windows(2)
        .any(|pair| (0..3).any(|col| is_wide_at(&pair[0], col) && is_wide_at(&pair[1], col)));
    let has_pair = rows.iter().any(|row| (0..row.len()).any(|col| is_wide_at(row, col)));
    let has_its_shape = is_narrow && (has_block || has_pair && rows.len() == huarong::ROWS) || is_flat && has_pair;
    let is_code = sheet.board.last().is_some_and(PictureLine::is_code) && rows.len() <= 2;
    let is_as_wide = rows.iter().any(|row| row.len() >= huarong::COLS);
    matches!(sheet.goal, Goal::Absent) && (has_its_shape && is_as_wide || is_code)
}
