//! Every line of a file is read, handed to the caller, or refused.

use super::notations::AWKWARD_NAMES;
use crate::plain::tray::CLASSIC;
use crate::puzzles::levels::random_level;
use fastrand::Rng;
use puzzle_search::blocks::{self, Builder, Level, LevelKind, ParseErrorKind as Kind, Puzzle};
use puzzle_search::grid::Cell;
use puzzle_search::{huarong, theseus};

const EIGHT: &str = "4 1 3\n7 2 5\n0 8 6";
const NEXT: &str = "4 1 3\n0 2 5\n7 8 6";
const PLAIN: &str = "AA.\n...\n...\ngoal:\n...\n...\nAA.";
const JAM: &str = "..B...\n..B...\nXXB...\n......\n....CC\n......";

fn puzzles(text: &str) -> Result<Vec<Puzzle>, blocks::ParseError> {
    Ok(blocks::parse_levels(text)?
        .into_iter()
        .map(Level::into_puzzle)
        .collect())
}

#[test]
fn a_goal_under_any_heading_is_no_second_level() {
    let meant = Puzzle::parse(EIGHT, NEXT).unwrap();
    for heading in [
        "Goal state:",
        "GOAL",
        "End:",
        "# goal",
        "// Target",
        "目标状态：",
        "Final position",
        "== Goal ==",
        "Solved:",
    ] {
        for gap in ["\n", "\n\n"] {
            let text = format!("Initial state:\n{EIGHT}{gap}{heading}\n{NEXT}");
            assert_eq!(puzzles(&text), Ok(vec![meant.clone()]), "{text}");
        }
    }
    for heading in ["Evening", "Then:", "# afterwards", "The goal we want", ""] {
        let error = puzzles(&format!("Morning\n{EIGHT}\n{heading}\n{NEXT}")).expect_err(heading);
        assert!(error.expected().contains("goal:"), "{error}");
    }
    let word = "GOAL\nBCD.\ngoal:\nGOAL\n.BCD\n";
    assert_eq!(word.parse::<Puzzle>().unwrap().board().rows(), 2);
}

#[test]
fn bare_hashes_above_a_board_on_one_line_are_a_comment() {
    assert_eq!(puzzles("#\n# A pack\n#\n413725086").unwrap(), puzzles(EIGHT).unwrap());
}

#[test]
fn a_row_or_a_board_is_never_a_title() {
    assert_eq!(puzzles("3\n8 7 6 # top row\n1 2 3\n4 0 5"), puzzles("876/123/405"));
    let classic: Puzzle = CLASSIC.parse::<huarong::Puzzle>().unwrap().into();
    for other in [
        JAM,
        EIGHT,
        "413725086",
        "1A9BF0C00",
        "FBBCC./F.G.../AAG.../.DD.../.EE.../......",
    ] {
        for gap in ["\n", "\n\n"] {
            let text = format!("{other}{gap}{}", CLASSIC.replace('/', "\n"));
            assert!(text.parse::<huarong::Puzzle>().is_err(), "{text}");
            let both = Ok(vec![puzzles(other).unwrap().remove(0), classic.clone()]);
            assert!(
                puzzles(&text) == both || gap == "\n" && puzzles(&text).is_err(),
                "{text}"
            );
        }
    }
    assert!(theseus::parse_all(&format!("{JAM}\n1 2\n+|\n1 1\n1 2")).is_err());
}

#[test]
fn a_stray_line_is_refused_or_changes_the_puzzle_or_is_handed_on() {
    let mut rng = Rng::with_seed(1);
    let strays = [
        "Level 7",
        "par: 12",
        "# easy one",
        "// to check",
        "第九关",
        "Morning walk",
        "B",
        "12",
        "?",
        "AB",
    ];
    let mut read = 0;
    for _ in 0..2000 {
        let level = rng.choice([EIGHT, PLAIN, JAM, CLASSIC]).unwrap();
        let stray = rng.choice(strays).unwrap();
        let mut lines: Vec<&str> = level.split(['\n', '/']).collect();
        lines.insert(rng.usize(..=lines.len()), stray);
        let Ok(levels) = blocks::parse_levels(&lines.join("\n")) else {
            continue;
        };
        let mut shown = levels[0]
            .title()
            .into_iter()
            .chain(levels[0].notes().iter().map(String::as_str));
        let is_shown = shown.any(|line| stray.ends_with(line));
        assert!(
            is_shown || puzzles(level).unwrap()[0] != *levels[0].puzzle(),
            "{lines:?}"
        );
        read += 1;
    }
    assert!(read > 600, "{read}");
}

#[test]
fn levels_come_with_their_titles_notes_and_kinds() {
    let line = "04 FBBCCoFoGoooAAGooooDDooooEEooooooooo 37";
    let text = format!(
        "#\n# A pack\n#\n\nFirst steps\npar: 6\n{EIGHT}\n\n横刀立马\n\n{CLASSIC}\n\n{line}\n{line} // again\n\n{PLAIN}"
    );
    let levels = blocks::parse_levels(&text).unwrap();
    let read: Vec<_> = levels
        .iter()
        .map(|l| (l.title(), l.notes().join("|"), l.kind(), l.has_assumed_goal()))
        .collect();
    let expected = [
        (Some("First steps"), "A pack|par: 6", LevelKind::Tiles, true),
        (Some("横刀立马"), "", LevelKind::Huarong, true),
        (None, "04|37", LevelKind::RushHour, true),
        (None, "04|37|again", LevelKind::RushHour, true),
        (None, "", LevelKind::Blocks, false),
    ];
    assert_eq!(
        read,
        expected.map(|(title, notes, kind, is_assumed)| (title, notes.to_owned(), kind, is_assumed))
    );
}

#[test]
fn an_error_comes_from_the_likeliest_notation() {
    for (text, words) in [
        ("4\n4 1 3\n7 2 5\n0 8 6", "size"),
        ("1 2 3 4 0 0 7 5 6\ngoal:\n1 2 3 4 5 6 7 0 0", "size:"),
        ("1 1 1 2 2 2 3 3 0\ngoal:\n2 2 2 1 1 1 3 3 0", "size:"),
        ("6 6\n2\n..B...\n..B...\nPPB...K\n......\n....CC\n......", "'K'"),
        ("#####\n#AAB#\n#C  #\n#####\ngoal:\n#####\n#...#\n#.AA#\n#####", "space"),
        ("HAAI\nHAAI\nJBBK\nJBOK\nP..Q", "(read as Huarong Road)"),
        ("1 2 3 4\n5 6 7 8\n9 10 0 10\n13 14 15 12", "(read as tiles)"),
        ("4 1 3 7 0 6 5 2 2", "(read as tiles)"),
        ("any: b\nA=.\ngoal:\n.b.", "the goal by shape"),
    ] {
        let error = blocks::parse_levels(text).expect_err(text).to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn printed_puzzles_read_back_alone_strictly_and_in_a_list() {
    let mut rng = Rng::with_seed(2);
    let gates = Puzzle::parse("A..\n===\n...", "...\n...\n..A").unwrap();
    for _ in 0..300 {
        let mut level = || {
            let rows = rng.usize(1..6);
            let cols = rng.usize(2..6);
            random_level(&mut rng, rows, cols, 4)
        };
        let levels = vec![level(), gates.clone(), level()];
        let printed: Vec<String> = levels.iter().map(Puzzle::to_string).collect();
        assert_eq!(Puzzle::parse_strict(&printed[0]).as_ref(), Ok(&levels[0]));
        for gap in ["", "\n"] {
            assert_eq!(
                blocks::parse_all(&printed.join(gap)).as_ref(),
                Ok(&levels),
                "{}",
                printed.join(gap)
            );
        }
    }
    let layouts: Vec<huarong::Puzzle> = huarong::Layout::ALL.iter().map(huarong::Layout::puzzle).collect();
    assert_eq!(
        huarong::parse_all(&layouts.iter().map(ToString::to_string).collect::<Vec<_>>().concat()),
        Ok(layouts)
    );
    assert!(
        Puzzle::parse_strict("Level 7\nA.\ngoal:\n.A\n").is_err() && Puzzle::parse_strict("A0\ngoal:\n0A\n").is_err()
    );
}

#[test]
fn a_drawing_keeps_its_pieces_whatever_their_names() {
    let names = || {
        AWKWARD_NAMES
            .into_iter()
            .chain(["لا", "سلام", "👨‍👩‍👧", "a // b", "=", "|", "--", "\"q\"", "null"])
    };
    for (first, second, length) in names().flat_map(|a| names().flat_map(move |b| [(a, b, 1), (a, b, 2)])) {
        let builder = Builder::new(2, 3).piece(first, (0..length).map(|col| Cell::new(0, col)));
        let puzzle = builder
            .piece(second, [Cell::new(0, length)])
            .goal_any([Cell::new(1, 0)])
            .build()
            .unwrap();
        let read = Puzzle::parse(&puzzle.board().to_string(), "goal: none")
            .unwrap_or_else(|e| panic!("{e}\n{}", puzzle.board()));
        let cells = |puzzle: &Puzzle| {
            puzzle
                .board()
                .pieces()
                .iter()
                .map(|piece| piece.cells().to_vec())
                .collect::<Vec<_>>()
        };
        assert_eq!(cells(&read), cells(&puzzle), "{}", puzzle.board());
    }
}

#[test]
fn text_beyond_a_limit_is_refused() {
    assert_eq!(
        blocks::parse_all(&"\n".repeat((128 << 20) + 1)).unwrap_err().kind(),
        Kind::TooLarge
    );
    assert_eq!(
        puzzles(&format!("blank: {}\n{PLAIN}", "o ".repeat(3000)))
            .unwrap_err()
            .kind(),
        Kind::TooLarge
    );
    assert!(puzzles(&"?junk!\n".repeat(1 << 20)).unwrap_err().line() < 100);
    assert_eq!(puzzles(&"junk, ".repeat(1 << 20)).unwrap_err().kind(), Kind::TooLarge);
    assert_eq!(
        puzzles(&format!("// {}\n{PLAIN}", "note ".repeat(1 << 20))),
        puzzles(PLAIN)
    );
}

#[test]
fn a_run_of_empty_lines_counts_each() {
    for end in ["\n", "\r\n", "\r", "\n\r\r\n"] {
        let lines = 1000 * if end.len() > 2 { 3 } else { 1 };
        let error = puzzles(&format!("// top{}1 2/3 ?", end.repeat(1000))).unwrap_err();
        assert_eq!((error.line(), error.column()), (lines + 1, 7), "{end:?}");
    }
}
