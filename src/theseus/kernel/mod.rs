//! Bit-parallel bidirectional A*, on whole tiles of positions at a time.
//!
//! **Layers.** With the Manhattan distance as the heuristic, f grows by 0 for a step towards the target, by 1 for a
//! press, and by 2 for a step away. The presses are counted in pairs: a step towards the target and a press after even
//! turns are *free*, and the other moves lead to the next *layer*. The layer of a position and its turns then give its
//! f.
//!
//! **Two fronts.** One [front] spreads from the start, a layer at a time. Once it is wide, another spreads back
//! from the target over the same moves, and the narrower one continues. Together they cover about half of what one
//! would. When they meet, the first is restricted to the shortest paths by what the second has visited. The path is
//! then [retraced](retrace) through what the first has visited.

mod front;
mod passages;
mod planes;
mod pool;
mod retrace;
mod tiling;
mod visited;
#[cfg(target_arch = "x86_64")]
mod wide;
mod window;

use super::{Labyrinth, Position};
use crate::Outcome;
use crate::search::{Limits, MemoryBudget};
use front::{End, Front, Other};
use planes::{Plain, Planes};
use retrace::retrace;
use tiling::{Sense, Tiling};

/// A front of this few tiles needs no second front.
const NARROW: usize = 16;

pub(super) fn solve(labyrinth: &Labyrinth, start: Position, limits: Limits) -> Outcome<Labyrinth> {
    let task = Task {
        labyrinth,
        start,
        limits,
        narrow: NARROW,
    };
    #[cfg(target_arch = "x86_64")]
    if let Some(outcome) = wide::solve(task) {
        return outcome;
    }
    task.solve::<Plain>()
}

#[derive(Clone, Copy)]
struct Task<'a> {
    labyrinth: &'a Labyrinth,
    start: Position,
    limits: Limits<'a>,
    narrow: usize,
}

impl Task<'_> {
    fn solve<P: Planes>(self) -> Outcome<Labyrinth> {
        P::apart(
            #[inline(always)]
            || self.search::<P>(),
        )
    }

    #[inline(always)]
    fn search<P: Planes>(self) -> Outcome<Labyrinth> {
        let Self {
            labyrinth,
            start,
            limits,
            narrow,
        } = self;
        if labyrinth.doors(start.cell()).is_none() {
            return Ok(None);
        }
        let tiling = Tiling::new(labyrinth, start);
        let mut budget = MemoryBudget::new(limits.memory);
        let mut front = Front::<P>::new(tiling, Sense::Forward);
        let mut other = Front::new(tiling, Sense::Backward);
        let mut are_near = false;
        // The layer of the target, once the fronts have met.
        let mut total: Option<usize> = None;
        loop {
            let role = match total {
                Some(total) => Other::Filter {
                    layer: total - front.layer,
                },
                None => Other::Rival { is_near: &mut are_near },
            };
            match front.run_layer(&other.pool, role, &limits, &mut budget)? {
                End::Arrived { layer, turns } => return Ok(Some(retrace(&front.pool, start, layer, turns))),
                End::Exhausted => return Ok(None),
                End::Met => total = Some((front.layer - 1) + (other.layer - 1)),
                End::Open => {}
            }
            // A front keeps its turn for a while, so that its tiles stay in the cache.
            let has_had_its_turn = front.width > other.width + other.width / 4 + narrow;
            let gives_way = if total.is_some() {
                front.pool.sense == Sense::Backward
            } else {
                has_had_its_turn
            };
            if gives_way {
                std::mem::swap(&mut front, &mut other);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Cell;
    use crate::theseus::Doors;
    use crate::{Search, Solution};

    #[test]
    fn the_path_is_shortest_in_any_registers_and_wherever_the_fronts_meet() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut solved = 0;
        for round in 0..1500 {
            let glyphs = ["+-|^><vLRUD*", "+LRUD*-", "++*+", "-|+", "-|LR^>"][round % 5].as_bytes();
            let rows = rng.usize(1..60);
            let cols = rng.usize(1..60);
            let [start, target] = [(); 2].map(|()| Cell::new(rng.usize(..rows), rng.usize(..cols)));
            let mut doors = || Doors::from_glyph(char::from(*rng.choice(glyphs).unwrap())).unwrap();
            let blocks: Vec<Vec<_>> = (0..rows).map(|_| (0..cols).map(|_| doors()).collect()).collect();
            let labyrinth = Labyrinth::new(blocks, start, target).unwrap();
            let expected = Search::new(&labyrinth).bfs().unwrap().map(|solution| solution.steps());
            let start = Position::pack(start, 0);
            let task = Task {
                labyrinth: &labyrinth,
                start,
                limits: Limits::NONE,
                narrow: round % 4,
            };
            let found = task.solve::<Plain>().unwrap();
            assert_eq!(found.as_ref().map(Solution::steps), expected, "{labyrinth}");
            assert!(
                found.as_ref().is_none_or(|found| found.solves(&labyrinth)),
                "{labyrinth}"
            );
            #[cfg(target_arch = "x86_64")]
            assert!(
                wide::solve(task).is_none_or(|outcome| outcome == Ok(found)),
                "{labyrinth}"
            );
            solved += usize::from(expected.is_some());
        }
        assert!((700..1400).contains(&solved), "{solved}");
    }
}
