//! `bidirectional_dijkstra`, against Dijkstra's algorithm from one side.

use super::hooks::edges_to;
use super::questions::sliced;
use crate::plain::graph::{Graph, LINE, Line};
use fastrand::Rng;
use puzzle_search::{Search, SearchError, Solution, StopReason, astar, from_fn};

#[test]
fn the_cost_is_least_with_free_and_one_way_moves_several_ends_and_dead_ends() {
    let mut rng = Rng::with_seed(1);
    for round in 0..3000 {
        let costs = [&[1][..], &[0], &[0, 0, 1, 2], &[1, 40, 900], &[7, u32::MAX]][round % 5];
        let mut graph = Graph::random(&mut rng, 30, costs);
        let nodes = graph.edges.len();
        graph.goals[nodes - 1] = true;
        let starts: Vec<usize> = (0..rng.usize(..4)).map(|_| rng.usize(..nodes)).collect();
        let is_dead: Vec<bool> = (0..nodes)
            .map(|node| graph.least_cost(node).is_none() && rng.bool())
            .collect();
        let moves = |&node: &usize| {
            assert!(!is_dead[node]);
            graph.heads(node).enumerate()
        };
        let problem = from_fn(0, moves, |&node| graph.goals[node])
            .with_cost(|&node, &edge| graph.edges[node][edge].1)
            .with_heuristic(|_| unreachable!())
            .with_starts(starts.clone())
            .with_dead_ends(|&node| is_dead[node])
            .with_predecessors(|&node| edges_to(&graph, node))
            .with_goals((0..nodes).filter(|&node| graph.goals[node]));

        let found = sliced(&problem, Search::bidirectional_dijkstra);
        let least = starts.iter().filter_map(|&start| graph.least_cost(start)).min();
        assert_eq!(found.as_ref().map(Solution::cost), least, "{graph:?} from {starts:?}");
        let Some(found) = found else { continue };
        assert!(starts.contains(&found.states()[0]));
        graph.replay(found.states()[0], &found);
        if let Some(too_little) = found.cost().checked_sub(1) {
            let mut search = Search::new(&problem).max_cost(too_little);
            assert_eq!(
                search.bidirectional_dijkstra(),
                Err(SearchError::Stopped(StopReason::CostLimit))
            );
            search.set_max_cost(found.cost());
            assert_eq!(search.bidirectional_dijkstra(), Ok(Some(found)));
        }
    }
}

#[test]
fn a_large_network_takes_a_fraction_of_the_expansions() {
    let mut rng = Rng::with_seed(2);
    for dense in [false, true] {
        let mut graph = Graph::without_goals(&mut rng, 50_000, 2..4, &[0, 13, 500, 70_001]).both_ways();
        graph.goals[49_999] = true;
        graph.dense = dense;
        let mut search = Search::new(&graph);
        let found = search.bidirectional_dijkstra().unwrap().unwrap();
        graph.replay(0, &found);
        assert_eq!(Some(found.cost()), graph.least_cost(0));
        let from_both_ends = search.stats().expanded();
        search.astar().unwrap();
        assert!(from_both_ends < search.stats().expanded());
    }
}

#[test]
fn a_symmetry_gives_real_moves_and_a_missing_hook_is_named() {
    for start in -30..=30 {
        let line = Line { start, ..LINE };
        let found = Search::new(&line).bidirectional_dijkstra().unwrap().unwrap();
        assert!(found.solves(&line));
        assert_eq!(found.cost(), astar(&line).unwrap().unwrap().cost());
    }
    let one_way = Line { hops: &[2], ..LINE };
    assert!(matches!(
        Search::new(one_way).bidirectional_dijkstra(),
        Err(SearchError::Unsupported { .. })
    ));
}
