//! The promises about memory, under an allocator that counts. This is a binary of its own with one test, so that nothing
//! else allocates meanwhile.

use puzzle_search::{Search, SearchError, SearchProblem, StopReason, blocks, from_neighbours, theseus};
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);
static CALLS: AtomicUsize = AtomicUsize::new(0);

/// It leaves `realloc` to the default, so a buffer that grows counts twice for a moment: the worst case.
struct Counting;

// SAFETY: every call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        CALLS.fetch_add(1, Relaxed);
        // SAFETY: the caller keeps the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller keeps the contract of `dealloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The result of `work`, its peak bytes, and its number of allocations.
fn measured<T>(work: impl FnOnce() -> T) -> (T, usize, usize) {
    let held = HELD.load(Relaxed);
    let calls = CALLS.load(Relaxed);
    PEAK.store(held, Relaxed);
    let result = work();
    (result, PEAK.load(Relaxed) - held, CALLS.load(Relaxed) - calls)
}

/// A tree without end, whose states own `ballast` bytes each.
#[derive(Clone, Copy, Debug)]
struct Endless {
    branching: u64,
    cost: u32,
    ballast: usize,
}

impl SearchProblem for Endless {
    type State = (u64, Box<[u8]>);
    type Move = ();

    fn start(&self) -> Self::State {
        (0, vec![0; self.ballast].into())
    }
    fn is_goal(&self, _: &Self::State) -> bool {
        false
    }
    fn successors(&self, (node, ballast): &Self::State, mut emit: impl FnMut((), Self::State)) {
        (1..=self.branching).for_each(|child| {
            emit(
                (),
                (node.wrapping_mul(self.branching).wrapping_add(child), ballast.clone()),
            );
        });
    }
    fn cost(&self, (node, _): &Self::State, (): &()) -> u32 {
        self.cost * (1 + *node as u32 % 7)
    }
    fn heap_bytes(&self, (_, ballast): &Self::State) -> usize {
        ballast.len()
    }
}

type Driver = fn(&mut Search<Endless>) -> Option<SearchError>;

/// The searches that go backwards too, on 24 switches of which a move flips one.
fn backward_searches_stay_within(limit: usize) {
    let flips = |&switches: &u32| (0..24).map(move |switch| switches ^ 1 << switch);
    let cube = || {
        from_neighbours(0, flips, |&at| at == (1 << 24) - 1)
            .reversible()
            .with_goals([(1 << 24) - 1])
    };
    let numbered = cube().with_dense(1 << 24, |&at| at as usize);
    let runs: [&dyn Fn() -> Option<SearchError>; 3] = [
        &|| Search::new(cube()).max_memory(limit).frontier_bfs().err(),
        &|| Search::new(cube()).max_memory(limit).bidirectional().err(),
        &|| Search::new(&numbered).max_memory(limit).pattern_database().err(),
    ];
    for (number, run) in runs.into_iter().enumerate() {
        let (error, peak, _) = measured(run);
        assert_eq!(error, Some(SearchError::Stopped(StopReason::MemoryLimit)));
        assert!(
            peak <= limit * 3 / 2,
            "search {number} held {peak} bytes under a limit of {limit}"
        );
    }
}

/// A crowded board, a roomy one and tiles, each too hard for the limit.
fn the_solver_stays_within(limit: usize) {
    for (board, goal) in [
        (
            "AABBCD/AAEECD/FGHI../JKLMMM/NNOPQQ/RROPSS",
            "....../....../....../....../....AA/....AA",
        ),
        (
            "BCCCAAA/BCCCADA/BEFFGHH/..FFGII/....JII/....JII",
            "......./......./......./......./AAA..../A.A....",
        ),
        ("GAMDC/BFNTE/HLIQK/PVRSO/UW.XJ", "ABCDE/FGHIJ/KLMNO/PQRST/UVWX."),
    ] {
        let puzzle = blocks::Puzzle::parse(board, goal).unwrap();
        let (known, peak, _) = measured(|| {
            blocks::Solver::new()
                .max_memory(limit)
                .max_states(700_000)
                .best(&puzzle)
        });
        assert!(!known.unwrap().is_proven());
        assert!(
            peak <= limit * 3 / 2,
            "{board} took {peak} bytes under a limit of {limit}"
        );
    }
}

#[test]
fn memory_stays_within_its_limits() {
    let drivers: &[Driver] = &[
        |search| search.bfs().err(),
        |search| search.astar().err(),
        |search| search.distance_table().err(),
        |search| search.reach().err(),
        |search| search.all_cheapest().err(),
        #[cfg(feature = "parallel")]
        |search| search.par_bfs().err(),
    ];
    for limit in [100_000, 1 << 20, 9 << 20, 45 << 20] {
        let check = |problem: Endless, driver: Driver| {
            let (error, peak, _) = measured(|| driver(&mut Search::new(problem).max_memory(limit)));
            assert_eq!(error, Some(SearchError::Stopped(StopReason::MemoryLimit)));
            assert!(
                (limit / 3..=limit * 3 / 2).contains(&peak),
                "{peak} bytes under a limit of {limit} on {problem:?}"
            );
        };
        for (branching, cost, ballast) in [(1, 1, 0), (2, 1, 0), (3, 100_000, 0), (200, 1, 0), (2, 1, 500)] {
            for &driver in drivers {
                check(
                    Endless {
                        branching,
                        cost,
                        ballast,
                    },
                    driver,
                );
            }
        }
        // At no cost, IDA* goes down for ever.
        for (branching, ballast) in [(1, 0), (3, 0), (3, 500)] {
            check(
                Endless {
                    branching,
                    cost: 0,
                    ballast,
                },
                |search| search.ida_star().err(),
            );
        }
    }

    for limit in [500_000, 4 << 20] {
        backward_searches_stay_within(limit);
        the_solver_stays_within(4 * limit);
    }

    let bush = Endless {
        branching: 3,
        cost: 1,
        ballast: 0,
    };
    let (_, peak, calls) = measured(|| Search::new(bush).max_states(2_000_000).ida_star().err());
    assert!(
        peak < 400_000 && calls < 200,
        "IDA* held {peak} bytes in {calls} allocations"
    );

    let wide = Endless {
        branching: 3,
        cost: 1,
        ballast: 40,
    };
    let (_, peak, _) = measured(|| Search::new(wide).max_memory(4 << 20).max_states(400_000).anytime());
    assert!(peak < 6 << 20, "an anytime search held {peak} bytes");

    // The first search makes the table of moves, which all share.
    let classic = puzzle_search::huarong::Layout::CLASSIC.puzzle();
    assert!(puzzle_search::huarong::solve(&classic).is_some());
    let held = HELD.load(Relaxed);
    let table = puzzle_search::DistanceTable::build(&classic).unwrap();
    assert!(HELD.load(Relaxed) - held <= table.state_count() * (8 + 12));

    let walled_in = format!(
        "600 600\n{}{}*\n1 1\n600 600",
        format!("{}\n", "+".repeat(600)).repeat(599),
        "+".repeat(599)
    );
    let labyrinth: theseus::Labyrinth = walled_in.replace("+++++++", "+-L|+RU").parse().unwrap();
    for limit in [10_000, 100_000, 500_000, 2_000_000] {
        let (found, peak, _) = measured(|| theseus::Solver::new().max_memory(limit).solve(&labyrinth));
        assert!(
            peak <= limit * 3 / 2,
            "the labyrinth took {peak} bytes under a limit of {limit}"
        );
        assert!(limit < 2_000_000 || found == Ok(None));
    }

    let (read, peak, _) = measured(|| "20000 20000\n+\n1 1\n1 1".parse::<theseus::Labyrinth>());
    assert!(read.is_err() && peak < 1000, "a false size cost {peak} bytes");
}
