//! A position, one byte a piece.

use std::hash::{Hash, Hasher};

const INLINE: usize = 16;

/// Where the pieces of a [`Puzzle`](super::Puzzle) stand. It has a meaning only for that puzzle, whose
/// [`at`](super::Puzzle::at) turns it into a board. Up to 16 pieces need no allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "stored::Bytes", into = "stored::Bytes")
)]
pub struct Position(Anchors);

/// The first cell of each piece, class after class, and in rising order within a class.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Anchors {
    /// Filled up with zeros.
    Inline(Aligned),
    Boxed(Box<[u8]>),
}

/// Whole words are much quicker to copy just after they were written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(8))]
struct Aligned([u8; INLINE]);

impl Position {
    pub(super) fn new(anchors: &[u8]) -> Self {
        if anchors.len() > INLINE {
            return Self(Anchors::Boxed(anchors.into()));
        }
        let mut inline = [0; INLINE];
        inline[..anchors.len()].copy_from_slice(anchors);
        Self(Anchors::Inline(Aligned(inline)))
    }

    /// The anchors, and any filling.
    #[inline]
    pub(super) fn anchors(&self) -> &[u8] {
        match &self.0 {
            Anchors::Inline(Aligned(anchors)) => anchors,
            Anchors::Boxed(anchors) => anchors,
        }
    }

    #[inline]
    pub(super) fn anchors_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Anchors::Inline(Aligned(anchors)) => anchors,
            Anchors::Boxed(anchors) => anchors,
        }
    }

    #[inline]
    pub(super) fn heap_bytes(&self) -> usize {
        match &self.0 {
            Anchors::Inline(_) => 0,
            // With what a usual allocator adds, which at these sizes is much of the whole.
            Anchors::Boxed(anchors) => (anchors.len() + 8).next_multiple_of(16),
        }
    }
}

impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match &self.0 {
            Anchors::Inline(Aligned(anchors)) => hasher.write(anchors),
            Anchors::Boxed(anchors) => anchors.hash(hasher),
        }
    }
}

#[cfg(feature = "serde")]
mod stored {
    use super::{INLINE, Position};
    use crate::blocks::MAX_CELLS;

    #[derive(Debug, serde::Serialize, serde::Deserialize)]
    #[serde(transparent)]
    pub struct Bytes(Vec<u8>);

    impl From<Position> for Bytes {
        fn from(position: Position) -> Self {
            let mut anchors = position.anchors().to_vec();
            while anchors.len() <= INLINE && anchors.last() == Some(&0) {
                anchors.pop();
            }
            Self(anchors)
        }
    }

    impl TryFrom<Bytes> for Position {
        type Error = String;

        fn try_from(Bytes(anchors): Bytes) -> Result<Self, String> {
            let mut sorted = anchors.clone();
            sorted.sort_unstable();
            match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
                None => Ok(Self::new(&anchors)),
                Some(pair) => {
                    Err(format!("found two pieces on cell {}; expected each on one of {MAX_CELLS} cells", pair[0]))
                }
            }
        }
    }
}
