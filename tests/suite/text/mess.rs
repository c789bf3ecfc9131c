//! Text as editors, spreadsheets and people leave it.

use super::notations::SPELLINGS;
use crate::plain::maze::{GLYPHS, Maze};
use crate::plain::tray::{CLASSIC, Tray};
use fastrand::Rng;
use puzzle_search::theseus::{self, Labyrinth};
use puzzle_search::{SearchProblem, blocks, huarong};

const TITLES: [&str; 14] = [
    "",
    "\n",
    "Level 12\n",
    "Level 10\n",
    "Easy\n",
    "# from the box\n",
    "// 81 moves\n\n",
    "第三关\n",
    "横刀立马\n",
    "横刀立马\n\n",
    "Puzzle 7: the hard one\n=====\n",
    "```text\n",
    "2026/12/25\n\n",
    "The classic Klotski layout\n",
];

/// `rows` of cells with one random choice of each kind of mess.
fn messy(rng: &mut Rng, rows: &[Vec<String>]) -> String {
    let title = rng.choice(TITLES).unwrap();
    messy_below(title, rng, rows)
}

fn messy_below(title: &str, rng: &mut Rng, rows: &[Vec<String>]) -> String {
    let must_part = rows.iter().flatten().any(|cell| cell.chars().count() > 1);
    let gaps = ["", "", " ", "  ", "\t", ",", ", ", ";", "\u{a0}", "\u{3000}", "，"];
    let gap = gaps[rng.usize(if must_part { 2 } else { 0 }..gaps.len())];
    let indent = rng.choice(["", "  ", "\t", "\u{3000}"]).unwrap();
    let trail = rng.choice(["", " ", "\t", ","]).unwrap();
    let is_wide = rng.usize(..6) == 0;
    let widen = |c: char| {
        if is_wide && c.is_ascii_graphic() {
            char::from_u32(c as u32 + 0xfee0).unwrap()
        } else {
            c
        }
    };
    let line = |row: &Vec<String>| {
        format!(
            "{indent}{}{trail}",
            row.join(gap).chars().map(widen).collect::<String>()
        )
    };
    let body = rows
        .iter()
        .map(line)
        .collect::<Vec<_>>()
        .join(rng.choice(["\n", "\n", "\n\n"]).unwrap());
    let mark = rng.choice(["", "\u{feff}"]).unwrap();
    let ending = rng.choice(["", "\n", "\n\n  \n", "\n\u{1a}"]).unwrap();
    format!("{mark}{title}{body}{ending}").replace('\n', rng.choice(["\n", "\r\n", "\r"]).unwrap())
}

fn cells(text: &str) -> Vec<Vec<String>> {
    let row = |row: &str| {
        if row.contains(' ') {
            row.split(' ').map(String::from).collect()
        } else {
            row.chars().map(String::from).collect()
        }
    };
    text.trim().split(['/', '\n']).map(row).collect()
}

#[test]
fn mess_does_not_change_a_huarong_board() {
    let mut rng = Rng::with_seed(1);
    for round in 0..4000 {
        let puzzle: huarong::Puzzle = Tray::huarong(&mut rng, [2, 2, 4][round % 3])
            .to_string()
            .parse()
            .unwrap();
        let Ok(clean) = puzzle.to_notation(SPELLINGS[round % 8].0) else {
            continue;
        };
        // A code is one word.
        if !clean.starts_with("notation") && clean.lines().count() > 1 {
            let text = messy(&mut rng, &cells(&clean));
            assert_eq!(text.parse::<huarong::Puzzle>(), clean.parse(), "{text:?}");
        }
    }
}

#[test]
fn mess_does_not_change_a_labyrinth() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..3000 {
        let rows = rng.usize(1..12);
        let cols = rng.usize(1..12);
        let clean = Maze::random(&mut rng, rows, cols, GLYPHS).text();
        let mut rows = cells(&if rng.bool() {
            clean.to_lowercase()
        } else {
            clean.to_uppercase()
        });
        // Keeps the numbers apart, whatever separates the cells.
        rows.iter_mut()
            .filter(|row| row[0].parse::<u8>().is_ok())
            .for_each(|row| *row = vec![row.join(" ")]);
        let text = messy(&mut rng, &rows);
        assert_eq!(text.parse::<Labyrinth>(), clean.parse(), "{text:?}");
        assert_eq!(
            theseus::parse_all(&format!("{text}\n{text}")).map(|cases| cases.len()),
            Ok(2),
            "{text:?}"
        );
    }
}

#[test]
fn mess_does_not_change_a_board_and_its_goal() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..2000 {
        let rows = rng.usize(3..7);
        let cols = rng.usize(3..9);
        let board = Tray::random(&mut rng, rows, cols, rows * cols / 5);
        let [board, goal] = [board.to_string(), board.showing(|name| name < 'C').to_string()];
        let messy_board = messy(&mut rng, &cells(&board));
        let messy_goal = messy_below("", &mut rng, &cells(&goal));
        let clean = blocks::Puzzle::parse(&board, &goal);
        assert_eq!(
            blocks::Puzzle::parse(&messy_board, &messy_goal),
            clean,
            "{messy_board:?} {messy_goal:?}"
        );
        assert_eq!(
            format!("{messy_board}\nGoal:\n{messy_goal}").parse(),
            clean,
            "{messy_board:?} {messy_goal:?}"
        );
    }
}

#[test]
fn boards_from_programs_and_spreadsheets_are_read() {
    let classic = CLASSIC.parse::<huarong::Puzzle>().unwrap().start();
    for text in [
        "HAAIHAAIJBBKJNOKP@@Q",
        "HAAI HAAI JBBK JNOK P__Q",
        "[\"HAAI\", \"HAAI\", \"JBBK\", \"JNOK\", \"P..Q\"]",
        "board = [\n  [2, 1, 1, 3],\n  [2, 1, 1, 3],\n  [4, 5, 5, 6],\n  [4, 7, 8, 6],\n  [9, -1, -1, 10],\n]",
        "int b[5][4] = {{2,1,1,3},{2,1,1,3},{4,5,5,6},{4,7,8,6},{9,0,0,10}}; // classic",
        "[2, 1, 1, 3, 2, 1, 1, 3, 4, 5, 5, 6, 4, 7, 8, 6, 9, 0, 0, 10]",
        "02 01 01 03/02 01 01 03/04 05 05 06/04 07 08 06/09 00 00 10",
        "H,A,A,I\nH,A,A,I\nJ,B,B,K\nJ,N,O,K\nP,,,Q",
        "Level 1,,,\n,,,\nH,A,A,I\nH,A,A,I\nJ,B,B,K\nJ,N,O,K\nP,,,Q\n,,,",
        "\"H\";\"A\";\"A\";\"I\"\n\"H\";\"A\";\"A\";\"I\"\n\"J\";\"B\";\"B\";\"K\"\n\"J\";\"N\";\"O\";\"K\"\n\"P\";\"\";\"\";\"Q\"",
        "\tH\tA\tA\tI\n\tH\tA\tA\tI\n\tJ\tB\tB\tK\n\tJ\tN\tO\tK\n\tP\t\t\tQ",
        "|H|A|A|I|\n|H|A|A|I|\n|J|B|B|K|\n|J|N|O|K|\n|P| | |Q|",
        "HAaI\nHaAI\nJBBK\nJNOK\nP..Q",
        "^11^/V11V/^<>^/V22V/2..2",
        "　張曹曹馬\n　张曹曹马\n　趙關關黃\n　趙兵兵黃\n　兵　　兵　",
        "张　曹　曹　马\n张　曹　曹　马\n赵　关　关　黄\n赵　卒　卒　黄\n卒　　　　　卒",
        "张飞 曹操 曹操 马超\n张飞 曹操 曹操 马超\n赵云 关羽 关羽 黄忠\n赵云 小兵 小兵 黄忠\n小兵 空格 空格 小兵",
        "0x1a9bf0c",
    ] {
        assert_eq!(
            text.parse::<huarong::Puzzle>().map(|puzzle| puzzle.start()),
            Ok(classic),
            "{text}"
        );
    }
    let edges = ",A,A,\n,A,A,\n,,,\nB,,,\n,,,C".parse::<huarong::Puzzle>();
    assert_eq!(edges, ".AA./.AA./..../B.../...C".parse());
    assert_eq!(
        blocks::Puzzle::parse("1,2\n,3", "1,2\n3,"),
        blocks::Puzzle::parse("12/.3", "12/3.")
    );
}

#[test]
fn labyrinths_may_be_laid_out_as_loosely_as_a_judge_reads_them() {
    let clean: Labyrinth = "2 3\n<><\n><>\n1 1\n2 1".parse().unwrap();
    for text in [
        "2 3 <>< ><> 1 1 2 1",
        "2\n3\n<><\n><>\n1\n1\n2\n1",
        "1\n2 3\n<><\n><>\n(1, 1)\n(2, 1) # the Minotaur",
        "676 D\n-----\n2 3\n<><\n><>\n1 1\n2 1",
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn no_text_causes_a_panic_and_what_is_read_prints_back() {
    const SCRAPS: &[&str] = &[
        "{\"board\": ",
        "}",
        "=",
        ":",
        "-",
        "|",
        "\n,,\n",
        "\nStart\n",
        "\ntitle: ",
        "\nformat: 3\n",
        "\nsize: 2\n",
        "0",
        "1",
        "2",
        "7",
        "10",
        "A",
        "a",
        "o",
        "x",
        "v",
        "<",
        "+",
        "*",
        "#",
        ".",
        "曹",
        "羽",
        "卒",
        " ",
        "\t",
        "\u{3000}",
        ",",
        "/",
        "//",
        "\n",
        "\n\n",
        "\r",
        "[",
        "]",
        "\"",
        "\0",
        "\u{301}",
        "🙂",
        "\ngoal:",
        "\nnames: \"",
        "99999999999999999999",
    ];
    let others = [
        "2 3\n<><\n><>\n1 1\n2 1\n",
        "AB.\n.#.\n\nBA.\n...",
        "A,,\n,,\ngoal:\n,,A\n,,",
        "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM",
        "Easy\n413\n725\n086\n\nLevel 2\npar: 3\nAB.\n..C\n# goal\n.BA\n...\n1A9BF0C00",
        r#"[{"name": "\u6a2a", "goal": ["..A"], "start": [["A", null, ""]]}]"#,
        "+---+---+\n|*A   A |\n+---+---+\n| B | . |\n+---+---+\ngoal:\n..\n.B",
        "",
    ];
    let seeds: Vec<String> = SPELLINGS
        .iter()
        .map(|(_, text)| text.replace('/', "\n"))
        .chain(others.map(String::from))
        .collect();
    let mut rng = Rng::with_seed(4);
    for seed in seeds.iter().cycle().take(20_000) {
        let mut parts: Vec<String> = seed.chars().map(String::from).collect();
        for _ in 0..rng.usize(1..5) {
            let at = rng.usize(..=parts.len());
            let scrap = rng.choice(SCRAPS).unwrap().repeat(rng.usize(..3));
            parts.splice(at..parts.len().min(at + rng.usize(..3)), [scrap]);
        }
        let text = parts.concat();
        let lines = 2 + text.matches(['\n', '\r']).count();
        macro_rules! check {
            ($read:expr) => {
                match $read {
                    Ok(puzzle) => assert_eq!(puzzle.to_string().parse(), Ok(puzzle), "{text:?}"),
                    Err(error) => {
                        assert!(
                            (1..=lines).contains(&error.line()) && error.column() > 0,
                            "{text:?} {error}"
                        )
                    }
                }
            };
        }
        check!(text.parse::<huarong::Puzzle>());
        check!(text.parse::<blocks::Puzzle>());
        check!(blocks::Puzzle::parse(&text, &text));
        check!(text.parse::<Labyrinth>());
        check!(blocks::parse_levels(&text).map(|mut levels| levels.remove(0).into_puzzle()));
        check!(huarong::parse_all(&text).map(|mut layouts| layouts.remove(0)));
    }
}
