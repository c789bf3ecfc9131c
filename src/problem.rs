//! The trait that describes a puzzle, and the contract of each hook.

use crate::heap_estimate::estimate_heap_bytes;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

/// A puzzle, as a start, a goal test and the moves from each state.
///
/// Three methods are required; the others make a search faster or give it costs. Each must give the same answer
/// whenever it is asked the same question. [`audit`](crate::audit) checks the promises below.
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
    /// A position. Most drivers store each one that they meet, so a small type pays.
    ///
    /// A state must equal itself. One that does not, as with a NaN in it, is taken for new each time that it is met: the
    /// search may then run until a limit stops it, and a path through it fails to replay.
    type State: Clone + Eq + Hash;

    /// What leads from one state to the next. Only the moves of a solution are kept.
    type Move;

    /// The state that the search begins in.
    fn start(&self) -> Self::State;

    /// Calls `emit` with each state that a solution may begin in, in place of [`start`](Self::start).
    ///
    /// It may repeat a state. With none, there is no solution.
    fn starts(&self, mut emit: impl FnMut(Self::State)) {
        emit(self.start());
    }

    /// Whether the puzzle is solved in `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `emit` with each legal move from `state`, and the state that it leads to.
    fn successors(&self, state: &Self::State, emit: impl FnMut(Self::Move, Self::State));

    /// The cost of a move, which [`astar`](crate::astar) and [`ida_star`](crate::ida_star) keep least. Zero is allowed.
    fn cost(&self, _from: &Self::State, _mv: &Self::Move) -> u32 {
        1
    }

    /// An estimate of the cost from `state` to a goal. It must never be too high; it need not be consistent.
    fn heuristic(&self, _state: &Self::State) -> u32 {
        0
    }

    /// A guess at the cost from `state` to a goal, which may be too high. It is the heuristic unless you give a better one.
    ///
    /// It steers [`first_solution`](crate::Search::first_solution) and [`anytime`](crate::Search::anytime), and never touches
    /// a bound or a proof. So this is the place for a good rule of thumb, which in `heuristic` would falsify the proofs.
    fn guess(&self, state: &Self::State) -> u32 {
        self.heuristic(state)
    }

    /// Whether `state` is lost, as with a box in a corner. `true` promises that no goal can be reached from it, and that
    /// it is none; `false` promises nothing.
    ///
    /// No driver but [`reach`](crate::reach) expands a dead end. [`bfs`](crate::bfs), [`astar`](crate::astar) and
    /// [`bidirectional`](crate::Search::bidirectional) ask at most once for each state that they store, which is far less
    /// often than a test within `successors` would run.
    fn is_dead_end(&self, _state: &Self::State) -> bool {
        false
    }

    /// Whether the move `later` is worth a try right after `earlier`, as a second turn of one face of a cube is not.
    ///
    /// It promises that some cheapest solution obeys it. It serves [`ida_star`](crate::ida_star), which cannot see that two
    /// orders of moves lead to one state; other drivers ignore it. It is not asked across a step where
    /// [`canonical`](Self::canonical) changed the state, so with a symmetry the promise must hold from every state. It is
    /// not applied at a state that has a move of cost 0.
    fn may_follow(&self, _earlier: &Self::Move, _later: &Self::Move) -> bool {
        true
    }

    /// The one state that stands for `state` and all its equivalents, such as its mirror image.
    ///
    /// Equivalent states must agree on being a goal, and their moves must pair off, with equal costs and equivalent
    /// results. A canonical state stands for itself. Solutions still begin at the real start and hold real moves.
    fn canonical(&self, state: Self::State) -> Self::State {
        state
    }

    /// How many numbers [`dense_index`](Self::dense_index) uses, if the states are numbered.
    ///
    /// The drivers then never hash a state. A long search indexes an array: one bit a number for breadth-first search, four
    /// bytes for A*. A short one hashes the numbers, so its work does not grow with this length; and so does one whose array
    /// would take over 4 GiB, or half of the memory limit.
    fn dense_len(&self) -> Option<usize> {
        None
    }

    /// The number of a canonical state: below [`dense_len`](Self::dense_len), and shared with no other.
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

    /// Whether [`predecessors`](Self::predecessors) is given.
    fn has_predecessors(&self) -> bool {
        false
    }

    /// Calls `emit` for each move that leads to `state`, with the state before it and its cost.
    ///
    /// It lets a search go backwards where moves cannot be undone: in Sokoban, it pulls the boxes. It counts only if
    /// [`has_predecessors`](Self::has_predecessors) holds.
    fn predecessors(&self, _state: &Self::State, _emit: impl FnMut(Self::State, u32)) {}

    /// Calls `emit` with every goal state, mirror images too, where they are few enough to list.
    ///
    /// It may repeat a state. Listing none means that they are not listed.
    fn goals(&self, _emit: impl FnMut(Self::State)) {}

    /// Calls `emit` with a number for each of some simple facts about `state`, such as "this piece is on that cell".
    ///
    /// Where the heuristic is weak, [`anytime`](crate::Search::anytime) finds its way by preferring the states with a
    /// fact that it has seldom seen. Any numbers are safe: they steer the search, and never touch a bound or a proof.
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
