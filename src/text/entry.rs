//! Lines of the form `key: value`.

use super::{Line, fold, is_among, is_one_of, plain, words};

/// The keys that say nothing about the rules, so that their lines are notes.
pub(crate) const NOTE_KEYS: &str = "name author by designer creator source url license licence copyright date year \
    version id number level card pack collection category tags difficulty rating stars par moves steps best optimal \
    record score time comment description hint notes output answer explanation \
    名称 名稱 名字 关卡 關卡 编号 編號 作者 来源 來源 出处 出處 日期 难度 難度 星级 星級 步数 步數 最少步数 最少步數 \
    备注 備註 说明 說明";

pub(crate) const TITLE_KEYS: &str = "title 标题 標題";

/// The most bytes of a key. A longer run of words before a colon is plain text.
const MAX_KEY: usize = 4096;

/// A line such as `par: 12`, `par = 12` or `"par": 12`.
pub(crate) struct Entry<'a> {
    /// In small letters, with one space between its words.
    pub key: String,
    pub value: Line<'a>,
    /// Whether the sign may as well be a gate in a row of cells, as in `AB=C` or `A B = C`.
    pub may_be_row: bool,
}

impl<'a> Entry<'a> {
    /// A key has no digit, so `Level 12: No Exit` is no entry. Nor is `第三关：横刀立马`, which begins with an ordinal.
    pub fn of(line: Line<'a>) -> Option<Self> {
        let start = line.trim_start(" \"'*-,;");
        let rest = start.skip_while(|c| c.is_alphabetic() || is_one_of(c, " _-\"'*()"));
        let sign = rest.text.chars().next().filter(|&c| matches!(fold(c), ':' | '='))?;
        let key_bytes = start.text.len() - rest.text.len();
        let written = plain(start.text.get(..key_bytes).filter(|key| key.len() <= MAX_KEY)?);
        if !written.starts_with(char::is_alphabetic) || written.starts_with('第') {
            return None;
        }

        let words = words(&written, |c| !c.is_alphabetic());
        let is_spelled_out = written.ends_with(' ') && words.iter().all(|word| word.chars().count() > 1);
        Some(Self {
            key: words.join(" "),
            value: rest.skip(sign.len_utf8()).trim(" ,;"),
            may_be_row: fold(sign) == '=' && !is_spelled_out,
        })
    }
}

/// Whether a line with this `key` and `value` is a note. Beside the [`NOTE_KEYS`], any count of moves is one, such as
/// `Minimum moves: 81`. A count that is not known may be `null`.
pub(crate) fn is_note(key: &str, value: &str) -> bool {
    let is_number = Line::of(value)
        .trim_start(" \"")
        .text
        .starts_with(|c| fold(c).is_ascii_digit());
    let is_count = is_number || value == "null";
    is_among(NOTE_KEYS, key) || is_count && (key.ends_with("moves") || key.ends_with("steps"))
}
