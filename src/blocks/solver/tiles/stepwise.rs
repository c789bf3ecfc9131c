//! Solves a tile puzzle of any size as people do: row by row, and the last two rows column by column. The way is long,
//! but found at once.

use super::frame::Frame;
use crate::{astar, from_fn};

/// How much more a step of a tile counts than one of the blank. A tile needs up to five moves for a step.
const TILE_WEIGHT: u32 = 6;

/// The way of the blank. `cells` has the cell of each tile, and the puzzle has a solution.
pub(super) fn solve(frame: &Frame, cells: &[u8]) -> Option<Vec<u8>> {
    let mut homes = frame.homes.clone();
    while homes.len() < cells.len() {
        homes.push(frame.free_cell(&homes));
    }
    // Tiles with no home of their own can swap theirs, and one of the two ways has the right parity.
    let mut swapped = homes.clone();
    if frame.homes.len() < cells.len() {
        swapped[cells.len() - 1] = frame.free_cell(&homes);
    }
    let mut exchanged = homes.clone();
    if frame.homes.len() + 1 < cells.len() {
        exchanged.swap(cells.len() - 1, cells.len() - 2);
    }
    [homes, swapped, exchanged].into_iter().find_map(|homes| to_homes(frame, cells, homes))
}

fn to_homes(frame: &Frame, cells: &[u8], mut homes: Vec<u8>) -> Option<Vec<u8>> {
    // The method leaves the blank in the last corner. So the goal is moved there, and moved back at the end.
    let mut ending: Vec<u8> = vec![frame.free_cell(&homes)];
    while let Some(next) =
        frame.neighbours(ending[ending.len() - 1]).filter(|&next| next > ending[ending.len() - 1]).min()
    {
        slide(&mut homes, next, ending[ending.len() - 1]);
        ending.push(next);
    }

    let mut places = cells.to_vec();
    let mut way: Vec<u8> = vec![frame.free_cell(cells)];
    let mut is_locked: Vec<bool> = vec![false; frame.cells()];
    for stage in stages(frame) {
        let tiles: Vec<usize> = stage.iter().filter_map(|cell| homes.iter().position(|home| home == cell)).collect();
        let start: Vec<u8> = tiles.iter().map(|&tile| places[tile]).chain(way.last().copied()).collect();
        for next in gather(frame, start, &stage, &is_locked)? {
            slide(&mut places, next, way[way.len() - 1]);
            way.push(next);
        }
        for cell in stage {
            is_locked[usize::from(cell)] = true;
        }
    }
    way.extend(ending.into_iter().rev().skip(1));
    Some(way)
}

fn slide(places: &mut [u8], from: u8, to: u8) {
    places.iter_mut().filter(|place| **place == from).for_each(|place| *place = to);
}

/// The cells that are filled together. The last of a line cannot be filled alone without disturbing its neighbour.
fn stages(frame: &Frame) -> Vec<Vec<u8>> {
    let Frame { rows, cols, .. } = *frame;
    let at = |row: usize, col: usize| (row * cols + col) as u8;
    let mut stages: Vec<Vec<u8>> = Vec::new();
    for row in 0..rows - 2 {
        stages.extend((0..cols - 2).map(|col| vec![at(row, col)]));
        stages.push(vec![at(row, cols - 2), at(row, cols - 1)]);
    }
    stages.extend((0..cols - 1).map(|col| vec![at(rows - 2, col), at(rows - 1, col)]));
    stages.last_mut().into_iter().for_each(|last| last.push(at(rows - 2, cols - 1)));
    stages
}

/// The way of the blank that brings some tiles to `homes`. A state is their cells, and then the blank's.
fn gather(frame: &Frame, start: Vec<u8>, homes: &[u8], is_locked: &[bool]) -> Option<Vec<u8>> {
    let moves = |state: &Vec<u8>| -> Vec<(u8, Vec<u8>)> {
        let blank = state[homes.len()];
        let swapped = |next: u8| {
            state
                .iter()
                .map(|&cell| {
                    if cell == next {
                        blank
                    } else if cell == blank {
                        next
                    } else {
                        cell
                    }
                })
                .collect()
        };
        frame
            .neighbours(blank)
            .filter(|&next| !is_locked[usize::from(next)])
            .map(|next| (next, swapped(next)))
            .collect()
    };
    // It overestimates on purpose: a short way is good enough, and much sooner found than the shortest.
    let estimate = |state: &Vec<u8>| {
        let away = state.iter().zip(homes).filter(|(cell, home)| cell != home);
        let nearest = away.clone().map(|(&cell, _)| frame.distance(cell, state[homes.len()])).min();
        away.map(|(&cell, &home)| TILE_WEIGHT * frame.distance(cell, home)).sum::<u32>() + nearest.unwrap_or(0)
    };
    let problem = from_fn(start, moves, |state| state.starts_with(homes)).with_heuristic(estimate);
    Some(astar(&problem).ok()??.into_parts().1)
}
