use crate::plain::maze::{GLYPHS, Maze};
use crate::plain::tray::{CLASSIC, METRICS, Tray};
use fastrand::Rng;
use puzzle_search::huarong::{Exit, Notation, ParseErrorKind, Puzzle, Shape};
use puzzle_search::theseus::Labyrinth;
use puzzle_search::{SearchProblem, blocks};

pub const SPELLINGS: [(Notation, &str); 8] = [
    (Notation::Letters, CLASSIC),
    (Notation::Numbers, "2 1 1 3/2 1 1 3/4 5 5 6/4 7 8 6/9 0 0 10"),
    (Notation::Arrows, "^11^/v11v/^<>^/v22v/2..2"),
    (Notation::Sevens, "2113/2113/4665/4775/7007"),
    (Notation::Shapes, "3113/3113/3223/3443/4004"),
    (Notation::Chinese, "张曹曹马/张曹曹马/赵关关黄/赵卒卒黄/卒空空卒"),
    (Notation::ChineseNames, "张曹曹马/飞操操超/赵关羽黄/云卒卒忠/卒空空卒"),
    (Notation::Code, "1A9BF0C00"),
];

#[test]
fn every_notation_spells_the_classic_layout_and_writes_it_back() {
    let classic: Puzzle = CLASSIC.parse().unwrap();
    for (notation, text) in SPELLINGS {
        let puzzle: Puzzle = text.parse().unwrap();
        assert_eq!(
            (puzzle.start(), Puzzle::parse_as(text, notation).as_ref()),
            (classic.start(), Ok(&puzzle))
        );
        assert_eq!(puzzle.to_notation(notation).unwrap(), text.replace('/', "\n") + "\n");
    }
    let names = SPELLINGS[5]
        .1
        .parse::<Puzzle>()
        .unwrap()
        .to_notation(Notation::ChineseNames)
        .unwrap();
    assert_eq!(names.trim().replace('\n', "/"), SPELLINGS[6].1);
}

#[test]
fn any_layout_survives_any_notation_that_can_hold_it() {
    let mut rng = Rng::with_seed(1);
    for round in 0..400 {
        let metric = METRICS[round % 3];
        let exit = [Exit::Middle, Exit::Left][round % 2];
        let tray = Tray::huarong(&mut rng, [2, 0, 1, 4, 9, 13, 16][round % 7]);
        let puzzle = tray
            .to_string()
            .parse::<Puzzle>()
            .unwrap()
            .with_metric(metric)
            .with_exit(exit);
        let generals = puzzle
            .board()
            .pieces()
            .iter()
            .filter(|piece| piece.cells().len() == 2)
            .count();
        for &notation in Notation::ALL {
            let Ok(text) = puzzle.to_notation(notation) else {
                assert!(generals > 5 && matches!(notation, Notation::Sevens | Notation::ChineseNames));
                continue;
            };
            for read in [text.parse(), Puzzle::parse_as(&text, notation)].map(|read| read.expect(&text)) {
                assert_eq!(
                    (read.start(), read.board().metric(), read.exit()),
                    (puzzle.start(), metric, exit),
                    "{text}"
                );
                assert_eq!(read.to_string().parse(), Ok(read), "{text}");
            }
        }
    }
}

#[test]
fn readings_that_differ_are_refused_by_name() {
    for (text, names) in [
        ("2113/2113/4665/4775/0000", ["sevens", "numbers"]),
        ("0110/0110/0220/0440/0000", ["shapes", "numbers"]),
        (".11./.11./.22./..../....", ["arrows", "shapes"]),
        (
            "空曹曹空/空曹曹空/空关羽空/空空空空/空空空空",
            ["chinese-names", "chinese,"],
        ),
    ] {
        let error = text.parse::<Puzzle>().unwrap_err();
        assert_eq!(error.kind(), ParseErrorKind::Ambiguous);
        assert!(
            names.iter().all(|name| error.found().contains(name)) && error.expected().contains("notation:"),
            "{error}"
        );
        let [first, second] = names.map(|name| format!("notation: {name}\n{text}").parse::<Puzzle>().unwrap().start());
        assert_ne!(first, second);
    }
}

#[test]
fn neighbouring_soldiers_stay_two_pieces() {
    for text in [
        "曹曹卒卒/曹曹兵兵/..../..../....",
        "1122/11^./..v./2.../....",
        "AAZz/AAbB/..../..../....",
    ] {
        assert_eq!(text.parse::<Puzzle>().unwrap().board().pieces().len(), 5, "{text}");
    }
}

pub const AWKWARD_NAMES: [&str; 16] = [
    "",
    " ",
    "A",
    "a",
    "0",
    "7",
    "10",
    ".",
    "#",
    "曹操",
    "卒",
    "Cao Cao",
    "<b>&amp;\"'",
    "a\nb\r\0",
    "\\u{41} // #",
    "\u{feff}🙂",
];

#[test]
fn printing_then_parsing_is_the_identity_whatever_the_names() {
    let mut rng = Rng::with_seed(2);
    for round in 0..500 {
        let lettered: Puzzle = Tray::huarong(&mut rng, 2 + round % 15).to_string().parse().unwrap();
        let pieces = lettered.board().pieces().iter().map(|piece| {
            let shape = match piece.cells() {
                [_] => Shape::Soldier,
                [first, second] if first.row == second.row => Shape::Lying,
                [_, _] => Shape::Standing,
                _ => Shape::CaoCao,
            };
            (
                if rng.bool() {
                    piece.name()
                } else {
                    rng.choice(AWKWARD_NAMES).unwrap()
                },
                shape,
                piece.cells()[0],
            )
        });
        let puzzle = Puzzle::new(pieces).unwrap().with_metric(METRICS[round % 3]);
        assert_eq!(puzzle.to_string().parse().as_ref(), Ok(&puzzle));
        let general = blocks::Puzzle::from(puzzle);
        assert_eq!(general.to_string().parse(), Ok(general));
    }
}

#[test]
fn blocks_and_labyrinths_print_as_they_parse() {
    let mut rng = Rng::with_seed(3);
    for round in 0..400 {
        let rows = rng.usize(1..=16);
        let cols = rng.usize(1..=16);
        let pieces = rng.usize(..50);
        let board = Tray::random(&mut rng, rows, cols, pieces);
        let goal = if board.names().is_empty() {
            "goal: none".into()
        } else {
            board.showing(|name| name < 'D').to_string()
        };
        let puzzle = blocks::Puzzle::parse(&board.to_string(), &goal).unwrap();
        assert_eq!(
            (puzzle.board().rows(), puzzle.board().pieces().len()),
            (rows, board.names().len())
        );
        let puzzle = if round % 2 == 0 {
            puzzle.lengthwise_only()
        } else {
            puzzle
        }
        .with_metric(METRICS[round % 3]);
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle));

        let text = Maze::random(&mut rng, rows, cols, GLYPHS).text();
        assert_eq!(text.parse::<Labyrinth>().unwrap().to_string(), text);
    }
}
