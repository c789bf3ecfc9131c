//! The stored form of a table: a version, the states in the order of their distance, and where each distance ends.

use super::{DistanceTable, Ranking};
use crate::search::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Distances")]
struct Stored<States, Ends> {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    layer_ends: Ends,
    states: States,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "DistanceTable")]
struct WithProblem<P, Distances> {
    problem: P,
    distances: Distances,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(D::Error::custom(format!(
            "found a table of version {other}; expected {VERSION}"
        ))),
    }
}

impl<P: SearchProblem> DistanceTable<P> {
    /// Stores the table without its problem. Needs the feature `serde`.
    ///
    /// # Errors
    ///
    /// If the serializer fails.
    ///
    /// ```
    /// use puzzle_search::{DistanceTable, from_fn};
    ///
    /// let countdown = |goal| from_fn(9u8, |&n| n.checked_sub(1).map(|next| ((), next)), move |&n| n == goal);
    /// let json = DistanceTable::build(countdown(2))?.save(serde_json::value::Serializer)?;
    /// assert_eq!(DistanceTable::load(countdown(2), &json)?.distance(&9), Some(7));
    /// assert!(DistanceTable::load(countdown(3), &json).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>
    where
        P::State: Serialize,
    {
        self.stored().serialize(serializer)
    }

    /// Loads what [`save`](Self::save) stored, and verifies it against `problem`. That expands each state once. Needs
    /// the feature `serde`.
    ///
    /// # Errors
    ///
    /// If it is of a later version, or if its states or distances are not those of `problem`.
    pub fn load<'de, D: Deserializer<'de>>(problem: P, deserializer: D) -> Result<Self, D::Error>
    where
        P::State: Deserialize<'de>,
    {
        Self::checked(problem, Stored::deserialize(deserializer)?)
    }

    fn stored(&self) -> Stored<&[P::State], &[u32]> {
        Stored {
            version: VERSION,
            layer_ends: &self.data.layer_ends,
            states: &self.data.states,
        }
    }

    fn checked<E: Error>(
        problem: P,
        Stored {
            layer_ends, mut states, ..
        }: Stored<Vec<P::State>, Vec<u32>>,
    ) -> Result<Self, E> {
        let is_in_range = |&end: &u32| (1..=states.len()).contains(&(end as usize));
        if !(layer_ends.is_sorted_by(|a, b| a < b) && layer_ends.iter().all(is_in_range)) {
            return Err(E::custom(
                "found a damaged table; expected its distances to end among its states, in order",
            ));
        }
        // Copies of one state would all crowd into one run of slots.
        let mut distinct: FxHashSet<&P::State> = FxHashSet::with_capacity_and_hasher(states.len(), FxBuildHasher);
        if let Some(index) = states.iter().position(|state| !distinct.insert(state)) {
            return Err(E::custom(format!(
                "found a table whose state {} is a repeat; expected each once",
                index + 1
            )));
        }
        drop(distinct);
        states.shrink_to_fit();
        // The hooks must only see states that the problem has generated itself, so these are found by their hashes, and
        // not by their dense indices.
        let data = Ranking::new(&problem, states, layer_ends, false);
        check(&problem, &data)
            .map_err(|fault| E::custom(format!("found a table with {fault}; expected one of this problem")))?;
        Ok(Self::new(problem, data))
    }
}

/// Each state must be reachable, and one move farther from a goal than its nearest successor. Nothing lies beyond a dead end.
fn check<P: SearchProblem>(problem: &P, data: &Ranking<P::State>) -> Result<(), &'static str> {
    let mut is_reached: Vec<bool> = vec![false; data.states.len()];
    let mut due: Vec<usize> = Vec::new();
    let mut listed: Vec<Option<usize>> = Vec::new();
    problem.starts(|start| listed.push(data.find(problem, &problem.canonical(start))));
    loop {
        for index in listed.drain(..) {
            let index = index.ok_or("a state missing")?;
            due.extend((!std::mem::replace(&mut is_reached[index], true)).then_some(index));
        }
        let Some(index) = due.pop() else { break };
        let state = &data.states[index];
        if !problem.is_dead_end(state) {
            problem.successors(state, |_, next| {
                listed.push(data.find(problem, &problem.canonical(next)));
            });
        }
        let nearest = listed.iter().flatten().min().and_then(|&next| data.distance(next));
        if data.distance(index)
            != if problem.is_goal(state) {
                Some(0)
            } else {
                nearest.map(|moves| moves + 1)
            }
        {
            return Err("a wrong distance");
        }
    }
    if is_reached.contains(&false) {
        Err("a state too many")
    } else {
        Ok(())
    }
}

impl<P: SearchProblem<State: Serialize> + Serialize> Serialize for DistanceTable<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        WithProblem {
            problem: &self.problem,
            distances: self.stored(),
        }
        .serialize(serializer)
    }
}

/// Makes the checks of [`load`](DistanceTable::load).
impl<'de, P: SearchProblem<State: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de> for DistanceTable<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let WithProblem { problem, distances } = WithProblem::deserialize(deserializer)?;
        Self::checked(problem, distances)
    }
}
