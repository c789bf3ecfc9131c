use crate::plain::graph::{Endless, Graph, LINE, Line};
use fastrand::Rng;
use puzzle_search::{Fault, audit};

#[test]
fn a_correct_problem_always_passes() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let graph = Graph::random(&mut rng, 30, &[0, 1, 6, u32::MAX]);
        let reachable = graph.reachable().len();
        for limit in [0, reachable / 2, reachable - 1, reachable, usize::MAX] {
            let report = audit(&graph, limit).unwrap();
            assert_eq!(
                (report.states(), report.is_complete()),
                (limit.min(reachable), limit >= reachable)
            );
        }
    }
    assert!(
        audit(
            &Line {
                numbering: Some(|at| at),
                ..LINE
            },
            100
        )
        .unwrap()
        .is_complete()
    );
    assert!(!audit(&Endless, 5000).unwrap().is_complete());
}

#[test]
fn an_overestimate_by_one_is_found_at_its_state() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..500 {
        let mut graph = Graph::random(&mut rng, 30, &[0, 1, 6]);
        let node = rng.choice(graph.reachable()).unwrap();
        let Some(truth) = graph.least_cost(node) else { continue };
        graph.heuristics[node] = truth as u32 + 1;
        let error = audit(&graph, 100).unwrap_err();
        assert!(matches!(error.fault(), Fault::Overestimate { cost, .. } if cost == truth));
        assert_eq!(*error.state(), node);
    }
}

#[test]
fn each_lying_hook_is_named() {
    let fault = |line: Line| {
        audit(&line, 100)
            .map(drop)
            .map_err(|error| (error.fault(), *error.state()))
            .unwrap_err()
    };
    assert_eq!(
        fault(Line {
            canonical: |at| -at,
            ..LINE
        }),
        (Fault::CanonicalNotIdempotent, -20)
    );
    assert_eq!(
        fault(Line {
            is_goal: |at| at == 15,
            ..LINE
        }),
        (Fault::CanonicalChangesGoal, -15)
    );
    assert_eq!(
        fault(Line { hops: &[-5, 2], ..LINE }),
        (Fault::CanonicalChangesMoves, -20)
    );
    assert_eq!(
        fault(Line {
            cost: |hop| u32::from(hop > 0),
            ..LINE
        }),
        (Fault::CanonicalChangesCosts, -20)
    );
    assert_eq!(
        fault(Line {
            is_unsolvable: true,
            ..LINE
        }),
        (Fault::FalselyUnsolvable, -1)
    );
    let numbered = |numbering| {
        fault(Line {
            numbering: Some(numbering),
            ..LINE
        })
    };
    assert!(matches!(
        numbered(|at| at + 1),
        (Fault::DenseIndexOutOfRange { index: 31, len: 31, .. }, 30)
    ));
    assert!(matches!(
        numbered(|at| at.max(1)),
        (Fault::DenseIndexCollision { index: 1, .. }, 0 | 1)
    ));
}

#[test]
fn a_closure_that_remembers_is_named() {
    use puzzle_search::from_neighbours;
    use std::cell::{Cell, RefCell};

    let seen = RefCell::new(std::collections::HashSet::new());
    let unseen = |&n: &u32| Some(n + 1).filter(|&next| seen.borrow_mut().insert(next));
    let error = audit(&from_neighbours(1, unseen, |&n| n == 10), 100).unwrap_err();
    assert!(error.to_string().contains("`successors`"), "{error}");

    let calls = Cell::new(0);
    let counting =
        from_neighbours(1, |&n: &u32| Some(n + 1), |&n| n == 10).with_guess(|_| calls.replace(calls.get() + 1));
    let error = audit(&counting, 100).unwrap_err();
    assert!(error.to_string().contains("`guess`"), "{error}");
}
