//! `packed_bfs` and `packed_astar`, against the drivers that store states as they are.

use super::questions::sliced;
use crate::plain::graph::{Graph, LINE, Line};
use fastrand::Rng;
use puzzle_search::{Search, SearchError, SearchProblem, Solution, from_fn, from_neighbours};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt::Debug;
use std::hash::{Hash, Hasher};

/// A node of a graph, spelled out at a length that depends on its number.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Spelled {
    Zero,
    Odd { digits: String, node: usize },
    Even(BTreeMap<usize, Vec<Option<char>>>, BTreeSet<i64>),
}

impl Spelled {
    fn of(node: usize) -> Self {
        match node {
            0 => Self::Zero,
            _ if node % 2 == 1 => Self::Odd {
                digits: "é".repeat(node % 150),
                node,
            },
            _ => Self::Even(
                [(node, vec![None; node % 7])].into(),
                (0..node % 5).map(|at| -(at as i64)).collect(),
            ),
        }
    }

    fn node(&self) -> usize {
        match self {
            Self::Zero => 0,
            Self::Odd { node, .. } => *node,
            Self::Even(map, _) => *map.keys().next().unwrap(),
        }
    }
}

fn spelled(graph: &Graph) -> impl SearchProblem<State = Spelled, Move = usize> + Clone {
    let moves = |from: &Spelled| graph.heads(from.node()).map(Spelled::of).enumerate();
    from_fn(Spelled::Zero, moves, |at| graph.goals[at.node()])
        .with_cost(|from, &edge| graph.edges[from.node()][edge].1)
        .with_heuristic(|at| graph.heuristics[at.node()])
        .with_dead_ends(|at| graph.edges[at.node()].is_empty() && !graph.goals[at.node()])
}

#[test]
fn packed_drivers_find_the_very_path_of_the_plain_ones_with_as_much_work() {
    let mut rng = Rng::with_seed(1);
    for round in 0..900 {
        let costs = [&[1][..], &[0, 1, 7], &[3, u32::MAX]][round % 3];
        let graph = if round < 3 {
            Graph::large(&mut rng, 20_000, costs)
        } else {
            Graph::random(&mut rng, 40, costs)
        };
        let [mut plain, mut packed] = [(); 2].map(|()| Search::new(spelled(&graph)));
        assert_eq!(packed.packed_bfs(), plain.bfs(), "{graph:?}");
        assert_eq!(packed.stats().stored(), plain.stats().stored());
        assert_eq!(packed.packed_astar(), plain.astar(), "{graph:?}");
        assert_eq!(packed.stats().expanded(), plain.stats().expanded());

        let found = sliced(spelled(&graph), Search::packed_astar);
        assert_eq!(found.as_ref().map(Solution::cost), graph.least_cost(0));
        if let Some(found) = found {
            graph.replay(0, &found.map(|state| state.node(), |edge| edge));
        }
    }
}

#[test]
fn packed_drivers_respect_symmetry_and_a_numbering() {
    for start in -30..=30 {
        let mut search = Search::new(Line { start, ..LINE });
        assert_eq!(search.packed_bfs(), search.bfs());
        assert_eq!(search.packed_astar(), search.astar());
    }
    let mut out_of_range = Search::new(Line {
        numbering: Some(|at| at + 10),
        ..LINE
    });
    assert!(matches!(
        out_of_range.packed_bfs(),
        Err(SearchError::DenseIndexOutOfRange { .. })
    ));
}

#[test]
fn equal_states_with_different_bytes_are_duplicates() {
    #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
    struct Lamps(HashSet<u8>);
    impl Hash for Lamps {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            self.0.iter().fold(0, |bits, lamp| bits | 1u32 << lamp).hash(hasher);
        }
    }
    let switches = |lamps: &Lamps| (0..8).map(|lamp| Lamps(&lamps.0 ^ &[lamp].into())).collect::<Vec<_>>();
    let mut search = Search::new(from_neighbours(Lamps(HashSet::new()), switches, |_| false));
    assert_eq!((search.packed_bfs(), search.stats().stored()), (Ok(None), 256));
}

/// The cause of the error that both packed drivers give on this chain of states.
fn cause<S: Clone + Debug + Eq + Hash + Serialize + DeserializeOwned>(states: &[S]) -> &'static str {
    let next = |state: &S| states.iter().skip_while(|other| *other != state).nth(1).cloned();
    let mut search = Search::new(from_neighbours(states[0].clone(), next, |_| false));
    let outcome = search.packed_bfs();
    assert_eq!(search.packed_astar(), outcome);
    match outcome {
        Err(SearchError::PackingFailed { cause, .. }) => cause,
        other => panic!("{other:?}"),
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Skipped {
    at: u32,
    #[serde(skip)]
    has_key: bool,
}

#[test]
fn a_state_that_loses_a_field_is_an_error_however_late_and_rare() {
    let state = |at, has_key| Skipped { at, has_key };
    assert!(cause(&[state(0, false), state(0, true)]).contains("#[serde(skip)]"));
    // The one state with a key has the same bytes as its parent, and most of these are outside the sample. The
    // padding keeps it out of the cache of small states, where it would be expanded as it is.
    for last in 1500..1504 {
        let states: Vec<_> = (0..=last)
            .map(|at| state(at, false))
            .chain([state(last, true)])
            .map(|state| (state, vec![0u8; 200]))
            .collect();
        assert!(cause(&states).contains("#[serde(skip)]"));
    }
}

#[test]
fn a_lost_field_that_the_hash_skips_too_is_found_by_comparing() {
    #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
    struct Unhashed(Skipped);
    impl Hash for Unhashed {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            self.0.at.hash(hasher);
        }
    }
    for first_key in [3, 1500] {
        let state = |at| {
            Unhashed(Skipped {
                at,
                has_key: at >= first_key,
            })
        };
        let next = |from: &Unhashed| (from.0.at < first_key + 300).then(|| state(from.0.at + 1));
        let outcome = Search::new(from_neighbours(state(0), next, |_| false)).packed_bfs();
        assert!(matches!(outcome, Err(SearchError::PackingFailed { .. })), "{outcome:?}");
    }
}

#[test]
fn what_the_format_cannot_carry_is_an_error_that_names_the_attribute() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Number(u8),
    }
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged {
        Number { value: u8 },
    }
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    struct Flattened {
        #[serde(flatten)]
        inner: Skipped,
    }
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    struct Conditional {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        key: Option<u8>,
    }
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    struct OneWay {
        #[serde(skip_serializing)]
        key: u8,
    }
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    enum Refusing {
        Fine,
        #[serde(skip)]
        Refused,
    }
    let inner = Skipped { at: 1, has_key: false };
    assert!(cause(&[Untagged::Number(1)]).contains("untagged"));
    assert!(cause(&[Tagged::Number { value: 1 }]).contains("`tag`"));
    assert!(cause(&[Flattened { inner }]).contains("flatten"));
    assert!(cause(&[Conditional { key: Some(1) }, Conditional { key: None }]).contains("skip_serializing_if"));
    assert!(cause(&[OneWay { key: 1 }]).contains("skip_serializing"));
    assert!(cause(&[Refusing::Fine, Refusing::Refused]).contains("`Serialize` returned"));
}

#[test]
fn a_field_with_an_alias_is_packed() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    struct Renamed {
        #[serde(alias = "position", alias = "place")]
        at: u8,
    }
    let next = |(from, count): &(Renamed, u8)| [(Renamed { at: from.at + 1 }, count + 2)];
    let found = Search::new(from_neighbours((Renamed { at: 0 }, 0), next, |state| state.1 == 6)).packed_bfs();
    assert_eq!(found.unwrap().unwrap().steps(), 3);
}
