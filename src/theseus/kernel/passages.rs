//! The moves out of each position of a tile.

use super::planes::Planes;
use super::window::Window;
use crate::grid::Direction::{self, Down, Left, Right, Up};

/// A flood is tested for its end only after this many rounds. Most are shorter, so the test is easy to predict.
const FLOOD_ROUNDS: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Passages<P> {
    /// The positions from which Theseus can walk in each direction.
    walks: [P; 4],
    /// Those in which the button can open a passage that is shut. Elsewhere a press can wait until after the next step.
    presses: P,
}

impl<P: Planes> Passages<P> {
    #[inline(always)]
    pub fn none() -> Self {
        Self {
            walks: [P::of(0); 4],
            presses: P::of(0),
        }
    }

    #[inline(always)]
    pub fn new(window: &Window, holds_start: bool) -> Self {
        let walks: [P; 4] = [
            window.walks(Up),
            window.walks(Right),
            window.walks(Down),
            window.walks(Left),
        ];
        let mut presses = P::of(0);
        // The cells that have an exit in some rotation, and those that have two.
        let mut rooms = P::of(0);
        let mut passages = P::of(0);
        for walks in walks {
            let cells = walks.spread();
            presses = presses | cells & !walks;
            (rooms, passages) = (rooms | cells, passages | rooms & cells);
        }
        // A shortest path never enters a dead end, unless it begins there.
        Self {
            walks,
            presses: if holds_start { presses } else { presses & passages },
        }
    }

    /// The same moves reversed, on swapped planes.
    #[inline(always)]
    pub fn reversed(self) -> Self {
        let [up, right, down, left] = self.walks;
        let walks = [up.swapped(), right.swapped(), down.swapped(), left.swapped()];
        Self {
            walks,
            presses: self.presses.rotated().swapped(),
        }
    }

    /// Where a walk takes `from` within the tile.
    #[inline(always)]
    fn walk(&self, from: P, direction: Direction) -> P {
        (from & self.walks[direction as usize]).stepped(direction)
    }

    /// Where it takes them in the next tile.
    #[inline(always)]
    fn leave(&self, from: P, direction: Direction) -> P {
        (from & self.walks[direction as usize]).crossed(direction)
    }

    /// All that `seeds` lead to by walks in two directions and by presses from even planes, within the `allowed`
    /// positions of the tile. In a corridor no other visit overlaps this one, so it pays to test for the end at once.
    #[inline(always)]
    pub fn flood(&self, seeds: P, [first, second]: [Direction; 2], allowed: P, is_corridor: bool) -> P {
        let presses = self.presses & P::even() & allowed.swapped();
        let exits = [
            self.walk(allowed, first.opposite()),
            self.walk(allowed, second.opposite()),
        ];
        let mut reached = seeds & allowed;
        if is_corridor && (reached & (presses | exits[0] | exits[1])).is_empty() {
            return reached;
        }
        loop {
            let mut before = reached;
            for _ in 0..FLOOD_ROUNDS {
                before = reached;
                reached = reached | (reached & presses).swapped();
                reached = reached | (reached & exits[0]).shifted(first);
                reached = reached | (reached & exits[1]).shifted(second);
            }
            if (reached & !before).is_empty() {
                return reached;
            }
        }
    }

    /// Where a walk, or a press from an odd plane, takes `from`: within the tile, and in each next one.
    #[inline(always)]
    pub fn onward(&self, from: P) -> (P, [P; 4]) {
        let pressed = (from & self.presses & !P::even()).rotated();
        (
            pressed | self.walk(from, Up) | self.walk(from, Right) | self.walk(from, Down) | self.walk(from, Left),
            [
                self.leave(from, Up),
                self.leave(from, Right),
                self.leave(from, Down),
                self.leave(from, Left),
            ],
        )
    }
}
