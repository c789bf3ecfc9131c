//! Among states of equal f, the best-first drivers expand the one with the greatest g first.

use crate::plain::graph::Graph;
use fastrand::Rng;
use puzzle_search::Search;

/// A corridor of `lead_in` moves, each an f-layer of its own, and then a fork. One branch is a perfect dive to the goal.
/// The other generates many decoys of the same f and a lower g, after the first state of the dive.
fn fork(lead_in: usize, decoys: usize) -> Graph {
    let [deep, shallow, goal] = [1, 2, 3].map(|offset| lead_in + offset);
    let mut edges: Vec<Vec<(usize, u32)>> = (0..lead_in).map(|node| vec![(node + 1, 1)]).collect();
    edges.push(vec![(deep, 9), (shallow, 1)]);
    edges.push(vec![(goal, 1)]);
    edges.push((1..=decoys).map(|decoy| (goal + decoy, 1)).collect());
    edges.resize(goal + decoys + 1, Vec::new());
    let mut heuristics = vec![8; edges.len()];
    heuristics[..=goal].fill(0);
    heuristics[deep] = 1;
    Graph {
        goals: (0..edges.len()).map(|node| node == goal).collect(),
        edges,
        heuristics,
        ..Graph::default()
    }
}

#[test]
fn a_deep_state_comes_before_newer_shallow_ones() {
    let graph = fork(0, 50);
    let mut search = Search::new(&graph);
    graph.replay(0, &search.astar().unwrap().unwrap());
    assert_eq!(search.stats().expanded(), 3);
    graph.replay(0, &search.weighted_astar(1.0).unwrap().unwrap());
    assert_eq!(search.stats().expanded(), 3);
}

#[test]
fn after_many_thin_layers_few_expansions_are_lost_to_ties() {
    let graph = fork(5000, 20_000);
    let mut search = Search::new(&graph);
    graph.replay(0, &search.astar().unwrap().unwrap());
    assert!(search.stats().expanded() < 5250, "{}", search.stats().expanded());
}

#[test]
fn a_perfect_heuristic_leads_straight_to_the_goal() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let mut graph = Graph::large(&mut rng, 150, &[1, 2, 3]);
        graph.heuristics = (0..150)
            .map(|node| graph.least_cost(node).unwrap_or(999) as u32)
            .collect();
        let mut search = Search::new(&graph);
        let found = search.astar().unwrap().unwrap();
        assert_eq!(search.stats().expanded(), found.steps() as u64);
    }
}
