//! A search seen from inside.

use crate::plain::graph::{Graph, LINE};
use fastrand::Rng;
use puzzle_search::Search;
use std::collections::HashSet;

#[test]
fn each_explored_state_has_a_real_path_and_each_closed_one_its_successors() {
    let mut rng = Rng::with_seed(1);
    for round in 0..300 {
        let is_bfs = round % 2 == 0;
        // Only a long A* expands several states before it looks up their successors.
        let is_large = round < 2;
        let costs: &[u32] = if is_bfs { &[1] } else { &[0, 1, 3] };
        let graph = if is_large {
            Graph::large(&mut rng, 3000, costs)
        } else {
            Graph::random(&mut rng, 30, costs)
        };
        let mut search = Search::new(&graph).max_states(if is_large { 97 } else { 1 });
        loop {
            let outcome = if is_bfs { search.bfs() } else { search.astar() };
            let explored = search.explored().unwrap();
            let held: HashSet<usize> = explored.iter().map(|(&node, _)| node).collect();
            assert_eq!(held.len(), explored.iter().len());
            for (&node, cost) in explored.iter() {
                let path = explored.path_to(&node).unwrap();
                assert_eq!(path.moves().iter().fold(0, |at, &edge| graph.edges[at][edge].0), node);
                assert_eq!(path.cost(), cost, "{graph:?}");
                assert!(explored.is_open(&node) || graph.heads(node).all(|head| held.contains(&head)));
            }
            match outcome {
                Ok(None) => assert_eq!(held, graph.reachable().into_iter().collect()),
                Ok(Some(found)) => assert_eq!(Some(found.cost()), graph.least_cost(0)),
                Err(_) => continue,
            }
            break;
        }
    }
}

#[test]
fn the_descendants_of_a_reopened_state_are_listed_at_their_new_cost() {
    // The heuristic hides the cheap path to 2, through 1, until 2 and 3 have been expanded.
    let graph = Graph {
        edges: vec![
            vec![(1, 1), (2, 5)],
            vec![(2, 1)],
            vec![(3, 5)],
            vec![(4, 5)],
            vec![(5, 20)],
            vec![],
        ],
        goals: vec![false, false, false, false, false, true],
        heuristics: vec![0, 13, 0, 0, 0, 0],
        ..Graph::default()
    };
    let mut search = Search::new(&graph).max_states(4);
    assert!(search.astar().is_err());
    let costs: Vec<u64> = search.explored().unwrap().iter().map(|(_, cost)| cost).collect();
    assert_eq!(costs, [0, 1, 2, 7, 12]);
}

#[test]
fn a_path_has_real_moves_and_only_the_last_search_is_shown() {
    let mut search = Search::new(&LINE);
    assert!(search.explored().is_none());
    search.bfs().unwrap();
    assert_eq!(search.explored().unwrap().path_to(&15).unwrap().states(), [-20, -15]);
    search.set_problem(&LINE);
    assert!(search.explored().is_none());
    search.ida_star().unwrap();
    assert!(search.explored().is_none());
}
