//! Makes labyrinths of a wanted difficulty.
//!
//! One search from the start gives the fewest steps to every cell, and any cell within the range may be the target. If
//! none is far enough, it hill-climbs: it changes one block at a time, and keeps each change that brings the farthest
//! cell no nearer. That is too slow for a long path through a large labyrinth, so the second try begins from a carved
//! maze.

use super::{Doors, Labyrinth, MAX_SIDE, Position};
use crate::SearchProblem;
use crate::grid::{Cell, Direction};
use crate::rng::Rng;
use std::ops::{Bound, RangeBounds, RangeInclusive};

/// The search takes 32 bytes for each block.
const MAX_BLOCKS: usize = 1 << 24;
/// Each try may search this many positions, in at most this many searches.
const POSITIONS_PER_TRY: usize = 24_000_000;
const SEARCHES_PER_TRY: usize = 30_000;
/// However large the labyrinth, a try gets a few starts, as the first may be walled in.
const FIRST_STARTS: usize = 4;
const UNREACHED: u32 = u32::MAX;

impl Labyrinth {
    /// A random labyrinth whose shortest solution has a number of steps in the range, with a door at both ends. A seed
    /// gives the same one on every platform.
    ///
    /// The steps are not uniform over the range. The generator stops as soon as it reaches the range, so a range that
    /// is hard for the size gives values near its **lower end**. For an even spread, ask for narrow ranges.
    ///
    /// It returns `None` if it finds none within a bounded effort, which is about a second up to 1000x1000. It also
    /// does for a size that [`new`](Self::new) refuses, or of over 2²⁴ blocks. On a small grid it can reach about as
    /// many steps as there are blocks, and on a large one a fifth of that.
    ///
    /// ```
    /// use puzzle_search::theseus::{self, Labyrinth};
    ///
    /// let labyrinth = Labyrinth::random(6, 8, 30..=35, 2024).unwrap();
    /// assert!((30..=35).contains(&theseus::solve(&labyrinth).unwrap().steps()));
    /// assert_eq!(Labyrinth::random(2, 2, 100.., 1), None);
    /// ```
    pub fn random(rows: usize, cols: usize, steps: impl RangeBounds<u32>, seed: u64) -> Option<Self> {
        let least = match steps.start_bound() {
            Bound::Included(&least) => least,
            Bound::Excluded(&below) => below.checked_add(1)?,
            Bound::Unbounded => 0,
        };
        let most = match steps.end_bound() {
            Bound::Included(&most) => most,
            Bound::Excluded(&above) => above.checked_sub(1)?,
            Bound::Unbounded => u32::MAX,
        };
        generate(rows, cols, least..=most, seed)
    }
}

fn generate(rows: usize, cols: usize, steps: RangeInclusive<u32>, seed: u64) -> Option<Labyrinth> {
    let has_legal_size = [rows, cols].iter().all(|side| (1..=MAX_SIDE).contains(side)) && rows * cols <= MAX_BLOCKS;
    if !has_legal_size {
        return None;
    }
    // A shortest path leaves no cell twice, and presses the button at most three times in each.
    let most = (*steps.end()).min(4 * (rows * cols - 1) as u32);
    // The start is the target only where nothing else will do.
    let steps = (*steps.start()).max(most.min(1))..=most;
    if steps.is_empty() {
        return None;
    }
    let mut rng = Rng::with_seed(seed);
    [scatter, carve].into_iter().find_map(|design| {
        let mut labyrinth = Labyrinth {
            rows,
            cols,
            blocks: vec![Doors::NONE; rows * cols],
            start: Cell::default(),
            target: Cell::default(),
        };
        design(&mut labyrinth, &mut rng);
        climb(labyrinth, &steps, &mut rng)
    })
}

fn any_doors(rng: &mut Rng) -> Doors {
    Doors::KINDS[rng.below(Doors::KINDS.len())]
}

fn three_doors(rng: &mut Rng) -> Doors {
    Doors::all_but(Direction::ALL[rng.below(4)])
}

fn scatter(labyrinth: &mut Labyrinth, rng: &mut Rng) {
    labyrinth.blocks.fill_with(|| any_doors(rng));
    labyrinth.blocks[0] = three_doors(rng);
}

/// Digs a maze depth first, with a room in every second row and column. A room has three doors, and the passage to the next
/// one two opposite ones, so some rotation always lets Theseus through.
fn carve(labyrinth: &mut Labyrinth, rng: &mut Rng) {
    let cols = labyrinth.cols;
    labyrinth.blocks[0] = three_doors(rng);
    let mut path = vec![Cell::default()];
    while let Some(&room) = path.last() {
        let undug = |side: Direction| {
            let passage = room.step(side)?;
            let next = passage.step(side)?;
            (labyrinth.doors(next)? == Doors::NONE).then_some((passage, next))
        };
        let onward: Vec<(Cell, Cell)> = Direction::ALL.into_iter().filter_map(undug).collect();
        if let Some((passage, next)) = rng.pick(&onward) {
            labyrinth.blocks[passage.row * cols + passage.col] = Doors::VERTICAL.rotated(rng.below(2) as u8);
            labyrinth.blocks[next.row * cols + next.col] = three_doors(rng);
            path.push(next);
        } else {
            path.pop();
        }
    }
}

/// Changes `labyrinth` until some cell lies within `steps` of its start, and makes that the target.
fn climb(mut labyrinth: Labyrinth, steps: &RangeInclusive<u32>, rng: &mut Rng) -> Option<Labyrinth> {
    let searches = (POSITIONS_PER_TRY / (4 * labyrinth.blocks.len())).clamp(FIRST_STARTS + 1, SEARCHES_PER_TRY);
    let mut survey = Survey::default();
    let mut longest_path: Vec<Position> = Vec::new();
    for search in 0..searches {
        let start = labyrinth.start;
        let mut changed: Option<(usize, Doors)> = None;
        if search < FIRST_STARTS {
            labyrinth.start = Cell::nth(rng.below(labyrinth.blocks.len()), labyrinth.cols);
        } else if let Some(end) = longest_path.first().filter(|_| search % 16 == FIRST_STARTS) {
            labyrinth.start = end.cell();
        } else {
            // A change on the path may block it, and one elsewhere may open a detour for later.
            let on_the_path = rng
                .pick(&longest_path)
                .filter(|_| rng.below(2) == 0)
                .map(Position::cell);
            let anywhere = rng.below(labyrinth.blocks.len());
            let index = on_the_path.map_or(anywhere, |cell| cell.row * labyrinth.cols + cell.col);
            changed = Some((index, std::mem::replace(&mut labyrinth.blocks[index], any_doors(rng))));
        }

        survey.search(&labyrinth);
        if let Some(target) = rng.pick(survey.arrivals_within(&labyrinth, steps)) {
            labyrinth.target = target.cell();
            return Some(labyrinth);
        }
        let path = survey.longest_path(&labyrinth);
        // Beyond the range, more length is no gain.
        if path.len() >= longest_path.len().min(*steps.start() as usize + 1) {
            longest_path = path;
        } else {
            labyrinth.start = start;
            if let Some((index, doors)) = changed {
                labyrinth.blocks[index] = doors;
            }
        }
    }
    None
}

/// A plain breadth-first search of all that the start can reach. Its order is fixed, whatever the drivers become.
#[derive(Default)]
struct Survey {
    /// The fewest steps to each position, by its dense index.
    steps: Vec<u32>,
    queue: Vec<Position>,
    /// The first position in each cell, the nearest first. There is none if the start has no door.
    arrivals: Vec<Position>,
}

impl Survey {
    fn search(&mut self, labyrinth: &Labyrinth) {
        self.steps.clear();
        self.steps.resize(4 * labyrinth.blocks.len(), UNREACHED);
        self.queue.clear();
        self.arrivals.clear();
        if labyrinth.doors(labyrinth.start) != Some(Doors::NONE) {
            self.enter(labyrinth, labyrinth.start(), 0);
        }
        let mut done: usize = 0;
        while let Some(&position) = self.queue.get(done) {
            let steps = self.steps_to(labyrinth, position) + 1;
            labyrinth.successors(&position, |_, next| self.enter(labyrinth, next, steps));
            done += 1;
        }
    }

    #[inline]
    fn enter(&mut self, labyrinth: &Labyrinth, position: Position, steps: u32) {
        let number = labyrinth.dense_index(&position);
        if self.steps[number] == UNREACHED {
            if self.steps[number / 4 * 4..][..4] == [UNREACHED; 4] {
                self.arrivals.push(position);
            }
            self.steps[number] = steps;
            self.queue.push(position);
        }
    }

    fn steps_to(&self, labyrinth: &Labyrinth, position: Position) -> u32 {
        self.steps[labyrinth.dense_index(&position)]
    }

    fn arrivals_within(&self, labyrinth: &Labyrinth, steps: &RangeInclusive<u32>) -> &[Position] {
        let too_near = self
            .arrivals
            .partition_point(|&at| self.steps_to(labyrinth, at) < *steps.start());
        let near_enough = self
            .arrivals
            .partition_point(|&at| self.steps_to(labyrinth, at) <= *steps.end());
        &self.arrivals[too_near..near_enough]
    }

    /// The positions from the farthest cell back to the start.
    fn longest_path(&self, labyrinth: &Labyrinth) -> Vec<Position> {
        let step_back = |position: &Position| {
            let nearer = self.steps_to(labyrinth, *position).checked_sub(1)?;
            let mut found: Option<Position> = None;
            labyrinth.predecessors(position, |before, _| {
                if self.steps_to(labyrinth, before) == nearer {
                    found = Some(before);
                }
            });
            found
        };
        std::iter::successors(self.arrivals.last().copied(), step_back).collect()
    }
}
