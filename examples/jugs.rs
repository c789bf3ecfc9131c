//! Measure four litres with jugs of three and five.

use puzzle_search::{SearchProblem, bfs};

struct Jugs;

impl SearchProblem for Jugs {
    type State = (u8, u8);
    type Move = &'static str;

    fn start(&self) -> (u8, u8) {
        (0, 0)
    }
    fn is_goal(&self, &(_, large): &(u8, u8)) -> bool {
        large == 4
    }
    fn successors(&self, &(small, large): &(u8, u8), mut emit: impl FnMut(&'static str, (u8, u8))) {
        let up = small.min(5 - large);
        let down = large.min(3 - small);
        emit("fill the small jug", (3, large));
        emit("fill the large jug", (small, 5));
        emit("empty the small jug", (0, large));
        emit("empty the large jug", (small, 0));
        emit("pour small into large", (small - up, large + up));
        emit("pour large into small", (small + down, large - down));
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let solution = bfs(&Jugs)?.ok_or("there is no way")?;
    println!("{} moves: {}", solution.steps(), solution.moves().join(", "));
    Ok(())
}
