//! Which positions of a tile a front has reached, and when.

use super::planes::Planes;

/// Two bits for each position: 0 until it is reached, then one more than its layer modulo 3.
///
/// That gives the layer of any position from that of its neighbour, since neighbours differ by at most two layers: a
/// step can be undone, and so can a press, by three more.
#[derive(Clone, Copy, Default)]
pub(super) struct Visited([[u64; 4]; 2]);

/// The two bits for a layer, each as a mask.
static CODES: [[u64; 2]; 3] = [[u64::MAX, 0], [0, u64::MAX], [u64::MAX; 2]];

impl Visited {
    #[inline(always)]
    pub fn unreached<P: Planes>(&self) -> P {
        !(P::new(self.0[0]) | P::new(self.0[1]))
    }

    /// The positions of this layer, and of every third one.
    #[inline(always)]
    pub fn reached_in<P: Planes>(&self, layer: usize) -> P {
        let [low, high] = [P::new(self.0[0]), P::new(self.0[1])];
        let code = &CODES[layer % 3];
        (if code[0] == 0 { !low } else { low }) & if code[1] == 0 { !high } else { high }
    }

    #[inline(always)]
    pub fn set<P: Planes>(&mut self, reached: P, layer: usize) {
        let code = &CODES[layer % 3];
        self.0[0] = (P::new(self.0[0]) | reached & P::of(code[0])).words();
        self.0[1] = (P::new(self.0[1]) | reached & P::of(code[1])).words();
    }

    /// The layer of a position, modulo 3.
    #[inline]
    pub fn phase_of(&self, bit: usize, turns: u8) -> Option<usize> {
        let read = |half: usize| (self.0[half][usize::from(turns)] >> bit & 1) as usize;
        (read(0) + 2 * read(1)).checked_sub(1)
    }
}
