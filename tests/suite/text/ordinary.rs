//! What ordinary files have around and in their boards.

use super::grammar::{CLASSIC, EIGHT, puzzles, refused};
use puzzle_search::blocks::{self, ParseErrorKind as Kind};
use puzzle_search::theseus;

#[test]
fn titles_are_kept_whole() {
    for (line, title) in [
        ("Classic:", "Classic:"),
        ("Mini pack 2020", "Mini pack 2020"),
        ("\"title: One, \"\"two\"\"\",,", "One, \"two\""),
        ("\"One, two\",,", "One, two"),
    ] {
        let levels = blocks::parse_levels(&format!("{line}\n4,1,3\n7,2,5\n0,8,6")).expect(line);
        assert_eq!(
            (levels[0].title(), levels[0].puzzle()),
            (Some(title), &puzzles(EIGHT)[0])
        );
    }
}

#[test]
fn counts_of_moves_and_answers_are_notes() {
    for note in [
        "Minimum moves: 81",
        "best_steps = 116",
        "Output: 81",
        "Answer: 81",
        "Explanation: it is long",
    ] {
        let levels = blocks::parse_levels(&format!("{CLASSIC}\n{note}")).expect(note);
        assert_eq!(levels[0].notes(), [note]);
        assert_eq!(
            theseus::parse_all(&format!("1 1\n+\n1 1\n1 1\n{note}"))
                .expect(note)
                .len(),
            1
        );
    }
    for count in ["6", "null"] {
        let text = format!(r#"{{"minMoves": {count}, "board": "413/725/086"}}"#);
        assert_eq!(puzzles(&text), puzzles(EIGHT));
    }
    refused(&format!("Allowed moves: up\n{CLASSIC}"), Kind::BadSetting, "//");
}

#[test]
fn tiles_are_read_however_they_are_padded() {
    for text in [
        "blank: __\n 4  1  3\n 7  2  5\n__  8  6",
        "blank: XX\n04 01 03\n07 02 05\nXX 08 06",
        r#"{"board": [["04", "01", "03"], ["07", "02", "05"], ["00", "08", "06"]]}"#,
        r#"{"board": ["04", "01", "03", "07", "02", "05", "00", "08", "06"]}"#,
        "[['4', '1', '3'], ['7', '2', '5'], [' ', '8', '6']]",
    ] {
        assert_eq!(puzzles(text), puzzles(EIGHT), "{text}");
    }
}

#[test]
fn a_list_may_have_the_largest_boards() {
    let board = |blank: usize| {
        let mut tiles: Vec<String> = (1..256).map(|tile| tile.to_string()).collect();
        tiles.insert(blank, "0".into());
        tiles.chunks(16).map(|row| row.join(" ") + "\n").collect::<String>()
    };
    let text = format!("Level 1\n{}\nLevel 2\n{}", board(254), board(253));
    assert_eq!(puzzles(&text), [254, 253].map(|blank| board(blank).parse().unwrap()));
}

#[test]
fn a_space_in_a_quoted_row_is_not_dropped() {
    for text in [
        r#"{"board": ["AA B.", " CCB."], "goal": ["... .", " ..AA"]}"#,
        "[\"AA B.\", \" CCB.\"]\ngoal:\n[\"... .\", \" ..AA\"]",
        "[\n'A B.',\n' CB.',\n]\ngoal:\n...\n..A",
    ] {
        refused(text, Kind::Ambiguous, "space in a row");
    }
    assert_eq!(puzzles(r#"{"board": ["4 1 3", "7 2 5", "0 8 6"]}"#), puzzles(EIGHT));
}

#[test]
fn only_a_whole_number_is_a_piece_in_json() {
    for number in ["NaN", "Infinity", "1e3", "0.5"] {
        let text = format!(r#"{{"board": [[1, {number}, 0]], "goal": [[0, 1, 0]]}}"#);
        refused(&text, Kind::UnknownSymbol, "line 1, column 16");
    }
}
