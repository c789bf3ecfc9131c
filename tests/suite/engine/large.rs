//! Large searches: `frontier_bfs`, pattern databases, `anytime`, and A* on a map.

use super::questions::sliced;
use crate::plain::graph::Graph;
use fastrand::Rng;
use puzzle_search::{
    PatternDatabase, Search, SearchError, SearchProblem, StopReason, all_cheapest, astar, bfs, from_fn, from_weighted,
};
use std::io::ErrorKind;

#[test]
fn frontier_bfs_finds_one_path_under_any_limits_and_on_any_threads() {
    let mut rng = Rng::with_seed(1);
    for nodes in [3000, 150_000] {
        let mut graph = Graph::without_goals(&mut rng, nodes, 1..3, &[1]).both_ways();
        assert_eq!(Search::new(&graph).frontier_bfs(), Ok(None));
        graph
            .reachable()
            .into_iter()
            .rev()
            .take(nodes / 50)
            .for_each(|node| graph.goals[node] = true);
        let whole = Search::new(&graph).frontier_bfs().unwrap().unwrap();
        assert_eq!(Some(whole.steps()), graph.fewest_moves(0));
        graph.replay(0, &whole);

        let mut search = Search::new(&graph).max_states(999);
        let mut memory = 100;
        let pinched = loop {
            search.set_max_memory(memory);
            match search.frontier_bfs() {
                Err(SearchError::Stopped(StopReason::MemoryLimit)) => memory += memory / 8,
                Err(SearchError::Stopped(_)) => {}
                found => break found.unwrap().unwrap(),
            }
        };
        assert_eq!(pinched, whole);
        #[cfg(feature = "parallel")]
        for threads in [1, 5] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert_eq!(
                pool.install(|| Search::new(&graph).frontier_bfs()).unwrap().as_ref(),
                Some(&whole)
            );
        }
    }
}

/// Every filter holds every such state.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Unhashed(usize);

impl std::hash::Hash for Unhashed {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

#[test]
fn false_hits_cost_frontier_bfs_time_and_never_the_answer() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let graph = Graph::random(&mut rng, 60, &[1]).both_ways();
        let moves = |node: &Unhashed| graph.heads(node.0).map(Unhashed).enumerate();
        let problem = from_fn(Unhashed(0), moves, |node| graph.goals[node.0]).reversible();
        let found = Search::new(&problem)
            .frontier_bfs()
            .unwrap()
            .map(|found| found.map(|node| node.0, |edge| edge));
        assert_eq!(
            found.inspect(|found| graph.replay(0, found)).map(|found| found.steps()),
            graph.fewest_moves(0)
        );
    }
}

/// On an open field a false positive lies on very many paths back, and must be tried only once in each layer.
#[test]
fn frontier_bfs_remembers_its_false_hits() {
    const SIDE: usize = 14;
    let steps = |&Unhashed(at): &Unhashed| {
        let around = [at + 1, at + SIDE, at.wrapping_sub(1), at.wrapping_sub(SIDE)];
        let is_beside = move |&next: &usize| next < SIDE * SIDE && (next % SIDE).abs_diff(at % SIDE) <= 1;
        around.into_iter().filter(is_beside).map(Unhashed).enumerate()
    };
    let field = from_fn(Unhashed(0), steps, |node| node.0 == SIDE * SIDE - 1).reversible();
    let fewest = 2 * (SIDE - 1);
    let found = Search::new(&field)
        .max_states(SIDE * SIDE * fewest)
        .frontier_bfs()
        .unwrap()
        .unwrap();
    assert!(found.solves(&field) && found.steps() == fewest);
}

#[test]
fn a_pattern_database_has_the_least_costs() {
    let mut rng = Rng::with_seed(3);
    for round in 0..1000 {
        let costs = [&[1][..], &[0, 1, 2], &[0, 90, 254, u32::MAX]][round % 3];
        let mut graph = Graph {
            dense: true,
            ..Graph::random(&mut rng, 40, costs).both_ways()
        };
        graph.goals[0] = true;
        let table = sliced(&graph, Search::pattern_database);
        for node in 0..graph.edges.len() {
            assert_eq!(
                table.get(node),
                graph.least_cost(node).map(|cost| cost.min(254) as u32),
                "{graph:?}"
            );
        }
        assert_eq!(table.get(graph.edges.len()), None);
    }
}

/// Version 1, as it must open in every later release.
const FILE: &[u8] = b"puzzlpdb\x01\0\0\0\x03\0\0\0\0\0\0\0\x9c\x0c\xed\x7d\x01\xff\0\x57\x4e\xa7\x6d";

#[test]
fn a_stored_pattern_database_opens_unless_it_is_cut_or_damaged() {
    let table = PatternDatabase::read_from(FILE).unwrap();
    assert_eq!([0, 1, 2].map(|number| table.get(number)), [Some(0), Some(254), None]);
    let mut written = Vec::new();
    table.write_to(&mut written).unwrap();
    assert_eq!(written, FILE);
    for at in 0..FILE.len() {
        assert_eq!(
            PatternDatabase::read_from(&FILE[..at]).unwrap_err().kind(),
            ErrorKind::UnexpectedEof
        );
        let mut damaged = FILE.to_vec();
        damaged[at] ^= 2;
        assert_eq!(
            PatternDatabase::read_from(&damaged[..]).unwrap_err().kind(),
            ErrorKind::InvalidData
        );
    }
}

#[test]
fn anytime_keeps_valid_bounds_with_any_method() {
    let mut rng = Rng::with_seed(4);
    let mut large_solved = 0;
    for round in 0..1500 {
        // The larger graphs outlast the first turn of the optimal search, and the limits end A*.
        let (graph, memory) = match round % 25 {
            0 => (
                Graph::large(&mut rng, 6000, [&[1][..], &[1, 2, 9]][round / 25 % 2]),
                rng.usize(30_000..600_000),
            ),
            _ => (
                Graph::random(&mut rng, 12, [&[1][..], &[0, 1, 2], &[1, u32::MAX]][round % 3]),
                rng.usize(5000..100_000),
            ),
        };
        let truth = graph.least_cost(0);
        let problem = from_fn(
            0,
            |&node: &usize| graph.heads(node).enumerate(),
            |&node| graph.goals[node],
        )
        .with_cost(|&node, &edge| graph.edges[node][edge].1)
        .with_heuristic(|&node| graph.heuristics[node])
        .with_facts(|&node, emit| (0..round % 2).for_each(|_| emit(node as u64 % 50)));
        let mut search = Search::new(&problem)
            .max_memory(memory)
            .max_states(1 + graph.edges.len() / 3);
        let mut bounds = (0, u64::MAX);
        for _ in 0..60 {
            let known = search.anytime().unwrap();
            let cost = known
                .solution()
                .inspect(|found| graph.replay(0, found))
                .map(puzzle_search::Solution::cost);
            assert!(
                bounds.0 <= known.lower_bound() && known.lower_bound() <= truth.unwrap_or(u64::MAX),
                "{graph:?}"
            );
            assert!(cost.unwrap_or(u64::MAX) <= bounds.1);
            bounds = (known.lower_bound(), cost.unwrap_or(u64::MAX));
            if known.is_proven() {
                assert_eq!(cost, truth, "{graph:?}");
                break;
            }
        }
        assert!(
            round % 25 == 0 || memory < 64_000 || bounds.1 == truth.unwrap_or(u64::MAX),
            "{graph:?}"
        );
        large_solved += usize::from(round % 25 == 0 && bounds.1 < u64::MAX);
    }
    assert!(large_solved > 10, "{large_solved}");
}

#[test]
fn anytime_goes_on_at_its_memory_limit_and_reports_both_bounds() {
    let steps = |&(x, y): &(i16, i16)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|next| ((), next));
    let plain = from_fn((0, 0), steps, |&at| at == (60, 60))
        .with_heuristic(|&(x, y)| u32::from(x.abs_diff(60) + y.abs_diff(60)) / 2);
    let mut reported = None;
    let search = Search::new(&plain).max_memory(200_000).max_states(200_000);
    let known = search
        .on_progress(|stats| reported = Some((stats.depth(), stats.best_cost())))
        .anytime()
        .unwrap();
    assert_eq!(known.stop_reason(), Some(StopReason::StateLimit));
    assert_eq!(known.solution().unwrap().steps(), bfs(&plain).unwrap().unwrap().steps());
    assert!(matches!(reported, Some((61..120, Some(120)))), "{reported:?}");
}

/// A 15-puzzle that is 2000 random moves from its goal, with the Manhattan distance as its heuristic.
fn shuffled_fifteen(rng: &mut Rng) -> impl SearchProblem<State = [u8; 16], Move = usize> + use<> {
    let apart = |a: usize, b: usize| ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as u32;
    let slides = move |&tiles: &[u8; 16]| {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        (0..16).filter(move |&cell| apart(cell, blank) == 1).map(move |cell| {
            let mut next = tiles;
            next.swap(blank, cell);
            (cell, next)
        })
    };
    let away = move |tiles: &[u8; 16]| {
        (0..16)
            .filter(|&at| tiles[at] > 0)
            .map(|at| apart(at, tiles[at].into()))
            .sum()
    };
    let solved = std::array::from_fn(|cell| cell as u8);
    let start = (0..2000).fold(solved, |tiles, _| {
        rng.choice(slides(&tiles).collect::<Vec<_>>()).unwrap().1
    });
    from_fn(start, slides, move |tiles| *tiles == solved).with_heuristic(away)
}

/// A* gets far on the 15-puzzle without ending it, so the beam has a head start until A* runs out of memory.
#[test]
fn anytime_gives_whole_solutions_from_a_head_start() {
    let mut rng = Rng::with_seed(5);
    for memory in [usize::MAX, 4 << 20, usize::MAX, 1 << 20] {
        let puzzle = shuffled_fifteen(&mut rng);
        let mut search = Search::new(&puzzle).max_memory(memory).max_states(150_000);
        let known = search.anytime().unwrap();
        let found = known.solution().unwrap();
        assert!(
            found.solves(&puzzle) && found.cost() <= known.lower_bound() + 24,
            "{known:?}"
        );
    }
}

/// The clock decides where a quantum ends, as a slice does. If that could move the end of a turn, two runs would differ.
#[test]
fn anytime_and_improve_do_the_same_work_in_slices_of_any_length() {
    const EXPANSIONS: usize = 60_000;
    let mut rng = Rng::with_seed(5);
    for proves in [true, true, false] {
        let puzzle = shuffled_fifteen(&mut rng);
        let in_slices_of = |length: usize| {
            let mut search = Search::new(&puzzle).max_states(length);
            let slice = |_| if proves { search.anytime() } else { search.improve(&[]) }.unwrap();
            let known = (0..EXPANSIONS / length).map(slice).reduce(|_, later| later).unwrap();
            assert_eq!(search.stats().expanded(), EXPANSIONS as u64);
            (search.stats().generated(), known)
        };
        let whole = in_slices_of(EXPANSIONS);
        for length in [3, 40, 375] {
            assert_eq!(in_slices_of(length), whole, "in slices of {length}, proves: {proves}");
        }
    }
}

/// So many duplicates that the searches drop them before they look them up, and so few costs that many paths tie.
#[test]
fn a_large_map_has_the_cost_and_the_count_of_a_plain_search() {
    const SIDE: usize = 60;
    let mut rng = Rng::with_seed(9);
    for round in 0..8 {
        let tolls: Vec<u32> = (0..SIDE * SIDE)
            .map(|_| rng.choice([1000, 1000, 1414]).unwrap())
            .collect();
        let steps = |&at: &usize| {
            let around = [1, SIDE - 1, SIDE, SIDE + 1].map(|step| [at + step, at.wrapping_sub(step)]);
            around
                .into_iter()
                .flatten()
                .filter_map(|next| Some((next, *tolls.get(next)?)))
        };
        let goal = SIDE * SIDE - SIDE / 2;
        let mut costs: Vec<(usize, u32)> = pathfinding::prelude::dijkstra_reach(&0, steps)
            .map(|item| (item.node, item.total_cost))
            .collect();
        let mut paths = vec![0u128; SIDE * SIDE];
        paths[0] = 1;
        let order = costs.clone();
        costs.sort_unstable();
        for (at, cost) in order {
            for (next, _) in steps(&at).filter(|&(next, toll)| cost + toll == costs[next].1) {
                paths[next] += paths[at];
            }
        }

        let map = from_weighted(0, steps, |&at| at == goal);
        let (path, count) = if round % 2 == 0 {
            (astar(&map), all_cheapest(&map).unwrap().unwrap().count())
        } else {
            let map = map.with_dense(SIDE * SIDE, |&at| at);
            (astar(&map), all_cheapest(&map).unwrap().unwrap().count())
        };
        let path = path.unwrap().unwrap();
        let toll_of = |pair: &[usize]| steps(&pair[0]).find(|step| step.0 == pair[1]).unwrap().1;
        assert_eq!(path.states().windows(2).map(toll_of).sum::<u32>(), costs[goal].1);
        assert_eq!(path.states().last(), Some(&goal));
        assert_eq!(count, Some(paths[goal]));
    }
}
