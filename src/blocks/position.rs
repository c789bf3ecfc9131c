//! A position, one byte a piece.

use std::hash::{Hash, Hasher};

/// With the tag of the enum, a position then takes four words.
const INLINE: usize = 31;

/// Where the pieces of a [`Puzzle`](super::Puzzle) stand. It only has a meaning for that puzzle, whose
/// [`at`](super::Puzzle::at) turns it into a board. Up to 31 pieces need no allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "stored::Bytes", into = "stored::Bytes")
)]
pub struct Position(Origins);

/// The origin of each piece as an index on the board, class after class, and in ascending order within a class.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Origins {
    /// Padded with zeros.
    Inline([u8; INLINE]),
    Boxed(Box<[u8]>),
}

impl Position {
    pub(super) fn new(origins: &[u8]) -> Self {
        if origins.len() > INLINE {
            return Self(Origins::Boxed(origins.into()));
        }
        let mut inline = [0; INLINE];
        inline[..origins.len()].copy_from_slice(origins);
        Self(Origins::Inline(inline))
    }

    /// The origins, and any padding.
    #[inline]
    pub(super) fn origins(&self) -> &[u8] {
        match &self.0 {
            Origins::Inline(origins) => origins,
            Origins::Boxed(origins) => origins,
        }
    }

    #[inline]
    pub(super) fn origins_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Origins::Inline(origins) => origins,
            Origins::Boxed(origins) => origins,
        }
    }

    #[inline]
    pub(super) fn heap_bytes(&self) -> usize {
        match &self.0 {
            Origins::Inline(_) => 0,
            // This includes the overhead of a usual allocator, which at these sizes is a large part.
            Origins::Boxed(origins) => (origins.len() + 8).next_multiple_of(16),
        }
    }
}

impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match &self.0 {
            Origins::Inline(origins) => hasher.write(origins),
            Origins::Boxed(origins) => origins.hash(hasher),
        }
    }
}

/// Overwrites the last of `sorted` with `origin`, and keeps the order. It does not branch on the values.
#[inline]
pub(super) fn insert(sorted: &mut [u8], mut origin: u8) {
    if let Some((last, earlier)) = sorted.split_last_mut() {
        for other in earlier {
            (*other, origin) = (origin.min(*other), origin.max(*other));
        }
        *last = origin;
    }
}

/// Replaces the origin at `index` of a class, and keeps the order.
#[inline]
pub(super) fn replace(sorted: &mut [u8], index: usize, origin: u8) {
    for at in index + 1..sorted.len() {
        sorted[at - 1] = sorted[at];
    }
    insert(sorted, origin);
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
            let mut origins = position.origins().to_vec();
            while origins.len() <= INLINE && origins.last() == Some(&0) {
                origins.pop();
            }
            Self(origins)
        }
    }

    impl TryFrom<Bytes> for Position {
        type Error = String;

        fn try_from(Bytes(origins): Bytes) -> Result<Self, String> {
            let mut sorted = origins.clone();
            sorted.sort_unstable();
            match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
                None => Ok(Self::new(&origins)),
                Some(pair) => Err(format!(
                    "found two pieces on cell {}; expected each on one of {MAX_CELLS} cells",
                    pair[0]
                )),
            }
        }
    }
}
