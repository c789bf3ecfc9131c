//! Peak heap, beside `pathfinding`: see the rows `max alloc`. Counting slows the work, so these times mean little.

#[expect(dead_code, reason = "only the speed benchmarks use every peer")]
mod peers;

#[global_allocator]
static ALLOCATOR: divan::AllocProfiler = divan::AllocProfiler::system();

fn main() {
    divan::main();
}

#[divan::bench_group(sample_count = 1, sample_size = 1)]
mod peak {
    use crate::peers::labyrinth::{Peer, family};
    use crate::peers::{huarong as peer, nested, tiles::EIGHT};
    use divan::Bencher;
    use puzzle_search::huarong::{self, Layout};
    use puzzle_search::{bfs, theseus};

    #[divan::bench]
    fn mixed_solve(bencher: Bencher) {
        bencher
            .with_inputs(|| family("mixed", 1000))
            .bench_refs(|labyrinth| theseus::solve(labyrinth));
    }

    #[divan::bench]
    fn mixed_pathfinding_bfs(bencher: Bencher) {
        bencher
            .with_inputs(|| Peer::new(&family("mixed", 1000)))
            .bench_refs(|peer| peer.bfs());
    }

    #[divan::bench]
    fn classic_solve(bencher: Bencher) {
        bencher
            .with_inputs(|| Layout::CLASSIC.puzzle())
            .bench_refs(|puzzle| huarong::solve(puzzle));
    }

    #[divan::bench]
    fn classic_pathfinding_bfs(bencher: Bencher) {
        bencher
            .with_inputs(|| peer::start(&Layout::CLASSIC.puzzle()))
            .bench_refs(|start| peer::bfs(start));
    }

    /// A cart on a grid of this many cells a side, whose state holds its direction and how far it has gone straight.
    #[divan::bench(args = [("ours", 60), ("pathfinding", 60), ("ours", 140), ("pathfinding", 140), ("ours", 300), ("pathfinding", 300)])]
    fn cart((who, size): (&str, i16)) -> Option<u64> {
        let moves = |&(row, col, heading, straight): &(i16, i16, u8, u8)| {
            (0..4u8).filter_map(move |turned| {
                let (down, right) = [(0, 1), (1, 0), (0, -1), (-1, 0)][usize::from(turned)];
                let next = (
                    row + down,
                    col + right,
                    turned,
                    if turned == heading { straight + 1 } else { 1 },
                );
                let is_legal =
                    turned != heading ^ 2 && next.3 <= 3 && [next.0, next.1].iter().all(|at| (0..size).contains(at));
                let toll = 1 + (i32::from(next.0) * 7919 + i32::from(next.1).pow(2) * 31).cast_unsigned() % 9;
                is_legal.then_some((next, toll))
            })
        };
        let is_goal = |state: &(i16, i16, u8, u8)| state.0 + state.1 == 2 * size - 2;
        if who == "ours" {
            let found = puzzle_search::astar(&puzzle_search::from_weighted((0, 0, 0, 0), moves, is_goal));
            found.unwrap().map(|path| path.cost())
        } else {
            pathfinding::prelude::astar(&(0, 0, 0, 0), moves, |_| 0, is_goal).map(|(_, cost)| cost.into())
        }
    }

    /// A grid of this many cells a side, with moves in four directions. Both sides grow their tables in steps, at other
    /// sizes.
    #[divan::bench(args = ["ours", "pathfinding"], consts = [100, 170, 240, 340, 470, 670])]
    fn grid<const SIDE: i32>(who: &str) -> Option<u64> {
        let moves = |&(row, col): &(i32, i32)| {
            let around = [(row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1)];
            let inside = around
                .into_iter()
                .filter(|&(row, col)| row.min(col) >= 0 && row.max(col) < SIDE);
            inside.map(|(row, col)| ((row, col), 1 + (row * 7919 + col * col * 31).cast_unsigned() % 9))
        };
        let distance = |&(row, col): &(i32, i32)| (2 * SIDE - 2 - row - col).cast_unsigned();
        let is_goal = |at: &(i32, i32)| distance(at) == 0;
        if who == "ours" {
            let problem = puzzle_search::from_weighted((0, 0), moves, is_goal).with_heuristic(distance);
            puzzle_search::astar(&problem).unwrap().map(|solution| solution.cost())
        } else {
            pathfinding::prelude::astar(&(0, 0), moves, distance, is_goal).map(|(_, cost)| cost.into())
        }
    }

    #[divan::bench(args = nested::SIDES)]
    fn amphipods(side: &str) -> Option<u64> {
        nested::solve("amphipods", side)
    }

    #[divan::bench(args = nested::SIDES)]
    fn elevator(side: &str) -> Option<u64> {
        nested::solve("elevator", side)
    }

    #[divan::bench(args = nested::SIDES)]
    fn sokoban(side: &str) -> Option<u64> {
        nested::solve("sokoban", side)
    }

    #[divan::bench]
    fn eight_frontier_bfs() -> bool {
        puzzle_search::Search::new(EIGHT).frontier_bfs().is_ok()
    }

    #[divan::bench]
    fn eight_bfs() -> bool {
        bfs(&EIGHT).is_ok()
    }

    #[divan::bench]
    fn eight_pathfinding_bfs() -> Option<usize> {
        EIGHT.peer_bfs()
    }
}
