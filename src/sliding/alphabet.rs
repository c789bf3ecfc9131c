//! What the characters of a picture and the words of a heading mean, for readers and writers alike.

use crate::text::plain;

const BLANKS: [&str; 20] = [
    ".", "_", "@", "0", "-", "-1", "*", "·", "•", "□", "空", "空格", "空白", "口", "一", "〇", "○", "null", "None",
    "nil",
];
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
/// The words that mean the goal wherever they stand, and those that need a colon or a second word for it.
pub(crate) const GOAL: &str = "goal target 目标 目標";
pub(crate) const WEAK_GOAL: &str = "end final finish solved desired destination objective 终点 终局 终止 最终 结束";
/// What a heading of the goal may have besides.
const FILLERS: &str =
    "the state position board layout grid configuration config pattern is const let var 状态 狀態 布局 局面 位置";

/// If `text` is nothing but a heading of the goal, such as `Goal state` or `End`: whether it is one without a colon.
pub(crate) fn heading(text: &str) -> Option<bool> {
    let plain = Some(text).filter(|text| text.len() < 64).map(plain)?;
    let mut rest = plain.as_str();
    let mut counts = [0; 3];
    loop {
        rest = rest.trim_start_matches(|c: char| " _-=*#[]".contains(c));
        let mut lists = [GOAL, WEAK_GOAL, FILLERS].into_iter().enumerate();
        let Some((list, after)) =
            lists.find_map(|(at, list)| Some((at, list.split(' ').find_map(|w| rest.strip_prefix(w))?)))
        else {
            let [strong, weak, fillers] = counts;
            return (rest.is_empty() && strong + weak > 0).then_some(strong > 0 || fillers > 0);
        };
        counts[list] += 1;
        rest = after;
    }
}

/// Whether `symbol` is a blank, unless a setting says otherwise.
pub(crate) fn is_usual_blank(symbol: &str) -> bool {
    BLANKS.contains(&symbol)
}

/// Whether `symbol` is a piece by itself, whatever stands beside it.
pub(crate) fn is_soldier(symbol: &str) -> bool {
    symbol.ends_with(['卒', '兵'])
}

pub(crate) fn is_number(symbol: &str) -> bool {
    !symbol.is_empty() && symbol.bytes().all(|byte| byte.is_ascii_digit())
}

pub(crate) fn is_chinese(c: char) -> bool {
    ('\u{3400}'..='\u{9fff}').contains(&c)
}

/// Whether `c` is a Chinese character that is usual for a piece or a blank.
pub(crate) fn is_usual_chinese(c: char) -> bool {
    USUAL_CHINESE.contains(c)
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
