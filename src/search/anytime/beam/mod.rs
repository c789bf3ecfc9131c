//! Beam search: a breadth-first search that keeps only the best `width` states of each layer, by their [rank](ranking).
//!
//! It restarts again and again, and each run is a [sweep]. A sweep that had to drop states is followed by a
//! wider one, while the memory allows. When A* runs too, a sweep may get a [head start](head_start).

mod head_start;
mod ranking;
mod seen;
mod sweep;

use super::finding::Finding;
use crate::search::best_first::AStar;
use crate::search::prelude::*;
use head_start::HeadStart;
use sweep::Sweep;

/// A narrow beam is the quickest way to a first solution on boards with many blanks.
const FIRST_WIDTH: usize = 4;
/// From this width on a sweep takes seconds, and a sweep with new noise gains about as much as a wider one.
const WIDE: usize = 1 << 12;
/// Beyond this, another sweep gains more than a wider one, and selecting from a layer delays a timeout.
const MAX_WIDTH: usize = 1 << 16;

pub(super) struct Beam<S> {
    width: usize,
    /// The greatest width that has not run out of memory.
    widest: usize,
    sweeps: u64,
    /// A* must grow to this size before it gives another head start, or reading its states could take most of the time.
    next_head_start: usize,
    sweep: Option<Sweep<S>>,
}

default_of!(Beam<S>: width = FIRST_WIDTH, widest = MAX_WIDTH, sweeps, next_head_start, sweep);

impl<S: State> Beam<S> {
    /// Finds only solutions that beat the incumbent. The best so far has `best_len` states, or 0 if there is none.
    ///
    /// It only runs out of memory if a width of 1 does. A sweep that fails is dropped, so the next call begins another.
    pub fn advance(
        &mut self,
        problem: &impl Problem<S>,
        astar: Option<&AStar<S>>,
        best_len: usize,
        limits: Limits,
        stats: &mut Stats,
    ) -> Fallible<Finding<S>> {
        let Some(sweep) = &mut self.sweep else {
            let head_start = astar.and_then(|astar| self.head_start(astar));
            let sweep = Sweep::new(problem, self.width, self.sweeps, best_len, head_start, limits.memory);
            stats.overhead += sweep.setup_work();
            self.sweep = Some(sweep);
            return Ok(Finding::Busy);
        };
        let ended = match sweep.advance(problem, astar, limits, stats) {
            Ok(Progress::Spent) => return Ok(Finding::Spent),
            Ok(Progress::Busy) => return Ok(Finding::Busy),
            Ok(Progress::Done(path)) => Ok(path),
            Err(error) => Err(error),
        };
        let was_full = sweep.was_full();
        self.sweep = None;
        self.sweeps += 1;

        match ended {
            Ok(path) if was_full => {
                self.widen(best_len > 0 || path.is_some());
                Ok(path.map_or(Finding::Busy, Finding::Solution))
            }
            // The sweep kept every state, so no other can find more until the incumbent changes.
            Ok(path) => Ok(path.map_or(Finding::Idle, Finding::Solution)),
            Err(OUT_OF_MEMORY) if self.width > 1 => {
                self.width /= 2;
                self.widest = self.width;
                Ok(Finding::Busy)
            }
            Err(error) => Err(error),
        }
    }

    pub fn allow_any_width(&mut self) {
        self.widest = MAX_WIDTH;
    }

    pub fn forget_head_start(&mut self) {
        self.sweep.take_if(|sweep| sweep.has_head_start());
        self.next_head_start = 0;
    }

    fn head_start(&mut self, astar: &AStar<S>) -> Option<HeadStart> {
        if astar.stored() < self.next_head_start {
            return None;
        }
        let head_start = HeadStart::new(astar, self.width)?;
        self.next_head_start = astar.stored() / 8 * 9 + 8;
        Some(head_start)
    }

    fn widen(&mut self, has_solution: bool) {
        let wider = match self.width {
            _ if !has_solution => 4 * self.width,
            ..WIDE => 2 * self.width,
            _ => self.width / 2 * 3,
        };
        self.width = wider.min(self.widest);
    }
}
