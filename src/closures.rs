//! A problem made of closures.

use crate::SearchProblem;
use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

/// A problem from its start, a closure that lists the moves from a state with where they lead, and a goal test.
///
/// The methods of [`FromFn`] add the other hooks. It is as fast as a [`SearchProblem`] written out.
///
/// ```
/// use puzzle_search::{astar, from_fn};
///
/// // From 1 to 100, where doubling costs 2 and adding one costs 1.
/// let moves = |&n: &u32| [("double", 2 * n), ("add one", n + 1)];
/// let problem = from_fn(1, moves, |&n| n == 100).with_cost(|_, &mv| if mv == "double" { 2 } else { 1 });
/// assert_eq!(astar(&problem)?.unwrap().cost(), 13);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
#[expect(clippy::type_complexity, reason = "each hook has a type of its own, so that it inlines")]
pub fn from_fn<S, M, Moves, List, IsGoal>(
    start: S,
    moves: Moves,
    is_goal: IsGoal,
) -> FromFn<
    S,
    M,
    Moves,
    IsGoal,
    impl Fn(&S, &M) -> u32 + Copy,
    impl Fn(&S) -> u32 + Copy,
    impl Fn(S) -> S + Copy,
    impl Fn(&S) -> usize + Copy,
    impl Fn(&S, &mut dyn FnMut(u64)) + Copy,
    impl Fn(&S) -> usize + Copy,
>
where
    S: Clone + Eq + Hash,
    Moves: Fn(&S) -> List,
    List: IntoIterator<Item = (M, S)>,
    IsGoal: Fn(&S) -> bool,
{
    FromFn {
        given: Given { start, starts: None, goals: Vec::new(), is_reversible: false, dense_len: None },
        move_type: PhantomData,
        moves,
        is_goal,
        cost: |_: &S, _: &M| 1,
        heuristic: |_: &S| 0,
        canonical: |state: S| state,
        index: |_: &S| usize::MAX,
        facts: |_: &S, _: &mut dyn FnMut(u64)| (),
        heap_bytes: |_: &S| 0,
    }
}

/// A [`SearchProblem`] made of closures, by [`from_fn`]. Each method gives the hook of the like name, under its contract.
#[must_use]
pub struct FromFn<S, M, Moves, IsGoal, Cost, Heuristic, Canonical, Index, Facts, HeapBytes> {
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
    ($problem:ident, $new:ident; $($kept:ident),*) => {
        FromFn { given: $problem.given, move_type: PhantomData, $new, $($kept: $problem.$kept),* }
    };
}

impl<S, M, Moves, IsGoal, Cost, Heuristic, Canonical, Index, Facts, HeapBytes>
    FromFn<S, M, Moves, IsGoal, Cost, Heuristic, Canonical, Index, Facts, HeapBytes>
{
    /// Gives the [`cost`](SearchProblem::cost) of a move from a state.
    pub fn with_cost<G>(self, cost: G) -> FromFn<S, M, Moves, IsGoal, G, Heuristic, Canonical, Index, Facts, HeapBytes>
    where
        G: Fn(&S, &M) -> u32,
    {
        rebuilt!(self, cost; moves, is_goal, heuristic, canonical, index, facts, heap_bytes)
    }

    /// Gives a [`heuristic`](SearchProblem::heuristic), which must never be too high.
    pub fn with_heuristic<G>(
        self,
        heuristic: G,
    ) -> FromFn<S, M, Moves, IsGoal, Cost, G, Canonical, Index, Facts, HeapBytes>
    where
        G: Fn(&S) -> u32,
    {
        rebuilt!(self, heuristic; moves, is_goal, cost, canonical, index, facts, heap_bytes)
    }

    /// Gives the [`canonical`](SearchProblem::canonical) state, which stands for all its equivalents.
    pub fn with_canonical<G>(
        self,
        canonical: G,
    ) -> FromFn<S, M, Moves, IsGoal, Cost, Heuristic, G, Index, Facts, HeapBytes>
    where
        G: Fn(S) -> S,
    {
        rebuilt!(self, canonical; moves, is_goal, cost, heuristic, index, facts, heap_bytes)
    }

    /// Gives each canonical state its own [number](SearchProblem::dense_index) below `len`.
    pub fn with_dense<G>(
        mut self,
        len: usize,
        index: G,
    ) -> FromFn<S, M, Moves, IsGoal, Cost, Heuristic, Canonical, G, Facts, HeapBytes>
    where
        G: Fn(&S) -> usize,
    {
        self.given.dense_len = Some(len);
        rebuilt!(self, index; moves, is_goal, cost, heuristic, canonical, facts, heap_bytes)
    }

    /// Gives the [`facts`](SearchProblem::facts) of a state, by calling its second argument with each.
    pub fn with_facts<G>(self, facts: G) -> FromFn<S, M, Moves, IsGoal, Cost, Heuristic, Canonical, Index, G, HeapBytes>
    where
        G: Fn(&S, &mut dyn FnMut(u64)),
    {
        rebuilt!(self, facts; moves, is_goal, cost, heuristic, canonical, index, heap_bytes)
    }

    /// Gives the [`heap_bytes`](SearchProblem::heap_bytes) that a state owns, for the memory limit.
    pub fn with_heap_bytes<G>(
        self,
        heap_bytes: G,
    ) -> FromFn<S, M, Moves, IsGoal, Cost, Heuristic, Canonical, Index, Facts, G>
    where
        G: Fn(&S) -> usize,
    {
        rebuilt!(self, heap_bytes; moves, is_goal, cost, heuristic, canonical, index, facts)
    }

    /// Gives all the [`starts`](SearchProblem::starts), in place of the one.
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

impl<S, M, List, Moves, IsGoal, Cost, Heuristic, Canonical, Index, Facts, HeapBytes> SearchProblem
    for FromFn<S, M, Moves, IsGoal, Cost, Heuristic, Canonical, Index, Facts, HeapBytes>
where
    S: Clone + Eq + Hash,
    Moves: Fn(&S) -> List,
    List: IntoIterator<Item = (M, S)>,
    IsGoal: Fn(&S) -> bool,
    Cost: Fn(&S, &M) -> u32,
    Heuristic: Fn(&S) -> u32,
    Canonical: Fn(S) -> S,
    Index: Fn(&S) -> usize,
    Facts: Fn(&S, &mut dyn FnMut(u64)),
    HeapBytes: Fn(&S) -> usize,
{
    type State = S;
    type Move = M;

    fn start(&self) -> S {
        self.given.starts.iter().flatten().next().unwrap_or(&self.given.start).clone()
    }
    fn starts(&self, emit: impl FnMut(S)) {
        self.given.starts.as_deref().unwrap_or(std::slice::from_ref(&self.given.start)).iter().cloned().for_each(emit);
    }
    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }
    #[inline]
    fn successors(&self, state: &S, mut emit: impl FnMut(M, S)) {
        (self.moves)(state).into_iter().for_each(|(mv, next)| emit(mv, next));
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

impl<S, M, Moves, IsGoal, Cost, Heuristic, Canonical, Index, Facts, HeapBytes> fmt::Debug
    for FromFn<S, M, Moves, IsGoal, Cost, Heuristic, Canonical, Index, Facts, HeapBytes>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").finish_non_exhaustive()
    }
}

/// Written out, so that moves need not be `Clone`.
impl<
    S: Clone,
    M,
    Moves: Clone,
    IsGoal: Clone,
    Cost: Clone,
    Heuristic: Clone,
    Canonical: Clone,
    Index: Clone,
    Facts: Clone,
    HeapBytes: Clone,
> Clone for FromFn<S, M, Moves, IsGoal, Cost, Heuristic, Canonical, Index, Facts, HeapBytes>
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
        }
    }
}
