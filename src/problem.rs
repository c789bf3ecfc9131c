//! The trait that describes a puzzle, and the contract of each hook.

use crate::heap_estimate::estimate_heap_bytes;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

/// A puzzle, as a start, a goal test and the moves from each state.
///
/// Three methods are required. The others, called *hooks*, add costs or make a search faster. Each method must be
/// deterministic, because the drivers ask again when they rebuild the path. [`audit`](crate::audit) checks the
/// contracts below.
///
/// For a quick search, [`from_fn`](crate::from_fn) makes one from closures.
///
/// ```
/// use puzzle_search::{SearchProblem, bfs};
///
/// /// Reach a number from 1, by adding one and doubling.
/// struct Reach(u32);
///
/// impl SearchProblem for Reach {
///     type State = u32;
///     type Move = &'static str;
///
///     fn start(&self) -> u32 {
///         1
///     }
///     fn is_goal(&self, &number: &u32) -> bool {
///         number == self.0
///     }
///     fn successors(&self, &number: &u32, mut emit: impl FnMut(&'static str, u32)) {
///         emit("double", number * 2);
///         emit("add one", number + 1);
///     }
/// }
///
/// let solution = bfs(&Reach(10))?.unwrap();
/// assert_eq!(solution.moves(), ["double", "double", "add one", "double"]);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub trait SearchProblem {
    /// A position of the puzzle. Most drivers store every state that they generate, so a small type saves time and
    /// memory.
    ///
    /// A state must equal itself. One that does not, as with a NaN in it, is never recognised as a duplicate: the
    /// search may then run until a limit stops it, and a path through it fails to replay.
    type State: Clone + Eq + Hash;

    /// What leads from one state to the next. Only the moves of a solution are kept.
    type Move;

    /// The state that the search begins in.
    fn start(&self) -> Self::State;

    /// Calls `emit` with each state that a solution may begin in, in place of [`start`](Self::start).
    ///
    /// Duplicates are allowed. If it emits nothing, there is no solution.
    fn starts(&self, mut emit: impl FnMut(Self::State)) {
        emit(self.start());
    }

    /// Whether the puzzle is solved in `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `emit` with each legal move from `state`, and the state that it leads to.
    fn successors(&self, state: &Self::State, emit: impl FnMut(Self::Move, Self::State));

    /// The cost of a move, 1 by default. [`astar`](crate::astar) and [`ida_star`](crate::ida_star) minimise the sum.
    /// Zero is allowed.
    fn cost(&self, _from: &Self::State, _mv: &Self::Move) -> u32 {
        1
    }

    /// An *admissible* heuristic, h: a lower bound on the cost from `state` to a goal. It must never overestimate, but
    /// it need not be consistent. The default of 0 makes A* behave as Dijkstra's algorithm.
    #[doc(alias("admissible", "estimate"))]
    fn heuristic(&self, _state: &Self::State) -> u32 {
        0
    }

    /// An *inadmissible* heuristic: an estimate of the cost from `state` to a goal that may be too high. The default is
    /// [`heuristic`](Self::heuristic).
    ///
    /// It guides [`first_solution`](crate::Search::first_solution) and [`anytime`](crate::Search::anytime), and never
    /// affects a bound or a proof. So a good rule of thumb belongs here. In `heuristic` it would make the results
    /// suboptimal.
    #[doc(alias = "inadmissible")]
    fn guess(&self, state: &Self::State) -> u32 {
        self.heuristic(state)
    }

    /// Whether `state` is a dead end, such as a Sokoban box in a corner. `true` promises that it is not a goal and that
    /// no goal can be reached from it; `false` promises nothing.
    ///
    /// Only [`reach`](crate::reach) expands dead ends. [`bfs`](crate::bfs), [`astar`](crate::astar) and
    /// [`bidirectional`](crate::Search::bidirectional) call this at most once for each stored state, which is far less
    /// often than a test within `successors` would run.
    #[doc(alias = "deadlock")]
    fn is_dead_end(&self, _state: &Self::State) -> bool {
        false
    }

    /// Move pruning: whether the move `later` is worth trying right after `earlier`. A second turn of the same face of
    /// a cube is not.
    ///
    /// Some optimal solution must obey it. Only [`ida_star`](crate::ida_star) uses it, because IDA* has no duplicate
    /// detection. It is not applied across a step where [`canonical`](Self::canonical) changed the state, so with a
    /// symmetry an optimal solution from every state must obey it. Nor is it applied at a state that has a move of cost
    /// 0.
    #[doc(alias = "move pruning")]
    fn may_follow(&self, _earlier: &Self::Move, _later: &Self::Move) -> bool {
        true
    }

    /// Symmetry reduction: the one representative of `state` and all its equivalents, such as its mirror image.
    ///
    /// Equivalent states must agree on being a goal. Their moves must correspond one to one, with equal costs and
    /// equivalent results. The canonical state of a canonical state is itself. Solutions still begin at the real start
    /// and hold real moves.
    #[doc(alias = "symmetry")]
    fn canonical(&self, state: Self::State) -> Self::State {
        state
    }

    /// The size of the range of [`dense_index`](Self::dense_index), if the states have a perfect hash.
    ///
    /// The drivers then never hash a state. A long search uses an array, with one bit for each index in breadth-first
    /// search and four bytes in A*. A short search hashes the indices instead, so that its work does not grow with this
    /// length. So does a search whose array would take over 4 GiB, or over half of the memory limit.
    fn dense_len(&self) -> Option<usize> {
        None
    }

    /// A perfect hash of a canonical state: below [`dense_len`](Self::dense_len), and different for each state.
    /// [`rank`](crate::rank) has help for permutations and subsets.
    #[doc(alias = "perfect hash")]
    fn dense_index(&self, _state: &Self::State) -> usize {
        usize::MAX
    }

    /// A cheap proof that no goal can be reached from any start, such as the parity of a 15-puzzle.
    ///
    /// `true` makes the drivers return `Ok(None)` at once. `false` promises nothing.
    fn is_unsolvable(&self) -> bool {
        false
    }

    /// Whether each move can be undone by one move of the same cost.
    ///
    /// [`frontier_bfs`](crate::Search::frontier_bfs) needs it. [`bidirectional`](crate::Search::bidirectional) and
    /// [`PatternDatabase`](crate::PatternDatabase) need this or [`predecessors`](Self::predecessors).
    fn is_reversible(&self) -> bool {
        false
    }

    /// Whether [`predecessors`](Self::predecessors) is implemented.
    fn has_predecessors(&self) -> bool {
        false
    }

    /// Calls `emit` for each move that leads to `state`, with the state before it and its cost.
    ///
    /// It lets a search go backwards where moves cannot be undone: in Sokoban, it pulls the boxes. It is only used if
    /// [`has_predecessors`](Self::has_predecessors) returns `true`.
    fn predecessors(&self, _state: &Self::State, _emit: impl FnMut(Self::State, u32)) {}

    /// Calls `emit` with every goal state, mirror images too, where they are few enough to list.
    ///
    /// Duplicates are allowed. Emitting nothing, as the default does, means that the list is not available.
    fn goals(&self, _emit: impl FnMut(Self::State)) {}

    /// Calls `emit` with a number for each *novelty feature* of `state`: a simple fact such as "this piece is on that
    /// cell".
    ///
    /// Where the heuristic is weak, [`anytime`](crate::Search::anytime) makes progress by preferring states with a
    /// feature that it has seldom seen. Any numbers are safe: they only order the search, and never affect a bound or a
    /// proof.
    #[doc(alias = "novelty")]
    fn facts(&self, _state: &Self::State, _emit: impl FnMut(u64)) {}

    /// The heap bytes that `state` owns, beyond its own size. Only a search with a [memory limit](crate::Search::max_memory)
    /// needs it.
    ///
    /// The default is an estimate from what the state's [`Hash`] writes. It is 0 for a type with no destructor, and within
    /// a small factor of the truth for one made of `Vec`s, `String`s, sets and maps. Give your own count in these cases:
    ///
    /// - States share large data, as through an [`Rc`] or a reference. The estimate counts it once for each state, so the
    ///   search would stop early. Return only what each state owns alone.
    /// - `Hash` skips large fields, or the collections have much spare capacity. The estimate sees neither.
    fn heap_bytes(&self, state: &Self::State) -> usize {
        estimate_heap_bytes(state)
    }
}

/// Implements everything but `heap_bytes` by calling the problem of type `$inner` that `self` dereferences to.
macro_rules! forward_hooks {
    ($inner:ident) => {
        type State = $inner::State;
        type Move = $inner::Move;

        forward_hooks! {
            fn start() -> Self::State;
            fn starts(emit: impl FnMut(Self::State));
            fn is_goal(state: &Self::State) -> bool;
            fn successors(state: &Self::State, emit: impl FnMut(Self::Move, Self::State));
            fn cost(from: &Self::State, mv: &Self::Move) -> u32;
            fn heuristic(state: &Self::State) -> u32;
            fn guess(state: &Self::State) -> u32;
            fn is_dead_end(state: &Self::State) -> bool;
            fn may_follow(earlier: &Self::Move, later: &Self::Move) -> bool;
            fn canonical(state: Self::State) -> Self::State;
            fn dense_len() -> Option<usize>;
            fn dense_index(state: &Self::State) -> usize;
            fn is_unsolvable() -> bool;
            fn is_reversible() -> bool;
            fn has_predecessors() -> bool;
            fn predecessors(state: &Self::State, emit: impl FnMut(Self::State, u32));
            fn goals(emit: impl FnMut(Self::State));
            fn facts(state: &Self::State, emit: impl FnMut(u64));
        }
    };
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline]
        fn $name(&self, $($argument: $type),*) $(-> $result)? {
            (**self).$name($($argument),*)
        }
    )*};
}
pub(crate) use forward_hooks;

macro_rules! through_pointer {
    ($($pointer:ty),*) => {$(
        impl<P: SearchProblem + ?Sized> SearchProblem for $pointer {
            forward_hooks!(P);
            forward_hooks! {
                fn heap_bytes(state: &P::State) -> usize;
            }
        }
    )*};
}

through_pointer!(&P, &mut P, Box<P>, Rc<P>, Arc<P>);
