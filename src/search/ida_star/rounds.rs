//! IDA* itself: one depth-first search after another, each with a greater bound on f.

use super::depth_first::DepthFirst;
use crate::search::prelude::*;

pub(in crate::search) struct Rounds<S> {
    pub(super) depth_first: DepthFirst<S>,
    /// Whether the round has not yet left the starts.
    pub(super) is_at_new_round: bool,
}

holds_bytes!(Rounds<S>: depth_first);
default_of!(Rounds<S>: depth_first, is_at_new_round = true);

impl<P: SearchProblem> Driver<P> for Rounds<P::State> {
    type Output = Path<P::State>;

    fn restart(&mut self, problem: &P, _: usize) {
        *self = Self::default();
        self.depth_first.begin(problem, 0);
    }

    fn advance(&mut self, problem: &P, mut limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        limits.allow_cost(stats.depth)?;
        self.is_at_new_round = false;
        match self.depth_first.advance(problem, &mut limits, stats)? {
            Progress::Done(None) => Ok(self.next_round(problem, stats)),
            end => Ok(end),
        }
    }
}

impl<S: State> Rounds<S> {
    pub(super) fn next_round(&mut self, problem: &impl Problem<S>, stats: &mut Stats) -> Progress<Path<S>> {
        if self.depth_first.next_bound == u64::MAX {
            return Progress::Done(None);
        }
        self.depth_first.begin(problem, self.depth_first.next_bound);
        self.is_at_new_round = true;
        stats.depth = stats.depth.max(self.depth_first.bound);
        Progress::Busy
    }
}
