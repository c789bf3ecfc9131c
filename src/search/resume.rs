//! How a [`Search`] starts a driver, keeps it between calls, and resumes it.

use super::driver::{self, WithSettings};
use super::extended::Extended;
use super::metered::Metered;
#[cfg(feature = "parallel")]
use super::par_bfs;
use super::prelude::*;
use super::replay::replay;
use super::{anytime, best_first, bfs, bidirectional, frontier, ida_star, pattern, table};
use std::mem;

/// A driver that a [`Search`] can keep between calls, as a variant of [`Work`].
pub(super) trait Kept<S>: Sized {
    fn of(work: Work<S>) -> Option<Box<Self>>;
    fn within(work: &Work<S>) -> Option<&Self>;
    fn into_work(self: Box<Self>) -> Work<S>;
}

/// Lists the drivers. An enum, unlike `dyn Any`, leaves a search free to borrow, and `Send` if its states are.
macro_rules! drivers {
    ($($(#[$feature:meta])? $variant:ident($driver:ty),)*) => {
        /// The driver that ran last.
        pub(super) enum Work<S> {
            None,
            $($(#[$feature])? $variant(Box<$driver>),)*
        }

        $($(#[$feature])?
        impl<S> Kept<S> for $driver {
            fn of(work: Work<S>) -> Option<Box<Self>> {
                if let Work::$variant(driver) = work { Some(driver) } else { None }
            }
            fn within(work: &Work<S>) -> Option<&Self> {
                if let Work::$variant(driver) = work { Some(driver) } else { None }
            }
            fn into_work(self: Box<Self>) -> Work<S> {
                Work::$variant(self)
            }
        })*
    };
}

// Each driver adds its own method to `Search`, in its own file.
drivers! {
    AllPaths(best_first::AllPaths<S>),
    Anytime(anytime::Anytime<S, true>),
    AStar(best_first::AStar<S>),
    Bfs(bfs::Bfs<S>),
    Bidirectional(bidirectional::Bidirectional<S>),
    BidirectionalDijkstra(best_first::BidirectionalDijkstra<S>),
    Dominance(best_first::DominanceAStar<S>),
    Dijkstra(best_first::Dijkstra<S>),
    Greedy(best_first::Greedy<S>),
    Improve(anytime::Anytime<S, false>),
    Frontier(frontier::Frontier<S>),
    IdaStar(ida_star::IdaStar<S>),
    #[cfg(feature = "serde")]
    PackedAStar(super::packed::PackedAStar<S>),
    #[cfg(feature = "serde")]
    PackedBfs(super::packed::PackedBfs<S>),
    #[cfg(feature = "parallel")]
    ParBfs(par_bfs::ParBfs<S>),
    #[cfg(feature = "parallel")]
    ParIdaStar(ida_star::ParIdaStar<S>),
    Pattern(pattern::Builder<S>),
    WeightedAStar(best_first::WeightedAStar<S>),
    OneWayTable(table::OneWayBuilder<S>),
    ReversibleTable(table::ReversibleBuilder<S>),
}

/// How the driver that ran last relates to the present problem.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    /// It belongs to another problem or has failed. Only its buffers can be used again.
    Stale,
    /// A limit has stopped it, and it can be resumed.
    Stopped,
    Ended,
}

/// The bounds of a driver that a `Search` of `P` can run and keep.
pub(super) trait DriverFor<P: SearchProblem>: Driver<Metered<P>> + Kept<P::State> {}
impl<P: SearchProblem, D: Driver<Metered<P>> + Kept<P::State>> DriverFor<P> for D {}

impl<'a, P: SearchProblem, F: FnMut(&Stats)> Search<'a, P, F> {
    /// Runs a driver that finds a path, and replays that from the real start.
    pub(super) fn solve<D: DriverFor<P, Output = Path<P::State>>>(&mut self) -> Outcome<P> {
        let path = self.run_if_solvable::<D, _>()?;
        self.replayed(path)
    }

    /// As [`solve`](Self::solve), for a driver that takes a parameter.
    pub(super) fn solve_with<D>(&mut self, settings: D::Settings) -> Outcome<P>
    where
        D: DriverFor<P, Output = Path<P::State>> + WithSettings,
    {
        if self.last::<D>().is_none_or(|last| *last.settings() != settings) {
            self.status = Status::Stale;
        }
        if self.is_unsolvable::<D>()? {
            return Ok(None);
        }
        let (mut driver, limits) = self.begin_call::<D>()?;
        driver.set(settings);
        let path = self.drive(driver, limits)?;
        self.replayed(path)
    }

    /// As [`solve`](Self::solve), on this problem with an `extension`.
    pub(super) fn solve_extended<'s, D, X>(&'s mut self, extension: X) -> Outcome<P>
    where
        D: DriverFor<Extended<'s, P, X>, Output = Path<P::State>>,
    {
        let problem: &P = &self.problem;
        let mut wrapped = Search {
            problem: Metered::new(Extended { problem, extension }),
            limits: self.limits,
            report: &mut self.report,
            stats: self.stats,
            work: mem::replace(&mut self.work, Work::None),
            status: self.status,
        };
        let outcome = wrapped.solve::<D>();
        self.stats = wrapped.stats;
        self.work = wrapped.work;
        self.status = wrapped.status;
        outcome
    }

    /// The driver that ran last, if it is of this type.
    pub(super) fn last<D: Kept<P::State>>(&self) -> Option<&D> {
        D::within(&self.work)
    }

    fn replayed(&self, path: Path<P::State>) -> Outcome<P> {
        path.map(|path| replay(&self.problem, path)).transpose()
    }

    pub(super) fn run_if_solvable<D: DriverFor<P, Output = Option<T>>, T>(&mut self) -> Fallible<Option<T>> {
        if self.is_unsolvable::<D>()? {
            Ok(None)
        } else {
            self.run::<D>()
        }
    }

    /// Whether the problem's own proof makes a new search by this driver unnecessary.
    pub(super) fn is_unsolvable<D: DriverFor<P>>(&mut self) -> Fallible<bool> {
        if self.resumes::<D>() || !self.problem.is_unsolvable() {
            return Ok(false);
        }
        self.limits.started()?;
        D::check(&self.problem)?;
        self.status = Status::Stale;
        self.stats = Stats::default();
        Ok(true)
    }

    fn resumes<D: Kept<P::State>>(&self) -> bool {
        self.status == Status::Stopped && self.last::<D>().is_some()
    }

    pub(super) fn run<D: DriverFor<P>>(&mut self) -> Fallible<D::Output> {
        let (driver, limits) = self.begin_call::<D>()?;
        self.drive(driver, limits)
    }

    /// Starts the clock of a call. Returns the driver that a limit has stopped, or else a restarted one.
    pub(super) fn begin_call<D: DriverFor<P>>(&mut self) -> Fallible<(Box<D>, Limits<'a>)> {
        let limits = self.limits.started()?;
        let has_memory_limit = limits.memory != usize::MAX;
        self.problem.measures_heap = has_memory_limit && D::HOLDS_STATES;
        let resumes = self.resumes::<D>();
        if !resumes {
            D::check(&self.problem)?;
            // Old buffers would count against the limit, and stop a search that a fresh one finishes.
            if has_memory_limit {
                self.work = Work::None;
            }
        }
        let mut driver = D::of(mem::replace(&mut self.work, Work::None)).unwrap_or_default();
        if !resumes {
            self.stats = Stats::default();
            driver.restart(&self.problem, limits.memory);
        }
        Ok((driver, limits))
    }

    /// Runs `driver` until it is done or a limit is reached, and then keeps it.
    pub(super) fn drive<D: DriverFor<P>>(&mut self, mut driver: Box<D>, limits: Limits) -> Fallible<D::Output> {
        let quantum = |limits: Limits, stats: &mut Stats| driver.advance(&self.problem, limits, stats);
        let ended = driver::run(quantum, D::IS_PARALLEL, limits, &mut self.stats, &mut self.report);
        self.status = match ended {
            Ok(_) => Status::Ended,
            Err(SearchError::Stopped(_)) => Status::Stopped,
            Err(_) => Status::Stale,
        };
        self.work = driver.into_work();
        ended
    }
}
