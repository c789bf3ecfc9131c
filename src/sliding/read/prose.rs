//! Refuses a text whose goal would be assumed, where its prose may describe another goal.

use super::vocabulary::{AIM_WORDS, POSITION_WORDS, ends_with_goal_heading};
use super::{Caption, Kind, Parsed, Reading, Sheet};
use crate::sliding::MAX_CELLS;
use crate::sliding::alphabet::is_chinese;
use crate::text::{has_part, plain, quoted};

/// The goal that a reader has assumed.
#[derive(Clone, Copy)]
pub(crate) enum AssumedGoal {
    /// The tiles from 1 to this number, in reading order.
    Tiles(usize),
    RushHour,
    Huarong,
}

/// Refuses the first title, comment or note of a level that may describe a goal. `title:` and `note:` say that the words
/// behind them mean nothing.
pub(crate) fn refuse_described_goal<T>(sheet: &Sheet, reading: &Reading<T>, assumed: AssumedGoal) -> Parsed<()> {
    if sheet.is_strict() || sheet.settings.has("exit") {
        return Ok(());
    }
    let tiles = if let AssumedGoal::Tiles(tiles) = assumed {
        tiles
    } else {
        0
    };
    let title = reading.title.as_ref().map(|title| &title.caption);
    // A picture of the goal may stand in several comments, one row in each.
    let mut in_rows = TileSet::new(tiles);
    for caption in title
        .into_iter()
        .chain(reading.notes(sheet))
        .filter(|caption| !caption.is_declared)
    {
        let text = plain(&caption.text);
        if text.chars().filter(|c| c.is_alphabetic()).count() <= 1 {
            in_rows.add_numbers(&text);
        }
        if has_goal_heading(&text) || speaks_of_position(&text) || lists_tiles(&text, tiles) || in_rows.is_full() {
            return Err(error(caption, assumed));
        }
    }
    Ok(())
}

fn error(caption: &Caption, assumed: AssumedGoal) -> super::ParseError {
    let found = format!(
        "{}, which may describe a goal other than the usual one",
        quoted(&caption.text)
    );
    let or_exit = if matches!(assumed, AssumedGoal::Huarong) {
        " or a line `exit:`"
    } else {
        ""
    };
    let expected = format!(
        "the line `goal:` with a picture below the board{or_exit}; or `title:` or `note:` before words that state no goal"
    );
    caption.location.error(Kind::Ambiguous, found, expected)
}

/// As in `goal: …` or `the final state = …`.
fn has_goal_heading(text: &str) -> bool {
    let mut before_signs = text.rsplit([':', '=']).skip(1);
    before_signs.any(ends_with_goal_heading)
}

/// As in "exit on the left" or "bottom corner".
fn speaks_of_position(text: &str) -> bool {
    // These two mean "left and right" and "up and down", as in the name of a famous layout.
    let text = text.replace("左右", " ").replace("上下", " ");
    let has_chinese = text.chars().any(is_chinese);
    let count_of = |list: &str| {
        let is_used = |listed: &&str| {
            if listed.is_ascii() {
                has_word(&text, listed)
            } else {
                has_chinese && has_part(&text, listed)
            }
        };
        list.split_ascii_whitespace().filter(is_used).count()
    };
    let positions = count_of(POSITION_WORDS);
    positions > 1 || positions == 1 && count_of(AIM_WORDS) > 0
}

/// Whether `text` has `word`, or its plural.
fn has_word(text: &str, word: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_ascii_alphabetic());
    has_part(text, word) && words.any(|other| matches!(other.strip_prefix(word), Some("" | "s")))
}

/// Whether `text` has each of this many `tiles`: as numbers, or as one run of digits such as `123/804/765`.
fn lists_tiles(text: &str, tiles: usize) -> bool {
    let mut numbers = TileSet::new(tiles);
    numbers.add_numbers(text);
    let digits: Vec<u8> = text.bytes().filter(u8::is_ascii_digit).collect();
    let has_all = |run: &[u8]| (1..=tiles).all(|tile| run.contains(&(b'0' + tile as u8)));
    // The blank may be one more digit.
    let has_run = || digits.windows(digits.len().clamp(1, tiles + 1)).any(has_all);
    numbers.is_full() || (1..=9).contains(&tiles) && has_run()
}

/// Which tiles of a board have been named.
struct TileSet {
    is_named: [bool; MAX_CELLS],
    tiles: usize,
}

impl TileSet {
    fn new(tiles: usize) -> Self {
        Self {
            is_named: [false; MAX_CELLS],
            tiles,
        }
    }

    fn add_numbers(&mut self, text: &str) {
        for digits in text.split(|c: char| !c.is_ascii_digit()) {
            // On a small board, `123` is a row of three tiles.
            let width = if self.tiles <= 9 && digits.len() == text.trim().len() {
                1
            } else {
                digits.len().max(1)
            };
            for start in (0..digits.len()).step_by(width) {
                if let Ok(tile) = digits[start..start + width].parse::<u8>() {
                    self.is_named[usize::from(tile)] = true;
                }
            }
        }
    }

    fn is_full(&self) -> bool {
        self.tiles > 0 && self.is_named[1..=self.tiles].iter().all(|&is_named| is_named)
    }
}
