//! Two puzzles of Advent of Code, with their states on the heap as people first write them.

use std::collections::BTreeSet;

/// 2021, day 23: the hallway, and then the four rooms as stacks. An empty cell of the hallway is 0.
pub type Burrow = Vec<Vec<u8>>;

const DEPTH: usize = 4;

/// The puzzle's own example, which takes 44,169 energy.
pub fn burrow() -> Burrow {
    vec![
        vec![0; 11],
        vec![1, 4, 4, 2],
        vec![4, 2, 3, 3],
        vec![3, 1, 2, 2],
        vec![1, 3, 1, 4],
    ]
}

pub fn is_sorted(burrow: &Burrow) -> bool {
    (1..=4).all(|kind| burrow[usize::from(kind)] == [kind; DEPTH])
}

pub fn walks(burrow: &Burrow) -> Vec<(Burrow, u32)> {
    let mut walks: Vec<(Burrow, u32)> = Vec::new();
    for (room, stack) in burrow.iter().enumerate().skip(1) {
        let is_home = stack.iter().all(|&kind| usize::from(kind) == room);
        for stop in [0, 1, 3, 5, 7, 9, 10] {
            let door = 2 * room;
            let hallway = &burrow[0];
            let is_clear = (stop.min(door) + 1..stop.max(door)).all(|at| hallway[at] == 0);
            if is_clear && usize::from(hallway[stop]) == if is_home { room } else { 0 } {
                let mut next = burrow.clone();
                let kind = if is_home {
                    std::mem::take(&mut next[0][stop])
                } else {
                    next[room].pop().unwrap()
                };
                if is_home {
                    next[room].push(kind);
                } else {
                    next[0][stop] = kind;
                }
                let steps = stop.abs_diff(door) + DEPTH - stack.len().min(next[room].len());
                walks.push((next, steps as u32 * 10_u32.pow(u32::from(kind) - 1)));
            }
        }
    }
    walks
}

/// 2016, day 11: the floor of the elevator, and the items on each. A generator is positive, and its chip negative.
pub type Building = (usize, Vec<BTreeSet<i8>>);

pub fn building() -> Building {
    (
        0,
        vec![[1, -1, 2, 3].into(), [-2, -3].into(), [4, -4].into(), [].into()],
    )
}

pub fn is_on_top((_, floors): &Building) -> bool {
    floors[..3].iter().all(BTreeSet::is_empty)
}

pub fn rides((from, floors): &Building) -> Vec<Building> {
    let is_safe = |items: &BTreeSet<i8>| {
        items.last().is_none_or(|&last| last < 0) || items.range(..0).all(|chip| items.contains(&-chip))
    };
    let mut rides: Vec<Building> = Vec::new();
    for to in [from + 1, from.wrapping_sub(1)]
        .into_iter()
        .filter(|&to| to < floors.len())
    {
        for load in floors[*from]
            .iter()
            .flat_map(|&first| floors[*from].range(first..).map(move |&it| [first, it]))
        {
            let mut next = floors.clone();
            next[*from].retain(|item| !load.contains(item));
            next[to].extend(load);
            if is_safe(&next[*from]) && is_safe(&next[to]) {
                rides.push((to, next));
            }
        }
    }
    rides
}
