//! The closed lists of keys and headings. `grammar.md` prints them, and a test keeps the two alike.

use crate::text::{Line, NOTE_KEYS, TITLE_KEYS, has_one_of, has_part, is_among, is_note, is_one_of, plain, words};

/// The settings of all sliding-block puzzles.
pub(crate) const SHARED_SETTINGS: &str = "format metric names blank size rows columns";
pub(crate) const BLOCKS_SETTINGS: &str = "rule any car gates";
pub(crate) const HUARONG_SETTINGS: &str = "exit notation";
const SYNONYMS: [(&str, &str); 3] = [("height", "rows"), ("width", "columns"), ("cols", "columns")];

/// The settings that choose among words, with those words.
const CHOICES: [(&str, &str); 4] = [
    ("metric", "piece slide step"),
    ("rule", "free lengthwise"),
    ("exit", "left middle right"),
    (
        "notation",
        "letters numbers arrows sevens shapes chinese chinese-names code",
    ),
];

/// The words that head a picture by themselves.
const START_WORDS: &str = "start";
const GOAL_WORDS: &str = "goal target 目标 目標";
/// The words that head a picture only with a colon or a noun, since levels have such names too.
const WEAK_START_WORDS: &str = "initial starting begin input puzzle board grid layout tiles rows 初始 起始 开始 布局";
const WEAK_GOAL_WORDS: &str = "end final finish solved desired destination objective 终点 终局 终止 最终 结束";
/// What may follow any of those words.
const NOUNS: &str = "state position board layout grid configuration config pattern 状态 狀態 布局 局面 位置";

/// Prose may describe a goal if it has a word for a position, and a second one for a position or for a goal.
pub(crate) const POSITION_WORDS: &str = "left right top bottom upper lower middle centre center corner edge side first last \
    leftmost rightmost north south east west \
    左 右 角 左上 左下 右上 右下 上方 下方 上面 下面 上边 下边 顶部 頂部 底部 中间 中間 中央 中心 最前 最后 最後 末尾";
pub(crate) const AIM_WORDS: &str = "goal target destination objective end finish final exit escape blank empty gap hole space \
    zero 目标 目標 终点 終點 出口 空";

/// No key and no heading has more bytes.
const LONGEST: usize = 80;

/// One of the two pictures of a level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Board,
    Goal,
}

/// What a line `key: value` is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key {
    Setting(&'static str),
    Heading(Side),
    Title,
    /// `note:`, whose value alone is the note.
    AnyNote,
    /// A key such as `par`. The note is the whole line.
    Note,
}

impl Key {
    /// The key of a line with this `value`.
    pub fn with_value(key: &str, value: &str) -> Option<Self> {
        Self::named(key).or_else(|| is_note(key, value).then_some(Self::Note))
    }

    /// `key` has small letters, and one space between its words.
    pub fn named(key: &str) -> Option<Self> {
        if let Some(setting) = setting_named(key) {
            Some(Self::Setting(setting))
        } else if is_among(TITLE_KEYS, key) {
            Some(Self::Title)
        } else if key == "note" {
            Some(Self::AnyNote)
        } else if is_among(NOTE_KEYS, key) {
            Some(Self::Note)
        } else {
            heading(key.strip_prefix("the ").unwrap_or(key), true).map(Self::Heading)
        }
    }
}

fn setting_named(key: &str) -> Option<&'static str> {
    let key = SYNONYMS
        .iter()
        .find(|(synonym, _)| *synonym == key)
        .map_or(key, |(_, setting)| setting);
    [SHARED_SETTINGS, BLOCKS_SETTINGS, HUARONG_SETTINGS]
        .into_iter()
        .flat_map(str::split_ascii_whitespace)
        .find(|&setting| setting == key)
}

/// The picture that `line` heads, if it is a heading with no colon: `Goal`, `== Start ==`, `Final position`.
pub(crate) fn bare_heading(line: &str) -> Option<Side> {
    if line.len() > LONGEST {
        return None;
    }
    let text = plain(line).replace('_', " ");
    let words = Line::of(&text).trim(" ,;\"=-*#[]").text;
    // Signs that touch the word are cells of a row, as in `#goal#`. Brackets and quotes are not.
    let touches_cell =
        |sign: char| has_part(&text, &format!("{sign}{words}")) || has_part(&text, &format!("{words}{sign}"));
    let side = heading(words, false)?;
    let is_row = "=-#".chars().any(touches_cell) && !has_one_of(words, " ");
    (!is_row).then_some(side)
}

/// Whether `text`, which is in plain form and stands before a colon, ends with a heading of the goal.
pub(crate) fn ends_with_goal_heading(text: &str) -> bool {
    let text = Line::of(text).trim_end(" \"'*_)").text;
    let starts = text.char_indices().rev().take(LONGEST).map(|(at, _)| at);
    let mut word_starts = starts.filter(|&at| !text[..at].ends_with(|c: char| c.is_ascii_alphabetic()));
    word_starts.any(|at| heading(&text[at..].replace('_', " "), true) == Some(Side::Goal))
}

fn heading(words: &str, has_colon: bool) -> Option<Side> {
    let lists = [
        (START_WORDS, Side::Board, true),
        (GOAL_WORDS, Side::Goal, true),
        (WEAK_START_WORDS, Side::Board, has_colon),
        (WEAK_GOAL_WORDS, Side::Goal, has_colon),
    ];
    for (list, side, may_stand_alone) in lists {
        for rest in list
            .split_ascii_whitespace()
            .filter_map(|word| words.strip_prefix(word))
        {
            if rest.is_empty() && may_stand_alone || is_among(NOUNS, rest.trim_start()) {
                return Some(side);
            }
        }
    }
    None
}

/// The setting of which `word` is a value.
pub(crate) fn setting_with_value(word: &str) -> Option<&'static str> {
    CHOICES
        .iter()
        .find(|(_, values)| is_among(values, word))
        .map(|&(setting, _)| setting)
}

/// The setting of which `line` is only a fragment: its key, its value, or both with no colon between them.
pub(crate) fn setting_spoken_of(line: &str) -> Option<&'static str> {
    if line.len() > LONGEST {
        return None;
    }
    let text = plain(line);
    match words(&text, |c| is_one_of(c, " ,;:\""))[..] {
        [word] => setting_named(word).or_else(|| setting_with_value(word)),
        [key, value] => setting_with_value(value).filter(|&setting| setting == key),
        _ => None,
    }
}

#[test]
fn the_manual_prints_every_list() {
    let manual = include_str!("grammar.md")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    let whole = [
        NOTE_KEYS,
        TITLE_KEYS,
        START_WORDS,
        GOAL_WORDS,
        WEAK_START_WORDS,
        WEAK_GOAL_WORDS,
        NOUNS,
        POSITION_WORDS,
        AIM_WORDS,
    ];
    for list in whole
        .into_iter()
        .chain(CHOICES.map(|(_, values)| values))
        .chain([super::alphabet::BLANKS])
    {
        assert!(manual.contains(&format!("`{list}`")), "{list}");
    }
    let settings = [SHARED_SETTINGS, BLOCKS_SETTINGS, HUARONG_SETTINGS].join(" ");
    for key in settings.split(' ').chain(SYNONYMS.map(|(synonym, _)| synonym)) {
        assert!(manual.contains(&format!("`{key}:")), "{key}");
    }
}
