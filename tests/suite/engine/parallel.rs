use crate::plain::graph::Graph;
use fastrand::Rng;
use puzzle_search::{Search, Solution};

#[test]
fn the_path_is_shortest_and_the_same_on_any_number_of_threads() {
    let mut rng = Rng::with_seed(1);
    let pools = [1, 2, 5].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    let mut graphs: Vec<Graph> = (0..200).map(|_| Graph::random(&mut rng, 40, &[1])).collect();
    for dense in [false, true] {
        graphs.push(Graph {
            dense,
            ..Graph::large(&mut rng, 300_000, &[1])
        });
        graphs.push(Graph {
            dense,
            ..Graph::without_goals(&mut rng, 250_000, 2..5, &[1])
        });
        // Many goals in one layer, so that the shards have a choice.
        let mut graph = Graph {
            dense,
            ..Graph::without_goals(&mut rng, 500_000, 2..5, &[1])
        };
        graph
            .reachable()
            .into_iter()
            .skip(400_000)
            .for_each(|node| graph.goals[node] = true);
        graphs.push(graph);
    }
    for graph in &graphs {
        let [one, two, five] = pools
            .each_ref()
            .map(|pool| pool.install(|| Search::new(graph).par_bfs().unwrap()));
        assert_eq!(one.as_ref().map(Solution::steps), graph.fewest_moves(0));
        assert!(one == two && two == five);
        one.inspect(|solution| graph.replay(0, solution));
    }
}

#[test]
fn an_exhausted_search_has_expanded_each_state_once() {
    let graph = Graph::without_goals(&mut Rng::with_seed(2), 300_000, 2..5, &[1]);
    let mut alone = Search::new(&graph);
    let mut together = Search::new(&graph);
    assert_eq!((alone.bfs(), together.par_bfs()), (Ok(None), Ok(None)));
    let counts = |stats: &puzzle_search::Stats| [stats.expanded(), stats.generated(), stats.stored(), stats.depth()];
    assert_eq!(counts(together.stats()), counts(alone.stats()));
    assert_eq!(alone.stats().expanded(), graph.reachable().len() as u64);
}

/// A large tree that may only be expanded on the threads of one pool.
struct Homebound<'a>(&'a rayon::ThreadPool);

impl puzzle_search::SearchProblem for Homebound<'_> {
    type State = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        1
    }
    fn is_goal(&self, &node: &u32) -> bool {
        node == 1 << 20
    }
    fn successors(&self, &node: &u32, mut emit: impl FnMut(u32, u32)) {
        assert!(self.0.current_thread_index().is_some());
        (0..2).for_each(|bit| emit(bit, 2 * node + bit));
    }
}

#[test]
fn the_work_stays_in_the_callers_pool() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let solution = pool
        .install(|| Search::new(Homebound(&pool)).par_bfs())
        .unwrap()
        .unwrap();
    assert_eq!(solution.moves(), [0; 20]);
}

#[test]
fn a_state_with_very_many_successors_changes_no_answer() {
    let mut rng = Rng::with_seed(3);
    let mut graph = Graph::large(&mut rng, 400_000, &[1]);
    for node in graph.reachable().into_iter().skip(300_000).take(5) {
        graph.edges[node].extend((0..50_000).map(|_| (rng.usize(..400_000), 1)));
    }
    let found = Search::new(&graph).par_bfs().unwrap().unwrap();
    assert_eq!(Some(found.steps()), graph.fewest_moves(0));
    graph.replay(0, &found);
    assert_eq!(Search::new(&graph).max_memory(60 << 20).par_bfs(), Ok(Some(found)));
}

#[test]
fn ida_star_finds_its_own_path_on_any_number_of_threads() {
    let mut rng = Rng::with_seed(4);
    for costs in [&[1][..], &[1, 2], &[1, 1, 3]] {
        let mut graph = Graph::without_goals(&mut rng, 200_000, 2..5, costs);
        graph
            .reachable()
            .into_iter()
            .skip(150_000)
            .step_by(9000)
            .for_each(|node| graph.goals[node] = true);
        let alone = Search::new(&graph).ida_star().unwrap();
        assert_eq!(alone.as_ref().map(Solution::cost), graph.least_cost(0));
        for threads in [2, 5] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let mut search = Search::new(&graph).max_states(7777);
            assert_eq!(
                pool.install(|| std::iter::repeat_with(|| search.par_ida_star()).find_map(Result::ok))
                    .unwrap(),
                alone
            );
        }
    }
}
