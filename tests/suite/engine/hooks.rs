//! Dead ends, predecessors and `may_follow`, on graphs whose edges go one way.

use super::questions::sliced;
use crate::plain::graph::Graph;
use fastrand::Rng;
use puzzle_search::{
    DistanceTable, Fault, Outcome, PatternDatabase, Search, SearchProblem, Solution, astar, audit, from_fn,
    from_neighbours, from_weighted, ida_star, rank,
};

pub fn edges_to(graph: &Graph, node: usize) -> Vec<(usize, u32)> {
    let from = |tail: usize| {
        graph.edges[tail]
            .iter()
            .filter(move |edge| edge.0 == node)
            .map(move |edge| (tail, edge.1))
    };
    (0..graph.edges.len()).flat_map(from).collect()
}

#[test]
fn closures_in_the_order_of_pathfinding_give_its_answers() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let graph = Graph::random(&mut rng, 30, &[0, 1, 6]);
        let weighted = from_weighted(0, |&node: &usize| graph.edges[node].clone(), |&node| graph.goals[node]);
        let plain = from_neighbours(0, |&node: &usize| graph.heads(node), |&node| graph.goals[node]);
        assert_eq!(astar(&weighted).unwrap().map(|found| found.cost()), graph.least_cost(0));
        assert_eq!(astar(&plain).unwrap().map(|found| found.steps()), graph.fewest_moves(0));
    }
}

#[test]
fn no_driver_expands_a_dead_end() {
    fn drivers<P: SearchProblem>(problem: &P) -> [Outcome<P>; 6] {
        let search = || Search::new(problem);
        [
            search().bfs(),
            search().astar(),
            search().ida_star(),
            search().weighted_astar(1.0),
            search().anytime().map(puzzle_search::Bounded::into_solution),
            search().first_solution(),
        ]
    }
    let mut rng = Rng::with_seed(2);
    for _ in 0..500 {
        let graph = Graph::random(&mut rng, 30, &[1]);
        let is_dead: Vec<bool> = (0..graph.edges.len())
            .map(|at| graph.least_cost(at).is_none() && rng.bool())
            .collect();
        let moves = |&node: &usize| {
            assert!(!is_dead[node], "{graph:?}");
            graph.heads(node).enumerate()
        };
        let problem = from_fn(0, moves, |&node| graph.goals[node]).with_dead_ends(|&node| is_dead[node]);
        let found = drivers(&problem).map(|found| found.unwrap().inspect(|found| graph.replay(0, found)));
        assert!(
            found[..5]
                .iter()
                .all(|found| found.as_ref().map(Solution::cost) == graph.least_cost(0))
        );
        assert_eq!(found[5].is_some(), found[0].is_some());
        assert_eq!(
            DistanceTable::build(&problem).unwrap().distance(&0).map(u64::from),
            graph.least_cost(0)
        );
    }
}

#[test]
fn predecessors_lead_the_backward_searches() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..500 {
        let mut graph = Graph::random(&mut rng, 30, &[0, 1, 6]);
        let nodes = graph.edges.len();
        graph.goals[nodes - 1] = true;
        let problem = from_fn(
            0,
            |&node: &usize| graph.heads(node).enumerate(),
            |&node| graph.goals[node],
        )
        .with_cost(|&node, &edge| graph.edges[node][edge].1)
        .with_predecessors(|&node| edges_to(&graph, node))
        .with_goals((0..nodes).filter(|&node| graph.goals[node]))
        .with_dense(nodes, |&node| node);
        assert!(audit(&problem, 100).is_ok());
        let found = Search::new(&problem)
            .bidirectional()
            .unwrap()
            .inspect(|found| graph.replay(0, found));
        assert_eq!(found.map(|found| found.steps()), graph.fewest_moves(0), "{graph:?}");
        let table = PatternDatabase::build(&problem).unwrap();
        assert!(
            (0..nodes).all(|node| table.get(node).map(u64::from) == graph.least_cost(node)),
            "{graph:?}"
        );
    }
}

/// Four dials of five settings. Turns of different dials commute, so one order of them is enough.
fn dials(
    start: [u8; 4],
    may_follow: fn(usize, usize) -> bool,
) -> impl SearchProblem<State = [u8; 4], Move = usize> + Sync {
    let turns = |&marks: &[u8; 4]| {
        (0..4).map(move |dial| (dial, std::array::from_fn(|at| (marks[at] + u8::from(at == dial)) % 5)))
    };
    from_fn(start, turns, |&marks| marks == [0; 4]).with_may_follow(move |&earlier, &later| may_follow(earlier, later))
}

#[test]
fn may_follow_saves_work_and_keeps_the_optimum() {
    let mut rng = Rng::with_seed(4);
    let mut generated = [0, 0];
    for _ in 0..20 {
        let start = [(); 4].map(|()| rng.u8(2..5));
        let fewest = start.iter().map(|&mark| usize::from(5 - mark)).sum::<usize>();
        let rules: [fn(usize, usize) -> bool; 2] = [|earlier, later| earlier <= later, |_, _| true];
        for (rule, generated) in rules.into_iter().zip(&mut generated) {
            let mut search = Search::new(dials(start, rule));
            assert!(search.ida_star().unwrap().is_some_and(|found| found.steps() == fewest));
            *generated += search.stats().expanded();
            #[cfg(feature = "parallel")]
            assert!(
                search
                    .par_ida_star()
                    .unwrap()
                    .is_some_and(|found| found.steps() == fewest)
            );
        }
        assert!(ida_star(&dials(start, rules[0])).unwrap().unwrap().moves().is_sorted());
    }
    assert!(generated[0] < generated[1], "{generated:?}");
}

#[test]
fn pruned_ida_star_is_optimal_among_cycles_and_free_moves_and_in_slices() {
    let mut rng = Rng::with_seed(5);
    let mut refusals = 0;
    for round in 0..1500 {
        let graph = Graph::random(&mut rng, 20, [&[1][..], &[0, 1, 3], &[1, 2, 7]][round % 3]);
        let least: Vec<Option<u64>> = (0..graph.edges.len()).map(|node| graph.least_cost(node)).collect();
        let refused = std::cell::Cell::new(false);
        let edges = |&tail: &usize| {
            graph.edges[tail]
                .iter()
                .map(move |&(head, cost)| ((tail, head, cost), head))
        };
        let problem = from_fn(0, edges, |&node| graph.goals[node])
            .with_cost(|_, edge| edge.2)
            .with_may_follow(|&(before, via, _), &(tail, head, cost)| {
                assert_eq!(via, tail);
                let is_cheapest =
                    least[tail].is_some() && least[head].map(|rest| rest + u64::from(cost)) == least[tail];
                let is_allowed = is_cheapest || (before + head) % 2 == 0;
                refused.set(refused.get() || !is_allowed);
                is_allowed
            });
        let found = ida_star(&problem).unwrap();
        assert_eq!(found.as_ref().map(Solution::cost), least[0], "{graph:?}");
        assert!(found.iter().all(|found| found.solves(&problem)));
        assert_eq!(sliced(&problem, Search::ida_star), found);
        refusals += usize::from(refused.get());
    }
    assert!(refusals > 300, "{refusals}");
}

#[cfg(feature = "parallel")]
#[test]
fn threads_prune_as_one_does() {
    let throws = |&on: &u32| (0..22).map(move |switch| (switch, on ^ 1 << switch));
    let problem = from_fn(0, throws, |&on| on == 0b10_0100_1000_1001_0010_0010)
        .with_may_follow(|earlier: &u32, later: &u32| earlier < later);
    let mut search = Search::new(&problem);
    let found = search.par_ida_star().unwrap().unwrap();
    assert!(
        (1 << 17..1 << 20).contains(&search.stats().expanded()),
        "{:?}",
        search.stats()
    );
    assert_eq!((found.steps(), Some(&found)), (7, ida_star(&problem).unwrap().as_ref()));
}

#[test]
fn a_state_on_the_heap_is_hashed_once_and_cloned_only_for_the_path() {
    thread_local!(static CALLS: std::cell::Cell<[u64; 2]> = const { std::cell::Cell::new([0; 2]) });
    #[derive(PartialEq, Eq)]
    struct Counted(Box<u32>);
    impl std::hash::Hash for Counted {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            CALLS.set([CALLS.get()[0] + 1, CALLS.get()[1]]);
            self.0.hash(hasher);
        }
    }
    impl Clone for Counted {
        fn clone(&self) -> Self {
            CALLS.set([CALLS.get()[0], CALLS.get()[1] + 1]);
            Self(self.0.clone())
        }
    }
    let hops = |at: &Counted| [2 * *at.0, *at.0 + 1].map(|next| Counted(Box::new(next % 100_003)));
    let problem = from_neighbours(Counted(Box::new(1)), hops, |at| *at.0 == 65_535);
    for driver in [Search::bfs, Search::astar] {
        CALLS.set([0; 2]);
        let mut search = Search::new(&problem);
        let steps = driver(&mut search).unwrap().unwrap().steps() as u64;
        let [hashes, clones] = CALLS.get();
        assert!(
            search.stats().stored() > 10_000 && hashes <= search.stats().generated() + 1,
            "{hashes}"
        );
        assert!(clones <= 5 * (steps + 1), "{clones}");
    }
}

#[test]
fn audit_names_each_of_these_hooks_when_it_is_wrong() {
    fn fault<P: SearchProblem>(problem: &P) -> Option<Fault> {
        audit(problem, 1000).err().map(|error| error.fault())
    }
    let count = || from_neighbours(0, |&at: &u32| (at < 9).then_some(at + 1), |&at| at == 9);
    assert_eq!(fault(&count().with_dead_ends(|&at| at == 4)), Some(Fault::FalseDeadEnd));
    let back = |&at: &u32| at.checked_sub(1).map(|before| (before, 1));
    assert_eq!(fault(&count().with_predecessors(back)), None);
    assert_eq!(
        fault(&count().with_predecessors(|at| back(at).filter(|_| *at != 5))),
        Some(Fault::PredecessorNotListed)
    );
    let padded = |at: &u32| back(at).into_iter().chain([(9, 1)]);
    assert_eq!(fault(&count().with_predecessors(padded)), Some(Fault::FalsePredecessor));
    assert_eq!(fault(&dials([3, 0, 0, 0], |earlier, later| earlier <= later)), None);
    assert_eq!(
        fault(&dials([3, 0, 0, 0], |earlier, later| earlier != later)),
        Some(Fault::ForbidsCheapest)
    );
}

#[test]
fn audit_finds_a_fault_far_from_the_start() {
    let steps = |&(x, y): &(u32, u32)| [(x + 1, y), (x, y + 1)];
    let plain = from_neighbours((0, 0), steps, |&at| at == (200, 0))
        .with_heuristic(|&(x, y)| 200_u32.saturating_sub(x) + y)
        .with_canonical(|at| if at == (150, 0) { (150, 1) } else { at });
    assert_eq!(audit(&plain, 1000).unwrap_err().fault(), Fault::CanonicalChangesMoves);
}

#[test]
fn the_rankings_count_in_order_with_no_gap() {
    for (places, pieces) in (0..=6_u8).flat_map(|places| (0..=places + 1).map(move |pieces| (places, pieces))) {
        let longer = |list: Vec<u8>| (0..places).map(move |place| [&list[..], &[place]].concat());
        let mut lists = (0..pieces).fold(vec![Vec::new()], |lists, _| {
            lists.into_iter().flat_map(longer).collect()
        });
        let places = usize::from(places);
        let pieces = usize::from(pieces);
        lists.retain(|list| (0..pieces).all(|at| !list[..at].contains(&list[at])));
        let ranks = lists.iter().map(|list| rank::arrangement(list, places));
        assert!(ranks.eq(0..rank::arrangements(places, pieces).unwrap()));
        let mut ranks: Vec<usize> = lists
            .iter()
            .filter(|list| list.is_sorted())
            .map(|list| rank::subset(list))
            .collect();
        ranks.sort_unstable();
        assert!(ranks.into_iter().eq(0..rank::subsets(places, pieces).unwrap()));
    }
    assert_eq!((rank::arrangements(30, 30), rank::subsets(256, 128)), (None, None));
    assert_eq!(
        rank::subset(&(10..30).collect::<Vec<u8>>()) + 1,
        rank::subsets(30, 20).unwrap()
    );
}
