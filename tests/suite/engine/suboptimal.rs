//! The drivers that prove nothing about the cost, against the plain searches of `pathfinding`.

use super::questions::sliced;
use crate::plain::graph::Graph;
use fastrand::Rng;
use pathfinding::prelude::dfs;
use puzzle_search::{Search, SearchError, SearchProblem, Solution, StopReason, from_fn, from_neighbours};
use std::cell::RefCell;

const COSTS: [&[u32]; 4] = [&[1], &[1, 2, 7, 30], &[0, 0, 3], &[1, u32::MAX]];

/// `graph` with guesses that have nothing to do with it.
fn misguided(graph: &Graph) -> impl SearchProblem<State = usize, Move = usize> {
    from_fn(
        0,
        |&node: &usize| graph.heads(node).enumerate(),
        |&node| graph.goals[node],
    )
    .with_cost(|&node, &edge| graph.edges[node][edge].1)
    .with_heuristic(|&node| graph.heuristics[node])
    .with_guess(|&node| [0, 5, 1000, u32::MAX][node * 7 % 11 % 4])
}

#[test]
fn a_first_solution_is_found_just_where_there_is_one() {
    let mut rng = Rng::with_seed(1);
    for costs in COSTS.iter().cycle().take(1500) {
        let graph = Graph::random(&mut rng, 40, costs);
        let found = Search::new(misguided(&graph)).first_solution().unwrap();
        let plain = dfs(0, |&node| graph.heads(node), |&node| graph.goals[node]);
        assert_eq!(
            found.inspect(|found| graph.replay(0, found)).is_some(),
            plain.is_some(),
            "{graph:?}"
        );
        assert_eq!(
            sliced(&graph, Search::first_solution),
            Search::new(&graph).first_solution().unwrap()
        );
    }
}

#[test]
fn with_no_guess_a_first_solution_keeps_up_with_depth_first_search() {
    let mut rng = Rng::with_seed(5);
    for nodes in [5, 30, 300, 3000, 30_000].repeat(8) {
        let mut graph = Graph::without_goals(&mut rng, nodes, 2..5, &[1]);
        let goal = rng.choice(graph.reachable()).unwrap();
        graph.goals[goal] = true;
        let [plain, ours] = [(); 2].map(|()| RefCell::new(Vec::new()));
        let logged = |log: &RefCell<Vec<usize>>, node| {
            log.borrow_mut().push(node);
            graph.heads(node)
        };
        dfs(0, |&node| logged(&plain, node), |&node| graph.goals[node]).unwrap();
        let mut search = Search::new(from_neighbours(
            0,
            |&node| logged(&ours, node),
            |&node| graph.goals[node],
        ));
        search.first_solution().unwrap().unwrap();

        let expanded = search.stats().expanded() as usize;
        assert!(3 * expanded <= 4 * plain.borrow().len(), "{expanded} for {nodes} nodes");
        let before_restarts = expanded.min(1024);
        assert_eq!(ours.borrow()[..before_restarts], plain.borrow()[..before_restarts]);
    }
}

#[test]
fn a_first_solution_is_found_beside_an_endless_dive() {
    for goal in [0b11, 0b1_0110, 0b1101_1011] {
        let children = |&(depth, turns): &(u64, u64)| [0, 1].map(|turn| (depth + 1, turns << 1 | turn));
        let tree = from_neighbours((0, 1), children, |&(depth, turns)| depth < 9 && turns == goal);
        assert!(Search::new(tree).max_states(50_000).first_solution().unwrap().is_some());
    }
}

#[test]
fn a_long_first_solution_keeps_the_limit_on_the_cost() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..6 {
        let graph = Graph::large(&mut rng, 4000, &[0, 1, 2, 9]);
        let least = graph.least_cost(0).unwrap();
        let found = Search::new(&graph).max_cost(least).first_solution().unwrap().unwrap();
        graph.replay(0, &found);
        assert_eq!(found.cost(), least);
    }
}

#[test]
fn weighted_astar_keeps_its_factor_with_inconsistent_heuristics() {
    let mut rng = Rng::with_seed(2);
    for (round, costs) in COSTS.iter().cycle().take(2000).enumerate() {
        let graph = Graph::random(&mut rng, 40, costs);
        let quarters: u32 = [4, 5, 8, 40, 4000][round % 5];
        let factor = f64::from(quarters) / 4.0;
        let found = Search::new(misguided(&graph)).weighted_astar(factor).unwrap();
        let cost = found.as_ref().map(Solution::cost);
        let least = graph.least_cost(0);
        assert!(
            least <= cost && cost <= least.map(|least| least * u64::from(quarters) / 4),
            "{graph:?}"
        );
        found.inspect(|found| graph.replay(0, found));
        let whole = Search::new(&graph).weighted_astar(factor).unwrap();
        assert_eq!(sliced(&graph, |search| search.weighted_astar(factor)), whole);
    }
    for factor in [0.99, -1.0, f64::NAN] {
        let graph = Graph::random(&mut rng, 5, &[1]);
        assert!(matches!(
            Search::new(graph).weighted_astar(factor),
            Err(SearchError::Unsupported { .. })
        ));
    }
}

#[test]
fn no_suboptimal_search_passes_the_limit_on_the_cost_or_gives_up_below_it() {
    let mut rng = Rng::with_seed(3);
    for costs in COSTS.iter().cycle().take(1000) {
        let graph = Graph::random(&mut rng, 30, costs);
        let Some(least) = graph.least_cost(0).filter(|&least| least > 0) else {
            continue;
        };
        for limit in [least - 1, least] {
            let search = || Search::new(misguided(&graph)).max_cost(limit);
            let expected = if limit < least {
                Err(SearchError::Stopped(StopReason::CostLimit))
            } else {
                Ok(least)
            };
            for found in [search().first_solution(), search().weighted_astar(3.0)] {
                assert_eq!(found.map(|found| found.unwrap().cost()), expected, "{graph:?}");
            }
            assert_eq!(
                search().anytime().unwrap().solution().map(Solution::cost),
                expected.ok(),
                "{graph:?}"
            );
        }
    }
}

#[test]
fn english_peg_solitaire_needs_no_guess() {
    // Rows of eight bits, so that no jump wraps around.
    const HOLES: u64 = 0x001C_1C7F_7F7F_1C1C;
    const MIDDLE: u64 = 1 << 27;
    let jumps = |&pegs: &u64| {
        let lines = (0..64).flat_map(|at| [0b111 << at, 0x0001_0101 << at]);
        lines
            .filter(|&line: &u64| (line & HOLES).count_ones() == 3)
            .filter(move |&line| [line & (line - 1), line ^ 1 << line.ilog2()].contains(&(pegs & line)))
            .map(move |line| pegs ^ line)
    };
    let solitaire = from_neighbours(HOLES ^ MIDDLE, jumps, |&pegs| pegs == MIDDLE);
    let found = Search::new(&solitaire)
        .max_states(2_000_000)
        .first_solution()
        .unwrap()
        .unwrap();
    assert!(
        found.steps() == 31
            && found
                .states()
                .windows(2)
                .all(|pair| jumps(&pair[0]).any(|next| next == pair[1]))
    );
}

#[test]
fn improve_never_lengthens_what_it_is_given() {
    let mut rng = Rng::with_seed(4);
    let mut gains = 0;
    for _ in 0..20 {
        let graph = Graph::large(&mut rng, 3000, &[1, 2, 9]);
        let first = Search::new(&graph).first_solution().unwrap().unwrap();
        let best = Search::new(&graph).max_states(20_000).improve(first.states()).unwrap();
        let best = best.solution().unwrap();
        graph.replay(0, best);
        assert!(best.cost() <= first.cost());
        gains += usize::from(best.cost() < first.cost());
        assert!(matches!(
            Search::new(&graph).improve(&[0]),
            Err(SearchError::ReplayFailed { .. })
        ));
    }
    assert!(gains > 10, "{gains}");
}

/// An open plain, whose goal lies 700 steps away.
struct Plain {
    has_estimate: bool,
}

impl SearchProblem for Plain {
    type State = (i32, i32);
    type Move = ();

    fn start(&self) -> (i32, i32) {
        (0, 0)
    }
    fn is_goal(&self, &at: &(i32, i32)) -> bool {
        at == (300, 400)
    }
    fn successors(&self, &(x, y): &(i32, i32), mut emit: impl FnMut((), (i32, i32))) {
        for next in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)] {
            emit((), next);
        }
    }
    fn heuristic(&self, at: &(i32, i32)) -> u32 {
        if self.has_estimate { self.guess(at) / 2 } else { 0 }
    }
    fn guess(&self, &(x, y): &(i32, i32)) -> u32 {
        x.abs_diff(300) + y.abs_diff(400)
    }
}

#[test]
fn a_first_solution_follows_the_guess() {
    let mut search = Search::new(Plain { has_estimate: false }).max_states(700);
    assert_eq!(search.first_solution().unwrap().unwrap().steps(), 700);
}

#[test]
fn weighted_astar_restarts_only_with_a_new_factor() {
    let mut search = Search::new(Plain { has_estimate: true }).max_states(100);
    for (factor, expanded) in [(1.0, 100), (1.0, 200), (1.5, 100), (1.5, 200)] {
        assert!(search.weighted_astar(factor).is_err());
        assert_eq!(search.stats().expanded(), expanded);
    }
}
