//! `astar_with_dominance`, against Dijkstra's algorithm with no pruning.

use super::questions::sliced;
use crate::plain::graph::Graph;
use fastrand::Rng;
use pathfinding::prelude::dijkstra;
use puzzle_search::{Search, SearchProblem, from_neighbours, from_weighted};

/// A node, the fuel that is left, and a set of keys.
type Trip = (usize, u8, u8);

/// Some edges burn fuel or need a key. Some nodes refuel or hold a key.
fn drives(graph: &Graph, &(node, fuel, keys): &Trip) -> Vec<(Trip, u32)> {
    let drive = |&(head, cost): &(usize, u32)| {
        let fuel = fuel.checked_sub(((node + head) % 3) as u8)?;
        let is_locked = (node * 3 + head) % 7 == 0 && keys >> (head % 3) & 1 == 0;
        let found = u8::from(head % 4 == 1) << (head % 3);
        (!is_locked).then_some(((head, if head % 5 == 0 { 6 } else { fuel }, keys | found), cost))
    };
    graph.edges[node].iter().filter_map(drive).collect()
}

fn is_no_worse(a: &Trip, b: &Trip) -> bool {
    a.0 == b.0 && a.1 >= b.1 && a.2 & b.2 == b.2
}

#[test]
fn pruning_keeps_the_optimum_with_free_moves_and_an_inconsistent_heuristic() {
    let mut rng = Rng::with_seed(1);
    let mut stored = [0; 2];
    for round in 0..3000 {
        let costs = [&[1][..], &[0], &[0, 0, 1, 2], &[1, 9, u32::MAX]][round % 4];
        // Only a long search expands states in batches.
        let graph = if round < 16 {
            Graph::large(&mut rng, 4000, costs)
        } else {
            Graph::random(&mut rng, 30, costs)
        };
        let wide = |trip: &Trip| {
            drives(&graph, trip)
                .into_iter()
                .map(|(next, cost)| (next, u64::from(cost)))
        };
        let least = dijkstra(&(0, 4, 0), wide, |trip| graph.goals[trip.0]).map(|found| found.1);
        let problem = from_weighted((0, 4, 0), |trip| drives(&graph, trip), |trip| graph.goals[trip.0])
            .with_heuristic(|trip| graph.heuristics[trip.0] / (1 + u32::from(trip.1 % 2)));

        let mut search = Search::new(&problem);
        let by_node = search.astar_with_dominance(|trip| trip.0, is_no_worse).unwrap();
        stored[0] += search.stats().stored();
        search.astar().unwrap();
        stored[1] += search.stats().stored();
        assert_eq!(
            sliced(&problem, |search| search
                .astar_with_dominance(|trip| trip.0, is_no_worse)),
            by_node
        );

        // The relation need not be reflexive or transitive, and keys may be coarse.
        let is_one_better = |a: &Trip, b: &Trip| is_no_worse(a, b) && a.1 == b.1 + 1;
        let strictly = search.astar_with_dominance(|trip| trip.0 / 8, is_one_better).unwrap();
        for found in [by_node, strictly] {
            assert_eq!(found.as_ref().map(puzzle_search::Solution::cost), least, "{graph:?}");
            assert!(found.is_none_or(|found| found.solves(&problem)));
        }
    }
    assert!(3 * stored[0] < 2 * stored[1], "{stored:?}");
}

#[test]
fn of_states_that_dominate_each_other_one_survives() {
    // The colour has no effect, so each state dominates those of the other colours.
    let steps = |&(at, _): &(u32, u8)| [0, 1, 2].map(|colour| (at + 1, colour));
    let walk = from_neighbours((0, 0), steps, |state| state.0 == 2000);
    let mut search = Search::new(&walk);
    let found = search
        .astar_with_dominance(|state| state.0, |_, _| true)
        .unwrap()
        .unwrap();
    assert!(found.solves(&walk) && walk.is_goal(&found.states()[2000]));
    assert_eq!(search.stats().expanded(), 2000);
}

#[test]
fn states_with_different_keys_of_one_hash_are_not_compared() {
    #[derive(PartialEq, Eq)]
    struct Unhashed(u32);
    impl std::hash::Hash for Unhashed {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }
    let walk = from_neighbours(0, |&at: &u32| [at + 1], |&at| at == 50);
    let found = Search::new(walk).astar_with_dominance(|&at| Unhashed(at), |_, _| true);
    assert_eq!(found.unwrap().unwrap().steps(), 50);
}
