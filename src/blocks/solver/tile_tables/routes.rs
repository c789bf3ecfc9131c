//! Finite-state-machine pruning (Taylor and Korf, 1993): an automaton of the routes of the blank that are worth trying.
//!
//! Two routes from one cell can have the same effect, such as six steps round a square in either direction. IDA* would
//! search on from both. So only the first of them is allowed, by length and then by the order of the steps, and no
//! route may contain one that is forbidden. The first of all shortest solutions is always allowed.

use super::grid::TileGrid;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

/// A state of the automaton: the index of the steps that may follow the route so far.
///
/// It is part of a position's identity. Otherwise duplicate detection could drop the only copy from which the solution
/// is allowed.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Fork(u32);

impl Fork {
    fn new(steps: Range<usize>) -> Self {
        Self((steps.start * 8 + steps.len()) as u32)
    }
}

/// A step of the blank to `cell`.
#[derive(Clone, Copy)]
pub struct BlankStep {
    pub cell: u8,
    pub next: Fork,
}

#[derive(Clone)]
pub struct Routes {
    steps: Arc<[BlankStep]>,
    /// For each cell, the fork of a route that begins there.
    firsts: Vec<Fork>,
}

/// An allowed route.
#[derive(Clone, Copy)]
struct Route {
    end: u8,
    /// This route without its first step.
    tail: Option<u32>,
    /// For each neighbour of its end, the longest known suffix of the route after that step, if the step is allowed.
    onward: [Option<u32>; 4],
}

impl Routes {
    /// Every route that never turns straight back.
    pub fn onward(grid: &TileGrid) -> Self {
        let mut routes = empty_routes(grid);
        for from in 0..grid.cells() {
            for (side, end) in grid.neighbours(from as u8).enumerate() {
                routes[from].onward[side] = Some(routes.len() as u32);
                routes.push(Route {
                    end,
                    tail: Some(from as u32),
                    onward: [None; 4],
                });
            }
        }
        for id in grid.cells()..routes.len() {
            let Route { end, tail, .. } = routes[id];
            for (side, next) in grid.neighbours(end).enumerate() {
                routes[id].onward[side] = routes[usize::from(end)].onward[side].filter(|_| Some(next.into()) != tail);
            }
        }
        Self::of(grid, &routes)
    }

    fn of(grid: &TileGrid, routes: &[Route]) -> Self {
        let mut end: usize = 0;
        let fork_of = |route: &Route| {
            let start = end;
            end += route.onward.iter().flatten().count();
            Fork::new(start..end)
        };
        let mut forks: Vec<Fork> = routes.iter().map(fork_of).collect();
        let step = |&id: &u32| BlankStep {
            cell: routes[id as usize].end,
            next: forks[id as usize],
        };
        let mut steps: Vec<BlankStep> = Vec::new();
        for route in routes {
            steps.extend(route.onward.iter().flatten().map(step));
        }
        forks.truncate(grid.cells());
        Self {
            steps: steps.into(),
            firsts: forks,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.steps)
    }

    pub fn first(&self, cell: u8) -> Fork {
        self.firsts[usize::from(cell)]
    }

    #[inline]
    pub fn steps(&self, Fork(bits): Fork) -> &[BlankStep] {
        &self.steps[bits as usize / 8..][..bits as usize % 8]
    }
}

/// Compares all routes, the shortest first, up to the length at which there are about `count` of them.
pub struct RouteFinder {
    count: usize,
    routes: Vec<Route>,
    /// The effects of the last routes, which are yet to be extended. An effect is the cell from which each tile came, and
    /// last the cell on which the route began.
    waiting: VecDeque<Box<[u8]>>,
    seen: FxHashSet<Box<[u8]>>,
    /// Where the routes of the current length end, and whether that is the last length.
    end_of_length: usize,
    is_last: bool,
}

impl RouteFinder {
    pub fn new(grid: &TileGrid, count: usize) -> Self {
        let routes = empty_routes(grid);
        let end_of_length = grid.cells();
        let mut finder = Self {
            count,
            routes,
            waiting: VecDeque::new(),
            seen: FxHashSet::default(),
            end_of_length,
            is_last: false,
        };
        for first in 0..grid.cells() {
            let unmoved: Box<[u8]> = (0..=grid.cells())
                .map(|cell| if cell < end_of_length { cell } else { first } as u8)
                .collect();
            finder.seen.insert(unmoved.clone());
            finder.waiting.push_back(unmoved);
        }
        finder
    }

    /// Extends up to `most` routes by one step in each direction, and returns how many.
    pub fn extend(&mut self, grid: &TileGrid, most: usize) -> usize {
        for done in 0..most {
            let id = self.routes.len() - self.waiting.len();
            let Some(effect) = self.waiting.pop_front() else {
                return done;
            };
            if id == self.end_of_length {
                self.end_of_length = self.routes.len();
                self.is_last = 5 * self.routes.len() > self.count;
            }
            let Route { end, tail, .. } = self.routes[id];
            for (side, next) in grid.neighbours(end).enumerate() {
                let Some(tail) = tail.map_or(Some(next.into()), |tail| self.routes[tail as usize].onward[side]) else {
                    continue;
                };
                let mut effect = effect.clone();
                effect.swap(end.into(), next.into());
                self.routes[id].onward[side] = if !self.seen.insert(effect.clone()) {
                    None
                } else if self.is_last {
                    Some(tail)
                } else {
                    self.waiting.push_back(effect);
                    self.routes.push(Route {
                        end: next,
                        tail: Some(tail),
                        onward: [None; 4],
                    });
                    Some(self.routes.len() as u32 - 1)
                };
            }
        }
        most
    }

    /// The automaton, once no route is left to extend.
    pub fn finished(&self, grid: &TileGrid) -> Option<Routes> {
        self.waiting.is_empty().then(|| Routes::of(grid, &self.routes))
    }
}

/// The empty routes, one for each cell, each of which leads on to its neighbours.
fn empty_routes(grid: &TileGrid) -> Vec<Route> {
    let route = |end: u8| {
        let mut neighbours = grid.neighbours(end).map(u32::from);
        Route {
            end,
            tail: None,
            onward: std::array::from_fn(|_| neighbours.next()),
        }
    };
    (0..grid.cells()).map(|cell| route(cell as u8)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use rustc_hash::FxHashMap;

    /// The fewest steps to each order of the tiles, and the number of routes of ten steps.
    fn explored(grid: &TileGrid, routes: &Routes, first: u8, depth: usize) -> (FxHashMap<Vec<u8>, usize>, usize) {
        let start: Vec<u8> = (0..grid.cells() as u8).collect();
        let mut distances = FxHashMap::default();
        let mut layer: FxHashMap<_, usize> = [((start, first, routes.first(first)), 1)].into_iter().collect();
        let mut of_ten = 0;
        for steps in 0..depth {
            of_ten = if steps == 10 { layer.values().sum() } else { of_ten };
            for ((tiles, blank, fork), count) in std::mem::take(&mut layer) {
                if *distances.entry(tiles.clone()).or_insert(steps) < steps {
                    continue;
                }
                for step in routes.steps(fork) {
                    let mut tiles = tiles.clone();
                    tiles.swap(blank.into(), step.cell.into());
                    *layer.entry((tiles, step.cell, step.next)).or_default() += count;
                }
            }
        }
        (distances, of_ten)
    }

    #[test]
    fn the_allowed_routes_are_fewer_and_reach_everything_as_soon() {
        for (rows, cols, first, depth) in [(2, 4, 1, 40), (3, 3, 4, 18), (4, 4, 0, 14), (3, 5, 7, 13)] {
            let grid = TileGrid {
                rows,
                cols,
                goal_cells: Vec::new(),
            };
            let (distances, all) = explored(&grid, &Routes::of(&grid, &empty_routes(&grid)), first, depth);
            let distinct = |count| {
                let mut finder = RouteFinder::new(&grid, count);
                while finder.extend(&grid, 7) > 0 {}
                finder.finished(&grid).unwrap()
            };
            let pruned = [Routes::onward(&grid), distinct(0), distinct(30_000)];
            let [onward, short, long] = pruned.map(|routes| explored(&grid, &routes, first, depth));
            assert!(
                [&onward, &short, &long].iter().all(|found| found.0 == distances),
                "{rows} x {cols}"
            );
            assert!(
                long.1 < short.1 && short.1 == onward.1 && onward.1 < all,
                "{rows} x {cols}"
            );
        }
    }
}
