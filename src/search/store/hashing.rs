//! The hashes of states. They are the same on each run.

use super::is_on_heap;
use rustc_hash::{FxBuildHasher, FxHasher};
use std::hash::{BuildHasher, Hash, Hasher};

/// 2⁶⁴ over the golden ratio, the usual factor for mixing bits.
const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// The hash by which an index finds `state`.
#[inline]
pub(crate) fn hash_of<S: Hash>(state: &S) -> u32 {
    if is_on_heap::<S>() {
        let mut hasher = Interleaved::default();
        state.hash(&mut hasher);
        hasher.finish() as u32
    } else {
        folded_product(FxBuildHasher.hash_one(state), GOLDEN) as u32
    }
}

/// Another hash, of 64 bits. States that agree in its upper bits still spread over an index.
#[inline]
pub(crate) fn fingerprint_of<S: Hash>(state: &S) -> u64 {
    let hash = FxBuildHasher.hash_one(state).wrapping_mul(GOLDEN);
    (hash ^ hash >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}

/// A plain product would keep the pattern of states such as the cells of a map, and cluster them in the slots. Folding its
/// two halves together breaks that pattern.
#[inline]
fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    (product ^ product >> 64) as u64
}

/// A hasher for large states, such as a board of `char`s that is written one number at a time.
///
/// In `FxHasher`, each number waits for the multiplication of the one before. Here four such chains take the numbers in
/// turn, so that their multiplications overlap.
#[derive(Default)]
struct Interleaved([u64; 4]);

impl Hasher for Interleaved {
    #[inline]
    fn write_u64(&mut self, number: u64) {
        let [oldest, a, b, c] = self.0;
        self.0 = [a, b, c, oldest.wrapping_add(number).wrapping_mul(GOLDEN)];
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let mut hasher = FxHasher::default();
        hasher.write(bytes);
        self.write_u64(hasher.finish());
    }

    #[inline]
    fn write_u8(&mut self, number: u8) {
        self.write_u64(number.into());
    }

    #[inline]
    fn write_u16(&mut self, number: u16) {
        self.write_u64(number.into());
    }

    #[inline]
    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    #[inline]
    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
            .iter()
            .fold(0, |hash, &chain| folded_product(hash ^ chain, GOLDEN))
    }
}
