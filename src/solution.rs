//! What a search returns.

use crate::{SearchError, SearchProblem};

/// The end of a search: `Ok(Some(_))` is an optimal solution, `Ok(None)` a proof that there is none, and `Err(_)` a
/// search that gave up.
pub type Outcome<P> = Result<Option<Solution<<P as SearchProblem>::State, <P as SearchProblem>::Move>>, SearchError>;

/// A way from the start to a goal. Move `i` leads from state `i` to state `i + 1`.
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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(try_from = "Unchecked<S, M>"))]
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

    /// Takes the states and the moves out.
    pub fn into_parts(self) -> (Vec<S>, Vec<M>) {
        (self.states, self.moves)
    }

    /// Whether this leads from the start of `problem` to a goal, by legal moves and at the stated cost.
    ///
    /// Ask this of a stored solution: deserializing checks its form, but cannot know its puzzle.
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
        self.states[0] == problem.start()
            && self.moves.iter().zip(self.states.windows(2)).map(legal_cost).sum::<Option<u64>>() == Some(self.cost)
            && problem.is_goal(&self.states[self.steps()])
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
            return Err(format!("found {} states; expected {}, one more than the moves", states.len(), steps + 1));
        }
        if cost > (steps as u64).saturating_mul(u32::MAX.into()) {
            return Err(format!("{steps} moves cannot cost {cost}"));
        }
        Ok(Self::new(states, moves, cost))
    }
}
