//! Graphs as problems, with `pathfinding` as their oracle.

use fastrand::Rng;
use pathfinding::prelude::{bfs, dijkstra};
use puzzle_search::{SearchProblem, Solution};

#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub edges: Vec<Vec<(usize, u32)>>,
    pub goals: Vec<bool>,
    pub heuristics: Vec<u32>,
    pub dense: bool,
    pub is_reversible: bool,
    /// In place of node 0.
    pub starts: Option<Vec<usize>>,
}

impl Graph {
    /// One-way edges, loops and parallel edges. The heuristic is admissible, but not consistent.
    pub fn random(rng: &mut Rng, most_nodes: usize, costs: &[u32]) -> Self {
        let nodes = rng.usize(1..=most_nodes);
        let mut graph = Self::without_goals(rng, nodes, 0..5, costs);
        graph.goals = (0..nodes).map(|_| rng.usize(..nodes) < 2).collect();
        let truths = (0..nodes).map(|node| graph.least_cost(node).unwrap_or(50).min(u32::MAX.into()) as u32);
        graph.heuristics = truths
            .map(|truth| if rng.bool() { truth } else { rng.u32(..=truth) })
            .collect();
        graph
    }

    pub fn without_goals(rng: &mut Rng, nodes: usize, degrees: std::ops::Range<usize>, costs: &[u32]) -> Self {
        let mut edges_out = || {
            (0..rng.usize(degrees.clone()))
                .map(|_| (rng.usize(..nodes), costs[rng.usize(..costs.len())]))
                .collect()
        };
        let edges = (0..nodes).map(|_| edges_out()).collect();
        Self {
            edges,
            goals: vec![false; nodes],
            heuristics: vec![0; nodes],
            dense: rng.bool(),
            ..Self::default()
        }
    }

    /// A large graph whose goal is one of the last nodes to be found.
    pub fn large(rng: &mut Rng, nodes: usize, costs: &[u32]) -> Self {
        let mut graph = Self::without_goals(rng, nodes, 2..5, costs);
        let last = graph.reachable().pop().unwrap();
        graph.goals[last] = true;
        graph
    }

    /// The same with an edge back for each, and no heuristic.
    pub fn both_ways(mut self) -> Self {
        for (node, edges) in self.edges.clone().into_iter().enumerate() {
            for (head, cost) in edges {
                self.edges[head].push((node, cost));
            }
        }
        Self {
            heuristics: vec![0; self.edges.len()],
            is_reversible: true,
            ..self
        }
    }

    pub fn heads(&self, node: usize) -> impl Iterator<Item = usize> {
        self.edges[node].iter().map(|&(head, _)| head)
    }

    pub fn reachable(&self) -> Vec<usize> {
        pathfinding::prelude::bfs_reach(0, |&node| self.heads(node)).collect()
    }

    pub fn fewest_moves(&self, from: usize) -> Option<usize> {
        bfs(&from, |&node| self.heads(node), |&node| self.goals[node]).map(|path| path.len() - 1)
    }

    pub fn least_cost(&self, from: usize) -> Option<u64> {
        let edges = |&node: &usize| self.edges[node].iter().map(|&(head, cost)| (head, u64::from(cost)));
        dijkstra(&from, edges, |&node| self.goals[node]).map(|(_, cost)| cost)
    }

    /// Follows the moves from `from`, and checks the states, the cost and the end.
    pub fn replay(&self, from: usize, solution: &Solution<usize, usize>) {
        let mut nodes = vec![from];
        let mut total = 0;
        for &edge in solution.moves() {
            let (head, cost) = self.edges[nodes[nodes.len() - 1]][edge];
            nodes.push(head);
            total += u64::from(cost);
        }
        assert_eq!((solution.states(), solution.cost()), (&nodes[..], total));
        assert!(self.goals[nodes[solution.steps()]]);
    }
}

impl SearchProblem for Graph {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }
    fn is_goal(&self, &node: &usize) -> bool {
        self.goals[node]
    }
    fn successors(&self, &node: &usize, mut emit: impl FnMut(usize, usize)) {
        self.heads(node).enumerate().for_each(|(edge, head)| emit(edge, head));
    }
    fn starts(&self, emit: impl FnMut(usize)) {
        self.starts.clone().unwrap_or(vec![0]).into_iter().for_each(emit);
    }
    fn is_reversible(&self) -> bool {
        self.is_reversible
    }
    fn goals(&self, emit: impl FnMut(usize)) {
        (0..self.goals.len()).filter(|&node| self.goals[node]).for_each(emit);
    }
    fn cost(&self, &node: &usize, &edge: &usize) -> u32 {
        self.edges[node][edge].1
    }
    fn heuristic(&self, &node: &usize) -> u32 {
        self.heuristics[node]
    }
    fn dense_len(&self) -> Option<usize> {
        self.dense.then_some(self.edges.len())
    }
    fn dense_index(&self, &node: &usize) -> usize {
        node
    }
}

/// A binary tree without end or goal.
#[derive(Clone)]
pub struct Endless;

impl SearchProblem for Endless {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        1
    }
    fn is_goal(&self, _: &u64) -> bool {
        false
    }
    fn successors(&self, &node: &u64, mut emit: impl FnMut(u64, u64)) {
        emit(0, node << 1);
        emit(1, node << 1 | 1);
    }
}

/// Hops on a number line, with any hook replaced by a test's own.
#[derive(Clone)]
pub struct Line {
    pub start: i32,
    pub is_goal: fn(i32) -> bool,
    pub hops: &'static [i32],
    pub cost: fn(i32) -> u32,
    pub canonical: fn(i32) -> i32,
    pub numbering: Option<fn(usize) -> usize>,
    pub is_unsolvable: bool,
}

/// It keeps every contract, and is symmetric about 0.
pub const LINE: Line = Line {
    start: -20,
    is_goal: |at| at.abs() == 1,
    hops: &[-5, -2, 2, 5],
    cost: i32::unsigned_abs,
    canonical: i32::abs,
    numbering: None,
    is_unsolvable: false,
};

impl SearchProblem for Line {
    type State = i32;
    type Move = i32;

    fn start(&self) -> i32 {
        self.start
    }
    fn is_goal(&self, &at: &i32) -> bool {
        (self.is_goal)(at)
    }
    fn successors(&self, &at: &i32, mut emit: impl FnMut(i32, i32)) {
        self.hops
            .iter()
            .filter(|&hop| (at + hop).abs() <= 30)
            .for_each(|&hop| emit(hop, at + hop));
    }
    fn cost(&self, _: &i32, &hop: &i32) -> u32 {
        (self.cost)(hop)
    }
    fn canonical(&self, at: i32) -> i32 {
        (self.canonical)(at)
    }
    fn dense_len(&self) -> Option<usize> {
        self.numbering.map(|_| 31)
    }
    fn dense_index(&self, &at: &i32) -> usize {
        self.numbering.unwrap()(at.try_into().unwrap())
    }
    fn is_reversible(&self) -> bool {
        self.hops
            .iter()
            .all(|hop| self.hops.contains(&-hop) && (self.cost)(*hop) == (self.cost)(-hop))
    }
    fn goals(&self, emit: impl FnMut(i32)) {
        (-30..=30).filter(|at| self.is_goal(at)).for_each(emit);
    }
    fn is_unsolvable(&self) -> bool {
        self.is_unsolvable
    }
}
