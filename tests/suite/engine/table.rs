use crate::plain::graph::{Graph, LINE, Line};
use crate::plain::tray::{CLASSIC, Rules, Tray};
use fastrand::Rng;
use puzzle_search::huarong::{Metric, Puzzle};
use puzzle_search::{DistanceTable, SearchProblem, from_neighbours};

/// Every shortest series of edges from `node`.
fn shortest_paths(graph: &Graph, node: usize) -> Vec<Vec<usize>> {
    let Some(moves) = graph.fewest_moves(node) else {
        return Vec::new();
    };
    let closer = graph
        .heads(node)
        .enumerate()
        .filter(|&(_, head)| graph.fewest_moves(head).is_some_and(|left| left + 1 == moves));
    let onward = closer.flat_map(|(edge, head)| {
        shortest_paths(graph, head)
            .into_iter()
            .map(move |rest| [vec![edge], rest].concat())
    });
    if moves == 0 { vec![Vec::new()] } else { onward.collect() }
}

#[test]
fn a_table_knows_all_shortest_paths() {
    let mut rng = Rng::with_seed(1);
    for round in 0..500 {
        let graph = Graph::random(&mut rng, 25, &[1, 4]);
        let graph = if round % 3 == 0 { graph.both_ways() } else { graph };
        let table = DistanceTable::build(&graph).unwrap();
        let reachable = graph.reachable();
        let mut layers: Vec<Vec<usize>> = Vec::new();
        for node in 0..graph.edges.len() {
            let is_known = reachable.contains(&node);
            let paths = if is_known {
                shortest_paths(&graph, node)
            } else {
                Vec::new()
            };
            let mut first_moves: Vec<usize> = paths.iter().filter_map(|path| path.first().copied()).collect();
            first_moves.dedup();
            assert_eq!(
                (table.contains(&node), table.best_moves(&node)),
                (is_known, first_moves)
            );
            assert_eq!(table.distance(&node), paths.first().map(|path| path.len() as u32));
            assert_eq!(table.solution_count(&node), is_known.then_some(paths.len() as u128));
            let listed = table.solutions(&node).inspect(|solution| graph.replay(node, solution));
            assert_eq!(
                listed.map(|solution| solution.into_parts().1).collect::<Vec<_>>(),
                paths
            );
            if let Some(path) = paths.first() {
                layers.resize(layers.len().max(path.len() + 1), Vec::new());
                layers[path.len()].push(node);
            }
        }
        let mut hardest: Vec<usize> = table.hardest().copied().collect();
        hardest.sort_unstable();
        assert_eq!(hardest, layers.last().cloned().unwrap_or_default());
        assert_eq!(
            table.counts_by_distance(),
            layers.iter().map(Vec::len).collect::<Vec<_>>()
        );
        assert_eq!(
            (table.state_count(), table.states_at(u32::MAX).len()),
            (reachable.len(), 0)
        );
    }
}

#[test]
fn merged_states_answer_in_their_own_frame() {
    let merged = DistanceTable::build(LINE).unwrap();
    let apart = DistanceTable::build(Line {
        canonical: |at| at,
        ..LINE
    })
    .unwrap();
    assert_eq!((merged.state_count(), apart.state_count()), (31, 61));
    for at in -30..=30 {
        assert_eq!(
            (merged.best_moves(&at), merged.solution_count(&at)),
            (apart.best_moves(&at), apart.solution_count(&at))
        );
        assert_eq!(merged.solution(&at), apart.solution(&at));
    }
}

#[test]
fn a_count_is_none_only_where_it_overflows() {
    let edges = (0..=130).map(|node| vec![(130.min(node + 1), 1); 2]).collect();
    let ladder = Graph {
        edges,
        goals: (0..=130).map(|node| node == 130).collect(),
        ..Graph::default()
    };
    let table = DistanceTable::build(&ladder).unwrap();
    assert_eq!(
        [0, 2, 3].map(|node| table.solution_count(&node)),
        [None, None, Some(1 << 127)]
    );
    assert_eq!(table.solutions(&0).take(5).count(), 5);
}

#[test]
fn the_classic_layout_has_its_published_numbers_of_solutions() {
    let puzzle: Puzzle = CLASSIC.parse().unwrap();
    let table = DistanceTable::build(&puzzle).unwrap();
    let tray = Tray::new(CLASSIC);
    let goal = Tray::new("..../..../..../.AA./.AA.");
    let all = table
        .solutions(&puzzle.start())
        .inspect(|found| tray.replay(found.moves(), &goal, Rules::free(Metric::Piece)));
    assert_eq!(all.collect::<std::collections::HashSet<_>>().len(), 256);

    let stepwise = DistanceTable::build(puzzle.clone().with_metric(Metric::Step)).unwrap();
    assert_eq!(stepwise.solution_count(&puzzle.start()), Some(4_112_640_000));
}

#[test]
fn a_reversible_table_is_that_of_the_same_moves_taken_as_one_way() {
    let mut rng = Rng::with_seed(9);
    for round in 0..400 {
        // Few edges leave several parts, with goals and without.
        let nodes = rng.usize(1..if round < 4 { 40_000 } else { 30 });
        let mut graph = Graph::without_goals(&mut rng, nodes, 0..3, &[1]).both_ways();
        let starts: Vec<usize> = (0..rng.usize(1..4)).map(|_| rng.usize(..nodes)).collect();
        for &start in &starts {
            graph.goals[if rng.bool() { start } else { rng.usize(..nodes) }] = true;
        }
        graph.starts = Some(starts);
        let one_way = Graph {
            is_reversible: false,
            dense: false,
            ..graph.clone()
        };
        let [fast, plain] = [&graph, &one_way].map(|graph| DistanceTable::build(graph).unwrap());
        assert_eq!(fast.state_count(), plain.state_count());
        assert_eq!(fast.counts_by_distance(), plain.counts_by_distance());
        for node in 0..nodes {
            assert_eq!(fast.distance(&node), plain.distance(&node));
            assert_eq!(fast.solution_count(&node).is_some(), plain.contains(&node));
        }
    }
}

/// The store hashes the first 4,000 or so of these numbers, and then moves them to an array, a chunk at a time.
#[test]
fn a_large_numbered_table_holds_each_state_once() {
    const STATES: usize = 20_000;
    let neighbours = |&at: &usize| [(at + 1) % STATES, (at + STATES - 1) % STATES, at / 2, 0];
    let one_way = from_neighbours(0, neighbours, |&at| at == 7).with_dense(1 << 18, |&at| at);
    assert_eq!(DistanceTable::build(&one_way).unwrap().state_count(), STATES);

    let switches = |&lights: &usize| (0..14).map(move |bit| lights ^ 1 << bit);
    let reversible = from_neighbours(0, switches, |&lights| lights == 0).with_dense(1 << 24, |&lights| lights);
    let table = DistanceTable::build(reversible.reversible()).unwrap();
    assert_eq!((table.state_count(), table.max_distance()), (1 << 14, Some(14)));
}
