//! An error names the line at fault, and not its first symptom.

use super::grammar::{CLASSIC, EIGHT, JAM, refused};
use puzzle_search::blocks::{self, ParseErrorKind as Kind};
use puzzle_search::theseus;

#[test]
fn one_stray_line_is_named_wherever_it_stands() {
    for board in [CLASSIC, JAM, EIGHT] {
        let rows: Vec<&str> = board.lines().collect();
        for at in 1..=rows.len() {
            let text = [&rows[..at], &["some words here"], &rows[at..]].concat().join("\n");
            let error = blocks::parse_levels(&text).unwrap_err();
            assert!(
                error.line() == at + 1 && error.expected().contains("//"),
                "{text}\n{error}"
            );
        }
        for titles in ["My pack\nLevel one", "Klotski\nEasy"] {
            refused(
                &format!("{titles}\n{board}"),
                Kind::TrailingText,
                "line 2, column 1: found a second title",
            );
        }
    }
}

#[test]
fn an_arrow_at_the_exit_is_named() {
    for arrow in [">", " >", " =>", " <- exit"] {
        let error = blocks::parse_levels(&JAM.replace("XXB...", &format!("XXB...{arrow}"))).unwrap_err();
        assert!(error.line() == 3 && error.expected().contains("//"), "{error}");
    }
}

#[test]
fn a_goal_beside_its_board_and_labels_are_named() {
    for text in [
        "AAB.  ....\nC.B.  ..AA",
        "2 8 3    1 2 3\n1 6 4 -> 8 0 4\n7 0 5    7 6 5",
    ] {
        refused(text, Kind::BadGoal, "beside the board");
    }
    let sheet = ",A,B,C,D\n1,H,A,A,I\n2,H,A,A,I\n3,J,B,B,K\n4,J,N,O,K\n5,P,.,.,Q";
    refused(sheet, Kind::UnknownNotation, "labels of the rows and the columns");
}

#[test]
fn tiles_that_were_printed_as_floats_are_named() {
    for text in [
        "4.0,1.0,3.0\n7.0,2.0,5.0\n0.0,8.0,6.0",
        "4.0,1.0,3.0\n7.0,2.0,5.0\n,8.0,6.0",
        "blank: 0\n4.00 1.00 3.00\n7.00 2.00 5.00\n0.00 8.00 6.00",
        "[[4. 1. 3.]\n [7. 2. 5.]\n [0. 8. 6.]]",
        "[[4.0, 1.0, 3.0], [7.0, 2.0, 5.0], [0.0, 8.0, 6.0]]",
    ] {
        refused(text, Kind::UnknownSymbol, "a decimal point, such as '4.");
    }
    refused("12. 34. 51.\ngoal:\n.12 .34 .56", Kind::SplitPiece, "'1'");
}

#[test]
fn a_labyrinth_with_labels_gets_the_labyrinths_error() {
    for (text, line) in [
        ("2 3\n<><\n><>\nstart: 1 1\ntarget: 2 1", 4),
        ("rows: 2\ncols: 3\n<><\n><>\nstart: (1, 1)\ngoal: (2, 1)", 1),
    ] {
        let error = theseus::parse_all(text).unwrap_err();
        assert!(
            !error.is_foreign() && error.line() == line && error.expected().contains("no label"),
            "{error}"
        );
    }
}
