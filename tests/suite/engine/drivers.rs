use crate::plain::graph::{Graph, LINE, Line};
use fastrand::Rng;
use puzzle_search::{Search, SearchError, SearchProblem, Solution, astar, bfs, ida_star};
use std::rc::Rc;

const COSTS: [&[u32]; 5] = [
    &[1],
    &[1, 2, 7, 30],
    &[0, 0, 3],
    &[1, u32::MAX - 1, u32::MAX],
    &[100, 255, 256, 700],
];

#[test]
fn every_driver_agrees_with_pathfinding_on_random_graphs() {
    let mut rng = Rng::with_seed(1);
    for costs in COSTS.iter().cycle().take(2500) {
        let graph = Graph::random(&mut rng, 40, costs);
        let [shortest, cheapest, deepened] = [bfs, astar, ida_star].map(|driver| driver(&graph).unwrap());
        assert_eq!(
            shortest.as_ref().map(Solution::steps),
            graph.fewest_moves(0),
            "{graph:?}"
        );
        assert_eq!(cheapest.as_ref().map(Solution::cost), graph.least_cost(0), "{graph:?}");
        assert_eq!(deepened.as_ref().map(Solution::cost), graph.least_cost(0), "{graph:?}");
        for solution in [shortest, cheapest, deepened].iter().flatten() {
            graph.replay(0, solution);
            assert!(solution.solves(&graph));
        }
    }
}

#[test]
fn graphs_that_outgrow_the_cache_give_the_same_answers() {
    let mut rng = Rng::with_seed(2);
    for costs in COSTS {
        let mut graph = Graph::large(&mut rng, 80_000, costs);
        // Exact at every other node of the cheapest path and 0 elsewhere, which is far from consistent.
        let path = astar(&graph).unwrap().unwrap();
        let mut left = 0u32;
        for (step, (&node, &edge)) in path.states().iter().zip(path.moves()).enumerate().rev() {
            left = left.saturating_add(graph.edges[node][edge].1);
            graph.heuristics[node] = left * (step as u32 % 2);
        }
        for dense in [false, true] {
            graph.dense = dense;
            let shortest = bfs(&graph).unwrap().unwrap();
            let cheapest = astar(&graph).unwrap().unwrap();
            assert_eq!(
                (Some(shortest.steps()), Some(cheapest.cost())),
                (graph.fewest_moves(0), graph.least_cost(0))
            );
            graph.replay(0, &shortest);
            graph.replay(0, &cheapest);
        }
    }
}

#[test]
fn a_solution_is_in_the_callers_frame() {
    for start in -30..=30 {
        let merged = Line { start, ..LINE };
        let apart = Line {
            start,
            canonical: |at| at,
            ..LINE
        };
        assert_eq!(
            bfs(&merged).unwrap().unwrap().steps(),
            bfs(&apart).unwrap().unwrap().steps()
        );
        assert_eq!(
            astar(&merged).unwrap().unwrap().cost(),
            astar(&apart).unwrap().unwrap().cost()
        );
        for driver in [bfs, astar, ida_star] {
            let solution = driver(&merged).unwrap().unwrap();
            let mut stops = vec![start];
            solution
                .moves()
                .iter()
                .for_each(|hop| stops.push(stops[stops.len() - 1] + hop));
            assert_eq!((solution.states(), stops[solution.steps()].abs()), (&stops[..], 1));
        }
    }
}

#[test]
fn hooks_that_break_their_contracts_give_errors() {
    let one_sided = Line {
        is_goal: |at| at == 15,
        ..LINE
    };
    let out_of_range = Line {
        numbering: Some(|at| at + 10),
        ..LINE
    };
    for driver in [bfs, astar] {
        assert!(matches!(
            driver(&one_sided),
            Err(SearchError::ReplayFailed { step: 1, .. })
        ));
        assert!(matches!(
            driver(&out_of_range),
            Err(SearchError::DenseIndexOutOfRange { len: 31, .. })
        ));
    }
}

#[test]
fn a_proof_of_unsolvability_skips_the_search() {
    let mut search = Search::new(Line {
        is_unsolvable: true,
        ..LINE
    });
    for driver in [Search::bfs, Search::astar, Search::ida_star] {
        assert_eq!((driver(&mut search), search.stats().expanded()), (Ok(None), 0));
    }
}

#[test]
fn ida_star_walks_a_path_of_100_000_moves() {
    const LENGTH: usize = 100_000;
    let corridor = Graph {
        edges: (0..=LENGTH)
            .map(|node| {
                vec![
                    (node.saturating_sub(1), 1),
                    (node.saturating_sub(2), 1),
                    (LENGTH.min(node + 1), 1),
                ]
            })
            .collect(),
        goals: (0..=LENGTH).map(|node| node == LENGTH).collect(),
        heuristics: (0..=LENGTH as u32).rev().collect(),
        ..Graph::default()
    };
    let solution = ida_star(&corridor).unwrap().unwrap();
    assert_eq!(solution.steps(), LENGTH);
    corridor.replay(0, &solution);
}

#[test]
fn ida_star_ends_on_small_graphs_with_countless_paths() {
    for costs in [&[0][..], &[1], &[0, 5]] {
        let graph = Graph::without_goals(&mut Rng::with_seed(3), 1000, 5..8, costs);
        assert_eq!(ida_star(&graph), Ok(None));
    }
}

/// Its state is not `Debug`, `Send` or `Copy`, and hashes alike every time; its move is not `Clone`.
struct Spell<'a>(&'a str);
#[derive(Clone, PartialEq, Eq)]
struct Word(Rc<str>);
struct Letter(char);

impl std::hash::Hash for Word {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

impl SearchProblem for Spell<'_> {
    type State = Word;
    type Move = Letter;

    fn start(&self) -> Word {
        Word("".into())
    }
    fn is_goal(&self, word: &Word) -> bool {
        &*word.0 == self.0
    }
    fn successors(&self, word: &Word, mut emit: impl FnMut(Letter, Word)) {
        ('x'..='z').for_each(|letter| emit(Letter(letter), Word(format!("{}{letter}", word.0).into())));
    }
}

#[test]
fn a_problem_needs_no_more_than_the_trait_asks() {
    let wanted = String::from("zyxxy");
    for driver in [bfs, astar, ida_star] {
        let solution = driver(&Spell(&wanted)).unwrap().unwrap();
        assert_eq!(
            solution.moves().iter().map(|letter| letter.0).collect::<String>(),
            wanted
        );
    }
}

/// A graph whose states refuse to be hashed.
struct Numbered(Graph);
#[derive(Clone, PartialEq, Eq)]
struct Number(usize);

impl std::hash::Hash for Number {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {
        panic!("a numbered state was hashed");
    }
}

impl SearchProblem for Numbered {
    type State = Number;
    type Move = usize;

    fn start(&self) -> Number {
        Number(0)
    }
    fn is_goal(&self, state: &Number) -> bool {
        self.0.is_goal(&state.0)
    }
    fn successors(&self, state: &Number, mut emit: impl FnMut(usize, Number)) {
        self.0.successors(&state.0, |edge, head| emit(edge, Number(head)));
    }
    fn dense_len(&self) -> Option<usize> {
        Some(self.0.edges.len())
    }
    fn dense_index(&self, state: &Number) -> usize {
        state.0
    }
}

#[test]
fn numbered_states_are_never_hashed() {
    let problem = Numbered(Graph::large(&mut Rng::with_seed(4), 500, &[1]));
    for driver in [bfs, astar, ida_star] {
        assert_eq!(
            driver(&problem).unwrap().map(|solution| solution.steps()),
            problem.0.fewest_moves(0)
        );
    }
    let distance = puzzle_search::DistanceTable::build(&problem)
        .unwrap()
        .distance(&Number(0));
    assert_eq!(distance.map(|moves| moves as usize), problem.0.fewest_moves(0));
}

#[test]
fn ida_star_tries_the_last_move_first() {
    let fork = puzzle_search::from_fn(0, |_: &u8| [('a', 1), ('b', 2), ('c', 3)], |&node| node > 0);
    assert_eq!(ida_star(&fork).unwrap().unwrap().moves(), ['c']);
}

/// Below a mebibyte, IDA* goes on one state at a time.
#[test]
fn ida_star_finds_the_same_path_in_batches() {
    let mut rng = Rng::with_seed(11);
    let mut batched = 0;
    for round in 0..30 {
        let mut costs = vec![1; [1, 1, 3000][round % 3]];
        costs.extend([0, 2].into_iter().filter(|_| round % 3 == 2));
        let graph = Graph::without_goals(&mut rng, 40_000, [2..4, 1..3, 2..40][round / 3 % 3].clone(), &costs);
        let mut graph = if round % 2 == 0 { graph } else { graph.both_ways() };
        graph
            .reachable()
            .into_iter()
            .skip(rng.usize(12_000..20_000))
            .step_by(500)
            .for_each(|node| graph.goals[node] = true);
        graph.goals[39_999] |= !graph.goals.contains(&true);

        let mut plain = Search::new(&graph).max_memory(900_000).max_states(2_000_000);
        let Ok(expected) = plain.ida_star() else { continue };
        assert_eq!(expected.as_ref().map(Solution::cost), graph.least_cost(0));
        let mut whole = Search::new(&graph);
        assert_eq!(
            whole.ida_star().unwrap().inspect(|found| graph.replay(0, found)),
            expected
        );
        let mut sliced = Search::new(&graph).max_states(37);
        assert_eq!(
            std::iter::repeat_with(|| sliced.ida_star()).find_map(Result::ok),
            Some(expected)
        );
        assert_eq!(sliced.stats().expanded(), whole.stats().expanded());
        batched += usize::from(whole.stats().expanded() != plain.stats().expanded());
    }
    assert!(batched > 10, "{batched}");
}

#[test]
fn ida_star_ends_on_a_large_space_with_a_knot_of_cycles() {
    // A binary tree with a long tail, and five leaves that all lead to each other.
    let leaves = 1_u32 << 15;
    let end = (1 << 16) + 100;
    let moves = |&node: &u32| {
        let next = match node {
            _ if node < leaves => 2 * node..2 * node + 2,
            _ if node < leaves + 5 => leaves..leaves + 5,
            _ if (2 * leaves - 1..end).contains(&node) => node + 1..node + 2,
            _ => 0..0,
        };
        next.map(|next| ((), next))
    };
    let knotted = puzzle_search::from_fn(1, moves, |_| false);
    assert_eq!(Search::new(&knotted).max_states(12_000_000).ida_star(), Ok(None));
}
