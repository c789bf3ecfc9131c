//! Bad text gets an error with its line, its column and its cause.

use puzzle_search::sliding::ParseErrorKind as Sliding;
use puzzle_search::theseus::{self, Labyrinth, ParseErrorKind as Maze};
use puzzle_search::{TextError, blocks, huarong};
use std::fmt::Debug;

#[track_caller]
fn check<T: Debug, K: Copy + Debug + PartialEq>(
    read: Result<T, TextError<K>>,
    place: (usize, usize),
    kind: K,
    words: &str,
) {
    let error = read.expect_err(words);
    assert_eq!(((error.line(), error.column()), error.kind()), (place, kind), "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn a_bad_labyrinth_is_refused() {
    for (text, place, kind, words) in [
        ("", (1, 1), Maze::MissingNumber, "the end of the text"),
        ("2 x\n<><\n><>\n1 1\n2 1", (1, 1), Maze::MissingNumber, "the size"),
        ("<><\n><>\n1 1\n2 1", (1, 1), Maze::MissingNumber, "'<><'"),
        ("0 3\n", (1, 1), Maze::BadSize, "from 1 to 20000"),
        ("1 -3\n+++", (1, 3), Maze::BadSize, "'-3'"),
        ("20001 1\n+", (1, 1), Maze::BadSize, "rows"),
        ("1 99999999999999999999999\n+", (1, 3), Maze::BadSize, "columns"),
        ("20000 20000\n+\n1 1\n1 1", (2, 1), Maze::RaggedRow, "a row of 1 block;"),
        ("\u{feff}Title\r\n\r\n1 3\r\n＋ ? +", (4, 3), Maze::UnknownGlyph, "'?'"),
        ("2 3\n<><+\n><>\n1 1\n2 1", (2, 1), Maze::RaggedRow, "4 blocks"),
        ("3 3\n<><\n><>\n1 1\n2 1", (4, 1), Maze::MissingRow, "row 3 of 3"),
        (
            "1 3\n<><\n><>\n1 1\n1 1",
            (3, 1),
            Maze::MissingNumber,
            "the row of the start",
        ),
        ("1 3\n<><\n0 0\n1 1", (3, 1), Maze::Outside, "start"),
        (
            "1 3\n<><\n1 1\n1 4",
            (4, 3),
            Maze::Outside,
            "the column of the target, from 1 to 3",
        ),
        ("1 3\n<><\n1 1\n1 2.5", (4, 3), Maze::MissingNumber, "'2.5'"),
        ("1 3\n<><\n1 1\n", (3, 4), Maze::MissingNumber, "target"),
        ("1 1\n+\n1 1\n1 1\n\n0", (6, 1), Maze::TrailingText, "parse_all"),
    ] {
        check(text.parse::<Labyrinth>(), place, kind, words);
    }
    check(
        theseus::parse_all("1 1\n+\n1 1\n1 1\nthe end"),
        (5, 1),
        Maze::MissingNumber,
        "'the'",
    );
    check(
        theseus::parse_all("1 1\n+\n1 1\n1 1\n1 z\n+\n1 1\n1 1"),
        (5, 1),
        Maze::MissingNumber,
        "the size",
    );
}

#[test]
fn a_bad_huarong_board_is_refused() {
    for (text, place, kind, words) in [
        ("", (1, 1), Sliding::MissingRow, "0 rows"),
        ("HAAI\nHAAI\nJBBK\nJNOK", (5, 1), Sliding::MissingRow, "4 rows"),
        ("Easy\nHAAI\nHAAI\nJBBK\nJ..K", (6, 1), Sliding::MissingRow, "4 rows"),
        (
            "横刀立马\n张曹曹马\n张曹曹马\n赵关关黄\n赵空空黄",
            (6, 1),
            Sliding::MissingRow,
            "4 rows",
        ),
        ("2113\n2113", (3, 1), Sliding::MissingRow, "2 rows"),
        ("HAA\nHAAI\nJBBK\nJNOK\nP..Q", (1, 1), Sliding::RaggedRow, "3 symbols"),
        ("HAAI\nHAAI\nJBB\t\nJNOK\nP..Q", (3, 1), Sliding::RaggedRow, "3 symbols"),
        ("HAAI/HAAI/JBBKK/JNOK/P..Q", (1, 11), Sliding::RaggedRow, "5 symbols"),
        (
            "2 1 1 3\n2 1 1 3\n4 5 5 6\n4 7 8 6\n9 0 10",
            (5, 1),
            Sliding::RaggedRow,
            "3 symbols",
        ),
        ("HAAI\nHAAI\nJBBK\nJNOK\n1", (5, 1), Sliding::RaggedRow, "1 symbol;"),
        (
            "HAAI\nHAAI\nHAAI\nJBBK\nJNOK\nP..Q",
            (3, 1),
            Sliding::TrailingText,
            "'HAAI', without which",
        ),
        (
            "WXYZ\nHAAI\nHAAI\nJBBK\nJNOK\nP..Q",
            (6, 1),
            Sliding::TrailingText,
            "after 5 rows",
        ),
        (
            "HAAI/HAAI/JBBK/JNOK/P..Q\n1A9BF0C00",
            (2, 1),
            Sliding::TrailingText,
            "'1A9BF0C00'",
        ),
        ("HAAI\nHAAI\nJB?K\nJNOK\nP..Q", (3, 3), Sliding::UnknownSymbol, "'?'"),
        (
            "HAAI\nHAAI\nJBBK\nJBOK\nP..Q",
            (3, 2),
            Sliding::BadShape,
            "'B' over 3 cells",
        ),
        (
            "HAAI\nHAAI\nJBBK\nJNOK\nP..P",
            (5, 4),
            Sliding::SplitPiece,
            "line 5, column 1",
        ),
        ("HACI\nHACI\nJBBK\nJNOK\nP..Q", (1, 1), Sliding::CaoCaoCount, "no 2x2"),
        ("AABB\nAABB\n....\n....\n....", (1, 3), Sliding::CaoCaoCount, "'B'"),
        ("^11^\nv11v\n^<2^\nv22v\n2..2", (3, 2), Sliding::BadShape, "<>"),
        (
            "张曹曹马\n飞操操超\n赵关卒黄\n云卒卒忠\n卒空空卒",
            (3, 2),
            Sliding::BadShape,
            "'关' over 1 cell",
        ),
        (
            ",A,A,,\n,A,A,,\n,B,,,\n,C,,,\n,D,,,",
            (1, 2),
            Sliding::Ambiguous,
            "padding",
        ),
        ("3A9BF0C00", (1, 1), Sliding::BadShape, "Cao Cao at row 1, column 4"),
        ("1A9BF0C0F", (1, 9), Sliding::TrailingText, "zeros"),
        (
            "exit: top\n1A9BF0C00",
            (1, 7),
            Sliding::BadSetting,
            "left, middle, right",
        ),
        (
            "exit: left\nexit: left\n1A9BF0C00",
            (2, 7),
            Sliding::BadSetting,
            "a second",
        ),
        ("names: \"one\"\n1A9BF0C00", (1, 8), Sliding::BadSetting, "10 names"),
        (&"A".repeat(70_000), (1, 1), Sliding::TooLarge, "symbols"),
    ] {
        check(text.parse::<huarong::Puzzle>(), place, kind, words);
    }
    check(
        huarong::Puzzle::parse_as("^11^/v11v/^<>^/v22v/2..2", huarong::Notation::Sevens),
        (1, 1),
        Sliding::UnknownSymbol,
        "1 to 7",
    );
}

#[test]
fn other_text_is_not_taken_for_a_huarong_board() {
    for text in [
        "2 3\n<><\n><>\n1 1\n2 1",
        "Level\n12",
        "1A9BF0C00\n4FEA13400",
        "HAAIHAAIJBBKJNOKP..Q\nBCDEBFAAGFAAGHHI..JJ",
        "1A9BF0C\n\n4FEA134",
        "HAAIHAAIJBBKJNOKP..Q\n\nbcdebfaagfaaghhi..jj",
        "1 1 2 3 1 1 2 3 0 0 0 0 0 0 0 0 0 0 0 0\n\nHAAIHAAIJBBKJNOKP..Q",
    ] {
        assert!(text.parse::<huarong::Puzzle>().is_err(), "{text}");
    }
}

#[test]
fn a_bad_board_or_goal_is_refused() {
    for (board, goal, place, kind, words) in [
        ("A.A/...", "A../...", (1, 3), Sliding::SplitPiece, "'A'"),
        ("AA./...", "A.A/...", (1, 3), Sliding::SplitPiece, "in the goal"),
        ("AB\nCC.\nD..", "...\n...\n...", (1, 1), Sliding::RaggedRow, "2 symbols"),
        ("A?B\nCC.", "...\n...", (1, 2), Sliding::UnknownSymbol, "'?'"),
        ("AA./...", "..A/..A", (1, 3), Sliding::BadGoal, "another shape"),
        ("A#./...", ".A./...", (1, 2), Sliding::BadGoal, "on a wall"),
        ("A../...", ".#A/...", (1, 2), Sliding::BadGoal, "a wall"),
        ("A../...", "..B/...", (1, 3), Sliding::BadGoal, "'B'"),
        (
            "A../...",
            "..A",
            (1, 1),
            Sliding::BadGoal,
            "1x3 cells in the goal; expected 2x3",
        ),
        ("A../...", "B../.../..A", (1, 1), Sliding::BadGoal, "3x3"),
        ("卒卒.", "..卒", (1, 3), Sliding::BadGoal, "exactly one"),
        ("A../...", "", (2, 1), Sliding::BadGoal, "goal:"),
        ("\tA\tB\n\t\tC", "...\n...", (1, 1), Sliding::Ambiguous, "padding"),
        (&".".repeat(257), ".", (1, 257), Sliding::TooLarge, "256"),
        (
            "IBBxooIooLDDJCCLooJoKEEMFFKooMGGHHHM",
            "",
            (1, 1),
            Sliding::BadGoal,
            "no piece `A`",
        ),
        (
            "IBBxooIooLDDJAALooJoKEEMFFKoZMGGHHHM",
            "",
            (1, 29),
            Sliding::BadShape,
            "'Z'",
        ),
        (
            "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHH",
            "",
            (1, 1),
            Sliding::RaggedRow,
            "35 symbols",
        ),
        (
            &"60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332\n".repeat(2),
            "",
            (1, 1),
            Sliding::RaggedRow,
            "2 lines",
        ),
    ] {
        check(blocks::Puzzle::parse(board, goal), place, kind, words);
    }
}
