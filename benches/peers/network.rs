//! A large random network of two-way roads, for searches from both ends.

pub struct Network {
    roads: Vec<Vec<(usize, u32)>>,
    /// The two ends of each query.
    pub trips: Vec<[usize; 2]>,
}

impl Network {
    pub fn random() -> Self {
        const TOWNS: usize = 200_000;
        let mut rng = fastrand::Rng::with_seed(1);
        let mut roads: Vec<Vec<(usize, u32)>> = vec![Vec::new(); TOWNS];
        for _ in 0..3 * TOWNS {
            let [from, to] = [(); 2].map(|()| rng.usize(..TOWNS));
            let length = rng.u32(..1_000_000);
            roads[from].push((to, length));
            roads[to].push((from, length));
        }
        let trips = (0..100).map(|_| [(); 2].map(|()| rng.usize(..TOWNS))).collect();
        Self { roads, trips }
    }

    pub fn exits(&self, town: usize) -> impl Iterator<Item = (usize, u32)> {
        self.roads[town].iter().copied()
    }
}
