use crate::plain::tray::{METRICS, Rules, Tray};
use fastrand::Rng;
use puzzle_search::blocks::{self, Metric, Puzzle};
use puzzle_search::{DistanceTable, Search, SearchError, SearchProblem, Solution, StopReason, audit, bfs};
use std::collections::HashSet;

fn puzzle(board: &Tray, goal: &Tray, rules: Rules) -> Puzzle {
    let puzzle = Puzzle::parse(&board.to_string(), &goal.to_string())
        .unwrap()
        .with_metric(rules.metric);
    if rules.lengthwise {
        puzzle.lengthwise_only()
    } else {
        puzzle
    }
}

fn random_rules(rng: &mut Rng) -> Rules {
    Rules {
        metric: METRICS[rng.usize(..3)],
        lengthwise: rng.usize(..5) == 0,
    }
}

/// The classics are as Jim Storer's puzzle pages give them, and Rush Hour is from Michael Fogleman's database.
#[test]
fn published_puzzles_take_their_published_moves() {
    for (board, goal, lengthwise, counts) in [
        (
            "AABB/AACC/DE../FGHH/FGII",
            "..../..../..../AA../AA..",
            false,
            [59, 62, 83],
        ),
        (
            "BAAC/DAAE/DF.E/GF.H/IIJJ",
            "..../..../..../.AA./.AA.",
            false,
            [99, 111, 131],
        ),
        (
            "BBBAA/CCDDA/EFFGG/EEHHH/..I..",
            "...AA/...EA/...EE/...../.....",
            false,
            [23, 26, 36],
        ),
        (
            "GBB.L./GHI.LM/GHIAAM/CCCK.M/..JKDD/EEJFF.",
            "....../....../....AA/....../....../......",
            true,
            [51, 51, 81],
        ),
    ] {
        for (metric, steps) in METRICS.into_iter().zip(counts) {
            let board = Tray::new(board);
            let goal = Tray::new(goal);
            let rules = Rules { metric, lengthwise };
            let solution = blocks::solve(&puzzle(&board, &goal, rules)).unwrap().unwrap();
            assert_eq!(solution.steps(), steps, "{board} in {metric}");
            board.replay(solution.moves(), &goal, rules);
        }
    }
}

#[test]
fn small_random_puzzles_agree_with_a_plain_search_and_pass_the_audit() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let rows = rng.usize(1..=3);
        let cols = rng.usize(2..=4);
        let rules = random_rules(&mut rng);
        let board = Tray::random(&mut rng, rows, cols, 3);
        let wander = |tray: Tray, _| {
            rng.choice(tray.moves(Rules::free(Metric::Piece)))
                .map_or(tray, |(_, next)| next)
        };
        let end = (0..12).fold(board.clone(), wander);
        let last_shown = rng.char('A'..='C');
        let goal = end.showing(|name| name <= last_shown);

        if goal.names().is_empty() {
            continue;
        }
        let puzzle = puzzle(&board, &goal, rules);
        let expected = board.fewest_moves(&goal, rules);
        for found in [blocks::solve(&puzzle).unwrap(), bfs(&puzzle).unwrap()] {
            assert_eq!(found.as_ref().map(Solution::steps), expected, "{puzzle}");
            found.inspect(|solution| board.replay(solution.moves(), &goal, rules));
        }
        assert!(audit(&puzzle, 10_000).unwrap().is_complete());
    }
}

#[test]
fn the_moves_on_large_boards_are_those_of_a_plain_grid() {
    let mut rng = Rng::with_seed(2);
    for (rows, cols, pieces) in [
        (8, 8, 22),
        (5, 13, 16),
        (9, 9, 17),
        (16, 16, 50),
        (1, 256, 40),
        (256, 1, 3),
    ]
    .repeat(4)
    {
        let mut board = Tray::random(&mut rng, rows, cols, pieces);
        let rules = random_rules(&mut rng);
        let first = puzzle(&board, &board.showing(|name| name == 'A'), rules);
        let mut now = first.clone();
        for _ in 0..3 {
            let mut ours = Vec::new();
            first.successors(&now.start(), |mv, next| ours.push((mv, next)));
            let plain = board.moves(rules);
            assert_eq!(ours.len(), plain.len(), "{now}");
            assert_eq!(
                ours.iter().map(|pair| pair.0).collect::<HashSet<_>>(),
                plain.iter().map(|pair| pair.0).collect()
            );
            let Some((mv, next)) = rng.choice(plain) else { break };
            let played = now.play(mv).unwrap();
            assert!(ours.contains(&(mv, played.start())));
            assert_eq!(now.at(&played.start()).as_ref(), Some(&played));
            now = played;
            board = next;
        }
    }
}

#[test]
fn pieces_and_mirror_images_are_merged_only_where_nothing_tells_them_apart() {
    for (board, goal, states) in [
        ("AB./...", "goal: none", 6),
        ("AB./...", "A../...", 30),
        ("AB./...", ".A./...", 16),
        ("AB./...", "A.B/...", 17),
        ("AB./..#", ".A./...", 20),
        ("A../.../...", ".../.A./...", 4),
    ] {
        let puzzle = Puzzle::parse(board, goal).unwrap();
        assert!(audit(&puzzle, 1000).is_ok());
        assert_eq!(DistanceTable::build(&puzzle).unwrap().state_count(), states, "{puzzle}");
    }
}

#[test]
fn a_space_that_outgrows_its_limit_stops() {
    let puzzle = Puzzle::parse("XWVUT/FGHIJ/KLMNO/PQRSE/DCAB.", "ABCDE/FGHIJ/KLMNO/PQRST/UVWX.").unwrap();
    assert_eq!(
        Search::new(&puzzle).max_memory(4 << 20).astar(),
        Err(SearchError::Stopped(StopReason::MemoryLimit))
    );
}

#[test]
fn a_position_of_another_puzzle_is_no_board() {
    let large = Puzzle::parse(
        "BACDEa/FGHIJb/KLMNOc/PQRSTd/UVWX.e",
        "A...../....../....../....../......",
    )
    .unwrap();
    let small = Puzzle::parse("..A", "A..").unwrap();
    assert_eq!((small.at(&large.start()), large.at(&small.start())), (None, None));
    assert_eq!(DistanceTable::build(&small).unwrap().distance(&large.start()), None);
    large.successors(&large.canonical(small.start()), |mv, _| panic!("{mv}"));
}

#[test]
fn rush_hour_reads_as_its_database_writes_it() {
    const LINE: &str = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM";
    let pictures = (
        "IBB#../I..LDD/JAAL../J.KEEM/FFK..M/GGHHHM",
        "....../....../....AA/....../....../......",
    );
    let expected = Puzzle::parse(pictures.0, pictures.1).unwrap().lengthwise_only();
    let rows = LINE
        .as_bytes()
        .chunks(6)
        .map(|row| String::from_utf8_lossy(row))
        .collect::<Vec<_>>()
        .join("\n");
    for text in [
        LINE,
        &format!("60 {LINE} 2332\n"),
        &format!("Level 1\n{rows}"),
        &LINE.to_uppercase(),
        pictures.0,
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&expected), "{text}");
    }
    for goal in ["", pictures.1, "ooooooooooooooooAAoooooooooooooooooo"] {
        assert_eq!(Puzzle::parse(LINE, goal).as_ref(), Ok(&expected), "{goal}");
    }
    assert_eq!(LINE.to_lowercase().parse::<Puzzle>().unwrap().start(), expected.start());
}
