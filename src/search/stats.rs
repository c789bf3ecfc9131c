//! The counters of a search.

use std::time::Duration;

const REPORT_EXPANSIONS: u64 = 1 << 16;
const REPORT_TIME: Duration = Duration::from_millis(100);

/// How much work a search has done, over all of its slices.
///
/// ```
/// use puzzle_search::{Search, huarong::Layout};
///
/// let mut search = Search::new(Layout::CLASSIC.puzzle());
/// search.bfs()?;
/// assert!(search.stats().generated() > search.stats().stored());
/// assert_eq!(search.stats().depth(), 81);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stats {
    pub(crate) expanded: u64,
    pub(crate) generated: u64,
    /// Work other than expansions, such as growing a table, measured in expansions that would take as long.
    ///
    /// A driver that adds to it makes no further expansion in that quantum. Otherwise a budget of work would run out at
    /// a point that depends on the lengths of the quanta, and so on the clock.
    pub(crate) overhead: u64,
    pub(crate) stored: u64,
    pub(crate) depth: u64,
    pub(crate) best_cost: Option<u64>,
    pub(crate) elapsed: Duration,
}

impl Stats {
    /// The number of expansions: how many times the successors of a state were listed.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// How many successors were generated, duplicates included.
    pub fn generated(&self) -> u64 {
        self.generated
    }

    /// How many states are held in memory.
    pub fn stored(&self) -> u64 {
        self.stored
    }

    /// A lower bound on the solution, and not the depth of the current node. In a breadth-first search or a table it is
    /// the number of moves from the start. In the others it is the bound on the cost, such as the current f of A* or
    /// the threshold of IDA*. While a search for a solution is unfinished, none has fewer moves, or costs less, than
    /// this.
    #[doc(alias = "lower_bound")]
    pub fn depth(&self) -> u64 {
        self.depth
    }

    /// The cost of the best solution that an [`anytime`](crate::Search::anytime) search has found so far.
    pub fn best_cost(&self) -> Option<u64> {
        self.best_cost
    }

    /// The time spent searching, without the pauses between slices.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The expansions and the overhead.
    pub(crate) fn work(&self) -> u64 {
        self.expanded + self.overhead
    }

    /// Adds the work that `part` has done since `before`, and copies its count of stored states.
    pub(crate) fn add_work_since(&mut self, before: &Self, part: &Self) {
        self.expanded += part.expanded - before.expanded;
        self.generated += part.generated - before.generated;
        self.overhead += part.overhead - before.overhead;
        self.stored = part.stored;
    }

    /// Whether it is time for a progress report.
    pub(crate) fn is_due_after(&self, reported: &Self) -> bool {
        self.expanded - reported.expanded >= REPORT_EXPANSIONS || self.elapsed >= reported.elapsed + REPORT_TIME
    }
}
