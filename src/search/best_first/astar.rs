//! A* search.

use super::{Agenda, OneParent};
use crate::search::driver::{Budget, Driver, Path, Stint, StintEnd};
use crate::search::store::{Room, holds_bytes};
use crate::{Outcome, Search, SearchProblem, Stats};

/// Finds a solution of the least cost, by A* search.
///
/// The result is optimal for every heuristic that never overestimates: a state is expanded again if a cheaper way to
/// it turns up. [`Search`] adds limits.
///
/// # Errors
///
/// If the allocator refuses memory, or a hook of the problem breaks its contract.
///
/// ```
/// use puzzle_search::{astar, theseus::Labyrinth};
///
/// let labyrinth: Labyrinth = "2 3\n<><\n><>\n1 1\n2 1".parse()?;
/// assert_eq!(astar(&labyrinth)?.unwrap().cost(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn astar<P: SearchProblem>(problem: &P) -> Outcome<P> {
    Search::new(problem).astar()
}

impl<P: SearchProblem, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds a solution of the least cost, as [`astar`](fn@astar) does.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a hook of the problem breaks its contract.
    pub fn astar(&mut self) -> Outcome<P> {
        self.solve::<AStar<P::State>>()
    }
}

/// Tells when to expand in batches. At the last priority, the newest state alone often leads straight to the goal, and a
/// batch is waste. Nobody knows which is the last, so each may spend only so much on batches as the earlier ones justify.
#[derive(Default)]
struct Pace {
    priority: u64,
    expanded: u64,
    batches_until: u64,
}

impl Pace {
    const LONG_SEARCH: u64 = 512;

    /// Counts an expansion, and returns whether another may join its batch.
    #[inline]
    fn allows_more(&mut self, priority: u64) -> bool {
        if priority > self.priority {
            self.priority = priority;
            self.batches_until = 3 * self.expanded.saturating_sub(Self::LONG_SEARCH);
        }
        self.expanded += 1;
        self.expanded < self.batches_until
    }
}

pub(in crate::search) struct AStar<S> {
    agenda: Agenda<S>,
    pace: Pace,
}

holds_bytes!(AStar<S>: agenda);

impl<S> Default for AStar<S> {
    fn default() -> Self {
        Self { agenda: Agenda::default(), pace: Pace::default() }
    }
}

impl<P: SearchProblem> Driver<P> for AStar<P::State> {
    type Output = Path<P::State>;

    fn restart(&mut self, problem: &P, memory: usize) {
        self.agenda.restart(problem, memory);
        self.pace = Pace::default();
    }

    fn advance(&mut self, problem: &P, mut budget: Budget, stats: &mut Stats) -> Stint<Self::Output> {
        let agenda = &mut self.agenda;
        loop {
            if agenda.next.is_none() {
                let mut room = Room::beside(agenda, budget.memory)?;
                if let StintEnd::Busy = agenda.open_children(problem, &mut OneParent, &mut room, stats)? {
                    return Ok(StintEnd::Busy);
                }
            }
            let Some((bound, id)) = agenda.next else { return Ok(StintEnd::Done(None)) };
            stats.depth = stats.depth.max(bound);
            budget.allow_cost(stats.depth)?;
            if problem.is_goal(&agenda.states[id].state) {
                return Ok(StintEnd::Done(Some(agenda.states.path_to(id, |way| way.link))));
            }
            if budget.expansions == 0 {
                return Ok(StintEnd::Spent);
            }
            agenda.expand(problem, id, &mut budget, stats);
            agenda.close((bound, id), self.pace.allows_more(bound));
        }
    }
}
