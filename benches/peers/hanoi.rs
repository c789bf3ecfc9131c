//! The towers of Hanoi with 12 discs on 4 pegs: 16.8 million states, of two bits a disc.

use puzzle_search::{SearchProblem, from_fn};

const DISCS: u32 = 12;

pub fn towers() -> impl SearchProblem<State = u32> + Sync {
    from_fn(0, |&pegs| moves(pegs), |&pegs| pegs == (1 << (2 * DISCS)) - 1).reversible()
}

fn moves(pegs: u32) -> impl Iterator<Item = ([u32; 2], u32)> {
    let mut tops: [u32; 4] = [DISCS; 4];
    for disc in (0..DISCS).rev() {
        tops[(pegs >> (2 * disc)) as usize % 4] = disc;
    }
    (0..16)
        .map(|pair| [pair / 4, pair % 4])
        .filter_map(move |[from, to]: [u32; 2]| {
            let disc = tops[from as usize];
            (disc < tops[to as usize]).then(|| ([from, to], pegs ^ (from ^ to) << (2 * disc)))
        })
}
