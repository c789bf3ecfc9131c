//! Sorts the pieces of a position into *orbits*: those of one class that can reach the same placements.
//!
//! On most boards a class is one orbit. In Rush Hour each row and each column is an orbit of its own. No move changes an orbit.

use crate::SearchProblem;
use crate::blocks::mirror::Mirror;
use crate::blocks::placements::Placement;
use crate::blocks::{MAX_CELLS, Puzzle};

#[derive(Clone)]
pub(super) struct Orbit {
    /// All its placements, in ascending order.
    pub placements: Vec<Placement>,
    /// Where its pieces stand, and where the goal needs some of them.
    pub pieces: Vec<Placement>,
    pub goals: Vec<Placement>,
}

impl Orbit {
    fn has(&self, placement: Placement) -> bool {
        self.placements.binary_search(&placement).is_ok()
    }
}

pub(super) fn orbits_of(puzzle: &Puzzle) -> Vec<Orbit> {
    let placements = puzzle.placements();
    let mut orbits: Vec<Orbit> = Vec::new();
    for &piece in placements.unpack(&puzzle.start(), &mut [0; MAX_CELLS]) {
        if let Some(orbit) = orbits.iter_mut().rfind(|orbit| orbit.has(piece)) {
            orbit.pieces.push(piece);
            continue;
        }
        let mut orbit = Orbit {
            placements: placements.reach(piece),
            pieces: vec![piece],
            goals: Vec::new(),
        };
        for goal in &placements.goals {
            if orbit.has(goal.placement) {
                orbit.goals.push(goal.placement);
            }
        }
        orbits.push(orbit);
    }
    orbits
}

/// The mirrors that map each orbit onto one with as many pieces. The others never map a reachable position to a
/// reachable one.
pub(super) fn mirrors_within(puzzle: &Puzzle, orbits: &[Orbit]) -> Vec<Mirror> {
    let mut mirrors = puzzle.placements().mirrors.clone();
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
