//! The usual goal is not assumed where the text may state another.

use super::grammar::{CLASSIC, EIGHT, JAM, NEAR_SPIRAL, SPIRAL, puzzles, refused};
use puzzle_search::blocks::{self, ParseErrorKind as Kind, Puzzle};
use puzzle_search::huarong;

#[test]
fn two_tile_boards_need_titles_to_be_two_levels() {
    let [start, goal] = [NEAR_SPIRAL, SPIRAL].map(|board| board.replace('\n', ""));
    for text in [
        format!("{start}\n{goal}"),
        format!("{NEAR_SPIRAL}\n\n{SPIRAL}"),
        format!("123456780\n{start}"),
        format!("Step 1\n{NEAR_SPIRAL}\n\nAfter 5 moves\n{SPIRAL}"),
        format!("title: Mine\n{NEAR_SPIRAL}\n\nAnd then\n{SPIRAL}"),
        "a1 = [2,8,3,1,6,4,7,0,5]\na2 = [1,2,3,8,0,4,7,6,5]".into(),
    ] {
        refused(&text, Kind::Ambiguous, "`goal:`");
    }
    for [first, second] in [
        ["Level 9", "Level 10"],
        ["第一关", "第二关"],
        ["Warm-up", "title: Harder"],
    ] {
        let text = format!("{first}\n{NEAR_SPIRAL}\n\n{second}\n{SPIRAL}");
        assert_eq!(
            puzzles(&text),
            [NEAR_SPIRAL, SPIRAL].map(|board| board.parse().unwrap())
        );
    }
    let objects = format!(r#"[{{"board": "{start}"}}, {{"board": "{goal}"}}]"#);
    assert_eq!(puzzles(&objects).len(), 2);
    let with_solved = format!("{EIGHT}\n\n123\n456\n780");
    assert_eq!(puzzles(&with_solved), [Puzzle::parse(EIGHT, "123/456/78.").unwrap()]);
}

#[test]
fn prose_that_describes_a_goal_is_refused_until_it_is_declared() {
    for (words, board) in [
        ("Exit on the left", CLASSIC),
        ("出口在左下角", CLASSIC),
        ("Reach the top edge", JAM),
        ("The blank goes first", EIGHT),
        ("Solve it to 012345678", EIGHT),
        ("Make it 1 2 3 / 8 0 4 / 7 6 5", EIGHT),
    ] {
        for line in [words.into(), format!("// {words}"), format!("comment: {words}")] {
            refused(&format!("{line}\n{board}"), Kind::Ambiguous, "`title:` or `note:`");
        }
        let rows = board.replace('\n', "/");
        refused(
            &format!(r#"{{"hint": "{words}", "board": "{rows}"}}"#),
            Kind::Ambiguous,
            "`goal:`",
        );
        refused(
            &format!("{{\"board\": \"{rows}\" // {words}\n}}"),
            Kind::Ambiguous,
            "`goal:`",
        );
        for key in ["title", "note"] {
            assert_eq!(puzzles(&format!("{key}: {words}\n{board}")), puzzles(board));
        }
    }
    refused(&format!("{EIGHT}\n# goal: a spiral"), Kind::Ambiguous, "line 4");
    refused(
        &format!("{EIGHT}\n// 1 2 3\n// 8 0 4\n// 7 6 5"),
        Kind::Ambiguous,
        "line 6",
    );
    assert!(
        format!("Exit on the left\n{CLASSIC}")
            .parse::<huarong::Puzzle>()
            .is_err()
    );
    assert!(huarong::parse_all(&format!("{CLASSIC} // exit left")).is_err());
}

#[test]
fn a_stated_goal_keeps_any_prose() {
    let text = format!("Blank in the centre\n{NEAR_SPIRAL}\ngoal:\n{SPIRAL} // goal: 123804765");
    assert_eq!(puzzles(&text), [Puzzle::parse(NEAR_SPIRAL, SPIRAL).unwrap()]);
    let left: huarong::Puzzle = format!("exit: left\nExit on the left\n{CLASSIC}").parse().unwrap();
    assert_eq!(huarong::solve(&left).unwrap().steps(), 58);
}

#[test]
fn honest_titles_are_no_goals() {
    let layouts = huarong::Layout::ALL
        .iter()
        .flat_map(|layout| [layout.name(), layout.chinese_name()]);
    for title in layouts.chain(["No Exit", "Left Behind", "Point Blank", "First Steps", "左右步兵"]) {
        let levels = blocks::parse_levels(&format!("{title}\n\n{CLASSIC}")).expect(title);
        assert!(levels[0].title() == Some(title) && levels[0].has_assumed_goal());
    }
}
