use super::{Options, run};
use clap::Parser;
use std::sync::atomic::{AtomicUsize, Ordering};

const CLASSIC: &str = "HAAI\nHAAI\nJBBK\nJNOK\nP..Q\n";
const TWO_CASES: &str = "2 2\n+*\n*U\n1 1\n2 2\n2 3\n<><\n><>\n1 1\n2 1\n";

fn solve(bytes: impl AsRef<[u8]>, flags: &str) -> Result<String, String> {
    static FILES: AtomicUsize = AtomicUsize::new(0);
    let name = format!(
        "puzzle-search-{}-{}",
        std::process::id(),
        FILES.fetch_add(1, Ordering::Relaxed)
    );
    let path = std::env::temp_dir().join(name);
    std::fs::write(&path, bytes).unwrap();
    let options = Options::parse_from(
        ["solve", path.to_str().unwrap()]
            .into_iter()
            .chain(flags.split_whitespace()),
    );
    let mut out = Vec::new();
    let result = run(&options, &mut out);
    std::fs::remove_file(path).unwrap();
    let out = String::from_utf8(out).unwrap();
    result.map(|()| out.clone()).map_err(|error| format!("{out}{error}"))
}

#[test]
fn each_kind_of_puzzle_is_recognised() {
    for (text, flags, kind, steps) in [
        (CLASSIC, "", "huarong", 81),
        (CLASSIC, "--metric step", "huarong", 116),
        ("..../..../..../.AA./.AA.", "--exit left", "huarong", 1),
        ("metric: slide\n1A9BF0C00", "", "huarong", 90),
        (
            "2113/2113/4665/4775/0000",
            "--notation sevens --metric piece",
            "huarong",
            15,
        ),
        ("AB.\n.#.\n...\n\nBA.\n...\n...", "", "blocks", 3),
        ("1 2\n0 3\n\n1 2\n3 0", "", "blocks", 1),
        ("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", "", "blocks", 60),
        ("Sample\n2 3\n<><\n><>\n1 1\n2 1", "", "labyrinth", 4),
    ] {
        let json: serde_json::Value = serde_json::from_str(&solve(text, &format!("--json {flags}")).unwrap()).unwrap();
        assert_eq!(
            (json["puzzle"].as_str(), json["steps"].as_u64()),
            (Some(kind), Some(steps)),
            "{text}"
        );
        assert_eq!(json["moves"].as_array().unwrap().len() as u64, steps);
    }
}

#[test]
fn the_judge_prints_one_number_for_each_case() {
    assert_eq!(solve(TWO_CASES, "--judge").unwrap(), "-1\n4\n");
    assert_eq!(solve("", "--judge").unwrap(), "");
}

#[test]
fn utf16_is_read() {
    let bytes: Vec<u8> = format!("\u{feff}{CLASSIC}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(solve(bytes, ""), solve(CLASSIC, ""));
}

#[test]
fn an_error_comes_from_the_reader_of_the_likeliest_kind() {
    for (text, flags, words) in [
        ("2 3\n<><\n>?>\n1 1\n2 1", "", "line 3, column 2: found '?'"),
        ("HAAI\nHAAI\nJBB\nJNOK\nP..Q", "", "line 3, column 1: found a row of 3"),
        (
            "B A A C\nB A A C\nD E E F\nD G H\nI . . J",
            "",
            "line 4, column 1: found a row of 3",
        ),
        (
            "5 4\nD A A C\nD A A C\nB E E F\nB G H\nI . . J",
            "",
            "line 5, column 1: found a row of 3",
        ),
        ("|4|1|3|\n|-|-|-|\n|7|.|6|\n|5|2|2|", "", "found '2' a second time"),
        ("Level 1\n-------\n1 2 3\n4 0 4\n7 8 6", "", "5 is missing"),
        ("2x2\n+*\n*U\n1 1\n2 2", "", "found '2x2'; expected the size"),
        ("AA.\n...\ngoal:\n..A\n..A", "", "another shape"),
        ("", "", "line 1"),
        ("AB.\nCD.\nE..", "", "drive"),
        ("1 2 3\n4 0 4\n7 8 6", "", "5 is missing"),
        ("[1, 2, 3, 4, 0, 5]", "", "`size: 2x3`"),
        ("Input\n2 3\n<><\n><>\n1 1\n2 1\nOutput\n4", "", "size of a labyrinth"),
        ("<level rows=\"5\"/>\n<piece x=\"1\"/>", "", "`blocks::Builder`"),
        ("HAAI\nHAAI\nJBBK\nJNOK", "", "(read as Huarong Road)"),
        ("4\n4 1 3\n7 2 5\n0 8 6", "", "a size"),
        ("AB.\nC?.\ngoal:\n.BA\n...", "", "2 | C?.\n  |  ^"),
        (TWO_CASES, "--boards", "not for labyrinths"),
        (TWO_CASES, "--exit left", "only for Huarong"),
        (CLASSIC, "--time-limit 0", "out of time"),
    ] {
        let error = solve(text, flags).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn each_level_of_a_list_is_answered() {
    let answers = solve(
        format!("Level 1\n{CLASSIC}\nLevel 2\nHAAI\nHAAI\nPBBQ\nJNOK\nJ..K\n"),
        "",
    )
    .unwrap();
    assert!(
        answers.contains("Fewest moves: 81") && answers.contains("Fewest moves: 70"),
        "{answers}"
    );
}

#[test]
fn at_a_limit_the_best_solution_is_marked_as_not_proven() {
    let tiles = "0 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1";
    let text = solve(tiles, "--time-limit 0.1 --memory 64M").unwrap_err();
    assert!(
        text.contains("\n1. ") && text.contains("Not proven: ") && text.contains(" moves; at least "),
        "{text}"
    );
    let json: serde_json::Value = solve(tiles, "--time-limit 0.1 --json")
        .unwrap_err()
        .lines()
        .next()
        .unwrap()
        .parse()
        .unwrap();
    assert!(json["proven"] == false && json["lower_bound"].as_u64() < json["steps"].as_u64());
}

#[test]
fn each_position_is_drawn_with_the_exit_marked() {
    assert_eq!(solve(CLASSIC, "--boards").unwrap().matches('*').count(), 82 * 4);
}

#[test]
fn it_says_what_it_read() {
    let text = "Spiral\npar: 5\n2 8 3 // top\n1 6 4\n7 0 5";
    let said = solve(text, "").unwrap();
    for words in [
        "Title: Spiral",
        "Note: par: 5\nNote: top",
        "tiles, 3x3; rule: free",
        "reading order",
        "parity",
    ] {
        assert!(said.contains(words), "{said}");
    }
    let json: serde_json::Value = solve(text, "--json").unwrap().parse().unwrap();
    assert!(json["title"] == "Spiral" && json["notes"][1] == "top" && json["reason"] == "parity");
    assert!(solve("A.\ngoal:\n..", "").unwrap().contains("every position is solved"));
}

#[test]
fn a_board_may_stand_in_place_of_a_file() {
    let run_on = |argument: &str| {
        let mut out = Vec::new();
        run(&Options::parse_from(["solve", argument]), &mut out).map(|()| String::from_utf8(out).unwrap())
    };
    assert!(run_on("413/725/086").unwrap().contains("Fewest moves: 6"));
    assert!(
        run_on("AB./.#./...\\ngoal: BA./.../...")
            .unwrap()
            .contains("Fewest moves: 3")
    );
    assert!(
        run_on("no/such/file.txt")
            .unwrap_err()
            .to_string()
            .starts_with("no/such/file.txt: ")
    );
}

#[test]
fn a_typed_solution_is_judged() {
    for (puzzle, moves, is_solution, words) in [
        ("A../...\ngoal: .../..A", "A right 2, down", true, "in the fewest"),
        (
            "A../...\ngoal: .../..A",
            "1. A right\n2. A down\n3. A right",
            true,
            "2 more than the fewest, 1",
        ),
        ("A../...\ngoal: .../..A", "A right", false, "not solved"),
        ("A../...\ngoal: .../..A", "A right\nA up", false, "line 2"),
        ("1 2\n+|\n1 1\n1 2", "rotate 3, Right", true, "2 more"),
        ("1 2\n+|\n1 1\n1 2", "right", false, "line 1"),
    ] {
        let judged = check(puzzle, moves, "");
        assert!(
            judged.is_ok() == is_solution && judged.clone().unwrap_or_else(|error| error).contains(words),
            "{judged:?}"
        );
    }
}

/// Solves `puzzle`, and has `moves` judged.
fn check(puzzle: &str, moves: &str, flags: &str) -> Result<String, String> {
    let name = format!("puzzle-search-{}-{:?}", std::process::id(), std::thread::current().id());
    let path = std::env::temp_dir().join(name);
    std::fs::write(&path, moves).unwrap();
    let judged = solve(puzzle, &format!("--check {} {flags}", path.display()));
    std::fs::remove_file(path).unwrap();
    judged
}

#[test]
fn what_it_prints_passes_its_own_check() {
    for (puzzle, flags) in [
        ("Easy\npar: 6\n413\n725\n086", ""),
        (CLASSIC, "--boards"),
        ("2 3\n<><\n><>\n1 1\n2 1", ""),
        ("1 1\n+\n1 1\n1 1", ""),
    ] {
        let judged = check(puzzle, &solve(puzzle, flags).unwrap(), "").unwrap();
        assert!(judged.contains("solved, in the fewest"), "{judged}");
    }
}

#[test]
fn an_illegal_move_is_told_in_json() {
    for puzzle in ["A../...\ngoal: .../..A", "1 2\n+|\n1 1\n1 2"] {
        let told = check(puzzle, "\nA up", "--json").unwrap_err();
        let json: serde_json::Value = told.lines().next().unwrap().parse().unwrap();
        assert!(json["legal"] == false && json["line"] == 2, "{told}");
    }
}

#[test]
fn no_text_of_a_file_steers_the_terminal() {
    let named = "title: \"\\u{9b}\\u{a}\"\nnames: \"a\u{9b}\u{202e}\"\nA.\ngoal:\n.A";
    for (text, flags) in [
        (named, ""),
        (named, "--json"),
        ("AB.\nC\u{9b}\u{202e}\ngoal:\n.BA\n...", ""),
    ] {
        let shown = solve(text, flags).unwrap_or_else(|error| error);
        assert!(!shown.contains(['\u{9b}', '\u{202e}']), "{shown:?}");
    }
    let json: serde_json::Value = solve(named, "--json").unwrap().parse().unwrap();
    assert_eq!(json["moves"][0]["piece"], "a\u{9b}\u{202e}");
}

#[test]
fn the_name_of_a_layout_points_to_its_option() {
    let error = run(&Options::parse_from(["solve", "classic"]), &mut Vec::new()).unwrap_err();
    assert!(error.to_string().contains("--layout"), "{error}");
}
