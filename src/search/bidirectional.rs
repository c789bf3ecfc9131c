//! Bidirectional breadth-first search (Pohl, 1971): from the starts by successors, and from the goals by predecessors.
//!
//! Both sides share one store, so one lookup tells whether a state is new, a duplicate, or the other side's. A side
//! expands a whole layer at a time, so its frontier is a range of ids, and the first meeting is on a shortest path.

use super::bfs::BATCH_BYTES;
use super::driver::{each_predecessor, require_backward_search};
use super::prelude::*;

impl<P: SearchProblem, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds a solution with the fewest moves, by searching from the starts and from the goals until the two meet.
    ///
    /// It always grows the side with the smaller frontier. Where the layers grow fast, as in a Rubik's cube, it stores
    /// about the square root of the states that [`bfs`](Self::bfs) does.
    ///
    /// # Errors
    ///
    /// [`Unsupported`](SearchError::Unsupported) without [`goals`](SearchProblem::goals), and either
    /// [`predecessors`](SearchProblem::predecessors) or [`is_reversible`](SearchProblem::is_reversible). Also if a
    /// limit is reached, or a hook of the problem breaks its contract.
    ///
    /// ```
    /// use puzzle_search::{Search, from_fn};
    ///
    /// let flips = |&stack: &[u8; 8]| (2..=8).map(move |count| {
    ///     let mut flipped = stack;
    ///     flipped[..count].reverse();
    ///     (count, flipped)
    /// });
    /// let pancakes = from_fn([2, 4, 6, 8, 1, 3, 5, 7], flips, |stack| stack.is_sorted());
    /// let mut search = Search::new(pancakes.reversible().with_goals([[1, 2, 3, 4, 5, 6, 7, 8]]));
    /// assert_eq!(search.bidirectional()?.unwrap().steps(), 8);
    /// # Ok::<(), puzzle_search::SearchError>(())
    /// ```
    #[doc(alias("bfs_bidirectional", "meet in the middle"))]
    pub fn bidirectional(&mut self) -> Outcome<P> {
        self.solve::<Bidirectional<P::State>>()
    }
}

pub(super) struct Bidirectional<S> {
    /// The node data is the id of the parent.
    states: Store<S, u32, Ids>,
    batch: Nodes<S, u32>,
    /// The goals, until the starts are stored.
    goals: Nodes<S, u32>,
    /// The ids that the active side has yet to expand in its layer, and the first id of its next layer.
    layer: Range<u32>,
    next_layer: u32,
    /// The last layer of the other side.
    waiting: Range<u32>,
    is_forward: bool,
}

holds_bytes!(Bidirectional<S>: states, batch, goals);
default_of!(Bidirectional<S>: states, batch, goals, layer, next_layer, waiting, is_forward = true);

impl<P: SearchProblem> Driver<P> for Bidirectional<P::State> {
    type Output = Path<P::State>;

    fn check(problem: &P) -> Fallible {
        require_backward_search(problem)
    }

    fn restart(&mut self, problem: &P, memory: usize) {
        *self = Self {
            states: std::mem::take(&mut self.states),
            ..Self::default()
        };
        self.states.restart(problem, memory);
        self.batch.push_starts(problem, NONE);
        problem.goals(|goal| self.goals.push(problem, problem.canonical(goal), NONE));
    }

    fn advance(&mut self, problem: &P, mut limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        loop {
            limits.allow_cost(stats.depth)?;
            ready!(
                self.states.prepare(
                    problem,
                    self.batch.len(),
                    &mut MemoryBudget::beside(self, limits.memory)?
                ),
                stats
            );
            let meeting = self.store_batch(problem)?;
            stats.stored = self.states.len() as u64;
            if let Some((ours, theirs)) = meeting {
                return Ok(Progress::Done(Some(self.path_through(ours, theirs))));
            }
            if !self.goals.is_empty() {
                self.waiting = 0..self.states.len() as u32;
                self.next_layer = self.waiting.end;
                self.is_forward = false;
                self.batch = std::mem::take(&mut self.goals);
            } else if self.layer.is_empty() {
                self.begin_layer();
                if self.layer.is_empty() {
                    return Ok(Progress::Done(None));
                }
                stats.depth += 1;
            } else if limits.expansions == 0 {
                return Ok(Progress::Spent);
            } else {
                self.fill_batch(problem, &mut limits, stats);
            }
        }
    }
}

impl<S: State> Bidirectional<S> {
    /// Returns the first meeting: the parent on the active side, and the node of the other side.
    fn store_batch(&mut self, problem: &impl Problem<S>) -> Fallible<Option<(u32, u32)>> {
        let mut meeting: Option<(u32, u32)> = None;
        self.states.intern(
            problem,
            &mut self.batch,
            NONE,
            |_, _| false,
            |Interned { id, is_new, data, .. }, parent| {
                if is_new {
                    *data = parent;
                }
                if (id.wrapping_sub(self.waiting.start) as usize) < self.waiting.len() {
                    meeting.get_or_insert((parent, id));
                }
                true
            },
        )?;
        Ok(meeting)
    }

    fn begin_layer(&mut self) {
        self.layer = self.next_layer..self.states.len() as u32;
        self.next_layer = self.layer.end;
        if self.waiting.len() < self.layer.len() {
            std::mem::swap(&mut self.layer, &mut self.waiting);
            self.is_forward = !self.is_forward;
        }
    }

    fn fill_batch(&mut self, problem: &impl Problem<S>, limits: &mut Limits, stats: &mut Stats) {
        while limits.expansions > 0
            && self.batch.load() < BATCH_BYTES
            && let Some(parent) = self.layer.next()
        {
            let before = self.batch.len();
            let from = &self.states[parent].state;
            let mut add = |next: S| self.batch.push(problem, problem.canonical(next), parent);
            if !self.is_forward {
                each_predecessor(problem, from, |earlier, _| add(earlier));
            } else if problem.is_dead_end(from) {
                continue;
            } else {
                problem.successors(from, |_, next| add(next));
            }
            limits.spend(stats, 1, self.batch.len() - before);
        }
    }

    fn path_through(&self, ours: u32, theirs: u32) -> Vec<S> {
        let ends = if self.is_forward {
            [ours, theirs]
        } else {
            [theirs, ours]
        };
        let [mut path, from_goal] = ends.map(|id| self.states.path_to(id, |parent| parent));
        path.extend(from_goal.into_iter().rev());
        path
    }
}
