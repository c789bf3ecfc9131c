//! `blocks::Planner`, in the hands of players who follow it and players who do not.

use super::levels::{random_level, replay};
use fastrand::Rng;
use puzzle_search::blocks::{Move, Puzzle, Solver};
use puzzle_search::{Search, Solution};

fn classic() -> Puzzle {
    Puzzle::parse("HAAI/HAAI/JBBK/JNOK/P..Q", "..../..../..../.AA./.AA.").unwrap()
}

#[test]
fn frames_add_up_to_the_proof_of_one_call() {
    let fifteen: Puzzle = "1 2 3 4/5 6 7 8/13 9 14 15/10 12 11 0".parse().unwrap();
    for puzzle in [
        classic(),
        "14 2 3 4/5 6 7 8/9 10 11 12/13 15 1 0".parse().unwrap(),
        fifteen,
    ] {
        let whole = Solver::new().max_states(50_000_000).best(&puzzle).unwrap();
        let mut planner = Solver::new().max_states(777).planner(&puzzle);
        let mut frames = (1..50_000).map(|frame| {
            let known = planner.advance().unwrap();
            assert!(planner.stats().expanded() <= frame * 777);
            known
        });
        let sliced = frames.find(puzzle_search::Bounded::is_proven).unwrap();
        sliced.solution().inspect(|found| replay(&puzzle, found.moves()));
        assert!(whole.is_proven());
        assert_eq!(
            sliced.solution().map(Solution::steps),
            whole.solution().map(Solution::steps)
        );
    }
}

#[test]
fn the_plan_and_the_bound_stay_true_whatever_the_player_does() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..150 {
        let rows = rng.usize(2..=4);
        let cols = rng.usize(3..=4);
        let mut planner = Solver::new()
            .max_states(rng.usize(1..40))
            .planner(&random_level(&mut rng, rows, cols, 4));
        let mut longest = usize::MAX;
        for _ in 0..12 {
            let known = planner.advance().unwrap();
            let puzzle = planner.puzzle().clone();
            let plan = known
                .solution()
                .map(Solution::moves)
                .inspect(|plan| replay(&puzzle, plan));
            assert!(plan.map_or(usize::MAX, <[Move]>::len) <= longest, "{puzzle}");
            let fewest = Search::new(&puzzle).astar().unwrap().map(|found| found.cost());
            assert!(known.lower_bound() <= fewest.unwrap_or(u64::MAX), "{puzzle}");
            assert!(
                !known.is_proven() || known.solution().map(Solution::cost) == fewest,
                "{puzzle}"
            );

            let hint = plan.and_then(|plan| plan.first().copied()).filter(|_| rng.bool());
            let Some(mv) = hint.or(rng.choice(puzzle.board().moves())) else {
                break;
            };
            planner.play(mv).unwrap();
            longest = plan.map_or(
                usize::MAX,
                |plan| if hint.is_some() { plan.len() - 1 } else { plan.len() + 1 },
            );
        }
    }
}

#[test]
fn a_player_who_solves_the_board_before_there_is_a_plan_needs_no_more_moves() {
    let shortest = Solver::new().solve(&classic()).unwrap().unwrap();
    let mut planner = Solver::new().max_states(10).planner(&classic());
    assert!(planner.advance().unwrap().solution().is_none());
    for &mv in shortest.moves() {
        planner.play(mv).unwrap();
    }
    let known = planner.best();
    assert!(known.is_proven());
    assert_eq!(known.solution().map(Solution::steps), Some(0));
}

#[test]
fn an_illegal_move_changes_nothing() {
    let mut planner = Solver::new().planner(&classic());
    let known = planner.advance().unwrap();
    assert!(planner.play(known.solution().unwrap().moves()[0].reversed()).is_err());
    assert_eq!(
        (planner.puzzle().clone(), planner.advance().unwrap()),
        (classic(), known)
    );
}

#[test]
fn a_restless_player_gets_a_hint_as_soon_as_one_who_waits() {
    let mut rng = Rng::with_seed(2);
    let [mut waiting, mut restless] = [(); 2].map(|()| Solver::new().max_states(200).planner(&classic()));
    let mut frames = 0;
    while waiting.advance().unwrap().solution().is_none() {
        let known = restless.advance().unwrap();
        assert_eq!(known, restless.best());
        restless
            .play(rng.choice(restless.puzzle().board().moves()).unwrap())
            .unwrap();
        frames += 1;
    }
    assert!(frames > 10);
    let known = restless.advance().unwrap();
    replay(restless.puzzle(), known.solution().unwrap().moves());
    assert!(known.lower_bound() <= Solver::new().solve(restless.puzzle()).unwrap().unwrap().cost());
}

#[test]
fn a_saved_plan_is_checked_and_the_shorter_one_stays() {
    let shortest = Solver::new().solve(&classic()).unwrap().unwrap();
    let first = shortest.moves()[0];
    let mut planner = Solver::new().max_states(10).planner(&classic());
    planner.advance().unwrap();
    planner.play(first).unwrap();
    assert!(planner.offer(shortest.moves()).is_err() && planner.offer(&shortest.moves()[1..80]).is_err());
    assert!(planner.best().solution().is_none());

    let longer = [&[first.reversed()], shortest.moves()].concat();
    for (plan, steps) in [(&longer[..], 82), (&shortest.moves()[1..], 80), (&longer[..], 80)] {
        planner.offer(plan).unwrap();
        assert_eq!(planner.best().solution().unwrap().steps(), steps);
    }
    assert!(!planner.best().is_proven());
    let known = planner.advance().unwrap();
    replay(planner.puzzle(), known.solution().unwrap().moves());
}
