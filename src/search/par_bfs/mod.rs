//! Breadth-first search on several threads.
//!
//! The search begins as a serial [`Bfs`]. Once threads would pay off, its states are distributed to
//! [shards](super::shards), each a [`Tree`] of its own.
//!
//! Invariant: neither the shards nor the rounds depend on the threads, the quanta or the limits. So neither does the
//! path.

mod shard;

use super::bfs::{Bfs, Tree};
use super::driver::SHORT_QUANTUM;
use super::prelude::*;
use super::shards::{deliver, share_expansions, share_memory};
use super::store::{Growth, path_to};
use shard::{ROUND_BYTES, SHARD_BITS, SHARDS, Shard, Worker, address, node_at, owner_of};

/// A narrower layer is not worth waking the threads.
const WIDE_LAYER: usize = 1 << 10;
/// Switching to shards costs about as much as generating this many states. It pays off where each layer has a good part
/// of that, or where the search has been long already.
const SPREADING_STATES: usize = 1 << 17;
const VERY_WIDE_LAYER: usize = SPREADING_STATES / 4;
const LONG_SEARCH: usize = SPREADING_STATES * 8;
/// How many states of the serial search are distributed in a round.
const DISTRIBUTION_CHUNK: usize = 1 << 15;

impl<P: SearchProblem<State: Send + Sync> + Sync, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Finds a solution with the fewest moves, on the threads of the current rayon pool. Needs the feature `parallel`.
    ///
    /// The path is the same on any number of [threads](Self#threads) and under any limits that let it finish, though it
    /// may differ from that of [`bfs`](Self::bfs). Using threads takes some 20 MB, so a small or narrow search stays on
    /// the caller's thread: until one layer has about 30,000 states, or all layers have a million.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a hook of the problem breaks its contract.
    ///
    /// ```
    /// use puzzle_search::{Search, huarong::Layout};
    ///
    /// let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    /// let solution = pool.install(|| Search::new(Layout::CLASSIC.puzzle()).par_bfs())?;
    /// assert_eq!(solution.unwrap().steps(), 81);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn par_bfs(&mut self) -> Outcome<P> {
        self.solve::<ParBfs<P::State>>()
    }
}

pub(super) struct ParBfs<S> {
    serial: Bfs<S>,
    /// Both are empty while the search is serial. They are separate lists, because every worker reads all shards while
    /// it expands.
    shards: Vec<Shard<S>>,
    workers: Vec<Worker<S>>,
    /// How many states of the serial search have been distributed.
    distributed: usize,
    is_delivered: bool,
    /// Whether the current layer is worth waking the threads.
    is_wide: bool,
}

holds_bytes!(ParBfs<S>: serial; each shards, workers);
default_of!(ParBfs<S>: serial, shards, workers, distributed, is_delivered, is_wide = true);

impl<P: SearchProblem<State: Send + Sync> + Sync> Driver<P> for ParBfs<P::State> {
    type Output = Path<P::State>;

    const IS_PARALLEL: bool = true;

    fn restart(&mut self, problem: &P, memory: usize) {
        *self = Self {
            serial: std::mem::take(&mut self.serial),
            ..Self::default()
        };
        self.serial.restart(problem, memory);
    }

    fn advance(&mut self, problem: &P, mut limits: Limits, stats: &mut Stats) -> Advance<Self::Output> {
        if self.workers.is_empty() {
            return self.advance_serially(problem, limits, stats);
        }
        if self.is_delivered {
            return self.absorb(problem, limits.memory, stats);
        }
        // The outboxes are not checked against the limit while they fill.
        MemoryBudget::beside(self, limits.memory)?.take(SHARDS * ROUND_BYTES)?;
        if self.distributed < self.serial.tree.len() {
            self.distribute(problem);
        } else {
            if self.workers.iter().all(Worker::is_idle) && !self.begin_layer(stats) {
                return Ok(Progress::Done(None));
            }
            limits.allow_cost(stats.depth)?;
            while self.workers.iter().any(Worker::can_expand) {
                if limits.expansions == 0 {
                    return Ok(Progress::Spent);
                }
                let busy = self.workers.iter_mut().filter(|worker| worker.can_expand());
                share_expansions(busy, self.is_wide, &mut limits, stats, &|worker, limits, work| {
                    worker.expand(problem, &self.shards, limits, work);
                });
                if limits.interruption().is_some() {
                    return Ok(Progress::Busy);
                }
            }
            // The limit does not cover the successors of one state, so a round expands at most one state that has very
            // many.
            if let Some(worker) = self.workers.iter_mut().find(|worker| worker.is_at_wide_state) {
                if limits.expansions == 0 {
                    return Ok(Progress::Spent);
                }
                limits.spend(
                    stats,
                    1,
                    worker.post_successors(problem, &self.shards, usize::MAX).unwrap_or(0),
                );
            }
        }
        self.swap_post();
        self.absorb(problem, limits.memory, stats)
    }
}

/// For a serial search that holds this many `states`, of which `width` are in the next layer.
fn is_worth_spreading(states: usize, width: usize) -> bool {
    states >= SPREADING_STATES && width >= VERY_WIDE_LAYER || states >= LONG_SEARCH && width >= WIDE_LAYER
}

impl<S: State + Send + Sync> ParBfs<S> {
    fn advance_serially(&mut self, problem: &impl Problem<S>, limits: Limits, stats: &mut Stats) -> Advance<Path<S>> {
        let mut spreads = false;
        let progress = self
            .serial
            .advance_until(problem, limits.at_most(SHORT_QUANTUM), stats, |serial| {
                spreads = is_worth_spreading(serial.tree.len(), serial.tree.len() - serial.layer.end);
                spreads
            });
        if spreads {
            self.workers = (0..SHARDS).map(Worker::new).collect();
            self.shards.resize_with(SHARDS, || {
                let mut tree = Tree::default();
                tree.set_growth(Growth::Shard);
                let numbering = Numbering::of(problem, limits.memory / SHARDS / 2);
                tree.reset(numbering.map(|all| Numbering {
                    shift: SHARD_BITS,
                    ..all
                }));
                Shard {
                    tree,
                    inboxes: Vec::new(),
                    goal: None,
                }
            });
        }
        progress
    }

    /// Posts the next states of the serial search. Its expanded states do not share a round with its open ones.
    fn distribute(&mut self, problem: &impl Problem<S>) {
        if self.distributed <= self.serial.layer.end {
            // All that the shards hold so far is expanded.
            for (worker, shard) in self.workers.iter_mut().zip(&self.shards) {
                worker.layer = shard.tree.len()..shard.tree.len();
            }
        }
        let end = if self.distributed < self.serial.layer.end {
            self.serial.layer.end
        } else {
            self.serial.tree.len()
        };
        let chunk = self.distributed..end.min(self.distributed + DISTRIBUTION_CHUNK);
        self.distributed = chunk.end;
        for node in &self.serial.tree.nodes()[chunk] {
            self.workers[0]
                .outboxes
                .post_if(true, problem, owner_of(problem, &node.state), node.state.clone(), NONE);
        }
    }

    /// Returns whether the new layer has any states.
    fn begin_layer(&mut self, stats: &mut Stats) -> bool {
        let mut width: usize = 0;
        for (worker, shard) in self.workers.iter_mut().zip(&self.shards) {
            worker.layer.end = shard.tree.len();
            width += worker.layer.len();
        }
        self.is_wide = width >= WIDE_LAYER;
        stats.depth += u64::from(width > 0);
        width > 0
    }

    /// Delivers the outboxes, or returns their empty buffers.
    fn swap_post(&mut self) {
        for (sender, worker) in self.workers.iter_mut().enumerate() {
            deliver(
                sender,
                &mut worker.outboxes,
                self.shards.iter_mut().map(|shard| &mut shard.inboxes),
            );
        }
        self.is_delivered = !self.is_delivered;
    }

    fn absorb(&mut self, problem: &(impl Problem<S> + Sync), memory: usize, stats: &mut Stats) -> Advance<Path<S>> {
        let budget = MemoryBudget::beside(self, memory)?;
        let ended = share_memory(self.shards.iter_mut(), self.is_wide, &budget, &|shard, budget| {
            shard.absorb(problem, budget)
        });
        stats.stored = self
            .shards
            .iter()
            .map(|shard| shard.tree.len() as u64)
            .sum::<u64>()
            .max(stats.stored);
        ended?;
        if self.shards.iter().any(Shard::has_post) {
            return Ok(Progress::Busy);
        }
        self.swap_post();
        let goal = self
            .shards
            .iter()
            .enumerate()
            .find_map(|(number, shard)| Some(address(shard.goal? as usize, number)));
        Ok(goal.map_or(Progress::Busy, |goal| Progress::Done(Some(self.path_to(goal)))))
    }

    fn path_to(&self, goal: u32) -> Vec<S> {
        let ending = path_to(goal, |address| {
            let node = node_at(&self.shards, address);
            (&node.state, node.data)
        });
        let tree = &self.serial.tree;
        let joint = tree.nodes().iter().rposition(|node| node.state == ending[0]);
        let mut path = tree.path_to(joint.map_or(NONE, |id| tree.nodes()[id].data), |parent| parent);
        path.extend(ending);
        path
    }
}
