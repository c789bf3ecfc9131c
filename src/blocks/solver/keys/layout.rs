//! Gives each [orbit](crate::blocks::solver::orbits) its bits of a key, and converts placements to keys and back.
//!
//! The field of an orbit is either a *mask* with a bit for each of its placements, or a sorted *list* of the ranks of
//! its pieces' placements. A mask makes a move one `xor`; a list takes fewer bits.

use super::key::{Key, List, TAG_BITS};
use crate::blocks::placements::{Placement, Placements};
use crate::blocks::solver::orbits::Orbit;

/// More pieces would hardly ever fit into two words.
pub(super) const MAX_PIECES: usize = 64;

/// How a key encodes a piece at one placement: by flipping `bits` or, in a `list` of several, by its `rank`.
#[derive(Clone, Copy)]
pub(super) struct Code<const WORDS: usize> {
    pub bits: Key<WORDS>,
    pub list: List,
    rank: u8,
    /// Whether the placement is in one of the orbits.
    is_used: bool,
}

/// Where a key has the rank of one piece of a list, and where the placements of its orbit begin among the `ranked`.
#[derive(Clone, Copy)]
struct Digit {
    word: u8,
    shift: u8,
    mask: u8,
    first: u16,
}

#[derive(Clone)]
pub(in crate::blocks::solver) struct KeyLayout<const WORDS: usize> {
    /// For each placement.
    pub(super) codes: Vec<Code<WORDS>>,
    digits: Vec<Digit>,
    ranked: Vec<Placement>,
    /// The bits of all masks, and the placement that each means.
    pub(super) masks: Key<WORDS>,
    pub(super) placement_of_bit: [Placement; 128],
    /// The bits that the goal tests, and their values at the goal.
    goal_fields: Key<WORDS>,
    goal: Key<WORDS>,
    /// Whether the fields leave room for a [tag](super::key).
    pub has_room_for_tag: bool,
}

impl KeyLayout<1> {
    pub fn in_one_word(placements: &Placements, orbits: &[Orbit]) -> Option<Self> {
        let KeyLayout {
            codes: wide,
            digits,
            ranked,
            masks,
            placement_of_bit,
            goal_fields,
            goal,
            has_room_for_tag,
        } = KeyLayout::of(placements, orbits, 1)?;
        let narrowed = |key: Key<2>| Key([key.0[0]]);
        let mut codes: Vec<Code<1>> = Vec::with_capacity(wide.len());
        for Code {
            bits,
            list,
            rank,
            is_used,
        } in wide
        {
            codes.push(Code {
                bits: narrowed(bits),
                list,
                rank,
                is_used,
            });
        }
        let [masks, goal_fields, goal] = [masks, goal_fields, goal].map(narrowed);
        Some(Self {
            codes,
            digits,
            ranked,
            masks,
            placement_of_bit,
            goal_fields,
            goal,
            has_room_for_tag,
        })
    }
}

impl KeyLayout<2> {
    pub fn in_two_words(placements: &Placements, orbits: &[Orbit]) -> Option<Self> {
        Self::of(placements, orbits, 2)
    }

    fn of(placements: &Placements, orbits: &[Orbit], words: usize) -> Option<Self> {
        let room = room_for(orbits, words);
        let (fields, mut used) = choose_fields(orbits, room)?;
        let mut layout = Self {
            codes: vec![
                Code {
                    bits: Key::ZERO,
                    list: List::default(),
                    rank: 0,
                    is_used: false
                };
                placements.count()
            ],
            digits: Vec::new(),
            ranked: Vec::new(),
            masks: Key::ZERO,
            placement_of_bit: [0; 128],
            goal_fields: Key::ZERO,
            goal: Key::ZERO,
            has_room_for_tag: room == 64 * words - TAG_BITS,
        };
        for (orbit, field) in orbits.iter().zip(fields) {
            match field {
                Field::List(first) => layout.add_list(orbit, first),
                Field::Mask => layout.add_mask(orbit, &mut used),
            }
            for &goal in &orbit.goals {
                let bits = layout.codes[usize::from(goal)].bits;
                layout.goal = layout.goal.xor(bits);
                layout.goal_fields = layout.goal_fields.xor(match field {
                    Field::List(first) => Key::of(ones(width(orbit)) << first),
                    Field::Mask => bits,
                });
            }
        }
        Some(layout)
    }

    /// Takes the first bits that are not `used`.
    fn add_mask(&mut self, orbit: &Orbit, used: &mut u128) {
        for &placement in &orbit.placements {
            let bit = used.trailing_ones();
            *used |= 1 << bit;
            self.masks = self.masks.xor(Key::of(1 << bit));
            self.placement_of_bit[bit as usize] = placement;
            self.codes[usize::from(placement)] = Code {
                bits: Key::of(1 << bit),
                list: List::default(),
                rank: 0,
                is_used: true,
            };
        }
    }

    fn add_list(&mut self, orbit: &Orbit, first: usize) {
        let word = (first / 64) as u8;
        let width = width(orbit);
        let count = orbit.pieces.len();
        for piece in 0..count {
            let shift = ((first + piece * width) % 64) as u8;
            self.digits.push(Digit {
                word,
                shift,
                mask: ones(width) as u8,
                first: self.ranked.len() as u16,
            });
        }
        self.ranked.extend_from_slice(&orbit.placements);
        for (rank, &placement) in orbit.placements.iter().enumerate() {
            let (bits, list) = match count {
                1 => (Key::of((rank as u128) << first), List::default()),
                _ => (
                    Key::ZERO,
                    List {
                        word,
                        shift: (first % 64) as u8,
                        width: width as u8,
                        count: count as u8,
                    },
                ),
            };
            self.codes[usize::from(placement)] = Code {
                bits,
                list,
                rank: rank as u8,
                is_used: true,
            };
        }
    }
}

impl<const WORDS: usize> KeyLayout<WORDS> {
    /// Whether `placement` is in one of its orbits.
    #[inline]
    pub fn has(&self, placement: Placement) -> bool {
        self.codes[usize::from(placement)].is_used
    }

    #[inline]
    pub(super) fn is_goal(&self, key: Key<WORDS>) -> bool {
        key.and(self.goal_fields) == self.goal
    }

    /// Calls `visit` with the placement of each piece of a list.
    #[inline(always)]
    pub(super) fn each_listed(&self, key: Key<WORDS>, mut visit: impl FnMut(Placement)) {
        for &Digit {
            word,
            shift,
            mask,
            first,
        } in &self.digits
        {
            let rank = (key.0[usize::from(word) % WORDS] >> shift) as u8 & mask;
            visit(self.ranked[usize::from(first) + usize::from(rank)]);
        }
    }

    /// The placement of each piece. They are returned in `buffer`, as copying them would stall until all those writes
    /// are done.
    #[inline(always)]
    pub(super) fn unpack<'a>(&self, key: Key<WORDS>, buffer: &'a mut [Placement; MAX_PIECES]) -> &'a [Placement] {
        let mut count: usize = 0;
        let mut add = |placement: Placement| {
            buffer[count % MAX_PIECES] = placement;
            count += 1;
        };
        self.each_listed(key, &mut add);
        for word in 0..WORDS {
            let mut bits = key.0[word] & self.masks.0[word];
            while bits != 0 {
                add(self.placement_of_bit[64 * word + bits.trailing_zeros() as usize % 64]);
                bits &= bits - 1;
            }
        }
        &buffer[..count]
    }

    /// Pieces that are in none of its orbits are ignored.
    #[inline]
    pub fn pack(&self, pieces: impl Iterator<Item = Placement>) -> Key<WORDS> {
        let mut key = Key::ZERO;
        for placement in pieces {
            // An empty list has all its pieces at rank 0, from where each is moved to its own.
            key = match self.codes[usize::from(placement)] {
                Code {
                    bits,
                    list: List { count: 0, .. },
                    ..
                } => key.xor(bits),
                Code { list, rank, .. } => key.relisted(list, 0, rank),
            };
        }
        key
    }

    #[inline(always)]
    pub(super) fn moved(&self, key: Key<WORDS>, from: Placement, to: Placement) -> Key<WORDS> {
        let entered = &self.codes[usize::from(to)];
        match self.codes[usize::from(from)] {
            Code {
                bits,
                list: List { count: 0, .. },
                ..
            } => key.xor(bits).xor(entered.bits),
            Code { list, rank, .. } => key.relisted(list, rank, entered.rank),
        }
    }
}

/// Whether a key of two words can hold these `orbits`.
pub(in crate::blocks::solver) fn fits_in_a_key(orbits: &[Orbit]) -> bool {
    leanest_fields(orbits, 2 * 64 - 1).is_some()
}

/// The bits that the fields may take, which never include the top bit. They leave room for a tag, unless that would
/// force a sorted list on a layout whose moves could otherwise all be one `xor`.
fn room_for(orbits: &[Orbit], words: usize) -> usize {
    let needs_sorting = |(fields, _): (Vec<Field>, u128)| {
        let mut fields = fields.iter().zip(orbits);
        fields.any(|(&field, orbit)| field != Field::Mask && orbit.pieces.len() > 1)
    };
    let with_tag = 64 * words - TAG_BITS;
    let without = 64 * words - 1;
    let [sorts_with_tag, sorts_without] =
        [with_tag, without].map(|room| choose_fields(orbits, room).map(needs_sorting));
    if sorts_with_tag == sorts_without {
        with_tag
    } else {
        without
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Mask,
    /// It begins at this bit, and lies within one word.
    List(usize),
}

fn ones(count: usize) -> u128 {
    (1 << count) - 1
}

/// The bits of one rank in a list.
fn width(orbit: &Orbit) -> usize {
    orbit.placements.len().next_power_of_two().ilog2() as usize
}

fn list_bits(orbit: &Orbit) -> usize {
    orbit.pieces.len() * width(orbit)
}

/// The field of each orbit that takes the fewest bits, if they fit into a `room` of this many bits.
fn leanest_fields(orbits: &[Orbit], room: usize) -> Option<Vec<Field>> {
    let mut fields: Vec<Field> = Vec::new();
    let mut pieces: usize = 0;
    for orbit in orbits {
        // A goal for one of several pieces can only be tested by comparing bits if they are in a mask.
        let needs_mask = list_bits(orbit) >= orbit.placements.len().min(64) || !orbit.goals.is_empty();
        fields.push(if orbit.pieces.len() > 1 && needs_mask {
            Field::Mask
        } else {
            Field::List(0)
        });
        pieces += orbit.pieces.len();
    }
    lay_out_lists(orbits, &mut fields, room).filter(|_| pieces <= MAX_PIECES)?;
    Some(fields)
}

/// The field of each orbit and the bits of all lists, if they fit into the `room`. Any bits that are left turn lists
/// into masks.
fn choose_fields(orbits: &[Orbit], room: usize) -> Option<(Vec<Field>, u128)> {
    let mut fields = leanest_fields(orbits, room)?;
    let pieces = orbits.iter().map(|orbit| orbit.pieces.len()).max().unwrap_or(0);
    // The longest lists take longest to sort.
    for count in (2..=pieces).rev() {
        for (at, orbit) in orbits.iter().enumerate() {
            if orbit.pieces.len() == count {
                let field = std::mem::replace(&mut fields[at], Field::Mask);
                if lay_out_lists(orbits, &mut fields, room).is_none() {
                    fields[at] = field;
                }
            }
        }
    }
    let used = lay_out_lists(orbits, &mut fields, room)?;
    Some((fields, used))
}

/// Puts each list into the first word that has room, the widest first. Returns their bits, if the masks fit beside them.
fn lay_out_lists(orbits: &[Orbit], fields: &mut [Field], room: usize) -> Option<u128> {
    let mut waiting: Vec<usize> = Vec::new();
    let mut total: usize = 0;
    for (at, orbit) in orbits.iter().enumerate() {
        if fields[at] == Field::Mask {
            total += orbit.placements.len();
        } else {
            total += list_bits(orbit);
            waiting.insert(
                waiting.partition_point(|&other| list_bits(&orbits[other]) >= list_bits(orbit)),
                at,
            );
        }
    }
    let mut filled: [usize; 2] = [0; 2];
    for at in waiting {
        let word =
            (0..room.div_ceil(64)).find(|&word| filled[word] + list_bits(&orbits[at]) <= (room - 64 * word).min(64))?;
        // A list of no bits must not begin beyond its word.
        fields[at] = Field::List(64 * word + filled[word] % 64);
        filled[word] += list_bits(&orbits[at]);
    }
    (total <= room).then(|| ones(filled[0]) | ones(filled[1]) << 64)
}
