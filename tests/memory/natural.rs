//! The memory limit for states made of standard collections, where the problem has no `heap_bytes`.

use crate::drivers::Driver;
use crate::measured;
use puzzle_search::{Search, SearchError, SearchProblem, StopReason, from_neighbours};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::hash::Hash;
use std::rc::Rc;

const LIMIT: usize = 2 << 20;
const OUT_OF_MEMORY: Option<SearchError> = Some(SearchError::Stopped(StopReason::MemoryLimit));

/// Two endless binary trees, with the start at the root of one and the goal at the root of the other. Each state carries
/// a value from `payload`.
fn trees<T: Clone + Eq + Hash + Send + Sync>(
    payload: impl Fn() -> T + Copy + Sync,
) -> impl SearchProblem<State = (i64, T), Move = ()> + Clone + Sync {
    let neighbours = move |&(node, _): &(i64, T)| {
        let parent = (node.abs() > 1).then_some(node / 2);
        let children = (node.abs() < 1 << 60).then(|| [2 * node, 2 * node + node.signum()]);
        let all = children.into_iter().flatten().chain(parent);
        all.map(move |next| (next, payload()))
    };
    from_neighbours((1, payload()), neighbours, |state| state.0 == -1)
        .reversible()
        .with_goals([(-1, payload())])
}

/// Describes the search if its peak is not between a quarter of the limit and twice the limit.
fn miss<T: Clone + Eq + Hash + Send + Sync>(payload: impl Fn() -> T + Copy + Sync) -> Option<String> {
    let (error, peak, _) = measured(|| Search::new(trees(payload)).max_memory(LIMIT).bfs().err());
    assert_eq!(error, OUT_OF_MEMORY);
    let percent = 100 * peak / LIMIT;
    (!(25..=200).contains(&percent)).then(|| format!("{}: {percent}%", std::any::type_name::<T>()))
}

/// A `Vec` as `clone` and `push` leave it: half empty.
fn grown<T: Clone>(item: T, len: usize) -> Vec<T> {
    let mut items = vec![item.clone(); len];
    items.push(item);
    items
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Cell {
    Floor,
    Wall,
}

fn every_usual_shape_is_estimated_well() {
    let misses = [
        miss(|| vec![0u8; 3]),
        miss(|| vec![0u8; 500]),
        miss(|| grown(0u8, 500)),
        miss(|| grown(0usize, 100)),
        miss(|| grown('a', 100)),
        miss(|| grown((0u8, 0u32), 100)),
        miss(|| vec![true; 200]),
        miss(|| vec![(0usize, 0usize); 50]),
        miss(|| vec![[0u8; 2]; 100]),
        miss(|| vec![[0i32; 2]; 50]),
        miss(|| [Cell::Floor, Cell::Wall].map(|cell| vec![cell; 200])),
        miss(|| vec![vec![Cell::Floor; 10]; 10]),
        miss(|| [vec![Some(1u32); 20], vec![None; 40]]),
        miss(|| vec![vec!['#'; 12]; 12]),
        miss(|| (0..8).map(|len| grown(0u8, len)).collect::<Vec<_>>()),
        miss(|| vec![Vec::<u64>::new(); 30]),
        miss(|| "word".repeat(100)),
        miss(|| vec![String::from("ab"); 30]),
        miss(|| VecDeque::from(grown(0u16, 100))),
        miss(|| BTreeSet::from([1u64])),
        miss(|| (0..5usize).collect::<BTreeSet<_>>()),
        miss(|| (0..40).map(|at| (at, at)).collect::<BTreeSet<(i32, i32)>>()),
        miss(|| (0..40).map(|at| (at, 'a')).collect::<BTreeMap<u8, char>>()),
        miss(|| (0..6).map(|at| (at.to_string(), at)).collect::<BTreeMap<String, u32>>()),
        miss(|| vec![BTreeSet::from([(1u8, true), (2, false)]); 4]),
        miss(|| vec![BTreeSet::from([1u64]); 8]),
        miss(|| vec![BTreeSet::from([7usize]); 8]),
        miss(|| (0..50usize).map(|at| (at / 8, at % 8)).collect::<Vec<_>>()),
        miss(|| vec![vec![String::from("crate"); 2]; 9]),
        miss(|| vec![BTreeSet::from(["iron", "gold"].map(String::from)); 4]),
        miss(|| BTreeMap::from([(String::from("a"), String::from("b"))])),
        miss(|| Box::new([0u8; 300])),
        miss(|| ([[0u8; 4]; 30], vec![0u8])),
    ];
    let misses: Vec<String> = misses.into_iter().flatten().collect();
    assert!(misses.is_empty(), "{misses:#?}");
}

fn every_driver_counts_the_estimate() {
    let problem = trees(|| vec![vec!['#'; 12]; 12]);
    let has_growing_store = |driver: &Driver| !driver.is_depth_first() && *driver != Driver::PatternDatabase;
    for driver in Driver::all().filter(has_growing_store) {
        let mut search = Search::new(&problem).max_memory(LIMIT).max_states(20_000);
        let (error, peak, _) = measured(|| driver.run(&mut search).err());
        assert!(peak <= 2 * LIMIT, "{driver:?} held {peak} bytes");
        assert!(error == OUT_OF_MEMORY || driver.makes_do(), "{driver:?}: {error:?}");
    }
}

fn a_limit_that_is_set_later_counts_the_earlier_states() {
    let problem = trees(|| vec![0u8; 1000]);
    for driver in [Driver::Bfs, Driver::AStar, Driver::Bidirectional, Driver::FrontierBfs] {
        let mut search = Search::new(&problem).max_states(3000);
        assert!(driver.run(&mut search).is_err());
        search.set_max_memory(LIMIT);
        assert_eq!(driver.run(&mut search).err(), OUT_OF_MEMORY, "{driver:?}");
        assert!((3000..3500).contains(&search.stats().expanded()), "{driver:?}");
    }
}

fn a_count_of_the_users_wins_over_the_estimate() {
    let map = Rc::new(vec![0u8; 10_000]);
    let next = |(at, map): &(u32, Rc<Vec<u8>>)| [(at + 1, Rc::clone(map))];
    let walk = from_neighbours((0, map), next, |state| state.0 == 1000);
    assert_eq!(Search::new(&walk).max_memory(LIMIT).bfs().err(), OUT_OF_MEMORY);
    let found = Search::new(walk.with_heap_bytes(|_| 0)).max_memory(LIMIT).bfs();
    assert_eq!(found.unwrap().unwrap().steps(), 1000);
}

#[cfg(feature = "serde")]
fn packing_fits_several_times_the_states_into_the_limit() {
    let problem = trees(|| vec![vec!['#'; 8]; 8]);
    let mut search = Search::new(&problem).max_memory(LIMIT);
    assert_eq!(search.bfs().err(), OUT_OF_MEMORY);
    let plain = search.stats().stored();
    for driver in [Driver::PackedBfs, Driver::PackedAStar] {
        let mut search = Search::new(&problem).max_memory(LIMIT);
        let (error, peak, _) = measured(|| driver.run(&mut search).err());
        assert_eq!(error, OUT_OF_MEMORY);
        assert!(
            search.stats().stored() > 4 * plain && peak <= LIMIT * 3 / 2,
            "{driver:?}"
        );
    }
}

pub fn the_limit_holds_with_no_hook() {
    #[cfg(feature = "serde")]
    packing_fits_several_times_the_states_into_the_limit();
    every_driver_counts_the_estimate();
    a_limit_that_is_set_later_counts_the_earlier_states();
    a_count_of_the_users_wins_over_the_estimate();
    every_usual_shape_is_estimated_well();
}
