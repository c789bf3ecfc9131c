//! A problem made of closures.

mod hooks;

use crate::SearchProblem;
use crate::heap_estimate::estimate_heap_bytes;
use hooks::{
    DeadEndHook, GuessHook, HasU32Cost, MayFollowHook, MovesHook, Neighbours, PredecessorHook, Unset, Weighted,
};
use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

/// The type of a new [`FromFn`]. Each hook has a type of its own, so that it inlines.
macro_rules! fresh {
    ($move:ty, $moves:ty) => {
        FromFn<
            S,
            $move,
            $moves,
            IsGoal,
            impl Fn(&S, &$move) -> u32 + Copy,
            impl Fn(&S) -> u32 + Copy,
            impl Fn(S) -> S + Copy,
            impl Fn(&S) -> usize + Copy,
            impl Fn(&S, &mut dyn FnMut(u64)) + Copy,
            impl Fn(&S) -> usize + Copy,
        >
    };
}

/// A problem from its start, a closure that lists the states one move away, and a goal test. Each move costs 1.
///
/// The methods of [`FromFn`] add the other hooks. It is as fast as a hand-written [`SearchProblem`].
///
/// ```
/// use puzzle_search::{bfs, from_neighbours};
///
/// let problem = from_neighbours(1, |&n: &u32| [2 * n, n + 1], |&n| n == 10);
/// assert_eq!(bfs(&problem)?.unwrap().states(), [1, 2, 4, 5, 10]);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn from_neighbours<S, Next, List, IsGoal>(
    start: S,
    neighbours: Next,
    is_goal: IsGoal,
) -> fresh!((), Neighbours<Next>)
where
    S: Clone + Eq + Hash,
    Next: Fn(&S) -> List,
    List: IntoIterator<Item = S>,
    IsGoal: Fn(&S) -> bool,
{
    problem(start, Neighbours(neighbours), is_goal, |_: &S, (): &()| 1)
}

/// A problem whose closure lists `(state, cost)`, as those for `pathfinding` do. A move of a solution is its cost.
///
/// ```
/// use puzzle_search::{astar, from_weighted};
///
/// // From 1 to 100, where doubling costs 2 and adding one costs 1.
/// let problem = from_weighted(1, |&n: &u32| [(2 * n, 2), (n + 1, 1)], |&n| n == 100);
/// assert_eq!(astar(&problem)?.unwrap().cost(), 13);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
///
/// # Costs of other types
///
/// The cost of one move is a `u32`, and costs add up in `u64`. Any other type is a compile error:
///
/// ```compile_fail,E0277
/// puzzle_search::from_weighted(0, |&n: &usize| [(n + 1, n)], |&n| n == 9);
/// ```
///
/// Convert an integer with `u32::try_from(cost).unwrap()`, which cannot wrap silently.
///
/// Scale a float to a fixed-point number. A bare cast would turn a diagonal step of 1.414 into 1, and so change which path
/// is shortest. Round **costs up and the heuristic down**, so that the heuristic stays admissible. The path is then optimal
/// for the rounded costs, and exceeds the true optimum by less than `1 / SCALE` for each move of the optimal path.
///
/// ```
/// use puzzle_search::{astar, from_weighted};
///
/// const SCALE: f64 = 1e6;
/// let fixed = |scaled: f64| u32::try_from(scaled as u64).expect("SCALE is too large for this map");
/// let distance = |a: (i32, i32), b: (i32, i32)| f64::from(a.0 - b.0).hypot(f64::from(a.1 - b.1));
///
/// let goal = (30, 40);
/// let steps = |&(x, y): &(i32, i32)| {
///     let around = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
///     around.map(|(dx, dy)| ((x + dx, y + dy), fixed((distance((0, 0), (dx, dy)) * SCALE).ceil())))
/// };
/// let walk = from_weighted((0, 0), steps, |&at| at == goal)
///     .with_heuristic(|&at| fixed((distance(at, goal) * SCALE).floor()));
///
/// let length = astar(&walk)?.unwrap().cost() as f64 / SCALE;
/// assert!((length - (10.0 + 30.0 * 2f64.sqrt())).abs() < 1e-4);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn from_weighted<S, Next, List, IsGoal>(start: S, successors: Next, is_goal: IsGoal) -> fresh!(u32, Weighted<Next>)
where
    S: Clone + Eq + Hash,
    Next: Fn(&S) -> List,
    List: IntoIterator<Item = (S, u32)>,
    List::Item: HasU32Cost,
    IsGoal: Fn(&S) -> bool,
{
    problem(start, Weighted(successors), is_goal, |_: &S, &cost: &u32| cost)
}

/// A problem whose moves have names: its closure lists `(move, state)`.
///
/// **The move comes first**, and each costs 1 unless you call [`with_cost`](FromFn::with_cost). A closure that lists
/// `(state, cost)` may compile here too, but then describes another puzzle: give that one to [`from_weighted`].
///
/// The closures are `Fn`, so a cache in one of them needs a `RefCell`.
///
/// ```
/// use puzzle_search::{astar, from_fn};
/// use std::cell::RefCell;
/// use std::collections::HashMap;
///
/// let cache: RefCell<HashMap<u32, u32>> = RefCell::default();
/// let problem = from_fn(1, |&n: &u32| [("double", 2 * n), ("add one", n + 1)], |&n| n == 100)
///     .with_cost(|_, &mv| if mv == "double" { 2 } else { 1 })
///     .with_heuristic(|&n| *cache.borrow_mut().entry(n).or_insert_with(|| (100 / n).max(1).ilog2()));
/// assert_eq!(astar(&problem)?.unwrap().cost(), 13);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn from_fn<S, M, Moves, List, IsGoal>(start: S, moves: Moves, is_goal: IsGoal) -> fresh!(M, Moves)
where
    S: Clone + Eq + Hash,
    Moves: Fn(&S) -> List,
    List: IntoIterator<Item = (M, S)>,
    IsGoal: Fn(&S) -> bool,
{
    problem(start, moves, is_goal, |_: &S, _: &M| 1)
}

fn problem<S: Hash, M, Moves, IsGoal>(
    start: S,
    moves: Moves,
    is_goal: IsGoal,
    cost: impl Fn(&S, &M) -> u32 + Copy,
) -> fresh!(M, Moves) {
    FromFn {
        given: Given {
            start,
            starts: None,
            goals: Vec::new(),
            is_reversible: false,
            dense_len: None,
        },
        move_type: PhantomData,
        moves,
        is_goal,
        cost,
        heuristic: |_: &S| 0,
        canonical: |state: S| state,
        index: |_: &S| usize::MAX,
        facts: |_: &S, _: &mut dyn FnMut(u64)| (),
        heap_bytes: estimate_heap_bytes,
        guess: Unset,
        dead_ends: Unset,
        predecessors: Unset,
        may_follow: Unset,
    }
}

/// A [`SearchProblem`] made of closures, by [`from_neighbours`], [`from_weighted`] or [`from_fn`]. Each method sets the
/// hook that it links to, whose contract applies.
#[must_use]
pub struct FromFn<
    S,
    M,
    Moves,
    IsGoal,
    Cost,
    Heuristic,
    Canonical,
    Index,
    Facts,
    HeapBytes,
    Guess = Unset,
    DeadEnds = Unset,
    Predecessors = Unset,
    MayFollow = Unset,
> {
    given: Given<S>,
    move_type: PhantomData<fn() -> M>,
    moves: Moves,
    is_goal: IsGoal,
    cost: Cost,
    heuristic: Heuristic,
    canonical: Canonical,
    index: Index,
    facts: Facts,
    heap_bytes: HeapBytes,
    guess: Guess,
    dead_ends: DeadEnds,
    predecessors: Predecessors,
    may_follow: MayFollow,
}

/// The hooks that are plain values.
#[derive(Clone)]
struct Given<S> {
    start: S,
    starts: Option<Vec<S>>,
    goals: Vec<S>,
    is_reversible: bool,
    dense_len: Option<usize>,
}

/// `problem` with one closure replaced, which changes its type.
macro_rules! rebuilt {
    ($problem:ident, $new:ident; $($kept:ident)*) => {
        FromFn {
            given: $problem.given,
            move_type: PhantomData,
            moves: $problem.moves,
            is_goal: $problem.is_goal,
            $new,
            $($kept: $problem.$kept),*
        }
    };
}

#[expect(
    clippy::type_complexity,
    reason = "the letters from `C` on stand for the hooks, in their order"
)]
impl<S, M, Moves, IsGoal, C, H, K, I, F, B, U, D, P, Y> FromFn<S, M, Moves, IsGoal, C, H, K, I, F, B, U, D, P, Y> {
    /// Sets the [`cost`](SearchProblem::cost) of a move from a state.
    pub fn with_cost<G>(self, cost: G) -> FromFn<S, M, Moves, IsGoal, G, H, K, I, F, B, U, D, P, Y>
    where
        G: Fn(&S, &M) -> u32,
    {
        rebuilt!(self, cost; heuristic canonical index facts heap_bytes guess dead_ends predecessors may_follow)
    }

    /// Sets the [`heuristic`](SearchProblem::heuristic), which must be admissible: it never overestimates.
    pub fn with_heuristic<G>(self, heuristic: G) -> FromFn<S, M, Moves, IsGoal, C, G, K, I, F, B, U, D, P, Y>
    where
        G: Fn(&S) -> u32,
    {
        rebuilt!(self, heuristic; cost canonical index facts heap_bytes guess dead_ends predecessors may_follow)
    }

    /// Sets the [`canonical`](SearchProblem::canonical) representative of a state, for symmetry reduction.
    pub fn with_canonical<G>(self, canonical: G) -> FromFn<S, M, Moves, IsGoal, C, H, G, I, F, B, U, D, P, Y>
    where
        G: Fn(S) -> S,
    {
        rebuilt!(self, canonical; cost heuristic index facts heap_bytes guess dead_ends predecessors may_follow)
    }

    /// Sets a [perfect hash](SearchProblem::dense_index), which gives each canonical state its own index below `len`.
    pub fn with_dense<G>(mut self, len: usize, index: G) -> FromFn<S, M, Moves, IsGoal, C, H, K, G, F, B, U, D, P, Y>
    where
        G: Fn(&S) -> usize,
    {
        self.given.dense_len = Some(len);
        rebuilt!(self, index; cost heuristic canonical facts heap_bytes guess dead_ends predecessors may_follow)
    }

    /// Sets the [novelty features](SearchProblem::facts) of a state. The closure calls its second argument with each.
    pub fn with_facts<G>(self, facts: G) -> FromFn<S, M, Moves, IsGoal, C, H, K, I, G, B, U, D, P, Y>
    where
        G: Fn(&S, &mut dyn FnMut(u64)),
    {
        rebuilt!(self, facts; cost heuristic canonical index heap_bytes guess dead_ends predecessors may_follow)
    }

    /// Sets the [`heap_bytes`](SearchProblem::heap_bytes) that a state owns, in place of the estimate.
    pub fn with_heap_bytes<G>(self, heap_bytes: G) -> FromFn<S, M, Moves, IsGoal, C, H, K, I, F, G, U, D, P, Y>
    where
        G: Fn(&S) -> usize,
    {
        rebuilt!(self, heap_bytes; cost heuristic canonical index facts guess dead_ends predecessors may_follow)
    }

    /// Sets the [`guess`](SearchProblem::guess), an inadmissible heuristic.
    pub fn with_guess<G>(self, guess: G) -> FromFn<S, M, Moves, IsGoal, C, H, K, I, F, B, G, D, P, Y>
    where
        G: Fn(&S) -> u32,
    {
        rebuilt!(self, guess; cost heuristic canonical index facts heap_bytes dead_ends predecessors may_follow)
    }

    /// Sets the test for [dead ends](SearchProblem::is_dead_end), from which no goal can be reached.
    pub fn with_dead_ends<G>(self, dead_ends: G) -> FromFn<S, M, Moves, IsGoal, C, H, K, I, F, B, U, G, P, Y>
    where
        G: Fn(&S) -> bool,
    {
        rebuilt!(self, dead_ends; cost heuristic canonical index facts heap_bytes guess predecessors may_follow)
    }

    /// Lists the [`predecessors`](SearchProblem::predecessors) of a state, as `(state, cost)`.
    pub fn with_predecessors<G, List>(
        self,
        predecessors: G,
    ) -> FromFn<S, M, Moves, IsGoal, C, H, K, I, F, B, U, D, G, Y>
    where
        G: Fn(&S) -> List,
        List: IntoIterator<Item = (S, u32)>,
        List::Item: HasU32Cost,
    {
        rebuilt!(self, predecessors; cost heuristic canonical index facts heap_bytes guess dead_ends may_follow)
    }

    /// Sets the move pruning: whether a later move [may follow](SearchProblem::may_follow) an earlier one.
    pub fn with_may_follow<G>(self, may_follow: G) -> FromFn<S, M, Moves, IsGoal, C, H, K, I, F, B, U, D, P, G>
    where
        G: Fn(&M, &M) -> bool,
    {
        rebuilt!(self, may_follow; cost heuristic canonical index facts heap_bytes guess dead_ends predecessors)
    }

    /// Sets several [`starts`](SearchProblem::starts), in place of the one.
    pub fn with_starts(mut self, starts: impl IntoIterator<Item = S>) -> Self {
        self.given.starts = Some(starts.into_iter().collect());
        self
    }

    /// Lists all the [`goals`](SearchProblem::goals).
    pub fn with_goals(mut self, goals: impl IntoIterator<Item = S>) -> Self {
        self.given.goals = goals.into_iter().collect();
        self
    }

    /// Promises that each move [can be undone](SearchProblem::is_reversible) by one move of the same cost.
    pub fn reversible(mut self) -> Self {
        self.given.is_reversible = true;
        self
    }
}

impl<S, M, Moves, IsGoal, C, H, K, I, F, B, U, D, P, Y> SearchProblem
    for FromFn<S, M, Moves, IsGoal, C, H, K, I, F, B, U, D, P, Y>
where
    S: Clone + Eq + Hash,
    Moves: MovesHook<S, M>,
    IsGoal: Fn(&S) -> bool,
    C: Fn(&S, &M) -> u32,
    H: Fn(&S) -> u32,
    K: Fn(S) -> S,
    I: Fn(&S) -> usize,
    F: Fn(&S, &mut dyn FnMut(u64)),
    B: Fn(&S) -> usize,
    U: GuessHook<S>,
    D: DeadEndHook<S>,
    P: PredecessorHook<S>,
    Y: MayFollowHook<M>,
{
    type State = S;
    type Move = M;

    fn start(&self) -> S {
        self.given
            .starts
            .iter()
            .flatten()
            .next()
            .unwrap_or(&self.given.start)
            .clone()
    }
    fn starts(&self, emit: impl FnMut(S)) {
        self.given
            .starts
            .as_deref()
            .unwrap_or(std::slice::from_ref(&self.given.start))
            .iter()
            .cloned()
            .for_each(emit);
    }
    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }
    #[inline]
    fn successors(&self, state: &S, emit: impl FnMut(M, S)) {
        self.moves.list(state, emit);
    }
    #[inline]
    fn cost(&self, from: &S, mv: &M) -> u32 {
        (self.cost)(from, mv)
    }
    #[inline]
    fn heuristic(&self, state: &S) -> u32 {
        (self.heuristic)(state)
    }
    #[inline]
    fn guess(&self, state: &S) -> u32 {
        self.guess.guess(state).unwrap_or_else(|| self.heuristic(state))
    }
    #[inline]
    fn is_dead_end(&self, state: &S) -> bool {
        self.dead_ends.is_dead_end(state)
    }
    #[inline]
    fn may_follow(&self, earlier: &M, later: &M) -> bool {
        self.may_follow.may_follow(earlier, later)
    }
    fn has_predecessors(&self) -> bool {
        P::IS_GIVEN
    }
    #[inline]
    fn predecessors(&self, state: &S, emit: impl FnMut(S, u32)) {
        self.predecessors.list(state, emit);
    }
    #[inline]
    fn canonical(&self, state: S) -> S {
        (self.canonical)(state)
    }
    fn dense_len(&self) -> Option<usize> {
        self.given.dense_len
    }
    #[inline]
    fn dense_index(&self, state: &S) -> usize {
        (self.index)(state)
    }
    fn is_reversible(&self) -> bool {
        self.given.is_reversible
    }
    fn goals(&self, emit: impl FnMut(S)) {
        self.given.goals.iter().cloned().for_each(emit);
    }
    #[inline]
    fn facts(&self, state: &S, mut emit: impl FnMut(u64)) {
        (self.facts)(state, &mut emit);
    }
    #[inline]
    fn heap_bytes(&self, state: &S) -> usize {
        (self.heap_bytes)(state)
    }
}

impl<S, M, Moves, IsGoal, C, H, K, I, F, B, U, D, P, Y> fmt::Debug
    for FromFn<S, M, Moves, IsGoal, C, H, K, I, F, B, U, D, P, Y>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").finish_non_exhaustive()
    }
}

/// Not derived, so that moves need not be `Clone`.
impl<S, M, Moves, IsGoal, C, H, K, I, F, B, U, D, P, Y> Clone
    for FromFn<S, M, Moves, IsGoal, C, H, K, I, F, B, U, D, P, Y>
where
    S: Clone,
    Moves: Clone,
    IsGoal: Clone,
    C: Clone,
    H: Clone,
    K: Clone,
    I: Clone,
    F: Clone,
    B: Clone,
    U: Clone,
    D: Clone,
    P: Clone,
    Y: Clone,
{
    fn clone(&self) -> Self {
        Self {
            given: self.given.clone(),
            move_type: PhantomData,
            moves: self.moves.clone(),
            is_goal: self.is_goal.clone(),
            cost: self.cost.clone(),
            heuristic: self.heuristic.clone(),
            canonical: self.canonical.clone(),
            index: self.index.clone(),
            facts: self.facts.clone(),
            heap_bytes: self.heap_bytes.clone(),
            guess: self.guess.clone(),
            dead_ends: self.dead_ends.clone(),
            predecessors: self.predecessors.clone(),
            may_follow: self.may_follow.clone(),
        }
    }
}
