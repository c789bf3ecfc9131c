use crate::plain::graph::{Endless, Graph};
use fastrand::Rng;
use puzzle_search::{Outcome, Search, SearchError, SearchProblem, Stats, StopReason};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

type Driver<'a, P, F = fn(&Stats)> = fn(&mut Search<'a, P, F>) -> Outcome<P>;

/// Every driver, with the table as one that solves from the start.
fn drivers<'a, P, F>() -> Vec<Driver<'a, P, F>>
where
    P: SearchProblem<State: Send + Sync> + Clone + Sync,
    F: FnMut(&Stats),
{
    vec![
        Search::bfs,
        Search::astar,
        |search| Ok(search.distance_table()?.solution(&search.problem().start())),
        #[cfg(feature = "parallel")]
        Search::par_bfs,
        Search::ida_star,
    ]
}

fn stopped<T>(reason: StopReason) -> Result<T, SearchError> {
    Err(SearchError::Stopped(reason))
}

#[test]
fn the_state_limit_is_exact_and_counts_for_each_call() {
    for (driver, limit) in drivers()
        .into_iter()
        .flat_map(|driver| [0, 1, 777, 150_000].map(|limit| (driver, limit)))
    {
        let mut search = Search::new(Endless).max_states(limit);
        for call in 1..=2 {
            assert_eq!(driver(&mut search), stopped(StopReason::StateLimit));
            assert_eq!(search.stats().expanded(), call * limit as u64);
            assert_eq!(search.stats().generated(), 2 * search.stats().expanded());
        }
    }
}

#[test]
fn a_search_that_needs_exactly_its_limit_ends() {
    let mut rng = Rng::with_seed(1);
    for driver in drivers().into_iter().cycle().take(200) {
        let graph = Graph::random(&mut rng, 12, &[1, 2]);
        let mut free = Search::new(graph.clone());
        let outcome = driver(&mut free);
        assert_eq!(
            driver(&mut Search::new(graph).max_states(free.stats().expanded() as usize)),
            outcome
        );
    }
}

#[test]
fn a_timeout_stops_an_endless_search() {
    for driver in drivers() {
        let mut search = Search::new(Endless).timeout(Duration::from_millis(3));
        assert_eq!(driver(&mut search), stopped(StopReason::Timeout));
        assert!(search.stats().elapsed() >= Duration::from_millis(3));
    }
}

#[test]
fn a_flag_that_is_set_during_the_search_cancels_it() {
    for number in 0..drivers::<Endless, fn(&Stats)>().len() {
        let flag = AtomicBool::new(false);
        let mut search = Search::new(Endless).cancel_on(&flag).on_progress(|stats| {
            assert!(stats.expanded() > 0 && stats.stored() > 0 && stats.depth() > 0);
            std::thread::scope(|scope| drop(scope.spawn(|| flag.store(true, Ordering::Relaxed))));
        });
        assert_eq!(drivers()[number](&mut search), stopped(StopReason::Cancelled));
    }
}

#[test]
fn slices_give_the_result_of_an_unbroken_search() {
    let mut rng = Rng::with_seed(2);
    let mut graphs: Vec<Graph> = (0..100).map(|_| Graph::random(&mut rng, 30, &[0, 1, 1, 400])).collect();
    graphs.extend([false, true].map(|dense| Graph {
        dense,
        ..Graph::large(&mut rng, 250_000, &[1, 2])
    }));
    for graph in &graphs {
        let is_large = graph.edges.len() > 30;
        for driver in drivers().into_iter().rev().skip(is_large.into()) {
            let whole = driver(&mut Search::new(graph));
            let mut search = Search::new(graph);
            let sliced = loop {
                let time = if rng.bool() { Duration::ZERO } else { Duration::MAX };
                search = search
                    .max_states(rng.usize(..if is_large { 3000 } else { 3 }))
                    .timeout(time);
                match driver(&mut search) {
                    Err(SearchError::Stopped(_)) => {}
                    outcome => break outcome,
                }
            };
            assert_eq!(sliced, whole);
        }
    }
}

#[test]
fn a_search_that_ran_out_of_memory_goes_on_with_more() {
    let mut rng = Rng::with_seed(3);
    for (graph, skipped) in [
        (Graph::random(&mut rng, 200, &[1]), 0),
        (Graph::large(&mut rng, 60_000, &[1]), 1),
    ] {
        for driver in drivers().into_iter().rev().skip(skipped) {
            let mut search = Search::new(&graph);
            let mut memory = 0;
            let found = loop {
                search = search.max_memory(memory);
                match driver(&mut search) {
                    Err(SearchError::Stopped(StopReason::MemoryLimit)) => memory += memory / 3 + 16,
                    outcome => break outcome.unwrap(),
                }
            };
            assert!(memory > 0);
            assert_eq!(
                found.inspect(|solution| graph.replay(0, solution)).map(|s| s.steps()),
                graph.fewest_moves(0)
            );
        }
    }
}

#[test]
fn buffers_that_are_used_again_leave_no_trace() {
    let mut rng = Rng::with_seed(4);
    let mut search = Search::new(Graph::large(&mut rng, 50_000, &[1]));
    search.bfs().unwrap();
    for round in 0..400 {
        let graph = Graph::random(&mut rng, 25, &[1, 3]);
        let all = drivers();
        // Sometimes another driver has been stopped halfway, and sometimes this one.
        search = search.max_states(2);
        drop(all[rng.usize(..all.len())](&mut search));
        search = search.max_states(usize::MAX);
        search.set_problem(graph.clone());
        let driver = all[round % all.len()];
        let fresh = driver(&mut Search::new(graph));
        assert_eq!([driver(&mut search), driver(&mut search)], [fresh.clone(), fresh]);
    }
}

#[test]
fn searches_and_tables_can_cross_threads() {
    fn shareable<T: Send + Sync>() {}
    shareable::<Search<puzzle_search::huarong::Puzzle>>();
    shareable::<puzzle_search::DistanceTable<puzzle_search::blocks::Puzzle>>();

    let mut search = Search::new(Endless).max_states(10);
    assert_eq!(search.bfs(), stopped(StopReason::StateLimit));
    let resumed = std::thread::spawn(move || search.bfs().err().map(|_| search.stats().expanded()));
    assert_eq!(resumed.join().unwrap(), Some(20));
}

#[test]
fn more_memory_never_hurts_and_a_used_search_does_what_a_fresh_one_does() {
    let mut rng = Rng::with_seed(5);
    let [large, small] = [20_000, 2500].map(|nodes| Graph {
        dense: false,
        ..Graph::large(&mut rng, nodes, &[1, 2])
    });
    for driver in drivers().into_iter().rev().skip(1) {
        let solved = (1..40).map(|step| {
            let mut used = Search::new(&large).max_memory(step * 8000);
            drop(driver(&mut used));
            used.set_problem(&small);
            let fresh = driver(&mut Search::new(&small).max_memory(step * 8000));
            assert_eq!(driver(&mut used), fresh);
            fresh.is_ok()
        });
        let solved: Vec<bool> = solved.collect();
        assert!(solved.is_sorted() && !solved[0] && solved[38], "{solved:?}");
    }
}
