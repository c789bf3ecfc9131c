//! Sorts the pieces into groups, and gives each group its bits of a key.
//!
//! A group is the pieces of one class that can take the same places: a lane of Rush Hour has a group of its own. Its
//! field is either a *mask* with a bit for each place, or the sorted *list* of its pieces' places.

use crate::blocks::classes::classes_of;
use crate::grid::{Cell, Direction};
use crate::sliding::Board;

pub(super) struct Group {
    /// The indices of its pieces on the board.
    pub members: Vec<usize>,
    /// The first cell at each place, in reading order.
    pub origins: Vec<Cell>,
    /// The places that some of its pieces must take.
    pub goals: Vec<u8>,
    pub field: Field,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field {
    /// It takes the next bits that no list has.
    Mask,
    /// It begins at this bit, and lies within one word.
    List(usize),
}

impl Group {
    /// The bits of one place in a list.
    pub fn width(&self) -> usize {
        self.origins.len().next_power_of_two().ilog2() as usize
    }

    pub fn place_of(&self, origin: Cell) -> Option<u8> {
        self.origins.binary_search(&origin).ok().map(|place| place as u8)
    }

    fn bits(&self) -> usize {
        if self.field == Field::Mask { self.origins.len() } else { self.members.len() * self.width() }
    }
}

/// The groups of a board, and the words that their fields take.
pub(in crate::blocks::solver) struct Layout {
    pub(super) groups: Vec<Group>,
    pub words: usize,
    /// Whether a goal is out of the reach of all pieces that could meet it.
    pub(super) is_cut_off: bool,
}

impl Layout {
    pub fn of(board: &Board) -> Self {
        let mut groups: Vec<Group> = Vec::new();
        let mut is_cut_off = false;
        for class in classes_of(board) {
            let first = groups.len();
            for &member in &class.members {
                match groups[first..].iter_mut().find(|group| group.place_of(board.pieces()[member].origin()).is_some())
                {
                    Some(group) => group.members.push(member),
                    None => groups.push(Group {
                        members: vec![member],
                        origins: places_of(board, member),
                        goals: Vec::new(),
                        field: Field::List(0),
                    }),
                }
            }
            for group in &mut groups[first..] {
                let places =
                    class.goals.iter().filter_map(|&anchor| group.place_of(Cell::nth(anchor.into(), board.cols())));
                group.goals = places.take(group.members.len()).collect();
            }
            is_cut_off |= groups[first..].iter().map(|group| group.goals.len()).sum::<usize>() < class.goals.len();
        }
        let words = choose_fields(&mut groups);
        Self { groups, words, is_cut_off }
    }
}

/// Where a piece could go alone on the board.
fn places_of(board: &Board, piece: usize) -> Vec<Cell> {
    let directions: Vec<Direction> =
        Direction::ALL.into_iter().filter(|&direction| board.may_go(piece, direction)).collect();
    let onward = |&at: &Cell| {
        directions
            .iter()
            .filter_map(move |&direction| at.step(direction))
            .filter(|&next| board.placed(piece, next).is_some())
    };
    let mut origins: Vec<Cell> = pathfinding::prelude::bfs_reach(board.pieces()[piece].origin(), onward).collect();
    origins.sort_unstable();
    origins
}

/// Takes the fewest words, and spends what they have to spare on masks, in which a move needs no sorting.
fn choose_fields(groups: &mut [Group]) -> usize {
    for group in groups.iter_mut().filter(|group| group.members.len() > 1) {
        // Only in a mask is a goal for one of several pieces a test of bits.
        if group.bits() >= group.origins.len().min(u64::BITS as usize) || !group.goals.is_empty() {
            group.field = Field::Mask;
        }
    }
    let words = (1..=usize::MAX).find(|&words| place_lists(groups, words)).unwrap_or(usize::MAX);
    let mut lists: Vec<usize> = (0..groups.len()).filter(|&at| groups[at].members.len() > 1).collect();
    lists.sort_by_key(|&at| std::cmp::Reverse(groups[at].members.len()));
    for at in lists {
        let field = std::mem::replace(&mut groups[at].field, Field::Mask);
        if !place_lists(groups, words) {
            groups[at].field = field;
        }
    }
    place_lists(groups, words);
    words
}

/// Returns whether all fields fit into `words`.
fn place_lists(groups: &mut [Group], words: usize) -> bool {
    let total: usize = groups.iter().map(Group::bits).sum();
    let mut used: Vec<usize> = vec![0; words];
    let mut lists: Vec<&mut Group> = groups.iter_mut().filter(|group| group.field != Field::Mask).collect();
    lists.sort_by_key(|group| std::cmp::Reverse(group.bits()));
    for group in lists {
        let Some(word) = used.iter().position(|used| used + group.bits() <= 64) else { return false };
        // A list of no bits must not begin beyond its word.
        group.field = Field::List(64 * word + used[word] % 64);
        used[word] += group.bits();
    }
    total <= 64 * words
}
