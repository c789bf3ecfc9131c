//! The counters of a search.

use std::time::Duration;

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
    pub(super) expanded: u64,
    pub(super) generated: u64,
    pub(super) stored: u64,
    pub(super) depth: u64,
    pub(super) elapsed: Duration,
}

impl Stats {
    /// How many times the successors of a state were listed.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// How many successors were listed, repeats included.
    pub fn generated(&self) -> u64 {
        self.generated
    }

    /// How many states are held in memory.
    pub fn stored(&self) -> u64 {
        self.stored
    }

    /// How far the search has come: moves from the start in a breadth-first search or a table, and the bound on the
    /// cost in A* and IDA*.
    pub fn depth(&self) -> u64 {
        self.depth
    }

    /// The time spent searching, without the pauses between slices.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}
