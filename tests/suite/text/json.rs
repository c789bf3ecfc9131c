//! Levels as programs write them.

use puzzle_search::blocks::{self, Metric, ParseErrorKind as Kind, Puzzle};
use puzzle_search::huarong;

#[test]
fn a_picture_may_be_written_in_any_usual_way() {
    let meant: Puzzle = "413/725/086".parse().unwrap();
    for board in [
        "[[4, 1, 3], [7, 2, 5], [0, 8, 6]]",
        r#"[["4", "1", "3"], ["7", "2", "5"], ["", "8", "6"]]"#,
        "[4, 1, 3, 7, 2, 5, null, 8, 6]",
        r#"["4", "1", "3", "7", "2", "5", "0", "8", "6"]"#,
        r#"["413", "725", "086"]"#,
        r#""413\n725\n.86""#,
    ] {
        assert_eq!(
            format!("```json\r\n{{\r\n\"board\": {board}\r\n}}\r\n```\r\n")
                .parse()
                .as_ref(),
            Ok(&meant),
            "{board}"
        );
    }
}

#[test]
fn keys_come_in_any_order_and_escapes_are_read() {
    let text = r#"{"goalState": ["..A"], "metric": "step", "title": "\u6a2a\u001b", "names": ["a \"b\""], "par": 2, "start": ["A.."]}"#;
    let level = blocks::parse_levels(text).unwrap().remove(0);
    assert_eq!(
        (level.title(), level.notes()),
        (Some("横\u{fffd}"), &["par: 2".to_owned()][..])
    );
    let board = level.puzzle().board();
    assert_eq!((board.metric(), board.goal()[0].name()), (Metric::Step, "a \"b\""));
    let layout = r#"{"exit": "left", "board": ["HAAI", "HAAI", "JBBK", "JNOK", "P..Q"]}"#;
    assert_eq!(layout.parse::<huarong::Puzzle>().unwrap().exit(), huarong::Exit::Left);
}

#[test]
fn a_list_is_an_array_or_a_line_for_each_level() {
    let [first, second] = [r#"{"board": "413/725/086"}"#, r#"{"board": "867/254/301"}"#];
    let meant = Ok(vec![first.parse().unwrap(), second.parse().unwrap()]);
    for text in [format!("[\n {first},\n {second}\n]"), format!("{first}\n{second}\n")] {
        assert_eq!(blocks::parse_all(&text), meant);
        assert_eq!(text.parse::<Puzzle>().unwrap_err().kind(), Kind::TrailingText);
    }
}

#[test]
fn a_fault_has_its_location() {
    for (text, place, kind) in [
        ("{\"board\": [\"A.\"],\r\n \"fixed\": \"A\"}", (2, 2), Kind::BadSetting),
        (
            "{\"board\": [\"A.\",\n \"B?\"], \"goal\": \"../.A\"}",
            (2, 4),
            Kind::UnknownSymbol,
        ),
        ("{\"board\": [[1 2]]}", (1, 14), Kind::UnknownSymbol),
        ("{\"board\": \"A.\", \"start\": \".A\"}", (1, 17), Kind::TrailingText),
        ("{\"board\": [{\"x\": 1}]}", (1, 12), Kind::UnknownNotation),
        (
            "{\"board\": [\"A.\", \"  \"], \"goal\": [\".A\", \"  \"]}",
            (1, 19),
            Kind::Ambiguous,
        ),
        ("{\"name\": \"no board\"}", (1, 1), Kind::MissingRow),
    ] {
        let error = blocks::parse_levels(text).unwrap_err();
        assert_eq!(((error.line(), error.column()), error.kind()), (place, kind), "{error}");
    }
    assert!(blocks::parse_levels(&format!("{{\"board\": {}", "[".repeat(100_000))).is_err());
}
