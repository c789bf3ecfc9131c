//! The one list of all drivers. Every test of limits, slices, cancelling and memory runs through it.

use puzzle_search::{Bounded, Search, SearchError, SearchProblem, Solution, Stats};
use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    AllCheapest,
    Anytime,
    AStar,
    Bfs,
    Bidirectional,
    BidirectionalDijkstra,
    DistanceTable,
    Dominance,
    FirstSolution,
    FrontierBfs,
    IdaStar,
    Improve,
    #[cfg(feature = "serde")]
    PackedAStar,
    #[cfg(feature = "serde")]
    PackedBfs,
    #[cfg(feature = "parallel")]
    ParBfs,
    #[cfg(feature = "parallel")]
    ParIdaStar,
    PatternDatabase,
    Reach,
    WeightedAStar,
}

/// What a driver says of the path from the start to a goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer<S, M> {
    pub cost: Option<u64>,
    /// A pattern database has only the cost.
    pub solution: Option<Solution<S, M>>,
}

impl Driver {
    pub const ALL: &[Self] = &[
        Self::AllCheapest,
        Self::Anytime,
        Self::AStar,
        Self::Bfs,
        Self::Bidirectional,
        Self::BidirectionalDijkstra,
        Self::DistanceTable,
        Self::Dominance,
        Self::FirstSolution,
        Self::FrontierBfs,
        Self::IdaStar,
        Self::Improve,
        #[cfg(feature = "serde")]
        Self::PackedAStar,
        #[cfg(feature = "serde")]
        Self::PackedBfs,
        #[cfg(feature = "parallel")]
        Self::ParBfs,
        #[cfg(feature = "parallel")]
        Self::ParIdaStar,
        Self::PatternDatabase,
        Self::Reach,
        Self::WeightedAStar,
    ];

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied()
    }

    /// Whether it holds only a path, and so takes too long on a large graph.
    pub fn is_depth_first(self) -> bool {
        #[cfg(feature = "parallel")]
        if self == Self::ParIdaStar {
            return true;
        }
        self == Self::IdaStar
    }

    /// Whether it follows moves backwards.
    pub fn needs_reversible_moves(self) -> bool {
        matches!(
            self,
            Self::Bidirectional | Self::BidirectionalDijkstra | Self::FrontierBfs | Self::PatternDatabase
        )
    }

    /// Whether it goes on by other methods at its memory limit.
    pub fn makes_do(self) -> bool {
        matches!(self, Self::Anytime | Self::Improve)
    }

    /// A stop is an error here, also for the drivers that give their bounds instead.
    pub fn run<P, F>(self, search: &mut Search<P, F>) -> Result<Answer<P::State, P::Move>, SearchError>
    where
        P: SearchProblem<State: Send + Sync + Serialize + DeserializeOwned> + Clone + Sync,
        F: FnMut(&Stats),
    {
        let ended = |known: Bounded<P::State, P::Move>| match known.stop_reason() {
            Some(reason) => Err(SearchError::Stopped(reason)),
            None => Ok(known.into_solution()),
        };
        let solution = match self {
            Self::AllCheapest => search.all_cheapest()?.and_then(|all| all.solutions().next()),
            Self::Anytime => ended(search.anytime()?)?,
            Self::AStar => search.astar()?,
            Self::Bfs => search.bfs()?,
            Self::Bidirectional => search.bidirectional()?,
            Self::DistanceTable => search.distance_table()?.solution(&search.problem().start()),
            Self::BidirectionalDijkstra => search.bidirectional_dijkstra()?,
            Self::Dominance => search.astar_with_dominance(Clone::clone, |_, _| true)?,
            Self::FirstSolution => search.first_solution()?,
            Self::FrontierBfs => search.frontier_bfs()?,
            Self::IdaStar => search.ida_star()?,
            Self::Improve => ended(search.improve(&[])?)?,
            #[cfg(feature = "serde")]
            Self::PackedAStar => search.packed_astar()?,
            #[cfg(feature = "serde")]
            Self::PackedBfs => search.packed_bfs()?,
            #[cfg(feature = "parallel")]
            Self::ParBfs => search.par_bfs()?,
            #[cfg(feature = "parallel")]
            Self::ParIdaStar => search.par_ida_star()?,
            Self::PatternDatabase => {
                let table = search.pattern_database()?;
                let start = search.problem().dense_index(&search.problem().start());
                return Ok(Answer {
                    cost: table.get(start).map(u64::from),
                    solution: None,
                });
            }
            Self::Reach => {
                let reach = search.reach()?;
                let goal = reach.iter().find(|(state, _)| search.problem().is_goal(state));
                goal.and_then(|(goal, _)| reach.path_to(goal))
            }
            Self::WeightedAStar => search.weighted_astar(1.5)?,
        };
        Ok(Answer {
            cost: solution.as_ref().map(Solution::cost),
            solution,
        })
    }
}
