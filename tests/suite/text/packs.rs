//! Printed levels read back, whatever their words and their names.

use super::notations::AWKWARD_NAMES;
use fastrand::Rng;
use puzzle_search::blocks::{self, Builder, Level, Puzzle};
use puzzle_search::grid::Cell;

const SCRAPS: [&str; 18] = [
    "goal",
    ":",
    " ",
    "\"",
    "//",
    "#",
    "\n",
    "\\u{41}",
    ",",
    "\t",
    "\u{3000}",
    "\u{202e}",
    "A..",
    "metric: step",
    "曹",
    "，",
    "=",
    "“",
];

fn words(rng: &mut Rng) -> String {
    (0..rng.usize(..4)).map(|_| rng.choice(SCRAPS).unwrap()).collect()
}

/// A small board whose pieces have names that a reader could take for something else.
fn puzzle(rng: &mut Rng) -> Option<Puzzle> {
    let alphabets = [
        "goalstrendx",
        "GOALSTREND",
        "曹卒关空口一二",
        "1234567890",
        "Easy第横刀",
    ];
    let mut names: Vec<String> = rng.choice(alphabets).unwrap().chars().map(String::from).collect();
    names.push(rng.choice(AWKWARD_NAMES).unwrap().into());
    if rng.bool() {
        names.rotate_right(rng.usize(..3));
    } else {
        rng.shuffle(&mut names);
    }
    let rows = rng.usize(1..6);
    let cols = rng.usize(1..6);
    let mut builder = Builder::new(rows, cols);
    let mut unused = names.iter();
    for cell in (0..rows * cols).map(|at| Cell::new(at / cols, at % cols)) {
        builder = match rng.usize(..16) {
            0 => builder.walls([cell]),
            1 if rng.bool() => builder.gates([cell]),
            2..12 if unused.len() > 0 => builder.piece(unused.next()?, [cell]),
            _ => builder,
        };
    }
    builder
        .goal(&names[0], Cell::new(rng.usize(..rows), rng.usize(..cols)))
        .build()
        .ok()
}

#[test]
fn a_printed_pack_reads_back() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..3000 {
        let mut levels = Vec::new();
        while levels.len() < 3 {
            let Some(mut level) = puzzle(&mut rng).map(Level::new) else {
                continue;
            };
            if rng.bool() {
                level = level.with_title(words(&mut rng));
            }
            for _ in 0..rng.usize(..5).saturating_sub(2) {
                level = level.with_note(words(&mut rng));
            }
            assert_eq!(level.to_string().parse().as_ref(), Ok(level.puzzle()), "{level}");
            assert_eq!(
                Puzzle::parse_strict(&level.to_string()).as_ref(),
                Ok(level.puzzle()),
                "{level}"
            );
            levels.push(level);
        }
        let text = levels
            .iter()
            .map(Level::to_string)
            .collect::<Vec<_>>()
            .join(rng.choice(["", "\n"]).unwrap());
        let read = blocks::parse_levels(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let parts = |level: &Level| {
            (
                level.puzzle().clone(),
                level.title().map(String::from),
                level.notes().to_vec(),
            )
        };
        assert!(read.iter().map(parts).eq(levels.iter().map(parts)), "{text}");
    }
}
