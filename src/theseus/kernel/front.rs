//! One direction of the search.
//!
//! Two layers are open at a time, and each has a stack of the tiles that hold its open positions. A visit to a tile
//! floods it by the free moves, with shifts and masks, and passes the successors on. The newest tile of a layer is
//! visited first, so where the path is nearly straight the search runs along it and leaves the rest untouched.

use super::planes::{LAST_BIT, Planes};
use super::pool::{Pool, Tile, TileStage, UNSTACKED};
use super::tiling::{Sense, Tiling};
use super::visited::Visited;
use crate::SearchError;
use crate::error::Fallible;
use crate::grid::Direction;
use crate::search::{Limits, MemoryBudget};
use std::hint::select_unpredictable;
use std::mem::replace;

/// How many tiles are visited between two checks of the clock: some 50 microseconds.
const VISITS_PER_CHECK: u32 = 2048;

/// Below the last tile of a stack.
const BOTTOM: u32 = u32::MAX;

pub(super) struct Front<'a, P> {
    pub pool: Pool<'a, P>,
    /// The layer that is next to be run.
    pub layer: usize,
    /// How many tiles the last one began with.
    pub width: usize,
    stack: Stack,
    visits: u32,
}

/// How a layer uses the other front.
pub(super) enum Other<'a> {
    /// It may be met. That is only checked once some tile is known to both.
    Rival { is_near: &'a mut bool },
    /// Only what it has reached in this layer of its own lies on a shortest path.
    Filter { layer: usize },
}

pub(super) enum End {
    /// At the target. The front cannot go on.
    Arrived {
        layer: usize,
        turns: u8,
    },
    Met,
    Open,
    Exhausted,
}

impl<'a, P: Planes> Front<'a, P> {
    /// It takes no memory before its first layer.
    pub fn new(tiling: Tiling<'a>, sense: Sense) -> Self {
        Self {
            pool: Pool::new(tiling, sense),
            layer: 0,
            width: 0,
            stack: Stack::new(0),
            visits: 0,
        }
    }

    #[inline(always)]
    pub fn run_layer(
        &mut self,
        other: &Pool<P>,
        mut role: Other,
        limits: &Limits,
        budget: &mut MemoryBudget,
    ) -> Fallible<End> {
        if self.layer == 0 {
            let (at, positions) = self.pool.tiling.origin(self.pool.sense);
            let slot = self.pool.open(at, budget)?;
            self.stack.add(&mut self.pool.tiles, slot, P::new(positions));
        }
        let pool = &mut self.pool;
        let layer = self.layer;
        // The tiles that the previous layer has left go first, from a stack of their own. Which of them is next does
        // not depend on the previous visit, so the processor can overlap the visits.
        let mut inherited = self.stack;
        let mut now = Stack::new(layer);
        let mut next = Stack::new(layer + 1);
        let mut arrival = None;
        let mut has_met = false;
        let mut wanted = P::of(u64::MAX);
        let mut width: usize = 0;
        while let Some(slot) = inherited.top().or(now.top()) {
            if self.visits.is_multiple_of(VISITS_PER_CHECK)
                && let Some(reason) = limits.interruption()
            {
                return Err(SearchError::Stopped(reason));
            }
            self.visits = self.visits.wrapping_add(1);
            width += usize::from(inherited.top().is_some());
            let Tile { at, stage, .. } = pool.tiles[slot as usize];
            if stage != TileStage::Linked {
                other.prefetch_entry(at);
                P::apart(
                    #[inline(always)]
                    || pool.link(slot, budget),
                )?;
                if let Other::Rival { is_near } = &mut role {
                    **is_near |= other.knows(at);
                }
            }

            let tile = &mut pool.tiles[slot as usize];
            let seeds = if inherited.top().is_some() {
                inherited.pop(tile)
            } else {
                now.pop(tile)
            };
            pool.prefetch(slot, inherited.top().unwrap_or(slot));
            let allowed = match role {
                Other::Filter { layer } => wanted & other.visited_at(at).reached_in::<P>(layer).swapped(),
                Other::Rival { .. } => wanted,
            };
            let reached = settle(&mut pool.tiles[slot as usize], seeds, allowed, layer, self.width <= 1);
            hand_on(&mut pool.tiles, slot, reached, &mut now, &mut next);

            if matches!(role, Other::Rival { is_near: true }) {
                has_met |= !(reached & !other.visited_at(at).unreached::<P>().swapped()).is_empty();
            }
            if at == pool.tiling.target && pool.sense == Sense::Forward {
                arrival = earliest_turns(&pool.tiles[slot as usize].visited);
                match arrival {
                    Some(0 | 2) => break,
                    // Only a path that ends on even turns could still be shorter.
                    Some(_) => wanted = P::even(),
                    None => {}
                }
            }
        }
        self.layer = layer + 1;
        self.width = width;
        self.stack = next;
        Ok(match arrival {
            Some(turns) => End::Arrived { layer, turns },
            None if has_met => End::Met,
            None if next.top().is_none() => End::Exhausted,
            None => End::Open,
        })
    }
}

/// Of the rotations in which the target has been reached, one with the least f.
fn earliest_turns(visited: &Visited) -> Option<u8> {
    [0, 2, 1, 3]
        .into_iter()
        .find(|&turns| visited.phase_of(LAST_BIT, turns).is_some())
}

/// Records and returns all the new positions that `seeds` lead to by free moves, among the `allowed` ones of the tile.
#[inline(always)]
fn settle<P: Planes>(tile: &mut Tile<P>, seeds: P, allowed: P, layer: usize, is_corridor: bool) -> P {
    use Direction::{Down, Left, Right, Up};
    let allowed = allowed & tile.visited.unreached();
    // Written out, so that each flood is compiled for its own directions.
    let reached = match [tile.slope.is_free_within(Down), tile.slope.is_free_within(Right)] {
        [true, true] => tile.passages.flood(seeds, [Down, Right], allowed, is_corridor),
        [true, false] => tile.passages.flood(seeds, [Down, Left], allowed, is_corridor),
        [false, true] => tile.passages.flood(seeds, [Up, Right], allowed, is_corridor),
        [false, false] => tile.passages.flood(seeds, [Up, Left], allowed, is_corridor),
    };
    tile.visited.set(reached, layer);
    reached
}

/// Opens the successors of the positions that a flood has `reached`.
#[inline(always)]
fn hand_on<P: Planes>(tiles: &mut [Tile<P>], slot: u32, reached: P, now: &mut Stack, next: &mut Stack) {
    let Tile {
        ref passages,
        neighbours,
        slope,
        ..
    } = tiles[slot as usize];
    let (within, leaving) = passages.onward(reached);
    next.add(tiles, slot, within);
    for (side, direction) in Direction::ALL.into_iter().enumerate() {
        if slope.is_free_beyond(direction) {
            now.add(tiles, neighbours[side], leaving[side]);
        } else {
            next.add(tiles, neighbours[side], leaving[side]);
        }
    }
}

/// The tiles that hold the open positions of one layer. It is linked through the tiles.
#[derive(Clone, Copy)]
struct Stack {
    top: u32,
    /// Whether the layer is odd, which tells it from the other open one.
    is_odd: bool,
}

impl Stack {
    #[inline(always)]
    fn new(layer: usize) -> Self {
        Self {
            top: BOTTOM,
            is_odd: layer % 2 == 1,
        }
    }

    #[inline(always)]
    fn top(self) -> Option<u32> {
        (self.top != BOTTOM).then_some(self.top)
    }

    /// Pops the `tile` that is on top, and returns its open positions.
    #[inline(always)]
    fn pop<P: Planes>(&mut self, tile: &mut Tile<P>) -> P {
        self.top = replace(&mut tile.below[usize::from(self.is_odd)], UNSTACKED);
        replace(&mut tile.waiting[usize::from(self.is_odd)], P::of(0))
    }

    /// Adds to the open positions of a tile. The tile is pushed with its first position, without a branch, as that is
    /// unpredictable.
    #[inline(always)]
    fn add<P: Planes>(&mut self, tiles: &mut [Tile<P>], slot: u32, arriving: P) {
        let tile = &mut tiles[slot as usize];
        let parity = usize::from(self.is_odd);
        let arriving = arriving & tile.visited.unreached();
        let below = tile.below[parity];
        let joins = !arriving.is_empty() & (below == UNSTACKED);
        tile.waiting[parity] = tile.waiting[parity] | arriving;
        tile.below[parity] = select_unpredictable(joins, self.top, below);
        self.top = select_unpredictable(joins, slot, self.top);
    }
}
