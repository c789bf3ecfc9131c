//! Every layout of a set of pieces, graded by difficulty.

use super::position::{CELLS, bits, centre, centres_of, covered};
use super::{Exit, Metric, Position, Puzzle, Shape};
use crate::grid::Cell;
use crate::rng::Rng;
use crate::sort::sort_by_key;
use crate::{DistanceTable, SearchProblem};
use std::fmt;
use std::ops::{Bound, RangeBounds};

/// How many pieces of each shape stand on the board beside Cao Cao.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PieceSet {
    lying: usize,
    standing: usize,
    soldiers: usize,
}

impl PieceSet {
    /// The wooden toy: one horizontal general, four vertical ones and four soldiers.
    pub const CLASSIC: Self = Self::new(1, 4, 4);

    /// Cao Cao, with this many horizontal generals, vertical generals and soldiers. A set that is too large for the
    /// board has no layouts.
    pub const fn new(lying: usize, standing: usize, soldiers: usize) -> Self {
        Self {
            lying,
            standing,
            soldiers,
        }
    }

    fn layouts(self) -> Vec<Position> {
        let mut layouts = Vec::new();
        let counts = [1, self.lying, self.standing, self.soldiers];
        let area = counts.iter().zip([4, 2, 2, 1]).fold(0, |sum: usize, (count, cells)| {
            sum.saturating_add(count.saturating_mul(cells))
        });
        if let Some(blanks) = (CELLS.count_ones() as usize).checked_sub(area) {
            fill(0, CELLS, counts, blanks, &mut layouts);
        }
        layouts
    }
}

/// Lists the ways to cover the cells that are `open` with the pieces that are `left` and with `blanks`.
fn fill(centres: u64, open: u64, left: [usize; 4], blanks: usize, layouts: &mut Vec<Position>) {
    let Some(first) = bits(open).next() else {
        return layouts.push(Position::of_centres(centres));
    };
    if blanks > 0 {
        fill(centres, open ^ 1 << first, left, blanks - 1, layouts);
    }
    for shape in Shape::ALL.into_iter().filter(|&shape| left[shape as usize] > 0) {
        // The lowest bit that a piece covers is its first cell.
        let centre = centre(shape, Cell::new(0, 0)) << first & centres_of(shape);
        if centre != 0 && covered(centre) & !open == 0 {
            let mut left = left;
            left[shape as usize] -= 1;
            fill(centres | centre, open ^ covered(centre), left, blanks, layouts);
        }
    }
}

/// Every layout of a [`PieceSet`] and its fewest moves, for puzzle designers. Mirror images are counted separately.
///
/// ```
/// use puzzle_search::huarong::{self, Catalog, Exit, Metric, PieceSet};
///
/// let catalog = Catalog::new(PieceSet::CLASSIC, Metric::Piece, Exit::Middle);
/// assert_eq!((catalog.layouts().len(), catalog.solvable(..).len()), (65_880, 53_954));
/// assert_eq!(catalog.max_distance(), Some(93));
///
/// let level = catalog.random(40..=45, 2024).unwrap();
/// assert!((40..=45).contains(&huarong::solve(&level).unwrap().steps()));
/// ```
#[derive(Clone)]
pub struct Catalog {
    /// Each layout with its distance, the easiest first and the unsolvable last.
    graded: Vec<(Option<u32>, Position)>,
    /// `None` if there is no layout.
    table: Option<DistanceTable<AllStarts>>,
    metric: Metric,
    exit: Exit,
}

impl Catalog {
    /// Lists and solves all the layouts of `pieces`, in one search.
    ///
    /// # Panics
    ///
    /// If an allocation fails.
    #[inline] // Only a program that makes a catalog compiles its search.
    pub fn new(pieces: PieceSet, metric: Metric, exit: Exit) -> Self {
        let mut catalog = Self {
            graded: Vec::new(),
            table: None,
            metric,
            exit,
        };
        let layouts = pieces.layouts();
        if let Some(&any) = layouts.first() {
            let table = DistanceTable::build(AllStarts {
                rules: catalog.puzzle(any),
                layouts,
            })
            .expect("out of memory");
            catalog.graded = table
                .problem()
                .layouts
                .iter()
                .map(|layout| (table.distance(layout), *layout))
                .collect();
            sort_by_key(&mut catalog.graded, |&(distance, layout)| {
                (distance.is_none(), distance, layout.0)
            });
            catalog.table = Some(table);
        }
        catalog
    }

    /// Every layout with its fewest moves: the easiest first, and the unsolvable last.
    pub fn layouts(&self) -> impl ExactSizeIterator<Item = (Puzzle, Option<u32>)> {
        self.graded
            .iter()
            .map(|&(distance, layout)| (self.puzzle(layout), distance))
    }

    /// The layouts whose fewest moves lie in `moves`, the easiest first.
    pub fn solvable(&self, moves: impl RangeBounds<u32>) -> impl ExactSizeIterator<Item = Puzzle> {
        self.within(&moves).iter().map(|&(_, layout)| self.puzzle(layout))
    }

    /// The fewest moves of the hardest solvable layout.
    pub fn max_distance(&self) -> Option<u32> {
        self.within(&..).last()?.0
    }

    /// The solvable layouts that take the most moves.
    pub fn hardest(&self) -> impl ExactSizeIterator<Item = Puzzle> {
        self.solvable(self.max_distance().unwrap_or(0)..)
    }

    /// A uniformly random layout among those whose fewest moves lie in `moves`; `None` if there is none.
    ///
    /// The same seed gives the same layout, on every platform.
    pub fn random(&self, moves: impl RangeBounds<u32>, seed: u64) -> Option<Puzzle> {
        let (_, layout) = Rng::with_seed(seed).pick(self.within(&moves))?;
        Some(self.puzzle(layout))
    }

    /// How many shortest solutions `puzzle` has, without a search. It is `None` if that overflows, or if the puzzle
    /// differs from the catalog in its pieces, its metric or its exit. The first call counts for all layouts.
    ///
    /// ```
    /// use puzzle_search::huarong::{Catalog, Exit, Layout, Metric, PieceSet};
    ///
    /// let catalog = Catalog::new(PieceSet::CLASSIC, Metric::Piece, Exit::Middle);
    /// assert_eq!(catalog.solution_count(&Layout::CLASSIC.puzzle()), Some(256));
    /// assert_eq!(catalog.solution_count(&Layout::CLASSIC.puzzle().with_exit(Exit::Left)), None);
    /// assert!(catalog.solvable(10..).any(|level| catalog.solution_count(&level) == Some(1)));
    /// ```
    #[inline] // As for `new`.
    pub fn solution_count(&self, puzzle: &Puzzle) -> Option<u128> {
        if puzzle.board().metric() != self.metric || puzzle.exit() != self.exit {
            return None;
        }
        self.table.as_ref()?.solution_count(&puzzle.start())
    }

    fn within(&self, moves: &impl RangeBounds<u32>) -> &[(Option<u32>, Position)] {
        let count_in = |range: (Bound<&u32>, Bound<&u32>), is_inside: bool| {
            self.graded
                .partition_point(|(distance, _)| distance.is_some_and(|moves| range.contains(&moves) == is_inside))
        };
        let too_easy = count_in((moves.start_bound(), Bound::Unbounded), false);
        let not_too_hard = count_in((Bound::Unbounded, moves.end_bound()), true);
        self.graded.get(too_easy..not_too_hard).unwrap_or_default()
    }

    fn puzzle(&self, layout: Position) -> Puzzle {
        Puzzle::lettered(layout).with_metric(self.metric).with_exit(self.exit)
    }
}

impl fmt::Debug for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            graded, metric, exit, ..
        } = self;
        f.debug_struct("Catalog")
            .field("layouts", &graded.len())
            .field("metric", metric)
            .field("exit", exit)
            .finish()
    }
}

/// A puzzle that starts at every layout.
#[derive(Clone)]
struct AllStarts {
    rules: Puzzle,
    layouts: Vec<Position>,
}

impl SearchProblem for AllStarts {
    type State = Position;
    type Move = ();

    fn start(&self) -> Position {
        self.rules.start()
    }

    fn starts(&self, emit: impl FnMut(Position)) {
        self.layouts.iter().copied().for_each(emit);
    }

    fn is_goal(&self, position: &Position) -> bool {
        self.rules.is_goal(position)
    }

    fn successors(&self, position: &Position, mut emit: impl FnMut((), Position)) {
        self.rules.successors(position, |_, next| emit((), next));
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn canonical(&self, position: Position) -> Position {
        self.rules.canonical(position)
    }
}
