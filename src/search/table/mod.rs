//! The distance of every reachable state from the goal.

mod one_way;
mod ranking;
mod reversible;
mod solutions;
#[cfg(feature = "serde")]
mod stored;

pub(super) use one_way::OneWayBuilder;
pub(super) use reversible::ReversibleBuilder;

use super::prelude::*;
use crate::Solution;
use ranking::Ranking;
use std::fmt;
use std::num::NonZeroU128;
use std::sync::OnceLock;

impl<P: SearchProblem, F: FnMut(&Stats)> Search<'_, P, F> {
    /// Explores the whole problem, as [`DistanceTable::build`] does. The table gets a clone of the problem, or of the
    /// reference to it.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or a dense index is out of range. A table needs every state, so
    /// [`max_cost`](Self::max_cost) stops it if any is more moves than that from the starts.
    ///
    /// ```
    /// use puzzle_search::{Search, SearchProblem, huarong::Layout};
    ///
    /// let puzzle = Layout::CLASSIC.puzzle();
    /// let table = Search::new(&puzzle).max_memory(16 << 20).distance_table()?;
    /// assert_eq!(table.distance(&puzzle.start()), Some(81));
    /// # Ok::<(), puzzle_search::SearchError>(())
    /// ```
    pub fn distance_table(&mut self) -> Result<DistanceTable<P>, SearchError>
    where
        P: Clone,
    {
        let data = self.rank_states()?;
        Ok(DistanceTable::new(self.problem.clone(), data))
    }

    fn rank_states(&mut self) -> Fallible<Ranking<P::State>> {
        if self.problem.is_reversible() {
            self.run::<ReversibleBuilder<P::State>>()
        } else {
            self.run::<OneWayBuilder<P::State>>()
        }
    }
}

/// The number of moves from every reachable state to the nearest goal. After one search, it gives any number of hints.
///
/// It counts moves and ignores costs. It holds every state that can be reached from the starts, beyond the goals too,
/// and moves may be one-way. It holds a [dead end](SearchProblem::is_dead_end) with no distance, and nothing beyond it.
/// Its methods accept any state, canonical or not, and give the real moves of that state.
///
/// A table takes its problem by value or by reference. It is `Send` and `Sync` if the problem and its states are. It
/// takes 8 bytes a state besides the states themselves, and several times that while it is built. With the feature
/// `serde` it can be stored: with its problem through `Serialize`, or alone through `save` and `load`.
///
/// ```
/// use puzzle_search::huarong::{Layout, Puzzle};
/// use puzzle_search::{DistanceTable, SearchProblem};
///
/// let table: DistanceTable<Puzzle> = DistanceTable::build(Layout::CLASSIC.puzzle())?;
/// let puzzle = table.problem();
/// assert_eq!(table.distance(&puzzle.start()), Some(81));
/// assert_eq!(table.solution_count(&puzzle.start()), Some(256));
///
/// let hint = table.best_moves(&puzzle.start())[0];
/// assert_eq!(table.distance(&puzzle.play(hint)?.start()), Some(80));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("retrograde", "tablebase"))]
#[derive(Clone)]
pub struct DistanceTable<P: SearchProblem> {
    problem: P,
    data: Ranking<P::State>,
    /// The number of shortest solutions from each solvable state; `None` where it overflows.
    counts: OnceLock<Vec<Option<NonZeroU128>>>,
}

impl<P: SearchProblem> DistanceTable<P> {
    /// Explores all of `problem`. [`Search::distance_table`] does the same under limits.
    ///
    /// # Errors
    ///
    /// If an allocation fails, or a dense index is out of range.
    pub fn build(problem: P) -> Result<Self, SearchError> {
        let data = Search::new(&problem).rank_states()?;
        Ok(Self::new(problem, data))
    }

    pub(super) fn new(problem: P, data: Ranking<P::State>) -> Self {
        Self {
            problem,
            data,
            counts: OnceLock::new(),
        }
    }

    /// The problem that the table describes.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// How many canonical states can be reached, solvable or not.
    pub fn state_count(&self) -> usize {
        self.data.states.len()
    }

    /// Whether `state`, or an equivalent, can be reached from the start. The table knows nothing about other states.
    pub fn contains(&self, state: &P::State) -> bool {
        self.id_of(state).is_some()
    }

    /// The moves from `state` to the nearest goal; `None` if no goal can be reached, and for a state that is not in the table.
    pub fn distance(&self, state: &P::State) -> Option<u32> {
        self.solvable(state).map(|(_, distance)| distance)
    }

    /// Every first move of a shortest solution from `state`. There is none at a goal.
    pub fn best_moves(&self, state: &P::State) -> Vec<P::Move> {
        let mut moves = Vec::new();
        self.each_best_move(state, |mv, _| moves.push(mv));
        moves
    }

    /// How many shortest solutions there are from `state`; `None` if that overflows, and for a state that is not in
    /// the table. A goal has one, the empty one.
    ///
    /// The first call counts for all states, which takes about as long as building the table, and 16 bytes a state.
    pub fn solution_count(&self, state: &P::State) -> Option<u128> {
        let id = self.id_of(state)?;
        // The states with no solution come last, and have no count.
        let counts = self.counts.get_or_init(|| self.count_solutions());
        counts.get(id).map_or(Some(0), |count| count.map(u128::from))
    }

    /// One shortest solution from `state`.
    pub fn solution(&self, state: &P::State) -> Option<Solution<P::State, P::Move>> {
        self.solutions(state).next()
    }

    /// A lazy iterator over every shortest solution from `state`.
    ///
    /// ```
    /// use puzzle_search::huarong::{Layout, Metric};
    /// use puzzle_search::{DistanceTable, SearchProblem};
    ///
    /// let puzzle = Layout::CLASSIC.puzzle().with_metric(Metric::Step);
    /// let table = DistanceTable::build(&puzzle)?;
    /// assert_eq!(table.solution_count(&puzzle.start()), Some(4_112_640_000));
    /// assert!(table.solutions(&puzzle.start()).take(3).all(|solution| solution.steps() == 116));
    /// # Ok::<(), puzzle_search::SearchError>(())
    /// ```
    pub fn solutions<'a>(&'a self, state: &P::State) -> impl Iterator<Item = Solution<P::State, P::Move>> + use<'a, P> {
        solutions::each(self, state.clone())
    }

    /// The greatest distance of a solvable state.
    pub fn max_distance(&self) -> Option<u32> {
        (self.data.layer_ends.len() as u32).checked_sub(1)
    }

    /// The canonical states that are exactly `distance` moves from a goal.
    pub fn states_at(&self, distance: u32) -> impl ExactSizeIterator<Item = &P::State> {
        self.data.states[self.data.layer(distance)].iter()
    }

    /// The canonical states that are farthest from a goal, yet solvable.
    pub fn hardest(&self) -> impl ExactSizeIterator<Item = &P::State> {
        self.states_at(self.max_distance().unwrap_or(0))
    }

    /// How many canonical states there are at each distance, from 0 to the greatest.
    ///
    /// ```
    /// use puzzle_search::{DistanceTable, theseus::Labyrinth};
    ///
    /// // Three blocks in a row, each in four rotations.
    /// let table = DistanceTable::build("1 3\n+++\n1 1\n1 3".parse::<Labyrinth>()?)?;
    /// assert_eq!(table.counts_by_distance(), [4, 4, 4]);
    /// assert!(table.hardest().all(|position| position.cell().col == 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn counts_by_distance(&self) -> Vec<usize> {
        (0..self.data.layer_ends.len() as u32)
            .map(|distance| self.states_at(distance).len())
            .collect()
    }

    /// About how much memory it holds, if its states own none.
    pub(crate) fn bytes(&self) -> usize {
        self.state_count() * (size_of::<P::State>() + 8)
    }

    fn id_of(&self, state: &P::State) -> Option<usize> {
        self.data.find(&self.problem, &self.problem.canonical(state.clone()))
    }

    /// The id and the distance of a state that has a solution.
    fn solvable(&self, state: &P::State) -> Option<(usize, u32)> {
        self.id_of(state).and_then(|id| Some((id, self.data.distance(id)?)))
    }

    fn count_solutions(&self) -> Vec<Option<NonZeroU128>> {
        let mut counts = vec![Some(NonZeroU128::MIN); self.states_at(0).len()];
        for distance in 1..=self.max_distance().unwrap_or(0) {
            let closer = self.data.layer(distance - 1);
            for state in self.states_at(distance) {
                let mut sum: Option<u128> = Some(0);
                self.problem.successors(state, |_, next| {
                    if let Some(id) = self.id_of(&next).filter(|id| closer.contains(id)) {
                        sum = sum
                            .zip(counts[id])
                            .and_then(|(sum, count)| sum.checked_add(count.get()));
                    }
                });
                counts.push(sum.and_then(NonZeroU128::new));
            }
        }
        counts
    }

    fn each_best_move(&self, state: &P::State, mut emit: impl FnMut(P::Move, P::State)) {
        let Some(closer) = self.distance(state).and_then(|distance| distance.checked_sub(1)) else {
            return;
        };
        self.problem.successors(state, |mv, next| {
            if self.distance(&next) == Some(closer) {
                emit(mv, next);
            }
        });
    }
}

impl<P: SearchProblem> fmt::Debug for DistanceTable<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistanceTable")
            .field("state_count", &self.state_count())
            .field("max_distance", &self.max_distance())
            .finish_non_exhaustive()
    }
}
