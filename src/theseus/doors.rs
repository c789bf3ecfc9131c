//! The doors of one block.

use crate::grid::Direction;
use std::fmt;

/// The doors of a block: one of the contest's twelve kinds. It prints as its glyph.
///
/// | Glyph | Doors |
/// |---|---|
/// | `+` | all four |
/// | `-` `\|` | left and right; up and down |
/// | `^` `>` `v` `<` | only where it points |
/// | `U` `R` `D` `L` | all but up, right, down, left |
/// | `*` | none |
///
/// ```
/// use puzzle_search::{grid::Direction, theseus::Doors};
///
/// let doors = Doors::all_but(Direction::Left);
/// assert_eq!(Doors::from_glyph('L'), Some(doors));
/// assert!(doors.rotated(1).opens(Direction::Left));
/// assert_eq!(doors.rotated(1).glyph(), 'U');
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Doors(u8);

/// The glyph of each mask, whose bits go clockwise from up. No block has just two doors round a corner.
const GLYPHS: &[u8; 16] = b"*^> v| L< -D RU+";

/// The doors for each byte that is a glyph, in either case.
const BY_GLYPH: [Option<Doors>; 256] = {
    let mut table = [None; 256];
    let mut bits = 0;
    while bits < GLYPHS.len() {
        if GLYPHS[bits] != b' ' {
            table[GLYPHS[bits].to_ascii_lowercase() as usize] = Some(Doors(bits as u8));
            table[GLYPHS[bits].to_ascii_uppercase() as usize] = Some(Doors(bits as u8));
        }
        bits += 1;
    }
    table
};

impl Doors {
    /// A wall: `*`.
    pub const NONE: Self = Self(0);
    /// A door on each side: `+`.
    pub const ALL: Self = Self(0b1111);
    /// Left and right: `-`.
    pub const HORIZONTAL: Self = Self(0b1010);
    /// Up and down: `|`.
    pub const VERTICAL: Self = Self(0b0101);

    /// All twelve, for a level editor or a set of sprites: `+ - | ^ > v < U R D L *`.
    pub const KINDS: [Self; 12] = [
        Self::ALL,
        Self::HORIZONTAL,
        Self::VERTICAL,
        Self::only(Direction::Up),
        Self::only(Direction::Right),
        Self::only(Direction::Down),
        Self::only(Direction::Left),
        Self::all_but(Direction::Up),
        Self::all_but(Direction::Right),
        Self::all_but(Direction::Down),
        Self::all_but(Direction::Left),
        Self::NONE,
    ];

    /// One door.
    pub const fn only(side: Direction) -> Self {
        Self(1 << side as u8)
    }

    /// Three doors.
    pub const fn all_but(side: Direction) -> Self {
        Self(Self::ALL.0 ^ Self::only(side).0)
    }

    /// The doors that `glyph` stands for. A letter may be of either case.
    #[inline]
    pub const fn from_glyph(glyph: char) -> Option<Self> {
        if glyph.is_ascii() {
            BY_GLYPH[glyph as usize]
        } else {
            None
        }
    }

    /// The contest's glyph.
    pub const fn glyph(self) -> char {
        GLYPHS[self.0 as usize] as char
    }

    /// Whether there is a door on this side.
    #[inline]
    pub const fn opens(self, side: Direction) -> bool {
        self.0 & Self::only(side).0 != 0
    }

    /// The doors after this many quarter turns clockwise.
    #[inline]
    #[must_use]
    pub const fn rotated(self, turns: u8) -> Self {
        // With the mask in both halves of the byte, rotating the byte rotates the mask.
        Self((self.0 * 0x11).rotate_left(turns as u32) & Self::ALL.0)
    }

    /// One bit for each side, in the order of [`Direction::ALL`].
    #[inline]
    pub(super) const fn bits(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Doors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.glyph().fmt(f)
    }
}

impl fmt::Debug for Doors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Doors({:?})", self.glyph())
    }
}
