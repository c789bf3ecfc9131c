//! A search that runs one driver once, for the built-in solver.
//!
//! A [`Search`](super::Search) can keep any driver, so the destructors of all of them are compiled for each type of
//! state. The solver has a type for each of its encodings, and every user's build would pay for them all.

use super::best_first::AStar;
use super::frontier::{Frontier, LayeredProblem};
use super::metered::Metered;
use super::prelude::*;
use super::table::{DistanceTable, ReversibleBuilder};
use super::{PatternDatabase, driver, ida_star, pattern};

/// A closure that owns a driver, and runs it for one quantum.
type Quantum<P, T> = dyn FnMut(&Metered<P>, Limits, &mut Stats) -> Advance<T> + Send;

/// A resumable search whose driver is chosen when it is made, and whose result is a `T`.
pub(crate) struct FixedSearch<P, T> {
    problem: Metered<P>,
    quantum: Box<Quantum<P, T>>,
    is_parallel: bool,
    stats: Stats,
}

/// It finds the canonical states from a start to a goal, and leaves the real moves to its caller.
pub(crate) type PathSearch<P> = FixedSearch<P, Option<Vec<<P as SearchProblem>::State>>>;

impl<P: SearchProblem<State: Send + Sync> + Sync + 'static> PathSearch<P> {
    pub fn astar(problem: P) -> Self {
        Self::by::<AStar<P::State>>(problem, |_, path| path)
    }

    /// Frontier search, on a reversible problem that prunes its own successors.
    pub fn frontier_bfs(problem: P) -> Self
    where
        P: LayeredProblem,
    {
        Self::by::<Frontier<P::State>>(problem, |_, path| path)
    }

    /// IDA*, on a solvable problem with few transpositions. That needs no probe by A*, so the serial driver has none.
    pub fn ida_star(problem: P) -> Self {
        #[cfg(feature = "parallel")]
        return Self::by::<ida_star::ParIdaStar<P::State>>(problem, |_, path| path);
        #[cfg(not(feature = "parallel"))]
        Self::by::<ida_star::Rounds<P::State>>(problem, |_, path| path)
    }
}

impl<P: SearchProblem<State: Send> + Clone + 'static> FixedSearch<P, DistanceTable<P>> {
    /// The problem must be reversible.
    pub fn distance_table(problem: P) -> Self {
        Self::by::<ReversibleBuilder<P::State>>(problem, |problem, data| DistanceTable::new(problem.clone(), data))
    }
}

impl<P: SearchProblem<State: Send> + 'static> FixedSearch<P, PatternDatabase> {
    pub fn pattern_database(problem: P) -> Self {
        Self::by::<pattern::Builder<P::State>>(problem, |_, database| database)
    }
}

impl<P: SearchProblem + 'static, T: 'static> FixedSearch<P, T> {
    /// `finish` makes the result from the output of the driver.
    fn by<D: Driver<Metered<P>> + Send + 'static>(problem: P, finish: fn(&P, D::Output) -> T) -> Self {
        let problem = Metered::new(problem);
        debug_assert_eq!(D::check(&problem), Ok(()));
        // The driver starts in its first quantum, when the memory limit is known.
        let mut started: Option<D> = None;
        let quantum = move |problem: &Metered<P>, limits: Limits, stats: &mut Stats| {
            let driver = started.get_or_insert_with(|| {
                let mut driver = D::default();
                driver.restart(problem, limits.memory);
                driver
            });
            driver
                .advance(problem, limits, stats)?
                .try_map(|output| Ok(finish(problem, output)))
        };
        Self {
            problem,
            quantum: Box::new(quantum),
            is_parallel: D::IS_PARALLEL,
            stats: Stats::default(),
        }
    }

    /// Works until the search ends or reaches a limit, and adds that work to `total`. Only a search that a limit has
    /// stopped may be advanced again.
    pub fn advance(&mut self, limits: Limits, total: &mut Stats) -> Fallible<T> {
        let limits = limits.started()?;
        self.problem.measures_heap = limits.memory != usize::MAX;
        let before = self.stats;
        let quantum = |limits: Limits, stats: &mut Stats| (self.quantum)(&self.problem, limits, stats);
        let ended = driver::run(quantum, self.is_parallel, limits, &mut self.stats, &mut |_| ());
        total.add_work_since(&before, &self.stats);
        ended
    }

    pub fn problem(&self) -> &P {
        &self.problem
    }

    pub fn stats(&self) -> &Stats {
        &self.stats
    }
}
