//! Lists the shortest solutions from a state, one at a time.

use super::DistanceTable;
use crate::{SearchProblem, Solution};

/// Counts through the solutions like an odometer whose digits say which best move to take at each step.
///
/// Each solution is played afresh from the start, so moves need not be `Clone`.
pub(super) struct Solutions<'a, P: SearchProblem> {
    table: &'a DistanceTable<P>,
    start: P::State,
    /// The choices of the next solution, if there is one.
    choices: Option<Vec<usize>>,
}

impl<'a, P: SearchProblem> Solutions<'a, P> {
    pub fn new(table: &'a DistanceTable<P>, start: P::State) -> Self {
        let choices = table.distance(&start).map(|distance| vec![0; distance as usize]);
        Self { table, start, choices }
    }
}

impl<P: SearchProblem> Iterator for Solutions<'_, P> {
    type Item = Solution<P::State, P::Move>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut choices = self.choices.take()?;
        let mut states = vec![self.start.clone()];
        let mut moves = Vec::new();
        let mut cost: u64 = 0;
        let mut options = Vec::new();
        let mut last_fork = None;
        for (step, &choice) in choices.iter().enumerate() {
            self.table.each_best_move(&states[step], |mv, next| options.push((mv, next)));
            if choice + 1 < options.len() {
                last_fork = Some(step);
            }
            let (mv, next) = options.drain(..).nth(choice)?;
            cost += u64::from(self.table.problem.cost(&states[step], &mv));
            moves.push(mv);
            states.push(next);
        }
        if let Some(step) = last_fork {
            choices[step] += 1;
            choices[step + 1..].fill(0);
            self.choices = Some(choices);
        }
        Some(Solution::new(states, moves, cost))
    }
}
