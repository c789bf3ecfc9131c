use super::{Options, run};
use clap::Parser;
use std::sync::atomic::{AtomicUsize, Ordering};

const CLASSIC: &str = "HAAI\nHAAI\nJBBK\nJNOK\nP..Q\n";
const TWO_CASES: &str = "2 2\n+*\n*U\n1 1\n2 2\n2 3\n<><\n><>\n1 1\n2 1\n";

fn solve(bytes: impl AsRef<[u8]>, flags: &str) -> Result<String, String> {
    static FILES: AtomicUsize = AtomicUsize::new(0);
    let name = format!("puzzle-search-{}-{}", std::process::id(), FILES.fetch_add(1, Ordering::Relaxed));
    let path = std::env::temp_dir().join(name);
    std::fs::write(&path, bytes).unwrap();
    let options = Options::parse_from(["solve", path.to_str().unwrap()].into_iter().chain(flags.split_whitespace()));
    let mut out = Vec::new();
    let result = run(&options, &mut out);
    std::fs::remove_file(path).unwrap();
    result.map(|()| String::from_utf8(out).unwrap()).map_err(|error| error.to_string())
}

#[test]
fn each_kind_of_puzzle_is_recognised() {
    for (text, flags, kind, steps) in [
        (CLASSIC, "", "huarong", 81),
        (CLASSIC, "--metric step", "huarong", 116),
        ("..../..../..../.AA./.AA.", "--exit left", "huarong", 1),
        ("metric: slide\n1A9BF0C00", "", "huarong", 90),
        ("2113/2113/4665/4775/0000", "--notation sevens --metric piece", "huarong", 15),
        ("AB.\n.#.\n...\n\nBA.\n...\n...", "", "blocks", 3),
        ("1 2\n3 0\n\n1 2\n0 3", "", "blocks", 1),
        ("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", "", "blocks", 60),
        ("Sample\n2 3\n<><\n><>\n1 1\n2 1", "", "labyrinth", 4),
    ] {
        let json: serde_json::Value = serde_json::from_str(&solve(text, &format!("--json {flags}")).unwrap()).unwrap();
        assert_eq!((json["puzzle"].as_str(), json["steps"].as_u64()), (Some(kind), Some(steps)), "{text}");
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
    let bytes: Vec<u8> = format!("\u{feff}{CLASSIC}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(solve(bytes, ""), solve(CLASSIC, ""));
}

#[test]
fn an_error_comes_from_the_reader_of_the_likeliest_kind() {
    for (text, flags, words) in [
        ("2 3\n<><\n>?>\n1 1\n2 1", "", "line 3, column 2: found '?'"),
        ("HAAI\nHAAI\nJBB\nJNOK\nP..Q", "", "line 3, column 1: found a row of 3"),
        ("AA.\n...\ngoal:\n..A\n..A", "", "another shape"),
        ("", "", "0 rows"),
        (TWO_CASES, "--exit left", "only for Huarong"),
        (CLASSIC, "--time-limit 0", "out of time"),
    ] {
        let error = solve(text, flags).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}
