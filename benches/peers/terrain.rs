//! A field of cells that cost 1 to 9 to enter, as a plain problem: no dense numbering, no symmetry.

use puzzle_search::SearchProblem;

const SIDE: u16 = 700;

pub type Spot = (u16, u16);

pub struct Terrain(Vec<u8>);

impl Terrain {
    pub fn random() -> Self {
        let mut rng = fastrand::Rng::with_seed(1);
        Self((0..usize::from(SIDE).pow(2)).map(|_| rng.u8(1..=9)).collect())
    }

    pub fn exits(&self, (row, col): Spot) -> impl Iterator<Item = (Spot, u32)> {
        let around = [
            (row + 1, col),
            (row, col + 1),
            (row.wrapping_sub(1), col),
            (row, col.wrapping_sub(1)),
        ];
        let inside = around.into_iter().filter(|&(row, col)| row.max(col) < SIDE);
        inside.map(|(row, col)| {
            (
                (row, col),
                self.0[usize::from(row) * usize::from(SIDE) + usize::from(col)].into(),
            )
        })
    }

    pub fn peer_astar(&self) -> Option<u64> {
        let found = pathfinding::prelude::astar(
            &self.start(),
            |&at| self.exits(at),
            |at| self.heuristic(at),
            |at| self.is_goal(at),
        );
        found.map(|(_, cost)| cost.into())
    }
}

impl SearchProblem for Terrain {
    type State = Spot;
    /// Its cost.
    type Move = u32;

    fn start(&self) -> Spot {
        (0, 0)
    }
    fn is_goal(&self, &spot: &Spot) -> bool {
        spot == (SIDE - 1, SIDE - 1)
    }
    fn successors(&self, &spot: &Spot, mut emit: impl FnMut(u32, Spot)) {
        self.exits(spot).for_each(|(next, cost)| emit(cost, next));
    }
    fn cost(&self, _: &Spot, &cost: &u32) -> u32 {
        cost
    }
    fn heuristic(&self, &(row, col): &Spot) -> u32 {
        (2 * (SIDE - 1) - row - col).into()
    }
}
