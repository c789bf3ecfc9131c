//! A* on whole tiles of positions at a time.
//!
//! The *layer* of a position is the time that it wastes: its minutes from the start plus its Manhattan distance to the
//! target, less that of the start. A step towards the target stays in the layer, the button leads to the next one, and
//! a step away to the one after. So only three layers are open at a time, each a list of tiles with waiting positions.
//!
//! A visit to a tile floods it towards the target, with shifts and masks, and hands on all that this leads to. The
//! newest tile of a layer is visited first, so where the way is nearly straight the search runs down it and leaves the
//! rest of the labyrinth untouched. Elsewhere each visit settles many positions at once.

use super::tile::{Planes, SIDE};
use super::tiling::{Spot, Tiling};
use super::{Labyrinth, Move, Position};
use crate::grid::Direction;
use crate::{SearchProblem, Solution};

/// Finds a quickest way from the start to the target, or `None` if there is none.
///
/// It gives the step count of [`bfs`](crate::bfs), many times faster, in about 3.5 bytes for each cell that it comes
/// near. It takes no limits; for those, hand the labyrinth to a [`Search`](crate::Search).
///
/// ```
/// use puzzle_search::grid::Direction::Down;
/// use puzzle_search::theseus::{self, Labyrinth, Move};
///
/// let labyrinth: Labyrinth = "2 1\n-\n+\n1 1\n2 1".parse()?;
/// assert_eq!(theseus::solve(&labyrinth).unwrap().moves(), [Move::Rotate, Move::Walk(Down)]);
/// # Ok::<(), theseus::ParseError>(())
/// ```
pub fn solve(labyrinth: &Labyrinth) -> Option<Solution<Position, Move>> {
    solve_from(labyrinth, labyrinth.start())
}

/// As [`solve`], from the middle of a game. There is no way from a position outside the labyrinth.
///
/// ```
/// use puzzle_search::grid::Cell;
/// use puzzle_search::theseus::{self, Labyrinth, Position};
///
/// let labyrinth: Labyrinth = "2 1\n-\n+\n1 1\n2 1".parse()?;
/// let turned = Position::new(Cell::new(0, 0), 1).unwrap();
/// assert_eq!(theseus::solve_from(&labyrinth, turned).unwrap().steps(), 1);
/// # Ok::<(), theseus::ParseError>(())
/// ```
pub fn solve_from(labyrinth: &Labyrinth, start: Position) -> Option<Solution<Position, Move>> {
    labyrinth.doors(start.cell())?;
    let tiling = Tiling::new(labyrinth);
    let (target, ..) = tiling.locate(labyrinth.target);
    let mut kernel = Kernel { tiling, target, queues: Default::default() };
    let (last_layer, turns) = kernel.run(start)?;
    Some(walk_back(labyrinth, &kernel.tiling, start, Position::pack(labyrinth.target, turns), last_layer))
}

struct Kernel<'a> {
    tiling: Tiling<'a>,
    target: Spot,
    /// For each layer modulo 3, the tiles in which positions wait.
    queues: [Vec<Spot>; 3],
}

impl Kernel<'_> {
    /// The layer and the rotation in which the target is first reached.
    fn run(&mut self, start: Position) -> Option<(usize, u8)> {
        let (spot, row, col) = self.tiling.locate(start.cell());
        self.tiling.load(spot).waiting[0] = Planes::single(row, col, start.turns());
        self.queues[0].push(spot);

        let mut layer: usize = 0;
        while self.queues.iter().any(|queue| !queue.is_empty()) {
            let open = [layer % 3, (layer + 1) % 3, (layer + 2) % 3];
            while let Some(spot) = self.queues[open[0]].pop() {
                match (spot.row <= self.target.row, spot.col <= self.target.col) {
                    (true, true) => self.visit::<true, true>(spot, open),
                    (true, false) => self.visit::<true, false>(spot, open),
                    (false, true) => self.visit::<false, true>(spot, open),
                    (false, false) => self.visit::<false, false>(spot, open),
                }
                if spot == self.target {
                    let tile = self.tiling.load(spot);
                    if let Some(turns) = (0..4).find(|&turns| tile.layer_of(SIDE - 1, SIDE - 1, turns).is_some()) {
                        return Some((layer, turns));
                    }
                }
            }
            layer += 1;
        }
        None
    }

    /// Settles what waits at `spot` in the present layer. `DOWN` and `RIGHT` say where the target lies.
    #[inline]
    fn visit<const DOWN: bool, const RIGHT: bool>(&mut self, spot: Spot, [now, next, later]: [usize; 3]) {
        let vertical = if DOWN { Direction::Down } else { Direction::Up };
        let horizontal = if RIGHT { Direction::Right } else { Direction::Left };

        let tile = self.tiling.load(spot);
        let mut unreached = tile.unreached();
        let mut front = std::mem::take(&mut tile.waiting[now]) & unreached;
        let mut reached = Planes::default();
        if front.is_empty() {
            return;
        }
        while !front.is_empty() {
            reached = reached | front;
            unreached = unreached & !front;
            front = (tile.walk(front, vertical) | tile.walk(front, horizontal)) & unreached;
        }
        tile.mark(reached, now);

        let away = tile.walk(reached, vertical.opposite()) | tile.walk(reached, horizontal.opposite());
        enqueue(&mut self.queues[next], spot, &mut tile.waiting[next], reached.rotated() & unreached);
        enqueue(&mut self.queues[later], spot, &mut tile.waiting[later], away & unreached);

        let leaving = Direction::ALL.map(|side| (reached & tile.opening(side)).crossed(side));
        // From the target's own row or column, both ways lead away.
        let level = (spot.row == self.target.row, spot.col == self.target.col);
        self.cross(spot, vertical, &leaving, if level.0 { later } else { now });
        self.cross(spot, horizontal, &leaving, if level.1 { later } else { now });
        self.cross(spot, vertical.opposite(), &leaving, later);
        self.cross(spot, horizontal.opposite(), &leaving, later);
    }

    /// Hands the positions that leave `from` in `direction` to the tile there.
    #[inline(always)]
    fn cross(&mut self, from: Spot, direction: Direction, leaving: &[Planes; 4], layer: usize) {
        if !leaving[direction as usize].is_empty() {
            let spot = from.stepped(direction);
            let tile = self.tiling.load(spot);
            let arriving = leaving[direction as usize] & tile.opening(direction.opposite()) & tile.unreached();
            enqueue(&mut self.queues[layer], spot, &mut tile.waiting[layer], arriving);
        }
    }
}

/// Adds to what waits in a tile. The tile joins the queue when the first position does.
#[inline]
fn enqueue(queue: &mut Vec<Spot>, spot: Spot, waiting: &mut Planes, arriving: Planes) {
    let joins = waiting.is_empty() & !arriving.is_empty();
    *waiting = *waiting | arriving;
    // Too unpredictable to branch on.
    queue.push(spot);
    queue.truncate(queue.len() - usize::from(!joins));
}

/// Retraces a quickest way from `goal`, which lies in `last_layer`.
///
/// Doors work both ways, so the neighbour behind a door was reached a minute earlier, as early or a minute later, and
/// its layer modulo 3 tells which. If no neighbour was earlier, the way came by the button.
fn walk_back(
    labyrinth: &Labyrinth,
    tiling: &Tiling,
    start: Position,
    goal: Position,
    last_layer: usize,
) -> Solution<Position, Move> {
    let least = labyrinth.heuristic(&start) as usize;
    let steps = least + last_layer;
    let (mut states, mut moves) = (vec![goal; steps + 1], vec![Move::Rotate; steps]);
    let mut position = goal;
    for minute in (0..steps).rev() {
        let earlier = Direction::ALL.into_iter().find_map(|back| {
            let neighbour = labyrinth.walk(position, back)?;
            let layer = (minute + labyrinth.heuristic(&neighbour) as usize).checked_sub(least)?;
            let (spot, row, col) = tiling.locate(neighbour.cell());
            (tiling.get(spot)?.layer_of(row, col, neighbour.turns())? == layer % 3)
                .then_some((Move::Walk(back.opposite()), neighbour))
        });
        (moves[minute], position) = earlier.unwrap_or((Move::Rotate, position.rotated(3)));
        states[minute] = position;
    }
    Solution::new(states, moves, steps as u64)
}
