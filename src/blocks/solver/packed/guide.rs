//! A better estimate: the exact distance on the board with only the pieces of the goal and the largest others.

use super::{Key, Layout, MAX_PIECES, Packed};
use crate::blocks::solver::run::Run;
use crate::sliding::Board;
use crate::{DistanceTable, Search, SearchError, SearchProblem, StopReason};

pub(super) struct Guide<const WORDS: usize> {
    table: DistanceTable<Packed<WORDS>>,
}

impl<const WORDS: usize> Guide<WORDS> {
    /// The moves that its pieces need beyond what each would alone. The other pieces make other moves, so it adds up.
    pub fn surplus(&self, key: Key<WORDS>) -> u32 {
        let part = self.table.problem();
        let key = key.and(part.fields);
        self.table.distance(&key).map_or(0, |distance| distance.saturating_sub(part.heuristic(&key)))
    }
}

impl<const WORDS: usize> Packed<WORDS> {
    /// Adds one group after another to the guide, while its table stays within `most_states`.
    pub fn guided(
        mut self,
        board: &Board,
        layout: &Layout,
        most_states: u64,
        run: &mut Run,
    ) -> Result<Self, SearchError> {
        let groups = &layout.groups;
        let mut order: Vec<usize> = (0..groups.len()).collect();
        order.sort_by_key(|&at| {
            (groups[at].goals.is_empty(), std::cmp::Reverse(board.pieces()[groups[at].members[0]].cells().len()))
        });
        let images: Vec<Key<WORDS>> =
            self.images(self.unpack(self.starts[0], &mut [0; MAX_PIECES]), self.starts[0]).into();
        let mut spent: u64 = 0;
        for count in 2..groups.len() {
            let mut part = Self::of_groups(board, layout, |at| order[..count].contains(&at));
            part.starts = images.iter().chain(&self.starts).map(|start| start.and(part.fields)).collect();
            let mut search = Search::new(part).max_memory(run.memory() / 8);
            match run.aside(&mut search, most_states.saturating_sub(spent), Search::distance_table) {
                Ok(Some(table)) => {
                    spent += table.state_count() as u64;
                    self.is_cut_off |= table.distance(&table.problem().start()).is_none();
                    self.guide = Some(std::sync::Arc::new(Guide { table }));
                }
                Ok(None) | Err(SearchError::Stopped(StopReason::MemoryLimit)) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::blocks::{Metric, Puzzle};
    use crate::search::Limits;

    #[test]
    fn the_guide_raises_the_estimate_and_never_too_far() {
        let mut gain = 0;
        for (board, goal) in [
            ("HAAI/HAAI/JBBK/JNOK/P..Q", "..../..../..../.AA./.AA."),
            ("BBBAA/CCDDA/EFFGG/EEHHH/..I..", "...AA/...EA/...EE/...../....."),
            ("any: b\nAAB./AACD/EE=D/.F..", "b.../..../..AA/..AA"),
        ] {
            for metric in [Metric::Piece, Metric::Step] {
                let puzzle = Puzzle::parse(board, goal).unwrap().with_metric(metric);
                let layout = Layout::of(puzzle.board());
                let plain = Packed::<2>::new(puzzle.board(), &layout);
                let mut report = |_: &crate::Stats| ();
                let mut run = Run::new(Limits::NONE, false, &mut report).unwrap();
                let guided = plain.clone().guided(puzzle.board(), &layout, 20_000, &mut run).unwrap();
                assert!(crate::audit(&guided, 30_000).is_ok(), "{puzzle}");
                gain += guided.heuristic(&guided.start()) - plain.heuristic(&plain.start());
            }
        }
        assert!(gain > 0);
    }
}
