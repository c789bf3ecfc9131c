//! Closures, several starts, cost limits, `reach`, `all_cheapest` and `bidirectional`.

use crate::plain::graph::{Endless, Graph, LINE, Line};
use fastrand::Rng;
use puzzle_search::{
    DistanceTable, Fault, NotASolution, Search, SearchError, SearchProblem, Solution, StopReason, all_cheapest, astar,
    audit, bfs, from_fn, ida_star, reach,
};
use std::collections::{BTreeMap, BTreeSet};

const COSTS: [&[u32]; 4] = [&[1], &[1, 2, 3], &[0, 1, 2], &[1, 1000, u32::MAX]];

/// Calls a driver in slices of two expansions until it ends.
pub fn sliced<P: SearchProblem, T>(problem: P, call: impl Fn(&mut Search<'static, P>) -> Result<T, SearchError>) -> T {
    let mut search = Search::new(problem).max_states(2);
    loop {
        match call(&mut search) {
            Err(SearchError::Stopped(StopReason::StateLimit)) => {}
            result => return result.unwrap(),
        }
    }
}

#[test]
fn every_driver_begins_at_all_starts() {
    let mut rng = Rng::with_seed(1);
    for round in 0..1500 {
        let mut graph = Graph::random(&mut rng, 25, COSTS[round % 4]).both_ways();
        graph.starts = (0..round % 4)
            .map(|_| rng.usize(..graph.edges.len()))
            .collect::<Vec<_>>()
            .into();
        let starts = graph.starts.clone().unwrap();
        let fewest = starts.iter().filter_map(|&start| graph.fewest_moves(start)).min();
        let least = starts.iter().filter_map(|&start| graph.least_cost(start)).min();
        let checked = |found: Option<Solution<usize, usize>>| {
            found
                .inspect(|found| assert!(found.solves(&graph)))
                .inspect(|found| graph.replay(found.states()[0], found))
        };
        let mut shortest = vec![
            bfs(&graph).unwrap(),
            sliced(&graph, puzzle_search::Search::frontier_bfs),
        ];
        shortest.extend(
            graph
                .goals
                .contains(&true)
                .then(|| sliced(&graph, puzzle_search::Search::bidirectional)),
        );
        for found in shortest {
            assert_eq!(checked(found).map(|found| found.steps()), fewest, "{graph:?}");
        }
        for found in [
            astar(&graph).unwrap(),
            Search::new(&graph).anytime().unwrap().into_solution(),
        ] {
            assert_eq!(checked(found).map(|found| found.cost()), least, "{graph:?}");
        }
        if graph.edges.len() < 8 {
            assert_eq!(
                checked(ida_star(&graph).unwrap()).map(|found| found.cost()),
                least,
                "{graph:?}"
            );
        }
        let table = DistanceTable::build(&graph).unwrap();
        assert!(
            starts
                .iter()
                .all(|&start| table.distance(&start).map(|moves| moves as usize) == graph.fewest_moves(start))
        );
        assert!(audit(&graph, 100).is_ok());
    }
}

#[test]
fn a_cost_limit_proves_what_it_says_and_can_be_raised() {
    let mut rng = Rng::with_seed(2);
    for round in 0..600 {
        let graph = Graph::random(&mut rng, 9, COSTS[round % 3]).both_ways();
        let Some(least) = graph.least_cost(0) else { continue };
        let fewest = graph.fewest_moves(0).unwrap() as u64;
        let shortest = [Search::bfs, Search::bidirectional, Search::frontier_bfs].map(|driver| (driver, fewest));
        for (driver, truth) in shortest
            .into_iter()
            .chain([Search::astar, Search::ida_star].map(|driver| (driver, least)))
        {
            let mut search = Search::new(&graph);
            for limit in 0..truth {
                search.set_max_cost(limit);
                assert_eq!(
                    driver(&mut search),
                    Err(SearchError::Stopped(StopReason::CostLimit)),
                    "{graph:?}"
                );
            }
            search.set_max_cost(truth);
            graph.replay(0, &driver(&mut search).unwrap().unwrap());
        }
    }
    assert_eq!(
        Search::new(Endless).max_cost(9).all_cheapest().err(),
        Some(SearchError::Stopped(StopReason::CostLimit))
    );
    assert_eq!(reach(&Endless, 9).unwrap().len(), 1023);
}

#[test]
fn reach_has_the_costs_of_dijkstra() {
    let mut rng = Rng::with_seed(3);
    for round in 0..1000 {
        let graph = Graph::random(&mut rng, 30, COSTS[round % 4]);
        let limit = [0, 2, 1001, u64::MAX][rng.usize(..4)];
        let edges = |&node: &usize| graph.edges[node].iter().map(|&(head, cost)| (head, u64::from(cost)));
        let all = pathfinding::prelude::dijkstra_reach(&0, edges).map(|item| (item.node, item.total_cost));
        let expected: BTreeMap<usize, u64> = all.filter(|&(_, cost)| cost <= limit).collect();
        let found = sliced(&graph, |search| {
            search.set_max_cost(limit);
            search.reach()
        });
        assert!(found.iter().map(|(_, cost)| cost).is_sorted() && found.len() == expected.len());
        for node in 0..graph.edges.len() {
            let to_node = Graph {
                goals: (0..graph.edges.len()).map(|other| other == node).collect(),
                ..graph.clone()
            };
            let walked = found
                .path_to(&node)
                .inspect(|path| to_node.replay(0, path))
                .map(|path| path.cost());
            assert_eq!([found.cost(&node), walked], [expected.get(&node).copied(); 2]);
        }
    }
}

/// The edges of every path on from `path` to a first goal, for exactly `cost` and with no node twice.
fn paths(graph: &Graph, path: &mut Vec<usize>, cost: u64) -> Vec<Vec<usize>> {
    let node = *path.last().unwrap();
    let mut found = Vec::from_iter((graph.goals[node] && cost == 0).then(Vec::new));
    for (edge, &(head, toll)) in graph.edges[node].iter().enumerate() {
        if !graph.goals[node] && !path.contains(&head) && u64::from(toll) <= cost {
            path.push(head);
            found.extend(
                paths(graph, path, cost - u64::from(toll))
                    .into_iter()
                    .map(|rest| [vec![edge], rest].concat()),
            );
            path.pop();
        }
    }
    found
}

#[test]
fn all_cheapest_lists_what_brute_force_does() {
    let mut rng = Rng::with_seed(4);
    for round in 0..3000 {
        let graph = Graph::random(&mut rng, 10, COSTS[round % 4]);
        let found = sliced(&graph, puzzle_search::Search::all_cheapest);
        assert_eq!(found.as_ref().map(puzzle_search::Cheapest::cost), graph.least_cost(0));
        let Some(all) = found else { continue };
        let listed: Vec<_> = all.solutions().inspect(|solution| graph.replay(0, solution)).collect();
        assert_eq!(
            listed.iter().map(Solution::moves).collect::<Vec<_>>(),
            paths(&graph, &mut vec![0], all.cost())
        );
        let passed: BTreeSet<&usize> = listed.iter().flat_map(Solution::states).collect();
        match all.count() {
            Some(count) => assert_eq!(
                (count, all.states().collect()),
                (listed.len() as u128, passed),
                "{graph:?}"
            ),
            None => assert!(COSTS[round % 4].contains(&0)),
        }
    }
}

#[test]
fn a_free_clique_is_no_maze_for_the_list_of_solutions() {
    let moves = |&node: &u8| (0..40).chain((node == 0).then_some(99)).map(|next| (next, next));
    let clique = from_fn(0, moves, |&node| node == 99).with_cost(|_, _| 0);
    let all = all_cheapest(&clique).unwrap().unwrap();
    assert_eq!(
        (all.count(), all.states().len(), all.solutions().count()),
        (None, 41, 1)
    );
}

#[test]
fn a_symmetry_changes_no_answer() {
    for start in -30..=30 {
        let merged = Line { start, ..LINE };
        let apart = Line {
            start,
            canonical: |at| at,
            ..LINE
        };
        let counts = [&merged, &apart].map(|line| {
            (
                all_cheapest(line).unwrap().unwrap().count(),
                reach(line, 9).unwrap().len(),
            )
        });
        assert_eq!(counts[0], counts[1]);
        for driver in [Search::bidirectional, Search::frontier_bfs] {
            let found = driver(&mut Search::new(&merged)).unwrap().unwrap();
            assert!(found.solves(&apart) && found.steps() == bfs(&apart).unwrap().unwrap().steps());
        }
    }
}

#[test]
fn a_missing_hook_is_named_and_a_lying_one_is_found() {
    let one_way = || from_fn(0, |&n: &u8| (n < 5).then_some(((), n + 1)), |&n| n >= 4);
    for (error, hook) in [
        (Search::new(one_way()).frontier_bfs().err(), "is_reversible"),
        (Search::new(one_way().reversible()).bidirectional().err(), "goals"),
        (
            Search::new(one_way().reversible()).pattern_database().err(),
            "dense_len",
        ),
    ] {
        assert!(matches!(error, Some(SearchError::Unsupported { needs, .. }) if needs.contains(hook)));
    }
    let faults = [
        one_way().reversible(),
        one_way().with_goals([4]),
        one_way().with_goals([3, 4, 5]),
    ]
    .map(|lying| audit(&lying, 9).unwrap_err().fault());
    assert_eq!(
        faults,
        [Fault::NotReversible, Fault::GoalNotListed, Fault::ListedGoalIsNone]
    );
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Float(f32);

impl Eq for Float {}

impl std::hash::Hash for Float {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.to_bits().hash(hasher);
    }
}

#[test]
fn a_state_that_differs_from_itself_is_reported_and_hangs_nothing() {
    let problem = from_fn(
        Float(0.0),
        |at: &Float| (at.0 == 0.0).then_some(((), Float(f32::NAN))),
        |_| false,
    );
    assert_eq!(audit(&problem, 9).unwrap_err().fault(), Fault::NotReflexive);
    assert_eq!([bfs(&problem), astar(&problem)], [Ok(None), Ok(None)]);
}

#[test]
fn moves_become_a_solution_only_if_they_are_one() {
    let line = std::rc::Rc::new(Line { start: 8, ..LINE });
    assert!(Solution::from_moves(&line, [-5, -2]).is_ok_and(|found| found.cost() == 7 && found.solves(&line)));
    assert_eq!(Solution::from_moves(&line, [-5]), Err(NotASolution::ShortOfGoal));
    assert_eq!(Solution::from_moves(&line, [-5, 3]), Err(NotASolution::IllegalMove(1)));
}

#[test]
fn all_cheapest_stores_canonical_states_and_answers_in_real_ones() {
    // Three counters that look alike must each reach 2, from three starts of which two are equivalent.
    let raised = |&counters: &[u8; 3]| {
        let raise = move |at: usize| std::array::from_fn(|other| counters[other] + u8::from(other == at));
        (0..3).filter(move |&at| counters[at] < 2).map(raise)
    };
    let plain = puzzle_search::from_neighbours([0; 3], raised, |&counters| counters == [2; 3]).with_starts([
        [1, 0, 0],
        [0, 0, 1],
        [1, 0, 0],
        [0, 0, 0],
    ]);
    let merged = plain.clone().with_canonical(|mut counters| {
        counters.sort_unstable();
        counters
    });
    let mut search = Search::new(&merged);
    let all = search.all_cheapest().unwrap().unwrap();
    let unmerged = all_cheapest(&plain).unwrap().unwrap();
    assert_eq!(search.stats().stored(), 10);
    assert_eq!(
        [all.count(), all.distinct_count(), unmerged.distinct_count()],
        [Some(60), Some(5), Some(60)]
    );
    assert_eq!(
        all.states().collect::<std::collections::BTreeSet<_>>(),
        unmerged.states().collect()
    );
    assert_eq!(
        all.solutions().collect::<Vec<_>>(),
        unmerged.solutions().collect::<Vec<_>>()
    );
}

#[test]
fn reach_and_all_cheapest_keep_a_temporary_problem() {
    let doubling = || puzzle_search::from_neighbours(1, |&n: &u32| [2 * n, n + 1], |&n| n == 4);
    let near = reach(doubling(), 2).unwrap();
    let all = all_cheapest(doubling()).unwrap().unwrap();
    assert_eq!((near.len(), near.cost(&4), all.count()), (4, Some(2), Some(2)));
}
