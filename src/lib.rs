//! Provably shortest solutions to puzzles: yours, through one small trait, and three families that are built in.
//!
//! ```
//! use puzzle_search::{huarong, theseus};
//!
//! let puzzle: huarong::Puzzle = "HAAI/HAAI/JBBK/JNOK/P..Q".parse()?;
//! assert_eq!(huarong::solve(&puzzle).map(|s| s.steps()), Some(81));
//!
//! let labyrinth: theseus::Labyrinth = "2 3\n<><\n><>\n1 1\n2 1".parse()?;
//! assert_eq!(theseus::solve(&labyrinth).map(|s| s.steps()), Some(4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | Puzzle |
//! |---|---|
//! | [`huarong`] | Huarong Road (Klotski) on its 5x4 board, in all the usual notations |
//! | [`blocks`] | any sliding-block puzzle, Rush Hour included |
//! | [`theseus`] | Theseus's labyrinth of rotating blocks |
//!
//! Easy boards take microseconds. For hard ones, [`blocks::Solver`] proves the optimum where memory allows, and
//! otherwise gives a good solution with a proven lower bound.
//!
//! # Your own puzzle
//!
//! Give [`from_neighbours`] a start, a closure that lists the states one move away, and a goal test. Then call a
//! *driver*, which is a search algorithm such as [`bfs`]. Where moves differ in cost, [`from_weighted`] takes
//! `(state, cost)` pairs. Where they have names, [`from_fn`] takes `(move, state)` pairs.
//!
//! ```
//! use puzzle_search::{astar, bfs, from_neighbours, from_weighted};
//!
//! let jumps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
//! let knight = from_neighbours((0, 0), |&(x, y)| jumps.map(|(a, b)| (x + a, y + b)), |&at| at == (7, 7));
//! assert_eq!(bfs(&knight)?.unwrap().steps(), 6);
//!
//! let doubling = from_weighted(1, |&n: &u32| [(2 * n, 2), (n + 1, 1)], |&n| n == 100);
//! assert_eq!(astar(&doubling)?.unwrap().cost(), 13);
//! # Ok::<(), puzzle_search::SearchError>(())
//! ```
//!
//! A puzzle with data of its own is best written as a type that implements [`SearchProblem`]. Its optional methods are
//! called *hooks*.
//!
//! ```
#![doc = include_str!("../examples/jugs.rs")]
//! ```
//!
//! A search has three [outcomes](Outcome): a [`Solution`], a proof that there is none, or a stop at a limit. An optimal
//! driver does not promise which of several optimal paths you get, but a given build finds the same one on every run.
//!
//! # Which driver
//!
//! | You want | Call | It needs | It keeps in memory |
//! |---|---|---|---|
//! | the fewest moves | [`bfs`], or `Search::par_bfs` on all cores | | every state nearer than the goal |
//! | the same, where a state is made of nested collections | `Search::packed_bfs` | the feature `serde` | the same states, as a few bytes each |
//! | the same, where the layers grow fast | [`Search::bidirectional`] | a list of goals, and moves that can be undone or [`predecessors`](SearchProblem::predecessors) | two searches of half the depth |
//! | the same, where the states would not fit into memory | [`Search::frontier_bfs`] | moves that can be undone | a few layers, and a byte for each older state |
//! | the least cost (A*, or Dijkstra with no heuristic) | [`astar`] | an admissible heuristic helps | every generated state |
//! | the same, where a state is made of nested collections | `Search::packed_astar` | the feature `serde` | the same states, as a few bytes each |
//! | the same, where more fuel or more keys are never worse | [`Search::astar_with_dominance`] | a test of which state is better | the states that no other dominates |
//! | the same, from point to point with no good heuristic | [`Search::bidirectional_dijkstra`] | what `bidirectional` needs | two searches of half the cost |
//! | the same, where the states would not fit into memory | [`ida_star`], or `Search::par_ida_star` | a strong admissible heuristic, such as a [`PatternDatabase`] | one path |
//! | any solution, quickly (greedy or depth-first search) | [`Search::first_solution`] | an [inadmissible heuristic](SearchProblem::guess) helps | every generated state |
//! | a solution within a factor of the least cost | [`Search::weighted_astar`] | an admissible heuristic | the same |
//! | a good solution and a lower bound, where a proof takes too long | [`Search::anytime`] | any heuristic, or [novelty features](SearchProblem::facts) | what you allow |
//! | every cheapest solution, their number or their states | [`all_cheapest`] | | as `astar` |
//! | every state within a given cost | [`reach`] | | those states |
//! | hints, par scores or counts of solutions, from many positions | [`DistanceTable`] | | every reachable state |
//!
//! [`Search`] runs any of them under limits on expansions, memory, cost and time. It adds cancellation and progress
//! reports, resumes a stopped search, and shows the [open and closed lists](Search::explored). [`audit`] tests that a
//! heuristic is admissible and that the other hooks keep their contracts. [`rank`] gives perfect hashes for the states of a
//! pattern database.
//!
//! # When a search is too slow or too large
//!
//! Try these in order. The first few cost a line each, and the later ones need insight into your puzzle.
//!
//! 1. **Build with `--release`**, and set [`max_memory`](Search::max_memory) so that a runaway search stops.
//! 2. **Pack the states.** If a state holds `Vec`s, `String`s or sets, derive `Serialize` and `Deserialize`, and call
//!    `Search::packed_bfs` or `packed_astar`. Three to six times as many fit.
//! 3. **Shrink the state.** Keep in it only what changes, and the map in the problem. A few integers or a small array
//!    need no allocation, which is most of the time of a search on nested collections.
//! 4. **Search from both ends**, if you can list the goals: [`bidirectional`](Search::bidirectional) or
//!    [`bidirectional_dijkstra`](Search::bidirectional_dijkstra).
//! 5. **Search fewer states.** Merge symmetric ones with [`canonical`](SearchProblem::canonical), cut off dead ends with
//!    [`is_dead_end`](SearchProblem::is_dead_end), and prune worse ones with
//!    [`astar_with_dominance`](Search::astar_with_dominance).
//! 6. **Give A\* an admissible [`heuristic`](SearchProblem::heuristic)**, such as a [`PatternDatabase`]. Check it and the
//!    other hooks with [`audit`].
//! 7. **Keep fewer states**, with [`frontier_bfs`](Search::frontier_bfs) or [`ida_star`].
//! 8. **Give up the proof**, with [`weighted_astar`](Search::weighted_astar) or [`anytime`](Search::anytime).
//!
//! # Coming from `pathfinding`
//!
//! Your closures keep their shape. Two things may have to change:
//!
//! - Costs and heuristics are `u32`, and add up in `u64`. Convert another integer with `u32::try_from`. Scale a
//!   float as [`from_weighted`](from_weighted#costs-of-other-types) shows.
//! - Closures are `Fn`, since a driver calls them again when it replays the path. One that changes a cache or a counter keeps
//!   that in a [`RefCell`](std::cell::RefCell) or a [`Cell`](std::cell::Cell), and must give the same answer each time.
//!
//! | Its call | Ours |
//! |---|---|
//! | `bfs(&start, next, goal)` | `bfs(&from_neighbours(start, next, goal))` |
//! | `dijkstra(&start, next, goal)` | `astar(&from_weighted(start, next, goal))` |
//! | `astar(&start, next, h, goal)` | `astar(&from_weighted(start, next, goal).with_heuristic(h))` |
//! | `idastar`, `astar_bag` | [`ida_star`], [`all_cheapest`], on the same problem |
//! | `dijkstra_all`, `bfs_reach` | [`reach`] |
//! | `dfs`, `bfs_bidirectional` | [`Search::first_solution`], [`Search::bidirectional`] |
//! | `dijkstra_bidirectional` | [`Search::bidirectional_dijkstra`] |
//! | `bfs`, `dijkstra` or `astar` on nested collections | `Search::packed_bfs`, `Search::packed_astar` |
//! | `dijkstra` or `astar` with a closure that prunes by a table of the best states | [`Search::astar_with_dominance`], with no table |
//!
//! The crate [`pathfinding`] is the better choice for costs that are not whole numbers, and for questions that are not
//! about a shortest path: flows, matchings, spanning trees, components or the k shortest paths.
//!
//! # Features
//!
//! The three puzzles are on by default. With `default-features = false` the crate is the core alone, and builds in a
//! fraction of the time.
//!
//! | Feature | Adds |
//! |---|---|
//! | `huarong` | the modules `huarong` and `sliding` |
//! | `blocks` | the module `blocks`, and the feature `huarong` |
//! | `theseus` | the module `theseus` |
//! | `parallel` | `Search::par_bfs` and `par_ida_star`, and threads for `frontier_bfs`, `anytime` and `blocks::Solver`, on rayon |
//! | `svg` | pictures and animations of boards and labyrinths |
//! | `serde` | `Search::packed_bfs` and `packed_astar`, and serialization of puzzles, positions, moves, solutions and distance tables. A puzzle is stored as its text, so loading checks it. |
//! | `web-time` | the browser's clock, for timeouts on `wasm32-unknown-unknown`. Without it the crate runs there with no imports. |

#![deny(unsafe_code)]
// The puzzles share private helpers. Only a build with all of them can tell which are unused.
#![cfg_attr(not(all(feature = "blocks", feature = "theseus")), allow(dead_code, unused_imports))]
// On docs.rs, this labels each item that needs a feature.
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(all(feature = "svg", any(feature = "huarong", feature = "theseus")))]
mod animation;
mod audit;
#[cfg(feature = "blocks")]
pub mod blocks;
mod closures;
mod error;
pub mod grid;
mod heap_estimate;
#[cfg(feature = "huarong")]
pub mod huarong;
mod names;
mod prefetch;
mod problem;
pub mod rank;
#[cfg(any(feature = "huarong", feature = "theseus"))]
mod rng;
mod search;
#[cfg(feature = "huarong")]
pub mod sliding;
mod solution;
mod sort;
#[cfg(any(feature = "huarong", feature = "theseus"))]
mod text;
#[cfg(feature = "theseus")]
pub mod theseus;

#[cfg(all(feature = "svg", any(feature = "huarong", feature = "theseus")))]
pub use animation::SvgStyle;
pub use audit::{AuditError, AuditReport, Fault, audit};
pub use closures::{FromFn, from_fn, from_neighbours, from_weighted};
pub use error::{SearchError, StopReason};
pub use names::UnknownName;
pub use problem::SearchProblem;
pub use search::{
    Bounded, Cheapest, DistanceTable, Explored, PatternDatabase, Reach, Search, Stats, all_cheapest, astar, bfs,
    ida_star, reach,
};
pub use solution::{NotASolution, Outcome, Solution};
#[cfg(any(feature = "huarong", feature = "theseus"))]
pub use text::TextError;
