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
    use crate::peers::{huarong as peer, tiles::EIGHT};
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
