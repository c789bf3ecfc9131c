//! What a search returns.

use crate::{SearchError, SearchProblem};
use thiserror::Error;

/// The result of a search: `Ok(Some(_))` is a solution, `Ok(None)` a proof that there is none, and `Err(_)` a search
/// that gave up.
///
/// What the solution is optimal in depends on the driver:
///
/// - The breadth-first drivers, which are [`bfs`](crate::bfs), `par_bfs`, `packed_bfs`,
///   [`bidirectional`](crate::Search::bidirectional) and [`frontier_bfs`](crate::Search::frontier_bfs), give the **fewest
///   moves**. They ignore costs, so a longer solution may be cheaper.
/// - [`first_solution`](crate::Search::first_solution) and [`weighted_astar`](crate::Search::weighted_astar) trade
///   optimality for speed.
/// - All others give the **least cost**, which is the fewest moves where each move costs 1.
pub type Outcome<P> = Result<Option<Solution<<P as SearchProblem>::State, <P as SearchProblem>::Move>>, SearchError>;

/// A path from the start to a goal. Move `i` leads from state `i` to state `i + 1`.
///
/// ```
/// use puzzle_search::{SearchProblem, huarong};
///
/// let puzzle: huarong::Puzzle = "..../..../.AA./.AA./.B..".parse()?;
/// let solution = huarong::solve(&puzzle).unwrap();
/// assert_eq!((solution.steps(), solution.cost()), (2, 2));
/// assert_eq!(solution.states()[0], puzzle.start());
/// assert!(puzzle.is_goal(&solution.states()[2]));
/// # Ok::<(), huarong::ParseError>(())
/// ```
#[doc(alias = "path")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Unchecked<S, M>")
)]
pub struct Solution<S, M> {
    cost: u64,
    moves: Vec<M>,
    states: Vec<S>,
}

impl<S, M> Solution<S, M> {
    pub(crate) fn new(states: Vec<S>, moves: Vec<M>, cost: u64) -> Self {
        debug_assert_eq!(states.len(), moves.len() + 1);
        Self { cost, moves, states }
    }

    /// Plays `moves` from a start of `problem`, and makes them a solution if they are legal and end at a goal.
    ///
    /// Use it to return the answer of a solver of your own. If a state has several equal moves, the first one listed is
    /// played.
    ///
    /// # Errors
    ///
    /// Where the moves fail. With several starts, it is the error of the one from which they get farthest.
    ///
    /// ```
    /// use puzzle_search::{NotASolution, Solution, from_fn};
    ///
    /// let problem = from_fn(1, |&n: &u32| [('*', n * 2), ('+', n + 1)], |&n| n == 5);
    /// assert_eq!(Solution::from_moves(&problem, ['*', '*', '+'])?.states(), [1, 2, 4, 5]);
    /// assert_eq!(Solution::from_moves(&problem, ['*', '-']), Err(NotASolution::IllegalMove(1)));
    /// # Ok::<(), NotASolution>(())
    /// ```
    pub fn from_moves<P: SearchProblem<State = S, Move = M>>(
        problem: &P,
        moves: impl IntoIterator<Item = M>,
    ) -> Result<Self, NotASolution>
    where
        M: PartialEq,
    {
        let moves: Vec<M> = moves.into_iter().collect();
        let mut best: Result<(Vec<S>, u64), NotASolution> = Err(NotASolution::NoStart);
        problem.starts(|start| {
            if let Err(fault) = best {
                best = play(problem, start, &moves).map_err(|other| other.max(fault));
            }
        });
        best.map(|(states, cost)| Self::new(states, moves, cost))
    }

    /// Converts the states and the moves to other types, and keeps the cost.
    ///
    /// ```
    /// use puzzle_search::{bfs, from_fn};
    ///
    /// let found = bfs(&from_fn(1, |&n: &u32| [('*', n * 2)], |&n| n == 4))?.unwrap();
    /// assert_eq!(found.map(|n| n.to_string(), |_| "double").moves(), ["double"; 2]);
    /// # Ok::<(), puzzle_search::SearchError>(())
    /// ```
    pub fn map<T, N>(self, state: impl FnMut(S) -> T, mv: impl FnMut(M) -> N) -> Solution<T, N> {
        Solution::new(
            self.states.into_iter().map(state).collect(),
            self.moves.into_iter().map(mv).collect(),
            self.cost,
        )
    }

    /// The number of moves.
    pub fn steps(&self) -> usize {
        self.moves.len()
    }

    /// The sum of the costs of the moves.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The states from the start to the goal: one more than the moves.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// Returns the states and the moves.
    pub fn into_parts(self) -> (Vec<S>, Vec<M>) {
        (self.states, self.moves)
    }

    /// Whether this leads from a start of `problem` to a goal, by legal moves and at the stated cost.
    ///
    /// Use it to check a stored solution: deserializing checks its form, but cannot know its puzzle.
    ///
    /// ```
    /// use puzzle_search::huarong::{self, Exit, Layout};
    ///
    /// let puzzle = Layout::CLASSIC.puzzle();
    /// let solution = huarong::solve(&puzzle).unwrap();
    /// assert!(solution.solves(&puzzle));
    /// assert!(!solution.solves(&puzzle.with_exit(Exit::Left)));
    /// ```
    pub fn solves<P: SearchProblem<State = S, Move = M>>(&self, problem: &P) -> bool
    where
        S: PartialEq,
        M: PartialEq,
    {
        let legal_cost = |(mv, pair): (&M, &[S])| {
            let mut legal = false;
            problem.successors(&pair[0], |other, next| legal |= other == *mv && next == pair[1]);
            legal.then(|| u64::from(problem.cost(&pair[0], mv)))
        };
        let mut is_start = false;
        problem.starts(|start| is_start |= start == self.states[0]);
        is_start
            && self
                .moves
                .iter()
                .zip(self.states.windows(2))
                .map(legal_cost)
                .sum::<Option<u64>>()
                == Some(self.cost)
            && problem.is_goal(&self.states[self.steps()])
    }
}

/// Why [`Solution::from_moves`] failed. Errors are ordered by how far the moves got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Error)]
#[non_exhaustive]
pub enum NotASolution {
    /// The problem lists no start.
    #[error("the problem has no start")]
    NoStart,
    /// The move with this index, from 0, is not legal in its state.
    #[error("move {} is illegal", .0 + 1)]
    IllegalMove(usize),
    /// All moves are legal, but the last state is not a goal.
    #[error("the moves do not end at a goal")]
    ShortOfGoal,
}

/// The states that `moves` lead through, and their total cost.
fn play<P: SearchProblem<Move: PartialEq>>(
    problem: &P,
    start: P::State,
    moves: &[P::Move],
) -> Result<(Vec<P::State>, u64), NotASolution> {
    let mut states = vec![start];
    let mut cost: u64 = 0;
    for (step, wanted) in moves.iter().enumerate() {
        let mut reached: Option<P::State> = None;
        problem.successors(&states[step], |mv, next| {
            if reached.is_none() && mv == *wanted {
                reached = Some(next);
            }
        });
        states.push(reached.ok_or(NotASolution::IllegalMove(step))?);
        cost += u64::from(problem.cost(&states[step], wanted));
    }
    if problem.is_goal(&states[moves.len()]) {
        Ok((states, cost))
    } else {
        Err(NotASolution::ShortOfGoal)
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Solution")]
struct Unchecked<S, M> {
    cost: u64,
    moves: Vec<M>,
    states: Vec<S>,
}

#[cfg(feature = "serde")]
impl<S, M> TryFrom<Unchecked<S, M>> for Solution<S, M> {
    type Error = String;

    fn try_from(Unchecked { cost, moves, states }: Unchecked<S, M>) -> Result<Self, String> {
        let steps = moves.len();
        if states.len() != steps + 1 {
            return Err(format!(
                "found {} states; expected {}, one more than the moves",
                states.len(),
                steps + 1
            ));
        }
        if cost > (steps as u64).saturating_mul(u32::MAX.into()) {
            return Err(format!("{steps} moves cannot cost {cost}"));
        }
        Ok(Self::new(states, moves, cost))
    }
}
