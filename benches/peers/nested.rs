//! Two puzzles of Advent of Code and a level of Sokoban, with their states on the heap as people first write them.

use pathfinding::prelude as peer;
use puzzle_search::{Search, from_neighbours, from_weighted};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeSet;
use std::hash::Hash;

/// 2021, day 23: the hallway, and then the four rooms as stacks. An empty cell of the hallway is 0.
type Burrow = Vec<Vec<u8>>;

const DEPTH: usize = 4;

/// The puzzle's own example, which takes 44,169 energy.
fn burrow() -> Burrow {
    vec![
        vec![0; 11],
        vec![1, 4, 4, 2],
        vec![4, 2, 3, 3],
        vec![3, 1, 2, 2],
        vec![1, 3, 1, 4],
    ]
}

fn is_sorted(burrow: &Burrow) -> bool {
    (1..=4).all(|kind| burrow[usize::from(kind)] == [kind; DEPTH])
}

fn walks(burrow: &Burrow) -> Vec<(Burrow, u32)> {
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
type Building = (usize, Vec<BTreeSet<i8>>);

fn building() -> Building {
    (
        0,
        vec![[1, -1, 2, 3].into(), [-2, -3].into(), [4, -4].into(), [].into()],
    )
}

fn is_on_top((_, floors): &Building) -> bool {
    floors[..3].iter().all(BTreeSet::is_empty)
}

fn rides((from, floors): &Building) -> Vec<Building> {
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

/// Sokoban, with the whole warehouse as the state: `@` is the keeper, and `$` a box.
type Warehouse = Vec<Vec<char>>;

fn warehouse() -> Warehouse {
    let rows = [
        "#########",
        "#@  #   #",
        "# $   $ #",
        "#  ##   #",
        "# $   # #",
        "#       #",
        "#########",
    ];
    rows.iter().map(|row| row.chars().collect()).collect()
}

fn is_stowed(warehouse: &Warehouse) -> bool {
    warehouse[5][5..8] == ['$'; 3]
}

fn pushes(warehouse: &Warehouse) -> Vec<Warehouse> {
    let keeper = |(row, cells): (usize, &Vec<char>)| Some((row, cells.iter().position(|&cell| cell == '@')?));
    let (row, col) = warehouse.iter().enumerate().find_map(keeper).unwrap();
    let step = |(down, right): (isize, isize)| {
        let ahead = |count: isize| {
            (
                row.wrapping_add_signed(count * down),
                col.wrapping_add_signed(count * right),
            )
        };
        let cell = |(row, col): (usize, usize)| warehouse[row][col];
        let is_push = cell(ahead(1)) == '$' && cell(ahead(2)) == ' ';
        (is_push || cell(ahead(1)) == ' ').then(|| {
            let mut next = warehouse.clone();
            for (count, symbol) in (0..).zip(&[' ', '@', '$'][..2 + usize::from(is_push)]) {
                next[ahead(count).0][ahead(count).1] = *symbol;
            }
            next
        })
    };
    [(0, 1), (1, 0), (0, -1), (-1, 0)]
        .into_iter()
        .filter_map(step)
        .collect()
}

/// The searches that each of the three gets, by the names that [`solve`] takes.
pub const SIDES: &[&str] = &[
    "pathfinding",
    "plain",
    #[cfg(feature = "serde")]
    "packed",
];

/// The cost of the puzzle with this name, as one of the [`SIDES`] finds it.
pub fn solve(puzzle: &str, side: &str) -> Option<u64> {
    match puzzle {
        "amphipods" => least_cost(side, burrow(), walks, is_sorted),
        "elevator" => fewest_moves(side, building(), rides, is_on_top),
        _ => fewest_moves(side, warehouse(), pushes, is_stowed),
    }
}

trait State: Clone + Eq + Hash + Serialize + DeserializeOwned {}
impl<S: Clone + Eq + Hash + Serialize + DeserializeOwned> State for S {}

fn least_cost<S: State>(
    side: &str,
    start: S,
    moves: impl Fn(&S) -> Vec<(S, u32)>,
    is_goal: impl Fn(&S) -> bool,
) -> Option<u64> {
    let found = match side {
        "pathfinding" => return peer::dijkstra(&start, moves, is_goal).map(|(_, cost)| cost.into()),
        #[cfg(feature = "serde")]
        "packed" => Search::new(from_weighted(start, moves, is_goal)).packed_astar(),
        _ => Search::new(from_weighted(start, moves, is_goal)).astar(),
    };
    found.unwrap().map(|solution| solution.cost())
}

fn fewest_moves<S: State>(
    side: &str,
    start: S,
    moves: impl Fn(&S) -> Vec<S>,
    is_goal: impl Fn(&S) -> bool,
) -> Option<u64> {
    let found = match side {
        "pathfinding" => return peer::bfs(&start, moves, is_goal).map(|path| path.len() as u64 - 1),
        #[cfg(feature = "serde")]
        "packed" => Search::new(from_neighbours(start, moves, is_goal)).packed_bfs(),
        _ => Search::new(from_neighbours(start, moves, is_goal)).bfs(),
    };
    found.unwrap().map(|solution| solution.cost())
}
