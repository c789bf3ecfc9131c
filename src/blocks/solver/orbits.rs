//! Sorts the pieces of a position into *orbits*: those of one class that can take the same places.
//!
//! On most boards a class is one orbit. In Rush Hour each row and each column is an orbit of its own. No move changes an orbit.

use crate::SearchProblem;
use crate::blocks::mirror::Mirror;
use crate::blocks::places::Place;
use crate::blocks::{MAX_CELLS, Puzzle};

#[derive(Clone)]
pub(super) struct Orbit {
    /// All its places, in rising order.
    pub places: Vec<Place>,
    /// Where its pieces stand, and where some of them must.
    pub pieces: Vec<Place>,
    pub goals: Vec<Place>,
}

impl Orbit {
    fn has(&self, place: Place) -> bool {
        self.places.binary_search(&place).is_ok()
    }
}

pub(super) fn orbits_of(puzzle: &Puzzle) -> Vec<Orbit> {
    let places = puzzle.places();
    let mut orbits: Vec<Orbit> = Vec::new();
    for &piece in places.unpack(&puzzle.start(), &mut [0; MAX_CELLS]) {
        if let Some(orbit) = orbits.iter_mut().rfind(|orbit| orbit.has(piece)) {
            orbit.pieces.push(piece);
            continue;
        }
        let mut orbit = Orbit {
            places: places.reach(piece),
            pieces: vec![piece],
            goals: Vec::new(),
        };
        for goal in &places.goals {
            if orbit.has(goal.place) {
                orbit.goals.push(goal.place);
            }
        }
        orbits.push(orbit);
    }
    orbits
}

/// The mirrors that map each orbit onto one with as many pieces. The others join no two positions that a search can meet.
pub(super) fn mirrors_within(puzzle: &Puzzle, orbits: &[Orbit]) -> Vec<Mirror> {
    let mut mirrors = puzzle.places().mirrors.clone();
    mirrors.retain(|mirror| {
        orbits.iter().all(|orbit| {
            let image = mirror.images[usize::from(orbit.pieces[0])];
            orbits
                .iter()
                .any(|other| other.pieces.len() == orbit.pieces.len() && other.has(image))
        })
    });
    mirrors
}
