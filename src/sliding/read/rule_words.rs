//! The words about the rules. A line that has one is applied or refused, unless it is a mere [name](is_part_of_name).

use super::{Kind, Parsed};
use crate::sliding::alphabet::{GOAL, WEAK_GOAL, heading, is_chinese};
use crate::text::{Line, plain, quoted};

/// The keys of the settings of all puzzles, and the values that give one away under any key.
const KEYS: &str = "format names blank size rows columns any car gates metric rule exit notation";
const VALUES: [(&str, &str); 4] = [
    ("metric", "piece slide step pieces slides steps"),
    ("rule", "lengthwise free"),
    ("exit", "left middle right"),
    ("notation", "letters numbers arrows sevens shapes chinese-names"),
];
/// The words, with the way to say what they are about.
const HINTS: [(&str, &str); 4] = [
    ("wall walls 墙 牆", "`#` in the picture for a wall"),
    ("lengthwise", "the line `rule: lengthwise`"),
    (GOAL, "the line `goal:` above a picture of the goal"),
    (WEAK_GOAL, "the line `goal:` above a picture of the goal"),
];
/// The words besides [`WEAK_GOAL`] that the names of levels have too.
const EVERYDAY: &str = "wall walls 墙 牆 car gates size";

pub(super) fn key(word: &str) -> Option<&'static str> {
    KEYS.split(' ').find(|&key| key == word)
}

fn key_of_value(word: &str) -> Option<&'static str> {
    VALUES
        .iter()
        .find(|(_, values)| values.split(' ').any(|value| value == word))
        .map(|pair| pair.0)
}

/// Refuses a title or a note that speaks of the rules.
pub(super) fn refuse_in(line: Line) -> Parsed<()> {
    let text = plain(line.text);
    let words = || text.split(|c: char| !c.is_alphanumeric());
    let has = |word: &&str| {
        let is_there = if word.starts_with(is_chinese) {
            text.contains(word)
        } else {
            words().any(|w| w == *word)
        };
        is_there && !is_part_of_name(word, &text)
    };
    let (first, value) = text
        .split_once([':', '='])
        .or(text.trim().split_once(' '))
        .unwrap_or_default();
    let (first, value) = (first.trim_matches([' ', '"']), value.trim_matches([' ', ',', '}']));
    let is_meant = |key: &&str| match (
        is_one_slip_from(key.as_bytes(), first.as_bytes()),
        text.contains([':', '=']),
    ) {
        (true, true) => could_be_value(key, value),
        (false, false) => false,
        _ => key_of_value(value.trim_matches('"')) == Some(key),
    };
    let hinted = HINTS
        .iter()
        .find_map(|&(list, hint)| Some((list.split(' ').find(has)?, hint.to_owned())));
    let keyed = || KEYS.split(' ').find(has).or_else(|| KEYS.split(' ').find(is_meant));
    let spoken = hinted.or_else(|| keyed().map(|key| (key, format!("a line `{key}: …`"))));
    let (Some((word, hint)), line) = (spoken, line.trim()) else {
        return Ok(());
    };
    let found = format!("{}, which seems to speak of the rules (`{word}`)", quoted(line.text));
    Err(line
        .place
        .error(Kind::BadSetting, found, format!("{hint}, or `//` before a note")))
}

/// Whether an everyday `word` stands in a name that is too short to state a rule: `Dead end`, `9. The Great Wall`, `铜墙铁壁`.
fn is_part_of_name(word: &str, text: &str) -> bool {
    let (number, name) = text.split_at(text.rfind(|c: char| c.is_ascii_digit()).map_or(0, |at| at + 1));
    let name = name
        .trim_start_matches([' ', '.', ':', '-', ')'])
        .trim_start_matches("the ")
        .trim_end();
    let is_plain = |word: &str| word.len() > 1 && word.chars().all(char::is_alphabetic) && key_of_value(word).is_none();
    let is_idiom = name.chars().all(is_chinese) && name.chars().count() == 4;
    let is_short = is_idiom
        || name
            .split_once(' ')
            .is_some_and(|(first, second)| is_plain(first) && is_plain(second));
    let is_everyday = WEAK_GOAL
        .split(' ')
        .chain(EVERYDAY.split(' '))
        .any(|everyday| everyday == word);
    is_everyday && is_short && !number.contains(word) && heading(name).is_none()
}

/// Tells a misspelt `cra: A` from the notes `par: 6` and `name: Classic`.
fn could_be_value(key: &str, value: &str) -> bool {
    let is_short = value.split([' ', ',', 'x']).all(|part| part.chars().count() <= 1);
    match key {
        "metric" | "rule" | "exit" | "notation" => true,
        "car" | "any" => is_short && value.contains(char::is_alphabetic),
        "names" => value.matches('"').count() > 2,
        _ => is_short,
    }
}

/// Whether one letter is added, dropped, changed, or swapped with its neighbour.
fn is_one_slip_from(key: &[u8], word: &[u8]) -> bool {
    match (key, word) {
        ([a, key @ ..], [b, word @ ..]) | ([key @ .., a], [word @ .., b]) if a == b => is_one_slip_from(key, word),
        ([a, b], [c, d]) => (a, b) == (d, c),
        _ => key.len().max(word.len()) <= 1,
    }
}
