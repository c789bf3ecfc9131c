//! Limits, slices and cancelling, for every driver.

use crate::plain::drivers::{Answer, Driver};
use crate::plain::graph::Graph;
use fastrand::Rng;
use puzzle_search::{Search, SearchError, SearchProblem, StopReason};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// Counts expansions, and sets its flag at a chosen one.
#[derive(Default)]
struct Tripwire {
    expansions: AtomicU64,
    trips_at: u64,
    flag: AtomicBool,
}

/// A ring of 26 switches, which a move turns, or of which it flips the first. The goal lies in another such ring, so no
/// driver ends within a test.
#[derive(Clone, Copy)]
struct Vast<'a> {
    is_numbered: bool,
    tripwire: Option<&'a Tripwire>,
}

const OTHER_RING: u32 = 1 << 26;

fn vast<'a>(driver: Driver) -> Vast<'a> {
    Vast {
        is_numbered: driver == Driver::PatternDatabase,
        tripwire: None,
    }
}

impl SearchProblem for Vast<'_> {
    type State = u32;
    type Move = ();

    fn start(&self) -> u32 {
        0
    }
    fn is_goal(&self, &state: &u32) -> bool {
        state == OTHER_RING
    }
    fn successors(&self, &state: &u32, mut emit: impl FnMut((), u32)) {
        if let Some(tripwire) = self.tripwire
            && tripwire.expansions.fetch_add(1, Relaxed) == tripwire.trips_at
        {
            tripwire.flag.store(true, Relaxed);
        }
        let switches = state % OTHER_RING;
        for next in [
            switches ^ 1,
            switches << 1 | switches >> 25,
            switches >> 1 | switches << 25,
        ] {
            emit((), (state & OTHER_RING) | (next % OTHER_RING));
        }
    }
    fn is_reversible(&self) -> bool {
        true
    }
    fn goals(&self, mut emit: impl FnMut(u32)) {
        emit(OTHER_RING);
    }
    fn dense_len(&self) -> Option<usize> {
        self.is_numbered.then_some(2 * OTHER_RING as usize)
    }
    fn dense_index(&self, &state: &u32) -> usize {
        state as usize
    }
}

/// `graph` with what `driver` needs: a goal, predecessors, and a dense index.
fn fit_for(driver: Driver, graph: &Graph) -> Graph {
    let mut graph = graph.clone();
    if driver.needs_reversible_moves() {
        graph = graph.both_ways();
        let last = graph.goals.len() - 1;
        graph.goals[last] |= !graph.goals.contains(&true);
    }
    graph.dense |= driver == Driver::PatternDatabase;
    graph
}

/// Holds an answer on a graph of unit costs to what its driver promises.
fn check(driver: Driver, graph: &Graph, answer: &Answer<usize, usize>) {
    if let Some(solution) = &answer.solution {
        graph.replay(0, solution);
    }
    let least = graph.least_cost(0);
    let most = match driver {
        Driver::FirstSolution => least.map(|_| u64::MAX),
        Driver::WeightedAStar => least.map(|least| least * 3 / 2),
        _ => least,
    };
    assert!(
        (least..=most).contains(&answer.cost),
        "{driver:?}: {:?} for {least:?}",
        answer.cost
    );
}

fn stopped<T>(reason: StopReason) -> Result<T, SearchError> {
    Err(SearchError::Stopped(reason))
}

#[test]
fn the_state_limit_is_exact_and_counts_for_each_call() {
    for driver in Driver::all() {
        for limit in [0, 1, 2, 3, 63, 777, 100_000] {
            let mut search = Search::new(vast(driver)).max_states(limit);
            for call in 1..=2 {
                assert_eq!(driver.run(&mut search), stopped(StopReason::StateLimit), "{driver:?}");
                assert_eq!(search.stats().expanded(), call * limit as u64, "{driver:?}");
                assert_eq!(search.stats().generated(), 3 * search.stats().expanded(), "{driver:?}");
            }
        }
    }
}

#[test]
fn a_search_that_needs_exactly_its_limit_ends() {
    let mut rng = Rng::with_seed(1);
    for driver in Driver::all().cycle().take(600) {
        let graph = fit_for(driver, &Graph::random(&mut rng, 12, &[1, 2]));
        let mut free = Search::new(&graph);
        let answer = driver.run(&mut free);
        let mut limited = Search::new(&graph).max_states(free.stats().expanded() as usize);
        // A method that waits for its turn cannot know that the next one needs no expansion.
        if driver.makes_do() {
            limited.set_max_states(free.stats().expanded() as usize + 1);
        }
        assert_eq!(driver.run(&mut limited), answer, "{driver:?}");
    }
}

#[test]
fn a_timeout_stops_every_driver() {
    for driver in Driver::all() {
        let mut search = Search::new(vast(driver)).timeout(Duration::from_millis(3));
        assert_eq!(driver.run(&mut search), stopped(StopReason::Timeout), "{driver:?}");
        assert!(search.stats().elapsed() >= Duration::from_millis(3));
    }
}

#[test]
fn a_flag_that_a_report_sets_cancels_the_search() {
    for driver in Driver::all() {
        let flag = AtomicBool::new(false);
        let mut search = Search::new(vast(driver)).cancel_on(&flag).on_progress(|stats| {
            assert!(stats.expanded() > 0 && stats.stored() > 0, "{driver:?}");
            std::thread::scope(|scope| drop(scope.spawn(|| flag.store(true, Relaxed))));
        });
        assert_eq!(driver.run(&mut search), stopped(StopReason::Cancelled), "{driver:?}");
    }
}

#[test]
fn few_states_are_expanded_after_the_flag_is_set() {
    for driver in Driver::all() {
        let spreads = driver == Driver::FrontierBfs || format!("{driver:?}").starts_with("Par");
        for trips_at in if spreads { [500_000, 610_000] } else { [5, 20_000] } {
            let tripwire = Tripwire {
                trips_at,
                ..Tripwire::default()
            };
            let problem = Vast {
                tripwire: Some(&tripwire),
                ..vast(driver)
            };
            let mut search = Search::new(problem).cancel_on(&tripwire.flag);
            assert_eq!(driver.run(&mut search), stopped(StopReason::Cancelled), "{driver:?}");
            let late = tripwire.expansions.load(Relaxed) - trips_at;
            assert!(late <= 2500, "{driver:?} expanded {late} more");
        }
    }
}

#[test]
fn slices_give_the_result_of_an_unbroken_search() {
    let mut rng = Rng::with_seed(2);
    let mut graphs: Vec<Graph> = (0..100).map(|_| Graph::random(&mut rng, 14, &[0, 1, 1, 400])).collect();
    graphs.extend([false, true].map(|dense| Graph {
        dense,
        ..Graph::large(&mut rng, 40_000, &[1, 2])
    }));
    for graph in &graphs {
        let is_large = graph.edges.len() > 14;
        for driver in Driver::all().filter(|driver| !(is_large && driver.is_depth_first())) {
            let graph = fit_for(driver, graph);
            let whole = driver.run(&mut Search::new(&graph));
            let mut search = Search::new(&graph);
            let sliced = loop {
                search.set_timeout(if rng.bool() { Duration::ZERO } else { Duration::MAX });
                search.set_max_states(rng.usize(..if is_large { 3000 } else { 3 }));
                match driver.run(&mut search) {
                    Err(SearchError::Stopped(_)) => {}
                    answer => break answer,
                }
            };
            assert_eq!(sliced, whole, "{driver:?}");
        }
    }
}

#[test]
fn a_search_that_ran_out_of_memory_goes_on_with_more() {
    let mut rng = Rng::with_seed(3);
    for nodes in [30, 200, 20_000] {
        let graph = Graph::large(&mut rng, nodes, &[1]);
        for driver in Driver::all().filter(|driver| nodes <= 200 || !driver.is_depth_first()) {
            let graph = fit_for(driver, &graph);
            let mut search = Search::new(&graph);
            let mut memory = 0;
            let answer = loop {
                search.set_max_memory(memory);
                search.set_max_states(2000 + memory / 64);
                match driver.run(&mut search) {
                    Err(SearchError::Stopped(_)) if memory < 1 << 30 => memory += memory / 3 + 16,
                    answer => break answer.unwrap_or_else(|error| panic!("{driver:?}: {error}")),
                }
            };
            assert!(memory > 0, "{driver:?}");
            check(driver, &graph, &answer);
        }
    }
}

#[test]
fn under_any_small_limit_a_driver_is_right_or_stops() {
    let mut rng = Rng::with_seed(6);
    for driver in Driver::all() {
        let mut answers = 0;
        for _ in 0..150 {
            let nodes = rng.usize(2..300);
            let graph = fit_for(driver, &Graph::large(&mut rng, nodes, &[1]));
            let limit = rng.usize(100..200) << rng.u32(..14);
            match driver.run(&mut Search::new(&graph).max_memory(limit).max_states(5000)) {
                Err(SearchError::Stopped(StopReason::MemoryLimit | StopReason::StateLimit)) => {}
                answer => {
                    check(driver, &graph, &answer.unwrap());
                    answers += 1;
                }
            }
        }
        assert!((15..150).contains(&answers), "{driver:?} gave {answers} answers");
    }
}

#[test]
fn buffers_that_are_used_again_leave_no_trace() {
    let mut rng = Rng::with_seed(4);
    let large = Graph::large(&mut rng, 50_000, &[1]);
    let rounds: Vec<(Driver, Graph)> = Driver::all()
        .cycle()
        .take(600)
        .map(|driver| (driver, fit_for(driver, &Graph::random(&mut rng, 12, &[1, 3]))))
        .collect();
    let mut search = Search::new(&large);
    search.bfs().unwrap();
    for (driver, graph) in &rounds {
        // Sometimes another driver has been stopped halfway, and sometimes this one.
        search.set_max_states(2);
        drop(rng.choice(Driver::ALL).unwrap().run(&mut search));
        search.set_max_states(usize::MAX);
        search.set_problem(graph);
        let fresh = driver.run(&mut Search::new(graph));
        assert_eq!(driver.run(&mut search), fresh, "{driver:?}");
        assert_eq!(driver.run(&mut search), fresh, "{driver:?}");
    }
}

#[test]
fn searches_and_tables_can_cross_threads() {
    fn shareable<T: Send + Sync>() {}
    shareable::<Search<puzzle_search::huarong::Puzzle>>();
    shareable::<puzzle_search::DistanceTable<puzzle_search::blocks::Puzzle>>();

    let mut search = Search::new(vast(Driver::Bfs)).max_states(10);
    assert_eq!(search.bfs(), stopped(StopReason::StateLimit));
    let resumed = std::thread::spawn(move || search.bfs().err().map(|_| search.stats().expanded()));
    assert_eq!(resumed.join().unwrap(), Some(20));
}

#[test]
fn more_memory_never_hurts_and_a_used_search_does_what_a_fresh_one_does() {
    let mut rng = Rng::with_seed(5);
    let graphs = [10_000, 2500].map(|nodes| Graph {
        dense: false,
        ..Graph::large(&mut rng, nodes, &[1, 2])
    });
    for driver in Driver::all().filter(|driver| !driver.is_depth_first() && !driver.makes_do()) {
        let [large, small] = graphs.each_ref().map(|graph| fit_for(driver, graph));
        let solved = (1..40).map(|step| {
            let limit = step * step * 500;
            let mut used = Search::new(&large).max_memory(limit);
            drop(driver.run(&mut used));
            used.set_problem(&small);
            let fresh = driver.run(&mut Search::new(&small).max_memory(limit));
            assert_eq!(driver.run(&mut used), fresh, "{driver:?}");
            fresh.is_ok()
        });
        let solved: Vec<bool> = solved.collect();
        assert!(solved.is_sorted() && !solved[0] && solved[38], "{driver:?}: {solved:?}");
    }
}

#[test]
fn the_speed_of_the_machine_does_not_decide_where_memory_runs_out() {
    const NODES: u32 = 50_021;
    for driver in [Driver::Bfs, Driver::Bidirectional, Driver::AStar, Driver::DistanceTable] {
        for limit in [20_000, 50_000, 120_000] {
            let [quick, slow] = [0, 300].map(|micros| {
                let hops = |&at: &u32| {
                    if at % 16 == 0 {
                        std::thread::sleep(Duration::from_micros(micros));
                    }
                    [1, 37, 1009, NODES - 1, NODES - 37, NODES - 1009].map(|hop| (at + hop) % NODES)
                };
                let ring = puzzle_search::from_neighbours(0, hops, |&at| at == NODES / 2);
                let mut search = Search::new(ring.reversible().with_goals([NODES / 2])).max_memory(limit);
                let cost = driver.run(&mut search).map(|answer| answer.cost);
                (cost, search.stats().expanded(), search.stats().stored())
            });
            assert_eq!(quick, slow, "{driver:?} within {limit} bytes");
        }
    }
}
