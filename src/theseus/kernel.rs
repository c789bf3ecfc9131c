//! A* on whole tiles of positions at a time.
//!
//! The *layer* of a position is the time that it wastes: its minutes from the start plus its Manhattan distance to the
//! target, less that of the start. A step towards the target stays in the layer, the button leads to the next one, and
//! a step away to the one after. So only three layers are open at a time, and a layer is known by its *phase*, its
//! number modulo 3. Each has a stack of the tiles in which its positions wait.
//!
//! A visit to a tile floods it towards the target, with shifts and masks, and hands on all that this leads to. The
//! newest tile of a layer is visited first, so where the way is nearly straight the search runs down it and leaves the
//! rest of the labyrinth untouched. Elsewhere each visit settles many positions at once.

use super::retrace::retrace;
use super::tile::{LAST_BIT, Planes};
use super::tiling::{Tile, Tiling, UNSTACKED};
use super::{Labyrinth, Position};
use crate::grid::Direction;
use crate::search::Alarm;
use crate::{Outcome, SearchError};
use std::hint::select_unpredictable;

/// Below the last tile of a stack.
const BOTTOM: u32 = u32::MAX;

/// How many tiles are visited between two looks at the clock.
const ALARM_VISITS: u32 = 2048;

/// The layer and the rotation in which the target is first reached, if it is.
type Arrival = Result<Option<(usize, u8)>, SearchError>;

pub(super) fn solve(labyrinth: &Labyrinth, start: Position, memory: usize, alarm: Alarm) -> Outcome<Labyrinth> {
    if labyrinth.doors(start.cell()).is_none() {
        return Ok(None);
    }
    let (mut tiling, stacks, target) = prepare(labyrinth, start, memory)?;
    let goal = |turns: u8| (target, Position::pack(labyrinth.target, turns));
    let arrival = search_at_best_width(&mut tiling, stacks, target, alarm)?;
    Ok(arrival.map(|(layer, turns)| retrace(labyrinth, &tiling, start, goal(turns), layer)))
}

/// The tiles with `start` waiting in the first layer, and the tile of the target.
fn prepare(labyrinth: &Labyrinth, start: Position, memory: usize) -> Result<(Tiling<'_>, Stacks, u32), SearchError> {
    let mut tiling = Tiling::new(labyrinth, memory)?;
    let mut stacks = Stacks([BOTTOM; 3]);
    let (first, bit) = tiling.locate(start.cell())?;
    let (target, _) = tiling.locate(labyrinth.target)?;
    stacks.hand_over(0, &mut tiling.tiles, first, Planes::single(bit, start.turns()));
    Ok((tiling, stacks, target))
}

/// With AVX2 the four planes of a tile fit one register, which takes about a third off the time.
fn search_at_best_width(tiling: &mut Tiling, stacks: Stacks, target: u32, alarm: Alarm) -> Arrival {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn wide_search(tiling: &mut Tiling, stacks: Stacks, target: u32, alarm: Alarm) -> Arrival {
            search(tiling, stacks, target, alarm)
        }
        // SAFETY: `wide_search` is safe code that only needs AVX2, and this processor has just been found to have it.
        #[expect(unsafe_code)]
        return unsafe { wide_search(tiling, stacks, target, alarm) };
    }
    search(tiling, stacks, target, alarm)
}

#[inline(always)]
fn search(tiling: &mut Tiling, mut stacks: Stacks, target: u32, alarm: Alarm) -> Arrival {
    let mut watch = Watch { alarm, visits: 0 };
    let mut layer: usize = 0;
    while stacks.0[0] != BOTTOM || stacks.0[1] != BOTTOM || stacks.0[2] != BOTTOM {
        if let Some(turns) = run_layer::<0>(tiling, &mut stacks, target, &mut watch)? {
            return Ok(Some((layer, turns)));
        }
        if let Some(turns) = run_layer::<1>(tiling, &mut stacks, target, &mut watch)? {
            return Ok(Some((layer + 1, turns)));
        }
        if let Some(turns) = run_layer::<2>(tiling, &mut stacks, target, &mut watch)? {
            return Ok(Some((layer + 2, turns)));
        }
        layer += 3;
    }
    Ok(None)
}

struct Watch<'a> {
    alarm: Alarm<'a>,
    visits: u32,
}

impl Watch<'_> {
    #[inline(always)]
    fn count_visit(&mut self) -> Result<(), SearchError> {
        let is_due = self.visits.is_multiple_of(ALARM_VISITS);
        self.visits = self.visits.wrapping_add(1);
        if is_due { self.alarm.reason().map_or(Ok(()), |reason| Err(SearchError::Stopped(reason))) } else { Ok(()) }
    }
}

/// The top tile of each phase's stack. The rest of a stack is linked through its tiles.
#[derive(Clone, Copy)]
struct Stacks([u32; 3]);

impl Stacks {
    /// Adds to what waits in a tile. It joins the stack when the first position does, which no processor can predict.
    #[inline(always)]
    fn add(&mut self, phase: usize, tile: &mut Tile, index: u32, arriving: Planes) {
        let (top, below) = (self.0[phase], tile.below[phase]);
        let joins = !arriving.is_empty() & (below == UNSTACKED);
        tile.waiting[phase] = tile.waiting[phase] | arriving;
        tile.below[phase] = select_unpredictable(joins, top, below);
        self.0[phase] = select_unpredictable(joins, index, top);
    }

    /// As [`add`](Self::add), for positions that may have been reached before.
    #[inline(always)]
    fn hand_over(&mut self, phase: usize, tiles: &mut [Tile], index: u32, arriving: Planes) {
        let tile = &mut tiles[index as usize];
        self.add(phase, tile, index, arriving & tile.marks.unreached());
    }
}

/// Takes the tile at the `top` of a stack.
#[inline(always)]
fn pop<'a>(top: &mut u32, phase: usize, tiles: &'a mut [Tile]) -> Option<(u32, &'a mut Tile)> {
    let (index, tile) = (*top, tiles.get_mut(*top as usize)?);
    *top = std::mem::replace(&mut tile.below[phase], UNSTACKED);
    Some((index, tile))
}

/// Visits the tiles of one layer. If it reaches the target, it stops and returns the rotation.
#[inline(always)]
fn run_layer<const PHASE: usize>(
    tiling: &mut Tiling,
    stacks: &mut Stacks,
    target: u32,
    watch: &mut Watch,
) -> Result<Option<u8>, SearchError> {
    let Tile { row: target_row, col: target_col, .. } = tiling.tiles[target as usize];
    // The tiles that earlier layers left go first, from a stack of their own. Which of them is next does not depend on
    // the visit before, so the processor can overlap the visits.
    let mut inherited = std::mem::replace(&mut stacks.0[PHASE], BOTTOM);
    loop {
        let top = if inherited == BOTTOM {
            pop(&mut stacks.0[PHASE], PHASE, &mut tiling.tiles)
        } else {
            pop(&mut inherited, PHASE, &mut tiling.tiles)
        };
        let Some((index, tile)) = top else { return Ok(None) };
        watch.count_visit()?;
        let (row, col) = (tile.row, tile.col);
        if !tile.is_linked {
            tiling.link(index)?;
        }

        let (tiles, level) = (tiling.tiles.as_mut_slice(), [row == target_row, col == target_col]);
        match (row <= target_row, col <= target_col) {
            (true, true) => visit::<PHASE, true, true>(tiles, index, level, stacks),
            (true, false) => visit::<PHASE, true, false>(tiles, index, level, stacks),
            (false, true) => visit::<PHASE, false, true>(tiles, index, level, stacks),
            (false, false) => visit::<PHASE, false, false>(tiles, index, level, stacks),
        }
        if index == target
            && let Some(turns) = (0..4).find(|&turns| tiles[index as usize].marks.phase_of(LAST_BIT, turns).is_some())
        {
            return Ok(Some(turns));
        }
    }
}

/// Settles what waits in one tile. `DOWN` and `RIGHT` say where the target lies, and `level` whether the tile is in the
/// target's row of tiles and in its column.
#[inline(always)]
fn visit<const PHASE: usize, const DOWN: bool, const RIGHT: bool>(
    tiles: &mut [Tile],
    index: u32,
    level: [bool; 2],
    stacks: &mut Stacks,
) {
    let (next, later) = ((PHASE + 1) % 3, (PHASE + 2) % 3);
    let vertical = if DOWN { Direction::Down } else { Direction::Up };
    let horizontal = if RIGHT { Direction::Right } else { Direction::Left };

    let tile = &mut tiles[index as usize];
    let (ways, neighbours) = (tile.ways, tile.neighbours);
    let unreached = tile.marks.unreached();
    let reached = ways.flood(std::mem::take(&mut tile.waiting[PHASE]), [vertical, horizontal], unreached);
    let unreached = unreached & !reached;
    tile.marks.set(reached, PHASE);

    let away = ways.walk(reached, vertical.opposite()) | ways.walk(reached, horizontal.opposite());
    stacks.add(next, tile, index, ways.press(reached) & unreached);
    stacks.add(later, tile, index, away & unreached);

    for (towards, is_level) in [(vertical, level[0]), (horizontal, level[1])] {
        let back = towards.opposite();
        stacks.hand_over(later, tiles, neighbours[back as usize], ways.leave(reached, back));
        // From the target's own row or column, both ways lead away.
        if is_level {
            stacks.hand_over(later, tiles, neighbours[towards as usize], ways.leave(reached, towards));
        } else {
            stacks.hand_over(PHASE, tiles, neighbours[towards as usize], ways.leave(reached, towards));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Cell;
    use crate::search::Limits;
    use crate::theseus::Doors;
    use crate::{SearchProblem, bfs};

    #[test]
    fn the_search_does_not_depend_on_the_width_of_the_registers() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut solved = 0;
        for _ in 0..200 {
            let [start, target] = [(); 2].map(|()| Cell::new(rng.usize(..30), rng.usize(..30)));
            let mut doors =
                || Doors::from_glyph(rng.choice("+-|^><vLRUD*".chars().collect::<Vec<_>>()).unwrap()).unwrap();
            let rows: Vec<Vec<_>> = (0..30).map(|_| (0..30).map(|_| doors()).collect()).collect();
            let labyrinth = Labyrinth::new(rows, start, target).unwrap();
            let expected = bfs(&labyrinth).unwrap().map(|solution| solution.steps());
            for search in [search, search_at_best_width] {
                let (mut tiling, stacks, target) = prepare(&labyrinth, labyrinth.start(), usize::MAX).unwrap();
                let arrival = search(&mut tiling, stacks, target, Limits::NONE.alarm().unwrap()).unwrap();
                assert_eq!(
                    arrival.map(|(layer, _)| layer + labyrinth.heuristic(&labyrinth.start()) as usize),
                    expected,
                    "{labyrinth}"
                );
            }
            solved += usize::from(expected.is_some());
        }
        assert!((50..200).contains(&solved), "{solved}");
    }
}
