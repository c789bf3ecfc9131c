//! Lists the shortest solutions from a state, one at a time.

use super::DistanceTable;
use crate::{SearchProblem, Solution};

/// Counts through the solutions like an odometer whose digits say which best move to take at each step. Each is played
/// again from the start, so moves need not be `Clone`.
pub(super) fn each<P: SearchProblem>(
    table: &DistanceTable<P>,
    start: P::State,
) -> impl Iterator<Item = Solution<P::State, P::Move>> {
    let mut upcoming: Option<Vec<usize>> = table.distance(&start).map(|distance| vec![0; distance as usize]);
    std::iter::from_fn(move || {
        let mut choices = upcoming.take()?;
        let mut states = vec![start.clone()];
        let mut moves = Vec::new();
        let mut options = Vec::new();
        let mut cost: u64 = 0;
        let mut last_fork: Option<usize> = None;
        for (step, &choice) in choices.iter().enumerate() {
            table.each_best_move(&states[step], |mv, next| options.push((mv, next)));
            last_fork = (choice + 1 < options.len()).then_some(step).or(last_fork);
            let (mv, next) = options.drain(..).nth(choice)?;
            cost += u64::from(table.problem.cost(&states[step], &mv));
            moves.push(mv);
            states.push(next);
        }
        if let Some(step) = last_fork {
            choices[step] += 1;
            choices[step + 1..].fill(0);
            upcoming = Some(choices);
        }
        Some(Solution::new(states, moves, cost))
    })
}
