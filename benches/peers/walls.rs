//! A walk across a grid on which some walls may be broken, for dominance pruning.

/// A row, a column, and how many walls may still be broken.
pub type Walker = (u8, u8, u8);

const SIDE: u8 = 200;
pub const START: Walker = (0, 0, 30);

pub struct Walls(Vec<bool>);

impl Walls {
    pub fn random() -> Self {
        let mut rng = fastrand::Rng::with_seed(1);
        Self((0..usize::from(SIDE).pow(2)).map(|_| rng.usize(..100) < 45).collect())
    }

    pub fn steps(&self, (row, col, breaks): Walker) -> impl Iterator<Item = Walker> {
        let around = [
            (row + 1, col),
            (row, col + 1),
            (row.wrapping_sub(1), col),
            (row, col.wrapping_sub(1)),
        ];
        let inside = around.into_iter().filter(|&(row, col)| row < SIDE && col < SIDE);
        inside.filter_map(move |(row, col)| {
            let is_wall = self.0[usize::from(row) * usize::from(SIDE) + usize::from(col)];
            Some((row, col, breaks.checked_sub(is_wall.into())?))
        })
    }
}

pub fn is_across((row, col, _): Walker) -> bool {
    (row, col) == (SIDE - 1, SIDE - 1)
}
