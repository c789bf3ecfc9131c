//! Famous layouts.

use super::Puzzle;
use crate::text::words;

/// A famous layout, under its Chinese name and an English one.
///
/// The layouts and the Chinese names are those of the players at fayaa.com, as
/// [SimonHung/Klotski](https://github.com/SimonHung/Klotski) lists them.
///
/// ```
/// use puzzle_search::huarong::{self, Layout};
///
/// let hardest = Layout::named("峰回路转").unwrap();
/// assert_eq!(Layout::named("winding-road"), Some(hardest));
/// assert_eq!(huarong::solve(&hardest.puzzle()).unwrap().steps(), 138);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    english: &'static str,
    simplified: &'static str,
    traditional: &'static str,
    board: &'static str,
}

const fn layout(
    english: &'static str,
    simplified: &'static str,
    traditional: &'static str,
    board: &'static str,
) -> Layout {
    Layout {
        english,
        simplified,
        traditional,
        board,
    }
}

impl Layout {
    /// 横刀立马, the layout that the wooden toy comes in. It takes 81 moves.
    pub const CLASSIC: Self = layout("Classic", "横刀立马", "橫刀立馬", "HAAI/HAAI/JBBK/JNOK/P..Q");

    /// All of them, from the easiest to the hardest.
    pub const ALL: &[Self] = &[
        layout("First to Arrive", "捷足先登", "捷足先登", "NAAO/PAAQ/.BB./HIJK/HIJK"),
        layout("Five Passes", "勇闯五关", "勇闖五關", "NAAO/PAAQ/BBCC/DDEE/.FF."),
        layout("Fair Wind", "一路顺风", "一路順風", "HAAN/HAAO/IBBJ/IPKJ/.QK."),
        layout("Pattering Rain", "雨声淅沥", "雨聲淅瀝", "HAAN/HAAO/IBBJ/IK.J/PK.Q"),
        layout("Side by Side", "齐头并进", "齊頭並進", "HAAI/HAAI/NOPQ/JBBK/J..K"),
        layout("No Way to Fly", "插翅难飞", "插翅難飛", "HAAN/HAAO/BBPQ/ICCJ/I..J"),
        layout("Calm Command", "指挥若定", "指揮若定", "HAAI/HAAI/NBBO/JPQK/J..K"),
        layout("Three Columns", "兵分三路", "兵分三路", "NAAO/HAAI/HBBI/JPQK/J..K"),
        layout("Watertight", "水泄不通", "水泄不通", "HAAN/HAAO/BBCC/DDEE/P..Q"),
        Self::CLASSIC,
        layout("Ridge upon Ridge", "层峦叠嶂", "層巒疊嶂", "HAAI/HAAI/NBBO/CCDD/P..Q"),
        layout("Turtle in a Jar", "瓮中之鳖", "甕中之鼈", "HAAI/HAAI/BBCC/NDDO/P..Q"),
        layout("Winding Road", "峰回路转", "峰迴路轉", "NOPH/AAIH/AAIJ/.BBJ/.QCC"),
    ];

    /// The layout of this name: English, in any case and with or without its spaces, or Chinese, in either script.
    pub fn named(name: &str) -> Option<Self> {
        let letters = |name: &str| words(&name.to_lowercase(), |c| !c.is_alphanumeric()).concat();
        let wanted = letters(name);
        let has_name = |layout: &Self| {
            [layout.english, layout.simplified, layout.traditional]
                .iter()
                .any(|name| letters(name) == wanted)
        };
        Self::ALL.iter().copied().find(has_name)
    }

    /// Its English name.
    pub fn name(&self) -> &'static str {
        self.english
    }

    /// Its name in simplified Chinese.
    pub fn chinese_name(&self) -> &'static str {
        self.simplified
    }

    /// The puzzle, with a letter for each piece, the default metric and the middle exit.
    #[expect(
        clippy::missing_panics_doc,
        reason = "the boards are constants, and each is solved in the tests"
    )]
    pub fn puzzle(&self) -> Puzzle {
        self.board.parse().expect("a built-in layout is legal")
    }
}
