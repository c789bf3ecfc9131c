//! What the grammar does not name is refused, and a title sets no rule.

use puzzle_search::blocks::{self, Level, ParseErrorKind as Kind, Puzzle};
use puzzle_search::{huarong, theseus};

pub const CLASSIC: &str = "HAAI\nHAAI\nJBBK\nJNOK\nP..Q";
pub const PLAIN: &str = "AA.\n...\n...\ngoal:\n...\n...\nAA.";
pub const JAM: &str = "..B...\n..B...\nXXB...\n......\n....CC\n......";
pub const EIGHT: &str = "413\n725\n.86";
pub const SPIRAL: &str = "123\n804\n765";
pub const NEAR_SPIRAL: &str = "283\n164\n705";

#[track_caller]
pub fn refused(text: &str, kind: Kind, words: &str) {
    let error = blocks::parse_levels(text).expect_err(text);
    assert!(
        error.kind() == kind && error.to_string().contains(words),
        "{text}\n{:?}: {error}",
        error.kind()
    );
}

#[track_caller]
pub fn puzzles(text: &str) -> Vec<Puzzle> {
    blocks::parse_levels(text)
        .expect(text)
        .into_iter()
        .map(Level::into_puzzle)
        .collect()
}

#[test]
fn an_unknown_key_is_refused_until_it_is_a_comment() {
    let lines = [
        "fixed: P",
        "pinned = B",
        "fixed=A",
        "规则：不能转弯",
        "dimensions: 2x8",
        "max-turns: 9",
        "- walls: 2,1",
        "\"walls\": [[2, 1]],",
        "moves: step",
        "lengthwise",
        "metric step",
    ];
    for line in lines {
        for board in [PLAIN, JAM, CLASSIC, EIGHT] {
            refused(&format!("{line}\n{board}"), Kind::BadSetting, "//");
            refused(&format!("{JAM}\n\n{line}\n{board}"), Kind::BadSetting, "line 8");
            assert_eq!(puzzles(&format!("// {line}\n{board}")), puzzles(board));
        }
    }
    assert!(
        "turn: left\n1 2\n+|\n1 1\n1 2"
            .parse::<theseus::Labyrinth>()
            .unwrap_err()
            .expected()
            .contains("//")
    );
}

#[test]
fn a_title_goes_to_the_caller_whatever_its_words() {
    let titles = [
        "No Exit",
        "The End",
        "Level 12: No Exit",
        "Dots are walls",
        "Warm-up",
        "Jam",
        "GRIDLOCK",
        "No. 5",
        "Red Car Jam",
        "铜墙铁壁（32步）",
        "第三关：横刀立马",
        "Start",
    ];
    for title in titles {
        for board in [JAM, CLASSIC, EIGHT] {
            let levels = blocks::parse_levels(&format!("{PLAIN}\n\n{title}\n{board}")).expect(title);
            assert_eq!(
                (levels[1].title(), levels[1].puzzle()),
                (Some(title), &puzzles(board)[0])
            );
        }
    }
}

#[test]
fn free_text_is_refused_but_above_the_board() {
    refused(&format!("{CLASSIC}\n81 moves"), Kind::TrailingText, "'81 moves'");
    refused(&format!("{JAM}\nhardest"), Kind::TrailingText, "'hardest'");
    refused(&format!("My levels\nLevel 1\n{JAM}"), Kind::TrailingText, "'Level 1'");
    refused("AA.\n...\ngoal:\nA goes down\n...\nAA.", Kind::TrailingText, "//");
    refused("8 7 6 top row\n1 2 3\n4 0 5", Kind::Ambiguous, "comment");
    assert_eq!(puzzles("8 7 6 #first row here\n1 2 3\n4 0 5"), puzzles("876/123/405"));
}

#[test]
fn a_goal_is_never_taken_for_a_level_nor_a_level_for_a_goal() {
    let other = "134\n862\n705";
    for text in [
        format!("Warm-up\n{EIGHT}\n\nThe End\n{other}"),
        format!("Warm-up\n{NEAR_SPIRAL}\n\nTarget\n{SPIRAL}"),
        format!("Case 1\n{NEAR_SPIRAL}\n\n{SPIRAL}\n\nCase 2\n{other}\n\n{SPIRAL}"),
        format!("{NEAR_SPIRAL}\n\n{SPIRAL}\n\n{other}\n\n{SPIRAL}"),
        format!("From\n{NEAR_SPIRAL}\n\nUntil\n{SPIRAL}\n\nFrom\n{other}\n\nUntil\n{EIGHT}"),
        format!("{NEAR_SPIRAL}\n\n{other}\n\ngoal:\n{SPIRAL}"),
        format!("Target\n{SPIRAL}\n\nCase 1\n{NEAR_SPIRAL}\n\nCase 2\n{other}"),
    ] {
        refused(&text, Kind::Ambiguous, "goal");
    }
    refused(
        &format!("# goal\n{SPIRAL}\n\n{NEAR_SPIRAL}\n\n{other}"),
        Kind::BadGoal,
        "no board above it",
    );
    assert_eq!(
        puzzles(&format!("title: Warm-up\n{EIGHT}\n\ntitle: The End\n{other}")).len(),
        2
    );
    assert_eq!(puzzles(&format!("My pack\n\n{EIGHT}\n\n{other}\n\n{SPIRAL}")).len(), 3);
}

#[test]
fn a_number_is_no_code_among_other_puzzles() {
    refused("[1, 2, 3, 4, 0, 5]", Kind::Ambiguous, "`size: 2x3`");
    refused("1 2 3 4 5 6 7 8 9 10 0 11", Kind::Ambiguous, "`size: 3x4`");
    refused(&format!("{JAM}\n\n8"), Kind::TrailingText, "//");
    assert!(huarong::parse_all(&format!("{CLASSIC}\n\n81")).is_err());
    assert!("1 A 9 B F 0 C 0 0".parse::<huarong::Puzzle>().is_err());
    let layout: Puzzle = "100000000".parse::<huarong::Puzzle>().unwrap().into();
    assert_eq!(puzzles("notation: code\n100000000"), [layout]);
}

#[test]
fn the_empty_rows_of_a_spreadsheet_change_no_puzzle() {
    assert_eq!(puzzles("4,1,3\n7,2,5\n,8,6\n,,"), puzzles(EIGHT));
    let sheet = "Start,,\n2,8,3\n1,6,4\n7,0,5\n,,\nGoal,,\n1,2,3\n8,0,4\n7,6,5";
    assert_eq!(puzzles(sheet), [Puzzle::parse(NEAR_SPIRAL, SPIRAL).unwrap()]);
    assert!(puzzles("1,2,3\n4,5,6\n8,7,\n,,\ngoal:,,\n1,2,3\n4,5,6\n7,8,")[0].has_wrong_parity());
    refused(
        "1,2,3\n4,5,6\n8,7,\n,,\ngoal:,,\n1,2,3\n4,5,6\n7,8,\n,,",
        Kind::Ambiguous,
        "empty row",
    );
    assert_eq!(puzzles(",,B,\nX,X,B,\n,,C,C\n,,,"), puzzles("..B./XXB./..CC/...."));
}

#[test]
fn a_letter_for_the_blank_is_asked_about() {
    for last_row in ["PEEQ", "oPQo", "EPQE"] {
        let text = format!("HAAI\nHAAI\nJBBK\nJNMK\n{last_row}");
        assert!(
            blocks::parse_levels(&text).unwrap_err().expected().contains("`blank: "),
            "{text}"
        );
    }
    assert_eq!(puzzles("blank: E\nHAAI\nHAAI\nJBBK\nJNOK\nPEEQ"), puzzles(CLASSIC));
}

#[test]
fn a_drawing_that_shades_a_goal_needs_its_goal() {
    let goal = "..../..../..../AA../AA..";
    let pennant = Puzzle::parse("AABB/AACC/DE../FGHH/FGII", goal).unwrap();
    let drawing = format!("{:#}", pennant.board());
    refused(&drawing, Kind::BadGoal, "`goal:`");
    assert!(drawing.parse::<huarong::Puzzle>().is_err());
    assert_eq!(puzzles(&format!("{drawing}goal: {goal}")), [pennant]);
}

#[test]
fn a_setting_that_may_hold_for_one_level_or_for_all_is_refused() {
    let line = JAM.replace('\n', "");
    refused(
        &format!("Level 1\nmetric: step\n\n{JAM}\n\nLevel 2\n{JAM}"),
        Kind::Ambiguous,
        "line 2",
    );
    refused(&format!("{line}\n{line}\nmetric: step"), Kind::Ambiguous, "line 3");
    let run = puzzles(&format!("metric: step\n{line}\n{line}\n\n{line}"));
    assert_eq!(
        run.iter()
            .map(|level| level.board().metric().to_string())
            .collect::<Vec<_>>(),
        ["step", "step", "piece"]
    );
}

#[test]
fn source_code_names_its_pictures() {
    let meant = [Puzzle::parse(NEAR_SPIRAL, SPIRAL).unwrap()];
    for text in [
        "start = [[2,8,3],[1,6,4],[7,0,5]]\ngoal_state = np.array([[1,2,3],\n[8,0,4],\n[7,6,5]])",
        "int a[3][3] = {{2,8,3},{1,6,4},{7,0,5}};\nconst int target[3][3] = {{1,2,3},{8,0,4},{7,6,5}};",
    ] {
        assert_eq!(puzzles(text), meant);
    }
}

#[test]
fn text_in_no_known_notation_points_to_the_builder() {
    for text in [
        "<level rows=\"5\">\n<piece x=\"1\"/>\n</level>",
        "Once upon a time\nthere was a board",
        "####\n# .#\n#  ###\n#*@  #\n#  $ #\n####",
        "🟥🟥⬜\n🟦⬜⬜\n🟦⬜⬜",
    ] {
        refused(text, Kind::UnknownNotation, "`blocks::Builder`");
    }
    refused("pieces:\n  - x: 1", Kind::UnknownNotation, "`blocks::Builder`");
    refused("x: 1\ny: 2", Kind::BadSetting, "`blocks::Builder`");
}

#[test]
fn the_labyrinths_reader_knows_its_own_text() {
    let is_foreign = |text: &str| theseus::parse_all(text).unwrap_err().is_foreign();
    for own in [
        "Input\n2 3\n<><\n><>\n1 1\n2 1\nOutput\n4",
        "2x2\n+*\n*U\n1 1\n2 2",
        "2 3 <>< >?> 1 1 2 1",
    ] {
        assert!(!is_foreign(own), "{own}");
    }
    for other in [
        CLASSIC,
        EIGHT,
        "5 4\nD A A C\nD A A C",
        "1 2\n3 0\n---\n1 2\n0 3",
        "^11^\nv11v\n^<>^\nv22v\n2..2",
    ] {
        assert!(is_foreign(other), "{other}");
    }
}
