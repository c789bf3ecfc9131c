//! Hard boards through `blocks::Solver`: the best answer after 20 s, proofs within their memory, and 15-puzzles.
//!
//! Each runs once, as it takes seconds or minutes. Words after `--` pick the lines that hold them all, as in
//! `cargo bench --bench hard -- proof Climb`. The Climb puzzles are Minoru Abe's. Pelopones is a level of gnome-klotski,
//! c71 a tray of Berkeley's course, and the Rush Hour boards are the University of Amsterdam's.

use puzzle_search::blocks::{Puzzle, Solver};
use std::time::{Duration, Instant};

/// A name, a board, the rows of its goal with their numbers, and the MiB for a proof if one is in reach.
type Row = (
    &'static str,
    &'static str,
    &'static [(usize, &'static str)],
    Option<usize>,
);

const CLIMB: &[(usize, &str)] = &[(0, "..A.."), (1, ".AAA.")];
const BOARDS: [Row; 7] = [
    ("Climb 12", "##.##/B...C/BDDEC/FDEEG/HHAII/JAAAK", CLIMB, Some(256)),
    (
        "Berkeley c71",
        "AABBCD/AAEECD/FGHI../JKLMMM/NNOPQQ/RROPSS",
        &[(4, "....AA"), (5, "....AA")],
        Some(1024),
    ),
    (
        "Pelopones",
        "#########/#BCCCAAA#/#BCCCADA#/#BEFFGHH#/#..FFGII#/#....JII#/#....JII#/#########",
        &[(5, ".AAA....."), (6, ".A.A.....")],
        Some(2048),
    ),
    (
        "Rush Hour 9x9",
        "car: A\nBBCCD..E./FGGGDHHE./F.IIJK.LL/..MNJKOOO/AAMN...../.P.NQQRRS/TPUUVWWWS/T.XXVYY.S/TZZZV....",
        &[],
        Some(2048),
    ),
    (
        "Climb 15",
        "##.##/B...C/DDEFG/DEEFG/HHIJJ/HHIIJ/KKALL/MAAAN",
        CLIMB,
        Some(2048),
    ),
    (
        "Rush Hour 12x12",
        "car: A\nblank: .\nB.....CDDDEE/B....FC...GH/IIIJJFKLL.GH/MN...OKPPQQ./MNRRROKSSS../MNAATU....../\
         VVVWTUXY.Zaa/bbbWccXY.Zdd/eefgggXhhh.i/..fjjjk.llmi/......k..nmo/.ppqqqkrrnmo",
        &[],
        None,
    ),
    (
        "Climb Pro 24",
        "###.###/BB...CC/DDEEEFF/DDGHHFF/IIGGHJJ/KILMNJO/KPLQNRO/PPSSSRR/TTUAVWW/TTAAAWW",
        &[(0, "...A..."), (1, "..AAA..")],
        None,
    ),
];

fn puzzle(board: &str, shown: &[(usize, &str)]) -> Puzzle {
    let row = |(number, row): (usize, &str)| {
        shown
            .iter()
            .find(|shown| shown.0 == number)
            .map_or(".".repeat(row.len()), |shown| shown.1.to_owned())
    };
    let goal: Vec<String> = board
        .split('/')
        .enumerate()
        .map(row)
        .filter(|_| !shown.is_empty())
        .collect();
    Puzzle::parse(board, &goal.join("/")).unwrap()
}

fn best(puzzle: &Puzzle, time: Duration) -> String {
    let known = Solver::new().timeout(time).best(puzzle).unwrap();
    let moves = known
        .solution()
        .filter(|found| found.solves(puzzle))
        .map(puzzle_search::Solution::steps);
    format!("{moves:?} moves, at least {}", known.lower_bound())
}

fn proof(puzzle: &Puzzle, mebibytes: usize) -> String {
    let mut solver = Solver::new().max_memory(mebibytes << 20);
    let found = solver.solve(puzzle).unwrap().unwrap();
    assert!(found.solves(puzzle));
    format!("{} moves, {} expansions", found.steps(), solver.stats().expanded())
}

fn shuffled_fifteens() -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut solver = Solver::new();
    let mut tiles: Vec<String> = (0..16).map(|tile| tile.to_string()).collect();
    let steps = std::iter::repeat_with(|| {
        rng.shuffle(&mut tiles);
        solver.solve(&tiles.join(" ").parse().unwrap()).unwrap()
    });
    format!(
        "{} moves in all",
        steps.flatten().take(100).map(|found| found.steps()).sum::<usize>()
    )
}

fn main() {
    let (flags, words): (Vec<String>, Vec<String>) = std::env::args().skip(1).partition(|word| word.starts_with('-'));
    // `cargo test --benches` runs this without the flag. It then only shows that each board is read and its search starts.
    if !flags.iter().any(|flag| flag == "--bench") {
        for (name, board, goal, _) in BOARDS {
            println!("{name}: {}", best(&puzzle(board, goal), Duration::from_millis(50)));
        }
        return;
    }
    let run = |name: String, work: &dyn Fn() -> String| {
        if words.iter().all(|word| name.contains(word)) {
            let began = Instant::now();
            println!("{name}: {} in {:.1?}", work(), began.elapsed());
        }
    };
    run("proof of 100 shuffled 15-puzzles".into(), &shuffled_fifteens);
    for (name, board, goal, memory) in BOARDS {
        let puzzle = puzzle(board, goal);
        run(format!("best of {name}"), &|| best(&puzzle, Duration::from_secs(20)));
        if let Some(mebibytes) = memory {
            run(format!("proof of {name}"), &|| proof(&puzzle, mebibytes));
        }
    }
}
