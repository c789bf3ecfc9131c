//! Everyday jobs: walks through a town in eight directions, and the table of Lights Out.

use fastrand::Rng;
use puzzle_search::{DistanceTable, SearchProblem, from_neighbours};

type Spot = (i32, i32);

const STRAIGHT: u32 = 1000;
const DIAGONAL: u32 = 1414;
/// A yard is this wide with its wall.
const YARD: i32 = 32;

/// A square of yards, with a gap in most walls.
pub struct Town {
    side: i32,
    is_wall: Vec<bool>,
}

impl Town {
    pub fn new(side: i32) -> Self {
        let mut rng = Rng::with_seed(1);
        let on_a_wall = |index: i32| index / side % YARD == 0 || index % YARD == 0;
        let is_wall = (0..side * side)
            .map(|index| on_a_wall(index) && rng.u32(..20) > 0)
            .collect();
        Self { side, is_wall }
    }

    fn is_free(&self, (row, col): Spot) -> bool {
        let inside = 0..self.side;
        inside.contains(&row)
            && inside.contains(&col)
            && !self.is_wall[(row * self.side + col).cast_unsigned() as usize]
    }

    /// The two ends of each lie in one square that is `reach` cells wide.
    pub fn walks(&self, count: usize, reach: i32, is_numbered: bool) -> Vec<Walk<'_>> {
        let mut rng = Rng::with_seed(2);
        let any = || {
            let from = (rng.i32(0..self.side), rng.i32(0..self.side));
            let [row, col] = [from.0, from.1].map(|at| at - at % reach + rng.i32(1..reach));
            Walk {
                town: self,
                from,
                to: (row, col),
                is_numbered,
            }
        };
        let is_in_a_yard = |(row, col): Spot| row % YARD != 0 && col % YARD != 0;
        let walks = std::iter::repeat_with(any).filter(|walk| is_in_a_yard(walk.from) && is_in_a_yard(walk.to));
        walks.take(count).collect()
    }
}

#[derive(Clone, Copy)]
pub struct Walk<'a> {
    town: &'a Town,
    from: Spot,
    to: Spot,
    is_numbered: bool,
}

impl Walk<'_> {
    fn steps(&self, (row, col): Spot) -> impl Iterator<Item = (Spot, u32)> {
        let straight = [(-1, 0), (0, 1), (1, 0), (0, -1)].map(|step| (step, STRAIGHT));
        let diagonal = [(-1, 1), (1, 1), (1, -1), (-1, -1)].map(|step| (step, DIAGONAL));
        let all = straight.into_iter().chain(diagonal);
        all.map(move |((down, right), cost)| ((row + down, col + right), cost))
            .filter(|&(next, _)| self.town.is_free(next))
    }

    pub fn peer_astar(&self) -> Option<u64> {
        let found = pathfinding::prelude::astar(
            &self.from,
            |&at| self.steps(at),
            |at| self.heuristic(at),
            |at| self.is_goal(at),
        );
        found.map(|(_, cost)| cost.into())
    }
}

impl SearchProblem for Walk<'_> {
    type State = Spot;
    type Move = u32;

    fn start(&self) -> Spot {
        self.from
    }
    fn is_goal(&self, &at: &Spot) -> bool {
        at == self.to
    }
    fn successors(&self, &at: &Spot, mut emit: impl FnMut(u32, Spot)) {
        self.steps(at).for_each(|(next, cost)| emit(cost, next));
    }
    fn cost(&self, _: &Spot, &cost: &u32) -> u32 {
        cost
    }
    fn heuristic(&self, &(row, col): &Spot) -> u32 {
        let [down, across] = [row.abs_diff(self.to.0), col.abs_diff(self.to.1)];
        STRAIGHT * down.max(across) + (DIAGONAL - STRAIGHT) * down.min(across)
    }
    fn dense_len(&self) -> Option<usize> {
        self.is_numbered.then_some(self.town.is_wall.len())
    }
    fn dense_index(&self, &(row, col): &Spot) -> usize {
        (row * self.town.side + col).cast_unsigned() as usize
    }
}

/// The lights that each button of a 4x5 board flips.
fn buttons() -> [u32; 20] {
    let beside = |light: u32| light << 5 | light >> 5 | (light & 0x7bdef) << 1 | (light >> 1 & 0x7bdef);
    std::array::from_fn(|button| (1 << button | beside(1 << button)) % (1 << 20))
}

/// How many states Lights Out has, and the greatest distance among them.
pub fn lights_by_table() -> (usize, u32) {
    let buttons = buttons();
    let lights = from_neighbours(0, |&lit: &u32| buttons.map(|flips| lit ^ flips), |&lit| lit == 0);
    let table = DistanceTable::build(lights.with_dense(1 << 20, |&lit| lit as usize).reversible()).unwrap();
    (table.state_count(), table.max_distance().unwrap())
}

pub fn lights_by_array() -> (usize, u32) {
    let buttons = buttons();
    let mut presses = vec![None::<std::num::NonZeroU8>; 1 << 20];
    presses[0] = Some(std::num::NonZeroU8::MIN);
    let mut found = vec![0u32];
    let mut done = 0;
    while let Some(&lit) = found.get(done) {
        for next in buttons.map(|flips| lit ^ flips) {
            if presses[next as usize].is_none() {
                presses[next as usize] = presses[lit as usize].map(|count| count.saturating_add(1));
                found.push(next);
            }
        }
        done += 1;
    }
    (done, u32::from(presses[found[done - 1] as usize].unwrap().get()) - 1)
}
