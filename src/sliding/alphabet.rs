//! What the characters of a picture mean, for readers and writers alike.

use crate::text::{is_among, is_one_of};
use unicode_width::UnicodeWidthStr;

pub(super) const BLANKS: &str = ". _ @ 0 - -1 * · • □ 空 空格 空白 口 一 〇 ○ null None nil";
const TRADITIONAL: [(char, char); 7] = [
    ('關', '关'),
    ('張', '张'),
    ('趙', '赵'),
    ('馬', '马'),
    ('黃', '黄'),
    ('飛', '飞'),
    ('雲', '云'),
];
const USUAL_CHINESE: &str = "曹操关關羽张張飞飛赵趙云雲马馬超黄黃忠卒兵士甲乙丙丁戊己庚辛子丑寅卯一二三四空口魏姜周";

/// Whether `symbol` is a blank, unless a setting says otherwise.
pub(crate) fn is_usual_blank(symbol: &str) -> bool {
    // Most symbols are one capital, and a long list of levels has millions of them.
    !matches!(symbol.as_bytes(), [b'A'..=b'Z']) && is_among(BLANKS, symbol)
}

/// Whether `symbol` is a piece by itself, whatever stands beside it.
pub(crate) fn is_soldier(symbol: &str) -> bool {
    symbol.ends_with(['卒', '兵'])
}

pub(crate) fn is_number(symbol: &str) -> bool {
    !symbol.is_empty() && symbol.bytes().all(|byte| byte.is_ascii_digit())
}

/// `07` is the symbol 7, and `00` is 0.
pub(crate) fn without_leading_zeros(mut symbol: String) -> String {
    if symbol.len() > 1 && is_number(&symbol) {
        let zeros = symbol[..symbol.len() - 1]
            .bytes()
            .take_while(|&digit| digit == b'0')
            .count();
        symbol.drain(..zeros);
    }
    symbol
}

pub(crate) fn is_chinese(c: char) -> bool {
    ('\u{3400}'..='\u{9fff}').contains(&c)
}

/// Whether `c` is a Chinese character that is usual for a piece or a blank.
pub(crate) fn is_usual_chinese(c: char) -> bool {
    is_one_of(c, USUAL_CHINESE)
}

/// The columns that `text` takes in a terminal.
#[inline(never)]
pub(crate) fn width_of(text: &str) -> usize {
    text.width()
}

/// `name` in simplified script, as far as the names of the generals go.
pub(crate) fn simplified(name: &str) -> String {
    name.chars()
        .map(|c| TRADITIONAL.iter().find(|pair| pair.0 == c).map_or(c, |pair| pair.1))
        .collect()
}

/// `name` without the differences of script and of letter case.
pub(crate) fn loose(name: &str) -> String {
    simplified(&name.to_lowercase())
}
