//! Fifteen tiles with their three largest tables, where a proof spends nearly all its time.
//!
//! A view of a position is one word: four bits for the cell of each tile, and the highest four for the blank's. So the
//! number of a group's places can be read off, and a move is one `xor`.

use super::frame::Frame;
use super::routes::{Fork, Routes, Step};
use super::tables::{Entry, Tables};
use crate::SearchProblem;
use crate::blocks::Move;
use crate::blocks::solver::run::Encoding;
use crate::prefetch::prefetch;

const CELLS: usize = 16;
const GROUP_BITS: usize = 20;
const GROUP_ENTRIES: usize = 1 << GROUP_BITS;
const BLANK_SHIFT: u32 = 60;
/// 1 in each digit.
const ONES: u64 = u64::MAX / 15;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct View(u64);

impl View {
    /// `cells` has the cell of each tile, and then the blank's.
    fn of(cells: impl DoubleEndedIterator<Item = u8>) -> Self {
        Self(cells.rfold(0, |word, cell| word << 4 | u64::from(cell)))
    }

    #[inline]
    fn blank(self) -> u8 {
        (self.0 >> BLANK_SHIFT) as u8
    }

    /// After the tile at `from` has slid into the blank.
    #[inline]
    fn slid(self, from: u8) -> Self {
        // Only the digit of that tile is 0 here, so it is the lowest to borrow.
        let others = self.0 ^ (ONES * u64::from(from));
        let borrows = (others.wrapping_sub(ONES) & !others) >> 3 & ONES;
        let tile = borrows & borrows.wrapping_neg();
        Self(self.0 ^ ((tile | 1 << BLANK_SHIFT) * u64::from(from ^ self.blank())))
    }

    #[inline]
    fn numbers(self) -> [usize; 3] {
        [0, 1, 2].map(|group| group * GROUP_ENTRIES + (self.0 >> (group * GROUP_BITS)) as usize % GROUP_ENTRIES)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Position {
    /// As it is, and reflected if the goal has a diagonal of symmetry.
    views: [View; 2],
    fork: Fork,
}

pub(super) struct Fifteen<'a> {
    frame: &'a Frame,
    entries: &'a [Entry; 3 * GROUP_ENTRIES],
    routes: &'a Routes,
    images: [u8; CELLS],
    start: Position,
    goal: View,
}

impl<'a> Fifteen<'a> {
    /// `None` unless these are such tables. `cells` has the cell of each tile.
    pub fn new(tables: &'a Tables, cells: &[u8]) -> Option<Self> {
        let Tables { frame, routes, .. } = tables;
        let entries = tables.entries[1..].try_into().ok().filter(|_| frame.cells() == CELLS)?;
        let images: [u8; CELLS] = frame.reflection().unwrap_or_else(|| (0..CELLS as u8).collect()).try_into().ok()?;
        let image = |cell: u8| images[usize::from(cell)];
        let blank = frame.free_cell(cells);
        let reflected = frame.homes.iter().map(|&home| cells[frame.tile_at_home(image(home))]);
        let views = [View::of(cells.iter().copied().chain([blank])), View::of(reflected.chain([blank]).map(image))];
        let goal = View::of(frame.homes.iter().copied().chain(frame.blank_home()));
        Some(Self { frame, entries, routes, images, start: Position { views, fork: routes.first(blank) }, goal })
    }
}

impl SearchProblem for Fifteen<'_> {
    type State = Position;
    type Move = ();

    fn start(&self) -> Position {
        self.start
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        position.views[0] == self.goal
    }

    #[inline]
    fn successors(
        &self,
        &Position { views: [direct, reflected], fork }: &Position,
        mut emit: impl FnMut((), Position),
    ) {
        for &Step { cell, next: fork } in self.routes.steps(fork) {
            let views = [direct.slid(cell), reflected.slid(self.images[usize::from(cell) % CELLS])];
            // A sweep asks for the estimate only after a whole batch.
            for view in views {
                view.numbers().into_iter().for_each(|number| prefetch(self.entries, number, 1));
            }
            emit((), Position { views, fork });
        }
    }

    #[inline]
    fn heuristic(&self, position: &Position) -> u32 {
        let estimate = |view: View| Entry::sum(view.numbers().map(|number| self.entries[number]), view.blank());
        estimate(position.views[0]).max(estimate(position.views[1]))
    }
}

impl Encoding for Fifteen<'_> {
    fn moves_of(&self, path: &[Position], _: &[()]) -> Vec<Move> {
        self.frame.moves_along(&path.iter().map(|position| position.views[0].blank()).collect::<Vec<u8>>())
    }
}

#[cfg(test)]
mod tests {
    use super::super::problem::Tiles;
    use super::*;
    use crate::blocks::solver::run::Run;
    use crate::search::Limits;

    fn successors<P: SearchProblem>(problem: &P, state: &P::State) -> Vec<P::State> {
        let mut found = Vec::new();
        problem.successors(state, |_, next| found.push(next));
        found
    }

    #[test]
    fn moves_and_estimates_are_those_of_the_general_form() {
        let mut rng = fastrand::Rng::with_seed(1);
        // With a diagonal of symmetry, and without.
        for (rows, cols, blank) in [(4, 4, 6), (2, 8, 15)] {
            let frame = Frame { rows, cols, homes: (0..16).filter(|&cell| cell != blank).collect() };
            let tables = Tables::build(&frame, 5, &mut Run::new(Limits::NONE, false, &mut |_| {}).unwrap()).unwrap();
            for round in 0..200 {
                let mut cells = frame.homes.clone();
                rng.shuffle(&mut cells[..round % 16]);
                let (fast, plain) =
                    (Fifteen::new(&tables, &cells).unwrap(), Tiles::<u64>::new(&tables, &tables.routes, &cells));
                let mut pair = Some((fast.start(), plain.start()));
                for _ in 0..200 {
                    let Some((ours, theirs)) = pair else { break };
                    assert_eq!(fast.heuristic(&ours), plain.heuristic(&theirs));
                    assert_eq!(fast.is_goal(&ours), plain.is_goal(&theirs));
                    let next: Vec<_> = successors(&fast, &ours).into_iter().zip(successors(&plain, &theirs)).collect();
                    pair = rng.choice(next);
                    assert!(
                        pair.is_none_or(|(a, b)| fast.moves_of(&[ours, a], &[]) == plain.moves_of(&[theirs, b], &[]))
                    );
                }
            }
        }
    }
}
