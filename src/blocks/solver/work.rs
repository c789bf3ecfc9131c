//! The measures of the solver's work. None of them is time, so that neither the clock nor the slices change a result.

use crate::Stats;
use crate::blocks::Puzzle;

/// The [effort](Work::effort) of a successor that is a key. It takes about as long as a whole position of two pieces.
pub(super) const KEY_EFFORT: u64 = 2;

/// The [effort](Work::effort) of a successor that is a whole position of `puzzle`.
pub(super) fn position_effort(puzzle: &Puzzle) -> u64 {
    KEY_EFFORT.max(puzzle.board().pieces().len() as u64)
}

/// What one slice has done. Each budget of the solver uses the measure that suits it.
#[derive(Clone, Copy)]
pub(super) struct Work {
    /// The states that were expanded. The caller's `max_states`, the budget of a stage and the length of a turn count these.
    pub expansions: u64,
    /// The expansions plus the overhead, such as growing a table, in expansions that take as long. This decides how long a
    /// turn the stage's method gets in answer to the suboptimal search.
    pub with_overhead: u64,
    /// `with_overhead`, times how much slower the engine's expansions are than usual. A planner counts this against
    /// `max_states`, so that its frames take about equally long.
    pub frame_load: u64,
    /// The successors, each weighted by its size. An expansion may have two small ones or ten thousand large ones, so the
    /// default limit of a call counts this.
    pub effort: u64,
}

/// How slow an engine is.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    pub per_expansion: u64,
    pub per_successor: u64,
}

impl Work {
    /// The work that has led from the stats `before` to those `after`.
    pub fn between(before: &Stats, after: &Stats, weights: Weights) -> Self {
        let with_overhead = after.work() - before.work();
        Self {
            expansions: after.expanded - before.expanded,
            with_overhead,
            frame_load: with_overhead * weights.per_expansion,
            effort: (after.generated - before.generated) * weights.per_successor,
        }
    }
}
