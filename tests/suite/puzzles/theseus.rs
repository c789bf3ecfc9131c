use crate::plain::maze::{GLYPHS, Maze};
use fastrand::Rng;
use puzzle_search::grid::{Cell, Direction};
use puzzle_search::theseus::{self, BuildError, Doors, Labyrinth, MAX_SIDE, Position};
use puzzle_search::{Solution, astar, audit, bfs};

fn check(maze: &Maze, turns: u8) {
    let labyrinth: Labyrinth = maze.text().parse().unwrap();
    let expected = maze.fewest_minutes(0);
    for found in [
        theseus::solve(&labyrinth),
        bfs(&labyrinth).unwrap(),
        astar(&labyrinth).unwrap(),
    ] {
        assert_eq!(found.as_ref().map(Solution::steps), expected, "{}", maze.text());
        found.inspect(|solution| maze.replay(0, solution));
    }
    let turned = theseus::solve_from(
        &labyrinth,
        Position::new(Cell::new(maze.start.0, maze.start.1), turns).unwrap(),
    );
    assert_eq!(
        turned
            .inspect(|solution| maze.replay(turns, solution))
            .map(|s| s.steps()),
        maze.fewest_minutes(turns)
    );
}

#[test]
fn the_contests_samples_have_no_solution_and_take_four_minutes() {
    let cases = theseus::parse_all("2 2\n+*\n*U\n1 1\n2 2\n2 3\n<><\n><>\n1 1\n2 1\n1 1\n*\n1 1\n1 1").unwrap();
    assert_eq!(
        cases
            .iter()
            .map(|case| theseus::solve(case).map(|s| s.steps()))
            .collect::<Vec<_>>(),
        [None, Some(4), Some(0)]
    );
}

#[test]
fn the_kernel_and_the_drivers_agree_with_the_rules_across_tile_edges() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1200 {
        let [rows, cols] = [(); 2].map(|()| rng.choice([1, 2, 7, 8, 9, 15, 16, 17, 24, 33]).unwrap());
        let glyphs = rng
            .choice([GLYPHS, "+LRUD", "^>v<", "-|", "++*", "+++++*-", "+"])
            .unwrap();
        check(&Maze::random(&mut rng, rows, cols, glyphs), rng.u8(1..4));
    }
}

#[test]
fn long_and_winding_labyrinths_agree_too() {
    let mut rng = Rng::with_seed(2);
    for (rows, cols, glyphs) in [
        (1, MAX_SIDE, "+LRUD"),
        (MAX_SIDE, 2, "+LRUD-"),
        (200, 200, GLYPHS),
        (250, 150, "+++++***"),
    ] {
        check(&Maze::random(&mut rng, rows, cols, glyphs), 2);
    }
    let mut snake = Maze::random(&mut rng, 61, 61, "+++L");
    for (row, col) in (1..61).step_by(2).flat_map(|row| (0..60).map(move |col| (row, col))) {
        snake.rows[row][col + row / 2 % 2] = '*';
    }
    snake.start = (60, 60);
    snake.target = (0, 30);
    assert!(snake.fewest_minutes(0) > Some(1700));
    check(&snake, 1);
}

#[test]
fn a_labyrinth_passes_the_audit() {
    let labyrinth: Labyrinth = Maze::random(&mut Rng::with_seed(3), 20, 30, "+LRUD-^")
        .text()
        .parse()
        .unwrap();
    assert!(audit(&labyrinth, 10_000).unwrap().is_complete());
}

#[test]
fn every_glyph_turns_into_a_glyph() {
    let turned: String = GLYPHS
        .chars()
        .map(|glyph| Doors::from_glyph(glyph).unwrap().rotated(1).glyph())
        .collect();
    assert_eq!(turned, "+|->v^<UDRL*");
    assert_eq!(Doors::only(Direction::Up).rotated(255), Doors::only(Direction::Left));
    assert_eq!([' ', '?', 'é'].map(Doors::from_glyph), [None; 3]);
}

#[test]
fn building_makes_the_checks_of_parsing() {
    let home = Cell::new(0, 0);
    let away = Cell::new(0, 2);
    let row = vec![Doors::ALL; 2];
    let build = |rows: &[Vec<Doors>], start, target| Labyrinth::new(rows.to_vec(), start, target);
    assert_eq!(build(&[], home, home), Err(BuildError::BadSize));
    assert_eq!(build(&[vec![]], home, home), Err(BuildError::BadSize));
    assert!(matches!(
        build(&[row.clone(), vec![]], home, home),
        Err(BuildError::RaggedRow { row: 1, cols: 2, .. })
    ));
    assert_eq!(
        build(std::slice::from_ref(&row), away, home),
        Err(BuildError::StartOutside(away))
    );
    assert_eq!(
        build(std::slice::from_ref(&row), home, away),
        Err(BuildError::TargetOutside(away))
    );
    assert_eq!(
        Labyrinth::new([std::iter::repeat(Doors::ALL)], home, home),
        Err(BuildError::BadSize)
    );
    assert_eq!(
        Labyrinth::new(std::iter::repeat(row.clone()), home, home),
        Err(BuildError::BadSize)
    );

    let labyrinth = build(&[row], home, home).unwrap();
    assert_eq!(Ok(&labyrinth), "1 2\n++\n1 1\n1 1".parse().as_ref());
    assert_eq!(theseus::solve_from(&labyrinth, Position::new(away, 0).unwrap()), None);
}

#[test]
fn astar_expands_only_its_path_across_an_open_floor() {
    let floor = Labyrinth::new(
        vec![vec![Doors::ALL; 2000]; 2000],
        Cell::new(0, 0),
        Cell::new(1999, 1999),
    )
    .unwrap();
    let mut search = puzzle_search::Search::new(&floor);
    assert_eq!(
        (search.astar().unwrap().unwrap().steps(), search.stats().expanded()),
        (3998, 3998)
    );
}

#[test]
fn playing_allows_just_the_moves_of_the_search() {
    use puzzle_search::{SearchProblem, theseus::Move};
    let mut rng = Rng::with_seed(8);
    let labyrinth: Labyrinth = Maze::random(&mut rng, 6, 7, GLYPHS).text().parse().unwrap();
    for (at, turns) in (0..42).flat_map(|at| (0..4).map(move |turns| (at, turns))) {
        let position = theseus::Position::new(puzzle_search::grid::Cell::new(at / 7, at % 7), turns).unwrap();
        let mut listed = Vec::new();
        labyrinth.successors(&position, |mv, next| listed.push((mv, next)));
        let all = puzzle_search::grid::Direction::ALL
            .map(Move::Walk)
            .into_iter()
            .chain([Move::Rotate]);
        assert_eq!(
            all.filter_map(|mv| Some((mv, labyrinth.play(position, mv).ok()?)))
                .collect::<Vec<_>>(),
            listed
        );
    }
}

#[test]
fn the_kernel_obeys_each_limit() {
    use puzzle_search::{SearchError, StopReason};
    let labyrinth: Labyrinth = Maze::random(&mut Rng::with_seed(9), 200, 200, "+LRUD")
        .text()
        .parse()
        .unwrap();
    let flag = std::sync::atomic::AtomicBool::new(true);
    let solver = theseus::Solver::new();
    for (limited, reason) in [
        (solver.max_memory(5000), StopReason::MemoryLimit),
        (solver.timeout(std::time::Duration::ZERO), StopReason::Timeout),
        (solver.cancel_on(&flag), StopReason::Cancelled),
    ] {
        assert_eq!(limited.solve(&labyrinth), Err(SearchError::Stopped(reason)));
    }
    // What the manual states: a byte for each cell, and a kilobyte for each row and column.
    assert_eq!(
        solver.max_memory(200 * 200 + 400 * 1000).solve(&labyrinth),
        Ok(theseus::solve(&labyrinth))
    );
}
