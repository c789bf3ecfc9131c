//! Rubik's cubes as tables of moves: all of the 2x2x2, and the first phase of Herbert Kociemba's method for the 3x3x3.

use puzzle_search::{PatternDatabase, SearchProblem, from_neighbours};
use std::collections::HashMap;

/// Where its cubie stands, and where it looks.
type Sticker = [[i8; 3]; 2];
/// For each value of a coordinate, its value after each move. A face has three moves, and 0 is solved.
type MoveTable<const MOVES: usize> = Vec<[u16; MOVES]>;

/// The faces 0 to 2 look along the axes, and 3 to 5 are their opposites.
fn turned(sticker: Sticker, face: usize) -> Sticker {
    let axis = face % 3;
    let side = if face < 3 { 1 } else { -1 };
    let turn = |mut vector: [i8; 3]| {
        vector.swap((axis + 1) % 3, (axis + 2) % 3);
        vector[(axis + 1) % 3] *= -1;
        vector
    };
    if sticker[0][axis] == side {
        sticker.map(turn)
    } else {
        sticker
    }
}

/// Numbers the looks of a cube whose cubies with so many `faces` have their stickers in these colours.
fn coordinate<const MOVES: usize>(faces: usize, colour: impl Fn(Sticker) -> i8) -> MoveTable<MOVES> {
    let cubies = (0..27_i8).map(|at| [at / 9 - 1, at / 3 % 3 - 1, at % 3 - 1]);
    let stickers_of = |cubie: [i8; 3]| {
        let outward = move |axis: usize| [cubie, std::array::from_fn(|at| if at == axis { cubie[at] } else { 0 })];
        (0..3).filter(move |&axis| cubie[axis] != 0).map(outward)
    };
    let stickers: Vec<Sticker> = cubies
        .filter(|&cubie| stickers_of(cubie).count() == faces)
        .flat_map(stickers_of)
        .collect();
    let sources: [Vec<usize>; MOVES] = std::array::from_fn(|mv| {
        let moved = |&sticker: &Sticker| (0..=mv % 3).fold(sticker, |sticker, _| turned(sticker, mv / 3));
        stickers
            .iter()
            .map(moved)
            .map(|to| stickers.iter().position(|&other| other == to).unwrap())
            .collect()
    });

    let mut looks: Vec<Vec<i8>> = vec![stickers.iter().copied().map(colour).collect()];
    let mut numbers: HashMap<Vec<i8>, u16> = HashMap::from([(looks[0].clone(), 0)]);
    let mut table: MoveTable<MOVES> = Vec::new();
    while let Some(look) = looks.get(table.len()).cloned() {
        table.push(sources.each_ref().map(|sources| {
            *numbers
                .entry(sources.iter().map(|&source| look[source]).collect())
                .or_insert_with_key(|next| {
                    looks.push(next.clone());
                    looks.len() as u16 - 1
                })
        }));
    }
    table
}

fn twists<const MOVES: usize>() -> MoveTable<MOVES> {
    coordinate(3, |[_, outward]| outward[1].abs())
}

/// Two coordinates together, numbered densely.
fn pair<const MOVES: usize>(
    first: MoveTable<MOVES>,
    second: MoveTable<MOVES>,
) -> impl SearchProblem<State = [usize; 2]> {
    let count = first.len() * second.len();
    let stride = second.len();
    let turns = move |&[a, b]: &[usize; 2]| first[a].into_iter().zip(second[b]).map(|(a, b)| [a.into(), b.into()]);
    from_neighbours([0; 2], turns, |&at| at == [0; 2])
        .reversible()
        .with_goals([[0; 2]])
        .with_dense(count, move |&[a, b]| a * stride + b)
}

/// Its 3,674,160 positions, with no dense numbers.
pub fn pocket_cube() -> impl SearchProblem<State = [u16; 2]> {
    let orders = coordinate::<9>(3, |[[x, y, z], _]| 4 * x + 2 * y + z);
    let twists = twists::<9>();
    let turns = move |&[order, twist]: &[u16; 2]| {
        orders[usize::from(order)]
            .into_iter()
            .zip(twists[usize::from(twist)])
            .map(<[u16; 2]>::from)
    };
    from_neighbours([0; 2], turns, |&at| at == [0; 2]).reversible()
}

/// Orients all cubies, and brings the edges of the middle layer into it.
pub struct PhaseOne {
    /// The twists, the flips and the middle layer.
    moves: &'static [MoveTable<18>; 3],
    distances: &'static [PatternDatabase; 2],
    start: [u16; 3],
}

impl PhaseOne {
    pub fn scrambled(count: usize) -> Vec<Self> {
        let flips = coordinate(2, |[cubie, outward]| outward[if cubie[1] == 0 { 2 } else { 1 }].abs());
        let moves = [twists(), flips, coordinate(2, |[cubie, _]| cubie[1].abs())];
        let distances = [0, 1].map(|at| PatternDatabase::build(&pair(moves[at].clone(), moves[2].clone())).unwrap());
        let solved = Self {
            moves: Box::leak(Box::new(moves)),
            distances: Box::leak(Box::new(distances)),
            start: [0; 3],
        };
        let mut rng = fastrand::Rng::with_seed(1);
        let scrambled = |_| Self {
            start: (0..100).fold([0; 3], |at, _| solved.moved(at, rng.u8(..18))),
            ..solved
        };
        (0..count).map(scrambled).collect()
    }

    #[inline]
    fn moved(&self, at: [u16; 3], mv: u8) -> [u16; 3] {
        std::array::from_fn(|part| self.moves[part][usize::from(at[part])][usize::from(mv)])
    }

    /// IDA* as one would write it for this puzzle alone. It tries the moves in the driver's order, to do the same work.
    pub fn by_recursion(&self) -> Option<usize> {
        let mut path: Vec<u8> = Vec::new();
        (self.heuristic(&self.start)..=20)
            .find(|&bound| self.descend(self.start, bound, &mut path))
            .map(|_| path.len())
    }

    fn descend(&self, at: [u16; 3], left: u32, path: &mut Vec<u8>) -> bool {
        let last = path.last().copied();
        for mv in (0..18)
            .rev()
            .filter(|mv| last.is_none_or(|last| self.may_follow(&last, mv)))
        {
            let next = self.moved(at, mv);
            if self.heuristic(&next) < left {
                path.push(mv);
                if self.is_goal(&next) || self.descend(next, left - 1, path) {
                    return true;
                }
                path.pop();
            }
        }
        false
    }
}

impl SearchProblem for PhaseOne {
    type State = [u16; 3];
    type Move = u8;

    fn start(&self) -> [u16; 3] {
        self.start
    }
    fn is_goal(&self, &at: &[u16; 3]) -> bool {
        at == [0; 3]
    }
    fn successors(&self, &at: &[u16; 3], mut emit: impl FnMut(u8, [u16; 3])) {
        (0..18).for_each(|mv| emit(mv, self.moved(at, mv)));
    }
    fn heuristic(&self, at: &[u16; 3]) -> u32 {
        let distance = |part: usize| self.distances[part].get(usize::from(at[part]) * 495 + usize::from(at[2]));
        distance(0).max(distance(1)).unwrap_or(0)
    }
    /// No face twice, and opposite faces in one order only.
    fn may_follow(&self, earlier: &u8, later: &u8) -> bool {
        earlier / 3 != later / 3 && earlier / 3 != later / 3 + 3
    }
}
