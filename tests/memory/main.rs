//! The promises about memory, under an allocator that counts. This is a binary of its own with one test, so that nothing
//! else allocates meanwhile.

#[path = "../suite/plain/drivers.rs"]
mod drivers;
mod natural;
mod text;

use drivers::Driver;
use puzzle_search::{Search, SearchError, SearchProblem, StopReason, blocks, theseus};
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

/// Two trees without end, whose states own `ballast` bytes each. The start is the root of one, and the goal of the other.
#[derive(Clone, Copy, Debug)]
struct Endless {
    branching: u64,
    cost: u32,
    ballast: usize,
    /// Whether a move leads back to the parent too.
    is_reversible: bool,
    dense_len: Option<usize>,
}

const BUSH: Endless = Endless {
    branching: 3,
    cost: 1,
    ballast: 0,
    is_reversible: false,
    dense_len: None,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
struct Node {
    is_in_goal_tree: bool,
    number: u64,
    ballast: Box<[u8]>,
}

impl Endless {
    /// The same with what `driver` needs, and with no cost where that would end it.
    fn fit_for(self, driver: Driver) -> Self {
        let is_pattern = driver == Driver::PatternDatabase;
        Self {
            is_reversible: driver.needs_reversible_moves(),
            // At no cost, IDA* goes down for ever.
            cost: if driver.is_depth_first() { 0 } else { self.cost },
            dense_len: is_pattern.then_some(1 << 14),
            ..self
        }
    }
}

impl SearchProblem for Endless {
    type State = Node;
    type Move = ();

    fn start(&self) -> Node {
        Node {
            is_in_goal_tree: false,
            number: 0,
            ballast: vec![0; self.ballast].into(),
        }
    }
    fn is_goal(&self, node: &Node) -> bool {
        node.is_in_goal_tree && node.number == 0
    }
    fn goals(&self, mut emit: impl FnMut(Node)) {
        emit(Node {
            is_in_goal_tree: true,
            ..self.start()
        });
    }
    fn successors(&self, node: &Node, mut emit: impl FnMut((), Node)) {
        let children = (1..=self.branching).map(|child| node.number.wrapping_mul(self.branching).wrapping_add(child));
        let parent = (self.is_reversible && node.number > 0).then(|| (node.number - 1) / self.branching);
        for number in children.chain(parent) {
            if self.dense_len.is_none_or(|len| number < len as u64) {
                emit((), Node { number, ..node.clone() });
            }
        }
    }
    fn cost(&self, node: &Node, (): &()) -> u32 {
        if self.is_reversible {
            1
        } else {
            self.cost * (1 + node.number as u32 % 7)
        }
    }
    fn is_reversible(&self) -> bool {
        self.is_reversible
    }
    fn dense_len(&self) -> Option<usize> {
        self.dense_len
    }
    fn dense_index(&self, node: &Node) -> usize {
        node.number as usize
    }
    fn heap_bytes(&self, node: &Node) -> usize {
        node.ballast.len()
    }
}

/// Returns the peak, if `driver` stopped for its memory. A few kilobytes are for one expansion and the driver itself.
fn stays_within(limit: usize, driver: Driver, problem: Endless) -> Option<usize> {
    let problem = problem.fit_for(driver);
    let keeps_going = driver.makes_do() || driver == Driver::FrontierBfs;
    let mut search = Search::new(problem).max_memory(limit);
    if keeps_going {
        search.set_max_states((limit / 20).min(100_000) / problem.branching as usize);
    }
    let (error, peak, _) = measured(|| driver.run(&mut search).err());
    assert!(
        peak <= limit * 3 / 2 + (16 << 10),
        "{driver:?} held {peak} bytes under a limit of {limit} on {problem:?}"
    );
    let is_out_of_memory = error == Some(SearchError::Stopped(StopReason::MemoryLimit));
    assert!(
        is_out_of_memory || keeps_going || driver == Driver::PatternDatabase,
        "{driver:?}: {error:?}"
    );
    is_out_of_memory.then_some(peak)
}

fn every_driver_stays_within_its_limit() {
    let shapes =
        [(1, 1, 0), (2, 1, 0), (3, 100_000, 0), (2, 1, 500), (200, 1, 0)].map(|(branching, cost, ballast)| Endless {
            branching,
            cost,
            ballast,
            ..BUSH
        });
    for driver in Driver::all() {
        let mut stops = 0;
        for limit in (0..60).map(|step| step * step * 30) {
            stops += shapes[..4]
                .iter()
                .filter_map(|&shape| stays_within(limit, driver, shape))
                .count();
        }
        assert!(stops > 0, "{driver:?} never ran out of memory");
        for limit in [1 << 20, 6 << 20] {
            for shape in shapes {
                let peak = stays_within(limit, driver, shape);
                let uses_enough = peak.is_none_or(|peak| peak >= limit / 4);
                assert!(
                    uses_enough || driver.makes_do(),
                    "{driver:?} stopped at {peak:?} of {limit} bytes on {shape:?}"
                );
            }
        }
    }
    // Only a large search spreads over threads.
    #[cfg(feature = "parallel")]
    for shape in shapes {
        assert!(stays_within(45 << 20, Driver::ParBfs, shape).is_some());
    }
}

/// A crowded board, one with many blanks, and tiles, each too hard for the limit.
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
    every_driver_stays_within_its_limit();
    natural::the_limit_holds_with_no_hook();
    text::bulk_is_counted_before_it_is_stored();
    for limit in [2_000_000, 16 << 20] {
        the_solver_stays_within(limit);
    }

    let (_, peak, calls) = measured(|| Search::new(BUSH).max_states(2_000_000).ida_star().err());
    assert!(
        peak < 400_000 && calls < 200,
        "IDA* held {peak} bytes in {calls} allocations"
    );

    let wide = Endless { ballast: 40, ..BUSH };
    let (_, peak, _) = measured(|| Search::new(wide).max_memory(4 << 20).max_states(400_000).anytime());
    assert!(peak < 6 << 20, "an anytime search held {peak} bytes");

    // A short search does not pay for a long numbering.
    let numbered = Endless {
        dense_len: Some(1 << 26),
        ..BUSH
    };
    for driver in [
        Driver::AStar,
        Driver::Bfs,
        Driver::AllCheapest,
        Driver::Anytime,
        Driver::DistanceTable,
    ] {
        let (_, peak, _) = measured(|| driver.run(&mut Search::new(numbered).max_states(300)).err());
        assert!(peak < 1 << 20, "{driver:?} took {peak} bytes");
    }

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
