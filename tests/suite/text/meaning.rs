//! Text is read as the puzzle that was meant, or refused.

use crate::plain::tray::{CLASSIC, Tray};
use fastrand::Rng;
use puzzle_search::blocks::{self, Builder, ParseErrorKind as Kind, Puzzle};
use puzzle_search::grid::Cell;
use puzzle_search::sliding::{Board, Metric, Piece};
use puzzle_search::{SearchProblem, huarong};

const ALPHABETS: [&str; 7] = [
    "ABCDEFGHXO",
    "AbcdEfghKlxo",
    "鼠牛虎兔龙蛇马羊猴鸡",
    "ЖабвгДежзи",
    "ABCdef1230",
    "一二三四甲乙曹日月山",
    "123456789",
];
const TITLES: [&str; 12] = [
    "",
    "",
    "",
    "Easy\n",
    "Level 12\n",
    "第三关\n",
    "# by me\n",
    "Hard\n\n",
    "// a note\n",
    "Puzzle 7\n====\n",
    "No 1\n",
    "```\n",
];
const RUSH: &str = "FBBCC./F.G.../AAG.../.DD.../.EE.../......";

fn decorated(rng: &mut Rng, rows: &[Vec<char>], title: &str) -> String {
    let joined = |gap: &str| -> Vec<String> {
        rows.iter()
            .map(|row| row.iter().map(char::to_string).collect::<Vec<_>>().join(gap))
            .collect()
    };
    let each = |gap, left: &str, right: &str| {
        joined(gap)
            .iter()
            .map(|row| [left, row, right].concat())
            .collect::<Vec<_>>()
    };
    let cols = rows[0].len();
    let body = match rng.usize(..8) {
        0 => format!("┌{0}┐\n{1}└{0}┘", "─".repeat(cols), each("", "│", "│\n").concat()),
        1 => {
            let mut lines = each(" | ", "| ", " |");
            lines.insert(1, "|---".repeat(cols) + "|");
            lines.join("\n")
        }
        2 => format!("[{}]", each("\", \"", "[\"", "\"]").join(", ")),
        3 => format!("[\n{}\n]", each("\",\n    \"", "  [\n    \"", "\"\n  ]").join(",\n")),
        4 => joined(" ").join("\n"),
        5 => joined("").join("/"),
        _ => joined("").join("\n"),
    };
    format!("{title}{body}\n")
}

fn geometry(board: &Board) -> impl PartialEq + std::fmt::Debug + use<> {
    let cells = |pieces: &[Piece]| pieces.iter().map(|piece| piece.cells().to_vec()).collect::<Vec<_>>();
    (
        board.rows(),
        board.cols(),
        board.walls().to_vec(),
        cells(board.pieces()),
        cells(&board.goal()),
    )
}

#[test]
fn a_board_in_any_alphabet_with_any_decoration_is_itself_or_refused() {
    let mut rng = Rng::with_seed(1);
    let mut refused = 0;
    for _ in 0..6000 {
        let rows = rng.usize(2..6);
        let cols = rng.usize(2..7);
        let pieces = rng.usize(1..8);
        let board = Tray::random(&mut rng, rows, cols, pieces);
        let goal = board.showing(|name| name < 'D');
        if board.cells_of('.').is_empty() || board.names().is_empty() {
            continue;
        }
        let mut letters: Vec<char> = rng.choice(ALPHABETS).unwrap().chars().collect();
        rng.shuffle(&mut letters);
        let spelled = |tray: &Tray| -> Vec<Vec<char>> {
            let spell = |&c: &char| {
                if c.is_alphabetic() {
                    letters[c as usize - 'A' as usize]
                } else {
                    c
                }
            };
            tray.0.iter().map(|row| row.iter().map(spell).collect()).collect()
        };
        let title = rng.choice(TITLES).unwrap();
        // A goal takes no title, so a text with two must be refused. It is not counted.
        let second_title = if rng.usize(..10) == 0 { title } else { "" };
        let start = decorated(&mut rng, &spelled(&board), title);
        let text = format!("{start}goal:\n{}", decorated(&mut rng, &spelled(&goal), second_title));
        let meant = Puzzle::parse(&board.to_string(), &goal.to_string()).unwrap();
        match text.parse::<Puzzle>() {
            Ok(read) => assert_eq!(geometry(read.board()), geometry(meant.board()), "{text}"),
            Err(_) => {
                refused += usize::from(second_title.is_empty() && !letters.contains(&'0') && !letters.contains(&'一'));
            }
        }
    }
    assert!(refused < 150, "{refused}");
}

#[test]
fn a_doubt_is_refused_and_the_named_setting_settles_it() {
    for (text, settled, pieces) in [
        ("0 0 1/. . 1/2 . .\ngoal:\n. . ./. . ./. 0 0", "blank: .", 3),
        ("ABx/CCD\ngoal:\nxAB/CCD", "blank: x", 4),
        ("4 1 2 5 0 3", "size: 2x3", 5),
        ("4137.6528\ngoal:\n12345678.", "size: 3x3", 8),
        ("FBBCC./F.G.../RRG.../.AA.../.EE.../......", "car: R", 7),
        ("Easy\nAB..\n....\ngoal:\nEasy\n..AB\n....", "size: 3x4", 6),
        ("A,,C\n,B,\n,,\ngoal:\n,,A\nB,,\n,,", "size: 3x3", 3),
        ("A-B\nC-D\ngoal:\nB-A\nC-D", "blank: -", 4),
        ("FBBCC./F.G.../AAG.../.XX.../.EE.../......", "car: A", 7),
        (
            "..B.../..B.../XXB.../....../....../......\ngoal: ....../....../....XX/....../....../......",
            "rule: free",
            2,
        ),
    ] {
        let error = text.parse::<Puzzle>().unwrap_err();
        assert!(
            error.kind() == Kind::Ambiguous && error.expected().contains(&settled[..4]),
            "{error}"
        );
        assert_eq!(
            format!("{settled}\n{text}")
                .parse::<Puzzle>()
                .unwrap()
                .board()
                .pieces()
                .len(),
            pieces,
            "{text}"
        );
    }
}

#[test]
fn a_setting_is_applied_or_refused() {
    for setting in [
        "metric = step",
        "Metric:step",
        "\"metric\": \"step\",",
        "metric=step // by cells",
    ] {
        for text in [
            format!("{setting}\nA../...\ngoal:\n..A/..."),
            format!("A../...\ngoal:\n..A/...\n{setting}"),
        ] {
            assert_eq!(text.parse::<Puzzle>().unwrap().board().metric(), Metric::Step, "{text}");
        }
        assert_eq!(
            Puzzle::parse("A./..", &format!("{setting}\n.A/.."))
                .unwrap()
                .board()
                .metric(),
            Metric::Step
        );
    }
    for setting in [
        "metrc: step",
        "metrics = step",
        "count: step",
        "metric step",
        "rules: lengthwise",
        "cra: A",
        "format: 4",
    ] {
        assert_eq!(
            format!("{setting}\n{RUSH}").parse::<Puzzle>().unwrap_err().kind(),
            Kind::BadSetting,
            "{setting}"
        );
        assert_eq!(
            format!("{setting}\n{CLASSIC}")
                .parse::<huarong::Puzzle>()
                .unwrap_err()
                .kind(),
            Kind::BadSetting
        );
    }
    for title in ["Author: A. Nonymous", "card: 12", "name: Classic", "Moves: 81"] {
        assert_eq!(format!("{title}\n{RUSH}").parse::<Puzzle>(), RUSH.parse(), "{title}");
    }
}

#[test]
fn tiles_need_no_goal() {
    let meant = Puzzle::parse("413/7.6/528", "123/456/78.");
    for text in [
        "4 1 3\n7 0 6\n5 2 8",
        "3\n 4  1  3\n 7  0  6\n 5  2  8",
        "3 3\n413\n796\n528",
        "3\n4 1 3 7 0 6 5 2 8",
        "[4,1,3,7,null,6,5,2,8]",
        "413/7x6/528",
        "413\n706\n528\n\n123\n456\n780",
    ] {
        assert_eq!(text.parse(), meant, "{text}");
    }
    let hundred: Vec<String> = (1..=100).map(|tile| format!("{:3}", tile % 100)).collect();
    let rows: Vec<String> = hundred.chunks(10).map(<[String]>::concat).collect();
    assert!(
        format!("10\n{}", rows.join("\n"))
            .parse::<Puzzle>()
            .unwrap()
            .board()
            .is_solved()
    );
    assert_eq!("2 2\n1 2\n0 3".parse(), Puzzle::parse("12/.3", "12/3."));
    let error = "1 2 3\n4 0 4\n7 8 6".parse::<Puzzle>().unwrap_err();
    assert!(
        error.kind() == Kind::BadTile && error.found().contains("'4'") && error.expected().contains("5 is missing")
    );
    assert!("4\n1 2 3\n4 0 5".parse::<Puzzle>().is_err());
}

#[test]
fn the_main_car_is_the_plausible_one() {
    let goal_of = |text: &str| {
        text.parse::<Puzzle>()
            .map(|puzzle| puzzle.board().goal()[0].name().to_owned())
            .ok()
    };
    for (text, car) in [
        ("FBBCC./F.G.../XXG.../.AA.../.OOO../......", Some("X")),
        ("FBBCC./F.G.../AAG.../.XX.../.EE.../......", None),
        ("fbbcc./f.g.../xxg.../.aa.../.ooo../......", Some("x")),
        ("ooooooooooooxxAAoooooooooooooooooooo", Some("A")),
        ("AA../...B/...B/....", Some("A")),
        ("AAX.../..X.../.B..../.BCCC./.DDD../......", None),
        ("....../....../AA.XX./....../....../......", None),
        ("....../....../AA.RR./....../....../......", None),
    ] {
        assert_eq!(goal_of(text).as_deref(), car, "{text}");
    }
}

#[test]
fn lists_are_read_level_by_level() {
    let line = RUSH.replace('/', "");
    let rows = RUSH.replace('/', "\n");
    for (text, count) in [
        (format!("My levels\n\n{line}\n{line}\n"), 2),
        (format!("04 {line} 37\n").repeat(3), 3),
        (format!("Level 1\n{rows}\nLevel 2\n{rows}"), 2),
        (format!("{rows}\n\n{rows}\n\n\n{rows}"), 3),
        (format!("{}\n", RUSH.parse::<Puzzle>().unwrap()).repeat(2), 2),
    ] {
        assert_eq!(
            blocks::parse_all(&text),
            Ok(vec![RUSH.parse().unwrap(); count]),
            "{text}"
        );
        assert!(text.parse::<Puzzle>().is_err(), "{text}");
    }
    let metrics = |text: String| {
        blocks::parse_all(&text)
            .unwrap()
            .iter()
            .map(|level| level.board().metric())
            .collect::<Vec<_>>()
    };
    assert_eq!(metrics(format!("metric: step\n\n{rows}\n\n{rows}")), [Metric::Step; 2]);
    assert_eq!(
        metrics(format!("{rows}\n\nmetric: step\n{rows}")),
        [Metric::Piece, Metric::Step]
    );
    assert_eq!(
        blocks::parse_all(&format!("{line}\n{line}\n{}", line.replace('D', "?")))
            .unwrap_err()
            .line(),
        3
    );
    assert_eq!(
        blocks::parse_all("413\n706\n528\n\n123\n406\n758").unwrap_err().kind(),
        Kind::Ambiguous
    );
    assert_eq!(
        blocks::parse_all("Level 1\n413\n706\n528\n\nLevel 2\n123\n406\n758").map(|all| all.len()),
        Ok(2)
    );
    assert!(
        format!("{CLASSIC}\n\nHAAI/HAAI/PBBQ/JNOK/J..K")
            .parse::<Puzzle>()
            .is_err()
    );
}

#[test]
fn a_list_of_blocks_is_sent_to_the_builder() {
    for text in [
        "5 4\n2 1 0 0\n2 2 0 1\n1 1 4 0",
        "car,orientation,col,row,length\nA,H,2,1,3\nX,H,1,3,2",
    ] {
        assert_eq!(text.parse::<Puzzle>().unwrap_err().kind(), Kind::BlockList, "{text}");
        assert_eq!(
            text.parse::<huarong::Puzzle>().unwrap_err().kind(),
            Kind::BlockList,
            "{text}"
        );
    }
}

#[test]
fn a_drawing_reads_back_in_every_notation() {
    for (_, text) in super::notations::SPELLINGS {
        let puzzle: huarong::Puzzle = text.parse().unwrap();
        for drawing in [puzzle.board().to_string(), format!("{:#}", puzzle.board())] {
            assert_eq!(drawing.parse().as_ref(), Ok(&puzzle), "{drawing}");
        }
    }
    let gated = Puzzle::parse("gates: 1,1\nA=#/BB.", "..#/..A").unwrap();
    assert_eq!(Puzzle::parse(&gated.board().to_string(), "..#/..A"), Ok(gated));
}

#[test]
fn a_drawing_with_a_damaged_line_is_itself_or_refused() {
    let mut read = 0;
    for board in ["2113/2113/4556/4786/9...", "A1../A1B./.CB2/.C.2"] {
        let puzzle = Puzzle::parse(board, "goal: none").unwrap();
        let drawing = puzzle.board().to_string();
        for at in drawing.match_indices('+').map(|(at, _)| at) {
            let damaged = format!("{}-{}", &drawing[..at], &drawing[at..]);
            if let Ok(other) = Puzzle::parse(&damaged, "goal: none") {
                assert_eq!(other, puzzle, "{damaged}");
                read += 1;
            }
        }
    }
    assert!(read > 10, "{read}");
}

#[test]
fn a_single_column_of_many_pieces_prints_and_parses() {
    let pieces = (0..27).fold(Builder::new(30, 1), |builder, row| {
        builder.piece(format!("p{row}"), [Cell::new(row, 0)])
    });
    let puzzle = pieces.goal("p26", Cell::new(29, 0)).build().unwrap();
    assert_eq!(
        puzzle.to_string().parse::<Puzzle>().map(|read| read.start()),
        Ok(puzzle.start())
    );
}

#[test]
fn no_name_steers_a_terminal() {
    let name = "a\u{202e}\u{1b}[2J\u{2066}";
    let builder = Builder::new(1, 3)
        .piece(name, [Cell::new(0, 0)])
        .goal(name, Cell::new(0, 2));
    let puzzle = builder.clone().build().unwrap();
    let moves = puzzle.board().moves();
    for shown in [
        puzzle.to_string(),
        puzzle.board().to_string(),
        puzzle.board().narrate(&moves[..1]).unwrap(),
        builder.piece(name, [Cell::new(0, 1)]).build().unwrap_err().to_string(),
        format!("metric: {name}\nA.").parse::<Puzzle>().unwrap_err().to_string(),
    ] {
        assert!(!shown.contains(['\u{202e}', '\u{1b}', '\u{2066}']), "{shown:?}");
    }
}
