//! Sorting twelve pancakes, as closures that both sides use.

pub type Stack = [u8; 12];

pub const SORTED: Stack = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
pub const SHUFFLED: Stack = [6, 1, 10, 4, 8, 0, 11, 3, 7, 2, 9, 5];

pub fn flips(&stack: &Stack) -> impl Iterator<Item = Stack> + use<> {
    (2..=stack.len()).map(move |count| {
        let mut flipped = stack;
        flipped[..count].reverse();
        flipped
    })
}
