//! Sorts the pieces of a position into *lanes*: those of one class that can take the same places.
//!
//! On most boards a class is one lane. In Rush Hour each row and each column is a lane of its own. No move changes a lane.

use crate::SearchProblem;
use crate::blocks::mirror::Mirror;
use crate::blocks::places::Place;
use crate::blocks::{MAX_CELLS, Puzzle};

#[derive(Clone)]
pub(super) struct Lane {
    /// All its places, in rising order.
    pub places: Vec<Place>,
    /// Where its pieces stand, and where some of them must.
    pub pieces: Vec<Place>,
    pub goals: Vec<Place>,
}

impl Lane {
    fn has(&self, place: Place) -> bool {
        self.places.binary_search(&place).is_ok()
    }
}

pub(super) fn lanes_of(puzzle: &Puzzle) -> Vec<Lane> {
    let places = puzzle.places();
    let mut lanes: Vec<Lane> = Vec::new();
    for &piece in places.unpack(&puzzle.start(), &mut [0; MAX_CELLS]) {
        if let Some(lane) = lanes.iter_mut().rfind(|lane| lane.has(piece)) {
            lane.pieces.push(piece);
            continue;
        }
        let mut lane = Lane { places: places.reach(piece), pieces: vec![piece], goals: Vec::new() };
        for goal in &places.goals {
            if lane.has(goal.place) {
                lane.goals.push(goal.place);
            }
        }
        lanes.push(lane);
    }
    lanes
}

/// The mirrors that map each lane onto one with as many pieces. The others join no two positions that a search can meet.
pub(super) fn mirrors_within(puzzle: &Puzzle, lanes: &[Lane]) -> Vec<Mirror> {
    let mut mirrors = puzzle.places().mirrors.clone();
    mirrors.retain(|mirror| {
        lanes.iter().all(|lane| {
            let image = mirror.images[usize::from(lane.pieces[0])];
            lanes.iter().any(|other| other.pieces.len() == lane.pieces.len() && other.has(image))
        })
    });
    mirrors
}
