//! Time, beside `pathfinding`. Every run recovers its path, and has its answer checked. See `README.md` here.

mod peers;

use divan::Bencher;
use puzzle_search::Solution;

fn main() {
    divan::main();
}

fn steps<S, M>(found: Option<Solution<S, M>>) -> Option<usize> {
    found.map(|solution| solution.steps())
}

/// Times `work`, which must give `expected`.
fn time<T: PartialEq + std::fmt::Debug>(bencher: Bencher, expected: &T, mut work: impl FnMut() -> T) {
    bencher.bench_local(|| assert_eq!(work(), *expected));
}

#[divan::bench_group(sample_count = 10, sample_size = 1)]
mod labyrinth {
    use super::{Bencher, steps, time};
    use crate::peers::labyrinth::{FAMILIES, Peer, family};
    use puzzle_search::theseus::{self, Labyrinth};

    fn run(bencher: Bencher, name: &str, side: usize, work: impl Fn(&Labyrinth, &Peer) -> Option<usize>) {
        let labyrinth = family(name, side);
        let peer = Peer::new(&labyrinth);
        let expected = steps(puzzle_search::bfs(&labyrinth).unwrap());
        time(bencher, &expected, || work(&labyrinth, &peer));
    }

    #[divan::bench(args = FAMILIES, sample_count = 100)]
    fn solve(bencher: Bencher, name: &str) {
        run(bencher, name, 1000, |labyrinth, _| steps(theseus::solve(labyrinth)));
    }

    #[divan::bench(args = ["mixed", "sealed", "snake"])]
    fn solve_3000(bencher: Bencher, name: &str) {
        run(bencher, name, 3000, |labyrinth, _| steps(theseus::solve(labyrinth)));
    }

    #[divan::bench(args = ["mixed"], sample_count = 3)]
    fn solve_6000(bencher: Bencher, name: &str) {
        let labyrinth = family(name, 6000);
        time(bencher, &true, || theseus::solve(&labyrinth).is_some());
    }

    /// A side, and the least and the most steps.
    #[divan::bench(args = [(10, 100, 100), (30, 300, 400), (1000, 2000, 100_000), (1000, 100_000, 200_000)], sample_count = 5)]
    fn random(bencher: Bencher, (side, least, most): (usize, u32, u32)) {
        let mut seeds = 1..;
        time(bencher, &true, || {
            Labyrinth::random(side, side, least..=most, seeds.next().unwrap()).is_some()
        });
    }

    #[divan::bench(args = ["mixed"])]
    fn generic_bfs(bencher: Bencher, name: &str) {
        run(bencher, name, 1000, |labyrinth, _| {
            steps(puzzle_search::bfs(labyrinth).unwrap())
        });
    }

    #[divan::bench(args = FAMILIES)]
    fn pathfinding_bfs(bencher: Bencher, name: &str) {
        run(bencher, name, 1000, |_, peer| peer.bfs());
    }

    #[divan::bench(args = FAMILIES)]
    fn pathfinding_astar(bencher: Bencher, name: &str) {
        run(bencher, name, 1000, |_, peer| peer.astar());
    }
}

#[divan::bench_group(sample_count = 300, sample_size = 1)]
mod huarong {
    use super::{Bencher, steps, time};
    use crate::peers::huarong as peer;
    use puzzle_search::huarong::{self, Layout, Puzzle};
    use puzzle_search::{DistanceTable, SearchProblem, blocks};

    const MOVES: [usize; 2] = [81, 138];

    fn layout(moves: usize) -> Puzzle {
        Layout::named(if moves == 81 { "Classic" } else { "Winding Road" })
            .unwrap()
            .puzzle()
    }

    #[divan::bench(args = MOVES)]
    fn solve(bencher: Bencher, moves: usize) {
        let puzzle = layout(moves);
        time(bencher, &Some(moves), || steps(huarong::solve(&puzzle)));
    }

    #[divan::bench(args = MOVES)]
    fn as_blocks(bencher: Bencher, moves: usize) {
        let puzzle = layout(moves).into();
        time(bencher, &Some(moves), || steps(blocks::solve(&puzzle).unwrap()));
    }

    #[divan::bench(args = MOVES)]
    fn pathfinding_bfs(bencher: Bencher, moves: usize) {
        let start = peer::start(&layout(moves));
        time(bencher, &Some(moves), || peer::bfs(&start));
    }

    #[divan::bench(args = MOVES)]
    fn build_table(bencher: Bencher, moves: usize) {
        let puzzle = layout(moves);
        time(bencher, &Some(moves as u32), || {
            DistanceTable::build(&puzzle).unwrap().distance(&puzzle.start())
        });
    }

    #[cfg(feature = "serde")]
    #[divan::bench(args = MOVES)]
    fn load_table(bencher: Bencher, moves: usize) {
        let puzzle = layout(moves);
        let json = serde_json::to_string(&DistanceTable::build(puzzle.clone()).unwrap()).unwrap();
        let load = || serde_json::from_str::<DistanceTable<Puzzle>>(&json).unwrap();
        time(bencher, &Some(moves as u32), || load().distance(&puzzle.start()));
    }

    /// The best moves from each position of a solution in turn.
    #[divan::bench(sample_size = 1000)]
    fn hint(bencher: Bencher) {
        let table = DistanceTable::build(layout(81)).unwrap();
        let solution = table.solution(&table.problem().start()).unwrap();
        let mut positions = solution.states()[..81].iter().cycle();
        time(bencher, &false, || {
            table.best_moves(positions.next().unwrap()).is_empty()
        });
    }
}

#[divan::bench_group(sample_count = 20, sample_size = 1)]
mod drivers {
    use super::{Bencher, steps, time};
    use crate::peers::terrain::Terrain;
    use crate::peers::tiles::{EIGHT, KORF, ODD_NINE};
    use puzzle_search::{astar, bfs, ida_star};

    const KORF_LENGTHS: [Option<usize>; 5] = [Some(45), Some(46), Some(50), Some(42), Some(49)];

    #[divan::bench]
    fn eight_bfs(bencher: Bencher) {
        time(bencher, &Some(31), || steps(bfs(&EIGHT).unwrap()));
    }

    #[divan::bench]
    fn eight_pathfinding_bfs(bencher: Bencher) {
        time(bencher, &Some(31), || EIGHT.peer_bfs());
    }

    #[divan::bench]
    fn terrain_astar(bencher: Bencher) {
        let terrain = Terrain::random();
        time(bencher, &terrain.peer_astar(), || {
            astar(&terrain).unwrap().map(|solution| solution.cost())
        });
    }

    #[divan::bench]
    fn terrain_pathfinding_astar(bencher: Bencher) {
        let terrain = Terrain::random();
        time(bencher, &terrain.peer_astar(), || terrain.peer_astar());
    }

    #[divan::bench]
    fn korf_ida_star(bencher: Bencher) {
        time(bencher, &KORF_LENGTHS, || {
            KORF.map(|tiles| steps(ida_star(&tiles).unwrap()))
        });
    }

    #[divan::bench]
    fn korf_pathfinding_idastar(bencher: Bencher) {
        time(bencher, &KORF_LENGTHS, || KORF.map(|tiles| tiles.peer_ida_star()));
    }

    #[divan::bench]
    fn nine_bfs(bencher: Bencher) {
        time(bencher, &None, || steps(bfs(&ODD_NINE).unwrap()));
    }

    #[divan::bench]
    fn nine_frontier_bfs(bencher: Bencher) {
        time(bencher, &None, || {
            steps(puzzle_search::Search::new(ODD_NINE).frontier_bfs().unwrap())
        });
    }

    #[cfg(feature = "parallel")]
    mod parallel {
        use super::{Bencher, EIGHT, ODD_NINE, steps, time};
        use puzzle_search::Search;
        use puzzle_search::huarong::Layout;

        #[divan::bench]
        fn nine_par_bfs(bencher: Bencher) {
            time(bencher, &None, || steps(Search::new(ODD_NINE).par_bfs().unwrap()));
        }

        #[divan::bench]
        fn eight_par_bfs(bencher: Bencher) {
            time(bencher, &Some(31), || steps(Search::new(EIGHT).par_bfs().unwrap()));
        }

        #[divan::bench(args = [1, 2], sample_count = 5)]
        fn hanoi_frontier_bfs(bencher: Bencher, threads: usize) {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let search = || steps(Search::new(crate::peers::hanoi::towers()).frontier_bfs().unwrap());
            time(bencher, &Some(81), || pool.install(search));
        }

        #[divan::bench(args = ["bfs", "par_bfs"], sample_count = 300)]
        fn classic(bencher: Bencher, name: &str) {
            let puzzle = Layout::CLASSIC.puzzle();
            let driver = if name == "bfs" { Search::bfs } else { Search::par_bfs };
            time(bencher, &Some(81), || steps(driver(&mut Search::new(&puzzle)).unwrap()));
        }
    }
}

/// Each side gets the same closures.
#[divan::bench_group(sample_count = 10, sample_size = 1)]
mod closures {
    use super::{Bencher, steps, time};
    use crate::peers::network::Network;
    use crate::peers::pancakes::{SHUFFLED, SORTED, flips};
    use crate::peers::terrain::{Spot, Terrain};
    use crate::peers::walls::{START, Walls, is_across};
    use pathfinding::prelude as peer;
    use puzzle_search::{Search, SearchProblem, from_neighbours, from_weighted};

    const SIDES: [&str; 2] = ["ours", "pathfinding"];

    fn field(terrain: &Terrain) -> impl SearchProblem<State = Spot> {
        from_weighted((0, 0), |&at| terrain.exits(at), |at| terrain.is_goal(at))
            .with_heuristic(|at| terrain.heuristic(at))
    }

    fn race<T: PartialEq + std::fmt::Debug>(
        bencher: Bencher,
        side: &str,
        ours: impl Fn() -> T,
        theirs: impl Fn() -> T,
    ) {
        if side == "ours" {
            time(bencher, &theirs(), ours);
        } else {
            time(bencher, &ours(), theirs);
        }
    }

    #[divan::bench(args = SIDES)]
    fn astar(bencher: Bencher, side: &str) {
        let terrain = Terrain::random();
        let ours = || {
            puzzle_search::astar(&field(&terrain))
                .unwrap()
                .map(|solution| solution.cost())
        };
        race(bencher, side, ours, || terrain.peer_astar());
    }

    #[divan::bench(args = SIDES)]
    fn all_cheapest(bencher: Bencher, side: &str) {
        let terrain = Terrain::random();
        let ours = || {
            puzzle_search::all_cheapest(&field(&terrain))
                .unwrap()
                .map(|all| all.cost())
        };
        let theirs = || {
            peer::astar_bag(
                &(0, 0),
                |&at| terrain.exits(at),
                |at| terrain.heuristic(at),
                |at| terrain.is_goal(at),
            )
        };
        race(bencher, side, ours, || theirs().map(|(_, cost)| cost.into()));
    }

    #[divan::bench(args = SIDES)]
    fn reach(bencher: Bencher, side: &str) {
        let terrain = Terrain::random();
        let ours = || {
            puzzle_search::reach(&field(&terrain), u64::MAX)
                .unwrap()
                .iter()
                .map(|(_, cost)| cost)
                .sum::<u64>()
        };
        let theirs = || {
            peer::dijkstra_all(&(0, 0), |&at| terrain.exits(at))
                .values()
                .map(|&(_, cost)| u64::from(cost))
                .sum()
        };
        race(bencher, side, ours, theirs);
    }

    #[divan::bench(args = SIDES)]
    fn bidirectional(bencher: Bencher, side: &str) {
        let stack = from_neighbours(SHUFFLED, flips, |stack| *stack == SORTED)
            .reversible()
            .with_goals([SORTED]);
        let theirs = || peer::bfs_bidirectional(&SHUFFLED, &SORTED, flips, flips).map(|path| path.len() - 1);
        race(
            bencher,
            side,
            || steps(Search::new(&stack).bidirectional().unwrap()),
            theirs,
        );
    }

    #[divan::bench(args = SIDES)]
    fn bidirectional_dijkstra(bencher: Bencher, side: &str) {
        let network = Network::random();
        let exits = |&town: &usize| network.exits(town);
        let ours = |&[from, to]: &[usize; 2]| {
            let trip = from_weighted(from, exits, |&town| town == to)
                .reversible()
                .with_goals([to]);
            Search::new(trip)
                .bidirectional_dijkstra()
                .unwrap()
                .map(|solution| solution.cost())
        };
        let theirs =
            |[from, to]: &[usize; 2]| peer::dijkstra_bidirectional(from, to, exits, exits).map(|(_, cost)| cost.into());
        let trips = || network.trips.iter();
        race(
            bencher,
            side,
            || trips().map(ours).collect::<Vec<_>>(),
            || trips().map(theirs).collect(),
        );
    }

    /// The peer does not prune.
    #[divan::bench(args = SIDES)]
    fn dominance(bencher: Bencher, side: &str) {
        let walls = Walls::random();
        let ours = || {
            let mut search = Search::new(from_neighbours(START, |&at| walls.steps(at), |&at| is_across(at)));
            steps(
                search
                    .astar_with_dominance(|at| (at.0, at.1), |a, b| a.2 >= b.2)
                    .unwrap(),
            )
        };
        let theirs = || {
            peer::dijkstra(&START, |&at| walls.steps(at).map(|next| (next, 1)), |&at| is_across(at))
                .map(|(_, cost)| cost)
        };
        race(bencher, side, ours, theirs);
    }

    /// With an exact heuristic, replaying the path costs as much as finding it.
    #[divan::bench(args = SIDES, sample_count = 100)]
    fn straight_to_the_goal(bencher: Bencher, side: &str) {
        let moves = |&(x, y): &(i32, i32)| [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].map(|next| (next, 1));
        let distance = |&(x, y): &(i32, i32)| x.abs_diff(3000) + y.abs_diff(4000);
        let is_goal = |at: &(i32, i32)| distance(at) == 0;
        let ours =
            || steps(puzzle_search::astar(&from_weighted((0, 0), moves, is_goal).with_heuristic(distance)).unwrap());
        let theirs = || peer::astar(&(0, 0), moves, distance, is_goal).map(|(path, _)| path.len() - 1);
        race(bencher, side, ours, theirs);
    }
}

/// States that are nests of collections.
#[divan::bench_group(sample_count = 10, sample_size = 1)]
mod nested {
    use super::{Bencher, time};
    use crate::peers::nested::{SIDES, solve};

    fn run(bencher: Bencher, puzzle: &str, side: &str) {
        time(bencher, &solve(puzzle, "pathfinding"), || solve(puzzle, side));
    }

    #[divan::bench(args = SIDES)]
    fn amphipods(bencher: Bencher, side: &str) {
        run(bencher, "amphipods", side);
    }

    #[divan::bench(args = SIDES)]
    fn elevator(bencher: Bencher, side: &str) {
        run(bencher, "elevator", side);
    }

    #[divan::bench(args = SIDES)]
    fn sokoban(bencher: Bencher, side: &str) {
        run(bencher, "sokoban", side);
    }
}

#[divan::bench_group(sample_count = 3, sample_size = 1)]
mod cubes {
    use super::{Bencher, steps, time};
    use crate::peers::cube::{PhaseOne, pocket_cube};
    use puzzle_search::DistanceTable;

    const POSITIONS: usize = 3_674_160;

    #[divan::bench]
    fn pocket_reach(bencher: Bencher) {
        let cube = pocket_cube();
        time(bencher, &POSITIONS, || {
            puzzle_search::reach(&cube, u64::MAX).unwrap().iter().count()
        });
    }

    #[divan::bench]
    fn pocket_distance_table(bencher: Bencher) {
        let cube = pocket_cube();
        time(bencher, &POSITIONS, || {
            DistanceTable::build(&cube).unwrap().state_count()
        });
    }

    #[divan::bench(args = ["ida_star", "recursion"], sample_count = 20)]
    fn phase_one(bencher: Bencher, side: &str) {
        let cubes = PhaseOne::scrambled(200);
        let ours = |cube: &PhaseOne| steps(puzzle_search::ida_star(cube).unwrap());
        let timed = if side == "ida_star" {
            ours
        } else {
            PhaseOne::by_recursion
        };
        time(bencher, &cubes.iter().map(ours).collect::<Vec<_>>(), || {
            cubes.iter().map(timed).collect()
        });
    }
}

#[divan::bench_group(sample_count = 20, sample_size = 1)]
mod everyday {
    use super::{Bencher, time};
    use crate::peers::everyday::{Town, Walk, lights_by_array, lights_by_table};
    use puzzle_search::Search;

    fn walk_all(bencher: Bencher, side: &str, walks: &[Walk]) {
        let mut search = Search::new(walks[0]);
        let mut cost = |walk: &_| {
            let found = match side {
                "pathfinding" => return Walk::peer_astar(walk),
                "numbered and reused" => {
                    search.set_problem(*walk);
                    search.astar()
                }
                _ => puzzle_search::astar(walk),
            };
            found.unwrap().map(|path| path.cost())
        };
        let expected: Vec<Option<u64>> = walks.iter().map(Walk::peer_astar).collect();
        time(bencher, &expected, || walks.iter().map(&mut cost).collect());
    }

    #[divan::bench(args = ["ours", "pathfinding"])]
    fn wide_costs(bencher: Bencher, side: &str) {
        walk_all(bencher, side, &Town::new(512).walks(20, 512, false));
    }

    #[divan::bench(args = ["ours", "numbered", "numbered and reused", "pathfinding"], sample_count = 100)]
    fn short_queries(bencher: Bencher, side: &str) {
        walk_all(
            bencher,
            side,
            &Town::new(2048).walks(1000, 32, side.starts_with("numbered")),
        );
    }

    #[divan::bench(args = ["ours", "array"], sample_count = 10)]
    fn lights_out(bencher: Bencher, side: &str) {
        let work = if side == "ours" {
            lights_by_table
        } else {
            lights_by_array
        };
        time(bencher, &lights_by_array(), work);
    }
}
