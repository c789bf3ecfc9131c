//! What users have stored must open in every later release. Add to these cases, and never change one.

use puzzle_search::huarong::{self, Exit, Metric};
use puzzle_search::{blocks, theseus};

const HUARONG: &str =
    "metric: step\nexit: right\nnames: \"Cao Cao\" \"a \\u{22}b\\u{22}\"\nAA..\nAA..\n.BB.\n....\n....\n";
const BLOCKS: &str = "metric: slide\nrule: lengthwise\nAAB.\n.#B.\n..C.\ngoal:\n..AA\n.#..\n....\n";

#[test]
fn printed_puzzles_open() {
    let puzzle: huarong::Puzzle = HUARONG.parse().unwrap();
    let names: Vec<&str> = puzzle
        .board()
        .pieces()
        .iter()
        .map(puzzle_search::sliding::Piece::name)
        .collect();
    assert_eq!(
        (puzzle.board().metric(), puzzle.exit(), names),
        (Metric::Step, Exit::Right, vec!["Cao Cao", "a \"b\""])
    );
    let expected = blocks::Puzzle::parse("AAB./.#B./..C.", "..AA/..../....")
        .unwrap()
        .with_metric(Metric::Slide);
    assert_eq!(BLOCKS.parse(), Ok(expected.lengthwise_only()));
    assert_eq!(theseus::parse_all("1 2\n+|\n1 1\n1 2\n").unwrap()[0].cols(), 2);
}

/// Version 2.
const GATED: &str = "format: 2\ngates: 1,1\nany: a\nA=#\nx..\ngoal:\n==#\n.aA\n";

#[test]
fn a_printed_puzzle_with_gates_opens() {
    let puzzle: blocks::Puzzle = GATED.parse().unwrap();
    assert_eq!(
        (puzzle.board().gates().len(), puzzle.board().goal_shapes().len()),
        (2, 1)
    );
    assert_eq!(
        blocks::solve(&puzzle).unwrap().map(|solution| solution.steps()),
        Some(2)
    );
}

/// Version 3.
const PACK: &str = "format: 3\ntitle: #1 // the best\nnote: stars: 3\nnote: \" two\\u{a}lines\"\nmetric: step\nA.\n..\ngoal:\n..\n.A\n\n\
                    format: 3\ntitle: \"\"\nA.\ngoal:\n.A\n";

#[test]
fn a_printed_pack_opens() {
    let levels = blocks::parse_levels(PACK).unwrap();
    assert_eq!(
        [levels[0].title(), levels[1].title()],
        [Some("#1 // the best"), Some("")]
    );
    assert_eq!(levels[0].notes(), ["stars: 3", " two\nlines"]);
    assert_eq!(blocks::solve(levels[0].puzzle()).unwrap().unwrap().steps(), 2);
}

#[test]
fn a_printed_board_of_free_vehicles_opens_strictly() {
    let text =
        "..B...\n..B...\nXXB...\n......\n......\n......\ngoal:\n......\n......\n....XX\n......\n......\n......\n";
    let puzzle = blocks::Puzzle::parse_strict(text).unwrap();
    assert!(!puzzle.board().is_lengthwise());
    assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
}

#[cfg(feature = "serde")]
mod serialized {
    use super::*;
    use puzzle_search::{SearchProblem, Solution};
    use serde::{Serialize, de::DeserializeOwned};
    use serde_json::{Value, from_value, json, to_value};

    #[test]
    fn a_stored_position_loads_as_the_reader_reads_it() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut read = 0;
        for layout in huarong::Layout::ALL {
            for position in huarong::solve(&layout.puzzle()).iter().flat_map(Solution::states) {
                let mut text = position.to_string().into_bytes();
                for _ in 0..rng.usize(..3) {
                    text[rng.usize(..24)] = *rng.choice(b"001223345/").unwrap();
                }
                let text = String::from_utf8(text).unwrap();
                let plain = huarong::Puzzle::parse_as(&text, huarong::Notation::Shapes).map(|puzzle| puzzle.start());
                read += usize::from(plain.is_ok());
                assert_eq!(from_value::<huarong::Position>(json!(text)).ok(), plain.ok(), "{text}");
            }
        }
        assert!(read > 200, "{read}");
    }

    /// Loads a puzzle and its solution, checks the one against the other, and stores them again.
    fn check<P>(puzzle: &str, solution: &Value)
    where
        P: SearchProblem<State: Serialize + DeserializeOwned, Move: Serialize + DeserializeOwned + PartialEq>,
        P: Serialize + DeserializeOwned,
    {
        let loaded: (P, Solution<P::State, P::Move>) = from_value(json!([puzzle, solution])).unwrap();
        assert!(loaded.1.solves(&loaded.0));
        assert_eq!(to_value(&loaded).unwrap(), json!([puzzle, solution]));
    }

    fn slide(from: [u8; 2], to: [u8; 2]) -> Value {
        json!({ "origin": { "row": from[0], "col": from[1] }, "destination": { "row": to[0], "col": to[1] } })
    }

    #[test]
    fn puzzles_and_their_solutions_open() {
        let states = ["1104/1103/0003/0000/4000", "0004/0003/0003/0011/4011"];
        check::<huarong::Puzzle>(
            "exit: right\nAA.B\nAA.C\n...C\n....\nD...\n",
            &json!({ "cost": 1, "moves": [slide([0, 0], [3, 2])], "states": states }),
        );
        let moves = [slide([2, 2], [2, 0]), slide([0, 2], [1, 2]), slide([0, 0], [0, 2])];
        check::<blocks::Puzzle>(
            BLOCKS,
            &json!({ "cost": 3, "moves": moves, "states": [[10, 2], [8, 2], [8, 6], [8, 6, 2]] }),
        );
        let at = |col: u8, turns: u8| json!({ "cell": { "row": 0, "col": col }, "turns": turns });
        check::<theseus::Labyrinth>(
            "1 2\n+|\n1 1\n1 2\n",
            &json!({ "cost": 2, "moves": ["rotate", { "walk": "right" }], "states": [at(0, 0), at(0, 1), at(1, 1)] }),
        );
        let settings = (
            Metric::Slide,
            Exit::Left,
            huarong::Notation::ChineseNames,
            huarong::Shape::CaoCao,
        );
        assert_eq!(
            from_value(json!(["slide", "left", "chinese-names", "cao_cao"])).ok(),
            Some(settings)
        );
    }

    #[test]
    fn what_version_1_serialized_opens_even_where_typed_text_is_refused() {
        for text in [
            "AB\n..\ngoal:\n..\n..\n",
            "Ax\nBC\ngoal:\nxA\nBC\n",
            "213.\ngoal:\n123.\n",
        ] {
            let puzzle: blocks::Puzzle = from_value(json!(text)).unwrap();
            assert_eq!(blocks::Puzzle::parse_strict(text).as_ref(), Ok(&puzzle), "{text}");
            assert_eq!(puzzle.to_string(), format!("format: 2\n{text}"));
        }
        assert!(from_value::<huarong::Puzzle>(json!("HAAI\nHAAI\nJBBK\nJNOK\nPxxQ\n")).is_ok());
    }

    #[test]
    fn a_table_opens_only_for_its_own_puzzle() {
        let stored = |problem: &str, version: u32, layer_ends: Value| json!({ "problem": problem, "distances": { "version": version, "layer_ends": layer_ends, "states": [[2], [1], []] } });
        let text = "format: 2\nmetric: step\nA..\ngoal:\n..A\n";
        let load = from_value::<puzzle_search::DistanceTable<blocks::Puzzle>>;
        let table = load(stored(text, 1, json!([1, 2, 3]))).unwrap();
        assert_eq!(table.distance(&table.problem().start()), Some(2));
        assert_eq!(to_value(table).unwrap(), stored(text, 1, json!([1, 2, 3])));
        for (value, words) in [
            (stored(text, 2, json!([1, 2, 3])), "version 2"),
            (stored(text, 1, json!([1, 3])), "wrong distance"),
            (stored(text, 1, json!([1, 4])), "damaged"),
            (
                stored("metric: step\nA...\ngoal:\n..A.", 1, json!([1, 2, 3])),
                "of this problem",
            ),
            (
                stored("A../...\ngoal:\n..A/...", 1, json!([1, 2, 3])),
                "of this problem",
            ),
        ] {
            assert!(load(value).unwrap_err().to_string().contains(words), "{words}");
        }
    }

    #[test]
    fn loading_makes_the_checks_of_parsing() {
        fn refusal<T: DeserializeOwned>(value: Value) -> String {
            from_value::<T>(value).err().expect("a refusal").to_string()
        }
        for (message, words) in [
            (refusal::<huarong::Puzzle>(json!("AABB/AABB/..../..../....")), "Cao Cao"),
            (refusal::<blocks::Puzzle>(json!("A.A\n\nA..")), "second part"),
            (refusal::<theseus::Labyrinth>(json!("1 1\n+\n1 1\n1 2")), "line 4"),
            (
                refusal::<huarong::Position>(json!("0004/0003/0003/0110/2200")),
                "Cao Cao",
            ),
            (refusal::<blocks::Position>(json!([3, 3])), "two pieces"),
            (refusal::<huarong::Move>(slide([1, 1], [1, 1])), "two cells"),
            (
                refusal::<theseus::Position>(json!({ "cell": { "row": 0, "col": 0 }, "turns": 4 })),
                "4 turns",
            ),
            (
                refusal::<Solution<u8, u8>>(json!({ "cost": 1, "moves": [1], "states": [1] })),
                "1 states",
            ),
            (
                refusal::<Solution<u8, u8>>(json!({ "cost": 1, "moves": [], "states": [1] })),
                "cannot cost",
            ),
        ] {
            assert!(message.contains(words), "{message}");
        }
    }
}

#[test]
fn printed_boards_that_look_like_something_else_open() {
    for (text, size) in [("1742\ngoal:\n..42\n", (1, 4)), ("1\n4\ngoal:\n1\n4\n", (2, 1))] {
        let puzzle: blocks::Puzzle = text.parse().unwrap();
        assert_eq!(
            (
                (puzzle.board().rows(), puzzle.board().cols()),
                puzzle.board().goal().len()
            ),
            (size, 2)
        );
    }
    assert_eq!(
        "Eccg\n.cc.\n...h\n...h\nb...\n"
            .parse::<huarong::Puzzle>()
            .unwrap()
            .board()
            .pieces()
            .len(),
        5
    );
}
